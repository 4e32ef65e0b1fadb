//! Finding puzzles among the positions of played games.

use std::collections::{BTreeMap, HashSet};

use gomoku_engine::{Engine, Limits, Score, SolverResult, Stop, WinBy, solve};
use gomoku_rules::{Computer, Level, Point, Rule, Size, State};

use super::grade::grade;
use super::{Puzzle, PuzzleId, Theme};
use crate::{ForcedWin, ThreatKind, after, direct_threats, passed, think};

/// A person wants a board that can be taken in at a glance, and a beginner a nearly empty one.
const MOST_STONES: usize = 50;
const FIRST_STONES: usize = 16;
/// Nor do they read further than this.
const MOST_PLIES: usize = 21;
/// A defence must stand up to a search of this many nodes, with this much of the expected result.
const DEFENCE: (u64, f32) = (200_000, 0.2);

/// Collects as many puzzles of each theme as of any other.
pub struct Miner {
    each: usize,
    found: BTreeMap<Theme, Vec<Puzzle>>,
    seen: HashSet<PuzzleId>,
}

impl Miner {
    pub fn new(each: usize) -> Self {
        Self { each, found: BTreeMap::new(), seen: HashSet::new() }
    }

    /// How many puzzles it still looks for.
    pub fn lacking(&self) -> usize {
        Theme::MINED.iter().map(|it| self.each.saturating_sub(self.count(it.0))).sum()
    }

    /// By theme, and easiest first.
    pub fn puzzles(self) -> Vec<Puzzle> {
        let mut puzzles: Vec<_> = self.found.into_values().flatten().collect();
        puzzles.sort_by_key(|puzzle| (puzzle.theme, puzzle.rating, puzzle.id));
        puzzles
    }

    fn count(&self, theme: Theme) -> usize {
        self.found.get(&theme).map_or(0, Vec::len)
    }

    fn wants(&self, theme: Theme) -> bool {
        self.count(theme) < self.each
    }

    /// Takes a puzzle that is rated already.
    pub fn keep(&mut self, puzzle: Puzzle) {
        if self.seen.insert(puzzle.id) {
            self.found.entry(puzzle.theme).or_default().push(puzzle);
        }
    }

    fn rate(&mut self, (puzzle, reading): (Puzzle, usize), stop: &Stop) {
        if !self.seen.contains(&puzzle.id) {
            let rating = Some(grade(&puzzle, reading, stop));
            if !stop.is_raised() {
                self.keep(Puzzle { rating, ..puzzle });
            }
        }
    }

    /// Takes at most one puzzle from a game: its positions, each with the search's move and score.
    pub fn offer(&mut self, game: &[(State, Point, Score)], stop: &Stop) {
        let in_sight =
            game.iter().filter(|(state, ..)| state.board().stones().count() <= MOST_STONES);
        let attacks = in_sight.clone().filter(|(.., score)| matches!(score, Score::WinIn(3..)));
        let defences = in_sight.filter(|(.., score)| matches!(score, Score::Value(-300..)));
        let attacks = attacks.filter_map(|(state, ..)| self.attack(state, stop));
        let attacks = attacks.filter(|it| !matches!(it.0.theme, Theme::Five | Theme::OpenFour));
        let found = attacks.min_by_key(|it| self.count(it.0.theme)).or_else(|| {
            defences.into_iter().find_map(|(state, best, _)| self.defence(state, *best, stop))
        });
        found.into_iter().for_each(|found| self.rate(found, stop));
    }

    /// Whether it lacks the easiest themes, which only [`play`](Self::play) finds.
    pub fn wants_quick_wins(&self) -> bool {
        self.wants(Theme::Five) || self.wants(Theme::OpenFour)
    }

    /// Takes at most one puzzle from the start of a game between the lowest levels. A strong player
    /// never leaves a quick win on a nearly empty board. The seeds go round the rules.
    pub fn play(&mut self, seed: u64, stop: &Stop) {
        let rule = Rule::ALL[seed as usize % Rule::ALL.len()];
        let (mut state, mut engine) = (State::new(rule, Size::DEFAULT), Engine::new(0));
        let computer = Computer { level: Level::MIN, ..Computer::default() };
        let request = gomoku_engine::SearchRequest::for_move(computer, Limits::default(), seed);
        let mut positions = Vec::new();
        while positions.len() < FIRST_STONES
            && let Some(point) = engine.choose_move(&state, computer.level, request, stop)
        {
            state = after(&state, point);
            positions.push(state.clone());
        }
        let quick = |state| match solve(state, WinBy::Fours, &Limits::nodes(100), stop) {
            SolverResult::Win(line) if line.len() <= 5 => self.attack(state, stop),
            _ => None,
        };
        let found = positions.iter().filter_map(quick).min_by_key(|it| self.count(it.0.theme));
        found.into_iter().for_each(|found| self.rate(found, stop));
    }

    /// A win whose first move is a choice, not the block of a four. With how far one must read.
    fn attack(&self, state: &State, stop: &Stop) -> Option<(Puzzle, usize)> {
        let theirs = direct_threats(state.rule(), state.board(), !state.to_move()?);
        if theirs.iter().any(|figure| figure.kind == ThreatKind::Four) {
            return None;
        }
        let line = ForcedWin::find(state, stop)?.line;
        let (plies, puzzle) = (line.len(), Puzzle::of_win(state, line));
        (plies <= MOST_PLIES && self.wants(puzzle.theme)).then_some((puzzle, plies))
    }

    /// The opponent threatens to win by fours, and every move but `best` is proved to lose.
    fn defence(&self, state: &State, best: Point, stop: &Stop) -> Option<(Puzzle, usize)> {
        if !self.wants(Theme::WhichEnd) && !self.wants(Theme::OnlyDefence) {
            return None;
        }
        let threat = solve(&passed(state), WinBy::Fours, &Limits::nodes(1000), stop);
        let SolverResult::Win(threat) = threat else { return None };
        let theme =
            Some(Theme::of_defence(state)).filter(|&it| threat.len() > 1 && self.wants(it))?;
        // The other defences that tempt are on the threat's line, so most positions fail early.
        let others = threat.iter().copied().chain(state.size().points());
        let mut longest = 0;
        for other in others.filter(|&other| other != best && state.check(other).is_ok()) {
            let plies = ForcedWin::find(&after(state, other), stop)?.line.len();
            longest = Some(plies.max(longest)).filter(|&it| it <= MOST_PLIES)?;
        }
        let next = after(state, best);
        let holds = think(&next, DEFENCE.0, stop)
            .is_some_and(|it| it.score.expectation() <= 1.0 - DEFENCE.1)
            && ForcedWin::find(&next, stop).is_none();
        holds.then(|| (Puzzle::new(theme, state, vec![best]), longest))
    }
}
