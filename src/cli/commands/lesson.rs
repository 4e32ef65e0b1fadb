//! `gomoku-cli lesson`: lets a teacher check the lessons that they have written.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use gomoku_coach::Judge;
use gomoku_coach::course::prove;
use gomoku_engine::Stop;
use gomoku_store::lessons;

use crate::cli::interrupt::stop_on_ctrl_c;
use crate::cli::output::printable;
use crate::cli::values;

/// Prove all that a lesson's file claims of its positions
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli lesson lessons/*.ron")]
pub struct LessonArgs {
    /// The lessons' files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Nodes for each question to the solver or the engine
    #[arg(long, default_value_t = Judge::NODES as usize, value_parser = values::any_count)]
    nodes: usize,
}

impl LessonArgs {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let stop = stop_on_ctrl_c()?;
        let mut faulty_lessons = 0;
        for path in &self.files {
            let faults = self.find_faults(path, &stop);
            ensure!(!stop.is_raised(), "the proof was interrupted");

            let name = printable(&path.display().to_string());
            if faults.is_empty() {
                writeln!(out, "{name}: every claim holds")?;
            } else {
                faulty_lessons += 1;
            }
            for fault in faults {
                writeln!(out, "{name}: {}", printable(&fault))?;
            }
        }
        ensure!(
            faulty_lessons == 0,
            "{faulty_lessons} of {} lessons have faults",
            self.files.len()
        );
        Ok(())
    }

    /// Why a lesson cannot be read, or else all that does not hold in it.
    fn find_faults(&self, path: &Path, stop: &Stop) -> Vec<String> {
        let lesson = match lessons::read(path) {
            Ok(lesson) => lesson,
            Err(error) => return vec![error.to_string()],
        };
        let errors = prove(&lesson, self.nodes as u64, stop);
        errors.iter().map(ToString::to_string).collect()
    }
}
