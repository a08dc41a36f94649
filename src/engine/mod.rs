//! One turn: from a session and an input to a new session, replies and effects.
//!
//! There is no clock, network or store in here. A turn that wants a model's help returns a `Need`; the runtime fetches
//! it and runs the same turn again from the same session.
//!
//! `turn` holds what a turn is given and has said. The other files are functions over it, which call only downwards:
//!
//! | Files | Their job |
//! | --- | --- |
//! | `intake`, `text`, `picks`, `team` | Decide what has come in |
//! | `idle`, `respond`, `repair`, `answers`, `advice` | Act on a message that was read |
//! | `commands`, `privacy`, `desk`, `family` | Carry out a command |
//! | `converse`, `menus`, `outcomes` | Move a flow along, and ask |
//! | `visitor`, `knowledge` | Only look things up |

mod advice;
mod answers;
mod commands;
mod composer;
mod converse;
mod desk;
mod family;
mod idle;
mod intake;
mod knowledge;
mod menus;
mod outcomes;
mod picks;
mod policy;
mod privacy;
mod repair;
mod respond;
mod session;
mod team;
#[cfg(test)]
mod tests;
mod text;
mod timers;
mod turn;
mod visitor;

pub use advice::{Advice, Consultation};
#[cfg(any(feature = "telegram", feature = "matrix"))]
pub use commands::is_command;
#[cfg(feature = "telegram")]
pub use commands::menu;
pub use policy::{Limits, Policy, Retention, World};
pub use session::{Session, Usage};
pub use timers::expired_registrations;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    documents::received::{Received, Unreadable},
    form::{Field, FlowName, Slots},
    language::Language,
    message::{Address, Channel, Content, Door, Incoming, Letter, Reply, UserId, Voice},
    playgroup::{Change, Office},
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
    /// An admin's file, by what its channel needs to fetch it.
    File(String),
}

/// A model or a service gave nothing, so the turn goes on by rules.
#[derive(Clone, Copy)]
pub struct Unanswered;

/// What has been fetched for a turn so far.
#[derive(Clone, Default)]
pub struct Help {
    pub advice: Option<Result<Advice, Unanswered>>,
    pub transcript: Option<Result<String, Unanswered>>,
    pub file: Option<Result<Received, Unreadable>>,
    /// These two come with every turn, for invitations: how the bot is found, and bytes that nobody can guess.
    pub doors: Vec<Door>,
    pub chance: [u8; 32],
}

impl Help {
    /// Whatever a turn needs, it cannot be had.
    pub fn failed() -> Self {
        Self {
            advice: Some(Err(Unanswered)),
            transcript: Some(Err(Unanswered)),
            file: Some(Err(Unreadable::NotFetched)),
            ..Self::default()
        }
    }
}

pub enum Effect {
    /// Without an address it is for the admins, and is held until there is a target.
    Send(Option<Address>, Letter),
    Change(Change),
    /// A registration, by its number.
    Erase(String),
    Job(Request),
    /// Erases every conversation of the user, and all that is queued about them.
    Forget(UserId),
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
    outcomes::refresh_from_office(&mut turn);
    match input {
        Input::Message(message) => intake::receive(&mut turn, message)?,
        Input::Outcome(job) => intake::receive_outcome(&mut turn, &job.0, job.1.clone()),
        Input::Wake => intake::wake(&mut turn),
    }
    turn.need.take().map_or_else(|| Ok(turn.finish()), Err)
}

/// How a message would be read in this session. It changes nothing.
pub fn explain(world: &World, office: &Office, session: Session, text: &str, now: DateTime<Utc>) -> String {
    let help = Help::default();
    let mut turn = turn::Turn::new(world, office, session, &help, now);
    outcomes::refresh_from_office(&mut turn);
    text::explain(&mut turn, text)
}

/// What a model is asked to fill at the start of a flow.
pub fn fields(world: &World, flow: FlowName, now: DateTime<Utc>) -> Vec<Field> {
    let (user, chat) = (UserId::new(Channel::Terminal, ""), Address::new(Channel::Terminal, ""));
    let content = Content::Joined;
    let nobody = Incoming {
        user,
        chat,
        private: true,
        id: String::new(),
        sent_at: now,
        language_hint: None,
        content,
        quotes: None,
    };
    let session = Session::new(&nobody, now);
    turn::Turn::new(world, &Office::default(), session, &Help::default(), now).flow(flow).fields()
}
