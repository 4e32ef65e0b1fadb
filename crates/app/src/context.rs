//! What every screen and service may read and ask for.

use std::collections::VecDeque;
use std::time::Duration;

use gomoku_book::Book;
use gomoku_coach::progress::Progress;
use gomoku_library::{BookEdit, BookMetadata};
use gomoku_record::Record;
use gomoku_referee::Now;
use gomoku_rules::Action;
use gomoku_store::{GameId, Settings, StoreRequest};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::book_saves::BookSaves;
use crate::effect::{Effect, Effects, Sound};
use crate::notice::Notices;
use crate::pending::{Owner, Pending, Reply, ScreenId, Ticket};
use crate::recent::RecentGames;
use crate::task::Task;

/// Edits of a book that are typed within this time are saved together.
const TYPING_DELAY: Duration = Duration::from_secs(1);

/// The state that the whole app shares. It is passed to each handler as `cx`.
pub struct Context {
    pub settings: Settings,
    /// What the player has done with the coach: lessons, puzzles and reviewed games.
    pub progress: Progress,
    /// This window's copy of the latest saved games.
    pub recent: RecentGames,
    pub notices: Notices,
    pub book_saves: BookSaves,
    pub rng: StdRng,
    /// The time of the last event.
    pub now: Now,
    /// Whether there may be finished games that have not been reviewed.
    pub(crate) has_unreviewed_games: bool,
    pub(crate) effects: Effects,
    /// The commands that wait for the running handler to return.
    pub(crate) commands: VecDeque<Command>,
    /// Whose handler is running, and so gets the replies of the tasks that are started.
    owner: Owner,
}

/// What one screen or service needs of another. They never call each other: the app carries the
/// command out when the handler that gave it has returned.
pub(crate) enum Command {
    /// Leaves a game that was played out from a position, and adds its moves to the screen that the
    /// position came from. If that screen has no tree, they go into a copy of `record`.
    AdoptVariation {
        record: Box<Record>,
        moves: Vec<Action>,
    },
    /// Judges a game that the user has broken off, if it was a rated one.
    Adjudicate(Box<Record>),
    RemoveBook(BookMetadata),
    /// Closes the hidden screens that may hold this game, which the library has just changed or
    /// deleted. They would otherwise save their old copy over the change.
    ReleaseGame(GameId),
}

impl Context {
    pub(crate) fn new(settings: Settings, seed: u64, now: Now) -> Self {
        Self {
            settings,
            progress: Progress::default(),
            recent: RecentGames::default(),
            notices: Notices::default(),
            book_saves: BookSaves::default(),
            rng: StdRng::seed_from_u64(seed),
            now,
            has_unreviewed_games: false,
            effects: Effects::default(),
            commands: VecDeque::new(),
            // This names no screen. `for_owner` replaces it before any handler runs.
            owner: Owner::Screen(ScreenId::default()),
        }
    }

    /// Prepares the context for a handler of `owner`. The app passes it to every handler this way.
    pub(crate) fn for_owner(&mut self, owner: Owner) -> &mut Self {
        self.owner = owner;
        self
    }

    /// Starts the task that `make_task` builds around a *ticket*, through which the task replies.
    /// Dropping the returned [`Pending`] stops the task.
    pub(crate) fn start<T, Kind: Into<Task>>(
        &mut self,
        make_task: impl FnOnce(Ticket<T>) -> Kind,
    ) -> Pending<T> {
        self.effects.start(self.owner, make_task)
    }

    /// Starts a task that has no reply.
    pub(crate) fn start_without_reply(&mut self, task: impl Into<Task>) {
        self.effects.push(Effect::Start(Box::new(task.into())));
    }

    /// Leaves `command` for the app to carry out after this handler.
    pub(crate) fn command(&mut self, command: Command) {
        self.commands.push_back(command);
    }

    /// Sends `request` to the disk's thread, and applies it at once to the list of recent games.
    pub(crate) fn ask_disk(&mut self, request: StoreRequest) {
        // A played game that has ended is work for the background review.
        if let StoreRequest::SaveGame(_, record) | StoreRequest::SaveOnlineGame { record, .. } =
            &request
            && !record.study
            && record.result().is_some()
        {
            self.has_unreviewed_games = true;
        }
        self.recent.anticipate(&request, self.now.wall);
        self.effects.push(Effect::Disk(request));
    }

    /// Adds `progress` to what the player has done so far, here and on the disk.
    pub(crate) fn save_progress(&mut self, progress: Progress) {
        self.progress.merge(progress.clone());
        self.ask_disk(StoreRequest::SaveProgress(progress));
    }

    /// Saves one edit of a book, after a short delay if it `is_typed`. `metadata` and `book` are as
    /// they stand after the edit.
    pub(crate) fn save_book(
        &mut self,
        metadata: &BookMetadata,
        book: &Book,
        edit: BookEdit,
        is_typed: bool,
    ) {
        let delay = if is_typed { TYPING_DELAY } else { Duration::ZERO };
        self.book_saves.add(metadata.clone(), book.clone(), edit, self.now.instant + delay);
        self.save_due_books();
    }

    /// Saves the books' edits without waiting for more typing, and tries the refused ones again.
    pub(crate) fn save_books_now(&mut self) {
        self.book_saves.make_all_due(self.now.instant);
        self.save_due_books();
    }

    pub(crate) fn save_due_books(&mut self) {
        self.book_saves.start_due(self.now.instant, &mut self.effects);
    }

    pub(crate) fn on_book_saved(&mut self, reply: Reply) {
        self.book_saves.on_reply(reply, &mut self.notices);
        self.save_due_books();
    }

    /// Plays `sound`, unless sounds are off in the settings.
    pub(crate) fn sound(&mut self, sound: Sound) {
        if self.settings.sound {
            self.effects.push(Effect::Sound(sound));
        }
    }
}

/// How long it is until a clock with this much time `left` shows another second.
pub(crate) fn until_next_second(left: Duration) -> Duration {
    match left.subsec_nanos() {
        0 => Duration::from_secs(1),
        nanos => Duration::from_nanos(nanos.into()),
    }
}
