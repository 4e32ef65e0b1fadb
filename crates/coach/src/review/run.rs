//! Makes a review, by sharing a game's moves out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use gomoku_engine::Stop;
use gomoku_rules::{Action, Game, NodeId, Point, State};
use serde::{Deserialize, Serialize};

use super::Review;
use crate::judge::Judge;
use crate::judgement::Judgement;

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
    /// thread.
    pub threads: usize,
}

struct MoveToJudge {
    step: usize,
    before: State,
    point: Point,
}

/// Judges the moves up to the game's cursor.
///
/// `report` gets each judgement with the index of its step, on the calling thread, as soon as it is
/// made. If `stop` is raised, the remaining moves stay unjudged.
pub fn review(
    game: &Game,
    effort: ReviewEffort,
    stop: &Stop,
    mut report: impl FnMut(usize, &Judgement),
) -> Review {
    let mut review = Review::unjudged(game.past().count());
    let mut deliver = |step: usize, judgement: Judgement| {
        report(step, &judgement);
        review.judgements[step] = Some(judgement);
    };

    let moves = moves_to_judge(game);
    let queue = BatchQueue {
        batches: moves.chunks(BATCH_MOVES).collect(),
        next_batch: AtomicUsize::new(0),
        nodes: effort.nodes,
        stop,
    };
    let threads = effort.threads.min(queue.batches.len());
    if threads <= 1 {
        queue.work(&mut deliver);
    } else {
        queue.work_on_threads(threads, &mut deliver);
    }
    review
}

/// The stones that were placed up to the game's cursor. A record may play on after the game is
/// over, and those stones are left out.
fn moves_to_judge(game: &Game) -> Vec<MoveToJudge> {
    let nodes_before = std::iter::once(NodeId::ROOT).chain(game.tree().path_to(game.cursor()));
    let actions = game.past().map(|step| step.action);
    let mut moves = Vec::new();
    for (step, (node_before, action)) in nodes_before.zip(actions).enumerate() {
        let Action::Place(point) = action else { continue };
        let before = game.state_at(node_before).into_owned();
        if before.to_move().is_some() {
            moves.push(MoveToJudge { step, before, point });
        }
    }
    moves
}

/// Batches of moves, from which any number of threads take the next.
struct BatchQueue<'a> {
    batches: Vec<&'a [MoveToJudge]>,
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
            for MoveToJudge { step, before, point } in batch.iter().rev() {
                if self.stop.is_raised() {
                    return;
                }
                if let Some(judgement) = judge.judge(before, *point, self.stop) {
                    deliver(*step, judgement);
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
