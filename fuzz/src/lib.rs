//! What the fuzz targets check, beyond that nothing panics: whatever is read can be written, and is
//! then read back the same.

use gomoku_protocol::{Envelope, HostMessage};
use gomoku_record::{ContentError, ExportFormat, Format, Loss, ReadHints, Record, Source};
use gomoku_rules::{Board, Step};

/// The exports that can be checked. SVG is only parsed as XML. The other pictures and the web page
/// are left out, as nothing here reads them.
const CHECKED_EXPORTS: [ExportFormat; 8] = [
    ExportFormat::Ron,
    ExportFormat::Sgf,
    ExportFormat::Psq,
    ExportFormat::Lib,
    ExportFormat::Pos,
    ExportFormat::Contest,
    ExportFormat::Moves,
    ExportFormat::Svg,
];

/// Reads `bytes` as a file in this `format`, or else in the one that they seem to be in.
pub fn check_file(bytes: &[u8], format: Option<Format>) {
    let hints = ReadHints { format, ..ReadHints::default() };
    let Ok(source) = Source::new(bytes.into(), hints) else {
        return;
    };
    // A game takes at least a byte, so this catches a reader that stands still.
    assert!(source.games().nth(bytes.len()).is_none());

    // Two games and one export for each input keep the runs short.
    let export_format = CHECKED_EXPORTS[bytes.len() % CHECKED_EXPORTS.len()];
    for game in source.games().flatten().take(2) {
        check_export(&game.record, export_format);
    }
}

fn check_export(record: &Record, format: ExportFormat) {
    let Ok(file) = record.export(format) else {
        return;
    };
    if format == ExportFormat::Svg {
        roxmltree::Document::parse(str::from_utf8(&file.bytes).unwrap()).unwrap();
        return;
    }

    let source = Source::new(file.bytes, ReadHints::default()).unwrap();
    let games: Vec<_> = source.games().map(Result::unwrap).collect();
    let [back] = games.try_into().unwrap();
    for warning in &back.warnings {
        let is_harmless =
            matches!(warning.cause, ContentError::GuessedEncoding(_) | ContentError::PlayedOn(_));
        assert!(is_harmless, "{warning}");
    }
    let losses_that_move_stones = [Loss::Passes, Loss::End, Loss::Removals];
    if !losses_that_move_stones.iter().any(|loss| file.losses.contains(loss)) {
        assert_eq!(final_board(&back.record), final_board(record));
    }
}

fn final_board(record: &Record) -> Board {
    record.game.state_at(record.end()).board().clone()
}

/// Reads `bytes` as a client's message, and as a host's.
pub fn check_message(bytes: &[u8]) {
    if let Ok(envelope) = serde_json::from_slice::<Envelope>(bytes) {
        let back: Envelope = serde_json::from_str(&envelope.to_json()).unwrap();
        assert_eq!(back, envelope);
    }
    if let Ok(message) = serde_json::from_slice::<HostMessage>(bytes) {
        let back: HostMessage = serde_json::from_str(&message.to_json()).unwrap();
        assert_eq!(back, message);
        if let HostMessage::Game(snapshot) = message {
            // A client plays the steps that it is sent, and may refuse them but must not panic.
            snapshot.terms.replay(snapshot.steps.iter().copied().map(Step::from));
        }
    }
}
