//! The coach's review of a game. A *step* is a move or a choice in the opening, numbered from 1.
//!
//! In a *retry*, the user looks for a better move than a mistake. To *spar* is to play a position
//! out.

use gomoku_app::screens::learn::{MistakeList, ReviewEvent, ReviewScreen, ReviewStage};
use gomoku_catalogue::tr;
use gomoku_coach::{Grade, Judgement, Review};
use gomoku_rules::{Colour, PlayedStep};
use slint::ComponentHandle;

use super::{exercise, info, sync};
use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::reasons::{self, Mistake};
use crate::gui::words::{self, GameOverview, GameStatus};

/// What the graph takes for a chance that is not known yet.
const UNKNOWN_CHANCE: f32 = -1.0;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::ReviewView>();
    view.on_seek(port.on_value(|steps: i32| ReviewEvent::Seek(steps.max(0) as usize)));
    view.on_next_mistake(port.on(|| ReviewEvent::NextMistake));
    view.on_previous_mistake(port.on(|| ReviewEvent::PreviousMistake));
    view.on_list_key_moments(port.on(|| ReviewEvent::ShowList(MistakeList::KeyMoments)));
    view.on_list_all(port.on(|| ReviewEvent::ShowList(MistakeList::All)));
    view.on_cancel(port.on(|| ReviewEvent::Cancel));
    view.on_resume(port.on(|| ReviewEvent::Resume));
    view.on_reveal(port.on(|| ReviewEvent::RevealBetterMove));
    view.on_watch(port.on(|| ReviewEvent::WatchContinuation));
    view.on_retry(port.on(|| ReviewEvent::StartRetry));
}

pub fn show(window: &ui::AppWindow, screen: &ReviewScreen) -> ui::Page {
    if let Some(retry) = screen.retry() {
        return exercise::retry::panel(retry).show(window);
    }
    let view = window.global::<ui::ReviewView>();
    let overview = GameOverview::new(&screen.record, screen.record.game.cursor());
    view.set_black(accuracy(&overview, &screen.review, Colour::Black));
    view.set_white(accuracy(&overview, &screen.review, Colour::White));
    view.set_can_spar(is_unfinished(&overview));

    view.set_chances(sync(view.get_chances(), chances(&screen.review)));
    view.set_steps_shown(screen.steps_shown() as i32);
    view.set_step_count(screen.review.judgements.len() as i32);
    view.set_steps_judged(screen.review.judgements.iter().flatten().count() as i32);
    view.set_is_running(matches!(screen.stage, ReviewStage::Running(_)));
    view.set_is_done(screen.is_done());

    let steps = GradedStep::all(screen);
    let last_shown = screen.steps_shown().checked_sub(1).and_then(|index| steps.get(index));
    view.set_speech(speech(screen, last_shown, &overview));
    let advice = screen.advice();
    view.set_is_mistake(advice.is_some());
    view.set_can_watch(advice.is_some_and(|advice| !advice.continuation.is_empty()));
    view.set_can_reveal(!screen.is_better_move_revealed());

    let listed = screen.listed_steps().into_iter().filter_map(|number| steps.get(number - 1));
    view.set_mistakes(sync(view.get_mistakes(), listed.map(GradedStep::row)));
    view.set_lists_all(screen.list == MistakeList::All);
    ui::Page::Review
}

fn is_unfinished(overview: &GameOverview) -> bool {
    matches!(overview.status, GameStatus::Unfinished { .. })
}

fn accuracy(overview: &GameOverview, review: &Review, colour: Colour) -> ui::AccuracyInfo {
    let accuracy = match review.accuracy(colour) {
        Some(percent) => tr!("{}% accurate", percent as i32),
        None => "…".to_owned(),
    };
    ui::AccuracyInfo {
        colour: colour.mirror(),
        player: overview.players[colour].name().into(),
        accuracy: accuracy.into(),
    }
}

/// Black's chances at the start and after each step. The start is not judged, and takes the value
/// of the first step.
fn chances(review: &Review) -> Vec<f32> {
    let chance = |judgement: &Option<Judgement>| {
        judgement.as_ref().map_or(UNKNOWN_CHANCE, Judgement::black_chance)
    };
    let mut chances = vec![review.judgements.first().map_or(UNKNOWN_CHANCE, chance)];
    chances.extend(review.judgements.iter().map(chance));
    chances
}

/// What the coach says of the last step on the board. At the start of the game there is none.
fn speech(
    screen: &ReviewScreen,
    step: Option<&GradedStep>,
    overview: &GameOverview,
) -> ui::SpeechInfo {
    let headline = step.map_or_else(|| tr!("Start"), |step| step.headline(overview));
    let grade = step.and_then(|step| step.grade);
    let is_serious = matches!(grade, Some(Grade::Mistake | Grade::Blunder));
    let explanation = step.and_then(|step| explain_mistake(screen, step));
    let text = explanation.unwrap_or_else(|| remark_without_advice(screen, grade));
    ui::SpeechInfo {
        tone: if is_serious { ui::Tone::Bad } else { ui::Tone::Plain },
        headline: headline.into(),
        text: text.into(),
    }
}

/// Why the last step on the board is a mistake, if it is one.
fn explain_mistake(screen: &ReviewScreen, step: &GradedStep) -> Option<String> {
    let mover = screen.judgement()?.colour;
    let mistake = Mistake {
        mover,
        is_readers: screen.user_colour() == Some(mover),
        names_better_move: screen.is_better_move_revealed(),
    };
    let advice = reasons::advice(screen.advice()?, mistake);
    if step.times_overlooked <= 1 {
        return Some(advice);
    }
    let repetition = tr!("It was overlooked {n} move running."
        | "It was overlooked {n} moves running." % step.times_overlooked);
    Some(reasons::two_sentences(&advice, &repetition))
}

fn remark_without_advice(screen: &ReviewScreen, grade: Option<Grade>) -> String {
    let is_running = matches!(screen.stage, ReviewStage::Running(_));
    match grade {
        Some(Grade::Best) => tr!("The engine finds nothing better."),
        Some(Grade::Good) => tr!("A sound move."),
        _ if is_running => tr!("The coach is going through the game…"),
        _ => String::new(),
    }
}

/// A step of the game, with what the review makes of it.
struct GradedStep {
    step_number: usize,
    played: PlayedStep,
    /// A step has no grade until it is judged.
    grade: Option<Grade>,
    lost_the_game: bool,
    /// On how many turns running the player overlooked the same thing, this one among them.
    times_overlooked: usize,
}

impl GradedStep {
    fn all(screen: &ReviewScreen) -> Vec<Self> {
        let review = &screen.review;
        // An oversight is a run of mistakes that overlook the same thing. Both players' are wanted.
        let only_colour = None;
        let winner = None;
        let oversights = review.oversights(only_colour, winner);
        let losing_step = screen.losing_step();
        let mut steps = Vec::new();
        for (index, (played, judgement)) in
            screen.record.game.line().iter().zip(&review.judgements).enumerate()
        {
            let oversight = oversights.iter().find(|oversight| oversight.steps.contains(&index));
            steps.push(Self {
                step_number: index + 1,
                played: *played,
                grade: judgement.as_ref().map(|judgement| judgement.grade),
                lost_the_game: losing_step == Some(index + 1),
                times_overlooked: oversight.map_or(0, |oversight| oversight.steps.len()),
            });
        }
        steps
    }

    /// The step's grade, or that it lost the game. It is empty until the step is judged.
    fn verdict(&self) -> String {
        match self.grade {
            None => String::new(),
            Some(_) if self.lost_the_game => tr!("Lost the game"),
            Some(grade) => reasons::grade(grade),
        }
    }

    /// A headline such as "12. h8 · Mistake". `overview` is of the position after the step.
    fn headline(&self, overview: &GameOverview) -> String {
        let action = words::action(self.played.action);
        if self.played.action.is_move() {
            let numbered = format!("{}. {action}", self.played.number);
            words::dotted(&[&numbered, &self.verdict()])
        } else if is_unfinished(overview) {
            tr!("Opening: {}", action)
        } else {
            overview.result()
        }
    }

    /// The step as a row in the list of mistakes.
    fn row(&self) -> ui::MistakeInfo {
        let step = info::step(&self.played);
        let mut text = step.text;
        if self.times_overlooked > 1 {
            text += &format!("  ×{}", self.times_overlooked);
        }
        let grade = self.grade.map(reasons::grade).unwrap_or_default();
        ui::MistakeInfo {
            step_number: self.step_number as i32,
            move_number: step.number,
            colour: step.colour,
            text,
            verdict: self.verdict().into(),
            is_slight: self.grade == Some(Grade::Inaccuracy),
            label: tr!("Move {}: {}", step.number, grade).into(),
        }
    }
}
