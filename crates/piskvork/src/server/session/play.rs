//! Turns the manager's stones into a position, and searches that for the engine's move.
//!
//! The *manager* is the program that runs our engine. It gives each stone an *owner*, the engine or
//! its opponent, and no colour.

use std::time::Instant;

use gomoku_engine::{Engine, SearchRequest, Stop, forbidden_points};
use gomoku_rules::{Action, Colour, Level, Point, Rule, SearchGoal, State};

use super::Session;
use crate::server::error::CommandError;
use crate::server::report::SearchReporter;
use crate::server::stones::{Owner, Stones};
use crate::wire::WirePoint;

impl Session<'_> {
    pub(super) fn begin(&mut self, stop: &Stop) -> Result<(), CommandError> {
        if !self.stones.is_empty() {
            return Err(CommandError::NotEmpty);
        }
        self.play_move(Stones::default(), stop)
    }

    pub(super) fn answer_move(
        &mut self,
        opponents_move: WirePoint,
        stop: &Stop,
    ) -> Result<(), CommandError> {
        let mut stones = self.stones.clone();
        if opponents_move != WirePoint::PASS {
            stones.add(opponents_move, Owner::Opponent, self.size()?)?;
        } else if stones.is_empty() {
            self.note_pass_before_any_stone(Owner::Opponent);
        }
        self.play_move(stones, stop)
    }

    /// Plays an ordinary move of a game after `stones`.
    pub(super) fn play_move(&mut self, stones: Stones, stop: &Stop) -> Result<(), CommandError> {
        self.search_and_play(stones, SearchGoal::Best, 1, stop)
    }

    /// Searches the position of `stones`, and sends the best move. The stones and that move become
    /// the game.
    pub(super) fn search_and_play(
        &mut self,
        mut stones: Stones,
        goal: SearchGoal,
        lines: usize,
        stop: &Stop,
    ) -> Result<(), CommandError> {
        let started = Instant::now();
        let mut state = self.prepare_search(&stones)?;
        let request = SearchRequest { goal, lines, ..self.request() };
        let request = request.leaving_out(self.blocked.iter().copied());
        let is_ordinary_move = goal == SearchGoal::Best && lines == 1 && self.blocked.is_empty();
        // A level weakens only the moves of a game. An analysis is always at full strength.
        let best = match self.level {
            Some(level) if is_ordinary_move => {
                self.engine.choose_move(&state, level, request, stop)
            }
            _ => self.search_with_messages(&state, &request, stop),
        };
        let point = best.ok_or(CommandError::NoMove)?;
        let reply = WirePoint::new(point, state.size()).to_string();

        stones.push(point, Owner::Engine);
        self.stones = stones;
        self.after_own_move = match state.apply(Action::Place(point)) {
            Ok(()) => Some(state),
            Err(_) => None,
        };
        self.settings.charge_clock(started.elapsed());
        self.output.send_unless_ended(&[reply]);
        Ok(())
    }

    fn search_with_messages(
        &mut self,
        state: &State,
        request: &SearchRequest,
        stop: &Stop,
    ) -> Option<Point> {
        let mut reporter = SearchReporter::new(state.size(), self.settings.dialect, request.goal);
        let result = self.engine.analyse_for_play(state, request, stop, |so_far| {
            self.output.send_unless_ended(&reporter.progress_messages(so_far));
        });
        self.output.send_unless_ended(&reporter.final_messages(&result));
        result.best_move()
    }

    /// Checks that a search can start, gives the engine the table that the settings ask for, and
    /// returns the position of `stones` with the engine to move.
    pub(super) fn prepare_search(&mut self, stones: &Stones) -> Result<State, CommandError> {
        let size = self.size()?;
        if let Some(error) = self.settings.take_error() {
            return Err(error);
        }
        let rule = self.settings.rule()?;
        // If the stones do not show who has Black, it is Black's turn, and so the engine has Black.
        let black_owner = self.owner_of_black(stones, rule).unwrap_or(Owner::Engine);
        let last_stones =
            [stones.last_point_of(Owner::Opponent), stones.last_point_of(Owner::Engine)];
        let board = stones.to_board(size, black_owner);
        let engines_colour = Owner::Engine.colour(black_owner);
        let state = State::set_up(rule, board, engines_colour).with_last_stones(last_stones);
        if state.to_move().is_none() {
            return Err(CommandError::GameOver);
        }

        if self.table_bytes != self.settings.table_bytes() {
            self.table_bytes = self.settings.table_bytes();
            self.engine = Engine::new(self.table_bytes);
        }
        Ok(state)
    }

    /// Who has Black, if the stones show it. The protocol never says.
    ///
    /// Under Renju the stones come in the order of play, and Black moved first, however often
    /// either side has passed since. Under the other rules, Black is the side with more stones.
    fn owner_of_black(&self, stones: &Stones, rule: Rule) -> Option<Owner> {
        if rule == Rule::Renju {
            self.first_to_pass.or(stones.first_owner())
        } else {
            stones.majority_owner()
        }
    }

    pub(super) fn request(&self) -> SearchRequest {
        SearchRequest { personality: self.personality, ..self.settings.request() }
    }

    /// The request for each of `searches` that together make one reply.
    pub(super) fn request_for_one_of(&self, searches: u32) -> SearchRequest {
        let mut request = self.request();
        request.limits = request.limits.for_one_move();
        request.limits.move_time = request.limits.move_time.map(|time| time / searches);
        request
    }

    /// Sends Black's forbidden points, each as four digits.
    pub(super) fn show_forbidden(&mut self) -> Result<(), CommandError> {
        let size = self.size()?;
        let rule = self.settings.rule()?;
        // Only Renju forbids anything, and there the owner is unknown only if there are no stones.
        let black_owner = self.owner_of_black(&self.stones, rule).unwrap_or(Owner::Engine);
        let state = State::set_up(rule, self.stones.to_board(size, black_owner), Colour::Black);
        let mut digits = String::new();
        for point in forbidden_points(&state) {
            let WirePoint { x, y } = WirePoint::new(point, size);
            digits += &format!("{x:02}{y:02}");
        }
        self.output.send(&format!("FORBID {digits}."));
        Ok(())
    }

    /// Thinks on the opponent's time until `stop` is raised, if the manager has asked for that.
    pub(crate) fn ponder(&mut self, stop: &Stop) {
        let Some(state) = &self.after_own_move else { return };
        let is_still_the_game = state.board().stones().count() == self.stones.len()
            && state.last_stone() == self.stones.last_point();
        let is_full_strength = self.level.is_none_or(|level| level == Level::MAX);
        if is_still_the_game && is_full_strength && self.settings.ponders() && !stop.is_raised() {
            let mut request = self.request();
            request.limits.move_time = None;
            request.limits.clock = None;
            self.engine.ponder(state, &request, stop);
        }
    }
}
