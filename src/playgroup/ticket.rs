//! What families and the team write to each other. A ticket belongs to the user who opened it or is written to.

use std::collections::{BTreeMap, HashMap};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::{
    language::Language,
    message::{Address, UserId},
    understand::topics::Subject,
};

/// The admins have had the earlier ones as notices.
const NOTES_KEPT: usize = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub number: u32,
    pub user: UserId,
    pub chat: Address,
    pub language: Language,
    pub standing: Standing,
    /// Oldest first.
    pub notes: Vec<Note>,
    /// While a person has the chat: when the bot takes it back, unless someone writes.
    pub handover: Option<DateTime<Utc>>,
    /// What it asks, if it began as a question that the bot could not answer.
    pub subject: Option<Subject>,
    pub updated: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// The team owes an answer.
    Open,
    /// The team has written first, and the family may answer.
    Told,
    Closed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    pub is_from_team: bool,
    pub text: String,
    pub at: DateTime<Utc>,
}

impl Ticket {
    pub fn new(number: u32, user: UserId, chat: Address, language: Language, now: DateTime<Utc>) -> Self {
        let standing = Standing::Open;
        Self { number, user, chat, language, standing, notes: Vec::new(), handover: None, subject: None, updated: now }
    }

    pub fn add(&mut self, note: Note) {
        self.notes.drain(..self.notes.len().saturating_sub(NOTES_KEPT - 1));
        self.updated = note.at;
        self.notes.push(note);
    }

    /// What the family has written since the team last did.
    pub fn unanswered(&self) -> &[Note] {
        &self.notes[self.notes.iter().rposition(|note| note.is_from_team).map_or(0, |last| last + 1)..]
    }

    pub fn waits_since(&self) -> DateTime<Utc> {
        self.unanswered().first().map_or(self.updated, |note| note.at)
    }
}

#[derive(Default)]
pub struct Inbox {
    tickets: BTreeMap<u32, Ticket>,
    by_user: HashMap<UserId, Vec<u32>>,
}

impl Inbox {
    pub fn put(&mut self, ticket: Ticket) {
        if !self.tickets.contains_key(&ticket.number) {
            self.by_user.entry(ticket.user.clone()).or_default().push(ticket.number);
        }
        self.tickets.insert(ticket.number, ticket);
    }

    pub fn remove(&mut self, number: u32) {
        let Some(Ticket { user, .. }) = self.tickets.remove(&number) else { return };
        let own = self.by_user.entry(user.clone()).or_default();
        own.retain(|other| *other != number);
        if own.is_empty() {
            self.by_user.remove(&user);
        }
    }

    /// By its number, with or without a `#`.
    pub fn find(&self, typed: &str) -> Option<&Ticket> {
        self.tickets.get(&typed.trim_matches(['#', ':', ',']).parse().ok()?)
    }

    pub fn all(&self) -> impl Iterator<Item = &Ticket> {
        self.tickets.values()
    }

    pub fn open(&self) -> impl Iterator<Item = &Ticket> {
        self.all().filter(|ticket| ticket.standing == Standing::Open)
    }

    pub fn of(&self, user: &UserId) -> impl DoubleEndedIterator<Item = &Ticket> {
        self.by_user.get(user).into_iter().flatten().filter_map(|number| self.tickets.get(number))
    }

    /// The one under which a person has this user's chat.
    pub fn handover_of(&self, user: &UserId) -> Option<&Ticket> {
        self.of(user).find(|ticket| ticket.handover.is_some())
    }
}
