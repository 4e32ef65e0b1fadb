//! What the coach says at each stage of a drill, in which the player has to find the moves of a
//! *tree*: a study's or a book's variations.

use gomoku_app::screens::learn::{DrillScreen, DrillStage};
use gomoku_catalogue::tr;
use gomoku_coach::position_graph::MoveQuality;
use gomoku_rules::Point;

pub fn headline(stage: DrillStage) -> String {
    match stage {
        DrillStage::Preparing | DrillStage::AppsTurn { .. } => tr!("Thinking…"),
        DrillStage::PlayersTurn | DrillStage::Revealed => tr!("Your move"),
        DrillStage::UnknownMove(_) | DrillStage::WrongMove(..) => tr!("Not that one"),
        DrillStage::EndOfLine => tr!("The line ends here"),
        DrillStage::DeadEnd => tr!("The tree has no good move here"),
        DrillStage::Finished => tr!("You know every line"),
    }
}

/// The sentence under the headline. It is empty where the headline says it all.
pub fn detail(drill: &DrillScreen) -> String {
    if drill.stage.ends_line() && drill.has_slipped {
        return tr!("This line will come back.");
    }
    match drill.stage {
        DrillStage::PlayersTurn => tr!("Play a move that the tree has in this position."),
        DrillStage::UnknownMove(point) => unknown_move(point),
        DrillStage::WrongMove(point, quality) => wrong_move(point, quality),
        DrillStage::Revealed => tr!("The right moves are marked. Play one."),
        DrillStage::DeadEnd => tr!("Each of its moves is marked as lost, or as a mistake."),
        DrillStage::Preparing
        | DrillStage::AppsTurn { .. }
        | DrillStage::EndOfLine
        | DrillStage::Finished => String::new(),
    }
}

fn unknown_move(point: Point) -> String {
    tr!("The tree does not have {} here.", point)
}

fn wrong_move(point: Point, quality: MoveQuality) -> String {
    match quality {
        MoveQuality::Mistake => tr!("{} is marked as a mistake. Find the right move.", point),
        MoveQuality::Lost => tr!("{} is marked as lost. Find the right move.", point),
        MoveQuality::LosesLater => {
            tr!("{} leads to a position that is marked as lost. Find the right move.", point)
        }
        MoveQuality::Sound => unknown_move(point),
    }
}
