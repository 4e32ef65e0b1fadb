//! A record as one SGF game, in UTF-8.

use std::collections::HashSet;

use gomoku_rules::{
    Action, Colour, NodeId, Note, Placement, Point, Property, PropertyValue, Size, WalkedNode,
};

use super::lexer::escape;
use super::{CAPTIONS, MARKS, comment, heading};
use crate::Record;
use crate::loss::{self, Losses};

struct Writer<'a> {
    text: String,
    size: Size,
    losses: &'a mut Losses,
}

pub fn write(record: &Record, losses: &mut Losses) -> String {
    let (result, record) = (heading::result(record), &*record.plain());
    let (game, tree, end) = (&record.game, record.game.tree(), record.end());
    let mut out = Writer { text: String::new(), size: game.start().size(), losses };
    out.root(record, result);
    // An empty first variation ends the main line where other moves follow.
    let stops_early = tree.children(end).next().is_some();
    let stop = |out: &mut Writer, id| out.text += if stops_early && id == end { "(;)" } else { "" };
    stop(&mut out, NodeId::ROOT);

    // The depths at which the open variations began.
    let mut open = Vec::new();
    // The colour of the next stone at each node of the line being walked.
    let mut turns = vec![game.start().turn()];
    for WalkedNode { id, depth, step } in tree.walk() {
        // An ending has no move, so its notes are read back mixed with those of the position before.
        let notes = game.note(id).zip(tree.parent(id).and_then(|parent| game.note(parent)));
        if let Some((own, before)) = notes.filter(|_| step.action.is_ending()) {
            out.losses
                .extend(loss::parts(own).filter(|&part| loss::parts(before).any(|it| it == part)));
        }
        while open.pop_if(|began| *began >= depth).is_some() {
            out.text.push(')');
        }
        let parent = tree.parent(id).unwrap_or(NodeId::ROOT);
        // Without a bracket, a set-up would be read as part of the start, or of the one before it.
        let is_set_up = |id| tree.get(id).is_none_or(|it| matches!(it.action, Action::SetUp(_)));
        let forks = tree.children(parent).nth(1).is_some()
            || parent == end
            || is_set_up(id) && is_set_up(parent);
        if forks {
            open.push(depth);
            out.text += "\n(";
        } else if depth % 12 == 1 {
            out.text.push('\n');
        }
        turns.truncate(depth);
        let turn = turns[depth - 1];
        turns.push(turn.after(step.action));
        let node = if turn == Colour::Black { ";B" } else { ";W" };
        match step.action {
            Action::Place(point) => out.points(node, [point]),
            // RenLib knows a pass only as `tt`, which on a larger board is a point.
            Action::Pass if out.size.get() <= 19 => out.text += &format!("{node}[tt]"),
            Action::Pass => out.text += &format!("{node}[]"),
            Action::SetUp(next) => {
                out.text.push(';');
                out.set_up(game.set_up_at(id), next);
            }
            // The result tells of it.
            _ if forks || game.note(id).is_some() => out.text.push(';'),
            _ => {}
        }
        out.note(game.note(id));
        stop(&mut out, id);
    }
    out.text + &")".repeat(open.len()) + ")\n"
}

pub fn letter(colour: Colour) -> char {
    if colour == Colour::Black { 'B' } else { 'W' }
}

impl Writer<'_> {
    fn root(&mut self, record: &Record, result: String) {
        let start = record.game.start();
        let (version, lines) = (env!("CARGO_PKG_VERSION"), self.size.get());
        self.text += &format!("(;GM[4]FF[4]CA[UTF-8]AP[Gomoku:{version}]SZ[{lines}]");
        for (name, value) in heading::write(record, result).filter(|it| !it.1.is_empty()) {
            self.text += &format!("{name}[{}]", escape(&loss::one_line(&value, "", self.losses)));
        }
        if start.has_stones() || start.turn() != Colour::Black {
            let stones = start
                .board()
                .stones()
                .map(|(point, colour)| Placement { point, stone: Some(colour) });
            self.set_up(&stones.collect::<Vec<_>>(), start.turn());
        }
        self.note(record.game.note(NodeId::ROOT));
    }

    fn set_up(&mut self, placements: &[Placement], next: Colour) {
        let kinds = [("AB", Some(Colour::Black)), ("AW", Some(Colour::White)), ("AE", None)];
        for (name, stone) in kinds {
            self.points(name, placements.iter().filter(|it| it.stone == stone).map(|it| it.point));
        }
        // An empty list shows that there is a set-up here, although it changes no stone.
        self.text += if placements.is_empty() && !self.text.ends_with(']') { "AE[]" } else { "" };
        self.text += &format!("PL[{}]", letter(next));
    }

    fn letters(&self, point: Point) -> [char; 2] {
        <[usize; 2]>::from(self.size.top_down(point)).map(|n| char::from(b'a' + n as u8))
    }

    /// Writes nothing if there are no points.
    fn points(&mut self, mut name: &str, points: impl IntoIterator<Item = Point>) {
        for point in points {
            let [x, y] = self.letters(point);
            self.text += std::mem::take(&mut name);
            self.text.extend(['[', x, y, ']']);
        }
    }

    fn note(&mut self, note: Option<&Note>) {
        let Some(note) = note else { return };
        let mut rest = note.comment.as_str();
        let is_kept = |property: &&Property| match &property.values[..] {
            [PropertyValue::Text(value)] if CAPTIONS.contains(&&*property.name) => {
                let after = rest.strip_prefix(&comment(value));
                let after =
                    after.and_then(|it| it.strip_prefix('\n').or(it.is_empty().then_some(it)));
                after.map(|after| rest = after).is_some()
            }
            _ => true,
        };
        let properties: Vec<_> = note.properties.iter().filter(is_kept).collect();
        if !rest.is_empty() {
            self.text += &format!("C[{}]", escape(&loss::paragraphs(rest, self.losses)));
        }
        let mut name = "LB";
        for (point, label) in note.labels.iter() {
            let [x, y] = self.letters(point);
            let label = escape(&loss::one_line(label, "", self.losses)).replace(':', "\\:");
            self.text += &format!("{}[{x}{y}:{label}]", std::mem::take(&mut name));
        }
        for (name, kind) in MARKS {
            self.points(name, note.marks.iter().filter(|mark| *mark.1 == kind).map(|mark| mark.0));
        }
        let mut names = HashSet::new();
        for property in properties {
            // A node may have a property only once. These came from several nodes with no move.
            if !names.insert(&property.name) {
                self.text.push(';');
                names = [&property.name].into();
            }
            self.property(property);
        }
    }

    fn property(&mut self, Property { name, values }: &Property) {
        self.text += name;
        for value in values {
            let text = match value {
                PropertyValue::Text(text) => text.clone(),
                PropertyValue::Point(point) => String::from_iter(self.letters(*point)),
                PropertyValue::Pair(from, to) => {
                    [from, to].map(|at| String::from_iter(self.letters(*at))).join(":")
                }
            };
            self.text += &format!("[{text}]");
        }
    }
}
