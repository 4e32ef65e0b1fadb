//! Runs the same sockets at the same pace as the `load` benchmark, against a server that only sends
//! each message back. It shows how much of the load's cost is the WebSockets' own.

use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use futures_util::{SinkExt, StreamExt};
use gomoku_host::testing::ServerProcess;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{JoinSet, spawn_local};
use tokio::time::{sleep, sleep_until};
use tokio_tungstenite::accept_async_with_config;

use crate::client::{Client, Pair, move_message, small_buffers};
use crate::measure::{MOVE_INTERVAL, Schedule, report};

/// With this argument, the benchmark's own program is the echo server.
pub const SERVER_ARGUMENT: &str = "echo-server";
/// A stand-in for a game's id, which is as long as a real one.
const GAME_ID: &str = "0000000000000000";

pub async fn run(pairs: usize, moves: usize) -> Result<()> {
    let server = ServerProcess::spawn(Command::new(std::env::current_exe()?).arg(SERVER_ARGUMENT))?;
    let mut connected = Vec::new();
    for _ in 0..pairs {
        let black = Client::connect(server.address).await?;
        let white = Client::connect(server.address).await?;
        connected.push(Pair { black, white });
    }
    let schedule = Schedule::starting_soon(pairs);
    let mut playing = JoinSet::new();
    for (index, pair) in connected.into_iter().enumerate() {
        playing.spawn_local(play(pair, index, schedule, moves));
    }
    report("a bare echo", &server, playing).await
}

/// Sends one pair's moves as they fall due, and returns how long each took to come back.
async fn play(
    mut pair: Pair,
    pair_index: usize,
    schedule: Schedule,
    moves: usize,
) -> Result<Vec<Duration>> {
    let mut delays = Vec::new();
    for ply in 0..moves {
        let due = schedule.move_due(pair_index, ply);
        sleep_until(due).await;
        pair.mover(ply).request(move_message(GAME_ID, ply)).await?;
        delays.push(due.elapsed());
    }
    // Closing thousands of sockets is no part of the load, so this pair keeps its sockets open
    // until the last pair has moved.
    sleep(MOVE_INTERVAL).await;
    Ok(delays)
}

/// Runs the echo server until its process is killed.
pub async fn serve() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    loop {
        let (stream, _) = listener.accept().await?;
        stream.set_nodelay(true)?;
        spawn_local(echo(stream));
    }
}

async fn echo(stream: TcpStream) -> Result<()> {
    let mut socket = accept_async_with_config(stream, Some(small_buffers())).await?;
    while let Some(frame) = socket.next().await {
        socket.send(frame?).await?;
    }
    Ok(())
}
