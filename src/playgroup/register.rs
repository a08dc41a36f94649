//! All registrations, held in memory so that numbers and the last free place are decided in one place.

use std::collections::{BTreeMap, HashMap};

use chrono::Datelike;
use serde::{Deserialize, Serialize};

use super::{BookedDay, Record, Status};
use crate::message::{Address, UserId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub record: Record,
    /// None for a parent who phoned.
    pub family: Option<UserId>,
    pub chat: Option<Address>,
    /// Earlier versions, oldest first.
    pub history: Vec<Record>,
}

/// So that a parent who keeps changing their mind cannot grow a record for ever.
const VERSIONS_KEPT: usize = 20;

/// The last number of each year.
pub type Numbers = BTreeMap<i32, u32>;

impl Entry {
    /// Ages and school years can be worked out from them, and a spreadsheet can hold them.
    pub fn has_sane_dates(&self) -> bool {
        self.history.iter().chain([&self.record]).all(|record| {
            let years = [record.child.date_of_birth.year(), record.booking.start_date.year(), record.school_year];
            let stamps = [record.submitted_at.year(), record.updated_at.year()];
            years.iter().chain(&stamps).all(|year| (1900..9000).contains(year))
        })
    }

    pub fn revised(&self, mut record: Record) -> Self {
        record.version = self.record.version + 1;
        let kept = &self.history[self.history.len().saturating_sub(VERSIONS_KEPT - 1)..];
        let history = kept.iter().chain([&self.record]).cloned().collect();
        Self { record, history, family: self.family.clone(), chat: self.chat.clone() }
    }
}

#[derive(Default)]
pub struct Register {
    entries: BTreeMap<String, Entry>,
    by_family: HashMap<UserId, Vec<String>>,
    /// They outlive erasure, so that no number is given twice.
    pub numbers: Numbers,
}

fn year_and_number(id: &str) -> Option<(i32, u32)> {
    let (year, number) = id.strip_prefix("R-")?.split_once('-')?;
    Some((year.parse().ok()?, number.parse().ok()?))
}

impl Register {
    pub fn next_id(&self, year: i32) -> String {
        format!("R-{year}-{:03}", self.numbers.get(&year).unwrap_or(&0) + 1)
    }

    pub fn note_number(&mut self, year: i32, number: u32) {
        let last = self.numbers.entry(year).or_default();
        *last = number.max(*last);
    }

    pub fn insert(&mut self, entry: Entry) {
        let id = entry.record.id.clone();
        if let Some((year, number)) = year_and_number(&id) {
            self.note_number(year, number);
        }
        if let Some(family) = entry.family.clone().filter(|_| !self.entries.contains_key(&id)) {
            self.by_family.entry(family).or_default().push(id.clone());
        }
        self.entries.insert(id, entry);
    }

    pub fn remove(&mut self, id: &str) -> Option<Entry> {
        let entry = self.entries.remove(id)?;
        if let Some(family) = &entry.family {
            self.by_family.entry(family.clone()).or_default().retain(|other| other != id);
            if self.by_family[family].is_empty() {
                self.by_family.remove(family);
            }
        }
        Some(entry)
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.entries.get(id)
    }

    /// By its whole id in any case, or by its number alone, of the latest year that has it.
    pub fn find(&self, typed: &str) -> Option<&Entry> {
        let number: Option<u32> = typed.parse().ok();
        let by_number = || self.numbers.keys().rev().find_map(|year| self.get(&format!("R-{year}-{:03}", number?)));
        self.get(&typed.to_uppercase()).or_else(by_number)
    }

    /// In the order of their numbers.
    pub fn all(&self) -> Vec<&Entry> {
        let mut all: Vec<&Entry> = self.entries.values().collect();
        all.sort_by_cached_key(|entry| year_and_number(&entry.record.id));
        all
    }

    pub fn of_family(&self, family: &UserId) -> impl DoubleEndedIterator<Item = &Entry> {
        self.by_family.get(family).into_iter().flatten().filter_map(|id| self.entries.get(id))
    }

    fn count(&self, counts: fn(Status) -> bool, school_year: i32, day: &BookedDay, except: Option<&str>) -> usize {
        let holds =
            |r: &&Record| counts(r.status) && r.school_year == school_year && r.booking.selected_days.contains(day);
        self.entries.values().map(|entry| &entry.record).filter(holds).filter(|r| Some(r.id.as_str()) != except).count()
    }

    pub fn taken(&self, school_year: i32, day: &BookedDay, except: Option<&str>) -> usize {
        self.count(Status::holds_a_place, school_year, day, except)
    }

    pub fn waiting(&self, school_year: i32, day: &BookedDay, except: Option<&str>) -> usize {
        self.count(|status| status == Status::Waiting, school_year, day, except)
    }
}
