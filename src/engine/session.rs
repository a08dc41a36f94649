//! All that is remembered of one conversation. It holds no message history.

use chrono::{DateTime, Duration, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    flows::{Drafts, Trips},
    form::{Action, Choice, FlowName},
    language::Language,
    message::{Address, Incoming, Upload, UserId},
    office::{Quota, Right},
    understand::Command,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    pub user: UserId,
    /// Where the user last wrote.
    pub chat: Address,
    pub(super) private: bool,
    pub(super) last_seen: DateTime<Utc>,
    /// Unset until a message has shown it.
    pub(super) language: Option<Language>,
    /// The time of the timer that the runtime holds for this session.
    pub timer: Option<DateTime<Utc>>,
    /// It is the user's, across all their conversations, and so is stored apart.
    #[serde(default, skip_serializing)]
    pub usage: Usage,
    #[serde(default)]
    pub(super) state: State,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// The user asked for the language, so detection leaves it alone.
    pub language_pinned: bool,
    pub active: Option<FlowName>,
    /// Unfinished flows to offer again, the latest last.
    pub parked: Vec<FlowName>,
    /// Flows whose plan has been delivered. A change takes one up again; a new request replaces it.
    pub resting: Vec<FlowName>,
    #[serde(flatten)]
    pub drafts: Drafts,
    pub prompt: Prompt,
    /// The latest answers, for `/back` and for edited messages.
    pub answers: Vec<Answer>,
    /// Digests of the id and the text of the latest messages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recent: Vec<(u32, u32)>,
    /// Messages in a row that were not understood.
    pub misses: u8,
    /// When the registration draft was last worked on, and how many reminders have gone out since.
    pub draft_touched: Option<(DateTime<Utc>, u8)>,
    /// The key of the office's last question that has been the open one here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question_met: Option<String>,
    /// The second matter of a family's message, until the first has been dealt with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deferred: Option<String>,
}

/// The question that the user last saw.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Prompt {
    pub id: u32,
    pub asked: Option<String>,
    pub choices: Vec<Choice>,
    /// The digest of the summary that a yes confirms.
    pub summary: Option<u64>,
    /// The choices are ways to go on, so a plain yes takes none of them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_menu: bool,
    /// The next message completes this command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub awaits: Option<Command>,
    /// The file that a yes takes in, with the digest of its preview. What is in it is not stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upload: Option<(Upload, u64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Answer {
    pub flow: FlowName,
    pub message: String,
    pub digest: u64,
    pub asked: Option<String>,
    /// The slots that it filled.
    pub slots: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    pub(super) messages: Counter,
    pub(super) model_calls: Counter,
    pub(super) notices: Counter,
    pub(super) mails: Counter,
    pub(super) team_messages: Counter,
    #[serde(skip_serializing_if = "Counter::is_unused")]
    pub(super) wrong_codes: Counter,
}

impl Usage {
    pub(super) fn counter(&mut self, quota: Quota) -> &mut Counter {
        match quota {
            Quota::Notices => &mut self.notices,
            Quota::TeamMessages => &mut self.team_messages,
            Quota::WrongCodes => &mut self.wrong_codes,
        }
    }

    /// Nothing in it counts any more.
    pub fn is_spent(&self, now: DateTime<Utc>) -> bool {
        let counters =
            [self.messages, self.model_calls, self.notices, self.mails, self.team_messages, self.wrong_codes];
        counters.iter().all(|Counter(since, _)| *since <= (now - Duration::days(1)).timestamp())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Counter(i64, u32);

impl Counter {
    fn is_unused(&self) -> bool {
        self.1 == 0
    }

    /// The count in the period that `now` falls in. A clock that has jumped back starts a new one.
    pub fn get(self, now: DateTime<Utc>, period: Duration) -> u32 {
        if (0..period.num_seconds()).contains(&(now.timestamp() - self.0)) { self.1 } else { 0 }
    }

    pub fn add(&mut self, now: DateTime<Utc>, period: Duration) -> u32 {
        *self = match self.get(now, period) {
            0 => Self(now.timestamp(), 1),
            count => Self(self.0, count.saturating_add(1)),
        };
        self.1
    }
}

impl Session {
    pub fn new(first: &Incoming, now: DateTime<Utc>) -> Self {
        Self {
            user: first.user.clone(),
            chat: first.chat.clone(),
            private: first.private,
            last_seen: now,
            language: None,
            timer: None,
            usage: Usage::default(),
            state: State::default(),
        }
    }

    pub fn language(&self) -> Language {
        self.language.unwrap_or_default()
    }

    /// For a registration that is erased: its draft goes, and so do the office's choices, which may name it.
    pub fn let_go_of(&mut self, id: &str) {
        let state = &mut self.state;
        state.deferred = None;
        if state.drafts.registration.as_ref().is_some_and(|draft| draft.origin() == Some(id)) {
            state.discard(FlowName::Registration);
        }
        let is_of_office =
            |command: &Command| Right::needed_for(command.verb).is_some() || !command.argument.is_empty();
        let may_name_it = |choice: &Choice| matches!(&choice.action, Action::Command(command) if is_of_office(command));
        if state.prompt.awaits.is_some() || state.prompt.choices.iter().any(may_name_it) {
            state.drop_prompt();
        }
    }

    /// Takes the drafts and other parts that cannot be read out of a stored session, so that the rest goes on.
    pub fn salvage(stored: &mut Value) {
        let Some(parts) = stored.get_mut("state").and_then(Value::as_object_mut) else { return };
        if let Some(trips) = parts.get_mut("trips") {
            Trips::salvage(trips);
        }
        parts.retain(|name, part| State::deserialize(&json!({name: part})).is_ok());
        let Ok(mut state) = State::deserialize(&stored["state"]) else { return };
        for flow in FlowName::ALL {
            if !state.drafts.has(flow) {
                state.discard(flow);
            }
        }
        stored["state"] = json!(state);
    }
}

impl State {
    pub fn discard(&mut self, flow: FlowName) {
        self.drafts.discard(flow);
        self.draft_touched.take_if(|_| flow.is_personal());
        self.resting.retain(|resting| *resting != flow);
        self.leave(flow);
    }

    pub fn leave(&mut self, flow: FlowName) {
        self.parked.retain(|parked| *parked != flow);
        self.answers.retain(|answer| answer.flow != flow);
        if self.active.take_if(|active| *active == flow).is_some() {
            self.drop_prompt();
        }
    }

    /// Its buttons no longer apply.
    pub fn drop_prompt(&mut self) {
        self.prompt = Prompt { id: self.prompt.id.wrapping_add(1), ..Prompt::default() };
    }
}
