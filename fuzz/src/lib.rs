//! What every fuzz target checks. The app's modules are private, so they are compiled in here.

#![allow(dead_code, unused_imports)]

#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/online/protocol/mod.rs"]
mod protocol;
#[path = "../../crates/record/src/mod.rs"]
mod record;

pub use record::Format;
use record::{ContentError, Exporter, ReadHints, Record, Source, ExportFormat};

/// Nothing panics, and whatever is read can be written and read back as the same game.
pub fn check(bytes: &[u8], format: Option<Format>) {
    let Ok(source) = Source::new(bytes.into(), ReadHints { format, ..ReadHints::default() }) else {
        return;
    };
    // A game takes at least a byte, so a reader that stands still is caught.
    assert!(source.games().take(bytes.len() + 1).count() <= bytes.len());
    for found in source.games().flatten().take(2) {
        // One target a run keeps the runs short.
        let targets = ExportFormat::ALL.into_iter().filter(|it| !matches!(it, ExportFormat::Png | ExportFormat::Gif));
        if let Some(target) = targets.cycle().nth(bytes.len() % 8) {
            round_trip(&found.record, target);
        }
    }
}

/// Nothing panics at either end, and whatever is read can be sent and read back as the same.
pub fn check_message(bytes: &[u8]) {
    if let Ok(ask) = serde_json::from_slice::<protocol::Envelope>(bytes) {
        assert_eq!(serde_json::from_value::<protocol::Envelope>(serde_json::json!(ask)).unwrap(), ask);
    }
    if let Ok(tell) = serde_json::from_slice::<protocol::Tell>(bytes) {
        assert_eq!(serde_json::from_str::<protocol::Tell>(&tell.to_json()).unwrap(), tell);
        if let protocol::Tell::Game(view) = tell {
            let mut game = view.terms.new_game();
            let _ = view.steps.iter().try_for_each(|step| game.play(step.0));
        }
    }
}

fn round_trip(record: &Record, target: ExportFormat) {
    let mut bytes = Vec::new();
    let mut exporter = Exporter::new(target, &mut bytes).unwrap();
    if exporter.add(record).is_err() {
        return;
    }
    let losses = format!("{:?}", exporter.finish().unwrap());
    if target == ExportFormat::Svg {
        resvg::usvg::roxmltree::Document::parse(str::from_utf8(&bytes).unwrap()).unwrap();
        return;
    }
    let source = Source::new(bytes, ReadHints::default()).unwrap();
    let [back] = source.games().collect::<Vec<_>>().try_into().unwrap();
    let back = back.unwrap();
    let is_doubt = |cause: &ContentError| matches!(cause, ContentError::GuessedEncoding(_) | ContentError::PlayedOn(_));
    assert!(back.warnings.iter().all(|it| is_doubt(&it.cause)), "{:?}", back.warnings);
    if !["Passes", "End", "Removals"].iter().any(|loss| losses.contains(loss)) {
        let board = |record: &Record| record.game.state_at(record.end()).board().clone();
        assert_eq!(board(&back.record), board(record));
    }
}
