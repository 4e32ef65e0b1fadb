//! A tree from a file or a record, as an outline.

use std::collections::HashMap;

use encoding_rs::Encoding;
use encoding_rs::mem::decode_latin1;
use gomoku_record::renlib::{self, ReadNode, verdict};
use gomoku_record::{ReadError, Record, Warning, Warnings};
use gomoku_rules::{Action, Colour, Game, Mark, NodeId, Rule, Size, WalkedNode};

use super::draft::{LEAST_LINES, stone};
use super::outline::{Remark, Sketch};
use super::{Book, BookVerdict, Original, Outline, VerdictSource};

pub struct RenlibBook {
    pub book: Book,
    pub encoding: Option<&'static Encoding>,
    pub warnings: Vec<Warning>,
}

/// A book straight from a RenLib library. To build its game first would take several times as long.
/// `None` if it has too few lines to be more than a game.
pub fn read_renlib(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    rule: Rule,
) -> Result<Option<RenlibBook>, ReadError> {
    let (mut sketch, mut warnings) = (Sketch::default(), Warnings::default());
    sketch.reach(&[]);
    let mut lines = 1;
    // Nearly every move has a label and nothing else.
    let mut by_label = [HashMap::new(), HashMap::new()];
    let encoding = renlib::visit(bytes, encoding, &mut warnings, |item| {
        if item.action.is_none() {
            sketch.amend(item.depth, |remark| add_note(remark, item));
            return Ok(());
        }
        lines += usize::from(item.depth < sketch.depth());
        let (depth, point) = (item.depth + 1, item.point);
        let is_bare = item.comment.is_empty() && item.spelling.is_empty();
        let place = if is_bare && !item.is_marked && !item.is_start {
            let known = by_label[depth % 2].get(&item.label).copied();
            known.unwrap_or_else(|| {
                let remark = describe(item);
                let place = sketch.place(&remark);
                by_label[depth % 2].insert(remark.label, place);
                place
            })
        } else {
            sketch.place(&describe(item))
        };
        sketch.add_placed(depth, point, place);
        Ok(())
    })?;
    Ok((lines >= LEAST_LINES).then(|| {
        let book = Book::of(Original::new(sketch.finish(), Size::DEFAULT), rule, Size::DEFAULT);
        RenlibBook { book, encoding, warnings: warnings.take() }
    }))
}

/// Who has made the last of so many moves.
pub(super) fn mover(depth: usize) -> Colour {
    if depth % 2 == 1 { Colour::Black } else { Colour::White }
}

fn describe(item: ReadNode) -> Remark {
    Remark {
        verdict: BookVerdict::of_label(&item.label, mover(item.depth + 1)),
        shapes: Vec::from_iter(item.point.filter(|_| item.is_marked).zip(Some(Mark::Triangle))),
        is_start: item.is_start,
        spelling: decode_latin1(item.spelling).into(),
        comment: item.comment,
        label: item.label,
        ..Remark::default()
    }
}

/// For a node that is no move.
fn add_note(remark: &mut Remark, item: ReadNode) {
    if !item.comment.is_empty() {
        let is_first = remark.comment.is_empty();
        remark.spelling =
            if is_first { decode_latin1(item.spelling).into() } else { String::new() };
        remark.comment.extend((!is_first).then_some('\n'));
        remark.comment.push_str(&item.comment);
    }
    remark.shapes.extend(item.point.filter(|_| item.is_marked).zip(Some(Mark::Triangle)));
    remark.labels.extend(item.point.filter(|_| !item.label.is_empty()).zip(Some(item.label)));
}

impl Book {
    /// A book of a record's tree. It leaves out what follows set-up stones.
    pub fn from_record(record: &Record) -> Self {
        let start = record.game.start();
        Self::of(
            Original::new(outline(&record.plain().game), start.size()),
            start.rule(),
            start.size(),
        )
    }
}

fn outline(game: &Game) -> Outline {
    let (tree, mut sketch) = (game.tree(), Sketch::default());
    let has_verdicts = verdict::is_in_labels(game);
    sketch.add(0, None, &remark(game, NodeId::ROOT));
    // For each step of the line, how many moves lead to it, unless it is left out.
    let mut depths = vec![Some(0)];
    // A book starts with Black.
    if game.start().turn() == Colour::White {
        sketch.reach(&[None]);
        depths = vec![Some(1)];
    }
    for WalkedNode { id, depth: steps, step } in tree.walk() {
        depths.truncate(steps);
        let above = depths[steps - 1].filter(|_| !matches!(step.action, Action::SetUp(_)));
        let depth = above.map(|it| it + usize::from(step.action.is_move()));
        depths.push(depth);
        let Some(depth) = depth else { continue };
        let mut remark = remark(game, id);
        if step.action.is_move() {
            remark.label = game.label_of(id).unwrap_or_default().into();
            let by_label =
                BookVerdict::of_label(&remark.label, mover(depth)).filter(|_| has_verdicts);
            remark.verdict = remark.verdict.or(by_label);
            sketch.add(depth, stone(step.action), &remark);
        } else {
            sketch.amend(depth, |it| super::entry::add_comment(&mut it.comment, &remark.comment));
        }
    }
    sketch.finish()
}

/// The labels on its moves are left to the nodes after them.
fn remark(game: &Game, id: NodeId) -> Remark {
    let (tree, Some(note)) = (game.tree(), game.note(id)) else { return Remark::default() };
    let is_move = |point| {
        tree.children(id).any(|it| tree.get(it).and_then(|it| stone(it.action)) == Some(point))
    };
    let labels = note.labels.iter().filter(|it| !is_move(it.0));
    Remark {
        comment: note.comment.clone(),
        labels: labels.map(|(point, text)| (point, text.clone())).collect(),
        shapes: note.marks.iter().map(|(point, &shape)| (point, shape)).collect(),
        verdict: verdict::winner_in_note(note)
            .map(|winner| BookVerdict { winner, source: VerdictSource::Hand }),
        properties: note.properties.clone(),
        ..Remark::default()
    }
}
