//! What is known about a file besides its bytes.

use std::path::Path;

use encoding_rs::Encoding;
use gomoku_rules::{Rule, Size};

use super::Format;

/// The default suits pasted text.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadHints {
    /// The format that the file's name suggests. It counts only where the content leaves doubt.
    pub named: Option<Format>,
    /// The user's word on the format, which overrules the content.
    pub format: Option<Format>,
    /// The user's word on the encoding.
    pub encoding: Option<&'static Encoding>,
    /// The board of a move list that names none.
    pub size: Option<Size>,
    /// The user's word on the rule of a game that names none.
    pub rule: Option<Rule>,
    /// The rule that the user plays. It is assumed where neither they nor the format suggest another.
    pub usual_rule: Option<Rule>,
}

impl ReadHints {
    pub fn for_path(path: &Path) -> Self {
        let is_packed = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
        let name = path.file_stem().filter(|_| is_packed).map_or(path, Path::new);
        Self {
            named: name.extension().and_then(|it| Format::named(it.to_str()?)),
            ..Self::default()
        }
    }

    /// The same hints for the file at `path`.
    pub fn with_path(self, path: &Path) -> Self {
        Self { named: Self::for_path(path).named, ..self }
    }

    pub(super) fn rule_for(self, format: Format) -> Option<Rule> {
        self.rule.or(format.customary_rule()).or(self.usual_rule)
    }
}
