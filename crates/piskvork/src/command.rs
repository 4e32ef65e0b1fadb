//! What a manager says to an engine.

use gomoku_rules::{ActionError, Point, SearchGoal, Size, SizeError};

/// A point as the protocol gives it, from the top left. It may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xy(i64, i64);

impl Xy {
    /// The protocol has no pass. This is how Rapfi writes one.
    pub const PASS: Self = Self(-1, -1);

    pub fn parse(text: &str) -> Result<Self, Refusal> {
        match numbers(text).as_deref() {
            Some(&[x, y]) => Ok(Self(x, y)),
            _ => Err(Refusal::Expected("a point, as x,y", text.into())),
        }
    }

    pub fn of(point: Point, size: Size) -> Self {
        let (x, y) = size.top_down(point);
        Self(x as i64, y as i64)
    }

    pub fn on(self, size: Size) -> Result<Point, Refusal> {
        let point = || size.point_from_top(self.0.try_into().ok()?, self.1.try_into().ok()?);
        point().ok_or(Refusal::OffBoard(self, size))
    }
}

impl std::fmt::Display for Xy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
}

/// What the lines up to `DONE` are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// Set up, then move.
    Board,
    /// Only set up.
    YixinBoard,
    Swap2,
    /// Points that no search is to play, and points that may be played again.
    Block,
    Unblock,
    /// The stones so far, for a step of Soosyrv-8.
    Soosyrv(SoosyrvStep),
}

/// What Yixin-Board asks for under Soosyrv-8. A number is that of the fifth moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoosyrvStep {
    Open,
    FirstChoice,
    Fourth,
    SecondChoice(u8),
    Offer(u8),
    Pick,
}

/// What follows a command that we have nothing to do for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailer {
    /// Up to `DONE`.
    Points,
    FileName,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    About,
    Start(Size),
    Restart,
    Begin,
    Turn(Xy),
    Play(Xy),
    TakeBack(Xy),
    List(Listing),
    Done,
    Info(String, String),
    End,
    Stop,
    ShowInfo,
    ShowForbidden,
    /// Moves, after a search with this aim and so many lines.
    Analyse(SearchGoal, usize),
    UnblockAll,
    /// Yixin-Board's steps of Swap2, each with the number of stones that it follows.
    Swap2Step(usize),
    SoosyrvOpen,
    ClearHash,
    /// Asks what the engine's database knows. Ours has none.
    Query,
    /// One of Yixin-Board's that we do not carry out.
    Unsupported(String, Trailer),
}

/// Why a command gets `ERROR`, or in the first case `UNKNOWN`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0:?} is not a command")]
    Unknown(String),
    #[error("expected {0}, not {1:?}")]
    Expected(&'static str, String),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("the board must be square")]
    NotSquare,
    #[error(
        "rule {0} is not supported; there are 0 (freestyle), 1 (standard), 4 (renju), 8 and 9 (caro)"
    )]
    Rule(i64),
    #[error("START must come first")]
    NotStarted,
    #[error("{0} is off the {1} board")]
    OffBoard(Xy, Size),
    #[error("{0} is occupied")]
    Occupied(Xy),
    #[error("there is no stone at {0}")]
    NoStone(Xy),
    #[error("the board is not empty")]
    NotEmpty,
    #[error("SWAP2BOARD takes 0, 3 or 5 stones, not {0}")]
    Swap2Stones(usize),
    #[error("this step of Swap2 follows {0} stones, not {1}")]
    Swap2Step(usize, usize),
    #[error("these {0} stones do not fit this step of Soosyrv-8")]
    SoosyrvStones(usize),
    #[error("a list of stones must end with DONE")]
    Unfinished,
    #[error("DONE ends no list of stones")]
    StrayDone,
    #[error("{}", ActionError::GameOver)]
    GameOver,
    #[error("every free point is forbidden or blocked")]
    NoMove,
}

fn numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

fn size(text: &str) -> Result<Size, Refusal> {
    match numbers(text).as_deref() {
        Some(&[width, height]) if width != height => Err(Refusal::NotSquare),
        Some(&[lines] | &[lines, _]) if lines >= 0 => Ok(Size::new(lines as usize)?),
        _ => Err(Refusal::Expected("a board size", text.into())),
    }
}

fn fifth_moves(text: &str) -> Result<u8, Refusal> {
    let count = text.parse().ok().filter(|count| (1..=8).contains(count));
    count.ok_or_else(|| Refusal::Expected("1 to 8 fifth moves", text.into()))
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, Refusal> {
        let (word, rest) = split_word(line);
        let soosyrv = |step| Self::List(Listing::Soosyrv(step));
        Ok(match word.to_ascii_uppercase().as_str() {
            "ABOUT" => Self::About,
            "START" | "RECTSTART" => Self::Start(size(rest)?),
            "RESTART" => Self::Restart,
            "BEGIN" => Self::Begin,
            "TURN" => Self::Turn(Xy::parse(rest)?),
            "PLAY" => Self::Play(Xy::parse(rest)?),
            "TAKEBACK" => Self::TakeBack(Xy::parse(rest)?),
            "BOARD" => Self::List(Listing::Board),
            "YXBOARD" => Self::List(Listing::YixinBoard),
            "SWAP2BOARD" => Self::List(Listing::Swap2),
            "DONE" => Self::Done,
            "INFO" => {
                let (key, value) = split_word(rest);
                Self::Info(key.to_ascii_lowercase(), value.into())
            }
            "END" => Self::End,
            "STOP" | "YXSTOP" => Self::Stop,
            "YXSHOWINFO" => Self::ShowInfo,
            "YXSHOWFORBID" => Self::ShowForbidden,
            "YXNBEST" => match rest.parse() {
                Ok(lines @ 1..) => Self::Analyse(SearchGoal::Best, lines),
                _ => return Err(Refusal::Expected("a number of lines", rest.into())),
            },
            "YXSEARCHDEFEND" => Self::Analyse(SearchGoal::Defences, 1),
            "YXBALANCEONE" => match if rest.is_empty() { Ok(0) } else { rest.parse() } {
                Ok(score) => Self::Analyse(SearchGoal::Balance(score), 1),
                Err(_) => return Err(Refusal::Expected("a score", rest.into())),
            },
            "YXBLOCK" => Self::List(Listing::Block),
            "YXBLOCKUNDO" => Self::List(Listing::Unblock),
            "YXBLOCKRESET" => Self::UnblockAll,
            "YXSWAP2STEP1" => Self::Swap2Step(0),
            "YXSWAP2STEP2" => Self::Swap2Step(3),
            "YXSWAP2STEP3" => Self::Swap2Step(5),
            "YXHASHCLEAR" => Self::ClearHash,
            "YXSOOSORVSTEP1" => Self::SoosyrvOpen,
            "YXSOOSORVSTEP2" => soosyrv(SoosyrvStep::FirstChoice),
            "YXSOOSORVSTEP3" => soosyrv(SoosyrvStep::Fourth),
            "YXSOOSORVSTEP4" => soosyrv(SoosyrvStep::SecondChoice(fifth_moves(rest)?)),
            "YXSOOSORVSTEP5" => soosyrv(SoosyrvStep::Offer(fifth_moves(rest)?)),
            "YXSOOSORVSTEP6" => soosyrv(SoosyrvStep::Pick),
            "YXQUERYDATABASEALL" | "YXQUERYDATABASEONE" => Self::Query,
            "YXSETBESTMOVEDATABASE"
            | "YXCLEARBESTMOVEDATABASE"
            | "YXEDITLABELDATABASE"
            | "YXEDITTVDDATABASE"
            | "YXDELETEDATABASEONE"
            | "YXDELETEDATABASEALL"
            | "YXBLOCKPATH"
            | "YXBLOCKPATHUNDO" => Self::Unsupported(word.into(), Trailer::Points),
            "YXSETDATABASE" | "YXHASHDUMP" | "YXHASHLOAD" | "YXDBTOPOS" | "YXDBTOTXT"
            | "YXTXTTODB" => Self::Unsupported(word.into(), Trailer::FileName),
            _ => return Err(Refusal::Unknown(word.chars().take(40).collect())),
        })
    }
}

impl Listing {
    /// One line of the list. Only a board's stones have owners; any other that is given is ignored.
    pub fn parse_stone(self, line: &str) -> Result<(Xy, Owner), Refusal> {
        let has_owners = matches!(self, Self::Board | Self::YixinBoard);
        match (has_owners, numbers(line).as_deref()) {
            (false, Some(&[x, y])) | (_, Some(&[x, y, 1])) => Ok((Xy(x, y), Owner::Engine)),
            (_, Some(&[x, y, 2])) => Ok((Xy(x, y), Owner::Opponent)),
            (false, _) => Err(Refusal::Expected("a point, as x,y", line.into())),
            (true, _) => Err(Refusal::Expected("a stone, as x,y,1 or x,y,2", line.into())),
        }
    }
}
