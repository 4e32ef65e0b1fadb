//! One SGF game into a record.

use std::borrow::Cow;

use gomoku_rules::{Action, ActionError, Colour, Point, Property, PropertyValue, Size, SizeError};

use super::heading::Heading;
use super::lexer::{Lexer, Token, escape, is_one_value, unescape};
use super::{CAPTIONS, MARKS, comment, offers};
use crate::builder::Builder;
use crate::error::{Expected, LeftOut, excerpt};
use crate::input::Input;
use crate::other_games::{self, SgfSigns};
use crate::{ContentError, ReadError, ReadLimit, Record, scan};

/// Properties that we do not act on, but whose values are points.
const POINT_LISTS: [&str; 6] = ["SL", "DD", "VW", "TB", "TW", offers::PROPERTY];
const POINT_PAIRS: [&str; 2] = ["AR", "LN"];

/// A slice of the text, and what is wrong with it.
type Fault<'a> = (&'a str, ContentError);
/// A property's name, and one of its values.
type Entry<'a> = (Cow<'a, str>, &'a str);

struct Reader<'a, 'i> {
    input: &'i mut Input<'a>,
    lexer: Lexer<'a>,
    game: Builder,
    heading: Heading<'a>,
    /// For each open variation, the depth at which it began.
    open: Vec<usize>,
    /// The value of `GM`.
    game_number: Option<usize>,
    has_size: bool,
    /// Whether the file has said who begins.
    has_opener: bool,
    /// The first branch that was left out.
    first_fault: Option<Fault<'a>>,
}

pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let (start, lexer) = (input.rest, Lexer::new(input.rest));
    let needed = size_needed(lexer.clone());
    let mut reader = Reader {
        input,
        lexer,
        game: Builder::new(needed.map_or(Size::DEFAULT, |it| it.1)),
        heading: Heading::default(),
        open: Vec::new(),
        game_number: None,
        has_size: false,
        has_opener: false,
        first_fault: None,
    };
    let read = reader.tree();
    if read.is_err() {
        reader.lexer.skip_to_close(reader.open.len());
        if scan::strip(reader.lexer.rest, ")").is_some() {
            reader.lexer.next();
        }
    }
    reader.input.rest = reader.lexer.rest;
    // A game that faults have left with no move is not worth having.
    let emptied = reader.first_fault.clone().filter(|_| !reader.game.has_steps());
    match read.err().or(emptied) {
        Some((text, ContentError::Size(SizeError { lines: ..9 })))
            if reader.game_number == Some(1) =>
        {
            Err(reader.input.fail(text, ContentError::OtherGame("Go".into())))
        }
        Some((text, cause)) => Err(reader.input.fail(text, cause)),
        None => {
            if let Some((value, size)) = needed.filter(|_| !reader.has_size) {
                reader.input.warn(value, ContentError::GuessedSize(size), LeftOut::Nothing);
            }
            reader.finish(start)
        }
    }
}

/// In a main line with no `SZ`, the first stone that needs Go's board, and the size of that board.
fn size_needed(lexer: Lexer<'_>) -> Option<(&str, Size)> {
    let main_line = lexer.take_while(|(_, token)| *token != Token::Close);
    let values = main_line.filter_map(|(value, token)| Some((token.name()?, value)));
    let (_, value) =
        values.take_while(|(name, _)| name != "SZ").take(400).find(|(name, value)| {
            let reach = value.chars().map(scan::column).max().flatten();
            ["B", "W", "AB", "AW"].contains(&&**name) && matches!(reach, Some(15..19))
        })?;
    Some((value, Size::new(19).ok()?))
}

fn is_move(name: &str) -> bool {
    matches!(name, "B" | "W")
}

impl<'a> Reader<'a, '_> {
    fn tree(&mut self) -> Result<(), Fault<'a>> {
        let mut entries = Vec::new();
        loop {
            let before = self.lexer.clone();
            let next = self.lexer.next();
            let done = match next {
                Some((text, Token::Open)) if !self.is_next_game() => {
                    self.open.push(self.game.draft.depth());
                    ReadLimit::Nesting.check(self.open.len()).map_err(|cause| (text, cause))
                }
                Some((_, Token::Open)) | None => {
                    if next.is_some() {
                        self.lexer = before;
                    }
                    let end = self.lexer.rest;
                    self.input.warn(end, ContentError::CutShort, LeftOut::Nothing);
                    self.first_fault.get_or_insert((end, ContentError::CutShort));
                    return Ok(());
                }
                Some((_, Token::Close)) => {
                    self.game.draft.end_main_line();
                    self.game.draft.back_to(self.open.pop().unwrap_or(0));
                    if self.open.is_empty() {
                        return Ok(());
                    }
                    Ok(())
                }
                Some((_, token)) => {
                    if token != Token::Node {
                        self.lexer = before;
                    }
                    self.collect(&mut entries).and_then(|()| self.node(&mut entries))
                }
            };
            match done {
                Ok(()) => {}
                Err(
                    fault @ (
                        _,
                        ContentError::Limit(_)
                        | ContentError::Size(_)
                        | ContentError::NotSquare { .. },
                    ),
                )
                | Err(
                    fault @ (
                        _,
                        ContentError::Expected(Expected::Size, _) | ContentError::OtherGame(_),
                    ),
                ) => {
                    return Err(fault);
                }
                Err((text, cause)) => {
                    self.input.warn(text, cause.clone(), LeftOut::Branch);
                    self.first_fault.get_or_insert((text, cause));
                    self.lexer.skip_to_close(1);
                }
            }
        }
    }

    /// Whether the variation just opened is really another game, after one that was cut short.
    /// A variation may name players, but not after moves that other players have made.
    fn is_next_game(&self) -> bool {
        let mut names = self.lexer.first_names();
        let renames = self.game.draft.depth() > 0
            && self.heading.has_players()
            && names.any(|name| name == "PB" || name == "PW");
        renames || (self.has_size || self.game.has_steps()) && self.lexer.opens_a_game()
    }

    /// Takes the values of one node.
    fn collect(&mut self, entries: &mut Vec<Entry<'a>>) -> Result<(), Fault<'a>> {
        entries.clear();
        let mut strayed = false;
        loop {
            let mut ahead = self.lexer.clone();
            match ahead.next() {
                Some((text, token)) if let Some(name) = token.name() => {
                    if ahead.unclosed {
                        self.input.warn(text, ContentError::Unclosed, LeftOut::Nothing);
                    }
                    entries.push((name, text));
                    ReadLimit::Values.check(entries.len()).map_err(|cause| (text, cause))?;
                }
                Some((_, Token::Stray)) if strayed => {}
                Some((text, Token::Stray)) => {
                    strayed = true;
                    let rest = &self.lexer.rest[scan::offset(self.lexer.rest, text)..];
                    self.input.warn(text, ContentError::Stray(excerpt(rest)), LeftOut::Item);
                }
                _ => return Ok(()),
            }
            self.lexer = ahead;
        }
    }

    fn node(&mut self, entries: &mut [Entry<'a>]) -> Result<(), Fault<'a>> {
        // The order within a node means nothing, except to writers that put a whole game in one.
        let in_order = entries.iter().filter(|(name, _)| is_move(name)).count() > 1;
        entries.sort_by_key(|(name, _)| match &**name {
            "GM" | "EV" => 0,
            "SZ" => 1,
            "AB" | "AW" | "AE" => 2,
            "PL" => 3,
            _ if is_move(name) || in_order => 4,
            _ if CAPTIONS.contains(&&**name) => 5,
            _ => 6,
        });
        for property in entries.chunk_by(|one, next| one.0 == next.0) {
            let (name, mut unknown) = (&*property[0].0, Vec::new());
            for &(_, value) in property {
                match self.value(name, value, &mut unknown) {
                    // A move or a stone that is left out would change all that follows.
                    Err(cause) if is_essential(name, &cause) => return Err((value, cause)),
                    Err(cause) => self.input.warn(value, cause, LeftOut::Item),
                    Ok(()) => {}
                }
            }
            if !unknown.is_empty() {
                let kept = Property { name: name.into(), values: unknown };
                self.game.property(kept).map_err(|cause| (property[0].1, cause))?;
            }
        }
        Ok(())
    }

    /// Acts on one value of a property. What the record has no other place for goes to `unknown`.
    fn value(
        &mut self,
        name: &str,
        value: &'a str,
        unknown: &mut Vec<PropertyValue>,
    ) -> Result<(), ContentError> {
        let other_game = match name {
            "GM" => other_games::by_sgf_number(value),
            "EV" if self.game_number.is_none() => other_games::by_name(value),
            _ => None,
        };
        other_game.map_or(Ok(()), |game| Err(ContentError::OtherGame(game)))?;
        match name {
            "GM" => self.game_number = scan::number(value),
            // These describe the file, and an export has its own.
            "FF" | "CA" | "AP" => {}
            "SZ" => self.resize(value)?,
            "B" => self.play(Colour::Black, value)?,
            "W" => self.play(Colour::White, value)?,
            "AB" => self.set_up(Some(Colour::Black), value)?,
            "AW" => self.set_up(Some(Colour::White), value)?,
            "AE" => self.set_up(None, value)?,
            "PL" => self.give_turn(value)?,
            "C" => self.game.comment(&comment(value)),
            "LB" => {
                let (point, text) =
                    split(value).ok_or_else(|| ContentError::unlike("hh:A", value))?;
                self.game.label(self.point(point)?, unescape(text))?;
            }
            _ if let Some(&(_, mark)) = MARKS.iter().find(|mark| mark.0 == name) => {
                self.points(value)?.into_iter().try_for_each(|at| self.game.mark(at, mark))?;
            }
            _ if self.heading.take(name, value) => {}
            _ => {
                if CAPTIONS.contains(&name) {
                    self.game.comment(&comment(value));
                }
                let points = self.points_in(name, value).filter(|points| !points.is_empty());
                unknown
                    .extend(points.unwrap_or_else(|| vec![PropertyValue::Text(spelling(value))]));
            }
        }
        Ok(())
    }

    fn points_in(&self, name: &str, value: &str) -> Option<Vec<PropertyValue>> {
        if POINT_PAIRS.contains(&name) {
            let (from, to) = split(value)?;
            return Some(vec![PropertyValue::Pair(self.point(from).ok()?, self.point(to).ok()?)]);
        }
        let points = POINT_LISTS.contains(&name).then(|| self.points(value).ok())??;
        Some(points.into_iter().map(PropertyValue::Point).collect())
    }

    fn resize(&mut self, value: &str) -> Result<(), ContentError> {
        let size = scan::size(value)?;
        if size != self.game.size() {
            if self.game.has_steps() || self.game.draft.board().stones().next().is_some() {
                return Err(ContentError::Resized);
            }
            let comment = std::mem::take(&mut self.game.draft.note_mut().comment);
            self.game = Builder::new(size);
            self.game.comment(&comment);
        }
        self.has_size = true;
        Ok(())
    }

    fn point(&self, value: &str) -> Result<Point, ContentError> {
        let mut letters = scan::trim(value).chars().map(scan::column);
        match (letters.next(), letters.next(), letters.next()) {
            (Some(Some(x)), Some(Some(y)), None) => self.game.point(x as isize, y as isize, value),
            _ => Err(ContentError::unlike("hh", value)),
        }
    }

    /// One point, or the rectangle `aa:cc`.
    fn points(&self, value: &str) -> Result<Vec<Point>, ContentError> {
        if scan::trim(value).is_empty() {
            return Ok(Vec::new());
        }
        let (from, to) = split(value).unwrap_or((value, value));
        let (from, to) = (self.point(from)?, self.point(to)?);
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        let column = |x| between(from.row(), to.row()).filter_map(move |row| Point::new(x, row));
        Ok(between(from.column(), to.column()).flat_map(column).collect())
    }

    fn play(&mut self, colour: Colour, value: &str) -> Result<(), ContentError> {
        let passes = scan::is(value, "") || scan::is(value, "tt") && self.game.size().get() <= 19;
        let action = if passes { Action::Pass } else { Action::Place(self.point(value)?) };
        self.game.push_as(colour, action, (self.input.location(value), &mut self.input.warnings))
    }

    /// Whether stones that are set up now belong to the start of the game, and so to every branch.
    fn is_at_start(&self) -> bool {
        self.open.len() == 1 && !self.game.has_steps()
    }

    fn set_up(&mut self, stone: Option<Colour>, value: &str) -> Result<(), ContentError> {
        let (points, is_at_start) = (self.points(value)?, self.is_at_start());
        if let Some(board) = self.game.draft.start_board_mut().filter(|_| is_at_start) {
            points.into_iter().for_each(|point| board.set(point, stone));
            return Ok(());
        }
        self.begin_set_up()?;
        points.into_iter().try_for_each(|point| self.game.arrange(point, stone))
    }

    /// A set-up that opens a variation is a step of its own, even just after another.
    fn begin_set_up(&mut self) -> Result<(), ContentError> {
        let opens_variation = self.open.last() == Some(&self.game.draft.depth());
        if opens_variation || !self.game.draft.is_setting_up() {
            self.game.push(Action::SetUp(self.game.draft.turn()))?;
        }
        Ok(())
    }

    fn give_turn(&mut self, value: &str) -> Result<(), ContentError> {
        let colour = match scan::trim(value).chars().next().map(scan::fold) {
            Some('b' | '1') => Colour::Black,
            Some('w' | '2') => Colour::White,
            _ => return Err(ContentError::expected(Expected::Colour, value)),
        };
        let is_at_start = self.is_at_start();
        if is_at_start && self.game.draft.can_change_start() {
            self.game.draft.set_first_turn(colour);
            self.has_opener = true;
        } else if colour != self.game.draft.turn() {
            self.begin_set_up()?;
            self.game.draft.give_turn(colour)?;
        }
        Ok(())
    }

    /// `start` is where the game begins in the text.
    fn finish(mut self, start: &str) -> Result<Record, ReadError> {
        if !self.has_opener {
            self.game.guess_opener(self.input, start);
        }
        let record =
            offers::take_in(self.heading.record(self.input, |rule| self.game.finish(rule)));
        let signs = SgfSigns {
            replays_a_point: matches!(
                self.first_fault,
                Some((_, ContentError::Illegal(ActionError::Occupied(_))))
            ),
            names_its_size: self.has_size,
        };
        let is_gomoku = matches!(self.game_number, Some(4 | 5))
            || self.has_size && record.game.start().size() == Size::DEFAULT;
        if !is_gomoku && other_games::is_go(&record, &signs) {
            return Err(self.input.fail(start, ContentError::OtherGame("Go".into())));
        }
        Ok(record)
    }
}

fn is_essential(name: &str, cause: &ContentError) -> bool {
    matches!(name, "B" | "W" | "AB" | "AW" | "AE" | "SZ")
        || matches!(cause, ContentError::Limit(_) | ContentError::OtherGame(_))
}

/// The value as the file spells it, unless that holds only between full-width or lost brackets.
fn spelling(value: &str) -> String {
    if is_one_value(value) { value.into() } else { escape(&unescape(value)) }
}

/// The two parts of a value such as `hh:A`.
fn split(value: &str) -> Option<(&str, &str)> {
    value.split_once(scan::sign(':'))
}
