//! What an opening rule asks of the player who is to act, which is their *duty*.
//!
//! Some rules have Black *offer* several fifth moves, of which White *picks* one. A player may have
//! to *declare* how many, or may *waive* a choice of colour and do something else instead.

use gomoku_catalogue::tr;
use gomoku_rules::{Colour, Duty, State, Waiver, Zone};

/// A duty, with all that its words depend on.
pub struct DutyWords<'a> {
    pub duty: Duty,
    pub state: &'a State,
    pub is_users_turn: bool,
    /// How many fifth moves are on the board, confirmed or not.
    pub offered: usize,
}

impl DutyWords<'_> {
    /// What the user has to do, or what the other player is doing.
    pub fn headline(&self) -> String {
        if self.is_users_turn { self.instruction() } else { self.report() }
    }

    fn instruction(&self) -> String {
        match self.duty {
            Duty::Place(_) => match self.state.turn() {
                Colour::Black => tr!("Place a black stone"),
                Colour::White => tr!("Place a white stone"),
            },
            Duty::Choose { .. } => tr!("Choose your colour"),
            Duty::Declare { .. } => tr!("Declare a number"),
            Duty::Offer(_) if self.offered < self.offers_wanted() => tr!("Offer a fifth move"),
            Duty::Offer(_) => tr!("Confirm your offers"),
            Duty::Pick => tr!("Pick the fifth move"),
        }
    }

    fn report(&self) -> String {
        match self.duty {
            Duty::Place(_) => match self.state.turn() {
                Colour::Black => tr!("Placing a black stone…"),
                Colour::White => tr!("Placing a white stone…"),
            },
            Duty::Choose { .. } => tr!("Choosing a colour…"),
            Duty::Declare { .. } => tr!("Declaring a number…"),
            Duty::Offer(_) => tr!("Offering fifth moves…"),
            Duty::Pick => tr!("Picking the fifth move…"),
        }
    }

    /// A few sentences on how the duty is done, and on what follows it.
    pub fn explanation(&self) -> String {
        match self.duty {
            Duty::Place(zone) => self.placing(zone),
            Duty::Choose { waiver: Some(Waiver::TwoStones) } => {
                format!(
                    "{} {}",
                    self.what_follows(),
                    tr!("Or add two stones, and the opener chooses.")
                )
            }
            Duty::Choose { waiver: Some(Waiver::TenOffers) | None } => self.what_follows(),
            Duty::Declare { .. } => {
                tr!("Black will have to offer this many fifth moves. More of them favour White.")
            }
            Duty::Offer(_) if self.is_users_turn => tr!(
                "{} of {} are on the board. Click one again to withdraw it. No two may mirror each other.",
                self.offered,
                self.offers_wanted()
            ),
            Duty::Offer(_) if self.offered == 0 => self.what_follows(),
            Duty::Offer(_) => tr!(
                "{} of {} are on the board. White keeps one, and no two may mirror each other.",
                self.offered,
                self.offers_wanted()
            ),
            Duty::Pick => {
                tr!("One of Black's offers stays, and the others go. White then plays on.")
            }
        }
    }

    fn placing(&self, zone: Zone) -> String {
        let procedure = self.state.procedure();
        let mut sentences = vec![where_the_stone_goes(zone)];
        let stones_after_this = procedure.stones_in_hand().saturating_sub(1);
        if stones_after_this > 0 {
            sentences.push(tr!("The same player then places {n} more."
                | "The same player then places {n} more." % stones_after_this));
        }
        if self.is_users_turn && procedure.has_choice_ahead() {
            sentences.push(tr!("The colours may still change, so keep it even."));
        }
        sentences.join(" ")
    }

    fn what_follows(&self) -> String {
        let wanted = self.offers_wanted();
        if wanted > 0 {
            return tr!("Black will have to offer {n} fifth move."
                | "Black will have to offer {n} fifth moves." % wanted);
        }
        match self.state.turn() {
            Colour::Black => tr!("Black moves next."),
            Colour::White => tr!("White moves next."),
        }
    }

    /// How many fifth moves Black has to offer. It is 0 until that is settled.
    fn offers_wanted(&self) -> usize {
        self.state.procedure().offers_wanted().unwrap_or(0)
    }
}

fn where_the_stone_goes(zone: Zone) -> String {
    match zone {
        Zone::Anywhere => tr!("It may go anywhere."),
        Zone::Centre => tr!("It goes in the centre."),
        Zone::Within(radius) => tr!("It goes inside the central {0}×{0} square.", 2 * radius + 1),
        Zone::Beyond(radius) => tr!("It goes outside the central {0}×{0} square.", 2 * radius + 1),
    }
}

/// The label of the button that waives a choice of colour.
pub fn waive(waiver: Waiver) -> String {
    match waiver {
        Waiver::TwoStones => tr!("Add two stones"),
        Waiver::TenOffers => tr!("Offer ten fifth moves"),
    }
}
