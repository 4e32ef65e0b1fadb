//! The numbered pairs of moves below the tags of tagged text: `1. h8 i9 2. j10 black 3. k11 1-0`.
//!
//! Each pair has two *slots*, one for each seat. A slot holds a stone, a pass, the word for a
//! colour that is chosen, or `--` where a seat does nothing.

use gomoku_rules::{Action, Colour, OpeningRule, Point, Size};

use crate::formats::moves::warn_of_brackets;
use crate::reading::{Input, RecordBuilder};
use crate::scan::{self, Token, TokenKind};
use crate::{ContentError, GameResult, ReadError};

/// Under Swap2 a colour is chosen after three stones, or after five if that first choice is waived.
const STONES_BEFORE_CHOICE: usize = 3;
const STONES_BEFORE_LATE_CHOICE: usize = 5;

/// A game's moves, as far as they have been read.
pub struct MoveText {
    pub builder: RecordBuilder,
    /// The result that ends the moves. Its first score is the first seat's.
    pub score: Option<GameResult>,
    /// Whether the seats have swapped colours by an opening rule that is not Swap2, so that the
    /// game has no step to show for it.
    pub is_swapped_without_rule: bool,
    /// How many stones are on the board when a colour is chosen, if the game opens by Swap2.
    swap2_stones: Option<usize>,
    /// How many slots have been read.
    slots_filled: usize,
}

impl MoveText {
    pub fn read(input: &mut Input, text: &str, size: Size) -> Result<Self, ReadError> {
        let swap2_stones = stones_before_choice(text)
            .filter(|&stones| matches!(stones, STONES_BEFORE_CHOICE | STONES_BEFORE_LATE_CHOICE));
        let opening = if swap2_stones.is_some() { OpeningRule::Swap2 } else { OpeningRule::Free };
        let mut move_text = Self {
            builder: RecordBuilder::with_opening_rule(size, opening),
            score: None,
            is_swapped_without_rule: false,
            swap2_stones,
            slots_filled: 0,
        };
        for (moves, comment) in moves_and_comments(text) {
            warn_of_brackets(input, moves);
            for token in scan::tokens(moves) {
                if move_text.score.is_some() {
                    input.warn_stray(scan::rest_from(text, token.text));
                    return Ok(move_text);
                }
                move_text.read_token(token).map_err(|cause| input.error_at(token.text, cause))?;
            }
            move_text.builder.add_comment(scan::trim(comment));
        }
        Ok(move_text)
    }

    fn read_token(&mut self, token: Token) -> Result<(), ContentError> {
        match token.kind {
            // A pair's number is the one token that fills no slot.
            TokenKind::Number(number) => return self.check_pair_number(number),
            TokenKind::Score(result) => self.score = Some(result),
            TokenKind::Point(point) => self.place(point)?,
            // The seat does nothing, which fills its slot all the same.
            TokenKind::Dashes => {}
            TokenKind::Word if scan::is_pass(token.text) => self.builder.push(Action::Pass)?,
            TokenKind::Word => match chosen_colour(token.text) {
                Some(colour) => self.choose(colour)?,
                None => return Err(ContentError::not_a_point(token.text)),
            },
        }
        self.slots_filled += 1;
        Ok(())
    }

    /// Checks that `number` is that of the current pair. It may stand before either slot, since
    /// files repeat it after a comment.
    fn check_pair_number(&self, number: usize) -> Result<(), ContentError> {
        if number == self.slots_filled / 2 + 1 {
            Ok(())
        } else {
            Err(ContentError::MoveNumber { number, moves: self.slots_filled })
        }
    }

    fn place(&mut self, point: Point) -> Result<(), ContentError> {
        // Under Swap2, the second player may waive the choice of colour and add two stones. The
        // file has no word for that and just goes on with the stones, so the step is put in here.
        let is_choice_late = self.swap2_stones == Some(STONES_BEFORE_LATE_CHOICE);
        if is_choice_late && self.builder.game.depth() == STONES_BEFORE_CHOICE {
            self.builder.push(Action::Waive)?;
        }
        self.builder.push(Action::Place(point))
    }

    /// Plays a choice of colour under Swap2. In any other game, only notes whether it is a swap.
    fn choose(&mut self, colour: Colour) -> Result<(), ContentError> {
        if self.swap2_stones.is_some() {
            return self.builder.push(Action::Choose(colour));
        }
        let colour_of_slot =
            if self.slots_filled.is_multiple_of(2) { Colour::Black } else { Colour::White };
        self.is_swapped_without_rule = colour != colour_of_slot;
        Ok(())
    }
}

/// Cuts `text` into stretches of moves, each with the comment in braces that follows it.
fn moves_and_comments(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(scan::any_form_of('}')).map(|part| scan::split_once(part, '{').unwrap_or((part, "")))
}

fn chosen_colour(word: &str) -> Option<Colour> {
    Colour::BOTH.into_iter().find(|colour| scan::equals(word, &colour.to_string()))
}

/// How many stones come before the first choice of colour, if the opening has one.
fn stones_before_choice(text: &str) -> Option<usize> {
    // A choice is looked for among this many tokens.
    const MOST_OPENING_TOKENS: usize = 16;
    let tokens = moves_and_comments(text).flat_map(|(moves, _)| scan::tokens(moves));
    let mut stones = 0;
    for token in tokens.take(MOST_OPENING_TOKENS) {
        if chosen_colour(token.text).is_some() {
            return Some(stones);
        }
        if token.point().is_some() {
            stones += 1;
        }
    }
    None
}
