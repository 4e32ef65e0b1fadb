//! `gomoku-cli review`

use std::io::Write;

use anyhow::ensure;
use gomoku_coach::{Grade, Judge, Judgement, Review, review};
use gomoku_engine::Engine;
use gomoku_rules::{Action, Colour, Game, Outcome, PlayedStep};
use serde_json::json;

use super::analyze::names;
use super::conditions::interrupt;
use super::files::progress;
use super::position::PositionFlags;
use super::print_json;
use super::reasons::{names_the_better_move, sentence, side};
use super::values::count;

/// Grade each move of a game, and say why the mistakes were mistakes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli review game.ron
  gomoku-cli review --moves h8h9i8a1j8a2g8f8k8 --json")]
pub struct ReviewGame {
    /// Nodes for each position
    #[arg(long, default_value_t = Judge::NODES as usize, value_parser = count::<{ usize::MAX }>)]
    nodes: usize,
    /// Threads, which change the time but no grade [default: one for each core]
    #[arg(long, value_parser = count::<{ Engine::MAX_THREADS }>)]
    threads: Option<usize>,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionFlags,
}

impl ReviewGame {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let game = self.position.game()?;
        let effort = gomoku_coach::ReviewEffort {
            nodes: self.nodes as u64,
            threads: self.threads.unwrap_or_else(Engine::cores),
        };
        let (bar, stop) = (progress(game.past().count() as u64), interrupt()?);
        let review = review(&game, effort, &stop, |_, _| bar.inc(1));
        bar.finish_and_clear();
        ensure!(!stop.is_raised(), "the review was interrupted");
        if self.json { report(&game, &review, out) } else { describe(&game, &review, out) }
    }
}

fn report(game: &Game, review: &Review, out: &mut impl Write) -> anyhow::Result<()> {
    let entry = |(step, (action, judged)): (usize, (Action, &Option<Judgement>))| match judged {
        Some(judgement @ Judgement { advice, colour, .. }) => Some(json!({
            "move": judgement.played.to_string(),
            "grade": grade(judgement.grade),
            "better": advice.as_ref().map(|it| it.better.to_string()),
            "reason": advice.as_ref().map(|it| sentence(*colour, it)),
            "stones": advice.as_ref().map(|it| names(&it.reason.stones())),
            "line": advice.as_ref().map(|it| names(&it.continuation)),
            "repeats": repeats(game, review, step),
            "black_chance": (f64::from(judgement.black_chance()) * 1000.0).round() / 1000.0,
        })),
        // A pass is not judged, but keeps its place in the count.
        None => (action == Action::Pass)
            .then(|| json!({ "move": "pass", "grade": "good", "better": null, "reason": null })),
    };
    let moves: Vec<_> = game
        .past()
        .map(|step| step.action)
        .zip(&review.judgements)
        .enumerate()
        .filter_map(entry)
        .collect();
    let [black, white] = Colour::BOTH.map(|colour| review.accuracy(colour));
    let report = json!({
        "moves": moves,
        "losing_move": losing_move(game, review),
        "key_moments": key_moments(game, review),
        "accuracy": { "black": black, "white": white },
    });
    print_json(out, &report)
}

fn describe(game: &Game, review: &Review, out: &mut impl Write) -> anyhow::Result<()> {
    writeln!(out, "Move            Black's chance")?;
    for (step, (PlayedStep { number, .. }, judged)) in
        game.played().into_iter().zip(&review.judgements).enumerate()
    {
        let Some(judgement @ Judgement { played, colour, advice, .. }) = judged else { continue };
        let (chance, grade) = (100.0 * judgement.black_chance(), grade(judgement.grade));
        let advice = match (advice, repeats(game, review, step)) {
            (None, _) => String::new(),
            (_, Some(first)) => format!(": The same oversight as move {first}."),
            (Some(it), _) if names_the_better_move(&it.reason) => {
                format!(": {}", sentence(*colour, it))
            }
            (Some(it), _) => format!(": {} Better was {}.", sentence(*colour, it), it.better),
        };
        let (side, played) = (side(*colour), played.to_string());
        writeln!(out, "{number:>3} {side} {played:<4} {chance:>4.0}%  {grade}{advice}")?;
    }
    writeln!(out)?;
    for colour in Colour::BOTH {
        if let Some(accuracy) = review.accuracy(colour) {
            writeln!(out, "{}'s accuracy: {accuracy}%", side(colour))?;
        }
    }
    let moments: Vec<_> = key_moments(game, review).iter().map(usize::to_string).collect();
    if !moments.is_empty() {
        writeln!(out, "The moves that mattered most: {}.", moments.join(", "))?;
    }
    if let Some(number) = losing_move(game, review) {
        writeln!(out, "Move {number} lost the game.")?;
    }
    Ok(())
}

/// The number of the move whose oversight this step repeats.
fn repeats(game: &Game, review: &Review, step: usize) -> Option<usize> {
    let run = review.oversights(None, None).into_iter().find(|it| it.steps[1..].contains(&step))?;
    Some(game.played()[run.steps[0]].number)
}

/// Their numbers.
fn key_moments(game: &Game, review: &Review) -> Vec<usize> {
    let moments = review.key_moments(None, game.state().outcome().and_then(Outcome::winner));
    moments.iter().map(|it| game.played()[it.main_step].number).collect()
}

/// Its number.
fn losing_move(game: &Game, review: &Review) -> Option<usize> {
    let step = review.losing_move(game.state().outcome().and_then(Outcome::winner))?;
    Some(game.played()[step].number)
}

fn grade(grade: Grade) -> &'static str {
    match grade {
        Grade::Best => "best",
        Grade::Good => "good",
        Grade::Inaccuracy => "inaccuracy",
        Grade::Mistake => "mistake",
        Grade::Blunder => "blunder",
    }
}
