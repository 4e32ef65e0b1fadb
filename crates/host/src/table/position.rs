//! Working out what the rules say of a game, so that its clients need no rules of their own.
//!
//! Until play is normal, an opening rule gives one player a *duty*, such as to choose a colour or
//! to offer several fifth moves. Some rules let a player *waive* a choice, and do something else.

use gomoku_catalogue::{Locale, OPENING_NAME_CONTEXT};
use gomoku_engine::forbidden_points;
use gomoku_protocol::{DutyKind, FoulPoint, OpeningDecision, OpeningName, PositionInfo};
use gomoku_referee::may_pass;
use gomoku_rules::{
    Action, ActionError, Board, Colour, Duty, Game, Opening, Point, State, Waiver, Zone,
    are_mirrored,
};

/// Describes the position that `game` has reached.
pub fn describe(game: &Game) -> PositionInfo {
    let state = game.state();
    let procedure = state.procedure();
    let has_swaps = procedure.rule().has_choice();
    let points = legal_points_in_opening(state);
    // Of the fifth moves that a symmetry of the position makes alike, only one may be offered.
    let mirrors = match (state.duty(), &points) {
        (Some(Duty::Offer(_)), Some(points)) => mirrored_groups(state.board(), points),
        _ => Vec::new(),
    };
    PositionInfo {
        next: state.turn(),
        duty: state.duty().map(DutyKind::from),
        points,
        fouls: fouls(state),
        choices: legal_choices(state),
        offers: procedure.offers().to_vec(),
        offers_wanted: procedure.offers_wanted(),
        five: state.five().unwrap_or_default().to_vec(),
        stars: state.size().stars().collect(),
        mirrors,
        waiver: if has_swaps { waiver(game) } else { None },
        has_swaps,
        has_passes: state.rule().allows_passing(),
    }
}

/// Lists the steps of the opening that are no stones, with who took each.
pub fn opening_decisions(game: &Game) -> Vec<OpeningDecision> {
    let mut procedure = game.start().procedure().clone();
    let mut decisions = Vec::new();
    for (index, step) in game.past().enumerate() {
        if procedure.duty().is_none() {
            break;
        }
        if !step.action.is_move() && !step.action.is_ending() {
            // The argument is the next stone's colour. It is ignored while there is a duty, so
            // either colour does.
            let actor = procedure.actor(Colour::Black);
            decisions.push(OpeningDecision {
                step: index,
                seat: procedure.seat(actor),
                swapped: procedure.swaps_colours(step.action),
            });
        }
        procedure.advance(step.action);
    }
    decisions
}

pub fn opening_name(opening: Opening) -> OpeningName {
    let name_in = |code| Locale::best_for(code).translate(OPENING_NAME_CONTEXT, opening.name());
    OpeningName {
        number: opening.to_string(),
        latin: opening.name().into(),
        kanji: opening.kanji().into(),
        hanzi: name_in("zh_CN").into(),
        hangul: name_in("ko").into(),
    }
}

/// Returns `None` after the opening, and where a stone may go anywhere, since a list would have
/// nearly the whole board.
fn legal_points_in_opening(state: &State) -> Option<Vec<Point>> {
    if state.duty()? == Duty::Place(Zone::Anywhere) {
        return None;
    }
    Some(state.size().points().filter(|&point| state.check(point).is_ok()).collect())
}

/// Lists the points that Renju forbids to the next stone, each with its reason.
fn fouls(state: &State) -> Vec<FoulPoint> {
    let mut fouls = Vec::new();
    // The engine finds the points quickly, and the rules then explain each.
    for point in forbidden_points(state) {
        if let Err(ActionError::Forbidden(_, foul)) = state.check(point) {
            fouls.push(FoulPoint { point, kind: foul.kind, lines: foul.lines });
        }
    }
    fouls
}

/// Lists the legal steps that are not points.
fn legal_choices(state: &State) -> Vec<Action> {
    let mut choices = match state.duty() {
        Some(Duty::Choose { .. }) => {
            vec![Action::Choose(Colour::Black), Action::Choose(Colour::White), Action::Waive]
        }
        Some(Duty::Declare { most }) => (1..=most).map(Action::Declare).collect(),
        _ if may_pass(state) => vec![Action::Pass],
        _ => Vec::new(),
    };
    choices.retain(|&choice| state.allows(choice).is_ok());
    choices
}

/// Returns what waiving means in this game, once it has come to a choice that can be waived.
fn waiver(game: &Game) -> Option<Waiver> {
    let mut procedure = game.start().procedure().clone();
    let mut steps = game.past();
    loop {
        if let Duty::Choose { waiver: Some(waiver) } = procedure.duty()? {
            return Some(waiver);
        }
        procedure.advance(steps.next()?.action);
    }
}

/// Sorts `points` into groups that mirror each other, and leaves out those that mirror none.
fn mirrored_groups(board: &Board, points: &[Point]) -> Vec<Vec<Point>> {
    // Asking the rules about every pair would be slow. Two points can only mirror each other if
    // they are equally far from the stones.
    let stones: Vec<Point> = board.stones().map(|(stone, _)| stone).collect();
    let distance_to_stones = |point: &Point| -> usize {
        stones.iter().map(|&stone| squared_distance(*point, stone)).sum()
    };
    let mut points = points.to_vec();
    points.sort_by_cached_key(distance_to_stones);

    let mut groups = Vec::new();
    for equally_far in
        points.chunk_by(|one, other| distance_to_stones(one) == distance_to_stones(other))
    {
        let mut ungrouped = equally_far.to_vec();
        while let Some(point) = ungrouped.pop() {
            let is_mirrored = |other: &mut Point| are_mirrored(board, point, *other);
            let mut group: Vec<Point> = ungrouped.extract_if(.., is_mirrored).collect();
            if !group.is_empty() {
                group.push(point);
                groups.push(group);
            }
        }
    }
    groups
}

fn squared_distance(one: Point, other: Point) -> usize {
    let across = one.column().abs_diff(other.column());
    let up = one.row().abs_diff(other.row());
    across * across + up * up
}

#[test]
fn two_points_share_a_group_just_when_the_rules_call_them_mirrored() {
    use gomoku_rules::Rule;
    use gomoku_rules::testing::state;

    for moves in ["h8 h9 h10 h7", "h8 h9 i9 i8", "h8 i9 j10 g7", "h8 h9 i9 a1", "b2 b3 b4 b1"] {
        let state = state(Rule::Renju, moves);
        let board = state.board();
        let free: Vec<_> = state.size().points().filter(|&point| board.is_free(point)).collect();
        let groups = mirrored_groups(board, &free);
        let group_of = |point| groups.iter().position(|group| group.contains(&point));
        for (index, &one) in free.iter().enumerate() {
            let group = group_of(one);
            for &other in &free[..index] {
                let share_a_group = group.is_some() && group == group_of(other);
                let are_mirrored = are_mirrored(board, one, other);
                assert_eq!(share_a_group, are_mirrored, "{one} and {other} after {moves}");
            }
        }
    }
}
