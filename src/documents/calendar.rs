//! An `.ics` file. Times are in UTC, which every calendar shows in its owner's zone.

use chrono::{DateTime, Utc};
use icalendar::{Calendar, Component, Event, EventLike, EventStatus};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::travel::Point;

/// Of the entries that have left a plan, so many are still called off.
const MOST_CANCELLED: usize = 200;
/// In bytes, by RFC 5545.
const LONGEST_LINE: usize = 75;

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
        refolded(&calendar.to_string())
    }
}

/// The library lets a line with a letter of several bytes grow past the limit.
fn refolded(file: &str) -> String {
    let (mut folded, mut length) = (String::new(), 0);
    for letter in file.replace("\r\n ", "").chars() {
        if matches!(letter, '\r' | '\n') {
            length = 0;
        } else if length + letter.len_utf8() > LONGEST_LINE {
            folded.push_str("\r\n ");
            length = 1 + letter.len_utf8();
        } else {
            length += letter.len_utf8();
        }
        folded.push(letter);
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_to_their_length_and_lose_no_letter() {
        for lead in 0..4 {
            let line = format!("SUMMARY:{}{}\r\n", "x".repeat(lead), "Süleymaniye 東京 ".repeat(20));
            let folded = refolded(&line);
            assert!(folded.lines().all(|line| line.len() <= LONGEST_LINE));
            assert_eq!(folded.replace("\r\n ", ""), line);
        }
    }
}
