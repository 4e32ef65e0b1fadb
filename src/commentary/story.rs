//! The words for the story of a game: how it ended, and its moments.
//!
//! The *reader* is the colour that the user played, if they played. A *slip* is a move that lets the
//! opponent win by force.

use gomoku_catalogue::tr;
use gomoku_coach::story::{
    Attack, Ending, FinishShape, Lesson, Merit, Moment, Pace, SaveIdea, Slip, Story,
};
use gomoku_rules::Colour;

use super::attacks::{course_of, finish, whole_attack};
use super::reasons::{self, Mistake, foul, row_of, sentences, shape, two_sentences};
use super::{colour, slips};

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
    let attack = &last.attack;
    // The winner may have attacked before, so the words say that this attack is the last.
    let course = match attack.pace {
        Pace::Quiet if !attack.is_immediate() => {
            tr!("{}'s final attack starts at {}.", colour(attack.winner), attack.line[0])
        }
        _ => course_of(attack),
    };
    sentences([summary, course, finish(attack)])
}

pub fn title(moment: &Moment, story: &Story, reader: Option<Colour>) -> String {
    match moment.lesson {
        // A later move lost the game more plainly, and is told first.
        Lesson::LastChance(ref slip) if story.losing_moment() != Some(moment) => {
            match slip.save.idea {
                SaveIdea::Wins(_) => tr!("A missed win"),
                _ => tr!("Where the trouble began"),
            }
        }
        Lesson::LastChance(_) if reader == Some(moment.colour) => tr!("Your last chance"),
        Lesson::LastChance(_) => tr!("{}'s last chance", colour(moment.colour)),
        Lesson::Overlooked(_) => tr!("What was overlooked"),
        Lesson::WarningSigns(_) => tr!("The warning signs"),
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
        verdict: two_sentences(&slips::harm(slip, opponent), &remark),
        answer,
        advice: slips::rule_of_thumb(slip),
    };
    let mut words = match lesson {
        Lesson::LastChance(slip) => of_slip(slip, String::new(), slips::way_out(slip, opponent)),
        Lesson::CloseCall(slip) => {
            let let_off = tr!("{} did not take this chance.", colour(opponent));
            of_slip(slip, let_off, slips::way_out(slip, opponent))
        }
        Lesson::Overlooked(slip) => {
            of_slip(slip, String::new(), slips::longer_defence(slip, opponent))
        }
        // This move is not to be tried again, so nothing is kept back.
        Lesson::WarningSigns(slip) => {
            return LessonWords {
                verdict: slips::warning_signs(slip, mistake.mover),
                answer: slips::defence_in_hindsight(slip, opponent),
                advice: slips::rule_of_thumb(slip),
            };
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
    let verdict = tr!("In place of this move, {} could have won by force.", side);
    LessonWords { verdict, answer: whole_attack(attack), advice }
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
        Merit::OnlyDefence(blocks) => {
            let only = tr!("This is the only defence: every other move loses by force.");
            let block = blocks.as_ref().map(|three| tr!("It blocks {}.", row_of(!mover, three)));
            two_sentences(&only, &block.unwrap_or_default())
        }
        Merit::Fork([first, second]) if first.shape == second.shape => {
            tr!("This one stone makes {} in two directions at once.", shape(first.shape))
        }
        Merit::Fork([first, second]) => {
            tr!("This one stone makes {} and {} at once.", shape(first.shape), shape(second.shape))
        }
        Merit::Block(three) => tr!("This is a good place to block {}.", row_of(!mover, three)),
    }
}
