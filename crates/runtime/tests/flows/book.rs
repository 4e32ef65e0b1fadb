//! Opening books, on a real shelf.

use gomoku_app::screens::book::Event::*;
use gomoku_app::screens::book::{BookScreen, BookToOpen};
use gomoku_app::screens::game::{self, RatingStatus};
use gomoku_app::services::library::{Event as Library, RowAction};
use gomoku_app::services::quit::Quitting;
use gomoku_app::task::{BookSource, BookTask, MergeSource};
use gomoku_book::testing::{line, sample_tree};
use gomoku_book::{Book, ExaminationUpdate};
use gomoku_database::testing::tournament;
use gomoku_library::BookMetadata;
use gomoku_record::ExportFormat;
use gomoku_rules::Rule;

use super::*;

impl Rig {
    fn with_book(home: Home) -> Self {
        let mut rig = Self::at(home, Settings { rule: Rule::Renju, ..Settings::default() });
        rig.open_book();
        rig
    }

    fn open_book(&mut self) {
        let file =
            self.home.write("Flowers.lib", sample_tree().export(ExportFormat::Lib).unwrap().bytes);
        self.go(Nav::Home);
        self.send(Event::Open(FileOrText::file(file)));
        self.work();
    }

    fn book(&self) -> &BookScreen {
        let Screen::Book(book) = self.app.screen() else { panic!("no book is open") };
        book
    }

    fn book_moves(&self) -> Vec<String> {
        self.book().moves().iter().map(|it| it.point.unwrap().to_string()).collect()
    }

    fn winner(&self) -> Option<Colour> {
        Some(self.book().entry()?.verdict?.winner)
    }

    fn positions(&self) -> usize {
        self.book().ledger.metadata.positions
    }

    fn examined(&mut self, news: ExaminationUpdate) {
        let Some(Task::Book(BookTask::Examine { ticket, .. })) = self.held.last() else { panic!() };
        self.send(Event::Reply(ticket.reply(Ok(news))));
    }
}

#[test]
fn a_mirrored_line_finds_its_notes_and_an_edit_is_there_when_the_file_is_opened_again() {
    let mut rig = Rig::with_book(Home::new());
    let before = rig.positions();
    rig.press("h8 h9 g9");
    assert_eq!(rig.book().entry().unwrap().comment, "Kagetsu, the flower");
    assert_eq!((rig.book_moves().join(" "), rig.positions()), ("i7 g10".into(), before));
    rig.press("a1");
    rig.act(["F", "Far", "Far off"].map(|text| Comment(text.into())));
    rig.act([Undo, Redo]);
    rig.open_book();
    rig.send(Search("far OFF".into()));
    rig.work();
    rig.send(ShowFound(0));
    assert_eq!((&*rig.moves(), rig.positions()), ("h8 h9 g9 a1", before + 1));
    rig.send(Delete);
    assert_eq!((&*rig.moves(), rig.positions()), ("h8 h9 g9", before));
    rig.act([Undo]);
    assert_eq!(rig.book().entry().unwrap().comment, "Far off");
}

#[test]
fn the_engines_work_is_backed_up_and_goes_on_after_the_book_was_closed() {
    let mut rig = Rig::with_book(Home::new());
    rig.press("h8 i9");
    rig.send(Examine);
    rig.examined(ExaminationUpdate::Position {
        line: line("h8 i9 i7"),
        winner: Some(Colour::Black),
    });
    rig.open_book();
    let work = rig.book().work.as_ref().unwrap();
    assert_eq!((&work.start, work.is_running()), (&line("h8 i9"), false));
    rig.press("h8 g7");
    assert_eq!(rig.winner(), Some(Colour::Black));
    rig.send(TogglePause);
    rig.examined(ExaminationUpdate::Finished);
    rig.open_book();
    assert!(rig.book().work.is_none());
}

#[test]
fn games_and_books_are_merged_and_a_deleted_book_comes_back() {
    let mut rig = Rig::with_book(Home::with(&tournament()));
    let (flowers, size) = (rig.book().ledger.metadata.id, rig.book().ledger.metadata.size);
    rig.open(Route::Library);
    rig.send(Library::AddToBook(BookSource::New { name: "Cup".into(), rule: Rule::Renju, size }));
    rig.work();
    rig.press("h8 h9 i9 g7");
    assert_eq!(rig.book().entry().map(|it| (it.games, &*it.comment)), Some((3, "")));
    let before = rig.positions();
    rig.send(Merge(MergeSource::Book(flowers)));
    rig.work();
    rig.send(Step(-1));
    assert_eq!(rig.book().entry().unwrap().comment, "Kagetsu, the flower");
    rig.act([Undo]);
    assert_eq!(rig.positions(), before);

    let names =
        |rig: &Rig| Vec::from_iter(rig.app.library.shelf.books.iter().map(|it| it.name.clone()));
    rig.send(Remove);
    rig.work();
    assert_eq!(names(&rig), ["Flowers"]);
    rig.send(Event::Restore);
    rig.work();
    assert_eq!(names(&rig), ["Cup", "Flowers"]);
}

#[test]
fn an_edit_that_the_disk_refused_is_saved_with_the_next() {
    let mut rig = Rig::with_book(Home::new());
    let shelf = rusqlite::Connection::open(rig.home.folders().books()).unwrap();
    shelf.execute_batch("PRAGMA user_version = 99").unwrap();
    rig.press("a1");
    rig.work();
    assert!(matches!(rig.notices(), [Notice::BookNotSaved(_)]));
    shelf.execute_batch("PRAGMA user_version = 2").unwrap();
    rig.press("b2");
    rig.work();
    assert!(rig.notices().is_empty());
    rig.open_book();
    rig.act([Play(Some(point("a1"))), Step(1)]);
    assert_eq!((&*rig.moves(), rig.book().ledger.can_undo()), ("a1 b2", false));
}

#[test]
fn a_refused_edit_outlives_its_screen_and_holds_up_quitting_until_it_is_saved() {
    let mut rig = Rig::with_book(Home::new());
    let (before, shelf) = (rig.positions(), rig.home.folders().books());
    let shelf = rusqlite::Connection::open(shelf).unwrap();
    shelf.execute_batch("PRAGMA user_version = 99").unwrap();
    rig.press("a1 b2");
    rig.work();
    let metadata = BookMetadata { positions: before, ..rig.book().ledger.metadata.clone() };
    rig.go(Nav::Home);
    rig.open(Route::Book(BookToOpen::new(metadata, Book::from_record(&sample_tree())).into()));
    assert_eq!(rig.positions(), before + 2);
    rig.send(Event::Quit);
    rig.work();
    assert!(
        matches!(rig.app.quitting, Quitting::WaitingForBooks)
            && rig.app.cx.book_saves.failure().is_some()
    );
    shelf.execute_batch("PRAGMA user_version = 2").unwrap();
    rig.send(Event::Quit);
    rig.work();
    assert!(matches!(rig.app.quitting, Quitting::No));
    assert_eq!(Rig::with_book(rig.home).positions(), before + 2);
}

#[test]
fn merging_a_library_that_is_cut_short_says_so() {
    let mut rig = Rig::with_book(Home::new());
    let whole = sample_tree().export(ExportFormat::Lib).unwrap().bytes;
    let file = rig.home.write("Cut.lib", &whole[..whole.len() - 2]);
    rig.send(Merge(MergeSource::File(file)));
    rig.work();
    let contents = &rig.book().contents;
    assert_eq!((&*contents.name(), contents.issue_count), ("Cut.lib", 1));
}

#[test]
fn the_computer_follows_the_chosen_book_and_shuns_its_lost_lines() {
    let mut rig = Rig::with_book(Home::new());
    rig.press("h8 i9");
    rig.act([Mark(Some(Colour::Black)), ToggleUse]);
    rig.open(Route::NewGame(GameMode::Computer));
    rig.press("h8");
    rig.work();
    rig.wait(5000);
    assert!(["h8 h9", "h8 i8"].contains(&&*rig.moves()), "{}", rig.moves());
    assert_eq!(
        rig.local_game().rating_status(&rig.app.cx.settings),
        Some(RatingStatus::Unrated(Some(game::UnratedReason::Book)))
    );
    assert!(rig.searches().is_empty());
    rig.press("a1");
    assert_eq!(rig.searches().len(), 1);
}

#[test]
fn a_game_sparred_from_a_book_is_added_to_it() {
    let mut rig = Rig::with_book(Home::new());
    rig.press("h8 i9");
    rig.spar(Colour::White);
    rig.wait(5000);
    rig.press("a1");
    let played = rig.moves();
    rig.send(game::LocalEvent::Adopt);
    rig.send(Step(9));
    assert_eq!((rig.moves(), rig.book().shown_line().len()), (played, 4));
}

#[test]
fn typing_is_saved_once_a_second_and_not_for_each_key() {
    let mut rig = Rig::with_book(Home::new());
    let stored = |rig: &Rig| {
        let book = rig.home.library().book_named("Flowers").unwrap().unwrap().book;
        gomoku_book::testing::entry_at(&book, "h8").unwrap().comment.clone()
    };
    rig.press("h8");
    rig.act(["O", "On", "One"].map(|text| Comment(text.into())));
    rig.work();
    assert_eq!(stored(&rig), "");
    rig.wait(1000);
    rig.work();
    assert_eq!((&*stored(&rig), rig.app.deadline()), ("One", None));
}

#[test]
fn the_users_order_of_moves_is_kept_and_becomes_the_main_line_of_the_export() {
    let mut rig = Rig::with_book(Home::new());
    rig.press("h8");
    assert_eq!(rig.book_moves(), ["h9", "i9"]);
    rig.act([Raise(0), Raise(2), Raise(1)]);
    rig.open_book();
    rig.act([Step(9), Prepare(ExportFormat::Moves, None)]);
    rig.work();
    let made = rig.book().export.as_ref().unwrap().made.as_ref().unwrap().as_ref().unwrap();
    assert_eq!((&*rig.moves(), String::from_utf8_lossy(&made.0).trim()), ("h8 i9 i7", "h8 i9 i7"));
}

#[test]
fn a_new_rule_is_kept_and_ends_the_engines_proofs() {
    let mut rig = Rig::with_book(Home::new());
    assert!(rig.book().ledger.metadata.rule_is_assumed);
    rig.press("h8 i9");
    rig.send(Examine);
    rig.examined(ExaminationUpdate::Position {
        line: line("h8 i9 i7"),
        winner: Some(Colour::Black),
    });
    rig.send(SetRule(Rule::Freestyle));
    assert_eq!((rig.winner(), rig.book().game().start().rule()), (None, Rule::Freestyle));
    rig.open_book();
    rig.press("h8 i9");
    let metadata = &rig.book().ledger.metadata;
    assert_eq!(
        (rig.winner(), metadata.rule, metadata.rule_is_assumed),
        (None, Rule::Freestyle, false)
    );
}

#[test]
fn the_analysis_follows_the_position_but_not_the_typing() {
    use gomoku_app::screens::study::analysis::Event::Toggle;
    let mut rig = Rig::with_book(Home::new());
    let surveyed = |rig: &Rig| {
        let stones = |task: &Task| match task {
            Task::Search(SearchTask::Analyse(job, _)) => {
                Some(job.survey.state.board().stones().count())
            }
            _ => None,
        };
        Vec::from_iter(rig.held.iter().filter_map(stones))
    };
    rig.act([Analysis(Toggle), Step(2), Comment("Here".into())]);
    assert_eq!(surveyed(&rig), [0, 2]);
}

#[test]
fn a_book_that_a_search_by_position_found_opens_at_the_position() {
    let home = Home::new();
    home.import(home.write("Flowers.lib", sample_tree().export(ExportFormat::Lib).unwrap().bytes));
    let mut rig = Rig::at(home, Settings::default());
    rig.open(Route::Find(gomoku_rules::testing::game(Rule::Renju, "g7 h7 h8").into()));
    rig.work();
    let key = rig.app.library.hits.as_ref().unwrap().games[0].location.clone();
    rig.send(Library::Act(key, RowAction::Open));
    rig.work();
    assert_eq!(rig.book().entry().unwrap().comment, "Kagetsu, the flower");
    assert_eq!(rig.moves(), "h8 h7 g7");
}

#[test]
fn an_imported_game_and_its_annotated_copy_are_one_game() {
    let mut rig = Rig::at(Home::with(&tournament()), Settings::default());
    let counts = |rig: &mut Rig| {
        rig.go(Nav::Home);
        rig.open(Route::Find(gomoku_rules::testing::game(Rule::Renju, "h8").into()));
        rig.work();
        let hits = rig.app.library.hits.clone().unwrap();
        (
            (hits.listed, hits.results, hits.next_moves),
            hits.own_games,
            hits.games[0].location.clone(),
        )
    };
    let (before, _, key) = counts(&mut rig);
    rig.send(Library::Act(key, RowAction::Open));
    rig.work();
    rig.send(gomoku_app::screens::study::Event::Comment("Mine".into()));
    rig.work();
    let (after, own_games, _) = counts(&mut rig);
    assert_eq!((after, own_games), (before, 1));
}
