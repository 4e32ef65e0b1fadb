//! What a club writes at the top of a score sheet, as a form that the user can edit.

use gomoku_rules::{ByColour, Colour, Game, OpeningRule, Player, Rule};

use super::{PlayerProfile, Record};
use crate::{GameResult, scan};

/// The parts of a [`Record`] that a user may edit. Any text may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// The name of the game.
    pub title: String,
    /// The players' names, by the colours that they have at the end.
    pub players: ByColour<String>,
    /// The players' ranks or ratings.
    pub ranks: ByColour<String>,
    /// The tournament or other occasion.
    pub event: String,
    /// Where the game was played.
    pub site: String,
    /// The round of the event.
    pub round: String,
    /// When the game was played, as free text.
    pub date: String,
    /// The rule that the game is judged by.
    pub rule: Rule,
    /// The result, or `None` for a game that is not over.
    pub result: Option<GameResult>,
}

impl Record {
    /// The heading as it stands.
    pub fn heading(&self) -> Heading {
        Heading {
            title: self.title.clone(),
            players: ByColour::from_fn(|colour| self.name(colour)),
            ranks: ByColour::from_fn(|colour| self.rank(colour).into()),
            event: self.details.event.clone(),
            site: self.details.site.clone(),
            round: self.details.round.clone(),
            date: self.date(),
            rule: self.game.start().rule(),
            result: self.result(),
        }
    }

    /// Takes over what differs in `new`. A field that is unchanged keeps what the form cannot show:
    /// a computer stays a computer, and a date keeps its time of day.
    pub fn set_heading(&mut self, new: &Heading) {
        let old = self.heading();
        self.title = new.title.trim().into();
        self.details.event = scan::clean_field(&new.event);
        self.details.round = scan::clean_field(&new.round);
        self.details.site = scan::clean_field(&new.site);
        for colour in Colour::BOTH {
            let seat = self.seat(colour);
            self.details.ranks[seat as usize] = scan::clean_field(&new.ranks[colour]);
            if new.players[colour] != old.players[colour] {
                *self.player_in_mut(seat) = Player::Person(scan::clean_field(&new.players[colour]));
                self.details.profiles[seat as usize] = PlayerProfile::default();
            }
        }
        if new.date != old.date {
            self.details.date = scan::clean_field(&new.date);
            // `Record::date` falls back on `started`, so clearing the date must clear that too.
            if self.details.date.is_empty() {
                self.started = None;
            }
        }
        if new.rule != old.rule {
            self.game.change_rule(new.rule);
            self.rule_is_assumed = false;
        }
        if new.result != old.result {
            self.stated_result = new.result;
            self.details.result.clear();
        }
    }

    /// This record over `game`, which has the same moves under another opening rule. Each player
    /// ends with the colour that they had, so they may have to change seats.
    pub fn reopened(&self, game: Game) -> Self {
        let mut reopened = self.with_game(game);
        if reopened.seat(Colour::Black) != self.seat(Colour::Black) {
            reopened.swap_seats();
        }
        // The file's words for the old opening rule would contradict the new one.
        if OpeningRule::named_in(&reopened.details.rules).is_some() {
            reopened.details.rules.clear();
        }
        reopened
    }
}
