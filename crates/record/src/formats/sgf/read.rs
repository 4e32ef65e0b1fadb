//! Reading one SGF game: following its round brackets, and recovering from damage.
//!
//! A fault costs as little as it can. A bad label costs only itself, a bad move costs the rest of
//! its branch, and only a fault in the board or the limits costs the whole game.

use gomoku_rules::{ActionError, Size, SizeError};

use super::lexer::{Lexeme, LexemeKind, Lexer};
use super::node::{LocatedError, NamedValue, PartialGame};
use super::offers::with_offers_as_steps;
use crate::error::excerpt;
use crate::reading::Input;
use crate::reading::other_games::{self, SgfClues};
use crate::{ContentError, Expected, LeftOut, ReadError, ReadLimit, Record, scan};

/// The value of `GM` that Go editors write, whatever the game is.
const GO: usize = 1;
/// The size of Go's usual board.
const GO_LINES: usize = 19;

/// Takes the next game from `input`, and reads it. A game that names no size is on a 15x15 board,
/// unless its stones need Go's.
pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let start = input.rest;
    let lexer = Lexer::new(start);
    let stone_on_go_board = first_stone_needing_go_board(lexer.clone());
    let size = match stone_on_go_board {
        Some(_) => Size::new(GO_LINES).expect("Go's board is within the limits"),
        None => Size::DEFAULT,
    };
    let mut reader = Reader {
        input,
        lexer,
        game: PartialGame::new(size),
        node_values: Vec::new(),
        first_fault: None,
    };

    let outcome = reader.read_tree();
    if outcome.is_err() {
        reader.skip_rest_of_game();
    }
    reader.input.rest = reader.lexer.rest;
    if let Err(error) = outcome {
        return Err(reader.game_error(error));
    }
    // If faults have left the game with no move at all, the first of them becomes its error.
    if !reader.game.builder.has_steps()
        && let Some(fault) = reader.first_fault.take()
    {
        return Err(reader.game_error(fault));
    }
    if let Some(stone) = stone_on_go_board
        && !reader.game.has_size
    {
        reader.input.warn(stone, ContentError::GuessedSize(size), LeftOut::Nothing);
    }
    reader.finish(start)
}

/// The first stone of the main line that is off a 15x15 board and on Go's, unless `SZ` comes before
/// it.
fn first_stone_needing_go_board(lexer: Lexer<'_>) -> Option<&str> {
    // Only the start of a long game is looked at.
    const MOST_VALUES: usize = 400;
    let main_line = lexer.take_while(|lexeme| lexeme.kind != LexemeKind::Close);
    let values = main_line.filter_map(|lexeme| Some((lexeme.property_name()?, lexeme.text)));
    for (name, value) in values.take(MOST_VALUES) {
        match name.as_ref() {
            "SZ" => return None,
            "B" | "W" | "AB" | "AW" => {
                let farthest_line = value.chars().filter_map(scan::column).max().unwrap_or(0);
                if (Size::DEFAULT.get()..GO_LINES).contains(&farthest_line) {
                    return Some(value);
                }
            }
            // No other property says anything about the board's size.
            _ => {}
        }
    }
    None
}

/// One game, while it is being read.
struct Reader<'a, 'input> {
    input: &'input mut Input<'a>,
    lexer: Lexer<'a>,
    game: PartialGame<'a>,
    /// The values of the node that is being read. One list serves all nodes, to spare allocations.
    node_values: Vec<NamedValue<'a>>,
    /// The first fault that has cost a branch, or has cut the game short.
    first_fault: Option<LocatedError<'a>>,
}

impl<'a> Reader<'a, '_> {
    /// Reads up to the bracket that closes the game. An error is a fault that costs all of it.
    fn read_tree(&mut self) -> Result<(), LocatedError<'a>> {
        loop {
            let before = self.lexer.clone();
            let Some(lexeme) = self.lexer.next() else {
                self.warn_cut_short();
                return Ok(());
            };
            match lexeme.kind {
                LexemeKind::Open if self.is_at_next_game() => {
                    self.lexer = before;
                    self.warn_cut_short();
                    return Ok(());
                }
                LexemeKind::Open => self.open_bracket(lexeme.text)?,
                LexemeKind::Close => {
                    self.close_bracket();
                    if self.game.bracket_depths.is_empty() {
                        return Ok(());
                    }
                }
                LexemeKind::Node => self.read_node()?,
                // This begins a node that lacks its semicolon.
                LexemeKind::Value { .. } | LexemeKind::Stray => {
                    self.lexer = before;
                    self.read_node()?;
                }
            }
        }
    }

    fn open_bracket(&mut self, text: &'a str) -> Result<(), LocatedError<'a>> {
        let depths = &mut self.game.bracket_depths;
        depths.push(self.game.builder.game.depth());
        ReadLimit::Nesting.check(depths.len()).map_err(|cause| LocatedError { text, cause })
    }

    /// Goes back to where the bracket opened. The first bracket to close also ends the main line,
    /// since `end_main_line` does nothing on later calls.
    fn close_bracket(&mut self) {
        let depth = self.game.bracket_depths.pop().unwrap_or(0);
        self.game.builder.game.end_main_line();
        self.game.builder.game.back_to(depth);
    }

    /// Whether the bracket just passed opens another game, which shows that this one is cut short.
    fn is_at_next_game(&self) -> bool {
        // A variation may name players, but not after moves that other players have made.
        let names_other_players = self.game.builder.game.depth() > 0
            && self.game.info.has_players()
            && self.lexer.names_in_next_node().any(|name| name == "PB" || name == "PW");
        let has_begun = self.game.has_size || self.game.builder.has_steps();
        names_other_players || (has_begun && self.lexer.is_at_root_node())
    }

    fn warn_cut_short(&mut self) {
        self.warn_of_fault(
            LocatedError { text: self.lexer.rest, cause: ContentError::CutShort },
            LeftOut::Nothing,
        );
    }

    /// Warns of `fault`, and remembers it if it is the first.
    fn warn_of_fault(&mut self, fault: LocatedError<'a>, left_out: LeftOut) {
        self.input.warn(fault.text, fault.cause.clone(), left_out);
        self.first_fault.get_or_insert(fault);
    }

    /// Reads one node. If that has a bad move, the rest of its branch is passed over.
    fn read_node(&mut self) -> Result<(), LocatedError<'a>> {
        self.gather_node_values()?;
        let Err(fault) = self.game.read_node(&mut self.node_values, self.input) else {
            return Ok(());
        };
        if costs_the_game(&fault.cause) {
            return Err(fault);
        }
        self.warn_of_fault(fault, LeftOut::Branch);
        self.lexer.skip_to_close(1);
        Ok(())
    }

    /// Takes all up to the next bracket or semicolon. Stray text is warned of once in a node.
    fn gather_node_values(&mut self) -> Result<(), LocatedError<'a>> {
        self.node_values.clear();
        let mut has_warned_of_stray = false;
        let mut ahead = self.lexer.clone();
        while let Some(lexeme) = ahead.next() {
            match lexeme.kind {
                LexemeKind::Open | LexemeKind::Close | LexemeKind::Node => break,
                LexemeKind::Value { lacks_closing_bracket, .. } => {
                    if lacks_closing_bracket {
                        self.input.warn(lexeme.text, ContentError::Unclosed, LeftOut::Nothing);
                    }
                    self.add_node_value(lexeme)?;
                }
                LexemeKind::Stray if has_warned_of_stray => {}
                LexemeKind::Stray => {
                    let stray = excerpt(scan::rest_from(self.lexer.rest, lexeme.text));
                    self.input.warn(lexeme.text, ContentError::Stray(stray), LeftOut::Item);
                    has_warned_of_stray = true;
                }
            }
            self.lexer = ahead.clone();
        }
        Ok(())
    }

    fn add_node_value(&mut self, lexeme: Lexeme<'a>) -> Result<(), LocatedError<'a>> {
        let name = lexeme.property_name().unwrap_or_default();
        self.node_values.push(NamedValue { name, value: lexeme.text });
        let checked = ReadLimit::Values.check(self.node_values.len());
        checked.map_err(|cause| LocatedError { text: lexeme.text, cause })
    }

    /// Goes past the bracket that closes this game, or up to the next game if that comes first.
    fn skip_rest_of_game(&mut self) {
        self.lexer.skip_to_close(self.game.bracket_depths.len());
        if scan::starts_with(self.lexer.rest, ")") {
            self.lexer.next();
        }
    }

    /// The error for a `fault` that costs the whole game.
    fn game_error(&self, fault: LocatedError) -> ReadError {
        // A file that calls itself Go, on a board too small for us, is named as Go and not as
        // damaged.
        let is_too_small = match fault.cause {
            ContentError::Size(SizeError { lines }) => lines < Size::MIN.get(),
            _ => false,
        };
        if is_too_small && self.game.game_number == Some(GO) {
            return self.input.error_at(fault.text, ContentError::OtherGame("Go".into()));
        }
        self.input.error_at(fault.text, fault.cause)
    }

    /// Makes the record, unless the game turns out to be Go. `start` is the text from where it
    /// begins.
    fn finish(self, start: &str) -> Result<Record, ReadError> {
        let Self { input, mut game, first_fault, .. } = self;
        if !game.has_first_turn {
            game.builder.guess_first_turn(input, start);
        }
        let record = with_offers_as_steps(game.info.into_record(game.builder, input));

        // `GM[4]` is five in a row, and several Renju programs write 5.
        let has_gomoku_number = matches!(game.game_number, Some(4 | 5));
        let has_gomoku_size = game.has_size && record.game.start().size() == Size::DEFAULT;
        let replays_a_point = first_fault.is_some_and(|fault| {
            matches!(fault.cause, ContentError::Illegal(ActionError::Occupied(_)))
        });
        let clues = SgfClues { replays_a_point, names_its_size: game.has_size };
        if !has_gomoku_number && !has_gomoku_size && other_games::is_go(&record, &clues) {
            return Err(input.error_at(start, ContentError::OtherGame("Go".into())));
        }
        Ok(record)
    }
}

/// Whether a fault keeps the whole game from being read, and not only one branch.
fn costs_the_game(cause: &ContentError) -> bool {
    matches!(
        cause,
        ContentError::Limit(_)
            | ContentError::OtherGame(_)
            | ContentError::Size(_)
            | ContentError::NotSquare { .. }
            | ContentError::Expected(Expected::Size, _)
    )
}
