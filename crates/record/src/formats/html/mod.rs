//! A game as one web page that needs no other file.
//!
//! Without scripts, the page is an article with diagrams. The script in `web/export` turns it into
//! a board that steps through the game.

mod board;
mod heading;
mod notation;
mod position;

use position::Positions;
use quick_xml::escape::escape;

use crate::writing::{MOST_PAGE_BYTES, MOST_PAGE_STEPS, text};
use crate::{Losses, Record, WriteError};

const STYLE: &str = include_str!("../../../../../web/export/page.css");
const CONTROLS: &str = include_str!("../../../../../web/export/controls.html");
const SCRIPT: &str = include_str!("../../../../../web/export/page.js");

/// A page that is being written.
struct Page<'a> {
    record: &'a Record,
    positions: &'a Positions,
    html: String,
    losses: &'a mut Losses,
}

/// The page for `record`. Fails if it would have too many steps or bytes.
pub fn write(record: &Record, losses: &mut Losses) -> Result<String, WriteError> {
    if record.game.tree().walk().nth(MOST_PAGE_STEPS).is_some() {
        return Err(WriteError::TooLarge);
    }
    let positions = position::of_every_node(&record.game);
    let mut page = Page { record, positions: &positions, html: String::new(), losses };
    page.write_head()?;
    page.push("<main>\n")?;
    page.write_stepping_board()?;
    page.push("<article>\n")?;
    page.write_heading()?;
    page.write_diagram(record.end())?;
    page.write_notation()?;
    page.push("</article>\n")?;
    page.push(CONTROLS)?;
    page.push("</main>\n")?;
    page.push(&format!("<script type=\"module\">\n{SCRIPT}</script>\n"))?;
    Ok(page.html)
}

impl Page<'_> {
    fn write_head(&mut self) -> Result<(), WriteError> {
        let title = self.escape_line(&heading::tab_title(self.record));
        self.push(&format!(
            r#"<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{STYLE}</style>
"#
        ))
    }

    /// Adds markup to the page. Any of the user's words in it must have been escaped.
    fn push(&mut self, html: &str) -> Result<(), WriteError> {
        if self.html.len() + html.len() > MOST_PAGE_BYTES {
            return Err(WriteError::TooLarge);
        }
        self.html += html;
        Ok(())
    }

    /// One line of the user's words, escaped so that a browser takes none of it for markup.
    fn escape_line(&mut self, words: &str) -> String {
        escape(text::one_line(words, self.losses)).into()
    }

    /// Several lines of the user's words, escaped so that a browser takes none of them for markup.
    fn escape_paragraphs(&mut self, words: &str) -> String {
        escape(text::paragraphs(words, self.losses).trim()).into()
    }
}
