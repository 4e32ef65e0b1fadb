//! The names of the colours and of the rules.

use gomoku_catalogue::{Locale, OPENING_NAME_CONTEXT, tr};
use gomoku_rules::{Colour, Opening, OpeningRule, Rule, Size};

pub fn to_move(colour: Colour) -> String {
    match colour {
        Colour::Black => tr!("Black to move"),
        Colour::White => tr!("White to move"),
    }
}

pub fn rule(rule: Rule) -> String {
    match rule {
        Rule::Freestyle => tr!("Freestyle"),
        Rule::Standard => tr!("Standard"),
        Rule::Renju => tr!("Renju"),
        Rule::Caro => tr!("Caro"),
        Rule::CaroExact => tr!("Exact Caro"),
    }
}

pub fn opening_rule(rule: OpeningRule) -> String {
    match rule {
        OpeningRule::Free => tr!("Free"),
        OpeningRule::Pro => tr!("Pro"),
        OpeningRule::LongPro => tr!("Long Pro"),
        OpeningRule::Swap => tr!("Swap"),
        OpeningRule::Swap1 => tr!("Swap1"),
        OpeningRule::Swap2 => tr!("Swap2"),
        OpeningRule::Rif => tr!("RIF"),
        OpeningRule::Yamaguchi => tr!("Yamaguchi"),
        OpeningRule::Soosyrv8 => tr!("Soosyrv-8"),
        OpeningRule::Taraguchi10 => tr!("Taraguchi-10"),
    }
}

/// One of Renju's 26 openings, by its code and its name: "D4 Kagetsu".
pub fn opening(opening: Opening) -> String {
    let name = Locale::current().translate(OPENING_NAME_CONTEXT, opening.name());
    format!("{opening} {name}")
}

/// What a game is played under: "Renju · 15×15 · RIF". A free opening goes without saying.
pub fn terms(rule: Rule, size: Size, opening_rule: OpeningRule) -> String {
    let lines = size.get();
    let board = format!("{} · {lines}×{lines}", self::rule(rule));
    if opening_rule == OpeningRule::Free {
        board
    } else {
        format!("{board} · {}", self::opening_rule(opening_rule))
    }
}
