//! Piskvork's `.psq`, and Gomotur's `.rec`, which it grew out of.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0     the size, a cursor, and 1 if the second player began
//! 8,8,1500                      a move: x and y from 1 at the top left, and its milliseconds
//! homo-Ann                      the two players
//! pbrain-bot.exe
//! -1                            a closing code
//! 2,Renju                       the Gomocup's judge adds the winner and the league
//! ```

mod move_lines;
mod rec;

use gomoku_rules::{Colour, Rule};
use move_lines::{EXAMPLE_MOVE, is_closing_code, player_name, read_moves, split_numbered};
pub use rec::{find_rec_start, read_rec, resembles_rec};

use crate::reading::{Input, RecordBuilder};
use crate::writing::{flatten, text};
use crate::{GameResult, Loss, Losses, ReadError, Record, WriteError, scan};

/// The number of the first row and the first column.
const ORIGIN: isize = 1;

/// What follows the word `Piskvorky`, if `line` is a header.
fn header_fields(line: &str) -> Option<&str> {
    let fields = scan::trim(scan::strip_prefix(line, "piskvorky")?);
    let (width, rest) = scan::split_while(fields, scan::is_digit);
    (!width.is_empty() && scan::starts_with(rest, "x")).then_some(fields)
}

/// The offset of the first header in `text`.
pub fn find_start(text: &str) -> Option<usize> {
    let header = scan::lines(text).find(|line| header_fields(line).is_some())?;
    Some(scan::offset(text, header))
}

/// Takes the next game from `input`, and reads it.
pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let mut lines = scan::lines(input.take_game(find_start));
    let header = lines.next().unwrap_or(input.rest);
    let mut fields = header_fields(header).unwrap_or(header).split(scan::any_form_of(','));
    let size = scan::size(fields.next().unwrap_or(header));
    // The cursor's field is skipped. A 1 after it says that the second player began, and so has
    // Black.
    let is_second_player_black = fields.nth(1).and_then(scan::number) == Some(1);

    let mut builder = RecordBuilder::new(size.map_err(|cause| input.error_at(header, cause))?);
    let after_moves = read_moves(input, lines, ORIGIN, &mut builder)?;
    let footer = Footer::read(input, after_moves)?;

    let record = Record { stated_result: footer.result, ..builder.finish(footer.rule) };
    // A lone name could be either player's, so it is not used.
    let [first, second] = footer.names[..] else {
        for line in footer.names {
            input.warn_stray(line);
        }
        return Ok(record);
    };
    let (black, white) = if is_second_player_black { (second, first) } else { (first, second) };
    Ok(record.with_names(player_name(black), player_name(white)))
}

/// What the lines after the moves say.
#[derive(Default)]
struct Footer<'a> {
    names: Vec<&'a str>,
    rule: Option<Rule>,
    result: Option<GameResult>,
}

impl<'a> Footer<'a> {
    /// Reads the names, which come before the closing code, and then the judge's line after it.
    fn read(
        input: &mut Input,
        mut lines: impl Iterator<Item = &'a str>,
    ) -> Result<Self, ReadError> {
        let mut footer = Self::default();
        for line in lines.by_ref().take_while(|line| !is_closing_code(line)) {
            let is_damaged_move = scan::numbers(line).is_some() || split_numbered(line).is_some();
            if is_damaged_move {
                return Err(input.expected_like(EXAMPLE_MOVE, line));
            }
            if footer.names.len() < 2 {
                footer.names.push(line);
            } else {
                input.warn_stray(line);
            }
        }
        for line in lines.filter(|line| !is_closing_code(line)) {
            match split_numbered(line) {
                Some((winner, league)) if league.starts_with(char::is_alphabetic) => {
                    // The Gomocup's leagues are named after their rules.
                    footer.rule = scan::rule(league);
                    // The number names an engine and not a colour, so only 0, which is a draw,
                    // gives a result.
                    footer.result = (winner == 0).then_some(GameResult::Draw);
                }
                _ => input.warn_stray(line),
            }
        }
        Ok(footer)
    }
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<String, WriteError> {
    let size = record.game.start().size();
    let mut file = format!("Piskvorky {size}, 0:0, 0\r\n");
    for stone in flatten::stones_in_turn(record, losses)? {
        let (x, y) = size.top_down(stone.point);
        // Piskvork keeps a time in 32 bits.
        let milliseconds = stone.took.unwrap_or_default().as_millis().min(i32::MAX as u128);
        file += &format!("{},{},{milliseconds}\r\n", x + 1, y + 1);
    }

    let black = text::one_line(&record.name(Colour::Black), losses);
    let white = text::one_line(&record.name(Colour::White), losses);
    if !scan::trim(&black).is_empty() || !scan::trim(&white).is_empty() {
        file += &player_line(scan::trim(&black), "1", losses);
        file += &player_line(scan::trim(&white), "2", losses);
    }
    // This is the closing code.
    file += "-1\r\n";
    Ok(file)
}

/// The line for a player, who goes by `number` if they have no name.
fn player_line(name: &str, number: &str, losses: &mut Losses) -> String {
    let line =
        format!("{}{}", move_lines::PERSON_PREFIX, if name.is_empty() { number } else { name });
    let name_read_back = scan::clean_field(player_name(&line));
    if name_read_back != name {
        losses.insert(Loss::Characters);
    }
    line + "\r\n"
}
