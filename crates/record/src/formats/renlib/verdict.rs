//! How libraries say who wins a position, which is called its *verdict*.
//!
//! RenLib's users say so by a label on the move: `a` or `W` if it wins for the side that plays it,
//! and `c` or `L` if it loses. SGF has the properties `GB` and `GW`, "good for Black" and "good for
//! White".

use gomoku_rules::{Colour, Game, Note, Property, PropertyValue};

/// This separates a verdict from the rest of a label, as in `a:4`.
const SEPARATOR: char = ':';

const GOOD_FOR_BLACK: &str = "GB";
const GOOD_FOR_WHITE: &str = "GW";
// The values of those properties.
const GOOD: &str = "1";
const VERY_GOOD: &str = "2";

/// Whether a game's labels give verdicts. If any label is `b`, the author is lettering variations
/// as `a`, `b` and `c`, and those are no verdicts.
pub fn is_in_labels(game: &Game) -> bool {
    game.tree().walk().all(|node| game.label_of(node.id) != Some("b"))
}

/// Who wins, by the label on a move of `mover`, or `None` if the label is no verdict. A number
/// after the letter, as in `W23`, counts moves or lines and is ignored.
pub fn winner_by_label(label: &str, mover: Colour) -> Option<Colour> {
    let (letter, rest) = label.split_at_checked(1)?;
    let is_count = rest.chars().all(|c| c.is_ascii_digit() || c == '*');
    if !is_count && !rest.starts_with(SEPARATOR) {
        return None;
    }
    match letter {
        "a" | "W" => Some(mover),
        "c" | "L" => Some(!mover),
        _ => None,
    }
}

/// The `label` on a move of `mover`, changed as little as possible so that it names this `winner`.
/// With `None`, the verdict is taken out of the label.
pub fn label_for(label: &str, mover: Colour, winner: Option<Colour>) -> String {
    let old_winner = winner_by_label(label, mover);
    if old_winner == winner {
        return label.into();
    }
    let other_words = match old_winner {
        Some(_) => label.split_once(SEPARATOR).map_or("", |(_, rest)| rest),
        None => label,
    };
    let Some(winner) = winner else {
        return other_words.into();
    };
    let letter = if winner == mover { 'a' } else { 'c' };
    if other_words.is_empty() { letter.into() } else { format!("{letter}{SEPARATOR}{other_words}") }
}

/// What a verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Someone has said so of this very position.
    Stated,
    /// It only follows from the verdicts of the moves below.
    BackedUp,
}

/// The SGF property for a verdict. Only a [stated](Basis::Stated) one is read back by
/// [`winner_in_note`].
pub fn property(winner: Colour, basis: Basis) -> Property {
    let name = match winner {
        Colour::Black => GOOD_FOR_BLACK,
        Colour::White => GOOD_FOR_WHITE,
    };
    let value = match basis {
        Basis::Stated => VERY_GOOD,
        Basis::BackedUp => GOOD,
    };
    Property { name: name.into(), values: vec![PropertyValue::Text(value.into())] }
}

/// Whether `property` gives a verdict, on either basis.
pub fn is_property(property: &Property) -> bool {
    matches!(property.name.as_str(), GOOD_FOR_BLACK | GOOD_FOR_WHITE)
}

/// Who wins, by a stated verdict among the note's properties.
pub fn winner_in_note(note: &Note) -> Option<Colour> {
    let is_stated = |property: &&Property| match property.values.as_slice() {
        [PropertyValue::Text(value)] => value == VERY_GOOD,
        _ => false,
    };
    let verdict =
        note.properties.iter().filter(|property| is_property(property)).find(is_stated)?;
    Some(if verdict.name == GOOD_FOR_BLACK { Colour::Black } else { Colour::White })
}

#[cfg(test)]
mod tests {
    use gomoku_rules::Colour::{Black, White};

    use super::*;

    #[test]
    fn a_label_names_the_winner() {
        // The label is on a move of Black's. `a` and `W` say that it wins, and `c` and `L` that it
        // loses.
        for label in ["a", "W23", "a:4"] {
            assert_eq!(winner_by_label(label, Black), Some(Black), "{label}");
        }
        for label in ["c1", "L"] {
            assert_eq!(winner_by_label(label, Black), Some(White), "{label}");
        }
        for label in ["attack", "a trap", "A", "胜", ""] {
            assert_eq!(winner_by_label(label, Black), None, "{label}");
        }
    }

    #[test]
    fn a_label_keeps_its_other_words_when_its_verdict_changes() {
        // Black's move becomes a loss.
        for (old, new) in [("", "c"), ("L7", "L7"), ("W", "c"), ("4", "c:4"), ("a:4", "c:4")] {
            assert_eq!(label_for(old, Black, Some(White)), new);
        }

        // The verdict is taken away.
        for (old, new) in [("a", ""), ("c:4", "4"), ("x", "x")] {
            assert_eq!(label_for(old, White, None), new);
        }
    }
}
