//! A game's *identity*: a hash that is equal for two copies of a game, whatever file or format each
//! came in. An import uses it to leave out duplicates.
//!
//! The title and the times of the moves do not count, since many formats lose them. Identities are
//! stored in the database, so any change to what is hashed here needs a new version of the
//! database.

use std::hash::Hasher;

use gomoku_library::{ResultKind, fold};
use gomoku_record::{Period, Record};
use gomoku_rules::{
    Action, Colour, Game, Mark, NodeId, Note, Point, PropertyValue, Rule, State, WalkedNode,
};
use siphasher::sip::SipHasher13;

use crate::index::rule_code;

/// The hash is a signed number, because SQLite's integers are.
pub type Identity = i64;

/// Returns the identity of `record`, which is the same on every machine.
pub fn identity_of(record: &Record) -> Identity {
    let mut record = record.plain();
    // A game that names no rule must have one identity whichever rule it is imported under, so it
    // is always hashed as Freestyle.
    if record.rule_is_assumed && record.game.start().rule() != Rule::Freestyle {
        record.to_mut().assume_rule(Rule::Freestyle);
    }
    let mut hasher = GameHasher { state: SipHasher13::new() };
    hasher.add_heading(&record);
    hasher.add_position(record.game.start());
    hasher.add_tree(&record.game);
    hasher.state.finish().cast_signed()
}

struct GameHasher {
    state: SipHasher13,
}

impl GameHasher {
    fn add_heading(&mut self, record: &Record) {
        // `fold` takes case and accents away, so that they make no difference.
        self.add_text(&fold(&record.first.to_string()));
        self.add_text(&fold(&record.second.to_string()));
        self.add_text(&fold(&record.details.event));
        self.add_text(&fold(&record.details.round));
        for rank in &record.details.ranks {
            if !rank.is_empty() {
                self.add_text(rank);
            }
        }
        let day = Period::within(&record.date()).map_or(0, Period::first);
        self.add_number(day as usize);
        self.add_number(rule_code(record.game.start().rule()).into());
        self.add_number(record.game.start().size().get());
        self.add_number(ResultKind::of(record) as usize);
    }

    fn add_position(&mut self, state: &State) {
        self.add_number(usize::from(state.turn() == Colour::White));
        for (point, colour) in state.board().stones() {
            let tag = match colour {
                Colour::Black => b'B',
                Colour::White => b'W',
            };
            self.add_point(tag, point);
        }
    }

    fn add_tree(&mut self, game: &Game) {
        self.add_note(game.note(NodeId::ROOT));
        for WalkedNode { id, depth, step } in game.tree().walk() {
            let note = game.note(id);
            match step.action {
                Action::Place(point) => self.add_point(b'P', point),
                Action::Pass => self.state.write(b"-"),
                Action::SetUp(turn) => self.add_set_up(game, id, turn),
                // Most formats have no step for a resignation or the like, but only the result. So
                // such a step counts only if it has a note.
                _ if note.is_none() => continue,
                _ => self.state.write(b"R"),
            }
            self.add_number(depth);
            self.add_note(note);
        }
    }

    fn add_set_up(&mut self, game: &Game, node: NodeId, turn: Colour) {
        self.add_number(turn as usize);
        for placement in game.set_up_at(node) {
            let tag = match placement.stone {
                Some(Colour::Black) => b'0',
                Some(Colour::White) => b'1',
                None => b'E',
            };
            self.add_point(tag, placement.point);
        }
    }

    fn add_note(&mut self, note: Option<&Note>) {
        let Some(note) = note else { return };
        self.state.write(b"C");
        self.add_text(&note.comment);
        for (point, label) in note.labels.iter() {
            self.add_point(b'L', point);
            self.add_text(label);
        }
        for (point, mark) in note.marks.iter() {
            let tag = match mark {
                Mark::Circle => b'o',
                Mark::Cross => b'x',
                Mark::Square => b's',
                Mark::Triangle => b't',
            };
            self.add_point(tag, point);
        }
        for findings in &note.findings {
            self.add_text(&findings.depth.to_string());
            for line in &findings.lines {
                self.add_text(&format!("{} {line}", line.score));
            }
        }
        for property in &note.properties {
            self.add_text(&property.name);
            for value in &property.values {
                self.add_property_value(value);
            }
        }
    }

    fn add_property_value(&mut self, value: &PropertyValue) {
        match value {
            PropertyValue::Text(text) => self.add_text(text),
            PropertyValue::Point(point) => self.add_point(b'V', *point),
            PropertyValue::Pair(from, to) => {
                self.add_point(b'A', *from);
                self.add_point(b'A', *to);
            }
        }
    }

    fn add_number(&mut self, number: usize) {
        self.state.write(&(number as u32).to_le_bytes());
    }

    /// `tag` tells apart the things that can be at a point.
    fn add_point(&mut self, tag: u8, point: Point) {
        self.state.write(&[tag, point.column() as u8, point.row() as u8]);
    }

    /// Hashes a text without its line endings and other white space.
    fn add_text(&mut self, text: &str) {
        for word in text.split_whitespace() {
            self.state.write(word.as_bytes());
        }
        // This byte is never part of UTF-8, so it marks the end.
        self.state.write(&[0xff]);
    }
}
