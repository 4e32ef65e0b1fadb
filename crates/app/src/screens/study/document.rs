//! A game under study: the line being followed, the edits made, and where they are saved.

use std::sync::{Arc, LazyLock};

use gomoku_record::{Heading, Record};
use gomoku_rules::{
    Action, ActionError, Colour, Findings, Game, NodeId, Note, Reopened, Reopening, Rule, Sign,
    State, Symmetry, Undo,
};
use gomoku_store::{GameId, StoreRequest};

use crate::Context;

#[derive(Debug)]
pub struct Document {
    paper: Paper,
    /// From the first move through the cursor to an end. Stepping back does not leave it.
    pub line: Vec<NodeId>,
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    /// What the last edit changed, if more of the same joins it.
    ongoing: Option<(NodeId, Ongoing)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ongoing {
    Typing,
    Searching,
}

#[derive(Debug)]
struct Paper {
    id: GameId,
    record: Record,
    /// A copy is saved only while it has edits, and removed if they are all undone.
    is_copy: bool,
}

/// What takes an edit back, or makes it again.
#[derive(Debug)]
enum Edit {
    Game(Undo),
    /// With whether the rule was only assumed.
    Rule(Undo, bool),
    Paper(Box<Paper>),
}

impl Document {
    /// A game whose edits are saved as a new one.
    pub fn copy(record: Record) -> Self {
        Self::new(Paper { id: GameId::fresh(), record, is_copy: true })
    }

    /// An empty board.
    pub fn blank(cx: &Context) -> Self {
        let game = Game::new(State::new(cx.settings.rule, cx.settings.size));
        Self::copy(Record { started: Some(cx.now.wall), ..Record::study(game) })
    }

    /// One of the player's own games. An unfinished one is copied, as playing on would cut off its
    /// variations.
    pub fn saved(id: GameId, record: Record) -> Self {
        if record.study || record.game.state().outcome().is_some() {
            Self::new(Paper { id, record, is_copy: false })
        } else {
            Self::copy(record)
        }
    }

    fn new(mut paper: Paper) -> Self {
        let (end, Record { game, study, .. }) = (paper.record.end(), &mut paper.record);
        // Moves that were taken back are no part of a game.
        while !*study && let Some(taken_back) = { game.tree().children(end).next() } {
            game.delete(taken_back);
        }
        *study = true;
        let (line, undo, redo, ongoing) = Default::default();
        let mut document = Self { paper, line, undo, redo, ongoing };
        document.trace();
        document
    }

    /// Merely looking at a saved game must not change it, so the turned one is a copy.
    pub(super) fn turned(mut self, symmetry: Symmetry) -> Self {
        if symmetry == Symmetry::IDENTITY {
            return self;
        }
        self.paper.record.game.transform(symmetry);
        Self::copy(self.paper.record)
    }

    pub fn id(&self) -> GameId {
        self.paper.id
    }

    pub fn record(&self) -> &Record {
        &self.paper.record
    }

    pub fn game(&self) -> &Game {
        &self.paper.record.game
    }

    /// The position after this many moves of the line, or its last.
    pub fn node(&self, moves: usize) -> NodeId {
        self.line[..moves.min(self.line.len())].last().copied().unwrap_or(NodeId::ROOT)
    }

    /// How many moves of the line are on the board.
    pub fn shown(&self) -> usize {
        self.line.iter().position(|&id| id == self.game().cursor()).map_or(0, |index| index + 1)
    }

    pub fn is_on_main_line(&self) -> bool {
        self.game().cursor() == NodeId::ROOT
            || self.game().tree().path_to(self.game().end()).contains(&self.game().cursor())
    }

    pub fn note(&self) -> &Note {
        static BLANK: LazyLock<Note> = LazyLock::new(Note::default);
        self.game().note(self.game().cursor()).unwrap_or(&BLANK)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Whether an edit has made a new saved game of it.
    pub fn is_saved_copy(&self) -> bool {
        self.paper.is_copy && self.can_undo()
    }

    pub(super) fn go_to(&mut self, id: NodeId) {
        self.paper.record.game.go_to(id);
        if id != NodeId::ROOT && !self.line.contains(&id) {
            self.trace();
        }
    }

    fn trace(&mut self) {
        let game = &self.paper.record.game;
        self.line = game.tree().path_to(game.cursor());
        let (end, mut last) = (game.end(), game.cursor());
        let ahead = game.tree().line_after(last);
        self.line.extend(ahead.take_while(|&id| std::mem::replace(&mut last, id) != end));
    }

    /// Follows these moves as far as they are known, and adds the rest as one edit.
    pub(super) fn explore<T: Copy>(
        &mut self,
        steps: &[T],
        action: impl Fn(&State, T) -> Action,
        cx: &mut Context,
    ) -> Result<(), ActionError> {
        let (game, mut first) = (&mut self.paper.record.game, None);
        let played = steps.iter().try_for_each(|&step| {
            // Taking back the first new move takes those below it along.
            game.explore(action(game.state(), step)).map(|undo| first = first.take().or(undo))
        });
        match first {
            Some(undo) => self.push(Edit::Game(undo), cx),
            None => self.go_to(self.game().cursor()),
        }
        played
    }

    /// Adds these moves below the cursor as one edit, and stands at the first.
    pub(super) fn add_line(&mut self, moves: &[Action], cx: &mut Context) {
        let shown = self.shown();
        let explore = |game: &mut Game| {
            let edits: Vec<_> =
                moves.iter().map_while(|&action| game.explore(action).ok()).collect();
            edits.into_iter().flatten().next()
        };
        self.edit(explore, cx);
        self.trace();
        self.go_to(self.node(shown + 1));
    }

    pub(super) fn describe(&mut self, heading: &Heading, cx: &mut Context) {
        if *heading != self.record().heading() {
            let old = Paper { record: self.record().clone(), ..self.paper };
            self.paper.record.set_heading(heading);
            self.push(Edit::Paper(old.into()), cx);
        }
    }

    pub(super) fn edit(&mut self, edit: impl FnOnce(&mut Game) -> Option<Undo>, cx: &mut Context) {
        if let Some(undo) = edit(&mut self.paper.record.game) {
            self.push(Edit::Game(undo), cx);
        }
    }

    /// The rule is then the user's word, and no longer assumed.
    pub(super) fn set_rule(&mut self, rule: Rule, cx: &mut Context) {
        let Record { game, rule_is_assumed, .. } = &mut self.paper.record;
        if *rule_is_assumed || game.start().rule() != rule {
            let edit = Edit::Rule(game.change_rule(rule), std::mem::take(rule_is_assumed));
            self.push(edit, cx);
        }
    }

    pub(super) fn annotate(&mut self, note: Note, cx: &mut Context) {
        let line = self.line.clone();
        self.edit(|game| Some(game.annotate(note)), cx);
        self.line = line;
    }

    /// Only a move can have a sign.
    pub(super) fn sign(&mut self, sign: Option<Sign>, cx: &mut Context) {
        if self.game().state().last_action().is_some_and(Action::is_move) {
            let mut note = self.note().clone();
            note.set_sign(sign);
            self.annotate(note, cx);
        }
    }

    pub(super) fn comment(&mut self, comment: String, cx: &mut Context) {
        self.go_on(Ongoing::Typing, Note { comment, ..self.note().clone() }, cx);
    }

    pub(super) fn add_findings(&mut self, findings: Findings, cx: &mut Context) {
        let mut note = self.note().clone();
        note.add_findings(findings);
        self.go_on(Ongoing::Searching, note, cx);
    }

    fn go_on(&mut self, with: Ongoing, note: Note, cx: &mut Context) {
        let here = Some((self.game().cursor(), with));
        let goes_on = self.ongoing == here;
        self.annotate(note, cx);
        if goes_on {
            self.undo.pop();
        }
        self.ongoing = here;
    }

    /// Replaces the game with the position `start`. If it had moves, a new study begins instead.
    pub(super) fn set_up(&mut self, start: State, cx: &mut Context) {
        let mut game = Game::new(start);
        let paper = if self.game().tree().children(NodeId::ROOT).next().is_some() {
            let record = Record { started: Some(cx.now.wall), ..Record::study(game) };
            Paper { id: GameId::fresh(), record, is_copy: true }
        } else {
            game.annotate(Note { findings: Box::default(), ..self.note().clone() });
            Paper { record: self.record().with_game(game), ..self.paper }
        };
        self.replace(paper, cx);
    }

    /// Adds a choice of colour. A scoresheet names the players by the colours that they end with, so
    /// the names stay with their colours.
    pub(super) fn choose(&mut self, colour: Colour, cx: &mut Context) -> Result<(), ActionError> {
        let mut game = self.game().clone();
        game.explore(Action::Choose(colour))?;
        self.replace(Paper { record: self.record().reopened(game), ..self.paper }, cx);
        Ok(())
    }

    /// Gives the game this opening. If that leaves variations out, a new study begins instead.
    pub(super) fn reopen(&mut self, reopening: &Reopening, cx: &mut Context) {
        let Reopened { game, has_fitted } = reopening.finish(self.game());
        let record = self.record().reopened(game);
        let paper = match has_fitted {
            true => Paper { record, ..self.paper },
            false => Paper { id: GameId::fresh(), record, is_copy: true },
        };
        self.replace(paper, cx);
    }

    fn replace(&mut self, paper: Paper, cx: &mut Context) {
        let old = std::mem::replace(&mut self.paper, paper);
        self.push(Edit::Paper(old.into()), cx);
    }

    fn push(&mut self, edit: Edit, cx: &mut Context) {
        self.undo.push(edit);
        self.redo.clear();
        self.ongoing = None;
        self.trace();
        self.save(cx);
    }

    pub(super) fn undo(&mut self, cx: &mut Context) {
        let (Some(edit), before) = (self.undo.pop(), self.id()) else { return };
        let again = self.revert(edit);
        self.redo.push(again);
        if self.id() == before {
            self.save(cx)
        } else {
            cx.ask_disk(StoreRequest::DiscardGame(before))
        }
    }

    pub(super) fn redo(&mut self, cx: &mut Context) {
        let Some(edit) = self.redo.pop() else { return };
        let back = self.revert(edit);
        self.undo.push(back);
        self.save(cx);
    }

    fn revert(&mut self, edit: Edit) -> Edit {
        let opposite = match edit {
            Edit::Game(undo) => Edit::Game(self.paper.record.game.revert(undo)),
            Edit::Rule(undo, was_assumed) => {
                let Record { game, rule_is_assumed, .. } = &mut self.paper.record;
                Edit::Rule(game.revert(undo), std::mem::replace(rule_is_assumed, was_assumed))
            }
            Edit::Paper(paper) => Edit::Paper(std::mem::replace(&mut self.paper, *paper).into()),
        };
        self.ongoing = None;
        self.trace();
        opposite
    }

    /// Writes the game again if its file has vanished.
    pub(super) fn keep(&self, cx: &mut Context) {
        if !self.paper.is_copy || self.can_undo() {
            cx.ask_disk(StoreRequest::SaveGameIfMissing(
                self.id(),
                Arc::new(self.record().clone()),
            ));
        }
    }

    fn save(&self, cx: &mut Context) {
        if self.paper.is_copy && !self.can_undo() {
            return cx.ask_disk(StoreRequest::DiscardGame(self.id()));
        }
        cx.ask_disk(StoreRequest::SaveGame(self.id(), Arc::new(self.record().clone())));
    }
}
