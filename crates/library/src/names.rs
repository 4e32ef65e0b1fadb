//! Matches players by name.
//!
//! A player may have two names: one in Latin letters, and a *native name* in their own script. Two
//! players of one name stay apart if the database that their games came from gave them ids. Names
//! are compared in their *folded* form, which has no case or accents.

use std::hash::Hasher;

use gomoku_record::Record;
use gomoku_rules::Colour;
use siphasher::sip::SipHasher13;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Stands between the name and the id in `Hua Li #204`.
const ID_SEPARATOR: &str = " #";

/// Returns `text` without case, accents or full-width forms, so that `juri` finds `Jüri`.
pub fn fold(text: &str) -> String {
    let lowercase = text.nfkd().flat_map(char::to_lowercase);
    lowercase.filter(|&char| !is_combining_mark(char)).collect()
}

/// Returns the number under which the search index has a player's id. Only an empty id gives 0.
pub fn player_id_hash(id: &str) -> u32 {
    if id.is_empty() {
        return 0;
    }
    let mut hasher = SipHasher13::new();
    hasher.write(fold(id).as_bytes());
    (hasher.finish() as u32).max(1)
}

/// The player whom a query asks for: by either of their names, and perhaps by their id too.
pub struct PlayerPattern {
    /// The whole text, folded. It is tried as a name even if it seems to end in an id, since a name
    /// may itself contain ` #`.
    whole_text: String,
    /// The two halves of the text, if it has the form `name #id`.
    name_and_id: Option<NameAndId>,
}

struct NameAndId {
    folded_name: String,
    id_hash: u32,
}

impl PlayerPattern {
    /// Reads a name such as `Hua Li`, or a name and an id such as `Hua Li #204`.
    pub fn new(text: &str) -> Self {
        let name_and_id = text
            .rsplit_once(ID_SEPARATOR)
            .map(|(name, id)| NameAndId { folded_name: fold(name), id_hash: player_id_hash(id) });
        Self { whole_text: fold(text), name_and_id }
    }

    /// Returns the text that asks for one of several players of the same name.
    pub fn text_with_id(name: &str, id: &str) -> String {
        format!("{name}{ID_SEPARATOR}{id}")
    }

    /// Whether this is the player who has these two [folded](fold) names and this
    /// [id](player_id_hash).
    #[inline]
    pub fn matches(&self, folded_names: [&[u8]; 2], id_hash: u32) -> bool {
        let is_named = |name: &str| !name.is_empty() && folded_names.contains(&name.as_bytes());
        if is_named(&self.whole_text) {
            return true;
        }
        let Some(wanted) = &self.name_and_id else { return false };
        wanted.id_hash == id_hash && is_named(&wanted.folded_name)
    }

    /// Returns the colour with which the player ended a game, if they played in it.
    pub(crate) fn colour_in(&self, record: &Record) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| {
            let profile = record.profile(colour);
            let name = fold(&record.player(colour).to_string());
            let native_name = fold(&profile.native_name);
            self.matches([name.as_bytes(), native_name.as_bytes()], player_id_hash(&profile.id))
        })
    }
}
