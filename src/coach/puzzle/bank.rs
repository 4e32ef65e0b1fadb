//! The built-in puzzles, which `gomoku-cli puzzles` mines.
//!
//! Each is a line of words, for a 15x15 board: the theme, the difficulty, the rule, the side to move,
//! Black's stones, White's stones, and the solution.

use std::sync::LazyLock;

use super::{Puzzle, Theme};
use crate::game::{Board, Colour, Rule, Size, State, parse_moves};

fn name(theme: Theme) -> &'static str {
    match theme {
        Theme::Fours => "fours",
        Theme::Threats => "threats",
        Theme::OnlyDefence => "defence",
        Theme::Trap => "trap",
        Theme::OwnMistake => "mistake",
    }
}

/// By theme, and easiest first.
pub fn bank() -> &'static [Puzzle] {
    static BANK: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let read = |line| read(line).expect("the built-in puzzles are well formed");
        include_str!("bank.txt").lines().map(read).collect()
    });
    &BANK
}

fn read(line: &str) -> Option<Puzzle> {
    let words: Vec<_> = line.split(' ').collect();
    let &[theme, difficulty, rule, to_move, black, white, solution] = &words[..] else {
        return None;
    };
    let mut board = Board::new(Size::DEFAULT);
    for (colour, stones) in [(Colour::Black, black), (Colour::White, white)] {
        parse_moves(stones).ok()?.into_iter().for_each(|point| board.set(point, Some(colour)));
    }
    let rule = Rule::ALL.into_iter().find(|known| known.to_string() == rule)?;
    let to_move = Colour::BOTH.into_iter().find(|known| known.to_string() == to_move)?;
    Some(Puzzle {
        theme: Theme::MINED.into_iter().find(|&known| name(known) == theme)?,
        difficulty: difficulty.parse().ok()?,
        state: State::set_up(rule, board, to_move),
        solution: solution.parse().ok()?,
    })
}

pub fn write_bank(puzzles: &[Puzzle]) -> String {
    let line = |Puzzle { theme, difficulty, state, solution }: &Puzzle| {
        let [black, white] = Colour::BOTH.map(|colour| {
            let stones = state.board().stones().filter(|stone| stone.1 == colour);
            stones.map(|stone| stone.0.to_string()).collect::<String>()
        });
        let (theme, rule, to_move) = (name(*theme), state.rule(), state.to_move()?);
        Some(format!("{theme} {difficulty} {rule} {to_move} {black} {white} {solution}\n"))
    };
    puzzles.iter().filter_map(line).collect()
}
