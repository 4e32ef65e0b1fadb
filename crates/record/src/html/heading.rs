//! Who played, where and when, and how it ended.

use gomoku_rules::{Colour, OpeningRule};

use super::Page;
use crate::{GameResult, Record, WinReason, WriteError};

/// The name of the browser's tab.
pub fn title(record: &Record) -> String {
    let players = join(Colour::BOTH.map(|colour| record.player(colour).to_string()), " – ");
    let titles = [&record.title, &players, &record.details.event];
    titles.into_iter().find(|it| !it.is_empty()).map_or("Gomoku".into(), String::clone)
}

impl Page<'_> {
    pub(super) fn heading(&mut self) -> Result<(), WriteError> {
        let (record, details) = (self.record, &self.record.details);
        let mut html = String::from("<header>\n");
        let (name, event) = match record.title.as_str() {
            "" => (details.event.as_str(), ""),
            title => (title, details.event.as_str()),
        };
        if !name.is_empty() {
            html += &format!("<h1 dir=\"auto\">{}</h1>\n", self.text(name));
        }
        // A bare number would mean nothing.
        let is_number = details.round.starts_with(|c: char| c.is_ascii_digit());
        let round = format!("{}{}", if is_number { "Round " } else { "" }, details.round);
        html += &self.facts([event.into(), round, details.site.clone(), record.date()]);
        for colour in Colour::BOTH {
            let [name, rank] =
                [&record.player(colour).to_string(), record.rank(colour)].map(|it| self.text(it));
            if !name.is_empty() || !rank.is_empty() {
                html += &format!(
                    "<p class=\"player {colour}\"><bdi>{name}</bdi> <small>{rank}</small></p>\n"
                );
            }
        }
        let result = self.text(&result(record));
        if !result.is_empty() {
            html += &format!("<p class=\"result\">{result}</p>\n");
        }
        let opening = record.opening().map(|it| format!("{it} {} {}", it.name(), it.kanji()));
        html += &self.facts([rule(record), opening.unwrap_or_default()]);
        self.push(&(html + "</header>\n"))
    }

    fn facts(&mut self, facts: impl IntoIterator<Item = String>) -> String {
        let facts = facts.into_iter().filter(|it| !it.is_empty());
        let facts = join(facts.map(|it| format!("<bdi>{}</bdi>", self.text(&it))), " · ");
        if facts.is_empty() { facts } else { format!("<p class=\"facts\">{facts}</p>\n") }
    }
}

fn join(parts: impl IntoIterator<Item = String>, between: &str) -> String {
    parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(between)
}

pub fn capital(word: impl ToString) -> String {
    let mut word = word.to_string();
    word.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    word
}

fn rule(record: &Record) -> String {
    let variant = match record.game.start().procedure().rule() {
        opening if opening != OpeningRule::Free && record.details.rules.is_empty() => {
            opening.to_string()
        }
        _ => record.details.rules.clone(),
    };
    join([record.stated_rule().map(capital).unwrap_or_default(), variant], ", ")
}

fn result(record: &Record) -> String {
    let words = &record.details.result;
    let winner = match record.certain_result() {
        Some(GameResult::Win(winner)) => capital(winner),
        Some(GameResult::Draw) => return "Draw".into(),
        None => return words.clone(),
    };
    let how = match record.win_reason() {
        Some(WinReason::Foul) => " by a forbidden move",
        Some(WinReason::Resignation) => " by resignation",
        Some(WinReason::Time) => " on time",
        Some(WinReason::Forfeit) => " by forfeit",
        None if !words.is_empty() => &format!(" ({words})"),
        Some(WinReason::Five) | None => "",
    };
    format!("{winner} wins{how}")
}
