//! The one mechanism that runs every opening rule: it checks each action against the rule's next
//! stage, and keeps track of swaps and of the fifth moves that Black has offered.
//!
//! Each stage has a *duty*, which is what must be done, and an *actor*, which is the colour of the
//! player who must do it. A *waiver* is what a rule lets a player do in place of choosing a colour.

use serde::{Deserialize, Serialize};

use super::duty::{Duty, Waiver, Zone};
use super::rule::OpeningRule;
use super::stages::{self, Stage};
use crate::{Action, Board, Colour, Point, Seat, Size, Symmetry};

/// Why an opening rule does not allow an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    /// The action is not what the rule asks for at this stage.
    #[error("the opening rule does not allow that here")]
    NotNow,
    /// The stone is outside its [`Zone`].
    #[error("the opening rule does not allow this stone at {0}")]
    OutOfZone(Point),
    /// The point is offered a second time.
    #[error("{0} is already offered")]
    Offered(Point),
    /// The offer would make the same shape as an earlier one. See [`are_mirrored`].
    #[error("{offer} mirrors {twin}, which is already offered")]
    Mirrors {
        /// The offer that is refused.
        offer: Point,
        /// The earlier offer.
        twin: Point,
    },
    /// The fifth stone is not on an offered point.
    #[error("{0} is not one of the offers")]
    NotOffered(Point),
}

/// How far a game has come through its opening rule, and which seat has which colour.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Procedure {
    rule: OpeningRule,
    /// The waiver that a player has taken, whose stages replace the rest of the rule's.
    waiver: Option<Waiver>,
    /// How many stages are done, counted from the start or else from the waiver.
    stages_done: usize,
    /// Whether the second seat has Black.
    is_swapped: bool,
    /// The game's first stone, from which a [`Zone`] is measured.
    first_stone: Option<Point>,
    /// How many fifth moves Black must offer, once a player has declared that.
    declared_offers: Option<u8>,
    /// The fifth moves that Black has offered, until White picks one.
    offers: Vec<Point>,
}

impl Procedure {
    /// The procedure at the start of a game.
    pub fn new(rule: OpeningRule) -> Self {
        Self { rule, ..Self::default() }
    }

    /// The opening rule that is followed.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stages that are still to be done, the current one first.
    fn stages_ahead(&self) -> &'static [Stage] {
        let stages = match self.waiver {
            Some(waiver) => stages::after_waiver(waiver),
            None => self.rule.stages(),
        };
        stages.get(self.stages_done..).unwrap_or_default()
    }

    /// What the opening rule asks of a player next, or `None` once the opening is over.
    pub fn duty(&self) -> Option<Duty> {
        self.stages_ahead().first().map(|stage| stage.duty)
    }

    /// The colour of the player who must act next, given that the next stone is of the colour
    /// `turn`.
    ///
    /// In normal play that is `turn` itself. In an opening the rule decides, as when one player
    /// places the first three stones, of both colours.
    pub fn actor(&self, turn: Colour) -> Colour {
        self.stages_ahead().first().map_or(turn, |stage| stage.actor)
    }

    /// The seat that has `colour` at this point of the game.
    pub fn seat(&self, colour: Colour) -> Seat {
        let seat_at_start = if colour == Colour::Black { Seat::First } else { Seat::Second };
        if self.is_swapped { !seat_at_start } else { seat_at_start }
    }

    /// Whether `action`, taken at this stage of the opening, swaps the players' colours.
    pub fn swaps_colours(&self, action: Action) -> bool {
        self.stages_ahead().first().is_some_and(|stage| action == Action::Choose(!stage.actor))
    }

    /// Whether the colours may still change.
    pub fn has_choice_ahead(&self) -> bool {
        stages::have_choice(self.stages_ahead())
    }

    /// Whether the number of fifth moves is still to be declared.
    pub fn has_declaration_ahead(&self) -> bool {
        self.stages_ahead().iter().any(|stage| matches!(stage.duty, Duty::Declare { .. }))
    }

    /// How many stones the player who acts must place before the rule asks for anything else. It is
    /// 0 in normal play.
    pub fn stones_in_hand(&self) -> usize {
        let ahead = self.stages_ahead();
        let Some(current) = ahead.first() else {
            return 0;
        };
        ahead
            .iter()
            .take_while(|stage| {
                stage.actor == current.actor && matches!(stage.duty, Duty::Place(_))
            })
            .count()
    }

    /// The fifth moves that are on offer. There are none once one has been picked.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// How many fifth moves are to be offered in all, where that is settled.
    pub fn offers_wanted(&self) -> Option<usize> {
        let wanted = self.stages_ahead().iter().find_map(|stage| match stage.duty {
            Duty::Offer(fixed_count) => fixed_count.or(self.declared_offers),
            _ => None,
        });
        wanted.map(usize::from)
    }

    /// The points of the square that bounds `zone`. A stone must stay out of the square of
    /// [`Zone::Beyond`], and inside that of any other zone.
    pub fn square(&self, zone: Zone, size: Size) -> impl Iterator<Item = Point> + use<> {
        let first_stone = self.first_stone;
        // This is one line on an odd board, and two on an even one.
        let middle_lines = (size.get() - 1) / 2..=size.get() / 2;
        size.points().filter(move |&point| match zone {
            Zone::Anywhere => true,
            Zone::Centre => {
                middle_lines.contains(&point.column()) && middle_lines.contains(&point.row())
            }
            Zone::Within(steps) | Zone::Beyond(steps) => {
                first_stone.is_some_and(|first| first.distance(point) <= steps)
            }
        })
    }

    /// Checks that the rule allows `action`. The caller must check that its point is free.
    pub fn check(&self, board: &Board, action: Action) -> Result<(), OpeningError> {
        if action.is_ending() {
            return Ok(());
        }
        let Some(duty) = self.duty() else {
            // The opening is over, so there is nothing left to choose, declare or offer.
            return require(action.is_move(), OpeningError::NotNow);
        };
        match (duty, action) {
            (Duty::Place(zone), Action::Place(point)) => self.check_zone(zone, board.size(), point),
            (Duty::Choose { .. }, Action::Choose(_)) => Ok(()),
            (Duty::Choose { waiver: Some(_) }, Action::Waive) => Ok(()),
            (Duty::Declare { most }, Action::Declare(count)) => {
                require((1..=most).contains(&count), OpeningError::NotNow)
            }
            (Duty::Offer(_), Action::Offer(point)) => self.check_offer(board, point),
            (Duty::Pick, Action::Place(point)) => {
                require(self.offers.contains(&point), OpeningError::NotOffered(point))
            }
            _ => Err(OpeningError::NotNow),
        }
    }

    fn check_zone(&self, zone: Zone, size: Size, point: Point) -> Result<(), OpeningError> {
        let is_in_square = self.square(zone, size).any(|inside| inside == point);
        let is_in_zone = if matches!(zone, Zone::Beyond(_)) { !is_in_square } else { is_in_square };
        require(is_in_zone, OpeningError::OutOfZone(point))
    }

    fn check_offer(&self, board: &Board, offer: Point) -> Result<(), OpeningError> {
        if self.offers.contains(&offer) {
            return Err(OpeningError::Offered(offer));
        }
        match self.offers.iter().find(|&&earlier| are_mirrored(board, offer, earlier)) {
            Some(&twin) => Err(OpeningError::Mirrors { offer, twin }),
            None => Ok(()),
        }
    }

    /// Goes past an action that [`check`](Self::check) allows.
    pub fn advance(&mut self, action: Action) {
        let Some(stage) = self.stages_ahead().first() else {
            return;
        };
        match (action, stage.duty) {
            (Action::Place(point), _) => {
                self.first_stone.get_or_insert(point);
                // If there are offers, this stone is the one that was picked from them.
                self.offers.clear();
                self.stages_done += 1;
            }
            (Action::Choose(_), _) => {
                if self.swaps_colours(action) {
                    self.is_swapped = !self.is_swapped;
                }
                self.stages_done += 1;
            }
            (Action::Waive, Duty::Choose { waiver: Some(waiver) }) => {
                // The waiver has its own list of stages, which starts here.
                self.waiver = Some(waiver);
                self.stages_done = 0;
            }
            (Action::Declare(count), _) => {
                self.declared_offers = Some(count);
                self.stages_done += 1;
            }
            (Action::Offer(point), _) => {
                self.offers.push(point);
                if self.offers_wanted().is_none_or(|wanted| self.offers.len() >= wanted) {
                    self.stages_done += 1;
                }
            }
            // What is left ends the game, or is refused by `check`. Neither completes a stage.
            _ => {}
        }
    }
}

fn require(condition: bool, otherwise: OpeningError) -> Result<(), OpeningError> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Whether some rotation or mirroring leaves the stones as they are, and takes `one` to `other`.
///
/// As at a real board, only the stones' shape counts, and not how far it is from each edge.
pub fn are_mirrored(board: &Board, one: Point, other: Point) -> bool {
    let stones: Vec<_> = board.stones().collect();
    Symmetry::all().any(|symmetry| {
        // Turn the whole board, and then slide it so that `one` lands on `other`.
        let turned = |point| symmetry.apply(point, board.size());
        let right = other.column() as isize - turned(one).column() as isize;
        let up = other.row() as isize - turned(one).row() as isize;
        stones.iter().all(|&(point, colour)| {
            let image = turned(point).offset(right, up);
            image.is_some_and(|image| board.get(image) == Some(colour))
        })
    })
}
