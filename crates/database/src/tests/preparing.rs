use gomoku_coach::insight::ResultCounts;
use gomoku_rules::{NodeId, Note, Opening};

use super::*;

#[test]
fn a_dossier_tells_chosen_openings_from_met_ones_and_counts_swaps_and_offers() {
    let with_swaps = |heading, comment: &str| {
        let mut record = played(heading, "h8 h7 g7 i9 f6");
        record.game.go_to(NodeId::ROOT);
        record.game.annotate(Note { comment: comment.into(), ..Note::default() });
        Box::new(record)
    };
    let games = [
        with_swaps("Ann, Bo, 2020, 1-0", "swap: -\nalt: g8"),
        // Bo laid the opening out, and Ann took Black from him.
        with_swaps("Ann, Bo, 2021, draw", "swap: R\nalt: g8"),
        with_swaps("Bo, ANN, 2021, 1-0", "swap: -"),
        with_swaps("Bo, Anna, 2021, 1-0", ""),
    ];
    let dossier = PlayerStats::of("Ann", &games);
    assert_eq!(
        Vec::from_iter(dossier.by_year.iter().map(|it| (it.year, it.results))),
        [
            (2021, ResultCounts { losses: 1, draws: 1, wins: 0 }),
            (2020, ResultCounts { losses: 0, draws: 0, wins: 1 })
        ]
    );
    let [chosen, met] = [&dossier.chosen, &dossier.met].map(|it| (it[0].opening, it[0].results));
    let d4 = PlayedOpening::Named(Opening::from_number("D4").unwrap());
    assert_eq!(
        (chosen, met),
        (
            (d4, ResultCounts { losses: 0, draws: 0, wins: 1 }),
            (d4, ResultCounts { losses: 1, draws: 1, wins: 0 })
        )
    );
    assert_eq!(Vec::from_iter(dossier.swaps), [(3, SwapCount { swaps: 1, chances: 2 })]);
    let [offers] = &dossier.offers[..] else { panic!("{:?}", dossier.offers) };
    let points = Vec::from_iter(offers.points.iter().map(ToString::to_string));
    assert_eq!(
        (offers.games, offers.fourth.to_string(), points.join(" ")),
        (2, "g7".into(), "i8 j10".into())
    );
}

#[test]
fn games_that_lack_a_rating_come_last_either_way() {
    let mut games = tournament();
    (games[1].details.ranks[0], games[2].details.ranks[0]) = ("2100".into(), "2450".into());
    let home = Home::with(&games);
    let sorted = |is_reversed| {
        let order = SortOrder { column: SortColumn::BlackRating, is_reversed };
        names(&home.search(&Query { order, ..Query::default() }))
    };
    assert!(
        sorted(false).starts_with("Olga-Jüri Mei-中村")
            && sorted(true).starts_with("Mei-中村 Olga-Jüri")
    );
}
