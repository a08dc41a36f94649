//! An `.ics` file. Times are in UTC, which every calendar shows in its owner's zone.

use chrono::{DateTime, Utc};
use icalendar::{Calendar, Component, Event, EventLike, EventStatus};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::travel::Point;

/// Of the entries that have left a plan, so many are still called off.
const MOST_CANCELLED: usize = 200;

pub struct Appointment {
    /// It stays the same when the appointment moves, and no other of the plan has it.
    pub key: String,
    pub title: String,
    pub note: String,
    pub at: Option<Point>,
    pub start: DateTime<Utc>,
    pub end: DateTime<Utc>,
}

/// The files of one plan. Importing a later one moves the entries of the earlier, and cancels those that are gone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Series {
    /// Set by the first file.
    name: Option<String>,
    files: u32,
    /// The key, title and start of each entry that a file has had, the latest first.
    issued: Vec<(String, String, DateTime<Utc>)>,
}

impl Series {
    pub fn ics(&mut self, title: &str, appointments: Vec<Appointment>, now: DateTime<Utc>) -> String {
        let name = self.name.get_or_insert_with(|| format!("{} {title}", now.timestamp_millis()));
        let event = |key: &str, title: &str, start: DateTime<Utc>| {
            let id = Sha256::digest(format!("{name} {key}")).iter().take(12).map(|byte| format!("{byte:02x}")).join("");
            Event::new()
                .uid(&format!("{id}@lotse"))
                .sequence(self.files)
                .timestamp(now)
                .summary(title)
                .starts(start)
                .done()
        };
        let mut calendar = Calendar::new();
        calendar.name(title);
        for appointment in &appointments {
            let mut event = event(&appointment.key, &appointment.title, appointment.start);
            event.ends(appointment.end);
            if let Some(at) = appointment.at {
                event.location(&at.to_string()).description(format!("{}\n{}", appointment.note, at.map_url()).trim());
            }
            calendar.push(event);
        }
        self.issued.retain(|(key, ..)| appointments.iter().all(|appointment| appointment.key != *key));
        self.issued.truncate(MOST_CANCELLED);
        for (key, title, start) in &self.issued {
            calendar.push(event(key, title, *start).status(EventStatus::Cancelled).done());
        }
        self.issued.splice(
            0..0,
            appointments.into_iter().map(|appointment| (appointment.key, appointment.title, appointment.start)),
        );
        self.files += 1;
        calendar.to_string()
    }
}
