//! The messages, as `docs/protocol.md` describes them. Each is one JSON object in a WebSocket text.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Action, Colour, Game, OpeningRule, Point, Rule, Size, State, Step, TimeControl};

pub const VERSION: u32 = 1;

/// From a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Ask {
    Hello {
        version: u32,
        #[serde(default)]
        name: String,
        token: Option<String>,
    },
    Ping,
    List,
    Create {
        #[serde(flatten)]
        terms: Terms,
        #[serde(default)]
        colour: Preference,
        #[serde(default)]
        public: bool,
    },
    Join {
        game: String,
    },
    /// Stops following a game. An invitation of one's own is withdrawn.
    Leave {
        game: String,
    },
    Move {
        game: String,
        /// How many stones and passes came before it.
        ply: usize,
        point: Word,
        /// The game's own, which also tells apart an opening's steps and a position taken back.
        turn: Option<u32>,
        /// How many milliseconds the player thought, so that lag can be forgiven.
        took: Option<u32>,
    },
    Resign {
        game: String,
    },
    /// Offers, or accepts if the other player has offered the same.
    Offer {
        game: String,
        what: Offer,
        turn: Option<u32>,
    },
    Decline {
        game: String,
        what: Offer,
    },
    /// Takes the win from a player who has been away too long.
    Claim {
        game: String,
    },
    Chat {
        game: String,
        text: String,
    },
    Sgf {
        game: String,
    },
}

impl Ask {
    /// The id of the game that it is about.
    pub fn game(&self) -> Option<&str> {
        match self {
            Self::Hello { .. } | Self::Ping | Self::List | Self::Create { .. } => None,
            Self::Join { game }
            | Self::Leave { game }
            | Self::Move { game, .. }
            | Self::Resign { game }
            | Self::Offer { game, .. }
            | Self::Decline { game, .. }
            | Self::Claim { game }
            | Self::Chat { game, .. }
            | Self::Sgf { game } => Some(game),
        }
    }
}

/// From a host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Tell {
    Welcome {
        token: String,
    },
    Pong,
    List(Listing),
    Game(Box<View>),
    /// New lines or, if `whole`, all that are kept.
    Chat {
        game: String,
        lines: Vec<ChatLine>,
        whole: bool,
    },
    Sgf {
        game: String,
        text: String,
    },
    Error(Refused),
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(with = "RuleName", default)]
    pub rule: Rule,
    #[serde(default = "default_size")]
    pub size: Size,
    #[serde(with = "OpeningName", default)]
    pub opening: OpeningRule,
    pub clock: Option<Clock>,
}

fn default_size() -> Size {
    Size::DEFAULT
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rule", rename_all = "kebab-case")]
enum RuleName {
    Freestyle,
    Standard,
    Renju,
    Caro,
    CaroExact,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "OpeningRule", rename_all = "kebab-case")]
enum OpeningName {
    Free,
    Pro,
    LongPro,
    Swap,
    Swap1,
    Swap2,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

/// In seconds. With `each_move`, `total` is the time for each move, and there is no increment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub total: u32,
    #[serde(default)]
    pub increment: u32,
    #[serde(default)]
    pub each_move: bool,
}

impl Terms {
    pub fn new_game(self) -> Game {
        Game::new(State::opened(self.rule, self.size, self.opening))
    }

    /// The game after these steps, each with its milliseconds. `None` if one is illegal.
    pub fn replay(self, steps: impl IntoIterator<Item = (Word, u32)>) -> Option<Game> {
        let mut game = self.new_game();
        for (Word(action), took) in steps {
            game.play(Step { action, took: Some(Duration::from_millis(took.into())) }).ok()?;
        }
        Some(game)
    }

    pub fn time_control(self) -> Option<TimeControl> {
        let Clock { total, increment, each_move } = self.clock?;
        let [total, increment] = [total, increment].map(|it| Duration::from_secs(it.into()));
        Some(if each_move {
            TimeControl::Move(total)
        } else {
            TimeControl::Game { total, increment }
        })
    }
}

/// Under an opening with a swap, Black is the one who opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preference {
    Black,
    White,
    #[default]
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Offer {
    Draw,
    Takeback,
    Rematch,
}

/// An action as text, such as `h8`, `pass` or `take-white`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Word(pub Action);

impl From<Word> for String {
    fn from(Word(action): Word) -> Self {
        match action {
            Action::Place(point) => point.to_string(),
            Action::Pass => "pass".into(),
            Action::Choose(colour) => format!("take-{colour}"),
            Action::Waive => "waive".into(),
            Action::Declare(count) => format!("declare-{count}"),
            Action::Offer(point) => format!("offer-{point}"),
            Action::Resign(colour) => format!("resign-{colour}"),
            Action::TimeOut(colour) => format!("time-{colour}"),
            Action::Agree => "draw".into(),
            Action::SetUp(_) => "set-up".into(),
        }
    }
}

impl TryFrom<String> for Word {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let colour = |name: &str| Colour::BOTH.into_iter().find(|it| it.to_string() == name);
        let action = match text.split_once('-').unwrap_or((&text, "")) {
            ("pass", "") => Some(Action::Pass),
            ("waive", "") => Some(Action::Waive),
            ("draw", "") => Some(Action::Agree),
            ("take", name) => colour(name).map(Action::Choose),
            ("resign", name) => colour(name).map(Action::Resign),
            ("time", name) => colour(name).map(Action::TimeOut),
            ("declare", count) => count.parse().ok().map(Action::Declare),
            ("offer", point) => point.parse().ok().map(Action::Offer),
            _ => text.parse().ok().map(Action::Place),
        };
        action.map(Self).ok_or("that is neither a point, such as h8, nor a choice")
    }
}

/// A whole game, as one client sees it. It replaces any earlier one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub id: String,
    /// The client's colour and seat. A spectator has neither.
    pub you: Option<String>,
    pub seat: Option<usize>,
    /// The stones and passes, Black's first.
    pub moves: Vec<Word>,
    pub result: Option<String>,
    pub ending: Option<Ending>,
    #[serde(flatten)]
    pub terms: Terms,
    pub public: bool,
    /// Grows whenever the position changes.
    pub turn: u32,
    /// Every action, and the milliseconds that each took.
    pub steps: Vec<Word>,
    pub times: Vec<u32>,
    pub players: [Option<Player>; 2],
    /// The seat that must act. `None` until both are taken, and after the end.
    pub actor: Option<usize>,
    /// The milliseconds that the actor has taken so far, and whether they are growing.
    pub spent: u32,
    pub running: bool,
    /// With the seat that made it.
    pub offer: Option<(usize, Offer)>,
    /// The id of the next game between these players.
    pub rematch: Option<String>,
    #[serde(flatten)]
    pub guide: Guide,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub colour: String,
    /// In this series of rematches, before this game. A win is 2, and a draw 1.
    pub half_points: u32,
    pub time_left: Option<u32>,
    /// Only while the player is away: the milliseconds until the game can be claimed.
    pub claim_in: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Five,
    Resignation,
    Time,
    Abandoned,
    Agreed,
    Exhausted,
}

/// What the rules say of the position, so that a client needs none of its own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guide {
    /// The colour of the next stone.
    pub next: String,
    /// What the opening rule asks for.
    pub duty: Option<String>,
    /// The legal points, unless they are all the free ones but the fouls.
    pub points: Option<Vec<Word>>,
    pub fouls: Vec<FoulPoint>,
    /// What else the actor may do, such as `pass` or `take-black`.
    pub choices: Vec<Word>,
    /// The fifth moves on offer, and how many there are to be.
    pub offers: Vec<Word>,
    pub offers_wanted: Option<usize>,
    pub five: Vec<Word>,
    pub stars: Vec<Word>,
    /// What this client may offer.
    pub may_offer: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoulPoint {
    pub point: Word,
    pub kind: String,
    /// The stones of each line that makes it one.
    pub lines: Vec<Vec<Word>>,
}

pub fn words(points: impl IntoIterator<Item = Point>) -> Vec<Word> {
    points.into_iter().map(|point| Word(Action::Place(point))).collect()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The client's own unfinished games, public or not.
    pub yours: Vec<Listed>,
    pub open: Vec<Listed>,
    pub live: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub id: String,
    pub names: Vec<String>,
    #[serde(flatten)]
    pub terms: Terms,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    pub seat: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refused {
    pub code: Code,
    /// In English.
    pub message: String,
}

/// Why a message was refused, for a client that has words of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Malformed,
    Version,
    NoSuchGame,
    NotSeated,
    NotStarted,
    NotYourTurn,
    /// The position has changed since the client last saw it.
    Stale,
    Illegal,
    NotAllowed,
    TooFast,
    Full,
    Storage,
    #[serde(other)]
    Other,
}

impl Code {
    pub fn because(self, message: impl fmt::Display) -> Refused {
        Refused { code: self, message: plain(&message.to_string(), 200) }
    }
}

impl Tell {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a message has only plain values")
    }
}

/// At most so many characters of a stranger's text, with none that could move a terminal's cursor or
/// turn the text around it.
pub fn plain(text: &str, most: usize) -> String {
    let is_unsafe = |it: char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.trim().chars().take(most).map(|it| if is_unsafe(it) { ' ' } else { it }).collect()
}
