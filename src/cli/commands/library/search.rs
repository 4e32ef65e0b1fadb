//! `gomoku-cli library search`: lists the library's games that fit some filters.
//!
//! A *hit* is a game that fits. The flag `--player` becomes a query's `words`, and `--name` its
//! `player`.

use std::io::{self, Write};

use anyhow::Context;
use gomoku_catalogue::{Locale, OPENING_NAME_CONTEXT};
use gomoku_database::Database;
use gomoku_library::{GAMES_PER_PAGE, GameCounts, Hit, Hits, LibraryError, Query, ResultKind};
use gomoku_record::Period;
use gomoku_rules::{Colour, Opening, Rule, Size, State, parse_moves};
use serde_json::json;

use crate::cli::flags::play_moves;
use crate::cli::output::{print_json, print_warning, printable};
use crate::cli::values;

#[derive(clap::Args)]
pub struct SearchArgs {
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
    #[arg(long, ignore_case = true, value_parser = values::one_of(&ResultKind::ALL))]
    result: Option<ResultKind>,
    /// One of Renju's 26, as D4 or Kagetsu
    #[arg(long, value_parser = parse_opening)]
    opening: Option<Opening>,
    /// The position after these moves, however it is turned and whatever their order
    #[arg(long)]
    moves: Option<String>,
    /// Lines on that position's board [default: 15]
    #[arg(long, requires = "moves", value_parser = values::size)]
    size: Option<Size>,
    /// Which page to list, with 50 games to a page
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::any_count)]
    page: usize,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
}

/// Parses an opening's number, or its name in Latin letters, in Japanese or in Chinese.
fn parse_opening(text: &str) -> anyhow::Result<Opening> {
    let has_name = |opening: &Opening| {
        let number = opening.to_string();
        let chinese = Locale::best_for("zh_CN").translate(OPENING_NAME_CONTEXT, opening.name());
        let names = [&number, opening.name(), opening.kanji(), chinese];
        names.iter().any(|name| name.eq_ignore_ascii_case(text))
    };
    Opening::all().find(has_name).context("expected D1 to D13, I1 to I13, or an opening's name")
}

impl SearchArgs {
    /// Prints what is found, and returns the library's failure if part of it could not be searched.
    pub fn run(
        self,
        library: &mut Database,
        out: &mut impl Write,
    ) -> anyhow::Result<Option<LibraryError>> {
        let query = self.query()?;
        // This reads the folder of the player's own games again.
        library.refresh();
        // Each search reads only some of the player's files that are not in the index yet, so it is
        // repeated until none is left.
        let hits = loop {
            let unsaved_games = [];
            let hits = library.search(&query, self.page - 1, &unsaved_games);
            if hits.unread == 0 {
                break hits;
            }
        };
        for bad_file in &hits.bad_files {
            print_warning(&bad_file.to_string());
        }
        if self.json {
            print_json(out, &hits_as_json(&hits))?;
        } else {
            print_games(&hits, out)?;
            print_next_moves(&hits, out)?;
        }
        Ok(hits.failure)
    }

    fn query(&self) -> anyhow::Result<Query> {
        Ok(Query {
            words: self.player.clone().unwrap_or_default(),
            player: self.name.clone(),
            from: self.from,
            to: self.to,
            rule: self.rule,
            result: self.result,
            opening: self.opening,
            position: self.position().context("--moves")?,
            ..Query::default()
        })
    }

    fn position(&self) -> anyhow::Result<Option<State>> {
        let Some(moves) = &self.moves else { return Ok(None) };
        let size = self.size.unwrap_or(Size::DEFAULT);
        // The standard rule forbids no move and plays on after a row of six, so it takes any game's
        // moves.
        let game = play_moves(Rule::Standard, size, &parse_moves(moves)?)?;
        Ok(Some(game.state().clone()))
    }
}

fn hits_as_json(hits: &Hits) -> serde_json::Value {
    let mut next_moves = Vec::new();
    for next in &hits.next_moves {
        next_moves
            .push(json!({ "move": next.action.notation(), "score": counts_as_json(next.results) }));
    }
    let games: Vec<_> = hits.games.iter().map(game_as_json).collect();
    json!({
        "count": hits.results.games(),
        "listed": hits.listed,
        "score": counts_as_json(hits.results),
        "next": next_moves,
        "page": hits.page + 1,
        "games": games,
    })
}

/// An object with the number of games for each kind of result.
fn counts_as_json(counts: GameCounts) -> serde_json::Value {
    ResultKind::ALL.into_iter().map(|result| (result.to_string(), counts.get(result))).collect()
}

fn game_as_json(hit: &Hit) -> serde_json::Value {
    let record = &hit.outline;
    let moves: Vec<_> = record.main_line().filter_map(|step| step.action.notation()).collect();
    json!({
        "title": record.title,
        "black": record.player(Colour::Black).to_string(),
        "white": record.player(Colour::White).to_string(),
        "date": record.date(),
        "rule": record.game.start().rule().to_string(),
        "result": ResultKind::of(record).to_string(),
        "moves": moves,
        "book": hit.book_moves.is_some(),
        "position_after": hit.position_match.map(|found| found.moves),
        "in_variation": hit.position_match.map(|found| found.in_variation),
    })
}

fn print_games(hits: &Hits, out: &mut impl Write) -> io::Result<()> {
    for hit in &hits.games {
        let record = &hit.outline;
        let date = record.date();
        let result = ResultKind::of(record);
        let black = record.player(Colour::Black);
        let white = record.player(Colour::White);
        let row = format!("{date:<10}  {result:<10}  {black} - {white}  {}", record.title);
        writeln!(out, "{}", printable(row.trim_end()))?;
    }
    let pages = hits.listed.div_ceil(GAMES_PER_PAGE).max(1);
    writeln!(out, "{} found; page {} of {pages}", hits.results.games(), hits.page + 1)
}

/// Prints a table of the moves that were played in the position, if one was searched for.
fn print_next_moves(hits: &Hits, out: &mut impl Write) -> io::Result<()> {
    if hits.next_moves.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nNext    games   black   white    draw")?;
    for next in &hits.next_moves {
        let name = next.action.notation().unwrap_or_default();
        let games = next.results.games();
        let black = next.results.get(ResultKind::BlackWon);
        let white = next.results.get(ResultKind::WhiteWon);
        let draws = next.results.get(ResultKind::Draw);
        writeln!(out, "{name:<5}{games:>8}{black:>8}{white:>8}{draws:>8}")?;
    }
    Ok(())
}
