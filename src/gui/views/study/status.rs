//! The top of the study board's panel: the players, and where the game stands.

use std::time::Duration;

use gomoku_app::screens::study::{Copyable, Message, Study, Tool};
use gomoku_catalogue::tr;
use gomoku_record::{GameResult, Record};
use gomoku_rules::{ActionError, Colour, Opening, PlayedStep};

use crate::gui::mirror::Mirror;
use crate::gui::ui;
use crate::gui::words::{self, GameOverview, GameStatus, ParticipantKind, When, one_line};

/// `line` has all the steps of the line that is being followed.
pub fn show(view: &ui::StudyView, study: &Study, line: &[PlayedStep]) {
    let editor = study.on_board();
    let record = editor.record();
    let overview = GameOverview::new(record, record.game.cursor());
    let played = &line[..editor.steps_shown()];
    view.set_black(player(Colour::Black, record, &overview, played));
    view.set_white(player(Colour::White, record, &overview, played));
    view.set_status(status(study, &overview, line));
}

fn player(
    colour: Colour,
    record: &Record,
    overview: &GameOverview,
    played: &[PlayedStep],
) -> ui::StudyPlayer {
    let player = &overview.players[colour];
    let rank = match player.kind {
        ParticipantKind::Computer(computer) => words::level(computer.level),
        _ => player.rank.clone(),
    };
    let seat = record.game.state().seat(colour);
    // A player keeps their seat through a swap of colours, so their time is summed by seat.
    let times = played.iter().filter(|step| step.seat == seat).filter_map(|step| step.took);
    let time = times.reduce(Duration::saturating_add).map(words::duration).unwrap_or_default();
    ui::StudyPlayer {
        colour: colour.mirror(),
        name: player.name().into(),
        detail: words::dotted(&[&rank, &time]).into(),
        short_detail: if rank.is_empty() { time.into() } else { rank.into() },
        is_to_move: overview.status == GameStatus::Unfinished { actor: colour },
    }
}

fn status(study: &Study, overview: &GameOverview, line: &[PlayedStep]) -> ui::StudyStatus {
    let record = study.on_board().record();
    let remark = cursor_remark(study);
    let is_alarming = match remark {
        Some(_) => study.cursor.rejection.is_some(),
        None => matches!(study.message, Some(Message::BreaksOpeningRule(_))),
    };
    if matches!(study.tool, Tool::Stone(_)) {
        let instruction = tr!("Click a point to put a stone down, and again to take it away.");
        return ui::StudyStatus {
            headline: tr!("Set up a position").into(),
            detail: remark.unwrap_or(instruction).into(),
            is_alarming,
            ..ui::StudyStatus::default()
        };
    }

    let result = result(record, overview);
    let news = remark.or_else(|| study.message.as_ref().map(describe_message));
    let opening = Opening::of(&record.game, record.game.cursor());
    ui::StudyStatus {
        is_result: result.is_some(),
        headline: result.unwrap_or_else(|| progress(study, overview, line)).into(),
        detail: news.unwrap_or_else(|| about_the_game(record, overview)).into(),
        opening: opening.map(words::opening).unwrap_or_default().into(),
        is_alarming,
    }
}

/// The result, if the game has ended in the position shown: on the board, or as the record states.
fn result(record: &Record, overview: &GameOverview) -> Option<String> {
    if record.game.state().outcome().is_some() {
        Some(overview.result())
    } else {
        stated_result(record).map(words::game_result)
    }
}

/// The result that the record states, if its cursor is at the end of the game.
fn stated_result(record: &Record) -> Option<GameResult> {
    record.result().filter(|_| record.game.cursor() == record.end())
}

/// Says which move of how many is on the board.
fn progress(study: &Study, overview: &GameOverview, line: &[PlayedStep]) -> String {
    if study.on_board().steps_shown() == 0 {
        return tr!("Start");
    }
    let moves_in_line = line.last().map_or(0, |step| step.number);
    tr!("Move {} of {}", overview.moves, moves_in_line)
}

/// What there is to say of the point that is being typed, or was refused.
fn cursor_remark(study: &Study) -> Option<String> {
    let remark = words::cursor_remark(&study.cursor)?;
    let is_foul = matches!(study.cursor.illegal(), Some(ActionError::Forbidden(..)));
    Some(if is_foul { tr!("{} Play it again to enter it.", remark) } else { remark })
}

fn describe_message(message: &Message) -> String {
    match message {
        Message::SavedAsCopy => tr!("Saved as a new study, among your games."),
        Message::Copied(Copyable::Game) => tr!("Copied the game, as SGF."),
        Message::Copied(Copyable::Position) => tr!("Copied the moves that lead here."),
        Message::Exported(name) => tr!("Exported as “{}”.", one_line(name)),
        Message::BreaksOpeningRule(rule) => {
            tr!("These moves break the opening rule {}.", words::opening_rule(*rule))
        }
    }
}

/// How the game ended if it has, and otherwise its rules and its name.
fn about_the_game(record: &Record, overview: &GameOverview) -> String {
    if let Some(GameResult::Win(winner)) = stated_result(record)
        && let Some(reason) = record.win_reason()
        && let Some(sentence) = words::win_reason(reason, !winner)
    {
        return sentence;
    }
    if record.game.state().outcome().is_some() {
        return overview.ending();
    }
    let name = if overview.given_title.is_empty() {
        event_and_date(record)
    } else {
        overview.given_title.clone()
    };
    words::dotted(&[&overview.terms(), &name])
}

/// A file's date is given as the file writes it.
fn event_and_date(record: &Record) -> String {
    let date = if record.details.date.is_empty() {
        When::started(record).map(|when| when.date_or_time()).unwrap_or_default()
    } else {
        one_line(&record.details.date).into()
    };
    words::dotted(&[&one_line(&record.details.event), &date])
}
