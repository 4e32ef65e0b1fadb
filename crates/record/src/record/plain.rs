//! A record as other programs' formats can hold it, which know nothing of an opening rule's swaps
//! of colour and offers of fifth moves.

use std::borrow::Cow;

use gomoku_rules::{Action, Colour, Game, NodeId, OpeningRule, Seat};

use super::{Details, Record};

/// The SGF property in which the online Renju server ORC lists the fifth moves that were offered.
pub(crate) const OFFERS_PROPERTY: &str = "5A";

/// Whether `game` keeps its offers in an SGF property, so that they need not be put into words.
pub(crate) fn lists_offers(game: &Game) -> bool {
    game.note(NodeId::ROOT).is_some_and(|note| note.property(OFFERS_PROPERTY).is_some())
}

impl Record {
    /// This record with a [plain](Game::is_plain) game, whose swaps and offers have become
    /// comments. The player who ends with Black has the first seat.
    pub fn plain(&self) -> Cow<'_, Self> {
        if self.game.is_plain() {
            return Cow::Borrowed(self);
        }
        // A game that keeps its offers in a property gets no comments for the steps that go.
        let game = if lists_offers(&self.game) {
            self.game.plain(|_, _| String::new())
        } else {
            self.game.plain(|id, action| self.describe_step(id, action))
        };
        let mut plain = Self {
            details: Details { rules: self.variant(), ..self.details.clone() },
            stated_result: self.result(),
            ..self.with_game(game)
        };
        if self.seat(Colour::Black) == Seat::Second {
            plain.swap_seats();
        }
        Cow::Owned(plain)
    }

    /// A sentence for the `action` that leads to `id`. It is empty for a move or a resignation,
    /// which every format can hold.
    pub fn describe_step(&self, id: NodeId, action: Action) -> String {
        let parent = self.game.tree().parent(id).unwrap_or(NodeId::ROOT);
        let before = self.game.state_at(parent);
        let seat = before.acting_seat().unwrap_or(Seat::First);
        let name = self.player_in(seat).to_string();
        let stand_in = if seat == Seat::First { "The first player" } else { "The second player" };
        let who = if name.is_empty() { stand_in } else { &name };
        match action {
            Action::Choose(colour) => format!("{who} takes {colour}."),
            // A player waives the choice of colour for two more stones under Swap2, and for ten
            // offers under Taraguchi-10.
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
        // After three stones Bo takes Black, and later offers a1 and b5 as fifth moves.
        let mut game = opened(OpeningRule::Rif, "h8 h9 i9 black g7 ?a1 ?b5 b5");
        game.play(Action::TimeOut(Colour::White)).unwrap();
        let record = Record::study(game).with_names("Ann", "Bo");
        let file = record.export(ExportFormat::Sgf).unwrap();
        let text = String::from_utf8(file.bytes).unwrap();
        // In SGF, `ig` is i9, `gi` g7 and `bk` b5, and `B+T` is Black's win on time.
        for part in [
            "RU[Renju, RIF]PB[Bo]PW[Ann]RE[B+T]",
            ";B[ig]C[Bo takes black.];W[gi]",
            "offers a1.\nBo offers b5.];B[bk]C[Time has run out for white.]",
        ] {
            assert!(text.contains(part), "no {part} in {text}");
        }
        assert!(file.losses.contains(&Loss::Opening));
    }
}
