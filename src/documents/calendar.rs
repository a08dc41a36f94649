//! An `.ics` file. Times are in UTC, which every calendar shows in its owner's zone.

use chrono::{DateTime, Utc};
use icalendar::{Calendar, Component, Event, EventLike};
use sha2::{Digest, Sha256};

use crate::travel::Point;

pub struct Appointment {
    pub title: String,
    pub note: String,
    pub at: Option<Point>,
    pub start: DateTime<Utc>,
    pub end: DateTime<Utc>,
}

pub fn ics(name: &str, appointments: impl IntoIterator<Item = Appointment>, now: DateTime<Utc>) -> String {
    let mut calendar = Calendar::new();
    calendar.name(name);
    for appointment in appointments {
        // The same stop on the same day keeps its id, so that importing a refined plan moves it.
        let digest = Sha256::digest(format!("{} {}", appointment.title, appointment.start.date_naive()));
        let id: String = digest.iter().take(12).map(|byte| format!("{byte:02x}")).collect();
        let mut event = Event::new();
        event
            .uid(&format!("{id}@lotse"))
            .timestamp(now)
            .summary(&appointment.title)
            .starts(appointment.start)
            .ends(appointment.end);
        if let Some(at) = appointment.at {
            event.location(&at.to_string()).description(format!("{}\n{}", appointment.note, at.map_url()).trim());
        }
        calendar.push(event.done());
    }
    calendar.to_string()
}
