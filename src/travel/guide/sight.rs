//! One place to visit, and when it is open.

use chrono::{Datelike, NaiveDate, Weekday};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    language::Bilingual,
    travel::{
        Point,
        hours::{Daily, Yearly},
    },
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sight {
    pub name: Bilingual,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub at: Point,
    pub district: String,
    pub rank: Rank,
    pub major: bool,
    pub interests: Vec<Interest>,
    pub minutes: u32,
    pub indoor: bool,
    pub price: Price,
    pub hours: Option<Daily>,
    #[serde(default)]
    pub closed: Vec<Weekday>,
    #[serde(default)]
    pub best_months: Vec<u32>,
    #[serde(default)]
    pub months: Vec<u32>,
    #[serde(default)]
    pub book: bool,
    #[serde(default)]
    pub evening: bool,
    #[serde(default)]
    pub strenuous: bool,
    /// The days of a yearly event.
    pub during: Option<Yearly>,
    pub why: Bilingual,
    /// Where it differs from the guide's.
    pub source: Option<String>,
    #[serde(skip)]
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Listed,
    /// A stop that the traveller named.
    Own,
    /// The same, and on no map: `at` is only the town's centre.
    Unplaced,
}

/// What a day should not have three of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Worship,
    Museum,
    Park,
    Market,
    View,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Must,
    Landmark,
    Lesser,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Price {
    Free,
    Low,
    Mid,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Interest {
    Art,
    History,
    Architecture,
    Religion,
    Nature,
    Parks,
    Food,
    Shopping,
    Views,
    Nightlife,
    Family,
    Science,
    Beach,
}

impl Sight {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name.en, &self.name.de].into_iter().chain(&self.aliases).unique()
    }

    pub fn sort(&self) -> Option<Sort> {
        match self.interests.first()? {
            Interest::Religion => Some(Sort::Worship),
            _ if self.is_museum() => Some(Sort::Museum),
            Interest::Parks | Interest::Nature => Some(Sort::Park),
            Interest::Food | Interest::Shopping => Some(Sort::Market),
            Interest::Views => Some(Sort::View),
            _ => None,
        }
    }

    pub fn is_museum(&self) -> bool {
        let exhibits = matches!(self.interests.first(), Some(Interest::Art | Interest::Science));
        self.name.en.to_lowercase().contains("muse") || (self.indoor && exhibits && self.minutes >= 60)
    }

    pub fn is_green(&self) -> bool {
        !self.indoor && self.interests.contains(&Interest::Parks)
    }

    /// It comes alive only after dark.
    pub fn is_nocturnal(&self) -> bool {
        self.evening && self.interests.first() == Some(&Interest::Nightlife)
    }

    /// It has a gate that a holiday can close.
    pub fn is_ticketed(&self) -> bool {
        self.price > Price::Free && self.during.is_none() && !self.hours.as_ref().is_some_and(Daily::is_always)
    }

    /// Without a date, an event must be on for a good part of the month.
    pub fn is_in_season(&self, month: u32, date: Option<NaiveDate>) -> bool {
        let is_on =
            |during: Yearly| date.map_or_else(|| during.days_in(month) >= 10, |date| during.contains(date.into()));
        (self.months.is_empty() || self.months.contains(&month)) && self.during.is_none_or(is_on)
    }

    pub fn is_closed_on(&self, date: NaiveDate) -> bool {
        self.closed.contains(&date.weekday()) || !self.is_in_season(date.month(), Some(date))
    }

    /// A sight from open data, of which little more than the name, the place and the kind is known.
    pub fn found(name: &str, at: Point, district: &str, source: &str) -> Self {
        const KINDS: [(&[&str], Interest, bool, u32); 7] = [
            (&["museum", "gallery", "galerie"], Interest::Art, true, 90),
            (&["aquarium", "zoo"], Interest::Family, false, 120),
            (
                &["church", "cathedral", "basilica", "mosque", "synagogue", "kirche", "kathedrale", "temple"],
                Interest::Religion,
                true,
                40,
            ),
            (&["palace", "castle", "fort", "acropolis", "schloss", "burg"], Interest::History, false, 75),
            (&["park", "garden", "garten"], Interest::Parks, false, 60),
            (&["beach", "strand"], Interest::Beach, false, 90),
            (&["market", "markt", "bazaar"], Interest::Food, false, 45),
        ];
        let lower = name.to_lowercase();
        let kind = KINDS.iter().find(|(words, ..)| words.iter().any(|word| lower.contains(word)));
        let (interest, indoor, minutes) =
            kind.map_or((Interest::Architecture, false, 30), |kind| (kind.1, kind.2, kind.3));
        Self {
            name: Bilingual::same(name),
            aliases: Vec::new(),
            at,
            district: district.to_owned(),
            rank: Rank::Lesser,
            major: minutes >= 60,
            interests: vec![interest],
            minutes,
            indoor,
            price: Price::Low,
            hours: None,
            closed: Vec::new(),
            best_months: Vec::new(),
            months: Vec::new(),
            book: false,
            evening: false,
            strenuous: false,
            during: None,
            standing: Standing::Listed,
            why: Bilingual::default(),
            source: Some(source.to_owned()),
        }
    }
}
