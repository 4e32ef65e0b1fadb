//! Lengths of time, clocks and dates.

use std::time::{Duration, SystemTime};

use gomoku_catalogue::tr;
use gomoku_record::{Period, Record};
use jiff::ZonedDateTime;

/// How long something took: "2.5 s", "40 s" or "1:05".
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f32();
    if seconds < 0.05 {
        return tr!("<0.1 s");
    }
    if seconds < 9.95 {
        let decimal_point = tr!("decimal point" => ".");
        return tr!("{} s", format!("{seconds:.1}").replace('.', &decimal_point));
    }
    let whole_seconds = seconds.round() as u64;
    if whole_seconds < 60 {
        tr!("{} s", whole_seconds)
    } else {
        clock(Duration::from_secs(whole_seconds))
    }
}

/// The time as a clock shows it: "1:05". It is rounded up, so "0:00" means that none is left.
pub fn clock(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// When a game was played, as far as that is known.
#[derive(Clone, Debug)]
pub enum When {
    /// The date in a file, which may be only a year or a month.
    Period(Period),
    Moment(ZonedDateTime),
}

impl When {
    /// When the game in `record` began. A date that the file states is preferred to the time that
    /// this app has recorded.
    pub fn started(record: &Record) -> Option<Self> {
        match Period::within(&record.details.date) {
            Some(period) => Some(Self::Period(period)),
            None => Self::at(record.started?),
        }
    }

    /// `time` in the user's time zone, unless it lies outside the calendar.
    pub fn at(time: SystemTime) -> Option<Self> {
        ZonedDateTime::try_from(time).ok().map(Self::Moment)
    }

    /// The date: "17 May 2019", or only the year if the day is not known.
    pub fn date(&self) -> String {
        match self {
            Self::Period(period) => {
                let [year, month, day] = period.year_month_day();
                if day == 0 { year.to_string() } else { date(year.into(), month as usize, day) }
            }
            Self::Moment(moment) => {
                date(moment.year().into(), moment.month() as usize, moment.day() as u32)
            }
        }
    }

    /// "Today, 14:05" or "Yesterday, 14:05", and for an earlier day the date.
    pub fn date_or_time(&self) -> String {
        let Self::Moment(moment) = self else { return self.date() };
        let today = ZonedDateTime::now().date();
        let time = moment.strftime("%H:%M");
        if moment.date() == today {
            tr!("Today, {}", time)
        } else if today.yesterday().is_ok_and(|yesterday| moment.date() == yesterday) {
            tr!("Yesterday, {}", time)
        } else {
            self.date()
        }
    }
}

/// [`When::date_or_time`], or "No date".
pub fn when(when: Option<When>) -> String {
    match when {
        Some(when) => when.date_or_time(),
        None => tr!("No date"),
    }
}

fn date(year: i64, month: usize, day: u32) -> String {
    tr!("date" => "{0} {1} {2}", day, month_name(month), year)
}

/// January is month 1.
fn month_name(month: usize) -> String {
    match month {
        1 => tr!("Jan"),
        2 => tr!("Feb"),
        3 => tr!("Mar"),
        4 => tr!("Apr"),
        5 => tr!("May"),
        6 => tr!("Jun"),
        7 => tr!("Jul"),
        8 => tr!("Aug"),
        9 => tr!("Sep"),
        10 => tr!("Oct"),
        11 => tr!("Nov"),
        12 => tr!("Dec"),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_time_is_given_less_exactly() {
        let worded = |milliseconds| duration(Duration::from_millis(milliseconds));
        assert_eq!(worded(40), "<0.1 s");
        assert_eq!(worded(2_500), "2.5 s");
        assert_eq!(worded(9_960), "10 s");
        assert_eq!(worded(64_600), "1:05");
    }

    #[test]
    fn a_date_without_a_day_is_given_as_its_year() {
        let worded = |text| When::Period(Period::within(text).unwrap()).date_or_time();
        assert_eq!(worded("2019-05-17"), "17 May 2019");
        assert_eq!(worded("2019-05"), "2019");
    }
}
