//! Builds the description of one of the game screen's buttons.

use slint::{Image, ModelRc};

use crate::gui::ui::{GameButton, GameCommand, Weight};
use crate::gui::views::sync;

pub struct Button(GameButton);

impl Button {
    /// A plain button that is enabled. The other methods each change one thing about it.
    pub fn new(command: GameCommand, label: String) -> Self {
        Self(GameButton { enabled: true, ..Default::default() }).doing(command, label)
    }

    /// Gives the button another command and label, and keeps its look.
    pub fn doing(self, command: GameCommand, label: String) -> Self {
        Self(GameButton {
            command,
            spoken_label: label.as_str().into(),
            label: label.into(),
            ..self.0
        })
    }

    /// Has a screen reader call the button something else than its label.
    pub fn spoken_as(self, label: String) -> Self {
        Self(GameButton { spoken_label: label.into(), ..self.0 })
    }

    pub fn with_icon(self, icon: Image) -> Self {
        Self(GameButton { icon, ..self.0 })
    }

    pub fn icon_only(self) -> Self {
        Self(GameButton { is_icon_only: true, ..self.0 })
    }

    /// Has the button take up the spare width of its row.
    pub fn stretching(self) -> Self {
        Self(GameButton { stretches: true, ..self.0 })
    }

    /// Has the button ignore a hasty click, for a command that cannot be undone.
    pub fn guarded(self) -> Self {
        Self(GameButton { guarded: true, ..self.0 })
    }

    pub fn with_weight(self, weight: Weight) -> Self {
        Self(GameButton { weight, ..self.0 })
    }

    pub fn enabled_if(self, enabled: bool) -> Self {
        Self(GameButton { enabled, ..self.0 })
    }

    pub fn lit_if(self, lit: bool) -> Self {
        Self(GameButton { lit, ..self.0 })
    }
}

impl From<Button> for GameButton {
    fn from(button: Button) -> Self {
        button.0
    }
}

/// Makes a row's `model` hold `buttons`, and calls `set_model` only if that takes a new model.
///
/// Slint's live preview rebuilds a row whenever its model is set. A running clock would cause that
/// at every tick, and a guarded button would then take every click for a hasty one.
pub fn show_row(
    model: ModelRc<GameButton>,
    buttons: Vec<Button>,
    set_model: impl FnOnce(ModelRc<GameButton>),
) {
    let synced = sync(model.clone(), buttons.into_iter().map(GameButton::from));
    if synced != model {
        set_model(synced);
    }
}
