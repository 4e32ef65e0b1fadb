//! A whole game, judged move by move.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use gomoku_engine::{Score, Stop};
use gomoku_rules::{Action, Colour, Game, NodeId, Point, State, Step};
use serde::{Deserialize, Serialize};

use super::{Grade, Judge, Judgement};

/// The moves that one thread judges together. It is fixed, so that the threads change no grade.
const STRETCH: usize = 8;
/// With this expected result, a player is still in the game.
const FIGHTING_CHANCE: f32 = 0.35;
/// A review has as many key moments as there are mistakes, within this range.
const KEY_MOMENTS: (usize, usize) = (2, 3);

/// A judgement for each step of a game that placed a stone and has been judged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    pub judgements: Vec<Option<Judgement>>,
}

/// How much work goes into a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviewEffort {
    pub nodes: u64,
    pub threads: usize,
}

/// One thing that a player overlooked, in one move or in several running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Oversight {
    pub steps: Vec<usize>,
    /// The step that shows it best: the one that lost the game, or else the first.
    pub main_step: usize,
}

/// Judges the steps up to the game's cursor, and reports each with its index as it comes.
pub fn review(
    game: &Game,
    ReviewEffort { nodes, threads }: ReviewEffort,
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
    let mut review = Review::unjudged(game.past().count());
    thread::scope(|scope| {
        for sender in vec![sender; threads.clamp(1, stretches.len().max(1))] {
            scope.spawn(|| work(sender));
        }
        for (index, judgement) in judgements {
            report(index, &judgement);
            review.judgements[index] = Some(judgement);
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
    /// A review of so many steps, none of which is judged yet.
    pub fn unjudged(steps: usize) -> Self {
        Self { judgements: vec![None; steps] }
    }

    fn by(&self, colour: Colour) -> impl Iterator<Item = (usize, &Judgement)> {
        let judged = self
            .judgements
            .iter()
            .enumerate()
            .filter_map(|(i, judged)| Some((i, judged.as_ref()?)));
        judged.filter(move |(_, judgement)| judgement.colour == colour)
    }

    /// The mean of a colour's grades, from 0 to 100. An oversight counts once.
    pub fn accuracy(&self, colour: Colour) -> Option<u32> {
        let marks = |(_, judgement): (usize, &Judgement)| match judgement.grade {
            Grade::Best => 100,
            Grade::Good => 85,
            Grade::Inaccuracy => 55,
            Grade::Mistake => 25,
            Grade::Blunder => 0,
        };
        let oversights = self.oversights(Some(colour), None);
        let repeats: Vec<_> = oversights.iter().flat_map(|it| &it.steps[1..]).collect();
        let counted = || self.by(colour).filter(|(step, _)| !repeats.contains(&step));
        counted().map(marks).sum::<u32>().checked_div(counted().count() as u32)
    }

    /// Those of one colour, or of both, in order.
    pub fn oversights(&self, colour: Option<Colour>, winner: Option<Colour>) -> Vec<Oversight> {
        let (losing, mut found) = (self.losing_move(winner), Vec::new());
        for colour in Colour::BOTH.into_iter().filter(|&it| colour.is_none_or(|only| only == it)) {
            let moves: Vec<_> =
                self.by(colour).map(|(step, it)| (step, it.advice.as_ref())).collect();
            let runs = moves.chunk_by(|a, b| a.1.zip(b.1).is_some_and(|(a, b)| a.is_like(b)));
            for run in runs.filter(|run| run[0].1.is_some()) {
                let steps: Vec<_> = run.iter().map(|it| it.0).collect();
                let main_step = losing.filter(|it| steps.contains(it)).unwrap_or(steps[0]);
                found.push(Oversight { steps, main_step });
            }
        }
        found.sort_by_key(|it| it.main_step);
        found
    }

    /// The few oversights that did most to decide the game, in order.
    pub fn key_moments(&self, colour: Option<Colour>, winner: Option<Colour>) -> Vec<Oversight> {
        let (losing, mut all) = (self.losing_move(winner), self.oversights(colour, winner));
        let weight = |it: &Oversight| {
            let judged = it.steps.iter().filter_map(|&step| self.judgements[step].as_ref());
            let worst = judged.map(|it| (it.grade, (1000.0 * it.cost()) as i32)).max();
            (Some(it.main_step) == losing, worst)
        };
        all.sort_by_key(|it| std::cmp::Reverse(weight(it)));
        let is_grave = |it: &&Oversight| weight(it) >= (false, Some((Grade::Mistake, i32::MIN)));
        all.truncate(all.iter().filter(is_grave).count().clamp(KEY_MOMENTS.0, KEY_MOMENTS.1));
        all.sort_by_key(|it| it.main_step);
        all
    }

    /// The step of the loser's costliest error since they last had a fighting chance, or last escaped
    /// a forced loss. Where no `winner` is known, the loser is whoever ends up lost by force.
    pub fn losing_move(&self, winner: Option<Colour>) -> Option<usize> {
        let last = self.judgements.iter().flatten().last()?;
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

impl Review {
    /// Whether this can be a review of the steps up to the game's cursor. A review that was read
    /// from a file must pass this check before it is shown, since the file may be damaged.
    pub fn fits(&self, game: &Game) -> bool {
        let size = game.start().size();
        self.judgements.len() == game.past().count()
            && self.judgements.iter().zip(game.past()).all(|(judgement, step)| {
                judgement.as_ref().is_none_or(|judgement| {
                    step.action == Action::Place(judgement.played) && judgement.is_sound(size)
                })
            })
    }
}
