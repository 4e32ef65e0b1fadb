//! Dates as files and people write them, which often name only a year or a month.

use std::str::FromStr;

use jiff::ZonedDateTime;

use super::{Record, scan};

fn fold(text: &str) -> String {
    text.chars().map(scan::fold).collect()
}

/// A year, a month or a day, as the number `YYYYMMDD` with zeros for what is not named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a date as 2019, 2019-05 or 2019-05-17")]
pub struct PeriodError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedAt {
    pub period: Period,
    pub millisecond: u32,
}

impl Period {
    fn new(year: u32, month: u32, day: u32) -> Self {
        let month = if month <= 12 { month } else { 0 };
        let day = if month > 0 && day <= 31 { day } else { 0 };
        Self(year * 10_000 + month * 100 + day)
    }

    /// As much of a file's date as is certain.
    pub fn within(text: &str) -> Option<Self> {
        let text = fold(text);
        let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let runs: Vec<_> = runs.collect();
        let at = runs.iter().position(|run| matches!(run.len(), 4 | 8) && !run.starts_with('0'))?;
        let number = |index: usize| runs.get(index).and_then(|run| run.parse().ok()).unwrap_or(0);
        let (first, second, year) = (number(0), number(1), number(at));
        Some(match at {
            _ if runs[at].len() == 8 => Self::new(year / 10_000, year / 100 % 100, year % 100),
            0 => Self::new(year, second, number(2)),
            2 if first > 12 || first == second || text.contains('.') => {
                Self::new(year, second, first)
            }
            2 if second > 12 => Self::new(year, first, second),
            _ => Self::new(year, 0, 0),
        })
    }

    /// The year, the month and the day.
    pub fn year_month_day(self) -> [u32; 3] {
        [self.0 / 10_000, self.0 / 100 % 100, self.0 % 100]
    }

    /// The period whose [`first`](Self::first) this is.
    pub fn from_number(number: u32) -> Self {
        Self(number)
    }

    /// Not after any day of the period, and after every day before it.
    pub fn first(self) -> u32 {
        self.0
    }

    /// Not before any day of the period, and before every day after it.
    pub fn last(self) -> u32 {
        match self.year_month_day() {
            [_, 0, _] => self.0.saturating_add(9999),
            [_, _, 0] => self.0.saturating_add(99),
            _ => self.0,
        }
    }
}

/// What a user types: the year first, and nothing that would be dropped.
impl FromStr for Period {
    type Err = PeriodError;

    fn from_str(text: &str) -> Result<Self, PeriodError> {
        let text = fold(text);
        let parts = text.split(|c| "-./ 年月日".contains(c)).filter(|part| !part.is_empty());
        let numbers: Result<Vec<u32>, _> = parts.map(str::parse).collect();
        match numbers.map_err(|_| PeriodError)?[..] {
            [year @ 1000..=9999] => Ok(Self::new(year, 0, 0)),
            [year @ 1000..=9999, month @ 1..=12] => Ok(Self::new(year, month, 0)),
            [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] => Ok(Self::new(year, month, day)),
            _ => Err(PeriodError),
        }
    }
}

/// `text` with its date in the form `2019-05-17`, where that loses nothing.
pub(super) fn in_iso_form(text: &str) -> String {
    let rewrite = |date: &str| {
        let parts = Period::within(date)?.year_month_day().into_iter().take_while(|&part| part > 0);
        let iso = parts.map(|part| format!("{part:02}")).collect::<Vec<_>>().join("-");
        let digits = |text: &str| text.chars().filter(|&c| scan::is_digit(c) && c != '0').count();
        let is_bare = fold(date).chars().all(|c| c.is_ascii_digit() || "-./ 年月日?".contains(c));
        (is_bare && digits(&iso) == digits(date)).then_some(iso)
    };
    let before_time =
        || text.split_once(' ').and_then(|(day, time)| Some(rewrite(day)? + " " + time));
    let is_one_date = !text.contains(':');
    rewrite(text).filter(|_| is_one_date).or_else(before_time).unwrap_or_else(|| text.into())
}

impl Record {
    /// The date that the file gives, or else the local day on which the game began, with the
    /// millisecond of that day.
    pub fn played_at(&self) -> Option<PlayedAt> {
        if !self.details.date.is_empty() {
            return Some(PlayedAt { period: Period::within(&self.details.date)?, millisecond: 0 });
        }
        let time = ZonedDateTime::try_from(self.started?).ok()?;
        let day = Period::new(time.year().max(0) as u32, time.month() as u32, time.day() as u32);
        let seconds = (time.hour() as u32 * 60 + time.minute() as u32) * 60 + time.second() as u32;
        Some(PlayedAt { period: day, millisecond: seconds * 1000 + time.millisecond() as u32 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_takes_the_iso_form_only_where_nothing_is_lost() {
        for (text, iso) in [
            ("2021.03.05", "2021-03-05"),
            ("2024年4月25日", "2024-04-25"),
            ("2019.??.??", "2019"),
            ("17.05.2019 14:30", "2019-05-17 14:30"),
            ("5/6/2019", "5/6/2019"),
            ("2019-05-17,18", "2019-05-17,18"),
            ("Spring 2019", "Spring 2019"),
        ] {
            assert_eq!(in_iso_form(text), iso);
        }
    }

    #[test]
    fn a_files_date_is_read_as_far_as_it_is_certain() {
        for (text, day) in [
            ("2019-05-17", 20190517),
            ("2019.5.17 14:30", 20190517),
            ("２０１９年５月１７日", 20190517),
            ("20190517", 20190517),
            ("17.05.2019", 20190517),
            ("5/17/2019", 20190517),
            ("5/6/2019", 20190000),
            ("2019.??.??", 20190000),
            ("2019-77-01", 20190000),
            ("17 May 2019", 20190000),
            ("0000-00-00", 0),
            ("round 99999999999999999999", 0),
        ] {
            assert_eq!(Period::within(text).map_or(0, Period::first), day, "{text}");
        }
    }

    #[test]
    fn a_typed_date_spans_its_year_month_or_day() {
        let span = |text: &str| text.parse::<Period>().map(|it| (it.first(), it.last()));
        assert_eq!(span(" 2019 "), Ok((20190000, 20199999)));
        assert_eq!(span("2019/5"), Ok((20190500, 20190599)));
        assert_eq!(span("2019-05-17"), Ok((20190517, 20190517)));
        for text in ["", "19", "2019-13", "17.05.2019", "2019-05-17-1", "May", "99999999999"] {
            assert_eq!(span(text), Err(PeriodError), "{text}");
        }
    }
}
