//! `playgroup.toml`: groups, ages, fees and contacts.

use chrono::{Months, NaiveDate, Weekday};
use itertools::Itertools;
use serde::Deserialize;

use super::{Billing, BookedDay, Money, OneOff, Period, calendar::Calendar};
use crate::{
    language::{Bilingual, clock::parse_hhmm, contact::Email},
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
    pub fees: Tariff,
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
    fn is_reachable(&self) -> bool {
        self.email.is_empty() || Email::parse(&self.email).is_some()
    }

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
    pub hours: Hours,
    pub from_months: u32,
    pub monthly: Vec<Money>,
    #[serde(default)]
    pub deposit: Money,
    #[serde(default)]
    pub leader: Person,
    #[serde(default)]
    pub capacity: Vec<Capacity>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Hours(pub u32, pub u32);

impl TryFrom<String> for Hours {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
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
    /// Where its leaders get what they must know on the day.
    pub fn leader_chats(&self) -> impl Iterator<Item = Address> {
        self.leader.notify.iter().cloned().chain(self.leader.users.iter().filter_map(UserId::private_chat))
    }

    /// The first day on which a child is old enough.
    pub fn first_day(&self, born: NaiveDate) -> NaiveDate {
        born.checked_add_months(Months::new(self.from_months)).unwrap_or(NaiveDate::MAX)
    }
}

/// A value that is of the right type and still cannot be.
pub struct Mistake {
    /// Which `[[group]]` it is in.
    pub group: Option<usize>,
    pub key: &'static str,
    pub rule: String,
}

impl Mistake {
    /// With its line in `source`.
    pub fn describe(&self, source: &str) -> String {
        let lines = source.lines().map(str::trim_start).zip(1..);
        let heading =
            self.group.and_then(|group| lines.clone().filter(|(line, _)| line.starts_with("[[group]]")).nth(group));
        let first = heading.map_or(1, |(_, number)| number);
        let sets = |line: &str| line.strip_prefix(self.key).is_some_and(|rest| rest.trim_start().starts_with('='));
        let number = lines.skip(first - 1).find(|(line, _)| sets(line)).map_or(first, |(_, number)| number);
        format!("line {number}: `{}` {}", self.key, self.rule)
    }
}

impl Playgroup {
    /// What TOML's types cannot say.
    pub fn check(&self) -> Result<(), Mistake> {
        let need = |holds: bool, key: &'static str, rule: &str| {
            if holds { Ok(()) } else { Err(Mistake { group: None, key, rule: rule.into() }) }
        };
        let is_month = |month: &u32| (1..=12).contains(month);
        need(is_month(&self.school_year_starts), "school_year_starts", "is a month from 1 to 12")?;
        need(self.fees.free_months.iter().all(is_month), "free_months", "takes months from 1 to 12")?;
        need(self.fees.sibling_discount <= 100, "sibling_discount", "is a percentage from 0 to 100")?;
        need((1..=20).contains(&self.oldest_age), "oldest_age", "is 1 to 20")?;
        let is_code = self.currency.len() == 3 && self.currency.bytes().all(|b| b.is_ascii_uppercase());
        need(is_code, "currency", "is three capitals, such as CHF")?;
        need(self.calendar.notice_months.iter().all(is_month), "notice_months", "takes months from 1 to 12")?;
        need(self.administration.is_reachable(), "email", "is not an email address")?;
        need(!self.groups.is_empty(), "group", "needs at least one entry")?;
        self.groups.iter().enumerate().try_for_each(|(i, group)| {
            let is_open = |limit: &Capacity| limit.day.is_none_or(|day| group.days.contains(&day));
            need(self.groups[..i].iter().all(|other| other.key != group.key), "key", "is that of another group")
                .and(need(
                    !group.days.is_empty() && group.days.iter().all_unique(),
                    "days",
                    "lists each day of the group once",
                ))
                .and(need(
                    group.monthly.len() == group.days.len(),
                    "monthly",
                    "needs as many fees as there are `days`; write cents as 132.50",
                ))
                .and(need(group.from_months < self.oldest_age * 12, "from_months", "is past `oldest_age`"))
                .and(need(
                    group.capacity.iter().all(is_open),
                    "capacity",
                    "names a day on which the group does not meet",
                ))
                .and(need(group.leader.is_reachable(), "leader", "has an `email` that is no address"))
                .map_err(|mistake| Mistake { group: Some(i), ..mistake })
        })
    }

    pub fn group(&self, key: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.key == key)
    }

    pub fn offers(&self, booked: &BookedDay) -> bool {
        self.group(&booked.group).is_some_and(|group| group.days.contains(&booked.day))
    }

    /// Monday morning cannot be spent indoors and in the forest at once.
    pub fn overlaps(&self, a: &BookedDay, b: &BookedDay) -> bool {
        let hours = |booked: &BookedDay| self.group(&booked.group).map(|group| group.hours);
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
            fee: self.booked(days).filter_map(|(group, count)| group.monthly.get(count - 1).copied()).sum(),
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
