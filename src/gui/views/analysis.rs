//! The engine's lines, its graph and the forced win, beside the study board or a book.

use gomoku_app::scene::Fate;
use gomoku_app::screens::study::analysis::{self, Analysis, Proof};
use gomoku_app::screens::study::{self, Document, Opinion};
use gomoku_engine::{Line, Score, SearchGoal};
use slint::{ComponentHandle, ToSharedString};

use super::info::percent;
use super::sync;
use crate::gui::mirror::Mirror;
use crate::gui::port::Port;
use crate::gui::ui::{self, ProofState};
use crate::gui::words::{self, one_line};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    use study::Event::Analysis as To;
    let view = window.global::<ui::AnalysisView>();
    view.on_toggle(port.on(|| To(analysis::Event::Toggle)));
    view.on_toggle_heat(port.on(|| To(analysis::Event::ToggleHeat)));
    view.on_toggle_proof(port.on(|| To(analysis::Event::ToggleProof)));
    view.on_hover(port.on_value(|index: i32| To(analysis::Event::Hover(index.try_into().ok()))));
    view.on_show_proof(port.on_value(|to: i32| To(analysis::Event::ShowProof(to.max(0) as usize))));
    view.on_toggle_inquiry(port.on(|| To(analysis::Event::ToggleInquiry)));
    view.on_toggle_endless(port.on(|| To(analysis::Event::ToggleEndless)));
    view.on_toggle_leaving_out(port.on(|| To(analysis::Event::ToggleLeavingOut)));
    view.on_inquire(port.on_value(|inquiry| {
        To(analysis::Event::Inquire(match inquiry {
            ui::Inquiry::Deep | ui::Inquiry::None => SearchGoal::Best,
            ui::Inquiry::Defences => SearchGoal::Defences,
            ui::Inquiry::Balance => SearchGoal::Balance(0),
        }))
    }));
    view.on_keep_proof(port.on(|| study::Event::KeepProof));
    view.on_play(port.on_value(|index| study::Event::PlayLine(index as usize)));
}

pub fn show(window: &ui::AppWindow, analysis: &Analysis, document: &Document) {
    let chance = |moves| analysis.chance(document.node(moves)).unwrap_or(-1.0);
    let (proof, length, shown) = match analysis.proof() {
        None => (ProofState::Closed, 0, 0),
        Some(Proof::Seeking) => (ProofState::Seeking, 0, 0),
        Some(Proof::Found { moves, shown }) => (ProofState::Found, moves.len(), *shown),
        Some(Proof::None) => (ProofState::None, 0, 0),
        Some(Proof::Unknown) => (ProofState::Unknown, 0, 0),
    };
    let view = window.global::<ui::AnalysisView>();
    view.set_turn(document.game().state().turn().mirror());
    view.set_on(analysis.is_on);
    view.set_heat(analysis.shows_heat());
    view.set_searching(analysis.is_searching());
    view.set_failed(analysis.has_failed());
    view.set_depth(analysis.depth() as i32);
    view.set_lines(sync(view.get_lines(), analysis.lines().iter().map(describe)));
    view.set_chances(sync(view.get_chances(), (0..=document.line.len()).map(chance)));
    let talk = analysis.opinion().into_iter().flat_map(|opinion| &opinion.talk.messages);
    view.set_talk(sync(view.get_talk(), talk.map(|line| one_line(line))));
    view.set_opinion(analysis.opinion().map(opinion).unwrap_or_default());
    view.set_endless(analysis.is_endless);
    view.set_proof(proof);
    view.set_proof_length(length as i32);
    view.set_proof_shown(shown as i32);

    let probe = analysis.probe();
    let defences = || probe.into_iter().flat_map(|probe| probe.defences());
    view.set_takes_inquiries(analysis.takes_inquiries());
    view.set_inquiry(match probe.map(|probe| probe.findings.goal) {
        None => ui::Inquiry::None,
        Some(SearchGoal::Best) => ui::Inquiry::Deep,
        Some(SearchGoal::Defences) => ui::Inquiry::Defences,
        Some(SearchGoal::Balance(_)) => ui::Inquiry::Balance,
    });
    view.set_inquiring(probe.is_some_and(|probe| probe.is_running()));
    view.set_leaving_out(analysis.is_leaving_out());
    view.set_left_out(analysis.left_out().len() as i32);
    let count = |fate| defences().filter(|it| it.1 == fate).count() as i32;
    view.set_holding(count(Fate::Holds));
    view.set_unclear(count(Fate::Unclear));
    view.set_losing(count(Fate::Loses));
}

fn opinion(opinion: &Opinion) -> ui::Opinion {
    let (name, thinking) = (one_line(&opinion.name), opinion.is_thinking());
    let waiting = ui::Opinion { name, thinking, ..Default::default() };
    match &opinion.answer {
        None => waiting,
        Some(Ok(point)) => ui::Opinion { point: point.to_shared_string(), ..waiting },
        Some(Err(failure)) => {
            ui::Opinion { failure: words::engine_failure(&opinion.name, failure).into(), ..waiting }
        }
    }
}

fn describe(line: &Line) -> ui::EngineLine {
    let decided_in = match line.score {
        Score::Value(_) => 0,
        Score::WinIn(plies) | Score::LossIn(plies) => plies.div_ceil(2) as i32,
    };
    ui::EngineLine { percent: percent(line.score), decided_in, moves: line.to_shared_string() }
}
