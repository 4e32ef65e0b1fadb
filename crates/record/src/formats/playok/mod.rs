//! Tagged text, as in chess. The site PlayOK writes it, and so do clubs.
//!
//! ```text
//! [Black "Bo"]
//! [White "Ann"]
//! [GameType "61,15"]
//!
//! 1. h8 i9 2. j10 black 1-0
//! ```
//!
//! Where a choice of colour is among the moves, as here, `Black`, `White` and the result name the
//! first seat and the second, and not the colours that they end with.

mod move_text;
mod tags;

use std::time::{Duration, SystemTime};

use gomoku_rules::{Colour, Rule, Seat, Size, TimeControl};
use move_text::MoveText;
use tags::Tags;
pub use tags::find_start;

use crate::error::excerpt;
use crate::reading::Input;
use crate::{
    ContentError, Details, Expected, GameResult, LeftOut, Period, ReadError, Record, scan,
};

/// PlayOK's numbers for Gomoku, without Swap2 and with it.
const GOMOKU_GAME_TYPES: [usize; 2] = [60, 61];

/// Takes the next game from `input`, with its tags, and reads it.
pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    // An error in the tags is returned only after the moves have been taken from the input, so that
    // the next game starts in its proper place.
    let tags = Tags::read(input);
    let text = input.take_until(find_start);
    let mut tags = tags?;

    let game_type = tags.take(&["gametype"]);
    let size = read_size(input, game_type, tags.take(&["size", "boardsize"]))?;
    let moves = MoveText::read(input, text, size)?;

    let rules = tags.take_text(&["rule", "rules", "ruleset", "variant"]);
    let (named_rule, variant) = scan::rule_and_variant(&rules);
    let details = Details { rules: variant.into(), ..take_details(&mut tags) };
    let is_from_playok = game_type.is_some() || scan::equals(&details.site, "playok");

    // PlayOK ends every game with its result, or with `*`. People often leave that out.
    let has_end = moves.score.is_some() || scan::trim(text).ends_with(scan::any_form_of('*'));
    if !has_end && (is_from_playok || !moves.builder.has_steps()) {
        input.warn_cut_short(text);
    }

    // PlayOK's own games name no rule, and are won by exactly five.
    let rule = named_rule.or(is_from_playok.then_some(Rule::Standard));
    let black = tags.take_text(&["black"]);
    let white = tags.take_text(&["white"]);
    let mut record = moves.builder.finish(rule).with_names(&black, &white);
    record.title = tags.take_text(&["title"]);
    record.clock = tags.take_if_understood("timecontrol", parse_clock);
    if is_from_playok {
        record.started = tags.take_if_understood("time", |time| parse_moment(&details.date, time));
    }
    record.details = details;
    let tagged_result = tags.take(&["result"]).and_then(|value| read_result(input, value));
    record.stated_result = moves.score.or(tagged_result);
    tags.warn_of_the_rest(input);

    follow_swap(&mut record, moves.is_swapped_without_rule);
    Ok(record)
}

fn take_details(tags: &mut Tags) -> Details {
    let black_rank = tags.take_text(&["blackelo", "blackrank"]);
    let white_rank = tags.take_text(&["whiteelo", "whiterank"]);
    Details {
        event: tags.take_text(&["event"]),
        round: tags.take_text(&["round"]),
        site: tags.take_text(&["site"]),
        date: tags.take_text(&["date"]),
        ranks: [black_rank, white_rank],
        ..Details::default()
    }
}

/// Corrects the result after a swap of colours, since the file's "Black" means the first seat. If
/// the game has no step for the swap, the players are also made to change seats, so that each has
/// the right colour.
fn follow_swap(record: &mut Record, is_swapped_without_rule: bool) {
    if is_swapped_without_rule {
        record.swap_seats();
    }
    let is_swapped_by_rule = record.game.state().seat(Colour::Black) == Seat::Second;
    if let Some(GameResult::Win(winner)) = record.stated_result
        && (is_swapped_by_rule || is_swapped_without_rule)
    {
        record.stated_result = Some(GameResult::Win(!winner));
    }
}

/// The size that the tag `GameType` gives, or else the tag `Size`.
fn read_size(
    input: &Input,
    game_type: Option<&str>,
    size: Option<&str>,
) -> Result<Size, ReadError> {
    if let Some(value) = game_type {
        size_of_game_type(value).map_err(|cause| input.error_at(value, cause))
    } else if let Some(value) = size {
        scan::size(value).map_err(|cause| input.error_at(value, cause))
    } else {
        Ok(Size::DEFAULT)
    }
}

/// The size in a game type such as `61,15`.
fn size_of_game_type(game_type: &str) -> Result<Size, ContentError> {
    let mut fields = game_type.split(scan::any_form_of(','));
    let number = fields.next().and_then(scan::number);
    if !number.is_some_and(|number| GOMOKU_GAME_TYPES.contains(&number)) {
        return Err(ContentError::OtherGame(format!("PlayOK's game {}", excerpt(game_type))));
    }
    // The size is the last field, if there is more than one.
    fields.next_back().map_or(Ok(Size::DEFAULT), scan::size)
}

fn read_result(input: &mut Input, value: &str) -> Option<GameResult> {
    if let Some((result, _)) = scan::score(value) {
        return Some(result);
    }
    let is_unfinished = scan::equals(value, "*");
    if !is_unfinished {
        input.warn(value, ContentError::expected(Expected::Result, value), LeftOut::Item);
    }
    None
}

/// The moment of a game's `Date` and `Time` tags. The file names no time zone, so the time is taken
/// as UTC, which keeps its digits as they are.
fn parse_moment(date: &str, time: &str) -> Option<SystemTime> {
    let [year, month, day] = Period::within(date)?.year_month_day();
    let text = format!("{year:04}-{month:02}-{day:02}T{}Z", scan::trim(time));
    let timestamp: jiff::Timestamp = text.parse().ok()?;
    timestamp.try_into().ok()
}

/// Parses `420` or `420+5`, which are seconds.
fn parse_clock(text: &str) -> Option<TimeControl> {
    let (total, increment) = scan::split_once(text, '+').unwrap_or((text, "0"));
    Some(TimeControl::Game { total: parse_seconds(total)?, increment: parse_seconds(increment)? })
}

fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds = u32::try_from(scan::number(text)?).ok()?;
    Some(Duration::from_secs(seconds.into()))
}
