//! An amount, in whole cents.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Counted in cents, written as a plain number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(u64);

impl Money {
    /// "260", "132.50", "1’200.-", "CHF 72,50"
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(|c: char| c.is_alphabetic() || c == '.').trim().replace(['\'', '’'], "");
        let (whole, part) = text.split_once(['.', ',']).unwrap_or((&text, ""));
        let part = part.trim_end_matches(['-', '–']);
        let is_plain =
            part.len() <= 2 && whole.len() <= 9 && whole.bytes().chain(part.bytes()).all(|b| b.is_ascii_digit());
        is_plain.then(|| Some(Self(whole.parse::<u64>().ok()? * 100 + format!("{part:0<2}").parse::<u64>().ok()?)))?
    }

    /// What is left of it, and nothing if the other is more.
    pub fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    pub fn amount(self) -> f64 {
        self.0 as f64 / 100.0
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// One of so many equal parts, rounded to five cents.
    pub fn shared(self, parts: usize) -> Self {
        let parts = parts.max(1) as u64;
        if self.0.is_multiple_of(parts) {
            Self(self.0 / parts)
        } else {
            Self((self.0 * 2 + parts * 5) / (parts * 10) * 5)
        }
    }

    /// Rounded to five cents, the smallest Swiss coin.
    pub fn less_percent(self, percent: u32) -> Self {
        if percent == 0 { self } else { Self((self.0 * u64::from(100 - percent.min(100)) + 250) / 500 * 5) }
    }
}

impl std::ops::Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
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
