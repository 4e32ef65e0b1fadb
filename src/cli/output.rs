//! What the commands print: messages, JSON and progress bars.
//!
//! Much of that text comes from files, which may hold characters that command a terminal or reverse
//! the direction of a line. Those are spelled out before they are printed.

use std::io::{self, Write};

use gomoku_record::{ExportFormat, Losses, is_control_or_bidi};
use gomoku_rules::{Board, Colour, Point};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic on a closed pipe.
pub fn print_message(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Writes a line that starts with `warning:` to standard error.
pub fn print_warning(warning: &str) {
    print_message(&format!("warning: {warning}"));
}

/// Warns of what a file of this `format` could not hold, if there was anything.
pub fn warn_of_losses(format: ExportFormat, losses: &Losses) {
    if !losses.is_empty() {
        let losses: Vec<_> = losses.iter().map(ToString::to_string).collect();
        print_warning(&format!("{format} cannot hold {}", losses.join("; ")));
    }
}

/// A text that is safe to show on a terminal.
pub fn printable(text: &str) -> String {
    escape_controls(text, |control| control.escape_default().to_string())
}

/// Writes `value` as one line of JSON.
pub fn print_json(out: &mut impl Write, value: &impl Serialize) -> anyhow::Result<()> {
    writeln!(out, "{}", to_json(value)?)?;
    Ok(())
}

/// JSON that is safe to show on a terminal. `serde_json` alone escapes only some control
/// characters.
pub fn to_json(value: &impl Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string(value)?;
    Ok(escape_controls(&json, |control| format!("\\u{:04x}", u32::from(control))))
}

fn escape_controls(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control_or_bidi(character) {
            escaped.push_str(&escape(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// A bar on standard error, which shows only if that is a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}  {eta} left  {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is well formed"))
}

/// The names of some points, such as `h8`.
pub fn point_names(points: &[Point]) -> Vec<String> {
    points.iter().map(Point::to_string).collect()
}

/// The names of the points on which a colour has stones.
pub fn stone_names(board: &Board, colour: Colour) -> Vec<String> {
    let stones = board.stones().filter(|&(_, owner)| owner == colour);
    stones.map(|(point, _)| point.to_string()).collect()
}

/// A colour's name, with the letter that its stones have on a text board.
pub fn colour_with_letter(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "Black (X)",
        Colour::White => "White (O)",
    }
}
