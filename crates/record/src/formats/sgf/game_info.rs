//! SGF's *game-info* properties, which describe a game as a whole: its players, its rule and its
//! result.

use gomoku_rules::{Action, Colour, Rule};

use super::lexer::unescape;
use super::properties::letter;
use crate::reading::{Input, RecordBuilder};
use crate::writing::text::capitalised;
use crate::{ContentError, Details, Expected, GameResult, LeftOut, Record, period, scan};

/// The first value that a game gives for each of these properties, as the file spells it.
#[derive(Default)]
pub struct GameInfo<'a> {
    rules: Option<&'a str>,
    title: Option<&'a str>,
    black: Option<&'a str>,
    black_rank: Option<&'a str>,
    white: Option<&'a str>,
    white_rank: Option<&'a str>,
    event: Option<&'a str>,
    round: Option<&'a str>,
    site: Option<&'a str>,
    date: Option<&'a str>,
    result: Option<&'a str>,
}

impl<'a> GameInfo<'a> {
    /// The place for a value of the property `name`, if that is game info and has had no value yet.
    pub fn empty_slot(&mut self, name: &str) -> Option<&mut Option<&'a str>> {
        let slot = match name {
            "RU" => &mut self.rules,
            "GN" => &mut self.title,
            "PB" => &mut self.black,
            "BR" => &mut self.black_rank,
            "PW" => &mut self.white,
            "WR" => &mut self.white_rank,
            "EV" => &mut self.event,
            "RO" => &mut self.round,
            "PC" => &mut self.site,
            "DT" => &mut self.date,
            "RE" => &mut self.result,
            _ => return None,
        };
        if slot.is_none() { Some(slot) } else { None }
    }

    pub fn has_players(&self) -> bool {
        self.black.is_some() || self.white.is_some()
    }

    /// Finishes the game in `builder` under this rule, with these players and this result.
    pub fn into_record(self, builder: RecordBuilder, input: &mut Input) -> Record {
        let result_text = field(self.result);
        // A result that is not understood is kept in the file's words.
        let result = parse_result(&result_text).unwrap_or_else(|cause| {
            input.warn(self.result.unwrap_or(input.rest), cause, LeftOut::Nothing);
            StatedResult { result: None, details: &result_text }
        });
        let rules = field(self.rules);
        let (rule, variant) = scan::rule_and_variant(&rules);
        let details = Details {
            event: field(self.event),
            round: field(self.round),
            site: field(self.site),
            date: field(self.date),
            rules: variant.into(),
            ranks: [field(self.black_rank), field(self.white_rank)],
            result: result.details.into(),
            ..Details::default()
        };
        let title = field(self.title);
        let record =
            Record { title, details, stated_result: result.result, ..builder.finish(rule) };
        record.with_names(&field(self.black), &field(self.white))
    }
}

/// A property's value as one clean line of text, which is empty if it has none.
fn field(value: Option<&str>) -> String {
    scan::clean_field(&unescape(value.unwrap_or_default()))
}

/// What a value of `RE` says.
struct StatedResult<'a> {
    result: Option<GameResult>,
    /// The result in SGF's own form if that says more, such as `B+R`, and otherwise empty.
    details: &'a str,
}

/// Parses a value of `RE`, in SGF's form, as a score such as `1-0`, or in words.
fn parse_result(text: &str) -> Result<StatedResult<'_>, ContentError> {
    let starts_with = |words: &[&str]| words.iter().any(|word| scan::starts_with(text, word));
    let without_details = |result| Ok(StatedResult { result, details: "" });

    if let Some((result, _)) = scan::score(text) {
        return without_details(Some(result));
    }
    // The server ORC writes a draw as `B+Draw`, so draws must be tried before wins.
    let draws = ["draw", "jigo", "1/2", "0.5", "和", "平", "b+draw", "w+draw"];
    if starts_with(&draws) || scan::equals_any(text, &["0", "d"]) {
        return without_details(Some(GameResult::Draw));
    }
    for words in [BLACK_WINS, WHITE_WINS] {
        let result = Some(GameResult::Win(words.winner));
        if scan::equals_any(text, words.alone) || starts_with(words.wins) {
            return without_details(result);
        }
        if scan::starts_with(text, words.before_reason) {
            return Ok(StatedResult { result, details: text });
        }
        if starts_with(words.wins_by_resignation) {
            return Ok(StatedResult { result, details: words.sgf_resignation });
        }
    }
    if scan::equals_any(text, &["", "unknown", "*"]) {
        return without_details(None);
    }
    if scan::equals(text, "void") {
        return Ok(StatedResult { result: None, details: text });
    }
    Err(ContentError::expected(Expected::Result, text))
}

/// The ways in which files say that one colour has won.
struct WinWords {
    winner: Colour,
    /// Words that count only if they are the whole value.
    alone: &'static [&'static str],
    /// The start of SGF's own form, which a reason follows, as in `B+R`.
    before_reason: &'static str,
    /// Starts of a value that name the winner and no more.
    wins: &'static [&'static str],
    /// Starts of a value that also say that the loser resigned.
    wins_by_resignation: &'static [&'static str],
    /// SGF's own form for such a win by resignation.
    sgf_resignation: &'static str,
}

const BLACK_WINS: WinWords = WinWords {
    winner: Colour::Black,
    alone: &["b", "b+", "black"],
    before_reason: "b+",
    wins: &["black win", "black won", "黑胜", "黑勝"],
    wins_by_resignation: &["黑中盘胜", "黑中盤勝"],
    sgf_resignation: "B+R",
};

const WHITE_WINS: WinWords = WinWords {
    winner: Colour::White,
    alone: &["w", "w+", "white"],
    before_reason: "w+",
    wins: &["white win", "white won", "白胜", "白勝"],
    wins_by_resignation: &["白中盘胜", "白中盤勝"],
    sgf_resignation: "W+R",
};

/// The name and the value of each property for a [plain](Record::plain) record. A value may be
/// empty.
///
/// `result` is passed in, because a plain game no longer shows a loss on time.
pub fn values(record: &Record, result: String) -> [(&'static str, String); 11] {
    let details = &record.details;
    let [black_rank, white_rank] = details.ranks.clone();
    [
        ("RU", rules_value(record.stated_rule(), &details.rules)),
        ("GN", record.title.clone()),
        ("PB", record.name(Colour::Black)),
        ("BR", black_rank),
        ("PW", record.name(Colour::White)),
        ("WR", white_rank),
        ("EV", details.event.clone()),
        ("RO", details.round.clone()),
        ("PC", details.site.clone()),
        ("DT", period::in_iso_form(&record.date())),
        ("RE", result),
    ]
}

/// The value of `RU`, such as `Renju, Soosyrv-8`. Either half may be missing.
fn rules_value(rule: Option<Rule>, variant: &str) -> String {
    match rule {
        None => variant.into(),
        Some(rule) if variant.is_empty() => capitalised(rule),
        Some(rule) => format!("{}, {variant}", capitalised(rule)),
    }
}

/// The value of `RE`: the imported file's own words if they still agree with the record's result,
/// or else SGF's form: `0` for a draw, and `B+`, `B+R` (resignation) or `B+T` (time) for a win.
pub fn result_value(record: &Record) -> String {
    let words = &record.details.result;
    let result_in_words = parse_result(words).ok().and_then(|stated| stated.result);
    if !words.is_empty() && result_in_words == record.stated_result {
        return words.clone();
    }
    let winner = match record.certain_result() {
        None => return String::new(),
        Some(GameResult::Draw) => return "0".into(),
        Some(GameResult::Win(winner)) => winner,
    };
    let reason = match record.game.tree().action(record.end()) {
        Some(Action::Resign(loser)) if loser != winner => "R",
        Some(Action::TimeOut(loser)) if loser != winner => "T",
        _ => "",
    };
    format!("{}+{reason}", letter(winner))
}
