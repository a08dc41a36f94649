//! `playgroup.toml`: groups, ages, fees and contacts.

use std::{collections::HashMap, ops::RangeInclusive};

use chrono::{Months, NaiveDate, Weekday};
use itertools::Itertools;
use serde::Deserialize;

use super::{Billing, BookedDay, Money, OneOff, Period, calendar::Calendar};
use crate::{
    language::{
        Bilingual,
        clock::{hhmm, parse_hhmm},
        fold,
    },
    message::{Address, UserId},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playgroup {
    pub name: String,
    pub organiser: String,
    pub currency: String,
    pub school_year_starts: u32,
    pub oldest_age: u32,
    /// A child of this age at the start of a school year is not asked to stay on.
    pub kindergarten_age: Option<u32>,
    /// Their families come first on the waiting list.
    #[serde(default)]
    pub first_towns: Vec<String>,
    #[serde(default)]
    pub calendar: Calendar,
    #[serde(default)]
    pub fees: Tariff,
    #[serde(default)]
    pub administration: Person,
    #[serde(default)]
    pub billing: Billing,
    #[serde(rename = "group")]
    pub groups: Vec<Group>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tariff {
    pub registration: Money,
    pub craft: Money,
    pub sibling_discount: u32,
    pub free_months: Vec<u32>,
    /// The months in which a term begins. None if fees are by the month.
    pub terms: Vec<u32>,
    pub deposit_name: Option<Bilingual>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Person {
    pub name: String,
    pub phone: String,
    pub email: String,
    pub notify: Vec<Address>,
    /// Who may see the group's lists.
    pub users: Vec<UserId>,
}

impl Person {
    pub fn details(&self) -> String {
        [&self.name, &self.phone, &self.email].into_iter().filter(|detail| !detail.is_empty()).join(", ")
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub key: String,
    pub name: Bilingual,
    #[serde(default)]
    pub words: Vec<String>,
    pub note: Option<Bilingual>,
    pub days: Vec<Weekday>,
    pub hours: Timetable,
    pub from_months: u32,
    least_days: Option<usize>,
    most_days: Option<usize>,
    #[serde(default)]
    pub(super) monthly: Vec<Money>,
    #[serde(default)]
    pub(super) termly: Vec<Money>,
    #[serde(default)]
    pub deposit: Money,
    #[serde(default)]
    pub leader: Person,
    #[serde(default)]
    pub capacity: Vec<Capacity>,
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "write hours as \"09:00-11:30\", or by day as { monday = \"09:00-11:30\", friday = \"13:30-16:00\" }"
)]
pub enum Timetable {
    Same(Hours),
    ByDay(HashMap<Weekday, Hours>),
}

impl Timetable {
    pub(super) fn fits(&self, days: &[Weekday]) -> bool {
        !matches!(self, Self::ByDay(hours) if hours.len() != days.len())
            && days.iter().all(|day| self.on(*day).is_some())
    }

    pub fn on(&self, day: Weekday) -> Option<Hours> {
        match self {
            Self::Same(hours) => Some(*hours),
            Self::ByDay(hours) => hours.get(&day).copied(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Hours(pub u32, pub u32);

impl std::fmt::Display for Hours {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}–{}", hhmm(self.0), hhmm(self.1))
    }
}

impl TryFrom<String> for Hours {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let text = text.replace('.', ":");
        let hours = text.split_once(['-', '–']).and_then(|(from, to)| Some(Self(parse_hhmm(from)?, parse_hhmm(to)?)));
        hours.filter(|hours| hours.0 < hours.1).ok_or("write hours as \"09:00-11:30\"")
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Capacity {
    pub year: Option<i32>,
    pub day: Option<Weekday>,
    pub places: usize,
}

impl Capacity {
    /// Of the line that fits most closely.
    pub fn closest(lines: &[Self], school_year: i32, day: Weekday) -> Option<usize> {
        let fits = |c: &&Self| c.year.is_none_or(|year| year == school_year) && c.day.is_none_or(|d| d == day);
        lines.iter().filter(fits).max_by_key(|c| (c.year.is_some(), c.day.is_some())).map(|c| c.places)
    }
}

impl Group {
    /// Whether the text opens with one of its words.
    pub fn is_called(&self, text: &str) -> bool {
        self.words.iter().any(|word| fold(text).starts_with(&fold(word.trim_end_matches('*'))))
    }

    /// What parents will say for "Bewegungsgruppe" or "Farm playgroup".
    pub fn stem(name: &str) -> String {
        let kinds = ["spielgruppe", "playgroup", "gruppe", "group"];
        let rest = kinds.iter().fold(name.to_lowercase(), |rest, kind| rest.replace(kind, ""));
        rest.trim_matches([' ', '-']).trim_end_matches('s').to_owned()
    }

    /// How many days a week can be booked.
    pub fn day_counts(&self) -> RangeInclusive<usize> {
        self.least_days.unwrap_or(1)..=self.most_days.unwrap_or(self.days.len())
    }

    pub(super) fn fees(&self) -> &[Money] {
        if self.termly.is_empty() { &self.monthly } else { &self.termly }
    }

    /// A month's or a term's. For more or fewer days than can be booked, that of the nearest number.
    pub fn fee(&self, days: usize) -> Money {
        let first = if self.fees().len() == self.days.len() { 1 } else { *self.day_counts().start() };
        self.fees().get(days.saturating_sub(first)).or(self.fees().last()).copied().unwrap_or_default()
    }

    /// Where its leaders get what they must know on the day.
    pub fn leader_chats(&self) -> impl Iterator<Item = Address> {
        self.leader.notify.iter().cloned().chain(self.leader.users.iter().filter_map(UserId::private_chat))
    }

    /// The first day on which a child is old enough.
    pub fn first_day(&self, born: NaiveDate) -> NaiveDate {
        born.checked_add_months(Months::new(self.from_months)).unwrap_or(NaiveDate::MAX)
    }
}

impl Playgroup {
    pub fn group(&self, key: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.key == key)
    }

    pub fn offers(&self, booked: &BookedDay) -> bool {
        self.group(&booked.group).is_some_and(|group| group.days.contains(&booked.day))
    }

    /// Monday morning cannot be spent indoors and in the forest at once.
    pub fn overlaps(&self, a: &BookedDay, b: &BookedDay) -> bool {
        let hours = |booked: &BookedDay| self.group(&booked.group).and_then(|group| group.hours.on(booked.day));
        a.day == b.day && a.group != b.group && hours(a).zip(hours(b)).is_some_and(|(a, b)| a.0 < b.1 && b.0 < a.1)
    }

    pub fn first_day(&self, born: NaiveDate) -> NaiveDate {
        self.groups.iter().map(|group| group.first_day(born)).min().unwrap_or(born)
    }

    fn booked(&self, days: &[BookedDay]) -> impl Iterator<Item = (&Group, usize)> {
        let counted = self.groups.iter().map(|group| (group, days.iter().filter(|day| day.group == group.key).count()));
        counted.filter(|(_, count)| *count > 0)
    }

    /// These days at today's fees.
    pub fn quote(&self, from: NaiveDate, days: &[BookedDay], has_sibling: bool) -> Period {
        Period {
            from,
            groups: self.booked(days).map(|(group, _)| group.key.clone()).collect(),
            days: days.to_vec(),
            fee: self.booked(days).map(|(group, count)| group.fee(count)).sum(),
            sibling_discount: if has_sibling { self.fees.sibling_discount } else { 0 },
        }
    }

    /// A returning child pays for craft materials in place of the registration, and has left the deposit already.
    pub fn one_off(&self, days: &[BookedDay], earlier: Option<&[BookedDay]>) -> OneOff {
        let is_new = |group: &Group| earlier.into_iter().flatten().all(|day| day.group != group.key);
        OneOff {
            registration: if earlier.is_none() { self.fees.registration } else { Money::default() },
            craft: if earlier.is_some() { self.fees.craft } else { Money::default() },
            deposit: self.booked(days).filter(|(group, _)| is_new(group)).map(|(group, _)| group.deposit).sum(),
        }
    }
}
