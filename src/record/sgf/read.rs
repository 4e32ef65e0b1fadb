//! One SGF game into a record.

use super::MARKS;
use super::lexer::{Lexer, Name, Token, unescape};
use crate::game::{Action, Colour, Point, Rule, Size};
use crate::record::builder::Builder;
use crate::record::error::{LeftOut, Wanted, excerpt};
use crate::record::input::Input;
use crate::record::{Cause, Details, Limit, ReadError, Record, Verdict, scan};

/// The properties that describe the game as a whole.
const INFO: [&Name; 9] = [b"GN", b"PB", b"PW", b"EV", b"RO", b"PC", b"DT", b"RU", b"RE"];

/// A slice of the text, and what is wrong with it.
type Fault<'a> = (&'a str, Cause);

struct Reader<'a, 'i> {
    input: &'i mut Input<'a>,
    lexer: Lexer<'a>,
    game: Builder,
    info: [Option<&'a str>; INFO.len()],
    /// For each open variation, the depth at which it began.
    open: Vec<usize>,
    /// How many variations were open when stones were last set up. Only lines within the innermost
    /// of them start from those stones.
    set_up_in: usize,
    /// Whether the file has said who begins.
    has_opener: bool,
    /// The first branch that was left out.
    first_fault: Option<Fault<'a>>,
}

pub fn read(input: &mut Input) -> Result<Record, ReadError> {
    let mut reader = Reader {
        lexer: Lexer::new(input.rest),
        input,
        game: Builder::new(Size::DEFAULT),
        info: Default::default(),
        open: Vec::new(),
        set_up_in: 0,
        has_opener: false,
        first_fault: None,
    };
    let read = reader.tree();
    if read.is_err() {
        reader.lexer.skip_to_close(reader.open.len());
        reader.lexer.next();
    }
    reader.input.rest = reader.lexer.rest;
    // A game that faults have left with no move is not worth having.
    let emptied = reader.first_fault.take().filter(|_| !reader.game.has_steps());
    match read.err().or(emptied) {
        Some((text, cause)) => Err(reader.input.fail(text, cause)),
        None => Ok(reader.finish()),
    }
}

impl<'a> Reader<'a, '_> {
    fn tree(&mut self) -> Result<(), Fault<'a>> {
        let mut values = Vec::new();
        loop {
            let before = self.lexer.clone();
            let next = self.lexer.next();
            let done = match next {
                Some((text, Token::Open)) if !self.is_next_game() => {
                    self.open.push(self.game.draft.depth());
                    Limit::Nesting.check(self.open.len()).map_err(|cause| (text, cause))?;
                    let shares_set_up = self.open.len() > self.set_up_in;
                    if shares_set_up { Ok(()) } else { Err((text, Cause::LateSetUp)) }
                }
                Some((_, Token::Open)) | None => {
                    self.lexer = if next.is_some() { before } else { self.lexer.clone() };
                    let end = self.lexer.rest;
                    self.input.warn(end, Cause::CutShort, LeftOut::Nothing);
                    self.first_fault.get_or_insert((end, Cause::CutShort));
                    return Ok(());
                }
                Some((_, Token::Close)) => {
                    self.game.draft.end_main_line();
                    self.game.draft.back_to(self.open.pop().unwrap_or(0));
                    if self.open.is_empty() {
                        return Ok(());
                    }
                    if self.open.len() < self.set_up_in {
                        self.set_up_in = usize::MAX;
                    }
                    Ok(())
                }
                Some((_, token)) => {
                    if token != Token::Node {
                        self.lexer = before;
                    }
                    self.collect(&mut values).and_then(|()| self.node(&mut values))
                }
            };
            match done {
                Ok(()) => {}
                Err(fault @ (_, Cause::Limit(_) | Cause::Size(_) | Cause::NotSquare(..)))
                | Err(fault @ (_, Cause::Expected(Wanted::Size, _))) => return Err(fault),
                Err((text, cause)) => {
                    self.input.warn(text, cause.clone(), LeftOut::Branch);
                    self.first_fault.get_or_insert((text, cause));
                    self.lexer.skip_to_close(1);
                }
            }
        }
    }

    /// Whether the variation just opened is really another game, after one that was cut short.
    fn is_next_game(&self) -> bool {
        let tokens = self.lexer.clone().skip(1).map(|(_, token)| token);
        let mut values = tokens.take_while(|token| matches!(token, Token::Value(_)));
        self.game.has_steps()
            && values.any(|it| matches!(it, Token::Value([b'G', b'M'] | [b'F', b'F'])))
    }

    /// Takes the values of one node.
    fn collect(&mut self, values: &mut Vec<(Name, &'a str)>) -> Result<(), Fault<'a>> {
        values.clear();
        let mut strayed = false;
        loop {
            let mut ahead = self.lexer.clone();
            match ahead.next() {
                Some((text, Token::Value(name))) => {
                    values.push((name, text));
                    Limit::Values.check(values.len()).map_err(|cause| (text, cause))?;
                }
                Some((_, Token::Stray)) if strayed => {}
                Some((text, Token::Stray)) => {
                    strayed = true;
                    let rest = &self.lexer.rest[scan::offset(self.lexer.rest, text)..];
                    self.input.warn(text, Cause::Stray(excerpt(rest)), LeftOut::Item);
                }
                _ => return Ok(()),
            }
            self.lexer = ahead;
        }
    }

    fn node(&mut self, values: &mut [(Name, &'a str)]) -> Result<(), Fault<'a>> {
        // The order within a node means nothing, except to writers that put a whole game in one.
        let is_move = |name: &Name| matches!(name, b"B " | b"W ");
        let in_order = values.iter().filter(|(name, _)| is_move(name)).count() > 1;
        values.sort_by_key(|(name, _)| match name {
            b"SZ" => 0,
            _ if INFO.contains(&name) => 1,
            b"AB" | b"AW" | b"AE" | b"PL" => 2,
            _ if is_move(name) || in_order => 3,
            _ => 4,
        });
        for &(name, value) in &*values {
            let done = match &name {
                b"SZ" => self.resize(value),
                b"B " => self.play(Colour::Black, value),
                b"W " => self.play(Colour::White, value),
                b"AB" => self.set_up(Some(Colour::Black), value),
                b"AW" => self.set_up(Some(Colour::White), value),
                b"AE" => self.set_up(None, value),
                b"PL" => self.choose_opener(value),
                _ => match self.annotate(name, value) {
                    Err(cause) if !matches!(cause, Cause::Limit(_)) => {
                        self.input.warn(value, cause, LeftOut::Item);
                        Ok(())
                    }
                    done => done,
                },
            };
            done.map_err(|cause| (value, cause))?;
        }
        Ok(())
    }

    fn resize(&mut self, value: &str) -> Result<(), Cause> {
        let size = scan::size(value)?;
        if size != self.game.size() {
            if self.game.has_steps() || self.set_up_in > 0 {
                return Err(Cause::LateSetUp);
            }
            let comment = std::mem::take(&mut self.game.draft.note().comment);
            self.game = Builder::new(size);
            self.game.comment(&comment);
        }
        Ok(())
    }

    fn point(&self, value: &str) -> Result<Point, Cause> {
        let mut letters = scan::trim(value).chars().map(scan::column);
        match (letters.next(), letters.next(), letters.next()) {
            (Some(Some(x)), Some(Some(y)), None) => self.game.point(x as isize, y as isize, value),
            _ => Err(Cause::unlike("hh", value)),
        }
    }

    /// One point, or the rectangle `aa:cc`.
    fn points(&self, value: &str) -> Result<Vec<Point>, Cause> {
        if scan::trim(value).is_empty() {
            return Ok(Vec::new());
        }
        let (from, to) = value.split_once(scan::sign(':')).unwrap_or((value, value));
        let (from, to) = (self.point(from)?, self.point(to)?);
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        let column = |x| between(from.row(), to.row()).filter_map(move |row| Point::new(x, row));
        Ok(between(from.column(), to.column()).flat_map(column).collect())
    }

    fn play(&mut self, colour: Colour, value: &str) -> Result<(), Cause> {
        let passes = scan::is(value, "") || scan::is(value, "tt") && self.game.size().get() <= 19;
        let action = if passes { Action::Pass } else { Action::Place(self.point(value)?) };
        self.game.push_as(colour, action, (self.input.place(value), &mut self.input.warnings))
    }

    fn set_up(&mut self, stone: Option<Colour>, value: &str) -> Result<(), Cause> {
        let points = self.points(value)?;
        let (board, _) = self.game.draft.start_mut().ok_or(Cause::LateSetUp)?;
        points.into_iter().for_each(|point| board.set(point, stone));
        self.set_up_in = self.open.len();
        Ok(())
    }

    /// Later in a game, the next move's own colour says whose turn it is.
    fn choose_opener(&mut self, value: &str) -> Result<(), Cause> {
        let colour = match scan::trim(value).chars().next().map(scan::fold) {
            Some('b' | '1') => Colour::Black,
            Some('w' | '2') => Colour::White,
            _ => return Err(Cause::expected(Wanted::Colour, value)),
        };
        if let Some((_, opener)) = self.game.draft.start_mut() {
            (*opener, self.has_opener) = (colour, true);
        }
        Ok(())
    }

    fn annotate(&mut self, name: Name, value: &'a str) -> Result<(), Cause> {
        let mark = MARKS.iter().find(|(mark, _)| mark.as_bytes() == name);
        if let Some(&(_, mark)) = mark {
            return self.points(value)?.into_iter().try_for_each(|at| self.game.mark(at, mark));
        }
        match &name {
            // Conversions from RenLib keep its sign for the end of a comment's title.
            b"C " | b"GC" | b"N " => {
                self.game.comment(&unescape(value).trim_matches('\x08').replace('\x08', "\n"));
            }
            b"LB" => {
                let parts = value.split_once(scan::sign(':'));
                let (point, text) = parts.ok_or_else(|| Cause::unlike("hh:A", value))?;
                self.game.label(self.point(point)?, unescape(text))?;
            }
            _ => {
                if let Some(index) = INFO.iter().position(|&info| *info == name) {
                    self.info[index].get_or_insert(value);
                }
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Record {
        if let Some((board, opener)) = self.game.draft.start_mut().filter(|_| !self.has_opener) {
            let count = |colour| board.stones().filter(|stone| stone.1 == colour).count();
            let black_leads = count(Colour::Black) > count(Colour::White);
            *opener = if black_leads { Colour::White } else { Colour::Black };
        }
        let [title, black, white, event, round, site, date, rules, result] =
            self.info.map(|value| scan::field(&unescape(value.unwrap_or_default())));
        let [.., result_at] = self.info.map(|value| value.unwrap_or(self.input.rest));
        let result = verdict(&result).unwrap_or_else(|cause| {
            self.input.warn(result_at, cause, LeftOut::Item);
            None
        });
        let (rule, rules) = rule(&rules);
        let details = Details { event, round, site, date, rules: rules.into() };
        Record { title, details, result, ..self.game.finish(rule) }.with_names(&black, &white)
    }
}

/// Our rule, and what the text says beyond it. We write the two as `Renju, Soosyrv-8`.
fn rule(text: &str) -> (Rule, &str) {
    let (first, rest) = text.split_once(scan::sign(',')).unwrap_or((text, ""));
    match Rule::ALL.into_iter().find(|rule| scan::is(first, &rule.to_string())) {
        Some(rule) => (rule, scan::trim(rest)),
        None => (scan::rule(text).unwrap_or_default(), text),
    }
}

fn verdict(text: &str) -> Result<Option<Verdict>, Cause> {
    let starts = |words: &[&str]| words.iter().any(|word| scan::strip(text, word).is_some());
    let is = |words: &[&str]| words.iter().any(|word| scan::is(text, word));
    if starts(&["b+", "1-0", "black win", "black won", "黑胜", "黑勝"]) || is(&["b", "black"]) {
        Ok(Some(Verdict::Win(Colour::Black)))
    } else if starts(&["w+", "0-1", "white win", "white won", "白胜", "白勝"])
        || is(&["w", "white"])
    {
        Ok(Some(Verdict::Win(Colour::White)))
    } else if starts(&["draw", "jigo", "1/2", "和", "平"]) || is(&["0", "d"]) {
        Ok(Some(Verdict::Draw))
    } else if is(&["", "void", "unknown", "*"]) {
        Ok(None)
    } else {
        Err(Cause::expected(Wanted::Result, text))
    }
}
