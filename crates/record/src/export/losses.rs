//! Which parts of a record each format drops altogether.
//!
//! A record's *parts* are all that it has beyond the stones of its main line, and each is named by
//! the [`Loss`] that it would be. What a format keeps only in part is for its writer to report.

use gomoku_rules::{Action, Colour, Game};

use super::format::ExportFormat;
use crate::record::lists_offers;
use crate::writing::text::losses_without;
use crate::{GameResult, Loss, Losses, PlayerProfile, Record};

/// The parts that `record` has and `format` has no place for.
pub fn parts_dropped(record: &Record, format: ExportFormat) -> Losses {
    if format == ExportFormat::Ron {
        return Losses::new();
    }
    let mut parts = parts_of_game(&record.game);
    parts.extend(parts_of_heading(record));
    if record.game.tree().walk().count() > record.main_line().count() {
        parts.insert(Loss::Variations);
    }
    parts.retain(|&part| !keeps(format, part, record));
    parts
}

/// Whether `format` has a place for this `part` of `record`.
fn keeps(format: ExportFormat, part: Loss, record: &Record) -> bool {
    use Loss::*;
    // `Lib` and `Contest` name no rule and are read back as Renju, so they keep only that rule.
    // `Psq`, `Pos` and `Moves` name none either, which loses nothing if the rule was only assumed.
    let is_renju = record.game.start().rule() == gomoku_rules::Rule::Renju;
    match (format, part) {
        (ExportFormat::Ron, _) => true,
        // SGF keeps an opening only where the game has the property that lists its fifth moves.
        (ExportFormat::Sgf, Opening) => lists_offers(&record.game),
        (ExportFormat::Sgf | ExportFormat::Html, _) => !matches!(part, Times | Findings | Profiles),
        (ExportFormat::Lib | ExportFormat::Contest, Rule) => is_renju,
        (ExportFormat::Psq | ExportFormat::Pos | ExportFormat::Moves, Rule) => {
            record.rule_is_assumed
        }
        (ExportFormat::Lib, _) => {
            matches!(part, Variations | Comments | Labels | Marks | Properties)
        }
        (ExportFormat::Contest, _) => matches!(part, Players | Result | Date | Details),
        (ExportFormat::Psq, _) => matches!(part, Players | Times),
        (ExportFormat::Pos | ExportFormat::Moves, _) => false,
        (ExportFormat::Png | ExportFormat::Svg, _) => matches!(part, Rule | SetUp | Labels | Marks),
        (ExportFormat::Gif, _) => matches!(part, Rule | SetUp),
    }
}

/// The parts that are in the game's start, steps and notes.
fn parts_of_game(game: &Game) -> Losses {
    let mut parts = Losses::new();
    if game.start().has_stones() || game.start().turn() != Colour::Black {
        parts.insert(Loss::SetUp);
    }
    let has_opening_rule = game.start().duty().is_some();
    if has_opening_rule {
        parts.insert(Loss::Opening);
    }
    for node in game.tree().walk() {
        if matches!(node.step.action, Action::SetUp(_)) {
            parts.insert(Loss::SetUp);
        }
        if node.step.took.is_some() {
            parts.insert(Loss::Times);
        }
    }
    for note in game.tree().walk_ids().filter_map(|id| game.note(id)) {
        parts.extend(losses_without(note));
        if !note.properties.is_empty() {
            parts.insert(Loss::Properties);
        }
        if !note.findings.is_empty() {
            parts.insert(Loss::Findings);
        }
    }
    parts
}

/// The parts that are said about the game as a whole.
fn parts_of_heading(record: &Record) -> impl Iterator<Item = Loss> {
    let details = &record.details;
    let occasion = [&details.event, &details.round, &details.site, &details.rules];
    let parts = [
        // Every game has a rule, if only an assumed one.
        (Loss::Rule, true),
        (Loss::Players, Colour::BOTH.into_iter().any(|colour| !record.name(colour).is_empty())),
        (Loss::Ranks, details.ranks.iter().any(|rank| !rank.is_empty())),
        (
            Loss::Profiles,
            details.profiles.iter().any(|profile| *profile != PlayerProfile::default()),
        ),
        (Loss::Result, !details.result.is_empty() || !do_stones_show_result(record)),
        (Loss::Times, record.clock.is_some()),
        (Loss::Title, !record.title.is_empty()),
        (Loss::Date, !record.date().is_empty()),
        (Loss::Details, occasion.iter().any(|text| !text.is_empty())),
    ];
    parts.into_iter().filter_map(|(part, is_present)| is_present.then_some(part))
}

/// Whether a reader who has only the stones and passes would find the same result.
fn do_stones_show_result(record: &Record) -> bool {
    let Some(result) = record.result() else {
        return true;
    };
    let on_board = record.game.state_at(record.end()).outcome().map(GameResult::of_outcome);
    !record.ends_off_board() && on_board == Some(result)
}
