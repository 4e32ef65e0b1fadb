//! What differs on the board between a quiet mistake and the better move.

use gomoku_engine::Stop;
use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use super::{ForcedWin, RowShape, StoneRow, ThreatKind, after, direct_threats, passed, rows};

/// At least one of the two is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveComparison {
    pub drawback: Option<Drawback>,
    pub benefit: Option<Benefit>,
}

/// What is wrong with the move. Each point is a move of the opponent's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drawback {
    /// It blocks this open three, and so does the better move.
    WrongEnd(StoneRow),
    /// It makes this four or open three. After the block, the solver finds no win.
    WastedThreat { row: StoneRow, block: Point },
    /// It leaves the opponent this fork, which the better move prevents.
    AllowsFork { reply: Point, rows: [StoneRow; 2] },
    /// It threatens nothing, and the opponent attacks first with this four or open three.
    LosesInitiative { reply: Point, row: StoneRow },
    /// The opponent gets to threaten a forced win, with these stones.
    AllowsThreat { reply: Point, stones: Vec<Point> },
    /// It makes only this closed two or three, and blocks nothing.
    OnlyClosedRow(StoneRow),
    /// It makes no row, and blocks none.
    Isolated,
}

/// What the better move does, and the move does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Benefit {
    Forks([StoneRow; 2]),
    MakesAndBlocks {
        makes: StoneRow,
        blocks: StoneRow,
    },
    /// It threatens a forced win, with these stones.
    Threatens(Vec<Point>),
    Blocks(StoneRow),
    Makes(StoneRow),
}

/// What one move does. Both lists have the strongest row first.
struct Effect {
    point: Point,
    makes: Vec<StoneRow>,
    blocks: Vec<StoneRow>,
    next: State,
}

impl Effect {
    /// `None` if the move is not legal.
    fn of(state: &State, point: Point) -> Option<Self> {
        let us = state.check(point).ok()?;
        let [makes, theirs] = [us, !us].map(|it| rows(state.rule(), state.board(), point, it));
        let blocks = theirs.iter().filter_map(|row| row.without(point)).collect();
        Some(Self { point, makes, blocks, next: after(state, point) })
    }

    fn strongest(&self) -> Option<RowShape> {
        self.makes.first().map(|row| row.shape)
    }

    fn attack(&self) -> Option<&StoneRow> {
        self.makes.first().filter(|row| row.shape.is_forcing())
    }

    fn fork(&self) -> Option<[StoneRow; 2]> {
        self.makes.first_chunk().filter(|[_, second]| second.shape >= RowShape::OpenTwo).cloned()
    }

    /// The stones with which the mover would win by force, if the other side passed.
    fn threat(&self, stop: &Stop) -> Option<Vec<Point>> {
        let win = ForcedWin::find(&passed(&self.next), stop)?;
        let made = self.makes.iter().flat_map(|row| &row.stones);
        let stones = made.chain(&win.stones).copied();
        Some(stones.filter(|&stone| stone != self.point).collect())
    }
}

impl MoveComparison {
    /// `sequel` is best play after the move.
    pub(super) fn find(
        state: &State,
        (played, better): (Point, Point),
        continuation: &[Point],
        stop: &Stop,
    ) -> Option<Self> {
        let (played, better) = (Effect::of(state, played)?, Effect::of(state, better)?);
        let (drawback, benefit) = (
            wrong_end(state, played.point, better.point)
                .map(Drawback::WrongEnd)
                .or_else(|| drawback(&played, &better, *continuation.first()?, stop))
                .or_else(|| idle(&played)),
            benefit(&played, &better, stop),
        );
        (drawback.is_some() || benefit.is_some()).then_some(Self { drawback, benefit })
    }
}

/// The open three that both moves block.
pub(super) fn wrong_end(state: &State, played: Point, better: Point) -> Option<StoneRow> {
    let standing = |state: &State, colour| direct_threats(state.rule(), state.board(), colour);
    let them = !state.to_move()?;
    let left = [played, better].map(|point| standing(&after(state, point), them));
    let blocked = standing(state, them).into_iter().find(|three| {
        three.kind == ThreatKind::OpenThree
            && left.iter().flatten().all(|other| other.stones != three.stones)
    });
    blocked.map(|three| StoneRow { shape: RowShape::OpenThree, stones: three.stones })
}

/// What the opponent's `reply` gains.
fn drawback(played: &Effect, better: &Effect, reply: Point, stop: &Stop) -> Option<Drawback> {
    let answer = Effect::of(&played.next, reply)?;
    if let Some(attack) = played.attack() {
        let (rule, us) = (answer.next.rule(), answer.next.turn());
        let is_blocked = direct_threats(rule, answer.next.board(), us)
            .iter()
            .all(|it| it.stones != attack.stones);
        // An attack that has to be made is not spent for nothing.
        let is_needless = played.blocks.iter().all(|row| !row.shape.is_forcing());
        return (is_blocked && is_needless && ForcedWin::find(&answer.next, stop).is_none())
            .then(|| Drawback::WastedThreat { row: attack.clone(), block: reply });
    }
    // After a better move that attacks, the opponent has no time for any of this.
    let otherwise = Effect::of(&better.next, reply).filter(|_| better.attack().is_none());
    let otherwise = otherwise.as_ref();
    if let Some(fork) = answer.fork().filter(|[first, _]| first.shape >= RowShape::Three)
        && better.attack().is_none()
        && otherwise.and_then(Effect::fork).is_none()
    {
        return Some(Drawback::AllowsFork { reply, rows: fork });
    }
    if let Some(attack) = answer.attack().filter(|_| otherwise.and_then(Effect::attack).is_none()) {
        return Some(Drawback::LosesInitiative { reply, row: attack.clone() });
    }
    let stones = answer.threat(stop)?;
    otherwise
        .and_then(|it| it.threat(stop))
        .is_none()
        .then_some(Drawback::AllowsThreat { reply, stones })
}

fn idle(played: &Effect) -> Option<Drawback> {
    match &played.makes[..] {
        _ if !played.blocks.is_empty() => None,
        [] => Some(Drawback::Isolated),
        [only @ StoneRow { shape: RowShape::Two | RowShape::Three, .. }] => {
            Some(Drawback::OnlyClosedRow(only.clone()))
        }
        _ => None,
    }
}

fn benefit(played: &Effect, better: &Effect, stop: &Stop) -> Option<Benefit> {
    let is_real = |row: &&StoneRow| row.shape >= RowShape::OpenTwo;
    let is_left = |row: &&StoneRow| played.blocks.iter().all(|other| other.stones != row.stones);
    let blocks = better.blocks.iter().filter(is_real).find(is_left).cloned();
    let makes = better.makes.iter().find(is_real).cloned();
    let makes_more = better.strongest() > played.strongest();
    if let Some(fork) = better.fork().filter(|_| played.fork().is_none()) {
        return Some(Benefit::Forks(fork));
    }
    match (makes, blocks) {
        (Some(makes), Some(blocks)) => Some(Benefit::MakesAndBlocks { makes, blocks }),
        (Some(makes), None) if makes_more && makes.shape.is_forcing() => {
            Some(Benefit::Makes(makes))
        }
        (makes, blocks) => {
            let threat = better.threat(stop).filter(|_| played.threat(stop).is_none());
            let makes = makes.filter(|_| makes_more).map(Benefit::Makes);
            threat.map(Benefit::Threatens).or(blocks.map(Benefit::Blocks)).or(makes)
        }
    }
}

impl Drawback {
    pub fn rows(&self) -> &[StoneRow] {
        match self {
            Self::WrongEnd(row)
            | Self::WastedThreat { row, .. }
            | Self::LosesInitiative { row, .. }
            | Self::OnlyClosedRow(row) => std::slice::from_ref(row),
            Self::AllowsFork { rows, .. } => rows,
            Self::AllowsThreat { .. } | Self::Isolated => &[],
        }
    }

    pub fn reply(&self) -> Option<Point> {
        match *self {
            Self::WastedThreat { block: point, .. }
            | Self::AllowsFork { reply: point, .. }
            | Self::LosesInitiative { reply: point, .. }
            | Self::AllowsThreat { reply: point, .. } => Some(point),
            Self::WrongEnd(_) | Self::OnlyClosedRow(_) | Self::Isolated => None,
        }
    }

    /// Those that are on the board after the move.
    pub fn stones(&self) -> Vec<Point> {
        let threat = if let Self::AllowsThreat { stones, .. } = self { &stones[..] } else { &[] };
        let stones = self.rows().iter().flat_map(|row| &row.stones).chain(threat).copied();
        stones.filter(|&stone| Some(stone) != self.reply()).collect()
    }
}

impl Benefit {
    pub fn rows(&self) -> Vec<&StoneRow> {
        match self {
            Self::Forks([first, second])
            | Self::MakesAndBlocks { makes: first, blocks: second } => {
                vec![first, second]
            }
            Self::Blocks(row) | Self::Makes(row) => vec![row],
            Self::Threatens(_) => Vec::new(),
        }
    }

    /// With the better move, where that is one of them.
    pub fn stones(&self) -> Vec<Point> {
        let threat = if let Self::Threatens(stones) = self { &stones[..] } else { &[] };
        self.rows().into_iter().flat_map(|row| &row.stones).chain(threat).copied().collect()
    }
}
