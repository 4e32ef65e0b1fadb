//! The game screen's buttons, keys and messages.

use gomoku_app::Context;
use gomoku_app::screens::game::{self, Activity, GameMode, LocalGame, Preparation};
use gomoku_referee::SeatRequest;
use gomoku_rules::Action;
use slint::ComponentHandle;

use super::{aids, opening, sync, table};
use crate::gui::port::Port;
use crate::gui::ui::{self, GameActivity, GameCommand};
use crate::gui::words::{self, Participant, one_line};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::GameView>();
    view.on_take_opening_step(port.on_value(|step| game::Event::Act(opening::action(step))));
    view.on_confirm_fifth_moves(port.on(|| game::Event::ConfirmFifthMoves));
    view.on_command(port.on_value(|command| match command {
        GameCommand::Undo => game::Event::Local(game::LocalEvent::Undo),
        GameCommand::Redo => game::Event::Local(game::LocalEvent::Redo),
        GameCommand::Hint => game::Event::Local(game::LocalEvent::Hint),
        GameCommand::Resign => game::Event::Resign,
        GameCommand::ConfirmResign => game::Event::ConfirmResign,
        GameCommand::CancelResign => game::Event::KeepPlaying,
        GameCommand::Pass => game::Event::Act(Action::Pass),
        GameCommand::OfferDraw => game::Event::OfferDraw,
        GameCommand::AcceptDraw => game::Event::AnswerDraw(true),
        GameCommand::DeclineDraw => game::Event::AnswerDraw(false),
        GameCommand::TakeOver => game::Event::Local(game::LocalEvent::TakeOver),
        GameCommand::Pause => game::Event::Local(game::LocalEvent::TogglePause),
        GameCommand::NewGame => game::Event::Local(game::LocalEvent::NewGame),
        GameCommand::Rematch => game::Event::Local(game::LocalEvent::Rematch),
        GameCommand::Adopt => game::Event::Local(game::LocalEvent::Adopt),
        GameCommand::Replay => game::Event::Local(game::LocalEvent::Replay),
        GameCommand::Review => game::Event::Review,
        GameCommand::PlayOn => game::Event::Local(game::LocalEvent::PlayOn),
    }));
}

pub fn show(window: &ui::AppWindow, play: &LocalGame, cx: &Context) -> ui::Page {
    table::show(window, &play.referee, None, cx.now.instant);
    opening::show(window, play.state(), &play.fifth_moves, play.user_to_move().is_some());
    aids::show(window, play, cx);

    let view = window.global::<ui::GameView>();
    let (activity, [undo, redo]) = (&play.activity, play.undo_and_redo());
    view.set_watching(play.mode() == GameMode::Watch);
    view.set_sparring(play.sparring.is_some());
    let guide = play.sparring.as_ref().filter(|_| play.mode() == GameMode::Computer);
    view.set_guide(match guide.and_then(|sparring| sparring.start.preparation.as_ref()) {
        None => ui::Guide::None,
        Some(Preparation::Book(_)) => ui::Guide::Book,
        Some(Preparation::Repertoire(_)) => ui::Guide::Repertoire,
    });
    view.set_guide_ended_after(play.preparation_ended_after().map_or(-1, |moves| moves as i32));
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
        Activity::SeekingHint(_) => GameActivity::SeekingHint,
        Activity::Hinting(..) => GameActivity::Hint,
        Activity::WeighingDraw(_) => GameActivity::WeighingDraw,
        Activity::SearchFailed => GameActivity::EngineFailed,
        _ => GameActivity::None,
    });
    ui::Page::Game
}
