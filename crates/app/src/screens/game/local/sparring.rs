//! Sparring: playing out a position from another screen, which waits behind the game.

use gomoku_record::Record;
use gomoku_rules::{Action, Colour, Game, State, Step, TimeControl};
use gomoku_store::GameId;

use super::{Controller, LocalGame, Preparation, PreparationState, Setup};
use crate::context::{Command, Context};

/// All that it takes to start a sparring game, or to start it again.
#[derive(Clone)]
pub struct Sparring {
    pub start: SparringStart,
    pub options: SparringOptions,
}

/// The position that a screen gives to be played out.
#[derive(Clone)]
pub struct SparringStart {
    /// The game goes on from this record's cursor.
    pub record: Record,
    /// What the opponent is to follow, such as the book that the position is in.
    pub preparation: Option<Preparation>,
}

/// What the user chooses before a sparring game.
#[derive(Clone)]
pub struct SparringOptions {
    /// The user's colour.
    pub colour: Colour,
    pub opponent: Controller,
    pub clock: Option<TimeControl>,
}

/// What a sparring game knows besides what any game does.
pub(super) struct SparringState {
    pub origin: Box<Sparring>,
    /// How many of the game's steps were there at the start. They cannot be undone.
    inherited_steps: usize,
    /// The game is not saved until the user has moved in it.
    pub has_user_moved: bool,
}

impl Sparring {
    /// The user takes `colour`, against whoever had the other colour in `record`. The computer
    /// stands in for a person.
    pub(crate) fn against_same_opponent(record: Record, colour: Colour, cx: &Context) -> Self {
        let opponent = match Controller::in_place_of(record.player(!colour), &cx.settings) {
            Controller::User => Controller::BuiltIn(cx.settings.computer()),
            program => program,
        };
        Self {
            start: SparringStart { record, preparation: None },
            options: SparringOptions { colour, opponent, clock: None },
        }
    }

    /// Returns `None` if the game is over in the start position.
    fn setup(&self, cx: &Context) -> Option<Setup> {
        let game = game_to_play_on(&self.start.record.game)?;
        let SparringOptions { colour, opponent, clock } = &self.options;
        let mut controllers = [opponent.clone(), opponent.clone()];
        controllers[game.state().seat(*colour) as usize] = Controller::User;

        let mut setup = Setup::new(controllers, cx);
        setup.record.game = game;
        setup.record.clock = *clock;
        setup.record.aided = true;
        Some(setup)
    }
}

/// The steps up to the cursor of `old`, as a new game. Returns `None` if `old` is over there.
fn game_to_play_on(old: &Game) -> Option<Game> {
    let position = old.state();
    if position.outcome().is_some() {
        return None;
    }
    let mut game = Game::new(old.start().clone());
    for step in old.past() {
        // The old players' times must not be charged to the new ones.
        let untimed = Step { took: None, ..step };
        if game.play(untimed).is_err() {
            // A record may hold a foul, or go on after a five. Then only its position can be used.
            let board = position.board().clone();
            return Some(Game::new(State::set_up(position.rule(), board, position.to_move()?)));
        }
    }
    Some(game)
}

impl LocalGame {
    /// Returns `None` if the game is over in the start position.
    pub(crate) fn spar(origin: Box<Sparring>, cx: &mut Context) -> Option<Self> {
        let mut game = Self::set_up(GameId::fresh(), origin.setup(cx)?, cx.now.instant);
        game.preparation = PreparationState::new(origin.start.preparation.clone());
        let inherited_steps = game.referee.steps();
        game.sparring = Some(SparringState { origin, inherited_steps, has_user_moved: false });
        game.begin_turn(cx);
        Some(game)
    }

    pub fn is_sparring(&self) -> bool {
        self.sparring.is_some()
    }

    /// What has been played since the start position, without a resignation or the like at its end.
    pub fn variation(&self) -> Vec<Action> {
        let new_steps = self.record().game.past().skip(self.inherited_steps());
        new_steps.map(|step| step.action).filter(|action| !action.is_ending()).collect()
    }

    /// Leaves a sparring game, and gives its moves to the screen that its position came from.
    pub(super) fn adopt_as_variation(&self, cx: &mut Context) {
        if let Some(sparring) = &self.sparring {
            let record = Box::new(sparring.origin.start.record.clone());
            cx.command(Command::AdoptVariation { record, moves: self.variation() });
        }
    }

    pub(super) fn inherited_steps(&self) -> usize {
        self.sparring.as_ref().map_or(0, |sparring| sparring.inherited_steps)
    }

    pub(super) fn is_untouched_sparring(&self) -> bool {
        self.sparring.as_ref().is_some_and(|sparring| !sparring.has_user_moved)
    }
}
