//! Carries out the app's effects on other threads, and posts the replies back as events.

mod bare;
mod books;
pub mod client;
mod coaching;
mod disk;
mod hosting;
mod worker;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

pub use bare::BareSystem;
use gomoku_app::pending::{Pending, Ticket};
use gomoku_app::task::{
    Edit, Filled, Filling, HostNews, Marked, Reviewed, Search, Task, Thought, Want,
};
use gomoku_app::{Effect, Event, Sound};
use gomoku_coach::Hint;
use gomoku_coach::analysis::{self, AnalysisUpdate};
use gomoku_coach::position_graph::PositionGraph;
use gomoku_engine::{Engine, Stop};
use gomoku_host::server::Network;
use gomoku_library::{Library, Removal, Shelf};
use gomoku_piskvork::{MoveRequest, Supervisor};
use gomoku_protocol::Envelope;
use gomoku_protocol::connection::News;
use gomoku_protocol::link::Nearby;
use gomoku_record::{ExportFormat, ExportedFile, ReadHints};
use gomoku_store::opened::Origin;
use gomoku_store::outside::{self, Sight};
use gomoku_store::{Fault, Folders, Request, Store, lessons};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use worker::{Joined, Post, Worker, alone};

/// A sound that is later than this is worse than none.
const LATE_SOUND: Duration = Duration::from_millis(500);

/// What only the desktop around the window can do. Any of it may block.
pub trait System: Send + Sync {
    /// No paths if the user cancels, and `None` if there is no dialog.
    fn pick(&self, want: Want, folder: Option<PathBuf>) -> Option<Vec<PathBuf>>;
    /// Each is `None` if the clipboard cannot be reached.
    fn copy(&self, text: String) -> Option<()>;
    fn paste(&self) -> Option<Origin>;
    /// Always called from the same thread.
    fn play(&self, sound: Sound);
    /// Such as `zh-CN`.
    fn locale(&self) -> String;
    /// The networks that this computer is on, the likeliest to be a friend's first.
    fn networks(&self) -> Vec<Network>;
    /// Each goes on until `stop` is raised.
    fn advertise(&self, port: u16, game: &str, name: &str, stop: &Stop);
    fn find_tables(&self, stop: &Stop, tell: &dyn Fn(Vec<Nearby>));
}

/// Dropping it waits for the last save, the last edit of the library, and the host to close its
/// database. An import is safe to cut off.
pub struct Runtime {
    post: Post,
    folders: Folders,
    system: Arc<dyn System>,
    player: Worker<Engine>,
    analyst: Worker<Engine>,
    speaker: Worker<()>,
    /// Each outside engine, until the app lets go of it.
    engines: Vec<(Ticket<()>, Worker<Supervisor>)>,
    /// One thread, so that a new host waits for the old one's port and database.
    host: Worker<()>,
    stop_hosting: Stop,
    connections: Vec<(Ticket<News>, UnboundedSender<Envelope>)>,
    librarian: Worker<Library>,
    /// The books have a thread of their own, so that an edit waits for no search.
    shelver: Worker<Library>,
    disk: Sender<(Request, Post)>,
    /// Last, so that their queues are closed first.
    _writers: Joined,
}

impl Runtime {
    pub fn new(
        folders: Folders,
        store: Store,
        system: Arc<dyn System>,
        send: impl Fn(Event) + Clone + Send + Sync + 'static,
    ) -> Self {
        let post = || Post { send: Arc::new(send.clone()), crash_log: folders.crash_log().0 };
        let [mut librarian, mut shelver] = [folders.clone(), folders.clone()]
            .map(|home| Worker::spawn(move || Library::new(home.clone())));
        let (disk, saver) = disk::spawn(store, post());
        let mut host = Worker::spawn(|| ());
        let writers = [librarian.thread.take(), shelver.thread.take(), host.thread.take()];
        Self {
            _writers: Joined(writers.into_iter().flatten().chain([saver]).collect()),
            player: Worker::spawn(|| Engine::new(16 << 20)),
            analyst: Worker::spawn(|| Engine::new(32 << 20)),
            speaker: Worker::spawn(|| ()),
            engines: Vec::new(),
            host,
            stop_hosting: Stop::default(),
            connections: Vec::new(),
            librarian,
            shelver,
            disk,
            post: post(),
            folders,
            system,
        }
    }

    /// Says whether the app goes on.
    pub fn run(&mut self, effects: impl IntoIterator<Item = Effect>) -> bool {
        self.engines.retain(|(life, _)| life.is_awaited());
        let mut goes_on = true;
        for effect in effects {
            match effect {
                Effect::Start(task) => self.start(*task),
                // The thread lives as long as this sender.
                Effect::Disk(request) => drop(self.disk.send((request, self.post.clone()))),
                Effect::Sound(sound) => {
                    let (system, asked) = (self.system.clone(), Instant::now());
                    let play = move || (asked.elapsed() < LATE_SOUND).then(|| system.play(sound));
                    self.speaker.run(self.to(Pending::new().ticket()), move |_, _, _| play());
                }
                Effect::Quit => goes_on = false,
            }
        }
        // Only now, so that a last message is sent first.
        self.connections.retain(|(life, _)| life.is_awaited());
        goes_on
    }

    /// Whether all that was asked for is done and posted.
    pub fn is_idle(&self) -> bool {
        Arc::strong_count(&self.post.send) == 1
    }

    fn to<T>(&self, ticket: Ticket<T>) -> (Ticket<T>, Post) {
        (ticket, self.post.clone())
    }

    fn start(&mut self, task: Task) {
        let (system, folders) = (self.system.clone(), self.folders.clone());
        match task {
            Task::FindMove(state, computer, request, it) => {
                self.player.run(self.to(it), move |engine, stop, _| {
                    Thought::Acted(engine.choose_action(
                        &state,
                        Some(computer.level),
                        request,
                        stop,
                    ))
                })
            }
            Task::Ponder(state, computer, it) => {
                self.player.run(self.to(it), move |engine, stop, _| {
                    engine.ponder(
                        &state,
                        &gomoku_engine::SearchRequest::for_pondering(computer),
                        stop,
                    )
                })
            }
            Task::AskEngine(life, request, it) => {
                let known =
                    self.engines.extract_if(.., |(other, _)| other.is_twin_of(&life)).next();
                let worker = known.map_or_else(|| Worker::spawn(Supervisor::default), |it| it.1);
                worker.run(self.to(it), move |engine, stop, tell| {
                    consult(engine, &request, stop, tell)
                });
                self.engines.push((life, worker));
            }
            Task::TryEngine(path, it) => {
                alone(self.to(it), move |stop| gomoku_piskvork::try_out(&path, stop))
            }
            Task::Survey(survey, it) => self.analyst.run(self.to(it), move |engine, stop, tell| {
                if !stop.is_raised() {
                    survey.run(engine, stop, tell);
                }
                AnalysisUpdate::Finished
            }),
            Task::Inquire(state, inquiry, it) => {
                Worker::spawn(|| ()).run(self.to(it), move |(), stop, tell| {
                    inquiry.run(&state, stop, tell);
                    AnalysisUpdate::Finished
                })
            }
            Task::Prove(state, it) => {
                alone(self.to(it), move |stop| analysis::find_forced_win(&state, stop))
            }

            Task::Review(game, it) => Worker::spawn(move || folders.reviews()).run(
                self.to(it),
                move |reviews, stop, tell| {
                    let report = |at, it: &_| tell(Reviewed::Step(at, Clone::clone(it)));
                    Reviewed::Whole(coaching::review(
                        (reviews, Engine::cores()),
                        &game,
                        stop,
                        report,
                    ))
                },
            ),
            Task::Hint(state, it) => alone(self.to(it), move |stop| Hint::find(&state, stop)),
            Task::CheckMove(state, point, it) => {
                alone(self.to(it), move |stop| gomoku_coach::why_move_loses(&state, point, stop))
            }
            Task::WeighDraw(state, it) => {
                alone(self.to(it), move |stop| gomoku_coach::accepts_draw(&state, stop))
            }
            Task::JudgeAttempt(problem, state, action, it) => {
                alone(self.to(it), move |stop| problem.answer(&state, action, stop))
            }
            Task::RevealAnswer(problem, state, it) => {
                alone(self.to(it), move |stop| problem.reveal(&state, stop))
            }
            Task::ReviewBacklog(backlog, it) => {
                Worker::spawn(|| ()).run(self.to(it), move |(), stop, tell| {
                    coaching::review_backlog(&folders, &backlog, stop, tell);
                    Marked::Finished
                })
            }
            Task::Chart(game, it) => alone(self.to(it), move |_| PositionGraph::of(game)),
            Task::ReadLessons(it) => {
                alone(self.to(it), move |_| lessons::read_all(&folders.lessons()))
            }
            Task::ReadProblems(path, rule, it) => {
                alone(self.to(it), move |stop| coaching::read_problems(path, rule, stop))
            }

            Task::Open(origin, rule, it) => alone(self.to(it), move |stop| {
                books::open(&Shelf(folders.books()), origin, rule, stop)
            }),
            Task::ReadAround(contents, index, it) => {
                alone(self.to(it), move |stop| contents.around(index, stop))
            }
            Task::Export(record, target, it) => alone(self.to(it), move |_| {
                record.export(target).map(|ExportedFile { bytes, losses }| (bytes.into(), losses))
            }),
            Task::WriteBytes(path, bytes, it) => {
                alone(self.to(it), move |_| Ok(outside::write(&path, &bytes)?))
            }
            Task::WriteGames(path, games, it) => alone(self.to(it), move |_| {
                let bytes = gomoku_record::export_all(&games, ExportFormat::Ron)
                    .map_err(std::io::Error::other)?;
                Ok(outside::write(&path, &bytes)?)
            }),
            Task::Look(path, otherwise, it) => alone(self.to(it), move |_| look(&path, otherwise)),

            Task::ShowDialog(want, folder, it) => {
                alone(self.to(it), move |_| system.pick(want, folder))
            }
            Task::Copy(games, target, it) => alone(self.to(it), move |_| {
                system
                    .copy(String::from_utf8(gomoku_record::export_all(&games, target).ok()?).ok()?)
            }),
            Task::CopyText(text, it) => alone(self.to(it), move |_| system.copy(text)),
            Task::Paste(it) => alone(self.to(it), move |_| system.paste()),

            Task::SearchLibrary(Search { query, page, held, refresh }, it) => {
                self.librarian.run(self.to(it), move |library, _, _| {
                    if refresh {
                        library.refresh();
                    }
                    library.search(&query, page, &held)
                })
            }
            Task::MakeDossier(query, held, it) => self
                .librarian
                .run(self.to(it), move |library, stop, _| library.dossier(query, &held, stop)),
            Task::WriteSelection(path, selection, held, it) => {
                self.librarian.run(self.to(it), move |library, stop, _| {
                    let target = ExportFormat::for_path(&path).unwrap_or(ExportFormat::Sgf);
                    let bytes = library.export((&selection, &held), target, stop)?;
                    // Part of a selection must not pass for all of it.
                    if stop.is_raised() { Ok(()) } else { Ok(outside::write(&path, &bytes)?) }
                })
            }
            Task::Book(task) => self.start_on_book(task),
            Task::LoadImported(id, it) => {
                self.librarian.run(self.to(it), move |library, _, _| library.load(id))
            }
            Task::EditLibrary(edit, it) => {
                self.librarian.run(self.to(it), |library, _, _| match edit {
                    Edit::Describe(id, heading) => library.describe_as(id, &heading).map(|()| None),
                    Edit::RemoveBook(cover) => library
                        .shelf()
                        .set_removed(cover.id, true)
                        .map(|()| Some(Removal::Book(cover))),
                    Edit::Delete(id) => library.delete(id).map(Some),
                    Edit::Remove(collection) => library.remove(collection).map(Some),
                    Edit::Restore(removal) => library.restore(&removal).map(|()| None),
                })
            }
            Task::FillLibrary(filling, rule, it) => {
                Worker::spawn(move || Library::new(folders.clone())).run(
                    self.to(it),
                    move |library, stop, tell| {
                        let tell =
                            |report: &gomoku_library::Report| tell(Filled::SoFar(report.clone()));
                        Filled::Finally(match filling {
                            Filling::Import(paths) => {
                                let hints =
                                    ReadHints { usual_rule: Some(rule), ..ReadHints::default() };
                                library.import(&paths, hints, stop, tell)
                            }
                            Filling::Rebuild => library.rebuild(stop, tell),
                        })
                    },
                )
            }
            Task::ForgetLibrary => self
                .librarian
                .run(self.to(Pending::new().ticket()), |library, _, _| library.forget()),

            Task::Host(port, it) => {
                self.stop_hosting = it.stop.clone();
                self.host.run(self.to(it), move |(), stop, tell| {
                    let served =
                        hosting::serve(&folders.hosted(), port, system.networks(), stop, tell);
                    HostNews::Failed(
                        served.err().map(|error| error.to_string()).unwrap_or_default(),
                    )
                })
            }
            Task::Advertise(port, game, name, it) => {
                alone(self.to(it), move |stop| system.advertise(port, &game, &name, stop))
            }
            Task::FindTables(it) => Worker::spawn(|| ()).run(self.to(it), move |(), stop, tell| {
                system.find_tables(stop, tell);
                Vec::new()
            }),
            Task::Connect(link, it) => {
                let (asks, waiting) = unbounded_channel();
                self.connections.push((it.twin(), asks));
                Worker::spawn(|| ())
                    .run(self.to(it), move |(), _, tell| client::run(&link, waiting, tell));
            }
            Task::Send(life, ask) => {
                let connection = self.connections.iter().find(|(other, _)| other.is_twin_of(&life));
                connection.map(|(_, asks)| asks.send(ask));
            }
        }
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.stop_hosting.raise();
    }
}

fn look(path: &Path, otherwise: Option<PathBuf>) -> Result<Sight, Fault> {
    match (outside::look(path), otherwise) {
        (Ok(Sight::Room(_)), Some(other)) => outside::look(&other),
        (sight, _) => sight,
    }
}

fn consult(
    engine: &mut Supervisor,
    request: &MoveRequest,
    stop: &Stop,
    tell: &dyn Fn(Thought),
) -> Thought {
    if stop.is_raised() {
        return Thought::Talk(Default::default());
    }
    let answer = engine.ask(request, stop, &|talk| tell(Thought::Talk(talk)));
    answer.map_or_else(Thought::Failed, Thought::Acted)
}
