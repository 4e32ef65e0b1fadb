//! A whole game, judged move by move.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::{Grade, Judge, Judgement};
use crate::engine::{Score, Stop};
use crate::game::{Action, Colour, Game, NodeId, Point, State, Step};

/// The moves that one thread judges together. It is fixed, so that the threads change no grade.
const STRETCH: usize = 8;
/// With this expected result, a player is still in the game.
const FIGHTING_CHANCE: f32 = 0.35;

/// A judgement for each step of a game that placed a stone and has been judged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review(pub Vec<Option<Judgement>>);

/// Judges the steps up to the game's cursor, and reports each with its index as it comes.
pub fn review(
    game: &Game,
    (nodes, threads): (u64, usize),
    stop: &Stop,
    mut report: impl FnMut(usize, &Judgement),
) -> Review {
    let moves = moves(game);
    let stretches: Vec<_> = moves.chunks(STRETCH).collect();
    let (next, (sender, judgements)) = (AtomicUsize::new(0), mpsc::channel());
    let work = |sender: mpsc::Sender<_>| {
        while let Some(stretch) = stretches.get(next.fetch_add(1, Ordering::Relaxed)) {
            let mut judge = Judge::new(nodes);
            for (index, state, point) in stretch.iter().rev() {
                if stop.is_raised() {
                    return;
                }
                if let Some(judgement) = judge.judge(state, *point, stop) {
                    let _ = sender.send((*index, judgement));
                }
            }
        }
    };
    let mut review = Review(vec![None; game.past().count()]);
    thread::scope(|scope| {
        for sender in vec![sender; threads.clamp(1, stretches.len().max(1))] {
            scope.spawn(|| work(sender));
        }
        for (index, judgement) in judgements {
            report(index, &judgement);
            review.0[index] = Some(judgement);
        }
    });
    review
}

/// Each stone's step, the position before it, and its point. A record may play on after the end.
fn moves(game: &Game) -> Vec<(usize, State, Point)> {
    let before = [NodeId::ROOT].into_iter().chain(game.tree().path_to(game.cursor()));
    let stone = |(index, (id, step)): (usize, (NodeId, Step))| {
        let (Action::Place(point), state) = (step.action, game.state_at(id)) else { return None };
        state.to_move().map(|_| (index, state.into_owned(), point))
    };
    before.zip(game.past()).enumerate().filter_map(stone).collect()
}

impl Review {
    fn by(&self, colour: Colour) -> impl Iterator<Item = (usize, &Judgement)> {
        let judged =
            self.0.iter().enumerate().filter_map(|(i, judged)| Some((i, judged.as_ref()?)));
        judged.filter(move |(_, judgement)| judgement.colour == colour)
    }

    /// The mean of a colour's grades, from 0 to 100.
    pub fn accuracy(&self, colour: Colour) -> Option<u32> {
        let marks = |(_, judgement): (usize, &Judgement)| match judgement.grade {
            Grade::Best => 100,
            Grade::Good => 85,
            Grade::Inaccuracy => 55,
            Grade::Mistake => 25,
            Grade::Blunder => 0,
        };
        self.by(colour).map(marks).sum::<u32>().checked_div(self.by(colour).count() as u32)
    }

    /// The step of the loser's costliest error since they last had a fighting chance, or last escaped
    /// a forced loss. Where no `winner` is known, the loser is whoever ends up lost by force.
    pub fn losing_move(&self, winner: Option<Colour>) -> Option<usize> {
        let last = self.0.iter().flatten().last()?;
        let loser = match (winner, last.after) {
            (Some(winner), _) => !winner,
            (None, Score::WinIn(_)) => !last.colour,
            (None, Score::LossIn(_)) => last.colour,
            (None, Score::Value(_)) => return None,
        };
        let moves: Vec<_> = self.by(loser).collect();
        let is_lost = |score| matches!(score, Score::LossIn(_));
        let fresh_start = |&i: &usize| {
            let before = moves[i].1.before;
            before.expectation() >= FIGHTING_CHANCE
                || is_lost(moves[i - 1].1.after) && !is_lost(before)
        };
        let since = &moves[(1..moves.len()).rev().find(fresh_start).unwrap_or(0)..];
        let errors = since.iter().filter(|(_, judgement)| judgement.advice.is_some());
        errors.max_by(|a, b| a.1.cost().total_cmp(&b.1.cost())).map(|&(index, _)| index)
    }
}
