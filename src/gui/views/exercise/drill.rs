//! The panel of a drill, in which the player has to find one side's moves of a study's or a book's
//! lines.

use gomoku_app::screens::learn::{DrillEvent, DrillScreen, DrillStage};
use gomoku_catalogue::tr;

use super::panel::{Button, Heading, Panel, Side, Talk};
use crate::gui::{ui, words};

/// How many characters of a comment are shown. A longer one belongs on the study board.
const LONGEST_COMMENT: usize = 600;

pub fn panel(drill: &DrillScreen) -> Panel<DrillEvent> {
    let lines_known = tr!("{n} line known" | "{n} lines known" % drill.lines_known);
    let heading = Heading {
        is_over: drill.is_over(),
        side: Some(Side { colour: drill.colour, rule: drill.game.start().rule() }),
        ..Heading::new(tr!("Drill"), lines_known)
    };
    let has_line_ended = drill.stage.ends_line();
    let next_label = if drill.is_over() { tr!("Finish") } else { tr!("Next line") };
    Panel {
        heading,
        talk: talk(drill),
        answers: Vec::new(),
        extra: (!has_line_ended).then(|| Button::new(tr!("Show me"), DrillEvent::Reveal)),
        previous: None,
        next: Button::new(next_label, DrillEvent::Next).primary_if(has_line_ended),
    }
}

fn talk(drill: &DrillScreen) -> Talk<DrillEvent> {
    let mut talk = Talk::silent(stage(drill.stage));
    talk.speech = Some(ui::SpeechInfo {
        tone: tone(drill.stage),
        headline: words::drills::headline(drill.stage).into(),
        text: words::drills::detail(drill).into(),
    });
    let comment: String = drill.comment().chars().take(LONGEST_COMMENT).collect();
    if !comment.is_empty() {
        talk.footnotes.push(ui::Footnote { text: comment.into(), is_comment: true });
    }
    talk
}

/// A drill never has the stage `Judged`. In that stage the panel scrolls to its end, where a long
/// comment would push what the coach says out of sight.
fn stage(stage: DrillStage) -> ui::ExerciseStage {
    match stage {
        DrillStage::Preparing | DrillStage::AppsTurn { .. } => ui::ExerciseStage::Busy,
        DrillStage::PlayersTurn | DrillStage::UnknownMove(_) | DrillStage::WrongMove(..) => {
            ui::ExerciseStage::Open
        }
        DrillStage::Revealed => ui::ExerciseStage::Revealed,
        DrillStage::EndOfLine | DrillStage::DeadEnd | DrillStage::Finished => {
            ui::ExerciseStage::Ended
        }
    }
}

fn tone(stage: DrillStage) -> ui::Tone {
    match stage {
        DrillStage::UnknownMove(_) | DrillStage::WrongMove(..) | DrillStage::DeadEnd => {
            ui::Tone::Bad
        }
        DrillStage::EndOfLine | DrillStage::Finished => ui::Tone::Good,
        DrillStage::Preparing
        | DrillStage::PlayersTurn
        | DrillStage::Revealed
        | DrillStage::AppsTurn { .. } => ui::Tone::Plain,
    }
}
