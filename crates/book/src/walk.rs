//! Going through a book: for a comment, for a branch as a tree, or with the engine.

use gomoku_engine::{Engine, Limits, Score, SearchRequest, Stop};
use gomoku_record::renlib::verdict;
use gomoku_rules::{Action, Colour, Game, GameBuilder, Point, State};

use super::{
    Book, BookEntry, BookLine, BookVerdict, PositionMap, SymmetryKeys, VerdictSource, to_action,
};

/// For each position that the engine works through. It takes about a second.
const NODES: u64 = 1_000_000;

/// A comment that was searched for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommentMatch {
    pub line: BookLine,
    /// The line of it that has the words.
    pub text: String,
}

pub enum ExaminationUpdate {
    /// So many positions are still to come.
    Remaining(usize),
    /// With the side that is proved to win there.
    Position {
        line: BookLine,
        winner: Option<Colour>,
    },
    Finished,
}

impl BookEntry {
    /// With what the engine has found. A verdict by hand stands.
    pub fn with_engine_result(self, winner: Option<Colour>) -> Self {
        let proved = winner.map(|winner| BookVerdict { winner, source: VerdictSource::Engine });
        Self { examined: true, verdict: self.own_verdict().or(proved).or(self.verdict), ..self }
    }
}

impl Book {
    /// Up to `most` comments that have every word, those nearest to the first move first. `fold`
    /// evens out what is not to matter.
    pub fn search_comments(
        &self,
        words: &str,
        most: usize,
        fold: fn(&str) -> String,
    ) -> Vec<CommentMatch> {
        let words: Vec<_> = words.split_whitespace().map(fold).collect();
        let found = |(_, BookEntry { comment, way, .. }): (_, &BookEntry)| {
            let folded = (!comment.is_empty()).then(|| fold(comment))?;
            words.iter().all(|word| folded.contains(word)).then_some(())?;
            let text =
                comment.lines().find(|line| words.iter().any(|word| fold(line).contains(word)))?;
            Some(CommentMatch { line: way.clone(), text: text.into() })
        };
        let mut all: Vec<_> = self.entries().filter_map(found).collect();
        all.sort_by(|a, b| (a.line.len(), &a.line).cmp(&(b.line.len(), &b.line)));
        all.into_iter()
            .filter(|it| self.known_prefix_len(&it.line) == it.line.len())
            .take(most)
            .collect()
    }

    /// Moves of the book that lead to `position`, as it lies.
    pub fn line_to(&self, position: &State) -> Option<BookLine> {
        let mut seen = PositionMap::default();
        // Backwards from the position, a stone at a time.
        let mut open =
            vec![(position.board().clone(), SymmetryKeys::of(position), BookLine::new())];
        while let Some((board, keys, taken)) = open.pop() {
            if self.get(keys.key()).is_none() || seen.insert(keys.key(), ()).is_some() {
                continue;
            }
            if keys.key() == SymmetryKeys::start(self.size).key() {
                return Some(taken.into_iter().rev().collect());
            }
            open.push((board.clone(), keys.after(Action::Pass), [&taken[..], &[None]].concat()));
            for (point, _) in board.stones().filter(|stone| stone.1 != keys.turn) {
                let mut earlier = board.clone();
                earlier.set(point, None);
                open.push((earlier, keys.before(point), [&taken[..], &[Some(point)]].concat()));
            }
        }
        None
    }

    /// Where the engine's unfinished work begins.
    pub fn unfinished_examination(&self) -> Option<BookLine> {
        let entries = self.layers.iter().flat_map(|layer| layer.entries.iter().flatten());
        let is_current = |way: &&BookLine| {
            self.get(SymmetryKeys::along(way, self.size).key())
                .is_some_and(|it| it.is_being_examined)
        };
        entries.filter(|it| it.is_being_examined).map(|it| &it.way).rfind(is_current).cloned()
    }

    /// Visits each move below `start`, depth first, with the draft standing after it. A position that
    /// is reached again is visited, but not gone below; nor is one for which `visit` says no.
    fn walk(
        &self,
        start: &[Option<Point>],
        stop: &Stop,
        mut visit: impl FnMut(&mut GameBuilder, &BookLine, SymmetryKeys, &BookEntry) -> bool,
    ) -> GameBuilder {
        let (mut builder, mut way, mut seen) =
            (GameBuilder::new(self.size), BookLine::new(), PositionMap::default());
        let mut open = vec![(0, None, SymmetryKeys::start(self.size))];
        while let Some((depth, step, keys)) = open.pop().filter(|_| !stop.is_raised()) {
            if let Some(step) = step {
                builder.back_to(depth - 1);
                way.truncate(depth - 1);
                way.push(step);
                drop(builder.push(to_action(step).into()));
            }
            let goes_on = visit(
                &mut builder,
                &way,
                keys,
                self.get(keys.key()).unwrap_or(&BookEntry::default()),
            );
            if let Some(&next) = start.get(depth) {
                open.push((depth + 1, Some(next), keys.after(to_action(next))));
            } else if goes_on && seen.insert(keys.key(), ()).is_none() {
                let mut moves = self.distinct_moves(builder.board(), keys);
                moves.retain(|it| it.point.is_some() || !seen.contains_key(&it.keys.key()));
                open.extend(moves.iter().rev().map(|it| (depth + 1, Some(it.point), it.keys)));
            }
        }
        builder
    }

    /// The way to a position and all that lies below it, standing at that position. Each position has
    /// all its book moves at the first place where it stands. `GB` and `GW` say who wins: with 2 if
    /// that is marked, and with 1 if it is backed up.
    pub fn branch(&self, start: &[Option<Point>], stop: &Stop) -> Game {
        let builder = self.walk(start, stop, |builder, way, keys, entry| {
            let mut note = entry.note(&keys, self.size);
            let moves =
                (way.len() >= start.len()).then(|| self.distinct_moves(builder.board(), keys));
            for next in moves.iter().flatten().filter(|it| !it.entry.label.is_empty()) {
                next.point.into_iter().for_each(|at| note.labels.set(at, next.entry.label.clone()));
            }
            let said = |it: BookVerdict| {
                verdict::property(
                    it.winner,
                    if it.source == VerdictSource::Moves {
                        verdict::Basis::BackedUp
                    } else {
                        verdict::Basis::Stated
                    },
                )
            };
            note.properties.extend(entry.verdict.map(said));
            *builder.note_mut() = note;
            true
        });
        let mut game = builder.finish(self.rule);
        game.seek(start.len());
        game
    }

    /// Searches each position of a branch that has not been searched, the deepest first. Below a
    /// position that has a verdict of its own, there is nothing to find out.
    pub fn examine(&self, start: &[Option<Point>], stop: &Stop, tell: &dyn Fn(ExaminationUpdate)) {
        let (mut ways, mut listed) = (Vec::new(), PositionMap::default());
        self.walk(start, stop, |_, way, keys, entry| {
            let is_open = entry.own_verdict().is_none();
            if is_open
                && !entry.examined
                && way.len() >= start.len()
                && listed.insert(keys.key(), ()).is_none()
            {
                ways.push(way.clone());
            }
            is_open
        });
        let mut engine = Engine::new(16 << 20);
        let request = SearchRequest {
            threads: Engine::cores(),
            thorough: true,
            ..SearchRequest::new(Limits::nodes(NODES))
        };
        while let Some(way) = ways.pop() {
            tell(ExaminationUpdate::Remaining(ways.len() + 1));
            let state = self.game(&way).state().clone();
            let winner = match engine.analyse(&state, &request, stop, |_| {}).score() {
                _ if stop.is_raised() => return,
                _ if state.last_foul().is_some() => Some(state.turn()),
                Some(Score::WinIn(_)) => Some(state.turn()),
                Some(Score::LossIn(_)) => Some(!state.turn()),
                Some(Score::Value(_)) | None => state.outcome().and_then(|it| it.winner()),
            };
            tell(ExaminationUpdate::Position { line: way, winner });
        }
    }
}
