//! What other programs' files say of a player, besides the name.

use gomoku_rules::{Player, Seat};

use super::{Record, scan};

/// A player's entry in a database. Each part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerProfile {
    /// It tells players of one name apart.
    pub id: String,
    /// The name in the player's own script.
    pub native_name: String,
}

impl Record {
    /// Game servers write `momo (1502)`, which would make each rating another player. Says whether
    /// a name had one.
    pub fn take_ranks_from_names(&mut self) -> bool {
        let mut has_changed = false;
        for seat in Seat::BOTH {
            let Player::Person(whole) = self.player_in(seat).clone() else { continue };
            let Some((name, rank)) = split_rank(&whole) else { continue };
            let stated = &mut self.details.ranks[seat as usize];
            if stated.is_empty() || stated == rank {
                *stated = rank.into();
                *self.player_in_mut(seat) = Player::Person(name.into());
                has_changed = true;
            }
        }
        has_changed
    }
}

/// The name, and the rank in brackets after it.
fn split_rank(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_suffix(|c| ")]".contains(scan::narrow(c)))?;
    let (name, rank) = inner.rsplit_once(|c| "([".contains(scan::narrow(c)))?;
    let (name, rank) = (scan::trim(name), scan::trim(rank));
    (!name.is_empty() && is_rank(rank)).then_some((name, rank))
}

/// A rating such as `1502`, or a grade such as `5d` or `九段`.
fn is_rank(text: &str) -> bool {
    const GRADES: [&str; 7] = ["d", "k", "dan", "kyu", "段", "级", "級"];
    let (number, unit) =
        scan::span(text, |c| scan::is_digit(c) || "初一二三四五六七八九十".contains(c));
    if unit.is_empty() {
        scan::number(number).is_some_and(|rating| (100..=3999).contains(&rating))
    } else {
        !number.is_empty() && GRADES.iter().any(|grade| scan::is(unit, grade))
    }
}
