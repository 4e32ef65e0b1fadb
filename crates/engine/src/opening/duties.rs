//! Every role that an opening rule can give: placing, choosing, declaring, offering and picking.

use gomoku_rules::{Action, Colour, Duty, Point, State, Zone, are_mirrored};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Book, EVEN};
use crate::budget::Budget;
use crate::{Engine, Line, Personality, Score, SearchRequest, Stop, seeded, splitmix64};

/// How many points get a glance as a balancing stone, and how many of those a close look.
const GLANCES: usize = 48;
const LOOKS: usize = 6;
/// Where more fifth moves can still be asked for, an opening may favour Black by this much.
const SLACK: i32 = 400;
/// How often an even Swap2 opening gets two more stones.
const WAIVE_CHANCE: f64 = 0.3;

/// Decides one action. Its budget is shared among all the searches that this takes.
pub struct Opener<'a> {
    engine: &'a mut Engine,
    budget: Budget,
    /// How this player misjudges a choice. An opening that it places is judged without, so that even
    /// a weak level's are fair.
    personality: Personality,
    stop: &'a Stop,
    random: Xoshiro256PlusPlus,
}

impl<'a> Opener<'a> {
    pub fn new(
        engine: &'a mut Engine,
        state: &State,
        request: &SearchRequest,
        stop: &'a Stop,
    ) -> Self {
        // One seed may serve a whole game, and must not give each step the same dice.
        let random =
            seeded(splitmix64(request.personality.seed) ^ state.board().stones().count() as u64);
        let budget = Budget::start(&request.limits.for_one_move(), stop);
        Self { engine, budget, personality: request.personality, stop, random }
    }

    /// `None` only if nothing is legal.
    pub fn decide(mut self, state: &State, duty: Duty) -> Option<Action> {
        let procedure = state.procedure();
        Some(match duty {
            Duty::Place(_) if !procedure.has_choice_ahead() => Action::Place(self.best(state, 1)?),
            Duty::Place(Zone::Anywhere) if let Some(point) = self.booked_stone(state) => {
                Action::Place(point)
            }
            Duty::Place(_) if procedure.stones_in_hand() > 1 => Action::Place(self.scatter(state)?),
            Duty::Place(_) => Action::Place(self.balance(state)?),
            Duty::Choose { .. } => self.choose(state),
            Duty::Declare { most } => Action::Declare(self.declare(state, most)),
            Duty::Offer(_) => Action::Offer(self.best(state, 4)?),
            Duty::Pick => {
                let offers = procedure.offers();
                Action::Place(self.look(state, Some(offers), offers.len(), 1).last()?.moves[0])
            }
        })
    }

    /// The best `lines`, for one of `parts` of the budget.
    fn look(
        &mut self,
        state: &State,
        among: Option<&[Point]>,
        lines: usize,
        parts: u32,
    ) -> Vec<Line> {
        if self.personality.noise == 0
            && let Some(lines) = Book::built_in().lines(state, among, lines)
        {
            return lines;
        }
        let limits = self.budget.part(parts);
        let request = SearchRequest {
            lines,
            thorough: true,
            personality: self.personality,
            ..SearchRequest::new(limits)
        };
        self.engine.analyse_among(state, among, &request, self.stop, |_| {}).lines
    }

    fn best(&mut self, state: &State, parts: u32) -> Option<Point> {
        let among = crate::allowed_points(state);
        Some(self.look(state, among.as_deref(), 1, parts).first()?.moves[0])
    }

    /// Black's score, were play free from here.
    fn lean(&mut self, state: &State, parts: u32) -> i32 {
        let value = self.look(state, None, 1, parts).first().map_or(0, value);
        if state.turn() == Colour::Black { value } else { -value }
    }

    /// The next stone of an even opening from the book, where we place all three.
    fn booked_stone(&mut self, state: &State) -> Option<Point> {
        let stones = state.board().stones().count() + state.procedure().stones_in_hand();
        Book::built_in().even_stones(state, stones).choose(&mut self.random).copied()
    }

    /// A stone with more to follow, which will restore the balance.
    fn scatter(&mut self, state: &State) -> Option<Point> {
        let (size, points) = (state.size().get(), near(state, 2));
        let is_inland = |at: usize| (2..size - 2).contains(&at);
        let inland = points.iter().filter(|at| is_inland(at.column()) && is_inland(at.row()));
        let inland: Vec<_> = inland.copied().collect();
        inland.choose(&mut self.random).or(points.first()).copied()
    }

    /// A stone that leaves the opponent no better colour to choose.
    fn balance(&mut self, state: &State) -> Option<Point> {
        self.personality = Personality::default();
        let slack = if state.procedure().has_declaration_ahead() { SLACK } else { 0 };
        let mut points = near(state, 5);
        points.shuffle(&mut self.random);
        points.truncate(GLANCES);
        // Where the last stone went too far, only the best reply may be enough.
        points.extend(self.best(state, 16).filter(|best| !points.contains(best)));

        let mut imbalance = |point, parts| {
            let lean = self.lean(&after(state, Action::Place(point)), parts);
            (lean - lean.clamp(0, slack)).abs()
        };
        // Coarse, so that the shuffle decides among points that look as good.
        points.sort_by_cached_key(|&point| imbalance(point, 5 * GLANCES as u32) / EVEN);
        let mut best = None;
        for point in points.into_iter().take(LOOKS) {
            let found = (imbalance(point, 1 + LOOKS as u32), point);
            best = Some(best.unwrap_or(found).min(found));
            if found.0 <= EVEN / 3 {
                break;
            }
        }
        best.map(|(_, point)| point)
    }

    fn choose(&mut self, state: &State) -> Action {
        let worth = self.worth(&after(state, Action::Choose(Colour::Black)));
        let waived = after(state, Action::Waive);
        let waives = state.allows(Action::Waive).is_ok()
            && match waived.duty() {
                Some(Duty::Offer(_)) => worth > 0 && self.worth(&waived) > 0,
                _ => worth.abs() <= EVEN && self.random.random_bool(WAIVE_CHANCE),
            };
        match worth {
            _ if waives => Action::Waive,
            0.. => Action::Choose(Colour::Black),
            _ => Action::Choose(Colour::White),
        }
    }

    /// Black's score, given that White will keep the worst of any fifth moves to be offered.
    fn worth(&mut self, state: &State) -> i32 {
        let procedure = state.procedure();
        match procedure.offers_wanted().filter(|_| !procedure.has_choice_ahead()) {
            Some(count) => self.fifth_moves(state, count).last().copied().unwrap_or(0),
            None => self.lean(state, 2),
        }
    }

    /// The number that makes the worst offer most nearly even.
    fn declare(&mut self, state: &State, most: u8) -> u8 {
        self.personality = Personality::default();
        let values = self.fifth_moves(state, most.into());
        (1..).zip(values).min_by_key(|(_, value)| value.abs()).map_or(1, |(count, _)| count)
    }

    /// The scores of Black's best different fifth moves, after White's best fourth if that is to come.
    fn fifth_moves(&mut self, state: &State, count: usize) -> Vec<i32> {
        let mut state = state.without_opening_rule();
        if state.turn() == Colour::White
            && let Some(fourth) = self.best(&state, 4)
        {
            state = after(&state, Action::Place(fourth));
        }
        self.look(&state, Some(&different_moves(&state)), count, 2).iter().map(value).collect()
    }
}

/// The legal points near the stones, without those that mirror an earlier one.
pub fn different_moves(state: &State) -> Vec<Point> {
    let mut different: Vec<Point> = Vec::new();
    for point in near(state, 3) {
        if !different.iter().any(|&other| are_mirrored(state.board(), point, other)) {
            different.push(point);
        }
    }
    different
}

pub fn value(line: &Line) -> i32 {
    match line.score {
        Score::Value(value) => value,
        Score::WinIn(_) => i16::MAX.into(),
        Score::LossIn(_) => i16::MIN.into(),
    }
}

/// An illegal action changes nothing.
fn after(state: &State, action: Action) -> State {
    let mut state = state.clone();
    let _ = state.apply(action);
    state
}

/// The legal points within `steps` of a stone, or all of them on an empty board.
fn near(state: &State, steps: usize) -> Vec<Point> {
    let stones: Vec<_> = state.board().stones().map(|(point, _)| point).collect();
    let is_near =
        |at: &Point| stones.is_empty() || stones.iter().any(|it| it.distance(*at) <= steps);
    state.size().points().filter(is_near).filter(|&point| state.check(point).is_ok()).collect()
}
