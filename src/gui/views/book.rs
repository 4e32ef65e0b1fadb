//! The screen of an opening book.

use encoding_rs::Encoding;
use gomoku_app::App;
use gomoku_app::cursor::Input;
use gomoku_app::screens::Screen;
use gomoku_app::screens::book::{BookScreen, Event, Work};
use gomoku_app::services::picker::Purpose;
use gomoku_app::task::MergeSource;
use gomoku_book::{BookVerdict, SkipReason, VerdictSource};
use gomoku_library::BookMetadata;
use gomoku_record::ExportFormat;
use gomoku_rules::{Colour, Opening, OpeningRule, Point, Rule, Size};
use slint::{ComponentHandle, SharedString, ToSharedString};

use super::info;
use super::{analysis, files, sync, table};
use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui::{self, BookCommand, WorkStage};
use crate::gui::words::{self, one_line};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::BookView>();
    view.on_command(port.on_value(|command| match command {
        BookCommand::Delete => Event::Delete,
        BookCommand::Undo => Event::Undo,
        BookCommand::Redo => Event::Redo,
        BookCommand::Examine => Event::Examine,
        BookCommand::TogglePause => Event::TogglePause,
        BookCommand::EndWork => Event::EndWork,
        BookCommand::Remove => Event::Remove,
        BookCommand::ToggleUse => Event::ToggleUse,
        BookCommand::Study => Event::Study,
        BookCommand::FindPosition => Event::FindPosition,
        BookCommand::MarkBlack => Event::Mark(Some(Colour::Black)),
        BookCommand::MarkWhite => Event::Mark(Some(Colour::White)),
        BookCommand::Unmark => Event::Mark(None),
    }));
    view.on_step(port.on_value(|by| Event::Step(by as isize)));
    view.on_point(
        port.on_value(|at: SharedString| gomoku_app::Event::Board(Input::Hover(at.parse().ok()))),
    );
    view.on_play(port.on_value(|at: SharedString| Event::Play(at.parse().ok())));
    view.on_labelled(port.on_value(|text: SharedString| Event::Label(text.into())));
    view.on_commented(port.on_value(|text: SharedString| Event::Comment(text.into())));
    view.on_search(port.on_value(|text: SharedString| Event::Search(text.into())));
    view.on_show_found(port.on_value(|index| Event::ShowFound(index as usize)));
    view.on_rename(port.on_value(|text: SharedString| Event::Rename(text.into())));
    view.on_raise(port.on_value(|index| Event::Raise(index as usize)));
    view.on_encode(port.on_value(|name: SharedString| {
        Event::Prepare(ExportFormat::Lib, Encoding::for_label(name.as_bytes()))
    }));
    view.on_merge_file(port.on(|| gomoku_app::Event::Pick(Purpose::MergeIntoBook)));
    let port = port.clone();
    view.on_merge_book(move |index| {
        port.send_with(|app| {
            Some(Event::Merge(MergeSource::Book(others(app).nth(index as usize)?.id)))
        })
    });
}

fn others(app: &App) -> impl Iterator<Item = &BookMetadata> {
    let is_open = |id| matches!(app.screen(), Screen::Book(it) if it.ledger.metadata.id == id);
    app.library.shelf.books.iter().filter(move |metadata| !is_open(metadata.id))
}

pub fn show(window: &ui::AppWindow, book: &BookScreen, app: &App) -> ui::Page {
    let (view, metadata) = (window.global::<ui::BookView>(), &book.ledger.metadata);
    files::show_contents(window, &book.contents);
    files::show_export(window, book.export.as_ref());
    table::show_players(window, book.board.record(), &book.game().played(), None);
    analysis::show(window, &book.analysis, &book.board);
    view.set_target(
        if metadata.size == Size::DEFAULT { ExportFormat::Lib } else { ExportFormat::Sgf }.mirror(),
    );
    view.set_rule_is_assumed(metadata.rule_is_assumed);
    view.set_way(sync(view.get_way(), book.shown_line().iter().map(|&step| name(step).into())));
    view.set_name(one_line(&metadata.name));
    view.set_rule(info::index_of(&Rule::ALL, metadata.rule));
    view.set_terms(words::terms(metadata.rule, metadata.size, OpeningRule::Free).into());
    view.set_positions(words::position_count(metadata.positions).into());
    view.set_in_use(app.cx.settings.book == Some(metadata.id.0));
    view.set_others(sync(
        view.get_others(),
        others(app).map(|it| words::book_name(&it.name).into()),
    ));

    let (entry, opening) = (
        book.entry().cloned().unwrap_or_default(),
        Opening::upright(book.game(), book.game().cursor()),
    );
    view.set_depth(book.shown_line().len() as i32);
    view.set_turn(book.game().state().turn().mirror());
    view.set_opening(opening.map(|it| words::opening(it.0).into()).unwrap_or_default());
    view.set_verdict(verdict(entry.verdict));
    view.set_label(entry.label.into());
    view.set_comment(entry.comment.into());
    let moves = book.moves().into_iter().map(|it| ui::BookMove {
        point: it.point.map(|point| point.to_shared_string()).unwrap_or_default(),
        label: one_line(&it.entry.label),
        comment: one_line(&it.entry.comment),
        games: it.entry.games.try_into().unwrap_or(i32::MAX),
        verdict: verdict(it.entry.verdict),
    });
    view.set_moves(sync(view.get_moves(), moves));
    view.set_can_undo(book.ledger.can_undo());
    view.set_can_redo(book.ledger.can_redo());

    view.set_words(book.words.as_str().into());
    let found = book
        .found
        .iter()
        .map(|it| ui::FoundComment { moves: spell(&it.line), text: one_line(&it.text) });
    view.set_found(sync(view.get_found(), found));
    view.set_work(book.work.as_ref().map(work).unwrap_or_default());
    view.set_has_cut_lines(book.has_cut_lines);
    view.set_busy(book.is_busy());
    view.set_added(book.merged.as_ref().map_or(-1, |it| it.0 as i32));
    let count = |why| book.merged.as_ref().and_then(|it| it.1.get(&why)).map_or(0, |&it| it as i32);
    let [known, rule, size, set_up] = [
        SkipReason::AlreadyCounted,
        SkipReason::OtherRule,
        SkipReason::OtherSize,
        SkipReason::SetUpStones,
    ]
    .map(count);
    view.set_misfits(ui::Misfits { known, rule, size, set_up });
    ui::Page::Book
}

fn verdict(verdict: Option<BookVerdict>) -> ui::BookVerdict {
    let Some(BookVerdict { winner, source }) = verdict else { return Default::default() };
    let ground = match source {
        VerdictSource::Hand => ui::Evidence::Hand,
        VerdictSource::Engine => ui::Evidence::Engine,
        VerdictSource::Label => ui::Evidence::Label,
        VerdictSource::Moves => ui::Evidence::Moves,
    };
    ui::BookVerdict { ground, winner: winner.mirror() }
}

fn work(work: &Work) -> ui::BookWork {
    let stage = match (work.is_running(), work.left) {
        (true, _) => WorkStage::Running,
        (false, Some(0)) => WorkStage::Finished,
        (false, _) => WorkStage::Paused,
    };
    let (done, proved, left) =
        (work.done as i32, work.proved as i32, work.left.map_or(-1, |it| it as i32));
    ui::BookWork { stage, moves: spell(&work.start), done, proved, left }
}

fn name(step: Option<Point>) -> String {
    step.map_or("–".into(), |it| it.to_string())
}

fn spell(line: &[Option<Point>]) -> SharedString {
    let steps: Vec<_> = line.iter().map(|&step| name(step)).collect();
    steps.join(" ").into()
}
