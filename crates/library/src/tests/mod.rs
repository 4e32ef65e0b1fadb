//! Tests of what is worked out from a player's games. The player is always Ann.

mod player_stats;
mod repertoire;

use gomoku_record::{GameResult, Record};
use gomoku_rules::testing::game;
use gomoku_rules::{Colour, NodeId, Note, Player, Rule};

/// Makes a Renju game of 2021 that Black won, whoever ended up with Black.
fn record(first: &str, second: &str, moves: &str) -> Record {
    let mut record = Record::study(game(Rule::Renju, moves));
    record.first = Player::Person(first.into());
    record.second = Player::Person(second.into());
    record.details.date = "2021".into();
    record.stated_result = Some(GameResult::Win(Colour::Black));
    record
}

/// Makes a game as RenjuNet has it: with the players by their final colours, and the steps of the
/// opening in the first comment. There, `swap:` has a letter for each choice of colour (`R` for a
/// swap, `-` for none), and `alt:` the fifth moves that were offered and not taken.
fn renjunet_game(black: &str, white: &str, moves: &str, comment: &str) -> Box<Record> {
    let mut record = record(black, white, moves);
    record.game.go_to(NodeId::ROOT);
    record.game.annotate(Note { comment: comment.into(), ..Note::default() });
    Box::new(record)
}
