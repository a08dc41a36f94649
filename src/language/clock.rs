//! Times of day ("1:30 PM", "um halb drei", "by six") and durations ("90 min", "eine halbe Stunde").

use super::{Span, Taken, Utterance};

#[derive(Clone, Debug, PartialEq)]
pub struct Time {
    /// Since midnight, as written.
    pub minutes: u32,
    /// "at 6" may be 06:00 or 18:00.
    pub half_day_open: bool,
    /// The value of the `time_lead` word before it: `at`, `by`, `from`, `before` or `after`.
    pub lead: Option<String>,
    pub span: Span,
}

impl Time {
    /// Takes an open hour for the afternoon if it would otherwise be before `earliest`.
    pub fn not_before(&self, earliest: u32) -> u32 {
        if self.half_day_open && self.minutes < earliest { self.minutes + 720 } else { self.minutes }
    }
}

pub fn times(u: &Utterance<'_>, taken: &Taken) -> Vec<Time> {
    let mut found: Vec<Time> = Vec::new();
    for i in u.all() {
        if found.last().is_none_or(|last| last.span.end <= i) && !taken.has(i) {
            let ends_range =
                found.last().is_some_and(|last| u.at("range", last.span.end).is_some_and(|hit| hit.span.end == i));
            let opens_range = || {
                let next = u.at("range", u.number(i)?.1).filter(|hit| !u.within("conjunction", hit.span.start))?;
                time_at(u, next.span.end, false).filter(|next| next.lead.is_none() && next.span.len() > 1)
            };
            found.extend(
                time_at(u, i, ends_range || opens_range().is_some()).filter(|time| taken.is_free(i..time.span.end)),
            );
        }
    }
    found
}

/// With `in_range`, a bare hour will do.
fn time_at(u: &Utterance<'_>, i: usize, in_range: bool) -> Option<Time> {
    let lead = u.before("time_lead", u.skip_back("about", i)).or_else(|| u.before("time_lead", i));
    // Swiss German says "am vieri".
    let in_range = in_range || (u.word_before(i) == "am" && u.at("number", i).is_some() && u.word(i).ends_with('i'));
    // "the dentist moved to 11"
    let in_range = in_range || (u.before("exchange_for", i).is_some() && u.hits("edit").any(|hit| hit.value == "move"));
    let time = |minutes, half_day_open, end| {
        let start = lead.map_or(i, |hit| hit.span.start);
        Some(Time { minutes, half_day_open, lead: lead.map(|hit| hit.value.to_owned()), span: start..end })
    };
    if let Some(hit) = u.at("named_time", i).filter(|_| lead.is_some()) {
        return time(hit.value.parse().ok()?, false, hit.span.end);
    }
    let fraction = u.at("hour_fraction", i);
    let first = fraction.map_or(i, |hit| hit.span.end);
    let (hour, mut end) = u.number(first).filter(|(hour, _)| *hour <= 24)?;
    let (mut minute, mut certain) = (0, fraction.is_some());
    if matches!(u.word(end), ":" | "." | "h") && u.is(end + 1, |t| t.is_number && t.glued && t.folded.len() == 2) {
        minute = u.digits(end + 1).filter(|minute| *minute < 60)?;
        // "14.30" can be no date.
        certain |= u.word(end) != "."
            || (!(1..=12).contains(&minute)
                && u.at("currency", end + 2).is_none()
                && u.before("currency", first).is_none());
        end += 2;
    }
    if let Some(hit) = u.at("oclock", end) {
        (certain, end) = (true, hit.span.end);
    }
    // German "am" ("um 10 am Bahnhof") is no half of the day.
    let german_am = u.word(end) == "am" && u.language == super::Language::German;
    let half = u.at("half_day", end).filter(|_| !german_am);
    let counts =
        ["unit", "minute_unit", "travellers", "month", "ordinal_suffix"].iter().any(|l| u.at(l, end).is_some());
    if (counts && !(certain && (fraction.is_some() || u.at("travellers", end).is_some())))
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
    let minutes = (hour * 60 + minute).checked_add_signed(shift).filter(|minutes| *minutes <= 1440)?;
    time(minutes, half.is_none() && hour < 12 && !u.word(first).starts_with('0'), half.map_or(end, |hit| hit.span.end))
}

/// What is written like a time of day and is none: "25:00".
pub fn impossible<'a>(u: &Utterance<'a>) -> Option<&'a str> {
    let is_past_the_clock = |i: &usize| {
        u.word(i + 1) == ":"
            && u.is(i + 2, |t| t.glued && t.folded.len() == 2)
            && u.digits(*i).zip(u.digits(i + 2)).is_some_and(|(hour, minute)| hour > 24 || minute > 59)
    };
    u.all().find(is_past_the_clock).map(|i| u.raw(i..i + 3))
}

/// Lengths of time, in minutes.
pub fn durations(u: &Utterance<'_>) -> Vec<(u32, Span)> {
    let at = |i: usize| {
        if let Some(hit) = u.at("named_duration", i) {
            return Some((hit.value.parse().ok()?, hit.span.clone()));
        }
        let (count, end) = u.decimal(i).or_else(|| u.count(i).map(|(count, end)| (f64::from(count), end)))?;
        let unit = u.at("minute_unit", end)?;
        // "at 14h" is a time of day.
        if u.word(end) == "h" && (u.before("time_lead", i).is_some() || count > 6.0) {
            return None;
        }
        Some(((count * unit.value.parse::<f64>().ok()?) as u32, i..unit.span.end))
    };
    let mut found: Vec<(u32, Span)> = Vec::new();
    for (minutes, span) in u.all().filter_map(at) {
        match found.last_mut() {
            Some((_, last)) if last.end > span.start => {}
            Some((hours, last)) if last.end == span.start && minutes < 60 => {
                (*hours, last.end) = (hours.saturating_add(minutes), span.end)
            }
            _ => found.push((minutes, span)),
        }
    }
    found
}

/// `HH:MM` for minutes since midnight.
pub fn hhmm(minutes: u32) -> String {
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}

/// Reads `HH:MM`, up to 24:00.
pub fn parse_hhmm(text: &str) -> Option<u32> {
    let (hour, minute) = text.trim().split_once(':')?;
    let (hour, minute): (u8, u8) = (hour.parse().ok()?, minute.parse().ok()?);
    Some(u32::from(hour) * 60 + u32::from(minute)).filter(|minutes| minute < 60 && *minutes <= 1440)
}
