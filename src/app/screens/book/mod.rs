//! An opening book on the board: going through it, adding to it, and marking its lines.

mod ledger;
mod work;

use std::sync::Arc;

pub use ledger::Ledger;
pub use work::Work;

use super::play::Standpoint;
use super::{Behaviour, Nav, Route};
use crate::app::aim::{Aim, Input};
use crate::app::context::{Context, Sound};
use crate::app::notice::Notice;
use crate::app::pending::{Pending, Reply};
use crate::app::scene::{Branch, Fate, Marks, Scene};
use crate::app::task::{BookTask, Material, Merged, Task};
use crate::book::{self, Book, Entry, Found, Ground, Keys, Move, Verdict, Way};
use crate::game::{Action, Colour, Game, Note, Point};
use crate::library::Cover;
use crate::record::Record;
use crate::store::opened::Contents;
use crate::store::{self, Settings};

pub enum Event {
    /// Goes this many moves back, or forward along the last line or else the commonest.
    Step(isize),
    /// A stone, or a pass. One that the book lacks is added.
    Play(Option<Point>),
    Comment(String),
    Label(String),
    /// Who wins here, in the user's judgement.
    Mark(Option<Colour>),
    /// Takes the last move out of the book.
    Delete,
    Undo,
    Redo,
    Search(String),
    ShowFound(usize),
    /// Sets the engine to work on this branch.
    Examine,
    /// Each acts on the engine's work, wherever that is.
    TogglePause,
    EndWork,
    Merge(Material),
    Rename(String),
    Remove,
    /// Whether the computer plays from this book.
    ToggleUse,
    /// Opens this branch on the study board.
    Study,
    FindPosition,
}

pub struct OpenBook {
    pub ledger: Ledger,
    /// The file that was just opened or merged, if any.
    pub contents: Arc<Contents>,
    /// The position shown is the one after `depth` moves of `line`.
    line: Way,
    depth: usize,
    pub game: Game,
    note: Note,
    aim: Aim,
    pub words: String,
    pub found: Vec<Found>,
    searching: Option<Pending<Vec<Found>>>,
    pub work: Option<Work>,
    /// Nothing can be edited meanwhile, as the merge would write over it.
    merging: Option<Pending<Result<Merged, Notice>>>,
    /// The positions that the last merge added, and the games that did not fit.
    pub merged: Option<(isize, usize)>,
    unfolding: Option<Pending<Game>>,
}

impl OpenBook {
    pub(super) fn new(cover: Cover, book: Book, contents: Arc<Contents>, cx: &Context) -> Self {
        let ledger = Ledger::new(cover, book, cx);
        let (line, depth, note, aim, words, found) = Default::default();
        let (searching, merging, merged, unfolding) = Default::default();
        let mut open = Self {
            game: ledger.book.game(&[]),
            work: ledger.book.work().map(Work::paused),
            ledger,
            contents,
            line,
            depth,
            note,
            aim,
            words,
            found,
            searching,
            merging,
            merged,
            unfolding,
        };
        open.look();
        open
    }

    pub fn way(&self) -> &[Option<Point>] {
        &self.line[..self.depth]
    }

    pub fn entry(&self) -> Option<&Entry> {
        self.ledger.book.get(self.keys().key())
    }

    /// The commonest first, and without mirror images.
    pub fn moves(&self) -> Vec<Move<'_>> {
        let mut moves = self.ledger.book.distinct_moves(self.game.state().board(), self.keys());
        moves.sort_by_key(|it| {
            let label = &it.entry.label;
            (std::cmp::Reverse(it.entry.games), label.is_empty(), label.len(), label)
        });
        moves
    }

    /// Whether it waits for a merge, or for its branch to become a study.
    pub fn is_busy(&self) -> bool {
        self.merging.is_some() || self.unfolding.is_some()
    }

    fn keys(&self) -> Keys {
        Keys::of(self.game.state())
    }

    pub(super) fn update(&mut self, event: Event, cx: &mut Context) -> Option<Nav> {
        (self.aim.rebuff, self.merged) = (None, None);
        let (book, way) = (self.ledger.book.clone(), self.way().to_vec());
        match event {
            Event::Step(by) => self.step(by),
            Event::ShowFound(index) => self.go_to(self.found.get(index)?.way.clone()),
            Event::Search(words) => {
                self.words = words;
                self.search(cx);
            }
            Event::Rename(name) => self.ledger.rename(name, cx),
            Event::ToggleUse => {
                let id = Some(self.ledger.cover.id.0);
                cx.settings.book = id.filter(|_| cx.settings.book != id);
                cx.ask_disk(store::Request::SaveSettings(cx.settings.clone()));
            }
            Event::Remove => return Some(Nav::RemoveBook(self.ledger.cover.clone())),
            Event::FindPosition => return Some(Nav::Push(Route::Find(self.game.clone().into()))),
            Event::Study => {
                self.unfolding = Some(cx.start(|to| Task::Book(BookTask::Unfold(book, way, to))));
            }
            _ if self.merging.is_some() => {}
            Event::Play(step) => self.play(step, cx),
            Event::Comment(comment) => self.write(|it| Entry { comment, ..it }, cx),
            Event::Label(label) => self.write(|it| Entry { label, ..it }, cx),
            Event::Mark(winner) => {
                let verdict = winner.map(|winner| Verdict { winner, ground: Ground::Hand });
                self.ledger.edit(&way, |it| Some(Entry { verdict, ..it }), cx);
            }
            Event::Delete => {
                let (_, before) = way.split_last()?;
                self.ledger.edit(&way, |_| None, cx);
                (self.line, self.depth) = (before.into(), before.len());
            }
            Event::Undo => self.ledger.undo(cx).into_iter().for_each(|way| self.go_to(way)),
            Event::Redo => self.ledger.redo(cx).into_iter().for_each(|way| self.go_to(way)),
            Event::Examine if self.work.as_ref().is_some_and(|it| it.left != Some(0)) => {}
            Event::Examine => self.work = Some(Work::begin(way, &mut self.ledger, cx)),
            Event::TogglePause => self.work.as_mut()?.toggle(&self.ledger, cx),
            Event::EndWork => self.work.take()?.end(&mut self.ledger, cx),
            Event::Merge(material) => {
                self.work.iter_mut().for_each(Work::pause);
                self.merging = Some(cx.start(|to| Task::Book(BookTask::Merge(book, material, to))));
            }
        }
        self.look();
        None
    }

    /// Brings the board up to date. It stops short of a move that is no longer in the book.
    fn look(&mut self) {
        self.depth = self.ledger.book.follows(self.way());
        self.game = self.ledger.book.game(self.way());
        let (keys, size) = (self.keys(), self.ledger.book.size);
        self.note = self.entry().map(|it| it.note(&keys, size)).unwrap_or_default();
    }

    fn go_to(&mut self, way: Way) {
        (self.depth, self.line) = (way.len(), way);
    }

    fn step(&mut self, by: isize) {
        self.depth = self.depth.saturating_add_signed(by.min(0));
        for _ in 0..by {
            if self.ledger.book.follows(&self.line) <= self.depth {
                let stones = self.moves().into_iter().filter_map(|it| it.step).next();
                let Some(point) = stones else { return };
                self.line.splice(self.depth.., [Some(point)]);
            }
            self.depth += 1;
            self.look();
        }
    }

    fn play(&mut self, step: Option<Point>, cx: &mut Context) {
        let action = book::action(step);
        let is_known = self.ledger.book.get(self.keys().after(action).key()).is_some();
        let is_free = step.is_none_or(|point| self.game.state().board().is_free(point));
        match self.game.state().allows(action) {
            Err(illegal) if !is_known || !is_free => return self.aim.rebuff = Some(illegal.into()),
            _ => cx.sound(Sound::Stone),
        }
        if self.line.get(self.depth) != Some(&step) {
            self.line.splice(self.depth.., [step]);
        }
        self.depth += 1;
        if !is_known {
            self.ledger.edit(&self.line[..self.depth], Some, cx);
        }
    }

    fn write(&mut self, edit: impl FnOnce(Entry) -> Entry, cx: &mut Context) {
        self.ledger.write(&self.line[..self.depth], edit, cx);
        self.search(cx);
    }

    fn search(&mut self, cx: &mut Context) {
        let (book, words) = (self.ledger.book.clone(), self.words.trim().to_owned());
        self.found.retain(|_| !words.is_empty());
        self.searching = (!words.is_empty())
            .then(|| cx.start(|to| Task::Book(BookTask::Search(book, words, to))));
    }
}

impl Behaviour for OpenBook {
    fn scene(&self, _: &Settings) -> Option<Scene<'_>> {
        let state = self.game.state();
        let mut marks = Marks::aiming(&self.aim, state);
        for Move { step, entry, .. } in self.ledger.book.moves(state.board(), self.keys()) {
            let Some(point) = step else { continue };
            let is_next = self.line.get(self.depth) == Some(&step);
            let wins = entry.verdict.map(|it| it.winner == state.turn());
            let is_covered = !entry.label.is_empty() || wins.is_some();
            if !entry.label.is_empty() {
                marks.labels.push((point, &entry.label));
            } else if let Some(wins) = wins {
                marks.fates.push((point, if wins { Fate::Holds } else { Fate::Loses }));
            }
            if is_next || !is_covered {
                marks.branches.push(Branch { point, is_next, is_covered });
            }
        }
        let is_bare = |point| marks.labels.iter().all(|it| it.0 != point);
        let labels: Vec<_> = self.note.labels.iter().filter(|it| is_bare(it.0)).collect();
        marks.labels.extend(labels.into_iter().map(|(point, text)| (point, text.as_str())));
        marks.shapes = self.note.marks.iter().map(|(point, &shape)| (point, shape)).collect();
        Some(Scene { game: &self.game, aim: Some(&self.aim), marks })
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Nav> {
        let point = self.aim.handle(input, self.game.state())?;
        self.update(Event::Play(Some(point)), cx)
    }

    fn escape(&mut self, cx: &mut Context) -> bool {
        let was_searching = !self.words.is_empty();
        self.aim.drop_keys()
            || self.merging.take().is_some()
            || self.unfolding.take().is_some()
            || was_searching && self.update(Event::Search(String::new()), cx).is_none()
    }

    fn hear(&mut self, reply: &mut Reply, cx: &mut Context) -> Option<Nav> {
        if let Some(found) = reply.settle(&mut self.searching) {
            self.found = found.unwrap_or_default();
        }
        self.work.iter_mut().for_each(|work| work.hear(reply, &mut self.ledger, cx));
        match reply.settle(&mut self.merging) {
            Some(Ok(Ok(Merged { revision, misfits, contents }))) => {
                self.contents = contents.into();
                self.merged = Some((revision.growth, misfits));
                self.ledger.revise(self.way().to_vec(), revision, cx);
                self.search(cx);
                self.look();
            }
            Some(Ok(Err(notice))) => cx.notices.show(notice),
            _ => {}
        }
        let game = reply.settle(&mut self.unfolding)?.ok()?;
        let record = Record { title: self.ledger.cover.name.clone(), ..Record::study(game) };
        Some(Nav::Push(Route::Copy(record.into(), None)))
    }

    fn standpoint(&self, _: Colour, _: &Settings) -> Option<Standpoint> {
        let book = Some(self.ledger.book.clone());
        Some(Standpoint { record: Record::study(self.game.clone()), book })
    }

    fn adopt(&mut self, moves: &[Action], cx: &mut Context) -> bool {
        let step = |action: &Action| match *action {
            Action::Place(point) => Some(Some(point)),
            action => action.is_move().then_some(None),
        };
        self.line.splice(self.depth.., moves.iter().filter_map(step));
        self.ledger.edit(&self.line, Some, cx);
        true
    }

    fn set_shown(&mut self, is_shown: bool, _: &mut Context) {
        (self.aim, self.unfolding) = Default::default();
        self.merging.take_if(|_| !is_shown);
        self.work.iter_mut().for_each(Work::pause);
    }
}
