//! A registration as it is stored and exported. The JSON names are promised to users.

use chrono::{DateTime, FixedOffset, NaiveDate, Weekday};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    language::{
        Language,
        contact::{Email, Phone, PostalCode},
    },
    message::Channel,
};

/// `specialNeeds` after a plain no.
pub const NO_NEEDS: &str = "none";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub id: String,
    pub version: u32,
    pub status: Status,
    pub submitted_at: DateTime<FixedOffset>,
    pub updated_at: DateTime<FixedOffset>,
    pub channel: Channel,
    pub language: Language,
    /// The calendar year in which its school year begins.
    pub school_year: i32,
    pub child: Child,
    pub parent_guardian: Parent,
    pub emergency_contact: Emergency,
    pub booking: Booking,
    pub fees: Fees,
}

impl Parent {
    /// Empty if there is none.
    pub fn email_text(&self) -> &str {
        self.email.as_ref().map_or("", Email::as_str)
    }
}

impl Record {
    pub fn contacts(&self) -> (&Parent, &Emergency) {
        (&self.parent_guardian, &self.emergency_contact)
    }

    /// Tells it from the others in a choice.
    pub fn label(&self) -> String {
        format!("{} ({}, {})", self.child.full_name, self.id, year_name(self.school_year))
    }
}

/// "2026/27"
pub fn year_name(school_year: i32) -> String {
    format!("{school_year}/{:02}", (school_year + 1) % 100)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Submitted,
    Waiting,
    Accepted,
    Declined,
    Withdrawn,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Submitted => "submitted",
            Self::Waiting => "waiting",
            Self::Accepted => "accepted",
            Self::Declined => "declined",
            Self::Withdrawn => "withdrawn",
        }
    }

    pub fn holds_a_place(self) -> bool {
        matches!(self, Self::Submitted | Self::Accepted)
    }

    pub fn is_open(self) -> bool {
        self.holds_a_place() || self == Self::Waiting
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Child {
    pub full_name: String,
    pub date_of_birth: NaiveDate,
    pub special_needs: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parent {
    pub full_name: String,
    pub street_address: String,
    pub postal_code: PostalCode,
    pub city: String,
    pub phone: Phone,
    /// None for a parent who has no address.
    pub email: Option<Email>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Emergency {
    pub full_name: String,
    pub phone: Phone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Booking {
    pub playgroup_types: Vec<String>,
    pub selected_days: Vec<BookedDay>,
    pub start_date: NaiveDate,
    /// The parent's word, for the admins to verify.
    pub sibling_attends: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BookedDay {
    #[serde(serialize_with = "serialize_day")]
    pub day: Weekday,
    #[serde(rename = "type")]
    pub group: String,
}

pub fn day_name(day: Weekday) -> &'static str {
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"][day.num_days_from_monday() as usize]
}

fn serialize_day<S: Serializer>(day: &Weekday, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(day_name(*day))
}

/// As quoted to the parent; later changes to the settings do not touch them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Fees {
    pub monthly: Money,
    pub registration: Money,
    pub deposit: Money,
    pub craft: Money,
    /// The percentage that has been taken off `monthly`.
    pub sibling_discount: u32,
    pub currency: String,
}

impl Fees {
    pub fn one_off(&self) -> Money {
        [self.registration, self.craft, self.deposit].into_iter().sum()
    }

    /// The one-off fees, less those of a version that was billed before.
    pub fn due_after(&self, billed: Option<&Self>) -> Money {
        Money(self.one_off().0.saturating_sub(billed.map_or(0, |billed| billed.one_off().0)))
    }
}

/// Counted in cents, written as a plain number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money(u64);

impl Money {
    pub fn amount(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Rounded to five cents, the smallest Swiss coin.
    pub fn less_percent(self, percent: u32) -> Self {
        if percent == 0 { self } else { Self((self.0 * u64::from(100 - percent.min(100)) + 250) / 500 * 5) }
    }
}

impl std::iter::Sum for Money {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        Self(amounts.map(|money| money.0).sum())
    }
}

impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(100) {
            serializer.serialize_u64(self.0 / 100)
        } else {
            serializer.serialize_f64(self.amount())
        }
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let amount = f64::deserialize(deserializer).ok().filter(|amount| (0.0..1e9).contains(amount));
        amount.map(|amount| Self((amount * 100.0).round() as u64)).ok_or_else(|| {
            serde::de::Error::custom("write an amount as a plain number from 0 up, such as 130 or 132.50")
        })
    }
}
