//! The analysis panel and its graph, on the study board or in a book.
//!
//! A *line* is a sequence of moves that the engine expects. An *outside* engine is a program that
//! the user has added, and a *deep* search is one that the user starts, on every core.

use gomoku_app::scene::Fate;
use gomoku_app::screens::analysis::{Analysis, DeepAnalysis, Event, ForcedWin, OutsideAnalysis};
use gomoku_catalogue::tr;
use gomoku_rules::{Colour, Line, NodeId, Score, SearchGoal, State};
use slint::{ComponentHandle, SharedString, ToSharedString};

use super::choices::on_index;
use super::info::percent;
use super::sync;
use crate::gui::port::Port;
use crate::gui::ui::{self, AnalysisBody, AnalysisCommand, DeepGoal};
use crate::gui::words::{self, one_line, reasons};

/// What becomes of a deep search's findings when it stops.
#[derive(Clone, Copy)]
pub enum StoppedSearch {
    KeptWithStudy,
    OnlyShown,
}

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::AnalysisView>();
    view.on_command(port.on_value(|command| match command {
        AnalysisCommand::Toggle => Event::Toggle,
        AnalysisCommand::ToggleHeatMap => Event::ToggleHeatMap,
        AnalysisCommand::ToggleForcedWin => Event::ToggleForcedWin,
        AnalysisCommand::KeepForcedWin => Event::KeepForcedWin,
        AnalysisCommand::ToggleLeavingOut => Event::ToggleLeavingOut,
        AnalysisCommand::ToggleDeepSearch => Event::ToggleDeepSearch,
        AnalysisCommand::ToggleEndless => Event::ToggleEndless,
    }));
    view.on_hover_line(port.on_value(|index: i32| Event::HoverLine(index.try_into().ok())));
    view.on_play_line(on_index(port, Event::PlayLine));
    view.on_show_forced_win(
        port.on_value(|moves: i32| Event::ShowForcedWin(moves.max(0) as usize)),
    );
    view.on_choose_deep_goal(port.on_value(|goal| {
        Event::ChooseDeepSearch(match goal {
            // No button sends `None`, which is only shown.
            DeepGoal::BestMove | DeepGoal::None => SearchGoal::Best,
            DeepGoal::Defences => SearchGoal::Defences,
            // Look for the moves whose scores are nearest to 0, which is an even game.
            DeepGoal::Balance => SearchGoal::Balance(0),
        })
    }));
}

/// `state` is the position that is being analysed.
pub fn show(window: &ui::AppWindow, analysis: &Analysis, state: &State, stopped: StoppedSearch) {
    let view = window.global::<ui::AnalysisView>();
    view.set_is_on(analysis.is_on());
    view.set_shows_heat_map(analysis.shows_heat_map());
    view.set_depth(analysis.position().map_or(0, |position| position.depth() as i32));
    show_body(&view, analysis, state);

    view.set_can_seek_forced_win(state.outcome().is_none());
    view.set_shows_forced_win(analysis.forced_win().is_some());
    if let Some(ForcedWin::Found { moves, shown, .. }) = analysis.forced_win() {
        view.set_forced_win_length(moves.len() as i32);
        view.set_forced_win_shown(*shown as i32);
    } else {
        view.set_forced_win_length(0);
    }

    view.set_can_search_deeply(analysis.can_search_deeply());
    view.set_is_leaving_out(analysis.is_leaving_out());
    view.set_deep_goal(match analysis.deep().map(DeepAnalysis::goal) {
        None => DeepGoal::None,
        Some(SearchGoal::Best) => DeepGoal::BestMove,
        Some(SearchGoal::Defences) => DeepGoal::Defences,
        Some(SearchGoal::Balance(_)) => DeepGoal::Balance,
    });
    view.set_status(search_status(analysis, stopped));
}

/// Shows Black's chances at the start of the game, and after each step of `line`.
pub fn show_graph(window: &ui::AppWindow, analysis: &Analysis, line: &[NodeId]) {
    // The graph leaves a gap at a negative value.
    const UNKNOWN: f32 = -1.0;
    let nodes = [NodeId::ROOT].iter().chain(line);
    let chances = nodes.map(|&node| analysis.black_chance(node).unwrap_or(UNKNOWN));
    let view = window.global::<ui::AnalysisView>();
    view.set_chances(sync(view.get_chances(), chances));
}

/// Shows the engine's lines, or whatever stands in their place.
fn show_body(view: &ui::AnalysisView, analysis: &Analysis, state: &State) {
    let has_failed = analysis.position().is_some_and(|position| position.has_failed);
    let mut lines: Vec<_> = analysis.lines().iter().map(describe_line).collect();
    let mut engine_messages: &[String] = &[];
    let mut message = String::new();
    let mut body = AnalysisBody::Message;

    if let Some(outside) = working_outside_engine(analysis) {
        // An engine whose messages are not understood has no lines, but may have a move.
        body = AnalysisBody::OutsideLine;
        if lines.is_empty() {
            let all_messages = &outside.latest_info.messages[..];
            if let Some(point) = outside.chosen_point() {
                body = AnalysisBody::OutsideMove;
                lines.push(text_line(tr!("{} plays {}", one_line(&outside.engine_name), point)));
                engine_messages = all_messages;
            } else {
                // Until the engine has chosen a move, only its latest message is shown.
                engine_messages = &all_messages[all_messages.len().saturating_sub(1)..];
            }
        }
    } else if analysis.is_on() || has_failed || analysis.forced_win().is_some() {
        if analysis.can_search_deeply() && !has_failed {
            body = AnalysisBody::BuiltInLines;
        }
        if lines.is_empty() {
            message = why_no_lines(analysis, state);
        }
    } else {
        body = AnalysisBody::None;
    }

    view.set_body(body);
    view.set_lines(sync(view.get_lines(), lines));
    let engine_messages = engine_messages.iter().map(|text| one_line(text));
    view.set_engine_messages(sync(view.get_engine_messages(), engine_messages));
    view.set_message(message.into());
}

/// The outside engine that analyses the position, unless it has failed.
fn working_outside_engine(analysis: &Analysis) -> Option<&OutsideAnalysis> {
    analysis.outside().filter(|outside| !matches!(outside.answer, Some(Err(_))))
}

fn describe_line(line: &Line) -> ui::AnalysisLine {
    // `plies` counts both sides' moves, but the text gives only the winner's.
    let value = match line.score {
        Score::Value(_) => tr!("{}%", percent(line.score)),
        Score::WinIn(plies) => tr!("Wins in {}", plies.div_ceil(2)),
        Score::LossIn(plies) => tr!("Loses in {}", plies.div_ceil(2)),
    };
    let label = slint::format!("{value} {line}");
    ui::AnalysisLine { value: value.into(), moves: line.to_shared_string(), label }
}

/// A row of the list of lines that has only a text.
fn text_line(text: String) -> ui::AnalysisLine {
    let text = SharedString::from(text);
    ui::AnalysisLine { value: text.clone(), moves: SharedString::new(), label: text }
}

/// The sentence that stands in the place of the lines. It is empty if the engine has just not
/// reported any yet.
fn why_no_lines(analysis: &Analysis, state: &State) -> String {
    if analysis.position().is_some_and(|position| position.has_failed) {
        tr!("The engine failed on this position.")
    } else if let Some(OutsideAnalysis { engine_name, answer: Some(Err(error)), .. }) =
        analysis.outside()
    {
        words::engine_failure(engine_name, error)
    } else if let Some(forced_win) = analysis.forced_win() {
        describe_forced_win(forced_win, state.turn())
    } else if state.outcome().is_some() {
        tr!("The game is over.")
    } else {
        String::new()
    }
}

fn describe_forced_win(forced_win: &ForcedWin, attacker: Colour) -> String {
    match forced_win {
        ForcedWin::Searching(_) => tr!("Looking for a forced win…"),
        ForcedWin::Found { kind, moves, shown } => {
            let result = tr!("{} has {}.", words::colour(attacker), reasons::win(kind));
            // With no-break spaces, the step moves to the second line as a whole.
            let step = tr!("Step {} of {}.", shown, moves.len()).replace(' ', "\u{a0}");
            reasons::two_sentences(&result, &step)
        }
        ForcedWin::Disproved => match attacker {
            Colour::Black => tr!("Black has no forced win by fours and threes."),
            Colour::White => tr!("White has no forced win by fours and threes."),
        },
        ForcedWin::Unknown => tr!("No forced win was found in the time. There may still be one."),
    }
}

fn search_status(analysis: &Analysis, stopped: StoppedSearch) -> ui::SearchStatus {
    if let Some(outside) = working_outside_engine(analysis) {
        let name = one_line(&outside.engine_name);
        return ui::SearchStatus {
            text: if outside.is_thinking() { tr!("{} is thinking…", name).into() } else { name },
            has_button: true,
            command: AnalysisCommand::ToggleEndless,
            is_running: analysis.is_endless(),
        };
    }
    if !analysis.can_search_deeply() {
        return ui::SearchStatus::default();
    }
    ui::SearchStatus {
        text: built_in_status(analysis, stopped).into(),
        has_button: analysis.deep().is_some(),
        command: AnalysisCommand::ToggleDeepSearch,
        is_running: analysis.deep().is_some_and(DeepAnalysis::is_running),
    }
}

fn built_in_status(analysis: &Analysis, stopped: StoppedSearch) -> String {
    let left_out = analysis.position().map_or(0, |position| position.left_out.len());
    if analysis.is_leaving_out() {
        tr!("Click the points to leave out.")
    } else if let Some(deep) = analysis.deep() {
        deep_status(deep, stopped)
    } else if left_out > 0 {
        tr!("Points left out: {}", left_out)
    } else {
        String::new()
    }
}

fn deep_status(deep: &DeepAnalysis, stopped: StoppedSearch) -> String {
    let defences = deep.defences();
    if !defences.is_empty() {
        let count = |wanted| defences.iter().filter(|&&(_, fate)| fate == wanted).count();
        let holding = count(Fate::Holds);
        return tr!(
            "{} holding, {} unclear, {} losing",
            holding,
            count(Fate::Unclear),
            count(Fate::Loses)
        );
    }
    if deep.is_running() {
        return tr!("Thinking on every core…");
    }
    match stopped {
        StoppedSearch::KeptWithStudy => tr!("Kept with the study"),
        StoppedSearch::OnlyShown => tr!("Stopped"),
    }
}
