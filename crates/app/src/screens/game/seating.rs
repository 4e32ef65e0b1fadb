//! Who controls each seat, what that permits, and who sits where in a new game.

use gomoku_record::Record;
use gomoku_rules::{Computer, Game, Level, Player, Rule, Size, State};
use gomoku_store::{ColourChoice, EngineRole};
use rand::RngExt;

use crate::Context;

/// Where a seat's moves come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Controller {
    /// This window's pointer and keys.
    User,
    BuiltIn(Computer),
    /// One of the user's engines, by its name in their list.
    Outside(String),
}

/// What the people at this desk may do in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permissions {
    /// Take moves back with nobody's consent.
    pub undo: bool,
    /// Stop the clocks. Such a match also waits while its screen is left.
    pub pause: bool,
    /// Have hints, threats and warnings.
    pub hints: bool,
    /// Have the result counted towards their rating.
    pub rated: bool,
}

impl Permissions {
    pub fn of(controllers: &[Controller; 2]) -> Self {
        use Controller::{BuiltIn, Outside, User};
        let (undo, pause, hints, rated) = match controllers {
            [User, BuiltIn(_)] | [BuiltIn(_), User] => (true, true, true, true),
            [User, User | Outside(_)] | [Outside(_), User] => (true, true, true, false),
            [BuiltIn(_) | Outside(_), BuiltIn(_) | Outside(_)] => (true, true, false, false),
        };
        Self { undo, pause, hints, rated }
    }
}

impl Controller {
    /// Who takes the seat when a saved game goes on.
    pub(super) fn resuming(player: &Player) -> Self {
        match player {
            Player::Person(_) => Self::User,
            Player::Computer(computer) => Self::BuiltIn(*computer),
            Player::Engine(name) => Self::Outside(name.clone()),
        }
    }

    /// What the record calls it.
    pub(super) fn player(&self) -> Player {
        match self {
            Self::User => Player::Person(String::new()),
            Self::BuiltIn(computer) => Player::Computer(*computer),
            Self::Outside(name) => Player::Engine(name.clone()),
        }
    }

    /// Who takes a player's place in a new game. That game is the user's own, so a file's names
    /// stay behind, and the computer plays as it is set to now.
    pub(super) fn succeeding(player: &Player, cx: &Context) -> Self {
        match Self::resuming(player) {
            Self::User => Self::User,
            Self::Outside(name) if cx.settings.engines.named(&name).is_some() => {
                Self::Outside(name)
            }
            Self::Outside(_) | Self::BuiltIn(_) => Self::BuiltIn(cx.settings.computer()),
        }
    }
}

/// The kinds of game on the home screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameMode {
    Computer,
    TwoPlayers,
    Watch,
}

pub type Seated = (Record, [Controller; 2]);

pub fn new_game(mode: GameMode, cx: &mut Context) -> Seated {
    let [opponent, first, second] = [EngineRole::Opponent, EngineRole::First, EngineRole::Second]
        .map(|role| {
            let outside =
                cx.settings.engines.in_role(role).map(|it| Controller::Outside(it.name.clone()));
            outside.unwrap_or(Controller::BuiltIn(cx.settings.computer()))
        });
    let desk_opens = match cx.settings.colour {
        ColourChoice::Black => true,
        ColourChoice::White => false,
        ColourChoice::Random => cx.rng.random(),
    };
    let controllers = match mode {
        GameMode::TwoPlayers => [Controller::User, Controller::User],
        GameMode::Watch => [first, second],
        GameMode::Computer if desk_opens => [Controller::User, opponent],
        GameMode::Computer => [opponent, Controller::User],
    };
    seat(controllers, cx)
}

/// As the first lesson taught it: freestyle, as Black, with no clock.
pub fn first_game(cx: &Context) -> Seated {
    let computer = Computer { level: Level::MIN, ..Computer::default() };
    let (record, controllers) = seat([Controller::User, Controller::BuiltIn(computer)], cx);
    let game = Game::new(State::new(Rule::Freestyle, Size::DEFAULT));
    (Record { game, clock: None, ..record }, controllers)
}

pub fn rematch(old: &Record, cx: &Context) -> Seated {
    seat([&old.second, &old.first].map(|player| Controller::succeeding(player, cx)), cx)
}

pub fn seat(controllers: [Controller; 2], cx: &Context) -> Seated {
    let (settings, mut players) = (&cx.settings, controllers.each_ref().map(Controller::player));
    // Of two people at this desk, either may be the user.
    if let [Player::Person(name), Player::Computer(_) | Player::Engine(_)]
    | [Player::Computer(_) | Player::Engine(_), Player::Person(name)] = &mut players
    {
        *name = settings.name.trim().into();
    }
    let game =
        Game::new(State::with_opening_rule(settings.rule, settings.size, settings.opening_rule));
    let (started, clock, [first, second]) = (Some(cx.now.wall), settings.clock, players);
    (Record { started, clock, ..Record::new(first, second, game) }, controllers)
}
