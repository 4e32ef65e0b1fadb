//! What a player does in the opening, so that the computer can stand in for them and do the same.
//!
//! A *step* is a move, or another action that an opening rule asks for, such as a choice of colour.
//! `keys` are a position's hashes under each rotation and mirroring, and give one *key* that the
//! position shares with all its images.

use std::collections::HashMap;
use std::hash::Hash;
use std::mem::{Discriminant, discriminant};

use gomoku_book::{PositionKey, SymmetryKeys};
use gomoku_rules::{Action, Duty, Game, OpeningRule, Procedure, Reopening, Rule, Size, State};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::attribution::AttributedGame;

/// After this many moves, a game is taken to have left its player's preparation.
const OPENING_MOVES: usize = 24;

/// A player's own opening steps, from their games under the rule and on the board that they play
/// most.
#[derive(Debug)]
pub struct Repertoire {
    /// The rule of those games.
    pub rule: Rule,
    /// The board of those games.
    pub size: Size,
    /// The opening rule that most of those games have.
    pub opening_rule: OpeningRule,
    /// What the player has done in each situation that they have met.
    responses: HashMap<Situation, Vec<Response>>,
}

/// A position, however it is turned and was reached, with what the opening rule asks for there.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Situation {
    position: PositionKey,
    /// The kind of thing that the opening rule asks for, such as a choice of colour. It is `None`
    /// if that is just a stone, and once the opening is over.
    duty: Option<Discriminant<Duty>>,
    /// If colours are still to be chosen, a stone is meant to keep the position even, not to win.
    has_choice_ahead: bool,
}

impl Situation {
    fn new(keys: SymmetryKeys, procedure: &Procedure) -> Self {
        let duty = match procedure.duty() {
            None | Some(Duty::Place(_)) => None,
            Some(duty) => Some(discriminant(&duty)),
        };
        Self { position: keys.key(), duty, has_choice_ahead: procedure.has_choice_ahead() }
    }
}

/// One thing that the player has done in a situation.
#[derive(Debug)]
struct Response {
    /// The action as they first played it.
    action: Action,
    class: ActionClass,
    /// In how many games they did it.
    games: usize,
}

/// What an action has in common with its mirror images.
#[derive(Debug, PartialEq, Eq)]
enum ActionClass {
    /// A stone is placed or offered, and gives this position.
    Stone(PositionKey),
    Other(Action),
}

impl ActionClass {
    fn of(action: Action, keys_before: SymmetryKeys) -> Self {
        match action {
            Action::Place(point) | Action::Offer(point) => {
                Self::Stone(keys_before.after(Action::Place(point)).key())
            }
            other => Self::Other(other),
        }
    }
}

impl Repertoire {
    /// Returns `None` if no game begins in the usual way, on an empty board.
    pub(crate) fn of(games: &[AttributedGame]) -> Option<Self> {
        let rule_and_size = |game: &AttributedGame| {
            let start = game.record.game.start();
            (start.rule(), start.size())
        };
        let mut games: Vec<_> =
            games.iter().filter(|game| game.record.game.takes_opening_rule()).collect();
        let (rule, size) = commonest(games.iter().map(|game| rule_and_size(game)).collect())?;
        games.retain(|game| rule_and_size(game) == (rule, size));
        let opening_rule = commonest(games.iter().map(|game| game.opening_rule).collect())?;

        let mut repertoire = Self { rule, size, opening_rule, responses: HashMap::new() };
        for game in games {
            repertoire.add_game(game);
        }
        Some(repertoire)
    }

    /// Adds those steps of a game's opening that were certainly the player's.
    fn add_game(&mut self, game: &AttributedGame) {
        let mut keys = SymmetryKeys::of(&State::new(self.rule, self.size));
        let mut procedure = Procedure::new(game.opening_rule);
        let mut moves = 0;
        for step in &game.steps {
            if step.action.is_move() {
                moves += 1;
            }
            if moves > OPENING_MOVES || step.action.is_ending() {
                break;
            }
            if step.is_certainly_by_player() {
                self.add_response(keys, &procedure, step.action);
            }
            keys = keys.after(step.action);
            procedure.advance(step.action);
        }
    }

    fn add_response(&mut self, keys: SymmetryKeys, procedure: &Procedure, action: Action) {
        let responses = self.responses.entry(Situation::new(keys, procedure)).or_default();
        let class = ActionClass::of(action, keys);
        match responses.iter_mut().find(|response| response.class == class) {
            Some(response) => response.games += 1,
            None => responses.push(Response { action, class, games: 1 }),
        }
    }

    /// Starts a game against this player, with the moves that the user has `laid_out`, if any. It
    /// has the player's opening rule, unless those moves break it or go past one of its choices.
    pub fn game(&self, laid_out: Option<&Game>) -> Game {
        let mut free_game = match laid_out {
            Some(game) => game.single_line_to(game.cursor()),
            None => Game::new(State::new(self.rule, self.size)),
        };
        free_game.change_rule(self.rule);
        // A reopening plays the same moves again under the opening rule.
        if free_game.takes_opening_rule()
            && let Ok(reopening) = Reopening::start(&free_game, self.opening_rule)
            && reopening.is_complete()
        {
            return reopening.finish(&free_game).game;
        }
        free_game
    }

    /// Picks one of the things that the player has done in `state`, each as often as they did.
    /// Returns `None` if they have never been there.
    pub fn choose(&self, state: &State, rng: &mut impl Rng) -> Option<Action> {
        if state.rule() != self.rule || state.size() != self.size {
            return None;
        }
        let keys = SymmetryKeys::of(state);
        let responses = self.responses.get(&Situation::new(keys, state.procedure()))?;
        let mut options = Vec::new();
        for response in responses {
            if let Some(action) = response.legal_image(state, keys) {
                options.push((action, response.games));
            }
        }
        let &(action, _) = options.choose_weighted(rng, |&(_, games)| games).ok()?;
        Some(action)
    }
}

impl Response {
    /// Returns this response as it can be played in `state`: the very same action if possible, and
    /// otherwise a mirror image of it.
    fn legal_image(&self, state: &State, keys: SymmetryKeys) -> Option<Action> {
        let candidates = state.candidate_actions();
        let fits =
            |action| ActionClass::of(action, keys) == self.class && state.allows(action).is_ok();
        if candidates.contains(&self.action) && fits(self.action) {
            return Some(self.action);
        }
        candidates.into_iter().find(|&action| fits(action))
    }
}

/// Returns the value that occurs most often. In a tie, the one that occurs last wins.
fn commonest<T: Copy + Eq + Hash>(values: Vec<T>) -> Option<T> {
    let mut counts = HashMap::<T, usize>::new();
    for &value in &values {
        *counts.entry(value).or_default() += 1;
    }
    values.into_iter().max_by_key(|value| counts[value])
}
