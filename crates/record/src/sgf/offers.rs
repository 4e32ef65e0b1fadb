//! Renju's fifth-move offers, which the online server ORC lists in a property `5A`.

use gomoku_rules::{
    Action, Colour, Game, GameBuilder, NodeId, OpeningRule, PropertyValue, Rule, WalkedNode,
    parse_moves,
};

use crate::Record;

pub const PROPERTY: &str = "5A";

/// Whether an SGF file of this game has its offers, with no need to put them into words.
pub fn lists_offers(game: &Game) -> bool {
    game.note(NodeId::ROOT).is_some_and(|note| note.property(PROPERTY).is_some())
}

/// The game with its listed offers as steps of the opening. One that does not fit the opening rule
/// stays as it is, and keeps the property.
pub fn take_in(mut record: Record) -> Record {
    if !lists_offers(&record.game) {
        return record;
    }
    // Only Renju has offers.
    record.assume_rule(Rule::Renju);
    record.rule_is_assumed = false;
    let swap = record.game.note(NodeId::ROOT).and_then(|note| note.property("SW"));
    let says_yes = |value: &PropertyValue| matches!(value, PropertyValue::Text(it) if it.eq_ignore_ascii_case("yes"));
    let is_swapped = swap.is_some_and(|swap| swap.values.iter().any(says_yes));
    if let Some(game) = opened(&record.game, is_swapped) {
        record.game = game;
        if is_swapped {
            // The file names colours, and a record names seats.
            std::mem::swap(&mut record.first, &mut record.second);
            record.details.ranks.reverse();
        }
    }
    record
}

fn opened(game: &Game, is_swapped: bool) -> Option<Game> {
    let Some(Action::Place(fifth)) = game.moves_to(game.end()).nth(4) else { return None };
    let listed = game.note(NodeId::ROOT)?.property(PROPERTY)?.values.iter();
    // Under Yamaguchi's rule they are in the usual notation, all in one value.
    let points = |value: &PropertyValue| match value {
        PropertyValue::Point(point) => Some(vec![*point]),
        PropertyValue::Text(text) => parse_moves(text).ok().filter(|points| !points.is_empty()),
        PropertyValue::Pair(..) => None,
    };
    let mut offers = listed.map(points).collect::<Option<Vec<_>>>()?.concat();
    if !offers.contains(&fifth) {
        offers.push(fifth);
    }
    let rule = if offers.len() == 2 { OpeningRule::Rif } else { OpeningRule::Yamaguchi };
    let declare = (rule == OpeningRule::Yamaguchi).then_some(Action::Declare(offers.len() as u8));
    let choice = Action::Choose(if is_swapped { Colour::Black } else { Colour::White });

    let is_bare = !game.start().has_stones() && game.start().turn() == Colour::Black;
    let mut draft = is_bare.then(|| GameBuilder::with_opening_rule(game.start().size(), rule))?;
    *draft.note_mut() = game.note(NodeId::ROOT)?.clone();
    // The draft's depth at each node of the line being walked.
    let (mut depths, end) = (vec![0], game.end());
    for WalkedNode { id, depth, step } in game.tree().walk() {
        depths.truncate(depth);
        draft.back_to(depths[depth - 1]);
        let before: Vec<_> = match depth {
            4 => declare.into_iter().chain([choice]).collect(),
            5 => offers.iter().copied().map(Action::Offer).collect(),
            _ => Vec::new(),
        };
        before.into_iter().try_for_each(|action| draft.push(action.into())).ok()?;
        step.action.is_move().then(|| draft.push(step))?.ok()?;
        *draft.note_mut() = game.note(id).cloned().unwrap_or_default();
        depths.push(draft.depth());
        if id == end {
            draft.end_main_line();
        }
    }
    Some(draft.finish(game.start().rule()))
}
