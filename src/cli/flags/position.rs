//! The flags that give a position: as a saved game, as a list of moves, or as each side's stones.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gomoku_record::Record;
use gomoku_rules::{
    Action, ActionError, Board, Colour, Game, Point, Rule, Size, State, parse_moves,
};

use crate::cli::game_file::{GameFile, ReadFlags, end_after};
use crate::cli::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Position (a FILE, or --moves, or --black and --white)")]
pub struct PositionFlags {
    /// A saved game, at its last move
    #[arg(conflicts_with_all = ["moves", "black", "white", "to_move", "size"])]
    file: Option<PathBuf>,
    /// Which game of the FILE [default: 1]
    #[arg(long, value_name = "N", requires = "file", value_parser = values::any_count)]
    game: Option<usize>,
    /// Take the FILE's game after this many moves
    #[arg(long, value_name = "N", requires = "file")]
    after: Option<usize>,
    /// The FILE's encoding, such as gbk [default: the one it declares, or a guess]
    #[arg(long, value_name = "NAME", requires = "file", value_parser = values::encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// The moves so far, Black's first, as h8i9g7
    #[arg(long, value_parser = PointList::parse, conflicts_with_all = ["black", "white", "to_move"])]
    moves: Option<PointList>,
    /// Black's stones, in any order and number
    #[arg(long, value_name = "POINTS", value_parser = PointList::parse)]
    black: Option<PointList>,
    /// White's stones
    #[arg(long, value_name = "POINTS", value_parser = PointList::parse)]
    white: Option<PointList>,
    /// Who is to move among those stones [default: White if Black has more, else Black]
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = values::colour())]
    to_move: Option<Colour>,
    /// What wins, and what is forbidden [default: the FILE's, or freestyle]
    #[arg(long, ignore_case = true, value_parser = values::rule())]
    rule: Option<Rule>,
    /// Lines on the board, from 9 to 22 [default: 15]
    #[arg(long, value_parser = values::size)]
    size: Option<Size>,
}

/// Several points as the value of one flag. `clap` would take a bare `Vec` for a repeated flag.
#[derive(Clone)]
struct PointList(Vec<Point>);

impl PointList {
    fn parse(text: &str) -> anyhow::Result<Self> {
        Ok(Self(parse_moves(text)?))
    }
}

impl PositionFlags {
    /// The game that leads to the position, with its cursor there.
    pub fn game(&self) -> anyhow::Result<Game> {
        Ok(self.record()?.game)
    }

    /// That game, with whatever else its file says of it, such as its result.
    pub fn record(&self) -> anyhow::Result<Record> {
        if let Some(path) = &self.file {
            return self.record_in_file(path);
        }
        let rule = self.rule.unwrap_or_default();
        let size = self.size.unwrap_or(Size::DEFAULT);
        let game = match &self.moves {
            Some(PointList(moves)) => play_moves(rule, size, moves).context("--moves")?,
            None => Game::new(self.set_up(rule, size)?),
        };
        Ok(Record::study(game))
    }

    /// The position, for a command that looks for a move. It is an error if the game is over.
    pub fn unfinished_state(&self) -> anyhow::Result<State> {
        let state = self.game()?.state().clone();
        if state.to_move().is_none() {
            let advice = if self.file.is_some() { "; --after N goes back" } else { "" };
            bail!("{}{advice}", ActionError::GameOver);
        }
        Ok(state)
    }

    fn record_in_file(&self, path: &Path) -> anyhow::Result<Record> {
        let flags = ReadFlags { rule: self.rule, encoding: self.encoding, ..ReadFlags::default() };
        let mut record = GameFile::open(path, &flags)?.game(self.game.unwrap_or(1))?;
        if let Some(moves) = self.after {
            end_after(&mut record, moves)?;
        }
        record.game.go_to(record.end());
        if let Some(rule) = self.rule {
            record.game.change_rule(rule);
        }
        Ok(record)
    }

    fn set_up(&self, rule: Rule, size: Size) -> anyhow::Result<State> {
        let mut board = Board::new(size);
        for (colour, stones) in [(Colour::Black, &self.black), (Colour::White, &self.white)] {
            let Some(PointList(points)) = stones else { continue };
            for &point in points {
                ensure!(size.contains(point), "--{colour}: {}", ActionError::OffBoard(point, size));
                ensure!(board.is_free(point), "--{colour}: {}", ActionError::Occupied(point));
                board.set(point, Some(colour));
            }
        }
        let to_move = self.to_move.unwrap_or(board.turn_by_count());
        Ok(State::set_up(rule, board, to_move))
    }
}

/// A game of these moves. The error of an illegal move gives its number.
pub fn play_moves(rule: Rule, size: Size, moves: &[Point]) -> anyhow::Result<Game> {
    let mut game = Game::new(State::new(rule, size));
    for (number, &point) in (1..).zip(moves) {
        game.play(Action::Place(point)).with_context(|| format!("move {number}, {point}"))?;
    }
    Ok(game)
}
