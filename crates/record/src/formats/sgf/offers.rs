//! Renju's fifth-move offers, as the online server ORC writes them into SGF.
//!
//! Under Renju's opening rules, Black *offers* several fifth moves and White picks one. ORC's files
//! have only the stones as moves. The first node lists the offers that were not picked in a
//! property `5A`, and says in `SW` whether the colours were swapped. This turns both into steps.

use gomoku_rules::{
    Action, Colour, Game, GameBuilder, NodeId, OpeningRule, Point, PropertyValue, Rule, WalkedNode,
    parse_moves,
};

use crate::Record;
use crate::record::{OFFERS_PROPERTY, lists_offers};

/// `record` with its listed offers as steps of its opening. A game that does not fit the opening
/// rule stays as it is, and keeps them only as a property.
pub fn with_offers_as_steps(mut record: Record) -> Record {
    if !lists_offers(&record.game) {
        return record;
    }
    // Only Renju has offers, so a file that names no rule is judged by Renju's. The offers are as
    // good as naming it, so from then on the rule counts as stated, and no longer as assumed.
    record.assume_rule(Rule::Renju);
    record.rule_is_assumed = false;

    let is_swapped = says_swapped(&record.game);
    if let Some(game) = insert_choices(&record.game, is_swapped) {
        record.game = game;
        // The file names the players by their final colours, and a record by their seats.
        if is_swapped {
            record.swap_seats();
        }
    }
    record
}

/// Whether the first node has `SW[YES]`.
fn says_swapped(game: &Game) -> bool {
    let swap = game.note(NodeId::ROOT).and_then(|note| note.property("SW"));
    let says_yes = |value: &PropertyValue| match value {
        PropertyValue::Text(text) => text.eq_ignore_ascii_case("yes"),
        _ => false,
    };
    swap.is_some_and(|swap| swap.values.iter().any(says_yes))
}

/// Every offer, the one that was played included. Returns `None` if the game has no fifth stone, or
/// the list cannot be read.
fn all_offers(game: &Game) -> Option<Vec<Point>> {
    let fifth_stone = game.moves_to(game.end()).nth(4)?.stone()?;
    let mut offers = Vec::new();
    for value in &game.note(NodeId::ROOT)?.property(OFFERS_PROPERTY)?.values {
        match value {
            PropertyValue::Point(point) => offers.push(*point),
            // Under Yamaguchi's rule they are in the usual notation, all in one value.
            PropertyValue::Text(text) => {
                let points = parse_moves(text).ok().filter(|points| !points.is_empty())?;
                offers.extend(points);
            }
            PropertyValue::Pair(..) => return None,
        }
    }
    if !offers.contains(&fifth_stone) {
        offers.push(fifth_stone);
    }
    Some(offers)
}

/// A copy of `game` with the opening's choices before the fourth and the fifth stone of each line.
/// Returns `None` if the game does not fit the opening rule.
fn insert_choices(game: &Game, is_swapped: bool) -> Option<Game> {
    if game.start().has_stones() || game.start().turn() != Colour::Black {
        return None;
    }
    let offers = all_offers(game)?;
    // The second player chooses, so taking Black is the swap.
    let choice = Action::Choose(if is_swapped { Colour::Black } else { Colour::White });
    // RIF's rule always has two offers. Under Yamaguchi's, their number is declared.
    let (rule, before_fourth) = match offers.len() {
        2 => (OpeningRule::Rif, vec![choice]),
        count => (OpeningRule::Yamaguchi, vec![Action::Declare(count as u8), choice]),
    };
    let before_fifth: Vec<_> = offers.into_iter().map(Action::Offer).collect();

    let mut builder = GameBuilder::with_opening_rule(game.start().size(), rule);
    *builder.note_mut() = game.note(NodeId::ROOT)?.clone();
    let end = game.end();
    // For each depth in `game` along the line that is being walked, the depth of the same node in
    // the copy. The two differ by the number of choices that have been inserted above the node.
    let mut depths_in_copy = vec![0];
    for WalkedNode { id, depth, step } in game.tree().walk() {
        if !step.action.is_move() {
            return None;
        }
        depths_in_copy.truncate(depth);
        builder.back_to(depths_in_copy[depth - 1]);
        let choices: &[Action] = match depth {
            4 => &before_fourth,
            5 => &before_fifth,
            _ => &[],
        };
        for &choice in choices {
            builder.push(choice.into()).ok()?;
        }
        builder.push(step).ok()?;
        *builder.note_mut() = game.note(id).cloned().unwrap_or_default();
        depths_in_copy.push(builder.depth());
        if id == end {
            builder.end_main_line();
        }
    }
    Some(builder.finish(game.start().rule()))
}
