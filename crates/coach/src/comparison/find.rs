//! Compares a played move with a better one, by the rows that each makes and blocks.
//!
//! A difference is claimed only if the other move lacks it. For instance, the opponent's fork is
//! named only if the same reply would make no fork after the better move.

use gomoku_engine::{Score, Stop};
use gomoku_rules::{Point, State};

use super::{Benefit, Drawback, MoveComparison, stones_of};
use crate::lookahead::{after_move, after_pass};
use crate::row::{RowShape, StoneRow, rows_through, standing_row};
use crate::threat::{ThreatKind, is_threat, threats_of};
use crate::win::ForcedWin;

/// A side that expects this result is far ahead. A win is 1, and a loss is 0.
const FAR_AHEAD: f32 = 0.9;

/// What one move does on the board.
struct MoveEffect {
    point: Point,
    /// The mover's rows that it makes, the strongest first.
    makes: Vec<StoneRow>,
    /// The opponent's rows that a stone of theirs here would have made stronger, the strongest
    /// first.
    blocks: Vec<StoneRow>,
    /// The position after the move.
    after: State,
}

impl MoveEffect {
    /// The effect of a move, or `None` if the move is illegal.
    fn of(state: &State, point: Point) -> Option<Self> {
        let mover = state.check(point).ok()?;
        let makes = rows_through(state.rule(), state.board(), point, mover);
        let prevented = rows_through(state.rule(), state.board(), point, !mover);
        let blocks = prevented.iter().filter_map(|row| row.without(point)).collect();
        Some(Self { point, makes, blocks, after: after_move(state, point) })
    }

    fn strongest_shape(&self) -> Option<RowShape> {
        self.makes.first().map(|row| row.shape)
    }

    /// The strongest row that it makes, if that is an open three or more and so must be answered.
    fn attack(&self) -> Option<&StoneRow> {
        self.makes.first().filter(|row| row.shape.is_forcing())
    }

    /// The two strongest rows that it makes, if both are open twos or more.
    fn fork(&self) -> Option<[StoneRow; 2]> {
        // The rows are sorted, so the first is at least as strong as the second.
        let [stronger, weaker] = self.makes.first_chunk()?;
        is_worth_naming(weaker).then(|| [stronger.clone(), weaker.clone()])
    }

    /// It is `None` if the solver finds no such win.
    fn threatened_win(&self, stop: &Stop) -> Option<ThreatenedWin> {
        let win = ForcedWin::find(&after_pass(&self.after), stop)?;
        let mut stones = stones_of(&self.makes);
        stones.extend(&win.stones);
        stones.retain(|&stone| stone != self.point);
        Some(ThreatenedWin { start: win.line[0], stones })
    }
}

/// The forced win that the maker of a move would have, if the opponent passed.
struct ThreatenedWin {
    start: Point,
    /// The stones that it rests on, other than the move's own.
    stones: Vec<Point>,
}

fn is_worth_naming(row: &StoneRow) -> bool {
    row.shape >= RowShape::OpenTwo
}

/// How `played` and `better` differ, or `None` if the rules show no difference. `score` is the
/// mover's after `played`, and `reply` is the opponent's best answer to it.
pub fn compare_moves(
    state: &State,
    played: Point,
    score: Score,
    better: Point,
    reply: Option<Point>,
    stop: &Stop,
) -> Option<MoveComparison> {
    let played = MoveEffect::of(state, played)?;
    let better = MoveEffect::of(state, better)?;
    let drawback = three_blocked_by_both(state, played.point, better.point)
        .map(Drawback::WrongEnd)
        .or_else(|| drawback_shown_by_reply(&played, score, &better, reply?, stop))
        .or_else(|| drawback_of_idle_move(&played));
    let benefit = benefit(state, &played, &better, stop);
    if drawback.is_none() && benefit.is_none() {
        return None;
    }
    Some(MoveComparison { drawback, benefit })
}

/// The opponent's open three that both moves block, if there is one.
pub fn three_blocked_by_both(state: &State, played: Point, better: Point) -> Option<StoneRow> {
    let opponent = !state.to_move()?;
    let after_played = after_move(state, played);
    let after_better = after_move(state, better);
    let three = threats_of(state, opponent).into_iter().find(|threat| {
        threat.kind == ThreatKind::OpenThree
            && !is_threat(&after_played, opponent, &threat.stones)
            && !is_threat(&after_better, opponent, &threat.stones)
    })?;
    Some(StoneRow { shape: RowShape::OpenThree, stones: three.stones })
}

/// What the opponent gains by `reply`, and would not have gained after the better move.
fn drawback_shown_by_reply(
    played: &MoveEffect,
    score: Score,
    better: &MoveEffect,
    reply: Point,
    stop: &Stop,
) -> Option<Drawback> {
    let reply_to_played = MoveEffect::of(&played.after, reply)?;
    if played.attack().is_some() {
        // A side that is far ahead may have a win that is too long for the coach to find.
        if score.expectation().max(score.for_last_mover().expectation()) >= FAR_AHEAD {
            return None;
        }
        return wasted_threat(played, &reply_to_played, stop);
    }
    // After a better move that attacks, the opponent has no time for the same reply.
    let better_attacks = better.attack().is_some();
    let reply_to_better = if better_attacks { None } else { MoveEffect::of(&better.after, reply) };
    let reply_to_better = reply_to_better.as_ref();

    if let Some(rows) = reply_to_played.fork()
        && rows[0].shape >= RowShape::Three
        && !better_attacks
        && reply_to_better.and_then(MoveEffect::fork).is_none()
    {
        return Some(Drawback::AllowsFork { reply, rows });
    }
    if let Some(row) = reply_to_played.attack()
        && reply_to_better.and_then(MoveEffect::attack).is_none()
    {
        return Some(Drawback::LosesInitiative { reply, row: row.clone() });
    }
    if let Some(ThreatenedWin { start, stones }) = reply_to_played.threatened_win(stop)
        && reply_to_better.and_then(|effect| effect.threatened_win(stop)).is_none()
    {
        return Some(Drawback::AllowsThreat { reply, start, stones });
    }
    None
}

/// The drawback of an attack that `reply` blocks, and that leads to no win.
fn wasted_threat(played: &MoveEffect, reply: &MoveEffect, stop: &Stop) -> Option<Drawback> {
    let attack = played.attack()?;
    // After the reply, the side that made the attack is to move again.
    let mover = reply.after.turn();
    let is_blocked = !is_threat(&reply.after, mover, &attack.stones);
    // A move that had to be played in defence wastes nothing by also attacking.
    let was_needed = played.blocks.iter().any(|row| row.shape.is_forcing());
    if !is_blocked || was_needed || ForcedWin::find(&reply.after, stop).is_some() {
        return None;
    }
    Some(Drawback::WastedThreat { row: attack.clone(), block: reply.point })
}

/// The drawback of a move that blocks nothing, and makes next to nothing.
fn drawback_of_idle_move(played: &MoveEffect) -> Option<Drawback> {
    if !played.blocks.is_empty() {
        return None;
    }
    match &played.makes[..] {
        [] => Some(Drawback::Isolated),
        [row @ StoneRow { shape: RowShape::Two | RowShape::Three, .. }] => {
            Some(Drawback::OnlyClosedRow(row.clone()))
        }
        _ => None,
    }
}

/// The most telling thing that the better move does, and the played move does not.
fn benefit(
    state: &State,
    played: &MoveEffect,
    better: &MoveEffect,
    stop: &Stop,
) -> Option<Benefit> {
    if let Some(rows) = better.fork()
        && played.fork().is_none()
    {
        return Some(Benefit::Forks(rows));
    }

    let is_blocked_anyway =
        |row: &StoneRow| played.blocks.iter().any(|blocked| blocked.stones == row.stones);
    // A stone at the far end of a row only hinders it, and would name it as weaker than it is.
    let is_rightly_named =
        |row: &StoneRow| standing_row(state, !state.turn(), &row.stones).as_ref() == Some(row);
    let blocks = better
        .blocks
        .iter()
        .find(|row| is_worth_naming(row) && !is_blocked_anyway(row) && is_rightly_named(row));
    let makes = better.makes.iter().find(|row| is_worth_naming(row));
    if let (Some(makes), Some(blocks)) = (makes, blocks) {
        return Some(Benefit::MakesAndBlocks { makes: makes.clone(), blocks: blocks.clone() });
    }

    let makes_more = better.strongest_shape() > played.strongest_shape();
    let stronger_row = if makes_more { makes } else { None };
    if let Some(row) = stronger_row
        && row.shape.is_forcing()
    {
        return Some(Benefit::Makes(row.clone()));
    }
    if let Some(ThreatenedWin { stones, .. }) = better.threatened_win(stop)
        && played.threatened_win(stop).is_none()
    {
        return Some(Benefit::Threatens(stones));
    }
    if let Some(row) = blocks {
        return Some(Benefit::Blocks(row.clone()));
    }
    stronger_row.cloned().map(Benefit::Makes)
}
