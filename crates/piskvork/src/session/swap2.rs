//! Swap2, as Gomocup's managers ask for it and as Yixin-Board does.

use std::time::Instant;

use gomoku_engine::Stop;
use gomoku_rules::{Action, Colour, OpeningRule, Point, State};

use super::{Reply, Session};
use crate::command::{Owner, Refusal, Xy};

impl<Say: FnMut(&str)> Session<Say> {
    /// Opens with three even stones; or, given three or five, takes a colour or adds two stones.
    /// As White, it goes on to move.
    pub(super) fn swap2(&mut self, points: Vec<Point>, stop: &Stop) -> Reply {
        let (given, size) = (points.len(), self.size()?);
        if !matches!(given, 0 | 3 | 5) {
            return Err(Refusal::Swap2Stones(given));
        }
        self.take_turn(points, |_| true, stop)?;
        let placed = self.stones[given..].iter().map(|stone| Xy::of(stone.0, size).to_string());
        let placed = placed.collect::<Vec<_>>().join(" ");
        Ok((!self.ended.is_raised())
            .then(|| if placed.is_empty() { "SWAP".into() } else { placed }))
    }

    /// The same from the board as it stands, in messages. Yixin-Board asks for White's move itself.
    pub(super) fn swap2_step(&mut self, given: usize, stop: &Stop) -> Reply {
        // The first step starts a game, with no word of that before it.
        let points: Vec<_> = self.stones.iter().map(|it| it.0).filter(|_| given > 0).collect();
        if points.len() != given {
            return Err(Refusal::Swap2Step(given, points.len()));
        }
        let (size, last) = (self.size()?, self.take_turn(points, |it| it.duty().is_some(), stop)?);
        let stone = |(index, stone): (usize, &(Point, Owner))| {
            let (x, y) = size.top_down(stone.0);
            format!("MESSAGE SWAP2 MOVE{} {x} {y}", index + 1)
        };
        let reply = match last {
            Some(Action::Choose(colour)) => {
                let answer = if colour == Colour::Black { "YES" } else { "NO" };
                format!("MESSAGE SWAP2 SWAP{} {answer}", given / 2)
            }
            _ => Vec::from_iter(self.stones.iter().enumerate().skip(given).map(stone)).join("\n"),
        };
        Ok((!self.ended.is_raised()).then_some(reply))
    }

    /// Acts after these stones for as long as it is our turn and `goes_on` holds. Returns the last action.
    fn take_turn(
        &mut self,
        mut points: Vec<Point>,
        goes_on: impl Fn(&State) -> bool,
        stop: &Stop,
    ) -> Result<Option<Action>, Refusal> {
        let started = Instant::now();
        let (empty, mut request) = self.prepare(&[])?;
        let mut state = State::with_opening_rule(empty.rule(), empty.size(), OpeningRule::Swap2);
        let mut actions: Vec<_> = points.iter().copied().map(Action::Place).collect();
        if points.len() == 5 {
            actions.insert(3, Action::Waive);
        }
        actions.into_iter().try_for_each(|it| state.apply(it)).map_err(|_| Refusal::GameOver)?;

        // A reply takes at most two searches.
        request.limits = request.limits.for_one_move();
        request.limits.move_time = request.limits.move_time.map(|time| time / 2);
        let seat = state.acting_seat();
        while state.acting_seat() == seat && goes_on(&state) {
            let action = self.engine.choose_action(&state, self.level, request, stop);
            state.apply(action).map_err(|_| Refusal::NoMove)?;
            points.extend(state.last_stone());
        }
        // Until the colours are settled, this is a guess; the manager then sends the board again.
        let owners = match points.len() % 2 {
            0 => [Owner::Opponent, Owner::Engine],
            _ => [Owner::Engine, Owner::Opponent],
        };
        self.stones = points.into_iter().zip(owners.into_iter().cycle()).collect();
        self.settings.spend(started.elapsed());
        Ok(state.last_action())
    }
}
