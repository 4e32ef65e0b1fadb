//! An outline in pieces that can each be read without the others, so that damage costs only a piece.

use std::collections::HashMap;

use gomoku_rules::{Point, Size};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::outline::{Remark, Sketch};
use super::patch::fields;
use super::{BookLine, Outline};

/// A chunk is a line of JSON, and then for each node its depth and its remark's place in two bytes
/// each, little-endian, and its column and row.
#[derive(Serialize, Deserialize)]
struct Head<R> {
    /// To the parent of the first node.
    way: BookLine,
    remarks: Vec<R>,
}

const NODE_BYTES: usize = 6;
/// The column of a pass, and of the root.
const NO_POINT: u8 = u8::MAX;

impl Outline {
    /// Each has at most about `most` bytes, unless one remark is longer.
    pub fn chunks(&self, most: usize) -> impl Iterator<Item = Vec<u8>> {
        let blank = fields(&Remark::default());
        let brief = move |remark: &Remark| {
            let mut fields: Map<_, _> = fields(remark);
            fields.retain(|name, value| blank.get(name) != Some(value));
            Value::from(fields)
        };
        let mut next = 0;
        std::iter::from_fn(move || {
            self.nodes.get(next)?;
            let mut head = Head { way: self.way_to(next), remarks: Vec::new() };
            head.way.pop();
            let (mut places, mut body) = (HashMap::new(), Vec::new());
            let mut length = 6 * head.way.len();
            for node in &self.nodes[next..] {
                let place = *places.entry(node.remark).or_insert_with(|| {
                    let remark = brief(&self.remarks[node.remark as usize]);
                    length += remark.to_string().len() + 1;
                    head.remarks.push(remark);
                    head.remarks.len() as u16 - 1
                });
                if length + body.len() > most && !body.is_empty() {
                    head.remarks.truncate(places.len() - usize::from(is_unused(place, &body)));
                    break;
                }
                body.extend(node.depth.to_le_bytes());
                body.extend(place.to_le_bytes());
                body.extend(
                    node.step.map_or([NO_POINT; 2], |it| [it.column() as u8, it.row() as u8]),
                );
                next += 1;
            }
            Some([serde_json::to_vec(&head).ok()?, vec![b'\n'], body].concat())
        })
    }
}

fn is_unused(place: u16, body: &[u8]) -> bool {
    body.as_chunks::<NODE_BYTES>().0.iter().all(|node| node[2..4] != place.to_le_bytes())
}

/// Puts chunks together again, in their order.
pub struct TreeLoader(Sketch, Size);

/// A chunk is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a tree is broken")]
pub struct ChunkError;

impl TreeLoader {
    pub fn new(size: Size) -> Self {
        Self(Sketch::default(), size)
    }

    pub fn add_chunk(&mut self, chunk: &[u8]) -> Result<(), ChunkError> {
        self.add(chunk, self.1).ok_or(ChunkError)
    }

    /// `None` if the chunk is not sound. What came before its fault is kept.
    fn add(&mut self, chunk: &[u8], size: Size) -> Option<()> {
        let (head, body) = chunk.split_at(memchr::memchr(b'\n', chunk)?);
        let Head::<Remark> { way, remarks } = serde_json::from_slice(head).ok()?;
        let places: Vec<_> = remarks.iter().map(|it| self.0.place(it)).collect();
        self.0.reach(&way);
        for node in body[1..].as_chunks::<NODE_BYTES>().0 {
            let depth = usize::from(u16::from_le_bytes([node[0], node[1]]));
            let place = usize::from(u16::from_le_bytes([node[2], node[3]]));
            let step: Option<Point> = size.point(node[4].into(), node[5].into());
            if depth == 0 {
                let remark = remarks.get(place)?;
                self.0.amend(0, |root| root.clone_from(remark));
            } else if depth <= self.0.depth() + 1 {
                self.0.add_placed(depth, step, *places.get(place)?);
            } else {
                return None;
            }
        }
        Some(())
    }

    pub fn finish(self) -> super::BookLoader {
        super::BookLoader::new(super::Original::new(self.0.finish(), self.1), self.1)
    }
}
