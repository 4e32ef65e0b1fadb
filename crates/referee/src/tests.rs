//! Tests of turns, offers of draws and takebacks, clocks and passes, in games that the tests play
//! by hand. `TimeControl::minutes(1, 5)` is a minute, and five seconds more for each turn.

use gomoku_rules::Seat::{First, Second};
use gomoku_rules::testing::{action, game, opened, point, seeded};
use gomoku_rules::{Board, Colour, Ending, OpeningRule, Outcome, Rule, Size};
use proptest::prelude::*;

use super::Proposal::{Draw, Takeback};
use super::SeatRequest::{Accept, Act, Decline, Offer, Resign};
use super::*;

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// A referee for `game`, and the moment at which it began.
fn start(game: Game, clock: Option<TimeControl>) -> (Match, Instant) {
    let now = Instant::now();
    (Match::new(Record { clock, study: false, ..Record::study(game) }, now), now)
}

#[test]
fn a_seat_acts_only_in_its_turn_and_only_for_itself() {
    let (mut referee, now) = start(opened(OpeningRule::Swap, "h8"), None);
    assert_eq!(referee.apply(Second, Act(action("h9")), now), Err(RefereeError::NotYourTurn));

    // Under Swap the first seat places three stones, so it is still to act.
    let black = Colour::Black;
    for ending in [Action::Resign(!black), Action::TimeOut(!black), Action::Agree] {
        assert_eq!(referee.apply(First, Act(ending), now), Err(RefereeError::NotAllowed));
    }
    assert_eq!(referee.apply(First, Act(Action::SetUp(black)), now), Err(RefereeError::NotAllowed));
    assert_eq!(
        referee.apply(First, Act(action("h8")), now),
        Err(ActionError::Occupied(point("h8")).into())
    );

    // A seat may resign out of turn.
    assert_eq!(referee.apply(Second, Resign, now), Ok(Ruling::Played(Action::Resign(!black))));
    assert_eq!(referee.apply(First, Resign, now), Err(ActionError::GameOver.into()));
}

#[test]
fn only_the_other_seat_answers_an_offer_and_a_move_ends_it() {
    let (mut referee, now) = start(game(Rule::Freestyle, "h8 h9"), None);
    // No draw may be offered until three stones are down.
    assert_eq!(referee.apply(First, Offer(Draw), now), Err(RefereeError::NotAllowed));
    referee.apply(First, Act(action("h10")), now).unwrap();

    // Its maker cannot accept an offer, and the other seat may decline it.
    assert_eq!(referee.apply(First, Offer(Draw), now), Ok(Ruling::Offered(Draw)));
    assert_eq!(referee.apply(First, Accept, now), Err(RefereeError::NoOffer));
    assert_eq!(referee.apply(Second, Decline, now), Ok(Ruling::Declined(Draw)));

    // A second offer ends with the other seat's move.
    referee.apply(First, Offer(Draw), now).unwrap();
    referee.apply(Second, Act(action("a1")), now).unwrap();
    assert_eq!(referee.apply(Second, Accept, now), Err(RefereeError::NoOffer));

    // A third is accepted.
    referee.apply(Second, Offer(Draw), now).unwrap();
    assert_eq!(referee.apply(First, Accept, now), Ok(Ruling::Played(Action::Agree)));
}

#[test]
fn a_takeback_returns_to_the_last_turn_of_the_seat_that_asked() {
    for (asker, other, steps) in [(First, Second, 2), (Second, First, 1)] {
        let (mut referee, now) = start(game(Rule::Freestyle, "h8 h9 h10"), None);
        referee.apply(asker, Offer(Takeback), now).unwrap();
        assert_eq!(referee.apply(other, Accept, now), Ok(Ruling::TakenBack));
        assert_eq!(referee.steps(), steps);
        assert_eq!(referee.state().acting_seat(), Some(asker));
    }

    // The second seat has no move to take back yet.
    let (mut referee, now) = start(game(Rule::Freestyle, "h8"), None);
    assert_eq!(referee.apply(Second, Offer(Takeback), now), Err(RefereeError::NotAllowed));
}

#[test]
fn a_request_after_the_deadline_loses_on_time() {
    let (mut referee, now) = start(game(Rule::Freestyle, ""), Some(TimeControl::minutes(1, 0)));
    assert_eq!(referee.deadline(), None, "the clocks start with the first stone");
    referee.apply(First, Act(action("h8")), now).unwrap();

    // No time runs out during a pause.
    referee.pause(now + seconds(20));
    assert_eq!(referee.deadline(), None);
    assert_eq!(referee.tick(now + seconds(99)), None);
    referee.resume(now + seconds(100));
    // The second seat had used 20 of its 60 seconds before the pause.
    assert_eq!(referee.deadline(), Some(now + seconds(140)));
    assert_eq!(referee.tick(now + seconds(139)), None);
    assert_eq!(referee.snapshot(now + seconds(101)).spent, seconds(21));

    // A move at the deadline is too late.
    referee.apply(Second, Act(action("h9")), now + seconds(140)).unwrap();
    assert_eq!(referee.state().outcome(), Some(&Outcome::Win(Colour::Black, Ending::Time)));
}

#[test]
fn clocks_with_odds_start_after_a_given_opening_and_allow_their_grace() {
    let (referee, now) = start(game(Rule::Freestyle, "h8 h9 h10"), None);
    let mut referee = referee.with_clocks(
        [Some(TimeControl::minutes(1, 5)), Some(TimeControl::minutes(2, 5))],
        seconds(3),
    );
    assert_eq!(referee.time_left(First, now), Some(seconds(60)));
    assert_eq!(referee.time_left(Second, now), Some(seconds(120)));
    // Two seconds late is within the grace, and leaves only the increment on the clock.
    referee.apply(Second, Act(action("a1")), now + seconds(122)).unwrap();
    assert_eq!(referee.state().outcome(), None);
    assert_eq!(referee.time_left(Second, now), Some(seconds(5)));
}

#[test]
fn only_renju_has_passes_and_a_seat_with_no_move_is_passed_for() {
    for (rule, is_allowed) in [(Rule::Renju, true), (Rule::Standard, false)] {
        let (referee, _) = start(game(rule, "h8 h9 h10"), None);
        assert_eq!(referee.check(Second, Act(Action::Pass)).is_ok(), is_allowed);
    }

    // Pairs of stones, shifted from row to row, make no line. The only free point, d1, would give
    // Black six in a row, which is forbidden.
    let mut board = Board::new(Size::MIN);
    for cell in Size::MIN.points().filter(|&cell| cell != point("d1")) {
        let is_black = if cell.row() == 0 {
            cell.column() < 6
        } else {
            (cell.column() + 2 * cell.row()) % 4 < 2
        };
        board.set(cell, Some(if is_black { Colour::Black } else { Colour::White }));
    }
    let (mut referee, now) =
        start(Game::new(State::set_up(Rule::Renju, board, Colour::Black)), None);
    assert_eq!(referee.deadline(), Some(now));
    assert_eq!(referee.tick(now), Some(Ruling::Played(Action::Pass)));
    assert_eq!(referee.deadline(), None);
}

fn any_request() -> impl Strategy<Value = SeatRequest> {
    let other_actions = [Action::Pass, action("black"), action("white"), Action::Waive].map(Act);
    let offers = [Offer(Draw), Offer(Takeback), Accept, Decline];
    prop_oneof![
        3 => (5..10_usize, 5..10_usize)
            .prop_map(|(x, y)| Act(Action::Place(Size::DEFAULT.point(x, y).unwrap()))),
        1 => prop::sample::select([other_actions, offers].concat()),
    ]
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_refusal_changes_nothing_and_the_game_stays_legal(
        opening in prop::sample::select(OpeningRule::ALL.to_vec()),
        requests in prop::collection::vec((0..2_usize, any_request(), 0..3_u64), 0..150),
    ) {
        let (mut referee, mut now) = start(opened(opening, ""), Some(TimeControl::minutes(1, 1)));
        for (seat, request, wait) in requests {
            now += seconds(wait);
            let observe = |referee: &Match| (referee.state().clone(), referee.offer(), referee.deadline());
            let before = observe(&referee);
            if referee.apply(Seat::BOTH[seat], request, now).is_err() {
                prop_assert_eq!(observe(&referee), before);
            }
        }
        let mut state = referee.record().game.start().clone();
        for step in referee.record().game.past() {
            state.apply(step.action).unwrap();
        }
        prop_assert_eq!(&state, referee.state());
    }
}
