//! The lines such as `[Event "Club night"]` above a game of tagged text.

use crate::error::excerpt;
use crate::reading::Input;
use crate::{ContentError, LeftOut, ReadError, ReadLimit, scan};

struct Tag<'a> {
    name: &'a str,
    value: &'a str,
}

/// The offset of the first tag in `text`.
pub fn find_start(text: &str) -> Option<usize> {
    scan::find_bracket(text, '[', |rest| split_name(rest).is_some())
}

/// Takes the text after a `[`, and returns the tag's name and what follows its opening quote.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = scan::split_while(scan::trim_start(text), scan::is_letter);
    if name.is_empty() {
        return None;
    }
    Some((name, scan::strip_prefix(rest, "\"")?))
}

/// Returns the tag that `text` begins with, and what follows it. A value may have quotes in it, so
/// it ends at the first quote on its line that is followed by `]`.
fn split_tag(text: &str) -> Option<(Tag<'_>, &str)> {
    let (name, rest) = split_name(scan::strip_prefix(text, "[")?)?;
    for (offset, c) in rest.char_indices().take_while(|&(_, c)| c != '\n') {
        if scan::to_ascii(c) == '"'
            && let Some(after_tag) = scan::strip_prefix(&rest[offset + c.len_utf8()..], "]")
        {
            return Some((Tag { name, value: &rest[..offset] }, after_tag));
        }
    }
    None
}

/// The tags of one game. The reader takes out those that it knows, and warns of the rest.
pub struct Tags<'a> {
    untaken: Vec<Tag<'a>>,
}

impl<'a> Tags<'a> {
    /// Goes past all of one game's tags, even if one is bad. The error is that of the first bad
    /// one.
    pub fn read(input: &mut Input<'a>) -> Result<Self, ReadError> {
        let mut tags: Vec<Tag> = Vec::new();
        let mut first_error = None;
        while scan::starts_with(input.rest, "[") {
            input.rest = scan::trim_start(input.rest);
            let Some((tag, rest)) = split_tag(input.rest) else {
                let line = input.take_until(|rest| rest.find('\n'));
                first_error.get_or_insert_with(|| input.expected_like("[Tag \"…\"]", line));
                continue;
            };
            // If the first tag comes again, this game had no moves and the next has begun.
            let begins_next_game = tags.first().is_some_and(|first| first.name == tag.name);
            if begins_next_game {
                break;
            }
            input.rest = rest;
            match ReadLimit::Values.check(tags.len() + 1) {
                Ok(()) => tags.push(tag),
                Err(cause) => {
                    first_error.get_or_insert_with(|| input.error_at(tag.name, cause));
                }
            }
        }
        match first_error {
            Some(error) => Err(error),
            None => Ok(Self { untaken: tags }),
        }
    }

    /// Takes the first tag with one of these `names`, and returns its value unless that says
    /// nothing.
    pub fn take(&mut self, names: &[&str]) -> Option<&'a str> {
        let index = self.untaken.iter().position(|tag| scan::equals_any(tag.name, names))?;
        let tag = self.untaken.remove(index);
        tag.says_something().then_some(tag.value)
    }

    /// Takes a tag as the text of a field, which is empty if there is no such tag.
    pub fn take_text(&mut self, names: &[&str]) -> String {
        scan::clean_field(self.take(names).unwrap_or_default())
    }

    /// Takes a tag only if `parse` understands its value.
    pub fn take_if_understood<T>(
        &mut self,
        name: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let index = self.untaken.iter().position(|tag| scan::equals(tag.name, name))?;
        let value = parse(self.untaken[index].value)?;
        self.untaken.remove(index);
        Some(value)
    }

    /// Warns of the tags that were not taken.
    pub fn warn_of_the_rest(self, input: &mut Input) {
        for tag in self.untaken.iter().filter(|tag| tag.says_something()) {
            input.warn_once(tag.name, ContentError::UnknownField(excerpt(tag.name)), LeftOut::Item);
        }
    }
}

impl Tag<'_> {
    fn says_something(&self) -> bool {
        !scan::clean_field(self.value).is_empty()
    }
}
