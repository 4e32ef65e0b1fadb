//! Files and pasted text, read and written off the UI thread.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::search::{JobId, Pending};
use super::study::{self, Document, Message, Origin, Study};
use super::{Context, Favour, Notice, Screen};
use crate::engine::Stop;
use crate::game::{ByColour, Colour, NodeId};
use crate::record::{
    Format, Found, Hints, LeftOut, Limit, ReadError, Record, Source, Verdict, Warning,
};
use crate::store::{BadFile, Problem, outside};

/// This many games on either side of the one asked for are held in memory. The others are read
/// again when they are wanted.
const NEIGHBOURS: usize = 2000;
/// Beyond this many, flaws are only counted.
const FLAWS_LISTED: usize = 50;

/// Some of a file's games, by their places among them.
pub type Documents = BTreeMap<usize, Document>;

#[derive(Debug)]
pub enum Event {
    Open(PathBuf),
    /// Opens a file as text in this encoding, whatever it seems to be in.
    OpenAs(PathBuf, &'static Encoding),
    Paste,
    Pasted(String),
    Read(JobId, Result<(Documents, Contents), Problem>),
    Write(PathBuf, Arc<[u8]>),
}

/// What a file held, and what was wrong with it.
#[derive(Debug, Default)]
pub struct Contents {
    /// Pasted text has none.
    pub path: Option<PathBuf>,
    /// The encoding that the user chose.
    pub encoding: Option<&'static Encoding>,
    pub games: Arc<[Summary]>,
    /// With the number of their game.
    pub flaws: Vec<(usize, Flaw)>,
    pub flaw_count: usize,
    /// Whether something was left out. If not, the flaws are only guesses to be checked.
    pub incomplete: bool,
    /// Kept only if some games are not in memory.
    source: Option<Arc<Source>>,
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
        let rule = Some(cx.settings.rule);
        let open = |path: PathBuf, encoding| {
            let hints = Hints { encoding, rule, ..Hints::for_path(&path) };
            let contents = Contents { path: Some(path.clone()), encoding, ..Contents::default() };
            (contents, move || Ok(Source::new(outside::read(&path)?, hints)?))
        };
        match event {
            Event::Open(path) => self.start(open(path, None), cx),
            Event::OpenAs(path, encoding) => self.start(open(path, Some(encoding)), cx),
            Event::Paste => cx.ask_system(Favour::Paste),
            Event::Pasted(text) => {
                let source =
                    move || Ok(Source::new(text.into(), Hints { rule, ..Hints::default() })?);
                self.start((Contents::default(), source), cx);
            }
            Event::Read(id, result) => {
                let (name, _) = self.0.take_if(|(_, pending)| pending.id() == id)?;
                return Some(match result {
                    Ok((games, contents)) => Ok(Study::of_file(games, contents, origin)),
                    Err(problem) => Err(BadFile { name, problem }),
                });
            }
            Event::Write(path, bytes) => cx.run(move || {
                let name = outside::name(&path);
                match outside::write(&path, &bytes) {
                    Ok(()) => super::Event::Study(study::Event::Tell(Message::Exported(name))),
                    Err(error) => super::Event::Notify(Notice::NotExported(name, error.into())),
                }
            }),
        }
        None
    }

    fn start(
        &mut self,
        (contents, source): (Contents, impl FnOnce() -> Result<Source, Problem> + Send + 'static),
        cx: &mut Context,
    ) {
        let (_, pending) = self.0.insert((contents.name(), Pending::new()));
        let (id, stop) = (pending.id(), pending.stop());
        let read = move || contents.read(source()?, &stop);
        cx.run(move || super::Event::Files(Event::Read(id, read())));
    }
}

impl Contents {
    /// Empty for pasted text.
    pub fn name(&self) -> String {
        self.path.as_deref().map(outside::name).unwrap_or_default()
    }

    /// What a game with no names and no title is called.
    fn title(&self) -> String {
        self.path
            .iter()
            .filter_map(|path| path.file_stem())
            .map(|it| it.to_string_lossy())
            .collect()
    }

    /// Lists every game, and keeps the first ones. Fails only if no game can be read.
    fn read(mut self, source: Source, stop: &Stop) -> Result<(Documents, Self), Problem> {
        let (mut batch, mut summaries) = (Batch::around(0, self.title()), Vec::new());
        for (game, number) in source.games().zip(1..).take_while(|_| !stop.is_raised()) {
            match game {
                Ok(Found { record, warnings }) => {
                    warnings.into_iter().for_each(|it| self.add(number, Flaw::Warning(it)));
                    summaries.push(Summary::of(&record));
                    batch.offer(summaries.len() - 1, record, source.format());
                }
                Err(error) => self.add(number, Flaw::GameLeftOut(error)),
            }
        }
        if summaries.is_empty() {
            return Err(match self.flaws.into_iter().next() {
                Some((_, Flaw::GameLeftOut(error))) => error.into(),
                _ => ReadError::NoGame.into(),
            });
        }
        let source = (batch.documents.len() < summaries.len()).then(|| source.into());
        Ok((batch.documents, Self { games: summaries.into(), source, ..self }))
    }

    /// Has the games around `index` read again, for the study board.
    pub(super) fn fetch(&self, index: usize, cx: &mut Context) -> Option<Pending> {
        let (source, pending) = (self.source.clone()?, Pending::new());
        let (id, stop, mut batch) =
            (pending.id(), pending.stop(), Batch::around(index, self.title()));
        cx.run(move || {
            let games = source.games().take_while(|_| !stop.is_raised()).flatten().enumerate();
            for (place, found) in games.take(index + NEIGHBOURS + 1) {
                batch.offer(place, found.record, source.format());
            }
            super::Event::Study(study::Event::Fetched(id, index, batch.documents))
        });
        Some(pending)
    }

    fn add(&mut self, game: usize, flaw: Flaw) {
        self.flaw_count += 1;
        self.incomplete |=
            !matches!(flaw, Flaw::Warning(Warning { left_out: LeftOut::Nothing, .. }));
        if self.flaws.len() < FLAWS_LISTED {
            self.flaws.push((game, flaw));
        }
    }
}

/// One game of a file, with as many of its neighbours as there is room for.
struct Batch {
    wanted: usize,
    title: String,
    steps: usize,
    documents: Documents,
}

impl Batch {
    fn around(wanted: usize, title: String) -> Self {
        Self { wanted, title, steps: 0, documents: Documents::new() }
    }

    fn offer(&mut self, index: usize, mut record: Record, format: Format) {
        let is_near = index.abs_diff(self.wanted) <= NEIGHBOURS && self.steps <= Limit::Steps.get();
        if !is_near && index != self.wanted {
            return;
        }
        if record.title.is_empty() && names(&record) == ByColour::default() {
            record.title = self.title.clone();
        }
        // An opening library is read from its root, and a game from its result.
        if format == Format::Lib {
            record.game.go_to(NodeId::ROOT);
        }
        self.steps += record.game.tree().walk().count();
        self.documents.insert(index, Document::copy(record));
    }
}

fn names(record: &Record) -> ByColour<String> {
    ByColour::from_fn(|colour: Colour| record.player(colour).to_string())
}

impl Summary {
    fn of(record: &Record) -> Self {
        Self {
            title: record.title.clone(),
            players: names(record),
            date: record.date(),
            moves: record.main_line().filter(|step| step.action.is_move()).count(),
            verdict: record.verdict(),
        }
    }
}
