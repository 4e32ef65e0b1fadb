//! What a manager sets with `INFO`.

use std::collections::BTreeMap;
use std::time::Duration;

use gomoku_engine::{ClockReading, Engine, Limits, SearchRequest};
use gomoku_rules::Rule;

use super::command::Refusal;

const MIB: u64 = 1 << 20;
/// Unless a size is asked for, the table has this much for each millisecond that a thread thinks,
/// up to a limit. Touching a larger one for the first time would cost a quick move a fifth of its nodes.
const TABLE_A_MILLISECOND: u64 = 16 << 10;
const LARGEST_DEFAULT_TABLE: u64 = 128 * MIB;
pub const LARGEST_TABLE: u64 = 16 * 1024 * MIB;
/// The program, its weights and its fixed tables.
const BASE_MEMORY: u64 = 10 * MIB;
const MEMORY_A_THREAD: u64 = 2 * MIB;
const DEFAULT_TURN_MS: i64 = 5000;

const KEYS: [&str; 11] = [
    "rule",
    "timeout_turn",
    "timeout_match",
    "time_left",
    "time_increment",
    "max_depth",
    "max_node",
    "max_memory",
    "hash_size",
    "thread_num",
    "pondering",
];

pub fn rule_code(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 4,
        Rule::Caro => 8,
        Rule::CaroExact => 9,
    }
}

#[derive(Default)]
pub struct Settings {
    numbers: BTreeMap<&'static str, i64>,
    /// `INFO` gets no reply, so a wrong value is held against the next request for a move.
    complaint: Option<Refusal>,
    /// Whether `time_left` is our own reckoning, and not the manager's last word.
    has_spent: bool,
    /// Yixin-Board has its own number for Renju, gives the row of a point first, and shows what an
    /// engine thinks.
    pub yixin: bool,
}

impl Settings {
    /// Unknown keys are ignored, as the protocol asks.
    pub fn set(&mut self, key: &str, value: &str) {
        let Some(key) = KEYS.into_iter().find(|&known| known == key) else { return };
        self.has_spent &= key != "time_left";
        match value.parse::<i128>() {
            Ok(number) => {
                self.numbers.insert(key, number.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            }
            Err(_) => {
                let info = format!("INFO {key} {value}");
                self.complaint = Some(Refusal::Expected("a whole number", info));
            }
        }
    }

    pub fn complain(&mut self) -> Result<(), Refusal> {
        self.complaint.take().map_or(Ok(()), Err)
    }

    /// The last game's clock says nothing of the next. A time that was sent since the last move is
    /// for the next game, as `INFO` may come before `START`.
    pub fn reset_clock(&mut self) {
        if self.has_spent {
            self.numbers.remove("time_left");
        }
    }

    /// Runs the clock down, for managers that do not send the time left before each move.
    pub fn spend(&mut self, time: Duration) {
        self.has_spent = true;
        if let Some(ClockReading { left, increment }) = self.clock() {
            let left = left.saturating_sub(time).saturating_add(increment).as_millis();
            self.numbers.insert("time_left", left.try_into().unwrap_or(i64::MAX));
        }
    }

    /// The value of a key for which 0 means no limit.
    fn limit(&self, key: &str) -> Option<u64> {
        self.numbers.get(key).filter(|&&number| number > 0).map(|&number| number as u64)
    }

    pub fn ponders(&self) -> bool {
        self.limit("pondering").is_some()
    }

    pub fn rule(&self) -> Result<Rule, Refusal> {
        match self.numbers.get("rule").copied().unwrap_or(0) {
            2 if self.yixin => Ok(Rule::Renju),
            // The number is a sum of flags, and Renju says for itself what a row of six does.
            5 => Ok(Rule::Renju),
            code => Rule::ALL
                .into_iter()
                .find(|&rule| rule_code(rule) == code)
                .ok_or(Refusal::Rule(code)),
        }
    }

    fn clock(&self) -> Option<ClockReading> {
        let whole = self.numbers.get("timeout_match");
        let left = self.numbers.get("time_left").or(whole).filter(|_| whole != Some(&0))?;
        Some(ClockReading {
            left: milliseconds(*left),
            increment: milliseconds(self.numbers.get("time_increment").copied().unwrap_or(0)),
        })
    }

    fn turn_ms(&self) -> i64 {
        self.numbers.get("timeout_turn").copied().unwrap_or(DEFAULT_TURN_MS)
    }

    pub fn request(&self) -> SearchRequest {
        let limits = Limits {
            move_time: Some(milliseconds(self.turn_ms())),
            clock: self.clock(),
            depth: self.limit("max_depth").map(|depth| depth as usize),
            nodes: self.limit("max_node"),
        };
        SearchRequest { threads: self.threads() as usize, ..SearchRequest::new(limits) }
    }

    /// What `max_memory` leaves for threads and the table.
    fn spare_memory(&self) -> u64 {
        self.limit("max_memory").unwrap_or(u64::MAX).saturating_sub(BASE_MEMORY)
    }

    fn threads(&self) -> u64 {
        let most = (self.spare_memory() / 2 / MEMORY_A_THREAD).min(Engine::MAX_THREADS as u64);
        self.limit("thread_num").unwrap_or(1).min(most).max(1)
    }

    /// A power of two, so that a small change in the time keeps the table.
    fn default_table(&self) -> u64 {
        let ms = if self.ponders() { u64::MAX } else { self.turn_ms().max(1) as u64 };
        let bytes = ms.saturating_mul(self.threads() * TABLE_A_MILLISECOND);
        bytes.min(LARGEST_DEFAULT_TABLE).next_power_of_two()
    }

    pub fn table_bytes(&self) -> usize {
        let asked = self.limit("hash_size").map(|kib| kib.saturating_mul(1024));
        let wanted = asked.unwrap_or_else(|| self.default_table());
        let room = self.spare_memory().saturating_sub(self.threads() * MEMORY_A_THREAD);
        wanted.min(room / 4 * 3).min(LARGEST_TABLE).try_into().unwrap_or(usize::MAX)
    }
}

fn milliseconds(number: i64) -> Duration {
    Duration::from_millis(number.max(0) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(infos: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::default();
        infos.iter().for_each(|(key, value)| settings.set(key, value));
        settings
    }

    #[test]
    fn max_memory_outranks_the_hash_size_and_the_threads() {
        let asked = [("max_memory", "33554432"), ("hash_size", "9999999"), ("thread_num", "64")];
        let settings = settings(&asked);
        let used = settings.table_bytes() as u64 + settings.threads() * MEMORY_A_THREAD;
        assert!(used > 0 && used + BASE_MEMORY <= 32 * MIB);
    }

    #[test]
    fn the_table_suits_the_time_unless_a_size_is_asked_for() {
        let mebibytes = |infos: &[_]| settings(infos).table_bytes() as u64 / MIB;
        let quick = ("timeout_turn", "200");
        assert_eq!(mebibytes(&[]), 128);
        assert_eq!(mebibytes(&[quick]), 4);
        assert_eq!(mebibytes(&[quick, ("thread_num", "4")]), 16);
        assert_eq!(mebibytes(&[quick, ("pondering", "1")]), 128);
        assert_eq!(mebibytes(&[quick, ("hash_size", "65536")]), 64);
    }

    #[test]
    fn a_time_sent_before_the_start_holds_but_the_last_games_does_not() {
        let mut timed = settings(&[("timeout_match", "9000"), ("time_left", "1000")]);
        timed.reset_clock();
        assert_eq!(timed.clock().unwrap().left, Duration::from_secs(1));
        timed.spend(Duration::from_millis(300));
        timed.reset_clock();
        assert_eq!(timed.clock().unwrap().left, Duration::from_secs(9));
    }

    #[test]
    fn the_clock_runs_down_unless_the_match_has_no_limit() {
        let mut timed = settings(&[("timeout_match", "1000"), ("time_increment", "100")]);
        timed.spend(Duration::from_millis(300));
        assert_eq!(timed.clock().unwrap().left, Duration::from_millis(800));
        assert_eq!(settings(&[("timeout_match", "0"), ("time_left", "5")]).clock(), None);
        assert_eq!(settings(&[("time_left", "-5")]).clock().unwrap().left, Duration::ZERO);
    }
}
