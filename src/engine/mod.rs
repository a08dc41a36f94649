//! One turn: from a session and an input to a new session, replies and effects.
//!
//! There is no clock, network or store in here. A turn that wants a model's help returns a `Need`; the runtime fetches
//! it and runs the same turn again from the same session.

mod advice;
mod answers;
mod commands;
mod composer;
mod converse;
mod intake;
mod office;
mod policy;
mod privacy;
mod repair;
mod respond;
mod session;
#[cfg(test)]
mod tests;
mod text;
mod timers;
mod turn;

pub use advice::{Advice, Consultation};
#[cfg(any(feature = "telegram", feature = "matrix"))]
pub use commands::is_command;
#[cfg(feature = "telegram")]
pub use commands::menu;
pub use policy::{Limits, Policy, Retention, World};
pub use session::{Session, Usage, digest};
pub use timers::expired_registrations;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    documents::export::is_export,
    form::{Field, FlowName, Slots},
    language::Language,
    message::{Address, Channel, Content, Incoming, Reply, UserId, Voice},
    playgroup::{Desk, Entry, Office},
    travel::{Outcome, Request},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "nearly every input is a message")]
pub enum Input {
    Message(Incoming),
    Outcome(Box<(Request, Outcome)>),
    /// A time that the session asked to be woken at has come.
    Wake,
}

#[derive(Debug)]
pub enum Need {
    Advice(Box<Consultation>),
    Transcript(Voice),
}

/// What has been fetched for a turn. The inner `None` is a failure, after which the turn goes on by rules.
#[derive(Clone, Default)]
pub struct Help {
    pub advice: Option<Option<Advice>>,
    pub transcript: Option<Option<String>>,
}

pub enum Effect {
    /// Without an address it is for the admins, and is held until there is a target.
    Send(Option<Address>, Letter),
    Save(Box<Entry>),
    Erase(String),
    Desk(Desk),
    Job(Request),
    /// Erases every conversation of the user, and all that is queued about them.
    Forget(UserId),
}

/// A message to someone other than the user of this turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Letter {
    pub reply: Reply,
    /// Whose data it holds.
    pub about: Option<UserId>,
    /// The registration that it concerns.
    pub registration: Option<String>,
    /// The admins hear of it if it cannot be delivered.
    pub tracked: bool,
    pub kind: LetterKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LetterKind {
    Personal,
    /// For whoever is a target of notices when it goes out.
    Notice,
    /// What a user writes to the team.
    Relayed,
    /// It holds every registration.
    Export,
}

impl Letter {
    pub fn personal(reply: Reply, about: Option<UserId>) -> Self {
        let exports = reply.files.iter().any(|file| is_export(&file.name));
        let kind = if exports { LetterKind::Export } else { LetterKind::Personal };
        Self { reply, about, registration: None, tracked: false, kind }
    }
}

pub struct Finished {
    /// Nothing if the conversation has expired.
    pub session: Option<Session>,
    pub replies: Vec<Reply>,
    pub effects: Vec<Effect>,
    pub wake_at: Option<DateTime<Utc>>,
    pub view: View,
}

/// The state after a turn, as `lotse chat --json` shows it.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub language: Language,
    pub flow: Option<FlowName>,
    pub step: Option<&'static str>,
    pub slots: Slots,
    pub choices: Vec<String>,
    pub done: bool,
    pub result: Value,
}

pub type Step = fn(&World, &Office, Session, &Input, &Help, DateTime<Utc>) -> Result<Finished, Need>;

pub fn step(
    world: &World,
    office: &Office,
    session: Session,
    input: &Input,
    help: &Help,
    now: DateTime<Utc>,
) -> Result<Finished, Need> {
    let mut turn = turn::Turn::new(world, office, session, help, now);
    match input {
        Input::Message(message) => turn.receive(message)?,
        Input::Outcome(job) => turn.receive_outcome(&job.0, job.1.clone()),
        Input::Wake => turn.wake(),
    }
    Ok(turn.finish())
}

/// How a message would be read in this session. It changes nothing.
pub fn explain(world: &World, office: &Office, session: Session, text: &str, now: DateTime<Utc>) -> String {
    turn::Turn::new(world, office, session, &Help::default(), now).explain(text)
}

/// What a model is asked to fill at the start of a flow.
pub fn fields(world: &World, flow: FlowName, now: DateTime<Utc>) -> Vec<Field> {
    let (user, chat) = (UserId::new(Channel::Terminal, ""), Address::new(Channel::Terminal, ""));
    let content = Content::Joined;
    let nobody = Incoming { user, chat, private: true, id: String::new(), sent_at: now, language_hint: None, content };
    let session = Session::new(&nobody, now);
    turn::Turn::new(world, &Office::default(), session, &Help::default(), now).flow(flow).fields()
}
