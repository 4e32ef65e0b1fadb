//! Keeps finished reviews, so that a game is not judged twice.
//!
//! Each review has a file that is named after the game's rules and moves. It thus follows its game
//! through renaming, export and import. The files are only a cache: one that is damaged, or comes
//! from another version or another engine, is passed over, and the review is made again.

use std::path::PathBuf;

use gomoku_coach::{Judge, Review};
use gomoku_engine::splitmix64;
use gomoku_record::GameResult;
use gomoku_rules::{Action, Game};
use serde::{Deserialize, Serialize};

use crate::{file, versioned};

/// Raise this when a field of [`Review`] changes its meaning and keeps its form.
const VERSION: u32 = 5;

/// The folder of finished reviews.
#[derive(Clone)]
pub struct ReviewCache {
    pub(crate) folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct CachedReview {
    version: u32,
    /// The [signature](Judge::signature) of the engine and the coach that made the review.
    judge: String,
    /// The [description](describe) of the game.
    game: String,
    /// The screens trust a review to fit its game, so one that has been altered must not be used.
    checksum: u64,
    review: Review,
}

impl ReviewCache {
    /// Returns the review of `game` up to its cursor, if there is one that can be used.
    pub fn load(&self, game: &Game, result: Option<GameResult>) -> Option<Review> {
        let description = describe(game, result);
        let bytes = file::read(&self.path(&description)).ok()?;
        let cached: CachedReview = versioned::parse(&bytes, VERSION).ok()?;
        let is_usable = cached.version == VERSION
            && cached.judge == Judge::signature()
            && cached.game == description
            && cached.checksum == checksum(&cached.review);
        is_usable.then_some(cached.review)
    }

    /// Keeps the review of `game` up to its cursor.
    pub fn save(&self, game: &Game, result: Option<GameResult>, review: &Review) {
        let cached = CachedReview {
            version: VERSION,
            judge: Judge::signature(),
            game: describe(game, result),
            checksum: checksum(review),
            review: review.clone(),
        };
        // A failure costs only the time to review the game again.
        let _ = file::write(&self.path(&cached.game), &versioned::to_text(&cached));
    }

    fn path(&self, description: &str) -> PathBuf {
        self.folder.join(format!("{:016x}.ron", hash(description)))
    }
}

/// Puts into words all that a review depends on: the rules, the first position, every step and
/// the result.
fn describe(game: &Game, result: Option<GameResult>) -> String {
    let start = game.start();
    let mut words = vec![
        start.rule().to_string(),
        start.procedure().rule().to_string(),
        start.size().to_string(),
        start.turn().to_string(),
    ];
    for (point, colour) in start.board().stones() {
        words.push(format!("{colour}:{point}"));
    }
    let nodes = game.tree().path_to(game.cursor());
    for (node, step) in nodes.into_iter().zip(game.past()) {
        words.push(match step.action {
            Action::SetUp(turn) => format!("{turn}:{:?}", game.set_up_at(node)),
            action => action.notation().unwrap_or_else(|| format!("{action:?}")),
        });
    }
    words.push(format!("{result:?}"));
    words.join(" ")
}

fn checksum(review: &Review) -> u64 {
    hash(&versioned::to_text(review))
}

/// A hash that is the same on every run and machine.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| splitmix64(hash ^ u64::from(byte)))
}
