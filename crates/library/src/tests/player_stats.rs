//! A player's results, openings, swaps and offers.

use gomoku_coach::insight::ResultCounts;
use gomoku_record::GameResult;
use gomoku_rules::Opening;
use gomoku_rules::testing::point;

use super::renjunet_game;
use crate::{FifthMoveOffers, OpeningResults, PlayedOpening, PlayerStats, SwapCount, YearResults};

#[test]
fn the_stats_tell_chosen_openings_from_met_ones_and_count_swaps_and_offers() {
    // This is the opening D4, upside down.
    let moves = "h8 h7 g7 i9 f6";
    let mut won = renjunet_game("Ann", "Bo", moves, "swap: -\nalt: g8");
    won.details.date = "2020".into();
    // Bo laid the opening out, and Ann took Black from him.
    let mut drawn = renjunet_game("Ann", "Bo", moves, "swap: R\nalt: g8");
    drawn.stated_result = Some(GameResult::Draw);
    let lost = renjunet_game("Bo", "ANN", moves, "swap: -");
    let someone_elses = renjunet_game("Bo", "Anna", moves, "");

    let stats = PlayerStats::of("Ann", &[won, drawn, lost, someone_elses]);

    let win = ResultCounts { losses: 0, draws: 0, wins: 1 };
    let draw_and_loss = ResultCounts { losses: 1, draws: 1, wins: 0 };
    assert_eq!(
        stats.by_year,
        [
            YearResults { year: 2021, results: draw_and_loss },
            YearResults { year: 2020, results: win }
        ]
    );

    let d4 = Opening::from_number("D4").unwrap();
    let opening = PlayedOpening::Named(d4);
    assert_eq!(stats.chosen, [OpeningResults { opening, results: win }]);
    assert_eq!(stats.met, [OpeningResults { opening, results: draw_and_loss }]);

    assert_eq!(Vec::from_iter(stats.swaps), [(3, SwapCount { swaps: 1, chances: 2 })]);
    let points = vec![point("i8"), point("j10")];
    let offers = FifthMoveOffers { opening: d4, fourth: point("g7"), games: 2, points };
    assert_eq!(stats.offers, [offers]);
}
