//! The one mechanism that runs every opening rule.

use super::rule::{Stage, has_choice};
use super::{Duty, OpeningRule, Waiver, Zone};
use crate::{Action, Board, Colour, Point, Seat, Size, Symmetry};

/// Why an opening rule does not allow an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    #[error("the opening rule does not allow that here")]
    NotNow,
    #[error("the opening rule does not allow this stone at {0}")]
    OutOfZone(Point),
    #[error("{0} is already offered")]
    Offered(Point),
    #[error("{offer} mirrors {twin}, which is already offered")]
    Mirrors { offer: Point, twin: Point },
    #[error("{0} is not one of the offers")]
    NotOffered(Point),
}

/// How far a game has come through its opening rule, and who has which colour.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Procedure {
    rule: OpeningRule,
    /// Whether a player has waived a choice, which puts other stages in place of the rule's last.
    waiver: Option<Waiver>,
    /// How many stages are done, counted from the start or else from the waiver.
    stages_done: usize,
    swapped: bool,
    first_stone: Option<Point>,
    declared: Option<u8>,
    offers: Vec<Point>,
}

impl Procedure {
    pub fn new(rule: OpeningRule) -> Self {
        Self { rule, ..Self::default() }
    }

    /// The stages that are still to be done, the current one first.
    fn ahead(&self) -> &'static [Stage] {
        let stages = self.waiver.map_or(self.rule.stages(), Waiver::stages);
        stages.get(self.stages_done..).unwrap_or_default()
    }

    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// There is none once play is normal.
    pub fn duty(&self) -> Option<Duty> {
        Some(self.ahead().first()?.1)
    }

    /// The colour of the player who acts, when the next stone is of the colour `turn`.
    pub fn actor(&self, turn: Colour) -> Colour {
        self.ahead().first().map_or(turn, |stage| stage.0)
    }

    pub fn seat(&self, colour: Colour) -> Seat {
        if (colour == Colour::Black) != self.swapped { Seat::First } else { Seat::Second }
    }

    /// Whether `action`, taken at this stage of the opening, swaps the players' colours.
    pub fn swaps_colours(&self, action: Action) -> bool {
        self.ahead().first().is_some_and(|&(actor, _)| action == Action::Choose(!actor))
    }

    /// Whether the colours may still change.
    pub fn has_choice_ahead(&self) -> bool {
        has_choice(self.ahead())
    }

    /// Whether the number of fifth moves is still to be set.
    pub fn has_declaration_ahead(&self) -> bool {
        self.ahead().iter().any(|(_, duty)| matches!(duty, Duty::Declare { .. }))
    }

    /// How many stones in a row the player who acts has yet to place.
    pub fn stones_in_hand(&self) -> usize {
        let is_own_stone =
            |(by, duty): &&Stage| *by == self.ahead()[0].0 && matches!(duty, Duty::Place(_));
        self.ahead().iter().take_while(is_own_stone).count()
    }

    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// How many fifth moves are to be offered in all, where that is settled.
    pub fn offers_wanted(&self) -> Option<usize> {
        let wanted = |(_, duty): &Stage| match duty {
            Duty::Offer(count) => count.or(self.declared),
            _ => None,
        };
        self.ahead().iter().find_map(wanted).map(usize::from)
    }

    /// The points of the square that a zone is within or beyond.
    pub fn square(&self, zone: Zone, size: Size) -> impl Iterator<Item = Point> + use<> {
        let first_stone = self.first_stone;
        let is_middle = move |at: usize| (2 * at + 1).abs_diff(size.get()) <= 1;
        size.points().filter(move |point| match zone {
            Zone::Anywhere => true,
            Zone::Centre => is_middle(point.column()) && is_middle(point.row()),
            Zone::Within(steps) | Zone::Beyond(steps) => {
                first_stone.is_some_and(|first| first.distance(*point) <= steps)
            }
        })
    }

    /// Whether the rule allows `action`. That its point is free is for the caller to check.
    pub fn check(&self, board: &Board, action: Action) -> Result<(), OpeningError> {
        let require = |holds: bool, breach| if holds { Ok(()) } else { Err(breach) };
        match (self.duty(), action) {
            (_, action) if action.is_ending() => Ok(()),
            (None, action) => require(action.is_move(), OpeningError::NotNow),
            (Some(Duty::Place(zone)), Action::Place(point)) => {
                let is_inside = self.square(zone, board.size()).any(|at| at == point);
                require(
                    is_inside != matches!(zone, Zone::Beyond(_)),
                    OpeningError::OutOfZone(point),
                )
            }
            (Some(Duty::Choose { .. }), Action::Choose(_)) => Ok(()),
            (Some(Duty::Choose { waiver }), Action::Waive) => {
                require(waiver.is_some(), OpeningError::NotNow)
            }
            (Some(Duty::Declare { most }), Action::Declare(count)) => {
                require((1..=most).contains(&count), OpeningError::NotNow)
            }
            (Some(Duty::Offer(_)), Action::Offer(point)) => {
                require(!self.offers.contains(&point), OpeningError::Offered(point))?;
                let twin = self.offers.iter().find(|&&offer| are_mirrored(board, point, offer));
                twin.map_or(Ok(()), |&twin| Err(OpeningError::Mirrors { offer: point, twin }))
            }
            (Some(Duty::Pick), Action::Place(point)) => {
                require(self.offers.contains(&point), OpeningError::NotOffered(point))
            }
            _ => Err(OpeningError::NotNow),
        }
    }

    /// Goes past an action that `check` allows.
    pub fn advance(&mut self, action: Action) {
        let Some(&(by, duty)) = self.ahead().first() else { return };
        match (action, duty) {
            (Action::Place(point), _) => {
                self.first_stone.get_or_insert(point);
                self.offers.clear();
            }
            (Action::Choose(colour), _) => self.swapped ^= colour != by,
            (Action::Waive, Duty::Choose { waiver }) => {
                self.waiver = waiver;
                self.stages_done = 0;
                return;
            }
            (Action::Declare(count), _) => self.declared = Some(count),
            (Action::Offer(point), _) => {
                self.offers.push(point);
                if Some(self.offers.len()) < self.offers_wanted() {
                    return;
                }
            }
            _ => return,
        }
        self.stages_done += 1;
    }
}

/// Whether some turn or mirroring leaves the stones as they are, and takes `one` to `other`. As at
/// a real board, only the stones' shape counts, and not how far it is from each edge.
pub fn are_mirrored(board: &Board, one: Point, other: Point) -> bool {
    let stones: Vec<_> = board.stones().collect();
    Symmetry::all().any(|symmetry| {
        let turned = |point| symmetry.apply(point, board.size());
        let shift = |along: fn(Point) -> usize| along(other) as isize - along(turned(one)) as isize;
        let (right, up) = (shift(Point::column), shift(Point::row));
        stones.iter().all(|&(point, colour)| {
            turned(point).offset(right, up).and_then(|image| board.get(image)) == Some(colour)
        })
    })
}
