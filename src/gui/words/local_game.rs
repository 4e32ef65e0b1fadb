//! What the game screen says only of a game on this computer.

use gomoku_app::screens::game::{
    Activity, Preparation, RatingReport, RatingStatus, UnratedReason, VoidResult,
};
use gomoku_catalogue::tr;
use gomoku_rules::Colour;

use super::hints;

pub fn thinking(colour: Colour) -> String {
    match colour {
        Colour::Black => tr!("Black is thinking…"),
        Colour::White => tr!("White is thinking…"),
    }
}

/// The line under the status, for an activity that neither the headline nor a question tells of.
pub fn activity(activity: &Activity) -> Option<String> {
    match activity {
        Activity::SeekingHint(_) => Some(tr!("Looking for a good move…")),
        Activity::Hinting(hint, step) => Some(hints::hint(hint, *step)),
        Activity::WeighingDraw(_) => Some(tr!("Your offer of a draw is being weighed…")),
        Activity::SearchFailed => {
            Some(tr!("The computer failed to find a move. Press Enter to try again."))
        }
        Activity::Waiting
        | Activity::Checking(_)
        | Activity::Warning(_)
        | Activity::DrawOffered
        | Activity::ReadingBook
        | Activity::Thinking(_)
        | Activity::AskingEngine(_)
        | Activity::Chosen(_)
        | Activity::Paused
        | Activity::EngineFailed(_) => None,
    }
}

pub fn rating_status(status: RatingStatus) -> String {
    match status {
        RatingStatus::Rated => tr!("Rated game"),
        RatingStatus::CountedAsLoss => tr!("Rated as a loss"),
        RatingStatus::Unrated(None) => tr!("Unrated game"),
        RatingStatus::Unrated(Some(reason)) => match reason {
            UnratedReason::Hint => tr!("Unrated: hint"),
            UnratedReason::Undo => tr!("Unrated: undo"),
            UnratedReason::Aids => tr!("Unrated: coaching"),
            UnratedReason::Book => tr!("Unrated: your book"),
            UnratedReason::NewOpponent => tr!("Unrated: new opponent"),
            UnratedReason::SmallBoard => tr!("Unrated: small board"),
            UnratedReason::Void(VoidResult::TooShort) => tr!("Unrated: too short"),
            UnratedReason::Void(VoidResult::ComputersClock) => tr!("Unrated: won on time"),
            UnratedReason::Void(VoidResult::Repeated) => tr!("Unrated: repeated line"),
        },
    }
}

pub fn rating_headline(report: &RatingReport) -> String {
    match &report.rating {
        Some(rating) if rating.change == 0 => tr!("Rating {}", rating.value),
        Some(rating) => tr!("Rating {} ({})", rating.value, format!("{:+}", rating.change)),
        None if report.is_losing_run => tr!("An easier game?"),
        None => tr!("Your rating is provisional"),
    }
}

/// The line under [`rating_headline`]. It is empty where the rating says it all.
pub fn rating_detail(report: &RatingReport) -> String {
    if report.is_losing_run {
        tr!("This level has won the last few games.")
    } else if report.rating.is_none() {
        let games = report.provisional_games_left;
        tr!("It shows after {n} more game." | "It shows after {n} more games." % games)
    } else if report.is_level_outgrown {
        tr!("Wins at this level raise it no further.")
    } else {
        String::new()
    }
}

/// Says which book or repertoire the computer follows when a position is played out. `name` is the
/// book's or the player's, and `ended_after` is the number of moves after which the preparation ran
/// out, if it has.
pub fn preparation(preparation: &Preparation, name: &str, ended_after: Option<usize>) -> String {
    match preparation {
        Preparation::Book(_) => match ended_after {
            None => tr!("Your opponent follows “{}”.", name),
            Some(0) => tr!("“{}” has no first move.", name),
            Some(moves) => tr!("“{}” ended after move {}.", name, moves),
        },
        Preparation::Repertoire(_) => match ended_after {
            None => tr!("This is the repertoire of {}.", name),
            Some(0) => tr!("The repertoire of {} has no first move.", name),
            Some(moves) => tr!("The repertoire of {} ended after move {}.", name, moves),
        },
    }
}
