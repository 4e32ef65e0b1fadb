//! The game screen's buttons, keys and messages.

use gomoku_app::Context;
use gomoku_app::screens::play::{self, Activity, Guide, Mode, Play};
use gomoku_referee::SeatRequest;
use gomoku_rules::Action;
use slint::ComponentHandle;

use super::{aids, opening, sync, table};
use crate::gui::port::Port;
use crate::gui::ui::{self, GameCommand, Remark};
use crate::gui::words::{self, Participant, one_line};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::GameView>();
    view.on_command(port.on_value(|command| match command {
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
        GameCommand::Adopt => play::Event::Adopt,
        GameCommand::Replay => play::Event::Replay,
        GameCommand::Review => play::Event::Review,
        GameCommand::PlayOn => play::Event::PlayOn,
    }));
}

pub fn show(window: &ui::AppWindow, play: &Play, cx: &Context) -> ui::Page {
    table::show(window, &play.referee, None, cx.now.instant);
    opening::show(window, play.state(), &play.offers, play.desk_to_move().is_some());
    aids::show(window, play, cx);

    let view = window.global::<ui::GameView>();
    let (activity, [undo, redo]) = (&play.activity, play.undo_and_redo());
    view.set_watching(play.mode() == Mode::Watch);
    view.set_sparring(play.bout.is_some());
    let guide = play.bout.as_ref().filter(|_| play.mode() == Mode::Computer);
    view.set_guide(match guide.and_then(|bout| bout.from.guide.as_ref()) {
        None => ui::Guide::None,
        Some(Guide::Book(_)) => ui::Guide::Book,
        Some(Guide::Repertoire(_)) => ui::Guide::Repertoire,
    });
    view.set_guide_ended_after(play.guide_ended_after().map_or(-1, |moves| moves as i32));
    view.set_can_adopt(!play.variation().is_empty());
    view.set_paused(matches!(activity, Activity::Paused));
    view.set_thinking(matches!(
        activity,
        Activity::ReadingBook
            | Activity::Thinking(_)
            | Activity::AskingEngine(_)
            | Activity::Chosen(_)
            | Activity::Checking(_)
    ));
    view.set_can_undo(undo.is_some());
    view.set_can_redo(redo.is_some());
    view.set_can_hint(play.can_hint());
    view.set_can_pause(play.can_pause());
    view.set_can_offer_draw(play.can_offer_draw());
    view.set_has_passes(play.state().rule().allows_passing());
    view.set_can_pass(play.may(SeatRequest::Act(Action::Pass)));
    view.set_draw_offered(matches!(activity, Activity::DrawOffered));
    view.set_talk(sync(view.get_talk(), play.talk().iter().map(|line| one_line(line))));
    view.set_failure(match activity {
        Activity::EngineFailed(failure) => {
            let state = play.state();
            let actor = state.procedure().actor(state.turn());
            let engine = Participant::new(play.referee.record(), state, actor);
            words::engine_failure(&engine.name(), failure).into()
        }
        _ => "".into(),
    });
    view.set_can_resign(play.can_resign());
    view.set_resigning(play.is_resigning());
    view.set_doing(match activity {
        Activity::SeekingHint(_) => Remark::SeekingHint,
        Activity::Hinting(..) => Remark::Hint,
        Activity::WeighingDraw(_) => Remark::WeighingDraw,
        Activity::SearchFailed => Remark::EngineFailed,
        _ => Remark::None,
    });
    ui::Page::Game
}
