//! A slot as a model sees it: its schema, and what in a message must back a value for it.

use serde_json::{Value, json};

use super::Proposal;
use crate::understand::Backing;

#[derive(Clone, Debug)]
pub struct Field {
    pub slot: &'static str,
    pub kind: Kind,
    /// What it holds, for the prompt.
    pub about: &'static str,
    /// A value adds to those that are there, and replaces none.
    pub grows: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Each word and number of it is in the message.
    Words,
    Phone,
    Email,
    Date,
    Number,
    /// The flow gives the schema, and checks the backing itself.
    Own(Value),
}

impl Field {
    pub fn new(slot: &'static str, kind: Kind, about: &'static str) -> Self {
        Self { slot, kind, about, grows: false }
    }

    /// The dialect that every provider takes: null stands for "not given", and there are no bounds or formats.
    pub fn schema(&self) -> Value {
        match &self.kind {
            Kind::Number => json!({"type": ["number", "null"]}),
            Kind::Own(schema) => schema.clone(),
            _ => json!({"type": ["string", "null"]}),
        }
    }

    /// The edit for a value, if the message holds every part of it.
    pub fn backed(&self, value: &Value, backing: &Backing<'_>) -> Option<Proposal> {
        // Models write numbers as strings, and postal codes as numbers.
        let text = value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string))?;
        let (is_backed, value) = match self.kind {
            Kind::Words => (backing.has_words(&text), json!(text)),
            Kind::Email => (backing.has_email(&text), json!(text)),
            Kind::Phone => (backing.has_phone(&text), json!(text)),
            Kind::Date => (backing.has_date(text.parse().ok()?), json!(text)),
            Kind::Number => (backing.has_number(text.parse().ok()?), Value::Number(text.parse().ok()?)),
            Kind::Own(_) => return None,
        };
        is_backed.then(|| Proposal::of_slot(self.slot, value))
    }
}
