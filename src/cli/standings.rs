//! Plays a match behind a progress bar, and keeps its figures.

use std::time::Duration;

use gomoku_engine::Stop;
use gomoku_lab::matches::{
    self, Contestant, FinishedGame, Forfeit, ForfeitReason, MatchConditions, Tally,
};
use gomoku_piskvork::ProcessError;
use gomoku_rules::Seat;
use indicatif::ProgressBar;

use super::output::print_message;

/// What a match has come to so far.
#[derive(Default)]
pub struct MatchStandings {
    /// The first player's results.
    pub tally: Tally,
    /// The figures of the first player and of the second.
    pub players: [PlayerFigures; 2],
    /// The half points of whichever player began each game: 2 for a win, and 1 for a draw.
    openers_half_points: usize,
}

/// How one player has played in a match.
#[derive(Default)]
pub struct PlayerFigures {
    /// The games that it lost by crashing, hanging or answering nonsense.
    pub forfeits: usize,
    moves: u32,
    thinking_time: Duration,
    /// The moves that made an open three or more.
    attacking_moves: u32,
}

impl PlayerFigures {
    pub fn milliseconds_per_move(&self) -> f64 {
        (self.thinking_time / self.moves.max(1)).as_secs_f64() * 1000.0
    }

    /// The share of its moves that made an open three or more, from 0 to 1.
    pub fn attacking_share(&self) -> f64 {
        f64::from(self.attacking_moves) / f64::from(self.moves.max(1))
    }
}

impl MatchStandings {
    /// The score of whichever player began each game, from 0 to 1.
    pub fn openers_score(&self) -> f64 {
        self.openers_half_points as f64 / (2 * self.tally.games()).max(1) as f64
    }

    fn add(&mut self, game: &FinishedGame) {
        self.tally.add(game.number, game.winner());
        self.openers_half_points += match game.winning_seat() {
            Some(Seat::First) => 2,
            Some(Seat::Second) => 0,
            None => 1,
        };
        if let Some(forfeit) = &game.forfeit {
            self.players[forfeit.contestant].forfeits += 1;
        }
        for time in game.times() {
            let player = &mut self.players[time.contestant];
            player.moves = player.moves.saturating_add(1);
            player.thinking_time += time.took;
        }
        for attacker in game.attacks() {
            self.players[attacker].attacking_moves += 1;
        }
    }
}

/// Plays a match, and advances `bar` by one for each game. `on_game` gets each game once it is
/// counted, and may raise `stop` to end the match.
pub fn play_match(
    players: [&Contestant; 2],
    conditions: &MatchConditions,
    bar: &ProgressBar,
    stop: &Stop,
    mut on_game: impl FnMut(&MatchStandings, FinishedGame),
) -> anyhow::Result<MatchStandings> {
    let mut standings = MatchStandings::default();
    let mut launch_error = None;
    matches::play(players, conditions, stop, |game| {
        // Games that were already running may still come in after the error.
        if launch_error.is_some() {
            return;
        }
        if let Some(Forfeit { contestant, reason }) = &game.forfeit {
            let name = &players[*contestant].name;
            // An engine that never starts is a mistake in the command, and not a lost match.
            let failed_to_start = matches!(reason, ForfeitReason::Process(ProcessError::Launch(_)));
            if failed_to_start && standings.tally.games() == 0 {
                launch_error = Some(anyhow::anyhow!("{name}: {reason}"));
                stop.raise();
                return;
            }
            let number = game.number + 1;
            bar.suspend(|| print_message(&format!("game {number}: {name} forfeits, as {reason}")));
        }
        standings.add(&game);
        bar.set_message(standings.tally.to_string());
        bar.inc(1);
        on_game(&standings, game);
    });
    match launch_error {
        Some(error) => Err(error),
        None => Ok(standings),
    }
}
