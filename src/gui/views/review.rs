//! The coach's review of a game.

use gomoku_app::screens::learn::{ReviewScreen, Work};
use gomoku_coach::{Grade, Judgement};
use gomoku_rules::Colour;
use slint::ComponentHandle;

use super::{info, sync};
use crate::gui::ui;
use crate::gui::words::GameOverview;
use crate::gui::words::reasons::{self, Mistake};

pub fn show(window: &ui::AppWindow, reviewing: &ReviewScreen) -> ui::Page {
    let table = window.global::<ui::TableView>();
    table.set_game(info::game(&GameOverview::new(
        &reviewing.record,
        reviewing.record.game.cursor(),
    )));
    table.set_steps(reviewing.shown() as i32);

    let (view, review) = (window.global::<ui::ReviewView>(), &reviewing.review);
    view.set_work(match reviewing.work {
        Work::Running(_) => ui::ReviewWork::Running,
        Work::Stopped => ui::ReviewWork::Stopped,
        Work::Done => ui::ReviewWork::Done,
    });
    view.set_judged(review.judgements.iter().flatten().count() as i32);
    let chances = review
        .judgements
        .iter()
        .map(|judged| judged.as_ref().map_or(-1.0, Judgement::black_chance));
    let start = chances.clone().next().unwrap_or(-1.0);
    view.set_chances(sync(view.get_chances(), [start].into_iter().chain(chances)));
    let accuracy = |colour| review.accuracy(colour).map_or(-1, |percent| percent as i32);
    view.set_black_accuracy(accuracy(Colour::Black));
    view.set_white_accuracy(accuracy(Colour::White));
    view.set_losing_move(reviewing.losing_move().unwrap_or(0) as i32);

    let moves = reviewing.record.game.line();
    let oversights = review.oversights(None, None);
    let graded = |number: usize| {
        let step = moves.get(number.checked_sub(1)?)?;
        Some(ui::Graded {
            place: number as i32,
            step: info::step(step),
            grade: grade(review.judgements.get(number - 1)?.as_ref()),
            times: oversights
                .iter()
                .find(|it| it.steps.contains(&(number - 1)))
                .map_or(0, |it| it.steps.len() as i32),
        })
    };
    view.set_verdict(graded(reviewing.shown()).unwrap_or_default());
    view.set_mistakes(sync(
        view.get_mistakes(),
        reviewing.listed().iter().filter_map(|it| graded(it.main_step + 1)),
    ));

    view.set_lists_all(reviewing.lists_all);

    let advice = reviewing.judgement().and_then(|it| Some((it.colour, it.advice.as_ref()?)));
    view.set_faulty(advice.is_some());
    view.set_revealed(reviewing.is_revealed());
    view.set_has_line(advice.is_some_and(|it| !it.1.continuation.is_empty()));
    if let Some((mover, advice)) = advice {
        let is_readers = Some(mover) == reviewing.owner();
        let mistake = Mistake { mover, is_readers, names_better_move: reviewing.is_revealed() };
        view.set_advice(reasons::advice(advice, mistake).into());
    }
    ui::Page::Review
}

fn grade(judgement: Option<&Judgement>) -> ui::Grade {
    match judgement.map(|judgement| judgement.grade) {
        None => ui::Grade::Unknown,
        Some(Grade::Best) => ui::Grade::Best,
        Some(Grade::Good) => ui::Grade::Good,
        Some(Grade::Inaccuracy) => ui::Grade::Inaccuracy,
        Some(Grade::Mistake) => ui::Grade::Mistake,
        Some(Grade::Blunder) => ui::Grade::Blunder,
    }
}
