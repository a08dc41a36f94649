//! Each flow's fields, rules and wording keys. No flow uses another.

mod drafts;
pub mod itinerary;
mod party;
mod places;
pub mod registration;
pub mod research;
pub mod schedule;
mod trips;

pub use drafts::{Drafts, Output, Setting};
pub use trips::Trips;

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
    pub reach: Reach,
}

/// What the services that are switched on can tell.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Of towns with no guide.
    pub has_open_sights: bool,
    pub has_timetable: bool,
}

impl Scene<'_> {
    fn today(&self) -> NaiveDate {
        self.now.date_naive()
    }
}

/// The sources that Lotse names itself are said in the reader's language.
fn source_name(source: &str, words: Words<'_>) -> String {
    let own = ["source-guide", "source-traveller"]
        .into_iter()
        .find(|key| words.in_language(Language::English).plain(key) == source);
    own.map_or_else(|| source.to_owned(), |key| words.plain(key))
}
