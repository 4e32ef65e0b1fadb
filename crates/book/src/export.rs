//! A whole book as a file.

use encoding_rs::Encoding;
use gomoku_engine::Stop;
use gomoku_record::renlib::{NodeToWrite, Writer, verdict};
use gomoku_record::{Loss, Losses, WriteError};
use gomoku_rules::{Game, GameBuilder, Mark, NodeId, Size};

use super::outline::{Remark, Visit};
use super::transcript::mover;
use super::{Book, Outline, VerdictSource, to_action};

impl Book {
    /// Every line and note, standing at the start.
    pub fn to_game(&self, stop: &Stop) -> Game {
        let mut builder = GameBuilder::new(self.size);
        self.unfolded(stop).walk(self.size, |Visit { way, remark, .. }| {
            if let Some((&step, before)) = way.split_last() {
                builder.back_to(before.len());
                if let Some(point) = step.filter(|_| !remark.label.is_empty()) {
                    builder.note_mut().labels.set(point, remark.label.clone());
                }
                if builder.push(to_action(step).into()).is_err() {
                    return false;
                }
            }
            let note = builder.note_mut();
            note.comment.clone_from(&remark.comment);
            remark.labels.iter().for_each(|(at, text)| note.labels.set(*at, text.clone()));
            remark.shapes.iter().for_each(|&(at, shape)| note.marks.set(at, shape));
            note.properties.clone_from(&remark.properties);
            if let Some(marked) = remark.verdict.filter(|it| it.source != VerdictSource::Label)
                && verdict::winner_in_note(note).is_none()
            {
                note.properties.push(verdict::property(marked.winner, verdict::Basis::Stated));
            }
            true
        });
        let mut game = builder.finish(self.rule);
        game.go_to(NodeId::ROOT);
        game
    }

    /// As a RenLib library, in the encoding that is `wanted`, or else the one that its file `had`.
    pub fn to_renlib(
        &self,
        had: Option<&'static Encoding>,
        wanted: Option<&'static Encoding>,
        stop: &Stop,
    ) -> Result<(Vec<u8>, Losses), WriteError> {
        if self.size != Size::DEFAULT {
            return Err(WriteError::Size(self.size));
        }
        let (outline, mut losses) = (self.unfolded(stop), Losses::new());
        let texts = outline.remarks.iter().flat_map(|it| {
            [&*it.comment, &it.label].into_iter().chain(it.labels.iter().map(|it| &*it.1))
        });
        let mut writer = Writer::new(wanted.or(had), texts, &mut losses);
        let keeps_spelling = wanted.is_none() || wanted == had;
        outline.walk(self.size, |Visit { index, way, remark, .. }| {
            let (depth, point) = (way.len(), way.last().copied().flatten());
            let comment = match &remark.spelling {
                spelling if keeps_spelling && !spelling.is_empty() => {
                    spelling.chars().map(|it| it as u8).collect()
                }
                _ if remark.comment.is_empty() => Vec::new(),
                _ => writer.comment(&remark.comment, &mut losses),
            };
            let label = match remark.verdict {
                Some(it) => verdict::label_for(&remark.label, mover(depth), Some(it.winner)),
                None => remark.label.clone(),
            };
            let label = point.map(|_| writer.label(&label, &mut losses)).unwrap_or_default();
            let is_marked = remark.shapes.iter().any(|it| Some(it.0) == point);
            if index > 0 || needs_root(&outline) {
                let (comment, label, is_start) = (&comment, &label, remark.is_start);
                writer.add(NodeToWrite {
                    depth,
                    point,
                    is_marked,
                    is_start,
                    comment,
                    label,
                    is_only_note: false,
                });
            }
            // A label on a point where no move follows gets a node that is no move.
            for (at, text) in &remark.labels {
                let label = &writer.label(text, &mut losses);
                let (depth, point) = (depth + 1, Some(*at));
                writer.add(NodeToWrite {
                    depth,
                    point,
                    label,
                    is_only_note: true,
                    ..NodeToWrite::default()
                });
            }
            let is_plain = |&(at, shape): &_| Some(at) == point && shape == Mark::Triangle;
            losses.extend((!remark.shapes.iter().all(is_plain)).then_some(Loss::Marks));
            losses.extend(
                (!remark.properties.iter().all(verdict::is_property)).then_some(Loss::Properties),
            );
            losses.extend((point.is_none() && remark.verdict.is_some()).then_some(Loss::Result));
            losses.extend((point.is_none() && !remark.label.is_empty()).then_some(Loss::Labels));
            true
        });
        Ok((writer.finish(), losses))
    }
}

/// RenLib leaves the root out where one first move says it all.
fn needs_root(outline: &Outline) -> bool {
    let first_moves: Vec<_> = outline.children(0).map(|it| outline.nodes[it].step).collect();
    !matches!(first_moves[..], [Some(_)]) || *outline.remark(0) != Remark::default()
}
