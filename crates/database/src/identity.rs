//! What makes two games the same game, whatever file or format each came in.

use std::hash::Hasher;

use gomoku_record::{Period, Record};
use gomoku_rules::{
    Action, Colour, Mark, NodeId, Note, Placement, Point, PropertyValue, Rule, WalkedNode,
};
use siphasher::sip::SipHasher13;

use super::entry::{self, ResultKind, fold};

/// A hash that is the same on every machine. It is kept in the database, so a change needs a new
/// version of that. The title and the times of the moves are left out: many formats lose them.
pub fn identity(record: &Record) -> i64 {
    let mut record = record.plain();
    // A file is the same file whichever rule it is imported under.
    if record.rule_is_assumed && record.game.start().rule() != Rule::Freestyle {
        record.to_mut().assume_rule(Rule::Freestyle);
    }
    let record = &*record;
    let (game, mut digest) = (&record.game, Digest(SipHasher13::new()));
    let (start, details) = (game.start(), &record.details);
    let (first, second) = (record.first.to_string(), record.second.to_string());
    for name in [&first, &second, &details.event, &details.round] {
        digest.text(&fold(name));
    }
    details.ranks.iter().filter(|rank| !rank.is_empty()).for_each(|rank| digest.text(rank));
    digest.number(Period::within(&record.date()).map_or(0, Period::first) as usize);
    digest.number(entry::rule_code(start.rule()).into());
    digest.number(start.size().get());
    digest.number(ResultKind::of(record) as usize);
    digest.number(usize::from(start.turn() == Colour::White));
    for (point, colour) in start.board().stones() {
        digest.point(if colour == Colour::Black { b'B' } else { b'W' }, point);
    }
    digest.note(game.note(NodeId::ROOT));
    for WalkedNode { id, depth, step } in game.tree().walk() {
        match step.action {
            Action::Place(point) => digest.point(b'P', point),
            Action::Pass => digest.0.write(b"-"),
            Action::SetUp(next) => {
                digest.number(next as usize);
                for &Placement { point, stone } in game.set_up_at(id) {
                    digest.point(stone.map_or(b'E', |colour| b'0' + colour as u8), point);
                }
            }
            // Most formats have only the result.
            _ if game.note(id).is_none() => continue,
            _ => digest.0.write(b"R"),
        }
        digest.number(depth);
        digest.note(game.note(id));
    }
    digest.0.finish().cast_signed()
}

struct Digest(SipHasher13);

impl Digest {
    fn number(&mut self, number: usize) {
        self.0.write(&(number as u32).to_le_bytes());
    }

    fn point(&mut self, tag: u8, point: Point) {
        self.0.write(&[tag, point.column() as u8, point.row() as u8]);
    }

    /// Line endings and other space do not count. UTF-8 never has the byte that ends the text.
    fn text(&mut self, text: &str) {
        text.split_whitespace().for_each(|word| self.0.write(word.as_bytes()));
        self.0.write(&[0xff]);
    }

    fn note(&mut self, note: Option<&Note>) {
        let Some(note) = note else { return };
        self.0.write(b"C");
        self.text(&note.comment);
        for (point, label) in note.labels.iter() {
            self.point(b'L', point);
            self.text(label);
        }
        for (point, mark) in note.marks.iter() {
            let tag = match mark {
                Mark::Circle => b'o',
                Mark::Cross => b'x',
                Mark::Square => b's',
                Mark::Triangle => b't',
            };
            self.point(tag, point);
        }
        for findings in &note.findings {
            self.text(&findings.depth.to_string());
            findings.lines.iter().for_each(|line| self.text(&format!("{} {line}", line.score)));
        }
        for property in &note.properties {
            self.text(&property.name);
            for value in &property.values {
                match *value {
                    PropertyValue::Text(ref text) => self.text(text),
                    PropertyValue::Point(point) => self.point(b'V', point),
                    PropertyValue::Pair(from, to) => {
                        [from, to].into_iter().for_each(|at| self.point(b'A', at))
                    }
                }
            }
        }
    }
}
