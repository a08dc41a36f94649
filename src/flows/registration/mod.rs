//! Registering a child, and changing or withdrawing a registration.

mod booking;
mod catch_up;
mod draft;
mod questions;
mod read;
mod read_address;
mod read_booking;
mod read_contacts;
mod read_doubt;
mod read_needs;
mod read_people;
mod submit;
mod validate;

pub use draft::{Draft, Purpose};
pub use read::asks_for_other_days;
pub use submit::Filed;

use chrono::{DateTime, NaiveDate};
use chrono_tz::Tz;
use serde_json::{Value, json};

use crate::{
    form::{Field, Flow, Kind, Next, Problem, Reading, Slots},
    language::{Utterance, Words, dictation},
    message::{Address, Reply, Rich, UserId},
    playgroup::{Describer, Playgroup, Register},
};

mod slot {
    pub const CHILD: &str = "child.fullName";
    pub const BORN: &str = "child.dateOfBirth";
    pub const NEEDS: &str = "child.specialNeeds";
    pub const GROUPS: &str = "booking.playgroupTypes";
    pub const DAYS: &str = "booking.selectedDays";
    pub const START: &str = "booking.startDate";
    pub const SIBLING: &str = "booking.siblingAttends";
    pub const WAITING: &str = "booking.waitingList";
    pub const PARENT: &str = "parentGuardian.fullName";
    pub const STREET: &str = "parentGuardian.streetAddress";
    pub const POSTAL_CODE: &str = "parentGuardian.postalCode";
    pub const CITY: &str = "parentGuardian.city";
    pub const PHONE: &str = "parentGuardian.phone";
    pub const EMAIL: &str = "parentGuardian.email";
    pub const EMERGENCY: &str = "emergencyContact.fullName";
    pub const EMERGENCY_PHONE: &str = "emergencyContact.phone";

    // Edits that are no values of the record.
    pub const WISH: &str = "wish";
    pub const HAS_NEEDS: &str = "has_needs";
    pub const REVISIT: &str = "revisit";
    pub const PURPOSE: &str = "purpose";
}

pub struct Registration<'a> {
    pub draft: &'a mut Draft,
    pub playgroup: &'a Playgroup,
    pub register: &'a Register,
    pub words: Words<'a>,
    pub now: DateTime<Tz>,
    /// In characters.
    pub longest_note: usize,
    pub user: &'a UserId,
    pub chat: &'a Address,
    /// Set by the turn that submits.
    pub filed: &'a mut Option<Filed>,
}

impl Registration<'_> {
    fn today(&self) -> NaiveDate {
        self.now.date_naive()
    }

    fn describe(&self) -> Describer<'_> {
        Describer { playgroup: self.playgroup, words: self.words }
    }
}

impl Flow for Registration<'_> {
    fn fields(&self) -> Vec<Field> {
        let groups: Vec<&str> = self.playgroup.groups.iter().map(|group| group.key.as_str()).collect();
        let weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
        let days = json!({"type": ["array", "null"], "items": {
            "type": "object", "additionalProperties": false, "required": ["day", "type"],
            "properties": {"day": {"type": "string", "enum": weekdays}, "type": {"type": "string", "enum": groups}},
        }});
        // Special needs are missing on purpose: they stay in the parent's own words.
        vec![
            Field::new(slot::CHILD, Kind::Words, "the child's given name and surname"),
            Field::new(slot::BORN, Kind::Date, "the child's date of birth, YYYY-MM-DD"),
            Field::new(slot::START, Kind::Date, "a later starting day, YYYY-MM-DD"),
            Field::new(slot::DAYS, Kind::Own(days), "the weekdays wanted, each with its group"),
            Field::new(slot::PARENT, Kind::Words, "the parent's given name and surname"),
            Field::new(slot::STREET, Kind::Words, "street and house number"),
            Field::new(slot::POSTAL_CODE, Kind::Words, "postal code"),
            Field::new(slot::CITY, Kind::Words, "town"),
            Field::new(slot::PHONE, Kind::Phone, "the parent's phone number"),
            Field::new(slot::EMAIL, Kind::Email, "the parent's email address"),
            Field::new(slot::EMERGENCY, Kind::Words, "the emergency contact's given name and surname"),
            Field::new(slot::EMERGENCY_PHONE, Kind::Phone, "the emergency contact's phone number"),
        ]
    }

    fn read(&self, message: &Utterance<'_>, asked: Option<&str>) -> Reading {
        match dictation::written_out(message) {
            _ if matches!(self.draft.purpose, Purpose::Withdraw(_)) && asked.is_none() => Reading::default(),
            Some(text) => self.read_message(&message.reworded(&text), asked),
            None => self.read_message(message, asked),
        }
    }

    fn set(&mut self, slot: &str, value: &Value) -> Result<(), Problem> {
        self.set_slot(slot, value)
    }

    fn backs(&self, _: &str, value: &Value, message: &Utterance<'_>) -> bool {
        self.backs_days(value, message)
    }

    fn slots(&self) -> Slots {
        self.accepted()
    }

    fn acknowledge(&self, before: &Slots) -> Rich {
        self.echo(before)
    }

    fn recap(&self) -> Rich {
        Describer::table(self.rows(&self.accepted().keys().filter(|slot| self.is_shown(slot)).collect::<Vec<_>>()))
    }

    fn next(&self) -> Next {
        self.next_step()
    }

    fn act(&mut self) -> Reply {
        self.submit()
    }

    fn result(&self) -> Value {
        json!(self.draft.submitted)
    }
}
