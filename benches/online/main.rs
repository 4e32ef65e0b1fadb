//! `gomoku-server` under load and under `kill -9`, from outside. See `docs/performance.md`.

mod client;
mod server;

use std::cell::RefCell;
use std::process::Command;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use client::{Client, MOVES, Pair, next_move, point, small_buffers, start_game};
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use server::Server;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{sleep, sleep_until};

const BEAT: Duration = Duration::from_secs(5);

fn main() -> Result<()> {
    let files = rlimit::increase_nofile_limit(1 << 16)?;
    // Cargo adds a flag of its own.
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with("--")));
    let number = |place: usize, default| words.get(place).map_or(Ok(default), |it| it.parse());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, async {
        match words.first().map(String::as_str) {
            Some("echo-server") => echo_server().await,
            Some("kills") => kills(number(1, 100)?).await,
            _ => {
                let (games, moves) =
                    (number(0, 10_000)?, number(1, 300)? / BEAT.as_secs() as usize);
                let pairs = games.min((files as usize - 100) / 2);
                ensure!(games <= 2 * pairs && moves <= MOVES, "that needs too many files or moves");
                load(games / 10, games / 10, moves).await?;
                load(games, pairs, moves).await?;
                echo(pairs, moves.min(12)).await
            }
        }
    })
}

/// Each of `count` games starts at its own time within the first beat.
fn beats(start: Instant, index: usize, count: usize) -> impl Iterator<Item = tokio::time::Instant> {
    (0..).map(move |beat| (start + BEAT.mul_f64(index as f64 / count as f64) + BEAT * beat).into())
}

async fn report(
    title: &str,
    server: &Server,
    mut games: JoinSet<Result<Vec<Duration>>>,
) -> Result<()> {
    let (mut times, (_, before)) = (Vec::new(), server.usage()?);
    while let Some(game) = games.join_next().await {
        times.extend(game??);
    }
    times.sort();
    let ((peak, after), count) = (server.usage()?, times.len());
    let [median, most, worst] = [count / 2, count * 99 / 100, count - 1].map(|place| times[place]);
    let each = (after - before) * 1e6 / count as f64;
    println!(
        "{title}: {count} moves; median {median:.1?}, 99% {most:.1?}, worst {worst:.1?}; {peak:.0} MB; {each:.0} µs of processor a move"
    );
    Ok(())
}

/// Where the system allows too few sockets for a pair a game, some pairs play two.
async fn load(count: usize, pairs: usize, moves: usize) -> Result<()> {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let (server, mut games) = (Server::start(data.path(), 0)?, JoinSet::new());
    let address = server.address;
    let seating = futures_util::stream::iter(0..pairs).map(async |index| {
        let Pair { players: [mut black, mut white], game, .. } = Pair::seat(address).await?;
        let mut ids = vec![game];
        if pairs + index < count {
            ids.push(start_game(&mut black, &mut white).await?);
        }
        anyhow::Ok(([black, white], ids))
    });
    let seated: Vec<_> = seating.buffered(100).collect().await;
    let start = Instant::now() + Duration::from_secs(1);
    for (index, pair) in seated.into_iter().enumerate() {
        let (mut players, ids) = pair?;
        games.spawn_local(async move {
            let mut times = Vec::new();
            for (ply, beat) in beats(start, index, pairs).take(moves).enumerate() {
                for (id, due) in ids.iter().zip([beat, beat + BEAT / 2]) {
                    sleep_until(due).await;
                    players[ply % 2].send(next_move(id, ply)).await?;
                    players[1 - ply % 2].hear_turn(ply + 1).await?;
                    // From when it was due, so that a late sender cannot hide a delay.
                    times.push(due.elapsed());
                    players[ply % 2].hear_turn(ply + 1).await?;
                }
            }
            // Closing thousands of sockets is no part of the load.
            sleep(BEAT).await;
            Ok(times)
        });
    }
    report(&format!("{count} games on {} sockets", 2 * pairs), &server, games).await
}

/// The same sockets and beats, with a server that only sends each message back.
async fn echo(count: usize, moves: usize) -> Result<()> {
    let (server, mut games) =
        (Server::run(Command::new(std::env::current_exe()?).arg("echo-server"))?, JoinSet::new());
    let mut pairs = Vec::new();
    for _ in 0..count {
        let players = [Client::open(server.address).await?, Client::open(server.address).await?];
        pairs.push(Pair { players, token: String::new(), game: "0".repeat(16) });
    }
    let start = Instant::now() + Duration::from_secs(1);
    for (index, mut pair) in pairs.into_iter().enumerate() {
        games.spawn_local(async move {
            let mut times = Vec::new();
            for (ply, due) in beats(start, index, count).take(moves).enumerate() {
                sleep_until(due).await;
                let message = next_move(&pair.game, ply);
                pair.players[ply % 2].ask(message).await?;
                times.push(due.elapsed());
            }
            sleep(BEAT).await;
            Ok(times)
        });
    }
    report("a bare echo", &server, games).await
}

async fn echo_server() -> Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    loop {
        let (stream, _) = listener.accept().await?;
        stream.set_nodelay(true)?;
        tokio::task::spawn_local(async move {
            let mut socket =
                tokio_tungstenite::accept_async_with_config(stream, small_buffers()).await.ok()?;
            loop {
                let message = socket.next().await?.ok()?;
                socket.send(message).await.ok()?;
            }
            #[allow(unreachable_code)]
            Some(())
        });
    }
}

/// Each round, 100 games are played as fast as they can be, until the server is killed.
async fn kills(rounds: usize) -> Result<()> {
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let (mut server, mut total) = (Server::start(data.path(), 0)?, 0);
    for round in 0..rounds {
        let (acknowledged, mut games) = (Rc::new(RefCell::new(Vec::new())), JoinSet::new());
        let seating =
            futures_util::future::try_join_all((0..100).map(|_| Pair::seat(server.address)));
        for (index, mut pair) in seating.await?.into_iter().enumerate() {
            acknowledged.borrow_mut().push((pair.token.clone(), pair.game.clone(), 0));
            let acknowledged = acknowledged.clone();
            games.spawn_local(async move {
                for ply in 0..MOVES {
                    let message = next_move(&pair.game, ply);
                    pair.players[ply % 2].send(message).await?;
                    pair.players[ply % 2].hear_turn(ply + 1).await?;
                    acknowledged.borrow_mut()[index].2 = ply + 1;
                }
                anyhow::Ok(())
            });
        }
        // Counted in moves, so that even a fast machine is still playing at the kill.
        let wanted = 100 + (round * 371) % 3000;
        while acknowledged.borrow().iter().map(|game| game.2).sum::<usize>() < wanted {
            sleep(Duration::from_millis(1)).await;
        }
        drop(server);
        let was_cut = games.join_all().await.iter().any(Result::is_err);
        ensure!(was_cut, "round {round} ended before the kill");
        server = Server::start(data.path(), 0)?;
        for (token, game, count) in acknowledged.take() {
            let (mut client, _) = Client::greet(server.address, &token).await?;
            let moves = client.ask(json!({"type": "join", "game": game})).await?.moves;
            ensure!(
                moves.starts_with(&Vec::from_iter((0..count).map(point))),
                "round {round} lost a move"
            );
            client.ask(json!({"type": "resign", "game": game})).await?;
            total += count;
        }
    }
    println!("{rounds} kills: all {total} acknowledged moves were there");
    Ok(())
}
