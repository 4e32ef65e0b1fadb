//! `gomoku-cli info`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use gomoku_record::{Details, GameResult, Record, WinReason, diagram};
use gomoku_rules::{Colour, NodeId};
use indicatif::ProgressDrawTarget;
use serde::Serialize;

use super::records::{GameFile, ReadFlags};
use super::{json, printable};

/// Show the games in a file: players, rule, moves and result
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gomoku-cli info game.sgf
  gomoku-cli info games.rif --json
  gomoku-cli info old.lib --encoding big5")]
pub struct Info {
    /// A .ron, .sgf, .psq, .rec, .lib, .pos, .sav or .rif, tagged or contest text, a move list, a text
    /// diagram or problems in JSON; any of them may be packed with gzip or zip
    file: PathBuf,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: ReadFlags,
}

#[derive(Serialize)]
struct Summary {
    size: usize,
    rule: String,
    /// The file names no rule, and `rule` is the one that the game is judged by.
    rule_is_assumed: bool,
    black: String,
    white: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    black_rank: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    white_rank: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    set_up: Option<SetUp>,
    moves: Vec<String>,
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    won_by: Option<&'static str>,
    opening: Option<String>,
}

/// The stones that a game starts with.
#[derive(Serialize)]
struct SetUp {
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
}

impl Info {
    /// Games are printed as they are read, so a large collection needs the memory of one.
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (file, mut out) = (GameFile::open(&self.file, &self.flags)?, BufWriter::new(out));
        if io::stdout().is_terminal() {
            file.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        let mut first = true;
        file.each(|number, record| {
            match (self.json, std::mem::take(&mut first)) {
                (true, true) => write!(out, "{{\"games\":[")?,
                (true, false) => write!(out, ",")?,
                (false, true) => writeln!(out, "{:<10} {}", "Format", file.source.format())?,
                (false, false) => writeln!(out)?,
            }
            if self.json {
                Ok(out.write_all(json(&summarise(&record))?.as_bytes())?)
            } else {
                Ok(describe(number, &record, &mut out)?)
            }
        })?;
        if self.json {
            writeln!(out, "]}}")?;
        }
        Ok(out.flush()?)
    }
}

fn summarise(record: &Record) -> Summary {
    let start = record.game.start();
    let [black, white] = Colour::BOTH.map(|colour| {
        let stones = start.board().stones().filter(|stone| stone.1 == colour);
        stones.map(|stone| stone.0.to_string()).collect()
    });
    Summary {
        rule_is_assumed: record.rule_is_assumed,
        black_rank: record.rank(Colour::Black).into(),
        white_rank: record.rank(Colour::White).into(),
        set_up: start.has_stones().then(|| SetUp {
            black,
            white,
            to_move: start.turn().to_string(),
        }),
        won_by: record.win_reason().map(|manner| match manner {
            WinReason::Five => "five",
            WinReason::Foul => "foul",
            WinReason::Resignation => "resignation",
            WinReason::Time => "time",
            WinReason::Forfeit => "forfeit",
        }),
        size: start.size().get(),
        rule: start.rule().to_string(),
        black: record.player(Colour::Black).to_string(),
        white: record.player(Colour::White).to_string(),
        moves: record.main_line().filter_map(|step| step.action.notation()).collect(),
        result: record.result().map(|verdict| match verdict {
            GameResult::Win(winner) => winner.to_string(),
            GameResult::Draw => "draw".to_owned(),
        }),
        opening: record.opening().map(|opening| opening.to_string()),
    }
}

fn describe(number: usize, record: &Record, out: &mut impl Write) -> io::Result<()> {
    let Summary { rule, black, white, moves, won_by, .. } = summarise(record);
    let in_full = |name: String, colour| {
        let parts = [&*record.profile(colour).native_name, record.rank(colour)];
        let parts: Vec<_> = parts.into_iter().filter(|it| !it.is_empty() && *it != name).collect();
        if parts.is_empty() { name } else { format!("{name} ({})", parts.join(", ")) }
    };
    let assumed = if record.rule_is_assumed { " (assumed; the file names none)" } else { "" };
    let Details { event, round, site, rules, .. } = record.plain().details.clone();
    let steps = record.game.tree().path_to(record.end()).into_iter().zip(record.main_line());
    let decisions = steps.filter(|(_, step)| !step.action.is_move());
    let decisions: Vec<_> =
        decisions.map(|(id, step)| record.describe_step(id, step.action)).collect();
    let state = record.game.state_at(record.end());
    let started = record.started.and_then(|time| jiff::Timestamp::try_from(time).ok());
    let date = started
        .filter(|_| record.details.date.is_empty())
        .map(|time| time.strftime("%Y-%m-%d %H:%M UTC").to_string());
    let opening = record.opening().map(|it| format!("{it}, {} ({})", it.name(), it.kanji()));
    let result = match record.result() {
        None => "none".to_owned(),
        Some(GameResult::Draw) => "draw".to_owned(),
        Some(GameResult::Win(winner)) => match won_by {
            Some("five") | None => format!("{winner} wins"),
            Some("foul") => format!("{winner} wins by Black's foul"),
            Some("time") => format!("{winner} wins on time"),
            Some(manner) => format!("{winner} wins by {manner}"),
        },
    };
    let start = record.game.start();
    let comment = record.game.note(NodeId::ROOT).map_or("", |note| &note.comment);
    let others = record.game.tree().walk().count() - record.main_line().count();
    for (name, value) in [
        ("Game", number.to_string()),
        ("Title", record.title.clone()),
        ("Event", event),
        ("Round", round),
        ("Site", site),
        ("Date", date.unwrap_or_else(|| record.date())),
        ("Black (X)", in_full(black, Colour::Black)),
        ("White (O)", in_full(white, Colour::White)),
        ("Rule", format!("{rule}{assumed}, {}", state.size())),
        ("Variant", rules),
        ("Opening", opening.unwrap_or_default()),
        ("To move", if start.has_stones() { start.turn().to_string() } else { String::new() }),
        ("Comment", comment.replace('\n', " / ")),
        ("Result", result),
        ("Moves", moves.join(" ")),
        ("Remarks", decisions.join(" ").trim().into()),
        ("Variations", if others > 0 { format!("{others} more moves") } else { String::new() }),
    ] {
        if !value.is_empty() {
            writeln!(out, "{name:<10} {}", printable(&value))?;
        }
    }
    write!(out, "\n{}", diagram::text(state.board(), |_| None))
}
