//! Which buttons stand at the bottom of the game screen, and which of them are enabled.
//!
//! *Sparring* is playing out a position from another screen. In a *watched* game, two programs
//! play. An *offer* is of a draw, a takeback or a rematch.

use gomoku_app::online::OnlineTable;
use gomoku_app::screens::game::{GiveUp, LocalGame, Table};
use gomoku_catalogue::tr;
use gomoku_protocol::{EndReason, Offer};
use slint::ComponentHandle;

use super::Panel;
use super::button::{Button, show_row};
use crate::gui::ui::{self, GameCommand, Weight};
use crate::gui::words;

/// The three rows, from the top. An empty one is left out.
#[derive(Default)]
struct Rows {
    tools: Vec<Button>,
    wide: Vec<Button>,
    last: Vec<Button>,
}

pub fn show(window: &ui::AppWindow, panel: &Panel) {
    let buttons = Buttons { panel, icons: window.global() };
    let rows = match panel.table {
        Table::Local(game) => buttons.of_local_game(game),
        Table::Online(table) => buttons.of_online_game(table),
    };
    let view = window.global::<ui::GameView>();
    show_row(view.get_tools(), rows.tools, |model| view.set_tools(model));
    show_row(view.get_wide_buttons(), rows.wide, |model| view.set_wide_buttons(model));
    show_row(view.get_last_row(), rows.last, |model| view.set_last_row(model));
    view.set_has_pace_choice(matches!(panel.table, Table::Local(game) if game.is_watched()));
}

struct Buttons<'a> {
    panel: &'a Panel<'a>,
    icons: ui::GameIcons<'a>,
}

impl Buttons<'_> {
    fn of_local_game(&self, game: &LocalGame) -> Rows {
        let undo = Button::new(GameCommand::Undo, tr!("Undo"))
            .with_icon(self.icons.get_undo())
            .enabled_if(game.undo_target().is_some());
        let redo = Button::new(GameCommand::Redo, tr!("Redo"))
            .with_icon(self.icons.get_redo())
            .enabled_if(game.redo_target().is_some());
        let mut rows =
            Rows { tools: vec![undo, redo], wide: Vec::new(), last: self.starting_over(game) };
        if game.is_over() {
            self.add_after_local_game(&mut rows, game);
        } else if game.is_watched() {
            rows.tools.push(self.pause(game));
        } else {
            self.add_during_local_game(&mut rows, game);
        }
        rows
    }

    fn starting_over(&self, game: &LocalGame) -> Vec<Button> {
        if !game.is_sparring() {
            let new_game = Button::new(GameCommand::NewGame, tr!("New game"));
            return vec![new_game.with_icon(self.icons.get_plus()).stretching()];
        }
        let adopt = Button::new(GameCommand::Adopt, tr!("Keep as a variation"))
            .enabled_if(!game.variation().is_empty());
        let again = Button::new(GameCommand::Rematch, tr!("Start again"))
            .with_icon(self.icons.get_rotate());
        // Beside both Pass and Pause, a narrow panel has no room for these words.
        let is_crowded = !game.is_over() && has_pass(game) && game.record().clock.is_some();
        let adopt =
            if is_crowded { adopt.with_icon(self.icons.get_plus()).icon_only() } else { adopt };
        vec![adopt.stretching(), again.icon_only()]
    }

    fn add_during_local_game(&self, rows: &mut Rows, game: &LocalGame) {
        let hint = Button::new(GameCommand::Hint, tr!("Hint")).with_icon(self.icons.get_hint());
        rows.tools.push(hint.enabled_if(game.can_hint()));
        // The button stays enabled while its offer is open, since turning grey for that moment
        // would make it flicker.
        let is_draw_offered = game.referee.offer().is_some();
        let draw = self.draw().spoken_as(tr!("Offer a draw"));
        rows.tools.push(draw.enabled_if(game.can_offer_draw() || is_draw_offered));
        rows.tools.push(self.give_up());

        if has_pass(game) && game.is_sparring() {
            rows.last.push(self.pass().with_icon(self.icons.get_forward()).icon_only());
        } else if has_pass(game) {
            rows.last.push(self.pass());
        }
        if game.record().clock.is_some() {
            let pause = self.pause(game).icon_only().enabled_if(game.can_pause());
            rows.last.push(pause.lit_if(game.is_paused()));
        }
    }

    fn add_after_local_game(&self, rows: &mut Rows, game: &LocalGame) {
        let is_lost = self.panel.overview.is_lost_by_user();
        if is_lost {
            rows.wide.push(self.review_of_loss());
        } else {
            rows.tools.push(self.review());
        }
        let replay = Button::new(GameCommand::Replay, tr!("Replay"));
        rows.tools.push(replay.with_icon(self.icons.get_replay()));
        if !game.is_watched() && !game.is_sparring() {
            rows.last.push(self.rematch(GameCommand::Rematch, is_lost));
        }
    }

    fn of_online_game(&self, table: OnlineTable) -> Rows {
        if table.game.is_user_playing() {
            return Rows { tools: self.online_tools(table), ..Rows::default() };
        }
        let mut rows = Rows::default();
        // A game that was claimed from an absent player was not lost on the board, so it gets no
        // "See why you lost".
        let was_claimed = table.game.snapshot.ending == Some(EndReason::Abandoned);
        let is_lost = self.panel.overview.is_lost_by_user() && !was_claimed;
        if is_lost {
            rows.wide.push(self.review_of_loss());
        } else if self.panel.table.can_review() {
            rows.wide.push(self.review().stretching());
        }
        let leave_label = words::online::leave(&self.panel.app.online);
        rows.last.push(Button::new(GameCommand::Leave, leave_label).guarded().stretching());
        if table.game.seat().is_some() {
            let rematch = self.rematch(GameCommand::OfferRematch, is_lost);
            rows.last.push(offer_or_withdraw(rematch, Offer::Rematch, table));
        }
        rows
    }

    fn online_tools(&self, table: OnlineTable) -> Vec<Button> {
        let takeback =
            Button::new(GameCommand::AskTakeback, tr!("Takeback")).with_icon(self.icons.get_undo());
        let mut tools = vec![
            offer_or_withdraw(takeback, Offer::Takeback, table),
            offer_or_withdraw(self.draw(), Offer::Draw, table),
            self.give_up().enabled_if(!table.is_sending()),
        ];
        // Pass stands among the tools here, since the chat needs the height of a second row.
        if self.panel.table.state().rule().allows_passing() {
            tools.push(self.pass().with_icon(self.icons.get_forward()));
        }
        tools
    }

    fn draw(&self) -> Button {
        Button::new(GameCommand::OfferDraw, tr!("button" => "Draw"))
            .with_icon(self.icons.get_draw())
    }

    fn give_up(&self) -> Button {
        let way_to_give_up = self.panel.table.way_to_give_up();
        let button = match way_to_give_up {
            Some(GiveUp::Abort) => Button::new(GameCommand::Abort, tr!("Abort")),
            Some(GiveUp::Resign) | None => Button::new(GameCommand::Resign, tr!("Resign")),
        };
        button.with_icon(self.icons.get_resign()).enabled_if(way_to_give_up.is_some())
    }

    fn pass(&self) -> Button {
        Button::new(GameCommand::Pass, tr!("Pass"))
            .guarded()
            .enabled_if(self.panel.table.can_pass())
    }

    fn pause(&self, game: &LocalGame) -> Button {
        if game.is_paused() {
            Button::new(GameCommand::TogglePause, tr!("Resume")).with_icon(self.icons.get_play())
        } else {
            Button::new(GameCommand::TogglePause, tr!("Pause")).with_icon(self.icons.get_pause())
        }
    }

    fn review(&self) -> Button {
        Button::new(GameCommand::Review, tr!("Review")).with_icon(self.icons.get_review())
    }

    fn review_of_loss(&self) -> Button {
        let button = Button::new(GameCommand::Review, tr!("See why you lost"));
        button.with_icon(self.icons.get_review()).with_weight(Weight::Primary).stretching()
    }

    /// The rematch button stands out, except after a loss, when the review's button does.
    fn rematch(&self, command: GameCommand, is_lost: bool) -> Button {
        let weight = if is_lost { Weight::Normal } else { Weight::Primary };
        let button = Button::new(command, tr!("Rematch")).with_icon(self.icons.get_rematch());
        button.with_weight(weight).stretching()
    }
}

fn has_pass(game: &LocalGame) -> bool {
    game.state().rule().allows_passing()
}

/// The button that makes an online offer. While that offer is open, it withdraws the offer instead.
fn offer_or_withdraw(button: Button, offer: Offer, table: OnlineTable) -> Button {
    if table.game.users_offer() != Some(offer) {
        let is_allowed = table.game.snapshot.may_offer.contains(&offer);
        return button.guarded().enabled_if(is_allowed && !table.is_sending());
    }
    let command = match offer {
        Offer::Draw => GameCommand::WithdrawDraw,
        Offer::Takeback => GameCommand::WithdrawTakeback,
        Offer::Rematch => GameCommand::WithdrawRematch,
    };
    let withdraw = button.doing(command, tr!("Withdraw")).with_weight(Weight::Normal);
    withdraw.guarded().enabled_if(!table.is_sending())
}
