//! `gomoku-cli lesson`

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use gomoku_coach::Judge;
use gomoku_coach::course::prove;
use gomoku_store::lessons;

use super::conditions::interrupt;
use super::printable;
use super::values::count;

/// Prove all that a lesson's file claims of its positions
#[derive(clap::Args)]
#[command(after_help = "Example:
  gomoku-cli lesson lessons/*.ron")]
pub struct CheckLessons {
    /// The lessons' files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Nodes for each question to the solver or the engine
    #[arg(long, default_value_t = Judge::NODES as usize, value_parser = count::<{ usize::MAX }>)]
    nodes: usize,
}

impl CheckLessons {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (stop, mut faulty) = (interrupt()?, 0);
        for path in &self.files {
            let faults: Vec<_> = match lessons::read(path) {
                Ok(lesson) => prove(&lesson, self.nodes as u64, &stop)
                    .iter()
                    .map(|it| it.to_string())
                    .collect(),
                Err(problem) => vec![problem.to_string()],
            };
            ensure!(!stop.is_raised(), "the proof was interrupted");
            faulty += usize::from(!faults.is_empty());
            let all_hold = faults.is_empty().then(|| "every claim holds".to_owned());
            for line in faults.into_iter().chain(all_hold) {
                writeln!(out, "{}", printable(&format!("{}: {line}", path.display())))?;
            }
        }
        ensure!(faulty == 0, "{faulty} of {} lessons have faults", self.files.len());
        Ok(())
    }
}
