//! RenLib's `.lib`: one tree on a 15x15 board, depth first, two bytes a node.

use std::borrow::Cow;

use encoding_rs::{Encoding, GBK, UTF_8};

use super::builder::Builder;
use super::encoding::{self, Choice};
use super::error::LeftOut;
use super::flatten::{self, WriteError};
use super::input::Warnings;
use super::loss::{self, Loss, Losses};
use super::{Cause, Limit, Place, ReadError, Record};
use crate::game::{Action, Board, Colour, Illegal, Mark, NodeId, Note, Point, Rule, Size};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
/// The oldest files have no header, and begin with this move.
const CENTRE: u8 = 0x78;

const SIBLING: u8 = 0x80;
const LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARKED: u8 = 0x10;
const COMMENT: u8 = 0x08;
const NO_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
/// In the second byte of the extension.
const LABEL: u8 = 0x01;
/// Parts a comment's title from its body.
const TITLE_END: char = '\x08';

pub fn is_signed(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// With nothing else to go by, only a file that reads without fault is taken for an old library.
pub fn is_headless(bytes: &[u8]) -> bool {
    let mut warnings = Warnings::default();
    visit(bytes, None, &mut warnings, |_| Ok(())).is_ok() && warnings.take().is_empty()
}

/// A node that fits the board: a move, or only notes on the position.
pub struct Item {
    /// How many moves of the line so far come before it.
    pub depth: usize,
    pub action: Option<Action>,
    /// Where its label and its mark stand.
    pub point: Option<Point>,
    /// RenLib shows it before the move is played.
    pub label: String,
    pub comment: String,
    pub is_marked: bool,
}

/// A node as the file has it.
struct Node<'a> {
    place: Place,
    position: u8,
    flags: u8,
    comment: Cow<'a, [u8]>,
    label: &'a [u8],
}

#[derive(Clone)]
struct Nodes<'a> {
    rest: &'a [u8],
    length: usize,
}

impl<'a> Nodes<'a> {
    fn place(&self) -> Place {
        Place::Byte(self.length - self.rest.len() + 1)
    }

    /// The text before the byte that `ends` it, and that byte. Text is padded to an even length.
    fn text(&mut self, ends: fn(&u8) -> bool) -> Option<(&'a [u8], u8)> {
        let length = self.rest.iter().position(ends)?;
        let found = (&self.rest[..length], self.rest[length]);
        self.rest = self.rest.get((length + 1).next_multiple_of(2)..).unwrap_or_default();
        Some(found)
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let place = self.place();
        let &[position, flags] = self.rest.split_off(..2)? else { return None };
        let labelled = flags & EXTENDED != 0 && self.rest.split_off(..2)?[1] & LABEL != 0;
        let comment = match flags {
            _ if flags & COMMENT != 0 => self.text(|&byte| byte == 0)?.0.into(),
            // The last character of an old comment has its high bit set.
            _ if flags & OLD_COMMENT != 0 => {
                let (start, last) = self.text(|&byte| byte >= 0x80)?;
                start.iter().copied().chain(Some(last & 0x7f).filter(|&it| it != 0)).collect()
            }
            _ => Cow::default(),
        };
        let label = if labelled { self.text(|&byte| byte == 0)?.0 } else { &[] };
        Some(Node { place, position, flags, comment, label })
    }
}

/// A file declares no encoding. One comment is too short to show it, and a library merged from
/// many may hold a few comments in another, so each group of comments has a vote.
fn choose_encoding<'a>(
    texts: impl Iterator<Item = Cow<'a, [u8]>>,
    given: Option<&'static Encoding>,
) -> Choice {
    let texts: Vec<_> = texts.filter(|text| !text.is_ascii()).take(1000).collect();
    let votes: Vec<_> =
        texts.chunks(16).map(|it| Choice::new(&it.join(&b' '), given, None)).collect();
    let support =
        |choice: &&Choice| votes.iter().filter(|it| it.encoding == choice.encoding).count();
    votes.iter().rev().max_by_key(support).copied().unwrap_or_else(|| Choice::new(&[], given, None))
}

fn decode(text: &[u8], encoding: &'static Encoding) -> String {
    if text.is_empty() {
        return String::new();
    }
    encoding::unix_lines(encoding.decode_without_bom_handling(text).0.into_owned())
}

fn body(bytes: &[u8]) -> Result<&[u8], ReadError> {
    match bytes {
        [CENTRE, _, ..] => Ok(bytes),
        _ if !is_signed(bytes) => {
            let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SIGNATURE.len())]);
            Err(Place::Byte(1).damaged(Cause::unlike("RenLib", &start)))
        }
        _ if bytes.len() < HEADER => Err(Place::Byte(bytes.len()).damaged(Cause::CutShort)),
        _ if (bytes[8], bytes[9]) > (3, 4) => {
            Err(Place::Byte(9).damaged(Cause::RenLibVersion(bytes[8], bytes[9])))
        }
        _ => Ok(&bytes[HEADER..]),
    }
}

pub fn read(
    bytes: &[u8],
    given: Option<&'static Encoding>,
    warnings: &mut Warnings,
) -> Result<Record, ReadError> {
    let mut game = Builder::new(Size::DEFAULT);
    visit(bytes, given, warnings, |item| add(&mut game, item))?;
    Ok(game.finish(Some(Rule::Renju)))
}

fn add(game: &mut Builder, item: Item) -> Result<(), Cause> {
    game.draft.back_to(item.depth);
    item.point.map_or(Ok(()), |point| game.label(point, item.label))?;
    item.action.map_or(Ok(()), |action| game.push(action))?;
    game.comment(&item.comment);
    item.point.filter(|_| item.is_marked).map_or(Ok(()), |point| game.mark(point, Mark::Triangle))
}

/// Shows `take` each node, before those below it. A bad node is left out with its whole branch.
pub fn visit(
    bytes: &[u8],
    given: Option<&'static Encoding>,
    warnings: &mut Warnings,
    mut take: impl FnMut(Item) -> Result<(), Cause>,
) -> Result<(), ReadError> {
    let mut nodes = Nodes { rest: body(bytes)?, length: bytes.len() };
    let texts = nodes.clone().take(Limit::Steps.get()).flat_map(|it| [it.comment, it.label.into()]);
    let choice = choose_encoding(texts, given);
    if let Some(doubt) = choice.doubt() {
        warnings.add(nodes.place(), doubt, LeftOut::Nothing);
    }

    let mut line = Line { board: Board::new(Size::DEFAULT), moves: Vec::new() };
    // The depths to go back to for siblings still to come, and how many there were when a bad node
    // was met: its subtree ends when fewer are left.
    let (mut forks, mut bad) = (Vec::new(), None);
    let mut whole = nodes.rest.is_empty();
    for (index, node) in nodes.by_ref().enumerate() {
        Limit::Steps.check(index).map_err(|cause| node.place.damaged(cause))?;
        if node.flags & SIBLING != 0 {
            forks.push(line.moves.len());
        }
        if bad.is_none() {
            match line.extend(&node, index == 0, choice.encoding).and_then(&mut take) {
                Ok(()) => {}
                Err(cause @ Cause::Limit(_)) => return Err(node.place.damaged(cause)),
                Err(cause) => {
                    warnings.add(node.place, cause, LeftOut::Branch);
                    bad = Some(forks.len());
                }
            }
        }
        if node.flags & LEAF != 0 {
            let Some(depth) = forks.pop() else {
                whole = true;
                break;
            };
            line.back_to(depth);
            bad = bad.filter(|&count| forks.len() >= count);
        }
    }
    if !whole {
        warnings.add(Place::Byte(bytes.len()), Cause::CutShort, LeftOut::Nothing);
    } else if nodes.rest.iter().any(|&byte| byte != 0) {
        let start = nodes.rest[..nodes.rest.len().min(8)].escape_ascii().to_string();
        warnings.add(nodes.place(), Cause::Stray(start), LeftOut::Item);
    }
    Ok(())
}

/// The moves that lead to the node being read.
struct Line {
    /// Only which points are taken matters.
    board: Board,
    moves: Vec<Action>,
}

impl Line {
    fn extend(
        &mut self,
        node: &Node,
        is_first: bool,
        encoding: &'static Encoding,
    ) -> Result<Item, Cause> {
        let point = node.position.checked_sub(1).map(|index| {
            let point = Size::DEFAULT.point_from_top((index % 16).into(), (index / 16).into());
            point.ok_or_else(|| Cause::OffBoard(format!("{:#04x}", node.position), Size::DEFAULT))
        });
        let (point, depth) = (point.transpose()?, self.moves.len());
        let action = match point {
            _ if node.flags & NO_MOVE != 0 => None,
            Some(point) if !self.board.is_free(point) => Err(Illegal::Occupied(point))?,
            Some(point) => {
                self.board.set(point, Some(Colour::Black));
                Some(Action::Place(point))
            }
            None => (!is_first).then_some(Action::Pass),
        };
        self.moves.extend(action);
        Limit::Line.check(self.moves.len())?;
        let label = point.map(|_| decode(node.label, encoding)).unwrap_or_default();
        let comment = Some(decode(&node.comment, encoding))
            .filter(|it| it.chars().any(|it| it != TITLE_END && !it.is_whitespace()))
            .map(|it| it.trim_matches(TITLE_END).replace(TITLE_END, "\n"))
            .unwrap_or_default();
        Ok(Item { depth, action, point, label, comment, is_marked: node.flags & MARKED != 0 })
    }

    fn back_to(&mut self, depth: usize) {
        for action in self.moves.drain(depth..) {
            if let Action::Place(point) = action {
                self.board.set(point, None);
            }
        }
    }
}

/// A node to be written.
#[derive(Default)]
struct Entry {
    depth: usize,
    point: Option<Point>,
    flags: u8,
    comment: Box<str>,
    label: Box<str>,
}

impl Entry {
    fn annotate(&mut self, note: &Note, losses: &mut Losses) {
        let comment = loss::paragraphs(&note.comment, losses).replace('\n', "\r\n");
        let comment =
            if comment.contains('\n') { format!("{TITLE_END}{comment}") } else { comment };
        self.comment = comment.into();
        for (point, &mark) in note.marks.iter() {
            let on_stone = Some(point) == self.point;
            self.flags |= if on_stone { MARKED } else { 0 };
            losses.extend((!on_stone || mark != Mark::Triangle).then_some(Loss::Marks));
        }
    }
}

/// The moves that stand for the step `id`. There are none for a set-up that takes stones away.
fn moves_for(record: &Record, id: NodeId) -> Option<Vec<Action>> {
    let game = &record.game;
    let Some(step) = game.tree().get(id) else { return Some(flatten::lead_up(game.start())) };
    let Action::SetUp(next) = step.action else {
        return Some(Vec::from_iter(step.action.is_move().then_some(step.action)));
    };
    let before = game.state_at(game.tree().parent(id)?);
    let added = |&(point, stone): &(Point, Option<Colour>)| {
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
    for (id, depth) in [(NodeId::ROOT, 0)].into_iter().chain(tree.walk().map(|it| (it.0, it.1))) {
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
            let label = label.map(|it| loss::one_line(it, "", losses)).unwrap_or_default().into();
            entries.push(Entry { depth, point, label, ..Entry::default() });
        }
        let depth = base + moves.len();
        depths.push(Some(depth));

        let Some(note) = game.note(id) else { continue };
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
            let label = loss::one_line(label, "", losses).into();
            entries.push(Entry { depth, point, label, flags: NO_MOVE, ..Entry::default() });
        }
    }
    entries
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<Vec<u8>, WriteError> {
    flatten::require_15x15(record)?;
    let mut entries = entries(record, losses);
    // Going backwards, `later[depth]` says whether a sibling at that depth has been seen.
    let (mut later, mut next_depth) = (Vec::new(), 0);
    for entry in entries.iter_mut().rev() {
        later.resize(entry.depth + 1, false);
        entry.flags |= if std::mem::replace(&mut later[entry.depth], true) { SIBLING } else { 0 };
        entry.flags |= if next_depth <= entry.depth { LEAF } else { 0 };
        next_depth = entry.depth;
    }
    // RenLib knows only Windows code pages, and most libraries are Chinese.
    let texts =
        || entries.iter().flat_map(|it| [&it.comment, &it.label]).filter(|it| !it.is_ascii());
    let in_gbk: Vec<_> = texts().map(|text| GBK.encode(text).0).collect();
    let guess = choose_encoding(in_gbk.iter().cloned(), None).encoding;
    let reads_back = texts().zip(&in_gbk).all(|(text, bytes)| GBK.decode(bytes).0 == **text);
    let encoding = if reads_back && guess == GBK { GBK } else { UTF_8 };

    let mut bytes = [SIGNATURE, &[3, 0], &[0xff; 10]].concat();
    for Entry { point, flags, comment, label, .. } in &entries {
        let position = point.map(|point| Size::DEFAULT.top_down(point));
        let has = |text: &str, flag| if text.is_empty() { 0 } else { flag };
        bytes.push(position.map_or(0, |(x, y)| (16 * y + x + 1) as u8));
        bytes.push(flags | has(comment, COMMENT) | has(label, EXTENDED));
        if !label.is_empty() {
            bytes.extend([0, LABEL]);
        }
        for text in [comment, label].into_iter().filter(|text| !text.is_empty()) {
            bytes.extend(&*encoding.encode(text).0);
            bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
        }
    }
    Ok(bytes)
}
