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

/// Keeps a line from breaking within a Korean word.
///
/// Korean has spaces between its words, but Slint breaks it after any syllable, as it does Chinese,
/// and has no setting for that. So an invisible character that forbids a break goes on each side of
/// a syllable, except next to a space. The result is only for drawing.
pub fn keep_whole(text: SharedString) -> SharedString {
    const WORD_JOINER: char = '\u{2060}';
    let is_syllable = |character| matches!(character, '가'..='힣');
    if !text.contains(is_syllable) {
        return text;
    }
    let mut joined = String::new();
    let mut previous = ' ';
    for character in text.chars() {
        let is_within_word = !previous.is_whitespace() && !character.is_whitespace();
        if is_within_word && (is_syllable(previous) || is_syllable(character)) {
            joined.push(WORD_JOINER);
        }
        joined.push(character);
        previous = character;
    }
    joined.into()
}

/// The parts that are not empty, with a dot between them: "Renju · 15×15".
pub fn dotted(parts: &[&str]) -> String {
    join_filled(parts, " · ")
}

/// The parts that are not empty, with an empty line between them.
pub fn paragraphs(parts: &[&str]) -> String {
    join_filled(parts, "\n\n")
}

fn join_filled(parts: &[&str], separator: &str) -> String {
    let parts: Vec<&str> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    parts.join(separator)
}

/// Some items in a row: "g8, h8, i8".
pub fn list(items: &[impl ToString]) -> String {
    let join =
        |list: String, item: String| tr!("between the items of a list" => "{}, {}", list, item);
    items.iter().map(ToString::to_string).reduce(join).unwrap_or_default()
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
    fn only_korean_words_are_joined() {
        let joined = |text: &str| keep_whole(text.into()).replace('\u{2060}', "+");
        assert_eq!(joined("h8에 두면\n열린 4."), "h8+에 두+면\n열+린 4.");
        assert_eq!(joined("五子棋 in a row"), "五子棋 in a row");
    }

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!(number(999), "999");
        assert_eq!(number(1_020_003), "1,020,003");
    }
}
