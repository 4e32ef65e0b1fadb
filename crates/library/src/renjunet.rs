//! Works out the opening's steps in a game that has only its stones recorded.
//!
//! Under an opening rule, the players do more than place stones: they choose colours, declare how
//! many fifth moves there will be, and offer those. RenjuNet's database has these steps in two
//! fields, which its reader puts into the game's first comment:
//!
//! ```text
//! swap: R-
//! alt: g8 j10
//! ```
//!
//! `swap` has a letter for each choice of colour: `R` for a swap, and `-` for none. `alt` has the
//! fifth moves that were offered and not taken, or just the number of offers.

use gomoku_record::Record;
use gomoku_rules::{
    Action, Colour, Duty, NodeId, OpeningRule, Point, Procedure, Waiver, parse_moves,
};

/// A step of a game, which may have been guessed.
#[derive(Clone, Copy)]
pub struct InferredStep {
    pub action: Action,
    /// Whether the record has the step. If not, `action` is only one that the rule allows.
    pub is_known: bool,
}

impl InferredStep {
    pub fn known(action: Action) -> Self {
        Self { action, is_known: true }
    }
}

/// What a game's first comment says of its opening. Any of it may be missing.
pub struct OpeningComment {
    /// For each choice of colour, whether it was a swap. It is `None` where the letter is neither
    /// `R` nor `-`.
    swaps: Vec<Option<bool>>,
    /// How many fifth moves were offered.
    offer_count: Option<u8>,
    /// The fifth moves that were offered and not taken.
    rejected_offers: Vec<Point>,
}

impl OpeningComment {
    pub fn of(record: &Record) -> Self {
        let comment = record.game.note(NodeId::ROOT).map_or("", |note| &note.comment);
        let field =
            |name| comment.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();

        let swaps = field("swap: ").trim().chars().map(parse_swap).collect();
        let alternatives = field("alt: ");
        let rejected_offers = parse_moves(alternatives).unwrap_or_default();
        let offer_count = if rejected_offers.is_empty() {
            alternatives.trim().parse().ok()
        } else {
            // The offer that was taken is not among the alternatives.
            u8::try_from(rejected_offers.len() + 1).ok()
        };
        Self { swaps, offer_count, rejected_offers }
    }

    /// Guesses the opening rule by the number of choices, for a game that names none.
    pub fn likely_rule(&self) -> OpeningRule {
        match (self.swaps.len(), self.offer_count) {
            (0, _) => OpeningRule::Free,
            (1, None | Some(2)) => OpeningRule::Rif,
            (1, _) => OpeningRule::Yamaguchi,
            (2, _) => OpeningRule::Soosyrv8,
            _ => OpeningRule::Taraguchi10,
        }
    }

    /// Returns `moves` with the steps that `rule` asks for between them.
    pub fn fill_in(
        &self,
        rule: OpeningRule,
        moves: impl Iterator<Item = Action>,
    ) -> Vec<InferredStep> {
        let mut procedure = Procedure::new(rule);
        let mut choices_made = 0;
        let mut steps = Vec::new();
        for action in moves {
            while let Action::Place(next_stone) = action
                && let Some(duty) = procedure.duty()
            {
                // The duty is what the opening rule asks for next. A stone is in `moves` already.
                let step = match duty {
                    Duty::Place(_) | Duty::Pick => break,
                    Duty::Choose { waiver } => {
                        // While the opening lasts, the rule says who acts, and the argument is not
                        // used.
                        let chooser = procedure.actor(Colour::Black);
                        let choice = self.infer_choice(choices_made, chooser, waiver);
                        choices_made += 1;
                        choice
                    }
                    Duty::Declare { .. } => self.infer_declaration(),
                    Duty::Offer(_) => self.infer_offer(procedure.offers().len(), next_stone),
                };
                procedure.advance(step.action);
                steps.push(step);
            }
            procedure.advance(action);
            steps.push(InferredStep::known(action));
        }
        steps
    }

    /// Returns the choice of colour at `index`. `waiver` is what the rule lets `chooser` do instead
    /// of choosing, if anything.
    fn infer_choice(&self, index: usize, chooser: Colour, waiver: Option<Waiver>) -> InferredStep {
        let swap_at = |index: usize| self.swaps.get(index).copied().flatten();
        if swap_at(index) == Some(true) {
            return InferredStep::known(Action::Choose(!chooser));
        }
        let is_waived = match waiver {
            Some(Waiver::TenOffers) => self.offer_count == Some(10),
            // Any other waiver passes the choice on, so it shows as one more choice.
            Some(_) => swap_at(index + 1).is_some(),
            None => false,
        };
        if is_waived {
            return InferredStep::known(Action::Waive);
        }
        // The chooser keeps their colour, which is only a guess if the comment has no letter for
        // it.
        InferredStep { action: Action::Choose(chooser), is_known: swap_at(index).is_some() }
    }

    /// Returns the declaration of how many fifth moves are offered, which is 1 if that is not
    /// known.
    fn infer_declaration(&self) -> InferredStep {
        let action = Action::Declare(self.offer_count.unwrap_or(1));
        InferredStep { action, is_known: self.offer_count.is_some() }
    }

    /// Returns the offer at `index`. The move that was `taken` counts as the first, and also stands
    /// in for any offer that the comment lacks.
    fn infer_offer(&self, index: usize, taken: Point) -> InferredStep {
        let Some(rejected_index) = index.checked_sub(1) else {
            return InferredStep {
                action: Action::Offer(taken),
                is_known: self.offer_count.is_some(),
            };
        };
        match self.rejected_offers.get(rejected_index) {
            Some(&point) => InferredStep::known(Action::Offer(point)),
            None => InferredStep { action: Action::Offer(taken), is_known: false },
        }
    }
}

fn parse_swap(letter: char) -> Option<bool> {
    match letter {
        'R' => Some(true),
        '-' => Some(false),
        _ => None,
    }
}
