//! What the admins keep besides registrations and tickets.

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};

use crate::{message::UserId, understand::topics::Subject};

const KEPT: usize = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Desk {
    pub last_ticket: u32,
    pub questions: Vec<OpenQuestion>,
    pub undelivered: Vec<Undelivered>,
    pub answers: Vec<KeptAnswer>,
    pub blocked: Vec<UserId>,
    /// When the admins were last reminded of the open tickets.
    pub reminded: Option<NaiveDate>,
}

/// An admin's reply that the bot gives by itself from then on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptAnswer {
    pub subject: Subject,
    pub text: String,
}

/// A question that the knowledge base could not answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenQuestion {
    pub user: UserId,
    pub text: String,
    pub at: DateTime<Utc>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Undelivered {
    /// An admin's address, or for a parent only the channel.
    pub to: String,
    /// The registration's number, if the message was about one.
    pub about: Option<String>,
    pub at: DateTime<Utc>,
}

fn push_bounded<T>(items: &mut Vec<T>, item: T) {
    items.drain(..items.len().saturating_sub(KEPT - 1));
    items.push(item);
}

impl Desk {
    /// The latest that is on the subject.
    pub fn answer_to(&self, subject: &Subject) -> Option<&KeptAnswer> {
        self.answers.iter().rfind(|kept| kept.subject.covers(subject))
    }

    pub fn note_question(&mut self, user: UserId, text: &str, at: DateTime<Utc>) {
        push_bounded(&mut self.questions, OpenQuestion { user, text: text.chars().take(300).collect(), at });
    }

    pub fn note_undelivered(&mut self, to: String, about: Option<String>, at: DateTime<Utc>) {
        push_bounded(&mut self.undelivered, Undelivered { to, about, at });
    }

    pub fn forget(&mut self, user: &UserId) {
        self.questions.retain(|question| question.user != *user);
    }

    /// Drops what is older. True if there was any.
    pub fn expire(&mut self, oldest: DateTime<Utc>) -> bool {
        let before = (self.questions.len(), self.undelivered.len());
        self.questions.retain(|question| question.at >= oldest);
        self.undelivered.retain(|failed| failed.at >= oldest);
        before != (self.questions.len(), self.undelivered.len())
    }
}
