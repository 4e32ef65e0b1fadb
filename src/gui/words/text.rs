//! Putting texts together, and making text from outside the app safe to show.

use gomoku_catalogue::tr;
use gomoku_record::is_control_or_bidi;
use slint::SharedString;

/// Text from a file or from another program, cut and cleaned to fit one line of the window.
pub fn one_line(text: &str) -> SharedString {
    const MOST_CHARACTERS: usize = 200;
    let harmless = |character| if is_control_or_bidi(character) { ' ' } else { character };
    let mut characters = text.chars();
    let mut line: String = characters.by_ref().take(MOST_CHARACTERS).map(harmless).collect();
    if characters.next().is_some() {
        line.push('…');
    }
    line.into()
}

/// The parts that are not empty, with a dot between them: "Renju · 15×15".
pub fn dotted(parts: &[&str]) -> String {
    let parts: Vec<&str> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    parts.join(" · ")
}

/// A number with its thousands set apart: "12,345".
pub fn number(number: usize) -> String {
    if number < 1000 {
        return number.to_string();
    }
    let thousands = self::number(number / 1000);
    let separator = tr!("between thousands" => ",");
    format!("{thousands}{separator}{:03}", number % 1000)
}

/// A share from 0 to 1, as a whole percentage: "62%".
pub fn percentage(share: f64) -> String {
    tr!("{}%", (100.0 * share).round())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_or_broken_text_is_cut_to_one_line() {
        assert_eq!(one_line("{} <b>\n五"), "{} <b> 五");
        assert_eq!(one_line(&"五".repeat(999)), "五".repeat(200) + "…");
    }

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!(number(999), "999");
        assert_eq!(number(1_020_003), "1,020,003");
    }
}
