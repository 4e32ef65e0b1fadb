//! The coach's hints in a game.

use gomoku_app::screens::game::HintStep;
use gomoku_catalogue::tr;
use gomoku_coach::{Hint, HintIdea, ThreatKind};

use super::reasons;

/// As much of a hint as `step` gives away: first the idea, then the area, and at last the move.
pub fn hint(hint: &Hint, step: HintStep) -> String {
    if matches!(hint.idea, HintIdea::Lost) {
        return idea(&hint.idea);
    }
    match step {
        HintStep::Idea => format!("{} {}", idea(&hint.idea), tr!("Hint again for where.")),
        HintStep::Area => tr!("It is inside the frame. Hint again for the move."),
        HintStep::Move => format!("{} {}", tr!("Hint: try {}.", hint.point), idea(&hint.idea)),
    }
}

fn idea(idea: &HintIdea) -> String {
    match idea {
        HintIdea::Win(kind) => tr!("You have {}.", reasons::win(kind)),
        HintIdea::Lost => tr!("This position is lost: your opponent wins whatever you play."),
        HintIdea::Block(threat) => tr!("Block your opponent's {}.", reasons::threat(*threat)),
        HintIdea::Prevent => tr!("Your opponent threatens a forced win."),
        HintIdea::Press(ThreatKind::Four) => tr!("Attack with a four."),
        HintIdea::Press(ThreatKind::OpenThree) => tr!("Attack with an open three."),
        HintIdea::Develop => tr!("Nothing is urgent: build your shape."),
    }
}
