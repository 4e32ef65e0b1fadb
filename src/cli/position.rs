//! A position, as the commands take it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gomoku_rules::{
    Action, ActionError, Board, Colour, Game, Point, Rule, Size, State, parse_moves,
};

use super::records::{GameFile, ReadFlags, encoding, go_back};
use super::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Position (a FILE, or --moves, or --black and --white)")]
pub struct PositionFlags {
    /// A saved game, at its last move
    #[arg(conflicts_with_all = ["moves", "black", "white", "to_move", "size"])]
    file: Option<PathBuf>,
    /// Which game of the FILE [default: 1]
    #[arg(long, value_name = "N", requires = "file", value_parser = values::count::<{ usize::MAX }>)]
    game: Option<usize>,
    /// Take the FILE's game after this many moves
    #[arg(long, value_name = "N", requires = "file")]
    after: Option<usize>,
    /// The FILE's encoding, such as gbk [default: the one it declares, or a guess]
    #[arg(long, value_name = "NAME", requires = "file", value_parser = encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// The moves so far, Black's first, as h8i9g7
    #[arg(long, value_parser = points, conflicts_with_all = ["black", "white", "to_move"])]
    moves: Option<Points>,
    /// Black's stones, in any order and number
    #[arg(long, value_name = "POINTS", value_parser = points)]
    black: Option<Points>,
    /// White's stones
    #[arg(long, value_name = "POINTS", value_parser = points)]
    white: Option<Points>,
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

#[derive(Clone)]
struct Points(Vec<Point>);

fn points(text: &str) -> anyhow::Result<Points> {
    Ok(Points(parse_moves(text)?))
}

pub fn play_moves(rule: Rule, size: Size, moves: &[Point]) -> anyhow::Result<Game> {
    let mut game = Game::new(State::new(rule, size));
    for (&point, number) in moves.iter().zip(1..) {
        game.play(Action::Place(point)).with_context(|| format!("move {number}, {point}"))?;
    }
    Ok(game)
}

impl PositionFlags {
    /// The game that leads to the position.
    pub fn game(&self) -> anyhow::Result<Game> {
        let (rule, size) = (self.rule.unwrap_or_default(), self.size.unwrap_or(Size::DEFAULT));
        match (&self.file, &self.moves) {
            (Some(path), _) => self.in_file(path),
            (_, Some(Points(moves))) => play_moves(rule, size, moves).context("--moves"),
            _ => self.set_up(rule, size).map(Game::new),
        }
    }

    /// The position, and who is to move in it.
    pub fn read(&self) -> anyhow::Result<(State, Colour)> {
        let state = self.game()?.state().clone();
        let Some(to_move) = state.to_move() else {
            let way_out = if self.file.is_some() { "; --after N goes back" } else { "" };
            bail!("{}{way_out}", ActionError::GameOver);
        };
        Ok((state, to_move))
    }

    fn in_file(&self, path: &Path) -> anyhow::Result<Game> {
        let mut flags = ReadFlags::default();
        (flags.rule, flags.encoding) = (self.rule, self.encoding);
        let mut record = GameFile::open(path, &flags)?.game(self.game.unwrap_or(1))?;
        self.after.map_or(Ok(()), |moves| go_back(&mut record, moves))?;
        record.game.go_to(record.end());
        if let Some(rule) = self.rule {
            record.game.change_rule(rule);
        }
        Ok(record.game)
    }

    fn set_up(&self, rule: Rule, size: Size) -> anyhow::Result<State> {
        let [black, white] =
            [&self.black, &self.white].map(|p| p.as_ref().map_or(&[][..], |p| &p.0));
        let mut board = Board::new(size);
        for (colour, points) in [(Colour::Black, black), (Colour::White, white)] {
            for &point in points {
                ensure!(size.contains(point), "--{colour}: {}", ActionError::OffBoard(point, size));
                ensure!(board.is_free(point), "--{colour}: {}", ActionError::Occupied(point));
                board.set(point, Some(colour));
            }
        }
        let by_count = board.turn_by_count();
        Ok(State::set_up(rule, board, self.to_move.unwrap_or(by_count)))
    }
}
