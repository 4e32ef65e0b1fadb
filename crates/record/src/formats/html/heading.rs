//! The top of a game's web page: who played, where and when, and how it ended.

use gomoku_rules::Colour;

use super::Page;
use crate::writing::text::capitalised;
use crate::{GameResult, Record, WinReason, WriteError};

/// The name of the browser's tab: the game's title, or else its players, or else its event.
pub fn tab_title(record: &Record) -> String {
    let players = join_present(&[&record.name(Colour::Black), &record.name(Colour::White)], " – ");
    let mut candidates = [&record.title, &players, &record.details.event].into_iter();
    candidates.find(|title| !title.is_empty()).map_or("Gomoku".into(), String::clone)
}

impl Page<'_> {
    pub(super) fn write_heading(&mut self) -> Result<(), WriteError> {
        let record = self.record;
        let details = &record.details;
        self.push("<header>\n")?;

        // A game with no title is headed by its event, which then is not named again.
        let has_title = !record.title.is_empty();
        let headline = self.escape_line(if has_title { &record.title } else { &details.event });
        if !headline.is_empty() {
            self.push(&format!("<h1 dir=\"auto\">{headline}</h1>\n"))?;
        }
        let event = if has_title { details.event.as_str() } else { "" };
        self.write_facts(&[event, &round_text(&details.round), &details.site, &record.date()])?;

        for colour in Colour::BOTH {
            self.write_player(colour)?;
        }
        let result = self.escape_line(&result_text(record));
        if !result.is_empty() {
            self.push(&format!("<p class=\"result\">{result}</p>\n"))?;
        }
        self.write_facts(&[&rule_text(record), &opening_text(record)])?;
        self.push("</header>\n")
    }

    fn write_player(&mut self, colour: Colour) -> Result<(), WriteError> {
        let name = self.escape_line(&self.record.name(colour));
        let rank = self.escape_line(self.record.rank(colour));
        if name.is_empty() && rank.is_empty() {
            return Ok(());
        }
        self.push(&format!(
            "<p class=\"player {colour}\"><bdi>{name}</bdi> <small>{rank}</small></p>\n"
        ))
    }

    /// Writes one line with those of `facts` that are not empty.
    fn write_facts(&mut self, facts: &[&str]) -> Result<(), WriteError> {
        let mut items = Vec::new();
        for fact in facts.iter().filter(|fact| !fact.is_empty()) {
            items.push(format!("<bdi>{}</bdi>", self.escape_line(fact)));
        }
        if items.is_empty() {
            return Ok(());
        }
        self.push(&format!("<p class=\"facts\">{}</p>\n", items.join(" · ")))
    }
}

/// Joins those of `parts` that are not empty.
fn join_present(parts: &[&str], separator: &str) -> String {
    let present: Vec<_> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    present.join(separator)
}

/// A bare number would mean nothing, so it gets the word "Round".
fn round_text(round: &str) -> String {
    if round.starts_with(|c: char| c.is_ascii_digit()) {
        format!("Round {round}")
    } else {
        round.into()
    }
}

/// The rule, unless it is only assumed, and the opening rule or other variant.
fn rule_text(record: &Record) -> String {
    let rule = record.stated_rule().map(capitalised).unwrap_or_default();
    join_present(&[&rule, &record.variant()], ", ")
}

fn opening_text(record: &Record) -> String {
    match record.opening() {
        Some(opening) => format!("{opening} {} {}", opening.name(), opening.kanji()),
        None => String::new(),
    }
}

fn result_text(record: &Record) -> String {
    // This is the result as the imported file worded it, such as `B+R`, or empty.
    let file_words = &record.details.result;
    let winner = match record.certain_result() {
        Some(GameResult::Win(winner)) => capitalised(winner),
        Some(GameResult::Draw) => return "Draw".into(),
        None => return file_words.clone(),
    };
    match record.win_reason() {
        Some(WinReason::Foul) => format!("{winner} wins by a forbidden move"),
        Some(WinReason::Resignation) => format!("{winner} wins by resignation"),
        Some(WinReason::Time) => format!("{winner} wins on time"),
        Some(WinReason::Forfeit) => format!("{winner} wins by forfeit"),
        None if !file_words.is_empty() => format!("{winner} wins ({file_words})"),
        Some(WinReason::Five) | None => format!("{winner} wins"),
    }
}
