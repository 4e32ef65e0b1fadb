//! What a manager sets with `INFO key value`, and the limits, threads and table size that follow
//! from it.
//!
//! A *manager* is the program that runs our engine. The *table* is the engine's transposition
//! table.

use std::time::Duration;

use gomoku_engine::{ClockReading, Engine, Limits, SearchRequest};
use gomoku_rules::Rule;

use super::error::CommandError;
use crate::wire::rule_number;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
/// Unless a size is asked for, the table has this much for each millisecond that a thread thinks.
/// The system provides memory when it is first written to, which is slow: with a table of full
/// size, a quick move would search a fifth fewer nodes.
const TABLE_BYTES_PER_MS: u64 = 16 * KIB;
const MAX_DEFAULT_TABLE_BYTES: u64 = 128 * MIB;
pub(crate) const MAX_TABLE_BYTES: u64 = 16 * 1024 * MIB;
/// The memory of the program, its weights and its fixed tables.
const BASE_BYTES: u64 = 10 * MIB;
const BYTES_PER_THREAD: u64 = 2 * MIB;
const DEFAULT_TURN_MS: i64 = 5000;

/// Which kind of manager is speaking.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Dialect {
    #[default]
    Piskvork,
    /// Yixin-Board has its own number for Renju, gives a point's row first, and shows what an
    /// engine thinks.
    YixinBoard,
}

/// The manager's settings. Each number is named after its key, and is `None` until it is sent.
#[derive(Default)]
pub(crate) struct ManagerSettings {
    pub dialect: Dialect,
    rule: Option<i64>,
    /// Milliseconds for a move.
    timeout_turn: Option<i64>,
    /// Milliseconds for the game, where 0 is no limit.
    timeout_match: Option<i64>,
    time_left: Option<i64>,
    time_increment: Option<i64>,
    max_depth: Option<i64>,
    max_node: Option<i64>,
    /// Bytes for the whole process.
    max_memory: Option<i64>,
    /// KiB for the table.
    hash_size: Option<i64>,
    thread_num: Option<i64>,
    pondering: Option<i64>,
    /// Whether the engine has moved since the manager last sent `time_left`.
    has_moved_since_time_left: bool,
    /// `INFO` gets no reply, so a wrong value is reported at the next request for a move.
    pending_error: Option<CommandError>,
}

impl ManagerSettings {
    /// Unknown keys are ignored, as the protocol asks.
    pub(crate) fn set(&mut self, key: &str, value: &str) {
        let setting = match key {
            "rule" => &mut self.rule,
            "timeout_turn" => &mut self.timeout_turn,
            "timeout_match" => &mut self.timeout_match,
            "time_left" => {
                self.has_moved_since_time_left = false;
                &mut self.time_left
            }
            "time_increment" => &mut self.time_increment,
            "max_depth" => &mut self.max_depth,
            "max_node" => &mut self.max_node,
            "max_memory" => &mut self.max_memory,
            "hash_size" => &mut self.hash_size,
            "thread_num" => &mut self.thread_num,
            "pondering" => &mut self.pondering,
            _ => return,
        };
        // A number beyond `i64`, such as an unsigned "no limit", is clamped and not refused.
        match value.parse::<i128>() {
            Ok(number) => *setting = Some(number.clamp(i64::MIN.into(), i64::MAX.into()) as i64),
            Err(_) => {
                let line = format!("INFO {key} {value}");
                self.pending_error = Some(CommandError::malformed("a whole number", &line));
            }
        }
    }

    /// What was wrong with the last malformed `INFO`, if that has not been reported yet.
    pub(crate) fn take_error(&mut self) -> Option<CommandError> {
        self.pending_error.take()
    }

    /// Forgets the last game's clock. A time that was sent since the last move is kept, because
    /// `INFO` may come before the `START` that it is for.
    pub(crate) fn reset_clock(&mut self) {
        if self.has_moved_since_time_left {
            self.time_left = None;
        }
    }

    /// Runs the clock down after a move, for managers that do not send the time left before each
    /// one.
    pub(crate) fn charge_clock(&mut self, time: Duration) {
        self.has_moved_since_time_left = true;
        if let Some(ClockReading { left, increment }) = self.clock() {
            let left = left.saturating_sub(time).saturating_add(increment);
            self.time_left = Some(left.as_millis().try_into().unwrap_or(i64::MAX));
        }
    }

    pub(crate) fn ponders(&self) -> bool {
        positive(self.pondering).is_some()
    }

    pub(crate) fn rule(&self) -> Result<Rule, CommandError> {
        match self.rule.unwrap_or(0) {
            2 if self.dialect == Dialect::YixinBoard => Ok(Rule::Renju),
            // The number is a sum of flags: 1 for exactly five, and 4 for Renju. Renju has its own
            // rule for a row of six, so adding 1 changes nothing.
            5 => Ok(Rule::Renju),
            number => Rule::ALL
                .into_iter()
                .find(|&rule| rule_number(rule) == number)
                .ok_or(CommandError::UnsupportedRule(number)),
        }
    }

    fn clock(&self) -> Option<ClockReading> {
        if self.timeout_match == Some(0) {
            return None;
        }
        let left = self.time_left.or(self.timeout_match)?;
        let increment = self.time_increment.unwrap_or(0);
        Some(ClockReading { left: milliseconds(left), increment: milliseconds(increment) })
    }

    fn turn_ms(&self) -> i64 {
        self.timeout_turn.unwrap_or(DEFAULT_TURN_MS)
    }

    /// The search for a move, as the settings ask for it.
    pub(crate) fn request(&self) -> SearchRequest {
        let limits = Limits {
            move_time: Some(milliseconds(self.turn_ms())),
            clock: self.clock(),
            depth: positive(self.max_depth).map(|depth| depth as usize),
            nodes: positive(self.max_node),
        };
        SearchRequest { threads: self.threads() as usize, ..SearchRequest::new(limits) }
    }

    /// What `max_memory` leaves for the threads and the table.
    fn spare_bytes(&self) -> u64 {
        positive(self.max_memory).unwrap_or(u64::MAX).saturating_sub(BASE_BYTES)
    }

    /// The number of threads to search with. They may take half of the spare memory.
    fn threads(&self) -> u64 {
        let that_fit = self.spare_bytes() / 2 / BYTES_PER_THREAD;
        let wanted = positive(self.thread_num).unwrap_or(1);
        wanted.min(that_fit).clamp(1, Engine::MAX_THREADS as u64)
    }

    /// The table's size if none is asked for. It is a power of two, so that a small change in the
    /// time keeps the same table.
    fn default_table_bytes(&self) -> u64 {
        let thinking_ms = if self.ponders() { u64::MAX } else { self.turn_ms().max(1) as u64 };
        let bytes = thinking_ms.saturating_mul(self.threads() * TABLE_BYTES_PER_MS);
        bytes.min(MAX_DEFAULT_TABLE_BYTES).next_power_of_two()
    }

    /// The table's size. It may take three quarters of the spare memory that the threads leave.
    pub(crate) fn table_bytes(&self) -> usize {
        let wanted = match positive(self.hash_size) {
            Some(kib) => kib.saturating_mul(KIB),
            None => self.default_table_bytes(),
        };
        let left_by_threads = self.spare_bytes().saturating_sub(self.threads() * BYTES_PER_THREAD);
        let bytes = wanted.min(left_by_threads / 4 * 3).min(MAX_TABLE_BYTES);
        bytes.try_into().unwrap_or(usize::MAX)
    }
}

/// The value of a setting for which 0 means the same as sending nothing.
fn positive(setting: Option<i64>) -> Option<u64> {
    setting.filter(|&number| number > 0).map(|number| number as u64)
}

fn milliseconds(number: i64) -> Duration {
    Duration::from_millis(number.max(0) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The settings after these `INFO` lines, each given as `key value`.
    fn settings(infos: &[&str]) -> ManagerSettings {
        let mut settings = ManagerSettings::default();
        for info in infos {
            let (key, value) = info.split_once(' ').unwrap();
            settings.set(key, value);
        }
        settings
    }

    fn time_left(settings: &ManagerSettings) -> Option<Duration> {
        settings.clock().map(|clock| clock.left)
    }

    #[test]
    fn max_memory_outranks_the_hash_size_and_the_threads() {
        let settings = settings(&["max_memory 33554432", "hash_size 9999999", "thread_num 64"]);
        let used = settings.table_bytes() as u64 + settings.threads() * BYTES_PER_THREAD;
        assert!(used > 0 && used + BASE_BYTES <= 32 * MIB);
    }

    #[test]
    fn the_table_suits_the_time_unless_a_size_is_asked_for() {
        let mebibytes = |infos: &[&str]| settings(infos).table_bytes() as u64 / MIB;
        // A thread gets 16 KiB for each millisecond, rounded up to a power of two and capped at 128
        // MiB. By default a move has five seconds.
        assert_eq!(mebibytes(&[]), 128);
        assert_eq!(mebibytes(&["timeout_turn 200"]), 4);
        assert_eq!(mebibytes(&["timeout_turn 200", "thread_num 4"]), 16);
        assert_eq!(mebibytes(&["timeout_turn 200", "pondering 1"]), 128);
        assert_eq!(mebibytes(&["timeout_turn 200", "hash_size 65536"]), 64);
    }

    #[test]
    fn a_time_sent_before_the_start_holds_but_the_last_games_does_not() {
        let mut timed = settings(&["timeout_match 9000", "time_left 1000"]);
        timed.reset_clock();
        assert_eq!(time_left(&timed), Some(Duration::from_secs(1)));
        timed.charge_clock(Duration::from_millis(300));
        timed.reset_clock();
        assert_eq!(time_left(&timed), Some(Duration::from_secs(9)));
    }

    #[test]
    fn the_clock_runs_down_unless_the_match_has_no_limit() {
        let mut timed = settings(&["timeout_match 1000", "time_increment 100"]);
        timed.charge_clock(Duration::from_millis(300));
        assert_eq!(time_left(&timed), Some(Duration::from_millis(800)));
        assert_eq!(time_left(&settings(&["timeout_match 0", "time_left 5"])), None);
        assert_eq!(time_left(&settings(&["time_left -5"])), Some(Duration::ZERO));
    }
}
