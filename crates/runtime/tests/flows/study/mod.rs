//! The study board: its tree of variations, its notes, and how its edits are saved.
//!
//! In SGF, `hh` is h8, `ig` i9, `jf` j10, `hg` h9 and `hf` h10. `Seek(n)` goes to the position
//! after `n` steps, or to the end of a shorter line.

mod analysis;
mod files;

use gomoku_app::Event;
use gomoku_app::screens::game::{self, GameMode, LocalEvent};
use gomoku_app::screens::study::Annotation::Comment;
use gomoku_app::screens::study::Event::{
    Annotate, ChooseVariation, Edit, LeaveReplay, Seek, SetLabelText, SwitchVariation, UseTool,
};
use gomoku_app::screens::study::GameEdit::{Delete, Promote, Redo, SetRule, SetTurn, Undo};
use gomoku_app::screens::study::{Study, Tool, tree};
use gomoku_app::screens::{Route, Screen};
use gomoku_database::testing::Home;
use gomoku_rules::testing::point;
use gomoku_rules::{Action, Colour, Mark, OpeningRule, Player, Rule};
use gomoku_runtime::System;
use gomoku_store::Settings;

use crate::Rig;

impl Rig {
    /// Starts the app, and pastes a game onto the study board.
    pub(crate) fn pasting(text: &str) -> Self {
        let mut rig = Self::at(Home::new(), Settings::default());
        rig.paste(text);
        rig
    }

    fn paste(&mut self, text: &str) {
        self.system.copy(text.into()).unwrap();
        self.send(Event::Paste);
        self.run_effects();
    }

    pub(crate) fn study(&self) -> &Study {
        let Screen::Study(study) = self.app.screen() else { panic!("no study is open") };
        study
    }

    /// The saved games, sorted by their main lines.
    fn saved_trees(&self) -> Vec<SavedTree> {
        let mut trees = Vec::new();
        for (main_line, record) in self.saved_lines().iter().zip(self.saved_records()) {
            trees.push(saved_tree(main_line, record.game.tree().walk().count()));
        }
        trees.sort();
        trees
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct SavedTree {
    main_line: String,
    /// How many steps the tree has, with its variations.
    steps: usize,
}

/// A saved game with this main line, and this many steps in its whole tree.
fn saved_tree(main_line: &str, steps: usize) -> SavedTree {
    SavedTree { main_line: main_line.into(), steps }
}

#[test]
fn a_variation_is_made_promoted_and_deleted_and_each_edit_is_saved() {
    let mut rig = Rig::pasting("h8 i9 j10");

    // Playing a move that is there already is no edit, so nothing is saved.
    rig.send(Seek(0));
    rig.press("h8");
    assert_eq!(rig.saved_trees(), []);

    // A variation is added, promoted, and deleted from h9 on.
    rig.press("h9 h10");
    assert_eq!(rig.saved_trees(), [saved_tree("h8 i9 j10", 5)]);
    rig.send_all([Seek(2), Edit(Promote)]);
    assert_eq!(rig.saved_trees(), [saved_tree("h8 h9 h10", 5)]);
    rig.send(Edit(Delete));
    assert_eq!(rig.moves(), "h8");
    assert_eq!(rig.saved_trees(), [saved_tree("h8 i9 j10", 3)]);

    // Undoing all four edits removes the saved game, and redoing three brings it back.
    rig.send_all([Undo, Undo, Undo, Undo].map(Edit));
    assert_eq!(rig.saved_trees(), []);
    rig.send_all([Redo, Redo, Redo].map(Edit));
    assert_eq!(rig.saved_trees(), [saved_tree("h8 h9 h10", 5)]);
}

#[test]
fn stepping_back_past_a_fork_keeps_to_the_variation() {
    let mut rig = Rig::pasting("(;GM[4];B[hh](;W[ig];B[jf])(;W[hg];B[hf]))");
    rig.send(ChooseVariation { depth: 1, index: 1 });
    rig.send_all([Seek(0), Annotate(Comment("a note".into())), Seek(9)]);
    assert_eq!(rig.moves(), "h8 h9 h10");
    // Switching stops at either end of the list, so this ends on the first variation.
    rig.send_all([Seek(2), SwitchVariation(1), SwitchVariation(-1), SwitchVariation(-1), Seek(9)]);
    assert_eq!(rig.moves(), "h8 i9 j10");
}

#[test]
fn a_wide_fork_shows_a_few_moves_around_the_one_on_the_line() {
    let mut rig = Rig::pasting("h8");
    // This makes ten replies to h8, each with one move below it.
    for column in 'a'..='j' {
        rig.send(Seek(1));
        rig.press(&format!("{column}1 o15"));
    }

    // A row has four columns, so six replies are hidden. `skipped` of them come before those shown,
    // and the chosen reply is in `column`.
    for (index, skipped, column) in [(0, 0, 0), (5, 3, 2), (9, 6, 3)] {
        rig.send(ChooseVariation { depth: 1, index });
        let editor = &rig.study().editor;
        let rows = tree::rows(editor);
        let [_, fork, below] = &rows[..] else { panic!("{rows:?}") };
        assert_eq!(fork.skipped, skipped);
        assert_eq!(fork.hidden, 6);
        assert_eq!(fork.line_column, Some(column));
        assert_eq!(fork.replies[column], editor.game().cursor());
        assert_eq!(below.first_column, column);
    }
}

#[test]
fn a_set_of_offered_fifth_moves_takes_one_row() {
    let settings = Settings { opening_rule: OpeningRule::Taraguchi10, ..Settings::default() };
    let mut rig = Rig::start(GameMode::TwoPlayers, settings);
    let white = Action::Choose(Colour::White);
    let black = Action::Choose(Colour::Black);
    // Waiving the last choice of colour leads to ten fifth moves, of which a4 is then picked.
    for (stone, choice) in [("h8", white), ("h9", black), ("i9", white), ("k7", Action::Waive)] {
        rig.press(stone);
        rig.send(game::Event::Act(choice));
    }
    rig.press("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10");
    rig.send(game::Event::ConfirmFifthMoves);
    rig.press("a4");
    rig.open(Route::Saved(rig.newest_game_id(), None));

    // Steps 0 to 6 have a row each. Then come the waiver, the ten offers, and the pick.
    let rows = tree::rows(&rig.study().editor);
    let last_rows: Vec<_> = rows.into_iter().skip(7).map(|row| row.steps).collect();
    assert_eq!(last_rows, [7..8, 8..18, 18..19]);
}

#[test]
fn notes_are_put_down_taken_away_and_undone() {
    let mut rig = Rig::pasting("h8 i9");
    // Labels take the first free letter. The second click on a1 removes its A, which a3 then gets.
    rig.send(UseTool(Tool::Label));
    rig.press("a1 a2 a1 a3");
    rig.send(SetLabelText("五".into()));
    rig.press("a4");

    // A mark replaces the label on a2, and the second click on i9 removes its mark.
    rig.send(UseTool(Tool::Mark(Mark::Cross)));
    rig.press("a2 h8 i9 i9");
    for text in ["s", "so", "so!"] {
        rig.send(Annotate(Comment(text.into())));
    }

    let saved = rig.saved_records()[0];
    let note = saved.game.note(saved.end()).unwrap();
    let labels: Vec<_> = note.labels.iter().map(|(at, text)| format!("{at} {text}")).collect();
    let marked: Vec<_> = note.marks.iter().map(|(at, _)| at).collect();
    assert_eq!(note.comment, "so!");
    assert_eq!(labels, ["a3 A", "a4 五"]);
    assert_eq!(marked, [point("a2"), point("h8")]);

    // The typing of the comment is undone as one edit.
    rig.send(Edit(Undo));
    assert_eq!(rig.study().editor.note().comment, "");
}

#[test]
fn setting_up_a_position_leaves_the_game_that_it_began_from() {
    let mut rig = Rig::pasting("h8 i9");
    rig.press("j10");

    // The tool removes a white stone, and makes any other point white. Escape puts it away.
    rig.send(UseTool(Tool::Stone(Colour::White)));
    rig.press("a1 a2 i9 h8");
    rig.send(Edit(SetTurn(Colour::Black)));
    rig.send(Event::Escape);
    rig.press("o15");

    let board = rig.study().state().board();
    let stones = ["a1", "i9", "h8", "j10", "o15"].map(|at| board.get(point(at)));
    let black = Some(Colour::Black);
    let white = Some(Colour::White);
    assert_eq!(stones, [white, None, white, black, black]);
    assert_eq!(rig.saved_trees(), [saved_tree("h8 i9 j10", 3), saved_tree("o15", 1)]);

    // Six edits have been made since j10: four clicks, the turn, and o15.
    for _ in 0..6 {
        rig.send(Edit(Undo));
    }
    assert_eq!(rig.moves(), "h8 i9 j10");
    assert_eq!(rig.saved_trees().len(), 1);
}

#[test]
fn a_finished_game_takes_notes_itself_and_an_unfinished_one_is_copied() {
    for (moves, is_finished) in [("h8 a1 i8 a2 j8 a3 k8 a4 l8", true), ("h8 a1", false)] {
        let mut rig = Rig::new(GameMode::TwoPlayers);
        rig.press(moves);
        let played = rig.newest_game_id();
        rig.open(Route::Saved(played, None));
        rig.send_all([LeaveReplay, Seek(1)]);
        rig.press("o15");

        let to_continue = rig.app.cx.recent.unfinished().map(|game| game.id);
        if is_finished {
            assert_eq!(rig.saved_lines(), [moves]);
            assert_eq!(to_continue, None);
        } else {
            assert_eq!(rig.saved_lines(), [moves, moves]);
            assert_eq!(to_continue, Some(played));
        }
        rig.open(Route::Resume(rig.study().editor.id()));
        assert_eq!(rig.moves(), "h8 o15");
    }
}

#[test]
fn a_game_with_a_foul_in_it_can_be_played_on() {
    let mut rig = Rig::pasting("f8 a1 g8 a3 h9 a5 h10 a7 h8 o1");
    rig.send(Edit(SetRule(Rule::Renju)));
    rig.spar(Colour::Black);
    let state = rig.local_game().state();
    assert_eq!(state.board().stones().count(), 10);
    assert_eq!(state.rule(), Rule::Renju);
}

#[test]
fn an_edit_leaves_an_undated_game_undated() {
    let mut rig = Rig::pasting("(;GM[4]SZ[15];B[hh])");
    rig.press("a1");
    let dates: Vec<_> = rig.saved_records().iter().map(|record| record.date()).collect();
    assert_eq!(dates, [""]);
}

#[test]
fn a_game_with_no_rule_takes_the_players_until_they_name_one() {
    let mut rig = Rig::at(Home::new(), Settings::default());
    rig.configure(|settings| settings.rule = Rule::Renju);
    rig.paste("h8 i9 h9");
    let stated_rule = |rig: &Rig| rig.study().editor.record().stated_rule();
    assert_eq!(rig.study().state().rule(), Rule::Renju);
    assert_eq!(stated_rule(&rig), None);

    rig.send(Edit(SetRule(Rule::Standard)));
    assert_eq!(rig.study().state().rule(), Rule::Standard);
    assert_eq!(stated_rule(&rig), Some(Rule::Standard));

    rig.send(Edit(Undo));
    assert_eq!(rig.study().state().rule(), Rule::Renju);
    assert_eq!(stated_rule(&rig), None);
}

#[test]
fn playing_on_makes_the_users_own_game_and_saves_it_with_their_first_move() {
    let mut rig = Rig::pasting("(;GM[4]SZ[15]PB[Ando]BR[9d]PW[Meritee]EV[Final];B[hh];W[ii])");
    rig.spar(Colour::Black);
    rig.send(LocalEvent::Hint);
    rig.send(Event::Quit);
    assert!(rig.saved_lines().is_empty());

    // The saved game has neither the file's players nor its details.
    rig.press("a1");
    let [saved] = rig.saved_records()[..] else { panic!("there is not one saved game") };
    assert_eq!(saved.first, Player::Person(String::new()));
    assert_eq!(saved.details, Default::default());
}
