//! The flags that set the conditions of a match, for `match`, `sweep` and `tune`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use gomoku_lab::matches::MatchConditions;
use gomoku_rules::{Game, OpeningRule, Rule, Size, parse_moves};

use super::limits::LimitFlags;
use super::position::play_moves;
use crate::cli::files::cannot_read;
use crate::cli::values::{self, MAX_POINTS};

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(clap::Args)]
pub struct MatchFlags {
    /// How many games; each opening is played with both colours
    #[arg(long, default_value_t = 100, value_parser = values::count::<10_000_000>)]
    games: usize,
    /// How many games to play at once
    #[arg(long, default_value_t = 1, value_parser = values::count::<256>)]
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
    #[arg(value_parser = values::one_of(&OpeningRule::ALL))]
    opening_rule: OpeningRule,
    /// A file with one opening on each line, as h8i9g7 [default: even ones, made from the seed]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The random seed, which decides the openings that are made and the levels' choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Milliseconds past its time before a player forfeits
    #[arg(long, value_name = "MS", default_value = "1000", value_parser = values::milliseconds)]
    grace: Duration,
    /// Call a game drawn at this many stones
    #[arg(long, value_name = "STONES", value_parser = values::count::<MAX_POINTS>)]
    draw_after: Option<usize>,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl MatchFlags {
    /// The conditions, with the openings read from their file if one is named.
    pub fn read(&self) -> anyhow::Result<MatchConditions> {
        let openings = match &self.openings {
            Some(path) => self.read_openings(path).with_context(|| cannot_read(path))?,
            None => Vec::new(),
        };
        Ok(MatchConditions {
            rule: self.rule,
            size: self.size,
            opening_rule: self.opening_rule,
            openings,
            seed: self.seed,
            games: self.games,
            jobs: self.jobs,
            grace: self.grace,
            draw_after: self.draw_after,
        })
    }

    /// The files that a match reads because of these flags.
    pub fn input_files(&self) -> Vec<PathBuf> {
        self.openings.iter().cloned().collect()
    }

    /// Reads a file with one opening a line. Blank lines, and all that follows a `#`, are passed
    /// over.
    fn read_openings(&self, path: &Path) -> anyhow::Result<Vec<Game>> {
        let text = std::fs::read_to_string(path)?;
        let text =
            text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n");
        let mut openings = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let moves = line.split('#').next().unwrap_or_default().trim();
            if !moves.is_empty() {
                openings.push(self.play_opening(moves).with_context(|| format!("line {number}"))?);
            }
        }
        ensure!(!openings.is_empty(), "it holds no opening");
        Ok(openings)
    }

    fn play_opening(&self, moves: &str) -> anyhow::Result<Game> {
        let game = play_moves(self.rule, self.size, &parse_moves(moves)?)?;
        ensure!(game.state().to_move().is_some(), "the game is already over");
        Ok(game)
    }
}
