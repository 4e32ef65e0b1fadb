//! Hands the files that the user has picked to the screen or the service that they are for.

use gomoku_store::FileOrText;

use super::App;
use crate::pending::Owner;
use crate::screens::{self, book};
use crate::services::engines::Trial;
use crate::services::library;
use crate::services::picker::{Picked, Purpose};
use crate::task::{ImportJob, MergeSource};

impl App {
    /// Opens, imports or writes the picked files, according to their purpose.
    pub(super) fn use_paths(&mut self, Picked { purpose, paths }: Picked) {
        // Only an import takes more than one path.
        let Some(path) = paths.first().cloned() else { return };
        match purpose {
            Purpose::Open => {
                self.files.open(FileOrText::file(path), self.cx.for_owner(Owner::Files));
            }
            Purpose::Problems => self.files.open_problems(path, self.cx.for_owner(Owner::Files)),
            Purpose::Export(_, bytes) => {
                self.files.write(path, bytes, self.cx.for_owner(Owner::Files));
            }
            Purpose::ExportGames(_, selection) => {
                self.files.write_games(path, selection, self.cx.for_owner(Owner::Files));
            }
            Purpose::MergeIntoBook => {
                let merge = book::Event::Merge(MergeSource::File(path));
                self.update_screen(screens::Event::Book(merge));
            }
            Purpose::AddEngine => {
                let trial = Trial::of_file(path, self.cx.for_owner(Owner::EngineTrial));
                self.engine_trial = Some(trial);
            }
            // The disk has refused games on quitting, and they are written here instead.
            Purpose::Rescue(_) => self.quitting.rescue_games(path, self.cx.for_owner(Owner::Quit)),
            Purpose::ImportFiles | Purpose::ImportFolder => {
                let import = library::Event::StartImport(ImportJob::Import(paths));
                self.library.update(import, self.cx.for_owner(Owner::Library));
            }
        }
    }
}
