//! A record as a library.

use gomoku_rules::{Action, Colour, Mark, NodeId, Note, Placement, Point};

use super::{NodeToWrite, Writer, verdict};
use crate::Record;
use crate::flatten::{self, WriteError};
use crate::loss::{self, Loss, Losses};

/// A node to be written.
#[derive(Default)]
struct Entry {
    depth: usize,
    point: Option<Point>,
    is_only_note: bool,
    is_marked: bool,
    comment: Box<str>,
    label: Box<str>,
}

impl Entry {
    fn annotate(&mut self, note: &Note, losses: &mut Losses) {
        self.comment = note.comment.as_str().into();
        match verdict::winner_in_note(note) {
            Some(_) if self.point.is_none() => drop(losses.insert(Loss::Properties)),
            // Every move of a library is Black's or White's by its depth.
            Some(winner) => {
                let mover = if self.depth % 2 == 1 { Colour::Black } else { Colour::White };
                self.label = verdict::label_for(&self.label, mover, Some(winner)).into();
            }
            None => {}
        }
        for (point, &mark) in note.marks.iter() {
            let on_stone = Some(point) == self.point;
            self.is_marked |= on_stone;
            losses.extend((!on_stone || mark != Mark::Triangle).then_some(Loss::Marks));
        }
    }
}

/// The moves that stand for the step `id`. There are none for a set-up that takes stones away.
fn moves_for(record: &Record, id: NodeId) -> Option<Vec<Action>> {
    let game = &record.game;
    let Some(step) = game.tree().get(id) else {
        return Some(flatten::moves_leading_to(game.start()));
    };
    let Action::SetUp(next) = step.action else {
        return Some(Vec::from_iter(step.action.is_move().then_some(step.action)));
    };
    let before = game.state_at(game.tree().parent(id)?);
    let added = |&Placement { point, stone }: &Placement| {
        before.board().is_free(point).then_some(point).zip(stone)
    };
    let stones: Vec<_> = game.set_up_at(id).iter().map(added).collect::<Option<_>>()?;
    Some(flatten::as_moves(&stones, before.turn(), next))
}

/// The root and the tree, depth first. Set-up stones become moves, and resignations are left out.
fn entries(record: &Record, losses: &mut Losses) -> Vec<Entry> {
    let (game, tree, end) = (&record.game, record.game.tree(), record.end());
    let is_move = |id| tree.get(id).is_some_and(|step| step.action.is_move());
    // The file cannot say that a game stops where other lines go on.
    let last = if is_move(end) { end } else { tree.parent(end).unwrap_or(end) };
    let goes_on = |id| tree.children(id).any(|child| child != end);
    losses.extend((goes_on(last) || goes_on(end)).then_some(Loss::End));
    let mut entries = vec![Entry::default()];
    // For each node of the line being walked, its depth in the file, unless it is left out.
    let mut depths = vec![Some(0)];
    for (id, depth) in
        [(NodeId::ROOT, 0)].into_iter().chain(tree.walk().map(|it| (it.id, it.depth)))
    {
        depths.truncate(depth + 1);
        let Some((base, moves)) = depths[depth].zip(moves_for(record, id)) else {
            losses.insert(Loss::Removals);
            depths.push(None);
            continue;
        };
        let labels = tree.parent(id).and_then(|parent| game.note(parent)).map(|it| &it.labels);
        for (&action, depth) in moves.iter().zip(base + 1..) {
            let point = if let Action::Place(point) = action { Some(point) } else { None };
            let label = labels.zip(point).filter(|_| is_move(id)).and_then(|(it, at)| it.get(at));
            let label = label.map_or("", String::as_str).into();
            entries.push(Entry { depth, point, label, ..Entry::default() });
        }
        let depth = base + moves.len();
        depths.push(Some(depth));

        let Some(note) = game.note(id) else { continue };
        losses.extend(
            (!note.properties.iter().all(verdict::is_property)).then_some(Loss::Properties),
        );
        let Some(entry) = entries.last_mut().filter(|_| id == NodeId::ROOT || depth > base) else {
            losses.extend(loss::parts(note));
            continue;
        };
        entry.annotate(note, losses);
        // A label on a point where no move follows gets a node that is no move.
        let is_played = |point| {
            tree.children(id)
                .filter_map(|id| tree.get(id))
                .any(|it| it.action == Action::Place(point))
        };
        for (point, label) in note.labels.iter().filter(|&(point, _)| !is_played(point)) {
            let (depth, point) = (depth + 1, Some(point));
            let label = label.as_str().into();
            entries.push(Entry { depth, point, label, is_only_note: true, ..Entry::default() });
        }
    }
    entries
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    flatten::require_15x15(record)?;
    let entries = entries(record, losses);
    let texts = entries.iter().flat_map(|it| [&*it.comment, &*it.label]);
    let mut writer = Writer::new(record.encoding, texts, losses);
    for &Entry { depth, point, is_only_note, is_marked, ref comment, ref label } in &entries {
        let (comment, label) = (&writer.comment(comment, losses), &writer.label(label, losses));
        writer.add(NodeToWrite {
            depth,
            point,
            is_only_note,
            is_marked,
            is_start: false,
            comment,
            label,
        });
    }
    Ok(writer.finish())
}
