//! Wins by continuous fours (VCF), where each of the defender's replies is forced.

use gomoku_rules::Direction;

use crate::board::{Cell, CellSet, Forced, Position, Threat};
use crate::splitmix64;

/// Which fours the attacker tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Those that promise more, each in line with the one before. Quick, but misses some wins.
    Connected,
    All,
}

/// A depth-first search. What it last found stays in it until the next.
pub struct Fours {
    scope: Scope,
    /// Positions known to have no win, each in the slot that its hash picks.
    refuted: Vec<u64>,
    /// No five may come later than this ply.
    horizon: usize,
    gave_up: bool,
    /// The winning line, last move first.
    line: Vec<Cell>,
    zone: CellSet,
}

impl Fours {
    pub fn new(scope: Scope) -> Self {
        let slots = if scope == Scope::All { 1 << 20 } else { 0 };
        Self {
            scope,
            refuted: vec![0; slots],
            horizon: usize::MAX,
            gave_up: false,
            line: Vec::new(),
            zone: CellSet::EMPTY,
        }
    }

    /// The plies in which the side to move wins. `give_up` is asked with the position's node count.
    #[inline]
    pub fn find(
        &mut self,
        position: &mut Position,
        give_up: impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        self.find_within(position, Cell::COUNT, give_up)
    }

    /// The same within a few `nodes`. It looks only where a four would make something else too, or
    /// could force a foul.
    #[inline]
    pub fn glance(&mut self, position: &mut Position, nodes: u64) -> Option<usize> {
        let (us, end) = (position.to_move(), position.nodes() + nodes);
        let is_likely = position.has_strong_four(us) || position.rule().has_fouls(!us);
        is_likely.then(|| self.find(position, |nodes| nodes > end))?
    }

    /// [`find`](Self::find), for a win in at most `plies`.
    #[inline]
    pub fn find_within(
        &mut self,
        position: &mut Position,
        plies: usize,
        mut give_up: impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        self.horizon = if plies < Cell::COUNT { position.ply() + plies } else { usize::MAX };
        self.gave_up = false;
        Some(self.attack(position, None, &mut give_up)? - position.ply())
    }

    /// Whether the last search left some fours untried.
    pub fn gave_up(&self) -> bool {
        self.gave_up
    }

    /// The win last found: the attacker's moves, with the replies.
    pub fn line(&self) -> impl Iterator<Item = Cell> {
        self.line.iter().rev().copied()
    }

    /// Had the defender one more stone anywhere outside these cells, the win last found would stand.
    /// They are the line's own cells, and those where a stone would give the defender a four on the way.
    pub fn zone(&self) -> CellSet {
        self.zone
    }

    /// The ply of the winning five.
    fn attack(
        &mut self,
        position: &mut Position,
        previous: Option<Cell>,
        give_up: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        let us = position.to_move();
        let win = match position.forced() {
            Some(Forced::Five(five)) => {
                self.line = vec![five];
                self.zone = CellSet::from_iter([five]);
                self.add_caps(position, five);
                position.ply() + 1
            }
            Some(forced) => forced.blocks().iter().find_map(|&block| {
                let is_four = position.threat(us, block) >= Threat::Four;
                is_four.then(|| self.try_four(position, block, give_up))?
            })?,
            None => self.try_fours(position, previous, give_up)?,
        };
        self.zone |= position.fours(!us);
        Some(win)
    }

    fn try_fours(
        &mut self,
        position: &mut Position,
        previous: Option<Cell>,
        give_up: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        let key = position.hash() ^ splitmix64(self.horizon as u64);
        let slot = key as usize & self.refuted.len().wrapping_sub(1);
        if self.refuted.get(slot) == Some(&key) {
            return None;
        }
        let us = position.to_move();
        let weak_fours = self.scope == Scope::All || position.rule().has_fouls(!us);
        for threat in [Threat::OpenFour, Threat::FourThree, Threat::FourPlus, Threat::Four] {
            if !position.has(us, threat) || threat == Threat::Four && !weak_fours {
                continue;
            }
            for four in position.cells(us, threat) {
                if self.is_in_scope(position, four, previous)
                    && position.is_legal(four)
                    && let Some(win) = self.try_four(position, four, give_up)
                {
                    return Some(win);
                }
            }
        }
        if let (Some(slot), false) = (self.refuted.get_mut(slot), self.gave_up) {
            *slot = key;
        }
        None
    }

    #[inline]
    fn is_in_scope(&self, position: &Position, four: Cell, previous: Option<Cell>) -> bool {
        let us = position.to_move();
        let is_trap =
            |block| position.threat(!us, block) == Threat::Foul || position.may_be_foul(!us, block);
        match position.threat(us, four) {
            _ if self.scope == Scope::All => true,
            Threat::OpenFour => true,
            Threat::Four => position.fives_after(us, four).any(is_trap),
            _ => previous.is_none_or(|previous| previous.in_line_with(four)),
        }
    }

    fn try_four(
        &mut self,
        position: &mut Position,
        four: Cell,
        give_up: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        self.gave_up = self.gave_up || give_up(position.nodes());
        if self.gave_up || position.ply() + 3 > self.horizon {
            return None;
        }
        let us = position.to_move();
        let is_block = position.has(!us, Threat::Five);
        position.play(four);
        // A four that was forced on us says nothing of where the attack goes on.
        let previous = (!is_block).then_some(four);
        let win = match position.forced() {
            Some(Forced::Block(block)) => self.beat(position, block, previous, give_up),
            Some(Forced::Either(blocks)) => self.beat_both(position, blocks, previous, give_up),
            _ => {
                self.conclude(position);
                Some(position.ply() + 2)
            }
        };
        position.undo();
        let win = win?;
        self.prepend(four);
        self.add_caps(position, four);
        if position.may_be_foul(us, four) {
            // A stone far away can turn a false three into a real one.
            self.zone = CellSet::ALL;
        }
        Some(win)
    }

    /// Goes on with the attack after the defender's `block`.
    #[inline]
    fn beat(
        &mut self,
        position: &mut Position,
        block: Cell,
        previous: Option<Cell>,
        give_up: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        position.play(block);
        let win = self.attack(position, previous, give_up);
        position.undo();
        win.inspect(|_| self.prepend(block))
    }

    /// The same after each of two blocks. The line kept is the longer one.
    #[cold]
    fn beat_both(
        &mut self,
        position: &mut Position,
        [one, other]: [Cell; 2],
        previous: Option<Cell>,
        give_up: &mut impl FnMut(u64) -> bool,
    ) -> Option<usize> {
        let first = self.beat(position, one, previous, give_up)?;
        let (line, zone) = (std::mem::take(&mut self.line), self.zone);
        let second = self.beat(position, other, previous, give_up)?;
        self.zone |= zone;
        if first >= second {
            self.line = line;
        }
        Some(first.max(second))
    }

    /// Under Caro, a defender's stone beside a row through `stone` can spoil it.
    #[inline]
    fn add_caps(&mut self, position: &Position, stone: Cell) {
        if position.rule().five_can_be_capped() {
            Direction::ALL
                .into_iter()
                .for_each(|direction| self.zone.insert_line(stone, direction));
        }
    }

    fn prepend(&mut self, cell: Cell) {
        self.line.push(cell);
        self.zone.insert(cell);
    }

    /// Records the end of a win, where the side to move cannot stop five.
    fn conclude(&mut self, position: &mut Position) {
        let them = !position.to_move();
        let by_foul = position.count(them, Threat::Five) == 1;
        self.zone = if by_foul { CellSet::ALL } else { position.cells(them, Threat::Five) };
        self.line.clear();
        self.line.extend(last_moves(position).into_iter().flatten().rev());
    }
}

/// A vain block and the five that follows, where the side to move is [`Forced::Lost`] and may block.
pub fn last_moves(position: &mut Position) -> Option<[Cell; 2]> {
    let fives = position.cells(!position.to_move(), Threat::Five);
    let block = fives.into_iter().find(|&five| position.is_legal(five))?;
    Some([block, position.fives_left(block, fives)?])
}
