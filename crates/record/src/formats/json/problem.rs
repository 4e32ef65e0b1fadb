//! One problem of a JSON collection, as an object such as
//! `{"stones": "H8I9", "side": 1, "mode": 32}`.
//!
//! A problem becomes a record with a starting position and no moves. Its task, its level and its
//! answer go into the comment.

use gomoku_rules::{Action, Colour, Point, Rule, Size};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{mode, syntax};
use crate::error::excerpt;
use crate::reading::{Input, RecordBuilder};
use crate::scan::{self, Token};
use crate::{ContentError, Expected, LeftOut, ReadError, ReadLimit, Record};

/// The fields that only say how their own program is to show a problem.
const DISPLAY_FIELDS: [&str; 6] =
    ["delayHelp", "image", "mark", "randomRotate", "rotate", "sequence"];
/// The fields that hold a whole number.
const NUMBER_FIELDS: [&str; 5] = ["size", "side", "rule", "mode", "level"];

/// A problem, or the defaults for all problems of a file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Problem {
    /// Stones that are Black's and White's by turns, as in `H8I9`.
    stones: String,
    black_stones: String,
    white_stones: String,
    /// Labels in the form `H8,A`.
    labels: Vec<String>,
    /// The points that answer the problem's question.
    options: String,
    size: Option<usize>,
    /// Who is to move: 1 for Black, and 2 for White.
    side: Option<usize>,
    /// The rule: 0 for freestyle, and 2 for Renju.
    rule: Option<usize>,
    /// What the problem asks for, as a number that [`mode::describe`] puts into words.
    mode: Option<usize>,
    level: Option<usize>,
    title: String,
    comment: String,
    /// Every field that is not named above.
    #[serde(flatten)]
    other_fields: Map<String, Value>,
}

impl Problem {
    /// Parses `text`, a slice of `input`.
    pub fn parse(input: &Input, text: &str) -> Result<Self, ReadError> {
        // A file that has been through a spreadsheet has `null` for nothing, and `"2"` or `2.0` for
        // 2.
        let mut fields: Map<String, Value> = syntax::parse(input, text)?;
        fields.retain(|_, value| !value.is_null());
        for name in NUMBER_FIELDS {
            let Some(value) = fields.get_mut(name) else {
                continue;
            };
            let written = value.to_string();
            let Some(number) = scan::number(written.trim_matches('"').trim_end_matches(".0"))
            else {
                return Err(input.error_at(text, ContentError::expected_like("1", &written)));
            };
            *value = number.into();
        }
        Self::deserialize(Value::Object(fields))
            .map_err(|error| syntax::syntax_error(input, text, &error))
    }

    /// The record of this problem, which has this `number` in its file. Its errors and warnings are
    /// all placed at its `text`.
    pub fn to_record(
        &self,
        defaults: &Self,
        number: usize,
        input: &mut Input,
        text: &str,
    ) -> Result<Record, ReadError> {
        let mut builder = self.position(defaults).map_err(|cause| input.error_at(text, cause))?;
        self.set_first_turn(defaults, &mut builder, input, text);
        let rule = match self.rule.or(defaults.rule) {
            None => None,
            Some(0) => Some(Rule::Freestyle),
            Some(2) => Some(Rule::Renju),
            Some(other) => {
                input.warn_once(text, ContentError::UnknownRule(other.to_string()), LeftOut::Item);
                None
            }
        };
        self.add_comments(defaults, &mut builder, input, text);
        self.add_answer(&mut builder).map_err(|cause| input.error_at(text, cause))?;

        let mut record = builder.finish(rule);
        record.details.event = scan::clean_field(&defaults.title);
        record.title = scan::clean_field(&self.title);
        if record.title.is_empty() && !record.details.event.is_empty() {
            record.title = format!("{} {number}", record.details.event);
        }
        Ok(record)
    }

    /// A builder with the problem's stones and labels.
    fn position(&self, defaults: &Self) -> Result<RecordBuilder, ContentError> {
        let size = match self.size.or(defaults.size) {
            Some(lines) => Size::new(lines)?,
            None => Size::DEFAULT,
        };
        let mut builder = RecordBuilder::new(size);
        let turns = Colour::BOTH.into_iter().cycle();
        for (action, colour) in parse_moves(&self.stones, size)?.into_iter().zip(turns) {
            if let Action::Place(point) = action {
                builder.add_starting_stone(point, colour)?;
            }
        }
        for point in parse_points(&self.black_stones, size)? {
            builder.add_starting_stone(point, Colour::Black)?;
        }
        for point in parse_points(&self.white_stones, size)? {
            builder.add_starting_stone(point, Colour::White)?;
        }
        for label in &self.labels {
            let (points, text) =
                label.split_once(',').ok_or_else(|| ContentError::expected_like("H8,A", label))?;
            for point in parse_points(points, size)? {
                builder.add_label(point, scan::clean_field(text))?;
            }
        }
        Ok(builder)
    }

    /// Gives the turn to the side that the problem names, or else guesses it from the stones.
    fn set_first_turn(
        &self,
        defaults: &Self,
        builder: &mut RecordBuilder,
        input: &mut Input,
        text: &str,
    ) {
        let is_cover = self.mode.or(defaults.mode) == Some(mode::COVER);
        match self.side.or(defaults.side) {
            Some(1) => builder.game.set_first_turn(Colour::Black),
            Some(2) => builder.game.set_first_turn(Colour::White),
            Some(other) => {
                let cause = ContentError::expected(Expected::Colour, &other.to_string());
                input.warn(text, cause, LeftOut::Item);
                builder.guess_first_turn(input, text);
            }
            // A title page has no side to move, so there is nothing to guess or to warn of.
            None if is_cover => {}
            None => builder.guess_first_turn(input, text),
        }
    }

    /// Adds the task, the author's remarks and the level, and warns of fields that are not known.
    fn add_comments(
        &self,
        defaults: &Self,
        builder: &mut RecordBuilder,
        input: &mut Input,
        text: &str,
    ) {
        if let Some(mode) = self.mode.or(defaults.mode) {
            builder.add_comment(&mode::describe(mode));
        }
        builder.add_comment(if self.comment.is_empty() {
            &defaults.comment
        } else {
            &self.comment
        });
        for (name, value) in self.other_fields.iter().chain(&defaults.other_fields) {
            // JSON has no comments, so these files keep them in fields whose names begin with `//`.
            if name.starts_with("//")
                && let Some(remark) = value.as_str()
            {
                builder.add_comment(remark);
            } else if !DISPLAY_FIELDS.contains(&name.as_str()) {
                input.warn_once(text, ContentError::UnknownField(excerpt(name)), LeftOut::Item);
            }
        }
        if let Some(level @ 1..) = self.level.or(defaults.level) {
            builder.add_comment(&format!("Level {level}"));
        }
    }

    /// Adds the points that answer the problem to the comment.
    fn add_answer(&self, builder: &mut RecordBuilder) -> Result<(), ContentError> {
        let answers = parse_moves(&self.options, builder.size())?;
        if !answers.is_empty() {
            let names: Vec<_> = answers.into_iter().filter_map(Action::notation).collect();
            builder.add_comment(&format!("Answer: {}", names.join(" ")));
        }
        Ok(())
    }
}

fn parse_moves(text: &str, size: Size) -> Result<Vec<Action>, ContentError> {
    ReadLimit::Line.check(scan::tokens(text).count())?;
    scan::tokens(text).map(|token| parse_move(token, size)).collect()
}

/// `A0` is a pass. These files name the points of a smaller board as those of the top left corner
/// of a 15x15 board, so that `A15` is always the top left point.
fn parse_move(token: Token, size: Size) -> Result<Action, ContentError> {
    if scan::equals(token.text, "a0") {
        return Ok(Action::Pass);
    }
    let named = token.point().ok_or_else(|| ContentError::not_a_point(token.text))?;
    let rows_below = Size::DEFAULT.get().saturating_sub(size.get());
    match named.offset(0, -(rows_below as isize)) {
        Some(point) if size.contains(point) => Ok(Action::Place(point)),
        _ => Err(ContentError::OffBoard(excerpt(token.text), size)),
    }
}

fn parse_points(text: &str, size: Size) -> Result<Vec<Point>, ContentError> {
    Ok(parse_moves(text, size)?.into_iter().filter_map(Action::stone).collect())
}
