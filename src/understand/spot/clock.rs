//! Times of day ("1:30 PM", "um halb drei", "by six") and durations ("90 min", "eine halbe Stunde").

use super::Mention;
use crate::{
    language::{Language, Span},
    understand::{Cue, Time, Value, utterance::Utterance},
};

pub(super) fn times(u: &Utterance<'_>) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::new();
    for i in u.all() {
        if found.last().is_some_and(|last| last.span.end > i) {
            continue;
        }
        let ends_range =
            found.last().is_some_and(|last| u.at(Cue::Range, last.span.end).is_some_and(|to| to.span.end == i));
        let opens_range = || {
            let to = u.at(Cue::Range, i + 1).filter(|hit| !u.within(Cue::Conjunction, hit.span.start))?;
            time_at(u, to.span.end, false)
                .filter(|(_, span)| span.len() > 1 && u.before(Cue::TimeLead, span.start).is_none())
        };
        // "a conference 9-5"
        let is_engagement = u.has(Cue::Busy)
            && u.digits(i) <= Some(14)
            && u.word(i + 1) == "-"
            && u.digits(i).is_some()
            && u.digits(i + 2).is_some_and(|hour| hour <= 23)
            && !u.within_any(&[Cue::Month, Cue::Unit], u.skip_sign(".", i + 3));
        let is_past_the_clock = u.word(i + 1) == ":"
            && u.is(i + 2, |t| t.glued && t.folded.len() == 2)
            && u.digits(i).zip(u.digits(i + 2)).is_some_and(|(hour, minute)| hour > 24 || minute > 59);
        if is_past_the_clock {
            found.push(Mention::new(Value::OddTime(()), i..i + 3));
        } else if let Some((time, span)) = time_at(u, i, ends_range || is_engagement || opens_range().is_some()) {
            found.push(Mention::new(Value::Time(time), span));
        }
    }
    found
}

/// The minutes before or after the hour in "twenty past two" and "fünf vor halb elf", and where the hour begins.
fn minutes_off(u: &Utterance<'_>, i: usize, lead: Option<&str>) -> Option<(i32, usize)> {
    let (minutes, end) = u.number(i).filter(|(minutes, _)| (1..30).contains(minutes))?;
    let side = u.at(Cue::MinutesLead, u.skip(Cue::MinuteUnit, end))?;
    // "from ten to eleven" is an hour.
    let is_range = u.within(Cue::Range, side.span.start) && (!matches!(lead, Some("at" | "by")) || minutes % 5 != 0);
    let has_hour =
        u.number(u.skip(Cue::HourFraction, side.span.end)).is_some_and(|(hour, end)| hour <= 12 && u.word(end) != ":");
    (has_hour && !is_range).then(|| (if side.value == "to" { -1 } else { 1 } * minutes.cast_signed(), side.span.end))
}

/// With `in_range`, a bare hour will do.
fn time_at(u: &Utterance<'_>, i: usize, in_range: bool) -> Option<(Time, Span)> {
    let lead = u.before(Cue::TimeLead, u.skip_back(Cue::About, i)).or_else(|| u.before(Cue::TimeLead, i));
    // Swiss German says "am vieri".
    let in_range = in_range || (u.word_before(i) == "am" && u.at(Cue::Number, i).is_some() && u.word(i).ends_with('i'));
    // "the dentist moved to 11"
    let in_range = in_range
        || (u.before(Cue::ExchangeFor, i).is_some()
            && u.hits_in(Cue::Edit, i.saturating_sub(8)..i + 4).any(|hit| hit.value == "move"));
    let time = |minutes, half_day_open, end| Some((Time { minutes, half_day_open }, i..end));
    if let Some(hit) = u.at(Cue::NamedTime, i)
        && lead.is_some()
    {
        return time(hit.value.parse().ok()?, false, hit.span.end);
    }
    let (offset, at) = minutes_off(u, i, lead.map(|hit| hit.value)).unwrap_or((0, i));
    let fraction = u.at(Cue::HourFraction, at);
    let first = fraction.map_or(at, |hit| hit.span.end);
    let (hour, mut end) = u.number(first).filter(|(hour, _)| *hour <= 24)?;
    let (mut minute, mut certain) = (0, first > i);
    if matches!(u.word(end), ":" | "." | "h") && u.is(end + 1, |t| t.is_number && t.glued && t.folded.len() == 2) {
        minute = u.digits(end + 1).filter(|minute| *minute < 60)?;
        // "14.30" can be no date.
        certain |= u.word(end) != "."
            || (!(1..=12).contains(&minute)
                && u.at(Cue::Currency, end + 2).is_none()
                && u.before(Cue::Currency, first).is_none());
        end += 2;
    }
    if let Some(hit) = u.at(Cue::Oclock, end) {
        (certain, end) = (true, hit.span.end);
    }
    // "10 Uhr 30", "at ten thirty"
    let may_go_on = minute == 0 && first == i && (certain || (lead.is_some() && u.is(end, |t| t.is_word)));
    let is_minute = |(minute, end): &(u32, usize)| {
        (5..60).contains(minute)
            && minute % 5 == 0
            && !u.within_any(&[Cue::Unit, Cue::MinuteUnit, Cue::Travellers, Cue::Month], *end)
            && !u.within(Cue::Month, end + 1)
    };
    if let Some(found) = u.number(end).filter(|found| may_go_on && is_minute(found)) {
        (minute, end) = found;
    }
    // German "am" ("um 10 am Bahnhof") is no half of the day.
    let german_am = u.word(end) == "am" && u.language == Language::German;
    let half = u.at(Cue::HalfDay, end).filter(|_| !german_am);
    let counts = [Cue::Unit, Cue::MinuteUnit, Cue::Travellers, Cue::Month, Cue::OrdinalSuffix]
        .into_iter()
        .any(|l| u.at(l, end).is_some());
    if (counts && !(certain && (fraction.is_some() || u.at(Cue::Travellers, end).is_some())))
        || !(certain || half.is_some() || lead.is_some() || in_range)
        || (u.word(end) == "-" && u.digits(end + 1) > Some(9) && !certain && !in_range)
    {
        return None;
    }
    let hour = match half.map(|hit| hit.value) {
        Some("pm") if hour < 12 => hour + 12,
        Some("am") if hour == 12 => 0,
        _ => hour,
    };
    let shift: i32 = fraction.map_or(Some(0), |hit| hit.value.parse().ok())?;
    let minutes = (hour * 60 + minute).checked_add_signed(shift + offset).filter(|minutes| *minutes <= 1440)?;
    time(minutes, half.is_none() && hour < 12 && !u.word(first).starts_with('0'), half.map_or(end, |hit| hit.span.end))
}

/// Lengths of time, in minutes.
pub(super) fn durations(u: &Utterance<'_>) -> Vec<Mention> {
    let at = |i: usize| {
        if let Some(hit) = u.at(Cue::NamedDuration, i) {
            return Some((hit.value.parse().ok()?, hit.span.clone()));
        }
        let (count, end) = u.quantity(i)?;
        let unit = u.at(Cue::MinuteUnit, end)?;
        // "at 14h" is a time of day.
        if u.word(end) == "h" && (u.before(Cue::TimeLead, i).is_some() || count > 6.0) {
            return None;
        }
        // "an hour and a half"
        let half = u
            .at(Cue::Conjunction, unit.span.end)
            .and_then(|and| u.fraction(and.span.end))
            .filter(|(_, end)| !u.within(Cue::MinuteUnit, *end));
        let (more, end) = half.unwrap_or((0.0, unit.span.end));
        Some((((count + more) * unit.value.parse::<f64>().ok()?) as u32, i..end))
    };
    let mut found: Vec<(u32, Span)> = Vec::new();
    let is_near_unit = |i: &usize| (*i..i + 7).any(|j| u.within_any(&[Cue::MinuteUnit, Cue::NamedDuration], j));
    for (minutes, span) in u.all().filter(is_near_unit).filter_map(at) {
        match found.last_mut() {
            Some((_, last)) if last.end > span.start => {}
            Some((hours, last))
                if u.skip(Cue::Conjunction, u.skip_sign(".", last.end)) == span.start
                    && *hours >= 60
                    && minutes < 60 =>
            {
                (*hours, last.end) = (hours.saturating_add(minutes), span.end)
            }
            _ => found.push((minutes, span)),
        }
    }
    found.into_iter().map(|(minutes, span)| Mention::new(Value::Duration(minutes), span)).collect()
}
