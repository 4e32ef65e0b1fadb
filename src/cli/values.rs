//! Parsers for the values of flags, which `clap` calls. Their errors are shown as wrong usage.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use gomoku_engine::ClockReading;
use gomoku_record::{ExportFormat, Format};
use gomoku_rules::{Colour, Level, Rule, Size, Style};

/// The points of the largest board.
pub const MAX_POINTS: usize = 22 * 22;
/// The deepest search that can be asked for, in plies.
pub const MAX_DEPTH: usize = 99;

/// The most that a clock's time, or its increment, may be.
const MAX_CLOCK_SECONDS: f64 = 1e6;

/// Parses one of `all` by its name. Help and completions list the names.
pub fn one_of<T>(all: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + Send + Sync,
{
    let names = PossibleValuesParser::new(all.iter().map(T::to_string));
    names.try_map(|name| find_by_name(all, &name).ok_or("no such value"))
}

/// The one of `all` that has this name, in any letter case.
pub fn find_by_name<T: Copy + Display>(all: &[T], name: &str) -> Option<T> {
    all.iter().copied().find(|value| value.to_string().eq_ignore_ascii_case(name))
}

pub fn rule() -> impl TypedValueParser<Value = Rule> {
    one_of(&Rule::ALL)
}

pub fn style() -> impl TypedValueParser<Value = Style> {
    one_of(&Style::ALL)
}

pub fn colour() -> impl TypedValueParser<Value = Colour> {
    one_of(&Colour::BOTH)
}

pub fn level(text: &str) -> anyhow::Result<Level> {
    Ok(Level::new(text.parse()?)?)
}

pub fn size(text: &str) -> anyhow::Result<Size> {
    Ok(Size::new(text.parse()?)?)
}

/// Parses a whole number from 1 to `MAX`.
pub fn count<const MAX: usize>(text: &str) -> anyhow::Result<usize> {
    let number = any_count(text)?;
    ensure!(number <= MAX, "expected at most {MAX}");
    Ok(number)
}

/// Parses a whole number from 1 up.
pub fn any_count(text: &str) -> anyhow::Result<usize> {
    let number = text.parse().context("expected a whole number")?;
    ensure!(number >= 1, "expected at least 1");
    Ok(number)
}

/// Parses the number of nodes for each search of a long job.
pub fn nodes() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..1 << 40)
}

pub fn milliseconds(text: &str) -> anyhow::Result<Duration> {
    let number: u32 = text.parse().context("expected a whole number of milliseconds")?;
    Ok(Duration::from_millis(number.into()))
}

/// Parses the seconds for a game, and perhaps `+` and the seconds that are added after each move.
pub fn clock(text: &str) -> anyhow::Result<ClockReading> {
    let parse_seconds = |text: &str| match text.parse() {
        Ok(seconds @ 0.0..=MAX_CLOCK_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(anyhow::anyhow!("expected seconds, as 60 or 60+0.5")),
    };
    let (left, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok(ClockReading { left: parse_seconds(left)?, increment: parse_seconds(increment)? })
}

pub fn encoding(name: &str) -> anyhow::Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).context("no such encoding")
}

/// Parses a format that can be read.
pub fn input_format() -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(Format::ALL.map(Format::name));
    names.try_map(|name| Format::named(&name).ok_or("no such format"))
}

/// Parses a format that can be written.
pub fn output_format() -> impl TypedValueParser<Value = ExportFormat> {
    let names = PossibleValuesParser::new(ExportFormat::ALL.map(ExportFormat::name));
    names.try_map(|name| {
        let mut formats = ExportFormat::ALL.into_iter();
        formats.find(|format| format.name().eq_ignore_ascii_case(&name)).ok_or("no such format")
    })
}

/// The format that `--to` has `given`, or else that of the `output` file's extension. With neither,
/// it ends the program as for any wrong usage.
pub fn output_format_or_exit(given: Option<ExportFormat>, output: &Path) -> ExportFormat {
    if let Some(format) = given.or(ExportFormat::for_path(output)) {
        return format;
    }
    let names = ExportFormat::ALL.map(ExportFormat::name).join(", ");
    let message =
        format!("OUT's extension names no format to write; use --to with one of {names}\n");
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, message).exit()
}
