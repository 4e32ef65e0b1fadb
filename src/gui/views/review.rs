//! The coach's review of a game. A *step* is a move or a choice in the opening, numbered from 1.
//!
//! The game's story is told in *cards*. In a *retry*, the user looks for a better move than a mistake. To *spar* is to play a position
//! out.

use gomoku_app::screens::learn::{Card, ReviewEvent, ReviewList, ReviewScreen, ReviewStage};
use gomoku_catalogue::tr;
use gomoku_coach::story::{Lesson, Moment};
use gomoku_coach::{Grade, Judgement, Review};
use gomoku_rules::{Colour, PlayedStep};
use slint::ComponentHandle;

use super::{exercise, info, sync};
use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui;
use crate::gui::words::reasons::{self, Mistake};
use crate::gui::words::{self, GameOverview, GameStatus, story};

/// What the graph takes for a chance that is not known yet.
const UNKNOWN_CHANCE: f32 = -1.0;

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::ReviewView>();
    view.on_seek(port.on_value(|steps: i32| ReviewEvent::Seek(steps.max(0) as usize)));
    view.on_show_card(port.on_value(|index: i32| ReviewEvent::ShowCard(index.max(0) as usize)));
    view.on_next(port.on(|| ReviewEvent::Next));
    view.on_previous(port.on(|| ReviewEvent::Previous));
    view.on_list_story(port.on(|| ReviewEvent::ShowList(ReviewList::Story)));
    view.on_list_mistakes(port.on(|| ReviewEvent::ShowList(ReviewList::Mistakes)));
    view.on_cancel(port.on(|| ReviewEvent::Cancel));
    view.on_resume(port.on(|| ReviewEvent::Resume));
    view.on_reveal(port.on(|| ReviewEvent::RevealBetterMove));
    view.on_watch(port.on(|| ReviewEvent::WatchContinuation));
    view.on_watch_better(port.on(|| ReviewEvent::WatchBetterLine));
    view.on_retry(port.on(|| ReviewEvent::StartRetry));
}

pub fn show(window: &ui::AppWindow, screen: &ReviewScreen) -> ui::Page {
    if let Some(retry) = exercise::retry::panel(screen) {
        return retry.show(window);
    }
    let view = window.global::<ui::ReviewView>();
    let overview = GameOverview::new(&screen.record, screen.record.game.cursor());
    // An opening may swap the players' colours, and the accuracies are for those that they end with.
    let at_end = GameOverview::new(&screen.record_at_end, screen.record_at_end.game.cursor());
    view.set_black(accuracy(&at_end, screen, Colour::Black));
    view.set_white(accuracy(&at_end, screen, Colour::White));
    view.set_can_spar(is_unfinished(&overview));

    view.set_chances(sync(view.get_chances(), chances(&screen.review)));
    view.set_steps_shown(screen.steps_shown() as i32);
    view.set_step_count(screen.review.judgements.len() as i32);
    view.set_steps_judged(screen.review.judgements.iter().flatten().count() as i32);
    view.set_is_running(matches!(screen.stage, ReviewStage::Running(_)));
    view.set_is_done(screen.is_done());

    let steps = GradedStep::all(screen);
    let last_shown = screen.steps_shown().checked_sub(1).and_then(|index| steps.get(index));
    view.set_speech(match screen.card() {
        Some(card) => card_speech(screen, card, &steps),
        None => speech(screen, last_shown, &overview),
    });
    let is_mistake = screen.better_move().is_some();
    view.set_is_mistake(is_mistake);
    view.set_can_watch(screen.can_watch());
    view.set_can_reveal(is_mistake && !screen.is_better_move_revealed());
    view.set_can_watch_better(screen.can_watch_better_line());
    view.set_is_on_card(screen.card().is_some());
    view.set_has_next_card(has_next_card(screen));

    let rows = match screen.list {
        ReviewList::Story => card_rows(screen, &steps),
        ReviewList::Mistakes => mistake_rows(screen, &steps),
    };
    view.set_current_row(rows.iter().position(|row| row.is_current).unwrap_or(0) as i32);
    view.set_rows(sync(view.get_rows(), rows));
    view.set_lists_story(screen.list == ReviewList::Story);
    ui::Page::Review
}

/// Whether the story goes on after the card that is shown.
fn has_next_card(screen: &ReviewScreen) -> bool {
    let Some(index) = screen.card_index() else { return false };
    index + 1 < screen.cards().len()
}

fn card_title(screen: &ReviewScreen, card: Card) -> String {
    match card {
        Card::Ending(_) => story::ending_title(),
        Card::Moment(moment) => story::title(moment, &screen.review.story, screen.user_colour()),
    }
}

fn card_speech(screen: &ReviewScreen, card: Card, steps: &[GradedStep]) -> ui::SpeechInfo {
    let title = card_title(screen, card);
    match card {
        Card::Ending(ending) => ui::SpeechInfo {
            tone: ui::Tone::Plain,
            headline: title.into(),
            text: story::ending(ending).into(),
        },
        Card::Moment(moment) => ui::SpeechInfo {
            tone: tone_of(screen, moment),
            headline: words::dotted(&[&title, &steps[moment.step].numbered_move()]).into(),
            text: lesson_text(screen, moment).into(),
        },
    }
}

/// The verdict on a move, and under it the better move, or until then the clue to it.
fn lesson_text(screen: &ReviewScreen, moment: &Moment) -> String {
    let words = story::lesson(&moment.lesson, mistake_by(moment.colour, screen));
    let has_had_clue = moment.lesson.better_move().is_some() && !words.answer.is_empty();
    let sequel = if has_had_clue {
        words.answer
    } else {
        reasons::two_sentences(&words.answer, &words.advice)
    };
    if sequel.is_empty() { words.verdict } else { format!("{}\n\n{sequel}", words.verdict) }
}

fn tone_of(screen: &ReviewScreen, moment: &Moment) -> ui::Tone {
    if screen.user_colour() == Some(!moment.colour) {
        return ui::Tone::Plain;
    }
    match moment.lesson {
        Lesson::LastChance(_) | Lesson::Overlooked(_) => ui::Tone::Bad,
        Lesson::WarningSigns(_)
        | Lesson::Trouble(_)
        | Lesson::CloseCall(_)
        | Lesson::MissedWin(_) => ui::Tone::Plain,
        Lesson::WellPlayed(_) => ui::Tone::Good,
    }
}

fn card_rows(screen: &ReviewScreen, steps: &[GradedStep]) -> Vec<ui::ReviewRowInfo> {
    let mut rows = Vec::new();
    for (index, card) in screen.cards().into_iter().enumerate() {
        let title = card_title(screen, card);
        let mut row = ui::ReviewRowInfo {
            target: index as i32,
            is_current: screen.card_index() == Some(index),
            number: (index + 1).to_string().into(),
            text: title.as_str().into(),
            is_slight: true,
            label: title.into(),
            ..Default::default()
        };
        if let Card::Moment(moment) = card {
            row.verdict = steps[moment.step].numbered_move().into();
        }
        rows.push(row);
    }
    rows
}

fn mistake_rows(screen: &ReviewScreen, steps: &[GradedStep]) -> Vec<ui::ReviewRowInfo> {
    let listed = screen.mistake_steps().into_iter().filter_map(|number| steps.get(number - 1));
    listed.map(|step| step.row(screen.steps_shown())).collect()
}

fn mistake_by(mover: Colour, screen: &ReviewScreen) -> Mistake {
    Mistake {
        mover,
        is_readers: screen.user_colour() == Some(mover),
        names_better_move: screen.is_better_move_revealed(),
    }
}

fn is_unfinished(overview: &GameOverview) -> bool {
    matches!(overview.status, GameStatus::Unfinished { .. })
}

fn accuracy(overview: &GameOverview, screen: &ReviewScreen, colour: Colour) -> ui::AccuracyInfo {
    let accuracy = match screen.review.accuracy(colour) {
        Some(percent) => tr!("{}% accurate", percent as i32),
        None if screen.is_done() => "–".to_owned(),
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
    let mistake = mistake_by(screen.judgement()?.colour, screen);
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
        let oversights = review.oversights(only_colour);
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

    /// The move with its number, such as "12. h8". No line breaks at its space.
    fn numbered_move(&self) -> String {
        format!("{}.\u{a0}{}", self.played.number, words::action(self.played.action))
    }

    /// A headline such as "12. h8 · Mistake". `overview` is of the position after the step.
    fn headline(&self, overview: &GameOverview) -> String {
        if self.played.action.is_move() {
            words::dotted(&[&self.numbered_move(), &self.verdict()])
        } else if is_unfinished(overview) {
            tr!("Opening: {}", words::action(self.played.action))
        } else {
            overview.result()
        }
    }

    /// The step as a row in the list of mistakes.
    fn row(&self, steps_shown: usize) -> ui::ReviewRowInfo {
        let step = info::step(&self.played);
        let mut text = step.text;
        if self.times_overlooked > 1 {
            text += &format!("  ×{}", self.times_overlooked);
        }
        let grade = self.grade.map(reasons::grade).unwrap_or_default();
        ui::ReviewRowInfo {
            target: self.step_number as i32,
            is_current: self.step_number == steps_shown,
            number: step.number.to_string().into(),
            colour: step.colour,
            text,
            verdict: self.verdict().into(),
            is_slight: self.grade == Some(Grade::Inaccuracy),
            label: tr!("Move {}: {}", step.number, grade).into(),
        }
    }
}
