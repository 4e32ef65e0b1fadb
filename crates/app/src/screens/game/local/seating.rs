//! Who controls a seat, and who sits where in each kind of new game.

use gomoku_record::Record;
use gomoku_rules::{Computer, Game, Level, Player, Rule, Size, State};
use gomoku_store::{ColourChoice, EngineRole, Settings};
use rand::RngExt;

use crate::context::Context;

/// The kinds of local game on the home screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameMode {
    /// The user plays the built-in engine or an outside one.
    Computer,
    TwoPlayers,
    /// Two engines play, and the user watches.
    Watch,
}

/// Where a seat's moves come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Controller {
    /// This window's pointer and keys.
    User,
    BuiltIn(Computer),
    /// One of the user's outside engines, by its name in their list.
    Outside(String),
}

impl Controller {
    /// Who controls a player's seat when their saved game goes on.
    fn of_player(player: &Player) -> Self {
        match player {
            Player::Person(_) => Self::User,
            Player::Computer(computer) => Self::BuiltIn(*computer),
            Player::Engine(name) => Self::Outside(name.clone()),
        }
    }

    /// Who takes a player's place in a new game. The built-in engine plays as it is set to now, and
    /// also stands in for an outside engine that the user does not have.
    pub(super) fn in_place_of(player: &Player, settings: &Settings) -> Self {
        match player {
            Player::Person(_) => Self::User,
            Player::Engine(name) if settings.engines.named(name).is_some() => {
                Self::Outside(name.clone())
            }
            Player::Engine(_) | Player::Computer(_) => Self::BuiltIn(settings.computer()),
        }
    }

    /// The outside engine that the user has chosen for `role`, or else the built-in one.
    fn in_role(role: EngineRole, settings: &Settings) -> Self {
        match settings.engines.in_role(role) {
            Some(engine) => Self::Outside(engine.name.clone()),
            None => Self::BuiltIn(settings.computer()),
        }
    }

    /// How a record names this controller.
    pub(super) fn player(&self) -> Player {
        match self {
            Self::User => Player::Person(String::new()),
            Self::BuiltIn(computer) => Player::Computer(*computer),
            Self::Outside(name) => Player::Engine(name.clone()),
        }
    }
}

/// A game that is ready to be played.
pub(super) struct Setup {
    pub record: Record,
    /// Who plays each seat, the first seat first.
    pub controllers: [Controller; 2],
}

impl Setup {
    /// An empty board, under the rules and the clock of the settings.
    pub fn new(controllers: [Controller; 2], cx: &Context) -> Self {
        let settings = &cx.settings;
        // With two people at this computer, neither gets the name in the settings, since it could
        // be either's.
        let is_two_people = controllers == [Controller::User, Controller::User];
        let player = |controller: &Controller| match controller {
            Controller::User if !is_two_people => Player::Person(settings.name.trim().into()),
            _ => controller.player(),
        };
        let [first, second] = &controllers;
        let start = State::with_opening_rule(settings.rule, settings.size, settings.opening_rule);
        let mut record = Record::new(player(first), player(second), Game::new(start));
        record.started = Some(cx.now.wall);
        record.clock = settings.clock;
        Self { record, controllers }
    }

    pub fn for_mode(mode: GameMode, cx: &mut Context) -> Self {
        let user_opens = match cx.settings.colour {
            ColourChoice::Black => true,
            ColourChoice::White => false,
            ColourChoice::Random => cx.rng.random(),
        };
        let engine = |role| Controller::in_role(role, &cx.settings);
        let controllers = match mode {
            GameMode::Computer if user_opens => [Controller::User, engine(EngineRole::Opponent)],
            GameMode::Computer => [engine(EngineRole::Opponent), Controller::User],
            GameMode::TwoPlayers => [Controller::User, Controller::User],
            GameMode::Watch => [engine(EngineRole::First), engine(EngineRole::Second)],
        };
        Self::new(controllers, cx)
    }

    /// The game that the first lesson teaches: freestyle, as Black, with no clock.
    pub fn first_game(cx: &Context) -> Self {
        let computer = Computer { level: Level::MIN, ..Computer::default() };
        let mut setup = Self::new([Controller::User, Controller::BuiltIn(computer)], cx);
        setup.record.game = Game::new(State::new(Rule::Freestyle, Size::DEFAULT));
        setup.record.clock = None;
        setup
    }

    /// A new game between the players of `old`, in each other's seats.
    pub fn rematch(old: &Record, cx: &Context) -> Self {
        let first = Controller::in_place_of(&old.second, &cx.settings);
        let second = Controller::in_place_of(&old.first, &cx.settings);
        Self::new([first, second], cx)
    }

    pub fn resuming(record: Record) -> Self {
        let controllers =
            [Controller::of_player(&record.first), Controller::of_player(&record.second)];
        Self { record, controllers }
    }
}
