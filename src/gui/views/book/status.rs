//! The top of the book screen's panel: the book's name, the latest news, and the engine's
//! examination.
//!
//! In an *examination*, the engine searches each position of a branch to prove who wins it.

use gomoku_app::screens::book::{BookScreen, Examination, ExaminationStage, Message};
use gomoku_catalogue::tr;
use gomoku_library::BookMetadata;
use gomoku_rules::{Opening, OpeningRule};

use super::spell_line;
use crate::gui::views::sync;
use crate::gui::{ui, words};

pub fn show(view: &ui::BookView, screen: &BookScreen) {
    view.set_heading(heading(screen));
    view.set_examination(screen.examination.as_ref().map(describe_examination).unwrap_or_default());

    let mut left_out = Vec::new();
    if let Some(Message::Merged { skipped, .. }) = &screen.message {
        for (&reason, &games) in skipped.iter().filter(|&(_, &games)| games > 0) {
            left_out.push(words::left_out_of_merge(reason, games).into());
        }
    }
    view.set_left_out(sync(view.get_left_out(), left_out));
}

fn heading(screen: &BookScreen) -> ui::BookHeading {
    let game = screen.board.game();
    let opening = Opening::upright(game, game.cursor()).map(|(opening, _)| words::opening(opening));
    let remark = words::cursor_remark(&screen.cursor);
    let is_refusal = remark.is_some() && screen.cursor.rejection.is_some();
    let detail = remark.or_else(|| news(screen)).unwrap_or_else(|| describe_position(screen));
    ui::BookHeading {
        title: words::book_name(screen.name()).into(),
        opening: opening.unwrap_or_default().into(),
        summary: summary(screen.editor.metadata()).into(),
        detail: detail.into(),
        is_alarming: is_refusal || matches!(screen.message, Some(Message::LinesDeleted)),
    }
}

fn summary(book: &BookMetadata) -> String {
    let rules = if book.rule_is_assumed {
        tr!("Assumed rule: {}", words::rule(book.rule))
    } else {
        words::terms(book.rule, book.size, OpeningRule::Free)
    };
    words::dotted(&[&rules, &words::position_count(book.positions)])
}

fn news(screen: &BookScreen) -> Option<String> {
    if screen.is_busy() {
        return Some(tr!("Working on the book… Escape stops it."));
    }
    let text = match screen.message.as_ref()? {
        Message::LinesDeleted => {
            tr!("The move is out, with all below it. Undo, or play it again, to get it back.")
        }
        Message::Merged { growth, .. } => {
            // A merge that has shrunk the book has no news.
            let added = usize::try_from(*growth).ok()?;
            tr!(
                "Merged: {} new position" | "Merged: {} new positions" % added,
                words::number(added)
            )
        }
    };
    Some(text)
}

/// The number of the last move, whose move it is, and the source of the book's verdict if it has
/// one.
fn describe_position(screen: &BookScreen) -> String {
    let last_move = match screen.board.shown_line().len() {
        0 => tr!("Start"),
        number => tr!("Move {}", number),
    };
    let turn = words::to_move(screen.board.game().state().turn());
    let verdict = screen.entry().and_then(|entry| entry.verdict);
    let source = verdict.map(|verdict| words::verdict_source(verdict.source)).unwrap_or_default();
    words::dotted(&[&last_move, &turn, &source])
}

fn describe_examination(examination: &Examination) -> ui::Examination {
    const NO_PROGRESS_BAR: f32 = -1.0;
    let headline = match examination.stage {
        ExaminationStage::Running(_) => tr!("The engine is at work"),
        ExaminationStage::Paused => tr!("The engine's work is paused"),
        ExaminationStage::Finished => tr!("The branch is worked through"),
    };
    let searched = examination.searched;
    let detail = match examination.remaining {
        Some(remaining) => tr!(
            "{} of {} positions · {} decided",
            words::number(searched),
            words::number(searched + remaining),
            words::number(examination.proved)
        ),
        None if examination.branch.is_empty() => tr!("The whole book"),
        None => spell_line(&examination.branch),
    };
    let progress = match examination.remaining {
        Some(0) | None => NO_PROGRESS_BAR,
        Some(remaining) => searched as f32 / (searched + remaining) as f32,
    };
    ui::Examination {
        headline: headline.into(),
        detail: detail.into(),
        is_running: examination.is_running(),
        is_finished: matches!(examination.stage, ExaminationStage::Finished),
        progress,
    }
}
