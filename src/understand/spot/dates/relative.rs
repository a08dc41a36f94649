//! Days given by their distance from today or from a holiday: "übermorgen", "next Friday", "three days after Easter".

use chrono::{Datelike, Days, Duration, Months, NaiveDate, Weekday};
use itertools::Itertools;

use super::{Day, calendar::weekday_at, day_at, unit_days, weekday_after};
use crate::{
    language::Language,
    understand::{Cue, utterance::Utterance},
};

pub(super) fn read(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    let fixed = |(date, end)| (Day::Fixed(date), end);
    let readings = [
        named(u, i, today).map(fixed),
        closest(u, i, today).map(fixed),
        upcoming(u, i, today).map(fixed),
        holiday(u, i, today).map(fixed),
        weekday(u, i, today),
        offset(u, i, today),
    ];
    let (day, end) = readings.into_iter().flatten().max_by_key(|(_, end)| *end)?;
    Some(counted_on(u, day, end, today).unwrap_or((day, end)))
}

/// "heute in 14 Tagen", "tomorrow week"
fn counted_on(u: &Utterance<'_>, base: Day, end: usize, today: NaiveDate) -> Option<(Day, usize)> {
    let bare_week = u.at(Cue::Unit, end).filter(|unit| {
        u.language == Language::English && unit.value == u.word(end) && unit_days(unit.value).is_multiple_of(7)
    });
    let (count, unit, end) = u
        .at(Cue::In, end)
        .and_then(|hit| counted(u, hit.span.end))
        .or(bare_week.map(|unit| (1, unit.value, unit.span.end)))?;
    Some((Day::Fixed(shifted(base.single(today)?, count, unit, false)?), end))
}

/// "the closest Monday to 5 October", "the second closest Monday to …"
fn closest(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(NaiveDate, usize)> {
    let (nth, at) = if u.has(Cue::NthClosest) { u.ordinal(i).unwrap_or((1, i)) } else { return None };
    let (weekday, end) = weekday_at(u, u.at(Cue::NthClosest, at)?.span.end).or_else(|| {
        let hit = u.at(Cue::WeekdayShort, u.at(Cue::NthClosest, at)?.span.end)?;
        Some((hit.value.parse().ok()?, hit.span.end))
    })?;
    let (day, end) = super::calendar::read(u, u.skip(Cue::Glue, end), today)?;
    let (date, distances) = (day.single(today)?, (0..40).flat_map(|days| [days, -days]).dedup());
    let near = distances.filter_map(|days| date.checked_add_signed(Duration::days(days)));
    Some((near.filter(|near| near.weekday() == weekday).nth((nth as usize).checked_sub(1)?)?, end))
}

/// "upcoming two days", as the whole answer. After "in the" or "for the" it is a stretch of time instead.
fn upcoming(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(NaiveDate, usize)> {
    let (count, end) = u.number(u.skip(Cue::Upcoming, i)).filter(|_| i == 0 && u.has(Cue::Upcoming))?;
    let unit = u.at(Cue::Unit, u.skip(Cue::Upcoming, end)).filter(|unit| unit.span.end == u.len())?;
    Some((shifted(today, count.min(10_000), unit.value, false)?, unit.span.end))
}

fn named(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(NaiveDate, usize)> {
    // Its Saturday. The word "weekend" is left to say how long.
    if let Some(hit) = u.at(Cue::Weekend, i) {
        let saturday = in_week(today, 0, Weekday::Sat)?;
        let later = hit.value == "next" && today.weekday().num_days_from_monday() >= 3;
        return Some((if later { saturday + Days::new(7) } else { saturday.max(today) }, hit.span.end - 1));
    }
    let hit = u.at(Cue::DayShift, i).filter(|_| !u.within(Cue::NotTomorrow, i))?;
    Some((today.checked_add_signed(Duration::days(hit.value.parse().ok()?))?, hit.span.end))
}

/// The anonymous Gregorian computus.
fn easter(year: i32) -> Option<NaiveDate> {
    let (golden, century) = (year % 19, year / 100);
    let epact = (19 * golden + century - century / 4 - (century - (century + 8) / 25 + 1) / 3 + 15) % 30;
    let to_sunday = (32 + 2 * (century % 4) + 2 * (year % 100 / 4) - epact - year % 4) % 7;
    let days = epact + to_sunday - 7 * ((golden + 11 * epact + 22 * to_sunday) / 451) + 114;
    NaiveDate::from_ymd_opt(year, (days / 31).cast_unsigned(), (days % 31 + 1).cast_unsigned())
}

/// A holiday's value is `MM-DD`, or `easter` and a number of days.
fn holiday(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(NaiveDate, usize)> {
    let hit = u.at(Cue::Holiday, i)?;
    let in_year = |year: i32| match hit.value.strip_prefix("easter") {
        Some(days) => easter(year)?.checked_add_signed(Duration::days(days.parse().ok()?)),
        None => format!("{year}-{}", hit.value).parse().ok(),
    };
    match u.digits(hit.span.end).filter(|year| (1900..2200).contains(year)) {
        Some(year) => Some((in_year(year.cast_signed())?, hit.span.end + 1)),
        None => Some(((today.year()..today.year() + 2).filter_map(in_year).find(|date| *date >= today)?, hit.span.end)),
    }
}

fn in_week(today: NaiveDate, weeks_ahead: u32, weekday: Weekday) -> Option<NaiveDate> {
    let days = u64::from(weeks_ahead) * 7 + u64::from(weekday.num_days_from_monday());
    today.week(Weekday::Mon).first_day().checked_add_days(Days::new(days))
}

fn weekday(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    if let Some(week) = u.at(Cue::WeekShift, i) {
        let (weekday, end) = weekday_at(u, u.skip(Cue::DateLead, u.skip_sign(",", week.span.end)))?;
        return Some((Day::Fixed(in_week(today, week.value.parse().ok()?, weekday)?), end));
    }
    let which = u.at(Cue::WhichWeekday, i);
    let (weekday, end) = weekday_at(u, which.map_or(i, |hit| hit.span.end))?;
    let coming = weekday_after(today, weekday);
    if let Some(week) = u.at(Cue::WeekShift, u.skip(Cue::Article, u.skip(Cue::Of, u.skip_sign(",", end)))) {
        return Some((Day::Fixed(in_week(today, week.value.parse().ok()?, weekday)?), week.span.end));
    }
    if let Some(hit) = u.at(Cue::AfterNext, end) {
        return Some((Day::Fixed(coming + Days::new(7)), hit.span.end));
    }
    if let Some((weeks, "week", end)) = u.at(Cue::In, end).and_then(|hit| counted(u, hit.span.end)) {
        return Some((Day::Fixed(in_week(today, weeks, weekday)?), end));
    }
    let day = match which.map(|hit| hit.value) {
        None => Day::Weekday(weekday),
        Some("this") if weekday == today.weekday() => Day::Fixed(today),
        // English "next Friday" is next week's; German "nächsten Freitag" is the one that comes first.
        Some("next") if u.language == Language::English => Day::Fixed(in_week(today, 1, weekday)?),
        Some("second") => Day::Fixed(coming + Days::new(7)),
        Some("last") => Day::Fixed(coming - Days::new(if weekday == today.weekday() { 14 } else { 7 })),
        Some(_) => Day::Fixed(coming),
    };
    Some((day, end))
}

fn counted<'a>(u: &Utterance<'a>, i: usize) -> Option<(u32, &'a str, usize)> {
    let (count, end) = u.count(i).filter(|(count, _)| *count < 10_000)?;
    u.at(Cue::Unit, end).map(|unit| (count, unit.value, unit.span.end))
}

fn shifted(from: NaiveDate, count: u32, unit: &str, back: bool) -> Option<NaiveDate> {
    let months = Months::new(if unit == "year" { count * 12 } else { count });
    match (unit, back) {
        ("month" | "year", false) => from.checked_add_months(months),
        ("month" | "year", true) => from.checked_sub_months(months),
        _ => from.checked_add_signed(Duration::days(i64::from(count * unit_days(unit)) * if back { -1 } else { 1 })),
    }
}

fn offset(u: &Utterance<'_>, i: usize, today: NaiveDate) -> Option<(Day, usize)> {
    if let Some((count, unit, end)) = u.at(Cue::In, i).and_then(|hit| counted(u, hit.span.end)) {
        // "in a day" and "in 3 days" may also be how long something takes; the flow decides by what it lacks.
        return Some((Day::Fixed(shifted(today, count, unit, false)?), end));
    }
    if let Some(hit) = u.at(Cue::NamedLater, i) {
        return Some((Day::Later(hit.value.parse().ok()?), hit.span.end));
    }
    if let Some((count, end)) = u.number(i).filter(|(count, _)| (1..50).contains(count))
        && let Some((weekday, end)) = weekday_at(u, end)
    {
        let date = weekday_after(today, weekday) + Days::new(u64::from(count - 1) * 7);
        return Some((Day::Fixed(date), u.at(Cue::FromNow, end)?.span.end));
    }
    let (count, unit, end) = counted(u, i)?;
    if let Some(hit) = u.at(Cue::FromNow, end) {
        return Some((Day::Fixed(shifted(today, count, unit, false)?), hit.span.end));
    }
    if let Some(hit) = u.at(Cue::Later, end) {
        return Some((Day::Later((count * unit_days(unit)).cast_signed()), hit.span.end));
    }
    if let Some(hit) = u.at(Cue::Earlier, end) {
        return Some((Day::Later(-(count * unit_days(unit)).cast_signed()), hit.span.end));
    }
    // "3 nights from Friday" is a stay that begins on Friday.
    let direction =
        u.at(Cue::Offset, end).filter(|hit| unit != "night" && (hit.value != "from" || u.word_before(i) != "for"))?;
    let base_at = u.skip(Cue::Article, direction.span.end);
    let (base, end) = counted(u, base_at).is_none().then(|| day_at(u, base_at, today))??;
    if direction.value == "from" && matches!(base, Day::Calendar(_)) {
        return None;
    }
    // "A year after Christmas" may count from the last one or the next.
    let date = base
        .single(today)
        .filter(|_| unit != "year" || !u.within(Cue::Holiday, base_at))
        .and_then(|base| shifted(base, count, unit, direction.value == "before"));
    Some((date.map_or(Day::Unclear, Day::Fixed), end))
}
