//! The panel of the game screen, for a local game and an online one alike.
//!
//! From the top it has the players, a *prompt* (a question, what the opening rule asks for next, or
//! else the status), any notes, the moves, the chat of an online game, and the buttons. The *table*
//! is the game that is being played, of either kind.

mod button;
mod button_rows;
mod chat;
mod commands;
mod moves;
mod notes;
mod opening;
mod players;
mod questions;
mod status;

use gomoku_app::App;
use gomoku_app::screens::game::{self, Activity, GameScreen, Question, Table};
use gomoku_catalogue::tr;
use gomoku_rules::Action;
use slint::ComponentHandle;

use super::sync;
use crate::gui::port::Port;
use crate::gui::ui::{self, GamePrompt};
use crate::gui::words::{GameOverview, GameStatus, Participant, ParticipantKind};

pub fn connect(window: &ui::AppWindow, port: &Port) {
    let view = window.global::<ui::GameView>();
    let command_port = port.clone();
    view.on_command(move |command| command_port.send_with(|app| commands::event(command, app)));
    view.on_declare(port.on_value(|count: i32| game::Event::Act(Action::Declare(count as u8))));
    chat::connect(window, port);
}

/// What all parts of the panel are made from.
struct Panel<'a> {
    app: &'a App,
    screen: &'a GameScreen,
    table: Table<'a>,
    overview: GameOverview,
    question: Option<Question<'a>>,
}

pub fn show(window: &ui::AppWindow, screen: &GameScreen, app: &App) -> ui::Page {
    let Some(table) = screen.table(&app.online) else { return ui::Page::Lobby };
    let question = screen.question(table, app.cx.now.instant);
    let panel = Panel { app, screen, table, overview: overview(table), question };

    let view = window.global::<ui::GameView>();
    view.set_is_online(matches!(table, Table::Online(_)));
    view.set_is_over(table.is_over());
    view.set_board_keys(board_keys_help(table).into());
    view.set_players(sync(view.get_players(), players::rows(&panel)));
    view.set_prompt(panel.prompt());
    view.set_status(status::status(&panel));
    opening::show(&view, &panel);
    if let Some(question) = questions::question(&panel) {
        view.set_question(question);
    }
    notes::show(&view, &panel);
    view.set_moves(sync(view.get_moves(), moves::rows(table.referee().record())));
    view.set_step_count(table.referee().steps() as i32);
    view.set_explains_moving(table.is_user_seated() && !table.is_over() && !panel.is_in_opening());
    button_rows::show(window, &panel);
    if let Table::Online(table) = table {
        chat::show(window, table, &app.cx.settings);
    }
    ui::Page::Game
}

impl Panel<'_> {
    fn prompt(&self) -> GamePrompt {
        match self.question {
            // Claiming the win from an absent opponent has only one button, so it is shown as a
            // card among the notes.
            Some(Question::ClaimWin) => GamePrompt::None,
            Some(_) => GamePrompt::Question,
            None if self.is_in_opening() => GamePrompt::Opening,
            None => GamePrompt::Status,
        }
    }

    /// Whether the game waits for a step that its opening rule prescribes.
    fn is_in_opening(&self) -> bool {
        let is_halted = match self.table {
            Table::Local(game) => {
                matches!(game.activity, Activity::Paused | Activity::SearchFailed)
            }
            Table::Online(table) => table.game.is_over(),
        };
        let has_opening_step_ahead = self.table.state().duty().is_some();
        has_opening_step_ahead && !is_halted
    }

    /// The player who has to take the next step. In an opening, the next stone need not be of their
    /// colour.
    fn actor(&self) -> &Participant {
        let state = self.table.state();
        &self.overview.players[state.procedure().actor(state.turn())]
    }
}

/// The game as its record has it. For an online game, this adds what the record lacks: which player
/// is the user, and whether the game was aborted.
fn overview(table: Table) -> GameOverview {
    let record = table.referee().record();
    let mut overview = GameOverview::new(record, record.game.cursor());
    if let Table::Online(online) = table {
        if let Some(seat) = online.game.seat() {
            overview.players[table.state().colour(seat)].kind = ParticipantKind::You;
        }
        if online.game.is_aborted() {
            overview.status = GameStatus::Aborted;
        }
    }
    overview
}

/// What a screen reader says of the board's keys.
fn board_keys_help(table: Table) -> String {
    if table.is_over() {
        return tr!("The game is over. Press Tab to reach the buttons.");
    }
    if table.is_user_seated() {
        return tr!(
            "The arrow keys move over the points, and Enter plays one. Or type a point, such as h8, and press Enter."
        );
    }
    match table {
        Table::Local(_) => tr!("Two computers are playing. Space pauses them."),
        Table::Online(_) => tr!("There is no move to make. Press Tab to reach the buttons."),
    }
}
