//! What every flow offers the engine.
//!
//! No flow stores its step: `next` computes it from the answers so far. No flow sees words: `hear` gets their meaning.
//! Every value, whether heard, picked with a button or proposed by a model, enters a draft as an edit through `set`.

mod field;

pub use field::{Field, Kind};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    message::{Buttons, Reply, Rich},
    understand::{Backing, Command, Focus, Intent, Said, Verb},
};

pub type Slots = serde_json::Map<String, Value>;

/// A variant of a flow's own `Edit`, in the form that the engine can carry and store without knowing the flow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal(String, Value);

impl Proposal {
    pub fn of(edit: impl Serialize) -> Self {
        match json!(edit) {
            Value::Object(variant) => {
                variant.into_iter().map(|(slot, value)| Self(slot, value)).next().expect("an edit is an enum")
            }
            name => Self(name.as_str().unwrap_or_default().to_owned(), true.into()),
        }
    }

    /// Each slot has the edit of its name. Null removes the value.
    pub fn of_slot(slot: &str, value: Value) -> Self {
        Self(slot.to_owned(), value)
    }

    pub fn slot(&self) -> &str {
        &self.0
    }

    pub fn value(&self) -> &Value {
        &self.1
    }

    pub fn edit<E: DeserializeOwned>(&self) -> Option<E> {
        E::deserialize(json!({&self.0: self.1})).or_else(|_| E::deserialize(json!(self.0))).ok()
    }
}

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

    pub fn verb(self) -> Verb {
        match self {
            Self::Registration => Verb::Register,
            Self::Itinerary => Verb::Itinerary,
            Self::Schedule => Verb::Day,
            Self::Research => Verb::Search,
        }
    }

    /// The other commands that are of no use without it.
    pub fn further_verbs(self) -> &'static [Verb] {
        match self {
            Self::Registration => &[Verb::Change, Verb::Withdraw],
            Self::Itinerary => &[Verb::Trips],
            Self::Schedule | Self::Research => &[],
        }
    }

    /// What a message that begins it asks for.
    pub fn intents(self) -> &'static [Intent] {
        match self {
            Self::Registration => &[Intent::Register],
            Self::Itinerary => &[Intent::Itinerary, Intent::Trip],
            Self::Schedule => &[Intent::Day],
            Self::Research => &[Intent::Search, Intent::Trip],
        }
    }

    /// It is about a family, and so belongs in a private chat.
    pub fn is_personal(self) -> bool {
        self == Self::Registration
    }
}

pub trait Flow {
    /// The slots that a model may propose values for just now.
    fn fields(&self) -> Vec<Field>;

    /// What it listens for. `asked` is the slot of the question that the user has seen; an opening message has none.
    fn focus(&self, asked: Option<&str>) -> Focus;

    /// The edits that a message calls for.
    fn hear(&self, said: &Said, asked: Option<&str>) -> Reading;

    /// Its own answer to a question about these things.
    fn answer(&self, _about: &Said, _asked: Option<&str>) -> Option<Rich> {
        None
    }

    /// Checks an edit and applies it.
    fn set(&mut self, proposal: &Proposal) -> Result<(), Problem>;

    /// Takes over what the conversation already holds, once the message that began the flow has been applied.
    fn join(&mut self) -> Option<Problem> {
        None
    }

    /// The choices that open what it has kept from earlier.
    fn kept_choices(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// The edit that opens the one of those that a message is about.
    fn recall(&self, _about: &Said) -> Option<Proposal> {
        None
    }

    /// The edit for a model's value in a field of kind `Kind::Own`, if the message bears it out.
    fn backed(&self, _slot: &str, _value: &Value, _backing: &Backing<'_>) -> Option<Proposal> {
        None
    }

    /// What the user knows a slot as, if a value alone would not tell.
    fn label(&self, _slot: &str) -> Option<String> {
        None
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

    /// What it offers to do next, once it is complete.
    fn sequel(&self) -> Option<(Rich, Choice)> {
        None
    }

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
    /// It rests on a guess that a model could improve.
    pub is_guess: bool,
}

impl Reading {
    pub fn propose(&mut self, edit: impl Serialize) {
        self.proposals.push(Proposal::of(edit));
    }

    /// Proposes an edit that the others depend on.
    pub fn propose_first(&mut self, edit: impl Serialize) {
        self.proposals.insert(0, Proposal::of(edit));
    }

    pub fn object(&mut self, problem: impl Into<Problem>) {
        self.problems.push(problem.into());
    }

    pub fn proposes(&self, slot: &str) -> bool {
        self.proposals.iter().any(|proposal| proposal.slot() == slot)
    }

    pub fn is_empty(&self) -> bool {
        self.proposals.is_empty() && self.problems.is_empty() && self.answer.is_none()
    }
}

/// Adds a slot that has a value.
pub fn put(slots: &mut Slots, slot: &str, value: impl Serialize) {
    let value = json!(value);
    if !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty()) {
        slots.insert(slot.to_owned(), value);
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
    /// Shorter words, for when it has just been asked.
    pub again: Option<Rich>,
    pub choices: Vec<Choice>,
    /// A button that is offered where there are no choices.
    pub share: Option<Buttons>,
    /// The key of other words for it, with an example.
    pub hint: &'static str,
    /// For a hint whose example depends on the operator's facts.
    pub example: String,
    /// The key of the reason why it is needed.
    pub why: &'static str,
    /// A plain yes takes the first choice.
    pub is_offer: bool,
    /// The flow has not begun or has delivered, so there is nothing to come back to.
    pub is_idle: bool,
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
    Command(Command),
    Yes,
    No,
}

impl Action {
    /// It turns down what is on offer.
    pub fn declines(&self) -> bool {
        match self {
            Self::Set(proposals) => proposals.is_empty(),
            Self::Command(Command { verb: Verb::NextYear, argument, .. }) => argument.ends_with(" no"),
            Self::Command(command) => matches!(command.verb, Verb::Cancel | Verb::Keep),
            Self::Yes | Self::No => false,
        }
    }

    /// It submits or erases, so it takes its whole label or a plain yes.
    pub fn is_weighty(&self) -> bool {
        matches!(self, Self::Yes | Self::Command(Command { is_confirmed: true, .. }))
    }
}

impl Choice {
    pub fn setting(label: impl Into<String>, edit: impl Serialize) -> Self {
        Self { label: label.into(), action: Action::Set(vec![Proposal::of(edit)]) }
    }

    pub fn command(label: impl Into<String>, command: impl Into<Command>) -> Self {
        Self { label: label.into(), action: Action::Command(command.into()) }
    }
}
