//! Opening hours: a guide's, OpenStreetMap's, and Wikivoyage's prose. What cannot be read is unknown, never guessed.

use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike, Weekday};
use opening_hours::{OpeningHours, RuleKind, localization::Country};
use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::language::clock::parse_hhmm;

/// The times of a day at which a place is open, in minutes since midnight.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Daily(pub Vec<(u32, u32)>);

impl TryFrom<String> for Daily {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let range = |range: &str| {
            range
                .split_once('-')
                .and_then(|(from, to)| parse_hhmm(from).zip(parse_hhmm(to)))
                .filter(|(from, to)| from < to)
        };
        text.split(',').map(range).collect::<Option<_>>().map(Self).ok_or("write hours as \"09:00-12:00,14:00-18:00\"")
    }
}

impl Daily {
    pub fn between(from: u32, to: u32) -> Self {
        Self(vec![(from, to)])
    }

    pub fn is_always(&self) -> bool {
        self.0 == [(0, 1440)]
    }

    pub fn covers(&self, start: u32, end: u32) -> bool {
        self.0.iter().any(|(from, to)| *from <= start && end <= *to)
    }

    pub fn without(&self, from: u32, to: u32) -> Self {
        self.intersect(&Self(vec![(0, from), (to, 1440)]))
    }

    pub fn intersect(&self, other: &Self) -> Self {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(|b| (a.0.max(b.0), a.1.min(b.1))));
        Self(pairs.filter(|(from, to)| from < to).collect())
    }

    /// When a visit of this length may start.
    pub fn starts(&self, minutes: u32) -> Vec<(i32, i32)> {
        self.0
            .iter()
            .filter(|(from, to)| from + minutes <= *to)
            .map(|(from, to)| (from.cast_signed(), (to - minutes).cast_signed()))
            .collect()
    }

    /// A day's hours from OpenStreetMap's `opening_hours`.
    pub fn from_osm(expression: &str, day: NaiveDate) -> Option<Self> {
        let hours: OpeningHours = (expression.len() <= 500).then(|| expression.parse().ok())??;
        let (from, to) = (day.and_time(NaiveTime::MIN), day.succ_opt()?.and_time(NaiveTime::MIN));
        let minutes =
            |time: chrono::NaiveDateTime| if time >= to { 1440 } else { time.num_seconds_from_midnight() / 60 };
        let mut open = Vec::new();
        for interval in hours.iter_range(from, to) {
            match interval.kind {
                RuleKind::Open => open.push((minutes(interval.range.start), minutes(interval.range.end))),
                RuleKind::Unknown => return None,
                RuleKind::Closed => {}
            }
        }
        Some(Self(open))
    }
}

/// Minutes since midnight.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Clock(pub u32);

impl TryFrom<String> for Clock {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        parse_hhmm(&text).map(Self).ok_or("write a time as \"19:30\"")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct DayOfYear {
    pub month: u32,
    pub day: u32,
}

impl From<NaiveDate> for DayOfYear {
    fn from(date: NaiveDate) -> Self {
        Self { month: date.month(), day: date.day() }
    }
}

impl From<DayOfYear> for String {
    fn from(DayOfYear { month, day }: DayOfYear) -> Self {
        format!("{month:02}-{day:02}")
    }
}

impl TryFrom<String> for DayOfYear {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let in_leap_year = format!("2028-{}", text.trim()).parse::<NaiveDate>();
        in_leap_year.map(Self::from).map_err(|_| "write a day of the year as month and day: \"12-25\"")
    }
}

/// The first and last day of something that comes each year. It may span the new year.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Yearly(pub DayOfYear, pub DayOfYear);

impl From<Yearly> for String {
    fn from(Yearly(first, last): Yearly) -> Self {
        format!("{}..{}", Self::from(first), Self::from(last))
    }
}

impl TryFrom<String> for Yearly {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (first, last) = text.split_once("..").unwrap_or((&text, &text));
        Ok(Self(first.to_owned().try_into()?, last.to_owned().try_into()?))
    }
}

impl Yearly {
    pub fn contains(self, day: DayOfYear) -> bool {
        if self.0 <= self.1 { self.0 <= day && day <= self.1 } else { self.0 <= day || day <= self.1 }
    }

    pub fn days_in(self, month: u32) -> usize {
        (1..=30).filter(|day| self.contains(DayOfYear { month, day: *day })).count()
    }
}

pub fn is_public_holiday(country: &str, date: NaiveDate) -> bool {
    country.parse::<Country>().is_ok_and(|country| country.holidays().get_public().contains(date))
}

/// From `opening_hours`: the times that hold on every open day, winter and summer, and the days that are ever closed.
pub fn from_osm_week(expression: &str) -> Option<(Daily, Vec<Weekday>)> {
    let weeks = [(1, 18), (7, 12)].map(|(month, day)| NaiveDate::from_ymd_opt(2027, month, day).unwrap_or_default());
    let (mut open, mut closed) = (Daily::between(0, 1440), Vec::new());
    for day in weeks.iter().flat_map(|first| first.iter_days().take(7)) {
        match Daily::from_osm(expression, day)? {
            hours if hours.0.is_empty() => closed.extend((!closed.contains(&day.weekday())).then_some(day.weekday())),
            hours => open = open.intersect(&hours),
        }
    }
    (!open.0.is_empty() && closed.len() < 7).then_some((open, closed))
}

const DAY: &str = r"\b(?:mon?|m|tue?s?|wed?|w|thu?r?s?|fri?|f|sat?|sun?)(?:nes|ur)?(?:days?)?\b";

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

fn days_in(text: &str) -> Vec<Weekday> {
    static DAYS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"({DAY})(?:\s*(?:-|to)\s*({DAY}))?")));
    let weekday = |name: &str| {
        let index = ["m", "tu", "w", "th", "f", "sa", "su"].iter().position(|start| name.starts_with(start))?;
        Weekday::try_from(index as u8).ok()
    };
    let range = |found: regex::Captures<'_>| {
        let first = weekday(&found[1])?;
        let last = found.get(2).map_or(Some(first), |name| weekday(name.as_str()))?;
        Some(std::iter::successors(Some(first), move |day| (*day != last).then(|| day.succ())))
    };
    DAYS.captures_iter(text).filter_map(range).flatten().collect()
}

/// The days that a text such as "closed on Tuesdays" names.
pub fn closed_days(text: &str) -> Vec<Weekday> {
    static CLOSED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r"closed:?(?: on| every)? ((?:{DAY}(?:\s*(?:-|,|&|and)\s*)?\s*)+)|({DAY}):? closed"))
    });
    CLOSED
        .captures_iter(&text.to_lowercase())
        .flat_map(|found| days_in(found.get(1).or(found.get(2)).map_or("", |days| days.as_str())))
        .collect()
}

/// From prose: the times that hold on every open day of the year, and the closed days.
pub fn from_prose(text: &str) -> Option<(Daily, Vec<Weekday>)> {
    static RANGE: LazyLock<Regex> = LazyLock::new(|| {
        let time = r"(\d{1,2})(?:[:.]+(\d\d))?\s*(am|pm)?|(noon|midnight)";
        pattern(&format!(r"\b(?:{time})\s*(?:-|to)\s*(?:{time})"))
    });
    static EARLIER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:until|till|closes at) (\d{1,2}:\d\d)"));
    let text = text.to_lowercase().replace(['–', '—', '−', '~'], "-");
    let mut closed = closed_days(&text);
    let mut groups: Vec<Daily> = Vec::new();
    let (mut open_days, mut every_day, mut last_end) = (Vec::new(), text.contains("daily"), 0);
    for found in RANGE.captures_iter(&text) {
        let half = |at: usize| found.get(at + 2).map(|half| half.as_str());
        let clock = |at: usize, half: Option<&str>| match found.get(at + 3).map(|word| word.as_str()) {
            Some(word) => Some(if word == "noon" { 720 } else { 1440 }),
            None => {
                let (hour, minute) =
                    (found[at].parse::<u32>().ok()?, found.get(at + 1).map_or(Some(0), |m| m.as_str().parse().ok())?);
                let hour = match half {
                    Some("pm") if hour < 12 => hour + 12,
                    Some("am") if hour == 12 => 0,
                    _ => hour,
                };
                Some(hour * 60 + minute).filter(|minutes| *minutes <= 1440 && minute < 60)
            }
        };
        // "1-5" may be days of the month.
        if [2, 3, 4, 6, 7, 8].iter().all(|group| found.get(*group).is_none()) {
            continue;
        }
        let to = clock(5, half(5))?;
        let from =
            clock(1, half(1).or(half(5))).filter(|from| *from < to || half(1).is_some()).or_else(|| clock(1, None))?;
        let range = (from, if to <= from && to <= 360 { 1440 } else { to });
        (range.0 < range.1).then_some(())?;
        let whole = found.get(0)?;
        let lead = &text[last_end..whole.start()];
        let days = days_in(lead);
        match groups.last_mut() {
            // "09:00-12:00, 14:00-18:00" is one day with a break.
            Some(group) if days.is_empty() && lead.len() <= 5 && group.0.last().is_some_and(|last| last.1 <= from) => {
                group.0.push(range)
            }
            _ => {
                every_day |= days.is_empty()
                    && groups.is_empty()
                    && days_in(&text[whole.end()..]).iter().all(|day| closed.contains(day));
                groups.push(Daily(vec![range]));
            }
        }
        open_days.extend(days);
        last_end = whole.end();
    }
    if groups.is_empty() {
        let always =
            ["always open", "all day", "24 hours", "24 hr", "24/7", "24h"].iter().any(|words| text.contains(words));
        return always.then(|| (Daily::between(0, 1440), closed));
    }
    if open_days.is_empty() {
        open_days = days_in(&text[last_end..]);
    }
    if !every_day {
        closed.extend((0..7).filter_map(|day| Weekday::try_from(day).ok()).filter(|day| !open_days.contains(day)));
    }
    groups
        .extend(EARLIER.captures_iter(&text).filter_map(|found| parse_hhmm(&found[1])).map(|to| Daily::between(0, to)));
    closed.sort_by_key(Weekday::num_days_from_monday);
    closed.dedup();
    groups
        .into_iter()
        .reduce(|all, group| all.intersect(&group))
        .filter(|all| !all.0.is_empty() && closed.len() < 7)
        .map(|all| (all, closed))
}

#[cfg(test)]
mod tests {
    use chrono::Weekday::*;

    use super::*;

    #[test]
    fn prose_gives_the_hours_that_always_hold() {
        let cases = [
            ("Tu-Su 9:30AM-5PM", "09:30-17:00", vec![Mon]),
            ("Apr-Oct 08:00–19:00; Nov-Mar 09:00–15:30", "09:00-15:30", vec![]),
            ("10:00-12:00, 14:00-18:00, closed on Wednesdays", "10:00-12:00,14:00-18:00", vec![Wed]),
            ("M-F 10-4pm", "10:00-16:00", vec![Sat, Sun]),
            ("Daily 09:00-18:00 (until 16:00 in winter)", "09:00-16:00", vec![]),
            ("11:00-15:00 Sa Su", "11:00-15:00", vec![Mon, Tue, Wed, Thu, Fri]),
        ];
        for (text, hours, closed) in cases {
            assert_eq!(from_prose(text), Some((hours.to_owned().try_into().unwrap(), closed)), "{text}");
        }
        for text in ["by appointment", "dawn to dusk", "May 1-5", "Sa 09:00-11:00, Su 14:00-16:00"] {
            assert_eq!(from_prose(text), None, "{text}");
        }
    }
}
