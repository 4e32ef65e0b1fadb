//! Making the user's text safe to put into a file, so that a name can never become a move.

use gomoku_rules::Note;

use crate::reading::encoding::with_unix_line_ends;
use crate::{Loss, Losses};

/// `text` with a space for each control character, line ends included.
pub fn one_line(text: &str, losses: &mut Losses) -> String {
    one_line_without("", text, losses)
}

/// `text` with a space for each control character, and for each character of `reserved`.
pub fn one_line_without(reserved: &str, text: &str, losses: &mut Losses) -> String {
    blank_out(text, losses, |c| c.is_control() || reserved.contains(c))
}

/// `text` with a space for each control character but line ends and tabs.
pub fn paragraphs(text: &str, losses: &mut Losses) -> String {
    let text = with_unix_line_ends(text.into());
    blank_out(&text, losses, |c| c.is_control() && c != '\n' && c != '\t')
}

fn blank_out(text: &str, losses: &mut Losses, is_unsafe: impl Fn(char) -> bool) -> String {
    let safe = text.replace(is_unsafe, " ");
    if safe != text {
        losses.insert(Loss::Characters);
    }
    safe
}

/// `word` with its first letter as a capital.
pub fn capitalised(word: impl ToString) -> String {
    let mut word = word.to_string();
    if let Some(initial) = word.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    word
}

/// Which of a comment, labels and marks would be lost if `note` were left out.
pub fn losses_without(note: &Note) -> Losses {
    let mut losses = Losses::new();
    if !note.comment.is_empty() {
        losses.insert(Loss::Comments);
    }
    if !note.labels.is_empty() {
        losses.insert(Loss::Labels);
    }
    if !note.marks.is_empty() {
        losses.insert(Loss::Marks);
    }
    losses
}
