//! Our engine's side of a conversation with a manager.

mod report;
mod soosyrv;
mod swap2;

use std::time::Instant;

use gomoku_engine::{Engine, Limits, Personality, SearchGoal, SearchRequest, Stop};
use gomoku_rules::{Action, Board, Colour, Level, Point, Rule, Size, State};
use report::Report;

use super::command::{Command, Listing, Owner, Refusal, SoosyrvStep, Trailer, Xy};
use super::settings::{LARGEST_TABLE, Settings};

type Reply = Result<Option<String>, Refusal>;

/// Stones being listed, or the first thing that was wrong with them.
type Listed = Result<Vec<(Point, Owner)>, Refusal>;

/// The aim and the number of lines of a search for a move in a game.
const MOVE: (SearchGoal, usize) = (SearchGoal::Best, 1);

pub struct Session<Say> {
    say: Say,
    /// `None` is full strength, with no variety in the opening.
    level: Option<Level>,
    personality: Personality,
    settings: Settings,
    engine: Engine,
    table_bytes: usize,
    size: Option<Size>,
    stones: Vec<(Point, Owner)>,
    /// Who made the first move, if that was a pass.
    passed_first: Option<Owner>,
    listing: Option<(Listing, Listed)>,
    /// What is still to come of a command that needs no more reading.
    trailer: Option<Trailer>,
    /// They outlast `START`, which Yixin-Board sends before most searches.
    blocked: Vec<Point>,
    /// The position after our last move, for as long as the opponent is thinking about it.
    awaited: Option<State>,
    /// Raised once `END` has been read. The manager wants no move after it.
    ended: Stop,
}

impl<Say: FnMut(&str)> Session<Say> {
    pub fn new(level: Option<Level>, personality: Personality, ended: Stop, say: Say) -> Self {
        Self {
            say,
            level,
            personality,
            settings: Settings::default(),
            engine: Engine::new(0),
            table_bytes: 0,
            size: None,
            stones: Vec::new(),
            passed_first: None,
            listing: None,
            trailer: None,
            blocked: Vec::new(),
            awaited: None,
            ended,
        }
    }

    /// Acts on one line. A refused command changes nothing. `stop` ends any search that it starts.
    pub fn hear(&mut self, line: &str, stop: &Stop) {
        let command = Command::parse(line);
        if self.passes_over(&command) {
            return;
        }
        let reply = match (self.listing.take(), command) {
            (Some((listing, listed)), Ok(Command::Done)) => {
                listed.and_then(|stones| self.finish_listing(listing, stones, stop))
            }
            (Some((listing, listed)), Err(_)) => {
                let add = |mut stones: Vec<_>| {
                    let (xy, owner) = listing.parse_stone(line)?;
                    match xy {
                        Xy::PASS if stones.is_empty() => {
                            self.passed_first = self.passed_first.or(Some(owner))
                        }
                        Xy::PASS => {}
                        _ => stones.push((self.free_point(xy, &stones)?, owner)),
                    }
                    Ok(stones)
                };
                self.listing = Some((listing, listed.and_then(add)));
                Ok(None)
            }
            (listing @ Some(_), Ok(command @ (Command::Info(..) | Command::Stop))) => {
                self.listing = listing;
                self.obey(command, stop)
            }
            (Some(_), Ok(command)) => {
                self.answer(Err(Refusal::Unfinished));
                self.obey(command, stop)
            }
            (None, command) => command.and_then(|command| self.obey(command, stop)),
        };
        self.answer(reply);
    }

    /// Whether a line belongs to a command that has been dealt with. A new command ends that one.
    fn passes_over(&mut self, line: &Result<Command, Refusal>) -> bool {
        match (self.trailer.take(), line) {
            (Some(Trailer::Points), Err(Refusal::Unknown(_))) => {
                self.trailer = Some(Trailer::Points);
                true
            }
            (Some(Trailer::Points), Ok(Command::Done)) | (Some(Trailer::FileName), Err(_)) => true,
            _ => false,
        }
    }

    fn answer(&mut self, reply: Reply) {
        match reply {
            Ok(None) => {}
            Ok(Some(text)) => (self.say)(&text),
            Err(refusal @ Refusal::Unknown(_)) => (self.say)(&format!("UNKNOWN {refusal}")),
            Err(refusal) => (self.say)(&format!("ERROR {refusal}")),
        }
    }

    fn obey(&mut self, command: Command, stop: &Stop) -> Reply {
        match command {
            Command::About => {
                let version = env!("CARGO_PKG_VERSION");
                return Ok(Some(format!(r#"name="Gomoku", version="{version}""#)));
            }
            Command::Start(size) => return self.start(size),
            Command::Restart => return self.start(self.size()?),
            Command::Begin if !self.stones.is_empty() => return Err(Refusal::NotEmpty),
            Command::Begin => return self.play(Vec::new(), MOVE, stop),
            Command::Turn(Xy::PASS) => {
                self.passed_first =
                    self.passed_first.or(self.stones.is_empty().then_some(Owner::Opponent));
                return self.play(self.stones.clone(), MOVE, stop);
            }
            Command::Turn(xy) => {
                let stone = (self.free_point(xy, &self.stones)?, Owner::Opponent);
                return self.play([&self.stones[..], &[stone]].concat(), MOVE, stop);
            }
            Command::Analyse(goal, lines) => {
                return self.play(self.stones.clone(), (goal, lines), stop);
            }
            Command::Swap2Step(stones) => return self.swap2_step(stones, stop),
            Command::SoosyrvOpen => return self.soosyrv(SoosyrvStep::Open, &[], stop),
            Command::Query => self.trailer = Some(Trailer::Points),
            Command::Unsupported(word, trailer) => {
                self.trailer = Some(trailer);
                return Err(Refusal::Unknown(word));
            }
            Command::UnblockAll => self.blocked.clear(),
            Command::Play(xy) => {
                self.stones.push((self.free_point(xy, &self.stones)?, Owner::Engine));
                return Ok(Some(xy.to_string()));
            }
            Command::TakeBack(xy) => {
                let point = xy.on(self.size()?)?;
                let index = self.stones.iter().position(|stone| stone.0 == point);
                self.stones.remove(index.ok_or(Refusal::NoStone(xy))?);
                return Ok(Some("OK".into()));
            }
            Command::ShowForbidden => return self.forbidden(),
            Command::Done => return Err(Refusal::StrayDone),
            Command::List(listing) => {
                self.passed_first
                    .take_if(|_| !matches!(listing, Listing::Block | Listing::Unblock));
                self.listing = Some((listing, Ok(Vec::new())));
            }
            Command::Info(key, value) => self.settings.set(&key, &value),
            Command::ShowInfo => {
                self.settings.yixin = true;
                (self.say)(&format!("MESSAGE INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS));
                (self.say)(&format!(
                    "MESSAGE INFO MAX_HASH_SIZE {}",
                    (LARGEST_TABLE >> 10).ilog2()
                ));
            }
            Command::ClearHash => self.engine.clear(),
            // These act on the stop flag as soon as they are read.
            Command::Stop | Command::End => {}
        }
        Ok(None)
    }

    fn size(&self) -> Result<Size, Refusal> {
        self.size.ok_or(Refusal::NotStarted)
    }

    fn free_point(&self, xy: Xy, stones: &[(Point, Owner)]) -> Result<Point, Refusal> {
        let point = xy.on(self.size()?)?;
        let is_taken = stones.iter().any(|stone| stone.0 == point);
        if is_taken { Err(Refusal::Occupied(xy)) } else { Ok(point) }
    }

    fn start(&mut self, size: Size) -> Reply {
        self.size = Some(size);
        (self.stones, self.passed_first) = (Vec::new(), None);
        // Yixin-Board starts anew for each position of a game, and says when to forget.
        if !self.settings.yixin {
            self.engine.clear();
        }
        self.settings.reset_clock();
        Ok(Some("OK".into()))
    }

    fn finish_listing(
        &mut self,
        listing: Listing,
        stones: Vec<(Point, Owner)>,
        stop: &Stop,
    ) -> Reply {
        match listing {
            Listing::Board => self.play(stones, MOVE, stop),
            Listing::Swap2 => self.swap2(stones.into_iter().map(|stone| stone.0).collect(), stop),
            Listing::Soosyrv(step) => {
                self.soosyrv(step, &Vec::from_iter(stones.iter().map(|stone| stone.0)), stop)
            }
            Listing::Block | Listing::Unblock => {
                self.blocked.retain(|&point| stones.iter().all(|stone| stone.0 != point));
                self.blocked
                    .extend(stones.iter().map(|it| it.0).filter(|_| listing == Listing::Block));
                Ok(None)
            }
            Listing::YixinBoard => {
                self.size()?;
                self.stones = stones;
                Ok(None)
            }
        }
    }

    /// The protocol names owners, not colours. Under Renju the stones come in the order of play, and
    /// the first is Black's, however often either side has passed. Under the other rules Black has
    /// more stones, or is `level_black` if the counts are level.
    fn board(
        &self,
        stones: &[(Point, Owner)],
        level_black: Owner,
    ) -> Result<(Board, Owner), Refusal> {
        let ours = stones.iter().filter(|stone| stone.1 == Owner::Engine).count();
        let first = self.passed_first.or(stones.first().map(|stone| stone.1));
        let black = match (2 * ours).cmp(&stones.len()) {
            _ if let (Ok(Rule::Renju), Some(first)) = (self.settings.rule(), first) => first,
            std::cmp::Ordering::Less => Owner::Opponent,
            std::cmp::Ordering::Equal => level_black,
            std::cmp::Ordering::Greater => Owner::Engine,
        };
        let mut board = Board::new(self.size()?);
        for &(point, owner) in stones {
            board.set(point, Some(if owner == black { Colour::Black } else { Colour::White }));
        }
        Ok((board, black))
    }

    fn forbidden(&self) -> Reply {
        let first = self.stones.first().map_or(Owner::Engine, |stone| stone.1);
        let (board, _) = self.board(&self.stones, first)?;
        let state = State::set_up(self.settings.rule()?, board, Colour::Black);
        let digits = |point| {
            let (x, y) = state.size().top_down(point);
            format!("{x:02}{y:02}")
        };
        let points: String =
            gomoku_engine::forbidden_points(&state).into_iter().map(digits).collect();
        Ok(Some(format!("FORBID {points}.")))
    }

    /// The position with the engine to move, and how to search it.
    fn prepare(&mut self, stones: &[(Point, Owner)]) -> Result<(State, SearchRequest), Refusal> {
        let (board, black) = self.board(stones, Owner::Engine)?;
        self.settings.complain()?;
        let colour = if black == Owner::Engine { Colour::Black } else { Colour::White };
        let last = |owner| Some(stones.iter().rfind(|stone| stone.1 == owner)?.0);
        let state = State::set_up(self.settings.rule()?, board, colour)
            .with_last_stones([Owner::Opponent, Owner::Engine].map(last));
        state.to_move().ok_or(Refusal::GameOver)?;
        if self.table_bytes != self.settings.table_bytes() {
            self.table_bytes = self.settings.table_bytes();
            self.engine = Engine::new(self.table_bytes);
        }
        Ok((state, SearchRequest { personality: self.personality, ..self.settings.request() }))
    }

    fn play(
        &mut self,
        mut stones: Vec<(Point, Owner)>,
        (goal, lines): (SearchGoal, usize),
        stop: &Stop,
    ) -> Reply {
        let started = Instant::now();
        let (mut state, request) = self.prepare(&stones)?;
        let request =
            SearchRequest { goal, lines, ..request }.leaving_out(self.blocked.iter().copied());
        let point = match self.level {
            Some(level) if (goal, lines) == MOVE && self.blocked.is_empty() => {
                self.engine.choose_move(&state, level, request, stop)
            }
            _ => {
                let mut report = Report::new(state.size(), self.settings.yixin, goal);
                let mut say = |messages: Vec<String>| {
                    messages
                        .iter()
                        .filter(|_| !self.ended.is_raised())
                        .for_each(|it| (self.say)(it));
                };
                let analysis =
                    self.engine.analyse(&state, &request, stop, |it| say(report.so_far(it)));
                say(report.finally(&analysis));
                analysis.best_move()
            }
        };
        let (point, size) = (point.ok_or(Refusal::NoMove)?, state.size());
        stones.push((point, Owner::Engine));
        self.stones = stones;
        self.awaited = state.apply(Action::Place(point)).is_ok().then_some(state);
        self.settings.spend(started.elapsed());
        Ok((!self.ended.is_raised()).then(|| Xy::of(point, size).to_string()))
    }

    /// Thinks on the opponent's time, if the manager has asked for that, until `stop` is raised.
    pub fn ponder(&mut self, stop: &Stop) {
        let is_current = |state: &&State| {
            state.board().stones().count() == self.stones.len()
                && state.last_stone() == self.stones.last().map(|stone| stone.0)
        };
        if let Some(state) = self.awaited.as_ref().filter(is_current)
            && self.settings.ponders()
            && self.level.is_none_or(|level| level == Level::MAX)
            && !stop.is_raised()
        {
            let mut request =
                SearchRequest { personality: self.personality, ..self.settings.request() };
            request.limits = Limits { move_time: None, clock: None, ..request.limits };
            self.engine.ponder(state, &request, stop);
        }
    }
}
