//! The form in which a tree is stored: chunks that can each be read without the others, so that
//! damage costs only a chunk.
//!
//! A chunk is a run of nodes, depth first. It starts with a [`ChunkHeader`] as one line of JSON.
//! Then come six bytes for each node:
//!
//! | Bytes | Content |
//! |---|---|
//! | 0, 1 | Its depth, little-endian |
//! | 2, 3 | The index of its note in the header, little-endian |
//! | 4, 5 | Its column and its row, or 255 twice for a pass and for the root |

use std::collections::HashMap;

use gomoku_rules::Size;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CompactNode, CompactTree, NodeNote, TreeBuilder};
use crate::json::fields_of;
use crate::line::BookLine;

const NODE_BYTES: usize = 6;
const NO_POINT: [u8; 2] = [u8::MAX; 2];
/// The most that a move takes in JSON, as in `"h10",`.
const JSON_MOVE_BYTES: usize = 6;

/// A chunk of a stored tree is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a tree is broken")]
pub struct ChunkError;

/// The first line of a chunk. `Note` is generic because a note is read as a [`NodeNote`], but
/// written as a JSON value without its blank fields.
#[derive(Serialize, Deserialize)]
struct ChunkHeader<Note> {
    /// The moves that lead to the parent of the chunk's first node.
    #[serde(rename = "way")]
    line: BookLine,
    #[serde(rename = "remarks")]
    notes: Vec<Note>,
}

struct WrittenChunk {
    bytes: Vec<u8>,
    node_count: usize,
}

impl CompactTree {
    /// The tree in chunks of at most about `max_bytes`. Each has at least one node.
    pub fn chunks(&self, max_bytes: usize) -> impl Iterator<Item = Vec<u8>> {
        let mut next_node = 0;
        std::iter::from_fn(move || {
            if next_node == self.nodes.len() {
                return None;
            }
            let chunk = self.write_chunk(next_node, max_bytes);
            next_node += chunk.node_count;
            Some(chunk.bytes)
        })
    }

    fn write_chunk(&self, first_node: usize, max_bytes: usize) -> WrittenChunk {
        let mut line_to_parent = self.line_to(first_node);
        line_to_parent.pop();
        let mut header_bytes = JSON_MOVE_BYTES * line_to_parent.len();
        let mut header = ChunkHeader { line: line_to_parent, notes: Vec::new() };
        let mut indices_in_header = HashMap::new();
        let mut body = Vec::new();

        for node in &self.nodes[first_node..] {
            let notes_before = header.notes.len();
            let note_index = *indices_in_header.entry(node.note).or_insert_with(|| {
                let note = without_blank_fields(&self.notes[node.note as usize]);
                header_bytes += note.to_string().len() + ",".len();
                header.notes.push(note);
                notes_before as u16
            });
            if header_bytes + body.len() > max_bytes && !body.is_empty() {
                // The node is left to the next chunk, and so is a note that only it has.
                header.notes.truncate(notes_before);
                break;
            }
            body.extend(node_bytes(node, note_index));
        }

        let mut bytes = serde_json::to_vec(&header).expect("a header is plain data");
        bytes.push(b'\n');
        bytes.extend(&body);
        WrittenChunk { bytes, node_count: body.len() / NODE_BYTES }
    }
}

fn without_blank_fields(note: &NodeNote) -> Value {
    let blank = fields_of(&NodeNote::default());
    let mut fields = fields_of(note);
    fields.retain(|name, value| blank.get(name) != Some(value));
    Value::Object(fields)
}

fn node_bytes(node: &CompactNode, note_index: u16) -> [u8; NODE_BYTES] {
    let [depth_low, depth_high] = node.depth.to_le_bytes();
    let [note_low, note_high] = note_index.to_le_bytes();
    let [column, row] =
        node.step.map_or(NO_POINT, |point| [point.column() as u8, point.row() as u8]);
    [depth_low, depth_high, note_low, note_high, column, row]
}

/// Adds a chunk's nodes to a tree. If earlier chunks are lost, blank nodes stand in for the moves
/// that lead to this one. If this one is damaged, the nodes before the damage stay in the tree.
pub fn read_chunk(chunk: &[u8], size: Size, tree: &mut TreeBuilder) -> Result<(), ChunkError> {
    let newline = memchr::memchr(b'\n', chunk).ok_or(ChunkError)?;
    let header: ChunkHeader<NodeNote> =
        serde_json::from_slice(&chunk[..newline]).map_err(|_| ChunkError)?;
    let (nodes, _) = chunk[newline + 1..].as_chunks::<NODE_BYTES>();

    let indices_in_tree: Vec<_> = header.notes.iter().map(|note| tree.intern(note)).collect();
    tree.ensure_path(&header.line);
    for &[depth_low, depth_high, note_low, note_high, column, row] in nodes {
        let depth = usize::from(u16::from_le_bytes([depth_low, depth_high]));
        let note_index = usize::from(u16::from_le_bytes([note_low, note_high]));
        if note_index >= header.notes.len() || depth > tree.depth() + 1 {
            return Err(ChunkError);
        }
        if depth == 0 {
            // `ensure_path` has added the root already.
            tree.edit_note(0, |root| root.clone_from(&header.notes[note_index]));
        } else {
            // `NO_POINT` is off every board, and so gives `None`, which is a pass.
            let step = size.point(column.into(), row.into());
            tree.add_interned(depth, step, indices_in_tree[note_index]);
        }
    }
    Ok(())
}
