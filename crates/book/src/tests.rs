use std::cell::RefCell;

use gomoku_engine::Stop;
use gomoku_record::{ExportFormat, ExportedFile, ReadHints, Record, Source};
use gomoku_rules::testing::{game, point, state};
use gomoku_rules::{Colour, Symmetry};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;
use crate::testing::{entry_at, line, sample_tree};

fn with(mut book: Book, records: &[Record], extent: MergeAs) -> Book {
    let mut change = BookChange::default();
    assert!(records.iter().all(|record| book.merge_record(&mut change, record, extent).is_none()));
    book.apply(book.back_up_verdicts(change).into());
    book
}

fn empty() -> Book {
    Book::new(Rule::Renju, Size::DEFAULT)
}

fn book() -> Book {
    with(empty(), &[sample_tree()], MergeAs::Tree)
}

fn moves(book: &Book, moves: &str) -> Vec<String> {
    let state = state(Rule::Renju, moves);
    let moves = book.distinct_moves(state.board(), SymmetryKeys::of(&state));
    moves.iter().map(|it| format!("{}{}", it.point.unwrap(), it.entry.label)).collect()
}

fn mark(book: &mut Book, moves: &str, winner: Option<Colour>) {
    let verdict = winner.map(|winner| BookVerdict { winner, source: VerdictSource::Hand });
    book.apply(book.edit(&line(moves), |entry| Some(BookEntry { verdict, ..entry })).into());
}

fn winner(book: &Book, moves: &str) -> Option<Colour> {
    Some(entry_at(book, moves)?.verdict?.winner)
}

#[test]
fn a_library_gives_the_same_book_as_its_tree() {
    let more = "(;GM[4]SZ[15]C[Start];B[hh](;W[hg]TR[hg];B[ig]C[One];W[jf]LB[aa:x];B[];W[bb]C[Far])
        (;W[jf]LB[ig:y];B[ig];W[hg]C[Two])(;W[ih];B[ig]C[Three]))";
    let more = Source::new(more.into(), ReadHints::default()).unwrap().games().next().unwrap();
    for record in [sample_tree(), more.unwrap().record] {
        let bytes = record.export(ExportFormat::Lib).unwrap().bytes;
        let RenlibBook { book, warnings, .. } =
            read_renlib(&bytes, None, Rule::Renju).unwrap().unwrap();
        let entries =
            |book: &Book| PositionMap::from_iter(book.entries().map(|it| (it.0, it.1.clone())));
        assert_eq!(entries(&book), entries(&Book::from_record(&record)));
        assert!(warnings.is_empty());
    }
    let line = Record::study(game(Rule::Renju, "h8 h9")).export(ExportFormat::Lib).unwrap().bytes;
    assert!(read_renlib(&line, None, Rule::Renju).unwrap().is_none());
}

#[test]
fn any_turn_of_the_board_and_any_order_of_moves_finds_the_same_branch() {
    let book = book();
    assert!(is_book(&sample_tree()) && !is_book(&Record::study(game(Rule::Renju, "h8 h9"))));
    for symmetry in Symmetry::all() {
        let turned = |at| symmetry.apply(point(at), Size::DEFAULT);
        let line = ["h8", "h9", "i9"].map(|at| turned(at).to_string()).join(" ");
        assert_eq!(entry_at(&book, &line).unwrap().comment, "Kagetsu, the flower");
        assert!(moves(&book, &line).contains(&format!("{}x", turned("g7"))));
    }
    assert!(
        entry_at(&book, "j10 g7 i9 h9 h8").is_some()
            && entry_at(&book, "h8 h9 i9 g7 j11").is_none()
    );
    assert_eq!(moves(&book, "h8"), ["h9", "i9"]);
    let keys = SymmetryKeys::of(&state(Rule::Renju, "h8 h7"));
    let note = book.get(keys.key()).unwrap().note(&keys, book.size);
    assert!(matches!(Vec::from_iter(note.labels.iter())[..], [(at, _)] if at.row() == 0));
    assert_eq!(
        book.revision(book.edit(&line("h8 h9 g9"), Some)).growth,
        0,
        "a mirror image is no new move"
    );
}

#[test]
fn verdicts_are_backed_up_until_a_new_move_opens_the_question() {
    let (mut book, black) = (book(), Some(Colour::Black));
    mark(&mut book, "h8 h9 i9 g7 j10", black);
    assert_eq!(["h8 h9 i9 g7", "h8 h9 i9"].map(|it| winner(&book, it)), [black, None]);
    mark(&mut book, "h8 h9 g9 g10", black);
    assert_eq!(["h8 h9 i9", "h8 h9", "h8"].map(|it| winner(&book, it)), [black, black, None]);

    let (before, new) = (book.clone(), Arc::new(book.edit(&line("h8 h9 i9 a1 a2"), Some)));
    book.apply(new.clone());
    assert_eq!(
        (winner(&book, "h8 h9"), before.revision(BookChange::clone(&new)).growth),
        (None, 2)
    );
    book.apply(before.opposite(&new).into());
    assert_eq!((winner(&book, "h8 h9"), entry_at(&book, "h8 h9 i9 a1")), (black, None));
    let merged = with(book, &[Record::study(game(Rule::Renju, "h8 h9 i9 b1"))], MergeAs::Game);
    assert_eq!(winner(&merged, "h8 h9"), None);
}

#[test]
fn a_merge_keeps_both_books_notes_once_and_backs_up_their_marks() {
    let (mut ours, mut theirs) = (book(), book());
    mark(&mut theirs, "h8 i9 i7", Some(Colour::White));
    let comment = |entry| Some(BookEntry { comment: "Strong".into(), ..entry });
    theirs.apply(theirs.edit(&line("h8 g8 g7"), comment).into());
    ours.apply(ours.back_up_verdicts(ours.merge_book(&theirs).unwrap()).into());
    assert_eq!(entry_at(&ours, "h8 h9 i9").unwrap().comment, "Kagetsu, the flower\nStrong");
    assert_eq!(entry_at(&ours, "h8 i9 i7").unwrap().comment, "Hogetsu\nis no flower");
    assert_eq!(winner(&ours, "h8"), Some(Colour::White));
    assert!(ours.merge_book(&Book::new(Rule::Renju, Size::MIN)).is_none());
}

#[test]
fn comments_are_found_unless_their_move_was_deleted() {
    let mut book = book();
    let found = |book: &Book| {
        Vec::from_iter(
            book.search_comments("FLOWER", 9, str::to_lowercase).into_iter().map(|it| it.text),
        )
    };
    assert_eq!(found(&book), ["Kagetsu, the flower", "is no flower"]);
    book.apply(book.edit(&line("h8 g9"), |_| None).into());
    assert_eq!((found(&book).len(), moves(&book, "h8").len()), (1, 1));
}

#[test]
fn a_book_comes_back_the_same_from_its_tree() {
    let (book, stop) = (book(), Stop::default());
    let again = with(empty(), &[Record::study(book.branch(&[], &stop))], MergeAs::Tree);
    let said = |book: &Book| {
        let mut all = Vec::from_iter(
            book.entries()
                .map(|(key, it)| (key, it.comment.clone(), it.label.clone(), it.labels.len())),
        );
        all.sort();
        all
    };
    assert_eq!((said(&again), said(&book).len()), (said(&book), 9));
    let branch = book.branch(&line("h8 g8 g7"), &stop);
    assert_eq!((branch.past().count(), branch.tree().walk().count()), (3, 6));
}

#[test]
fn the_computer_plays_each_move_as_often_as_the_games_did_but_none_that_loses() {
    let games = ["h8 h9", "h8 g8", "h8 h7", "h8 i9"].map(|it| Record::study(game(Rule::Renju, it)));
    let (mut book, mut rng) = (with(empty(), &games, MergeAs::Game), StdRng::seed_from_u64(5));
    let mut direct = |book: &Book| {
        let moves =
            (0..400).map(|_| book.choose_move(&state(Rule::Renju, "h8"), &mut rng).unwrap());
        moves.filter(|&it| it == Action::Place(point("h9"))).count()
    };
    assert!((270..330).contains(&direct(&book)));
    mark(&mut book, "h8 h9", Some(Colour::Black));
    assert_eq!(direct(&book), 0);
    for out in [state(Rule::Renju, "h8 i9"), state(Rule::Freestyle, "h8")] {
        assert_eq!(book.choose_move(&out, &mut rng), None);
    }
}

#[test]
fn the_engine_marks_what_it_proves_and_does_not_look_twice() {
    let (mut book, start) = (empty(), line("h8 a1 i8 a3 j8 a5"));
    book.apply(book.edit(&line("h8 a1 i8 a3 j8 a5 k8"), Some).into());
    for expected in [2, 0] {
        let found = RefCell::new(Vec::new());
        book.examine(&start, &Stop::default(), &|it| {
            if let ExaminationUpdate::Position { line: way, winner } = it {
                found.borrow_mut().push((way, winner));
            }
        });
        assert_eq!(found.borrow().len(), expected);
        for (way, winner) in found.take() {
            book.apply(book.edit(&way, |entry| Some(entry.with_engine_result(winner))).into());
        }
    }
    assert_eq!(winner(&book, "h8 a1 i8 a3 j8"), Some(Colour::Black));
}

#[test]
fn neither_games_nor_verdicts_come_in_from_another_rule() {
    let (mut renju, mut free) = (book(), Book::new(Rule::Freestyle, Size::DEFAULT));
    mark(&mut renju, "h8 h9", Some(Colour::Black));
    let foreign = Record::study(game(Rule::Renju, "h8"));
    assert_eq!(
        free.merge_record(&mut BookChange::default(), &foreign, MergeAs::Game),
        Some(SkipReason::OtherRule)
    );
    free.apply(free.merge_book(&renju).unwrap().into());
    assert_eq!((moves(&free, "h8").len(), winner(&free, "h8 h9")), (2, None));
}

#[test]
fn labels_count_as_verdicts_and_the_computer_shuns_refuted_moves() {
    let read = |labels: &str| {
        let sgf = format!("(;GM[4]SZ[15]RU[Renju];B[hh]LB{labels}(;W[hg])(;W[ig])(;W[hf]))");
        Book::from_record(
            &Source::new(sgf.into(), ReadHints::default())
                .unwrap()
                .games()
                .next()
                .unwrap()
                .unwrap()
                .record,
        )
    };
    let (book, mut rng) = (read("[hg:c][ig:L12]"), StdRng::seed_from_u64(5));
    let chosen = |_| {
        book.choose_move(&state(Rule::Renju, "h8"), &mut rng) == Some(Action::Place(point("h10")))
    };
    assert!((0..20).all(chosen) && winner(&book, "h8").is_none());
    assert_eq!(winner(&read("[hg:c][ig:L][hf:c2]"), "h8"), Some(Colour::Black));
    assert_eq!(winner(&read("[hg:W]"), "h8"), Some(Colour::White));
    assert_eq!(winner(&read("[hg:a][ig:b][hf:c]"), "h8"), None, "these only name variations");
}

#[test]
fn a_branch_tells_marked_verdicts_from_backed_up_ones_and_keeps_them_as_a_library() {
    let mut book = book();
    mark(&mut book, "h8 i9 i7", Some(Colour::Black));
    let record = Record::study(book.branch(&line("h8 i9"), &Stop::default()));
    let sgf = String::from_utf8(record.export(ExportFormat::Sgf).unwrap().bytes).unwrap();
    assert_eq!((sgf.matches("GB[2]").count(), sgf.matches("GB[1]").count()), (1, 1));
    let ExportedFile { bytes, losses } =
        Record::study(book.branch(&[], &Stop::default())).export(ExportFormat::Lib).unwrap();
    let again = read_renlib(&bytes, None, Rule::Renju).unwrap().unwrap().book;
    assert_eq!(
        (&*entry_at(&again, "h8 i9 i7").unwrap().label, winner(&again, "h8 i9")),
        ("a", Some(Colour::Black))
    );
    assert!(losses.is_empty());
}

#[test]
fn games_that_two_books_have_both_counted_count_once_in_their_merge() {
    let games = ["h8 h9", "h8 i9", "h8 h10"].map(|it| Record::study(game(Rule::Renju, it)));
    let (mut ours, theirs) =
        (with(empty(), &games[..2], MergeAs::Game), with(empty(), &games[1..], MergeAs::Game));
    ours.apply(ours.merge_book(&theirs).unwrap().into());
    assert_eq!(["h8", "h8 i9", "h8 h10"].map(|it| entry_at(&ours, it).unwrap().games), [3, 1, 1]);
    assert_eq!(
        ours.merge_record(&mut BookChange::default(), &games[2], MergeAs::Game),
        Some(SkipReason::AlreadyCounted)
    );
}
