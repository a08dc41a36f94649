//! Each flow's fields, rules and wording keys. No flow uses another.

pub mod itinerary;
mod places;
pub mod registration;
pub mod research;
pub mod schedule;

use chrono::{DateTime, NaiveDate};
use chrono_tz::Tz;

use crate::{language::Words, travel::Atlas};

/// What every travel flow is given.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub atlas: &'a Atlas,
    pub words: Words<'a>,
    pub now: DateTime<Tz>,
}

impl Scene<'_> {
    fn today(&self) -> NaiveDate {
        self.now.date_naive()
    }
}
