//! The study board's buttons, keys, tree and messages.

use gomoku_app::Event;
use gomoku_app::screens::study::{self, Document, Message, Study, Tool, tree};
use gomoku_catalogue::tr;
use gomoku_record::{ExportFormat, WinReason};
use gomoku_rules::{
    Action, Colour, Game, Mark, NodeId, Note, Opening, OpeningRule, PlayedStep, Rule, Sign,
    Symmetry,
};
use slint::{ComponentHandle, SharedString, ToSharedString};

use super::{analysis, files, info, opening, sync, table};
use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui::{self, StudyCommand};
use crate::gui::words::{self, When, one_line};

const TOOLS: [(ui::BoardTool, Tool); 8] = [
    (ui::BoardTool::Play, Tool::Play),
    (ui::BoardTool::Circle, Tool::Mark(Mark::Circle)),
    (ui::BoardTool::Cross, Tool::Mark(Mark::Cross)),
    (ui::BoardTool::Square, Tool::Mark(Mark::Square)),
    (ui::BoardTool::Triangle, Tool::Mark(Mark::Triangle)),
    (ui::BoardTool::Label, Tool::Label),
    (ui::BoardTool::Black, Tool::Stone(Colour::Black)),
    (ui::BoardTool::White, Tool::Stone(Colour::White)),
];

pub fn connect(window: &ui::AppWindow, port: &Port) {
    use study::Event as E;
    let view = window.global::<ui::StudyView>();
    view.on_command(port.on_value(|command| match command {
        StudyCommand::Review => E::Review,
        StudyCommand::Edit => E::Edit,
        StudyCommand::DrillBlack => E::Drill(Colour::Black),
        StudyCommand::DrillWhite => E::Drill(Colour::White),
        StudyCommand::FindPosition => E::FindPosition,
        StudyCommand::PreviousVariation => E::Sidestep(-1),
        StudyCommand::NextVariation => E::Sidestep(1),
        StudyCommand::Autoplay => E::ToggleAutoplay,
        StudyCommand::Clear => E::ClearBoard,
        StudyCommand::Promote => E::Promote,
        StudyCommand::Delete => E::Delete,
        StudyCommand::Rotate => E::Turn(Symmetry::CLOCKWISE),
        StudyCommand::Mirror => E::Turn(Symmetry::LEFT_RIGHT),
        StudyCommand::Flip => E::Turn(Symmetry::UP_DOWN),
        StudyCommand::Undo => E::Undo,
        StudyCommand::Redo => E::Redo,
        StudyCommand::EarlierText => E::TurnComment { forward: false },
        StudyCommand::LaterText => E::TurnComment { forward: true },
        StudyCommand::Pass => E::Act(Action::Pass),
        StudyCommand::KeepOpening => E::KeepOpening,
        StudyCommand::CopyGame => E::CopyGame,
        StudyCommand::CopyPosition => E::CopyPosition,
    }));
    view.on_take_opening_step(port.on_value(|step| E::Act(opening::action(step))));
    view.on_confirm_fifth_moves(port.on(|| E::ConfirmFifthMoves));
    view.on_blank(port.on(|| Event::NewStudy));
    view.on_seek(port.on_value(|to: i32| E::Seek(to.max(0) as usize)));
    view.on_step(port.on_value(|by| E::Step(by as isize)));
    view.on_commented(port.on_value(|text: SharedString| E::Comment(text.into())));
    view.on_labelled(port.on_value(|text: SharedString| E::SetLabel(text.into())));
    view.on_give_turn(port.on_value(|colour: ui::Colour| E::SetTurn(colour.mirror())));
    view.on_change_rule(port.on_value(|index: i32| E::SetRule(Rule::ALL[index as usize])));
    view.on_change_opening_rule(
        port.on_value(|place: i32| E::SetOpeningRule(OpeningRule::ALL[place as usize])),
    );
    view.set_signs(sync(view.get_signs(), Sign::ALL.map(|sign| sign.to_shared_string())));
    view.on_toggle_sign(port.on_value(|place: i32| E::Sign(Sign::ALL[place as usize])));
    view.on_type_sign(
        port.on_value(|key: SharedString| E::TypeSign(key.chars().next().unwrap_or_default())),
    );
    view.on_take(port.on_value(|tool| {
        E::Use(TOOLS.iter().find(|it| it.0 == tool).map_or(Tool::Play, |it| it.1))
    }));
    let twigs = port.clone();
    view.on_choose(move |depth, index| {
        twigs.send(E::Choose { depth: depth as usize, index: index as usize })
    });
    analysis::connect(window, port);
}

pub fn show(window: &ui::AppWindow, study: &Study) -> ui::Page {
    let document = study.on_board();
    let (record, game) = (document.record(), document.game());
    let line = game.line_to(document.node(usize::MAX));
    table::show_players(window, record, &line[..document.shown()], None);
    analysis::show(window, &study.analysis, document);
    files::show(window, study);
    opening::show(window, game.state(), &study.fifth_moves, true);

    let (view, note) = (window.global::<ui::StudyView>(), document.note());
    let rows = tree::rows(document);
    let opening = Opening::of(game, game.cursor());
    let current = rows.iter().position(|row| is_current(document, row));
    view.set_current_row(current.map_or(-1, |index| index as i32));
    view.set_rows(sync(view.get_rows(), rows.iter().map(|row| describe(document, &line, row))));
    view.set_moves(line.last().map_or(0, |step| step.number as i32));
    view.set_length(document.line.len() as i32);
    view.set_result(info::standing(record.result().filter(|_| game.cursor() == record.end())));
    view.set_manner(match record.win_reason() {
        None | Some(WinReason::Five) => ui::Manner::Unsaid,
        Some(WinReason::Foul) => ui::Manner::Foul,
        Some(WinReason::Resignation) => ui::Manner::Resignation,
        Some(WinReason::Time) => ui::Manner::Time,
        Some(WinReason::Forfeit) => ui::Manner::Forfeit,
    });
    let mut date = one_line(&record.details.date);
    if date.is_empty()
        && let Some(started) = When::started(record)
    {
        date = started.date_or_time().into();
    }
    let occasion = words::dotted(&[&one_line(&record.details.event), &date]);
    view.set_name(if record.title.is_empty() { occasion.into() } else { one_line(&record.title) });
    view.set_rule(info::index_of(&Rule::ALL, game.state().rule()));
    view.set_rule_is_assumed(record.rule_is_assumed);
    view.set_opening(opening.map(|it| words::opening(it).into()).unwrap_or_default());
    view.set_turn(game.state().turn().mirror());
    view.set_playing(study.stepped.is_some());
    view.set_on_main_line(document.is_on_main_line());
    view.set_goes_on(game.tree().children(game.cursor()).next().is_some());
    view.set_opening_rule(game.start().procedure().rule() as i32);
    view.set_takes_opening_rule(game.takes_opening_rule());
    view.set_asks(study.asks());
    view.set_reopening(study.reopening.is_some());
    let state = game.state();
    view.set_can_pass(state.rule().allows_passing() && state.allows(Action::Pass).is_ok());
    view.set_sign(sign(Some(note)));
    view.set_can_sign(state.last_action().is_some_and(Action::is_move));
    view.set_can_undo(document.can_undo());
    view.set_can_redo(document.can_redo());
    view.set_tool(TOOLS.iter().find(|it| it.1 == study.tool).map(|it| it.0).unwrap_or_default());
    view.set_label(study.label.as_str().into());
    view.set_next_label(study::next_label(note).into());
    let shown = study.comment_range();
    view.set_has_earlier_text(shown.start > 0);
    view.set_has_later_text(shown.end < note.comment.len());
    view.set_comment(note.comment[shown].into());

    view.set_news(match &study.message {
        None => ui::News::None,
        Some(Message::SavedAsCopy) => ui::News::SavedAsCopy,
        Some(Message::Copied(ExportFormat::Moves)) => ui::News::CopiedPosition,
        Some(Message::Copied(_)) => ui::News::CopiedGame,
        Some(Message::Misfit(rule)) => {
            view.set_misfit(*rule as i32);
            ui::News::Misfit
        }
        Some(Message::Exported(name)) => {
            view.set_exported(one_line(name));
            ui::News::Exported
        }
    });
    if study.is_replay { ui::Page::Replay } else { ui::Page::Study }
}

fn sign(note: Option<&Note>) -> SharedString {
    note.and_then(Note::sign).map(|sign| sign.to_shared_string()).unwrap_or_default()
}

fn is_current(document: &Document, row: &tree::Row) -> bool {
    document.shown().checked_sub(1).is_some_and(|last| row.steps.contains(&last))
}

/// Whether the step `id` changes the players' colours. `turn` is the colour of the next stone.
fn is_swap(game: &Game, id: NodeId) -> bool {
    let Some(step) = game.tree().get(id) else { return false };
    let before = game.tree().parent(id).unwrap_or(NodeId::ROOT);
    matches!(step.action, Action::Choose(_)) && game.procedure_at(before).swaps_colours(step.action)
}

fn describe(document: &Document, line: &[PlayedStep], row: &tree::Row) -> ui::TreeRow {
    let (game, depth) = (document.game(), row.steps.start);
    let comment = |id| game.note(id).map_or("", |note| note.comment.trim());
    let twig = |id: NodeId| {
        let (action, before) = (game.tree().get(id)?.action, line[..depth].last());
        let turn = before.map_or(game.start().turn(), |it| it.turn.after(it.action));
        let number = before.map_or(0, |it| it.number) + usize::from(action.is_move());
        let sign = sign(game.note(id));
        let text = match action {
            Action::Choose(_) if is_swap(game, id) => tr!("swaps"),
            Action::Choose(_) => tr!("stays"),
            Action::Waive if game.state().procedure().rule() == OpeningRule::Swap2 => {
                tr!("adds two")
            }
            Action::Waive => tr!("offers ten"),
            _ => words::action(action) + &sign,
        };
        let is_stone = matches!(action, Action::Place(_));
        Some(ui::Twig {
            step: info::step(&PlayedStep {
                action,
                turn,
                seat: game.state().seat(turn),
                number,
                took: None,
                ends_turn: true,
            }),
            is_long: is_stone && text.len() > 4,
            text: text.into(),
            is_stone,
            commented: !comment(id).is_empty(),
            goes_on: game.tree().children(id).next().is_some(),
        })
    };
    let [mut a, b, c, d] =
        [0, 1, 2, 3].map(|at| row.moves.get(at).copied().and_then(twig).unwrap_or_default());
    let chosen = document.line.get(depth).copied();
    let offers = line.get(row.steps.clone()).filter(|steps| steps.len() > 1).unwrap_or_default();
    let offers: Vec<_> = offers
        .iter()
        .filter_map(|step| match step.action {
            Action::Offer(point) => Some(point.to_string()),
            _ => None,
        })
        .collect();
    a.commented |= row.steps.clone().skip(1).any(|at| !comment(document.node(at + 1)).is_empty());
    ui::TreeRow {
        depth: depth as i32,
        end: row.steps.end as i32,
        offers: offers.join(" ").into(),
        from: row.from as i32,
        first: row.first as i32,
        count: row.moves.len() as i32,
        chosen: row.chosen.map_or(-1, |column| column as i32),
        skipped: row.skipped as i32,
        hidden: row.hidden as i32,
        current: is_current(document, row),
        time: chosen
            .and_then(|id| game.tree().get(id)?.took)
            .map(words::duration)
            .unwrap_or_default()
            .into(),
        comment: one_line(chosen.and_then(|id| comment(id).lines().next()).unwrap_or_default()),
        a,
        b,
        c,
        d,
    }
}
