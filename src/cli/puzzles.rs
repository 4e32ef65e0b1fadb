//! `gomoku-cli puzzles`

use std::io::Write;
use std::path::{Path, PathBuf};

use gomoku_coach::position;
use gomoku_coach::puzzle::{Miner, Puzzle, Theme, bank, write_bank};
use gomoku_lab::corpus::Corpus;
use gomoku_rules::{Colour, Size};
use serde_json::json;

use super::analyze::names;
use super::conditions::interrupt;
use super::files::{Force, progress, save};
use super::print_json;
use super::values::count;

/// The games between the lowest levels that are played for each puzzle wanted, at most.
const QUICK_GAMES: usize = 100;

/// List the built-in puzzles, or mine proved ones from the 15x15 games of `selfplay`
///
/// Mining looks for twelve themes, and rates each puzzle by the levels that solve it. Ctrl-C keeps
/// what has been found.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli puzzles --list --json
  gomoku-cli puzzles shard-1.bin --out puzzles.txt")]
pub struct Puzzles {
    /// Files that `selfplay` wrote
    #[arg(required_unless_present = "list")]
    shards: Vec<PathBuf>,
    /// Where to write the puzzles
    #[arg(long, value_name = "FILE", required_unless_present = "list")]
    out: Option<PathBuf>,
    /// How many of each theme
    #[arg(long, default_value_t = 30, value_parser = count::<100_000>)]
    each: usize,
    /// Start from the built-in puzzles, so that none that a player has solved is lost
    #[arg(long)]
    keep: bool,
    /// List the built-in puzzles
    #[arg(long, conflicts_with_all = ["shards", "out", "each", "keep"])]
    list: bool,
    /// Print the list as JSON, for programs
    #[arg(long, requires = "list")]
    json: bool,
    #[command(flatten)]
    force: Force,
}

impl Puzzles {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match &self.out {
            Some(path) => self.mine(path, out),
            None if self.json => {
                print_json(out, &json!({ "puzzles": Vec::from_iter(bank().iter().map(entry)) }))
            }
            None => bank().iter().try_for_each(|puzzle| {
                let (theme, rating) = (puzzle.theme.name(), puzzle.rating.unwrap_or_default());
                let (position, line) =
                    (position::write(&puzzle.state), names(&puzzle.line).join(" "));
                Ok(writeln!(out, "{theme:<12} {rating:>4}  {position}: {line}")?)
            }),
        }
    }

    fn mine(&self, path: &Path, out: &mut impl Write) -> anyhow::Result<()> {
        let corpus = Corpus::open(&self.shards)?;
        self.force.check(path, &self.shards)?;
        let (wanted, mut miner) = (self.each * Theme::MINED.len(), Miner::new(self.each));
        let (bar, stop) = (progress(wanted as u64), interrupt()?);
        bank().iter().filter(|_| self.keep).for_each(|puzzle| miner.keep(puzzle.clone()));
        for seed in 0..QUICK_GAMES * self.each {
            if !miner.wants_quick_wins() || stop.is_raised() {
                break;
            }
            miner.play(seed as u64, &stop);
        }
        for game in corpus.games() {
            let game = game?;
            if miner.lacking() == 0 || stop.is_raised() {
                break;
            } else if game.size == Size::DEFAULT {
                let positions = game.positions().into_iter();
                let positions: Vec<_> =
                    positions.map(|found| (found.state, found.best, found.score)).collect();
                miner.offer(&positions, &stop);
                bar.set_position((wanted - miner.lacking()) as u64);
            }
        }
        bar.finish_and_clear();
        let puzzles = miner.puzzles();
        save(path, write_bank(&puzzles).as_bytes())?;
        Ok(writeln!(out, "{} puzzles, of the {wanted} wanted", puzzles.len())?)
    }
}

fn entry(Puzzle { theme, rating, state, line, .. }: &Puzzle) -> serde_json::Value {
    let [black, white] = Colour::BOTH.map(|colour| {
        let stones = state.board().stones().filter(|stone| stone.1 == colour);
        stones.map(|stone| stone.0.to_string()).collect::<Vec<_>>()
    });
    json!({
        "rule": state.rule().to_string(),
        "size": state.size().get(),
        "black": black,
        "white": white,
        "to_move": state.turn().to_string(),
        "goal": if theme.is_defence() { "defend" } else { "win" },
        "theme": theme.name(),
        "rating": rating,
        "line": names(line),
    })
}
