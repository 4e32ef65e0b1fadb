//! Reads the games of a file that the user has named, and warns of what had to be guessed or left
//! out.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use encoding_rs::Encoding;
use gomoku_record::{Format, ReadHints, Record, Source};
use gomoku_rules::{Rule, Size};
use gomoku_store::user_files;
use indicatif::ProgressBar;

use super::files::cannot_read;
use super::output::{print_warning, progress_bar};
use crate::cli::values;

/// A smaller file than this is read too quickly to need a progress bar.
const LARGE_FILE_BYTES: usize = 2 << 20;
/// Beyond this many for one file, warnings are only counted.
pub const WARNINGS_SHOWN: usize = 5;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Where the file leaves doubt")]
pub struct ReadFlags {
    /// The file's format [default: by its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::input_format())]
    pub from: Option<Format>,
    /// The file's encoding, such as gbk, big5 or shift_jis [default: the one it declares, or a guess]
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    pub encoding: Option<&'static Encoding>,
    /// Lines on the board of a move list that names none [default: 15, if the moves fit]
    #[arg(long, value_parser = values::size)]
    pub size: Option<Size>,
    /// The rule of a game that names none [default: the usual one for its format, with a warning]
    #[arg(long, ignore_case = true, value_parser = values::rule())]
    pub rule: Option<Rule>,
    /// List every warning, and not only the first few
    #[arg(long)]
    pub all_warnings: bool,
}

/// A file of one or more games, in any format.
pub struct GameFile<'a> {
    path: &'a Path,
    /// Whether the user has given `--rule`, so that an assumed rule needs no warning.
    is_rule_given: bool,
    /// How many warnings are printed. Any more are only counted.
    max_warnings: usize,
    /// The file's bytes, from which the games are read one at a time.
    pub source: Source,
    /// Shows in percent how much of a large file has been read.
    pub bar: ProgressBar,
}

impl<'a> GameFile<'a> {
    pub fn open(path: &'a Path, flags: &ReadFlags) -> anyhow::Result<Self> {
        let bytes = user_files::read(path).with_context(|| cannot_read(path))?;
        let is_large = bytes.len() >= LARGE_FILE_BYTES;
        let hints = ReadHints {
            format: flags.from,
            encoding: flags.encoding,
            size: flags.size,
            rule: flags.rule,
            ..ReadHints::for_path(path)
        };
        Ok(Self {
            path,
            is_rule_given: flags.rule.is_some(),
            max_warnings: if flags.all_warnings { usize::MAX } else { WARNINGS_SHOWN },
            source: Source::new(bytes, hints).with_context(|| cannot_read(path))?,
            bar: if is_large { progress_bar(100) } else { ProgressBar::hidden() },
        })
    }

    /// Hands each game to `on_game`, with its number from 1. A game that cannot be read is left out
    /// with a warning, and it is an error only if no game can be read.
    pub fn for_each_game(
        &self,
        mut on_game: impl FnMut(usize, Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut warnings = FileWarnings::new(self);
        let mut rule_warning = None;
        let mut fatal_error = None;
        let mut games_seen = 0;
        let mut games_read = 0;

        // The loop reads one game ahead, to know which game is the last.
        let mut games = self.source.games();
        let mut next_game = games.next();
        while let Some(game) = next_game {
            next_game = games.next();
            games_seen += 1;
            self.bar.set_position((games.progress() * 100.0) as u64);
            match game {
                Ok(game) => {
                    games_read += 1;
                    for warning in &game.warnings {
                        warnings.add(&warning.to_string());
                    }
                    rule_warning = rule_warning.or_else(|| self.rule_warning(&game.record));
                    on_game(games_seen, game.record)?;
                }
                // This is the file's last game, and none could be read.
                Err(error) if games_read == 0 && next_game.is_none() => fatal_error = Some(error),
                Err(error) => warnings.add(&format!("{error}; game {games_seen} is left out")),
            }
        }
        self.bar.finish_and_clear();

        if let Some(warning) = rule_warning {
            print_warning(&warning);
        }
        let left_out = games_seen - games_read;
        warnings.finish(&format!("{left_out} of {games_seen} games are left out; "));
        match fatal_error {
            Some(error) => Err(error).context(cannot_read(self.path)),
            None => Ok(()),
        }
    }

    /// The game that has this `number`, from 1. Faults in the other games do not matter.
    pub fn game(&self, number: usize) -> anyhow::Result<Record> {
        let Some(game) = self.source.games().nth(number - 1) else {
            let count = self.source.games().count();
            bail!("there is no game {number} in {}, which has {count}", self.path.display());
        };
        let game = game.with_context(|| cannot_read(self.path))?;

        let mut warnings = FileWarnings::new(self);
        for warning in &game.warnings {
            warnings.add(&warning.to_string());
        }
        warnings.finish("");
        if let Some(warning) = self.rule_warning(&game.record) {
            print_warning(&warning);
        }
        Ok(game.record)
    }

    /// The warning for a game whose rule neither the file nor the user has named.
    fn rule_warning(&self, record: &Record) -> Option<String> {
        if self.is_rule_given || !record.rule_is_assumed {
            return None;
        }
        let cause = match record.details.rules.as_str() {
            "" => "no rule is named".to_owned(),
            unknown => format!("the rule {unknown:?} is not known"),
        };
        let rule = record.game.start().rule();
        Some(format!("{}: {cause}, and {rule} is assumed; see --rule", self.path.display()))
    }
}

/// Prints a file's first few warnings, and counts the rest.
struct FileWarnings<'a> {
    file: &'a GameFile<'a>,
    count: usize,
}

impl<'a> FileWarnings<'a> {
    fn new(file: &'a GameFile) -> Self {
        Self { file, count: 0 }
    }

    fn add(&mut self, warning: &str) {
        self.count += 1;
        if self.count <= self.file.max_warnings {
            let path = self.file.path.display();
            self.file.bar.suspend(|| print_warning(&format!("{path}: {warning}")));
        }
    }

    /// Says how many warnings were not printed, if any, with a `summary` of the games left out.
    /// That is empty, or ends with `; `.
    fn finish(self, summary: &str) {
        let hidden = self.count.saturating_sub(self.file.max_warnings);
        if hidden > 0 {
            print_warning(&format!("{hidden} more warnings; {summary}see --all-warnings"));
        }
    }
}

/// Makes a record end after so many `moves` of its main line, for `--after`.
pub fn end_after(record: &mut Record, moves: usize) -> anyhow::Result<()> {
    record.game.go_to(record.end());
    let steps = record.game.played();
    let length = steps.last().map_or(0, |last| last.number);
    ensure!(moves <= length, "--after {moves}: the game has {length} moves");

    // A step's number counts only the moves so far. An opening's choices are steps but not moves,
    // so they stay with the move before them.
    let kept = steps.iter().take_while(|step| step.number <= moves && !step.action.is_ending());
    record.game.seek(kept.count());
    // A study ends with its main line, and any other record at its cursor. This record is to end at
    // the cursor, so it can no longer be a study.
    record.study = false;
    if moves < length {
        record.stated_result = None;
        record.details.result.clear();
    }
    Ok(())
}
