//! Works out which steps of a game one of its players made.
//!
//! Under an opening rule, a stone's colour does not tell who placed it: one player may lay out
//! stones of both colours, and the other may then swap. A record names the players by the colours
//! that they ended with. A *step* is a move, or another action of the opening: a choice of colour,
//! or the declaration or an offer of fifth moves.

use gomoku_record::Record;
use gomoku_rules::{Action, Colour, OpeningRule, Procedure};

use crate::renjunet::{InferredStep, OpeningComment};

/// A game, as seen from one of its players.
pub struct AttributedGame<'a> {
    pub record: &'a Record,
    /// The colour that the player ended with.
    pub colour: Colour,
    /// The opening rule that the game names, or else the one that it seems to follow.
    pub opening_rule: OpeningRule,
    /// The main line, with the choices, declarations and offers of its opening.
    pub steps: Vec<AttributedStep>,
}

/// One step of a game, with whose it was.
pub struct AttributedStep {
    pub action: Action,
    /// Whether the step is a choice that swaps the players' colours.
    pub is_swap: bool,
    /// Whether the player made the step, and not their opponent.
    pub is_by_player: bool,
    /// Whether the record has this step, and every later choice of colour. A choice that it lacks
    /// is taken for no swap, which may give the earlier steps to the wrong player.
    pub is_certain: bool,
}

impl AttributedStep {
    pub fn is_certainly_by_player(&self) -> bool {
        self.is_by_player && self.is_certain
    }
}

impl<'a> AttributedGame<'a> {
    /// Attributes the steps of `record`, for the player who ended it with `colour`.
    pub fn new(record: &'a Record, colour: Colour) -> Self {
        let start = record.game.start();
        let actions = record.main_line().map(|step| step.action);
        let opening_rule;
        let steps: Vec<_>;
        // A game that starts under an opening rule was recorded with every step of its opening.
        let starts_under_opening_rule = start.duty().is_some();
        if starts_under_opening_rule {
            opening_rule = start.procedure().rule();
            steps = actions.map(InferredStep::known).collect();
        } else {
            let comment = OpeningComment::of(record);
            opening_rule = infer_opening_rule(record, &comment);
            steps = comment.fill_in(opening_rule, actions);
        }
        let steps = attribute(&steps, opening_rule, start.turn(), colour);
        Self { record, colour, opening_rule, steps }
    }
}

/// The opening rule that the record's words name, or else the one that its comment suggests.
fn infer_opening_rule(record: &Record, comment: &OpeningComment) -> OpeningRule {
    if !record.game.takes_opening_rule() {
        return OpeningRule::Free;
    }
    OpeningRule::named_in(&record.details.rules).unwrap_or_else(|| comment.likely_rule())
}

/// Works out, for each step, whether it was made by the player who ended with `final_colour`.
fn attribute(
    steps: &[InferredStep],
    rule: OpeningRule,
    first_to_move: Colour,
    final_colour: Colour,
) -> Vec<AttributedStep> {
    // A player keeps their seat (first or second) through any swap of colours. So a step is theirs
    // if it was made from their seat.
    let mut at_end = Procedure::new(rule);
    for step in steps {
        at_end.advance(step.action);
    }
    let players_seat = at_end.seat(final_colour);

    let is_unknown_choice =
        |step: &InferredStep| matches!(step.action, Action::Choose(_)) && !step.is_known;
    let first_certain = steps.iter().rposition(is_unknown_choice).map_or(0, |index| index + 1);

    let mut procedure = Procedure::new(rule);
    let mut turn = first_to_move;
    let mut attributed = Vec::new();
    for (index, &InferredStep { action, is_known }) in steps.iter().enumerate() {
        let acting_colour = procedure.actor(turn);
        attributed.push(AttributedStep {
            action,
            is_swap: procedure.swaps_colours(action),
            is_by_player: procedure.seat(acting_colour) == players_seat,
            is_certain: is_known && index >= first_certain,
        });
        procedure.advance(action);
        turn = turn.after(action);
    }
    attributed
}
