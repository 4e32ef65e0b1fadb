//! Which games are the player's, and what is said of them.

use gomoku_record::Record;
use gomoku_rules::testing::game;
use gomoku_rules::{Colour, Computer, Player, Rule, Seat};

use super::{LOSS, WIN, reviewed_game};
use crate::Habit;
use crate::insight::{
    GameKey, HabitCount, Insights, OwnNames, ResultCounts, ReviewedGame, examples,
};
use crate::progress::Progress;

#[test]
fn a_habit_counts_once_a_loss_and_nothing_is_said_of_too_few_games() {
    let old_habit = Habit::Four;
    let new_habit = Habit::DiagonalSplitThree;
    let rare_habit = Habit::Foul;
    let oldest_first = [
        vec![reviewed_game(LOSS, Some(old_habit)); 9],
        vec![reviewed_game(LOSS, Some(new_habit)); 7],
        vec![reviewed_game(LOSS, Some(rare_habit)); 2],
        vec![reviewed_game(LOSS, None); 11],
        vec![reviewed_game(WIN, Some(rare_habit)); 6],
    ];
    let games: Vec<_> = oldest_first.iter().flatten().collect();

    // Only the latest 20 losses are looked at, which leaves out all those with the old habit.
    let insights = Insights::of(&games);
    assert_eq!(insights.losses, 20);
    assert_eq!(insights.habits, [HabitCount { habit: new_habit, losses: 7 }]);
    let results = ResultCounts { losses: 29, draws: 0, wins: 6 };
    assert_eq!(insights.by_colour, [(Colour::Black, results)]);
    // The habit shows twice in each of its seven games.
    assert_eq!(examples(&games, new_habit).len(), 14);
    assert_eq!(examples(&games, old_habit).len(), 0);

    assert_eq!(Insights::of(&games[..4]), Insights::default());
}

#[test]
fn a_game_is_the_players_by_a_whole_name_or_against_the_computer() {
    let names = OwnNames::new("; Wu,  Ann ;player1");
    let person = |name: &str| Player::Person(name.into());
    let computer = || Player::Computer(Computer::default());
    let own_seat = |first, second| names.seat(&Record::new(first, second, game(Rule::Renju, "h8")));
    assert_eq!(own_seat(person("player10"), person("wu, ann")), Some(Seat::Second));
    assert_eq!(own_seat(person("player10"), person("")), None);
    assert_eq!(own_seat(person(""), computer()), Some(Seat::First));
    assert_eq!(own_seat(person("Bo"), computer()), Some(Seat::First));
}

#[test]
fn a_games_mistakes_come_back_only_while_its_name_is_the_players() {
    let game = ReviewedGame { name: "Player1".into(), ..reviewed_game(LOSS, Some(Habit::Four)) };
    let mut progress = Progress::default();
    progress.reviewed_games.insert(GameKey { played_at: 0, moves_hash: 0 }, game);
    assert_eq!(progress.due_puzzles(&OwnNames::new("player1"), 1).len(), 1);
    assert_eq!(progress.due_puzzles(&OwnNames::default(), 1).len(), 0);
}

#[test]
fn threes_of_different_kinds_add_up_to_one_habit() {
    let kinds = [Habit::Three, Habit::SplitThree, Habit::DiagonalThree, Habit::DiagonalSplitThree];
    let mut games = kinds.map(|kind| reviewed_game(LOSS, Some(kind))).to_vec();
    games.push(reviewed_game(LOSS, None));
    let games: Vec<_> = games.iter().collect();
    assert_eq!(Insights::of(&games).habits, [HabitCount { habit: Habit::Three, losses: 4 }]);
    assert_eq!(examples(&games, Habit::Three).len(), 8);
}
