//! Tests that play through each opening rule. In their lists of actions, `?a1` offers a fifth move,
//! `black` or `white` chooses that colour, `waive` gives up the choice, and a number declares how
//! many offers there are to be. A *duty* is what the rule asks for next, so there is none once the
//! opening is over.

use proptest::prelude::*;

use super::*;
use crate::testing::{any_opening, board, opened, point, seeded};
use crate::{Action, ActionError, Colour, Game, Rule, Seat, Size, State, Symmetry};

/// Why the opening rule refuses a stone or an offer at `tried` after `actions`, if it does.
fn refusal(rule: OpeningRule, actions: &str, tried: &str) -> Option<OpeningError> {
    match opened(rule, actions).state().check(point(tried)) {
        Ok(_) => None,
        Err(ActionError::Opening(error)) => Some(error),
        Err(other) => panic!("{other}"),
    }
}

/// The seat that acted at each step, as `1` or `2`.
fn acting_seats(game: &Game) -> String {
    let digit = |seat| if seat == Seat::First { '1' } else { '2' };
    game.line().into_iter().map(|step| digit(step.seat)).collect()
}

#[test]
fn each_rule_has_the_right_player_act_at_each_step() {
    use OpeningRule::*;
    use Seat::{First, Second};
    let ten_offers = "?a1 ?a2 ?a3 ?a4 ?a5 ?a6 ?a7 ?a8 ?a9 ?a10";
    for (rule, actions, seats, seat_with_black) in [
        (Pro, "h8 a1 h11 b2", "1212", First),
        (LongPro, "h8 h9 h12 b2", "1212", First),
        (Swap, "a1 b2 c4 black d4", "11121", Second),
        (Swap1, "a1 white b2", "122", First),
        (Swap2, "a1 b2 c4 white d4", "11122", First),
        (Swap2, "a1 b2 c4 black d4", "11121", Second),
        (Swap2, "a1 b2 c4 waive d4 e4 black f4", "11122212", First),
        (Swap2, "a1 b2 c4 waive d4 e4 white f4", "11122211", Second),
        (Rif, "h8 h9 i9 black g7 ?a1 ?b5 b5 c3", "111212211", Second),
        (Yamaguchi, "h8 h9 i9 1 white g7 ?a1 a1 c3", "111122122", First),
        (Soosyrv8, "h8 h9 i9 black g7 2 white ?a1 ?b5 a1 c3", "11121121122", First),
        (Taraguchi10, "h8 black h9 black i9 white k5 white l12 white a1", "12122112122", First),
        (
            Taraguchi10,
            &format!("h8 white h9 black i9 white k5 waive {ten_offers} a4 c3"),
            "12211221111111111122",
            First,
        ),
    ] {
        let game = opened(rule, actions);
        assert_eq!(game.state().duty(), None, "{rule} is not over after {actions}");
        assert_eq!(acting_seats(&game), seats, "{rule}: {actions}");
        assert_eq!(game.state().seat(Colour::Black), seat_with_black, "{rule}: {actions}");
    }
}

#[test]
fn a_stone_keeps_to_its_zone() {
    use OpeningRule::*;
    let taraguchi = "h8 white h9 black i9 white";
    // Pro keeps the third stone out of the central 5x5, and Long Pro out of the 7x7. The other
    // rules keep each stone within a central square: 3x3 for the second, 5x5 for the third, and so
    // on.
    for (rule, actions, allowed, refused) in [
        (Pro, "", "h8", "h9"),
        (Pro, "h8 a1", "k10", "j10"),
        (LongPro, "h8 a1", "l8", "k11"),
        (Rif, "h8", "g7", "h10"),
        (Soosyrv8, "h8 h9", "f10", "h11"),
        (Taraguchi10, taraguchi, "e5", "d8"),
        (Taraguchi10, &format!("{taraguchi} e5 black"), "d4", "c8"),
    ] {
        assert_eq!(refusal(rule, actions, allowed), None);
        assert_eq!(refusal(rule, actions, refused), Some(OpeningError::OutOfZone(point(refused))));
    }
}

#[test]
fn an_offer_may_not_mirror_another_and_only_an_offer_is_picked() {
    let rule = OpeningRule::Rif;
    // All four stones are in column h, which makes i7 the mirror image of g7.
    let start = "h8 h9 h6 white h10 ?g7";
    assert_eq!(
        refusal(rule, start, "i7"),
        Some(OpeningError::Mirrors { offer: point("i7"), twin: point("g7") })
    );
    assert_eq!(refusal(rule, start, "g7"), Some(OpeningError::Offered(point("g7"))));
    assert_eq!(refusal(rule, "h8 h9 h6 white i10 ?g7", "i7"), None);
    let picking = format!("{start} ?g8");
    assert_eq!(refusal(rule, &picking, "i8"), Some(OpeningError::NotOffered(point("i8"))));
    assert_eq!(refusal(rule, "h8 h9 h6", "a1"), Some(OpeningError::NotNow));
}

#[test]
fn a_mirror_may_stand_between_two_lines() {
    // The four stones are symmetrical about the line between columns h and i.
    let square = board("h8 i8", "h9 i9");
    assert!(are_mirrored(&square, point("g8"), point("j8")));
    assert!(!are_mirrored(&square, point("g8"), point("g9")));
}

#[test]
fn nobody_passes_in_an_opening_and_nobody_chooses_after_it() {
    let refused = Err(ActionError::Opening(OpeningError::NotNow));
    let mut state = State::with_opening_rule(Rule::Renju, Size::DEFAULT, OpeningRule::Yamaguchi);
    assert_eq!(state.apply(Action::Pass), refused);
    let mut state = opened(OpeningRule::Soosyrv8, "h8 h9 i9 black g7").state().clone();
    assert_eq!(state.apply(Action::Declare(0)), refused);
    assert_eq!(state.apply(Action::Declare(9)), refused);
    assert!(State::new(Rule::Renju, Size::DEFAULT).apply(Action::Choose(Colour::White)).is_err());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_legal_actions_reach_normal_play_and_are_undone_exactly(mut game in any_opening()) {
        prop_assert!(game.state().duty().is_none() && game.state().to_move().is_some());
        let mut states = vec![game.start().clone()];
        for step in game.past() {
            let mut next = states.last().unwrap().clone();
            next.apply(step.action).unwrap();
            states.push(next);
        }
        for state in states.iter().rev() {
            prop_assert_eq!(game.state(), state);
            game.undo();
        }
    }

    #[test]
    fn an_opening_is_as_legal_on_a_turned_board(mut game in any_opening(), symmetry in 1..8_usize) {
        game.transform(Symmetry::all().nth(symmetry).unwrap());
        let mut state = game.start().clone();
        for step in game.past() {
            prop_assert_eq!(state.apply(step.action), Ok(()));
        }
    }
}
