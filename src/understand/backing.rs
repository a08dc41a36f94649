//! Whether a message bears out a value that a model proposes. What it refuses, hedges or only asks about does not.

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;

use super::{
    Cue, Day, Focus, Kind, Length, Message, Said, Value,
    bind::Sheet,
    doubt::{Care, Ground, Judge, Verdict},
    named,
    utterance::{Cover, Utterance},
};
use crate::language::{contact::Phone, fold, tokenise};

pub struct Backing<'a> {
    u: &'a Utterance<'a>,
    today: NaiveDate,
    barred: Cover,
    /// The values that the message may well mean, whether or not the rules would take them.
    pub said: Said,
}

impl Message<'_> {
    pub fn backing(&self, focus: &Focus) -> Backing<'_> {
        let sheet = Sheet::new(self, focus);
        let rulings = Judge::new(self, &sheet, focus, false).rulings();
        // Where the rules merely think that it is off topic, or are unsure, a model may know better.
        let is_open = |number: usize| {
            let ruling = rulings[number];
            let is_unclear = matches!(ruling.ground, Ground::Elsewhere) && ruling.stance == Some(super::Stance::Stated);
            matches!(ruling.verdict, Verdict::Taken) || ruling.stance.is_none() || is_unclear
        };
        let is_barred = |number: &usize| {
            !is_open(*number)
                && (Care::of(sheet.mentions[*number].kind()) != Care::None
                    || matches!(rulings[*number].ground, Ground::Question)
                        && sheet.mentions[*number].kind() == Kind::Unknown)
        };
        let barred = (0..rulings.len()).filter(is_barred).map(|number| sheet.mentions[number].span.clone());
        let facts = sheet.facts(&rulings, |number| is_open(number) || rulings[number].verdict == Verdict::Refused);
        Backing {
            u: &self.u,
            today: self.today,
            barred: Cover::of(&self.u, barred),
            said: Said { facts, ..Said::default() },
        }
    }
}

impl Backing<'_> {
    fn tokens(&self) -> impl Iterator<Item = usize> {
        self.u.all().filter(|i| !self.barred.has(*i) && !self.u.has(Cue::Hedge))
    }

    /// Each word and number of it is in the message. Everyday words alone are no name of anyone or anywhere.
    pub fn has_words(&self, text: &str) -> bool {
        let u = self.u;
        let is_negated = |i: usize| u.before(Cue::Not, u.skip_back(Cue::Glue, i)).is_some();
        let parts = tokenise(text).into_iter().filter(|part| !part.is_sign());
        let found: Option<Vec<usize>> =
            parts.map(|part| self.tokens().find(|i| u.word(*i) == part.folded && !is_negated(*i))).collect();
        found.is_some_and(|found| found.iter().any(|i| !u.is_common(*i)))
    }

    /// One word of it that carries meaning is in the message.
    pub fn has_a_word_of(&self, text: &str) -> bool {
        let (u, own) = (self.u, tokenise(text));
        self.tokens()
            .any(|i| u.tokens[i].is_word && !u.is_function_word(i) && own.iter().any(|token| token.folded == u.word(i)))
    }

    pub fn has_email(&self, text: &str) -> bool {
        named!(self.said, Email).any(|(address, fact)| !fact.refused && fold(address) == fold(text))
    }

    pub fn has_phone(&self, text: &str) -> bool {
        let u = self.u;
        let spelt = |i: usize| {
            if u.tokens[i].is_number { Some(u.word(i).to_owned()) } else { Some(u.number(i)?.0.to_string()) }
        };
        let typed: String = self.tokens().filter_map(spelt).collect();
        Phone::parse(text)
            .is_some_and(|phone| typed.contains(phone.as_str().strip_prefix("+41").unwrap_or(&phone.as_str()[1..])))
    }

    pub fn has_number(&self, number: f64) -> bool {
        let is_it = |value: &Value| match value {
            Value::Money(amount) => amount.value == number,
            Value::Length(Length::Days(days) | Length::Implied(days) | Length::Months(days)) => {
                f64::from(*days) == number
            }
            _ => false,
        };
        self.tokens().filter_map(|i| self.u.decimal(i)).any(|(typed, _)| typed == number)
            || self.said.iter().any(|fact| !fact.refused && is_it(&fact.value))
    }

    pub fn has_date(&self, date: NaiveDate) -> bool {
        let (u, today) = (self.u, self.today);
        let days = named!(self.said, Day).chain(named!(self.said, Birthday)).filter(|(_, fact)| !fact.refused);
        let days = days.map(|(day, _)| *day).collect_vec();
        if days.iter().any(|day| day.single(today) == Some(date)) {
            return true;
        }
        // An ambiguous date is the user's to settle, and a model cannot reorder the parts of a clear one.
        let is_complete = |day: &Day| {
            matches!(day, Day::Either(..)) || matches!(day, Day::Calendar(written) if written.exact().is_some())
        };
        let mut numbers =
            self.tokens().filter_map(|i| u.ordinal(i).or_else(|| u.number(i))).map(|(number, _)| number).collect_vec();
        let mut spend =
            |wanted: u32| numbers.iter().position(|n| *n == wanted).map(|at| numbers.swap_remove(at)).is_some();
        let year = date.year().cast_unsigned();
        let is_month_named = u.hits(Cue::Month).any(|hit| hit.value.parse() == Ok(date.month()));
        let is_next = date >= today && (date - today).num_days() < 365;
        !days.iter().any(is_complete)
            && spend(date.day())
            && (is_month_named || spend(date.month()))
            && (spend(year) || spend(year % 100) || is_next)
    }
}
