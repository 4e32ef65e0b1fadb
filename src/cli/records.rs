//! Reading a file's games, as the commands share it.

use std::path::Path;

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use gomoku_record::{Format, ReadHints, Record, Source};
use gomoku_rules::{PlayedStep, Rule, Size};
use gomoku_store::user_files;
use indicatif::ProgressBar;

use super::{files, tell, values};

/// A smaller file is read too quickly to need a progress bar.
const LONG_JOB: usize = 2 << 20;
/// Beyond this many for one file, warnings are only counted.
pub const WARNINGS_SHOWN: usize = 5;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Where the file leaves doubt")]
pub struct ReadFlags {
    /// The file's format [default: by its content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format())]
    from: Option<Format>,
    /// The file's encoding, such as gbk, big5 or shift_jis [default: the one it declares, or a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// Lines on the board of a move list that names none [default: 15, if the moves fit]
    #[arg(long, value_parser = values::size)]
    size: Option<Size>,
    /// The rule of a game that names none [default: the usual one for its format, with a warning]
    #[arg(long, ignore_case = true, value_parser = values::rule())]
    pub rule: Option<Rule>,
    /// List every warning, and not only the first few
    #[arg(long)]
    all_warnings: bool,
}

fn format() -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(Format::ALL.map(Format::name));
    names.try_map(|name| Format::named(&name).ok_or("no such format"))
}

pub fn encoding(name: &str) -> anyhow::Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).context("no such encoding")
}

pub struct GameFile<'a> {
    path: &'a Path,
    has_rule: bool,
    warnings_shown: usize,
    pub source: Source,
    pub bar: ProgressBar,
}

impl<'a> GameFile<'a> {
    pub fn open(path: &'a Path, flags: &ReadFlags) -> anyhow::Result<Self> {
        let &ReadFlags { from: format, encoding, size, rule, all_warnings } = flags;
        let warnings_shown = if all_warnings { usize::MAX } else { WARNINGS_SHOWN };
        let open = || {
            let bytes = user_files::read(path)?;
            let bar =
                if bytes.len() < LONG_JOB { ProgressBar::hidden() } else { files::progress(100) };
            let source = Source::new(
                bytes,
                ReadHints { format, encoding, size, rule, ..ReadHints::for_path(path) },
            )?;
            anyhow::Ok(Self { path, has_rule: rule.is_some(), warnings_shown, source, bar })
        };
        open().with_context(|| cannot_read(path))
    }

    /// Hands each game and its number to `take`, and tells the user what is left out. It fails only
    /// if no game can be read.
    pub fn each(
        &self,
        mut take: impl FnMut(usize, Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut warnings, mut read, mut failed) = (0, 0, 0);
        let mut warn = |text: String| {
            warnings += 1;
            if warnings <= self.warnings_shown {
                self.bar.suspend(|| tell(&format!("warning: {}: {text}", self.path.display())));
            }
        };
        let (mut games, mut number) = (self.source.games(), 0);
        let (mut next, mut assumption) = (games.next(), None);
        let mut last_error = None;
        while let Some(game) = next.take() {
            (number, next) = (number + 1, games.next());
            self.bar.set_position((games.progress() * 100.0) as u64);
            match game {
                Ok(found) => {
                    read += 1;
                    found.warnings.iter().for_each(|warning| warn(warning.to_string()));
                    assumption = assumption.or_else(|| self.assumption(&found.record));
                    take(number, found.record)?;
                }
                Err(error) if read == 0 && next.is_none() => {
                    failed += 1;
                    last_error = Some(error);
                }
                Err(error) => {
                    failed += 1;
                    warn(format!("{error}; game {number} is left out"));
                }
            }
        }
        self.bar.finish_and_clear();
        assumption.inspect(|warning| tell(warning));
        self.count_the_rest(warnings, &format!("{failed} of {number} games are left out; "));
        last_error.map_or(Ok(()), Err).with_context(|| cannot_read(self.path))
    }

    fn count_the_rest(&self, warnings: usize, cost: &str) {
        if warnings > self.warnings_shown {
            let more = warnings - self.warnings_shown;
            tell(&format!("warning: {more} more warnings; {cost}see --all-warnings"));
        }
    }

    /// The game with this number, counted from 1. Faults in the others do not matter.
    pub fn game(&self, number: usize) -> anyhow::Result<Record> {
        let Some(game) = self.source.games().nth(number - 1) else {
            let count = self.source.games().count();
            bail!("there is no game {number} in {}, which has {count}", self.path.display());
        };
        let found = game.with_context(|| cannot_read(self.path))?;
        for warning in found.warnings.iter().take(self.warnings_shown) {
            tell(&format!("warning: {}: {warning}", self.path.display()));
        }
        self.count_the_rest(found.warnings.len(), "");
        self.assumption(&found.record).inspect(|warning| tell(warning));
        Ok(found.record)
    }

    /// The warning for a game whose rule neither the file nor the user has named.
    fn assumption(&self, record: &Record) -> Option<String> {
        let (path, rule) = (self.path.display(), record.game.start().rule());
        let cause = match &*record.details.rules {
            "" => "no rule is named".into(),
            words => format!("the rule {words:?} is not known"),
        };
        let warning = || format!("warning: {path}: {cause}, and {rule} is assumed; see --rule");
        (record.rule_is_assumed && !self.has_rule).then(warning)
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// Makes `record` stand after this many moves of its main line.
pub fn go_back(record: &mut Record, moves: usize) -> anyhow::Result<()> {
    record.game.go_to(record.end());
    let line = record.game.played();
    let length = line.last().map_or(0, |last| last.number);
    anyhow::ensure!(moves <= length, "--after {moves}: the game has {length} moves");
    // An opening's choices count as no moves.
    let is_within = |step: &&PlayedStep| step.number <= moves && !step.action.is_ending();
    record.game.seek(line.iter().take_while(is_within).count());
    record.study = false;
    if moves < length {
        (record.stated_result, record.details.result) = Default::default();
    }
    Ok(())
}
