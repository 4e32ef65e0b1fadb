//! A player who goes by the look of a move, and errs as people do.

use gomoku_rules::{Colour, Direction};
use rand::{Rng, RngExt};

use super::board::{Cell, Position, Shape, Threat};
use super::net::POLICY_ONE;
use super::net::look::Context;
use super::{Personality, Weights, seeded, splitmix64};

#[derive(Clone, Copy)]
pub struct IntuitivePlayer {
    /// The chance of noticing a plain open three, of either colour. A diagonal one must be noticed
    /// twice over, and so must a split one.
    pub alertness: f64,
    /// How much less a move appeals for each step from the last stone, in log-odds.
    pub focus: f64,
    /// How much more a four or an open three appeals than it should, in log-odds.
    pub haste: f64,
    /// At 1, moves are picked about as often as a search would pick them; above, more wildly.
    pub temperature: f64,
}

impl IntuitivePlayer {
    /// `last` is the opponent's last stone.
    pub fn pick(
        self,
        position: &mut Position,
        last: Option<Cell>,
        weights: &Weights,
        personality: Personality,
    ) -> Option<Cell> {
        let mut random = seeded(splitmix64(personality.seed) ^ position.hash());
        let (moves, context) = self.survey(position, &mut random);
        let us = position.to_move();
        let looks = &weights.role(position.rule(), us).look;
        let caution =
            (f64::from(personality.defence) / f64::from(Personality::EVEN)).max(0.01).ln();
        let appeal = |&cell: &Cell| {
            let makes = |colour, threat| f64::from(position.threat(colour, cell) >= threat);
            let look = f64::from(looks.score(&context, position, cell)) / f64::from(POLICY_ONE);
            let lean = 4.0 * caution * (makes(!us, Threat::Three) - makes(us, Threat::Three));
            let steps = last.map_or(0, |last| last.point().distance(cell.point())) as f64;
            let habit = self.haste * makes(us, Threat::OpenThree) - self.focus * steps;
            // Adding this noise and taking the largest is a draw from the softmax.
            let chance = -(-random.random::<f64>().ln()).ln();
            ((look + lean) / self.temperature + habit + chance, cell)
        };
        moves.iter().map(appeal).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
    }

    /// The moves that come to mind. A five to make or to block always does.
    fn survey(self, position: &mut Position, random: &mut impl Rng) -> (Vec<Cell>, Context) {
        let (us, context) = (position.to_move(), Context::new(position));
        if position.forced().is_some() {
            return (position.sensible_moves(), context);
        }
        let wins = position.legal_among(position.cells(us, Threat::OpenFour));
        if self.notices(position, us, random) && !wins.is_empty() {
            return (wins, context);
        }
        let is_alarmed = self.notices(position, !us, random);
        let all = position.sensible_moves();
        let mut moves =
            if is_alarmed { all.clone() } else { position.legal_among(position.candidates()) };
        let makes = |colour, cell| position.threat(colour, cell);
        moves.retain(|&cell| {
            let has_a_point = Colour::BOTH.iter().any(|&colour| {
                position.shapes(colour, cell).iter().any(|&shape| shape >= Shape::Two)
            });
            has_a_point
                && makes(us, cell) != Threat::OpenFour
                && (is_alarmed || makes(!us, cell) != Threat::OpenFour)
        });
        let overlooks = !is_alarmed && position.has(!us, Threat::OpenFour);
        (
            if moves.is_empty() { all } else { moves },
            if overlooks { context.unaware() } else { context },
        )
    }

    /// Whether the easiest to see of a colour's open threes is seen.
    fn notices(self, position: &Position, colour: Colour, random: &mut impl Rng) -> bool {
        let chance = |cell: Cell| {
            let shapes = position.shapes(colour, cell);
            let fours =
                Direction::ALL.into_iter().filter(|&way| shapes[way as usize] >= Shape::Four);
            let looks = fours.map(|way| {
                let is_split =
                    [-1, 1].iter().all(|&n| !position.free().contains(cell.step(way, n)));
                let is_diagonal = matches!(way, Direction::Rising | Direction::Falling);
                1 + i32::from(is_split) + i32::from(is_diagonal)
            });
            self.alertness.powi(looks.min().unwrap_or(1))
        };
        let chances = position.cells(colour, Threat::OpenFour).into_iter().map(chance);
        random.random_bool(chances.fold(0.0, f64::max))
    }
}
