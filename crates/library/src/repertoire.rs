//! What a player does in the opening, for a sparring partner to do the same.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use gomoku_book::SymmetryKeys;
use gomoku_record::Record;
use gomoku_rules::{
    Action, Colour, Duty, Game, OpeningRule, Procedure, Reopening, Rule, Size, State,
};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::conduct::Conduct;

/// A game has left its player's preparation after so many moves.
const OPENING_MOVES: usize = 24;

/// The player's own steps, in their games under the rule and on the board that they play most.
#[derive(Debug)]
pub struct Repertoire {
    pub rule: Rule,
    pub size: Size,
    /// The one that they play most there.
    pub opening_rule: OpeningRule,
    habits: HashMap<Situation, Vec<Habit>>,
}

/// A position however it is turned and reached, with what the opening rule asks for there.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Situation {
    position: u64,
    /// Any other than to place a stone.
    duty: Option<Discriminant<Duty>>,
    /// A stone is then meant to keep the position even, and not to win.
    has_choice_ahead: bool,
}

impl Situation {
    fn of(keys: SymmetryKeys, procedure: &Procedure) -> Self {
        let duty = procedure.duty().filter(|it| !matches!(it, Duty::Place(_)));
        Self {
            position: keys.key(),
            duty: duty.map(|it| discriminant(&it)),
            has_choice_ahead: procedure.has_choice_ahead(),
        }
    }
}

#[derive(Debug)]
struct Habit {
    /// As it was first played.
    action: Action,
    effect: Effect,
    games: usize,
}

/// What an action comes to, so that its mirror images are the same.
#[derive(Debug, PartialEq, Eq)]
enum Effect {
    /// The position with the stone that is placed or offered.
    Stone(u64),
    Other(Action),
}

impl Effect {
    fn of(action: Action, keys: SymmetryKeys) -> Self {
        match action {
            Action::Place(point) | Action::Offer(point) => {
                Self::Stone(keys.after(Action::Place(point)).key())
            }
            other => Self::Other(other),
        }
    }
}

/// Of equals, the last.
fn commonest<T: Copy + Eq + std::hash::Hash>(all: impl Iterator<Item = T> + Clone) -> Option<T> {
    let mut counts = HashMap::<_, usize>::new();
    all.clone().for_each(|one| *counts.entry(one).or_default() += 1);
    all.max_by_key(|one| counts[one])
}

impl Repertoire {
    /// Each game comes with the colour that the player ended with.
    pub(super) fn of(games: &[(&Record, Colour, Conduct)]) -> Option<Self> {
        let terms = |record: &Record| (record.game.start().rule(), record.game.start().size());
        let games = games.iter().filter(|game| game.0.game.takes_opening_rule());
        let (rule, size) = commonest(games.clone().map(|game| terms(game.0)))?;
        let games = games.filter(|game| terms(game.0) == (rule, size));
        let opening_rule = commonest(games.clone().map(|game| game.2.rule))?;
        let mut repertoire = Self { rule, size, opening_rule, habits: HashMap::new() };
        games.for_each(|(_, colour, conduct)| repertoire.learn(conduct, *colour));
        Some(repertoire)
    }

    fn learn(&mut self, conduct: &Conduct, colour: Colour) {
        let mut keys = SymmetryKeys::of(&State::new(self.rule, self.size));
        let mut procedure = Procedure::new(conduct.rule);
        let mut moves = 0;
        for deed in &conduct.deeds {
            moves += usize::from(deed.action.is_move());
            if moves > OPENING_MOVES || deed.action.is_ending() {
                break;
            }
            if deed.by == colour && deed.is_certain {
                let habits = self.habits.entry(Situation::of(keys, &procedure)).or_default();
                let effect = Effect::of(deed.action, keys);
                match habits.iter_mut().find(|habit| habit.effect == effect) {
                    Some(habit) => habit.games += 1,
                    None => habits.push(Habit { action: deed.action, effect, games: 1 }),
                }
            }
            keys = keys.after(deed.action);
            procedure.advance(deed.action);
        }
    }

    /// A game with the moves of `laid_out`. It has the player's opening rule, unless the moves break
    /// that, or go past one of its choices.
    pub fn game(&self, laid_out: Option<&Game>) -> Game {
        let empty = || Game::new(State::new(self.rule, self.size));
        let mut free = laid_out.map_or_else(empty, |game| game.single_line_to(game.cursor()));
        free.change_rule(self.rule);
        match Reopening::start(&free, self.opening_rule) {
            Ok(opened) if free.takes_opening_rule() && opened.is_complete() => {
                opened.finish(&free).game
            }
            _ => free,
        }
    }

    /// What the player has done here, each as often as they did.
    pub fn choose(&self, state: &State, rng: &mut impl Rng) -> Option<Action> {
        if (state.rule(), state.size()) != (self.rule, self.size) {
            return None;
        }
        let keys = SymmetryKeys::of(state);
        let actions = state.candidate_actions();
        let playable = |habit: &Habit| {
            let own = actions.iter().filter(|&&action| action == habit.action);
            let mut images =
                own.chain(&actions).filter(|&&it| Effect::of(it, keys) == habit.effect);
            Some((*images.find(|&&action| state.allows(action).is_ok())?, habit.games))
        };
        let habits = self.habits.get(&Situation::of(keys, state.procedure()))?;
        let options: Vec<_> = habits.iter().filter_map(playable).collect();
        options.choose_weighted(rng, |it| it.1).ok().map(|it| it.0)
    }
}
