//! Measures `gomoku-server` from outside. `docs/performance.md` has the results.
//!
//!     cargo bench --bench online -- [GAMES [SECONDS]]    many games at once
//!     cargo bench --bench online -- kills [ROUNDS]       no move is lost to `kill -9`

mod client;
mod echo;
mod kills;
mod load;
mod measure;

use anyhow::{Result, ensure};
use client::MOST_MOVES;
use measure::MOVE_INTERVAL;
use tokio::task::LocalSet;

const DEFAULT_GAMES: usize = 10_000;
const DEFAULT_SECONDS: usize = 300;
const DEFAULT_KILLS: usize = 100;
/// Each pair sends no more moves than this to the echo server.
const MOST_ECHO_MOVES: usize = 12;
/// The system is asked to allow this many open files. Each socket is one.
const OPEN_FILES_WANTED: u64 = 1 << 16;
/// A process needs some open files besides its sockets.
const SPARE_FILES: usize = 100;

fn main() -> Result<()> {
    let open_files = rlimit::increase_nofile_limit(OPEN_FILES_WANTED)? as usize;
    // Cargo adds its own flag `--bench`, so flags are skipped.
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let number_at = |index: usize, default: usize| match arguments.get(index) {
        Some(argument) => argument.parse(),
        None => Ok(default),
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, async {
        match arguments.first().map(String::as_str) {
            Some(echo::SERVER_ARGUMENT) => echo::serve().await,
            Some("kills") => kills::run(number_at(1, DEFAULT_KILLS)?).await,
            _ => {
                let games = number_at(0, DEFAULT_GAMES)?;
                let seconds = number_at(1, DEFAULT_SECONDS)?;
                compare_loads(games, seconds, open_files).await
            }
        }
    })
}

/// Measures a tenth of the games, then all of them, and then the same sockets with a bare echo.
async fn compare_loads(games: usize, seconds: usize, open_files: usize) -> Result<()> {
    let moves = seconds / MOVE_INTERVAL.as_secs() as usize;
    // A pair of players needs two sockets, and can play up to two games.
    let pairs = games.min((open_files - SPARE_FILES) / 2);
    ensure!(games <= 2 * pairs && moves <= MOST_MOVES, "that needs too many files or moves");
    load::run(games / 10, games / 10, moves).await?;
    load::run(games, pairs, moves).await?;
    echo::run(pairs, moves.min(MOST_ECHO_MOVES)).await
}
