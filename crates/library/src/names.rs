//! Players by name. Two of one name stay apart if a database has given them different ids.

use std::hash::Hasher;

use gomoku_record::Record;
use gomoku_rules::Colour;
use siphasher::sip::SipHasher13;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Parts a name from the id in `Hua Li #204`.
const BEFORE_ID: &str = " #";

/// How one of several players of a name is asked for.
pub fn with_id(name: &str, id: &str) -> String {
    format!("{name}{BEFORE_ID}{id}")
}

/// The player whom a query asks for: by either of their names, and perhaps by their id.
pub struct PlayerPattern {
    /// A name may itself look as if it had an id.
    whole: String,
    with_id: Option<(String, u32)>,
}

impl PlayerPattern {
    pub fn new(text: &str) -> Self {
        let with_id = text.rsplit_once(BEFORE_ID).map(|(name, id)| (fold(name), id_code(id)));
        Self { whole: fold(text), with_id }
    }

    /// `names` are folded.
    pub fn is(&self, names: [&[u8]; 2], id: u32) -> bool {
        let has = |name: &String| !name.is_empty() && names.contains(&name.as_bytes());
        has(&self.whole) || self.with_id.as_ref().is_some_and(|it| it.1 == id && has(&it.0))
    }

    pub fn colour_in(&self, record: &Record) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| {
            let profile = record.profile(colour);
            let names = [fold(&record.player(colour).to_string()), fold(&profile.native_name)];
            self.is(names.each_ref().map(String::as_bytes), id_code(&profile.id))
        })
    }
}

/// Text without case, accents or full-width forms, so that `juri` finds `Jüri`.
pub fn fold(text: &str) -> String {
    text.nfkd().flat_map(char::to_lowercase).filter(|&c| !is_combining_mark(c)).collect()
}

/// An id as the index holds it. 0 is none.
pub fn id_code(id: &str) -> u32 {
    let mut hasher = SipHasher13::new();
    hasher.write(fold(id).as_bytes());
    if id.is_empty() { 0 } else { (hasher.finish() as u32).max(1) }
}
