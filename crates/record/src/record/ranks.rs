//! Ranks and ratings that a file has put into its players' names.
//!
//! Game servers write `momo (1502)`. Left as it is, each new rating would make another player.

use gomoku_rules::{Player, Seat};

use super::Record;
use crate::scan;

impl Record {
    /// Moves a rank from the end of each name into the [details](crate::Details::ranks), unless
    /// they already give that player a different rank. Returns whether a name has changed.
    pub fn take_ranks_from_names(&mut self) -> bool {
        let mut has_changed = false;
        for seat in Seat::BOTH {
            let Player::Person(written) = self.player_in(seat).clone() else {
                continue;
            };
            let Some((name, rank)) = split_rank(&written) else {
                continue;
            };
            let stated_rank = &mut self.details.ranks[seat as usize];
            if stated_rank.is_empty() || stated_rank == rank {
                *stated_rank = rank.into();
                *self.player_in_mut(seat) = Player::Person(name.into());
                has_changed = true;
            }
        }
        has_changed
    }
}

/// Splits `text` into a name and the rank in brackets after it.
fn split_rank(text: &str) -> Option<(&str, &str)> {
    let unclosed = text.strip_suffix(|c| scan::is_one_of(c, ")]"))?;
    let (name, rank) = unclosed.rsplit_once(|c| scan::is_one_of(c, "(["))?;
    let name = scan::trim(name);
    let rank = scan::trim(rank);
    (!name.is_empty() && is_rank(rank)).then_some((name, rank))
}

/// Whether `text` is a rating such as `1502`, or a grade such as `5d` or `九段`.
fn is_rank(text: &str) -> bool {
    const GRADES: [&str; 7] = ["d", "k", "dan", "kyu", "段", "级", "級"];
    let is_numeral = |c| scan::is_digit(c) || "初一二三四五六七八九十".contains(c);
    let (number, grade) = scan::split_while(text, is_numeral);
    if grade.is_empty() {
        scan::number(number).is_some_and(|rating| (100..=3999).contains(&rating))
    } else {
        !number.is_empty() && scan::equals_any(grade, &GRADES)
    }
}
