//! Files and pasted text, read and written off the UI thread.

use std::path::PathBuf;
use std::sync::Arc;

use super::search::{JobId, Pending};
use super::study::{self, Document, Message, Origin, Study};
use super::{Context, Favour, Notice, Screen};
use crate::engine::Stop;
use crate::game::{ByColour, Colour, NodeId};
use crate::record::{
    Format, Found, Hints, LeftOut, Limit, ReadError, Record, Source, Verdict, Warning,
};
use crate::store::{BadFile, Problem, outside};

/// The study board keeps a file's games in memory. A larger collection belongs in the library.
const MOST_GAMES: usize = 10_000;
/// Beyond this many, flaws are only counted.
const FLAWS_LISTED: usize = 50;

#[derive(Debug)]
pub enum Event {
    Open(PathBuf),
    Paste,
    Pasted(String),
    Read(JobId, Result<(Vec<Document>, Contents), Problem>),
    Write(PathBuf, Arc<[u8]>),
}

/// What a file held, and what was wrong with it.
#[derive(Debug, Default)]
pub struct Contents {
    /// Empty for pasted text.
    pub name: String,
    pub games: Arc<[Summary]>,
    /// There are more games than these.
    pub cut_off: bool,
    /// With the number of their game.
    pub flaws: Vec<(usize, Flaw)>,
    pub flaw_count: usize,
    /// Whether any flaw cost something, and is more than a doubt.
    pub incomplete: bool,
}

#[derive(Debug)]
pub enum Flaw {
    Warning(Warning),
    GameLeftOut(ReadError),
}

#[derive(Debug)]
pub struct Summary {
    pub title: String,
    pub players: ByColour<String>,
    pub date: String,
    pub moves: usize,
    pub verdict: Option<Verdict>,
}

/// The file being read, if any. Dropping it gives the file up.
#[derive(Default)]
pub struct Files(Option<(String, Pending)>);

impl Files {
    pub fn reading(&self) -> Option<&str> {
        self.0.as_ref().map(|(name, _)| name.as_str())
    }

    /// Returns the study board, once it has something to show.
    pub(super) fn update(
        &mut self,
        event: Event,
        origin: Origin,
        cx: &mut Context,
    ) -> Option<Result<Screen, BadFile>> {
        match event {
            Event::Open(path) => self.start(outside::name(&path), cx, move |stop| {
                let source = Source::new(outside::read(&path)?, Hints::for_path(&path))?;
                read(&source, &path.file_stem().unwrap_or_default().to_string_lossy(), stop)
            }),
            Event::Paste => cx.ask_system(Favour::Paste),
            Event::Pasted(text) => self.start(String::new(), cx, |stop| {
                read(&Source::new(text.into(), Hints::default())?, "", stop)
            }),
            Event::Read(id, result) => {
                let (name, _) = self.0.take_if(|(_, pending)| pending.id() == id)?;
                return Some(match result {
                    Ok((games, contents)) => {
                        Ok(Study::of_file(games, Contents { name, ..contents }, origin))
                    }
                    Err(problem) => Err(BadFile { name, problem }),
                });
            }
            Event::Write(path, bytes) => cx.run(move || {
                let name = outside::name(&path);
                match outside::write(&path, &bytes) {
                    Ok(()) => super::Event::Study(study::Event::Tell(Message::Exported(name))),
                    Err(fault) => super::Event::Notify(Notice::NotExported(name, fault)),
                }
            }),
        }
        None
    }

    fn start(
        &mut self,
        name: String,
        cx: &mut Context,
        read: impl FnOnce(&Stop) -> Result<(Vec<Document>, Contents), Problem> + Send + 'static,
    ) {
        let (_, pending) = self.0.insert((name, Pending::new()));
        let (id, stop) = (pending.id(), pending.stop());
        cx.run(move || super::Event::Files(Event::Read(id, read(&stop))));
    }
}

/// Fails only if no game can be read. A game with no names gets `title`.
fn read(source: &Source, title: &str, stop: &Stop) -> Result<(Vec<Document>, Contents), Problem> {
    let (mut documents, mut summaries, mut contents) =
        (Vec::new(), Vec::new(), Contents::default());
    let mut steps = 0;
    for (game, number) in source.games().zip(1..) {
        if documents.len() == MOST_GAMES || steps > Limit::Steps.get() || stop.is_raised() {
            contents.cut_off = true;
            break;
        }
        match game {
            Ok(Found { mut record, warnings }) => {
                warnings.into_iter().for_each(|it| contents.add(number, Flaw::Warning(it)));
                let summary = Summary::of(&record);
                if record.title.is_empty() && summary.players == ByColour::default() {
                    record.title = title.into();
                }
                // A library is read from its root, and a game from its result.
                if source.format() == Format::Lib {
                    record.game.go_to(NodeId::ROOT);
                }
                steps += record.game.tree().walk().count();
                summaries.push(summary);
                documents.push(Document::copy(record));
            }
            Err(error) => contents.add(number, Flaw::GameLeftOut(error)),
        }
    }
    if documents.is_empty() {
        return Err(match contents.flaws.into_iter().next() {
            Some((_, Flaw::GameLeftOut(error))) => error.into(),
            _ => ReadError::NoGame.into(),
        });
    }
    Ok((documents, Contents { games: summaries.into(), ..contents }))
}

impl Contents {
    fn add(&mut self, game: usize, flaw: Flaw) {
        self.flaw_count += 1;
        self.incomplete |=
            !matches!(flaw, Flaw::Warning(Warning { left_out: LeftOut::Nothing, .. }));
        if self.flaws.len() < FLAWS_LISTED {
            self.flaws.push((game, flaw));
        }
    }
}

impl Summary {
    fn of(record: &Record) -> Self {
        Self {
            title: record.title.clone(),
            players: ByColour::from_fn(|colour: Colour| record.player(colour).to_string()),
            date: record.date(),
            moves: record.main_line().filter(|step| step.action.notation().is_some()).count(),
            verdict: record.verdict(),
        }
    }
}
