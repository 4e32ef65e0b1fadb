//! A record as other programs' formats can hold it.

use std::borrow::Cow;

use gomoku_rules::{Action, Colour, NodeId, OpeningRule, Seat};

use super::{Details, Record, sgf};

impl Record {
    /// With moves alone, and each player in the seat of their final colour. Swaps and offers become
    /// comments.
    pub fn plain(&self) -> Cow<'_, Self> {
        if self.game.is_plain() {
            return Cow::Borrowed(self);
        }
        let rules = match self.game.start().procedure().rule() {
            opening if opening != OpeningRule::Free && self.details.rules.is_empty() => {
                opening.to_string()
            }
            _ => self.details.rules.clone(),
        };
        let ranks = Colour::BOTH.map(|colour| self.rank(colour).into());
        let profiles = Colour::BOTH.map(|colour| self.profile(colour).clone());
        let is_listed = sgf::lists_offers(&self.game);
        let remark =
            |id, action| if is_listed { String::new() } else { self.describe_step(id, action) };
        Cow::Owned(Self {
            first: self.player(Colour::Black).clone(),
            second: self.player(Colour::White).clone(),
            details: Details { rules, ranks, profiles, ..self.details.clone() },
            stated_result: self.result(),
            ..self.with_game(self.game.plain(remark))
        })
    }

    /// The step `id` in words, unless it is a move or a resignation.
    pub fn describe_step(&self, id: NodeId, action: Action) -> String {
        let before = self.game.state_at(self.game.tree().parent(id).unwrap_or(NodeId::ROOT));
        let seat = before.acting_seat().unwrap_or(Seat::First);
        let name = self.player_in(seat).to_string();
        let who = match seat {
            _ if !name.is_empty() => &name,
            Seat::First => "The first player",
            Seat::Second => "The second player",
        };
        match action {
            Action::Choose(colour) => format!("{who} takes {colour}."),
            Action::Waive if before.procedure().rule() == OpeningRule::Swap2 => {
                format!("{who} chooses to add two stones.")
            }
            Action::Waive => format!("{who} chooses to offer ten fifth moves."),
            Action::Declare(count) => format!("{who} sets the number of fifth moves at {count}."),
            Action::Offer(point) => format!("{who} offers {point}."),
            Action::TimeOut(colour) => format!("Time has run out for {colour}."),
            Action::SetUp(colour) => format!("Stones are set up, with {colour} to move."),
            Action::Agree => "The players agree to a draw.".into(),
            Action::Place(_) | Action::Pass | Action::Resign(_) => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::opened;

    use super::*;
    use crate::{ExportFormat, Loss};

    #[test]
    fn another_format_gets_the_final_colours_and_the_opening_in_words() {
        let mut game = opened(OpeningRule::Rif, "h8 h9 i9 black g7 ?a1 ?b5 b5");
        game.play(Action::TimeOut(Colour::White)).unwrap();
        let crate::ExportedFile { bytes, losses } =
            Record::study(game).with_names("Ann", "Bo").export(ExportFormat::Sgf).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        for part in [
            "RU[Renju, RIF]PB[Bo]PW[Ann]RE[B+T]",
            ";B[ig]C[Bo takes black.];W[gi]",
            "offers a1.\nBo offers b5.];B[bk]C[Time has run out for white.]",
        ] {
            assert!(text.contains(part), "no {part} in {text}");
        }
        assert!(losses.contains(&Loss::Opening));
    }
}
