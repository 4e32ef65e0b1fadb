//! The words for the story of a game: how it ended, and its moments.
//!
//! The *reader* is the colour that the user played, if they played. A *slip* is a move that lets the
//! opponent win by force, and its *save* is the move that should have been played.

use gomoku_catalogue::tr;
use gomoku_coach::RowShape;
use gomoku_coach::story::{
    Attack, Ending, FinishShape, Lesson, Merit, Moment, Pace, SaveIdea, Slip, SlipCause, Story,
};
use gomoku_rules::Colour;

use super::colour;
use super::reasons::{self, Mistake, foul, row_of, shape, two_sentences};

pub fn ending_title() -> String {
    tr!("How it ended")
}

pub fn ending(ending: &Ending) -> String {
    let summary = match ending {
        Ending::Five(last) => tr!("{} made five in a row.", colour(last.attack.winner)),
        Ending::LostByForce(last) => {
            tr!("When the game stopped, {} had a forced win.", colour(last.attack.winner))
        }
        Ending::DrawnWithWin(last) => {
            tr!("The draw gave a win away: {} could have won by force.", colour(last.attack.winner))
        }
        Ending::LostWithWin(last) => {
            tr!("{} lost the game, but could have won by force.", colour(last.attack.winner))
        }
        Ending::Foul { kind, .. } => tr!("Black's last move is a forbidden {}.", foul(*kind)),
        Ending::Drawn => tr!("The game was drawn, so no move lost it."),
        Ending::Undecided { better_side: Some(side) } => {
            tr!(
                "The game stopped before it was decided on the board. {} stood better.",
                colour(*side)
            )
        }
        Ending::Undecided { better_side: None } => {
            tr!("The game stopped before it was decided on the board, in an even position.")
        }
    };
    let Some(last) = ending.attack() else { return summary };
    sentences([summary, course_of(&last.attack), finish(&last.attack)])
}

pub fn title(moment: &Moment, story: &Story, reader: Option<Colour>) -> String {
    match moment.lesson {
        // A later move lost the game more plainly, and is told first.
        Lesson::LastChance(_) if story.losing_moment() != Some(moment) => {
            tr!("Where the trouble began")
        }
        Lesson::LastChance(_) if reader == Some(moment.colour) => tr!("Your last chance"),
        Lesson::LastChance(_) => tr!("{}'s last chance", colour(moment.colour)),
        Lesson::Overlooked(_) => tr!("What was overlooked"),
        Lesson::Trouble(_) => tr!("Where the trouble began"),
        Lesson::CloseCall(_) => tr!("A close call"),
        Lesson::MissedWin(_) => tr!("A missed win"),
        Lesson::WellPlayed(_) => tr!("Well played"),
    }
}

/// What there is to learn from a move, in three parts, of which any may be empty.
#[derive(Default)]
pub struct LessonWords {
    /// What the move does.
    pub verdict: String,
    /// The better move, and what it does. It is empty while that move may not be named.
    pub answer: String,
    /// A rule of thumb for the next game, which is also a clue to the better move.
    pub advice: String,
}

pub fn lesson(lesson: &Lesson, mistake: Mistake) -> LessonWords {
    let opponent = !mistake.mover;
    let of_slip = |slip: &Slip, remark: String, answer: String| LessonWords {
        verdict: two_sentences(&harm(slip, opponent), &remark),
        answer,
        advice: rule_of_thumb(slip),
    };
    let mut words = match lesson {
        Lesson::LastChance(slip) => of_slip(slip, String::new(), way_out(slip, opponent)),
        Lesson::CloseCall(slip) => {
            let let_off = tr!("{} did not take this chance.", colour(opponent));
            of_slip(slip, let_off, way_out(slip, opponent))
        }
        Lesson::Overlooked(slip) => {
            let better = tr!("Better was {}.", slip.save.point);
            let lost_anyway =
                tr!("{} could still have won then, but only by a longer attack.", colour(opponent));
            of_slip(
                slip,
                String::new(),
                sentences([better, save_idea(&slip.save.idea, opponent), lost_anyway]),
            )
        }
        Lesson::Trouble(advice) => {
            LessonWords { verdict: reasons::advice(advice, mistake), ..Default::default() }
        }
        Lesson::MissedWin(attack) => missed_win(attack),
        Lesson::WellPlayed(merit) => {
            LessonWords { verdict: praise(merit, mistake.mover), ..Default::default() }
        }
    };
    if !mistake.names_better_move {
        words.answer.clear();
    }
    words
}

/// What is wrong with a slip, and how the `opponent` wins after it.
fn harm(slip: &Slip, opponent: Colour) -> String {
    let side = colour(opponent);
    let Some(attack) = &slip.attack else { return cause(slip, opponent) };
    let start = attack.line[0];
    let win = match (&slip.cause, &attack.finish.shape) {
        (SlipCause::Unblocked(_), FinishShape::Five(_)) if attack.is_immediate() => {
            tr!("{} can now make five at {}.", side, start)
        }
        (SlipCause::Unblocked(_), FinishShape::OpenFour(_)) if attack.is_immediate() => {
            tr!(
                "{} can now make an open four at {}, and one stone cannot block both of its ends.",
                side,
                start
            )
        }
        _ => sentences([basis(attack), start_of_win(attack), end_of_win(attack)]),
    };
    two_sentences(&cause(slip, opponent), &win)
}

fn cause(slip: &Slip, opponent: Colour) -> String {
    match &slip.cause {
        SlipCause::Unblocked(threat) => reasons::unblocked(threat),
        SlipCause::WrongEnd(three) => {
            tr!("This is the wrong place to block {}.", row_of(opponent, three))
        }
        SlipCause::Backfires(row) => {
            tr!(
                "This makes {}, but the block is just the move that {} needs.",
                shape(row.shape),
                colour(opponent)
            )
        }
        SlipCause::Foul(kind) => tr!("This is a forbidden {}.", foul(*kind)),
        SlipCause::Unprepared => String::new(),
    }
}

/// Points at the rows that an attack starts from, which is what there was to see.
fn basis(attack: &Attack) -> String {
    let row = |row| row_of(attack.winner, row);
    match &attack.builds_on[..] {
        [] => String::new(),
        [only] => tr!("Look at {}.", row(only)),
        [first, second, ..] => tr!("Look at {}, and at {}.", row(first), row(second)),
    }
}

/// The first move of a forced win, and what it makes.
fn start_of_win(attack: &Attack) -> String {
    let side = colour(attack.winner);
    let start = attack.line[0];
    match attack.first_makes[..] {
        [first, second] if first == second && second >= RowShape::OpenTwo => {
            tr!(
                "{} can now play {}, which makes {} in two directions, and win by force.",
                side,
                start,
                shape(first)
            )
        }
        [first, second] if second >= RowShape::OpenTwo => {
            tr!(
                "{} can now play {}, which makes {} and {}, and win by force.",
                side,
                start,
                shape(first),
                shape(second)
            )
        }
        [first, ..] => {
            tr!("{} can now play {}, which makes {}, and win by force.", side, start, shape(first))
        }
        [] => tr!("{} can now play {}, and win by force.", side, start),
    }
}

/// How a forced win ends. The end of a long one is too far off to picture.
fn end_of_win(attack: &Attack) -> String {
    match attack.finish.shape {
        FinishShape::Trap { .. } if attack.is_short() => finish(attack),
        _ if !attack.is_short() => tr!("The rest of the attack is long, and hard to foresee."),
        FinishShape::Five(_) | FinishShape::OpenFour(_) if attack.is_immediate() => String::new(),
        FinishShape::Five(_) => {
            tr!("The attack ends in {} at {}.", shape(RowShape::Five), attack.finish.point)
        }
        FinishShape::OpenFour(_) => {
            tr!("The attack ends in {} at {}.", shape(RowShape::OpenFour), attack.finish.point)
        }
        _ if attack.is_immediate() => tr!("One stone cannot block both."),
        _ => finish(attack),
    }
}

/// How an attack gets to its decisive move. It is empty if that is the first.
fn course_of(attack: &Attack) -> String {
    if attack.is_immediate() {
        return String::new();
    }
    let side = colour(attack.winner);
    let start = attack.line[0];
    match attack.pace {
        Pace::Fours => tr!("From {} on, each of {}'s moves makes a four.", start, side),
        Pace::Threats => {
            tr!("From {} on, each of {}'s moves makes an open three or a four.", start, side)
        }
        Pace::Quiet => tr!("{}'s attack starts at {}.", side, start),
    }
}

/// The decisive move of an attack, and why it wins.
fn finish(attack: &Attack) -> String {
    let point = attack.finish.point;
    match &attack.finish.shape {
        FinishShape::Five(four) => {
            tr!("Nothing blocks {}, so {} makes five.", row_of(attack.winner, four), point)
        }
        FinishShape::OpenFour(three) => tr!(
            "Nothing blocks {}, so {} makes an open four. One stone cannot block both of its ends.",
            row_of(attack.winner, three),
            point
        ),
        FinishShape::DoubleFour => {
            tr!("The decisive move is {}, a double four: one stone cannot block both fours.", point)
        }
        FinishShape::FourThree => {
            tr!(
                "The decisive move is {}, a four-three: one stone cannot block both the four and the open three.",
                point
            )
        }
        FinishShape::DoubleThree => {
            tr!(
                "The decisive move is {}, a double three: one stone cannot block both open threes.",
                point
            )
        }
        FinishShape::Trap { block, foul: kind } => {
            tr!(
                "The decisive move is {}, a four that Black may not block: {} is a forbidden {}.",
                point,
                block,
                foul(*kind)
            )
        }
    }
}

/// Names a save that holds, and says what it does.
fn way_out(slip: &Slip, opponent: Colour) -> String {
    let save = &slip.save;
    let is_needed_later = |row| slip.attack.as_ref().is_some_and(|attack| attack.needs_later(row));
    let follow_up = match (&save.idea, save.follow_up) {
        (SaveIdea::Counterattacks(_), Some(point)) => tr!("That gains the time to play {}.", point),
        (SaveIdea::Blocks(row) | SaveIdea::BlocksAndAttacks { blocks: row, .. }, _)
            if is_needed_later(row) =>
        {
            tr!("The attack needs that line later on.")
        }
        _ => String::new(),
    };
    let outlook = if save.stays_far_behind {
        tr!("{} would still be ahead.", colour(opponent))
    } else {
        String::new()
    };
    sentences([
        tr!("The way out was {}.", save.point),
        save_idea(&save.idea, opponent),
        follow_up,
        outlook,
    ])
}

fn save_idea(idea: &SaveIdea, opponent: Colour) -> String {
    match idea {
        SaveIdea::Wins => tr!("It starts a forced win, which comes first."),
        SaveIdea::Blocks(row) => tr!("It blocks {}.", row_of(opponent, row)),
        SaveIdea::BlocksAndAttacks { blocks, makes } => {
            tr!("It makes {}, and blocks {}.", shape(makes.shape), row_of(opponent, blocks))
        }
        SaveIdea::Counterattacks(row) => {
            tr!("It makes {}, which {} must answer first.", shape(row.shape), colour(opponent))
        }
        SaveIdea::TakesPoint => tr!("It takes a point that this attack needs."),
        SaveIdea::Builds(row) => tr!("It makes {}.", shape(row.shape)),
        SaveIdea::Other => String::new(),
    }
}

/// What to do next time, so as not to make the same kind of slip.
fn rule_of_thumb(slip: &Slip) -> String {
    let is_immediate = slip.attack.as_ref().is_some_and(Attack::is_immediate);
    match (&slip.cause, &slip.save.idea) {
        (SlipCause::Foul(_), _) => {
            tr!("As Black, check each move for a double three, a double four and an overline.")
        }
        (_, SaveIdea::Wins) => tr!("Before any other move, check whether you can win first."),
        (SlipCause::Unblocked(_), _) => {
            tr!("Before each move, look for the opponent's fours and open threes, and answer them.")
        }
        (SlipCause::WrongEnd(_), _) => {
            tr!(
                "Before you block a three, try each block in your head, and see what the opponent can make next."
            )
        }
        (SlipCause::Backfires(_), _) => {
            tr!("Before you make a threat, see what the opponent's block will make.")
        }
        (SlipCause::Unprepared, SaveIdea::Counterattacks(_)) => {
            tr!(
                "When the opponent is ready to attack, a threat of your own can gain time to defend."
            )
        }
        (SlipCause::Unprepared, _) if is_immediate => {
            tr!(
                "Look for a point where two of the opponent's lines meet, and defend before they play it."
            )
        }
        (SlipCause::Unprepared, SaveIdea::Blocks(_) | SaveIdea::BlocksAndAttacks { .. }) => {
            tr!(
                "Attacks grow from twos and closed threes. Before you build, block the one that has most of the opponent's stones around it."
            )
        }
        (SlipCause::Unprepared, _) => {
            tr!(
                "Before you build, find the point where the opponent's next stone would make most, and get there first."
            )
        }
    }
}

fn missed_win(attack: &Attack) -> LessonWords {
    let side = colour(attack.winner);
    let advice = match attack.finish.shape {
        _ if !attack.is_immediate() => {
            tr!("Try out your fours and open threes in your head, to see where they lead.")
        }
        FinishShape::Five(_) | FinishShape::OpenFour(_) | FinishShape::Trap { .. } => {
            tr!("Before each move, look for your own fours and open threes.")
        }
        FinishShape::DoubleFour | FinishShape::FourThree | FinishShape::DoubleThree => {
            tr!("Look for a point where two of your own lines meet.")
        }
    };
    let moves = attack.line.len().div_ceil(2);
    let verdict = tr!(
        "In place of this move, {} could have won in {n} move."
            | "In place of this move, {} could have won in {n} moves." % moves,
        side
    );
    let end = if attack.is_immediate() { finish(attack) } else { end_of_win(attack) };
    LessonWords { verdict, answer: two_sentences(&course_of(attack), &end), advice }
}

fn praise(merit: &Merit, mover: Colour) -> String {
    match merit {
        Merit::FoundWin(moves) => {
            tr!(
                "This starts a forced win, and {} plays it through to five in {n} move."
                    | "This starts a forced win, and {} plays it through to five in {n} moves."
                        % *moves,
                colour(mover)
            )
        }
        Merit::OnlyDefence(idea) => two_sentences(
            &tr!("This is the only defence: every other move loses by force."),
            &save_idea(idea, !mover),
        ),
        Merit::Fork([first, second]) if first.shape == second.shape => {
            tr!("This one stone makes {} in two directions at once.", shape(first.shape))
        }
        Merit::Fork([first, second]) => {
            tr!("This one stone makes {} and {} at once.", shape(first.shape), shape(second.shape))
        }
        Merit::Block(three) => tr!("This is a good place to block {}.", row_of(!mover, three)),
    }
}

/// Joins sentences, of which any may be empty.
pub fn sentences<const N: usize>(parts: [String; N]) -> String {
    parts.iter().fold(String::new(), |text, part| two_sentences(&text, part))
}
