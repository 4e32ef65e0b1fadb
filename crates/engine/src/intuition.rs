//! A player who does not search. It goes by how good each move looks to the local policy, and errs
//! as people do: it overlooks open threes, stays near the last stone, and likes to make threats.
//!
//! The *local policy* is a small learned model, which scores a move from the shapes on its cell. A
//! colour has an open three on the board when there is a cell on which it would make an open four.

use gomoku_rules::{Colour, Direction};
use rand::{Rng, RngExt};

use crate::attention::sensible_moves_in_view;
use crate::board::{Cell, CellSet, Position, Shape, Threat};
use crate::net::{MoveFeatures, POLICY_ONE, RecentMoves, Weights};
use crate::personality::Personality;
use crate::random::{seeded_rng, splitmix64};

/// A player who picks moves without searching, as levels 1 to 3 do.
#[derive(Clone, Copy)]
pub struct IntuitivePlayer {
    /// The chance of noticing a plain open three, of either colour. It is squared for a three that
    /// is diagonal or split, and cubed for one that is both.
    pub alertness: f64,
    /// How much less a move appeals for each step from the last stone, in log-odds.
    pub focus: f64,
    /// How much more a four or an open three appeals than it should, in log-odds.
    pub haste: f64,
    /// At 1, moves are picked about as often as a search would pick them. Above 1, play is wilder.
    pub temperature: f64,
}

/// The moves that come to the player's mind.
struct Candidates {
    moves: Vec<Cell>,
    /// Whether the opponent has an open three that the player has not noticed.
    overlooks_three: bool,
}

impl IntuitivePlayer {
    /// Draws a move at random, with the better-looking ones likelier. The same position and
    /// personality give the same move. Returns `None` if every free point is forbidden.
    pub fn choose(
        self,
        position: &mut Position,
        last_stone: Option<Cell>,
        weights: &Weights,
        personality: Personality,
    ) -> Option<Cell> {
        let in_view = position.free();
        self.choose_in_view(position, in_view, last_stone, weights, personality)
    }

    /// Chooses as [`Self::choose`] does, but among the cells `in_view` if any of them will do.
    pub(crate) fn choose_in_view(
        self,
        position: &mut Position,
        in_view: CellSet,
        last_stone: Option<Cell>,
        weights: &Weights,
        personality: Personality,
    ) -> Option<Cell> {
        let mut rng = seeded_rng(splitmix64(personality.seed) ^ position.hash());
        let candidates = self.candidates(position, in_view, &mut rng);
        let mut features = MoveFeatures::new(position, RecentMoves::of(position));
        if candidates.overlooks_three {
            features.ignore_pressure();
        }
        let policy = weights.local_policy(position.rule(), position.to_move());

        let appeals = candidates.moves.into_iter().map(|cell| {
            let score = policy.score(features.of(position, cell));
            let logit = f64::from(score) / f64::from(POLICY_ONE);
            let judgement = logit + defensive_bias(position, cell, personality);
            // Adding Gumbel noise and taking the largest is a draw from the softmax.
            let noise = -(-rng.random::<f64>().ln()).ln();
            let appeal = judgement / self.temperature
                + self.bias_from_habits(position, cell, last_stone)
                + noise;
            (cell, appeal)
        });
        let (best, _) = appeals.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(best)
    }

    /// What the player's haste and focus add to a move's appeal.
    fn bias_from_habits(self, position: &Position, cell: Cell, last_stone: Option<Cell>) -> f64 {
        let attacks = position.threat(position.to_move(), cell) >= Threat::OpenThree;
        let distance = last_stone.map_or(0, |last| last.point().distance(cell.point()));
        self.haste * f64::from(attacks) - self.focus * distance as f64
    }

    fn candidates(
        self,
        position: &mut Position,
        in_view: CellSet,
        rng: &mut impl Rng,
    ) -> Candidates {
        let us = position.to_move();
        // Even the weakest player sees a five to make or to block.
        if position.forced().is_some() {
            let moves = sensible_moves_in_view(position, in_view);
            return Candidates { moves, overlooks_three: false };
        }
        let open_fours = position.legal_among(position.cells_making(us, Threat::OpenFour));
        let sees_own_three = self.notices_three(position, us, rng);
        if sees_own_three && !open_fours.is_empty() {
            return Candidates { moves: open_fours, overlooks_three: false };
        }

        // A fork is too much to overlook, and a person who cannot stop it still blocks one line.
        let vain_blocks = blocks_of_a_fork(position);
        if !vain_blocks.is_empty() {
            return Candidates { moves: vain_blocks, overlooks_three: false };
        }

        let sees_their_three = self.notices_three(position, !us, rng);
        let mut moves = if sees_their_three {
            sensible_moves_in_view(position, in_view)
        } else {
            position.legal_among(position.candidates() & in_view)
        };
        // A three that was overlooked must not be completed, or blocked, by accident.
        moves.retain(|&cell| {
            let completes_ours = position.threat(us, cell) == Threat::OpenFour;
            let blocks_theirs = position.threat(!us, cell) == Threat::OpenFour;
            joins_a_stone(position, cell) && !completes_ours && (sees_their_three || !blocks_theirs)
        });
        if moves.is_empty() {
            moves = sensible_moves_in_view(position, in_view);
        }
        let overlooks_three = !sees_their_three && position.can_make(!us, Threat::OpenFour);
        Candidates { moves, overlooks_three }
    }

    /// Decides at random whether the player sees the most obvious of a colour's open threes.
    fn notices_three(self, position: &Position, colour: Colour, rng: &mut impl Rng) -> bool {
        let open_fours = position.cells_making(colour, Threat::OpenFour).into_iter();
        let chances =
            open_fours.map(|cell| self.alertness.powi(difficulty(position, colour, cell)));
        rng.random_bool(chances.fold(0.0, f64::max))
    }
}

/// The moves that block one of the opponent's open threes, if no move blocks them all.
fn blocks_of_a_fork(position: &mut Position) -> Vec<Cell> {
    let us = position.to_move();
    let is_fork = position.defences().is_some_and(|defences| defences == position.fours(us));
    if !is_fork {
        return Vec::new();
    }
    position.legal_among(position.cells_making(!us, Threat::OpenFour))
}

/// How hard it is to see that `colour` would make an open four on `cell`, from 1 to 3.
fn difficulty(position: &Position, colour: Colour, cell: Cell) -> i32 {
    let difficulties = position.directions_making(colour, cell, Shape::Four).map(|direction| {
        let is_taken = |steps| !position.free().contains(cell.step(direction, steps));
        let is_split = is_taken(-1) && is_taken(1);
        let is_diagonal = matches!(direction, Direction::Rising | Direction::Falling);
        1 + i32::from(is_split) + i32::from(is_diagonal)
    });
    difficulties.min().unwrap_or(1)
}

/// Whether either colour would make at least a two on `cell`.
fn joins_a_stone(position: &Position, cell: Cell) -> bool {
    let makes_two = |colour| position.shapes(colour, cell).iter().any(|&shape| shape >= Shape::Two);
    Colour::BOTH.into_iter().any(makes_two)
}

/// What a personality adds to a move's log-odds. A defensive one prefers to take the cells where
/// the opponent would make a three, and an attacking one those where it makes a three itself.
fn defensive_bias(position: &Position, cell: Cell, personality: Personality) -> f64 {
    let us = position.to_move();
    let defence = f64::from(personality.defence) / f64::from(Personality::NEUTRAL_DEFENCE);
    let caution = defence.max(0.01).ln();
    let makes_three = |colour| f64::from(position.threat(colour, cell) >= Threat::Three);
    4.0 * caution * (makes_three(!us) - makes_three(us))
}
