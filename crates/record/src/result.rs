//! Who won a game, and how.

use gomoku_rules::{Action, Colour, Ending, Outcome, State};

use super::{GameResult, Record, scan};

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinReason {
    Five,
    /// Black made a move that Renju forbids.
    Foul,
    Resignation,
    Time,
    Forfeit,
}

impl GameResult {
    /// What the position itself shows. A foul loses if it is the last move; White may also let it
    /// pass and play on.
    pub(super) fn of(state: &State) -> Option<Self> {
        if state.last_foul().is_some() {
            return Some(Self::Win(state.turn()));
        }
        state.outcome().map(|outcome| outcome.winner().map_or(Self::Draw, Self::Win))
    }
}

impl Record {
    pub fn result(&self) -> Option<GameResult> {
        self.stated_result.or_else(|| GameResult::of(&self.game.state_at(self.end())))
    }

    /// The verdict that a file may state. One that rests on an assumed rule would become a fact.
    pub(super) fn certain_result(&self) -> Option<GameResult> {
        let is_off_board = self.main_line().last().is_some_and(|step| step.action.is_ending());
        if self.rule_is_assumed && !is_off_board { self.stated_result } else { self.result() }
    }

    /// How the winner won: by the board where that shows it, and else in the file's words.
    pub fn win_reason(&self) -> Option<WinReason> {
        let Some(GameResult::Win(winner)) = self.result() else { return None };
        let state = self.game.state_at(self.end());
        match state.outcome() {
            _ if state.last_foul().is_some() && winner == state.turn() => Some(WinReason::Foul),
            Some(Outcome::Win(_, Ending::Resignation))
                if self.stated_win_reason() == Some(WinReason::Forfeit) =>
            {
                Some(WinReason::Forfeit)
            }
            Some(Outcome::Win(colour, ending)) if *colour == winner => Some(match ending {
                Ending::Five(_) => WinReason::Five,
                Ending::Resignation => WinReason::Resignation,
                Ending::Time => WinReason::Time,
            }),
            _ => self.stated_win_reason(),
        }
    }

    /// Says that the resignation which ends this game stands for a player who went away.
    pub fn mark_as_forfeited(&mut self) {
        self.stated_result = self.result();
        self.details.result = match self.winner() {
            Some(Colour::Black) => "B+F".into(),
            Some(Colour::White) => "W+F".into(),
            None => String::new(),
        };
    }

    fn stated_win_reason(&self) -> Option<WinReason> {
        let (_, reason) = self.details.result.split_once(scan::sign('+'))?;
        match scan::trim(reason).chars().next().map(scan::fold)? {
            'r' => Some(WinReason::Resignation),
            't' => Some(WinReason::Time),
            'f' if !scan::is(reason, "five") => Some(WinReason::Forfeit),
            _ => None,
        }
    }

    /// The number of the move that made five, if more stones follow it in the main line.
    pub(super) fn early_five(&self) -> Option<usize> {
        let state = self.game.state_at(self.end());
        let row = state.five()?;
        let moves: Vec<_> = self.game.moves_to(self.end()).collect();
        let last = moves.iter().rposition(|it| matches!(it, Action::Place(_)))?;
        let five =
            moves.iter().rposition(|it| matches!(it, Action::Place(at) if row.contains(at)))?;
        (five < last).then_some(five + 1)
    }
}
