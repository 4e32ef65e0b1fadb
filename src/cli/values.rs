//! Flags' values, read into the game's own types.

use std::fmt::Display;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gomoku_engine::ClockReading;
use gomoku_rules::{Colour, Level, Rule, Size, Style};

/// One of `all`, by its name in any letter case. Help and completions list the names.
pub fn named<T>(all: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + Send + Sync,
{
    let names = PossibleValuesParser::new(all.iter().map(T::to_string));
    names.try_map(|name| find(all, &name).ok_or("no such value"))
}

pub fn find<T: Copy + Display>(all: &[T], name: &str) -> Option<T> {
    all.iter().copied().find(|value| value.to_string().eq_ignore_ascii_case(name))
}

pub fn rule() -> impl TypedValueParser<Value = Rule> {
    named(&Rule::ALL)
}

pub fn style() -> impl TypedValueParser<Value = Style> {
    named(&Style::ALL)
}

pub fn colour() -> impl TypedValueParser<Value = Colour> {
    named(&Colour::BOTH)
}

pub fn level(text: &str) -> anyhow::Result<Level> {
    Ok(Level::new(text.parse()?)?)
}

pub fn size(text: &str) -> anyhow::Result<Size> {
    Ok(Size::new(text.parse()?)?)
}

/// A whole number from 1 to `MOST`.
pub fn count<const MOST: usize>(text: &str) -> anyhow::Result<usize> {
    let number = text.parse().context("expected a whole number")?;
    ensure!(number >= 1, "expected at least 1");
    ensure!(number <= MOST, "expected at most {MOST}");
    Ok(number)
}

pub fn milliseconds(text: &str) -> anyhow::Result<Duration> {
    let number: u32 = text.parse().context("expected a whole number of milliseconds")?;
    Ok(Duration::from_millis(number.into()))
}

/// Seconds for the game, and perhaps `+` and the seconds added after each move.
pub fn clock(text: &str) -> anyhow::Result<ClockReading> {
    let seconds = |text: &str| {
        let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
        seconds.map(Duration::from_secs_f64).context("expected seconds, as 60 or 60+0.5")
    };
    let (left, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok(ClockReading { left: seconds(left)?, increment: seconds(increment)? })
}
