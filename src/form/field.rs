//! A slot as a model sees it: its schema, and what in a message must back a value for it.

use chrono::{Datelike, NaiveDate};
use serde_json::{Value, json};

use crate::language::{
    Taken, Utterance,
    contact::{self, Phone},
    dates, fold, money, tokenise,
};

#[derive(Clone, Debug)]
pub struct Field {
    pub slot: &'static str,
    pub kind: Kind,
    /// What it holds, for the prompt.
    pub about: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Each word and number of it is in the message.
    Words,
    Phone,
    Email,
    Date,
    Number,
    /// The flow gives the schema, and checks the backing itself.
    Own(Value),
}

impl Field {
    pub fn new(slot: &'static str, kind: Kind, about: &'static str) -> Self {
        Self { slot, kind, about }
    }

    /// The dialect that every provider takes: null stands for "not given", and there are no bounds or formats.
    pub fn schema(&self) -> Value {
        match &self.kind {
            Kind::Number => json!({"type": ["number", "null"]}),
            Kind::Own(schema) => schema.clone(),
            _ => json!({"type": ["string", "null"]}),
        }
    }

    /// Whether the message holds every part of the value.
    pub fn is_backed(&self, value: &Value, u: &Utterance<'_>, today: NaiveDate) -> bool {
        let Some(text) = value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))
        else {
            return false;
        };
        match self.kind {
            Kind::Words => {
                let parts = tokenise(&text).into_iter().filter(|part| !part.is_sign());
                let found: Option<Vec<usize>> =
                    parts.map(|part| u.all().find(|i| u.word(*i) == part.folded && !u.is_negated(*i))).collect();
                // Everyday words alone are no name of anyone or anywhere.
                found.is_some_and(|found| found.iter().any(|i| !u.is_common(*i)))
            }
            Kind::Email => {
                let typed = |part: &str| fold(part.trim_matches(|c: char| !c.is_alphanumeric())) == fold(&text);
                contact::emails(u).iter().any(|(address, _)| typed(address)) || u.text.split_whitespace().any(typed)
            }
            Kind::Phone => Phone::parse(&text).is_some_and(|phone| {
                let spelt = |i| {
                    u.is(i, |t| t.is_number).then(|| u.word(i).to_owned()).or_else(|| Some(u.number(i)?.0.to_string()))
                };
                let typed: String = u.all().filter_map(spelt).collect();
                let swiss = phone.as_str().strip_prefix("+41");
                typed.contains(swiss.unwrap_or(&phone.as_str()[1..]))
            }),
            Kind::Date => text.parse().is_ok_and(|date| backs_date(u, date, today)),
            Kind::Number => text.parse::<f64>().is_ok_and(|number| {
                let free = Taken::none(u);
                u.all().filter_map(|i| u.decimal(i)).any(|(typed, _)| typed == number)
                    || money::find(u, &free, true).is_some_and(|amount| amount.value == number)
                    || dates::length(u, &free).is_some_and(|length| length.count as f64 == number)
            }),
            Kind::Own(_) => false,
        }
    }
}

fn backs_date(u: &Utterance<'_>, date: NaiveDate, today: NaiveDate) -> bool {
    let mentions = dates::find(u, &Taken::none(u), today);
    // An ambiguous date is the user's to settle, and a model cannot reorder the parts of a clear one.
    let complete = |mention: &dates::Mention| match mention.day {
        dates::Day::Calendar(written) => written.exact().is_some(),
        day => matches!(day, dates::Day::Either(..)),
    };
    if mentions.iter().any(|mention| mention.day.single(today) == Some(date)) {
        return true;
    }
    let mut numbers: Vec<u32> = u.all().filter_map(|i| u.ordinal(i).or_else(|| u.number(i))).map(|(n, _)| n).collect();
    let mut spend = |wanted: u32| numbers.iter().position(|n| *n == wanted).map(|at| numbers.swap_remove(at)).is_some();
    let year = date.year().cast_unsigned();
    let month_named = u.hits("month").any(|hit| hit.value == date.month().to_string());
    let is_next = date >= today && (date - today).num_days() < 365;
    !mentions.iter().any(complete)
        && spend(date.day())
        && (month_named || spend(date.month()))
        && (spend(year) || spend(year % 100) || is_next)
}
