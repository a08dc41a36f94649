//! Days, ranges and lengths of stay as people write them. An exotic form is left unread rather than misread.

mod calendar;
pub mod lengths;
mod relative;

use chrono::{Datelike, Days, Duration, Months, NaiveDate, Weekday};

use super::Mention;
use crate::{
    language::Span,
    understand::{Cue, Month, Value, utterance::Utterance},
};

/// A day as far as the message gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Day {
    Fixed(NaiveDate),
    Calendar(Written),
    /// English `03/04/2023`.
    Either(Written, Written),
    Weekday(Weekday),
    /// "a week later", in days; negative for "earlier".
    Later(i32),
    /// A form that would take a guess to read.
    Unclear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Written {
    pub day: u32,
    pub month: Option<u32>,
    pub year: Option<i32>,
    pub weekday: Option<Weekday>,
}

impl Written {
    /// The day, if all three parts are given and it exists.
    pub fn exact(self) -> Option<NaiveDate> {
        NaiveDate::from_ymd_opt(self.year?, self.month?, self.day)
    }

    /// With the part that a correction gives: "no, 2023", "I meant June", "I meant the 21st".
    pub fn amended(self, part: &Value) -> Option<Self> {
        let written = Self { weekday: None, ..self };
        match *part {
            Value::Number(year @ 1900.0..2200.0) => Some(Self { year: Some(year as i32), ..written }),
            Value::Month(Month { number, year }) => {
                Some(Self { month: Some(number), year: year.or(self.year), ..written })
            }
            Value::Day(Day::Calendar(new)) | Value::Birthday(Day::Calendar(new)) => {
                Some(Self { month: new.month.or(self.month), year: new.year.or(self.year), ..new })
            }
            _ => None,
        }
    }

    /// The first such day on or after `from`. A weekday that contradicts it gives none.
    pub fn next(self, from: NaiveDate) -> Option<NaiveDate> {
        let months = (0..25).filter_map(|ahead| from.with_day(1)?.checked_add_months(Months::new(ahead)));
        let mut days =
            months.filter(|m| self.month.is_none_or(|month| month == m.month())).filter_map(|m| m.with_day(self.day));
        let date = if self.year.is_some() { self.exact() } else { days.find(|date| *date >= from) };
        date.filter(|date| self.weekday.is_none_or(|weekday| weekday == date.weekday()))
    }
}

impl From<NaiveDate> for Written {
    fn from(date: NaiveDate) -> Self {
        Self { day: date.day(), month: Some(date.month()), year: Some(date.year()), weekday: None }
    }
}

impl Day {
    /// The readings of the day, looking forward from `from`: none, one or two.
    pub fn readings(self, from: NaiveDate) -> Vec<NaiveDate> {
        match self {
            Self::Fixed(date) => vec![date],
            Self::Calendar(written) => written.next(from).into_iter().collect(),
            Self::Either(a, b) => a.next(from).into_iter().chain(b.next(from)).collect(),
            Self::Weekday(weekday) => vec![weekday_after(from, weekday)],
            Self::Later(days) => from.checked_add_signed(Duration::days(days.into())).into_iter().collect(),
            Self::Unclear => Vec::new(),
        }
    }

    pub fn single(self, from: NaiveDate) -> Option<NaiveDate> {
        if let [only] = self.readings(from)[..] { Some(only) } else { None }
    }
}

fn weekday_after(from: NaiveDate, weekday: Weekday) -> NaiveDate {
    from + Days::new(u64::from(weekday.days_since(from.weekday()) + 6) % 7 + 1)
}

struct Found {
    day: Day,
    span: Span,
}

/// The days in a message, in order. Both ends of "12 to 14 April" come with their month.
pub(super) fn days(u: &Utterance<'_>, today: NaiveDate) -> Vec<Mention> {
    let (mut found, mut i): (Vec<Found>, _) = (Vec::new(), 0);
    while i < u.len() {
        // "Rue du 23-Juin"
        let first = i.saturating_sub(usize::from(u.tokens[i].hyphenated));
        let is_street =
            u.is(first + 1, |t| t.hyphenated) && u.has_in(Cue::StreetOpener, first.saturating_sub(2)..first);
        let Some((day, end)) = day_at(u, i, today).filter(|_| !is_street) else {
            i += 1;
            continue;
        };
        let bend = u.before(Cue::BendsDate, u.skip_back(Cue::Article, i));
        let is_bent = bend.is_some()
            || (u.at(Cue::BendsDateAfter, end).is_some() && !u.within(Cue::Weekend, end))
            // "the weekend of the 5th"
            || (u.within(Cue::Weekend, end) && u.at(Cue::BendsDate, end).is_some());
        // What bends a date is no day of its own: "the week after May 3".
        found.pop_if(|last| bend.is_some_and(|bend| last.span.end > bend.span.start));
        add_with_range(u, Found { day: if is_bent { Day::Unclear } else { day }, span: i..end }, &mut found, today);
        i = found.last().map_or(end, |last| last.span.end);
    }
    // "over Easter, from Friday to Monday": the range says it exactly.
    if let [rough, first, last, ..] = &found[..]
        && u.within(Cue::Holiday, rough.span.start)
        && u.at(Cue::Range, rough.span.end).is_none()
        && u.at(Cue::Range, first.span.end).is_some_and(|to| to.span.end == last.span.start)
    {
        found.remove(0);
    }
    found.into_iter().map(|Found { day, span }| Mention::new(Value::Day(day), span)).collect()
}

fn day_at(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    // The date settles which Friday "next Friday the 17th" is.
    let dated = u
        .at(Cue::WhichWeekday, i)
        .filter(|hit| u.within(Cue::Weekday, hit.span.end))
        .and_then(|hit| calendar::read(u, hit.span.end, today));
    let readings = [relative::read(u, i, today), calendar::read(u, i, today), dated];
    readings.into_iter().flatten().max_by_key(|(_, end)| *end)
}

/// Adds a mention, with the bare day before or after it that makes it a range.
fn add_with_range(u: &Utterance<'_>, mention: Found, found: &mut Vec<Found>, today: NaiveDate) {
    // In "Friday to Sunday next week", the end says which Friday.
    if let Some(first) = found.last_mut()
        && let (Day::Weekday(weekday), Day::Fixed(_) | Day::Calendar(Written { month: Some(_), .. })) =
            (first.day, mention.day)
        && u.at(Cue::Range, first.span.end).is_some_and(|to| to.span.end == mention.span.start)
        && u.within(Cue::Weekday, mention.span.start)
        && let Some(last) = mention.day.single(today)
    {
        first.day = Day::Fixed(last - Days::new(last.weekday().days_since(weekday).into()));
    }
    let Day::Calendar(written @ Written { month: Some(month), .. }) = mention.day else { return found.push(mention) };
    let is_day = |i: usize| u.digits(i).filter(|day| (1..=31).contains(day));
    let start = u.skip_back(Cue::Article, mention.span.start);
    let joint = u
        .before(Cue::Range, start)
        .or(u.before(Cue::Range, mention.span.start))
        .map(|hit| hit.span.start)
        .or(u.tokens[start].hyphenated.then_some(start))
        .or(matches!(u.word_before(start), "/" | "+" | "&").then(|| start - 1));
    let opening = |day: u32| {
        // "28. bis 3. April" begins in March, while "14. bis 12. April" is a slip.
        let (month, year) = match day.saturating_sub(written.day) {
            0 => (month, written.year),
            1..14 => return Day::Unclear,
            _ => ((month + 10) % 12 + 1, None),
        };
        Day::Calendar(Written { day, month: Some(month), year, weekday: None })
    };
    // "3 or 4 May"
    let other = u
        .before(Cue::Or, start)
        .map(|or| or.span.start.wrapping_sub(1 + usize::from(u.word_before(or.span.start) == ".")));
    if let Some((at, day)) = other.and_then(|at| Some((at, is_day(at)?))) {
        found.retain(|earlier| earlier.span.end <= at);
        return found.push(Found { day: Day::Either(Written { day, ..written }, written), span: at..mention.span.end });
    }
    match (joint, found.last_mut()) {
        (Some(joint), Some(last)) if last.span.end >= joint.saturating_sub(1) => match last.day {
            Day::Calendar(Written { day, month: None, .. }) => last.day = opening(day),
            Day::Calendar(first @ Written { month: Some(first_month), year: None, .. }) => {
                let year = written.year.map(|year| year - i32::from(first_month > month));
                last.day = Day::Calendar(Written { year, ..first });
            }
            _ => {}
        },
        (Some(joint), _) => {
            let at = joint.wrapping_sub(1 + usize::from(u.word_before(joint) == "."));
            found.extend(is_day(at).map(|day| Found { day: opening(day), span: at..joint }));
        }
        _ => {}
    }
    let closing = u.at(Cue::Range, mention.span.end).map(|hit| hit.span.end);
    let named_month_first = u.has_in(Cue::Month, mention.span.start..mention.span.end - 1);
    found.push(mention);
    let counts = |at: usize| {
        [Cue::Month, Cue::Unit, Cue::Travellers, Cue::HalfDay, Cue::OrdinalSuffix]
            .into_iter()
            .any(|l| u.at(l, at).is_some())
    };
    if let Some(at) = closing.filter(|at| named_month_first && !counts(at + 1) && u.word(at + 1) != ":") {
        found.extend(
            is_day(at).map(|day| Found { day: Day::Calendar(Written { day, ..Written::default() }), span: at..at + 1 }),
        );
    }
}

/// Months, with their year if one follows. "May" counts only where it cannot be the verb.
pub(super) fn months(u: &Utterance<'_>, today: NaiveDate) -> Vec<Mention> {
    let month = |number, year, span| Mention::new(Value::Month(Month { number, year }), span);
    let mut found = Vec::new();
    for hit in u.hits(Cue::Month) {
        let (i, end) = (hit.span.start, hit.span.end);
        let is_placed = u.before(Cue::MonthLead, i).is_some()
            || u.is(i + 1, |t| t.is_number)
            || u.word_count() <= 2
            || u.within(Cue::Month, i + 2);
        let is_verb = u.within(Cue::Pronoun, i + 1) || u.within(Cue::Pronoun, i.wrapping_sub(1));
        let is_titled = u.tokens[i].capitalised && !is_verb;
        let year = u.digits(end).filter(|year| (1900..2100).contains(year) && u.at(Cue::Currency, end + 1).is_none());
        if let Ok(number) = hit.value.parse()
            && (!u.within(Cue::DoubtfulMonth, i) || is_placed || is_titled)
        {
            found.push(month(number, year.map(u32::cast_signed), i..end + usize::from(year.is_some())));
        }
    }
    for hit in u.hits(Cue::MonthShift) {
        found.extend(
            hit.value.parse::<u32>().map(|ahead| month((today.month0() + ahead) % 12 + 1, None, hit.span.clone())),
        );
    }
    for hit in u.hits(Cue::WeekShift) {
        let day = hit.value.parse::<u8>().map(|ahead| today + Days::new(7 * u64::from(ahead)));
        found.extend(day.map(|day| month(day.month(), None, hit.span.clone()).latent()));
    }
    found
}

fn unit_days(unit: &str) -> u32 {
    match unit {
        "week" => 7,
        "fortnight" => 14,
        "month" => 30,
        "year" => 365,
        _ => 1,
    }
}
