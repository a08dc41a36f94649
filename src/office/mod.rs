//! The playgroup's office: what admins, leaders and registered families can have done.
//!
//! A command passes three steps. `rights` says whether the caller may give it, and nothing else does. `order` reads it
//! into a typed `Order`, or asks for what is missing. The file of its subject then works out an `Outcome`: what to say,
//! which letters to send and which records to change. Nothing is stored or sent from here.

mod absences;
mod answers;
mod arguments;
mod bills;
mod broadcast;
mod decisions;
mod family;
pub mod import;
mod inbox;
mod invitations;
mod lists;
mod matters;
mod menu;
pub mod news;
mod notices;
mod order;
pub mod payments;
mod places;
mod plain;
mod post;
mod renewal;
mod reports;
mod rights;
#[cfg(test)]
mod tests;
pub mod tickets;
mod uploads;

pub use absences::offer_to_take_back;
pub use answers::from_records;
pub use bills::open_for;
pub use inbox::daily_reminder;
pub use matters::two_matters;
pub use menu::menu;
pub use notices::{erased, filed};
pub use plain::{in_words, names_a_child};
pub use renewal::pending_question;
pub use rights::{Right, Role, Staff};
pub use uploads::{received, refusal};

use chrono::{DateTime, FixedOffset, NaiveDate, Timelike};
use chrono_tz::Tz;

use crate::{
    form::Choice,
    language::{Language, Words},
    message::{Address, Attachment, Door, Letter, Rich, UserId},
    playgroup::{Change, Describer, Enrolment, Knowledge, Office, Playgroup, Roll},
    understand::{Command, Reader, Verb},
};

/// What the office works from.
#[derive(Clone, Copy)]
pub struct Bureau<'a> {
    pub playgroup: &'a Playgroup,
    pub office: &'a Office,
    pub staff: &'a Staff,
    pub knowledge: &'a Knowledge,
    pub reader: Reader<'a>,
    /// In the language of whoever is being answered.
    pub words: Words<'a>,
    pub now: DateTime<Tz>,
}

/// Who asks, and from where.
pub struct Caller<'a> {
    pub user: UserId,
    pub chat: Address,
    pub is_private: bool,
    /// The playgroup is among the flows of this channel.
    pub sees_playgroup: bool,
    /// What they have used up for today.
    pub spent: Vec<(Quota, u32)>,
    pub doors: &'a [Door],
    /// Unguessable, and new for each turn.
    pub chance: [u8; 32],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quota {
    Notices,
    TeamMessages,
    WrongCodes,
}

/// How a command was given.
#[derive(Clone, Copy, PartialEq)]
pub enum Given {
    Typed,
    /// Read from plain words, so it does nothing before a yes.
    InWords,
    Confirmed,
}

#[derive(Default)]
pub struct Outcome {
    pub text: Rich,
    pub files: Vec<Attachment>,
    pub choices: Vec<Choice>,
    /// The choices are ways to go on, so a plain yes takes none of them.
    pub is_menu: bool,
    /// The next message completes this command.
    pub awaits: Option<Command>,
    /// Without an address a letter is for the admins, and is held until there is a target.
    pub letters: Vec<(Option<Address>, Letter)>,
    pub changes: Vec<Change>,
    pub uses: Option<Quota>,
    pub then: Option<Sequel>,
}

/// What only the engine can do. Each has a registration's number.
pub enum Sequel {
    Add,
    Edit(String),
    Withdraw(String),
    Erase(String),
    NextYear(String),
    /// Asks for what a spreadsheet did not have.
    Complete(String),
}

impl<'a> Bureau<'a> {
    pub fn today(self) -> NaiveDate {
        self.now.date_naive()
    }

    fn stamp(self) -> DateTime<FixedOffset> {
        self.now.with_nanosecond(0).unwrap_or(self.now).fixed_offset()
    }

    pub fn roll(self) -> Roll<'a> {
        Roll::new(self.playgroup, &self.office.register, self.today())
    }

    pub fn describe(self) -> Describer<'a> {
        Describer { playgroup: self.playgroup, words: self.words }
    }

    pub fn speaking(self, language: Language) -> Self {
        Self { words: self.words.in_language(language), ..self }
    }

    fn for_staff(self) -> Self {
        self.speaking(self.staff.language)
    }

    pub fn headline(self, enrolment: &Enrolment) -> Rich {
        self.describe().headline(enrolment, self.today())
    }

    fn revised(self, enrolment: &Enrolment) -> Enrolment {
        enrolment.revised(self.roll().record(enrolment), self.stamp())
    }

    fn choice(self, label: &str, command: impl Into<Command>) -> Choice {
        Choice::command(self.words.plain(label), command)
    }

    /// Asks for a yes to a command.
    fn confirm(self, text: Rich, label: &str, command: Command) -> Outcome {
        let choices = vec![self.choice(label, command.confirmed()), self.choice("choice-cancel", Verb::Keep)];
        Outcome { choices, ..text.into() }
    }

    /// Asks for the rest of a command.
    fn ask_for(self, text: Rich, command: Command) -> Outcome {
        Outcome { awaits: Some(command), ..Outcome::menu(text, [self.choice("choice-cancel", Verb::Keep)]) }
    }
}

impl Caller<'_> {
    fn slash(&self) -> &'static str {
        self.user.channel.slash()
    }

    /// The day's limit, if it has been reached.
    fn has_spent(&self, quota: Quota) -> Option<u32> {
        self.spent.iter().find(|(spent, _)| *spent == quota).map(|(_, most)| *most)
    }
}

impl From<Rich> for Outcome {
    fn from(text: Rich) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Outcome {
    fn menu(text: Rich, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { choices: choices.into_iter().collect(), is_menu: true, ..text.into() }
    }

    fn change(&mut self, change: impl Into<Change>) {
        self.changes.push(change.into());
    }
}

pub fn obey(b: Bureau<'_>, caller: &Caller<'_>, command: &Command, given: Given) -> Outcome {
    let role = b.staff.role(b.playgroup, &caller.user, &caller.chat, caller.is_private);
    match rights::check(b, caller, &role, command.verb) {
        Err(refusal) => refusal.into(),
        Ok(Right::Family) => family::obey(b, caller, &role, command, given),
        Ok(_) => order::read(b, caller, command)
            .map_or_else(|question| *question, |order| order.carry_out(b, caller, &role, given)),
    }
}
