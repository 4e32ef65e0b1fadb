//! PlayOK's text: `[Tag "value"]` lines, then numbered pairs. Its tags and result name seats, not
//! colours, and the choice of colour is among the moves.

use super::builder::Builder;
use super::error::{LeftOut, excerpt};
use super::input::Input;
use super::scan::{self, Token};
use super::{Cause, Details, Limit, ReadError, Record, Verdict};
use crate::game::{Action, Colour, OpeningRule, Rule, Seat, Size};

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
                    match Limit::Values.check(tags.0.len() + 1) {
                        Ok(()) => tags.0.push((name, value)),
                        Err(cause) => fault = fault.or(Some(input.fail(name, cause))),
                    }
                    input.rest = rest;
                }
                None => {
                    let line = input.take(input.rest.find('\n').unwrap_or(input.rest.len()));
                    fault = fault.or(Some(input.fail(line, Cause::unlike("[Tag \"…\"]", line))));
                }
            }
        }
        fault.map_or(Ok(tags), Err)
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|tag| scan::is(tag.0, name)).map(|tag| tag.1)
    }

    fn text(&self, name: &str) -> String {
        scan::field(self.get(name).unwrap_or_default())
    }
}

pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let tags = Tags::read(input);
    let moves = input.take(find(input.rest).unwrap_or(input.rest.len()));
    let tags = tags?;
    let size = tags.get("gametype").map(|it| board(it).map_err(|why| input.fail(it, why)));
    let choice_after = stones_before_choice(moves).filter(|stones| matches!(stones, 3 | 5));
    let opening = choice_after.map_or(OpeningRule::Free, |_| OpeningRule::Swap2);
    let mut game = Builder::opened(size.transpose()?.unwrap_or(Size::DEFAULT), opening);

    // Every token fills a slot, and the slots alternate between the seats.
    let (mut slots, mut swapped, mut score) = (0_usize, None, None);
    let mut tokens = scan::tokens(moves);
    for (word, token) in tokens.by_ref() {
        let done = match (token, chosen(word)) {
            (Token::Score(verdict), _) => {
                score = Some(verdict);
                break;
            }
            (Token::Number(number), _) if slots % 2 == 0 && number == slots / 2 + 1 => continue,
            (Token::Number(number), _) => Err(Cause::MoveNumber { number, moves: slots }),
            (Token::Point(point), _) if choice_after == Some(5) && game.draft.depth() == 3 => {
                game.push(Action::Waive).and_then(|()| game.push(Action::Place(point)))
            }
            (Token::Point(point), _) => game.push(Action::Place(point)),
            (Token::Dashes, _) => Ok(()),
            (Token::Word, Some(colour)) if choice_after.is_some() => {
                game.push(Action::Choose(colour))
            }
            (Token::Word, Some(colour)) => {
                swapped = Some((slots % 2 == 0) != (colour == Colour::Black));
                Ok(())
            }
            (Token::Word, None) => Err(Cause::no_point(word)),
        };
        done.map_err(|cause| input.fail(word, cause))?;
        slots += 1;
    }
    if let Some((word, _)) = tokens.next() {
        let rest = &moves[scan::offset(moves, word)..];
        input.warn(rest, Cause::Stray(excerpt(rest)), LeftOut::Item);
    } else if score.is_none() && !scan::trim(moves).ends_with(scan::sign('*')) {
        input.cut_short(moves);
    }

    let tagged = tags.get("result").and_then(|result| match scan::tokens(result).next()? {
        (_, Token::Score(verdict)) => Some(verdict),
        _ => None,
    });
    let (mut names, mut result) = (["black", "white"].map(|it| tags.text(it)), score.or(tagged));
    let mut ranks = ["blackelo", "whiteelo"].map(|it| tags.text(it));
    let record = game.finish(Some(Rule::Standard));
    // Under a rule that we do not know, only the seats can show the swap.
    if swapped == Some(true) {
        names.reverse();
        ranks.reverse();
    }
    if let Some(Verdict::Win(winner)) = &mut result
        && swapped.unwrap_or(record.game.state().seat(Colour::Black) == Seat::Second)
    {
        *winner = !*winner;
    }
    let [event, round, site, date] = ["event", "round", "site", "date"].map(|it| tags.text(it));
    let details = Details { event, round, site, date, ranks, ..Details::default() };
    Ok(Record { details, result, ..record }.with_names(&names[0], &names[1]))
}

fn chosen(word: &str) -> Option<Colour> {
    Colour::BOTH.into_iter().find(|colour| scan::is(word, &colour.to_string()))
}

fn stones_before_choice(moves: &str) -> Option<usize> {
    let mut stones = 0;
    scan::tokens(moves).take(16).find_map(|(word, token)| {
        stones += usize::from(matches!(token, Token::Point(_)));
        chosen(word).map(|_| stones)
    })
}

/// The size in `61,15`.
fn board(game_type: &str) -> Result<Size, Cause> {
    let mut fields = game_type.split(scan::sign(','));
    if !fields.next().and_then(scan::number).is_some_and(|number| GOMOKU.contains(&number)) {
        return Err(Cause::OtherGame(format!("PlayOK's game {}", excerpt(game_type))));
    }
    fields.next_back().map_or(Ok(Size::DEFAULT), scan::size)
}
