//! The labels by which RenLib's users say who wins: `a` or `W` on a move that wins, and `c` or `L` on
//! one that loses.

use gomoku_rules::{Colour, Game, Note, Property, PropertyValue, WalkedNode};

/// Parts a verdict from the move's other label.
const JOINT: char = ':';
/// SGF's value for "very good", where 1 is only "good".
const WON: &str = "2";

/// Whether a game's labels give verdicts. In SGF, a, b and c often only name the variations.
pub fn is_in_labels(game: &Game) -> bool {
    game.tree().walk().all(|WalkedNode { id, .. }| game.label_of(id) != Some("b"))
}

/// Who wins, by the label of a move of `mover`. A number after the letter counts moves or lines.
pub fn winner_by_label(label: &str, mover: Colour) -> Option<Colour> {
    let (letter, rest) = label.split_at_checked(1)?;
    let is_verdict =
        rest.starts_with(JOINT) || rest.chars().all(|it| it.is_ascii_digit() || it == '*');
    match letter {
        "a" | "W" if is_verdict => Some(mover),
        "c" | "L" if is_verdict => Some(!mover),
        _ => None,
    }
}

/// The label of a move of `mover`, changed no more than it takes to name this winner, or none.
pub fn label_for(label: &str, mover: Colour, wins: Option<Colour>) -> String {
    let rest = match winner_by_label(label, mover) {
        said if said == wins => return label.into(),
        Some(_) => label.split_once(JOINT).map_or("", |it| it.1),
        None => label,
    };
    match wins.map(|it| if it == mover { 'a' } else { 'c' }) {
        None => rest.into(),
        Some(letter) if rest.is_empty() => letter.into(),
        Some(letter) => format!("{letter}{JOINT}{rest}"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Stated,
    BackedUp,
}

/// SGF's way to say that a position is won. One that only follows from the moves is merely good.
pub fn property(winner: Colour, basis: Basis) -> Property {
    let name = if winner == Colour::Black { "GB" } else { "GW" };
    let value = if basis == Basis::BackedUp { "1" } else { WON };
    Property { name: name.into(), values: vec![PropertyValue::Text(value.into())] }
}

pub fn is_property(property: &Property) -> bool {
    matches!(&*property.name, "GB" | "GW")
}

/// Who wins by the note's own properties.
pub fn winner_in_note(note: &Note) -> Option<Colour> {
    let mut verdicts = note.properties.iter().filter(|it| is_property(it));
    let won = verdicts
        .find(|it| matches!(&it.values[..], [PropertyValue::Text(value)] if value == WON))?;
    Some(if won.name == "GB" { Colour::Black } else { Colour::White })
}

#[test]
fn a_label_names_the_winner_and_keeps_its_other_words() {
    use Colour::{Black, White};
    let said = ["a", "W23", "c1", "L", "a:4", "attack", "a trap", "A", "胜", ""];
    let (black, white) = (Some(Black), Some(White));
    let winners = [black, black, white, white, black, None, None, None, None, None];
    assert_eq!(said.map(|label| winner_by_label(label, Black)), winners);
    let relabelled = ["", "L7", "W", "4", "a:4"].map(|label| label_for(label, Black, white));
    assert_eq!(relabelled, ["c", "L7", "c", "c:4", "c:4"]);
    assert_eq!(["a", "c:4", "x"].map(|label| label_for(label, White, None)), ["", "4", "x"]);
}
