//! All the slow work that the app can ask for, as data. Each ticket's type is that of the replies.

use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use gomoku_book::{Book, BookLine, CommentMatch, ExaminationUpdate, Revision, SkipReason};
use gomoku_coach::analysis::{AnalysisUpdate, DeepSearch, StudyAnalysis};
use gomoku_coach::insight::{GameKey, OwnNames, ReviewedGame};
use gomoku_coach::position_graph::PositionGraph;
use gomoku_coach::problem::{self, Answer};
use gomoku_coach::puzzle::OwnProblems;
use gomoku_coach::{Hint, Judgement, Reason, Review};
use gomoku_engine::{SearchRequest, SolverResult};
use gomoku_library::{
    BookEdit, BookId, Collection, Cover, Dossier, Hits, ImportedId, LibraryError, Query, Removal,
    Report, Saved, Selection,
};
use gomoku_piskvork::{MoveRequest, OutsideEngineError, SearchInfo, TrialReport};
use gomoku_protocol::Envelope;
use gomoku_protocol::connection::News;
use gomoku_protocol::link::{Link, Nearby};
use gomoku_record::{ExportFormat, Heading, Losses, Record, WriteError};
use gomoku_rules::{Action, Computer, Game, Point, Rule, Size, State};
use gomoku_store::lessons::Lessons;
use gomoku_store::opened::{Contents, Games, Origin};
use gomoku_store::outside::Sight;
use gomoku_store::{Fault, Problem, SavedGame};

use super::Notice;
use super::pending::Ticket;

#[expect(clippy::large_enum_variant, reason = "it travels in a box")]
pub enum Task {
    FindMove(State, Computer, SearchRequest, Ticket<Thought>),
    /// Thinks on a person's time, for the same engine's next move.
    Ponder(State, Computer, Ticket<()>),
    /// The engine's process lives for as long as the first ticket is awaited.
    AskEngine(Ticket<()>, MoveRequest, Ticket<Thought>),
    TryEngine(PathBuf, Ticket<Result<TrialReport, OutsideEngineError>>),
    Survey(StudyAnalysis, Ticket<AnalysisUpdate>),
    Inquire(State, DeepSearch, Ticket<AnalysisUpdate>),
    Prove(State, Ticket<SolverResult>),

    Review(Game, Ticket<Reviewed>),
    Hint(State, Ticket<Option<Hint>>),
    /// Why this move loses by force, if it does.
    CheckMove(State, Point, Ticket<Option<Reason>>),
    /// Whether the computer takes the draw that the side to move offers.
    WeighDraw(State, Ticket<bool>),
    JudgeAttempt(problem::Problem, State, Action, Ticket<Answer>),
    RevealAnswer(problem::Problem, State, Ticket<Option<Point>>),
    ReviewBacklog(Backlog, Ticket<Marked>),
    Chart(Game, Ticket<PositionGraph>),
    ReadLessons(Ticket<Lessons>),
    ReadProblems(PathBuf, Rule, Ticket<Result<OwnProblems, Problem>>),

    Open(Origin, Rule, Ticket<Result<Opened, Problem>>),
    ReadAround(Arc<Contents>, usize, Ticket<Games>),
    Export(Record, ExportFormat, Ticket<Exported>),
    WriteBytes(PathBuf, Arc<[u8]>, Ticket<Result<(), Fault>>),
    WriteGames(PathBuf, Vec<Arc<Record>>, Ticket<Result<(), Fault>>),
    /// With this window's games, which the disk may lack.
    WriteSelection(PathBuf, Selection, Vec<SavedGame>, Ticket<Result<(), Fault>>),
    /// The second path is looked at if there is nothing at the first.
    Look(PathBuf, Option<PathBuf>, Ticket<Result<Sight, Fault>>),

    /// With the folder to start in. The reply is `None` if the system has no dialog.
    ShowDialog(Want, Option<PathBuf>, Ticket<Option<Vec<PathBuf>>>),
    /// Each replies `None` if the clipboard cannot be reached.
    Copy(Vec<Arc<Record>>, ExportFormat, Ticket<Option<()>>),
    CopyText(String, Ticket<Option<()>>),
    Paste(Ticket<Option<Origin>>),

    SearchLibrary(Search, Ticket<Hits>),
    /// Of the query's player.
    MakeDossier(Query, Vec<SavedGame>, Ticket<Result<Dossier, LibraryError>>),
    LoadImported(ImportedId, Ticket<Result<Record, LibraryError>>),
    EditLibrary(Edit, Ticket<Result<Option<Removal>, LibraryError>>),
    /// With the rule for games that name none.
    FillLibrary(Filling, Rule, Ticket<Filled>),
    /// See [`Library::forget`](gomoku_library::Library::forget).
    ForgetLibrary,
    Book(BookTask),

    /// Each of these four keeps its sockets open until its ticket is stopped. A host with no port
    /// given finds one.
    Host(Option<u16>, Ticket<HostNews>),
    /// With the table's port, its id and its player's name.
    Advertise(u16, String, String, Ticket<()>),
    FindTables(Ticket<Vec<Nearby>>),
    Connect(Link, Ticket<News>),
    /// On the connection that has this ticket.
    Send(Ticket<News>, Envelope),
}

pub enum HostNews {
    Listening(Hosted),
    /// The host goes on without what is damaged.
    Damage(String),
    /// With why it has stopped, or could not start.
    Failed(String),
}

pub struct Hosted {
    pub port: u16,
    /// Where other computers reach this one.
    pub addresses: Vec<Ipv4Addr>,
}

/// From a program whose turn it is.
pub enum Thought {
    /// Only from an outside engine.
    Talk(SearchInfo),
    Acted(Action),
    Failed(OutsideEngineError),
}

pub enum Reviewed {
    /// The step with this index. More will follow.
    Step(usize, Judgement),
    Whole(Review),
}

pub struct Backlog {
    pub names: OwnNames,
    /// This window's games, which the disk may lack.
    pub held: Vec<SavedGame>,
    pub known: BTreeSet<GameKey>,
}

pub enum Marked {
    /// So many games are still to come.
    Left(usize),
    Game(GameKey, ReviewedGame),
    Finished,
}

/// A file's bytes, and what they lack.
pub type Exported = Result<(Arc<[u8]>, Losses), WriteError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Want {
    File,
    Files,
    Folder,
    /// A place for a new file, with a name to suggest.
    Save(String),
}

pub struct Search {
    pub query: Query,
    pub page: usize,
    /// This window's games, which the disk may lack.
    pub held: Vec<SavedGame>,
    /// Whether the folder of games may have changed.
    pub refresh: bool,
}

pub enum Edit {
    Describe(ImportedId, Box<Heading>),
    Delete(ImportedId),
    Remove(Collection),
    RemoveBook(Cover),
    Restore(Removal),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Filling {
    Import(Vec<PathBuf>),
    Rebuild,
}

pub enum Filled {
    SoFar(Report),
    Finally(Report),
}

pub enum Opened {
    Games(Games, Contents),
    Book(Cover, Book, Contents),
}

pub type Shelved = Result<(Cover, Book), LibraryError>;

pub enum BookTask {
    List(Ticket<Result<Vec<Cover>, LibraryError>>),
    Open(BookSource, Ticket<Shelved>),
    /// With the cover and the book as they are after the edits.
    Edit(Cover, Book, Vec<BookEdit>, Ticket<Result<Saved, LibraryError>>),
    Export(Cover, Book, ExportFormat, Option<&'static encoding_rs::Encoding>, Ticket<Exported>),
    Merge(Book, Material, Ticket<Result<Merged, Notice>>),
    Search(Book, String, Ticket<Vec<CommentMatch>>),
    /// Makes a tree of the branch.
    Unfold(Book, BookLine, Ticket<Game>),
    Examine(Book, BookLine, Ticket<ExaminationUpdate>),
}

pub enum BookSource {
    Shelf(BookId),
    Imported(ImportedId),
    New(String, Rule, Size),
}

/// What can be merged into a book.
pub enum Material {
    File(PathBuf),
    Book(BookId),
    /// With this window's games.
    Games(Selection, Vec<SavedGame>),
}

pub struct Merged {
    pub revision: Revision,
    /// The games that were left out, whole or in part, by the reason.
    pub skipped: BTreeMap<SkipReason, usize>,
    /// Of the file, if it was one.
    pub contents: Contents,
}
