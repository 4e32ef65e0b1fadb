//! The engine's decisions under an opening rule.
//!
//! An opening rule keeps the game fair by letting one player place stones and the other choose a
//! colour.
//!
//! - A [`Duty`] is what the rule asks for next.
//! - Under Renju's rules, Black may have to *offer* several fifth moves, whose number was
//!   *declared* earlier. White *picks* the one that is played.
//! - To *waive* is to decline to choose a colour, and do what the rule allows instead.
//! - A score is *even* if it is within [`EVEN_MARGIN`] of zero.
//!
//! One decision may take many searches, each of which gets a [`Share`] of the budget.

use gomoku_rules::{Action, Colour, Duty, Line, Point, State, Zone};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::book::EngineBook;
use super::{EVEN_MARGIN, as_number, distinct_moves, points_near_stones};
use crate::budget::Budget;
use crate::engine::{Engine, points_allowed_by_opening};
use crate::personality::Personality;
use crate::random::{seeded_rng, splitmix64};
use crate::request::SearchRequest;
use crate::stop::Stop;

/// How many points are searched briefly as a balancing stone.
const BALANCING_CANDIDATES: usize = 48;
/// How many of those points are then searched closely.
const BALANCING_FINALISTS: usize = 6;
/// Where the number of fifth moves is still to be declared, an opening may favour Black by this
/// much.
const SLACK_FOR_BLACK: i32 = 400;
/// How often an even Swap2 opening is answered with two more stones.
const WAIVE_CHANCE: f64 = 0.3;

/// The part of the budget that one search may take, as the number of such parts in the whole.
#[derive(Clone, Copy)]
struct Share(u32);

impl Share {
    const WHOLE: Self = Self(1);
    const HALF: Self = Self(2);
    const QUARTER: Self = Self(4);
    const SIXTEENTH: Self = Self(16);
    /// All the candidates together take a fifth of the budget.
    const CANDIDATE: Self = Self(5 * BALANCING_CANDIDATES as u32);
    const FINALIST: Self = Self(1 + BALANCING_FINALISTS as u32);
}

/// Decides the engine's next action under an opening rule.
pub(crate) struct Opener<'a> {
    engine: &'a mut Engine,
    budget: Budget,
    personality: Personality,
    stop: &'a Stop,
    rng: Xoshiro256PlusPlus,
}

impl<'a> Opener<'a> {
    pub(crate) fn new(
        engine: &'a mut Engine,
        state: &State,
        request: &SearchRequest,
        stop: &'a Stop,
    ) -> Self {
        // One seed may serve a whole game, and must not give each step the same random numbers.
        let stones = state.board().stones().count();
        let rng = seeded_rng(splitmix64(request.personality.seed) ^ stones as u64);
        let budget = Budget::start(&request.limits.for_one_move(), stop);
        Self { engine, budget, personality: request.personality, stop, rng }
    }

    /// The action that fulfils `duty`. Returns `None` only if nothing is legal.
    pub(crate) fn decide(mut self, state: &State, duty: Duty) -> Option<Action> {
        match duty {
            Duty::Place(zone) => self.stone_to_place(state, zone).map(Action::Place),
            Duty::Choose { .. } => Some(self.choose_colour(state)),
            Duty::Declare { most } => Some(Action::Declare(self.number_of_offers(state, most))),
            Duty::Offer(_) => self.best_move(state, Share::QUARTER).map(Action::Offer),
            Duty::Pick => self.worst_offer(state).map(Action::Place),
        }
    }

    fn stone_to_place(&mut self, state: &State, zone: Zone) -> Option<Point> {
        let procedure = state.procedure();
        if !procedure.has_choice_ahead() {
            return self.best_move(state, Share::WHOLE);
        }
        // The opponent will choose a colour, so the stones must leave the game even.
        if zone == Zone::Anywhere
            && let Some(point) = self.stone_from_book(state)
        {
            return Some(point);
        }
        let places_another_stone_next = procedure.stones_in_hand() > 1;
        if places_another_stone_next {
            self.random_stone(state)
        } else {
            self.balancing_stone(state)
        }
    }

    /// The next stone of an even opening from the book.
    fn stone_from_book(&mut self, state: &State) -> Option<Point> {
        let length = state.board().stones().count() + state.procedure().stones_in_hand();
        let stones = EngineBook::built_in().stones_towards_even_openings(state, length);
        stones.choose(&mut self.rng).copied()
    }

    /// A stone near the others and away from the edge. A later stone will restore the balance.
    fn random_stone(&mut self, state: &State) -> Option<Point> {
        let points = points_near_stones(state, 2);
        let inner_lines = 2..state.size().get() - 2;
        let is_inner = |point: &Point| {
            inner_lines.contains(&point.column()) && inner_lines.contains(&point.row())
        };
        let inner: Vec<Point> = points.iter().copied().filter(is_inner).collect();
        inner.choose(&mut self.rng).or(points.first()).copied()
    }

    /// A stone that leaves the opponent no better colour to choose.
    fn balancing_stone(&mut self, state: &State) -> Option<Point> {
        // Even a weak level's openings are to be fair, so they are judged without its noise.
        self.personality = Personality::default();
        let mut points = points_near_stones(state, 5);
        points.shuffle(&mut self.rng);
        points.truncate(BALANCING_CANDIDATES);
        // If the stones so far favour one colour heavily, only the other's best move may even the
        // game, so that move is always a candidate.
        if let Some(best) = self.best_move(state, Share::SIXTEENTH)
            && !points.contains(&best)
        {
            points.push(best);
        }
        // The imbalance is rounded down to whole margins, so that the shuffle decides among points
        // that look equally good.
        points.sort_by_cached_key(|&point| {
            self.imbalance_after(state, point, Share::CANDIDATE) / EVEN_MARGIN
        });

        let mut finalists = Vec::new();
        for point in points.into_iter().take(BALANCING_FINALISTS) {
            let imbalance = self.imbalance_after(state, point, Share::FINALIST);
            finalists.push((imbalance, point));
            // This is so nearly even that the other finalists are not worth their searches.
            if imbalance <= EVEN_MARGIN / 3 {
                break;
            }
        }
        let (_, most_even) = finalists.into_iter().min()?;
        Some(most_even)
    }

    /// How far from fair the position is after a stone on `point`.
    fn imbalance_after(&mut self, state: &State, point: Point, share: Share) -> i32 {
        let slack = if state.procedure().has_declaration_ahead() { SLACK_FOR_BLACK } else { 0 };
        let score = self.score_for_black(&after(state, Action::Place(point)), share);
        // Any score from 0 to `slack` counts as fair.
        (score - score.clamp(0, slack)).abs()
    }

    fn choose_colour(&mut self, state: &State) -> Action {
        let as_black = self.prospects_for_black(&after(state, Action::Choose(Colour::Black)));
        if state.allows(Action::Waive).is_ok() && self.prefers_to_waive(state, as_black) {
            Action::Waive
        } else if as_black >= 0 {
            Action::Choose(Colour::Black)
        } else {
            Action::Choose(Colour::White)
        }
    }

    /// `as_black` is the score that choosing Black would give.
    fn prefers_to_waive(&mut self, state: &State, as_black: i32) -> bool {
        let waived = after(state, Action::Waive);
        if matches!(waived.duty(), Some(Duty::Offer(_))) {
            // Under Taraguchi, to waive is to keep Black for good, at the price of offering ten
            // moves.
            as_black > 0 && self.prospects_for_black(&waived) > 0
        } else {
            as_black.abs() <= EVEN_MARGIN && self.rng.random_bool(WAIVE_CHANCE)
        }
    }

    /// Black's score, given that White will pick the worst of any fifth moves that must be offered.
    fn prospects_for_black(&mut self, state: &State) -> i32 {
        let procedure = state.procedure();
        match procedure.offers_wanted() {
            Some(count) if !procedure.has_choice_ahead() => {
                self.fifth_move_scores(state, count).last().copied().unwrap_or(0)
            }
            _ => self.score_for_black(state, Share::HALF),
        }
    }

    /// The number of fifth moves, up to `most`, whose worst leaves the game most nearly even.
    fn number_of_offers(&mut self, state: &State, most: u8) -> u8 {
        // Even a weak level's openings are to be fair, so they are judged without its noise.
        self.personality = Personality::default();
        let scores = self.fifth_move_scores(state, most.into());
        let most_even = (1..).zip(scores).min_by_key(|(_, score)| score.abs());
        most_even.map_or(1, |(count, _)| count)
    }

    /// The offered fifth move that is worst for Black, which is the one for White to pick.
    fn worst_offer(&mut self, state: &State) -> Option<Point> {
        let offers = state.procedure().offers();
        let lines = self.best_lines(state, Some(offers), offers.len(), Share::WHOLE);
        Some(lines.last()?.moves[0])
    }

    /// The scores of Black's `count` best distinct fifth moves, best first. If White's fourth move
    /// is still to come, it is taken to be the best one.
    fn fifth_move_scores(&mut self, state: &State, count: usize) -> Vec<i32> {
        let mut state = state.without_opening_rule();
        if state.turn() == Colour::White
            && let Some(fourth) = self.best_move(&state, Share::QUARTER)
        {
            state = after(&state, Action::Place(fourth));
        }
        let lines = self.best_lines(&state, Some(&distinct_moves(&state)), count, Share::HALF);
        lines.iter().map(|line| as_number(line.score)).collect()
    }

    /// Black's score, if the game went on from here with no opening rule.
    fn score_for_black(&mut self, state: &State, share: Share) -> i32 {
        let lines = self.best_lines(state, None, 1, share);
        let score = lines.first().map_or(0, |line| as_number(line.score));
        if state.turn() == Colour::Black { score } else { -score }
    }

    fn best_move(&mut self, state: &State, share: Share) -> Option<Point> {
        let allowed = points_allowed_by_opening(state);
        let lines = self.best_lines(state, allowed.as_deref(), 1, share);
        Some(lines.first()?.moves[0])
    }

    /// The best `count` lines, from the book or else from a search. A player who is meant to
    /// misjudge positions does not get the book.
    fn best_lines(
        &mut self,
        state: &State,
        first_moves: Option<&[Point]>,
        count: usize,
        Share(divisor): Share,
    ) -> Vec<Line> {
        if self.personality.noise == 0
            && let Some(lines) = EngineBook::built_in().lines(state, first_moves, count)
        {
            return lines;
        }
        let request = SearchRequest {
            lines: count,
            thorough: true,
            personality: self.personality,
            ..SearchRequest::new(self.budget.share(divisor))
        };
        self.engine.analyse_among(state, first_moves, &request, self.stop, |_| {}).lines
    }
}

/// The state after `action`, or the same state if the action is illegal.
fn after(state: &State, action: Action) -> State {
    let mut state = state.clone();
    let _ = state.apply(action);
    state
}
