//! What every flow offers the engine.
//!
//! No flow stores its step: `next` computes it from the answers so far. Every value, whether read by rules, picked with
//! a button or proposed by a model, enters a draft through `set`.

mod field;

pub use field::{Field, Kind};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    language::Utterance,
    message::{Buttons, Reply, Rich},
};

pub type Slots = serde_json::Map<String, Value>;

/// A slot's name and its new value. Null removes the value.
pub type Proposal = (String, Value);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FlowName {
    Registration,
    Itinerary,
    Schedule,
    Research,
}

impl FlowName {
    pub const ALL: [Self; 4] = [Self::Registration, Self::Itinerary, Self::Schedule, Self::Research];

    pub fn name(self) -> &'static str {
        match self {
            Self::Registration => "registration",
            Self::Itinerary => "itinerary",
            Self::Schedule => "schedule",
            Self::Research => "research",
        }
    }
}

pub trait Flow {
    /// The slots that a model may propose values for just now.
    fn fields(&self) -> Vec<Field>;

    /// What the rules find in a message. `asked` is the slot of the open question, if the user has seen one.
    fn read(&self, message: &Utterance<'_>, asked: Option<&str>) -> Reading;

    /// Checks a value and stores it.
    fn set(&mut self, slot: &str, value: &Value) -> Result<(), Problem>;

    /// Whether the message supports a model's value for a field of kind `Kind::Own`.
    fn backs(&self, _slot: &str, _value: &Value, _message: &Utterance<'_>) -> bool {
        false
    }

    /// Every accepted value.
    fn slots(&self) -> Slots;

    /// Shows what was understood since the slots were `before`.
    fn acknowledge(&self, before: &Slots) -> Rich;

    /// What is known so far, for `/status`.
    fn recap(&self) -> Rich;

    /// Goes back to the plan before the last refinement. False if there is none.
    fn undo(&mut self) -> bool {
        false
    }

    /// Readies a plan that has been delivered for a later change. False if there is none.
    fn rest(&mut self) -> bool {
        false
    }

    fn next(&self) -> Next;

    /// Does what `Next::Act` or a confirmed `Next::Confirm` stands for.
    fn act(&mut self) -> Reply;

    /// The outcome, for `lotse chat --json`.
    fn result(&self) -> Value;
}

#[derive(Default)]
pub struct Reading {
    pub proposals: Vec<Proposal>,
    /// What could be read in more than one way, or not at all.
    pub problems: Vec<Problem>,
    /// The flow's own answer to a question or a remark about its plan.
    pub answer: Option<Rich>,
    /// The message also asks something.
    pub asks: bool,
    /// Words are left that may hold an answer, so a model could add something.
    pub unexplained: bool,
}

impl Reading {
    pub fn propose(&mut self, slot: &str, value: impl Serialize) {
        self.proposals.push(proposal(slot, value));
    }

    pub fn proposes(&self, slot: &str) -> bool {
        self.proposals.iter().any(|(proposed, _)| proposed == slot)
    }

    pub fn is_empty(&self) -> bool {
        self.proposals.is_empty() && self.problems.is_empty() && self.answer.is_none()
    }
}

pub fn proposal(slot: &str, value: impl Serialize) -> Proposal {
    (slot.to_owned(), serde_json::to_value(value).expect("slot values are plain data"))
}

/// Adds a slot that has a value.
pub fn put(slots: &mut Slots, slot: &str, value: impl Serialize) {
    let (slot, value) = proposal(slot, value);
    if !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty()) {
        slots.insert(slot, value);
    }
}

/// Why a value was not taken.
#[derive(Debug, Default)]
pub struct Problem {
    pub text: Rich,
    /// If there are any, the problem is a question of its own and replaces the open one.
    pub choices: Vec<Choice>,
}

impl From<Rich> for Problem {
    fn from(text: Rich) -> Self {
        Self { text, choices: Vec::new() }
    }
}

impl Problem {
    pub fn offering(text: Rich, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self { text, choices: choices.into_iter().collect() }
    }
}

pub enum Next {
    Ask(Question),
    /// Nothing happens before a plain yes to this summary.
    Confirm(Question),
    Act,
    /// A job is running; the step is given.
    Wait(&'static str),
    /// The flow is over, with these last words.
    Complete(Rich),
}

#[derive(Default)]
pub struct Question {
    pub step: &'static str,
    pub slot: &'static str,
    pub text: Rich,
    pub choices: Vec<Choice>,
    /// A button that is offered where there are no choices.
    pub share: Option<Buttons>,
    /// The key of other words for it, with an example.
    pub hint: &'static str,
    /// The key of the reason why it is needed.
    pub why: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub label: String,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Set(Vec<Proposal>),
    /// A command with its arguments, without the slash.
    Command(String),
    Yes,
    No,
}

impl Choice {
    pub fn setting(label: impl Into<String>, slot: &str, value: impl Serialize) -> Self {
        Self { label: label.into(), action: Action::Set(vec![proposal(slot, value)]) }
    }

    pub fn command(label: impl Into<String>, command: impl Into<String>) -> Self {
        Self { label: label.into(), action: Action::Command(command.into()) }
    }
}
