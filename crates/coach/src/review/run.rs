//! Makes a review, by sharing a game's moves out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use gomoku_engine::Stop;
use gomoku_record::GameResult;
use gomoku_rules::Game;
use serde::{Deserialize, Serialize};

use super::Review;
use crate::game_move::{GameMove, since_last_set_up};
use crate::judge::Judge;
use crate::judgement::Judgement;
use crate::lookahead::after_line;
use crate::reason::Reason;
use crate::story::{Ending, Prover, Story, find_last_chance};
use crate::win::ForcedWin;

/// How many consecutive moves one [`Judge`] takes. What a judge remembers of the other moves of its
/// batch can change a grade. The size is fixed, so that grades do not depend on the number of
/// threads.
const BATCH_MOVES: usize = 8;

/// How much work goes into a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviewEffort {
    /// The nodes that are searched in each position. [`Judge::NODES`] is the usual number.
    pub nodes: u64,
    /// More threads save time, and change no grade. With one, all work is done on the calling
    /// thread. With more, the search for the last chance has a further thread.
    pub threads: usize,
}

/// What a running review has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReviewUpdate {
    /// How the game ended. This comes first.
    Ending(Ending),
    /// One move has been judged.
    Judged {
        /// Its index among the game's actions.
        step: usize,
        /// What the coach makes of it.
        judgement: Judgement,
    },
}

/// Judges the moves up to the game's cursor, and tells their story. `result` is the game's, which a
/// record may state without showing it on the board.
///
/// `report` is called on the calling thread, as soon as anything is found. If `stop` is raised, the
/// review stays incomplete.
pub fn review(
    game: &Game,
    result: Option<GameResult>,
    effort: ReviewEffort,
    stop: &Stop,
    mut report: impl FnMut(&ReviewUpdate),
) -> Review {
    let mut review = Review::unjudged(game.past().count());
    let mut deliver = |update: ReviewUpdate| {
        report(&update);
        review.apply(update);
    };

    let moves = GameMove::all_of(game);
    let story_moves = since_last_set_up(&moves);
    let mut prover = Prover::new(effort.nodes, stop);
    let ending = Ending::find(story_moves, result, &mut prover).filter(|_| !stop.is_raised());
    if let Some(ending) = &ending {
        deliver(ReviewUpdate::Ending(ending.clone()));
    }

    let queue = BatchQueue {
        // The early moves take longest, so they go first, and the threads finish together.
        batches: moves.rchunks(BATCH_MOVES).rev().collect(),
        next_batch: AtomicUsize::new(0),
        nodes: effort.nodes,
        stop,
    };
    let threads = effort.threads.min(queue.batches.len());
    let deliver_judgement = |step, judgement| deliver(ReviewUpdate::Judged { step, judgement });
    let mut find_last_chance = || find_last_chance(story_moves, ending.as_ref()?, &mut prover);
    let last_chance = if effort.threads <= 1 {
        queue.work(deliver_judgement);
        find_last_chance()
    } else {
        thread::scope(|scope| {
            let search = scope.spawn(find_last_chance);
            queue.work_on_threads(threads, deliver_judgement);
            search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    };

    if let Some(ending) = ending
        && !stop.is_raised()
    {
        review.story =
            Story::tell(story_moves, result, &review.judgements, ending, last_chance, &mut prover);
        grade_slips(&mut review, story_moves, stop);
    }
    review
}

/// The story looks deeper than the judge, and prefers plainer defences. This makes the judgement of
/// each move that the story blames agree with it.
fn grade_slips(review: &mut Review, moves: &[GameMove], stop: &Stop) {
    let Review { judgements, story } = review;
    let blamed = story.mistakes().filter_map(|moment| Some((moment.step, moment.lesson.slip()?)));
    let last_chance = story.last_chance.iter().map(|(step, slip)| (*step, slip));
    for (step, slip) in blamed.chain(last_chance) {
        if let Some(attack) = &slip.attack
            && let Some(judgement) = &mut judgements[step]
            && let Some(played) = moves.iter().find(|played| played.step == step)
            // An attack that is taken from the game itself may hold a foul that went unpunished.
            && after_line(&played.after, &attack.line).is_ok()
            && let Some(win) = ForcedWin::named(&played.after, attack.line.clone(), stop)
        {
            let reason = Reason::for_loss(&played.before, &played.after, &win);
            judgement.note_loss(win, reason, slip.save.point());
        }
    }
}

/// Batches of moves, from which any number of threads take the next.
struct BatchQueue<'a> {
    batches: Vec<&'a [GameMove]>,
    next_batch: AtomicUsize,
    nodes: u64,
    stop: &'a Stop,
}

impl BatchQueue<'_> {
    /// Judges batches until none is left, and hands each judgement to `deliver` with its step.
    fn work(&self, mut deliver: impl FnMut(usize, Judgement)) {
        while let Some(batch) = self.batches.get(self.next_batch.fetch_add(1, Ordering::Relaxed)) {
            let mut judge = Judge::new(self.nodes);
            // A judge does best when it goes backwards through a game.
            for played in batch.iter().rev() {
                if self.stop.is_raised() {
                    return;
                }
                if let Some(judgement) = judge.judge_in_game(played, self.stop) {
                    deliver(played.step, judgement);
                }
            }
        }
    }

    /// Lets the given number of new `threads` do the work, while this one calls `deliver`.
    fn work_on_threads(&self, threads: usize, mut deliver: impl FnMut(usize, Judgement)) {
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..threads {
                let sender = sender.clone();
                scope.spawn(move || {
                    self.work(|step, judgement| {
                        // Sending fails only if the calling thread has panicked.
                        let _ = sender.send((step, judgement));
                    });
                });
            }
            // The receiver's loop ends once every sender is gone.
            drop(sender);
            for (step, judgement) in receiver {
                deliver(step, judgement);
            }
        });
    }
}
