//! The study board's panel.
//!
//! The *line* is the variation that is being followed, and a *step* is a move or a choice in the
//! opening. To *spar* is to play the position out, and to *drill* is to be quizzed on its lines.

mod input;
mod scoresheet;
mod status;
mod tree;

use gomoku_app::screens::study::{self, GameEditor, Study, Tool};
use gomoku_rules::{Action, Colour, Mark, PlayedStep, Rule, Sign};
pub use input::connect;
use slint::{ComponentHandle, ToSharedString};

use super::analysis::{self, StoppedSearch};
use super::choices::index_of;
use super::export::{self, ExportSubject};
use super::{files, sync};
use crate::gui::mirror::Mirror;
use crate::gui::ui;

pub fn show(window: &ui::AppWindow, study: &Study) -> ui::Page {
    let view = window.global::<ui::StudyView>();
    let editor = study.on_board();
    let line: Vec<PlayedStep> = editor.game().line_to(editor.end_of_line());
    status::show(&view, study, &line);
    tree::show(window, editor, &line);
    scoresheet::show(window, study);
    analysis::show(window, &study.analysis, study.state(), StoppedSearch::KeptWithStudy);
    analysis::show_graph(window, &study.analysis, editor.line());
    files::show(window, &study.file.contents);
    window.global::<ui::FilesView>().set_current_game(study.file.current as i32);
    export::show(window, study.export.as_ref(), ExportSubject::Game);

    show_position(&view, editor);
    show_note(&view, study);
    view.set_is_autoplaying(study.is_autoplaying());
    view.set_tool(board_tool(study.tool));
    view.set_label_text(study.label_text.as_str().into());
    if study.is_replay { ui::Page::Replay } else { ui::Page::Study }
}

/// Shows where the board is in the game, and what can be done there.
fn show_position(view: &ui::StudyView, editor: &GameEditor) {
    let state = editor.game().state();
    view.set_rule(index_of(&Rule::ALL, state.rule()));
    view.set_is_rule_assumed(editor.record().rule_is_assumed);
    view.set_line_length(editor.line().len() as i32);
    view.set_steps_shown(editor.steps_shown() as i32);
    view.set_turn(state.turn().mirror());

    view.set_can_promote(!editor.is_on_main_line());
    view.set_can_undo(editor.can_undo());
    view.set_can_redo(editor.can_redo());
    view.set_can_pass(state.rule().allows_passing() && state.allows(Action::Pass).is_ok());
    view.set_can_spar(state.outcome().is_none());
    view.set_can_drill(editor.has_next_step());
}

/// Shows the position's comment, and the sign on its last move, such as `!` or `??`.
fn show_note(view: &ui::StudyView, study: &Study) {
    let editor = study.on_board();
    let note = editor.note();
    view.set_signs(sync(view.get_signs(), Sign::ALL.map(|sign| sign.to_shared_string())));
    view.set_sign(note.sign().map(|sign| sign.to_shared_string()).unwrap_or_default());
    view.set_can_set_sign(editor.can_set_sign());
    view.set_next_letter(study::next_label(note).into());

    let page = study.comment_range();
    view.set_has_previous_comment_page(page.start > 0);
    view.set_has_next_comment_page(page.end < note.comment.len());
    view.set_comment(note.comment[page].into());
}

fn board_tool(tool: Tool) -> ui::BoardTool {
    match tool {
        Tool::Play => ui::BoardTool::Play,
        Tool::Mark(Mark::Circle) => ui::BoardTool::Circle,
        Tool::Mark(Mark::Cross) => ui::BoardTool::Cross,
        Tool::Mark(Mark::Square) => ui::BoardTool::Square,
        Tool::Mark(Mark::Triangle) => ui::BoardTool::Triangle,
        Tool::Label => ui::BoardTool::Label,
        Tool::Stone(Colour::Black) => ui::BoardTool::BlackStone,
        Tool::Stone(Colour::White) => ui::BoardTool::WhiteStone,
    }
}
