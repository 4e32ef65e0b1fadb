//! `gomoku-cli library`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use gomoku_catalogue::{Locale, OPENING_NAME_CONTEXT};
use gomoku_engine::Stop;
use gomoku_library::{
    GAMES_PER_PAGE, GameCounts, Hit, Hits, ImportIssue, ImportIssueKind, ImportReport, Query,
    ResultKind,
};
use gomoku_record::{Period, ReadHints};
use gomoku_rules::{Colour, Opening, Rule, Size, parse_moves};
use gomoku_store::Folders;
use serde_json::json;

use super::export::Export;
use super::position::play_moves;
use super::records::WARNINGS_SHOWN;
use super::{files, print_json, printable, tell, values};

/// Import games into the app's library, and search it
#[derive(clap::Args)]
#[command(after_help = "GOMOKU_HOME names the library's folder. Examples:
  gomoku-cli library import renjunet.rif old-games/
  gomoku-cli library search --player meritee --from 1995 --result black
  gomoku-cli library search --moves h8h9i9 --json
  gomoku-cli library export mine.lib --book D4")]
pub struct Library {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add the games in files and folders, unless the library has them
    Import {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// The rule of the games that name none [default: freestyle, with a warning]
        #[arg(long, ignore_case = true, value_parser = values::rule())]
        rule: Option<Rule>,
    },
    /// List games, the newest first, and for a position what was played next
    Search(Search),
    /// Write one of the app's opening books, with all your edits
    Export(Export),
    /// Make the index anew from the games, and save what can be read of a damaged library
    Rebuild,
}

#[derive(clap::Args)]
struct Search {
    /// Words in the players' names, the title or the event
    #[arg(long, value_name = "WORDS")]
    player: Option<String>,
    /// One player's whole name
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// The first year, month or day, as 2019, 2019-05 or 2019-05-17
    #[arg(long, value_name = "DATE")]
    from: Option<Period>,
    /// The last year, month or day
    #[arg(long, value_name = "DATE")]
    to: Option<Period>,
    /// The rule that was played
    #[arg(long, ignore_case = true, value_parser = values::rule())]
    rule: Option<Rule>,
    /// Who won
    #[arg(long, ignore_case = true, value_parser = values::named(&ResultKind::ALL))]
    result: Option<ResultKind>,
    /// One of Renju's 26, as D4 or Kagetsu
    #[arg(long, value_parser = opening)]
    opening: Option<Opening>,
    /// The position after these moves, however it is turned and whatever their order
    #[arg(long)]
    moves: Option<String>,
    /// Lines on that position's board [default: 15]
    #[arg(long, requires = "moves", value_parser = values::size)]
    size: Option<Size>,
    /// Which 50 games to list
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::count::<{ usize::MAX }>)]
    page: usize,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

fn opening(text: &str) -> anyhow::Result<Opening> {
    let is_named = |it: &Opening| {
        let chinese = Locale::best_for("zh_CN").translate(OPENING_NAME_CONTEXT, it.name());
        [&it.to_string(), it.name(), it.kanji(), chinese]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(text))
    };
    Opening::all().find(is_named).context("expected D1 to D13, I1 to I13, or an opening's name")
}

impl Library {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let folders = Folders::locate().context("there is no home folder; set GOMOKU_HOME")?;
        let cannot_use = format!("cannot use {}", folders.library().display());
        let mut library = gomoku_database::Database::new(folders);
        let failure = match self.command {
            Command::Export(export) => return export.run(&library),
            Command::Search(search) => search.run(&mut library, out)?.failure,
            Command::Import { paths, rule } => {
                let hints = ReadHints { rule, ..ReadHints::default() };
                let report = with_progress(|stop, tell| library.import(&paths, hints, stop, tell))?;
                let assumptions =
                    [(report.without_rule, Rule::default()), (report.taken_for_renju, Rule::Renju)];
                for (count, assumed) in
                    assumptions.into_iter().filter(|it| it.0 > 0 && rule.is_none())
                {
                    tell(&format!(
                        "warning: no rule is named in {count} of the games, and {assumed} is assumed; see --rule"
                    ));
                }
                let ImportReport { added, duplicates, left_out, other_files, .. } = report;
                writeln!(
                    out,
                    "{added} added, {duplicates} already there, {left_out} left out, \
                    {other_files} files with no game"
                )?;
                ensure!(!report.cancelled, "cancelled; import again to add the rest");
                ensure!(
                    added + duplicates > 0 || report.failure.is_some(),
                    "no game could be read"
                );
                report.failure
            }
            Command::Rebuild => {
                let report = with_progress(|stop, tell| library.rebuild(stop, tell))?;
                ensure!(!report.cancelled, "cancelled; the index is as it was");
                if report.failure.is_none() {
                    writeln!(out, "{} indexed, {} damaged", report.added, report.left_out)?;
                }
                if let Some(path) = &report.set_aside {
                    tell(&format!(
                        "The library was damaged. The old file is kept as {}",
                        path.display()
                    ));
                }
                report.failure
            }
        };
        failure.map_or(Ok(()), Err).context(cannot_use)
    }
}

/// Ctrl+C cancels the work.
fn with_progress(
    work: impl FnOnce(&Stop, &dyn Fn(&ImportReport)) -> ImportReport,
) -> anyhow::Result<ImportReport> {
    let (stop, bar) = (Stop::default(), files::progress(100));
    let flag = stop.clone();
    ctrlc::set_handler(move || flag.raise())?;
    let report = work(&stop, &|report| bar.set_position((report.fraction_done * 100.0) as u64));
    bar.finish_and_clear();
    let files = report.issues.chunk_by(|one, next| one.path == next.path);
    let shown: Vec<_> = files.flat_map(|remarks| remarks.iter().take(WARNINGS_SHOWN)).collect();
    for ImportIssue { path, kind: remark } in &shown {
        tell(&match remark {
            ImportIssueKind::LeftOut(problem) => {
                format!("warning: {}: left out: {problem}", path.display())
            }
            ImportIssueKind::NoGame => format!("warning: {}: it holds no game", path.display()),
            ImportIssueKind::Warning(warning) => format!("warning: {}: {warning}", path.display()),
        });
    }
    let more = report.more_issues + report.issues.len() - shown.len();
    if more > 0 {
        tell(&format!("warning: {more} more warnings; info --all-warnings lists those of a file"));
    }
    Ok(report)
}

impl Search {
    fn run(
        self,
        library: &mut gomoku_database::Database,
        out: &mut impl Write,
    ) -> anyhow::Result<Hits> {
        let position = self.moves.map(|moves| {
            // This rule forbids no move, and a row of six does not end the game under it.
            let size = self.size.unwrap_or(Size::DEFAULT);
            anyhow::Ok(play_moves(Rule::Standard, size, &parse_moves(&moves)?)?.state().clone())
        });
        let query = Query {
            words: self.player.unwrap_or_default(),
            player: self.name,
            from: self.from,
            to: self.to,
            rule: self.rule,
            result: self.result,
            opening: self.opening,
            position: position.transpose().context("--moves")?,
            ..Query::default()
        };
        library.refresh();
        let mut searches = std::iter::repeat_with(|| library.search(&query, self.page - 1, &[]));
        let hits = searches.find(|hits| hits.unread == 0).unwrap_or_default();
        hits.bad_files.iter().for_each(|bad| tell(&format!("warning: {bad}")));
        if self.json { print_json(out, &to_json(&hits)) } else { describe(&hits, out) }?;
        Ok(hits)
    }
}

fn to_json(hits: &Hits) -> serde_json::Value {
    let score = |score: GameCounts| {
        let counts = ResultKind::ALL.map(|finish| (finish.to_string(), json!(score.get(finish))));
        serde_json::Map::from_iter(counts)
    };
    let game = |Hit { outline: record, position_match: reached, book_moves: book, .. }: &Hit| {
        json!({
            "title": record.title,
            "black": record.player(Colour::Black).to_string(),
            "white": record.player(Colour::White).to_string(),
            "date": record.date(),
            "rule": record.game.start().rule().to_string(),
            "result": ResultKind::of(record).to_string(),
            "moves": Vec::from_iter(record.main_line().filter_map(|step| step.action.notation())),
            "book": book.is_some(),
            "position_after": reached.map(|it| it.moves),
            "in_variation": reached.map(|it| it.in_variation),
        })
    };
    let next = hits
        .next_moves
        .iter()
        .map(|it| json!({"move": it.action.notation(), "score": score(it.results)}));
    json!({
        "count": hits.results.games(),
        "listed": hits.listed,
        "score": score(hits.results),
        "next": Vec::from_iter(next),
        "page": hits.page + 1,
        "games": Vec::from_iter(hits.games.iter().map(game)),
    })
}

fn describe(hits: &Hits, out: &mut impl Write) -> anyhow::Result<()> {
    for Hit { outline: record, .. } in &hits.games {
        let [black, white] = Colour::BOTH.map(|colour| record.player(colour));
        let (date, finish, title) = (record.date(), ResultKind::of(record), &record.title);
        let line = format!("{date:<10}  {finish:<10}  {black} - {white}  {title}");
        writeln!(out, "{}", printable(line.trim_end()))?;
    }
    let count = hits.results.games();
    writeln!(
        out,
        "{count} found; page {} of {}",
        hits.page + 1,
        hits.listed.div_ceil(GAMES_PER_PAGE).max(1)
    )?;
    if !hits.next_moves.is_empty() {
        writeln!(out, "\nNext    games   black   white    draw")?;
    }
    for next in &hits.next_moves {
        let [black, white, draw, _] = ResultKind::ALL.map(|finish| next.results.get(finish));
        let (name, games) = (next.action.notation().unwrap_or_default(), next.results.games());
        writeln!(out, "{name:<5}{games:>8}{black:>8}{white:>8}{draw:>8}")?;
    }
    Ok(())
}
