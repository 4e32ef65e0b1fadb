//! XML that may be broken. The text is cut at the elements that matter before any of it is parsed,
//! so that a fault costs only its own element.

use std::borrow::Cow;

use encoding_rs::Encoding;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::QName;
use quick_xml::{Reader, XmlVersion};

use crate::ContentError;

/// The `encoding` in the XML declaration.
pub fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = lenient_reader(text.trim_start()).read_event() else {
        return None;
    };
    let label = declaration.encoding()?.ok()?;
    Encoding::for_label_no_replacement(&label)
}

/// Where the first element with one of these `names` opens, outside comments and quoted data.
pub fn find_element(text: &str, names: &[&str]) -> Option<usize> {
    let mut searched = 0;
    loop {
        let offset = searched + text[searched..].find('<')?;
        let tag = &text[offset + 1..];
        let name = &tag[..tag.bytes().take_while(u8::is_ascii_alphabetic).count()];
        if names.iter().any(|wanted| name.eq_ignore_ascii_case(wanted)) {
            return Some(offset);
        }
        let skipped = if tag.starts_with("!--") {
            tag.find("-->")?
        } else if tag.starts_with("![CDATA[") {
            tag.find("]]>")?
        } else {
            0
        };
        searched = offset + 1 + skipped;
    }
}

/// A parser that accepts a bare `&`, and a closing tag that does not match.
pub fn lenient_reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.check_end_names = false;
    reader
}

pub fn syntax_error(error: impl std::error::Error) -> ContentError {
    const LONGEST_MESSAGE: usize = 200;
    ContentError::Syntax(error.to_string().chars().take(LONGEST_MESSAGE).collect())
}

pub fn is_named(name: QName, wanted: &str) -> bool {
    name.as_ref().eq_ignore_ascii_case(wanted.as_bytes())
}

/// The values of the attributes with these `names`, in the same order. A missing one is empty.
pub fn attributes<'a, const N: usize>(
    tag: &'a BytesStart,
    names: [&str; N],
) -> Result<[Cow<'a, str>; N], ContentError> {
    let mut values = [const { Cow::Borrowed("") }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(syntax_error)?;
        let Some(index) = names.iter().position(|name| is_named(attribute.key, name)) else {
            continue;
        };
        values[index] = match attribute.normalized_value(XmlVersion::Implicit1_0) {
            Ok(value) => value,
            // A bare `&` in a name is a common slip, and means itself.
            Err(_) => String::from_utf8_lossy(&attribute.value).into_owned().into(),
        };
    }
    Ok(values)
}
