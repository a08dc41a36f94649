//! Days written by their place in the calendar: "14.03.2023", "Friday the 9th", "first Tuesday in October".

use chrono::{Datelike, Days, Months, NaiveDate, Weekday};

use super::{Day, Written};
use crate::{
    language::Language,
    understand::{Cue, utterance::Utterance},
};

pub(super) fn weekday_at(u: &Utterance<'_>, i: usize) -> Option<(Weekday, usize)> {
    // "so", "do" and "sun" are weekdays only where little else could be meant.
    let short = || {
        let dated = u.is(u.skip_sign(",", u.skip_sign(".", i + 1)), |t| t.is_number) || u.within(Cue::Month, i + 2);
        u.at(Cue::WeekdayShort, i).filter(|_| u.word_count() <= 2 || dated || u.before(Cue::DateLead, i).is_some())
    };
    let hit = u.at(Cue::Weekday, i).or_else(short)?;
    Some((hit.value.parse().ok()?, hit.span.end))
}

pub(super) fn read(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    if let Some((weekday, end)) = weekday_at(u, i) {
        let start = u.skip(Cue::Article, u.skip_sign(",", u.skip_sign(".", end)));
        let (day, end) = written(u, start, today, true)?;
        let on = |written| Written { weekday: Some(weekday), ..written };
        return match day {
            Day::Calendar(written) => Some((Day::Calendar(on(written)), end)),
            Day::Either(a, b) => Some((Day::Either(on(a), on(b)), end)),
            _ => None,
        };
    }
    match nth_weekday(u, i, today).or_else(|| nth_last_day(u, i, today)).or_else(|| written(u, i, today, false))? {
        // "18 July, Friday", with nothing after it
        (Day::Calendar(written), end) if u.word(end) == "," && end + 2 == u.len() => {
            let named =
                u.at(Cue::Weekday, end + 1).or(u.at(Cue::WeekdayShort, end + 1)).and_then(|hit| hit.value.parse().ok());
            Some((Day::Calendar(Written { weekday: named, ..written }), if named.is_some() { end + 2 } else { end }))
        }
        found => Some(found),
    }
}

fn written(u: &Utterance<'_>, i: usize, today: NaiveDate, after_weekday: bool) -> Option<(Day, usize)> {
    let by_name = || day_first(u, i, today, after_weekday).or_else(|| month_first(u, i, today));
    numeric(u, i, today).or_else(|| by_name().map(|(written, end)| (Day::Calendar(written), end)))
}

/// Two digits mean the year that is at most ten ahead.
fn full_year(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<i32> {
    let year = u.digits(i)?.cast_signed();
    match u.word(i).len() {
        2 if 2000 + year <= today.year() + 10 => Some(2000 + year),
        2 => Some(1900 + year),
        4 if (1900..2200).contains(&year) => Some(year),
        _ => None,
    }
}

fn numeric(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    let first =
        u.digits(i).filter(|_| !(u.tokens[i].glued && matches!(u.word_before(i), "." | ":" | "/" | "," | "'")))?;
    let calendar = |day, month, year| Written { day, month: Some(month), year, weekday: None };
    // "14032023"
    if u.word(i).len() == 8 && (1..=12).contains(&(first / 10_000 % 100)) && (2000..2100).contains(&(first % 10_000)) {
        return Some((
            Day::Calendar(calendar(first / 1_000_000, first / 10_000 % 100, Some((first % 10_000).cast_signed()))),
            i + 1,
        ));
    }
    if let (Some(month), true) = (u.digits(i + 1), u.word(i).len() <= 2 && u.word(i + 2).len() == 4) {
        return Some((Day::Calendar(calendar(first, month, Some(full_year(u, i + 2, today)?))), i + 3));
    }
    let separator = Some(u.word(i + 1)).filter(|sign| matches!(*sign, "." | "/" | "-"))?;
    let second = u.digits(i + 2).filter(|_| u.word(i + 2).len() <= 2 && u.tokens[i + 1].glued)?;
    let closed = u.word(i + 3) == separator;
    if u.word(i).len() == 4 && closed {
        return Some((Day::Calendar(calendar(u.digits(i + 4)?, second, Some(first.cast_signed()))), i + 5));
    }
    let attached = u.is(i + 4, |t| t.glued || t.folded.len() == 4 || !u.tokens[i + 2].glued);
    let year = if closed && attached { full_year(u, i + 4, today) } else { None };
    if u.word(i).len() > 2 || (year.is_none() && closed && u.is(i + 4, |t| t.is_number && t.glued)) {
        return None;
    }
    if year.is_none() {
        let measured = [Cue::Oclock, Cue::Unit, Cue::MinuteUnit, Cue::Currency, Cue::Thousand, Cue::Month]
            .into_iter()
            .any(|l| u.at(l, i + 3).is_some());
        let timed = !closed && u.before(Cue::TimeLead, i).is_some_and(|hit| hit.value == "at");
        let impossible = !closed && (second == 0 || (second > 12 && (separator == "." || first > 12)));
        if separator == "-" || measured || timed || impossible || !u.tokens[i + 2].glued {
            return None;
        }
    }
    let end = if year.is_some() { i + 5 } else { i + 3 + usize::from(closed) };
    let (day_first, month_first) = (calendar(first, second, year), calendar(second, first, year));
    let day = match (separator == "." || u.language == Language::German, first, second) {
        (true, ..) | (_, 13.., _) => Day::Calendar(day_first),
        (_, _, 13..) => Day::Calendar(month_first),
        _ if first == second => Day::Calendar(day_first),
        _ => Day::Either(day_first, month_first),
    };
    Some((day, end))
}

fn month_at(u: &Utterance<'_>, i: usize) -> Option<(u32, usize)> {
    let hit = u.at(Cue::Month, i)?;
    let abbreviated = u.word(i).len() <= 4 && u.word(hit.span.end) == "." && u.is(hit.span.end + 1, |t| t.is_number);
    Some((hit.value.parse().ok()?, hit.span.end + usize::from(abbreviated)))
}

fn year_at(u: &Utterance<'_>, i: usize, today: NaiveDate) -> (Option<i32>, usize) {
    if let Some(hit) = u.at(Cue::YearShift, u.skip(Cue::Of, i)) {
        return (hit.value.parse::<i32>().ok().map(|shift| today.year() + shift), hit.span.end);
    }
    let at = u.skip_sign("'", u.skip(Cue::Of, u.skip_sign(",", i)));
    let counts = [Cue::Unit, Cue::Travellers, Cue::Currency, Cue::Oclock, Cue::HalfDay, Cue::Month, Cue::OrdinalSuffix]
        .into_iter()
        .any(|l| u.at(l, at + 1).is_some());
    let short_and_odd = u.word(at).len() == 2 && (u.word(at + 1) == ":" || u.is(at + 2, |t| t.is_number && t.glued));
    match full_year(u, at, today).filter(|_| !counts && !short_and_odd) {
        Some(year) => (Some(year), at + 1),
        None => spelt_year(u, at).map_or((None, i), |(year, end)| (Some(year), end)),
    }
}

fn day_first(u: &Utterance<'_>, i: usize, today: NaiveDate, after_weekday: bool) -> Option<(Written, usize)> {
    let ordinal = u.ordinal(i);
    let (day, end) = ordinal.or_else(|| u.number(i)).filter(|(day, _)| (1..100).contains(day))?;
    let dotted = u.tokens[i].is_number && u.word(end) == ".";
    let end = end + usize::from(dotted);
    let past_day =
        u.at(Cue::Unit, end).filter(|hit| hit.value == "day" && ordinal.is_some()).map_or(end, |hit| hit.span.end);
    let at = u.skip(Cue::Article, u.skip(Cue::Of, past_day));
    if let Some((month, end)) = month_at(u, at).filter(|_| at == end || ordinal.is_some() || u.word(end) == "of") {
        let (year, end) = year_at(u, end, today);
        return Some((Written { day, month: Some(month), year, weekday: None }, end));
    }
    // "am vierten elften"
    if let Some((month, end)) = u
        .ordinal(end)
        .filter(|(month, _)| ordinal.is_some() && (1..=12).contains(month) && u.language == Language::German)
    {
        let (year, end) = year_at(u, end, today);
        return Some((Written { day, month: Some(month), year, weekday: None }, end));
    }
    if let Some(hit) = u.at(Cue::MonthShift, at) {
        let month = today.with_day(1)?.checked_add_months(Months::new(hit.value.parse().ok()?))?;
        return Some((
            Written { day, month: Some(month.month()), year: Some(month.year()), weekday: None },
            hit.span.end,
        ));
    }
    let led = after_weekday || u.before(Cue::DateLead, i).is_some() || u.before(Cue::Article, i).is_some();
    // "the 9th" is a day, "the first flight" is not.
    let stands_alone = !u.is(end, |t| t.is_word) || u.is_function_word(end) || u.within(Cue::Polite, end);
    let is_day = match (ordinal, u.tokens[i].is_number) {
        (Some(_), true) => u.at(Cue::Unit, end).is_none() && u.at(Cue::RankedThing, end).is_none(),
        (Some(_), false) => led && stands_alone,
        (None, _) => {
            // "10. bis 17."
            let opens_range = u
                .at(Cue::Range, end)
                .is_some_and(|to| u.digits(to.span.end).is_some() && u.word(to.span.end + 1) == ".");
            dotted
                && (led || opens_range)
                && u.language == Language::German
                && u.at(Cue::Unit, end).is_none()
                && u.at(Cue::RankedThing, end).is_none()
        }
    };
    is_day.then_some((Written { day, ..Written::default() }, end))
}

fn month_first(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Written, usize)> {
    let (month, end) = month_at(u, i)?;
    let at = u.skip(Cue::Article, end);
    let (day, end) = u.ordinal(at).or_else(|| u.number(at)).filter(|(day, _)| (1..=31).contains(day))?;
    let counts =
        [Cue::Unit, Cue::Travellers, Cue::Currency, Cue::Thousand].into_iter().any(|list| u.at(list, end).is_some());
    if counts
        || (matches!(u.word(end), "." | "," | "'" | ":")
            && u.tokens[end].glued
            && u.is(end + 1, |t| t.glued && t.is_number && t.folded.len() < 4))
    {
        return None;
    }
    let (year, end) = year_at(u, end, today);
    Some((Written { day, month: Some(month), year, weekday: None }, end))
}

/// "second Wednesday of October", "letzter Montag im März"
fn nth_weekday(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    let last = u.at(Cue::Last, i).map(|hit| (0, hit.span.end));
    let (nth, end) = last.or_else(|| u.ordinal(i)).filter(|(nth, _)| *nth <= 5)?;
    let (weekday, end) = weekday_at(u, end)?;
    let (month, end) = month_at(u, u.skip(Cue::Of, end))?;
    let (year, end) = year_at(u, end, today);
    let in_year = |year: i32| {
        let nth_of = |nth: u32| NaiveDate::from_weekday_of_month_opt(year, month, weekday, nth as u8);
        if nth == 0 { nth_of(5).or_else(|| nth_of(1)?.checked_add_days(Days::new(21))) } else { nth_of(nth) }
    };
    let next = || (today.year()..today.year() + 2).filter_map(in_year).find(|date| *date >= today);
    Some((year.map_or_else(next, in_year).map_or(Day::Unclear, Day::Fixed), end))
}

/// "the last day of May", "the fifth last day of May"
fn nth_last_day(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    let (nth, at) = if u.has(Cue::Last) { u.ordinal(i).unwrap_or((1, i)) } else { return None };
    let unit = u.at(Cue::Unit, u.at(Cue::Last, at)?.span.end).filter(|unit| unit.value == "day")?;
    let (month, end) = month_at(u, u.skip(Cue::Of, unit.span.end))?;
    let first = Written { day: 1, month: Some(month), ..Written::default() }.next(today.with_day(1)?)?;
    Some((Day::Fixed(first.checked_add_months(Months::new(1))?.checked_sub_days(Days::new(nth.min(28).into()))?), end))
}

/// "twenty twenty-three", "zweitausenddreiundzwanzig"
fn spelt_year(u: &Utterance<'_>, i: usize) -> Option<(i32, usize)> {
    let (year, end) = match u.number(i).filter(|_| u.tokens[i].is_word)? {
        (century @ 19..=20, end) => {
            u.number(end).filter(|(rest, _)| (10..100).contains(rest)).map(|(rest, end)| (century * 100 + rest, end))?
        }
        whole => whole,
    };
    (1900..2200).contains(&year).then_some((year.cast_signed(), end))
}
