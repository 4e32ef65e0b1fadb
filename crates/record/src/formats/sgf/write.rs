//! Writing a record as one SGF game, in UTF-8.

use std::collections::HashSet;

use gomoku_rules::{
    Action, Colour, Game, NodeId, Note, Placement, Point, Property, PropertyValue, WalkedNode,
};

use super::game_info;
use super::lexer::escape;
use super::properties::{MARKS, comment_text, is_caption, is_tt_a_pass, letter};
use crate::writing::text::{losses_without, one_line, paragraphs};
use crate::{Losses, Record};

/// A long run of moves is wrapped after this many.
const MOVES_PER_TEXT_LINE: usize = 12;

/// The text of one game. What it holds only in part is added to `losses`.
pub fn write(record: &Record, losses: &mut Losses) -> String {
    let result = game_info::result_value(record);
    let record = record.plain();
    let mut writer =
        SgfWriter { game: &record.game, end: record.end(), text: String::new(), losses };
    writer.write_root(&record, result);
    writer.write_tree();
    writer.text + ")\n"
}

struct SgfWriter<'a> {
    /// The game, which is [plain](Game::is_plain).
    game: &'a Game,
    /// The last node of the main line.
    end: NodeId,
    text: String,
    losses: &'a mut Losses,
}

impl SgfWriter<'_> {
    /// Opens the game, and writes its first node. `result` is the value of `RE`.
    fn write_root(&mut self, record: &Record, result: String) {
        let start = self.game.start();
        let version = env!("CARGO_PKG_VERSION");
        self.text +=
            &format!("(;GM[4]FF[4]CA[UTF-8]AP[Gomoku:{version}]SZ[{}]", start.size().get());
        for (name, value) in game_info::values(record, result) {
            if !value.is_empty() {
                self.text += &format!("{name}[{}]", escape(&one_line(&value, self.losses)));
            }
        }
        if start.has_stones() || start.turn() != Colour::Black {
            self.write_set_up(&start.board().placements(), start.turn());
        }
        self.finish_node(NodeId::ROOT);
    }

    /// Writes every step depth first, with brackets around each variation.
    fn write_tree(&mut self) {
        // The depths at which the variations that are still open began.
        let mut open_depths = Vec::new();
        // The colour of the next stone at each node of the line that is being walked.
        let mut turns = vec![self.game.start().turn()];
        for WalkedNode { id, depth, step } in self.game.tree().walk() {
            while open_depths.last().is_some_and(|&began| began >= depth) {
                open_depths.pop();
                self.text.push(')');
            }
            let needs_bracket = self.needs_bracket(id);
            if needs_bracket {
                open_depths.push(depth);
                self.text += "\n(";
            } else if depth % MOVES_PER_TEXT_LINE == 1 {
                self.text.push('\n');
            }

            turns.truncate(depth);
            let turn = turns[depth - 1];
            turns.push(turn.after(step.action));
            match step.action {
                Action::Place(point) => self.write_move(turn, Some(point)),
                Action::Pass => self.write_move(turn, None),
                Action::SetUp(next_turn) => {
                    self.text.push(';');
                    self.write_set_up(self.game.set_up_at(id), next_turn);
                }
                // The only other step of a plain game is a resignation, which `RE` already states.
                // It gets an empty node only if it opens a variation or has a note.
                _ if needs_bracket || self.game.note(id).is_some() => {
                    self.text.push(';');
                    self.report_merged_notes(id);
                }
                // Any other resignation needs no node.
                _ => {}
            }
            self.finish_node(id);
        }
        self.text += &")".repeat(open_depths.len());
    }

    /// Whether the step to `id` must open a variation.
    fn needs_bracket(&self, id: NodeId) -> bool {
        let tree = self.game.tree();
        let parent = tree.parent(id).unwrap_or(NodeId::ROOT);
        let has_siblings = tree.children(parent).nth(1).is_some();
        // Without a bracket, a set-up would be read as part of the start, or of the one before it.
        let is_start_or_set_up = |id| matches!(tree.action(id), None | Some(Action::SetUp(_)));
        has_siblings || parent == self.end || (is_start_or_set_up(id) && is_start_or_set_up(parent))
    }

    /// A resignation has no move, so its note is read back merged into that of the position before.
    /// If both notes have a comment, or both labels, or both marks, that is reported as a loss.
    fn report_merged_notes(&mut self, resignation: NodeId) {
        let note_before = self.game.tree().parent(resignation).and_then(|id| self.game.note(id));
        if let (Some(own), Some(before)) = (self.game.note(resignation), note_before) {
            self.losses.extend(losses_without(own).intersection(&losses_without(before)));
        }
    }

    /// Writes the node's note. If the main line ends here although steps follow, an empty first
    /// variation says so.
    fn finish_node(&mut self, id: NodeId) {
        if let Some(note) = self.game.note(id) {
            self.write_note(note);
        }
        if id == self.end && self.game.tree().has_children(id) {
            self.text += "(;)";
        }
    }

    /// Writes a node with a stone at `point`, or else with a pass.
    fn write_move(&mut self, colour: Colour, point: Option<Point>) {
        self.text.extend([';', letter(colour), '[']);
        match point {
            Some(point) => self.write_point(point),
            // RenLib knows a pass only in this old form.
            None if is_tt_a_pass(self.game.start().size()) => self.text += "tt",
            // On a larger board `tt` is a point, so a pass is an empty value.
            None => {}
        }
        self.text.push(']');
    }

    fn write_set_up(&mut self, placements: &[Placement], next_turn: Colour) {
        for (name, stone) in
            [("AB", Some(Colour::Black)), ("AW", Some(Colour::White)), ("AE", None)]
        {
            let of_this_kind = placements.iter().filter(|placement| placement.stone == stone);
            self.write_point_list(name, of_this_kind.map(|placement| placement.point));
        }
        // An empty list shows that a node with nothing else in it is a set-up.
        if self.text.ends_with(';') {
            self.text += "AE[]";
        }
        self.text += &format!("PL[{}]", letter(next_turn));
    }

    fn write_point(&mut self, point: Point) {
        let (x, y) = self.game.start().size().top_down(point);
        self.text.push(char::from(b'a' + x as u8));
        self.text.push(char::from(b'a' + y as u8));
    }

    /// Writes a property with a value for each of `points`, or nothing if there are none.
    fn write_point_list(&mut self, name: &str, points: impl Iterator<Item = Point>) {
        for (index, point) in points.enumerate() {
            if index == 0 {
                self.text += name;
            }
            self.text.push('[');
            self.write_point(point);
            self.text.push(']');
        }
    }

    fn write_note(&mut self, note: &Note) {
        let (comment, properties) = separate_captions(note);
        if !comment.is_empty() {
            self.text += &format!("C[{}]", escape(&paragraphs(comment, self.losses)));
        }
        if !note.labels.is_empty() {
            self.text += "LB";
        }
        for (point, label) in note.labels.iter() {
            let label = escape(&one_line(label, self.losses)).replace(':', "\\:");
            self.text.push('[');
            self.write_point(point);
            self.text += &format!(":{label}]");
        }
        for (name, kind) in MARKS {
            let of_this_kind = note.marks.iter().filter(|&(_, &mark)| mark == kind);
            self.write_point_list(name, of_this_kind.map(|(point, _)| point));
        }

        // A node may have a property only once. A repeated one came from several nodes with no
        // move, and so starts a new node again.
        let mut names_in_node = HashSet::new();
        for property in properties {
            if names_in_node.contains(&property.name) {
                self.text.push(';');
                names_in_node.clear();
            }
            names_in_node.insert(&property.name);
            self.write_property(property);
        }
    }

    fn write_property(&mut self, property: &Property) {
        self.text += &property.name;
        for value in &property.values {
            self.text.push('[');
            match *value {
                PropertyValue::Text(ref spelling) => self.text += spelling,
                PropertyValue::Point(point) => self.write_point(point),
                PropertyValue::Pair(from, to) => {
                    self.write_point(from);
                    self.text.push(':');
                    self.write_point(to);
                }
            }
            self.text.push(']');
        }
    }
}

/// Returns the comment without the [captions](is_caption) that it starts with, and the properties
/// to write. A caption that the user has edited out of the comment is dropped.
fn separate_captions(note: &Note) -> (&str, Vec<&Property>) {
    let mut comment = note.comment.as_str();
    let mut properties = Vec::new();
    for property in &note.properties {
        if is_caption(&property.name)
            && let [PropertyValue::Text(value)] = property.values.as_slice()
        {
            let Some(rest) = strip_lines(comment, &comment_text(value)) else {
                continue;
            };
            comment = rest;
        }
        properties.push(property);
    }
    (comment, properties)
}

/// What follows `lines` in `text`, if it begins with them as whole lines.
fn strip_lines<'a>(text: &'a str, lines: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(lines)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('\n') }
}
