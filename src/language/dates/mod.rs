//! Days, ranges and lengths of stay as people write them. An exotic form is left unread rather than misread.

mod calendar;
mod relative;

use chrono::{Datelike, Days, Duration, Months, NaiveDate, Weekday};

use super::{Span, Taken, Utterance};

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

    /// The first such day on or after `from`. A weekday that contradicts it gives none.
    pub fn next(self, from: NaiveDate) -> Option<NaiveDate> {
        let months = (0..25).filter_map(|ahead| from.with_day(1)?.checked_add_months(Months::new(ahead)));
        let mut days =
            months.filter(|m| self.month.is_none_or(|month| month == m.month())).filter_map(|m| m.with_day(self.day));
        let date = if self.year.is_some() { self.exact() } else { days.find(|date| *date >= from) };
        date.filter(|date| self.weekday.is_none_or(|weekday| weekday == date.weekday()))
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

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub day: Day,
    pub span: Span,
}

/// The days in a message, in order. Both ends of "12 to 14 April" come with their month.
pub fn find(u: &Utterance<'_>, taken: &Taken, today: NaiveDate) -> Vec<Mention> {
    let (mut found, mut i) = (Vec::new(), 0);
    while i < u.len() {
        let Some((day, end)) = day_at(u, i, today).filter(|(_, end)| taken.is_free(i..*end)) else {
            i += 1;
            continue;
        };
        let bent = u.before("bends_date", u.skip_back("article", i)).is_some()
            || (u.at("bends_date_after", end).is_some() && !u.within("weekend", end))
            // "the weekend of the 5th"
            || (u.within("weekend", end) && u.at("bends_date", end).is_some());
        let mention = Mention { day: if bent { Day::Unclear } else { day }, span: i..end };
        add_with_range(u, taken, mention, &mut found);
        i = found.last().map_or(end, |last| last.span.end);
    }
    found
}

fn day_at(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    // The date settles which Friday "next Friday the 17th" is.
    let dated = u
        .at("which_weekday", i)
        .filter(|hit| u.within("weekday", hit.span.end))
        .and_then(|hit| calendar::read(u, hit.span.end, today));
    let readings = [relative::read(u, i, today), calendar::read(u, i, today), dated];
    readings.into_iter().flatten().max_by_key(|(_, end)| *end)
}

/// Adds a mention, with the bare day before or after it that makes it a range.
fn add_with_range(u: &Utterance<'_>, taken: &Taken, mention: Mention, found: &mut Vec<Mention>) {
    let Day::Calendar(written @ Written { month: Some(month), .. }) = mention.day else { return found.push(mention) };
    let is_day = |i: usize| u.digits(i).filter(|day| (1..=31).contains(day) && !taken.has(i));
    let start = u.skip_back("article", mention.span.start);
    let joint = u
        .before("range", start)
        .or(u.before("range", mention.span.start))
        .map(|hit| hit.span.start)
        .or(u.tokens[start].hyphenated.then_some(start));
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
        .before("or", start)
        .map(|or| or.span.start.wrapping_sub(1 + usize::from(u.word_before(or.span.start) == ".")));
    if let Some((at, day)) = other.and_then(|at| Some((at, is_day(at)?))) {
        found.retain(|earlier| earlier.span.end <= at);
        return found
            .push(Mention { day: Day::Either(Written { day, ..written }, written), span: at..mention.span.end });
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
            found.extend(is_day(at).map(|day| Mention { day: opening(day), span: at..joint }));
        }
        _ => {}
    }
    let closing = u.at("range", mention.span.end).map(|hit| hit.span.end);
    let named_month_first = u.has_in("month", mention.span.start..mention.span.end - 1);
    found.push(mention);
    let counts =
        |at: usize| ["month", "unit", "travellers", "half_day", "ordinal_suffix"].iter().any(|l| u.at(l, at).is_some());
    if let Some(at) = closing.filter(|at| named_month_first && !counts(at + 1) && u.word(at + 1) != ":") {
        found.extend(
            is_day(at)
                .map(|day| Mention { day: Day::Calendar(Written { day, ..Written::default() }), span: at..at + 1 }),
        );
    }
}

/// A month that is named, with its year if one follows. "May" counts only where it cannot be the verb.
pub fn months(u: &Utterance<'_>, taken: &Taken) -> Vec<(u32, Option<i32>, Span)> {
    let is_month = |hit: &&super::Hit<'_>| {
        let i = hit.span.start;
        let placed = u.before("month_lead", i).is_some()
            || u.is(i + 1, |t| t.is_number)
            || u.word_count() <= 2
            || u.within("month", i + 2);
        let titled = i > 0 && u.tokens[i].capitalised && !u.is_function_word(i + 1);
        !taken.has(i) && (!u.within("doubtful_month", i) || placed || titled)
    };
    let read = |hit: &super::Hit<'_>| {
        let year = u
            .digits(hit.span.end)
            .filter(|year| (1900..2100).contains(year) && u.at("currency", hit.span.end + 1).is_none());
        Some((
            hit.value.parse().ok()?,
            year.map(u32::cast_signed),
            hit.span.start..hit.span.end + usize::from(year.is_some()),
        ))
    };
    u.hits("month").filter(is_month).filter_map(read).collect()
}

/// A length of stay.
#[derive(Clone, Debug, PartialEq)]
pub struct Length {
    /// Negative, zero and huge numbers are kept, for the flow to refuse.
    pub count: i64,
    pub in_nights: bool,
    pub span: Span,
}

pub fn length(u: &Utterance<'_>, taken: &Taken) -> Option<Length> {
    let counted = |i: usize| {
        let (count, end) = u.decimal(i).or_else(|| u.count(i).map(|(count, end)| (f64::from(count), end)))?;
        let unit = u.at("unit", u.skip("unit_adjective", end))?;
        // "a day-by-day plan" and "on day 2" are no lengths.
        // Years in a sentence are someone's age.
        if (u.within("no_length", unit.span.start) && count == 1.0)
            || (unit.value == "year" && u.word_count() > 6)
            || !taken.is_free(i..unit.span.end)
        {
            return None;
        }
        let days = count * f64::from(unit_days(unit.value));
        let negative = u.word_before(i) == "-" && u.tokens[i].glued && !u.is(i.wrapping_sub(2), |t| t.is_number);
        // "3-4 days" is for the user to settle.
        let loose = matches!(u.word_before(i), "-" | "or" | "oder" | "to" | "bis")
            && u.digits(i.wrapping_sub(2)).is_some_and(|fewer| f64::from(fewer) < count && !taken.has(i - 2));
        let count = if days.fract() == 0.0 && !negative && !loose { days as i64 } else { -1 };
        Some(Length { count, in_nights: unit.value == "night", span: i..unit.span.end })
    };
    let named = |i: usize| {
        let hit = u.at("named_length", i).filter(|hit| taken.is_free(hit.span.clone()))?;
        Some(Length { count: hit.value.parse().ok()?, in_nights: false, span: hit.span.clone() })
    };
    u.all().find_map(counted).or_else(|| u.all().find_map(named))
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
