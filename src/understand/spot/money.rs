//! Amounts of money: "$2,500", "1.500 €", "1'200 Franken", "2k", "80 euros a day".

use super::Mention;
use crate::understand::{Amount, Cue, Value, utterance::Utterance};

/// The amounts that have a currency or a "k", or that follow a word such as "budget".
pub(super) fn find(u: &Utterance<'_>) -> Vec<Mention> {
    if !u.has_any(&[Cue::Currency, Cue::Thousand, Cue::Budget, Cue::PerDay]) {
        return Vec::new();
    }
    u.all().filter_map(|i| amount_at(u, i)).collect()
}

fn amount_at(u: &Utterance<'_>, i: usize) -> Option<Mention> {
    let (mut value, mut end) =
        u.quantity(i).filter(|_| u.decimal(i).is_some() || u.fraction(i).is_some() || u.within(Cue::AndAHalf, i))?;
    // Of "2-3k", the most that may be spent.
    let upper = u.at(Cue::Range, end).and_then(|to| u.quantity(to.span.end));
    if let Some(upper) =
        upper.filter(|(upper, end)| *upper > value && u.within_any(&[Cue::Thousand, Cue::Currency], *end))
    {
        (value, end) = upper;
    }
    let thousands = u.at(Cue::Thousand, end);
    if let Some(hit) = thousands {
        (value, end) = (value * 1000.0, hit.span.end);
    }
    // Swiss prices end in ".-".
    end += if (u.word(end), u.word(end + 1)) == (".", "-") { 2 } else { 0 };
    let (after, before) = (u.at(Cue::Currency, end), u.before(Cue::Currency, i - usize::from(u.word_before(i) == ".")));
    let start = before.map_or(i, |hit| hit.span.start);
    let garbled = after.is_none() && u.is(end, |t| t.glued && t.is_word) && u.at(Cue::PerDay, end).is_none();
    let counts_something = garbled || u.at(Cue::Unit, end).is_some() || u.at(Cue::Travellers, end).is_some();
    let lead = u.skip_back(Cue::BudgetGlue, start - usize::from(u.word_before(start) == ":"));
    let announced = u.before(Cue::Budget, lead).is_some()
        || u.at(Cue::Budget, end).is_some()
        || (u.at(Cue::PerDay, end).is_some() && value >= 10.0);
    let currency = after.or(before.filter(|_| !counts_something));
    if currency.is_none() && (counts_something || !(announced || thousands.is_some())) {
        return None;
    }
    end = after.map_or(end, |hit| hit.span.end);
    let per_day = u.at(Cue::PerDay, end).or_else(|| u.hits_in(Cue::PerDay, lead.saturating_sub(3)..start).next());
    end = per_day.map_or(end, |hit| hit.span.end.max(end));
    let value = if u.word_before(start) == "-" && u.tokens[start].glued { -value } else { value };
    let amount = Amount { value, currency: currency.map(|hit| hit.value.to_owned()), per_day: per_day.is_some() };
    Some(Mention::new(Value::Money(amount), start..end))
}
