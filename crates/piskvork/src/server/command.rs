//! What a manager says to an engine, parsed from one line. The commands that start with `YX` are
//! the extensions of Yixin-Board. `docs/engine.md` describes them all.
//!
//! A *manager* is the program that runs an engine, and Yixin-Board is one. Swap2 and Soosyrv-8 are
//! opening rules. Under the latter, Black offers several *fifth moves*, and White picks one.

use gomoku_rules::{SearchGoal, Size};

use super::error::CommandError;
use super::stones::Owner;
use crate::wire::{WirePoint, parse_numbers, split_first_word};

/// An unknown word is quoted back up to this many characters.
const MAX_QUOTED_CHARS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Asks for the engine's name.
    About,
    /// Starts a game.
    Start(Size),
    /// Starts a game on the same board as the last.
    Restart,
    /// Asks for the first move of the game.
    Begin,
    /// Gives the opponent's move, and asks for the engine's.
    Turn(WirePoint),
    /// Makes the engine play this move.
    Play(WirePoint),
    TakeBack(WirePoint),
    /// Starts a list, which has a point on each line up to `DONE`.
    StartList(ListKind),
    /// Ends a list.
    Done,
    /// Changes a setting.
    Info {
        key: String,
        value: String,
    },
    /// Ends the session.
    End,
    /// Ends the searches that have been asked for.
    Stop,
    /// Says that the manager is Yixin-Board, and asks what the engine can do.
    ShowInfo,
    /// Asks for the points that Renju forbids Black.
    ShowForbidden,
    /// Asks for a move, found by a search with this goal and this many lines.
    Analyse {
        goal: SearchGoal,
        lines: usize,
    },
    /// Lets searches play every point again. See [`ListKind::Block`].
    UnblockAll,
    /// Asks for the step of Swap2 that follows this many stones.
    Swap2Step {
        stones: usize,
    },
    /// Asks for the first three stones under Soosyrv-8.
    SoosyrvOpen,
    /// Makes the engine forget what its searches have found.
    ClearHash,
    /// Asks what the engine's database knows. Ours has none.
    QueryDatabase,
    /// A command of Yixin-Board's that we know but do not carry out.
    Unsupported {
        name: String,
        trailer: Trailer,
    },
}

/// What the points of a list are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListKind {
    /// They are a position, in which the engine is to move.
    Board,
    /// They are a position, which is only to be set up.
    YixinBoard,
    /// They are the stones so far under Swap2.
    Swap2,
    /// They are points that no search is to play.
    Block,
    /// They are blocked points that may be played again.
    Unblock,
    /// They are the stones so far, for a step of Soosyrv-8.
    Soosyrv(SoosyrvStep),
}

/// What Yixin-Board asks for under the opening rule Soosyrv-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SoosyrvStep {
    /// Place the first three stones.
    Open,
    /// Say whether to swap colours after them.
    FirstChoice,
    /// Place the fourth stone, and declare a number of fifth moves.
    Fourth,
    /// Say whether to swap colours after that.
    SecondChoice { fifth_moves: u8 },
    /// Offer the fifth moves.
    Offer { fifth_moves: u8 },
    /// Pick one of the offers, which follow the four stones in the list.
    Pick,
}

/// The lines that follow a command which we do not carry out, and which must be skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trailer {
    /// There are points up to `DONE`.
    Points,
    /// There is one line, with the name of a file.
    FileName,
}

impl Command {
    pub(crate) fn parse(line: &str) -> Result<Self, CommandError> {
        let (name, rest) = split_first_word(line);
        let command = match name.to_ascii_uppercase().as_str() {
            "ABOUT" => Self::About,
            "START" | "RECTSTART" => Self::Start(parse_size(rest)?),
            "RESTART" => Self::Restart,
            "BEGIN" => Self::Begin,
            "TURN" => Self::Turn(parse_point(rest)?),
            "PLAY" => Self::Play(parse_point(rest)?),
            "TAKEBACK" => Self::TakeBack(parse_point(rest)?),
            "BOARD" => Self::StartList(ListKind::Board),
            "SWAP2BOARD" => Self::StartList(ListKind::Swap2),
            "DONE" => Self::Done,
            "INFO" => {
                let (key, value) = split_first_word(rest);
                Self::Info { key: key.to_ascii_lowercase(), value: value.to_owned() }
            }
            "END" => Self::End,
            "STOP" => Self::Stop,
            _ => Self::parse_yixin(name, rest)?,
        };
        Ok(command)
    }

    fn parse_yixin(name: &str, rest: &str) -> Result<Self, CommandError> {
        let soosyrv = |step| Self::StartList(ListKind::Soosyrv(step));
        let unsupported = |trailer| Self::Unsupported { name: name.to_owned(), trailer };
        let command = match name.to_ascii_uppercase().as_str() {
            "YXBOARD" => Self::StartList(ListKind::YixinBoard),
            "YXSTOP" => Self::Stop,
            "YXSHOWINFO" => Self::ShowInfo,
            "YXSHOWFORBID" => Self::ShowForbidden,
            "YXNBEST" => Self::Analyse { goal: SearchGoal::Best, lines: parse_line_count(rest)? },
            "YXSEARCHDEFEND" => Self::Analyse { goal: SearchGoal::Defences, lines: 1 },
            "YXBALANCEONE" => {
                Self::Analyse { goal: SearchGoal::Balance(parse_score(rest)?), lines: 1 }
            }
            "YXBLOCK" => Self::StartList(ListKind::Block),
            "YXBLOCKUNDO" => Self::StartList(ListKind::Unblock),
            "YXBLOCKRESET" => Self::UnblockAll,
            "YXSWAP2STEP1" => Self::Swap2Step { stones: 0 },
            "YXSWAP2STEP2" => Self::Swap2Step { stones: 3 },
            "YXSWAP2STEP3" => Self::Swap2Step { stones: 5 },
            "YXHASHCLEAR" => Self::ClearHash,
            "YXSOOSORVSTEP1" => Self::SoosyrvOpen,
            "YXSOOSORVSTEP2" => soosyrv(SoosyrvStep::FirstChoice),
            "YXSOOSORVSTEP3" => soosyrv(SoosyrvStep::Fourth),
            "YXSOOSORVSTEP4" => {
                soosyrv(SoosyrvStep::SecondChoice { fifth_moves: parse_fifth_move_count(rest)? })
            }
            "YXSOOSORVSTEP5" => {
                soosyrv(SoosyrvStep::Offer { fifth_moves: parse_fifth_move_count(rest)? })
            }
            "YXSOOSORVSTEP6" => soosyrv(SoosyrvStep::Pick),
            "YXQUERYDATABASEALL" | "YXQUERYDATABASEONE" => Self::QueryDatabase,
            "YXSETBESTMOVEDATABASE"
            | "YXCLEARBESTMOVEDATABASE"
            | "YXEDITLABELDATABASE"
            | "YXEDITTVDDATABASE"
            | "YXDELETEDATABASEONE"
            | "YXDELETEDATABASEALL"
            | "YXBLOCKPATH"
            | "YXBLOCKPATHUNDO" => unsupported(Trailer::Points),
            "YXSETDATABASE" | "YXHASHDUMP" | "YXHASHLOAD" | "YXDBTOPOS" | "YXDBTOTXT"
            | "YXTXTTODB" => unsupported(Trailer::FileName),
            _ => return Err(CommandError::Unknown(name.chars().take(MAX_QUOTED_CHARS).collect())),
        };
        Ok(command)
    }
}

impl ListKind {
    /// Reads one line of the list. A position's stones must name their owners. Other points need
    /// not, and then count as the engine's.
    pub(crate) fn parse_item(self, line: &str) -> Result<(WirePoint, Owner), CommandError> {
        let needs_owner = matches!(self, Self::Board | Self::YixinBoard);
        match parse_numbers(line).as_deref() {
            Some(&[x, y, 1]) => Ok((WirePoint { x, y }, Owner::Engine)),
            Some(&[x, y, 2]) => Ok((WirePoint { x, y }, Owner::Opponent)),
            _ if needs_owner => Err(CommandError::malformed("a stone, as x,y,1 or x,y,2", line)),
            _ => Ok((parse_point(line)?, Owner::Engine)),
        }
    }
}

fn parse_point(text: &str) -> Result<WirePoint, CommandError> {
    WirePoint::parse(text).ok_or_else(|| CommandError::malformed("a point, as x,y", text))
}

/// Reads a board's size: one number, or a width and a height.
fn parse_size(text: &str) -> Result<Size, CommandError> {
    match parse_numbers(text).as_deref() {
        Some(&[width, height]) if width != height => Err(CommandError::NotSquare),
        Some(&[lines] | &[lines, _]) if lines >= 0 => Ok(Size::new(lines as usize)?),
        _ => Err(CommandError::malformed("a board size", text)),
    }
}

fn parse_line_count(text: &str) -> Result<usize, CommandError> {
    match text.parse() {
        Ok(lines @ 1..) => Ok(lines),
        _ => Err(CommandError::malformed("a number of lines", text)),
    }
}

/// Reads the score that a balancing move should leave. With none given it is 0, an even game.
fn parse_score(text: &str) -> Result<i16, CommandError> {
    if text.is_empty() {
        return Ok(0);
    }
    text.parse().map_err(|_| CommandError::malformed("a score", text))
}

fn parse_fifth_move_count(text: &str) -> Result<u8, CommandError> {
    match text.parse() {
        Ok(count @ 1..=8) => Ok(count),
        _ => Err(CommandError::malformed("1 to 8 fifth moves", text)),
    }
}
