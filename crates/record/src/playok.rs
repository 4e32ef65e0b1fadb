//! Tagged text, as in chess: `[Tag "value"]` lines, then numbered pairs. PlayOK writes it, and so do
//! clubs. Where the choice of colour is among the moves, the tags and the result name seats, not colours.

use std::time::{Duration, SystemTime};

use gomoku_rules::{Action, Colour, OpeningRule, Rule, Seat, Size, TimeControl};

use super::builder::Builder;
use super::error::{Expected, LeftOut, excerpt};
use super::input::Input;
use super::scan::{self, Token};
use super::{ContentError, Details, GameResult, Period, ReadError, ReadLimit, Record, moves};

/// PlayOK's numbers for Gomoku, without Swap2 and with it.
const GOMOKU: [usize; 2] = [60, 61];

/// Splits what follows a `[` into a tag's name and the text after its opening quote.
fn tag_start(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = scan::span(text.trim_start_matches(scan::is_space), scan::is_letter);
    Some((name, scan::strip(rest, "\"").filter(|_| !name.is_empty())?))
}

pub fn find(text: &str) -> Option<usize> {
    scan::find(text, '[', |rest| tag_start(rest).is_some())
}

/// The name and value of the tag at the start of `text`, and what follows it.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = tag_start(scan::strip(text, "[")?)?;
    let mut line = rest.char_indices().take_while(|&(_, c)| c != '\n');
    line.find_map(|(at, c)| {
        let after = Some(&rest[at + c.len_utf8()..]).filter(|_| scan::narrow(c) == '"')?;
        Some((name, &rest[..at], scan::strip(after, "]")?))
    })
}

/// The tags that have not been taken yet.
struct Tags<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Tags<'a> {
    /// Takes all of one game's tags, even past a bad one.
    fn read(input: &mut Input<'a>) -> Result<Self, ReadError> {
        let (mut tags, mut fault) = (Self(Vec::new()), None);
        while scan::strip(input.rest, "[").is_some() {
            input.rest = input.rest.trim_start_matches(scan::is_space);
            match tag(input.rest) {
                // The first tag again begins another game.
                Some((name, ..)) if tags.0.first().is_some_and(|tag| tag.0 == name) => break,
                Some((name, value, rest)) => {
                    match ReadLimit::Values.check(tags.0.len() + 1) {
                        Ok(()) => tags.0.push((name, value)),
                        Err(cause) => fault = fault.or(Some(input.fail(name, cause))),
                    }
                    input.rest = rest;
                }
                None => {
                    let line = input.take(input.rest.find('\n').unwrap_or(input.rest.len()));
                    fault =
                        fault.or(Some(input.fail(line, ContentError::unlike("[Tag \"…\"]", line))));
                }
            }
        }
        fault.map_or(Ok(tags), Err)
    }

    /// Takes the value of the first tag with one of these names, unless it says nothing.
    fn take(&mut self, names: &[&str]) -> Option<&'a str> {
        let place = self.0.iter().position(|tag| names.iter().any(|name| scan::is(tag.0, name)))?;
        Some(self.0.remove(place).1).filter(|value| !scan::field(value).is_empty())
    }

    fn text(&mut self, names: &[&str]) -> String {
        scan::field(self.take(names).unwrap_or_default())
    }

    /// Takes a tag only if `read` understands its value.
    fn understand<T>(&mut self, name: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = read(self.0.iter().find(|tag| scan::is(tag.0, name))?.1)?;
        self.take(&[name]);
        Some(value)
    }
}

/// A game's moves, as they have been read so far.
struct Sheet {
    game: Builder,
    /// The stones on the board when a colour is chosen under Swap2.
    choice_after: Option<usize>,
    /// Every token fills a slot, and the slots alternate between the seats.
    slots: usize,
    /// Under a rule that we do not know, only the seats can show the swap.
    swapped: Option<bool>,
    score: Option<GameResult>,
}

impl Sheet {
    fn read(input: &mut Input, text: &str, size: Size) -> Result<Self, ReadError> {
        let choice_after = stones_before_choice(text).filter(|stones| matches!(stones, 3 | 5));
        let opening = choice_after.map_or(OpeningRule::Free, |_| OpeningRule::Swap2);
        let game = Builder::opened(size, opening);
        let mut sheet = Self { game, choice_after, slots: 0, swapped: None, score: None };
        for (moves, comment) in stretches(text) {
            moves::doubt_brackets(input, moves);
            for (word, token) in scan::tokens(moves) {
                if sheet.score.is_some() {
                    input.skip(&text[scan::offset(text, word)..]);
                    return Ok(sheet);
                }
                sheet.take(word, token).map_err(|cause| input.fail(word, cause))?;
            }
            sheet.game.comment(scan::trim(comment));
        }
        Ok(sheet)
    }

    fn take(&mut self, word: &str, token: Token) -> Result<(), ContentError> {
        match (token, chosen(word)) {
            (Token::Score(verdict), _) => self.score = Some(verdict),
            // After a comment, the number of the pair is given again.
            (Token::Number(number), _) if number == self.slots / 2 + 1 => return Ok(()),
            (Token::Number(number), _) => {
                return Err(ContentError::MoveNumber { number, moves: self.slots });
            }
            (Token::Point(point), _) => {
                if self.choice_after == Some(5) && self.game.draft.depth() == 3 {
                    self.game.push(Action::Waive)?;
                }
                self.game.push(Action::Place(point))?;
            }
            (Token::Dashes, _) => {}
            (Token::Word, Some(colour)) if self.choice_after.is_some() => {
                self.game.push(Action::Choose(colour))?;
            }
            (Token::Word, Some(colour)) => {
                self.swapped = Some(self.slots.is_multiple_of(2) != (colour == Colour::Black));
            }
            (Token::Word, None) if moves::is_pass(word) => self.game.push(Action::Pass)?,
            (Token::Word, None) => return Err(ContentError::no_point(word)),
        }
        self.slots += 1;
        Ok(())
    }
}

/// The stretches of moves, each with the comment in braces that follows it.
fn stretches(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(scan::sign('}')).map(|part| part.split_once(scan::sign('{')).unwrap_or((part, "")))
}

pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let tags = Tags::read(input);
    let text = input.take(find(input.rest).unwrap_or(input.rest.len()));
    let mut tags = tags?;
    let game_type = tags.take(&["gametype"]);
    let size = match (game_type, tags.take(&["size", "boardsize"])) {
        (Some(game_type), _) => board(game_type).map_err(|why| input.fail(game_type, why))?,
        (None, Some(size)) => scan::size(size).map_err(|why| input.fail(size, why))?,
        (None, None) => Size::DEFAULT,
    };
    let Sheet { game, swapped, score, .. } = Sheet::read(input, text, size)?;

    let [event, round, site, date] = ["event", "round", "site", "date"].map(|it| tags.text(&[it]));
    let is_playok = game_type.is_some() || scan::is(&site, "playok");
    // PlayOK ends every game with its result. People often leave that out.
    let needs_result = is_playok || !game.has_steps();
    if needs_result && score.is_none() && !scan::trim(text).ends_with(scan::sign('*')) {
        input.cut_short(text);
    }
    let rules = tags.text(&["rule", "rules", "ruleset", "variant"]);
    let (rule, rules) = scan::rule_and_variant(&rules);
    let mut record = game.finish(rule.or(is_playok.then_some(Rule::Standard)));
    let tagged = tags.take(&["result"]).and_then(|it| tagged_result(input, it));
    record.stated_result = score.or(tagged);
    record.title = tags.text(&["title"]);
    record.started = tags.understand("time", |time| moment(&date, time).filter(|_| is_playok));
    record.clock = tags.understand("timecontrol", clock);

    let mut names = ["black", "white"].map(|it| tags.text(&[it]));
    let mut ranks = [["blackelo", "blackrank"], ["whiteelo", "whiterank"]].map(|it| tags.text(&it));
    if swapped == Some(true) {
        names.reverse();
        ranks.reverse();
    }
    if let Some(GameResult::Win(winner)) = &mut record.stated_result
        && swapped.unwrap_or(record.game.state().seat(Colour::Black) == Seat::Second)
    {
        *winner = !*winner;
    }
    for (name, _) in tags.0.into_iter().filter(|(_, value)| !scan::field(value).is_empty()) {
        input.warn_once(name, ContentError::UnknownField(excerpt(name)), LeftOut::Item);
    }
    let rules = rules.into();
    record.details = Details { event, round, site, date, rules, ranks, ..Details::default() };
    Ok(record.with_names(&names[0], &names[1]))
}

fn tagged_result(input: &mut Input, text: &str) -> Option<GameResult> {
    let verdict = scan::score(text).map(|(verdict, _)| verdict);
    if verdict.is_none() && !scan::is(text, "*") {
        input.warn(text, ContentError::expected(Expected::Result, text), LeftOut::Item);
    }
    verdict
}

/// The file names no time zone, and UTC keeps its digits as they are.
fn moment(date: &str, time: &str) -> Option<SystemTime> {
    let [year, month, day] = Period::within(date)?.year_month_day();
    let text = format!("{year:04}-{month:02}-{day:02}T{}Z", scan::trim(time));
    text.parse::<jiff::Timestamp>().ok()?.try_into().ok()
}

/// `420` or `420+5`, in seconds.
fn clock(text: &str) -> Option<TimeControl> {
    let seconds = |text| Some(Duration::from_secs(u32::try_from(scan::number(text)?).ok()?.into()));
    let (total, increment) = text.split_once(scan::sign('+')).unwrap_or((text, "0"));
    Some(TimeControl::Game { total: seconds(total)?, increment: seconds(increment)? })
}

fn chosen(word: &str) -> Option<Colour> {
    Colour::BOTH.into_iter().find(|colour| scan::is(word, &colour.to_string()))
}

fn stones_before_choice(text: &str) -> Option<usize> {
    let mut stones = 0;
    stretches(text).flat_map(|(moves, _)| scan::tokens(moves)).take(16).find_map(|(word, token)| {
        stones += usize::from(matches!(token, Token::Point(_)));
        chosen(word).map(|_| stones)
    })
}

/// The size in `61,15`.
fn board(game_type: &str) -> Result<Size, ContentError> {
    let mut fields = game_type.split(scan::sign(','));
    if !fields.next().and_then(scan::number).is_some_and(|number| GOMOKU.contains(&number)) {
        return Err(ContentError::OtherGame(format!("PlayOK's game {}", excerpt(game_type))));
    }
    fields.next_back().map_or(Ok(Size::DEFAULT), scan::size)
}
