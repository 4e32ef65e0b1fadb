//! What differs on the board between a quiet mistake and the better move.

use gomoku_engine::Stop;
use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use super::{FigureKind, Row, Shape, Win, after, figures, passed, rows};

/// At least one of the two is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contrast {
    pub flaw: Option<Flaw>,
    pub merit: Option<Merit>,
}

/// What is wrong with the move. Each point is a move of the opponent's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    /// It blocks this open three, and so does the better move.
    WrongEnd(Row),
    /// It makes this four or open three. After the block, the solver finds no win.
    Spent(Row, Point),
    /// It leaves the opponent this fork, which the better move prevents.
    Fork(Point, [Row; 2]),
    /// It threatens nothing, and the opponent attacks first with this four or open three.
    Initiative(Point, Row),
    /// The opponent gets to threaten a forced win, with these stones.
    Threat(Point, Vec<Point>),
    /// It makes only this closed two or three, and blocks nothing.
    Cramped(Row),
    /// It makes no row, and blocks none.
    Loose,
}

/// What the better move does, and the move does not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Merit {
    Forks([Row; 2]),
    Both {
        makes: Row,
        blocks: Row,
    },
    /// It threatens a forced win, with these stones.
    Threatens(Vec<Point>),
    Blocks(Row),
    Makes(Row),
}

/// What one move does. Both lists have the strongest row first.
struct Effect {
    point: Point,
    makes: Vec<Row>,
    blocks: Vec<Row>,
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

    fn strongest(&self) -> Option<Shape> {
        self.makes.first().map(|row| row.shape)
    }

    fn attack(&self) -> Option<&Row> {
        self.makes.first().filter(|row| row.shape.is_forcing())
    }

    fn fork(&self) -> Option<[Row; 2]> {
        self.makes.first_chunk().filter(|[_, second]| second.shape >= Shape::OpenTwo).cloned()
    }

    /// The stones with which the mover would win by force, if the other side passed.
    fn threat(&self, stop: &Stop) -> Option<Vec<Point>> {
        let win = Win::find(&passed(&self.next), stop)?;
        let made = self.makes.iter().flat_map(|row| &row.stones);
        let stones = made.chain(&win.stones).copied();
        Some(stones.filter(|&stone| stone != self.point).collect())
    }
}

impl Contrast {
    /// `sequel` is best play after the move.
    pub(super) fn find(
        state: &State,
        (played, better): (Point, Point),
        sequel: &[Point],
        stop: &Stop,
    ) -> Option<Self> {
        let (played, better) = (Effect::of(state, played)?, Effect::of(state, better)?);
        let (flaw, merit) = (
            wrong_end(state, played.point, better.point)
                .map(Flaw::WrongEnd)
                .or_else(|| flaw(&played, &better, *sequel.first()?, stop))
                .or_else(|| idle(&played)),
            merit(&played, &better, stop),
        );
        (flaw.is_some() || merit.is_some()).then_some(Self { flaw, merit })
    }
}

/// The open three that both moves block.
pub(super) fn wrong_end(state: &State, played: Point, better: Point) -> Option<Row> {
    let standing = |state: &State, colour| figures(state.rule(), state.board(), colour);
    let them = !state.to_move()?;
    let left = [played, better].map(|point| standing(&after(state, point), them));
    let blocked = standing(state, them).into_iter().find(|three| {
        three.kind == FigureKind::OpenThree
            && left.iter().flatten().all(|other| other.stones != three.stones)
    });
    blocked.map(|three| Row { shape: Shape::OpenThree, stones: three.stones })
}

/// What the opponent's `reply` gains.
fn flaw(played: &Effect, better: &Effect, reply: Point, stop: &Stop) -> Option<Flaw> {
    let answer = Effect::of(&played.next, reply)?;
    if let Some(attack) = played.attack() {
        let (rule, us) = (answer.next.rule(), answer.next.turn());
        let is_blocked =
            figures(rule, answer.next.board(), us).iter().all(|it| it.stones != attack.stones);
        // An attack that has to be made is not spent for nothing.
        let is_needless = played.blocks.iter().all(|row| !row.shape.is_forcing());
        return (is_blocked && is_needless && Win::find(&answer.next, stop).is_none())
            .then(|| Flaw::Spent(attack.clone(), reply));
    }
    // After a better move that attacks, the opponent has no time for any of this.
    let otherwise = Effect::of(&better.next, reply).filter(|_| better.attack().is_none());
    let otherwise = otherwise.as_ref();
    if let Some(fork) = answer.fork().filter(|[first, _]| first.shape >= Shape::Three)
        && better.attack().is_none()
        && otherwise.and_then(Effect::fork).is_none()
    {
        return Some(Flaw::Fork(reply, fork));
    }
    if let Some(attack) = answer.attack().filter(|_| otherwise.and_then(Effect::attack).is_none()) {
        return Some(Flaw::Initiative(reply, attack.clone()));
    }
    let stones = answer.threat(stop)?;
    otherwise.and_then(|it| it.threat(stop)).is_none().then_some(Flaw::Threat(reply, stones))
}

fn idle(played: &Effect) -> Option<Flaw> {
    match &played.makes[..] {
        _ if !played.blocks.is_empty() => None,
        [] => Some(Flaw::Loose),
        [only @ Row { shape: Shape::Two | Shape::Three, .. }] => Some(Flaw::Cramped(only.clone())),
        _ => None,
    }
}

fn merit(played: &Effect, better: &Effect, stop: &Stop) -> Option<Merit> {
    let is_real = |row: &&Row| row.shape >= Shape::OpenTwo;
    let is_left = |row: &&Row| played.blocks.iter().all(|other| other.stones != row.stones);
    let blocks = better.blocks.iter().filter(is_real).find(is_left).cloned();
    let makes = better.makes.iter().find(is_real).cloned();
    let makes_more = better.strongest() > played.strongest();
    if let Some(fork) = better.fork().filter(|_| played.fork().is_none()) {
        return Some(Merit::Forks(fork));
    }
    match (makes, blocks) {
        (Some(makes), Some(blocks)) => Some(Merit::Both { makes, blocks }),
        (Some(makes), None) if makes_more && makes.shape.is_forcing() => Some(Merit::Makes(makes)),
        (makes, blocks) => {
            let threat = better.threat(stop).filter(|_| played.threat(stop).is_none());
            let makes = makes.filter(|_| makes_more).map(Merit::Makes);
            threat.map(Merit::Threatens).or(blocks.map(Merit::Blocks)).or(makes)
        }
    }
}

impl Flaw {
    pub fn rows(&self) -> &[Row] {
        match self {
            Self::WrongEnd(row)
            | Self::Spent(row, _)
            | Self::Initiative(_, row)
            | Self::Cramped(row) => std::slice::from_ref(row),
            Self::Fork(_, rows) => rows,
            Self::Threat(..) | Self::Loose => &[],
        }
    }

    pub fn reply(&self) -> Option<Point> {
        match *self {
            Self::Spent(_, point)
            | Self::Fork(point, _)
            | Self::Initiative(point, _)
            | Self::Threat(point, _) => Some(point),
            Self::WrongEnd(_) | Self::Cramped(_) | Self::Loose => None,
        }
    }

    /// Those that are on the board after the move.
    pub fn stones(&self) -> Vec<Point> {
        let threat = if let Self::Threat(_, stones) = self { &stones[..] } else { &[] };
        let stones = self.rows().iter().flat_map(|row| &row.stones).chain(threat).copied();
        stones.filter(|&stone| Some(stone) != self.reply()).collect()
    }
}

impl Merit {
    pub fn rows(&self) -> Vec<&Row> {
        match self {
            Self::Forks([first, second]) | Self::Both { makes: first, blocks: second } => {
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
