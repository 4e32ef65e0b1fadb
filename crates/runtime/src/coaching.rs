//! The coach's work that needs the disk: reviews, which are kept, and a player's own problems.

use std::path::PathBuf;

use gomoku_app::task::{Backlog, Marked};
use gomoku_coach::insight::ReviewedGame;
use gomoku_coach::puzzle::OwnProblems;
use gomoku_coach::{Judge, Judgement, Review};
use gomoku_engine::Stop;
use gomoku_library::Library;
use gomoku_record::{ReadHints, Source};
use gomoku_rules::{Game, Rule};
use gomoku_store::{Folders, Problem, Reviews, outside};

/// Only so many of the latest games are reviewed unasked.
const BACKLOG: usize = 50;

/// The stored review, or else a new one.
pub fn review(
    (reviews, threads): (&Reviews, usize),
    game: &Game,
    stop: &Stop,
    report: impl FnMut(usize, &Judgement),
) -> Review {
    reviews.load(game).unwrap_or_else(|| {
        let review = gomoku_coach::review(
            game,
            gomoku_coach::ReviewEffort { nodes: Judge::NODES, threads },
            stop,
            report,
        );
        if !stop.is_raised() {
            reviews.save(game, &review);
        }
        review
    })
}

/// On one thread, which leaves the others to the window.
pub fn review_backlog(folders: &Folders, backlog: &Backlog, stop: &Stop, tell: &dyn Fn(Marked)) {
    let Backlog { names, held, known } = backlog;
    let mut games = Library::new(folders.clone()).latest_of(names, held, BACKLOG, stop);
    games.retain(|game| !known.contains(&game.0));
    while let Some((key, seat, record)) = games.pop().filter(|_| !stop.is_raised()) {
        tell(Marked::Left(games.len() + 1));
        let mut game = record.game.clone();
        game.go_to(record.end());
        let review = review((&folders.reviews(), 1), &game, stop, |_, _| {});
        if let Some(digest) =
            ReviewedGame::new(&record, seat, &review).filter(|_| !stop.is_raised())
        {
            tell(Marked::Game(key, digest));
        }
    }
}

/// `rule` is the one that the user plays.
pub fn read_problems(path: PathBuf, rule: Rule, stop: &Stop) -> Result<OwnProblems, Problem> {
    let hints = ReadHints { usual_rule: Some(rule), ..ReadHints::for_path(&path) };
    let source = Source::new(outside::read(&path)?, hints)?;
    let (mut errors, mut warnings, mut assumed_rule) = (Vec::new(), 0, None);
    let mut has_game = false;
    let games = source.games().filter_map(|game| game.map_err(|error| errors.push(error)).ok());
    let games = games.map(|found| {
        has_game = true;
        warnings += found.warnings.len();
        if found.record.rule_is_assumed {
            assumed_rule = Some(found.record.game.start().rule());
        }
        found.record.game
    });
    let found = OwnProblems::of(games, stop).ok_or(Problem::TooManyProblems)?;
    let left_out = found.left_out + errors.len();
    match errors.into_iter().next() {
        _ if !found.puzzles.is_empty() => {
            Ok(OwnProblems { left_out, warnings, assumed_rule, ..found })
        }
        Some(error) if !has_game => Err(error.into()),
        _ => Err(Problem::NoProblems),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn problems_come_with_what_was_assumed_and_left_out() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let text =
            r#"{"puzzles": [{"stones": "H8A1I8A3J8A5", "side": 1, "by": "Ann"}, {"size": 6}]}"#;
        std::fs::write(&file, text).unwrap();
        let found = read_problems(file.path().into(), Rule::Standard, &Stop::default()).unwrap();
        assert_eq!((found.puzzles.len(), found.left_out, found.warnings), (1, 1, 1));
        assert_eq!(found.assumed_rule, Some(Rule::Renju));
    }
}
