//! A tree as its author wrote it: every line in its own order and orientation, in a few bytes a move.

use std::collections::HashMap;

use gomoku_rules::{Mark, Point, Property, Size};
use serde::{Deserialize, Serialize};

use super::{BookEntry, BookLine, BookVerdict, SymmetryKeys, to_action};

/// What is written on one place of a tree. Points are as they lie there. These names are on users' disks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remark {
    pub comment: String,
    /// On the move that leads here.
    pub label: String,
    pub labels: Vec<(Point, String)>,
    pub shapes: Vec<(Point, Mark)>,
    pub verdict: Option<BookVerdict>,
    pub properties: Vec<Property>,
    /// RenLib opens the library here.
    pub is_start: bool,
    /// The comment as a RenLib library had it, where we would write it otherwise. Each character
    /// stands for one byte.
    pub spelling: String,
}

impl Remark {
    /// What it says of the position that has these keys.
    pub(super) fn entry(&self, keys: &SymmetryKeys, size: Size) -> BookEntry {
        let upright = |point| keys.upright().apply(point, size);
        BookEntry {
            comment: self.comment.clone(),
            label: self.label.clone(),
            labels: self.labels.iter().map(|(at, text)| (upright(*at), text.clone())).collect(),
            shapes: self.shapes.iter().map(|&(at, shape)| (upright(at), shape)).collect(),
            verdict: self.verdict,
            ..BookEntry::default()
        }
    }

    /// The other way round.
    pub(super) fn of(entry: &BookEntry, keys: &SymmetryKeys, size: Size) -> Self {
        let note = entry.note(keys, size);
        Self {
            label: entry.label.clone(),
            labels: note.labels.iter().map(|(at, text)| (at, text.clone())).collect(),
            shapes: note.marks.iter().map(|(at, &shape)| (at, shape)).collect(),
            verdict: entry.own_verdict(),
            comment: note.comment,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The root's is 0.
    pub depth: u16,
    pub step: Option<Point>,
    pub remark: u32,
    /// The first node that is not below this one.
    pub end: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// Depth first. The root is first, unless there is no tree at all.
    pub(super) nodes: Vec<Node>,
    pub(super) remarks: Vec<Remark>,
}

/// A node, with how it is reached.
pub(super) struct Visit<'a> {
    pub index: usize,
    pub way: &'a [Option<Point>],
    pub keys: SymmetryKeys,
    /// Those of the position before. The root has its own.
    pub above: SymmetryKeys,
    pub remark: &'a Remark,
}

impl Outline {
    pub(super) fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[parent].end as usize;
        let within = move |index| Some(index).filter(|&it| it < end);
        std::iter::successors(within(parent + 1), move |&it| within(self.nodes[it].end as usize))
    }

    pub(super) fn remark(&self, index: usize) -> &Remark {
        &self.remarks[self.nodes[index].remark as usize]
    }

    pub(super) fn way_to(&self, index: usize) -> BookLine {
        let next = |&at: &usize| {
            let mut children = self.children(at).take_while(|_| at != index);
            children.find(|&it| self.nodes[it].end as usize > index)
        };
        std::iter::successors(Some(0), next).skip(1).map(|it| self.nodes[it].step).collect()
    }

    /// Depth first. It goes below a node only if `visit` says so.
    pub(super) fn walk(&self, size: Size, mut visit: impl FnMut(Visit) -> bool) {
        let (mut way, mut line) = (BookLine::new(), vec![SymmetryKeys::start(size)]);
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let parent = usize::from(node.depth).saturating_sub(1);
            let above = line[parent];
            let mut keys = above;
            if index > 0 {
                keys = above.after(to_action(node.step));
                way.truncate(parent);
                way.push(node.step);
                line.truncate(parent + 1);
                line.push(keys);
            }
            let goes_below =
                visit(Visit { index, way: &way, keys, above, remark: self.remark(index) });
            index = if goes_below { index + 1 } else { node.end as usize };
        }
    }
}

/// An outline that grows depth first.
#[derive(Default)]
pub(super) struct Sketch {
    outline: Outline,
    /// The nodes that lead to the last one.
    line: Vec<usize>,
    places: HashMap<Remark, u32>,
}

impl Sketch {
    /// How many moves lead to the last node.
    pub fn depth(&self) -> usize {
        self.line.len().saturating_sub(1)
    }

    pub fn place(&mut self, remark: &Remark) -> u32 {
        let remarks = &mut self.outline.remarks;
        if let Some(&place) = self.places.get(remark) {
            return place;
        }
        self.places.insert(remark.clone(), remarks.len() as u32);
        remarks.push(remark.clone());
        remarks.len() as u32 - 1
    }

    /// The root comes first, and no other node is more than one deeper than the last.
    pub fn add(&mut self, depth: usize, step: Option<Point>, remark: &Remark) {
        let remark = self.place(remark);
        self.add_placed(depth, step, remark);
    }

    pub fn add_placed(&mut self, depth: usize, step: Option<Point>, remark: u32) {
        self.close(depth);
        self.line.push(self.outline.nodes.len());
        self.outline.nodes.push(Node { depth: depth as u16, step, remark, end: 0 });
    }

    /// Makes the line end with `way`, by adding the moves of it that it lacks.
    pub fn reach(&mut self, way: &[Option<Point>]) {
        if self.line.is_empty() {
            self.add(0, None, &Remark::default());
        }
        let steps = self.line[1..].iter().map(|&it| self.outline.nodes[it].step);
        let known = steps.zip(way).take_while(|(ours, theirs)| ours == *theirs).count();
        for (depth, &step) in (1..).zip(way).skip(known) {
            self.add(depth, step, &Remark::default());
        }
    }

    /// Changes what is written on the node of the line that has this depth.
    pub fn amend(&mut self, depth: usize, amend: impl FnOnce(&mut Remark)) {
        let index = self.line[depth];
        let mut remark = self.outline.remark(index).clone();
        amend(&mut remark);
        self.outline.nodes[index].remark = self.place(&remark);
    }

    fn close(&mut self, depth: usize) {
        let nodes = &mut self.outline.nodes;
        let end = nodes.len() as u32;
        self.line.drain(depth..).for_each(|index| nodes[index].end = end);
    }

    pub fn finish(mut self) -> Outline {
        self.close(0);
        self.outline.nodes.shrink_to_fit();
        self.outline
    }
}
