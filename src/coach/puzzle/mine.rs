//! Finding puzzles among the positions of played games.

use std::collections::{BTreeMap, HashSet};

use super::{Puzzle, Theme};
use crate::coach::{FigureKind, Win, WinKind, after, figures, think};
use crate::engine::{Limits, Score, Stop, Verdict, WinBy, mix, solve};
use crate::game::{Point, State, Symmetry};

/// A person wants a board that can be taken in at a glance.
const MOST_STONES: usize = 60;
/// A defence must stand up to a search of this many nodes, with this much of the expected result.
const DEFENCE: (u64, f32) = (200_000, 0.2);

/// Collects as many puzzles of each theme and difficulty as of any other.
pub struct Miner {
    each: usize,
    found: BTreeMap<(Theme, u8), Vec<Puzzle>>,
    seen: HashSet<u64>,
}

impl Miner {
    pub const KINDS: usize = Theme::MINED.len() * 5;

    pub fn new(each: usize) -> Self {
        Self { each, found: BTreeMap::new(), seen: HashSet::new() }
    }

    pub fn count(&self) -> usize {
        self.seen.len()
    }

    pub fn puzzles(self) -> Vec<Puzzle> {
        self.found.into_values().flatten().collect()
    }

    fn wants(&self, theme: Theme, difficulty: u8) -> bool {
        self.found.get(&(theme, difficulty)).map_or(0, Vec::len) < self.each
    }

    /// Takes at most one puzzle from a game: its positions, each with the search's move and score.
    pub fn offer(&mut self, game: &[(State, Point, Score)], stop: &Stop) {
        let in_sight =
            game.iter().filter(|(state, ..)| state.board().stones().count() <= MOST_STONES);
        let attacks = in_sight.clone().filter(|(.., score)| matches!(score, Score::WinIn(5..)));
        let defences = in_sight.filter(|(.., score)| matches!(score, Score::Value(-300..)));
        let mut attacks = attacks.filter_map(|(state, ..)| attack(state, stop));
        let puzzle =
            attacks.find(|puzzle| self.wants(puzzle.theme, puzzle.difficulty)).or_else(|| {
                let wanted = (1..=5).any(|difficulty| self.wants(Theme::OnlyDefence, difficulty));
                defences
                    .take_while(|_| wanted)
                    .find_map(|(state, best, _)| self.defence(state, *best, stop))
            });
        if let Some(puzzle) =
            puzzle.filter(|puzzle| !stop.is_raised() && self.seen.insert(puzzle.id()))
        {
            self.found.entry((puzzle.theme, puzzle.difficulty)).or_default().push(puzzle);
        }
    }

    /// The opponent threatens to win by fours, and every move but `best` is proved to lose.
    fn defence(&self, state: &State, best: Point, stop: &Stop) -> Option<Puzzle> {
        let passed = State::set_up(state.rule(), state.board().clone(), !state.to_move()?);
        let Verdict::Win(threat) = solve(&passed, WinBy::Fours, &Limits::nodes(1000), stop) else {
            return None;
        };
        if threat.len() < 3 {
            return None;
        }
        // The other defences that tempt are on the threat's line, so most positions fail early.
        let others = threat.iter().copied().chain(state.size().points());
        let mut longest = 0;
        for other in others.filter(|&other| other != best && state.check(other).is_ok()) {
            longest = longest.max(Win::find(&after(state, other), stop)?.line.len());
        }
        let difficulty = difficulty(longest, [7, 11, 15, 19]);
        let holds = || {
            let next = after(state, best);
            think(&next, DEFENCE.0, stop)
                .is_some_and(|it| it.score.expectation() <= 1.0 - DEFENCE.1)
                && Win::find(&next, stop).is_none()
        };
        let theme = Theme::OnlyDefence;
        (self.wants(theme, difficulty) && holds()).then(|| Puzzle {
            theme,
            difficulty,
            state: state.clone(),
            solution: best,
        })
    }
}

/// A win whose first move is a choice, not the block of a four.
fn attack(state: &State, stop: &Stop) -> Option<Puzzle> {
    let theirs = figures(state.rule(), state.board(), !state.to_move()?);
    if theirs.iter().any(|figure| figure.kind == FigureKind::Four) {
        return None;
    }
    let Win { kind, line, .. } = Win::find(state, stop)?;
    let (theme, longest) = match kind {
        WinKind::Five | WinKind::OpenFour | WinKind::DoubleFour => return None,
        WinKind::FourThree | WinKind::Fours => (Theme::Fours, [5, 7, 9, 13]),
        WinKind::DoubleThree | WinKind::Threats => (Theme::Threats, [7, 9, 13, 17]),
        WinKind::Trap(..) => (Theme::Trap, [3, 5, 7, 9]),
    };
    let difficulty = difficulty(line.len(), longest);
    Some(Puzzle { theme, difficulty, state: state.clone(), solution: line[0] })
}

/// By a line's plies, and the most that each of the first four difficulties has.
fn difficulty(plies: usize, longest: [usize; 4]) -> u8 {
    1 + longest.iter().filter(|&&longest| plies > longest).count() as u8
}

/// A key for a position that its symmetries share.
pub(super) fn canonical(state: &State) -> u64 {
    let key = |symmetry: Symmetry| {
        let keys = state.board().stones().map(|(point, colour)| {
            let point = symmetry.apply(point, state.size());
            let is_ours = Some(colour) == state.to_move();
            mix(((point.column() * 32 + point.row()) * 2 + usize::from(is_ours)) as u64)
        });
        keys.fold(0, u64::wrapping_add)
    };
    Symmetry::all().map(key).min().unwrap_or_default()
}
