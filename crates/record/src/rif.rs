//! RenjuNet's `.rif`: XML whose games refer by id to lists of players, tournaments and rules.
//!
//! The text is first cut at the elements that matter, so that broken XML costs only its own game.

use std::borrow::Cow;
use std::collections::HashMap;

use encoding_rs::Encoding;
use gomoku_rules::{Action, Colour, Rule, Size};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::Builder;
use super::error::{Expected, LeftOut, excerpt};
use super::input::Input;
use super::scan::{self, Token};
use super::{
    ContentError, Details, GameResult, Period, PlayerProfile, ReadError, ReadLimit, Record,
};

pub fn signature(text: &str) -> Option<usize> {
    find(text, &["database"])
}

/// The `encoding` in the XML declaration.
pub fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = reader(text.trim_start()).read_event() else { return None };
    Encoding::for_label_no_replacement(&declaration.encoding()?.ok()?)
}

/// Where the first element with one of these names opens, outside comments.
fn find(text: &str, names: &[&str]) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('<')?;
        let tag = &text[at + 1..];
        let length = tag.bytes().take_while(u8::is_ascii_alphabetic).count();
        if names.iter().any(|name| tag[..length].eq_ignore_ascii_case(name)) {
            return Some(at);
        }
        let mut quoted = [("!--", "-->"), ("![CDATA[", "]]>")].into_iter();
        let close = quoted.find(|(open, _)| tag.starts_with(open)).map(|(_, close)| close);
        from = at + 1 + close.map_or(Some(0), |close| tag.find(close))?;
    }
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.check_end_names) = (true, false);
    reader
}

fn syntax(error: impl std::error::Error) -> ContentError {
    ContentError::Syntax(error.to_string().chars().take(200).collect())
}

/// The values of the attributes with these names, or empty.
fn attributes<'a, const N: usize>(
    tag: &'a BytesStart,
    names: [&str; N],
) -> Result<[Cow<'a, str>; N], ContentError> {
    let mut values = [const { Cow::Borrowed("") }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(syntax)?;
        let key = attribute.key.as_ref();
        if let Some(index) = names.iter().position(|it| key.eq_ignore_ascii_case(it.as_bytes())) {
            // A bare `&` in a name is a common slip, and means itself.
            let as_typed = || String::from_utf8_lossy(&attribute.value).into_owned().into();
            values[index] =
                attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| as_typed());
        }
    }
    Ok(values)
}

fn is(name: &[u8], wanted: &str) -> bool {
    name.eq_ignore_ascii_case(wanted.as_bytes())
}

#[derive(Default)]
struct Tournament {
    name: String,
    city: String,
    start: String,
    rule: String,
}

/// The lists that games refer to, by id.
#[derive(Default)]
pub struct Tables {
    players: HashMap<String, (String, PlayerProfile)>,
    cities: HashMap<String, String>,
    tournaments: HashMap<String, Tournament>,
    rules: HashMap<String, (Option<Rule>, String)>,
    entries: usize,
}

impl Tables {
    /// A damaged entry is passed over here, and reported by the games that miss it.
    pub fn read(mut text: &str) -> Self {
        const NAMES: [&str; 4] = ["player", "city", "tournament", "rule"];
        let mut tables = Self::default();
        text = &text[find(text, &NAMES).unwrap_or(text.len())..];
        while !text.is_empty() && ReadLimit::Entries.check(tables.entries).is_ok() {
            tables.entries += 1;
            let entry;
            (entry, text) = text.split_at(find(&text[1..], &NAMES).map_or(text.len(), |at| at + 1));
            if let Ok(Event::Start(tag) | Event::Empty(tag)) = reader(entry).read_event() {
                tables.add(&tag);
            }
        }
        tables
    }

    fn add(&mut self, tag: &BytesStart) {
        let names = [
            "id",
            "name",
            "surname",
            "city",
            "start",
            "rule",
            "category",
            "year",
            "month",
            "native_name",
        ];
        let Ok(values) = attributes(tag, names) else { return };
        let [id, name, surname, city, start, rule, category, year, month, native_name] =
            values.map(|it| scan::field(&it));
        match &*tag.name().as_ref().to_ascii_lowercase() {
            b"player" => {
                let listing = PlayerProfile { id: id.clone(), native_name };
                let name = match scan::field(&format!("{name} {surname}")) {
                    name if name.is_empty() => listing.native_name.clone(),
                    name => name,
                };
                self.players.insert(id, (name, listing));
            }
            b"city" => drop(self.cities.insert(id, name)),
            b"tournament" => {
                let start = match (Period::within(&start), scan::number(&month)) {
                    (None, Some(month @ 1..=12)) if !year.is_empty() => {
                        format!("{year}-{month:02}")
                    }
                    (None, _) => year,
                    _ => start,
                };
                drop(self.tournaments.insert(id, Tournament { name, city, start, rule }))
            }
            _ => {
                let named = scan::rule(&name);
                let is_gomoku = category == "2" || name.to_lowercase().contains("gomoku");
                let rule = match &*category {
                    "1" => Some(Rule::Renju),
                    _ if is_gomoku => {
                        named.filter(|&it| it != Rule::Renju).or(Some(Rule::Standard))
                    }
                    _ => named,
                };
                self.rules.insert(id, (rule, name));
            }
        }
    }
}

pub fn next(input: &mut Input, tables: &Tables) -> Option<Result<Record, ReadError>> {
    if let Err(cause) = ReadLimit::Entries.check(tables.entries) {
        let text = input.take_all();
        return (!text.is_empty()).then(|| Err(input.fail(text, cause)));
    }
    let find = |text: &str| find(text, &["game"]);
    input.take(find(input.rest)?);
    let text = input.take_game(find);
    let game = read(input, text, tables).map_err(|cause| input.fail(text, cause));
    let last_tag = || text.rfind('<').and_then(|at| scan::strip(&text[at..], "</database"));
    if input.rest.is_empty() && last_tag().is_none() && !text.trim_end().ends_with("-->") {
        input.cut_short(text);
    }
    Some(game)
}

fn read(input: &mut Input, text: &str, tables: &Tables) -> Result<Record, ContentError> {
    let mut reader = reader(text);
    let (tag, (moves, info)) = match reader.read_event().map_err(syntax)? {
        Event::Start(tag) => (tag, children(&mut reader)?),
        Event::Empty(tag) => (tag, Default::default()),
        _ => return Err(ContentError::CutShort),
    };
    let names = ["tournament", "round", "rule", "black", "white", "bresult", "swap", "alt"];
    let [tournament, round, rule, black, white, score, swap, alt] = attributes(&tag, names)?;

    let mut game = Builder::new(Size::DEFAULT);
    game.comment(scan::trim(&info));
    for (name, value) in [("swap: ", swap), ("alt: ", alt)] {
        if !value.is_empty() {
            game.comment(&(name.to_owned() + &value));
        }
    }
    for (word, token) in scan::tokens(&moves) {
        match token {
            Token::Point(point) => game.push(Action::Place(point))?,
            Token::Number(number) if number == game.draft.depth() + 1 => {}
            _ if token == Token::Dashes || scan::is(word, "pass") => game.push(Action::Pass)?,
            _ => return Err(ContentError::no_point(word)),
        }
    }

    let result = match &*score.trim().chars().map(scan::fold).collect::<String>() {
        "1" | "1.0" => Some(GameResult::Win(Colour::Black)),
        "0" | "0.0" => Some(GameResult::Win(Colour::White)),
        "0.5" | "0,5" | ".5" => Some(GameResult::Draw),
        "" => None,
        _ => {
            input.warn(text, ContentError::expected(Expected::Result, &score), LeftOut::Item);
            None
        }
    };
    let unknown = Tournament::default();
    let tournament = look_up(input, text, &tables.tournaments, ("tournament", &tournament));
    let tournament = tournament.unwrap_or(&unknown);
    let rule = if rule.is_empty() { &tournament.rule } else { &*rule };
    let rule = look_up(input, text, &tables.rules, ("rule", rule));
    let (rule, rules) = rule.cloned().unwrap_or_default();
    let [(black, black_listing), (white, white_listing)] = [black, white].map(|id| {
        look_up(input, text, &tables.players, ("player", &id)).cloned().unwrap_or_default()
    });
    let details = Details {
        event: tournament.name.clone(),
        round: scan::field(&round),
        site: tables.cities.get(&tournament.city).cloned().unwrap_or_default(),
        date: tournament.start.clone(),
        rules,
        profiles: [black_listing, white_listing],
        ..Details::default()
    };
    Ok(Record { details, stated_result: result, ..game.finish(rule) }.with_names(&black, &white))
}

fn look_up<'a, T>(
    input: &mut Input,
    game: &str,
    table: &'a HashMap<String, T>,
    (kind, id): (&'static str, &str),
) -> Option<&'a T> {
    let found = table.get(id.trim());
    if found.is_none() && !id.trim().is_empty() {
        input.warn(game, ContentError::NoSuchId { kind, id: excerpt(id) }, LeftOut::Nothing);
    }
    found
}

/// The text in `<move>` and in `<info>`, up to the end of the game.
fn children(reader: &mut Reader<&[u8]>) -> Result<(String, String), ContentError> {
    let (mut moves, mut info) = (String::new(), String::new());
    let (mut in_moves, mut in_info) = (false, false);
    loop {
        let text = match reader.read_event().map_err(syntax)? {
            Event::Start(tag) => {
                in_moves |= is(tag.name().as_ref(), "move");
                in_info |= is(tag.name().as_ref(), "info");
                continue;
            }
            Event::End(tag) if is(tag.name().as_ref(), "game") => return Ok((moves, info)),
            Event::End(tag) => {
                in_info &= !is(tag.name().as_ref(), "info");
                in_moves &= !is(tag.name().as_ref(), "move");
                continue;
            }
            Event::Text(text) => text.decode().map_err(syntax)?,
            Event::CData(text) => text.decode().map_err(syntax)?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.decode().map_err(syntax)?);
                unescape(&reference).map_or_else(|_| reference.clone(), Cow::into_owned).into()
            }
            Event::Eof => return Err(ContentError::CutShort),
            _ => continue,
        };
        if in_info {
            info += &text;
        } else if in_moves {
            moves += &text;
        } else if scan::count_points(&text) > 1 {
            return Err(ContentError::unlike("<move>h8 i9</move>", &text));
        }
    }
}
