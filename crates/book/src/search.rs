//! Finds places in a book: comments by their words, and the line that leads to a position.

use gomoku_rules::{Board, State};

use crate::book::Book;
use crate::entry::BookEntry;
use crate::key::{PositionSet, SymmetryKeys};
use crate::line::BookLine;

/// A comment that has the words which were searched for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommentMatch {
    /// The moves that lead to the comment's position.
    pub line: BookLine,
    /// The first line of the comment that has any of the words.
    pub text: String,
}

/// A position that was reached by taking moves back.
struct EarlierPosition {
    board: Board,
    keys: SymmetryKeys,
    /// The moves that were taken back, the last move of the game first.
    taken_back: BookLine,
}

impl Book {
    /// Up to `max_matches` comments that have all the `words`, those nearest to the first move
    /// first. The words and the comments both pass through `normalise` first, which may fold letter
    /// case, for instance.
    pub fn search_comments(
        &self,
        words: &str,
        max_matches: usize,
        normalise: fn(&str) -> String,
    ) -> Vec<CommentMatch> {
        let words: Vec<_> = words.split_whitespace().map(normalise).collect();
        let mut matches: Vec<_> = self
            .entries()
            .filter_map(|(_, entry)| match_comment(entry, &words, normalise))
            .collect();
        matches.sort_by(|a, b| a.line.len().cmp(&b.line.len()).then_with(|| a.line.cmp(&b.line)));
        // A comment below a deleted move is out of reach.
        matches.into_iter().filter(|found| self.has_line(&found.line)).take(max_matches).collect()
    }

    /// Book moves that lead to `position`, turned as that is, if the book has any.
    pub fn line_to(&self, position: &State) -> Option<BookLine> {
        let empty_board = SymmetryKeys::empty_board(self.size).key();
        let mut seen = PositionSet::default();
        // The search goes backwards, and takes a move back in every way that stays within the book.
        let mut stack = vec![EarlierPosition {
            board: position.board().clone(),
            keys: SymmetryKeys::of(position),
            taken_back: BookLine::new(),
        }];
        while let Some(EarlierPosition { board, keys, taken_back }) = stack.pop() {
            if !self.contains(keys.key()) || !seen.insert(keys.key()) {
                continue;
            }
            if keys.key() == empty_board {
                return Some(taken_back.into_iter().rev().collect());
            }
            let also_taking_back = |step| [&taken_back[..], &[step]].concat();
            // A pass only changes the side to move, so another pass takes it back. It goes on the
            // stack first, and so is tried last.
            stack.push(EarlierPosition {
                board: board.clone(),
                keys: keys.after_move(None),
                taken_back: also_taking_back(None),
            });
            for earlier in keys.predecessors(&board) {
                stack.push(EarlierPosition {
                    board: earlier.board,
                    keys: earlier.keys,
                    taken_back: also_taking_back(Some(earlier.point)),
                });
            }
        }
        None
    }
}

/// The match of an entry whose comment has all the `words`, which are normalised already.
fn match_comment(
    entry: &BookEntry,
    words: &[String],
    normalise: fn(&str) -> String,
) -> Option<CommentMatch> {
    if entry.comment.is_empty() {
        return None;
    }
    let comment = normalise(&entry.comment);
    if !words.iter().all(|word| comment.contains(word)) {
        return None;
    }
    let has_any_word = |text: &&str| {
        let text = normalise(text);
        words.iter().any(|word| text.contains(word))
    };
    let text = entry.comment.lines().find(has_any_word)?;
    Some(CommentMatch { line: entry.line.clone(), text: text.to_owned() })
}
