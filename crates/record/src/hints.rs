//! What is known about a file besides its bytes.

use std::path::Path;

use encoding_rs::Encoding;
use gomoku_rules::{Rule, Size};

use crate::Format;

/// What helps to read a file: its name, and what the user says about it. The default suits pasted
/// text.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadHints {
    /// The format that the file's name suggests. It counts only where the content leaves doubt.
    pub named: Option<Format>,
    /// The format that the user has chosen, which overrules the content.
    pub format: Option<Format>,
    /// The encoding that the user has chosen.
    pub encoding: Option<&'static Encoding>,
    /// The size of the board for a move list that names none.
    pub size: Option<Size>,
    /// The rule that the user has chosen for games that name none.
    pub rule: Option<Rule>,
    /// The rule that the user usually plays. It is assumed where nothing else suggests one.
    pub usual_rule: Option<Rule>,
}

impl ReadHints {
    /// The hint that a file's name gives, as both `a.sgf` and `a.sgf.gz` suggest SGF.
    pub fn for_path(path: &Path) -> Self {
        let is_gzip =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
        let unpacked_name = match path.file_stem() {
            Some(stem) if is_gzip => Path::new(stem),
            _ => path,
        };
        let extension = unpacked_name.extension().and_then(|extension| extension.to_str());
        Self { named: extension.and_then(Format::named), ..Self::default() }
    }

    /// These hints, with the format that `path` suggests.
    pub fn with_path(self, path: &Path) -> Self {
        Self { named: Self::for_path(path).named, ..self }
    }

    /// The rule to assume for a game in `format` that names none.
    pub(crate) fn rule_for(self, format: Format) -> Option<Rule> {
        self.rule.or(format.customary_rule()).or(self.usual_rule)
    }
}
