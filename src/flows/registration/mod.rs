//! Registering a child, and changing or withdrawing a registration.

mod booking;
mod catch_up;
mod draft;
mod hear;
mod hear_booking;
mod hear_dates;
mod hear_needs;
mod hear_people;
mod hear_second;
mod questions;
mod submit;
mod summary;
mod validate;

pub use draft::{Draft, Leaving, Purpose};
pub use submit::Filed;

use chrono::{DateTime, NaiveDate};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::{booking::Preference, hear_second::Second};
use crate::{
    form::{Choice, Field, Flow, Kind, Next, Problem, Proposal, Reading, Slots},
    language::{Words, say},
    message::{Address, Reply, Rich, UserId},
    playgroup::{BookedDay, Describer, Playgroup, Register, Roll},
    understand::{Backing, Focus, Said, Verb},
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
    pub const SECOND: &str = "secondGuardian";
    pub const REMARKS: &str = "remarks";

    /// The question that the summary asks.
    pub const CONFIRM: &str = "confirm";
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Edit {
    #[serde(rename = "child.fullName")]
    Child(Option<String>),
    #[serde(rename = "child.dateOfBirth")]
    Born(Option<NaiveDate>),
    #[serde(rename = "child.specialNeeds")]
    Needs(Option<String>),
    /// Removes them.
    #[serde(rename = "booking.playgroupTypes")]
    Groups(()),
    #[serde(rename = "booking.selectedDays")]
    Days(Option<Vec<BookedDay>>),
    #[serde(rename = "booking.startDate")]
    Start(Option<NaiveDate>),
    #[serde(rename = "booking.siblingAttends")]
    Sibling(Option<bool>),
    #[serde(rename = "booking.waitingList")]
    Waiting(Option<bool>),
    #[serde(rename = "parentGuardian.fullName")]
    Parent(Option<String>),
    #[serde(rename = "parentGuardian.streetAddress")]
    Street(Option<String>),
    #[serde(rename = "parentGuardian.postalCode")]
    PostalCode(Option<String>),
    #[serde(rename = "parentGuardian.city")]
    City(Option<String>),
    #[serde(rename = "parentGuardian.phone")]
    Phone(Option<String>),
    #[serde(rename = "parentGuardian.email")]
    Email(Option<String>),
    #[serde(rename = "emergencyContact.fullName")]
    Emergency(Option<String>),
    #[serde(rename = "emergencyContact.phone")]
    EmergencyPhone(Option<String>),
    /// Adds to what is known of them.
    #[serde(rename = "secondGuardian")]
    Second(Option<Second>),
    Remarks(Option<String>),
    /// The day from which other days are to hold.
    From(NaiveDate),
    Leaving(Leaving),
    #[serde(rename = "wish")]
    Prefer(Preference),
    /// There are needs, but the parent has not said which.
    HasNeeds,
    /// A note that leaves the question about allergies open.
    Remark(String),
    NoEmail,
    /// Of whoever is being asked for.
    Surname(String),
    /// The day and month of birth.
    Birthday(u32, u32),
    NextChild(String),
    /// Asks for this slot again.
    Revisit(Option<String>),
    Purpose(Purpose),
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

impl<'a> Registration<'a> {
    fn roll(&self) -> Roll<'a> {
        Roll::new(self.playgroup, self.register, self.today())
    }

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

    fn focus(&self, asked: Option<&str>) -> Focus {
        self.focus_on(asked)
    }

    fn hear(&self, said: &Said, asked: Option<&str>) -> Reading {
        match self.draft.purpose {
            // The message that asks for a withdrawal changes nothing.
            Purpose::Withdraw(_) if asked.is_none() => Reading::default(),
            Purpose::Withdraw(_) => self.hear_leaving(said),
            _ => self.edits_for(said, asked),
        }
    }

    fn set(&mut self, proposal: &Proposal) -> Result<(), Problem> {
        proposal.edit().map_or(Ok(()), |edit| self.apply(edit))
    }

    fn backed(&self, _: &str, value: &Value, backing: &Backing<'_>) -> Option<Proposal> {
        let days = Vec::<BookedDay>::deserialize(value).ok().filter(|days| self.are_backed(days, &backing.said))?;
        Some(Proposal::of(Edit::Days(Some(days))))
    }

    fn label(&self, slot: &str) -> Option<String> {
        slot.contains('.').then(|| self.words.plain(questions::label(slot)))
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

    fn sequel(&self) -> Option<(Rich, Choice)> {
        let name = self.draft.next_child.as_ref().filter(|_| self.draft.submitted.is_some())?;
        let choice =
            Choice::command(say!(self.words, "choice-next-child", name = name).plain(), Verb::Register.with(name));
        Some((say!(self.words, "offer-next-child", name = name), choice))
    }

    fn result(&self) -> Value {
        json!(self.draft.submitted)
    }
}
