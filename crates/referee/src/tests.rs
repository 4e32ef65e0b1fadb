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

fn start(game: Game, clock: Option<TimeControl>) -> (Match, Instant) {
    let now = Instant::now();
    (Match::new(Record { clock, study: false, ..Record::study(game) }, now), now)
}

#[test]
fn a_seat_acts_only_in_its_turn_and_only_for_itself() {
    let (mut it, now) = start(opened(OpeningRule::Swap, "h8"), None);
    assert_eq!(it.apply(Second, Act(action("h9")), now), Err(RefereeError::NotYourTurn));
    let black = Colour::Black;
    for own_verdict in [Action::Resign(!black), Action::TimeOut(!black), Action::Agree] {
        assert_eq!(it.apply(First, Act(own_verdict), now), Err(RefereeError::NotAllowed));
    }
    assert_eq!(it.apply(First, Act(Action::SetUp(black)), now), Err(RefereeError::NotAllowed));
    assert_eq!(
        it.apply(First, Act(action("h8")), now),
        Err(ActionError::Occupied(point("h8")).into())
    );
    assert_eq!(it.apply(Second, Resign, now), Ok(Ruling::Played(Action::Resign(!black))));
    assert_eq!(it.apply(First, Resign, now), Err(ActionError::GameOver.into()));
}

#[test]
fn only_the_other_seat_answers_an_offer_and_a_move_withdraws_it() {
    let (mut it, now) = start(game(Rule::Freestyle, "h8 h9"), None);
    assert_eq!(it.apply(First, Offer(Draw), now), Err(RefereeError::NotAllowed));
    it.apply(First, Act(action("h10")), now).unwrap();
    assert_eq!(it.apply(First, Offer(Draw), now), Ok(Ruling::Offered(Draw)));
    assert_eq!(it.apply(First, Accept, now), Err(RefereeError::NoOffer));
    assert_eq!(it.apply(Second, Decline, now), Ok(Ruling::Declined(Draw)));
    it.apply(First, Offer(Draw), now).unwrap();
    it.apply(Second, Act(action("a1")), now).unwrap();
    assert_eq!(it.apply(Second, Accept, now), Err(RefereeError::NoOffer));
    it.apply(Second, Offer(Draw), now).unwrap();
    assert_eq!(it.apply(First, Accept, now), Ok(Ruling::Played(Action::Agree)));
}

#[test]
fn a_takeback_returns_to_the_last_turn_of_the_seat_that_asked() {
    for (asker, other, steps) in [(First, Second, 2), (Second, First, 1)] {
        let (mut it, now) = start(game(Rule::Freestyle, "h8 h9 h10"), None);
        it.apply(asker, Offer(Takeback), now).unwrap();
        assert_eq!(it.apply(other, Accept, now), Ok(Ruling::TakenBack));
        assert_eq!((it.steps(), it.state().acting_seat()), (steps, Some(asker)));
    }
    let (mut it, now) = start(game(Rule::Freestyle, "h8"), None);
    assert_eq!(it.apply(Second, Offer(Takeback), now), Err(RefereeError::NotAllowed));
}

#[test]
fn a_request_after_the_deadline_loses_on_time() {
    let (mut it, now) = start(game(Rule::Freestyle, ""), Some(TimeControl::minutes(1, 0)));
    assert_eq!(it.deadline(), None, "the clocks start with the first stone");
    it.apply(First, Act(action("h8")), now).unwrap();
    it.pause(now + seconds(20));
    assert_eq!((it.deadline(), it.tick(now + seconds(99))), (None, None));
    it.resume(now + seconds(100));
    assert_eq!((it.deadline(), it.tick(now + seconds(139))), (Some(now + seconds(140)), None));
    assert_eq!(it.snapshot(now + seconds(101)).spent, seconds(21));
    it.apply(Second, Act(action("h9")), now + seconds(140)).unwrap();
    assert_eq!(it.state().outcome(), Some(&Outcome::Win(Colour::Black, Ending::Time)));
}

#[test]
fn clocks_with_odds_start_after_a_given_opening_and_allow_their_grace() {
    let (it, now) = start(game(Rule::Freestyle, "h8 h9 h10"), None);
    let mut it = it.with_clocks([1, 2].map(|it| Some(TimeControl::minutes(it, 5))), seconds(3));
    assert_eq!(Seat::BOTH.map(|seat| it.time_left(seat, now)), [60, 120].map(seconds).map(Some));
    it.apply(Second, Act(action("a1")), now + seconds(122)).unwrap();
    assert_eq!((it.state().outcome(), it.time_left(Second, now)), (None, Some(seconds(5))));
}

#[test]
fn only_renju_has_passes_and_a_seat_with_no_move_is_passed_for() {
    for (rule, is_allowed) in [(Rule::Renju, true), (Rule::Standard, false)] {
        let (it, _) = start(game(rule, "h8 h9 h10"), None);
        assert_eq!(it.check(Second, Act(Action::Pass)).is_ok(), is_allowed);
    }
    // Pairs of stones, shifted from row to row, make no line. The last point makes six.
    let mut board = Board::new(Size::MIN);
    for at in Size::MIN.points().filter(|&at| at != point("d1")) {
        let is_black =
            if at.row() == 0 { at.column() < 6 } else { (at.column() + 2 * at.row()) % 4 < 2 };
        board.set(at, Some(if is_black { Colour::Black } else { Colour::White }));
    }
    let (mut it, now) = start(Game::new(State::set_up(Rule::Renju, board, Colour::Black)), None);
    assert_eq!((it.deadline(), it.tick(now)), (Some(now), Some(Ruling::Played(Action::Pass))));
    assert_eq!(it.deadline(), None);
}

fn any_request() -> impl Strategy<Value = SeatRequest> {
    let others = [Action::Pass, action("black"), action("white"), Action::Waive].map(Act);
    let offers = [Offer(Draw), Offer(Takeback), Accept, Decline];
    prop_oneof![
        3 => (5..10_usize, 5..10_usize)
            .prop_map(|(x, y)| Act(Action::Place(Size::DEFAULT.point(x, y).unwrap()))),
        1 => prop::sample::select([others, offers].concat()),
    ]
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_refusal_changes_nothing_and_the_game_stays_legal(
        opening in prop::sample::select(OpeningRule::ALL.to_vec()),
        requests in prop::collection::vec((0..2_usize, any_request(), 0..3_u64), 0..150),
    ) {
        let (mut it, mut now) = start(opened(opening, ""), Some(TimeControl::minutes(1, 1)));
        for (seat, request, wait) in requests {
            now += seconds(wait);
            let look = |it: &Match| (it.state().clone(), it.offer(), it.deadline());
            let before = look(&it);
            if it.apply(Seat::BOTH[seat], request, now).is_err() {
                prop_assert_eq!(look(&it), before);
            }
        }
        let mut state = it.record().game.start().clone();
        it.record().game.past().try_for_each(|step| state.apply(step.action)).unwrap();
        prop_assert_eq!(&state, it.state());
    }
}
