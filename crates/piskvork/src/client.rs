//! Our side of a conversation with another engine.

use std::thread;
use std::time::{Duration, Instant};

use gomoku_engine::{Engine, Limits, SearchRequest, Stop};
use gomoku_record::moves_leading_to;
use gomoku_rules::{Action, Colour, Computer, Duty, Game, OpeningRule, Point, Rule, Size, State};

use super::command::Xy;
use super::process::{EngineCommand, Process, ProcessError};
use super::settings::rule_code;

const TIME_TO_START: Duration = Duration::from_secs(10);
const TIME_FOR_A_TRIFLE: Duration = Duration::from_secs(2);
/// Some engines, Rapfi among them, drop a command that arrives just after their move.
const REST: Duration = Duration::from_millis(100);
/// What the protocol sends for a clock with no limit.
const UNLIMITED_MS: u128 = i32::MAX as u128;
const STAND_IN_TABLE: usize = 4 << 20;

fn nonsense(reply: &str) -> ProcessError {
    ProcessError::BadReply(reply.chars().take(80).collect())
}

/// One request for an action.
pub struct Turn<'a> {
    pub game: &'a Game,
    pub time_left: Option<Duration>,
    /// How long to wait before the engine is taken to hang.
    pub patience: Duration,
    pub stop: &'a Stop,
    /// Gets the text of the engine's messages.
    pub hear: &'a dyn Fn(&str),
}

/// How an engine wants the stones of `SWAP2BOARD`. Each is tried until one is not refused.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Swap2Form {
    Points,
    /// With owners, as Rapfi does.
    Owned,
    Unknown,
}

/// Moves in the order of play. A pass has no point.
type Stones = Vec<(Option<Point>, Colour)>;

pub struct OutsideEngine {
    program: EngineCommand,
    rule: Rule,
    size: Size,
    request: SearchRequest,
    /// In bytes. With none, the engine chooses.
    memory: Option<u64>,
    process: Process,
    /// The stones on the engine's board, if we can be sure of them.
    known: Option<Stones>,
    /// The game as the engine's last answer leaves it. In Swap2, one answer is several actions.
    planned: Vec<Action>,
    swap2_form: Swap2Form,
    /// Until it refuses one. Rapfi needs them to know its colour, and others do not know them.
    takes_passes: bool,
    moved: Option<Instant>,
}

impl OutsideEngine {
    /// Runs `program`, and starts a game under the rule and size of `state`.
    pub fn start(
        program: &EngineCommand,
        state: &State,
        request: &SearchRequest,
        stop: &Stop,
    ) -> Result<Self, ProcessError> {
        let mut engine = Self {
            program: program.clone(),
            rule: state.rule(),
            size: state.size(),
            request: *request,
            memory: None,
            process: Process::spawn(program)?,
            known: None,
            planned: Vec::new(),
            swap2_form: Swap2Form::Points,
            takes_passes: true,
            moved: None,
        };
        engine.begin(format!("START {}", state.size().get()), TIME_TO_START, stop)?;
        Ok(engine)
    }

    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self.brief();
        self
    }

    /// Whether it was started for games like this one.
    pub fn suits(&self, state: &State) -> bool {
        (self.rule, self.size) == (state.rule(), state.size())
    }

    /// The name that it gives itself, if it answers.
    pub fn name(&self, stop: &Stop) -> Option<String> {
        self.process.send("ABOUT".into());
        let about = self.process.reply(TIME_FOR_A_TRIFLE, stop, &|_| {}).ok()?;
        Some(about.split_once("name=\"")?.1.split_once('"')?.0.to_owned())
    }

    fn begin(
        &mut self,
        command: String,
        patience: Duration,
        stop: &Stop,
    ) -> Result<(), ProcessError> {
        self.process.send(command);
        let reply = self.process.reply(patience, stop, &|_| {})?;
        if !reply.eq_ignore_ascii_case("OK") {
            return Err(nonsense(&reply));
        }
        self.brief();
        self.known = Some(Vec::new());
        Ok(())
    }

    fn brief(&self) {
        let SearchRequest { limits, threads, .. } = self.request;
        let turn = limits.move_time.or(limits.clock.map(|clock| clock.left));
        let infos = [
            ("rule", Some(rule_code(self.rule) as u128)),
            ("timeout_turn", Some(turn.map_or(UNLIMITED_MS, |time| time.as_millis()))),
            ("timeout_match", Some(limits.clock.map_or(UNLIMITED_MS, |c| c.left.as_millis()))),
            ("time_increment", limits.clock.map(|clock| clock.increment.as_millis())),
            ("max_node", limits.nodes.map(u128::from)),
            ("max_depth", limits.depth.map(|depth| depth as u128)),
            ("thread_num", Some(threads as u128)),
            // Some engines take `max_memory` only as a limit, and never grow their table to it.
            ("hash_size", self.memory.map(|bytes| u128::from(bytes / 4 * 3) >> 10)),
            ("max_memory", self.memory.map(u128::from)),
        ];
        for (key, value) in infos {
            value.inspect(|value| self.process.send(format!("INFO {key} {value}")));
        }
    }

    fn relaunch(&mut self, stop: &Stop) -> Result<(), ProcessError> {
        self.process = Process::spawn(&self.program)?;
        self.begin(format!("START {}", self.size.get()), TIME_TO_START, stop)
    }

    /// `RESTART` is optional, so an engine that refuses it is launched again.
    fn clear_board(&mut self, stop: &Stop) -> Result<(), ProcessError> {
        if self.known.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        self.begin("RESTART".into(), TIME_FOR_A_TRIFLE, stop).or_else(|_| self.relaunch(stop))
    }

    /// Waits until the engine is sure to hear the next command. That is not its thinking time.
    pub fn rest(&self) {
        thread::sleep(self.moved.map_or(Duration::ZERO, |at| REST.saturating_sub(at.elapsed())));
    }

    /// The engine's action, which may be illegal. Where the protocol has no way to ask, as in most
    /// openings, our own engine decides within `limits`.
    pub fn act(&mut self, turn: &Turn, limits: Limits, seed: u64) -> Result<Action, ProcessError> {
        Ok(self.own_action(turn)?.unwrap_or_else(|| {
            let request = gomoku_engine::SearchRequest::for_move(Computer::default(), limits, seed);
            Engine::new(STAND_IN_TABLE).choose_action(turn.game.state(), None, request, turn.stop)
        }))
    }

    fn own_action(&mut self, turn: &Turn) -> Result<Option<Action>, ProcessError> {
        let (state, stones) = (turn.game.state(), stones(turn.game));
        let past: Vec<_> = turn.game.past().map(|step| step.action).collect();
        if let Some(&[next, ..]) = self.planned.strip_prefix(&past[..]) {
            return Ok(Some(next));
        }
        self.planned.clear();
        let is_swap2 = state.procedure().rule() == OpeningRule::Swap2;
        match state.duty() {
            None => self.choose(stones, turn).map(Some),
            Some(duty)
                if is_swap2 && (stones.is_empty() || matches!(duty, Duty::Choose { .. })) =>
            {
                let actions = self.swap2(&stones, turn)?;
                self.planned = [past, actions.clone()].concat();
                Ok(actions.first().copied())
            }
            Some(_) => Ok(None),
        }
    }

    fn choose(&mut self, mut stones: Stones, turn: &Turn) -> Result<Action, ProcessError> {
        if self.takes_passes && stones.iter().any(|stone| stone.0.is_none()) {
            match self.ask_for_move(stones.clone(), turn) {
                Err(ProcessError::BadReply(_) | ProcessError::Crashed) => {
                    self.relaunch(turn.stop)?
                }
                answer => return answer,
            }
            self.takes_passes = false;
        }
        stones.retain(|stone| stone.0.is_some());
        self.ask_for_move(stones, turn)
    }

    fn ask_for_move(&mut self, mut stones: Stones, turn: &Turn) -> Result<Action, ProcessError> {
        let colour = turn.game.state().turn();
        let reply = stones
            .split_last()
            .filter(|(last, before)| last.1 != colour && self.known.as_deref() == Some(before));
        let commands = match reply {
            Some((last, _)) => vec![format!("TURN {}", self.xy(last.0))],
            None => {
                self.clear_board(turn.stop)?;
                if stones.is_empty() {
                    vec!["BEGIN".into()]
                } else {
                    self.listing("BOARD", &stones, Some(colour))
                }
            }
        };
        let mut reply = self.ask(commands, turn)?;
        if let Some(suggested) = reply.strip_prefix("SUGGEST ") {
            reply = self.ask(vec![format!("PLAY {suggested}")], turn)?;
        }
        let point = match Xy::parse(&reply) {
            Ok(Xy::PASS) if self.rule.allows_passing() => None,
            _ => Some(self.point(&reply).ok_or_else(|| nonsense(&reply))?),
        };
        stones.push((point, colour));
        self.known = Some(stones);
        Ok(point.map_or(Action::Pass, Action::Place))
    }

    /// No actions if the engine does not know Swap2.
    fn swap2(&mut self, stones: &Stones, turn: &Turn) -> Result<Vec<Action>, ProcessError> {
        use Action::{Choose, Place, Waive};
        while self.swap2_form != Swap2Form::Unknown {
            self.clear_board(turn.stop)?;
            let own = (self.swap2_form == Swap2Form::Owned).then_some(Colour::White);
            let reply = self.ask(self.listing("SWAP2BOARD", stones, own), turn)?;
            let word = reply.split_whitespace().next().unwrap_or_default().to_ascii_uppercase();
            if word == "ERROR" || word == "UNKNOWN" {
                let tries_again = word == "ERROR" && self.swap2_form == Swap2Form::Points;
                self.swap2_form = if tries_again { Swap2Form::Owned } else { Swap2Form::Unknown };
                // It may have more complaints on their way, one for each line.
                self.relaunch(turn.stop)?;
                continue;
            }
            let points: Option<Vec<_>> =
                reply.split_whitespace().map(|it| self.point(it)).collect();
            return match (stones.len(), points.as_deref()) {
                (0, Some(&[a, b, c])) => Ok(vec![Place(a), Place(b), Place(c)]),
                (3, Some(&[a, b])) => Ok(vec![Waive, Place(a), Place(b)]),
                (3 | 5, Some(&[point])) => Ok(vec![Choose(Colour::White), Place(point)]),
                (3 | 5, _) if word == "SWAP" => Ok(vec![Choose(Colour::Black)]),
                _ => Err(nonsense(&reply)),
            };
        }
        Ok(Vec::new())
    }

    /// If the engine's `own` colour is given, each stone has its owner.
    fn listing(&self, command: &str, stones: &Stones, own: Option<Colour>) -> Vec<String> {
        let line = |&(point, colour): &(Option<Point>, Colour)| {
            let owner = own.map_or("", |own| if own == colour { ",1" } else { ",2" });
            format!("{}{owner}", self.xy(point))
        };
        [command.into()].into_iter().chain(stones.iter().map(line)).chain(["DONE".into()]).collect()
    }

    fn ask(&mut self, commands: Vec<String>, turn: &Turn) -> Result<String, ProcessError> {
        let left = turn.time_left.map_or(UNLIMITED_MS, |time| time.as_millis());
        self.process.send(format!("INFO time_left {left}"));
        commands.into_iter().for_each(|command| self.process.send(command));
        self.known = None;
        let reply = self.process.reply(turn.patience, turn.stop, turn.hear);
        self.moved = Some(Instant::now());
        reply
    }

    fn xy(&self, point: Option<Point>) -> Xy {
        point.map_or(Xy::PASS, |point| Xy::of(point, self.size))
    }

    fn point(&self, text: &str) -> Option<Point> {
        Xy::parse(text).and_then(|xy| xy.on(self.size)).ok()
    }
}

/// In the order of play, which Renju's engines need.
fn stones(game: &Game) -> Stones {
    let line = game.plain_line_to(game.cursor());
    let actions = moves_leading_to(line.start()).into_iter().chain(line.moves_to(line.cursor()));
    let points = actions.map(|it| if let Action::Place(point) = it { Some(point) } else { None });
    points.zip(Colour::BOTH.into_iter().cycle()).collect()
}

#[cfg(all(test, unix))]
#[test]
fn passes_are_sent_and_taken_unless_the_engine_refuses_them() {
    use gomoku_rules::testing::{game, point};

    let mut game = game(Rule::Renju, "h8");
    [Action::Pass, Action::Place(point("i9"))].into_iter().for_each(|it| game.play(it).unwrap());
    for (on_a_pass, expected) in
        [("move=-1,-1", Action::Pass), ("echo ERROR", Action::Place(point("a15")))]
    {
        let script = format!(
            "move=0,0; while read -r line; do case $line in \
            START*) echo OK;; -1,-1,1*) {on_a_pass};; DONE*) echo $move;; END*) exit;; esac; done"
        );
        let program =
            EngineCommand { path: "sh".into(), arguments: vec!["-c".into(), script], folder: None };
        let (limits, stop) = (Limits::nodes(1), &Stop::default());
        let mut engine =
            OutsideEngine::start(&program, game.state(), &SearchRequest::new(limits), stop)
                .unwrap();
        let turn =
            Turn { game: &game, time_left: None, patience: TIME_TO_START, stop, hear: &|_| {} };
        assert_eq!(engine.act(&turn, limits, 0).unwrap(), expected);
    }
}
