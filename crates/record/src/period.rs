//! Dates as files and people write them, which often name only a year or a month.

use std::str::FromStr;

use crate::scan;

/// The characters that may stand between the numbers of a date.
const SEPARATORS: &str = "-./ 年月日";

/// A year, a month or a day.
// It is the number `YYYYMMDD`, with zeros for what is not named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period(u32);

/// Typed text that is no date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a date as 2019, 2019-05 or 2019-05-17")]
pub struct PeriodError;

impl Period {
    /// A month or a day that is 0 or out of range is taken as not named.
    pub(crate) fn new(year: u32, month: u32, day: u32) -> Self {
        let month = if month <= 12 { month } else { 0 };
        let day = if month > 0 && day <= 31 { day } else { 0 };
        Self(year * 10_000 + month * 100 + day)
    }

    /// The date within a file's free `text`, as far as it is certain. `5/6/2019` is only a year,
    /// since either number could be the month.
    pub fn within(text: &str) -> Option<Self> {
        let text = scan::to_lower_ascii_text(text);
        let numbers: Vec<_> =
            text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
        // A number that is missing or too large gives 0, which means "not named".
        let number_at = |index: usize| numbers.get(index).and_then(|n| n.parse().ok()).unwrap_or(0);
        let has_year = |digits: &&str| matches!(digits.len(), 4 | 8) && !digits.starts_with('0');
        let year_index = numbers.iter().position(has_year)?;

        // Eight digits are a whole date, as in 20190517.
        if numbers[year_index].len() == 8 {
            let [year, month, day] = Self(number_at(year_index)).year_month_day();
            return Some(Self::new(year, month, day));
        }
        let year = number_at(year_index);
        if year_index == 0 {
            return Some(Self::new(year, number_at(1), number_at(2)));
        }
        // The year comes last, so the two numbers before it are the day and the month, in some
        // order.
        if year_index == 2 {
            let first = number_at(0);
            let second = number_at(1);
            // A date with dots is European, and has its day first.
            if first > 12 || first == second || text.contains('.') {
                return Some(Self::new(year, second, first));
            }
            if second > 12 {
                return Some(Self::new(year, first, second));
            }
        }
        Some(Self::new(year, 0, 0))
    }

    /// The year, the month and the day, with 0 for what is not named.
    pub fn year_month_day(self) -> [u32; 3] {
        [self.0 / 10_000, self.0 / 100 % 100, self.0 % 100]
    }

    /// The period whose [`first`](Self::first) is `number`.
    pub fn from_number(number: u32) -> Self {
        Self(number)
    }

    /// The lower bound of the period as `YYYYMMDD`, for comparing. May 2019 begins at 20190500.
    pub fn first(self) -> u32 {
        self.0
    }

    /// The upper bound of the period as `YYYYMMDD`, for comparing. May 2019 ends at 20190599.
    pub fn last(self) -> u32 {
        match self.year_month_day() {
            [_, 0, _] => self.0.saturating_add(9999),
            [_, _, 0] => self.0.saturating_add(99),
            _ => self.0,
        }
    }
}

/// Parses what a user types. The year must come first, and nothing may be left over.
impl FromStr for Period {
    type Err = PeriodError;

    fn from_str(text: &str) -> Result<Self, PeriodError> {
        let text = scan::to_lower_ascii_text(text);
        let parts = text.split(|c| SEPARATORS.contains(c)).filter(|part| !part.is_empty());
        let numbers: Vec<u32> =
            parts.map(str::parse).collect::<Result<_, _>>().map_err(|_| PeriodError)?;
        match numbers[..] {
            [year @ 1000..=9999] => Ok(Self::new(year, 0, 0)),
            [year @ 1000..=9999, month @ 1..=12] => Ok(Self::new(year, month, 0)),
            [year @ 1000..=9999, month @ 1..=12, day @ 1..=31] => Ok(Self::new(year, month, day)),
            _ => Err(PeriodError),
        }
    }
}

/// Rewrites the date in `text` in the form `2019-05-17`, where that loses nothing. A time of day
/// may follow the date.
pub(crate) fn in_iso_form(text: &str) -> String {
    if !text.contains(':')
        && let Some(date) = iso_date(text)
    {
        return date;
    }
    if let Some((date, time)) = text.split_once(' ')
        && let Some(date) = iso_date(date)
    {
        return format!("{date} {time}");
    }
    text.into()
}

/// Returns `None` unless `text` is only a date, and all of its digits have a place in the ISO form.
fn iso_date(text: &str) -> Option<String> {
    let named_parts =
        Period::within(text)?.year_month_day().into_iter().take_while(|&part| part > 0);
    let iso = named_parts.map(|part| format!("{part:02}")).collect::<Vec<_>>().join("-");

    let belongs_to_date = |c: char| c.is_ascii_digit() || c == '?' || SEPARATORS.contains(c);
    let is_only_a_date = text.chars().map(scan::to_lower_ascii).all(belongs_to_date);
    // Zeros are not counted, since the ISO form pads with them.
    let digits = |date: &str| date.chars().filter(|&c| scan::is_digit(c) && c != '0').count();
    (is_only_a_date && digits(&iso) == digits(text)).then_some(iso)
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
        // A day is written as the number YYYYMMDD, with zeros for what is not known.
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
        let span =
            |text: &str| text.parse::<Period>().map(|period| (period.first(), period.last()));
        // Days are numbers of the form YYYYMMDD, in which 00 and 99 stand for the first and the
        // last.
        assert_eq!(span(" 2019 "), Ok((20190000, 20199999)));
        assert_eq!(span("2019/5"), Ok((20190500, 20190599)));
        assert_eq!(span("2019-05-17"), Ok((20190517, 20190517)));
        for text in ["", "19", "2019-13", "17.05.2019", "2019-05-17-1", "May", "99999999999"] {
            assert_eq!(span(text), Err(PeriodError), "{text}");
        }
    }
}
