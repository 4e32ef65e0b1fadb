//! The lists of players, cities, tournaments and rules, to which a RenjuNet database's games refer
//! by id.

use std::collections::HashMap;

use gomoku_rules::Rule;
use quick_xml::events::{BytesStart, Event};

use super::xml;
use crate::{ContentError, Period, PlayerProfile, ReadLimit, scan};

/// The names of the elements that are entries of the lists.
const ELEMENTS: [&str; 4] = ["player", "city", "tournament", "rule"];

#[derive(Clone, Default)]
pub struct ListedPlayer {
    pub name: String,
    pub profile: PlayerProfile,
}

#[derive(Default)]
pub struct Tournament {
    pub name: String,
    pub city_id: String,
    pub start_date: String,
    pub rule_id: String,
}

#[derive(Clone, Default)]
pub struct ListedRule {
    /// The database's name for it, which is mostly that of an opening rule, such as `Soosyrv-8`.
    pub name: String,
    pub rule: Option<Rule>,
}

/// Each of a database's lists, by id.
#[derive(Default)]
pub struct Tables {
    pub players: HashMap<String, ListedPlayer>,
    pub cities: HashMap<String, String>,
    pub tournaments: HashMap<String, Tournament>,
    pub rules: HashMap<String, ListedRule>,
}

impl Tables {
    /// Reads the lists of a whole file. A damaged entry is passed over here, and each game that
    /// refers to it then warns that its id is not listed.
    pub fn read(text: &str) -> Result<Self, ContentError> {
        let mut tables = Self::default();
        for entry in split_entries(text)? {
            if let Ok(Event::Start(tag) | Event::Empty(tag)) =
                xml::lenient_reader(entry).read_event()
            {
                let _ = tables.add(&tag);
            }
        }
        Ok(tables)
    }

    fn add(&mut self, tag: &BytesStart) -> Result<(), ContentError> {
        if xml::is_named(tag.name(), "player") {
            let [id, name, surname, native_name] =
                fields(tag, ["id", "name", "surname", "native_name"])?;
            let latin_name = scan::clean_field(&format!("{name} {surname}"));
            let name = if latin_name.is_empty() { native_name.clone() } else { latin_name };
            let profile = PlayerProfile { id: id.clone(), native_name };
            self.players.insert(id, ListedPlayer { name, profile });
        } else if xml::is_named(tag.name(), "city") {
            let [id, name] = fields(tag, ["id", "name"])?;
            self.cities.insert(id, name);
        } else if xml::is_named(tag.name(), "tournament") {
            let [id, name, city_id, rule_id, start, year, month] =
                fields(tag, ["id", "name", "city", "rule", "start", "year", "month"])?;
            let start_date = start_date(start, year, &month);
            self.tournaments.insert(id, Tournament { name, city_id, start_date, rule_id });
        } else {
            // The only other element in `ELEMENTS` is `rule`.
            let [id, name, category] = fields(tag, ["id", "name", "category"])?;
            let rule = rule_of(&name, &category);
            self.rules.insert(id, ListedRule { name, rule });
        }
        Ok(())
    }
}

/// Cuts `text` into pieces that each begin with the element of one entry.
fn split_entries(text: &str) -> Result<Vec<&str>, ContentError> {
    let mut entries = Vec::new();
    let mut rest = &text[xml::find_element(text, &ELEMENTS).unwrap_or(text.len())..];
    while let Some(after_bracket) = rest.strip_prefix('<') {
        let length =
            xml::find_element(after_bracket, &ELEMENTS).map_or(rest.len(), |next| 1 + next);
        entries.push(&rest[..length]);
        ReadLimit::Entries.check(entries.len())?;
        rest = &rest[length..];
    }
    Ok(entries)
}

/// The cleaned values of the attributes with these `names`, in the same order.
fn fields<const N: usize>(tag: &BytesStart, names: [&str; N]) -> Result<[String; N], ContentError> {
    Ok(xml::attributes(tag, names)?.map(|value| scan::clean_field(&value)))
}

/// The date on which a tournament began. An old one has no `start`, but only a year and perhaps a
/// month.
fn start_date(start: String, year: String, month: &str) -> String {
    if Period::within(&start).is_some() {
        return start;
    }
    match scan::number(month) {
        Some(month @ 1..=12) if !year.is_empty() => format!("{year}-{month:02}"),
        _ => year,
    }
}

/// The rule that a listed `name` and `category` stand for. Category 1 is Renju, and 2 is Gomoku, by
/// which the database means exactly five unless the name says otherwise.
fn rule_of(name: &str, category: &str) -> Option<Rule> {
    if category == "1" {
        return Some(Rule::Renju);
    }
    let is_gomoku = category == "2" || name.to_lowercase().contains("gomoku");
    match scan::rule(name) {
        None | Some(Rule::Renju) if is_gomoku => Some(Rule::Standard),
        named => named,
    }
}
