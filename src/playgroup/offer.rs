//! `playgroup.toml`: groups, ages, fees and contacts.

use chrono::{Datelike, Months, NaiveDate, Weekday};
use itertools::Itertools;
use serde::Deserialize;

use super::{BookedDay, Fees, Money};
use crate::{
    language::{Bilingual, clock::parse_hhmm},
    message::Address,
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playgroup {
    pub name: String,
    pub organiser: String,
    pub currency: String,
    pub school_year_starts: u32,
    pub oldest_age: u32,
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
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Person {
    pub name: String,
    pub phone: String,
    pub email: String,
    pub notify: Vec<Address>,
}

impl Person {
    pub fn details(&self) -> String {
        [&self.name, &self.phone, &self.email].into_iter().filter(|detail| !detail.is_empty()).join(", ")
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Billing {
    pub iban: String,
    pub street: String,
    pub building: String,
    pub postal_code: String,
    pub city: String,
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
    capacity: Vec<Capacity>,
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Capacity {
    year: Option<i32>,
    day: Option<Weekday>,
    places: usize,
}

impl Group {
    /// The first day on which a child is old enough.
    pub fn first_day(&self, born: NaiveDate) -> NaiveDate {
        born.checked_add_months(Months::new(self.from_months)).unwrap_or(NaiveDate::MAX)
    }

    pub fn places(&self, school_year: i32, day: Weekday) -> Option<usize> {
        let fits = |c: &&Capacity| c.year.is_none_or(|year| year == school_year) && c.day.is_none_or(|d| d == day);
        self.capacity.iter().filter(fits).max_by_key(|c| (c.year.is_some(), c.day.is_some())).map(|c| c.places)
    }
}

impl Playgroup {
    /// What TOML's types cannot say.
    pub fn check(&self) -> Result<(), String> {
        let is_month = |month: &u32| (1..=12).contains(month);
        if !is_month(&self.school_year_starts) || !self.fees.free_months.iter().all(is_month) {
            return Err("`school_year_starts` and `free_months` take months from 1 to 12".into());
        }
        if self.fees.sibling_discount > 100 || !(1..=20).contains(&self.oldest_age) {
            return Err("`sibling_discount` is a percentage, and `oldest_age` is 1 to 20".into());
        }
        if self.currency.len() != 3 || !self.currency.bytes().all(|b| b.is_ascii_uppercase()) {
            return Err("write `currency` as three capitals, such as CHF".into());
        }
        if self.groups.is_empty() || !self.groups.iter().map(|group| &group.key).all_unique() {
            return Err("there must be at least one [[group]], and each needs a `key` of its own".into());
        }
        match self
            .groups
            .iter()
            .find(|g| g.days.is_empty() || !g.days.iter().all_unique() || g.monthly.len() != g.days.len())
        {
            Some(group) => {
                Err(format!("group `{}` needs its `days`, each once, and as many `monthly` fees as days", group.key))
            }
            None => Ok(()),
        }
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

    pub fn school_year(&self, day: NaiveDate) -> i32 {
        day.year() - i32::from(day.month() < self.school_year_starts)
    }

    pub fn start_of(&self, school_year: i32) -> NaiveDate {
        NaiveDate::from_ymd_opt(school_year, self.school_year_starts, 1).unwrap_or(NaiveDate::MAX)
    }

    /// A returning child pays for craft materials in place of the registration, and has left the deposit already.
    pub fn quote(&self, days: &[BookedDay], sibling: bool, earlier: Option<&[BookedDay]>) -> Fees {
        let count = |days: &[BookedDay], group: &Group| days.iter().filter(|booked| booked.group == group.key).count();
        let booked = || self.groups.iter().filter(|group| count(days, group) > 0);
        let monthly: Money = booked().filter_map(|group| group.monthly.get(count(days, group) - 1).copied()).sum();
        let sibling_discount = if sibling { self.fees.sibling_discount } else { 0 };
        Fees {
            monthly: monthly.less_percent(sibling_discount),
            registration: if earlier.is_none() { self.fees.registration } else { Money::default() },
            craft: if earlier.is_some() { self.fees.craft } else { Money::default() },
            deposit: booked()
                .filter(|group| earlier.is_none_or(|days| count(days, group) == 0))
                .map(|g| g.deposit)
                .sum(),
            sibling_discount,
            currency: self.currency.clone(),
        }
    }
}
