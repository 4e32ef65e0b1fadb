//! `gomoku-cli review`: lets the coach judge each move of a game.
//!
//! The coach counts *steps* from 0, and an opening's choices are among them. What is printed counts
//! only *moves*, from 1.

use std::io::{self, Write};

use anyhow::ensure;
use gomoku_coach::story::{Ending, Moment};
use gomoku_coach::{Grade, Judge, Judgement, Review, ReviewEffort, ReviewUpdate, review};
use gomoku_engine::Engine;
use gomoku_rules::{Colour, PlayedStep};
use serde_json::json;

use crate::cli::flags::PositionFlags;
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::{point_names, print_json, progress_bar};
use crate::cli::values;
use crate::commentary::reasons::{self, Mistake};
use crate::commentary::{self, story};

/// Grade each move of a game, and tell how it was won and lost
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli review game.ron
  gomoku-cli review --moves h8h9i8a1j8a2g8f8k8 --json")]
pub struct ReviewArgs {
    /// Nodes for each position
    #[arg(long, default_value_t = Judge::NODES as usize, value_parser = values::any_count)]
    nodes: usize,
    /// Threads, which change the time but no grade [default: one for each core]
    #[arg(long, value_parser = values::count::<{ Engine::MAX_THREADS }>)]
    threads: Option<usize>,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionFlags,
}

impl ReviewArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let record = self.position.record()?;
        let game = &record.game;
        let effort = ReviewEffort {
            nodes: self.nodes as u64,
            threads: self.threads.unwrap_or_else(Engine::cores),
        };
        let bar = progress_bar(game.past().count() as u64);
        let stop = stop_on_ctrl_c()?;
        let review = review(game, record.result(), effort, &stop, |update| {
            if matches!(update, ReviewUpdate::Judged { .. }) {
                bar.inc(1);
            }
        });
        bar.finish_and_clear();
        ensure!(!stop.is_raised(), "the review was interrupted");

        let report = ReviewReport { review, steps: game.played() };
        if self.json {
            return print_json(out, &report.to_json());
        }
        report.print_text(out)?;
        Ok(())
    }
}

/// A review, with what it needs of its game to be printed.
struct ReviewReport {
    review: Review,
    steps: Vec<PlayedStep>,
}

impl ReviewReport {
    fn to_json(&self) -> serde_json::Value {
        let moves: Vec<_> =
            self.judged().map(|(step, judgement)| self.move_as_json(step, judgement)).collect();
        json!({
            "moves": moves,
            "losing_move": self.losing_move(),
            "key_moments": self.key_moves(),
            "accuracy": {
                "black": self.review.accuracy(Colour::Black),
                "white": self.review.accuracy(Colour::White),
            },
            "story": self.story_as_json(),
            "ending": self.review.story.ending.as_ref().map(story::ending),
            "moments": self.review.story.moments.iter().map(|moment| self.moment_as_json(moment)).collect::<Vec<_>>(),
        })
    }

    fn move_as_json(&self, step: usize, judgement: &Judgement) -> serde_json::Value {
        let advice = judgement.advice.as_ref();
        let black_chance = (f64::from(judgement.black_chance()) * 1000.0).round() / 1000.0;
        json!({
            "move": move_name(judgement),
            "grade": grade_name(judgement.grade),
            "better": advice.map(|advice| advice.better.to_string()),
            "reason": advice.map(|advice| reasons::explain_advice(advice, mistake_of(judgement.colour))),
            "stones": advice.map(|advice| point_names(&advice.reason.stones())),
            "line": advice.map(|advice| point_names(&advice.continuation)),
            "repeats": self.repeated_move(step),
            "black_chance": black_chance,
        })
    }

    /// The loser's story. It is `None` unless the game was lost on the board, or was bound to be.
    fn story_as_json(&self) -> Option<serde_json::Value> {
        let story = &self.review.story;
        story.ending.as_ref().and_then(Ending::beaten_side)?;
        let last_chance = story.last_chance.as_ref();
        let attack = last_chance.and_then(|(_, slip)| slip.attack.as_ref());
        Some(json!({
            "text": self.story_paragraphs().join("\n"),
            "last_chance": last_chance.map(|&(step, _)| self.steps[step].number),
            "save": last_chance.map(|(_, slip)| slip.save.point().to_string()),
            "attack": attack.map(|attack| point_names(&attack.line)).unwrap_or_default(),
        }))
    }

    fn moment_as_json(&self, moment: &Moment) -> serde_json::Value {
        json!({
            "move": self.steps[moment.step].number,
            "colour": moment.colour.to_string(),
            "title": story::title(moment, &self.review.story, None),
            "text": lesson_in_one_line(moment),
            "better": moment.lesson.better_move().map(|point| point.to_string()),
        })
    }

    /// The ending, and then each moment of the loser's, or of either player's if nobody lost.
    fn story_paragraphs(&self) -> Vec<String> {
        let story = &self.review.story;
        let mut paragraphs = Vec::new();
        if let Some(ending) = &story.ending {
            paragraphs.push(format!("{}: {}", story::ending_title(), story::ending(ending)));
        }
        for moment in story.moments_for(None) {
            let title = story::title(moment, story, None);
            let number = self.steps[moment.step].number;
            let played =
                self.review.judgements[moment.step].as_ref().map(move_name).unwrap_or_default();
            paragraphs
                .push(format!("{title} (move {number}, {played}): {}", lesson_in_one_line(moment)));
        }
        paragraphs
    }

    /// Each judgement, with its step.
    fn judged(&self) -> impl Iterator<Item = (usize, &Judgement)> {
        let steps = self.review.judgements.iter().enumerate();
        steps.filter_map(|(step, judgement)| Some((step, judgement.as_ref()?)))
    }

    fn print_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "Move            Black's chance")?;
        for (step, judgement) in self.judged() {
            self.print_move(step, judgement, out)?;
        }
        writeln!(out)?;
        for colour in Colour::BOTH {
            if let Some(accuracy) = self.review.accuracy(colour) {
                writeln!(out, "{}'s accuracy: {accuracy}%", commentary::colour(colour))?;
            }
        }
        let key_moves: Vec<_> = self.key_moves().iter().map(usize::to_string).collect();
        if !key_moves.is_empty() {
            writeln!(out, "The moves that mattered most: {}.", key_moves.join(", "))?;
        }
        if let Some(number) = self.losing_move() {
            writeln!(out, "Move {number} lost the game.")?;
        }
        for paragraph in self.story_paragraphs() {
            writeln!(out, "\n{paragraph}")?;
        }
        Ok(())
    }

    fn print_move(
        &self,
        step: usize,
        judgement: &Judgement,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let number = self.steps[step].number;
        let colour = commentary::colour(judgement.colour);
        let played = move_name(judgement);
        let chance = 100.0 * judgement.black_chance();
        let grade = grade_name(judgement.grade);
        write!(out, "{number:>3} {colour} {played:<4} {chance:>4.0}%  {grade}")?;

        let Some(advice) = &judgement.advice else { return writeln!(out) };
        if let Some(first) = self.repeated_move(step) {
            return writeln!(out, ": The same oversight as move {first}.");
        }
        writeln!(out, ": {}", reasons::advice(advice, mistake_of(judgement.colour)))
    }

    /// The number of the earlier move whose oversight this `step` repeats, if it repeats one.
    fn repeated_move(&self, step: usize) -> Option<usize> {
        // An oversight is one thing that a player overlooked, in one move or in several in a row.
        // Those of both colours are wanted here.
        let oversights = self.review.oversights(None);
        let repeated = oversights.iter().find(|oversight| oversight.steps[1..].contains(&step))?;
        Some(self.steps[repeated.steps[0]].number)
    }

    /// The numbers of the moves that did most to decide the game.
    fn key_moves(&self) -> Vec<usize> {
        let moments = self.review.story.mistakes();
        let mut numbers: Vec<_> = moments.map(|moment| self.steps[moment.step].number).collect();
        numbers.sort_unstable();
        numbers
    }

    /// The number of the move that lost the game.
    fn losing_move(&self) -> Option<usize> {
        let step = self.review.losing_move()?;
        Some(self.steps[step].number)
    }
}

/// The command line speaks to whoever made a move, and keeps nothing back.
fn mistake_of(mover: Colour) -> Mistake {
    Mistake { mover, is_readers: true, names_better_move: true }
}

fn lesson_in_one_line(moment: &Moment) -> String {
    let words = story::lesson(&moment.lesson, mistake_of(moment.colour));
    reasons::sentences([words.verdict, words.answer, words.advice])
}

fn move_name(judgement: &Judgement) -> String {
    judgement.played.map_or_else(|| "pass".to_owned(), |point| point.to_string())
}

fn grade_name(grade: Grade) -> &'static str {
    match grade {
        Grade::Best => "best",
        Grade::Good => "good",
        Grade::Inaccuracy => "inaccuracy",
        Grade::Mistake => "mistake",
        Grade::Blunder => "blunder",
    }
}
