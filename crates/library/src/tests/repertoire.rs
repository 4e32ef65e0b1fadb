//! A repertoire does what its player did, and nothing that their opponents did. The player is Ann.
//!
//! In a list of steps, `h8` places a stone, `?h8` offers it as a fifth move, a number declares how
//! many will be offered, `black` and `white` choose a colour, and `waive` passes the choice on.
//!
//! In a game's comment, `swap:` has a letter for each choice of colour: `R` for a swap, `-` for
//! none, and `x` if it is not known. `alt:` has the fifth moves that were offered and not taken.

use std::collections::BTreeSet;

use gomoku_coach::insight::ResultCounts;
use gomoku_record::Record;
use gomoku_rules::OpeningRule;
use gomoku_rules::testing::{opened, point};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{record, renjunet_game};
use crate::{OpeningResults, PlayedOpening, PlayerStats};

/// Makes a game that has every step of its Swap2 opening recorded. Whoever ends up with Black wins
/// it.
fn swap2(opener: &str, opponent: &str, steps: &str) -> Box<Record> {
    Box::new(record(opener, opponent, "").with_game(opened(OpeningRule::Swap2, steps)))
}

/// Makes a game under the Soosyrv-8 rule that has only its stones recorded, and its other steps in
/// the `comment`. The players are named by the colours that they ended with.
fn soosyrv(black: &str, white: &str, moves: &str, comment: &str) -> Box<Record> {
    let mut record = renjunet_game(black, white, moves, comment);
    record.details.rules = "Soosyrv-8".into();
    record
}

/// Returns all that Ann's repertoire does after `steps`, in alphabetical order. The text is empty
/// if it has no answer. It chooses at random, so it is asked many times.
fn answers(games: &[Box<Record>], steps: &str) -> String {
    let repertoire = PlayerStats::of("Ann", games).repertoire.unwrap();
    let game = opened(repertoire.opening_rule, steps);
    let mut rng = StdRng::seed_from_u64(5);
    let mut answers = BTreeSet::new();
    for _ in 0..40 {
        if let Some(action) = repertoire.choose(game.state(), &mut rng) {
            answers.insert(action.notation().unwrap_or(format!("{action:?}")));
        }
    }
    Vec::from_iter(answers).join(" ")
}

#[test]
fn a_swap2_player_has_the_stones_and_choices_that_they_made_and_no_others() {
    let games = [
        swap2("Ann", "Bo", "b3 c3 e4 black d5 d4 e5"),
        // These stones are the mirror image of the first game's, but Bo chooses the other colour.
        swap2("Ann", "Bo", "n3 m3 k4 white l5 l4 k5"),
        swap2("Bo", "Ann", "h8 i9 l9 black g9 g10"),
        swap2("Bo", "Ann", "h8 i9 l9 waive a1 a3 white g9 g10"),
    ];
    for (steps, expected) in [
        ("", "b3"),
        ("b3", "c3"),
        ("b3 c3", "e4"),
        ("b3 c3 e4 black", "d5"),
        // This is the second game, mirrored.
        ("b3 c3 e4 white d5", "d4"),
        // This is the case above, reflected in the diagonal.
        ("c2 c3 d5 white e4", "d4"),
        // Wherever the answer is empty, Ann has never had to act in that position.
        ("h8", ""),
        ("h8 i9 l9", "Choose(Black) Waive"),
        ("h8 i9 l9 waive", "a1"),
        ("h8 i9 l9 waive a1 a3", ""),
        ("h8 i9 l9 white", ""),
        // This is the third game, with Black's first two stones in the other order.
        ("l9 i9 h8 black g9", "g10"),
    ] {
        assert_eq!(answers(&games, steps), expected, "after {steps}");
    }

    let stats = PlayerStats::of("Ann", &games);
    // Ann laid out the first two games, which count as one opening. She had Black in the second.
    let laid_out_by_ann = OpeningResults {
        opening: PlayedOpening::Unnamed([point("b3"), point("c3"), point("e4")]),
        results: ResultCounts { losses: 1, draws: 0, wins: 1 },
    };
    assert_eq!(stats.own_openings, [laid_out_by_ann]);
    // Bo laid out the other two, and Ann ended up with Black in both.
    let laid_out_by_bo = OpeningResults {
        opening: PlayedOpening::Unnamed([point("h8"), point("i9"), point("l9")]),
        results: ResultCounts { losses: 0, draws: 0, wins: 2 },
    };
    assert_eq!(stats.opponents_openings, [laid_out_by_bo]);
}

#[test]
fn a_published_game_is_followed_under_the_rule_that_it_names() {
    let games = [
        // Ann laid out the first three stones, and Bo took Black from her.
        soosyrv("Bo", "Ann", "h8 h9 i9 g7 i8 j8", "swap: R-\nalt: g8 j10"),
        soosyrv("Ann", "Bo", "h8 i9 i7 g9 h9 h7", "swap: --\nalt: j7"),
        // The choices are not known, so no step before them is certainly Ann's.
        soosyrv("Ann", "Bo", "h8 g8 f8 a1 b2 c3 d5", "swap: xx"),
    ];
    for (steps, expected) in [
        ("h8", "h9 i9"),
        ("h8 h9 i9 black", "g7"),
        ("h8 h9 i9 black g7", "Declare(3)"),
        ("h8 h9 i9 black g7 3 black ?i8 ?g8 ?j10", "i8"),
        ("h8 i9 i7 white g9 2", "Choose(Black)"),
        ("h8 i9 i7 white g9 2 black", "Offer(h9) Offer(j7)"),
        ("h8 i9 i7 white g9 2 black ?h9", "Offer(j7)"),
        // The answer is the first game's h8 h9 i9, turned, and not the third game's f8.
        ("h8 g8", "g7"),
        ("h8 g8 f8 white a1 1 black ?b2 b2 c3", "d5"),
    ] {
        assert_eq!(answers(&games, steps), expected, "after {steps}");
    }
}

#[test]
fn an_opening_rule_is_known_by_a_files_words() {
    for (words, expected) in [
        ("Gomoku - Swap 2", OpeningRule::Swap2),
        ("swap2", OpeningRule::Swap2),
        ("Swap", OpeningRule::Swap),
        ("Long Pro", OpeningRule::LongPro),
        ("Taraguchi-10", OpeningRule::Taraguchi10),
        ("RIF", OpeningRule::Rif),
        // This names no rule, although it begins with "Pro". The default rule is `Free`.
        ("Provincial", OpeningRule::Free),
    ] {
        assert_eq!(OpeningRule::named_in(words).unwrap_or_default(), expected, "{words}");
    }
    for rule in OpeningRule::ALL {
        assert_eq!(OpeningRule::named_in(&rule.to_string()).unwrap_or_default(), rule);
    }
}
