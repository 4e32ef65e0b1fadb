//! When the moves of a load are due, and reporting how long they took and what they cost.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};
use gomoku_host::testing::ServerProcess;
use tokio::task::JoinSet;
use tokio::time::Instant;

/// Each game has one move in this time.
pub const MOVE_INTERVAL: Duration = Duration::from_secs(5);
/// This leaves time to start every pair's task before the first move is due.
const START_DELAY: Duration = Duration::from_secs(1);
/// Linux counts a process's processor time in ticks of this length.
const TICK: Duration = Duration::from_millis(10);

/// Spreads the moves of all pairs of players evenly over each interval.
#[derive(Clone, Copy)]
pub struct Schedule {
    start: Instant,
    pairs: usize,
}

impl Schedule {
    pub fn starting_soon(pairs: usize) -> Self {
        Self { start: Instant::now() + START_DELAY, pairs }
    }

    /// When the pair at `pair_index` is to play its move with the index `ply`.
    pub fn move_due(&self, pair_index: usize, ply: usize) -> Instant {
        let offset = MOVE_INTERVAL.mul_f64(pair_index as f64 / self.pairs as f64);
        self.start + offset + MOVE_INTERVAL * ply as u32
    }
}

/// Waits for the pairs, each of which returns the delays of its moves, and prints a line of
/// results.
pub async fn report(
    title: &str,
    server: &ServerProcess,
    mut pairs: JoinSet<Result<Vec<Duration>>>,
) -> Result<()> {
    let processor_before = processor_time(server)?;
    let mut delays = Vec::new();
    while let Some(joined) = pairs.join_next().await {
        let pairs_delays = joined.context("a pair has panicked")?;
        delays.extend(pairs_delays?);
    }
    let processor = processor_time(server)? - processor_before;
    let megabytes = peak_megabytes(server)?;

    delays.sort();
    let count = delays.len();
    let worst = delays.last().context("no move was played")?;
    let median = delays[count / 2];
    let percentile_99 = delays[count * 99 / 100];
    let microseconds_a_move = processor.as_secs_f64() * 1e6 / count as f64;
    println!(
        "{title}: {count} moves; median {median:.1?}, 99% {percentile_99:.1?}, worst {worst:.1?}; \
        {megabytes:.0} MB; {microseconds_a_move:.0} µs of processor a move"
    );
    Ok(())
}

/// The most memory that the server has had resident. This works only on Linux.
fn peak_megabytes(server: &ServerProcess) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no peak")?;
    let kilobytes: f64 = peak.trim_end_matches("kB").trim().parse()?;
    Ok(kilobytes / 1024.0)
}

/// The processor time that the server has used so far. This works only on Linux.
fn processor_time(server: &ServerProcess) -> Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{}/stat", server.id()))?;
    let fields: Vec<&str> = stat.split_whitespace().collect();
    // `man proc` calls these fields `utime` and `stime`.
    let user_ticks: u32 = fields.get(13).context("no user time")?.parse()?;
    let system_ticks: u32 = fields.get(14).context("no system time")?.parse()?;
    Ok(TICK * (user_ticks + system_ticks))
}
