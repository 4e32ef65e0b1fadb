//! What a club writes at the top of a score sheet.

use gomoku_rules::{ByColour, Colour, Game, OpeningRule, Player, Rule};

use super::{GameResult, PlayerProfile, Record, scan};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub title: String,
    pub players: ByColour<String>,
    pub ranks: ByColour<String>,
    pub event: String,
    pub site: String,
    pub round: String,
    pub date: String,
    pub rule: Rule,
    pub result: Option<GameResult>,
}

impl Record {
    pub fn heading(&self) -> Heading {
        Heading {
            title: self.title.clone(),
            players: ByColour::from_fn(|colour| self.player(colour).to_string()),
            ranks: ByColour::from_fn(|colour| self.rank(colour).into()),
            event: self.details.event.clone(),
            site: self.details.site.clone(),
            round: self.details.round.clone(),
            date: self.date(),
            rule: self.game.start().rule(),
            result: self.result(),
        }
    }

    /// The same heading over the same moves with another opening. Each player ends with the colour
    /// that they did.
    pub fn reopened(&self, game: Game) -> Self {
        let mut new = self.with_game(game);
        if new.seat(Colour::Black) != self.seat(Colour::Black) {
            std::mem::swap(&mut new.first, &mut new.second);
            new.details.ranks.reverse();
            new.details.profiles.reverse();
        }
        if OpeningRule::named_in(&new.details.rules).is_some() {
            new.details.rules.clear();
        }
        new
    }

    /// What is not changed stays as it is: a computer stays one, and a date keeps its time of day.
    pub fn set_heading(&mut self, new: &Heading) {
        let old = self.heading();
        for colour in Colour::BOTH.into_iter().filter(|&it| new.players[it] != old.players[it]) {
            *self.player_in_mut(self.seat(colour)) =
                Player::Person(scan::field(&new.players[colour]));
            self.details.profiles[self.seat(colour) as usize] = PlayerProfile::default();
        }
        (self.title, self.details.event) = (new.title.trim().into(), scan::field(&new.event));
        self.details.round = scan::field(&new.round);
        self.details.site = scan::field(&new.site);
        for colour in Colour::BOTH {
            self.details.ranks[self.seat(colour) as usize] = scan::field(&new.ranks[colour]);
        }
        if new.date != old.date {
            self.details.date = scan::field(&new.date);
            self.started.take_if(|_| self.details.date.is_empty());
        }
        if new.rule != old.rule {
            self.game.change_rule(new.rule);
            self.rule_is_assumed = false;
        }
        if new.result != old.result {
            (self.stated_result, self.details.result) = (new.result, String::new());
        }
    }
}
