//! Who won a game, and how.

use gomoku_rules::{Action, Colour, Ending, Outcome, State};

use super::{Record, Verdict, scan};

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Five,
    /// Black made a move that Renju forbids.
    Foul,
    Resignation,
    Time,
    Forfeit,
}

impl Verdict {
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
    pub fn verdict(&self) -> Option<Verdict> {
        self.result.or_else(|| Verdict::of(&self.game.state_at(self.end())))
    }

    /// The verdict that a file may state. One that rests on an assumed rule would become a fact.
    pub(super) fn certain_verdict(&self) -> Option<Verdict> {
        let is_off_board = self.main_line().last().is_some_and(|step| step.action.is_ending());
        if self.rule_is_assumed && !is_off_board { self.result } else { self.verdict() }
    }

    /// How the winner won: by the board where that shows it, and else in the file's words.
    pub fn manner(&self) -> Option<Manner> {
        let Some(Verdict::Win(winner)) = self.verdict() else { return None };
        let state = self.game.state_at(self.end());
        match state.outcome() {
            _ if state.last_foul().is_some() && winner == state.turn() => Some(Manner::Foul),
            Some(Outcome::Win(_, Ending::Resignation))
                if self.stated_manner() == Some(Manner::Forfeit) =>
            {
                Some(Manner::Forfeit)
            }
            Some(Outcome::Win(colour, ending)) if *colour == winner => Some(match ending {
                Ending::Five(_) => Manner::Five,
                Ending::Resignation => Manner::Resignation,
                Ending::Time => Manner::Time,
            }),
            _ => self.stated_manner(),
        }
    }

    /// Says that the resignation which ends this game stands for a player who went away.
    pub fn mark_as_forfeited(&mut self) {
        self.result = self.verdict();
        self.details.result = match self.winner() {
            Some(Colour::Black) => "B+F".into(),
            Some(Colour::White) => "W+F".into(),
            None => String::new(),
        };
    }

    fn stated_manner(&self) -> Option<Manner> {
        let (_, reason) = self.details.result.split_once(scan::sign('+'))?;
        match scan::trim(reason).chars().next().map(scan::fold)? {
            'r' => Some(Manner::Resignation),
            't' => Some(Manner::Time),
            'f' if !scan::is(reason, "five") => Some(Manner::Forfeit),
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
