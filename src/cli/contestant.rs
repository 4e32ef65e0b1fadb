//! A match's player, as it is written on the command line.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use gomoku_engine::internals::EngineParameters;
use gomoku_engine::{Engine, Limits, Personality, SearchRequest};
use gomoku_lab::matches::{Contestant, ContestantEngine};
use gomoku_rules::{Level, Style};

use super::conditions::LimitFlags;
use super::files::read_weights;
use super::values::{self, count};

pub const HELP: &str = "A player is `best`, or settings with commas between:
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

#[derive(Clone)]
pub struct Settings {
    name: String,
    level: Option<Level>,
    personality: Personality,
    pub parameters: EngineParameters,
    threads: usize,
    limits: LimitFlags,
    engine: Vec<String>,
    weights: Option<PathBuf>,
    /// A setting that was given, and that an outside engine would not heed.
    only_ours: Option<String>,
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut settings = Self {
            name: text.to_owned(),
            level: None,
            personality: Personality::default(),
            parameters: EngineParameters::default(),
            threads: 1,
            limits: LimitFlags::default(),
            engine: Vec::new(),
            weights: None,
            only_ours: None,
        };
        let mut rest = text.trim();
        while !rest.is_empty() {
            // A command may have commas of its own.
            let split = rest.split_once(',').filter(|_| !rest.starts_with("engine="));
            let (setting, after) = split.unwrap_or((rest, ""));
            match setting.split_once('=') {
                Some((key, value)) => settings.set(key, value).map_err(|e| format!("{e:#}"))?,
                None if setting == "best" => {}
                None => return Err(format!("expected a setting such as level=5, not {setting:?}")),
            }
            rest = after.trim();
        }
        Ok(settings)
    }

    pub fn set(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        self.assign(key.trim(), value.trim()).with_context(|| format!("{key}={value}"))?;
        match &self.only_ours {
            Some(key) if !self.engine.is_empty() => bail!("an outside engine has no {key}"),
            _ => Ok(()),
        }
    }

    /// What these settings name that may be a file which the player needs.
    pub fn files(&self) -> Vec<PathBuf> {
        self.engine.iter().map(PathBuf::from).chain(self.weights.clone()).collect()
    }

    fn assign(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        match key {
            "name" => self.name = value.to_owned(),
            "threads" => self.threads = count::<{ Engine::MAX_THREADS }>(value)?,
            "ms" => self.limits.ms = Some(values::milliseconds(value)?),
            "nodes" => self.limits.nodes = Some(count::<{ usize::MAX }>(value)?),
            "depth" => self.limits.depth = Some(count::<99>(value)?),
            "clock" => self.limits.clock = Some(values::clock(value)?),
            "engine" => self.engine = command(value)?,
            _ => {
                self.assign_ours(key, value)?;
                self.only_ours = Some(key.to_owned());
            }
        }
        Ok(())
    }

    fn assign_ours(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        #[cfg(feature = "tune")]
        if let Some(number) =
            self.parameters.tuning.numbers().into_iter().find(|number| number.name == key)
        {
            *number.value = value.parse()?;
            return Ok(());
        }
        match key {
            "level" => self.level = Some(values::level(value)?),
            "style" => {
                let style = values::find(&Style::ALL, value);
                self.personality =
                    style.context("expected attacking, balanced or defending")?.into();
            }
            "defence" => self.personality.defence = count::<1000>(value)? as u16,
            "weights" => {
                self.parameters.weights = read_weights(value.as_ref())?;
                self.weights = Some(value.into());
            }
            _ => bail!("there is no such setting; --help lists them"),
        }
        Ok(())
    }

    /// The player, in a match with these limits.
    pub fn contestant(&self, shared: LimitFlags) -> Contestant {
        let limits = match self.limits.given().or(shared.given()) {
            Some(limits) => limits,
            None if self.level.is_some_and(|level| level < Level::MAX) => Limits::default(),
            None => shared.or_default(),
        };
        let program = match self.engine.split_first() {
            Some((path, rest)) => ContestantEngine::Outside(gomoku_piskvork::EngineCommand {
                path: path.into(),
                arguments: rest.to_vec(),
                folder: None,
            }),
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

/// A program and its arguments. A file's own name needs no quotes, whatever it holds.
fn command(text: &str) -> anyhow::Result<Vec<String>> {
    if std::path::Path::new(text).is_file() {
        return Ok(vec![text.to_owned()]);
    }
    // On Windows a backslash parts folders, and escapes nothing.
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
    let words = shlex::split(&text).context("a quote is not closed")?;
    ensure!(!words.is_empty(), "the command is empty");
    Ok(words)
}
