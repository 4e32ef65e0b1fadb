//! Chooses which games of a large file are held in memory.

use gomoku_record::{Format, ReadLimit, Record};
use gomoku_rules::{ByColour, NodeId};

use super::{LoadedGames, player_names};

/// Up to this many games on either side of the wanted one are kept.
const NEIGHBOURS: usize = 2000;

/// One wanted game of a file, with as many of its neighbours as there is room for.
pub struct Batch {
    wanted_index: usize,
    /// The title for a game that has neither a title nor players' names.
    default_title: String,
    /// How many steps the games have in all, as a measure of the memory that they take.
    steps: usize,
    games: LoadedGames,
}

impl Batch {
    pub fn around(wanted_index: usize, default_title: String) -> Self {
        Self { wanted_index, default_title, steps: 0, games: LoadedGames::new() }
    }

    /// Returns the index just past the last game that may be kept.
    pub fn end_index(&self) -> usize {
        self.wanted_index + NEIGHBOURS + 1
    }

    /// Keeps a game if it is the wanted one, or is near that and there is room.
    pub fn keep_if_near(&mut self, index: usize, mut record: Record, format: Format) {
        let is_near = index.abs_diff(self.wanted_index) <= NEIGHBOURS;
        let has_room = self.steps <= ReadLimit::Steps.get();
        let is_kept = index == self.wanted_index || (is_near && has_room);
        if !is_kept {
            return;
        }
        if record.title.is_empty() && player_names(&record) == ByColour::default() {
            record.title = self.default_title.clone();
        }
        // A RenLib file is a tree of openings, which is studied from its root. A game opens at its
        // end.
        if format == Format::Lib {
            record.game.go_to(NodeId::ROOT);
        }
        self.steps += record.game.tree().walk().count();
        self.games.insert(index, record);
    }

    pub fn into_games(self) -> LoadedGames {
        self.games
    }
}
