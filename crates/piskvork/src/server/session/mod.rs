//! Our engine's side of a conversation with a manager: what it remembers, and what each command
//! does.
//!
//! A *manager* is the program that runs our engine, such as Yixin-Board. A refused command leaves
//! the stones as they were. This file reads lines and lists, `play` searches for moves, and `swap2`
//! and `soosyrv` take the steps of those opening rules.

mod play;
mod soosyrv;
mod swap2;

use std::io::Write;

use gomoku_engine::{Engine, Personality, Stop};
use gomoku_rules::{Level, Point, Size, State};

use super::command::{Command, ListKind, SoosyrvStep, Trailer};
use super::error::CommandError;
use super::settings::{Dialect, MAX_TABLE_BYTES, ManagerSettings};
use super::stones::{Owner, Stones};
use crate::wire::WirePoint;

/// Where the engine's lines go.
struct ManagerOutput<'a> {
    stream: &'a mut dyn Write,
    /// This is raised as soon as `END` has been read, even during a search.
    ended: Stop,
}

impl ManagerOutput<'_> {
    fn send(&mut self, line: &str) {
        // A manager that has stopped listening closes our input too, which ends the session.
        let _ = writeln!(self.stream, "{line}");
        let _ = self.stream.flush();
    }

    /// Sends what a search has found. The manager wants none of that after `END`.
    fn send_unless_ended(&mut self, lines: &[String]) {
        for line in lines {
            if !self.ended.is_raised() {
                self.send(line);
            }
        }
    }
}

/// A list of points that has not reached its `DONE` yet.
struct OpenList {
    kind: ListKind,
    /// The points so far, or the first thing that was wrong with one. That is reported at `DONE`.
    stones: Result<Stones, CommandError>,
}

pub(crate) struct Session<'a> {
    output: ManagerOutput<'a>,
    /// With no level, the engine plays at full strength, and with no variety in the opening.
    level: Option<Level>,
    personality: Personality,
    settings: ManagerSettings,
    engine: Engine,
    /// The size of the transposition table that `engine` was made with.
    table_bytes: usize,
    /// This is `None` before the first `START`.
    size: Option<Size>,
    stones: Stones,
    /// Who made the first move of the game, if that was a pass. Under Renju, that side has Black.
    first_to_pass: Option<Owner>,
    open_list: Option<OpenList>,
    /// The lines that are still to come of a command that has already been dealt with.
    trailer: Option<Trailer>,
    /// The points that no search is to play. They outlast `START`, which Yixin-Board sends before
    /// most searches.
    blocked: Vec<Point>,
    /// The position after the engine's last move, to ponder on.
    after_own_move: Option<State>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(
        stream: &'a mut dyn Write,
        level: Option<Level>,
        personality: Personality,
        ended: Stop,
    ) -> Self {
        Self {
            output: ManagerOutput { stream, ended },
            level,
            personality,
            settings: ManagerSettings::default(),
            engine: Engine::new(0),
            table_bytes: 0,
            size: None,
            stones: Stones::default(),
            first_to_pass: None,
            open_list: None,
            trailer: None,
            blocked: Vec::new(),
            after_own_move: None,
        }
    }

    /// Acts on one line, and answers it. `stop` ends any search that it starts.
    pub(crate) fn handle_line(&mut self, line: &str, stop: &Stop) {
        let parsed = Command::parse(line);
        let is_skipped = self.skip_if_trailer(&parsed);
        if is_skipped {
            return;
        }
        let result = match self.open_list.take() {
            Some(list) => self.handle_line_in_list(list, line, parsed.ok(), stop),
            None => parsed.and_then(|command| self.execute(command, stop)),
        };
        if let Err(error) = result {
            self.refuse(&error);
        }
    }

    /// Returns whether the line is to be skipped, as part of the *trailer* of a command that has
    /// been dealt with. A new command ends the trailer.
    fn skip_if_trailer(&mut self, parsed: &Result<Command, CommandError>) -> bool {
        match (self.trailer.take(), parsed) {
            // A point's line parses as an unknown command.
            (Some(Trailer::Points), Err(CommandError::Unknown(_))) => {
                self.trailer = Some(Trailer::Points);
                true
            }
            (Some(Trailer::Points), Ok(Command::Done)) => true,
            (Some(Trailer::FileName), Err(_)) => true,
            _ => false,
        }
    }

    /// Handles a line while a list is open. If the line is not a `command`, it is an item of the
    /// list.
    fn handle_line_in_list(
        &mut self,
        list: OpenList,
        line: &str,
        command: Option<Command>,
        stop: &Stop,
    ) -> Result<(), CommandError> {
        match command {
            None => {
                let stones = list.stones.and_then(|stones| self.with_item(stones, list.kind, line));
                self.open_list = Some(OpenList { kind: list.kind, stones });
                Ok(())
            }
            Some(Command::Done) => self.finish_list(list.kind, list.stones?, stop),
            // These may come in the middle of a list, and any other command breaks it off.
            Some(command @ (Command::Info { .. } | Command::Stop)) => {
                self.open_list = Some(list);
                self.execute(command, stop)
            }
            Some(command) => {
                self.refuse(&CommandError::UnfinishedList);
                self.execute(command, stop)
            }
        }
    }

    fn with_item(
        &mut self,
        mut stones: Stones,
        kind: ListKind,
        line: &str,
    ) -> Result<Stones, CommandError> {
        let (point, owner) = kind.parse_item(line)?;
        if point != WirePoint::PASS {
            stones.add(point, owner, self.size()?)?;
        } else if stones.is_empty() {
            self.note_pass_before_any_stone(owner);
        }
        Ok(stones)
    }

    fn note_pass_before_any_stone(&mut self, owner: Owner) {
        if self.first_to_pass.is_none() {
            self.first_to_pass = Some(owner);
        }
    }

    fn finish_list(
        &mut self,
        kind: ListKind,
        stones: Stones,
        stop: &Stop,
    ) -> Result<(), CommandError> {
        let points = stones.points();
        match kind {
            ListKind::Board => self.play_move(stones, stop)?,
            ListKind::YixinBoard => {
                if self.size.is_none() {
                    return Err(CommandError::NotStarted);
                }
                self.stones = stones;
            }
            ListKind::Swap2 => self.answer_swap2_board(points, stop)?,
            ListKind::Soosyrv(step) => self.answer_soosyrv_step(step, &points, stop)?,
            // Points that are blocked already are taken out first, so that none is listed twice.
            ListKind::Block => {
                self.blocked.retain(|point| !points.contains(point));
                self.blocked.extend(points);
            }
            ListKind::Unblock => self.blocked.retain(|point| !points.contains(point)),
        }
        Ok(())
    }

    fn execute(&mut self, command: Command, stop: &Stop) -> Result<(), CommandError> {
        match command {
            Command::About => {
                let version = env!("CARGO_PKG_VERSION");
                self.output.send(&format!(r#"name="Gomoku", version="{version}""#));
            }
            Command::Start(size) => self.start_game(size),
            Command::Restart => self.start_game(self.size()?),
            Command::Begin => self.begin(stop)?,
            Command::Turn(point) => self.answer_move(point, stop)?,
            Command::Play(point) => {
                self.stones.add(point, Owner::Engine, self.size()?)?;
                self.output.send(&point.to_string());
            }
            Command::TakeBack(point) => {
                self.stones.remove(point, self.size()?)?;
                self.output.send("OK");
            }
            Command::StartList(kind) => self.start_list(kind),
            Command::Done => return Err(CommandError::StrayDone),
            Command::Info { key, value } => self.settings.set(&key, &value),
            // The thread that reads the input has acted on these already.
            Command::Stop | Command::End => {}
            Command::ShowInfo => self.greet_yixin_board(),
            Command::ShowForbidden => self.show_forbidden()?,
            Command::Analyse { goal, lines } => {
                self.search_and_play(self.stones.clone(), goal, lines, stop)?;
            }
            Command::UnblockAll => self.blocked.clear(),
            Command::Swap2Step { stones } => self.answer_swap2_step(stones, stop)?,
            Command::SoosyrvOpen => self.answer_soosyrv_step(SoosyrvStep::Open, &[], stop)?,
            Command::ClearHash => self.engine.clear(),
            // The engine has no database, so it says nothing, and skips the position that follows.
            Command::QueryDatabase => self.trailer = Some(Trailer::Points),
            Command::Unsupported { name, trailer } => {
                self.trailer = Some(trailer);
                return Err(CommandError::Unknown(name));
            }
        }
        Ok(())
    }

    fn refuse(&mut self, error: &CommandError) {
        let word = if matches!(error, CommandError::Unknown(_)) { "UNKNOWN" } else { "ERROR" };
        self.output.send(&format!("{word} {error}"));
    }

    fn size(&self) -> Result<Size, CommandError> {
        self.size.ok_or(CommandError::NotStarted)
    }

    fn start_game(&mut self, size: Size) {
        self.size = Some(size);
        self.stones = Stones::default();
        self.first_to_pass = None;
        // Yixin-Board starts anew for each position of a game, and says when to clear the table.
        if self.settings.dialect != Dialect::YixinBoard {
            self.engine.clear();
        }
        self.settings.reset_clock();
        self.output.send("OK");
    }

    fn start_list(&mut self, kind: ListKind) {
        let replaces_the_game = !matches!(kind, ListKind::Block | ListKind::Unblock);
        if replaces_the_game {
            self.first_to_pass = None;
        }
        self.open_list = Some(OpenList { kind, stones: Ok(Stones::default()) });
    }

    fn greet_yixin_board(&mut self) {
        self.settings.dialect = Dialect::YixinBoard;
        let log2_of_max_kib = (MAX_TABLE_BYTES >> 10).ilog2();
        self.output.send(&format!("MESSAGE INFO MAX_THREAD_NUM {}", Engine::MAX_THREADS));
        self.output.send(&format!("MESSAGE INFO MAX_HASH_SIZE {log2_of_max_kib}"));
    }
}
