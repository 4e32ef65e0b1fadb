//! A player's results, openings, swaps and offers.

use gomoku_coach::insight::ResultCounts;
use gomoku_record::GameResult;
use gomoku_rules::Opening;
use gomoku_rules::testing::point;

use super::renjunet_game;
use crate::{FifthMoveOffers, OpeningResults, PlayedOpening, PlayerStats, SwapCount, YearResults};

#[test]
fn the_stats_tell_own_openings_from_opponents_and_count_swaps_and_offers() {
    // This is the opening D4, turned round. Unless a game is changed below, it is from 2021 and
    // Black won it. In its comment, `swap: R` is a swap and `swap: -` is none, and `alt:` has the
    // fifth move that was offered and not taken.
    let moves = "h8 h7 g7 i9 f6";
    let mut won = renjunet_game("Ann", "Bo", moves, "swap: -\nalt: g8");
    won.details.date = "2020".into();
    // Bo laid the opening out, and Ann took Black from him.
    let mut drawn = renjunet_game("Ann", "Bo", moves, "swap: R\nalt: g8");
    drawn.stated_result = Some(GameResult::Draw);
    // Letter case does not matter in a name, but "Anna" is someone else.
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

    // Ann laid out the opening only in the game that she won.
    let d4 = Opening::from_number("D4").unwrap();
    let opening = PlayedOpening::Named(d4);
    assert_eq!(stats.own_openings, [OpeningResults { opening, results: win }]);
    assert_eq!(stats.opponents_openings, [OpeningResults { opening, results: draw_and_loss }]);

    // With three stones on the board, Ann had the choice twice, and swapped once.
    assert_eq!(Vec::from_iter(stats.swaps), [(3, SwapCount { swaps: 1, chances: 2 })]);
    // Points are given as in the opening's usual diagram, `h8 h9 i9`. Turned by half a circle, the
    // offers g8 and f6 become i8 and j10, and the fourth stone i9 becomes g7.
    let points = vec![point("i8"), point("j10")];
    let offers = FifthMoveOffers { opening: d4, fourth: point("g7"), games: 2, points };
    assert_eq!(stats.offers, [offers]);
}
