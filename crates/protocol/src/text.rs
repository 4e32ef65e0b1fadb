//! Making a stranger's text safe to show.

use unicode_normalization::char::is_combining_mark;

/// No script needs more accents on one letter, and a taller stack draws over other lines of text.
const MOST_ACCENTS: usize = 4;

/// Trims `text`, and cuts it to `most_characters`. Any character that could move a terminal's
/// cursor or turn the surrounding text around becomes a space.
pub fn sanitise(text: &str, most_characters: usize) -> String {
    let mut consecutive_accents = 0;
    let without_stacked_accents = text.trim().chars().filter(|&character| {
        consecutive_accents =
            if is_combining_mark(character) { consecutive_accents + 1 } else { 0 };
        consecutive_accents <= MOST_ACCENTS
    });
    without_stacked_accents
        .take(most_characters)
        .map(|character| if changes_layout(character) { ' ' } else { character })
        .collect()
}

fn changes_layout(character: char) -> bool {
    let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
    let sets_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || breaks_line || sets_direction
}

#[test]
fn a_stack_of_accents_is_cut_short_and_real_names_are_whole() {
    let name_with = |accents| format!("A{}nn", "\u{301}".repeat(accents));
    assert_eq!(sanitise(&name_with(39), 40), name_with(MOST_ACCENTS));
    for name in ["Nguye\u{302}\u{303}n", "น้ำผึ้ง", "श्रीं"] {
        assert_eq!(sanitise(name, 40), name);
    }
}
