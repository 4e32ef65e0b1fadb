//! The words for a problem: what it asks for, and why an attempt at it was wrong.
//!
//! The *solver* is the colour that the player has. A move *holds* if it stops a forced win.

use gomoku_app::screens::game::HintStep;
use gomoku_catalogue::tr;
use gomoku_coach::problem::{
    Adjustment, Advantage, Goal, MissedGoal, Problem, Refutation, RightMove,
};
use gomoku_coach::puzzle::Theme;
use gomoku_coach::{Reason, RowShape, WinKind};
use gomoku_engine::WinBy;
use gomoku_rules::{Colour, Rule};

use super::reasons::{foul, own_mistake, row_of, sentences, shape, two_sentences};
use super::{colour, ideas, opening, paragraphs, purposes, rule};
use crate::commentary::attacks::{end_of_win, start_of_win};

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
        Goal::Hold(_) => tr!("Find the defence"),
        Goal::Improve => tr!("Find a good move"),
        Goal::Make(shapes) => make_shapes(shapes),
        Goal::Foul => tr!("Click a forbidden point"),
        Goal::Open(wanted) => tr!("an opening" => "Play {}", opening(*wanted)),
        Goal::Even => tr!("Keep the game even"),
        Goal::Choose(_) => tr!("Choose your colour"),
    }
}

/// What a step of a lesson asks for, as a headline. It names the `theme`, as no other win counts.
pub fn goal_with_theme(goal: &Goal, theme: Option<Theme>) -> String {
    match theme {
        Some(Theme::DoubleFour) => tr!("Win with a double four"),
        Some(Theme::FourThree) => tr!("Win with a four-three"),
        Some(Theme::DoubleThree) => tr!("Win with a double three"),
        Some(Theme::Threats) => tr!("task" => "Win by threats"),
        Some(Theme::Quiet) => tr!("Win with a quiet first move"),
        Some(Theme::Trap) => tr!("Win with a trap"),
        _ => self::goal(goal),
    }
}

pub fn win_in(moves: usize) -> String {
    tr!("Win in {n} move" | "Win in {n} moves" % moves)
}

fn make_shapes(shapes: &[RowShape]) -> String {
    match *shapes {
        [] => tr!("Find a good move"),
        [only] => tr!("Make {}", shape(only)),
        [first, second, ..] => tr!("Make {} with one stone", ideas::two_shapes(first, second)),
    }
}

/// A sentence on how to go about a puzzle whose theme the player knows.
pub fn instructions(problem: &Problem, theme: Theme) -> String {
    match theme {
        Theme::Trap => tr!("Make fours until Black's only block is forbidden."),
        Theme::DoubleThree | Theme::Threats => tr!("Make each move a threat, and play on to five."),
        Theme::Quiet => {
            tr!("Start with a move that makes no four or open three, and play on to five.")
        }
        Theme::Given => tr!("The file's own move is right, and so is any that is as good."),
        _ => task(problem),
    }
}

/// A sentence on what a problem asks for, which gives no theme away.
pub fn task(problem: &Problem) -> String {
    let opponent = colour(!problem.state.turn());
    match &problem.goal {
        Goal::WinIn(1) => tr!("One stone makes five in a row."),
        Goal::WinIn(_) => tr!("Make a threat that cannot be blocked, and then make five."),
        Goal::Win(WinBy::Fours) => tr!("Keep making fours, until one cannot be blocked."),
        Goal::Win(WinBy::Threats) => tr!("Attack so that no defence holds, and play on to five."),
        Goal::Hold(defences) if defences.len() == 1 => {
            tr!("{} threatens to win by force. Only one move holds.", opponent)
        }
        Goal::Hold(_) => tr!("{} threatens to win by force. Find a move that stops it.", opponent),
        Goal::Improve => tr!("The game went wrong here. Any move that is good enough will do."),
        // Only lessons have these goals, and a lesson has instructions of its own.
        Goal::Make(_) | Goal::Foul | Goal::Open(_) | Goal::Even | Goal::Choose(_) => String::new(),
    }
}

/// As much of a right move of `solver` as `step` gives away.
pub fn help(right: &RightMove, step: HintStep, solver: Colour) -> String {
    let clue = right.idea.as_ref().map(|idea| ideas::clue(idea, solver)).unwrap_or_default();
    match (step, &right.idea) {
        (HintStep::Idea, _) => clue,
        (HintStep::Area, _) => two_sentences(&clue, &tr!("Look inside the frame.")),
        (HintStep::Move, Some(idea)) => ideas::of_move(right.point, idea, solver),
        (HintStep::Move, None) => String::new(),
    }
}

/// Why the attempt of `solver` was wrong and then, in a paragraph of its own, what to look for.
pub fn refutation(refutation: &Refutation, solver: Colour) -> String {
    let missed = refutation.missed_goals.iter().map(|missed| missed_goal(missed, solver));
    let reason = refutation.reason.iter().map(|reason| match (reason, &refutation.attack) {
        (_, Some(attack)) => two_sentences(&start_of_win(attack), &end_of_win(attack)),
        // The quiet move may come later than the one to find, so it would mislead to speak of it.
        (Reason::Missed(win), _) if win.kind == WinKind::Quiet => tr!("You had a forced win."),
        _ => own_mistake(reason, solver),
    });
    let verdict = missed.chain(reason).reduce(|text, next| two_sentences(&text, &next));
    paragraphs(&[&verdict.unwrap_or_default(), &clue(refutation, solver)])
}

/// What a right move of `solver` does, and how that differs from the refuted attempt.
fn clue(refutation: &Refutation, solver: Colour) -> String {
    let Refutation { clue: idea, purpose, .. } = refutation;
    let rows = match (idea, purpose) {
        (Some(idea), _) => ideas::clue(idea, solver),
        (None, Some(_)) => tr!("Look for a quiet move."),
        (None, None) => String::new(),
    };
    let likeness = match purpose {
        _ if !refutation.fits_clue => String::new(),
        Some(_) => tr!("So does yours, but the right one does more."),
        None => tr!("So does yours, but try another point."),
    };
    let purpose = purpose.as_ref().map(|purpose| purposes::clue(purpose, idea.as_ref(), solver));
    let order = refutation.is_too_early.then(|| tr!("Your move comes later in that attack."));
    sentences([rows, likeness, purpose.unwrap_or_default(), order.unwrap_or_default()])
}

/// What a solved problem has achieved, for where nothing more can be said of the solution.
pub fn achievement(goal: &Goal) -> String {
    match goal {
        Goal::Hold(_) => tr!("That stops the attack."),
        Goal::Improve => tr!("That is a good move."),
        Goal::Open(made) => tr!("That opening is {}.", opening(*made)),
        Goal::Even => tr!("Neither side stands clearly better."),
        Goal::Choose(side) => favours(*side, &Advantage::Estimate),
        Goal::WinIn(_) | Goal::Win(_) | Goal::Make(_) | Goal::Foul => String::new(),
    }
}

fn missed_goal(missed: &MissedGoal, solver: Colour) -> String {
    let opponent = colour(!solver);
    match missed {
        MissedGoal::ShapeMissing(wanted) => tr!("That is not {}.", shape(*wanted)),
        MissedGoal::Closed { made, wanted } => {
            tr!("That makes only {}, and not {}.", shape(*made), shape(*wanted))
        }
        MissedGoal::TooMuch { made, wanted } => {
            tr!("That makes {}, but this step asks for {}.", shape(*made), shape(*wanted))
        }
        MissedGoal::DoesOnly(point, idea) => ideas::of_move(*point, idea, solver),
        MissedGoal::Forbids(point, kind) => {
            tr!("Your stone also turns {} into a forbidden {}.", point, foul(*kind))
        }
        MissedGoal::OnlyOne(made) => tr!("That makes {} in only one direction.", shape(*made)),
        MissedGoal::Delays => {
            tr!("It gives {} a choice of replies, and you can win without allowing that.", opponent)
        }
        MissedGoal::FoursRunOut(block) => {
            tr!(
                "After the block at {}, your fours run out. You would still win, but not by fours alone.",
                block
            )
        }
        MissedGoal::NoThreat => tr!("That makes neither a four nor an open three."),
        MissedGoal::GivesTime(reply) => tr!("It gives {} time to answer at {}.", opponent, reply),
        MissedGoal::RunsOut(reply, idea) => {
            let answer =
                tr!("{} answers at {}, and the coach finds no win after that.", opponent, reply);
            let idea = idea.as_ref().map(|idea| ideas::of_move(*reply, idea, !solver));
            two_sentences(&answer, &idea.unwrap_or_default())
        }
        MissedGoal::CounterFour(reply, four) => {
            tr!("{} answers at {}, and that stone makes {}.", opponent, reply, shape(*four))
        }
        MissedGoal::NoWinLeft => tr!("You must block it, and the coach finds no win after that."),
        MissedGoal::Slow(block) => tr!("That four can be blocked, at {}.", block),
        MissedGoal::WrongEnd(row) => {
            tr!("This is the wrong place to block {}.", row_of(!solver, row))
        }
        MissedGoal::OtherWin => tr!("That wins too, but this step practises another way."),
        MissedGoal::OtherGoodMove => {
            tr!("That is a good move too, but this step practises another idea.")
        }
        MissedGoal::NotForbidden => {
            tr!(
                "That move is allowed. A foul makes two open threes, two fours, or more than five in a row."
            )
        }
        MissedGoal::FourThreeAllowed => {
            tr!("That move is allowed: a four with one open three is no foul.")
        }
        MissedGoal::FalseThree => {
            tr!("That move is allowed: only one of its threes can become an open four.")
        }
        MissedGoal::OtherOpening { made, right } => {
            let verdict = match made {
                Some(made) => tr!("That opening is {}.", opening(*made)),
                None => tr!("That is none of the 26 openings."),
            };
            let right =
                right.map(|point| tr!("The one asked for has its third stone at {}.", point));
            two_sentences(&verdict, &right.unwrap_or_default())
        }
        MissedGoal::Favours(side, advantage) => favours(*side, advantage),
        MissedGoal::Unbalances(adjustment) => match adjustment {
            Adjustment::NoOpenRow => tr!("Place the stone where it makes no open line."),
            Adjustment::NearerEdge => {
                tr!("Place the stone nearer the edge, where it has less room.")
            }
            Adjustment::Weaker => tr!("Place the stone where it does less."),
            Adjustment::NearerCentre => {
                tr!("Place the stone nearer the centre, where it has more room.")
            }
            Adjustment::Stronger => tr!("Place the stone where it does more."),
        },
    }
}

fn favours(side: Colour, advantage: &Advantage) -> String {
    let verdict = tr!("{} stands better here.", colour(side));
    match advantage {
        Advantage::OpenRow(row) => two_sentences(&verdict, &tr!("Look at {}.", row_of(side, row))),
        Advantage::Centre(_) => {
            tr!("{} stands better here, with stones nearer the centre.", colour(side))
        }
        Advantage::Estimate => verdict,
    }
}
