//! Finished reviews, one file each, named after the game's moves. A review thus follows its game
//! through renaming, export and import, and no other program's file has to change.

mod schema;

use std::path::PathBuf;

use gomoku_coach::{Judge, Review};
use gomoku_engine::splitmix64;
use gomoku_record::ReadError;
use gomoku_rules::{Action, Game, OpeningRule};
use schema::{Entry, File, VERSION};

use super::{file, versioned};

#[derive(Clone)]
pub struct ReviewCache(pub(super) PathBuf);

/// All that a review depends on. Games that differ only in an opening's steps share a file name.
fn describe(game: &Game) -> String {
    let start = game.start();
    let stones = start.board().stones().map(|(point, colour)| format!("{colour}:{point}"));
    let steps = game.tree().path_to(game.cursor()).into_iter().zip(game.past());
    let steps = steps.map(|(id, step)| match step.action {
        Action::SetUp(next) => format!("{next}:{:?}", game.set_up_at(id)),
        action => action.notation().unwrap_or_else(|| format!("{action:?}")),
    });
    let rules =
        format!("{} {} {} {}", start.rule(), start.procedure().rule(), start.size(), start.turn());
    [rules].into_iter().chain(stones).chain(steps).collect::<Vec<_>>().join(" ")
}

impl ReviewCache {
    fn path(&self, game: &Game) -> PathBuf {
        let start = game.start();
        let stones = start.board().stones().map(|(point, colour)| format!("{colour}{point}"));
        let moves = game.past().map(|step| step.action.notation().unwrap_or("resign".into()));
        let text: String = stones
            .chain([format!("{}{}{}", start.rule(), start.size().get(), start.turn())])
            .chain(moves)
            .collect();
        let key = text.bytes().fold(0, |key, byte| splitmix64(key ^ u64::from(byte)));
        self.0.join(format!("{key:016x}.ron"))
    }

    fn read(&self, game: &Game) -> Option<Result<File, ReadError>> {
        Some(versioned::read(&file::read(&self.path(game)).ok()?, VERSION))
    }

    /// `None` also if the file is of no use: the review can be made again.
    pub fn load(&self, game: &Game) -> Option<Review> {
        self.load_by(game, &Judge::signature())
    }

    pub(super) fn load_by(&self, game: &Game, judge: &str) -> Option<Review> {
        let stored = self.read(game)?.ok()?;
        // A file of version 1 has only its name, which tells apart the games with a free opening.
        let is_free = game.start().procedure().rule() == OpeningRule::Free;
        let is_same = stored.game.as_ref().map_or(is_free, |it| *it == describe(game));
        if !is_same || stored.judge != judge {
            return None;
        }
        let steps: Vec<_> = game.past().collect();
        let mut review = Review::unjudged(steps.len());
        for entry in &stored.moves {
            let (index, judgement) = (entry.step, entry.judgement(game)?);
            (steps.get(index)?.action == Action::Place(judgement.played)).then_some(())?;
            review.judgements[index] = Some(judgement);
        }
        Some(review)
    }

    pub fn save(&self, game: &Game, review: &Review) {
        let judged = review.judgements.iter().enumerate();
        let moves = judged.filter_map(|(step, it)| Some(Entry::new(step, it.as_ref()?))).collect();
        let new =
            File { version: VERSION, game: Some(describe(game)), judge: Judge::signature(), moves };
        if !matches!(self.read(game), Some(Err(ReadError::Newer(_)))) {
            // Nothing is lost if this fails, but the time to review the game again.
            let _ = file::write(&self.path(game), &versioned::write(&new));
        }
    }
}
