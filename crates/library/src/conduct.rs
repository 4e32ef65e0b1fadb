//! Who did what in a game. Under an opening rule, a stone's colour does not tell who placed it.

use gomoku_record::Record;
use gomoku_rules::{
    Action, Colour, Duty, NodeId, OpeningRule, Point, Procedure, Waiver, parse_moves,
};

pub struct Conduct {
    pub rule: OpeningRule,
    pub deeds: Vec<Deed>,
}

/// A step of the game.
pub struct Deed {
    pub action: Action,
    /// The colour that its player had then, and the one that they ended with.
    pub actor: Colour,
    pub by: Colour,
    /// Otherwise the record lacks the step, or a later swap, and a stay stands in for what it lacks.
    pub is_certain: bool,
}

impl Conduct {
    pub fn of(record: &Record) -> Self {
        let start = record.game.start();
        if start.duty().is_some() {
            let steps = record.main_line().map(|step| (step.action, true)).collect();
            return Self::of_steps(start.procedure().rule(), start.turn(), steps);
        }
        let remarks = Remarks::of(record);
        let rule = OpeningRule::named_in(&record.details.rules).unwrap_or_else(|| remarks.rule());
        let rule = if record.game.takes_opening_rule() { rule } else { OpeningRule::Free };
        let steps = remarks.fill_in(rule, record.main_line().map(|step| step.action));
        Self::of_steps(rule, start.turn(), steps)
    }

    /// Each step comes with whether the record has it.
    fn of_steps(rule: OpeningRule, mut turn: Colour, steps: Vec<(Action, bool)>) -> Self {
        let mut end = Procedure::new(rule);
        steps.iter().for_each(|step| end.advance(step.0));
        let is_unknown_choice = |step: &_| matches!(step, (Action::Choose(_), false));
        let last_unknown = steps.iter().rposition(is_unknown_choice);
        let mut procedure = Procedure::new(rule);
        let mut deeds = Vec::new();
        for (place, (action, is_known)) in steps.into_iter().enumerate() {
            let actor = procedure.actor(turn);
            deeds.push(Deed {
                action,
                actor,
                by: if procedure.seat(actor) == end.seat(actor) { actor } else { !actor },
                is_certain: is_known && Some(place) > last_unknown,
            });
            procedure.advance(action);
            turn = turn.after(action);
        }
        Self { rule, deeds }
    }
}

/// What RenjuNet's database says of an opening, which its reader puts into the first comment.
struct Remarks {
    /// For each choice, whether it was a swap.
    swaps: Vec<Option<bool>>,
    /// How many fifth moves were offered, and those that were not taken.
    count: Option<u8>,
    others: Vec<Point>,
}

impl Remarks {
    fn of(record: &Record) -> Self {
        let comment = record.game.note(NodeId::ROOT).map_or("", |note| &note.comment);
        let field =
            |name| comment.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
        let swap = |letter| matches!(letter, 'R' | '-').then_some(letter == 'R');
        let others = parse_moves(field("alt: ")).unwrap_or_default();
        let listed = u8::try_from(others.len() + 1).ok().filter(|&count| count > 1);
        let count = listed.or_else(|| field("alt: ").trim().parse().ok());
        Self { swaps: field("swap: ").trim().chars().map(swap).collect(), count, others }
    }

    /// Where no rule is named, the number of choices tells it.
    fn rule(&self) -> OpeningRule {
        match self.swaps.len() {
            0 => OpeningRule::Free,
            1 if self.count.is_none_or(|count| count == 2) => OpeningRule::Rif,
            1 => OpeningRule::Yamaguchi,
            2 => OpeningRule::Soosyrv8,
            _ => OpeningRule::Taraguchi10,
        }
    }

    /// The moves with the steps that `rule` asks for between them, and whether each is known.
    fn fill_in(
        &self,
        rule: OpeningRule,
        moves: impl Iterator<Item = Action>,
    ) -> Vec<(Action, bool)> {
        let mut procedure = Procedure::new(rule);
        let mut swaps = self.swaps.iter().copied();
        let mut steps = Vec::new();
        for action in moves {
            while let (Some(duty), Action::Place(stone)) = (procedure.duty(), action) {
                let step = match duty {
                    Duty::Place(_) | Duty::Pick => break,
                    Duty::Choose { waiver } => {
                        let (swap, chooser) =
                            (swaps.next().flatten(), procedure.actor(Colour::Black));
                        let is_waived = match waiver {
                            Some(Waiver::TenOffers) => self.count == Some(10),
                            Some(_) => swaps.clone().next().flatten().is_some(),
                            None => false,
                        };
                        match swap {
                            Some(true) => (Action::Choose(!chooser), true),
                            _ if is_waived => (Action::Waive, true),
                            _ => (Action::Choose(chooser), swap.is_some()),
                        }
                    }
                    Duty::Declare { .. } => {
                        (Action::Declare(self.count.unwrap_or(1)), self.count.is_some())
                    }
                    Duty::Offer(_) => match procedure.offers().len().checked_sub(1) {
                        None => (Action::Offer(stone), self.count.is_some()),
                        Some(place) => {
                            let other = self.others.get(place);
                            (Action::Offer(*other.unwrap_or(&stone)), other.is_some())
                        }
                    },
                };
                procedure.advance(step.0);
                steps.push(step);
            }
            procedure.advance(action);
            steps.push((action, true));
        }
        steps
    }
}
