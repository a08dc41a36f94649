//! The questions about an operator's own playgroup.

use std::io::Write;

use anyhow::Result;
use itertools::Itertools;
use toml::Value;

use super::{Interview, Sheet, mail};
use crate::{
    language::{contact::PostalCode, fold},
    playgroup::{Account, Group, Hours, Money},
};

const WEEKDAYS: [(&str, &str); 7] = [
    ("monday", "montag"),
    ("tuesday", "dienstag"),
    ("wednesday", "mittwoch"),
    ("thursday", "donnerstag"),
    ("friday", "freitag"),
    ("saturday", "samstag"),
    ("sunday", "sonntag"),
];

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', ' ', '/', '+', '&']).filter(|item| !["", "and", "und"].contains(item))
}

fn weekdays(text: &str) -> Option<Vec<&'static str>> {
    let day = |word: &str| {
        let word = word.trim_end_matches('.').to_lowercase();
        WEEKDAYS.iter().position(|(en, de)| word.len() > 1 && (en.starts_with(&word) || de.starts_with(&word)))
    };
    let days: Option<Vec<usize>> = items(text).map(day).collect();
    Some(days?.into_iter().sorted().dedup().map(|at| WEEKDAYS[at].0).collect_vec()).filter(|days| !days.is_empty())
}

/// "2.5" and "2½" are years, and "30" is months.
fn months_of_age(text: &str) -> Option<i64> {
    let age: f64 = text.split(' ').next()?.replace('½', ".5").replace(',', ".").parse().ok()?;
    Some((if age < 8.0 { age * 12.0 } else { age }).round() as i64).filter(|months| (12..84).contains(months))
}

fn months(text: &str) -> Option<Vec<i64>> {
    items(text).map(|item| item.parse().ok().filter(|month| (1..=12).contains(month))).collect()
}

fn amount(text: &str) -> Option<Value> {
    let amount = Money::parse(text)?.amount();
    Some(if amount.fract() == 0.0 { (amount as i64).into() } else { amount.into() })
}

impl Interview {
    /// None if it is skipped.
    fn value<T>(&mut self, question: &str, remedy: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let answer = self.ask(question, |text| read(text).map(drop).ok_or_else(|| remedy.to_owned()))?;
        Ok(read(&answer).filter(|_| !answer.is_empty()))
    }

    fn needed<T>(&mut self, question: &str, remedy: &str, read: impl Fn(&str) -> Option<T>) -> Result<T> {
        loop {
            match self.value(question, remedy, &read)? {
                Some(value) => return Ok(value),
                None => writeln!(std::io::stdout(), "This one is needed. {remedy}")?,
            }
        }
    }

    fn text(&mut self, question: &str) -> Result<String> {
        self.ask(question, |_| Ok(()))
    }

    fn ask_for_group(&mut self, name: &str, key: &str, is_termly: bool) -> Result<String> {
        const AMOUNT: &str = "Write a plain amount, such as 130 or 132.50.";
        let mut sheet = Sheet(include_str!("../../../config/blank/group.toml").into());
        sheet.set("", "key", key);
        sheet.set("", "name", name);
        let days = self.needed("Its days, such as Tue, Fri:", "Write weekdays, in English or German.", weekdays)?;
        let hours = |text: &str| Hours::try_from(text.to_owned()).ok().map(|hours| hours.to_string().replace('–', "-"));
        sheet.set("", "hours", self.needed("Its hours, such as 09:00-11:30:", "Write them as 08:45-11:15.", hours)?);
        sheet.set(
            "",
            "from_months",
            self.needed("From what age, in years, such as 2.5:", "Write 1 to 6.", months_of_age)?,
        );
        let question = |count: usize| {
            let (period, days) = (if is_termly { "term" } else { "month" }, if count == 1 { "day" } else { "days" });
            format!("The whole fee a {period} for {count} {days} a week:")
        };
        let fees: Vec<Value> =
            (1..=days.len()).map(|count| self.needed(&question(count), AMOUNT, amount)).try_collect()?;
        sheet.set("", "days", days);
        sheet.set("", "monthly", fees);
        if let Some(places) =
            self.value("How many children can come on one day?", "Write a number.", |text| text.parse::<u8>().ok())?
        {
            sheet.set("", "capacity", vec![toml::Table::from_iter([("places".into(), places.into())])]);
        }
        Ok(if is_termly { sheet.0.replace("\nmonthly =", "\ntermly =") } else { sheet.0 })
    }

    /// Whether fees are by the term.
    fn ask_for_fees(&mut self, sheet: &mut Sheet) -> Result<bool> {
        const MONTHS: &str = "Write months as numbers from 1 to 12.";
        let question = "If you bill by the term, the months in which one begins, such as 8, 2 [by the month]:";
        let terms = self.value(question, MONTHS, months)?.unwrap_or_default();
        if let Some(first) = terms.iter().min_by_key(|month| month.abs_diff(8)) {
            sheet.set("", "school_year_starts", *first);
        }
        let free = self.value("The months without a fee, such as 7, 8:", MONTHS, months)?;
        sheet.set("fees", "free_months", free.unwrap_or_default());
        let fee = self.value("The registration fee, paid once:", "Write a plain amount.", amount)?;
        sheet.set("fees", "registration", fee.unwrap_or(0.into()));
        let percent = |text: &str| text.trim_end_matches(['%', ' ']).parse::<u8>().ok().filter(|own| *own <= 100);
        let discount = self.value("The discount for a sibling, in percent:", "Write 0 to 100.", percent)?;
        sheet.set("fees", "sibling_discount", discount.unwrap_or(0));
        sheet.set("fees", "terms", terms.clone());
        Ok(!terms.is_empty())
    }

    /// The text of `playgroup.toml`, or None for the sample.
    pub(super) fn ask_for_playgroup(&mut self) -> Result<Option<String>> {
        let name = self.text("The name of your playgroup [a sample, to try things out]:")?;
        if name.is_empty() {
            return Ok(None);
        }
        let mut sheet = Sheet(include_str!("../../../config/blank/playgroup.toml").into());
        let organiser = self.text(&format!("Who runs it, as the bank knows them? [{name}]"))?;
        sheet.set("", "organiser", if organiser.is_empty() { &*name } else { &organiser });
        sheet.set("", "name", name);
        let town = |text: &str| {
            let (code, town) = text.split_once(' ')?;
            Some((PostalCode::parse(code)?, town.trim().to_owned()))
        };
        let (code, town) = self.needed("Its postal code and town:", "Write them as 3011 Bern.", town)?;
        sheet.set("billing", "postal_code", code.as_str());
        sheet.set("billing", "city", town);
        let remedy = "That is no Swiss or Liechtenstein IBAN; copy it from your bank.";
        if let Some(account) = self.value("The IBAN for QR-bills:", remedy, Account::parse)? {
            sheet.set("billing", "iban", account.as_str());
        }
        sheet.set("administration", "name", self.text("The name of the parents' contact person:")?);
        sheet.set("administration", "phone", self.text("Their phone number:")?);
        sheet.set("administration", "email", self.ask("Their mail address:", mail)?);
        let (is_termly, mut keys) = (self.ask_for_fees(&mut sheet)?, Vec::new());
        let mut name =
            self.needed("The name of the first group:", "Write what parents call it.", |text| Some(text.to_owned()))?;
        while !name.is_empty() {
            let key: String = fold(&Group::stem(&name)).chars().filter(char::is_ascii_alphabetic).collect();
            keys.push(if key.len() < 3 || keys.contains(&key) { format!("group{}", keys.len() + 1) } else { key });
            sheet.0.push_str(&self.ask_for_group(&name, &keys[keys.len() - 1], is_termly)?);
            name = self.text("The name of another group [no more]:")?;
        }
        Ok(Some(sheet.0))
    }
}
