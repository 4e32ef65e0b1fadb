//! `gomoku-cli library export`: writes one of the user's opening books to a file.

use std::path::PathBuf;

use anyhow::{Context, bail};
use encoding_rs::Encoding;
use gomoku_database::Database;
use gomoku_engine::Stop;
use gomoku_library::{BookNotice, LibraryError, StoredBook};
use gomoku_record::ExportFormat;

use crate::cli::files::{cannot_read, cannot_write, save};
use crate::cli::flags::OverwriteFlag;
use crate::cli::output::{print_warning, warn_of_losses};
use crate::cli::values;

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A .lib, .sgf or .ron, or any other file that `convert` writes
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The book's name, as the app shows it. An imported file's is its name without the extension
    #[arg(long, value_name = "NAME")]
    book: String,
    /// The format to write [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::output_format())]
    to: Option<ExportFormat>,
    /// The encoding of a .lib's text, such as gbk or windows-1251 [default: the one that it came in, or one that fits]
    #[arg(long, value_name = "NAME", value_parser = values::encoding)]
    to_encoding: Option<&'static Encoding>,
    #[command(flatten)]
    overwrite: OverwriteFlag,
}

impl ExportArgs {
    pub fn run(self, library: &Database) -> anyhow::Result<()> {
        let format = values::output_format_or_exit(self.to, &self.output);
        let StoredBook { metadata, book } = self.find_book(library)?;
        if let Some(BookNotice::Salvaged(old_file)) = &metadata.notice {
            print_warning(&format!(
                "the books were damaged, and some of this one may be missing; \
                 the old file is kept as {old_file}"
            ));
        }
        self.overwrite.check(&self.output, &metadata.files())?;

        let exported = metadata.export(&book, format, self.to_encoding, &Stop::default());
        let file = exported.with_context(|| cannot_write(&self.output))?;
        save(&self.output, &file.bytes)?;
        warn_of_losses(format, &file.losses);
        Ok(())
    }

    /// Loads the book that the user has named, and warns of any other that they may have meant.
    fn find_book(&self, library: &Database) -> anyhow::Result<StoredBook> {
        let read_failed = || cannot_read(library.books().path());
        let found = match library.book_named(&self.book) {
            // This error's own text would advise a rebuild, which mends only the games and not the
            // books.
            Err(LibraryError::Damaged(why)) => bail!("{}: it is damaged ({why})", read_failed()),
            found => found.with_context(read_failed)?,
        };
        let all_books = library.books().list().with_context(read_failed)?;

        let Some(found) = found else {
            let names: Vec<_> = all_books.iter().map(|book| format!("{:?}", book.name)).collect();
            let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            bail!("no book is named {:?}; you have {names}", self.book);
        };
        for other in &all_books {
            if other.notice == Some(BookNotice::NameTaken(self.book.clone())) {
                print_warning(&format!("another file of that name is the book {:?}", other.name));
            }
        }
        Ok(found)
    }
}
