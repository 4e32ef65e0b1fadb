//! `gomoku-cli puzzles`: lists the built-in puzzles, or *mines* new ones, by searching games for
//! positions that make good puzzles. The *bank* is the whole collection, and a *shard* is a file of
//! games from `selfplay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gomoku_coach::position;
use gomoku_coach::puzzle::{Miner, PositionToMine, Puzzle, Theme, bank, write_bank};
use gomoku_engine::Stop;
use gomoku_lab::corpus::Corpus;
use gomoku_lab::shard::SearchedGame;
use gomoku_rules::{Colour, Size};
use serde_json::json;

use crate::cli::files::save;
use crate::cli::flags::OverwriteFlag;
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::{point_names, print_json, progress_bar, stone_names};
use crate::cli::values;

/// The most games that the lowest level plays for each puzzle that is wanted of a theme.
const BEGINNERS_GAMES_PER_PUZZLE: usize = 100;

/// List the built-in puzzles, or mine proved ones from the 15x15 games of `selfplay`
///
/// Mining looks for twelve themes, and rates each puzzle by the levels that solve it. Ctrl-C keeps
/// what has been found.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli puzzles --list --json
  gomoku-cli puzzles shard-1.bin --out puzzles.txt")]
pub struct PuzzlesArgs {
    /// Files that `selfplay` wrote
    #[arg(required_unless_present = "list")]
    shards: Vec<PathBuf>,
    /// Where to write the puzzles
    #[arg(long, value_name = "FILE", required_unless_present = "list")]
    out: Option<PathBuf>,
    /// How many of each theme
    #[arg(long, default_value_t = 30, value_parser = values::count::<100_000>)]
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
    overwrite: OverwriteFlag,
}

impl PuzzlesArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        // `clap` lets through either `--out` or `--list`, and never both.
        if let Some(path) = &self.out {
            return self.mine(path, out);
        }
        if self.json {
            let puzzles: Vec<_> = bank().iter().map(puzzle_as_json).collect();
            return print_json(out, &json!({ "puzzles": puzzles }));
        }
        for puzzle in bank() {
            print_puzzle(puzzle, out)?;
        }
        Ok(())
    }

    /// Mines the lowest level's games and then the shards, and writes the puzzles to `path`.
    fn mine(&self, path: &Path, out: &mut impl Write) -> anyhow::Result<()> {
        let corpus = Corpus::open(&self.shards)?;
        self.overwrite.check(path, &self.shards)?;
        let wanted = self.each * Theme::MINED.len();
        let bar = progress_bar(wanted as u64);
        let stop = stop_on_ctrl_c()?;

        let mut miner = Miner::new(self.each);
        if self.keep {
            for puzzle in bank() {
                miner.keep(puzzle.clone());
            }
        }
        // The two easiest themes are found only in the lowest level's games, so those come first.
        for seed in 0..BEGINNERS_GAMES_PER_PUZZLE * self.each {
            if !miner.wants_quick_wins() || stop.is_raised() {
                break;
            }
            miner.mine_beginners_game(seed as u64, &stop);
        }
        for game in corpus.games() {
            let game = game?;
            if miner.lacking() == 0 || stop.is_raised() {
                break;
            }
            if game.size == Size::DEFAULT {
                mine_game(&mut miner, &game, &stop);
                bar.set_position((wanted - miner.lacking()) as u64);
            }
        }
        bar.finish_and_clear();

        let puzzles = miner.into_puzzles();
        save(path, write_bank(&puzzles).as_bytes())?;
        writeln!(out, "{} puzzles, of the {wanted} wanted", puzzles.len())?;
        Ok(())
    }
}

fn mine_game(miner: &mut Miner, game: &SearchedGame, stop: &Stop) {
    let mut positions = Vec::new();
    for searched in game.positions() {
        positions.push(PositionToMine {
            state: searched.state,
            best_move: searched.best,
            score: searched.score,
        });
    }
    miner.mine_game(&positions, stop);
}

fn print_puzzle(puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    let theme = puzzle.theme.name();
    let rating = puzzle.rating.unwrap_or_default();
    let position = position::write(&puzzle.state);
    let solution = point_names(&puzzle.line).join(" ");
    writeln!(out, "{theme:<12} {rating:>4}  {position}: {solution}")
}

fn puzzle_as_json(puzzle: &Puzzle) -> serde_json::Value {
    let Puzzle { theme, rating, state, line, .. } = puzzle;
    json!({
        "rule": state.rule().to_string(),
        "size": state.size().get(),
        "black": stone_names(state.board(), Colour::Black),
        "white": stone_names(state.board(), Colour::White),
        "to_move": state.turn().to_string(),
        "goal": if theme.is_defence() { "defend" } else { "win" },
        "theme": theme.name(),
        "rating": rating,
        "line": point_names(line),
    })
}
