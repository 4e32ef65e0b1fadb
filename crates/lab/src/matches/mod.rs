//! Matches between two engines. Start at [`play`].
//!
//! The two *contestants* are numbered 0 and 1. The games are numbered from 0, and come in pairs:
//! each opening is played twice, with the seats swapped.

mod conditions;
mod contestant;
mod finished;
mod game;
mod sprt;
mod tally;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

pub use conditions::MatchConditions;
pub use contestant::{Contestant, ContestantEngine};
pub use finished::{FinishedGame, Forfeit, ForfeitReason, ThinkingTime};
use gomoku_engine::Stop;
use gomoku_rules::Seat;
pub use sprt::{Sprt, SprtDecision};
pub use tally::{ScoreInterval, Tally, elo};

/// Plays a match, and calls `on_game` with each game as it ends. Once `stop` is raised, the games
/// under way are dropped.
pub fn play(
    contestants: [&Contestant; 2],
    conditions: &MatchConditions,
    stop: &Stop,
    mut on_game: impl FnMut(FinishedGame),
) {
    let next_number = AtomicUsize::new(0);
    let play_next_game = || {
        let number = next_number.fetch_add(1, Ordering::Relaxed);
        if number < conditions.games {
            game::play(contestants, conditions, number, stop)
        } else {
            None
        }
    };
    thread::scope(|scope| {
        let (sender, finished_games) = mpsc::channel();
        for _ in 0..conditions.jobs.min(conditions.games) {
            let sender = sender.clone();
            scope.spawn(move || {
                while let Some(game) = play_next_game() {
                    if sender.send(game).is_err() {
                        break;
                    }
                }
            });
        }
        // The channel closes when the last job ends.
        drop(sender);
        for game in finished_games {
            on_game(game);
        }
    });
}

/// Which contestant has a seat in a game. Contestant 0 has the first seat in the even games.
fn contestant_in(seat: Seat, game_number: usize) -> usize {
    (game_number + seat as usize) % 2
}
