//! What the properties of one SGF node do to the game that is being read.
//!
//! `B` and `W` are moves. `AB`, `AW` and `AE` *set up* a position by adding black stones, adding
//! white stones and emptying points, and `PL` says who moves next. `SZ` is the board's size, `C` a
//! comment and `LB` a label. A property with no place in a record is *kept* as it is in the note.

use std::borrow::Cow;

use gomoku_rules::{Action, Colour, Point, Property, PropertyValue, Size};

use super::game_info::GameInfo;
use super::lexer::{escape, is_one_value, unescape};
use super::properties::{MARKS, comment_text, is_caption, is_move, is_set_up, is_tt_a_pass};
use crate::reading::{Input, RecordBuilder, other_games};
use crate::record::OFFERS_PROPERTY;
use crate::{ContentError, Expected, LeftOut, scan};

// These properties are only kept, but their values are points, which must turn with the board.
const POINT_LISTS: [&str; 6] = ["SL", "DD", "VW", "TB", "TW", OFFERS_PROPERTY];
const POINT_PAIRS: [&str; 2] = ["AR", "LN"];

/// One value of one property.
pub struct NamedValue<'a> {
    /// The property's name, in capitals.
    pub name: Cow<'a, str>,
    /// The value as the file spells it.
    pub value: &'a str,
}

/// What is wrong with a slice of the file.
#[derive(Clone)]
pub struct LocatedError<'a> {
    pub text: &'a str,
    pub cause: ContentError,
}

/// A game, and all else that its nodes have said so far.
pub struct PartialGame<'a> {
    pub builder: RecordBuilder,
    pub info: GameInfo<'a>,
    /// The depth at which each round bracket that is open began. The first is the game's own.
    pub bracket_depths: Vec<usize>,
    /// The value of `GM`, which says what game this is.
    pub game_number: Option<usize>,
    /// Whether `SZ` has given the board's size.
    pub has_size: bool,
    /// Whether `PL` has said who begins.
    pub has_first_turn: bool,
}

impl<'a> PartialGame<'a> {
    /// The board has this `size` unless the game gives another.
    pub fn new(size: Size) -> Self {
        Self {
            builder: RecordBuilder::new(size),
            info: GameInfo::default(),
            bracket_depths: Vec::new(),
            game_number: None,
            has_size: false,
            has_first_turn: false,
        }
    }

    /// Acts on the values of one node. A bad value is left out with a warning, unless that would
    /// change all that follows it.
    pub fn read_node(
        &mut self,
        values: &mut [NamedValue<'a>],
        input: &mut Input,
    ) -> Result<(), LocatedError<'a>> {
        sort_for_reading(values);
        for property in values.chunk_by(|one, next| one.name == next.name) {
            let name = property[0].name.as_ref();
            let mut kept = Vec::new();
            for &NamedValue { value, .. } in property {
                let Err(cause) = self.read_value(name, value, &mut kept, input) else {
                    continue;
                };
                if is_essential(name, &cause) {
                    return Err(LocatedError { text: value, cause });
                }
                input.warn(value, cause, LeftOut::Item);
            }
            if !kept.is_empty() {
                let added = self.builder.add_property(Property { name: name.into(), values: kept });
                added.map_err(|cause| LocatedError { text: property[0].value, cause })?;
            }
        }
        Ok(())
    }

    /// Acts on one value. If a record has no other place for it, it is added to `kept`.
    fn read_value(
        &mut self,
        name: &str,
        value: &'a str,
        kept: &mut Vec<PropertyValue>,
        input: &mut Input,
    ) -> Result<(), ContentError> {
        self.check_is_our_game(name, value)?;
        match name {
            "GM" => self.game_number = scan::number(value),
            // The file's SGF version, encoding and program are dropped, as an export writes its
            // own.
            "FF" | "CA" | "AP" => {}
            "SZ" => self.resize(value)?,
            "B" => self.play(Colour::Black, value, input)?,
            "W" => self.play(Colour::White, value, input)?,
            "AB" => self.set_up(Some(Colour::Black), value)?,
            "AW" => self.set_up(Some(Colour::White), value)?,
            "AE" => self.set_up(None, value)?,
            "PL" => self.give_turn(value)?,
            "C" => self.builder.add_comment(&comment_text(value)),
            "LB" => self.add_label(value)?,
            _ => self.read_other_value(name, value, kept)?,
        }
        Ok(())
    }

    /// Acts on a mark or on game info, such as a player's name, and keeps any other value.
    fn read_other_value(
        &mut self,
        name: &str,
        value: &'a str,
        kept: &mut Vec<PropertyValue>,
    ) -> Result<(), ContentError> {
        if let Some(&(_, mark)) = MARKS.iter().find(|(mark_name, _)| *mark_name == name) {
            for point in self.parse_points(value)? {
                self.builder.add_mark(point, mark)?;
            }
        } else if let Some(slot) = self.info.empty_slot(name) {
            *slot = Some(value);
        } else {
            if is_caption(name) {
                self.builder.add_comment(&comment_text(value));
            }
            kept.extend(self.values_to_keep(name, value));
        }
        Ok(())
    }

    /// Fails if this value shows that the file holds another game, such as Hex.
    fn check_is_our_game(&self, name: &str, value: &str) -> Result<(), ContentError> {
        let other_game = match name {
            "GM" => other_games::by_sgf_number(value),
            "EV" if self.game_number.is_none() => other_games::by_name(value),
            _ => None,
        };
        match other_game {
            Some(game) => Err(ContentError::OtherGame(game)),
            None => Ok(()),
        }
    }

    /// `value` as points where the property has those, and otherwise as text.
    fn values_to_keep(&self, name: &str, value: &str) -> Vec<PropertyValue> {
        if POINT_PAIRS.contains(&name)
            && let Some((from, to)) = scan::split_once(value, ':')
            && let (Ok(from), Ok(to)) = (self.parse_point(from), self.parse_point(to))
        {
            return vec![PropertyValue::Pair(from, to)];
        }
        if POINT_LISTS.contains(&name)
            && let Ok(points) = self.parse_points(value)
            && !points.is_empty()
        {
            return points.into_iter().map(PropertyValue::Point).collect();
        }
        // A value that was read from full-width brackets, or that had lost one, may not be safe
        // between plain brackets. It is then escaped afresh.
        let text = if is_one_value(value) { value.into() } else { escape(&unescape(value)) };
        vec![PropertyValue::Text(text)]
    }

    /// Acts on `SZ`. Another size starts the game afresh, which fails once it has a stone or a
    /// step.
    fn resize(&mut self, value: &str) -> Result<(), ContentError> {
        let size = scan::size(value)?;
        if size != self.builder.size() {
            if self.builder.has_steps() || self.builder.game.board().stones().next().is_some() {
                return Err(ContentError::Resized);
            }
            let comment = std::mem::take(&mut self.builder.game.note_mut().comment);
            self.builder = RecordBuilder::new(size);
            self.builder.add_comment(&comment);
        }
        self.has_size = true;
        Ok(())
    }

    /// The point that two letters name.
    fn parse_point(&self, value: &str) -> Result<Point, ContentError> {
        let mut letters = scan::trim(value).chars();
        let x = letters.next().and_then(scan::column);
        let y = letters.next().and_then(scan::column);
        match (x, y, letters.next()) {
            (Some(x), Some(y), None) => self.builder.point(x as isize, y as isize, value),
            _ => Err(ContentError::expected_like("hh", value)),
        }
    }

    /// The points of a value that is empty, one point, or a rectangle such as `aa:cc`.
    fn parse_points(&self, value: &str) -> Result<Vec<Point>, ContentError> {
        if scan::trim(value).is_empty() {
            return Ok(Vec::new());
        }
        let (from, to) = scan::split_once(value, ':').unwrap_or((value, value));
        let from = self.parse_point(from)?;
        let to = self.parse_point(to)?;
        let between = |one: usize, other: usize| one.min(other)..=one.max(other);
        let mut points = Vec::new();
        for column in between(from.column(), to.column()) {
            points.extend(between(from.row(), to.row()).filter_map(|row| Point::new(column, row)));
        }
        Ok(points)
    }

    fn play(&mut self, colour: Colour, value: &str, input: &mut Input) -> Result<(), ContentError> {
        let is_old_pass = scan::equals(value, "tt") && is_tt_a_pass(self.builder.size());
        let is_pass = is_old_pass || scan::trim(value).is_empty();
        let action = if is_pass { Action::Pass } else { Action::Place(self.parse_point(value)?) };
        self.builder.push_as(colour, action, input, value)
    }

    fn add_label(&mut self, value: &str) -> Result<(), ContentError> {
        let Some((point, text)) = scan::split_once(value, ':') else {
            return Err(ContentError::expected_like("hh:A", value));
        };
        self.builder.add_label(self.parse_point(point)?, unescape(text))
    }

    /// Whether stones that are set up now belong to the start of the game, and so to every branch.
    fn is_at_start(&self) -> bool {
        self.bracket_depths.len() == 1 && !self.builder.has_steps()
    }

    /// Puts `stone` on the points of `value`, or empties them if it is `None`.
    fn set_up(&mut self, stone: Option<Colour>, value: &str) -> Result<(), ContentError> {
        let points = self.parse_points(value)?;
        if self.is_at_start()
            && let Some(board) = self.builder.game.start_board_mut()
        {
            for point in points {
                board.set(point, stone);
            }
            return Ok(());
        }
        self.begin_set_up()?;
        for point in points {
            self.builder.arrange(point, stone)?;
        }
        Ok(())
    }

    /// Makes the current step a set-up. A set-up that opens a variation gets a step of its own,
    /// even if the step before it is a set-up too.
    fn begin_set_up(&mut self) -> Result<(), ContentError> {
        let game = &self.builder.game;
        let opens_variation = self.bracket_depths.last() == Some(&game.depth());
        if opens_variation || !game.is_setting_up() {
            self.builder.push(Action::SetUp(game.turn()))?;
        }
        Ok(())
    }

    /// Acts on `PL`, whose value is `B` or `1` for Black, and `W` or `2` for White.
    fn give_turn(&mut self, value: &str) -> Result<(), ContentError> {
        let colour = match scan::trim(value).chars().next().map(scan::to_lower_ascii) {
            Some('b' | '1') => Colour::Black,
            Some('w' | '2') => Colour::White,
            _ => return Err(ContentError::expected(Expected::Colour, value)),
        };
        if self.is_at_start() {
            self.builder.game.set_first_turn(colour);
            self.has_first_turn = true;
        } else if colour != self.builder.game.turn() {
            self.begin_set_up()?;
            self.builder.game.give_turn(colour)?;
        }
        Ok(())
    }
}

/// Puts first what the rest of a node depends on: which game it is, the board, the stones, the
/// move.
///
/// The order within a node means nothing in SGF. But some writers put a whole game into one node,
/// and then each comment must stay behind its move.
fn sort_for_reading(values: &mut [NamedValue]) {
    let has_several_moves = values.iter().filter(|value| is_move(&value.name)).count() > 1;
    values.sort_by_key(|value| match value.name.as_ref() {
        "GM" | "EV" => 0,
        "SZ" => 1,
        "AB" | "AW" | "AE" => 2,
        "PL" => 3,
        "B" | "W" => 4,
        _ if has_several_moves => 4,
        name if is_caption(name) => 5,
        _ => 6,
    });
}

/// Whether reading cannot go on past this fault in a value of the property `name`.
fn is_essential(name: &str, cause: &ContentError) -> bool {
    let changes_board = is_move(name) || is_set_up(name) || name == "SZ";
    changes_board || matches!(cause, ContentError::Limit(_) | ContentError::OtherGame(_))
}
