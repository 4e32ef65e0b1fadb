//! `gomoku-cli review`: lets the coach judge each move of a game.
//!
//! The coach counts *steps* from 0, and an opening's choices are among them. What is printed counts
//! only *moves*, from 1.

mod reasons;

use std::io::{self, Write};

use anyhow::ensure;
use gomoku_coach::{Grade, Judge, Judgement, Review, ReviewEffort, review};
use gomoku_engine::Engine;
use gomoku_rules::{Action, Colour, Game, Outcome, PlayedStep};
use reasons::{colour_name, explain, names_the_better_move};
use serde_json::json;

use crate::cli::flags::PositionFlags;
use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::{point_names, print_json, progress_bar};
use crate::cli::values;

/// Grade each move of a game, and say why the mistakes were mistakes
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
        let game = self.position.game()?;
        let effort = ReviewEffort {
            nodes: self.nodes as u64,
            threads: self.threads.unwrap_or_else(Engine::cores),
        };
        let bar = progress_bar(game.past().count() as u64);
        let stop = stop_on_ctrl_c()?;
        let review = review(&game, effort, &stop, |_, _| bar.inc(1));
        bar.finish_and_clear();
        ensure!(!stop.is_raised(), "the review was interrupted");

        let report = ReviewReport::new(&game, review);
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
    winner: Option<Colour>,
}

impl ReviewReport {
    fn new(game: &Game, review: Review) -> Self {
        let winner = game.state().outcome().and_then(Outcome::winner);
        Self { review, steps: game.played(), winner }
    }

    fn to_json(&self) -> serde_json::Value {
        let mut moves = Vec::new();
        for (step, judgement) in self.review.judgements.iter().enumerate() {
            if let Some(judgement) = judgement {
                moves.push(self.move_as_json(step, judgement));
            } else if self.steps[step].action == Action::Pass {
                // A pass is not judged, but keeps its place, so that the moves can be counted.
                moves.push(
                    json!({ "move": "pass", "grade": "good", "better": null, "reason": null }),
                );
            }
        }
        json!({
            "moves": moves,
            "losing_move": self.losing_move(),
            "key_moments": self.key_moves(),
            "accuracy": {
                "black": self.review.accuracy(Colour::Black),
                "white": self.review.accuracy(Colour::White),
            },
        })
    }

    fn move_as_json(&self, step: usize, judgement: &Judgement) -> serde_json::Value {
        let advice = judgement.advice.as_ref();
        let black_chance = (f64::from(judgement.black_chance()) * 1000.0).round() / 1000.0;
        json!({
            "move": judgement.played.to_string(),
            "grade": grade_name(judgement.grade),
            "better": advice.map(|advice| advice.better.to_string()),
            "reason": advice.map(|advice| explain(judgement.colour, advice)),
            "stones": advice.map(|advice| point_names(&advice.reason.stones())),
            "line": advice.map(|advice| point_names(&advice.continuation)),
            "repeats": self.repeated_move(step),
            "black_chance": black_chance,
        })
    }

    fn print_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "Move            Black's chance")?;
        for (step, judgement) in self.review.judgements.iter().enumerate() {
            if let Some(judgement) = judgement {
                self.print_move(step, judgement, out)?;
            }
        }
        writeln!(out)?;
        for colour in Colour::BOTH {
            if let Some(accuracy) = self.review.accuracy(colour) {
                writeln!(out, "{}'s accuracy: {accuracy}%", colour_name(colour))?;
            }
        }
        let key_moves: Vec<_> = self.key_moves().iter().map(usize::to_string).collect();
        if !key_moves.is_empty() {
            writeln!(out, "The moves that mattered most: {}.", key_moves.join(", "))?;
        }
        if let Some(number) = self.losing_move() {
            writeln!(out, "Move {number} lost the game.")?;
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
        let colour = colour_name(judgement.colour);
        let played = judgement.played.to_string();
        let chance = 100.0 * judgement.black_chance();
        let grade = grade_name(judgement.grade);
        write!(out, "{number:>3} {colour} {played:<4} {chance:>4.0}%  {grade}")?;

        let Some(advice) = &judgement.advice else { return writeln!(out) };
        if let Some(first) = self.repeated_move(step) {
            return writeln!(out, ": The same oversight as move {first}.");
        }
        write!(out, ": {}", explain(judgement.colour, advice))?;
        if !names_the_better_move(&advice.reason) {
            write!(out, " Better was {}.", advice.better)?;
        }
        writeln!(out)
    }

    /// The number of the earlier move whose oversight this `step` repeats, if it repeats one.
    fn repeated_move(&self, step: usize) -> Option<usize> {
        // An oversight is one thing that a player overlooked, in one move or in several in a row.
        // Those of both colours are wanted here.
        let oversights = self.review.oversights(None, None);
        let repeated = oversights.iter().find(|oversight| oversight.steps[1..].contains(&step))?;
        Some(self.steps[repeated.steps[0]].number)
    }

    /// The numbers of the moves that did most to decide the game.
    fn key_moves(&self) -> Vec<usize> {
        let moments = self.review.key_moments(None, self.winner);
        moments.iter().map(|moment| self.steps[moment.main_step].number).collect()
    }

    /// The number of the move that lost the game.
    fn losing_move(&self) -> Option<usize> {
        let step = self.review.losing_move(self.winner)?;
        Some(self.steps[step].number)
    }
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
