//! Moving through the game on the study board, by hand or by autoplay.
//!
//! The *line* is the variation that the board follows. A *step* is a move on it, or another action
//! such as a swap.

use gomoku_rules::NodeId;

use super::Study;
use crate::context::Context;
use crate::effect::Sound;

impl Study {
    pub fn is_autoplaying(&self) -> bool {
        self.last_autoplay_step.is_some()
    }

    /// Shows the position after this many steps of the line, or its last position.
    pub(super) fn seek(&mut self, steps: usize, cx: &mut Context) {
        let steps_before = self.editor.steps_shown();
        self.editor.go_to(self.editor.node_after(steps));
        let is_one_forward = self.editor.steps_shown() == steps_before + 1;
        if is_one_forward && self.editor.game().state().last_stone().is_some() {
            cx.sound(Sound::Stone);
        }
    }

    pub(super) fn step(&mut self, by: isize, cx: &mut Context) {
        self.seek(self.editor.steps_shown().saturating_add_signed(by), cx);
    }

    /// Shows the reply with this `index` to the position after `depth` steps of the line.
    pub(super) fn choose_variation(&mut self, depth: usize, index: usize) {
        let parent = self.editor.node_after(depth);
        let chosen = self.editor.game().tree().children(parent).nth(index);
        if let Some(node) = chosen {
            self.editor.go_to(node);
        }
    }

    pub(super) fn switch_variation(&mut self, by: isize) {
        if let Some(node) = self.alternative_to_last_step(by) {
            self.editor.go_to(node);
        }
    }

    /// The step that is `by` places from the last one, among the replies to the position before it.
    fn alternative_to_last_step(&self, by: isize) -> Option<NodeId> {
        let tree = self.editor.game().tree();
        let last_step = self.editor.game().cursor();
        let parent = tree.parent(last_step)?;
        let index = tree.children(parent).position(|node| node == last_step)?;
        tree.children(parent).nth(index.checked_add_signed(by)?)
    }

    /// At the end of the line, autoplay starts again from its beginning.
    pub(super) fn start_autoplay(&mut self, cx: &mut Context) {
        if self.editor.is_at_end_of_line() {
            self.seek(0, cx);
        }
        self.autoplay_step(cx);
    }

    /// Goes one step forward, and ends autoplay if that reaches the end of the line.
    pub(super) fn autoplay_step(&mut self, cx: &mut Context) {
        self.step(1, cx);
        self.last_autoplay_step =
            if self.editor.is_at_end_of_line() { None } else { Some(cx.now.instant) };
    }
}
