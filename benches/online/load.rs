//! Many games at once, at a human pace. It measures how long each move takes to reach the opponent.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::{sleep, sleep_until};

use crate::client::{Pair, data_folder, move_message, start_server};
use crate::measure::{MOVE_INTERVAL, Schedule, report};

const PAIRS_CONNECTING_AT_ONCE: usize = 100;

/// A pair of players, and the ids of the one or two games that they play.
struct SeatedPair {
    pair: Pair,
    games: Vec<String>,
}

/// Plays `moves` moves in each of `games` games. Where the system allows too few sockets to have as
/// many `pairs` as games, some pairs play two.
pub async fn run(games: usize, pairs: usize, moves: usize) -> Result<()> {
    let data = data_folder()?;
    let server = start_server(&data)?;
    let pairs_with_two_games = games - pairs;
    let seated: Vec<SeatedPair> = stream::iter(0..pairs)
        .map(|index| start_games(server.address, if index < pairs_with_two_games { 2 } else { 1 }))
        .buffered(PAIRS_CONNECTING_AT_ONCE)
        .try_collect()
        .await?;

    let schedule = Schedule::starting_soon(pairs);
    let mut playing = JoinSet::new();
    for (index, pair) in seated.into_iter().enumerate() {
        playing.spawn_local(play(pair, index, schedule, moves));
    }
    report(&format!("{games} games on {} sockets", 2 * pairs), &server, playing).await
}

/// Signs in two new players, and starts `game_count` games between them.
async fn start_games(address: SocketAddr, game_count: usize) -> Result<SeatedPair> {
    let mut pair = Pair::sign_in(address).await?;
    let mut games = Vec::new();
    for _ in 0..game_count {
        games.push(pair.start_game().await?);
    }
    Ok(SeatedPair { pair, games })
}

/// Plays one pair's moves as they fall due, and returns how long each took to reach the opponent.
async fn play(
    SeatedPair { mut pair, games }: SeatedPair,
    pair_index: usize,
    schedule: Schedule,
    moves: usize,
) -> Result<Vec<Duration>> {
    let mut delays = Vec::new();
    for ply in 0..moves {
        let mut due = schedule.move_due(pair_index, ply);
        for game in &games {
            sleep_until(due).await;
            pair.mover(ply).send(move_message(game, ply)).await?;
            pair.opponent(ply).wait_for_move(ply).await?;
            // This counts from when the move was due, so that a late sender cannot hide a delay.
            delays.push(due.elapsed());
            pair.mover(ply).wait_for_move(ply).await?;
            // A pair's second game moves halfway between the moves of its first.
            due += MOVE_INTERVAL / 2;
        }
    }
    // Closing thousands of sockets is no part of the load, so this pair keeps its sockets open
    // until the last pair has moved.
    sleep(MOVE_INTERVAL).await;
    Ok(delays)
}
