//! Each flow's fields, rules and wording keys. No flow uses another.

mod drafts;
pub mod itinerary;
mod places;
pub mod registration;
pub mod research;
pub mod schedule;

pub use drafts::{Drafts, Output, Setting};

use chrono::{DateTime, NaiveDate};
use chrono_tz::Tz;

use crate::{
    language::{Language, Words},
    travel::Atlas,
};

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

/// What the bundled guides name as their source is said in the reader's language.
fn source_name(source: &str, words: Words<'_>) -> String {
    let bundled = words.in_language(Language::English).plain("source-guide");
    if source == bundled { words.plain("source-guide") } else { source.to_owned() }
}
