//! RenjuNet's `.rif`: a database in XML, whose games refer by id to lists of players, tournaments
//! and rules.
//!
//! ```text
//! <game id="1" tournament="9" round="3" rule="2" black="1" white="2" bresult="0.5" swap="R">
//!   <move>h8 i9 j10</move><info>A comment</info>
//! </game>
//! ```

mod tables;
mod xml;

use std::borrow::Cow;
use std::collections::HashMap;

use gomoku_rules::{Action, Colour, Size};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
pub use tables::Tables;
use tables::Tournament;
pub use xml::declared_encoding;
use xml::{is_named, syntax_error};

use crate::error::excerpt;
use crate::reading::{Input, RecordBuilder};
use crate::scan::{self, TokenKind};
use crate::{ContentError, Details, Expected, GameResult, LeftOut, ReadError, Record};

/// The offset of the `<database>` element.
pub fn find_start(text: &str) -> Option<usize> {
    xml::find_element(text, &["database"])
}

fn find_game(text: &str) -> Option<usize> {
    xml::find_element(text, &["game"])
}

/// Reads the next game, or returns `None` if `input` has no more.
pub fn read_next(input: &mut Input, tables: &Tables) -> Option<Result<Record, ReadError>> {
    // Whatever stands before the next game is skipped.
    input.take(find_game(input.rest)?);
    let text = input.take_game(find_game);
    let game = read_game(input, text, tables).map_err(|cause| input.error_at(text, cause));
    if input.rest.is_empty() && !ends_the_file(text) {
        input.warn_cut_short(text);
    }
    Some(game)
}

/// Whether `text` ends as a whole file does: with the database's closing tag, or with a comment.
fn ends_the_file(text: &str) -> bool {
    let last_tag = &text[text.rfind('<').unwrap_or(text.len())..];
    scan::starts_with(last_tag, "</database") || text.trim_end().ends_with("-->")
}

/// Reads the `<game>` that `text` begins with. Its warnings are all placed at its start.
fn read_game(input: &mut Input, text: &str, tables: &Tables) -> Result<Record, ContentError> {
    let mut reader = xml::lenient_reader(text);
    let (tag, content) = match reader.read_event().map_err(syntax_error)? {
        Event::Start(tag) => (tag, GameContent::read(&mut reader)?),
        Event::Empty(tag) => (tag, GameContent::default()),
        _ => return Err(ContentError::CutShort),
    };
    let [tournament_id, round, rule_id, black_id, white_id, score, swaps, offers] =
        xml::attributes(
            &tag,
            ["tournament", "round", "rule", "black", "white", "bresult", "swap", "alt"],
        )?;

    let mut builder = RecordBuilder::new(Size::DEFAULT);
    builder.add_comment(scan::trim(&content.comment));
    // The opening's swaps and offered fifth moves are kept only as comments.
    if !swaps.is_empty() {
        builder.add_comment(&format!("swap: {swaps}"));
    }
    if !offers.is_empty() {
        builder.add_comment(&format!("alt: {offers}"));
    }
    play(&mut builder, &content.moves)?;
    let stated_result = parse_black_score(&score).unwrap_or_else(|cause| {
        input.warn(text, cause, LeftOut::Item);
        None
    });

    let mut lookup = Lookup { input, game: text };
    let no_tournament = Tournament::default();
    let tournament =
        lookup.entry(&tables.tournaments, "tournament", &tournament_id).unwrap_or(&no_tournament);
    let rule_id = if rule_id.is_empty() { tournament.rule_id.as_str() } else { &rule_id };
    let rule = lookup.entry(&tables.rules, "rule", rule_id).cloned().unwrap_or_default();
    let black = lookup.entry(&tables.players, "player", &black_id).cloned().unwrap_or_default();
    let white = lookup.entry(&tables.players, "player", &white_id).cloned().unwrap_or_default();

    let details = Details {
        event: tournament.name.clone(),
        round: scan::clean_field(&round),
        site: tables.cities.get(&tournament.city_id).cloned().unwrap_or_default(),
        date: tournament.start_date.clone(),
        rules: rule.name,
        profiles: [black.profile, white.profile],
        ..Details::default()
    };
    let record = Record { details, stated_result, ..builder.finish(rule.rule) };
    Ok(record.with_names(&black.name, &white.name))
}

fn play(builder: &mut RecordBuilder, moves: &str) -> Result<(), ContentError> {
    for token in scan::tokens(moves) {
        match token.kind {
            TokenKind::Point(point) => builder.push(Action::Place(point))?,
            TokenKind::Dashes => builder.push(Action::Pass)?,
            TokenKind::Word if scan::is_pass(token.text) => builder.push(Action::Pass)?,
            // The number of the next move is passed over.
            TokenKind::Number(number) if number == builder.game.depth() + 1 => {}
            _ => return Err(ContentError::not_a_point(token.text)),
        }
    }
    Ok(())
}

/// The result that Black's score gives. An empty score is `Ok(None)`, for a game with no result.
fn parse_black_score(score: &str) -> Result<Option<GameResult>, ContentError> {
    match scan::to_lower_ascii_text(score.trim()).as_str() {
        "1" | "1.0" => Ok(Some(GameResult::Win(Colour::Black))),
        "0" | "0.0" => Ok(Some(GameResult::Win(Colour::White))),
        "0.5" | "0,5" | ".5" => Ok(Some(GameResult::Draw)),
        "" => Ok(None),
        _ => Err(ContentError::expected(Expected::Result, score)),
    }
}

/// Looks up the ids that one `game` refers to, and warns of those that the database lacks.
struct Lookup<'a, 'input> {
    input: &'a mut Input<'input>,
    /// The game's text, at which the warnings are placed.
    game: &'a str,
}

impl Lookup<'_, '_> {
    fn entry<'table, T>(
        &mut self,
        table: &'table HashMap<String, T>,
        kind: &'static str,
        id: &str,
    ) -> Option<&'table T> {
        let entry = table.get(id.trim());
        if entry.is_none() && !id.trim().is_empty() {
            let cause = ContentError::NoSuchId { kind, id: excerpt(id) };
            self.input.warn(self.game, cause, LeftOut::Nothing);
        }
        entry
    }
}

/// The text within a `<game>`.
#[derive(Default)]
struct GameContent {
    /// The text of `<move>`.
    moves: String,
    /// The text of `<info>`.
    comment: String,
}

impl GameContent {
    /// Reads up to the game's closing tag.
    fn read(reader: &mut Reader<&[u8]>) -> Result<Self, ContentError> {
        let mut content = Self::default();
        let mut is_in_move = false;
        let mut is_in_info = false;
        loop {
            match reader.read_event().map_err(syntax_error)? {
                Event::Start(tag) if is_named(tag.name(), "move") => is_in_move = true,
                Event::End(tag) if is_named(tag.name(), "move") => is_in_move = false,
                Event::Start(tag) if is_named(tag.name(), "info") => is_in_info = true,
                Event::End(tag) if is_named(tag.name(), "info") => is_in_info = false,
                Event::End(tag) if is_named(tag.name(), "game") => return Ok(content),
                Event::Eof => return Err(ContentError::CutShort),
                event => {
                    let text = text_of(event)?;
                    if is_in_info {
                        content.comment += &text;
                    } else if is_in_move {
                        content.moves += &text;
                    } else if scan::count_points(&text) > 1 {
                        // These look like moves outside a `<move>`, which must not be lost unseen.
                        return Err(ContentError::expected_like("<move>h8 i9</move>", &text));
                    }
                }
            }
        }
    }
}

/// The text that `event` stands for, which is empty for a tag or a comment.
fn text_of(event: Event<'_>) -> Result<Cow<'_, str>, ContentError> {
    match event {
        Event::Text(text) => text.decode().map_err(syntax_error),
        Event::CData(text) => text.decode().map_err(syntax_error),
        Event::GeneralRef(name) => {
            let reference = format!("&{};", name.decode().map_err(syntax_error)?);
            // A reference that is not known stands for itself.
            let text = unescape(&reference).unwrap_or(reference.as_str().into());
            Ok(text.into_owned().into())
        }
        _ => Ok("".into()),
    }
}
