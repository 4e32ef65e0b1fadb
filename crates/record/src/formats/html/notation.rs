//! The moves of a game's web page, as a book prints them: each with its comment, then the
//! variations that could be played in its place, and then the moves that follow it.

use gomoku_rules::{Action, Colour, NodeId, Note, Placement, Property, Seat};

use super::Page;
use super::position::Position;
use crate::writing::text::capitalised;
use crate::{Loss, WriteError};

/// Which kind of line a step is in. Only the main line gets diagrams.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    MainLine,
    Variation,
}

/// Something that is still to be written. These wait on a stack, since variations can nest too
/// deeply for recursion.
enum Pending {
    /// The step that leads to this node, with its note.
    Step(NodeId, Branch),
    /// All that follows this node.
    Continuation(NodeId, Branch),
    Markup(&'static str),
}

impl Page<'_> {
    pub(super) fn write_notation(&mut self) -> Result<(), WriteError> {
        self.push("<div id=\"moves\">\n")?;
        self.write_note(NodeId::ROOT, Branch::MainLine)?;
        let end = self.record.end();
        let mut stack = vec![Pending::Continuation(NodeId::ROOT, Branch::MainLine)];
        while let Some(pending) = stack.pop() {
            match pending {
                Pending::Markup(markup) => self.push(markup)?,
                Pending::Step(id, branch) => {
                    self.write_step(id)?;
                    self.write_note(id, branch)?;
                }
                Pending::Continuation(id, branch) => {
                    // Reversed, the parts come off the stack in the order of writing.
                    stack.extend(self.continuation(id, branch, end).into_iter().rev());
                }
            }
        }
        self.push("</div>\n")
    }

    /// What follows `id`, in the order of writing. After the `end` of the game, all is a variation.
    fn continuation(&self, id: NodeId, branch: Branch, end: NodeId) -> Vec<Pending> {
        let mut children = self.record.game.tree().children(id);
        let next = if id == end { None } else { children.next() };
        let mut parts = Vec::new();
        if let Some(next) = next {
            parts.push(Pending::Step(next, branch));
        }
        for variation in children {
            parts.push(Pending::Markup("<div class=\"variation\">\n"));
            parts.push(Pending::Step(variation, Branch::Variation));
            parts.push(Pending::Continuation(variation, Branch::Variation));
            parts.push(Pending::Markup("</div>\n"));
        }
        if let Some(next) = next {
            parts.push(Pending::Continuation(next, branch));
        }
        parts
    }

    /// Writes the step to `id` as a link, which the page's script makes lead to its position.
    fn write_step(&mut self, id: NodeId) -> Result<(), WriteError> {
        let game = &self.record.game;
        let (Some(parent), Some(action)) = (game.tree().parent(id), game.tree().action(id)) else {
            return Ok(());
        };
        let before = &self.positions[&parent];
        let Position { index, move_number, .. } = &self.positions[&id];
        let words = self.escape_line(&self.describe(before, id, action));
        let sign =
            game.note(id).and_then(Note::sign).map(|sign| sign.to_string()).unwrap_or_default();
        if action.is_move() {
            let colour = before.turn;
            self.push(&format!(
                "<a class=\"{colour}\" data-step=\"{index}\"><i>{move_number}</i> {words}{sign}</a>\n"
            ))
        } else {
            self.push(&format!("<a class=\"remark\" data-step=\"{index}\">{words}{sign}</a>\n"))
        }
    }

    /// The words for the `action` that leads from `before` to `id`.
    fn describe(&self, before: &Position, id: NodeId, action: Action) -> String {
        match action {
            Action::Place(point) => point.to_string(),
            Action::Pass => "pass".into(),
            Action::Choose(colour) => format!("{} takes {colour}", self.acting_player(before)),
            Action::Waive => format!("{} waives the choice", self.acting_player(before)),
            Action::Declare(count) => format!("fifth moves: {count}"),
            Action::Offer(point) => format!("offer {point}"),
            Action::Resign(colour) => format!("{} resigns", capitalised(colour)),
            Action::TimeOut(colour) => format!("{} is out of time", capitalised(colour)),
            Action::Agree => "draw agreed".into(),
            Action::SetUp(_) => describe_set_up(self.record.game.set_up_at(id)),
        }
    }

    /// The name, or else the seat, of the player who acts in `position`. A colour would not do,
    /// since colours change hands in an opening.
    fn acting_player(&self, position: &Position) -> String {
        let acting_colour = position.procedure.actor(position.turn);
        let seat = position.procedure.seat(acting_colour);
        let name = self.record.player_in(seat).to_string();
        if !name.is_empty() {
            return name;
        }
        match seat {
            Seat::First => "First player".into(),
            Seat::Second => "Second player".into(),
        }
    }

    /// Writes the comment at `id`. In the main line, a note that speaks of the board gets a
    /// diagram.
    fn write_note(&mut self, id: NodeId, branch: Branch) -> Result<(), WriteError> {
        let Some(note) = self.record.game.note(id) else {
            return Ok(());
        };
        // The only properties that the page shows are the signs after moves.
        let is_shown = |property: &Property| id != NodeId::ROOT && property.is_sign();
        if !note.properties.iter().all(is_shown) {
            self.losses.insert(Loss::Properties);
        }

        let comment = self.escape_paragraphs(&note.comment);
        let has_stones = self.positions[&id].board.stones().next().is_some();
        let is_marked = !note.labels.is_empty() || !note.marks.is_empty();
        let speaks_of_board = is_marked || (has_stones && !comment.is_empty());
        // The page begins with a diagram of the last position. In a game with no steps that is the
        // starting position, which then needs no second diagram.
        let has_diagram_already = id == NodeId::ROOT && id == self.record.end();
        if branch == Branch::MainLine && speaks_of_board && !has_diagram_already {
            self.write_diagram(id)?;
        }
        if !comment.is_empty() {
            self.push(&format!("<p dir=\"auto\">{comment}</p>\n"))?;
        }
        Ok(())
    }
}

fn describe_set_up(placements: &[Placement]) -> String {
    let mut words = String::from("set-up");
    for Placement { point, stone } in placements {
        words += &match stone {
            Some(Colour::Black) => format!(" B:{point}"),
            Some(Colour::White) => format!(" W:{point}"),
            None => format!(" −{point}"),
        };
    }
    words
}
