//! The formats that can be written, and their names.

use std::fmt;
use std::path::Path;

use crate::Format;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    /// Our own format, which keeps everything.
    Ron,
    /// The Smart Game Format, which keeps the most of what other programs read.
    Sgf,
    /// Piskvork's games.
    Psq,
    /// RenLib's libraries of openings.
    Lib,
    /// RenLib's single lines.
    Pos,
    /// The text of China's computer-games contests.
    Contest,
    /// A list of moves, such as `h8 i9`.
    Moves,
    /// A picture of the position at the cursor.
    Png,
    /// A drawing of the position at the cursor.
    Svg,
    /// An animation of the main line.
    Gif,
    /// A web page that steps through the game.
    Html,
}

impl ExportFormat {
    /// Every format that can be written.
    pub const ALL: [Self; 11] = [
        Self::Ron,
        Self::Sgf,
        Self::Psq,
        Self::Lib,
        Self::Pos,
        Self::Contest,
        Self::Moves,
        Self::Png,
        Self::Svg,
        Self::Gif,
        Self::Html,
    ];

    /// The word for this format on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Lib => "lib",
            Self::Pos => "pos",
            Self::Contest => "contest",
            Self::Moves => "moves",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
            Self::Html => "html",
        }
    }

    /// The extension for a file of this format, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Contest | Self::Moves => "txt",
            _ => self.name(),
        }
    }

    /// The format that the extension of `path` asks for. A `.txt` is a move list.
    pub fn for_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        match extension.as_str() {
            "txt" => Some(Self::Moves),
            "htm" => Some(Self::Html),
            other => Self::ALL.into_iter().find(|format| format.extension() == other),
        }
    }

    /// Whether one file of this format can hold more than one game.
    pub fn holds_several_games(self) -> bool {
        matches!(self, Self::Ron | Self::Sgf)
    }
}

impl fmt::Display for ExportFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A format that can also be read displays the same title for export as for import.
        match Format::named(self.name()) {
            Some(readable) => readable.fmt(f),
            None => f.pad(&self.name().to_uppercase()),
        }
    }
}
