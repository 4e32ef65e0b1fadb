//! A game as one web page that needs no other file. It is an article with diagrams, which the
//! script in `web/export` turns into a board that steps.

mod board;
mod heading;
mod notation;
mod position;

use quick_xml::escape::escape;

use super::loss::{self, Losses};
use super::{Record, WriteError};

/// More is an opening library, which nobody reads as a page.
pub const MOST_STEPS: usize = 10_000;
/// Few steps can still make a huge page, as each diagram repeats its stones.
pub const MOST_BYTES: usize = 50 << 20;

const STYLE: &str = include_str!("../../../../web/export/page.css");
const CONTROLS: &str = include_str!("../../../../web/export/controls.html");
const SCRIPT: &str = include_str!("../../../../web/export/page.js");

/// A page being written.
struct Page<'a> {
    record: &'a Record,
    html: String,
    losses: &'a mut Losses,
}

pub fn write(record: &Record, losses: &mut Losses) -> Result<String, WriteError> {
    if record.game.tree().walk().nth(MOST_STEPS).is_some() {
        return Err(WriteError::TooLarge);
    }
    let positions = position::all(&record.game);
    let mut page = Page { record, html: String::new(), losses };
    let title = page.text(&heading::title(record));
    page.push(&format!(
        r#"<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{STYLE}</style>
<main>
"#
    ))?;
    page.boards(&positions)?;
    page.push("<article>\n")?;
    page.heading()?;
    page.diagram(&positions, record.end())?;
    page.notation(&positions)?;
    page.push(&format!(
        "</article>\n{CONTROLS}</main>\n<script type=\"module\">\n{SCRIPT}</script>\n"
    ))?;
    Ok(page.html)
}

impl Page<'_> {
    fn push(&mut self, html: &str) -> Result<(), WriteError> {
        if self.html.len() + html.len() > MOST_BYTES {
            return Err(WriteError::TooLarge);
        }
        self.html += html;
        Ok(())
    }

    /// A line of the user's words, as markup that can only be text.
    fn text(&mut self, text: &str) -> String {
        escape(loss::one_line(text, "", self.losses)).into()
    }

    fn paragraphs(&mut self, text: &str) -> String {
        escape(loss::paragraphs(text, self.losses).trim()).into()
    }
}
