use std::collections::BTreeSet;

use gomoku_coach::insight::ResultCounts;
use gomoku_rules::testing::{opened, point};
use gomoku_rules::{Action, NodeId, Note, OpeningRule};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;

/// Ann has the first seat if she `opens`.
fn swap2(opens: bool, steps: &str) -> Box<Record> {
    let heading = if opens { "Ann, Bo, 2021, 1-0" } else { "Bo, Ann, 2021, 1-0" };
    played(heading, "").with_game(opened(OpeningRule::Swap2, steps)).into()
}

/// As RenjuNet has it: by the final colours, with the opening in a comment.
fn published(players: &str, rule: &str, moves: &str, comment: &str) -> Box<Record> {
    let mut record = played(&format!("{players}, 2021, 1-0"), moves);
    record.details.rules = rule.into();
    record.game.go_to(NodeId::ROOT);
    record.game.annotate(Note { comment: comment.into(), ..Note::default() });
    record.into()
}

/// All that Ann's repertoire does after these steps.
fn answers(games: &[Box<Record>], steps: &str) -> String {
    let repertoire = PlayerStats::of("Ann", games).repertoire.unwrap();
    let game = opened(repertoire.opening_rule, steps);
    let mut rng = StdRng::seed_from_u64(5);
    let word = |action: Action| action.notation().unwrap_or(format!("{action:?}"));
    let chosen = (0..40).filter_map(|_| repertoire.choose(game.state(), &mut rng));
    Vec::from_iter(chosen.map(word).collect::<BTreeSet<_>>()).join(" ")
}

#[test]
fn a_swap2_player_has_the_stones_and_choices_that_they_made_and_no_others() {
    let games = [
        swap2(true, "b3 c3 e4 black d5 d4 e5"),
        swap2(true, "n3 m3 k4 white l5 l4 k5"),
        swap2(false, "h8 i9 l9 black g9 g10"),
        swap2(false, "h8 i9 l9 waive a1 a3 white g9 g10"),
    ];
    for (steps, expected) in [
        ("", "b3"),
        ("b3", "c3"),
        ("b3 c3", "e4"),
        ("b3 c3 e4 black", "d5"),
        ("b3 c3 e4 white d5", "d4"),
        ("c2 c3 d5 white e4", "d4"),
        ("h8", ""),
        ("h8 i9 l9", "Choose(Black) Waive"),
        ("h8 i9 l9 waive", "a1"),
        ("h8 i9 l9 waive a1 a3", ""),
        ("h8 i9 l9 white", ""),
        ("l9 i9 h8 black g9", "g10"),
    ] {
        assert_eq!(answers(&games, steps), expected, "after {steps}");
    }
    let dossier = PlayerStats::of("Ann", &games);
    let stones = |points: [&str; 3]| PlayedOpening::Unnamed(points.map(point));
    assert_eq!(
        Vec::from_iter(dossier.chosen.iter().map(|it| (it.opening, it.results))),
        [(stones(["b3", "c3", "e4"]), ResultCounts { losses: 1, draws: 0, wins: 1 })]
    );
    assert_eq!(
        Vec::from_iter(dossier.met.iter().map(|it| (it.opening, it.results))),
        [(stones(["h8", "i9", "l9"]), ResultCounts { losses: 0, draws: 0, wins: 2 })]
    );
}

#[test]
fn a_published_game_is_followed_under_the_rule_that_it_names() {
    let games = [
        published("Bo, Ann", "Soosyrv-8", "h8 h9 i9 g7 i8 j8", "swap: R-\nalt: g8 j10"),
        published("Ann, Bo", "Soosyrv-8", "h8 i9 i7 g9 h9 h7", "swap: --\nalt: j7"),
        published("Ann, Bo", "Soosyrv-8", "h8 g8 f8 a1 b2 c3 d5", "swap: xx"),
    ];
    for (steps, expected) in [
        ("h8", "h9 i9"),
        ("h8 h9 i9 black", "g7"),
        ("h8 h9 i9 black g7", "Declare(3)"),
        ("h8 h9 i9 black g7 3 black ?i8 ?g8 ?j10", "i8"),
        ("h8 i9 i7 white g9 2", "Choose(Black)"),
        ("h8 i9 i7 white g9 2 black", "Offer(h9) Offer(j7)"),
        ("h8 i9 i7 white g9 2 black ?h9", "Offer(j7)"),
        ("h8 g8", "g7"),
        ("h8 g8 f8 white a1 1 black ?b2 b2 c3", "d5"),
    ] {
        assert_eq!(answers(&games, steps), expected, "after {steps}");
    }
}

#[test]
fn an_opening_rule_is_known_by_a_files_words() {
    let names =
        ["Gomoku - Swap 2", "swap2", "Swap", "Long Pro", "Taraguchi-10", "RIF", "Provincial"];
    let rules = names.map(|it| OpeningRule::named_in(it).unwrap_or_default().to_string());
    assert_eq!(rules.join(" "), "Swap2 Swap2 Swap Long-Pro Taraguchi-10 RIF free");
    for rule in OpeningRule::ALL {
        assert_eq!(OpeningRule::named_in(&rule.to_string()).unwrap_or_default(), rule);
    }
}
