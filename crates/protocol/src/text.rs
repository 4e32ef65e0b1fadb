//! Making a stranger's text safe to show.

use unicode_normalization::char::is_combining_mark;

/// No script needs more accents on one letter, and a taller stack draws over other rows.
const MOST_ACCENTS: usize = 4;

/// At most so many characters of a stranger's text, with none that could move a terminal's cursor or
/// turn the text around it.
pub fn plain(text: &str, most: usize) -> String {
    let is_unsafe = |it: char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut accents = 0;
    let is_kept = |&it: &char| {
        accents = if is_combining_mark(it) { accents + 1 } else { 0 };
        accents <= MOST_ACCENTS
    };
    let kept = text.trim().chars().filter(is_kept).take(most);
    kept.map(|it| if is_unsafe(it) { ' ' } else { it }).collect()
}

#[test]
fn a_stack_of_accents_is_cut_short_and_real_names_are_whole() {
    let stack = |accents| format!("A{}nn", "\u{301}".repeat(accents));
    assert_eq!(plain(&stack(39), 40), stack(MOST_ACCENTS));
    for name in ["Nguye\u{302}\u{303}n", "น้ำผึ้ง", "श्रीं"] {
        assert_eq!(plain(name, 40), name);
    }
}
