//! The window: the only code that knows Slint.

mod art;
mod desktop;
mod diagnosis;
mod discovery;
mod fonts;
mod mirror;
mod port;
mod sound;
mod system;
#[cfg(test)]
mod tests;
mod views;
mod words;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use clap::{Parser, ValueEnum};
use desktop::Desktop;
use diagnosis::complain;
use gomoku_app::Event;
use gomoku_app::screens::game::GameMode;
use gomoku_app::screens::{Nav, Route};
use gomoku_store::{FileOrText, Folders};
use gomoku_ui as ui;
use slint::ComponentHandle;
use system::NativeSystem;

/// Five in a row, against the computer or a friend.
#[derive(Parser)]
#[command(name = "gomoku", version)]
#[command(after_help = "GOMOKU_HOME names a folder for the settings and the saved games.")]
struct Arguments {
    /// A game to open on the study board, in any known format
    file: Option<PathBuf>,
    /// Go straight into a new game, with the saved settings
    #[arg(long, value_name = "MODE", conflicts_with = "file")]
    new: Option<NewGame>,
}

#[derive(Clone, Copy, ValueEnum)]
enum NewGame {
    Computer,
    TwoPlayers,
}

/// Runs the desktop app with this process's arguments.
pub fn run_app() -> ExitCode {
    // A copy of this program watches over each outside engine, and never gets past this call.
    gomoku_piskvork::init_watchdog();
    let arguments = Arguments::parse();

    diagnosis::explain_panics(Folders::locate().map(|folders| folders.crash_log()));
    let Err(error) = run(arguments) else { return ExitCode::SUCCESS };
    let message = diagnosis::what_is_missing().unwrap_or_else(|| format!("{error:#}"));
    complain(&message);
    // On Windows and macOS, the app has no terminal to complain to.
    #[cfg(not(target_os = "linux"))]
    rfd::MessageDialog::new().set_title("Gomoku").set_description(message).show();
    ExitCode::FAILURE
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let folders = Folders::locate().context("there is no home folder; set GOMOKU_HOME")?;
    slint::BackendSelector::new().select().map_err(diagnosis::explain_display_error)?;
    // Lets Linux desktops match the window to its launcher. Other systems have no use for it.
    let _ = slint::set_xdg_app_id("gomoku");
    let desktop = Desktop::new(folders, rand::random(), Arc::new(NativeSystem::default()))
        .context("cannot open a window")?;

    desktop.send(Event::Go(match arguments.new {
        Some(NewGame::Computer) => Nav::Push(Route::NewGame(GameMode::Computer)),
        Some(NewGame::TwoPlayers) => Nav::Push(Route::NewGame(GameMode::TwoPlayers)),
        None => Nav::Home,
    }));
    if let Some(path) = arguments.file {
        desktop.send(Event::Open(FileOrText::file(path)));
    }
    let result = desktop.window.run().context("cannot show the window");
    desktop.close();
    result
}
