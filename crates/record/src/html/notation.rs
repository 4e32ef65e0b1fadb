//! The moves as a book prints them: each with its comment, and then what else could be played.

use gomoku_rules::{Action, Colour, NodeId, Note, Placement, Seat};

use super::Page;
use super::heading::capital;
use super::position::{Position, Positions};
use crate::{Loss, WriteError};

/// What is still to be written. Variations can nest too deeply for recursion.
enum Part {
    Step { id: NodeId, is_main: bool },
    After { id: NodeId, is_main: bool },
    Markup(&'static str),
}

impl Page<'_> {
    pub(super) fn notation(&mut self, positions: &Positions) -> Result<(), WriteError> {
        let (tree, end) = (self.record.game.tree(), self.record.end());
        self.push("<div id=\"moves\">\n")?;
        self.annotation(positions, NodeId::ROOT, true)?;
        let mut stack = vec![Part::After { id: NodeId::ROOT, is_main: true }];
        while let Some(part) = stack.pop() {
            match part {
                Part::Markup(markup) => self.push(markup)?,
                Part::Step { id, is_main } => {
                    self.step(positions, id)?;
                    self.annotation(positions, id, is_main)?;
                }
                Part::After { id, is_main } => {
                    let mut children = tree.children(id);
                    let next = if id == end { None } else { children.next() };
                    let variations = children.flat_map(|id| {
                        [
                            Part::Markup("<div class=\"variation\">\n"),
                            Part::Step { id, is_main: false },
                            Part::After { id, is_main: false },
                            Part::Markup("</div>\n"),
                        ]
                    });
                    let mut parts = Vec::from_iter(next.map(|id| Part::Step { id, is_main }));
                    parts.extend(variations.chain(next.map(|id| Part::After { id, is_main })));
                    stack.extend(parts.into_iter().rev());
                }
            }
        }
        self.push("</div>\n")
    }

    fn step(&mut self, positions: &Positions, id: NodeId) -> Result<(), WriteError> {
        let (game, Position { index, number, .. }) = (&self.record.game, &positions[&id]);
        let Some((parent, step)) = game.tree().parent(id).zip(game.tree().get(id)) else {
            return Ok(());
        };
        let before = &positions[&parent];
        let words = self.text(&self.words(before, id, step.action));
        let sign = game.note(id).and_then(Note::sign).map(|it| it.to_string()).unwrap_or_default();
        let (class, number) = match step.action.is_move() {
            true => (before.turn.to_string(), format!("<i>{number}</i> ")),
            false => ("remark".into(), String::new()),
        };
        self.push(&format!(
            "<a class=\"{class}\" data-step=\"{index}\">{number}{words}{sign}</a>\n"
        ))
    }

    fn words(&self, before: &Position, id: NodeId, action: Action) -> String {
        // Colours change hands in an opening, so only a name or a seat says who acts.
        let who = || {
            let seat = before.procedure.seat(before.procedure.actor(before.turn));
            match self.record.player_in(seat).to_string() {
                name if !name.is_empty() => name,
                _ if seat == Seat::First => "First player".into(),
                _ => "Second player".into(),
            }
        };
        match action {
            Action::Place(point) => point.to_string(),
            Action::Pass => "pass".into(),
            Action::Choose(colour) => format!("{} takes {colour}", who()),
            Action::Waive => format!("{} waives the choice", who()),
            Action::Declare(count) => format!("fifth moves: {count}"),
            Action::Offer(point) => format!("offer {point}"),
            Action::Resign(colour) => format!("{} resigns", capital(colour)),
            Action::TimeOut(colour) => format!("{} is out of time", capital(colour)),
            Action::Agree => "draw agreed".into(),
            Action::SetUp(_) => {
                let stones =
                    self.record.game.set_up_at(id).iter().map(|Placement { point: at, stone }| {
                        match stone {
                            Some(Colour::Black) => format!(" B:{at}"),
                            Some(Colour::White) => format!(" W:{at}"),
                            None => format!(" −{at}"),
                        }
                    });
                format!("set-up{}", String::from_iter(stones))
            }
        }
    }

    /// The comment, below a diagram if the position is in the main line.
    fn annotation(
        &mut self,
        positions: &Positions,
        id: NodeId,
        is_main: bool,
    ) -> Result<(), WriteError> {
        let note = self.record.game.note(id).cloned().unwrap_or_default();
        let is_shown = |property: &gomoku_rules::Property| id != NodeId::ROOT && property.is_sign();
        self.losses.extend((!note.properties.iter().all(is_shown)).then_some(Loss::Properties));
        let comment = self.paragraphs(&note.comment);
        let has_stones = positions[&id].board.stones().next().is_some();
        let is_marked = !note.labels.is_empty() || !note.marks.is_empty();
        // A game with no steps has had its one diagram.
        let is_only = id == NodeId::ROOT && id == self.record.end();
        if is_main && !is_only && (is_marked || has_stones && !comment.is_empty()) {
            self.diagram(positions, id)?;
        }
        if comment.is_empty() {
            return Ok(());
        }
        self.push(&format!("<p dir=\"auto\">{comment}</p>\n"))
    }
}
