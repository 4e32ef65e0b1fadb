//! `gomoku-cli review`

use std::io::Write;

use anyhow::ensure;
use serde_json::json;

use super::analyze::names;
use super::conditions::interrupt;
use super::files::progress;
use super::position::PositionFlags;
use super::print_json;
use super::values::count;
use crate::coach::{FigureKind, Grade, Judge, Judgement, Reason, Review, Win, WinKind, review};
use crate::engine::Engine;
use crate::game::{Action, Colour, Game, Move, Outcome, Point};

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
    #[arg(long, value_parser = count::<{ Engine::MOST_THREADS }>)]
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
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let effort = (self.nodes as u64, self.threads.unwrap_or(cores));
        let (bar, stop) = (progress(game.past().count() as u64), interrupt()?);
        let review = review(&game, effort, &stop, |_, _| bar.inc(1));
        bar.finish_and_clear();
        ensure!(!stop.is_raised(), "the review was interrupted");
        if self.json { report(&game, &review, out) } else { describe(&game, &review, out) }
    }
}

fn report(game: &Game, review: &Review, out: &mut impl Write) -> anyhow::Result<()> {
    let entry = |(action, judged): (Action, &Option<Judgement>)| match judged {
        Some(judgement @ Judgement { advice, .. }) => Some(json!({
            "move": judgement.played.to_string(),
            "grade": grade(judgement.grade),
            "better": advice.as_ref().map(|(better, _)| better.to_string()),
            "reason": advice.as_ref().map(|(better, reason)| sentence(*better, reason)),
            "stones": advice.as_ref().map(|(_, reason)| names(reason.stones())),
            "black_chance": (f64::from(judgement.for_black()) * 1000.0).round() / 1000.0,
        })),
        // A pass is not judged, but keeps its place in the count.
        None => (action == Action::Pass)
            .then(|| json!({ "move": "pass", "grade": "good", "better": null, "reason": null })),
    };
    let moves: Vec<_> =
        game.past().map(|step| step.action).zip(&review.0).filter_map(entry).collect();
    let [black, white] = Colour::BOTH.map(|colour| review.accuracy(colour));
    let report = json!({
        "moves": moves,
        "losing_move": losing_move(game, review),
        "accuracy": { "black": black, "white": white },
    });
    print_json(out, &report)
}

fn describe(game: &Game, review: &Review, out: &mut impl Write) -> anyhow::Result<()> {
    writeln!(out, "Move            Black's chance")?;
    for (Move { number, .. }, judged) in game.played().into_iter().zip(&review.0) {
        let Some(judgement @ Judgement { played, colour, advice, .. }) = judged else { continue };
        let (chance, grade) = (100.0 * judgement.for_black(), grade(judgement.grade));
        let advice = advice.as_ref().map_or(String::new(), |(better, reason)| match reason {
            Reason::Missed(_) | Reason::Preference => format!(": {}", sentence(*better, reason)),
            _ => format!(": {} Better was {better}.", sentence(*better, reason)),
        });
        let (side, played) = (side(*colour), played.to_string());
        writeln!(out, "{number:>3} {side} {played:<4} {chance:>4.0}%  {grade}{advice}")?;
    }
    writeln!(out)?;
    for colour in Colour::BOTH {
        if let Some(accuracy) = review.accuracy(colour) {
            writeln!(out, "{}'s accuracy: {accuracy}%", side(colour))?;
        }
    }
    if let Some(number) = losing_move(game, review) {
        writeln!(out, "Move {number} lost the game.")?;
    }
    Ok(())
}

/// Its number.
fn losing_move(game: &Game, review: &Review) -> Option<usize> {
    let step = review.losing_move(game.state().outcome().and_then(Outcome::winner))?;
    Some(game.played()[step].number)
}

fn side(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "Black",
        Colour::White => "White",
    }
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

fn sentence(better: Point, reason: &Reason) -> String {
    match reason {
        Reason::Missed(win) => format!("You had {}", means(win)),
        Reason::Allows(win) => format!("{} now has {}", side(win.winner), means(win)),
        Reason::Unblocked(figure) => {
            let name = if figure.kind == FigureKind::Four { "four" } else { "open three" };
            let (side, (from, to)) = (side(figure.colour), figure.ends());
            format!("This leaves {side}'s {name}, {from} to {to}, unblocked.")
        }
        Reason::Foul(foul, _) => format!("This is a forbidden {foul}."),
        Reason::Preference => format!("The engine prefers {better}."),
    }
}

fn means(Win { kind, line, .. }: &Win) -> String {
    let first = line[0];
    match kind {
        WinKind::Five => format!("five at {first}."),
        WinKind::OpenFour => format!("an open four at {first}."),
        WinKind::DoubleFour => format!("a double four at {first}."),
        WinKind::FourThree => format!("a winning four-three at {first}."),
        WinKind::DoubleThree => format!("a winning double three at {first}."),
        WinKind::Fours => format!("a win by fours, starting at {first}."),
        WinKind::Threats => format!("a win by threats, starting at {first}."),
        WinKind::Trap(block, foul) => format!(
            "a win by fours, starting at {first}. The only block of the last, {block}, is a forbidden {foul}."
        ),
    }
}
