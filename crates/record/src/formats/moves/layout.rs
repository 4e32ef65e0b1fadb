//! How the lines of a typed move list make up games, which only the whole file can show.
//!
//! Three lines of moves may be three games, or one game that an editor has wrapped.

use std::collections::HashMap;

use gomoku_rules::{Point, Size};

use super::line::{self, LineKind, has_moves, named_size, points, tokens};
use crate::reading::Input;
use crate::scan::{self, Token, TokenKind};
use crate::{ContentError, LeftOut, ReadError};

/// The boards that people play on, for a list that does not name its own.
const USUAL_SIZES: [usize; 4] = [15, 19, 20, 22];
/// A line with fewer moves is not taken for a game of its own.
const SHORTEST_GAME: usize = 3;

/// What holds for all games of a file.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Size,
    /// Whether each line of moves is a whole game. Otherwise a game may run over several lines.
    pub is_one_game_a_line: bool,
    /// Whether the moves in web addresses are played. They are not if the file also has moves typed
    /// out, since a link then only says where those came from.
    follows_links: bool,
}

impl Layout {
    /// Looks through all of `input` without taking any, and warns of whatever had to be guessed.
    pub fn of(input: &mut Input, given_size: Option<Size>) -> Result<Self, ReadError> {
        let text = input.rest;
        // A clean line is a line of moves with no typing mistake in it.
        let has_typed_moves = line::has_a_clean_line(text);
        let follows_links = !has_typed_moves;
        let move_lines: Vec<_> = scan::lines(text)
            .filter_map(|line| match line::classify(line) {
                LineKind::Moves(moves) if has_moves(moves) => Some(moves),
                LineKind::Link(moves) if follows_links => Some(moves),
                _ => None,
            })
            .collect();
        let size = match scan::lines(text).find_map(named_size) {
            Some(named) => scan::size(named).map_err(|cause| input.error_at(named, cause))?,
            None => given_size.unwrap_or_else(|| guess_size(input, &move_lines)),
        };
        // Each link holds a whole game.
        let is_one_game_a_line = follows_links || are_separate_games(input, &move_lines);
        Ok(Self { size, is_one_game_a_line, follows_links })
    }

    /// What `line` is in this file, where a link may count as moves.
    pub fn classify(self, line: &str) -> LineKind<'_> {
        match line::classify(line) {
            LineKind::Link(moves) if self.follows_links => LineKind::Moves(moves),
            other => other,
        }
    }

    /// The length in bytes of the game that `text` begins with, and so the offset of the next game.
    ///
    /// A game ends before a line of moves that starts afresh: after a result, with move number 1,
    /// or with the same first stone. Any title above that line belongs to the next game.
    pub fn game_length(self, text: &str) -> usize {
        let mut has_seen_moves = false;
        let mut first_stone = None;
        let mut has_result = false;
        // The first line of prose since the last line of moves, which may be the next game's title.
        let mut title = None;
        for line in scan::lines(text) {
            // Only a line of moves gets past this `match`. Any other line is noted as a result or
            // as a possible title, and skipped.
            let moves = match self.classify(line) {
                LineKind::Moves(moves) if has_moves(moves) => moves,
                // Where each line is a game, a mistyped line is one too.
                LineKind::Mistyped(_) if self.is_one_game_a_line => line,
                // This line has only move numbers or a result.
                LineKind::Moves(numbers) => {
                    has_result = has_result || has_score(numbers);
                    continue;
                }
                _ => {
                    title = title.or(Some(line));
                    continue;
                }
            };
            if !has_seen_moves {
                has_seen_moves = true;
                first_stone = first_point(moves);
            } else if self.is_one_game_a_line || has_result || starts_again(moves, first_stone) {
                return scan::offset(text, title.unwrap_or(line));
            }
            has_result = has_score(moves);
            title = None;
        }
        text.len()
    }
}

/// Whether `line` has a result, such as `1-0`.
fn has_score(line: &str) -> bool {
    tokens(line).any(Token::is_score)
}

fn could_be_whole_game(line: &str) -> bool {
    points(line).count() >= SHORTEST_GAME
}

fn first_point(line: &str) -> Option<Point> {
    tokens(line).find_map(Token::point)
}

/// Whether `line` begins with move number 1, or with the game's `first_stone`.
fn starts_again(line: &str, first_stone: Option<Point>) -> bool {
    let is_numbered_one =
        tokens(line).next().is_some_and(|token| token.kind == TokenKind::Number(1));
    is_numbered_one || (first_point(line) == first_stone && could_be_whole_game(line))
}

/// The first of the usual sizes on which all the moves fit. Any but 15x15 gets a warning.
fn guess_size(input: &mut Input, lines: &[&str]) -> Size {
    let reach = |point: Point| point.column().max(point.row());
    let all_points = lines.iter().flat_map(|line| points(line));
    let Some((farthest, written)) = all_points.max_by_key(|&(point, _)| reach(point)) else {
        return Size::DEFAULT;
    };
    let mut usual_sizes = USUAL_SIZES.into_iter().filter_map(|side| Size::new(side).ok());
    let size = usual_sizes.find(|size| size.contains(farthest)).unwrap_or(Size::DEFAULT);
    if size != Size::DEFAULT {
        input.warn(written, ContentError::GuessedSize(size), LeftOut::Nothing);
    }
    size
}

/// Whether each line is a game of its own. If all lines but the last are long enough to be games,
/// they are separate games if they share a point, and otherwise one game that was wrapped.
fn are_separate_games(input: &mut Input, lines: &[&str]) -> bool {
    let [first, .., last] = lines else {
        return false;
    };
    // Move numbers and results show where a game ends, and leave nothing to guess. A single
    // number may only count the games, so it takes two to show that the moves are numbered.
    let is_numbered = |line: &&str| tokens(line).filter(|token| token.is_number()).count() > 1;
    let could_be_game_or_part = |line: &&str| could_be_whole_game(line) && !has_score(line);
    let all_but_last = &lines[..lines.len() - 1];
    if lines.iter().any(is_numbered) || !all_but_last.iter().all(could_be_game_or_part) {
        return false;
    }

    match first_two_repeats(lines)[..] {
        [] => {
            if could_be_whole_game(last) {
                input.warn(first, ContentError::LinesJoined, LeftOut::Nothing);
            }
            false
        }
        // A single shared point in mid-line could also be a typing mistake in one wrapped game, so
        // the user is warned.
        [Repeat { point, written, begins_line: false }] => {
            input.warn(written, ContentError::LinesParted(point), LeftOut::Nothing);
            true
        }
        _ => true,
    }
}

/// A point that an earlier line has too.
struct Repeat<'a> {
    point: Point,
    /// The point as the later line spells it.
    written: &'a str,
    begins_line: bool,
}

/// The first two points of `lines` that an earlier line has too, or as many as there are.
fn first_two_repeats<'a>(lines: &[&'a str]) -> Vec<Repeat<'a>> {
    let mut first_line_with = HashMap::new();
    let mut repeats = Vec::new();
    for (line_index, line) in lines.iter().enumerate() {
        for (index, (point, written)) in points(line).enumerate() {
            let first_line = *first_line_with.entry(point).or_insert(line_index);
            if first_line != line_index && repeats.len() < 2 {
                repeats.push(Repeat { point, written, begins_line: index == 0 });
            }
        }
    }
    repeats
}
