//! Many games at once: for a file, a book or a player's page.

use std::error::Error;
use std::io;
use std::sync::Arc;

use super::{Dossier, Key, Library, LibraryError, Query, imported};
use crate::engine::Stop;
use crate::record::{Exporter, Record, Target};
use crate::store::{SavedGame, folder};

#[derive(Clone, Debug)]
pub enum Selection {
    Games(Vec<Key>),
    /// All that fit.
    Hits(Box<Query>),
}

impl Library {
    /// Each game whole, in the order of the list. One that has gone since is passed over.
    pub fn each<E: From<LibraryError>>(
        &mut self,
        (selection, held): (&Selection, &[SavedGame]),
        stop: &Stop,
        mut visit: impl FnMut(Arc<Record>) -> Result<(), E>,
    ) -> Result<(), E> {
        let keys = match selection {
            Selection::Games(keys) => keys.clone(),
            Selection::Hits(query) => self.keys(query, held)?,
        };
        let db = self.open();
        for key in keys.iter().take_while(|_| !stop.is_raised()) {
            let in_memory =
                held.iter().find(|game| Key::of(game) == *key).map(|it| it.record.clone());
            let record = match key {
                _ if in_memory.is_some() => in_memory,
                Key::File(name) => {
                    folder::read(&self.folders.games().join(name)).ok().map(|it| it.0.into())
                }
                Key::Unsaved(_) => None,
                &Key::Imported(id) => match imported::whole(db.as_ref().map_err(Clone::clone)?, id)
                {
                    Err(LibraryError::Gone) => None,
                    whole => Some(whole?.0.into()),
                },
            };
            record.map(&mut visit).transpose()?;
        }
        Ok(())
    }

    /// As one file.
    pub fn export(
        &mut self,
        games: (&Selection, &[SavedGame]),
        target: Target,
        stop: &Stop,
    ) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut file = Exporter::new(target, &mut bytes)?;
        self.each::<Box<dyn Error + Send + Sync>>(games, stop, |record| Ok(file.add(&record)?))
            .map_err(io::Error::other)?;
        file.finish()?;
        Ok(bytes)
    }

    /// Of the query's player, from the games that fit it.
    pub fn dossier(
        &mut self,
        query: Query,
        held: &[SavedGame],
        stop: &Stop,
    ) -> Result<Dossier, LibraryError> {
        let (name, mut records) = (query.player.clone().unwrap_or_default(), Vec::new());
        self.each::<LibraryError>((&Selection::Hits(query.into()), held), stop, |record| {
            records.push(record);
            Ok(())
        })?;
        Ok(Dossier::of(&name, &records))
    }
}
