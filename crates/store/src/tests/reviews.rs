//! The cache of reviews returns a review only for the game and the engine that it was made for.

use std::fs;

use gomoku_coach::{Review, ReviewEffort, review};
use gomoku_engine::Stop;
use gomoku_record::GameResult;
use gomoku_rules::testing::{game, opened};
use gomoku_rules::{Game, OpeningRule, Rule};

use super::{Home, files_in};

/// Black ignores White's row, and loses.
const MOVES: &str = "c3 h8 d4 i8 o15 j8 a15 k8 g8 l8";

fn quick_review(game: &Game) -> Review {
    review(game, None, ReviewEffort { nodes: 1500, threads: 1 }, &Stop::default(), |_| {})
}

#[test]
fn a_review_comes_back_for_its_own_game_only() {
    let home = Home::new();
    let cache = home.folders().reviews();
    let played = game(Rule::Freestyle, MOVES);
    let review = quick_review(&played);
    cache.save(&played, None, &review);
    assert_eq!(cache.load(&played, None), Some(review));
    assert_eq!(cache.load(&game(Rule::Standard, MOVES), None), None);
    assert_eq!(cache.load(&played, Some(GameResult::Draw)), None);
}

#[test]
fn a_review_is_not_reused_under_another_opening_rule_or_choice() {
    let home = Home::new();
    let cache = home.folders().reviews();
    let played = opened(OpeningRule::Swap, "h8 h9 h10 black");
    cache.save(&played, None, &Review::unjudged(4));
    assert!(cache.load(&played, None).is_some());
    assert_eq!(cache.load(&opened(OpeningRule::Swap, "h8 h9 h10 white"), None), None);
    assert_eq!(cache.load(&opened(OpeningRule::Rif, "h8 h9 h10 black"), None), None);
}

#[test]
fn a_review_that_is_damaged_or_of_another_engine_or_version_is_made_again() {
    let home = Home::new();
    let cache = home.folders().reviews();
    let played = game(Rule::Freestyle, MOVES);
    let review = quick_review(&played);
    cache.save(&played, None, &review);
    let path = files_in(&cache.folder).remove(0);
    let sound = fs::read_to_string(&path).unwrap();

    for (from, to) in [
        // This changes the engine's signature.
        ("search ", "search 1"),
        ("version: 5", "version: 3"),
        ("version: 5", "version: 99"),
        (r#"played: Some("c3")"#, r#"played: Some("v22")"#),
        ("judgements: [", "judgements: [None,"),
        ("judgements: [", ""),
    ] {
        fs::write(&path, sound.replace(from, to)).unwrap();
        assert_eq!(cache.load(&played, None), None, "{from} became {to}");
        cache.save(&played, None, &review);
        assert_eq!(cache.load(&played, None).as_ref(), Some(&review));
    }
}
