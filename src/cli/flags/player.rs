//! A player of a match as it is written on the command line, such as `level=5,style=attacking`.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gomoku_engine::internals::EngineParameters;
use gomoku_engine::{Engine, Limits, Personality, SearchRequest};
use gomoku_lab::matches::{Contestant, ContestantEngine};
use gomoku_piskvork::EngineCommand;
use gomoku_rules::{Level, Style};

use super::limits::LimitFlags;
use crate::cli::files::read_weights;
use crate::cli::values::{self, MAX_DEPTH};

/// The highest value of the setting `defence`.
const MAX_DEFENCE_PERCENT: usize = 1000;

/// The part of `--help` that explains how to write a player.
pub const PLAYER_HELP: &str = "A player is `best`, or settings with commas between:
  level=N          one of the app's levels, from 1 to 10 [default: full strength]
  style=NAME       attacking, balanced or defending
  defence=N        what the opponent's shapes are worth, as a percentage of one's own
  weights=FILE     weights that `train` wrote
  threads=N        threads for each search
  ms=N, nodes=N, depth=N, clock=S+S
                   this player's own limits, in place of the match's
  name=TEXT        its name in the results and the saved games
  engine=COMMAND   any Piskvork-protocol engine, with its arguments; this comes last

With no limit given, levels 1 to 9 think as in the app, and others for 100 ms a move.";

/// The settings of one player. [`PLAYER_HELP`] lists them.
#[derive(Clone)]
pub struct PlayerSettings {
    name: String,
    threads: usize,
    limits: LimitFlags,
    /// The outside engine that plays, or `None` for the built-in one.
    outside_engine: Option<EngineCommand>,

    // The rest is only for the built-in engine.
    level: Option<Level>,
    personality: Personality,
    pub parameters: EngineParameters,
    weights_file: Option<PathBuf>,
    /// The key of the last setting given that only the built-in engine has. The error names it, if
    /// an outside engine is given too.
    built_in_setting: Option<String>,
}

impl PlayerSettings {
    /// Parses a player for `clap`. The error is a string, since `clap` would show only the
    /// outermost part of an `anyhow` error.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut settings = Self {
            name: text.to_owned(),
            threads: 1,
            limits: LimitFlags::default(),
            outside_engine: None,
            level: None,
            personality: Personality::default(),
            parameters: EngineParameters::default(),
            weights_file: None,
            built_in_setting: None,
        };
        for setting in split_settings(text) {
            // This word stands for the defaults, and so changes nothing.
            if setting == "best" {
                continue;
            }
            let Some((key, value)) = setting.split_once('=') else {
                return Err(format!("expected a setting such as level=5, not {setting:?}"));
            };
            settings.set(key, value).map_err(|error| format!("{error:#}"))?;
        }
        Ok(settings)
    }

    /// Changes one setting.
    pub fn set(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        self.assign(key.trim(), value.trim()).with_context(|| format!("{key}={value}"))?;
        if self.outside_engine.is_some()
            && let Some(key) = &self.built_in_setting
        {
            bail!("an outside engine has no {key}");
        }
        Ok(())
    }

    /// Stores a setting, without checking that it goes with the others.
    fn assign(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        match key {
            "name" => self.name = value.to_owned(),
            "threads" => self.threads = values::count::<{ Engine::MAX_THREADS }>(value)?,
            "ms" => self.limits.ms = Some(values::milliseconds(value)?),
            "nodes" => self.limits.nodes = Some(values::any_count(value)?),
            "depth" => self.limits.depth = Some(values::count::<MAX_DEPTH>(value)?),
            "clock" => self.limits.clock = Some(values::clock(value)?),
            "engine" => self.outside_engine = Some(parse_command(value)?),
            _ => {
                self.assign_built_in(key, value)?;
                self.built_in_setting = Some(key.to_owned());
            }
        }
        Ok(())
    }

    fn assign_built_in(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        // In a build for tuning, each of the search's numbers is a setting too.
        #[cfg(feature = "tune")]
        for number in self.parameters.tuning.numbers() {
            if number.name == key {
                *number.value = value.parse()?;
                return Ok(());
            }
        }
        match key {
            "level" => self.level = Some(values::level(value)?),
            "style" => {
                let style = values::find_by_name(&Style::ALL, value);
                self.personality =
                    style.context("expected attacking, balanced or defending")?.into();
            }
            "defence" => {
                self.personality.defence = values::count::<MAX_DEFENCE_PERCENT>(value)? as u16;
            }
            "weights" => {
                self.parameters.weights = read_weights(Path::new(value))?;
                self.weights_file = Some(value.into());
            }
            _ => bail!("there is no such setting; --help lists them"),
        }
        Ok(())
    }

    /// The files that the player may need. Any word of an outside engine's command may be one.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.weights_file.iter().cloned().collect();
        if let Some(command) = &self.outside_engine {
            files.push(command.path.clone());
            files.extend(command.arguments.iter().map(PathBuf::from));
        }
        files
    }

    /// The player, ready for a match that has these limits.
    pub fn contestant(&self, match_limits: LimitFlags) -> Contestant {
        // Each level but the strongest has limits of its own.
        let level_has_own_limits = self.level.is_some_and(|level| level < Level::MAX);
        let limits = match self.limits.given().or(match_limits.given()) {
            Some(limits) => limits,
            None if level_has_own_limits => Limits::default(),
            None => match_limits.or_match_default(),
        };
        let program = match &self.outside_engine {
            Some(command) => ContestantEngine::Outside(command.clone()),
            None => {
                ContestantEngine::BuiltIn { level: self.level, parameters: self.parameters.clone() }
            }
        };
        let request = SearchRequest {
            threads: self.threads,
            personality: self.personality,
            ..SearchRequest::new(limits)
        };
        Contestant { name: self.name.clone(), program, request }
    }
}

/// Splits a player's text at its commas. An `engine=` setting takes all the rest, as its command
/// may have commas of its own.
fn split_settings(text: &str) -> Vec<&str> {
    let mut settings = Vec::new();
    let mut rest = text.trim();
    while !rest.starts_with("engine=")
        && let Some((setting, after_comma)) = rest.split_once(',')
    {
        settings.push(setting);
        rest = after_comma.trim();
    }
    if !rest.is_empty() {
        settings.push(rest);
    }
    settings
}

/// Parses a program and its arguments, quoted as in a shell. The name of an existing file needs no
/// quotes, whatever characters it holds.
fn parse_command(text: &str) -> anyhow::Result<EngineCommand> {
    if Path::new(text).is_file() {
        return Ok(EngineCommand { path: text.into(), arguments: Vec::new(), folder: None });
    }
    // On Windows a backslash separates folders, and escapes nothing.
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
    let mut words = shlex::split(&text).context("a quote is not closed")?;
    ensure!(!words.is_empty(), "the command is empty");
    let program = words.remove(0);
    Ok(EngineCommand { path: program.into(), arguments: words, folder: None })
}
