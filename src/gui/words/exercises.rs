//! The words for a problem: what it asks for, and why an attempt at it was wrong.
//!
//! The *solver* is the colour that the player has. A move *holds* if it stops a forced win.

use gomoku_catalogue::tr;
use gomoku_coach::RowShape;
use gomoku_coach::problem::{Goal, MissedGoal, Problem, Refutation};
use gomoku_coach::puzzle::Theme;
use gomoku_engine::WinBy;
use gomoku_rules::{Colour, Rule};

use super::reasons::{own_mistake, shape, two_sentences};
use super::{colour, opening, rule};

/// Which side the solver has: "You play Black · Renju".
pub fn side_played(solver: Colour, played_under: Rule) -> String {
    let side = match solver {
        Colour::Black => tr!("colour played" => "Black"),
        Colour::White => tr!("colour played" => "White"),
    };
    format!("{} · {}", tr!("You play {}", side), rule(played_under))
}

/// What a problem asks for, as a headline.
pub fn goal(goal: &Goal) -> String {
    match goal {
        Goal::WinIn(moves) => win_in(*moves),
        Goal::Win(WinBy::Fours) => tr!("task" => "Win by fours"),
        Goal::Win(WinBy::Threats) => tr!("Find a forced win"),
        Goal::Hold(_) => tr!("Find a move that holds"),
        Goal::Improve => tr!("Find a good move"),
        Goal::Make(shapes) => make_shapes(shapes),
        Goal::Foul => tr!("Click a forbidden point"),
        Goal::Open(wanted) => tr!("an opening" => "Play {}", opening(*wanted)),
        Goal::Even => tr!("Keep the game even"),
        Goal::Choose(_) => tr!("Choose your colour"),
    }
}

pub fn win_in(moves: usize) -> String {
    tr!("Win in {n} move" | "Win in {n} moves" % moves)
}

fn make_shapes(shapes: &[RowShape]) -> String {
    match *shapes {
        [] => tr!("Find a good move"),
        [only] => tr!("Make {}", shape(only)),
        [first, second, ..] if first == second => tr!("Make {} twice with one stone", shape(first)),
        [first, second, ..] => tr!("Make {} and {}", shape(first), shape(second)),
    }
}

/// A sentence on how to go about a puzzle.
pub fn instructions(problem: &Problem, theme: Theme) -> String {
    let opponent = !problem.state.turn();
    match (theme, &problem.goal) {
        (Theme::Five, _) => tr!("One stone makes five in a row."),
        (_, Goal::WinIn(_)) => tr!("Make a threat that cannot be blocked, and then make five."),
        (Theme::Trap, _) => tr!("Make fours until Black's only block is forbidden."),
        (_, Goal::Win(WinBy::Fours)) => tr!("Keep making fours, until one cannot be blocked."),
        (_, Goal::Win(WinBy::Threats)) => tr!("Make each move a threat, and play on to five."),
        (_, Goal::Hold(_)) => {
            tr!("{} threatens to win by force. Only one move holds.", colour(opponent))
        }
        (Theme::Given, _) => tr!("The file's own move is right, and so is any that is as good."),
        (_, Goal::Improve) => {
            tr!("The game went wrong here. Any move that is good enough will do.")
        }
        // Only lessons have these goals, and a lesson has instructions of its own.
        (_, Goal::Make(_) | Goal::Foul | Goal::Open(_) | Goal::Even | Goal::Choose(_)) => {
            String::new()
        }
    }
}

/// Why the attempt of `solver` was wrong.
pub fn refutation(refutation: &Refutation, solver: Colour) -> String {
    let missed = refutation.missed_goal.map(|missed| missed_goal(missed, solver));
    let reason = refutation.reason.as_ref().map(|reason| own_mistake(reason, solver));
    two_sentences(&missed.unwrap_or_default(), &reason.unwrap_or_default())
}

fn missed_goal(missed: MissedGoal, solver: Colour) -> String {
    match missed {
        MissedGoal::ShapeMissing(wanted) => tr!("That is not {}.", shape(wanted)),
        MissedGoal::OnlyOne(made) => tr!("That makes {}, but not two.", shape(made)),
        MissedGoal::NoThreat => tr!("That threatens nothing."),
        MissedGoal::RunsOut(reply) => {
            tr!("{} answers at {}, and the coach finds no win after that.", colour(!solver), reply)
        }
        MissedGoal::Slow => tr!("That four can be blocked."),
        MissedGoal::NotForbidden => tr!("That move is allowed."),
        MissedGoal::OtherOpening(None) => tr!("That is none of the 26 openings."),
        MissedGoal::OtherOpening(Some(made)) => tr!("That opening is {}.", opening(made)),
        MissedGoal::Favours(side) => tr!("{} stands better here.", colour(side)),
    }
}
