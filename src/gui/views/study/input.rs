//! Turns the study board's buttons, keys and fields into events.
//!
//! The *scoresheet* takes what a game has besides its stones: its opening rule, swaps and offered
//! fifth moves. A *sign* is a mark on a move, such as `!` or `??`.

use gomoku_app::screens::study::{
    Annotation, Copyable, Event as StudyEvent, GameEdit, ScoresheetEntry, Tool,
};
use gomoku_app::services::picker::Purpose;
use gomoku_rules::{Action, Colour, Mark, Rule, Sign, Symmetry};
use slint::{ComponentHandle, SharedString};

use super::scoresheet;
use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui::{self, StudyCommand};
use crate::gui::views::choices::{on_choice, on_index};
use crate::gui::views::{details, export};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::StudyView>();
    view.on_open_blank(port.on(|| gomoku_app::Event::NewStudy));
    view.on_seek(on_index(port, StudyEvent::Seek));
    view.on_step(port.on_value(|by: i32| StudyEvent::Step(by as isize)));
    view.on_use_tool(port.on_value(|chosen| StudyEvent::UseTool(tool(chosen))));
    view.on_set_label_text(
        port.on_value(|text: SharedString| StudyEvent::SetLabelText(text.into())),
    );
    view.on_set_comment(
        port.on_value(|text: SharedString| StudyEvent::Annotate(Annotation::Comment(text.into()))),
    );
    view.on_set_turn(
        port.on_value(|turn: ui::Colour| StudyEvent::Edit(GameEdit::SetTurn(turn.mirror()))),
    );
    view.on_set_rule(on_choice(port, &Rule::ALL, |rule| StudyEvent::Edit(GameEdit::SetRule(rule))));
    view.on_toggle_sign(on_choice(port, &Sign::ALL, |sign| {
        StudyEvent::Annotate(Annotation::ToggleSign(sign))
    }));
    view.on_type_sign(port.on_value(|key: SharedString| {
        StudyEvent::Annotate(Annotation::TypeSign(key.chars().next().unwrap_or_default()))
    }));
    view.on_take_opening_step(
        port.on_value(|step| {
            StudyEvent::Scoresheet(ScoresheetEntry::Act(scoresheet::action(step)))
        }),
    );
    view.on_command({
        let weak_window = window.as_weak();
        let port = port.clone();
        move |command| {
            if let Some(window) = weak_window.upgrade() {
                run(command, &window, &port);
            }
        }
    });

    let port = port.clone();
    window.global::<ui::TreeView>().on_choose(move |depth, index| {
        port.send(StudyEvent::ChooseVariation { depth: depth as usize, index: index as usize });
    });
}

fn run(command: StudyCommand, window: &ui::AppWindow, port: &Port) {
    let edit = |edit| port.send(StudyEvent::Edit(edit));
    let annotate = |annotation| port.send(StudyEvent::Annotate(annotation));
    let enter = |entry| port.send(StudyEvent::Scoresheet(entry));
    match command {
        StudyCommand::First => port.send(StudyEvent::Seek(0)),
        StudyCommand::Back => port.send(StudyEvent::Step(-1)),
        StudyCommand::Forward => port.send(StudyEvent::Step(1)),
        StudyCommand::Last => port.send(StudyEvent::Seek(usize::MAX)),
        StudyCommand::PreviousVariation => port.send(StudyEvent::SwitchVariation(-1)),
        StudyCommand::NextVariation => port.send(StudyEvent::SwitchVariation(1)),
        StudyCommand::Autoplay => port.send(StudyEvent::ToggleAutoplay),

        StudyCommand::LeaveReplay => port.send(StudyEvent::LeaveReplay),
        StudyCommand::StartMarking => port.send(StudyEvent::UseTool(Tool::Mark(Mark::Triangle))),
        StudyCommand::StartSettingUp => port.send(StudyEvent::UseTool(Tool::Stone(Colour::Black))),
        StudyCommand::PutToolAway => port.send(StudyEvent::UseTool(Tool::Play)),

        StudyCommand::Promote => edit(GameEdit::Promote),
        StudyCommand::Delete => edit(GameEdit::Delete),
        StudyCommand::Rotate => edit(GameEdit::Transform(Symmetry::CLOCKWISE)),
        StudyCommand::MirrorLeftRight => edit(GameEdit::Transform(Symmetry::LEFT_RIGHT)),
        StudyCommand::MirrorTopBottom => edit(GameEdit::Transform(Symmetry::UP_DOWN)),
        StudyCommand::ClearBoard => edit(GameEdit::ClearBoard),
        StudyCommand::Undo => edit(GameEdit::Undo),
        StudyCommand::Redo => edit(GameEdit::Redo),

        StudyCommand::PreviousCommentPage => annotate(Annotation::PreviousCommentPage),
        StudyCommand::NextCommentPage => annotate(Annotation::NextCommentPage),
        StudyCommand::Pass => enter(ScoresheetEntry::Act(Action::Pass)),
        StudyCommand::ConfirmFifthMoves => enter(ScoresheetEntry::ConfirmFifthMoves),
        StudyCommand::KeepOpeningRule => enter(ScoresheetEntry::KeepOpeningRule),

        StudyCommand::NewStudy => port.send(gomoku_app::Event::NewStudy),
        StudyCommand::OpenFile => port.send(gomoku_app::Event::Pick(Purpose::Open)),
        StudyCommand::Paste => port.send(gomoku_app::Event::Paste),
        StudyCommand::CopyGame => port.send(StudyEvent::Copy(Copyable::Game)),
        StudyCommand::CopyPosition => port.send(StudyEvent::Copy(Copyable::Position)),
        StudyCommand::Export => export::open(window, port, export::last_format(window)),
        StudyCommand::EditDetails => details::open_for_study(window, port),

        StudyCommand::Review => port.send(StudyEvent::Review),
        StudyCommand::Spar => window.global::<ui::SparView>().invoke_ask(),
        StudyCommand::DrillAsBlack => port.send(StudyEvent::Drill(Colour::Black)),
        StudyCommand::DrillAsWhite => port.send(StudyEvent::Drill(Colour::White)),
        StudyCommand::FindPosition => port.send(StudyEvent::FindPosition),
    }
}

fn tool(chosen: ui::BoardTool) -> Tool {
    match chosen {
        ui::BoardTool::Play => Tool::Play,
        ui::BoardTool::Circle => Tool::Mark(Mark::Circle),
        ui::BoardTool::Cross => Tool::Mark(Mark::Cross),
        ui::BoardTool::Square => Tool::Mark(Mark::Square),
        ui::BoardTool::Triangle => Tool::Mark(Mark::Triangle),
        ui::BoardTool::Label => Tool::Label,
        ui::BoardTool::BlackStone => Tool::Stone(Colour::Black),
        ui::BoardTool::WhiteStone => Tool::Stone(Colour::White),
    }
}
