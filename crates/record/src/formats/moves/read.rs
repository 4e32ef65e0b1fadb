//! Playing the lines of one game of a typed move list.

use gomoku_rules::{Action, Colour};

use super::layout::Layout;
use super::line::{self, LineKind, Stretch};
use crate::error::excerpt;
use crate::reading::{Input, RecordBuilder};
use crate::scan::{self, Token, TokenKind};
use crate::{ContentError, GameResult, LeftOut, ReadError, Record};

/// Reads the next game. An error costs the lines up to where another game is seen to begin.
pub fn read_next(input: &mut Input, layout: Layout) -> Option<Result<Record, ReadError>> {
    let text = input.take(layout.game_length(input.rest));
    if scan::trim(text).is_empty() {
        return None;
    }
    let reader = Reader {
        input,
        layout,
        builder: RecordBuilder::new(layout.size),
        title: None,
        result: None,
        next_colour: None,
    };
    Some(reader.read_game(text))
}

/// One game, while its lines are being read.
struct Reader<'a, 'input> {
    input: &'input mut Input<'a>,
    layout: Layout,
    builder: RecordBuilder,
    title: Option<&'a str>,
    result: Option<GameResult>,
    /// The colour that the line has named for its next move, as in `Black: h8`.
    next_colour: Option<Colour>,
}

impl<'a> Reader<'a, '_> {
    fn read_game(mut self, text: &'a str) -> Result<Record, ReadError> {
        for line in scan::lines(text) {
            match self.layout.classify(line) {
                LineKind::Moves(moves) => {
                    self.read_moves(moves)?;
                    // The moves may have come from a link, and any words beside it are worth
                    // keeping.
                    let has_words_beside_link =
                        line::linked_moves(line).is_some() && line.contains(char::is_whitespace);
                    if has_words_beside_link {
                        self.builder.add_comment(line);
                    }
                }
                LineKind::Link(_) => self.builder.add_comment(line),
                LineKind::Mistyped(word) => {
                    return Err(self.input.error_at(word, ContentError::not_a_point(word)));
                }
                LineKind::Prose => self.read_prose(line)?,
            }
        }
        if !self.builder.has_steps() && !line::resembles(text) {
            return Err(ReadError::NoGame);
        }
        let title = scan::clean_field(self.title.unwrap_or_default());
        Ok(Record { title, stated_result: self.result, ..self.builder.finish(None) })
    }

    /// The first prose above the moves is the title, and any other is left out. Prose with points
    /// in it may be moves, which must never be dropped in silence.
    fn read_prose(&mut self, line: &'a str) -> Result<(), ReadError> {
        let size = line::named_size(line).unwrap_or_default();
        // A line that is only a size has been read by the layout.
        if size == line {
            return Ok(());
        }
        // The end of `20x20` looks like a point.
        let point_count = scan::count_points(line).saturating_sub(scan::count_points(size));
        let is_above_moves = !self.builder.has_steps();
        // A title may name one point, as in "D4 opening".
        let most_points = if is_above_moves { 1 } else { 0 };
        if point_count > most_points {
            return Err(self.input.expected_like("h8 i9", line));
        }
        if !is_above_moves || self.title.is_some() {
            self.input.warn_stray(line);
            return Ok(());
        }
        if point_count > 0 {
            self.input.warn(line, ContentError::PointInTitle(excerpt(line)), LeftOut::Nothing);
        }
        self.title = Some(line);
        Ok(())
    }

    fn read_moves(&mut self, line: &str) -> Result<(), ReadError> {
        self.next_colour = None;
        for Stretch { moves, comment } in line::stretches(line) {
            // A `}` without its `{` closes a comment that began on an earlier line. The comment's
            // words would be taken for moves, so the game is refused.
            if moves.contains(scan::any_form_of('}')) && self.builder.has_steps() {
                return Err(self.input.expected_like("h8 {a comment on one line}", line));
            }
            warn_of_brackets(self.input, moves);
            for token in scan::tokens(moves) {
                let rest = scan::rest_after(moves, token.text);
                self.read_token(token, rest)
                    .map_err(|cause| self.input.error_at(token.text, cause))?;
            }
            self.builder.add_comment(scan::trim(comment));
        }
        Ok(())
    }

    /// Acts on one token of a line of moves. `rest` is the text that follows it.
    fn read_token(&mut self, token: Token, rest: &str) -> Result<(), ContentError> {
        // Nothing may follow the result.
        if self.result.is_some() {
            return Err(ContentError::Stray(excerpt(token.text)));
        }
        match token.kind {
            TokenKind::Point(point) => self.play(Action::Place(point), token.text, rest)?,
            TokenKind::Word if scan::is_pass(token.text) => {
                self.play(Action::Pass, token.text, rest)?
            }
            TokenKind::Word | TokenKind::Dashes => self.next_colour = scan::colour(token.text),
            TokenKind::Number(number) => self.check_number(number)?,
            TokenKind::Score(result) => self.result = Some(result),
        }
        Ok(())
    }

    fn play(&mut self, action: Action, written: &str, rest: &str) -> Result<(), ContentError> {
        let colour = self.next_colour.take().unwrap_or(self.builder.game.turn());
        self.builder.push_as(colour, action, self.input, written)?;
        // The writer's opinion of the move, such as `!` or `?!`, is kept as a comment.
        let (opinion, _) = scan::split_while(rest, |c| scan::is_one_of(c, "!?"));
        self.builder.add_comment(opinion);
        Ok(())
    }

    /// Checks that `number` fits here. People number each move, each pair of moves, or each game.
    fn check_number(&self, number: usize) -> Result<(), ContentError> {
        let moves = self.builder.game.depth();
        let numbers_move = number == moves + 1;
        let numbers_pair = moves.is_multiple_of(2) && number == moves / 2 + 1;
        let numbers_game = moves == 0 && self.layout.is_one_game_a_line;
        if numbers_move || numbers_pair || numbers_game {
            Ok(())
        } else {
            Err(ContentError::MoveNumber { number, moves })
        }
    }
}

/// Warns if some of `moves` are in brackets, which may hold a variation or only White's replies.
pub fn warn_of_brackets(input: &mut Input, moves: &str) {
    let Some((before, rest)) = scan::split_once(moves, '(') else {
        return;
    };
    let (inside, _) = scan::split_while(rest, |c| scan::to_ascii(c) != ')');
    if scan::count_points(before) > 0 && scan::count_points(inside) > 0 {
        input.warn_once(inside, ContentError::Bracketed, LeftOut::Nothing);
    }
}
