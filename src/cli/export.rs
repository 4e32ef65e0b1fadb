//! `gomoku-cli library export`

use std::path::PathBuf;

use anyhow::{Context, bail};
use encoding_rs::Encoding;
use gomoku_database::Database;
use gomoku_engine::Stop;
use gomoku_library::{BookNotice, LibraryError, StoredBook};
use gomoku_record::ExportFormat;

use super::convert::{target, target_for, warn_of_losses};
use super::files::{self, Force};
use super::records::encoding;
use super::tell;

#[derive(clap::Args)]
pub struct Export {
    /// A .lib, .sgf or .ron, or any other file that `convert` writes
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The book's name, as the app shows it. An imported file's is its name without the extension
    #[arg(long, value_name = "NAME")]
    book: String,
    /// The format to write [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = target())]
    to: Option<ExportFormat>,
    /// The encoding of a .lib's text, such as gbk or windows-1251 [default: the one that it came in, or one that fits]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    to_encoding: Option<&'static Encoding>,
    #[command(flatten)]
    force: Force,
}

impl Export {
    pub fn run(self, library: &Database) -> anyhow::Result<()> {
        let target = target_for(&self.output, self.to);
        let cannot_read = || format!("cannot read {}", library.books().path().display());
        let found = match library.book_named(&self.book) {
            // Its own words would speak of rebuilding the library.
            Err(LibraryError::Damaged(why)) => bail!("{}: it is damaged ({why})", cannot_read()),
            found => found.with_context(cannot_read)?,
        };
        let books = library.books().list().with_context(cannot_read)?;
        let Some(StoredBook { metadata, book }) = found else {
            let names: Vec<_> = books.iter().map(|it| format!("{:?}", it.name)).collect();
            let names = if names.is_empty() { "none".into() } else { names.join(", ") };
            bail!("no book is named {:?}; you have {names}", self.book);
        };
        for other in
            books.iter().filter(|it| it.notice == Some(BookNotice::NameTaken(self.book.clone())))
        {
            tell(&format!("warning: another file of that name is the book {:?}", other.name));
        }
        if let Some(BookNotice::Salvaged(aside)) = &metadata.notice {
            tell(&format!(
                "warning: the books were damaged, and some of this one may be missing; the old file is kept as {aside}"
            ));
        }
        self.force.check(&self.output, &metadata.files())?;
        let made = metadata.export(&book, target, self.to_encoding, &Stop::default());
        let (bytes, losses) = made.with_context(|| files::cannot_write(&self.output))?;
        files::save(&self.output, &bytes)?;
        warn_of_losses(target, &losses);
        Ok(())
    }
}
