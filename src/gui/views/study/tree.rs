//! The study board's list of moves: a row for each step of the line, with its alternatives beside
//! it.
//!
//! A *step* is a move or a choice in the opening. A row's *replies* are the steps that follow one
//! position, and its *offers* are the fifth moves that Black proposes under an opening rule.

use gomoku_app::screens::study::GameEditor;
use gomoku_app::screens::study::tree::{self, VariationRow};
use gomoku_catalogue::tr;
use gomoku_rules::{Action, Game, NodeId, Note, OpeningRule, PlayedStep};
use slint::ComponentHandle;

use crate::gui::mirror::Mirror;
use crate::gui::ui;
use crate::gui::views::sync;
use crate::gui::words::{self, one_line};

/// A stone's text with more characters than this needs a smaller font, to fit its column.
const MOST_CHARACTERS_AT_FULL_SIZE: usize = 4;

/// `line` has all the steps of the line that is being followed.
pub fn show(window: &ui::AppWindow, editor: &GameEditor, line: &[PlayedStep]) {
    let rows = tree::rows(editor);
    let last_step_shown = editor.steps_shown().checked_sub(1);
    let current =
        last_step_shown.and_then(|step| rows.iter().position(|row| row.steps.contains(&step)));
    let described = rows.iter().enumerate().map(|(index, row)| ui::TreeRow {
        is_current: Some(index) == current,
        ..describe_row(row, editor, line)
    });

    let view = window.global::<ui::TreeView>();
    view.set_current_row(current.map_or(-1, |index| index as i32));
    view.set_rows(sync(view.get_rows(), described));
}

fn describe_row(row: &VariationRow, editor: &GameEditor, line: &[PlayedStep]) -> ui::TreeRow {
    let game = editor.game();
    let depth = row.steps.start;
    let step_before = line[..depth].last();
    let reply = |index: usize| {
        let node = *row.replies.get(index)?;
        describe_step(game, node, step_before)
    };
    let mut described = ui::TreeRow {
        depth: depth as i32,
        end: row.steps.end as i32,
        first_column: row.first_column as i32,
        count: row.replies.len() as i32,
        parent_column: row.parent_column as i32,
        line_column: row.line_column.map_or(-1, |column| column as i32),
        skipped: row.skipped as i32,
        hidden: row.hidden as i32,
        first: reply(0).unwrap_or_default(),
        second: reply(1).unwrap_or_default(),
        third: reply(2).unwrap_or_default(),
        fourth: reply(3).unwrap_or_default(),
        ..ui::TreeRow::default()
    };

    if let Some(&node) = editor.line().get(depth) {
        described.comment = one_line(comment(game, node).lines().next().unwrap_or_default());
    }
    if described.first.is_stone
        && let Some(time) = line.get(depth).and_then(|step| step.took)
    {
        described.time = words::duration(time).into();
    }
    // Only a set of offers has several steps in one row.
    if row.steps.len() > 1 {
        describe_set_of_offers(&mut described, game, &editor.line()[row.steps.clone()]);
    }
    described
}

/// A set of offered fifth moves shares one row. This makes the row's first step stand for them all.
fn describe_set_of_offers(row: &mut ui::TreeRow, game: &Game, offers: &[NodeId]) {
    let point = |&node| match game.tree().get(node)?.action {
        Action::Offer(point) => Some(point.to_string()),
        _ => None,
    };
    let points: Vec<_> = offers.iter().filter_map(point).collect();
    row.offers = points.join(" ").into();
    row.first.text = tr!("{n} offer" | "{n} offers" % offers.len()).into();
    row.first.has_comment = offers.iter().any(|&node| !comment(game, node).is_empty());
}

/// Describes the step at `node`, which follows `step_before` or else starts the game.
fn describe_step(
    game: &Game,
    node: NodeId,
    step_before: Option<&PlayedStep>,
) -> Option<ui::TreeStep> {
    let action = game.tree().get(node)?.action;
    let colour = step_before.map_or(game.start().turn(), |before| before.turn.after(before.action));
    let moves_before = step_before.map_or(0, |before| before.number);
    let is_stone = matches!(action, Action::Place(_));
    let text = step_text(game, node, action);
    Some(ui::TreeStep {
        colour: colour.mirror(),
        number: if action.is_move() { moves_before as i32 + 1 } else { 0 },
        is_stone,
        is_long: is_stone && text.len() > MOST_CHARACTERS_AT_FULL_SIZE,
        text: text.into(),
        has_comment: !comment(game, node).is_empty(),
        has_replies: game.tree().children(node).next().is_some(),
    })
}

fn step_text(game: &Game, node: NodeId, action: Action) -> String {
    match action {
        Action::Choose(_) => {
            let before = game.tree().parent(node).unwrap_or(NodeId::ROOT);
            if game.procedure_at(before).swaps_colours(action) {
                tr!("swaps")
            } else {
                tr!("stays")
            }
        }
        // To waive is to do something else instead of choosing a colour: in Swap2 to add two
        // stones, and in Taraguchi-10 to offer ten fifth moves.
        Action::Waive if game.state().procedure().rule() == OpeningRule::Swap2 => tr!("adds two"),
        Action::Waive => tr!("offers ten"),
        _ => match game.note(node).and_then(Note::sign) {
            Some(sign) => format!("{}{sign}", words::action(action)),
            None => words::action(action),
        },
    }
}

fn comment(game: &Game, node: NodeId) -> &str {
    game.note(node).map_or("", |note| note.comment.trim())
}
