//! Turns a game's tree of moves into the flat list of tokens that [`super::token`] describes.
//!
//! A *line* is a token for each move, and then an end token. Where lines part, each but the last
//! comes after a *fork* token and its own length. A tree may be too deep for recursion, so the work
//! that is left is kept on a stack of tasks.

use gomoku_record::Record;
use gomoku_rules::{Action, Colour, NodeId};

use super::token::Token;

/// Returns the bytes of a game's tokens, two for each.
pub fn encode_moves(record: &Record) -> Vec<u8> {
    let mut encoder = Encoder { record, end: record.end(), bytes: Vec::new(), tasks: Vec::new() };
    let line_starts = std::iter::once(NodeId::ROOT).chain(record.game.set_ups());
    encoder.schedule_lines(line_starts.map(Task::Begin).collect());
    while let Some(task) = encoder.tasks.pop() {
        encoder.run(task);
    }
    encoder.bytes
}

/// Something that is left to write.
enum Task {
    /// Writes the stones of the position at this node, and then the lines from there.
    Begin(NodeId),
    /// Writes the step at `node`, which the colour `turn` is to make, and then the lines from
    /// there.
    Step { node: NodeId, turn: Colour },
    /// Ends a line in which `turn` is to move.
    End { turn: Colour },
    /// Writes a fork, and then a line that other lines will follow.
    Fork(Box<Task>),
    /// Fills in the length of a fork's first line, which began at this byte and is now complete.
    FillInLength { line_start: usize },
}

struct Encoder<'a> {
    record: &'a Record,
    /// The node at which the main line ends.
    end: NodeId,
    bytes: Vec<u8>,
    /// The task to do next is the last.
    tasks: Vec<Task>,
}

impl Encoder<'_> {
    fn run(&mut self, task: Task) {
        match task {
            Task::Begin(node) => self.write_position(node),
            Task::Step { node, turn } => self.write_step(node, turn),
            Task::End { turn } => self.write(Token::end(turn)),
            Task::Fork(first_line) => {
                self.write(Token::FORK);
                // This keeps a place for the line's length, which is not known yet.
                self.bytes.extend(0_u32.to_le_bytes());
                self.tasks.push(Task::FillInLength { line_start: self.bytes.len() });
                self.tasks.push(*first_line);
            }
            Task::FillInLength { line_start } => {
                let token_count = ((self.bytes.len() - line_start) / size_of::<Token>()) as u32;
                let length_start = line_start - size_of::<u32>();
                self.bytes[length_start..line_start].copy_from_slice(&token_count.to_le_bytes());
            }
        }
    }

    fn write(&mut self, token: Token) {
        self.bytes.extend(token.to_bytes());
    }

    fn write_position(&mut self, node: NodeId) {
        let state = self.record.game.state_at(node);
        for (point, colour) in state.board().stones() {
            self.write(Token::stone(point, colour));
        }
        self.write(Token::BEGIN);
        self.schedule_lines_after(node, state.turn());
    }

    fn write_step(&mut self, node: NodeId, turn: Colour) {
        match self.record.game.tree().get(node).map(|step| step.action) {
            // A set-up begins a line of its own, so this one ends here.
            Some(Action::SetUp(_)) | None => self.write(Token::end(turn)),
            Some(action) => {
                if let Some(token) = Token::of_move(action, turn) {
                    self.write(token);
                }
                self.schedule_lines_after(node, turn.after(action));
            }
        }
    }

    fn schedule_lines_after(&mut self, node: NodeId, turn: Colour) {
        let is_end = node == self.end;
        let mut lines = Vec::new();
        if is_end {
            lines.push(Task::End { turn });
        }
        // What follows the end of a game was taken back, unless the game is a study.
        if !is_end || self.record.study {
            let children = self.record.game.tree().children(node);
            lines.extend(children.map(|child| Task::Step { node: child, turn }));
        }
        if lines.is_empty() {
            lines.push(Task::End { turn });
        }
        self.schedule_lines(lines);
    }

    /// Arranges for `lines` to be written in order, each but the last after a fork.
    fn schedule_lines(&mut self, mut lines: Vec<Task>) {
        let Some(last) = lines.pop() else { return };
        self.tasks.push(last);
        for line in lines.into_iter().rev() {
            self.tasks.push(Task::Fork(Box::new(line)));
        }
    }
}
