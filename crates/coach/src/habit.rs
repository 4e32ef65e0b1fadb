//! The kinds of mistake that a player can learn to stop making.

use gomoku_rules::{Point, State};
use serde::{Deserialize, Serialize};

use super::contrast::wrong_end;
use super::puzzle::Theme;
use super::{
    Advice, Benefit, DirectThreat, Drawback, ForcedWin, MoveComparison, Reason, ThreatKind, WinKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Habit {
    /// Each of these five is a threat that was left unblocked.
    Four,
    Three,
    SplitThree,
    DiagonalThree,
    DiagonalSplitThree,
    WrongEnd,
    AllowsFork,
    AllowsFours,
    AllowsThreats,
    AllowsTrap,
    MissesQuickWin,
    MissesFork,
    MissesFours,
    MissesThreats,
    Foul,
    SpendsThreats,
    LeavesTwos,
    GivesInitiative,
    LooseStones,
}

/// What helps against a habit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remedy {
    pub lesson_id: &'static str,
    pub theme: Theme,
}

impl Habit {
    /// `None` where the engine has only a preference.
    pub fn of(state: &State, played: Point, advice: &Advice) -> Option<Self> {
        use WinKind::*;
        Some(match &advice.reason {
            Reason::Foul { .. } => Self::Foul,
            Reason::Unblocked(figure) => Self::of_unblocked(figure),
            Reason::Missed(ForcedWin { kind, .. }) => match kind {
                Five | OpenFour => Self::MissesQuickWin,
                DoubleFour | FourThree | DoubleThree => Self::MissesFork,
                Fours | Trap { .. } => Self::MissesFours,
                Threats => Self::MissesThreats,
            },
            _ if wrong_end(state, played, advice.better).is_some() => Self::WrongEnd,
            Reason::Allows(ForcedWin { kind, .. }) => match kind {
                Five => Self::Four,
                OpenFour => Self::Three,
                DoubleFour | FourThree | DoubleThree => Self::AllowsFork,
                Fours => Self::AllowsFours,
                Trap { .. } => Self::AllowsTrap,
                Threats => Self::AllowsThreats,
            },
            Reason::Differs(MoveComparison { drawback, benefit }) => match (drawback, benefit) {
                (Some(Drawback::WrongEnd(_)), _) => Self::WrongEnd,
                (Some(Drawback::WastedThreat { .. }), _) => Self::SpendsThreats,
                (Some(Drawback::Isolated | Drawback::OnlyClosedRow(_)), _) => Self::LooseStones,
                (Some(Drawback::AllowsFork { .. }), _)
                | (None, Some(Benefit::Blocks(_) | Benefit::MakesAndBlocks { .. })) => {
                    Self::LeavesTwos
                }
                (
                    Some(Drawback::LosesInitiative { .. } | Drawback::AllowsThreat { .. }) | None,
                    _,
                ) => Self::GivesInitiative,
            },
            Reason::Preference => return None,
        })
    }

    fn of_unblocked(figure: &DirectThreat) -> Self {
        let (from, to) = figure.ends();
        let is_diagonal = from.column() != to.column() && from.row() != to.row();
        match (figure.kind, is_diagonal, from.distance(to) >= figure.stones.len()) {
            (ThreatKind::Four, ..) => Self::Four,
            (_, false, false) => Self::Three,
            (_, false, true) => Self::SplitThree,
            (_, true, false) => Self::DiagonalThree,
            (_, true, true) => Self::DiagonalSplitThree,
        }
    }

    /// The id of the lesson that cures it, and the puzzles.
    pub fn remedy(self) -> Remedy {
        let (lesson_id, theme) = match self {
            Self::Four => ("fours", Theme::Five),
            Self::Three | Self::DiagonalThree => ("block-in-time", Theme::WhichEnd),
            Self::SplitThree | Self::DiagonalSplitThree => ("split-threes", Theme::WhichEnd),
            Self::WrongEnd => ("which-end", Theme::WhichEnd),
            Self::AllowsFork => ("stop-the-fork", Theme::OnlyDefence),
            Self::AllowsFours => ("stop-the-fours", Theme::OnlyDefence),
            Self::AllowsThreats => ("stop-the-threats", Theme::OnlyDefence),
            Self::AllowsTrap => ("escape-the-trap", Theme::Trap),
            Self::MissesQuickWin => ("threes", Theme::OpenFour),
            Self::MissesFork => ("four-three", Theme::FourThree),
            Self::MissesFours => ("win-by-fours", Theme::Fours),
            Self::MissesThreats => ("win-by-threats", Theme::Threats),
            Self::Foul => ("fouls", Theme::Trap),
            Self::SpendsThreats => ("save-your-threats", Theme::Quiet),
            Self::LeavesTwos => ("block-and-build", Theme::DoubleThree),
            Self::GivesInitiative => ("keep-the-initiative", Theme::Threats),
            Self::LooseStones => ("twos", Theme::Quiet),
        };
        Remedy { lesson_id, theme }
    }
}
