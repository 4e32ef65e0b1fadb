//! One refereed game.

use std::time::{Duration, Instant};

use super::player::Player;
use super::{Conditions, Contestant};
use crate::engine::{Stop, mix};
use crate::game::{self, Action, ByColour, Colour, Game, Illegal, Step};
use crate::piskvork::Fault;
use crate::record::Record;

/// How long a program with no time limit may think before it is taken to hang.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, thiserror::Error)]
pub enum Forfeit {
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("it played an illegal move: {0}")]
    Illegal(#[from] Illegal),
}

pub struct Played {
    /// From 0. The first contestant has Black in the even games.
    pub number: usize,
    /// A forfeit stands in it as a resignation.
    pub record: Record,
    /// Which contestant forfeited, and why.
    pub forfeit: Option<(usize, Forfeit)>,
}

/// Which contestant has a colour in a game.
fn contestant(number: usize, colour: Colour) -> usize {
    (number + usize::from(colour == Colour::White)) % 2
}

impl Played {
    /// Which contestant won.
    pub fn winner(&self) -> Option<usize> {
        Some(contestant(self.number, self.record.game.state().outcome()?.winner()?))
    }

    /// The time of each move that was not in the opening, with its contestant.
    pub fn times(&self) -> impl Iterator<Item = (usize, Duration)> {
        let steps = self.record.game.past().zip(Colour::BOTH.into_iter().cycle());
        steps.filter_map(|(step, colour)| Some((contestant(self.number, colour), step.took?)))
    }
}

/// Game `number` of a match, unless it is stopped.
pub(super) fn play(
    contestants: [&Contestant; 2],
    conditions: &Conditions,
    number: usize,
    stop: &Stop,
) -> Option<Played> {
    let sides = ByColour::from_fn(|colour| contestants[contestant(number, colour)]);
    let named = |colour| game::Player::Person(sides[colour].name.clone());
    let mut record =
        Record::new(named(Colour::Black), named(Colour::White), conditions.opening(number / 2));
    record.started = Some(std::time::SystemTime::now());
    record.title = format!("Game {}", number + 1);

    let seed = mix(mix(conditions.seed) ^ number as u64);
    let forfeit = referee(&mut record.game, sides, conditions, seed, stop).err();
    if let Some((colour, why)) = &forfeit {
        record.title += &format!(": {colour} forfeits, as {why}");
        record.game.play(Action::Resign(*colour)).expect("a game under way can be resigned");
    }
    let forfeit = forfeit.map(|(colour, why)| (contestant(number, colour), why));
    (!stop.is_raised()).then_some(Played { number, record, forfeit })
}

fn referee(
    game: &mut Game,
    sides: ByColour<&Contestant>,
    conditions: &Conditions,
    seed: u64,
    stop: &Stop,
) -> Result<(), (Colour, Forfeit)> {
    let sit_down = |colour| {
        let player = Player::sit_down(sides[colour], game, mix(seed ^ colour as u64), stop);
        player.map_err(|fault| (colour, fault.into()))
    };
    let mut players = ByColour::new(sit_down(Colour::Black)?, sit_down(Colour::White)?);
    let mut requests = ByColour::from_fn(|colour| sides[colour].request);

    let mut passed = false;
    while let Some(colour) = game.state().to_move().filter(|_| !stop.is_raised()) {
        let mut take_turn = || -> Result<(), Forfeit> {
            // The protocol has no pass, so one pass ends the game.
            if passed || is_drawn(game, conditions) {
                return Ok(game.play(Action::Pass)?);
            }
            let limits = requests[colour].limits;
            let allowed = limits.move_time.into_iter().chain(limits.clock.map(|c| c.left)).min();
            let patience = allowed.unwrap_or(PATIENCE).saturating_add(conditions.grace);
            if let Player::Outside(engine) = &players[colour] {
                engine.rest();
            }
            let asked = Instant::now();
            let action = players[colour].choose(game, requests[colour], patience, stop)?;
            let took = asked.elapsed();
            if allowed.is_some() && took > patience {
                return Err(Fault::Late.into());
            }
            if let Some(clock) = &mut requests[colour].limits.clock {
                clock.left = clock.left.saturating_sub(took).saturating_add(clock.increment);
            }
            passed = action == Action::Pass;
            Ok(game.play(Step { took: Some(took), ..action.into() })?)
        };
        take_turn().map_err(|why| (colour, why))?;
    }
    Ok(())
}

/// Where Black has fouls, Gomocup calls a draw with 25 points left, before one can be forced on it.
fn is_drawn(game: &Game, conditions: &Conditions) -> bool {
    let reserve = if conditions.rule.has_fouls(Colour::Black) { 25 } else { 0 };
    let most = conditions.size.get().pow(2) - reserve;
    game.state().board().stones().count() >= conditions.draw_after.unwrap_or(most).min(most)
}
