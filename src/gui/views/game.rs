//! The game screen's buttons, keys and messages.

use std::time::Instant;

use slint::{ComponentHandle, SharedString, ToSharedString};

use super::info::one_line;
use super::{board, engines, opening, sync, table};
use crate::app::Event;
use crate::app::play::{self, Activity, Mode, Play, Refusal};
use crate::game::{Action, Breach, FoulKind, Illegal};
use crate::gui::desktop::Port;
use crate::gui::ui::{self, GameCommand, Remark};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::GameView>();
    view.on_command(port.on_value(|command| {
        Event::Play(match command {
            GameCommand::Undo => play::Event::Undo,
            GameCommand::Redo => play::Event::Redo,
            GameCommand::Hint => play::Event::Hint,
            GameCommand::Resign => play::Event::Resign,
            GameCommand::ConfirmResign => play::Event::AnswerResign(true),
            GameCommand::CancelResign => play::Event::AnswerResign(false),
            GameCommand::Pass => play::Event::Act(Action::Pass),
            GameCommand::OfferDraw => play::Event::OfferDraw,
            GameCommand::AcceptDraw => play::Event::AnswerDraw(true),
            GameCommand::DeclineDraw => play::Event::AnswerDraw(false),
            GameCommand::TakeOver => play::Event::TakeOver,
            GameCommand::Pause => play::Event::TogglePause,
            GameCommand::NewGame => play::Event::NewGame,
            GameCommand::Rematch => play::Event::Rematch,
            GameCommand::Replay => play::Event::Replay,
            GameCommand::Review => play::Event::Review,
            GameCommand::PlayOn => play::Event::PlayOn,
            GameCommand::Enter => play::Event::Enter,
            GameCommand::Erase => play::Event::Erase,
            GameCommand::Escape => play::Event::Escape,
        })
    }));
    view.on_typed(port.on_typing(|character| Event::Play(play::Event::Type(character))));
    let arrows = port.clone();
    view.on_nudged(move |right, up| {
        arrows.send(Event::Play(play::Event::Nudge { right: right as isize, up: up as isize }));
    });
}

pub fn show(window: &ui::AppWindow, play: &Play, now: Instant) {
    board::show(window, play);
    table::show(window, play, now);
    opening::show(window, play);

    let view = window.global::<ui::GameView>();
    let activity = play.activity();
    view.set_watching(play.mode() == Mode::Watch);
    view.set_paused(matches!(activity, Activity::Paused));
    view.set_thinking(matches!(
        activity,
        Activity::Thinking(_) | Activity::Chosen(_) | Activity::Checking(_)
    ));
    view.set_can_undo(play.undo_target().is_some());
    view.set_can_redo(play.redo_target().is_some());
    view.set_can_hint(play.is_open_to_person());
    view.set_can_pause(play.can_pause());
    view.set_can_offer_draw(play.can_offer_draw());
    view.set_has_passes(play.state().rule().allows_passing());
    view.set_can_pass(play.can_pass());
    view.set_draw_offered(matches!(activity, Activity::DrawOffered));
    view.set_talk(sync(view.get_talk(), play.talk().iter().map(|line| one_line(line))));
    view.set_mishap(match activity {
        Activity::GuestFailed(mishap) => engines::mishap(mishap),
        _ => ui::Mishap::default(),
    });
    view.set_can_resign(play.resigner().is_some());
    view.set_resigning(play.is_resigning());
    let (remark, subject) = remark(play);
    view.set_remark(remark);
    view.set_subject(subject);
}

fn remark(play: &Play) -> (Remark, SharedString) {
    let plain = |remark| (remark, SharedString::new());
    match (play.refusal(), play.activity()) {
        (Some(refusal), _) => refused(refusal),
        _ if !play.aim().typed().is_empty() => (Remark::Typing, play.aim().typed().into()),
        (_, Activity::SeekingHint(_)) => plain(Remark::SeekingHint),
        (_, Activity::Hinting(..)) => plain(Remark::Hint),
        (_, Activity::WeighingDraw(_)) => plain(Remark::WeighingDraw),
        (_, Activity::EngineFailed) => plain(Remark::EngineFailed),
        _ => plain(Remark::None),
    }
}

pub fn refused(refusal: &Refusal) -> (Remark, SharedString) {
    let plain = |remark| (remark, SharedString::new());
    match refusal {
        Refusal::NotAPoint(error) => (Remark::NotAPoint, error.0.as_str().into()),
        Refusal::NotYourTurn => plain(Remark::NotYourTurn),
        Refusal::Paused => plain(Remark::Paused),
        Refusal::DrawDeclined => plain(Remark::DrawDeclined),
        Refusal::Illegal(illegal) => match illegal {
            Illegal::OffBoard(point, _) => (Remark::OffBoard, point.to_shared_string()),
            Illegal::Occupied(point) => (Remark::Occupied, point.to_shared_string()),
            Illegal::Forbidden(point, foul) => {
                let remark = match foul.kind {
                    FoulKind::Overline => Remark::Overline,
                    FoulKind::DoubleFour => Remark::DoubleFour,
                    FoulKind::DoubleThree => Remark::DoubleThree,
                };
                (remark, point.to_shared_string())
            }
            Illegal::Opening(breach) => match breach {
                Breach::NotNow => plain(Remark::NotNow),
                Breach::OutOfZone(point) => (Remark::OutOfZone, point.to_shared_string()),
                Breach::Offered(point) => (Remark::Offered, point.to_shared_string()),
                Breach::Mirrors(point, _) => (Remark::Mirrors, point.to_shared_string()),
                Breach::NotOffered(point) => (Remark::NotOffered, point.to_shared_string()),
            },
            Illegal::GameOver => plain(Remark::None),
        },
    }
}
