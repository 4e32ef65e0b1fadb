//! Translates texts into the reader's language.
//!
//! Every text is written in English where it is used. Each other language has one *catalogue*,
//! `ui/lang/CODE/LC_MESSAGES/gomoku.po`, which is built into the program. Slint reads the same
//! files for the markup's `@tr`. They also hold the texts of the course and of the online page, and
//! the names of the openings, which [`Locale::translate`] looks up.
//!
//! Start with [`tr!`], which translates into the current language, and [`Locale`], which lists the
//! languages and chooses the current one.
//!
//! ```
//! use gomoku_catalogue::{Locale, tr};
//!
//! assert_eq!(tr!("{} is taken.", "h8"), "h8 is taken.");
//! Locale::best_for("ru-RU").make_current();
//! assert_eq!(tr!("{} is taken.", "h8"), "Пункт h8 занят.");
//! ```

mod gaps;
mod locale;
mod plural;

use std::fmt::Display;

pub use locale::Locale;

/// The context of the built-in lessons' texts, whose English is in `course/`.
pub const COURSE_CONTEXT: &str = "course";
/// The context of the names of Renju's 26 openings, whose English is such as "Kagetsu".
pub const OPENING_NAME_CONTEXT: &str = "opening name";

/// Translates a text into this thread's current language, and fills its gaps. The syntax is that of
/// Slint's `@tr`.
///
/// ```
/// # use gomoku_catalogue::tr;
/// // A gap takes the next value, or the value whose number it has.
/// assert_eq!(tr!("{} vs {}", "Ann", "Bo"), "Ann vs Bo");
/// assert_eq!(tr!("{1} vs {0}", "Ann", "Bo"), "Bo vs Ann");
/// // A context tells apart two meanings of the same English.
/// assert_eq!(tr!("button" => "Draw"), "Draw");
/// // A count chooses between the singular and the plural, and fills the gap `{n}`.
/// assert_eq!(tr!("{n} move" | "{n} moves" % 3), "3 moves");
/// ```
#[macro_export]
macro_rules! tr {
    ($context:literal => $singular:literal | $plural:literal % $count:expr $(, $value:expr)* $(,)?) => {
        $crate::counted_text($context, $singular, $plural, $count, &[$(&$value),*])
    };
    ($context:literal => $english:literal $(, $value:expr)* $(,)?) => {
        $crate::text($context, $english, &[$(&$value),*])
    };
    ($singular:literal | $plural:literal % $count:expr $(, $value:expr)* $(,)?) => {
        $crate::counted_text("", $singular, $plural, $count, &[$(&$value),*])
    };
    ($english:literal $(, $value:expr)* $(,)?) => {
        $crate::text("", $english, &[$(&$value),*])
    };
}

/// What [`tr!`] calls for a text with no count.
#[doc(hidden)]
pub fn text(context: &str, english: &str, values: &[&dyn Display]) -> String {
    let translation = Locale::current().translate(context, english);
    gaps::fill(translation, values, None)
}

/// What [`tr!`] calls for a text with a count.
#[doc(hidden)]
pub fn counted_text(
    context: &str,
    singular: &str,
    plural: &str,
    count: impl TryInto<i64>,
    values: &[&dyn Display],
) -> String {
    let count = count.try_into().unwrap_or(i64::MAX);
    let translation = Locale::current().translate_counted(context, singular, plural, count);
    gaps::fill(translation, values, Some(count))
}
