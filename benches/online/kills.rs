//! Checks that a move which the server has acknowledged outlasts `kill -9`.
//!
//! In each round, games are played as fast as they can be until the server is killed. A new server
//! is then asked for each of them.

use std::cell::Cell;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::client::{Client, MOST_MOVES, Pair, data_folder, move_message, point, start_server};

const GAMES_PER_ROUND: usize = 100;
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// What the server has promised of one game.
struct PromisedGame {
    id: String,
    blacks_token: String,
    acknowledged_moves: Cell<usize>,
}

pub async fn run(rounds: usize) -> Result<()> {
    let data = data_folder()?;
    let mut server = start_server(&data)?;
    let mut total_moves = 0;
    for round in 0..rounds {
        let seated = try_join_all((0..GAMES_PER_ROUND).map(|_| start_game(server.address))).await?;
        let mut games = Vec::new();
        let mut playing = JoinSet::new();
        for (pair, promised) in seated {
            games.push(promised.clone());
            playing.spawn_local(play(pair, promised));
        }
        while count_moves(&games) < moves_before_kill(round) {
            sleep(POLL_INTERVAL).await;
        }
        // Dropping the server kills it, which makes the unfinished games fail.
        drop(server);
        let was_interrupted = playing.join_all().await.iter().any(Result::is_err);
        ensure!(was_interrupted, "round {round} ended before the kill");

        server = start_server(&data)?;
        for promised in &games {
            ensure!(check_and_resign(server.address, promised).await?, "round {round} lost a move");
        }
        total_moves += count_moves(&games);
    }
    println!("{rounds} kills: all {total_moves} acknowledged moves were there");
    Ok(())
}

/// How many moves, over all its games, a round plays before the kill. The kills are scattered over
/// the first half of a round. They go by moves and not by time, so that even a fast machine is
/// still playing then.
fn moves_before_kill(round: usize) -> usize {
    100 + (round * 371) % 3000
}

fn count_moves(games: &[Rc<PromisedGame>]) -> usize {
    games.iter().map(|promised| promised.acknowledged_moves.get()).sum()
}

/// Signs in two new players, and starts a game between them.
async fn start_game(address: SocketAddr) -> Result<(Pair, Rc<PromisedGame>)> {
    let mut pair = Pair::sign_in(address).await?;
    let promised = PromisedGame {
        id: pair.start_game().await?,
        blacks_token: pair.black.token.clone(),
        acknowledged_moves: Cell::new(0),
    };
    Ok((pair, Rc::new(promised)))
}

async fn play(mut pair: Pair, promised: Rc<PromisedGame>) -> Result<()> {
    for ply in 0..MOST_MOVES {
        let mover = pair.mover(ply);
        mover.send(move_message(&promised.id, ply)).await?;
        mover.wait_for_move(ply).await?;
        promised.acknowledged_moves.set(ply + 1);
    }
    Ok(())
}

/// Returns whether the server has every acknowledged move of a game, and ends that game.
async fn check_and_resign(address: SocketAddr, promised: &PromisedGame) -> Result<bool> {
    let mut black = Client::sign_in(address, Some(&promised.blacks_token)).await?;
    let stored = black.request(json!({"type": "join", "game": promised.id})).await?.moves;
    black.request(json!({"type": "resign", "game": promised.id})).await?;
    let acknowledged: Vec<String> = (0..promised.acknowledged_moves.get()).map(point).collect();
    Ok(stored.starts_with(&acknowledged))
}
