//! Lengths of stay: "3 nights", "two packed weeks", "a long weekend".

use super::unit_days;
use crate::understand::{Cue, Length, Value, spot::Mention, utterance::Utterance};

pub(in crate::understand) fn find(u: &Utterance<'_>) -> Vec<Mention> {
    let implied = u.hits(Cue::NamedLength).filter_map(|hit| {
        Some(Mention::new(Value::Length(Length::Implied(hit.value.parse().ok()?)), hit.span.clone()))
    });
    let ends_in_unit = |i: &usize| (i + 1..i + 6).any(|j| u.within(Cue::Unit, j));
    u.all().filter(ends_in_unit).filter_map(|i| counted(u, i)).chain(implied).collect()
}

fn counted(u: &Utterance<'_>, i: usize) -> Option<Mention> {
    let (is_numeral, (count, end)) = (u.decimal(i).is_some(), u.quantity(i)?);
    // After a numeral any describing word will do, but "a rainy day" is no length.
    let describes = is_numeral
        && u.is(end, |t| t.is_word && !t.glued)
        && !u.is_function_word(end)
        && !u.within_any(
            &[Cue::Unit, Cue::Month, Cue::Travellers, Cue::Currency, Cue::MinuteUnit, Cue::WhichWeekday, Cue::Daily],
            end,
        );
    let unit = u.at(Cue::Unit, u.skip(Cue::UnitAdjective, end + usize::from(describes)))?;
    // "a day-by-day plan" is no length, and years in a sentence are someone's age.
    if (u.within(Cue::NoLength, unit.span.start) && count == 1.0) || (unit.value == "year" && u.word_count() > 6) {
        return None;
    }
    // "two sights a day" is a rate.
    let counts_things =
        |at: usize| u.number(at).is_some() && u.is(at + 1, |t| t.is_word) && !u.within(Cue::Unit, at + 1);
    if u.at(Cue::PerDay, i).is_some()
        && (i.saturating_sub(3)..i.saturating_sub(1)).any(counts_things)
        && !u.is_function_word(i - 1)
    {
        return None;
    }
    // "a week and a half", "a week and three days"
    let further = u.at(Cue::Conjunction, unit.span.end).filter(|_| unit.value == "week").and_then(|and| {
        let (count, end) = u.quantity(and.span.end)?;
        match u.at(Cue::Unit, end) {
            Some(smaller) => (smaller.value == "day").then_some((count, smaller.span.end)),
            None => (count < 1.0).then_some((count * 7.0, end)),
        }
    });
    let (days, end) = (
        count * f64::from(unit_days(unit.value)) + further.map_or(0.0, |(days, _)| days),
        further.map_or(unit.span.end, |(_, end)| end),
    );
    let is_negative = u.word_before(i) == "-" && u.tokens[i].glued && !u.is(i.wrapping_sub(2), |t| t.is_number);
    // "3-4 days" is for the user to settle.
    let is_joined = [Cue::Range, Cue::Or].into_iter().any(|cue| u.before(cue, i).is_some());
    let is_loose = is_joined
        && u.before(Cue::Conjunction, i).is_none()
        && u.digits(i.wrapping_sub(2)).is_some_and(|fewer| f64::from(fewer) < count)
        && !u.within(Cue::Month, i.wrapping_sub(3));
    let length = match unit.value {
        _ if days.fract() != 0.0 || is_negative || is_loose => Length::Unclear,
        "night" => Length::Nights(days as u32),
        "month" | "year" => Length::Months(days as u32),
        _ => Length::Days(days as u32),
    };
    Some(Mention::new(Value::Length(length), if is_loose { i - 2 } else { i }..end))
}
