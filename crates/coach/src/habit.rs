//! The kinds of mistake that a player can learn to stop making, and what helps against each.

use serde::{Deserialize, Serialize};

use crate::comparison::{Benefit, Drawback, MoveComparison};
use crate::judgement::Advice;
use crate::puzzle::Theme;
use crate::reason::Reason;
use crate::story::{Attack, FinishShape, Lesson, Pace, Slip, SlipCause};
use crate::threat::{DirectThreat, ThreatKind};

/// A kind of mistake.
///
/// These names are in the file of a player's progress, so a change to them needs a new version of
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Habit {
    /// Leaves a four unblocked.
    Four,
    /// Leaves an open three unblocked. Of one mistake, this is said only if the three lies along a row
    /// or a column, with no gap.
    Three,
    /// Leaves an open three with a gap in it unblocked, along a row or a column.
    SplitThree,
    /// Leaves a diagonal open three unblocked.
    DiagonalThree,
    /// Leaves a diagonal open three with a gap in it unblocked.
    DiagonalSplitThree,
    /// Blocks an open three in the wrong place.
    WrongEnd,
    /// Allows a double four, a four-three or a double three.
    AllowsFork,
    /// Allows a win by fours.
    AllowsFours,
    /// Allows a win by threats.
    AllowsThreats,
    /// Allows White a four that Black may not block.
    AllowsTrap,
    /// Misses a five or an open four.
    MissesQuickWin,
    /// Misses a double four, a four-three or a double three.
    MissesFork,
    /// Misses a win by fours.
    MissesFours,
    /// Misses a win by threats.
    MissesThreats,
    /// Plays a forbidden move.
    Foul,
    /// Makes fours and open threes that lead nowhere.
    SpendsThreats,
    /// Lets the opponent's twos grow.
    LeavesTwos,
    /// Lets the opponent attack first.
    GivesInitiative,
    /// Plays stones that neither build nor block.
    LooseStones,
}

/// What helps against a habit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// The built-in lesson about it, for [`course::find`](crate::course::find).
    pub lesson_id: &'static str,
    /// The puzzles that practise it.
    pub theme: Theme,
}

impl Habit {
    /// The habit that a moment of a game's story shows. It is `None` if the move was good.
    pub(crate) fn of_lesson(lesson: &Lesson) -> Option<Self> {
        match lesson {
            Lesson::LastChance(slip) | Lesson::Overlooked(slip) | Lesson::CloseCall(slip) => {
                Self::of_slip(slip)
            }
            Lesson::Trouble(Advice { reason: Reason::Differs(comparison), .. }) => {
                Some(Self::of_comparison(comparison))
            }
            Lesson::MissedWin(attack) => Some(Self::of_missed(attack)),
            Lesson::WarningSigns(_) | Lesson::Trouble(_) | Lesson::WellPlayed(_) => None,
        }
    }

    fn of_slip(slip: &Slip) -> Option<Self> {
        match &slip.cause {
            SlipCause::Unblocked { threat, .. } | SlipCause::OneOfTwo(threat) => {
                Some(Self::of_unblocked(threat))
            }
            SlipCause::WrongEnd(_) => Some(Self::WrongEnd),
            SlipCause::Backfires(_) | SlipCause::NeedlessFour => Some(Self::SpendsThreats),
            SlipCause::Foul(_) => Some(Self::Foul),
            SlipCause::BlocksTooLittle(_) | SlipCause::Unprepared => {
                slip.attack.as_ref().map(Self::of_allowed)
            }
        }
    }

    fn of_unblocked(threat: &DirectThreat) -> Self {
        if threat.kind == ThreatKind::Four {
            return Self::Four;
        }
        let (first, last) = threat.ends();
        let is_diagonal = first.column() != last.column() && first.row() != last.row();
        // The ends of an unbroken three are only two points apart.
        let has_gap = first.distance(last) >= threat.stones.len();
        match (is_diagonal, has_gap) {
            (false, false) => Self::Three,
            (false, true) => Self::SplitThree,
            (true, false) => Self::DiagonalThree,
            (true, true) => Self::DiagonalSplitThree,
        }
    }

    fn of_missed(attack: &Attack) -> Self {
        match attack.finish.shape {
            FinishShape::Five(_) | FinishShape::OpenFour(_) if attack.is_immediate() => {
                Self::MissesQuickWin
            }
            FinishShape::Trap { .. } => Self::MissesFours,
            _ if attack.is_immediate() => Self::MissesFork,
            _ if attack.pace == Pace::Fours => Self::MissesFours,
            _ => Self::MissesThreats,
        }
    }

    fn of_allowed(attack: &Attack) -> Self {
        match attack.finish.shape {
            FinishShape::Five(_) if attack.is_immediate() => Self::Four,
            FinishShape::OpenFour(_) if attack.is_immediate() => Self::Three,
            FinishShape::Trap { .. } => Self::AllowsTrap,
            _ if attack.is_immediate() => Self::AllowsFork,
            _ if attack.pace == Pace::Fours => Self::AllowsFours,
            _ => Self::AllowsThreats,
        }
    }

    fn of_comparison(comparison: &MoveComparison) -> Self {
        let Some(drawback) = &comparison.drawback else {
            return match comparison.benefit {
                Some(Benefit::Blocks(_) | Benefit::MakesAndBlocks { .. }) => Self::LeavesTwos,
                _ => Self::GivesInitiative,
            };
        };
        match drawback {
            Drawback::WrongEnd(_) => Self::WrongEnd,
            Drawback::WastedThreat { .. } => Self::SpendsThreats,
            Drawback::Isolated | Drawback::OnlyClosedRow(_) => Self::LooseStones,
            Drawback::AllowsFork { .. } => Self::LeavesTwos,
            Drawback::LosesInitiative { .. } | Drawback::AllowsThreat { .. } => {
                Self::GivesInitiative
            }
        }
    }

    /// The wider habit that this is a kind of. Most habits are only their own.
    pub(crate) fn family(self) -> Self {
        match self {
            Self::SplitThree | Self::DiagonalThree | Self::DiagonalSplitThree => Self::Three,
            other => other,
        }
    }

    /// The lesson and the puzzles that help against it.
    pub fn remedy(self) -> Remedy {
        let remedy = |lesson_id, theme| Remedy { lesson_id, theme };
        match self {
            Self::Four => remedy("fours", Theme::Five),
            Self::Three | Self::DiagonalThree => remedy("block-in-time", Theme::WhichEnd),
            Self::SplitThree | Self::DiagonalSplitThree => remedy("split-threes", Theme::WhichEnd),
            Self::WrongEnd => remedy("which-end", Theme::WhichEnd),
            Self::AllowsFork => remedy("stop-the-fork", Theme::OnlyDefence),
            Self::AllowsFours => remedy("stop-the-fours", Theme::OnlyDefence),
            Self::AllowsThreats => remedy("stop-the-threats", Theme::OnlyDefence),
            Self::AllowsTrap => remedy("escape-the-trap", Theme::Trap),
            Self::MissesQuickWin => remedy("threes", Theme::OpenFour),
            Self::MissesFork => remedy("four-three", Theme::FourThree),
            Self::MissesFours => remedy("win-by-fours", Theme::Fours),
            Self::MissesThreats => remedy("win-by-threats", Theme::Threats),
            Self::Foul => remedy("fouls", Theme::Trap),
            Self::SpendsThreats => remedy("save-your-threats", Theme::Quiet),
            Self::LeavesTwos => remedy("block-and-build", Theme::DoubleThree),
            Self::GivesInitiative => remedy("keep-the-initiative", Theme::Threats),
            Self::LooseStones => remedy("twos", Theme::Quiet),
        }
    }
}
