//! The words for the *idea* of a move in an exercise: what it makes and blocks. The same sentence
//! is a clue while the move is still to be found, and explains it afterwards.

use gomoku_catalogue::tr;
use gomoku_coach::RowShape;
use gomoku_coach::problem::{Idea, KeyMove};
use gomoku_rules::{Colour, Point};

use super::list;
use super::reasons::{foul, row_of, sentences, shape};

/// What a right move of `mover` does, without where it is.
pub fn clue(idea: &Idea, mover: Colour) -> String {
    sentence(&tr!("subject" => "The move to find"), idea, mover)
}

/// What the move of `mover` at `point` does.
pub fn of_move(point: Point, idea: &Idea, mover: Colour) -> String {
    sentence(&tr!("subject" => "The move {}", point), idea, mover)
}

/// How `mover` solved a problem: the first move and, in a longer attack, the later key moves.
pub fn solution(key_moves: &[KeyMove], mover: Colour) -> String {
    let Some((first, later)) = key_moves.split_first() else { return String::new() };
    let block = |key_move: &KeyMove| {
        let four = key_move.also_blocks.as_ref();
        four.map(|four| tr!("The same stone blocks {}.", row_of(!mover, four))).unwrap_or_default()
    };
    let mut text = of_move(first.point, &first.idea, mover);
    let mut previous = first;
    for key_move in later {
        let subject = tr!("subject" => "Later, {}", key_move.point);
        text = sentences([text, block(previous), sentence(&subject, &key_move.idea, mover)]);
        previous = key_move;
    }
    sentences([text, why_it_wins(&previous.idea), block(previous)])
}

/// Why the move cannot be answered. It is empty if it can be, or if its own sentence has said why.
fn why_it_wins(idea: &Idea) -> String {
    match idea {
        Idea::Makes(row) if row.shape == RowShape::OpenFour => {
            tr!("One stone cannot block both its ends.")
        }
        _ if idea.is_fork() => tr!("One stone cannot block both."),
        _ => String::new(),
    }
}

fn sentence(subject: &str, idea: &Idea, mover: Colour) -> String {
    let blocked = |row| row_of(!mover, row);
    match idea {
        Idea::Makes(row) => {
            tr!("{} makes {} with {}.", subject, shape(row.shape), list(&row.stones))
        }
        Idea::MakesTwo([first, second]) => {
            let shapes = two_shapes(first.shape, second.shape);
            tr!(
                "{} makes {} at once: one with {}, and the other with {}.",
                subject,
                shapes,
                list(&first.stones),
                list(&second.stones)
            )
        }
        Idea::Blocks(row) => tr!("{} blocks {}.", subject, blocked(row)),
        Idea::BlocksTwo([first, second]) => {
            tr!(
                "{} blocks two lines at once: {}, and {}.",
                subject,
                blocked(first),
                blocked(second)
            )
        }
        Idea::MakesAndBlocks(made, row) => {
            tr!("{} makes {}, and blocks {}.", subject, shape(made.shape), blocked(row))
        }
        Idea::Traps { block, foul: kind, .. } => {
            tr!(
                "{} makes a four that Black may not block, as {} is a forbidden {}.",
                subject,
                block,
                foul(*kind)
            )
        }
        Idea::Fouls { foul: kind, .. } => {
            tr!(
                "{} would make a forbidden {} with {}.",
                subject,
                foul(*kind),
                list(&idea.own_stones())
            )
        }
    }
}

/// Two shapes that one stone makes, such as "two open threes".
pub fn two_shapes(first: RowShape, second: RowShape) -> String {
    match (first, second) {
        (RowShape::OpenTwo, RowShape::OpenTwo) => tr!("two open twos"),
        (RowShape::Three, RowShape::Three) => tr!("two closed threes"),
        (RowShape::OpenThree, RowShape::OpenThree) => tr!("two open threes"),
        (RowShape::Four, RowShape::Four) => tr!("two fours"),
        _ => tr!("two shapes" => "{} and {}", shape(first), shape(second)),
    }
}
