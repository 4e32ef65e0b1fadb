//! The boards of a game's web page: its fixed diagrams, and the *stepping* board, on which the
//! reader goes through the game.
//!
//! All of them are drawn here, so that the page's script needs no rules and no geometry. For each
//! step it gets the points that change, and an *overlay* of what is shown in that position only.

use std::collections::BTreeMap;

use gomoku_rules::{NodeId, Point, State};

use super::Page;
use super::position::Position;
use crate::WriteError;
use crate::formats::diagram::Drawing;

impl Page<'_> {
    /// Writes the grid that all boards share, the stepping board, and what each step puts on it.
    pub(super) fn write_stepping_board(&mut self) -> Result<(), WriteError> {
        let game = &self.record.game;
        let empty = State::new(game.start().rule(), game.start().size());
        let grid = Drawing::board(&empty).finish();
        self.push(&format!("<svg id=\"shared\"><defs><g id=\"grid\">{grid}</g></defs></svg>\n"))?;
        // The style sheet and the script know the stepping board as `live`. It starts with the
        // class `plain`, which hides the move numbers until the reader asks for them.
        let stepping_board = self.board("Board", r#"<g id="position"></g>"#);
        self.push(&format!("<div id=\"live\" class=\"plain\">{stepping_board}</div>\n"))?;

        self.push("<template id=\"steps\">\n")?;
        let end = self.record.end();
        for id in game.tree().walk_ids() {
            let position = &self.positions[&id];
            // The tree may go on past the game's end, as with moves that were taken back. Stepping
            // forward stops at the end all the same.
            let next_id = if id == end { None } else { game.tree().children(id).next() };
            let back = self.link("back", game.tree().parent(id));
            let next = self.link("next", next_id);
            let changes = position.changes.iter().map(|change| point_group(position, change.point));
            let changes: String = changes.collect();
            let overlay = self.overlay(id);
            self.push(&format!("<svg{back}{next}>{changes}{overlay}</svg>\n"))?;
        }
        self.push("</template>\n")
    }

    /// The attribute that leads the script from one step to another, or nothing if there is none.
    fn link(&self, name: &str, to: Option<NodeId>) -> String {
        match to {
            Some(id) => format!(" data-{name}=\"{}\"", self.positions[&id].index),
            None => String::new(),
        }
    }

    /// Writes a figure of the position at `id`, with numbered stones.
    pub(super) fn write_diagram(&mut self, id: NodeId) -> Result<(), WriteError> {
        // Each point is drawn as it was by the last step that changed it, which gave it its number.
        let mut last_changed_in = BTreeMap::new();
        for node in [NodeId::ROOT].into_iter().chain(self.record.game.tree().path_to(id)) {
            let position = &self.positions[&node];
            for change in &position.changes {
                last_changed_in.insert(change.point, position);
            }
        }
        let stones =
            last_changed_in.into_iter().map(|(point, position)| point_group(position, point));
        let shapes = stones.collect::<String>() + &self.overlay(id);

        let caption = match self.positions[&id].move_number {
            0 => "Start".into(),
            1 => "Move 1".into(),
            last => format!("Moves 1–{last}"),
        };
        let board = self.board(&caption, &shapes);
        self.push(&format!("<figure>{board}<figcaption>{caption}</figcaption></figure>\n"))
    }

    /// The shared grid with `shapes` on it. A screen reader calls it by its `name`.
    fn board(&self, name: &str, shapes: &str) -> String {
        let side = Drawing::blank(self.record.game.start().size()).side();
        format!(
            r##"<svg class="board" viewBox="0 0 {side} {side}" role="img" aria-label="{name}"><use href="#grid"/>{shapes}</svg>"##
        )
    }

    /// What is on the board at `id` only: offered fifth moves, the last move's ring, the note, and
    /// the winning row.
    fn overlay(&mut self, id: NodeId) -> String {
        let position = &self.positions[&id];
        let note = self.record.game.note(id);
        let is_noted = |point| {
            note.is_some_and(|note| {
                note.labels.get(point).is_some() || note.marks.get(point).is_some()
            })
        };
        let mut drawing = Drawing::blank(position.board.size());
        // A stone with a label or a mark is drawn again, to hide its number.
        for (point, colour) in position.board.stones().filter(|&(point, _)| is_noted(point)) {
            drawing.stone(point, colour, None);
        }
        for &offer in position.procedure.offers() {
            // The gradient that fills a stone has the name of the stone's colour as its id.
            let attributes = format!(r#"class="offer" fill="url(#{})""#, position.turn);
            // An offer is a little smaller than a stone, whose radius is 18.
            drawing.disc(drawing.centre(offer), 16.0, &attributes);
        }
        // The last stone gets a small dot at its centre (radius 5.5) and a ring round its edge
        // (18.5). The style sheet shows the dot if the move numbers are hidden, and else the ring.
        if let Some(last) = position.last_stone {
            if !is_noted(last) {
                drawing.disc(drawing.centre(last), 5.5, r#"class="dot""#);
            }
            drawing.disc(drawing.centre(last), 18.5, r#"class="ring""#);
        }
        if let Some(note) = note {
            drawing.note(note, &position.board, self.losses);
        }
        let five = line_through(&drawing, position.five.as_deref().unwrap_or_default());
        format!("<g class=\"overlay\">{}{five}</g>", drawing.into_shapes())
    }
}

/// A line from end to end of `row`, or nothing if that is empty. Its `pathLength` makes the
/// distance from one stone to the next count as 1, so that the style sheet can leave a gap at each
/// stone.
fn line_through(drawing: &Drawing, row: &[Point]) -> String {
    let [first, .., last] = *row else {
        return String::new();
    };
    let from = drawing.centre(first);
    let to = drawing.centre(last);
    let steps = row.len() - 1;
    format!(
        r#"<path class="five" d="M{} {}L{} {}" pathLength="{steps}"/>"#,
        from.x, from.y, to.x, to.y
    )
}

/// What the step to `position` has left at `point`: a stone, or an empty group if it took one away.
fn point_group(position: &Position, point: Point) -> String {
    let mut drawing = Drawing::blank(position.board.size());
    if let Some(colour) = position.board.get(point) {
        // A stone that was set up has no number.
        let was_played = position.last_stone.is_some();
        drawing.stone(point, colour, was_played.then_some(position.move_number));
    }
    format!("<g data-at=\"{point}\">{}</g>", drawing.into_shapes())
}
