//! Finds new puzzles for the bank among the positions of games that the engine has played.
//!
//! A *ply* is one move of either side.

use std::collections::{BTreeMap, HashSet};

use gomoku_engine::{Engine, Limits, Score, SearchRequest, Stop, WinBy};
use gomoku_rules::{Computer, Level, Point, Rule, Size, State};

use super::{Puzzle, PuzzleId, Theme, difficulty};
use crate::lookahead::{after_move, after_pass, stone_count};
use crate::search::{best_line, prove_win};
use crate::threat::has_four;
use crate::win::ForcedWin;

/// A person wants a board that can be taken in at a glance.
const MAX_STONES: usize = 50;
/// A person does not read further ahead than this.
const MAX_PLIES: usize = 21;

/// A beginner's puzzle has a nearly empty board, and a win that is short and that the solver finds
/// within a few nodes.
const BEGINNER_MAX_STONES: usize = 16;
const BEGINNER_MAX_PLIES: usize = 5;
const BEGINNER_NODES: u64 = 100;

/// A defence is looked for only where the game's search scored the position at least this well.
const DEFENSIBLE_SCORE: i32 = -300;
/// The threat that a defence answers must be found within this many nodes.
const THREAT_NODES: u64 = 1000;
/// After a defence, a search of this many nodes must leave the defender this expected result.
const DEFENCE_NODES: u64 = 200_000;
const DEFENCE_EXPECTATION: f32 = 0.2;

/// Collects the same number of puzzles of each of the [mined themes](Theme::MINED).
pub struct Miner {
    wanted_per_theme: usize,
    found: BTreeMap<Theme, Vec<Puzzle>>,
    found_ids: HashSet<PuzzleId>,
}

/// A position of a game, with what the engine's search found there.
pub struct PositionToMine {
    /// The position.
    pub state: State,
    /// The move that the search chose.
    pub best_move: Point,
    /// The search's score for the side to move.
    pub score: Score,
}

/// A puzzle that is not rated yet.
struct UnratedPuzzle {
    puzzle: Puzzle,
    /// The length of the longest line that a player has to see.
    plies_to_read: usize,
}

impl Miner {
    /// A miner that has found nothing yet.
    pub fn new(wanted_per_theme: usize) -> Self {
        Self { wanted_per_theme, found: BTreeMap::new(), found_ids: HashSet::new() }
    }

    /// How many more puzzles it needs, over all themes.
    pub fn lacking(&self) -> usize {
        let lacking_of = |&theme| self.wanted_per_theme.saturating_sub(self.count(theme));
        Theme::MINED.iter().map(lacking_of).sum()
    }

    /// Whether it lacks puzzles of the two easiest themes, which only
    /// [`mine_beginners_game`](Self::mine_beginners_game) finds.
    pub fn wants_quick_wins(&self) -> bool {
        self.wants(Theme::Five) || self.wants(Theme::OpenFour)
    }

    /// The puzzles that it has, in the order of the [`bank`](super::bank()).
    pub fn into_puzzles(self) -> Vec<Puzzle> {
        let mut puzzles: Vec<_> = self.found.into_values().flatten().collect();
        puzzles.sort_by_key(|puzzle| (puzzle.theme, puzzle.rating, puzzle.id));
        puzzles
    }

    /// Adds a puzzle that is rated already, unless the miner has a puzzle of the same position.
    pub fn keep(&mut self, puzzle: Puzzle) {
        if self.found_ids.insert(puzzle.id) {
            self.found.entry(puzzle.theme).or_default().push(puzzle);
        }
    }

    /// Takes at most one puzzle from a game: a win if it has one, or else a defence.
    pub fn mine_game(&mut self, game: &[PositionToMine], stop: &Stop) {
        let positions = game.iter().filter(|position| stone_count(&position.state) <= MAX_STONES);

        let won = positions.clone().filter(|position| matches!(position.score, Score::WinIn(3..)));
        // Puzzles of the two easiest themes are left to `mine_beginners_game`.
        let wins = won
            .filter_map(|position| self.win_puzzle(&position.state, stop))
            .filter(|win| !matches!(win.puzzle.theme, Theme::Five | Theme::OpenFour));

        let defensible =
            positions.filter(|position| matches!(position.score, Score::Value(DEFENSIBLE_SCORE..)));
        let mut defences = defensible
            .filter_map(|position| self.defence_puzzle(&position.state, position.best_move, stop));

        if let Some(found) = self.of_rarest_theme(wins).or_else(|| defences.next()) {
            self.rate_and_keep(found, stop);
        }
    }

    /// Lets the lowest level play the start of a game against itself, and takes at most one puzzle
    /// from it. Only such games give the easiest puzzles, since a strong player never leaves a
    /// quick win on a nearly empty board.
    ///
    /// Consecutive seeds play under each rule in turn.
    pub fn mine_beginners_game(&mut self, seed: u64, stop: &Stop) {
        let has_quick_win = |state: &&State| {
            let win = prove_win(state, WinBy::Fours, BEGINNER_NODES, stop);
            win.is_some_and(|line| line.len() <= BEGINNER_MAX_PLIES)
        };
        let positions = play_beginners_game(seed, stop);
        let won = positions.iter().filter(has_quick_win);
        let wins = won.filter_map(|state| self.win_puzzle(state, stop));
        if let Some(found) = self.of_rarest_theme(wins) {
            self.rate_and_keep(found, stop);
        }
    }

    fn count(&self, theme: Theme) -> usize {
        self.found.get(&theme).map_or(0, Vec::len)
    }

    fn wants(&self, theme: Theme) -> bool {
        self.count(theme) < self.wanted_per_theme
    }

    fn of_rarest_theme(
        &self,
        puzzles: impl Iterator<Item = UnratedPuzzle>,
    ) -> Option<UnratedPuzzle> {
        puzzles.min_by_key(|unrated| self.count(unrated.puzzle.theme))
    }

    fn rate_and_keep(&mut self, unrated: UnratedPuzzle, stop: &Stop) {
        let UnratedPuzzle { puzzle, plies_to_read } = unrated;
        if self.found_ids.contains(&puzzle.id) {
            return;
        }
        let rating = difficulty::rate(&puzzle, plies_to_read, stop);
        // Rating lets the computer's levels try the puzzle. Once `stop` is raised they fail at
        // everything, so the rating would be wrong.
        if !stop.is_raised() {
            self.keep(Puzzle { rating: Some(rating), ..puzzle });
        }
    }

    /// The position's forced win as a puzzle, if one of its theme is still wanted.
    fn win_puzzle(&self, state: &State, stop: &Stop) -> Option<UnratedPuzzle> {
        // Having to block a four would leave the player no choice of first move.
        if has_four(state, !state.to_move()?) {
            return None;
        }
        let line = ForcedWin::find(state, stop)?.line;
        let plies_to_read = line.len();
        let puzzle = Puzzle::of_win(state, line);
        if plies_to_read > MAX_PLIES || !self.wants(puzzle.theme) {
            return None;
        }
        Some(UnratedPuzzle { puzzle, plies_to_read })
    }

    /// The position as a puzzle, if the opponent threatens a win by fours, only `defence` stops it,
    /// and one of its theme is still wanted.
    fn defence_puzzle(&self, state: &State, defence: Point, stop: &Stop) -> Option<UnratedPuzzle> {
        if !self.wants(Theme::WhichEnd) && !self.wants(Theme::OnlyDefence) {
            return None;
        }
        let threat = prove_win(&after_pass(state), WinBy::Fours, THREAT_NODES, stop)?;
        // A threat of a single move is a four, whose block is too obvious for a puzzle.
        let is_plain_four = threat.len() <= 1;
        let theme = Theme::of_defence(state);
        if is_plain_four || !self.wants(theme) {
            return None;
        }
        let plies_to_read = refute_other_moves(state, defence, &threat, stop)?;
        if !defence_holds(state, defence, stop) {
            return None;
        }
        Some(UnratedPuzzle { puzzle: Puzzle::new(theme, state, vec![defence]), plies_to_read })
    }
}

/// The position after each of the first moves of a game between two players of the lowest level.
fn play_beginners_game(seed: u64, stop: &Stop) -> Vec<State> {
    let rule = Rule::ALL[seed as usize % Rule::ALL.len()];
    let computer = Computer { level: Level::MIN, ..Computer::default() };
    let request = SearchRequest::for_move(computer, Limits::default(), seed);
    let mut engine = Engine::new(0);

    let mut state = State::new(rule, Size::DEFAULT);
    let mut positions = Vec::new();
    while positions.len() < BEGINNER_MAX_STONES
        && let Some(point) = engine.choose_move(&state, computer.level, request, stop)
    {
        state = after_move(&state, point);
        positions.push(state.clone());
    }
    positions
}

/// Proves that every move but `defence` loses, and gives the plies of the longest of those losses.
/// It is `None` if any move is not proved to lose within `MAX_PLIES`.
fn refute_other_moves(
    state: &State,
    defence: Point,
    threat: &[Point],
    stop: &Stop,
) -> Option<usize> {
    // A second defence most likely lies on the threat's line, so those points are tried first.
    let points = threat.iter().copied().chain(state.size().points());
    let mut longest = 0;
    for other in points.filter(|&point| point != defence && state.check(point).is_ok()) {
        let win = ForcedWin::find(&after_move(state, other), stop)?;
        if win.line.len() > MAX_PLIES {
            return None;
        }
        longest = longest.max(win.line.len());
    }
    Some(longest)
}

/// Whether neither the search nor the solver finds the attacker winning after `defence`.
fn defence_holds(state: &State, defence: Point, stop: &Stop) -> bool {
    let next = after_move(state, defence);
    let Some(attack) = best_line(&next, DEFENCE_NODES, stop) else { return false };
    attack.score.expectation() <= 1.0 - DEFENCE_EXPECTATION
        && ForcedWin::find(&next, stop).is_none()
}
