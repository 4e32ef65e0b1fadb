//! Opening books, in a real database. Most tests use the sample book "Flowers".
//!
//! Its lines are `h8 h9 i9 g7 j10`, `h8 h9 i9 i10` and `h8 i9 i7`, and the position after `h8 h9
//! i9` has the comment "Kagetsu, the flower". A book takes mirror images for one position, so many
//! tests play a mirror image of these lines. An *examination* is the engine's search for forced
//! wins.

mod saving;

use std::path::PathBuf;

use gomoku_app::Event;
use gomoku_app::screens::book::BookScreen;
use gomoku_app::screens::book::Change::{
    Comment, DeleteMove, Examine, MarkWinner, RaiseMove, Redo, SetRule, ToggleExamination, Undo,
};
use gomoku_app::screens::book::Event::{
    Change, Merge, Remove, SearchComments, ShowMatch, Step, ToggleUse,
};
use gomoku_app::screens::export::{self, ExportState};
use gomoku_app::screens::game::{GameMode, LocalEvent, RatingStatus, UnratedReason};
use gomoku_app::screens::{Nav, Route, Screen, analysis};
use gomoku_app::services::library::{self, RowAction};
use gomoku_app::task::{BookSource, BookTask, MergeSource, SearchTask, Task};
use gomoku_book::ExaminationUpdate;
use gomoku_book::testing::{line, sample_tree};
use gomoku_database::testing::{Home, tournament};
use gomoku_record::ExportFormat;
use gomoku_rules::testing::game;
use gomoku_rules::{Colour, Rule};
use gomoku_store::{FileOrText, Settings};

use crate::Rig;

fn sample_as_renlib() -> Vec<u8> {
    sample_tree().export(ExportFormat::Lib).unwrap().bytes
}

fn write_sample(home: &Home) -> PathBuf {
    home.write("Flowers.lib", sample_as_renlib())
}

impl Rig {
    /// Starts the app, and opens the sample book.
    fn with_book(home: Home) -> Self {
        let mut rig = Self::at(home, Settings { rule: Rule::Renju, ..Settings::default() });
        rig.open_book();
        rig
    }

    /// Leaves any screen, and opens the sample book from its file.
    fn open_book(&mut self) {
        let file = write_sample(&self.home);
        self.go(Nav::Home);
        self.send(Event::Open(FileOrText::file(file)));
        self.run_effects();
    }

    fn book(&self) -> &BookScreen {
        let Screen::Book(book) = self.app.screen() else { panic!("no book is open") };
        book
    }

    fn book_moves(&self) -> Vec<String> {
        self.book().moves().iter().map(|next| next.point.unwrap().to_string()).collect()
    }

    fn book_comment(&self) -> &str {
        &self.book().entry().unwrap().comment
    }

    /// Who the book says wins in the position shown.
    fn book_winner(&self) -> Option<Colour> {
        Some(self.book().entry()?.verdict?.winner)
    }

    fn book_positions(&self) -> usize {
        self.book().editor.metadata().positions
    }

    fn reply_as_examiner(&mut self, update: ExaminationUpdate) {
        let Some(Task::Book(BookTask::Examine { ticket, .. })) = self.held_tasks.last() else {
            panic!("nothing is being examined")
        };
        self.send(Event::Reply(ticket.reply(Ok(update))));
    }
}

fn black_wins_after(moves: &str) -> ExaminationUpdate {
    ExaminationUpdate::Position { line: line(moves), winner: Some(Colour::Black) }
}

#[test]
fn a_mirrored_line_finds_its_notes_and_an_edit_is_there_when_the_file_is_opened_again() {
    let mut rig = Rig::with_book(Home::new());
    let positions = rig.book_positions();

    // This is h8 h9 i9, mirrored in column h, so the book's g7 and i10 show as i7 and g10.
    rig.press("h8 h9 g9");
    assert_eq!(rig.book_comment(), "Kagetsu, the flower");
    assert_eq!(rig.book_moves(), ["i7", "g10"]);
    assert_eq!(rig.book_positions(), positions);

    // A new move and its comment are found by a search, after the book is opened again.
    rig.press("a1");
    for text in ["F", "Far", "Far off"] {
        rig.send(Change(Comment(text.into())));
    }
    rig.send_all([Change(Undo), Change(Redo)]);
    rig.open_book();
    rig.send(SearchComments("far OFF".into()));
    rig.run_effects();
    rig.send(ShowMatch(0));
    assert_eq!(rig.moves(), "h8 h9 g9 a1");
    assert_eq!(rig.book_positions(), positions + 1);

    // Deleting the move, and undoing that, keeps its comment.
    rig.send(Change(DeleteMove));
    assert_eq!(rig.moves(), "h8 h9 g9");
    assert_eq!(rig.book_positions(), positions);
    rig.send(Change(Undo));
    assert_eq!(rig.book_comment(), "Far off");
}

#[test]
fn an_examinations_results_decide_earlier_positions_and_it_goes_on_after_the_book_was_closed() {
    let mut rig = Rig::with_book(Home::new());
    rig.press("h8 i9");
    rig.send(Change(Examine));
    rig.reply_as_examiner(black_wins_after("h8 i9 i7"));

    // Opened again, the book has the examination, paused.
    rig.open_book();
    let examination = rig.book().examination.as_ref().unwrap();
    assert_eq!(examination.branch, line("h8 i9"));
    assert!(!examination.is_running());

    // This is an image of h8 i9, where Black can play the winning i7.
    rig.press("h8 g7");
    assert_eq!(rig.book_winner(), Some(Colour::Black));

    rig.send(Change(ToggleExamination));
    rig.reply_as_examiner(ExaminationUpdate::Finished);
    rig.open_book();
    assert!(rig.book().examination.is_none());
}

#[test]
fn games_and_books_are_merged_and_a_deleted_book_comes_back() {
    let mut rig = Rig::with_book(Home::with(&tournament()));
    let flowers = rig.book().editor.metadata().clone();

    // Three of the tournament's games reach this position. They make a new book, "Cup".
    rig.open(Route::Library);
    let cup = BookSource::New { name: "Cup".into(), rule: Rule::Renju, size: flowers.size };
    rig.send(library::Event::AddToBook(cup));
    rig.run_effects();
    rig.press("h8 h9 i9 g7");
    assert_eq!(rig.book().entry().unwrap().games, 3);
    assert_eq!(rig.book_comment(), "");

    // Merging "Flowers" into it brings the comment, and can be undone.
    let positions = rig.book_positions();
    rig.send(Merge(MergeSource::Book(flowers.id)));
    rig.run_effects();
    rig.send(Step(-1));
    assert_eq!(rig.book_comment(), "Kagetsu, the flower");
    rig.send(Change(Undo));
    assert_eq!(rig.book_positions(), positions);

    // "Cup" is removed and restored.
    let book_names = |rig: &Rig| -> Vec<String> {
        rig.app.library.books().iter().map(|book| book.name.clone()).collect()
    };
    rig.send(Remove);
    rig.run_effects();
    assert_eq!(book_names(&rig), ["Flowers"]);
    rig.send(Event::Restore);
    rig.run_effects();
    assert_eq!(book_names(&rig), ["Cup", "Flowers"]);
}

#[test]
fn merging_a_library_that_is_cut_short_says_so() {
    let mut rig = Rig::with_book(Home::new());
    let whole = sample_as_renlib();
    let file = rig.home.write("Cut.lib", &whole[..whole.len() - 2]);
    rig.send(Merge(MergeSource::File(file)));
    rig.run_effects();
    assert_eq!(rig.book().contents.name(), "Cut.lib");
    assert_eq!(rig.book().contents.issue_count, 1);
}

#[test]
fn the_computer_follows_the_chosen_book_and_shuns_its_lost_lines() {
    let mut rig = Rig::with_book(Home::new());
    // White's i9 is marked as lost, which leaves h9 or an image of it.
    rig.press("h8 i9");
    rig.send_all([Change(MarkWinner(Some(Colour::Black))), ToggleUse]);
    rig.open(Route::NewGame(GameMode::Computer));
    rig.press("h8");
    rig.run_effects();
    rig.wait_ms(5000);
    assert!(["h8 h9", "h8 i8"].contains(&rig.moves().as_str()), "{}", rig.moves());
    assert_eq!(
        rig.local_game().rating_status(&rig.app.cx),
        Some(RatingStatus::Unrated(Some(UnratedReason::Book)))
    );
    assert!(rig.move_searches().is_empty());

    // Once the game leaves the book, the engine searches.
    rig.press("a1");
    assert_eq!(rig.move_searches().len(), 1);
}

#[test]
fn a_game_sparred_from_a_book_is_added_to_it() {
    let mut rig = Rig::with_book(Home::new());
    rig.press("h8 i9");
    // The computer answers from the book, and the user's a1 is the new, fourth move.
    rig.spar(Colour::White);
    rig.wait_ms(5000);
    rig.press("a1");
    let played = rig.moves();
    rig.send(LocalEvent::Adopt);
    // This steps on to the end of the line.
    rig.send(Step(9));
    assert_eq!(rig.moves(), played);
    assert_eq!(rig.book().board.shown_line().len(), 4);
}

#[test]
fn the_users_order_of_moves_is_kept_and_becomes_the_main_line_of_the_export() {
    let mut rig = Rig::with_book(Home::new());
    rig.press("h8");
    assert_eq!(rig.book_moves(), ["h9", "i9"]);
    // Only the last of these has a move above it to swap with.
    rig.send_all([Change(RaiseMove(0)), Change(RaiseMove(2)), Change(RaiseMove(1))]);

    // Stepping to the end follows the first move of each list, as does the export.
    rig.open_book();
    rig.send(Step(9));
    rig.send(export::Event::Prepare(ExportFormat::Moves));
    rig.run_effects();
    assert_eq!(rig.moves(), "h8 i9 i7");
    let export = rig.book().export.as_ref().unwrap();
    let ExportState::Ready { bytes, .. } = &export.state else { panic!("it is not ready") };
    assert_eq!(String::from_utf8_lossy(bytes).trim(), "h8 i9 i7");
}

#[test]
fn a_new_rule_is_kept_and_ends_the_engines_proofs() {
    let mut rig = Rig::with_book(Home::new());
    assert!(rig.book().editor.metadata().rule_is_assumed);
    rig.press("h8 i9");
    rig.send(Change(Examine));
    rig.reply_as_examiner(black_wins_after("h8 i9 i7"));

    // The engine's win was proved under Renju, so the new rule drops it.
    rig.send(Change(SetRule(Rule::Freestyle)));
    assert_eq!(rig.book_winner(), None);
    assert_eq!(rig.book().board.game().start().rule(), Rule::Freestyle);

    rig.open_book();
    rig.press("h8 i9");
    let metadata = rig.book().editor.metadata();
    assert_eq!(rig.book_winner(), None);
    assert_eq!(metadata.rule, Rule::Freestyle);
    assert!(!metadata.rule_is_assumed);
}

#[test]
fn the_analysis_follows_the_position_but_not_the_typing() {
    let mut rig = Rig::with_book(Home::new());
    rig.send(analysis::Event::Toggle);
    rig.send_all([Step(2), Change(Comment("Here".into()))]);
    let stones_if_analysis = |task: &Task| match task {
        Task::Search(SearchTask::Analyse(job, _)) => {
            Some(job.request.state.board().stones().count())
        }
        _ => None,
    };
    let analysed: Vec<_> = rig.held_tasks.iter().filter_map(stones_if_analysis).collect();
    // One search was for the empty board, and one for two stones. The comment started none.
    assert_eq!(analysed, [0, 2]);
}

#[test]
fn a_book_that_a_search_by_position_found_opens_at_the_position() {
    let home = Home::new();
    home.import(write_sample(&home));
    let mut rig = Rig::at(home, Settings::default());
    // These are the stones of h8 h9 i9, turned by half a circle and in another order.
    rig.open(Route::Find(game(Rule::Renju, "g7 h7 h8").into()));
    rig.run_effects();
    rig.act_on_hit(0, RowAction::Open);
    rig.run_effects();
    assert_eq!(rig.book_comment(), "Kagetsu, the flower");
    assert_eq!(rig.moves(), "h8 h7 g7");
}
