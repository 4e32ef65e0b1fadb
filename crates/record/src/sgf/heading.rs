//! The properties that describe a game as a whole: its players, its rule and its result.

use gomoku_rules::{Action, Colour, Rule};

use super::lexer::unescape;
use crate::error::{Expected, LeftOut};
use crate::input::Input;
use crate::{ContentError, Details, GameResult, Record, date, scan};

const NAMES: [&str; 11] = ["RU", "GN", "PB", "BR", "PW", "WR", "EV", "RO", "PC", "DT", "RE"];

/// The first value that a game gives for each of those properties.
#[derive(Default)]
pub struct Heading<'a>([Option<&'a str>; NAMES.len()]);

impl<'a> Heading<'a> {
    /// Takes the value, and says so, if it is the first for one of the heading's properties.
    pub fn take(&mut self, name: &str, value: &'a str) -> bool {
        let slot = NAMES.iter().position(|&it| it == name).map(|index| &mut self.0[index]);
        slot.filter(|slot| slot.is_none()).map(|slot| *slot = Some(value)).is_some()
    }

    pub fn has_players(&self) -> bool {
        let [_, _, black, _, white, ..] = self.0;
        black.or(white).is_some()
    }

    /// The record of the game that `finish` makes under the heading's rule.
    pub fn record(self, input: &mut Input, finish: impl FnOnce(Option<Rule>) -> Record) -> Record {
        let [rules, title, black, black_rank, white, white_rank, event, round, site, date, words] =
            self.0.map(|value| scan::field(&unescape(value.unwrap_or_default())));
        let (result, words) = read_result(&words).unwrap_or_else(|cause| {
            let [.., place] = self.0;
            input.warn(place.unwrap_or(input.rest), cause, LeftOut::Nothing);
            (None, &words)
        });
        let (rule, rules) = scan::rule_and_variant(&rules);
        let (rules, ranks) = (rules.into(), [black_rank, white_rank]);
        let details = Details {
            event,
            round,
            site,
            date,
            rules,
            ranks,
            result: words.into(),
            ..Details::default()
        };
        Record { title, details, stated_result: result, ..finish(rule) }.with_names(&black, &white)
    }
}

/// Each of the heading's properties with its value, which may be empty. `result` is that of the
/// game as it was played, since a [plain](Record::plain) game does not show a loss on time.
pub fn write(record: &Record, result: String) -> impl Iterator<Item = (&'static str, String)> {
    let Details { event, round, site, rules, ranks: [black_rank, white_rank], .. } =
        record.details.clone();
    let rule = record.stated_rule().map(|rule| {
        let name = rule.to_string();
        name[..1].to_ascii_uppercase() + &name[1..]
    });
    let rules = Vec::from_iter(rule.into_iter().chain((!rules.is_empty()).then_some(rules)));
    let [black, white] = Colour::BOTH.map(|colour| record.player(colour).to_string());
    let (title, date) = (record.title.clone(), date::in_iso_form(&record.date()));
    let rules = rules.join(", ");
    let values =
        [rules, title, black, black_rank, white, white_rank, event, round, site, date, result];
    NAMES.into_iter().zip(values)
}

/// The verdict, and the result in SGF's own form where that says more.
fn read_result(text: &str) -> Result<(Option<GameResult>, &str), ContentError> {
    let starts = |words: &[&str]| words.iter().any(|word| scan::strip(text, word).is_some());
    let is = |words: &[&str]| words.iter().any(|word| scan::is(text, word));
    let [black, white] = Colour::BOTH.map(|colour| Some(GameResult::Win(colour)));
    // ORC writes a draw as `B+Draw`.
    let draws = ["draw", "jigo", "1/2", "0.5", "和", "平", "b+draw", "w+draw"];
    Ok(match text {
        _ if let Some((verdict, _)) = scan::score(text) => (Some(verdict), ""),
        _ if starts(&draws) || is(&["0", "d"]) => (Some(GameResult::Draw), ""),
        _ if is(&["b", "b+", "black"]) => (black, ""),
        _ if is(&["w", "w+", "white"]) => (white, ""),
        _ if starts(&["b+"]) => (black, text),
        _ if starts(&["w+"]) => (white, text),
        _ if starts(&["黑中盘胜", "黑中盤勝"]) => (black, "B+R"),
        _ if starts(&["白中盘胜", "白中盤勝"]) => (white, "W+R"),
        _ if starts(&["black win", "black won", "黑胜", "黑勝"]) => (black, ""),
        _ if starts(&["white win", "white won", "白胜", "白勝"]) => (white, ""),
        _ if is(&["", "unknown", "*"]) => (None, ""),
        _ if is(&["void"]) => (None, text),
        _ => return Err(ContentError::expected(Expected::Result, text)),
    })
}

/// The value of `RE`.
pub fn result(record: &Record) -> String {
    let words = &record.details.result;
    if !words.is_empty() && read_result(words).map_or(None, |read| read.0) == record.stated_result {
        return words.clone();
    }
    let last = record.main_line().last().map(|step| step.action);
    match record.certain_result() {
        None => String::new(),
        Some(GameResult::Draw) => "0".into(),
        Some(GameResult::Win(winner)) => {
            let reasons = [(Action::Resign(!winner), "R"), (Action::TimeOut(!winner), "T")];
            let reason = reasons.into_iter().find(|it| Some(it.0) == last).map_or("", |it| it.1);
            format!("{}+{reason}", super::write::letter(winner))
        }
    }
}
