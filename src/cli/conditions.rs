//! The flags that the commands which search, or play matches, have in common.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use gomoku_engine::{ClockReading, Limits, Stop};
use gomoku_lab::matches::MatchConditions;
use gomoku_rules::{Game, OpeningRule, Rule, Size, parse_moves};

use super::position::play_moves;
use super::values::{self, count};

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Limits (the first that is met ends a search)")]
pub struct LimitFlags {
    /// Milliseconds a move
    #[arg(long, value_parser = values::milliseconds)]
    pub ms: Option<Duration>,
    /// Nodes a move, for each thread. On one thread, the answer is the same on every machine
    #[arg(long, value_parser = count::<{ usize::MAX }>)]
    pub nodes: Option<usize>,
    /// Plies of depth
    #[arg(long, value_parser = count::<99>)]
    pub depth: Option<usize>,
    /// A player's time for the game and its increment, in seconds, as 60+1
    #[arg(long, value_parser = values::clock)]
    pub clock: Option<ClockReading>,
}

impl LimitFlags {
    /// The limits given, if any are.
    pub fn given(self) -> Option<Limits> {
        let nodes = self.nodes.map(|nodes| nodes as u64);
        let limits = Limits { move_time: self.ms, clock: self.clock, depth: self.depth, nodes };
        (limits != Limits::default()).then_some(limits)
    }

    /// The limits that were given, or the default for a match if there are none.
    pub fn or_default(self) -> Limits {
        self.given().unwrap_or(Limits::move_time(Duration::from_millis(100)))
    }
}

#[derive(clap::Args)]
pub struct ConditionFlags {
    /// How many games; each opening is played with both colours
    #[arg(long, default_value_t = 100, value_parser = count::<10_000_000>)]
    games: usize,
    /// Games at once
    #[arg(long, default_value_t = 1, value_parser = count::<256>)]
    jobs: usize,
    /// What wins, and what is forbidden
    #[arg(long, default_value_t, ignore_case = true, value_parser = values::rule())]
    rule: Rule,
    /// Lines on the board, from 9 to 22
    #[arg(long, default_value = "15", value_parser = values::size)]
    size: Size,
    /// The players open each game themselves, under this rule, and take turns to begin
    #[arg(
        long,
        value_name = "RULE",
        default_value_t,
        ignore_case = true,
        conflicts_with = "openings"
    )]
    #[arg(value_parser = values::named(&OpeningRule::ALL))]
    opening_rule: OpeningRule,
    /// One opening a line, as h8i9g7 [default: even ones, made from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Picks the openings that are made, and the levels' choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Milliseconds past its time before a player forfeits
    #[arg(long, value_name = "MS", default_value = "1000", value_parser = values::milliseconds)]
    grace: Duration,
    /// Call a game drawn at this many stones
    #[arg(long, value_name = "STONES", value_parser = count::<484>)]
    draw_after: Option<usize>,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl ConditionFlags {
    pub fn read(&self) -> anyhow::Result<MatchConditions> {
        let &Self { games, jobs, rule, size, opening_rule, seed, grace, draw_after, .. } = self;
        let read = |path: &Path| {
            self.read_openings(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let openings = self.openings.as_deref().map(read).transpose()?.unwrap_or_default();
        Ok(MatchConditions {
            rule,
            size,
            opening_rule,
            openings,
            seed,
            games,
            jobs,
            grace,
            draw_after,
        })
    }

    /// The files that a match reads for these flags.
    pub fn files(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.openings.clone())
    }

    fn read_openings(&self, path: &Path) -> anyhow::Result<Vec<Game>> {
        let opening = |line| {
            let game = play_moves(self.rule, self.size, &parse_moves(line)?)?;
            ensure!(game.state().to_move().is_some(), "the game is already over");
            Ok(game)
        };
        let text = std::fs::read_to_string(path)?.replace("\r\n", "\n").replace('\r', "\n");
        let mut openings = Vec::new();
        for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
            let moves = line.split('#').next().unwrap_or_default().trim();
            if !moves.is_empty() {
                openings.push(opening(moves).with_context(|| format!("line {number}"))?);
            }
        }
        ensure!(!openings.is_empty(), "it holds no opening");
        Ok(openings)
    }
}

/// A flag that Ctrl-C raises, in place of ending the process.
pub fn interrupt() -> anyhow::Result<Stop> {
    let stop = Stop::default();
    let raised = stop.clone();
    ctrlc::set_handler(move || raised.raise()).context("cannot listen for Ctrl-C")?;
    Ok(stop)
}
