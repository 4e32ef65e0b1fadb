//! A table as its clients are told of it.

use std::time::Instant;

use super::table::{Table, millis};
use crate::engine::forbidden_points;
use crate::game::{self, Action, Colour, Duty, Illegal, Outcome, Seat, State, Zone};
use crate::online::protocol::{Ending, FoulPoint, Guide, Listed, Offer, Player, View, Word, words};
use crate::referee::may_pass;

impl Table {
    /// As a spectator sees it.
    pub fn view(&self, id: &str, now: Instant) -> View {
        let (state, stored) = (self.referee.state(), &self.stored);
        let player = |seat| {
            let sitter = self.sitter(seat)?;
            Some(Player {
                name: sitter.name.clone(),
                colour: state.colour(seat).to_string(),
                half_points: sitter.half_points,
                time_left: self.referee.time_left(seat, now).map(millis),
                claim_in: self.claim_in(seat, now).map(millis),
            })
        };
        let steps = stored.steps.iter().map(|step| step.0);
        View {
            id: id.into(),
            you: None,
            seat: None,
            moves: steps.clone().filter(|word| word.0.is_move()).collect(),
            result: state
                .outcome()
                .map(|it| it.winner().map_or("draw".into(), |it| it.to_string())),
            ending: state.outcome().map(|outcome| match outcome {
                _ if stored.abandoned => Ending::Abandoned,
                Outcome::Win(_, game::Ending::Five(_)) => Ending::Five,
                Outcome::Win(_, game::Ending::Resignation) => Ending::Resignation,
                Outcome::Win(_, game::Ending::Time) => Ending::Time,
                Outcome::Draw if state.last_action() == Some(Action::Agree) => Ending::Agreed,
                Outcome::Draw => Ending::Exhausted,
            }),
            terms: stored.terms,
            public: stored.public,
            turn: stored.turn,
            steps: steps.collect(),
            times: stored.steps.iter().map(|step| step.1).collect(),
            players: Seat::BOTH.map(player),
            actor: self.actor().map(|seat| seat as usize),
            spent: millis(self.referee.spent(now)),
            running: self.referee.running_clock(now).is_some(),
            offer: self.open_offer().map(|(by, what)| (by as usize, what)),
            rematch: stored.rematch.clone(),
            guide: guide(state),
        }
    }

    /// Makes a view that of `seat`, or of a spectator.
    pub fn address(&self, view: &mut View, seat: Option<Seat>) {
        view.you = seat.map(|seat| self.referee.state().colour(seat).to_string());
        view.seat = seat.map(|seat| seat as usize);
        let all = [Offer::Draw, Offer::Takeback, Offer::Rematch].into_iter();
        view.guide.may_offer =
            all.filter(|&what| seat.is_some_and(|seat| self.may_offer(seat, what))).collect();
    }

    pub fn listed(&self, id: &str) -> Listed {
        let names = self.stored.seats.iter().flatten().map(|sitter| sitter.name.clone()).collect();
        Listed { id: id.into(), names, terms: self.stored.terms }
    }
}

fn guide(state: &State) -> Guide {
    let (duty, procedure) = (state.duty(), state.procedure());
    let foul = |point| {
        let Err(Illegal::Forbidden(_, foul)) = state.check(point) else { return None };
        let (kind, lines) =
            (foul.kind.to_string().replace(' ', "-"), foul.lines.into_iter().map(words).collect());
        Some(FoulPoint { point: Word(Action::Place(point)), kind, lines })
    };
    let choices: Vec<_> = match duty {
        Some(Duty::Choose { .. }) => {
            vec![Action::Choose(Colour::Black), Action::Choose(Colour::White), Action::Waive]
        }
        Some(Duty::Declare { most }) => (1..=most).map(Action::Declare).collect(),
        _ => Vec::from_iter(may_pass(state).then_some(Action::Pass)),
    };
    let is_narrowed = duty.is_some_and(|duty| duty != Duty::Place(Zone::Anywhere));
    Guide {
        next: state.turn().to_string(),
        duty: duty.map(|duty| {
            match duty {
                Duty::Place(_) => "place",
                Duty::Choose { instead: [(_, Duty::Offer(_)), ..] } => "choose-or-offer",
                Duty::Choose { instead: [] } => "choose",
                Duty::Choose { .. } => "choose-or-place",
                Duty::Declare { .. } => "declare",
                Duty::Offer(_) => "offer",
                Duty::Pick => "pick",
            }
            .into()
        }),
        points: is_narrowed
            .then(|| words(state.size().points().filter(|&it| state.check(it).is_ok()))),
        fouls: forbidden_points(state).into_iter().filter_map(foul).collect(),
        choices: choices.into_iter().filter(|&it| state.allows(it).is_ok()).map(Word).collect(),
        offers: words(procedure.offers().iter().copied()),
        offers_wanted: procedure.offers_wanted(),
        five: match state.outcome() {
            Some(Outcome::Win(_, game::Ending::Five(row))) => words(row.iter().copied()),
            _ => Vec::new(),
        },
        stars: words(state.size().stars()),
        may_offer: Vec::new(),
    }
}
