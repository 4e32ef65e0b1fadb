//! Who won a recorded game, and how. The file's words and the board may each say so.

use gomoku_rules::{Action, Colour, Ending, Outcome};

use super::Record;
use crate::{GameResult, WinReason, scan};

impl Record {
    /// The result that the file states, or else the one that the last position shows.
    pub fn result(&self) -> Option<GameResult> {
        self.stated_result.or_else(|| self.result_on_board())
    }

    /// The result that the last position shows. A foul loses only if it is the last move, since
    /// White may also let it pass and play on.
    fn result_on_board(&self) -> Option<GameResult> {
        let state = self.game.state_at(self.end());
        if state.last_foul().is_some() {
            // The win goes to the colour of the next stone, which is the fouling player's opponent.
            return Some(GameResult::Win(state.turn()));
        }
        state.outcome().map(GameResult::of_outcome)
    }

    /// The result that an export may state. A result that is read off the board under an assumed
    /// rule is left out, since writing it down would turn a guess into a fact.
    pub(crate) fn certain_result(&self) -> Option<GameResult> {
        if self.rule_is_assumed && !self.ends_off_board() {
            self.stated_result
        } else {
            self.result()
        }
    }

    /// Whether the last step is a resignation, a loss on time or an agreed draw.
    pub(crate) fn ends_off_board(&self) -> bool {
        self.game.tree().action(self.end()).is_some_and(Action::is_ending)
    }

    /// The colour that has won, if either has.
    pub fn winner(&self) -> Option<Colour> {
        match self.result()? {
            GameResult::Win(winner) => Some(winner),
            GameResult::Draw => None,
        }
    }

    /// How the winner won: by the board where that shows it, and otherwise by the file's words.
    pub fn win_reason(&self) -> Option<WinReason> {
        let winner = self.winner()?;
        let state = self.game.state_at(self.end());
        let last_mover = !state.turn();
        if state.last_foul().is_some() && winner != last_mover {
            return Some(WinReason::Foul);
        }
        let stated = self.stated_win_reason();
        let Some(Outcome::Win(winner_on_board, ending)) = state.outcome() else {
            return stated;
        };
        // A forfeit is recorded as a resignation, so only the words can tell the two apart.
        let is_forfeit = *ending == Ending::Resignation && stated == Some(WinReason::Forfeit);
        if is_forfeit || *winner_on_board != winner {
            return stated;
        }
        Some(match ending {
            Ending::Five(_) => WinReason::Five,
            Ending::Resignation => WinReason::Resignation,
            Ending::Time => WinReason::Time,
        })
    }

    /// The reason in an SGF result such as `B+R` or `W+Time`.
    fn stated_win_reason(&self) -> Option<WinReason> {
        let (_, reason) = scan::split_once(&self.details.result, '+')?;
        let initial = scan::trim(reason).chars().next()?;
        match scan::to_lower_ascii(initial) {
            'r' => Some(WinReason::Resignation),
            't' => Some(WinReason::Time),
            'f' if !scan::equals(reason, "five") => Some(WinReason::Forfeit),
            _ => None,
        }
    }

    /// Notes that the resignation which ends this game stands for a player who went away.
    pub fn mark_as_forfeited(&mut self) {
        self.stated_result = self.result();
        self.details.result = match self.winner() {
            Some(Colour::Black) => "B+F".into(),
            Some(Colour::White) => "W+F".into(),
            None => String::new(),
        };
    }

    /// The number of the move that made five, if more stones follow it in the main line.
    pub(crate) fn early_five(&self) -> Option<usize> {
        let state = self.game.state_at(self.end());
        let row = state.five()?;
        let stones: Vec<_> = self.game.moves_to(self.end()).map(Action::stone).collect();
        let last_stone_index = stones.iter().rposition(Option::is_some)?;
        // The five was made by the latest of its stones.
        let winning_index =
            stones.iter().rposition(|stone| stone.is_some_and(|point| row.contains(&point)))?;
        (winning_index < last_stone_index).then_some(winning_index + 1)
    }
}
