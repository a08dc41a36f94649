//! Amounts of money: "$2,500", "1.500 €", "1'200 Franken", "2k", "80 euros a day".

use super::{Span, Taken, Utterance};

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    /// ISO 4217, if the message names one.
    pub currency: Option<String>,
    pub per_day: bool,
    pub span: Span,
}

/// The first amount that has a currency or a "k", or that follows a word such as "budget".
/// With `bare`, any number will do, because an amount was asked for.
pub fn find(u: &Utterance<'_>, taken: &Taken, bare: bool) -> Option<Amount> {
    u.all().filter(|&i| !taken.has(i)).find_map(|i| {
        let (mut value, mut end) = u.decimal(i)?;
        let thousands = u.at("thousand", end);
        if let Some(hit) = thousands {
            (value, end) = (value * 1000.0, hit.span.end);
        }
        // Swiss prices end in ".-".
        end += if (u.word(end), u.word(end + 1)) == (".", "-") { 2 } else { 0 };
        let (after, before) = (u.at("currency", end), u.before("currency", i - usize::from(u.word_before(i) == ".")));
        let start = before.map_or(i, |hit| hit.span.start);
        let garbled = after.is_none() && u.is(end, |t| t.glued && t.is_word) && u.at("per_day", end).is_none();
        let counts_something = garbled || u.at("unit", end).is_some() || u.at("travellers", end).is_some();
        let lead = u.skip_back("budget_glue", start - usize::from(u.word_before(start) == ":"));
        let announced = u.before("budget", lead).is_some()
            || u.at("budget", end).is_some()
            || (u.at("per_day", end).is_some() && value >= 10.0);
        let currency = after.or(before.filter(|_| !counts_something));
        if currency.is_none() && (counts_something || !(bare || announced || thousands.is_some())) {
            return None;
        }
        end = after.map_or(end, |hit| hit.span.end);
        let per_day = u.at("per_day", end).or_else(|| u.hits_in("per_day", lead.saturating_sub(3)..start).next());
        end = per_day.map_or(end, |hit| hit.span.end.max(end));
        let value = if u.word_before(start) == "-" && u.tokens[start].glued { -value } else { value };
        Some(Amount {
            value,
            currency: currency.map(|hit| hit.value.to_owned()),
            per_day: per_day.is_some(),
            span: start..end,
        })
    })
}
