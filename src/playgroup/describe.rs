//! The offer and a record in words. Answers, summaries, receipts and notices share these, so they cannot disagree.

use itertools::Itertools;

use super::{
    BookedDay, Enrolment, Group, Hours, Money, NO_NEEDS, Playgroup, Record, Status, Stretch,
    record::{DatedDays, Fees},
    year_name,
};
use crate::{
    language::{Words, contact::Phone, say},
    message::Rich,
};

#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub playgroup: &'a Playgroup,
    pub words: Words<'a>,
}

impl Describer<'_> {
    pub const FACTS: [&'static str; 9] =
        ["offer", "hours", "ages", "fees", "one_off_fees", "deposit", "sibling_discount", "free_months", "contacts"];

    /// The key of a message about monthly fees, or of its twin where fees are by the term.
    pub fn by_term(self, key: &str) -> String {
        format!("{key}{}", if self.playgroup.fees.terms.is_empty() { "" } else { "-by-term" })
    }

    fn term(self) -> String {
        say!(self.words, "term", count = self.playgroup.fees.terms.len()).plain()
    }

    /// "Monthly fee"
    pub fn fee_label(self) -> String {
        say!(self.words, &self.by_term("label-monthly"), term = self.term()).plain()
    }

    pub fn money(self, money: Money) -> String {
        self.words.money(&self.playgroup.currency, money.amount())
    }

    /// The operator's word for it, if there is one.
    pub fn deposit_name(self) -> String {
        let name = self.playgroup.fees.deposit_name.as_ref().map(|name| self.words.fact(name).to_owned());
        name.unwrap_or_else(|| self.words.plain("deposit"))
    }

    pub fn group_name(self, key: &str) -> String {
        self.playgroup.group(key).map_or(key, |group| self.words.fact(&group.name)).to_owned()
    }

    pub fn weekdays(self, group: &Group) -> String {
        self.words.all_of(group.days.iter().map(|day| self.words.weekday(*day)))
    }

    pub fn age(self, group: &Group) -> String {
        let (years, months) = (group.from_months / 12, group.from_months % 12);
        match months {
            0 => say!(self.words, "age-years", years = years.to_string()),
            6 => say!(self.words, "age-years", years = format!("{years}½")),
            _ => say!(self.words, "age-months", months = group.from_months),
        }
        .plain()
    }

    fn hours(self, group: &Group) -> String {
        let note = group.note.as_ref().map(|note| format!(", {}", self.words.fact(note))).unwrap_or_default();
        let by_hours = group.days.iter().filter_map(|day| Some((group.hours.on(*day)?, *day))).chunk_by(|own| own.0);
        let with_days = |(hours, days): (Hours, Vec<String>)| format!("{}, {hours}", self.words.all_of(days));
        let runs =
            by_hours.into_iter().map(|(hours, days)| (hours, days.map(|own| self.words.weekday(own.1)).collect()));
        runs.map(with_days).join(" / ") + note.as_str()
    }

    fn prices(self, group: &Group) -> String {
        let price =
            |days: usize| say!(self.words, "fee-for-days", fee = self.money(group.fee(days)), days = days).plain();
        match group.days.len() {
            1 => say!(self.words, &self.by_term("fee-a-month"), term = self.term(), fee = self.money(group.fee(1))),
            _ => say!(
                self.words,
                &self.by_term("fees-a-month"),
                term = self.term(),
                fees = group.day_counts().map(price).join(", ")
            ),
        }
        .plain()
    }

    fn each_group(self, detail: impl Fn(&Group) -> String) -> Rich {
        let line = |group: &Group| {
            Rich::from("• ").and(Rich::bold(self.words.fact(&group.name))).and(format!(": {}", detail(group)))
        };
        Rich::join(self.playgroup.groups.iter().map(line), "\n")
    }

    pub fn offer(self) -> Rich {
        self.each_group(|group| format!("{}; {}; {}", self.hours(group), self.age(group), self.prices(group)))
    }

    pub fn contacts(self) -> Rich {
        let office = (self.words.plain("administration"), &self.playgroup.administration);
        let leaders =
            self.playgroup.groups.iter().map(|group| (self.words.fact(&group.name).to_owned(), &group.leader));
        let known = [office].into_iter().chain(leaders).filter(|(_, person)| !person.details().is_empty());
        Rich::join(known.map(|(role, person)| format!("{role}: {}", person.details()).into()), "\n")
    }

    pub fn free_months(self) -> String {
        self.words.all_of(self.playgroup.fees.free_months.iter().map(|month| self.words.month(*month)))
    }

    /// What a `{placeholder}` of the knowledge base stands for. Empty for a fee that there is not.
    pub fn fact(self, name: &str) -> Option<Rich> {
        let (words, fees) = (self.words, &self.playgroup.fees);
        let deposits = self.playgroup.groups.iter().filter(|group| !group.deposit.is_zero());
        let deposits = deposits.map(|own| {
            let (fee, group) = (self.money(own.deposit), words.fact(&own.name));
            say!(words, "fact-deposit", fee = fee, group = group, deposit = self.deposit_name())
        });
        Some(match name {
            "offer" => self.offer(),
            "hours" => self.each_group(|group| self.hours(group)),
            "ages" => self.each_group(|group| self.age(group)).and("\n"),
            "fees" => self.each_group(|group| self.prices(group)),
            "deposit" => Rich::join(deposits, " "),
            "one_off_fees" => {
                let key = match (fees.registration.is_zero(), fees.craft.is_zero()) {
                    (false, false) => Some("fact-one-off"),
                    (false, true) => Some("fact-registration-fee"),
                    (true, false) => Some("fact-craft-fee"),
                    (true, true) => None,
                };
                let (registration, craft) = (self.money(fees.registration), self.money(fees.craft));
                let once = key.map(|key| say!(words, key, registration = registration, craft = craft));
                Rich::join(once.into_iter().chain(deposits), " ")
            }
            "sibling_discount" if fees.sibling_discount == 0 => Rich::default(),
            "sibling_discount" => format!("{}%", fees.sibling_discount).into(),
            "free_months" => self.free_months().into(),
            "contacts" => self.contacts(),
            _ => return None,
        })
    }

    pub fn days(self, days: &[BookedDay]) -> String {
        let of_group = |key: &String| {
            let names = days.iter().filter(|booked| booked.group == *key).map(|booked| self.words.weekday(booked.day));
            say!(self.words, "group-on-days", group = self.group_name(key), days = self.words.all_of(names)).plain()
        };
        days.iter().map(|booked| &booked.group).unique().map(of_group).join("; ")
    }

    pub fn needs(self, needs: &str) -> String {
        if needs == NO_NEEDS { self.words.plain("needs-none") } else { needs.to_owned() }
    }

    pub fn stretch(self, Stretch { from, until }: Stretch) -> String {
        if from == until {
            return self.words.day(from);
        }
        say!(self.words, "stretch", from = self.words.day(from), until = self.words.day(until)).plain()
    }

    /// That a school year takes no registrations, and from when it will.
    pub fn closed(self, admission: &super::Admission, school_year: i32) -> Rich {
        let opens = admission.closed.get(&school_year).copied().flatten();
        let date = opens.map(|day| self.words.date(day)).unwrap_or_default();
        say!(self.words, "registration-closed", year = year_name(school_year), known = opens.is_some(), date = date)
    }

    /// "April 2027"
    pub fn month(self, day: chrono::NaiveDate) -> String {
        use chrono::Datelike;
        format!("{} {}", self.words.month(day.month()), day.year())
    }

    /// "April 2027", or "August 2027 – January 2028" for a term.
    pub fn billing_period(self, day: chrono::NaiveDate) -> String {
        let period = self.playgroup.billing_period(day);
        [period.from, period.until].map(|day| self.month(day)).iter().dedup().join(" – ")
    }

    /// One line: the number, the child, the days and the status.
    pub fn headline(self, enrolment: &Enrolment, today: chrono::NaiveDate) -> Rich {
        let (words, year) = (self.words, year_name(enrolment.school_year));
        let mut parts = vec![
            enrolment.child.full_name.clone(),
            year,
            self.days(&enrolment.period_on(today).days),
            say!(words, "status", status = enrolment.status.name()).plain(),
        ];
        let coming = enrolment.later.iter().filter(|period| period.from > today).map(|period| (period, false));
        for (period, is_open) in coming.chain(enrolment.request.iter().map(|request| (&request.period, true))) {
            let (date, days) = (words.date(period.from), self.days(&period.days));
            parts.push(say!(words, "days-from", date = date, days = days, open = is_open).plain());
        }
        parts.extend(enrolment.end_date.map(|end| say!(words, "leaves-on", date = words.date(end)).plain()));
        Rich::bold(&enrolment.id).and(format!(" {}", parts.join(" · ")))
    }

    /// The label and value of each detail that a record has.
    pub fn details(self, record: &Record) -> Vec<(String, String)> {
        let (words, parent) = (self.words, &record.parent_guardian);
        let row = |label: &str, value: Option<String>| Some((words.plain(label), value?));
        let coming = |period: &DatedDays| {
            let (days, fee) = (self.days(&period.selected_days), self.money(period.monthly));
            let is_open = period.status != record.status && record.status == Status::Accepted;
            let label = say!(words, "label-days-from", date = words.date(period.from)).plain();
            Some((
                label,
                say!(words, &self.by_term("days-at-fee"), term = self.term(), days = days, fee = fee, open = is_open)
                    .plain(),
            ))
        };
        let email = parent.email.as_ref().map_or_else(|| words.plain("no-email"), |email| email.as_str().to_owned());
        let place = [
            row("label-child", Some(record.child.full_name.clone())),
            row("label-born", Some(words.date(record.child.date_of_birth))),
            row("label-days", Some(self.days(&record.booking.selected_days))),
        ];
        let rest = [
            row("label-start", Some(words.date(record.booking.start_date))),
            row("label-end", record.end_date.map(|end| words.date(end))),
            row("label-needs", record.child.special_needs.as_deref().map(|needs| self.needs(needs))),
            row("label-remarks", record.remarks.clone()),
            row("label-parent", Some(parent.full_name.clone())),
            row("label-address", parent.address()),
            row("label-phone", parent.phone.as_ref().map(Phone::spaced)),
            row("label-email", Some(email)),
            row("label-second", record.second_guardian.as_ref().map(ToString::to_string)),
            row("label-emergency", record.emergency_contact.as_ref().map(ToString::to_string)),
            row("label-sibling", record.booking.sibling_attends.then(|| words.plain("sibling-to-verify"))),
        ];
        let periods = record.periods.iter().filter(|period| period.is_ahead).map(coming);
        place.into_iter().chain(periods).chain(rest).flatten().collect()
    }

    pub fn fees(self, fees: &Fees) -> Vec<(String, String)> {
        let money = |money: Money| self.words.money(&fees.currency, money.amount());
        let monthly =
            say!(self.words, "monthly-fee", fee = money(fees.monthly), discount = fees.sibling_discount).plain();
        let once = [
            (self.words.plain("label-registration-fee"), fees.registration),
            (self.words.plain("label-craft-fee"), fees.craft),
            (say!(self.words, "label-deposit", deposit = self.deposit_name()).plain(), fees.deposit),
        ];
        let once = once.into_iter().filter(|(_, fee)| !fee.is_zero()).map(|(label, fee)| (label, money(fee)));
        [(self.fee_label(), monthly)].into_iter().chain(once).collect()
    }

    pub fn table(rows: Vec<(String, String)>) -> Rich {
        Rich::join(
            rows.into_iter().map(|(label, value)| Rich::bold(format!("{label}:")).and(format!(" {value}"))),
            "\n",
        )
    }

    pub fn record(self, record: &Record) -> Rich {
        Rich::join([Self::table(self.details(record)), Self::table(self.fees(&record.fees))], "\n\n")
    }

    /// Each detail that differs, as "old → new".
    pub fn changes(self, old: &Record, new: &Record) -> Rich {
        let rows = |record: &Record| [self.details(record), self.fees(&record.fees)].concat();
        let (old, new) = (rows(old), rows(new));
        let value = |rows: &[(String, String)], label: &str| {
            rows.iter().find(|row| row.0 == label).map_or("–", |row| &row.1).to_owned()
        };
        let labels =
            new.iter().chain(&old).map(|row| &row.0).unique().filter(|label| value(&old, label) != value(&new, label));
        let change = |label: &String| match value(&old, label).as_str() {
            "–" => value(&new, label),
            was => format!("{was} → {}", value(&new, label)),
        };
        Self::table(labels.map(|label| (label.clone(), change(label))).collect())
    }
}
