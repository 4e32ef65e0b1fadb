//! The words for what can be learnt: lessons, the themes of puzzles, and the player's habits.

use gomoku_catalogue::{COURSE_CONTEXT, Locale, tr};
use gomoku_coach::Habit;
use gomoku_coach::puzzle::Theme;

/// A lesson's text in the reader's language. A text that is not in the built-in course, such as
/// most of a teacher's own lesson, stays as it is written.
pub fn lesson_text(written: &str) -> &str {
    Locale::current().translate(COURSE_CONTEXT, written)
}

pub fn theme(theme: Theme) -> String {
    match theme {
        Theme::Five => tr!("Win in one"),
        Theme::OpenFour => tr!("Win in two"),
        Theme::WhichEnd => tr!("Which end to block"),
        Theme::DoubleFour => tr!("Double fours"),
        Theme::FourThree => tr!("Four-threes"),
        Theme::DoubleThree => tr!("Double threes"),
        Theme::Fours => tr!("Win by fours"),
        Theme::Threats => tr!("Win by threats"),
        Theme::CounterFour => tr!("Counter-fours"),
        Theme::OnlyDefence => tr!("The only defence"),
        Theme::Quiet => tr!("Quiet moves"),
        Theme::Trap => tr!("Renju traps"),
        Theme::OwnMistake => tr!("From your own game"),
        Theme::Given => tr!("From your own file"),
    }
}

/// A kind of mistake that has cost the player games.
pub fn habit(habit: Habit) -> String {
    match habit {
        Habit::Four => tr!("You left a four unblocked"),
        Habit::Three => tr!("You missed an open three"),
        Habit::SplitThree => tr!("You missed a split three"),
        Habit::DiagonalThree => tr!("You missed a diagonal three"),
        Habit::DiagonalSplitThree => tr!("You missed a diagonal split three"),
        Habit::WrongEnd => tr!("You blocked a three at the wrong end"),
        Habit::AllowsFork => tr!("You allowed a winning fork"),
        Habit::AllowsFours => tr!("You allowed a win by fours"),
        Habit::AllowsThreats => tr!("You allowed a win by threats"),
        Habit::AllowsTrap => tr!("You walked into a Renju trap"),
        Habit::MissesQuickWin => tr!("You missed a win in one or two"),
        Habit::MissesFork => tr!("You missed a winning fork"),
        Habit::MissesFours => tr!("You missed a win by fours"),
        Habit::MissesThreats => tr!("You missed a win by threats"),
        Habit::Foul => tr!("You played a forbidden move"),
        Habit::SpendsThreats => tr!("You spent a four or a three for nothing"),
        Habit::LeavesTwos => tr!("You left your opponent's lines free to grow"),
        Habit::GivesInitiative => tr!("You gave up the initiative"),
        Habit::LooseStones => tr!("You played a stone that did nothing"),
    }
}
