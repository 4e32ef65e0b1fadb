//! A [`System`] that touches nothing outside the process.

use std::path::PathBuf;
use std::sync::Mutex;

use gomoku_app::Sound;
use gomoku_app::task::Want;
use gomoku_engine::Stop;
use gomoku_protocol::link::Nearby;
use gomoku_store::opened::Origin;

use crate::System;

/// An English desktop with a clipboard, and with no file dialog, speakers or network.
#[derive(Default)]
pub struct BareSystem {
    pub clipboard: Mutex<String>,
}

impl System for BareSystem {
    fn pick(&self, _: Want, _: Option<PathBuf>) -> Option<Vec<PathBuf>> {
        None
    }
    fn copy(&self, text: String) -> Option<()> {
        self.clipboard.lock().ok().map(|mut held| *held = text)
    }
    fn paste(&self) -> Option<Origin> {
        Some(Origin::Text(self.clipboard.lock().unwrap().clone()))
    }
    fn play(&self, _: Sound) {}
    fn locale(&self) -> String {
        "en-GB".into()
    }
    fn networks(&self) -> Vec<gomoku_host::server::Network> {
        Vec::new()
    }
    fn advertise(&self, _: u16, _: &str, _: &str, _: &Stop) {}
    fn find_tables(&self, _: &Stop, _: &dyn Fn(Vec<Nearby>)) {}
}
