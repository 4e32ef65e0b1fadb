//! What any board says of the point that the user types, reaches with the keys, or is refused.
//!
//! An *offer* is a fifth move that Black proposes under an opening rule.

use gomoku_app::cursor::{Cursor, Rejection};
use gomoku_catalogue::tr;
use gomoku_referee::RefereeError;
use gomoku_rules::{ActionError, Colour, FoulKind, OpeningError, Point};

/// Why the last input came to nothing, or else a prompt for what is being typed.
pub fn cursor_remark(cursor: &Cursor) -> Option<String> {
    match &cursor.rejection {
        Some(why) => rejection(why),
        None if cursor.typed.is_empty() => None,
        None => Some(tr!("Press Enter to play {}", cursor.typed)),
    }
}

/// Returns `None` where the screen makes the reason plain already, as when the game is over.
fn rejection(why: &Rejection) -> Option<String> {
    let text = match why {
        Rejection::NotAPoint(error) => {
            tr!("“{}” is not a point. Type a letter and a number, as in h8.", error.text)
        }
        Rejection::Paused => tr!("The game is paused. Resume it to play."),
        Rejection::DrawDeclined => tr!("The draw is declined."),
        Rejection::EnoughOffers => {
            tr!("The set is full. Click an offer to withdraw it, or confirm the set.")
        }
        Rejection::Refused(RefereeError::NotYourTurn) => tr!("It is not your turn."),
        Rejection::Refused(RefereeError::NotAllowed | RefereeError::NoOffer) => return None,
        Rejection::Refused(RefereeError::Illegal(error)) => match error {
            ActionError::GameOver => return None,
            ActionError::OffBoard(point, _) => tr!("{} is off the board.", point),
            ActionError::Occupied(point) => tr!("{} is taken.", point),
            ActionError::Forbidden(point, foul) => forbidden(*point, foul.kind),
            ActionError::Opening(error) => against_the_opening_rule(error),
        },
    };
    Some(text)
}

fn forbidden(point: Point, foul: FoulKind) -> String {
    match foul {
        FoulKind::Overline => tr!("{} is forbidden: an overline, six or more in a row.", point),
        FoulKind::DoubleFour => tr!("{} is forbidden: a double four.", point),
        FoulKind::DoubleThree => tr!("{} is forbidden: a double three.", point),
    }
}

fn against_the_opening_rule(error: &OpeningError) -> String {
    match error {
        OpeningError::NotNow => tr!("The opening rule asks for a choice here, not a stone."),
        OpeningError::OutOfZone(point) => tr!("{} is outside the lit area.", point),
        OpeningError::Offered(point) => tr!("{} is already offered.", point),
        OpeningError::Mirrors { offer, .. } => tr!(
            "{} mirrors the ringed offer: turned or flipped, the two give the same position.",
            offer
        ),
        OpeningError::NotOffered(point) => tr!("{} is not one of the offers.", point),
    }
}

/// What a screen reader is told is on a point.
pub enum PointContent {
    Stone(Colour),
    /// A fifth move that is on offer.
    Offer,
    /// The point is empty, but may not be played.
    NotAllowed,
    Empty,
}

pub fn point_content(point: Point, content: PointContent) -> String {
    match content {
        PointContent::Stone(Colour::Black) => tr!("{}, a black stone", point),
        PointContent::Stone(Colour::White) => tr!("{}, a white stone", point),
        PointContent::Offer => tr!("{}, an offer", point),
        PointContent::NotAllowed => tr!("{}, not allowed", point),
        PointContent::Empty => tr!("{}, empty", point),
    }
}
