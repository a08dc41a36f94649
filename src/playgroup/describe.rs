//! The offer and a record in words. Answers, summaries, receipts and notices share these, so they cannot disagree.

use itertools::Itertools;

use super::{BookedDay, Fees, Group, Money, NO_NEEDS, Playgroup, Record};
use crate::{
    language::{Words, clock::hhmm, say},
    message::Rich,
};

#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub playgroup: &'a Playgroup,
    pub words: Words<'a>,
}

impl Describer<'_> {
    fn money(self, money: Money) -> String {
        self.words.money(&self.playgroup.currency, money.amount())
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
        format!("{}, {}–{}{note}", self.weekdays(group), hhmm(group.hours.0), hhmm(group.hours.1))
    }

    fn prices(self, group: &Group) -> String {
        let price =
            |(i, fee): (usize, &Money)| say!(self.words, "fee-for-days", fee = self.money(*fee), days = i + 1).plain();
        match group.monthly[..] {
            [only] => say!(self.words, "fee-a-month", fee = self.money(only)).plain(),
            _ => {
                say!(self.words, "fees-a-month", fees = group.monthly.iter().enumerate().map(price).join(", ")).plain()
            }
        }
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

    /// What a `{placeholder}` of the knowledge base stands for.
    pub fn fact(self, name: &str) -> Option<Rich> {
        let (words, fees) = (self.words, &self.playgroup.fees);
        let deposits = self.playgroup.groups.iter().filter(|group| !group.deposit.is_zero());
        let deposits =
            deposits.map(|g| say!(words, "fact-deposit", fee = self.money(g.deposit), group = words.fact(&g.name)));
        Some(match name {
            "offer" => self.offer(),
            "hours" => self.each_group(|group| self.hours(group)),
            "ages" => self.each_group(|group| self.age(group)).and("\n"),
            "fees" => self.each_group(|group| self.prices(group)),
            "deposit" => Rich::join(deposits, " "),
            "one_off_fees" => {
                let once = say!(
                    words,
                    "fact-one-off",
                    registration = self.money(fees.registration),
                    craft = self.money(fees.craft)
                );
                Rich::join([once].into_iter().chain(deposits), " ")
            }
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

    /// The label and value of each detail of a record.
    pub fn details(self, record: &Record) -> Vec<(String, String)> {
        let (words, parent, emergency) = (self.words, &record.parent_guardian, &record.emergency_contact);
        let mut details = vec![
            ("label-child", record.child.full_name.clone()),
            ("label-born", words.date(record.child.date_of_birth)),
            ("label-days", self.days(&record.booking.selected_days)),
            ("label-start", words.date(record.booking.start_date)),
            ("label-needs", self.needs(&record.child.special_needs)),
            ("label-parent", parent.full_name.clone()),
            ("label-address", format!("{}, {} {}", parent.street_address, parent.postal_code.as_str(), parent.city)),
            ("label-phone", parent.phone.spaced()),
            (
                "label-email",
                parent.email.as_ref().map_or_else(|| self.words.plain("no-email"), |email| email.as_str().to_owned()),
            ),
            ("label-emergency", format!("{}, {}", emergency.full_name, emergency.phone.spaced())),
        ];
        details.extend(record.booking.sibling_attends.then(|| ("label-sibling", words.plain("sibling-to-verify"))));
        details.into_iter().map(|(label, value)| (words.plain(label), value)).collect()
    }

    pub fn fees(self, fees: &Fees) -> Vec<(String, String)> {
        let money = |money: Money| self.words.money(&fees.currency, money.amount());
        let monthly =
            say!(self.words, "monthly-fee", fee = money(fees.monthly), discount = fees.sibling_discount).plain();
        let once = [
            ("label-registration-fee", fees.registration),
            ("label-craft-fee", fees.craft),
            ("label-deposit", fees.deposit),
        ];
        let once = once.into_iter().filter(|(_, fee)| !fee.is_zero()).map(|(label, fee)| (label, money(fee)));
        [("label-monthly", monthly)]
            .into_iter()
            .chain(once)
            .map(|(label, value)| (self.words.plain(label), value))
            .collect()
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
        Self::table(
            labels.map(|label| (label.clone(), format!("{} → {}", value(&old, label), value(&new, label)))).collect(),
        )
    }
}
