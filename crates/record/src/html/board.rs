//! The page's boards. All is drawn here, so that the script needs no rules and no geometry.

use std::collections::BTreeMap;

use gomoku_rules::{NodeId, Point, State, WalkedNode};

use super::Page;
use super::position::{Position, Positions};
use crate::WriteError;
use crate::diagram::Drawing;

impl Page<'_> {
    /// The grid that all boards share, the board that steps, and what each step puts on it.
    pub(super) fn boards(&mut self, positions: &Positions) -> Result<(), WriteError> {
        let (game, end) = (&self.record.game, self.record.end());
        let grid = Drawing::board(&State::new(game.start().rule(), game.start().size())).finish();
        self.push(&format!("<svg id=\"shared\"><defs><g id=\"grid\">{grid}</g></defs></svg>\n"))?;
        let live = self.board("Board", r#"<g id="position"></g>"#);
        self.push(&format!("<div id=\"live\" class=\"plain\">{live}</div>\n"))?;
        self.push("<template id=\"steps\">\n")?;
        let link = |name, id: Option<NodeId>| {
            id.map_or(String::new(), |id| format!(" data-{name}=\"{}\"", positions[&id].index))
        };
        for id in
            [NodeId::ROOT].into_iter().chain(game.tree().walk().map(|WalkedNode { id, .. }| id))
        {
            let position = &positions[&id];
            let back = link("back", game.tree().parent(id));
            let next = link("next", game.tree().children(id).next().filter(|_| id != end));
            let stones: String =
                position.changes.iter().map(|it| stone(position, it.point)).collect();
            let overlay = self.overlay(id, position);
            self.push(&format!("<svg{back}{next}>{stones}{overlay}</svg>\n"))?;
        }
        self.push("</template>\n")
    }

    /// The position `id` with numbered stones.
    pub(super) fn diagram(&mut self, positions: &Positions, id: NodeId) -> Result<(), WriteError> {
        let line = [NodeId::ROOT].into_iter().chain(self.record.game.tree().path_to(id));
        let latest: BTreeMap<_, _> = line
            .map(|id| &positions[&id])
            .flat_map(|it| it.changes.iter().map(move |change| (change.point, it)))
            .collect();
        let position = &positions[&id];
        let stones: String = latest.into_iter().map(|(point, it)| stone(it, point)).collect();
        let caption = match position.number {
            0 => "Start".into(),
            1 => "Move 1".into(),
            last => format!("Moves 1–{last}"),
        };
        let shapes = stones + &self.overlay(id, position);
        let board = self.board(&caption, &shapes);
        self.push(&format!("<figure>{board}<figcaption>{caption}</figcaption></figure>\n"))
    }

    fn board(&self, name: &str, shapes: &str) -> String {
        let side = Drawing::blank(self.record.game.start().size()).side();
        format!(
            r##"<svg class="board" viewBox="0 0 {side} {side}" role="img" aria-label="{name}"><use href="#grid"/>{shapes}</svg>"##
        )
    }

    /// What is on the board in this position only.
    fn overlay(&mut self, id: NodeId, position: &Position) -> String {
        let (board, note) = (&position.board, self.record.game.note(id));
        let mut drawing = Drawing::blank(board.size());
        let noted = |point| {
            note.is_some_and(|it| it.labels.get(point).is_some() || it.marks.get(point).is_some())
        };
        // A label or a mark takes the place of the stone's number.
        for (point, colour) in note.iter().flat_map(|_| board.stones()).filter(|it| noted(it.0)) {
            drawing.stone(point, colour, None);
        }
        for &offer in position.procedure.offers() {
            let style = format!(r#"class="offer" fill="url(#{})""#, position.turn);
            drawing.disc(drawing.centre(offer), 16.0, &style);
        }
        if let Some(last) = position.last {
            if !noted(last) {
                drawing.disc(drawing.centre(last), 5.5, r#"class="dot""#);
            }
            drawing.disc(drawing.centre(last), 18.5, r#"class="ring""#);
        }
        let five = match position.five.as_deref() {
            Some(row @ [from, .., to]) => {
                let ([(x1, y1), (x2, y2)], gaps) =
                    ([from, to].map(|&it| drawing.centre(it)), row.len() - 1);
                format!(r#"<path class="five" d="M{x1} {y1}L{x2} {y2}" pathLength="{gaps}"/>"#)
            }
            _ => String::new(),
        };
        note.into_iter().for_each(|note| drawing.note(note, board, self.losses));
        format!("<g class=\"overlay\">{}{five}</g>", drawing.shapes())
    }
}

/// What the step to `position` has left at `point`, which is nothing if it took a stone away.
fn stone(position: &Position, point: Point) -> String {
    let mut drawing = Drawing::blank(position.board.size());
    if let Some(colour) = position.board.get(point) {
        drawing.stone(point, colour, position.last.map(|_| position.number));
    }
    format!("<g data-at=\"{point}\">{}</g>", drawing.shapes())
}
