//! A turn in progress: the session, the reply so far, and the way to each flow.

use chrono::{DateTime, Duration, Utc};
use chrono_tz::Tz;

use super::{Effect, Finished, Help, Need, Session, View, World, session::Prompt};
use crate::{
    flows::{
        Scene,
        itinerary::Itinerary,
        registration::{Filed, Registration},
        research::Research,
        schedule::{Position, Rules, Schedule},
    },
    form::{Choice, Flow, FlowName},
    language::{Language, Words, say},
    message::{Buttons, Channel, Content, Incoming, Reply, Rich},
    playgroup::{Desk, Office},
    travel::{Outcome, Point, Request},
};

pub(super) const DAY: Duration = Duration::days(1);

pub(super) struct Turn<'a> {
    pub world: &'a World,
    pub office: &'a Office,
    pub help: &'a Help,
    pub now: DateTime<Tz>,
    pub session: Session,
    pub effects: Vec<Effect>,
    pub view: View,
    /// The platform's id and the digest of the message that is being answered.
    pub message: (String, u64),
    pub expired: bool,
    /// The client's language, for as long as no message has shown one.
    hint: Option<Language>,
    replies: Vec<Reply>,
    text: Rich,
    desk: Option<Desk>,
    pub filed: Option<Filed>,
    job: Option<Request>,
}

impl<'a> Turn<'a> {
    pub fn new(world: &'a World, office: &'a Office, mut session: Session, help: &'a Help, now: DateTime<Utc>) -> Self {
        session.state.position.take_if(|position| position.expires() <= now);
        if now - session.last_seen > DAY {
            session.state.trip = None;
            session.state.resting.clone().into_iter().for_each(|name| session.state.discard(name));
        }
        let flows = world.policy.flows_on(session.user.channel);
        session.state.active.take_if(|active| !flows.contains(active));
        let mut turn = Self {
            world,
            office,
            help,
            now: now.with_timezone(&world.policy.timezone),
            session,
            effects: Vec::new(),
            view: View::default(),
            message: Default::default(),
            expired: false,
            hint: None,
            replies: Vec::new(),
            text: Rich::default(),
            desk: None,
            filed: None,
            job: None,
        };
        turn.drop_what_needs_rights();
        if let Some(draft) = &mut turn.session.state.registration {
            draft.catch_up(&office.register);
        }
        turn
    }

    /// Someone who is no admin any more keeps nothing that they had open as one.
    fn drop_what_needs_rights(&mut self) {
        if self.is_admin() {
            return;
        }
        let state = &mut self.session.state;
        if state.registration.as_ref().is_some_and(|draft| draft.is_for_office()) {
            state.discard(FlowName::Registration);
        }
        if state.prompt.choices.iter().any(|choice| super::commands::is_for_admins(&choice.action)) {
            state.prompt = Prompt { id: state.prompt.id.wrapping_add(1), ..Prompt::default() };
        }
    }

    pub fn language(&self) -> Language {
        self.session.language.or(self.hint).unwrap_or_default()
    }

    pub fn words(&self) -> Words<'a> {
        self.world.wording.of(self.language())
    }

    pub fn flows(&self) -> Vec<FlowName> {
        self.world.policy.flows_on(self.session.user.channel)
    }

    /// Matrix clients keep the slash for themselves.
    pub fn slash(channel: Channel) -> &'static str {
        if channel == Channel::Matrix { "!" } else { "/" }
    }

    pub fn desk(&self) -> &Desk {
        self.desk.as_ref().unwrap_or(&self.office.desk)
    }

    pub fn desk_mut(&mut self) -> &mut Desk {
        self.desk.get_or_insert_with(|| self.office.desk.clone())
    }

    pub fn say(&mut self, text: impl Into<Rich>) {
        self.text.paragraph(text);
    }

    pub fn say_key(&mut self, key: &str) {
        self.say(say!(self.words(), key));
    }

    pub fn has_spoken(&self) -> bool {
        !self.text.is_empty() || !self.replies.is_empty()
    }

    /// Files and buttons end a message; what is said afterwards begins the next.
    pub fn send(&mut self, reply: Reply) {
        self.say(reply.text);
        if !reply.files.is_empty() || reply.buttons.is_some() {
            self.replies.push(Reply { text: std::mem::take(&mut self.text), ..reply });
        }
    }

    /// Ends the turn with a question. Buttons stay valid for as long as it is the same one.
    pub fn ask(&mut self, text: Rich, mut prompt: Prompt, share: Option<Buttons>) {
        let old = &self.session.state.prompt;
        prompt.id = old.id;
        prompt.id = match old.id {
            // Each conversation counts from a number of its own, so that a button of another one is outdated in it.
            0 => super::digest(&format!("{} {}", self.session.user, self.now)) as u32 | 1,
            id => id.wrapping_add((prompt != *old).into()),
        };
        let labels: Vec<String> = prompt.choices.iter().map(|choice| choice.label.clone()).collect();
        let buttons = if labels.is_empty() {
            share.filter(|_| self.session.private)
        } else {
            Some(Buttons::Choices { prompt: prompt.id, labels: labels.clone() })
        };
        (self.view.choices, self.session.state.prompt) = (labels, prompt);
        self.send(Reply { text, buttons, ..Reply::default() });
    }

    /// A question outside any flow.
    pub fn offer(&mut self, text: Rich, choices: Vec<Choice>) {
        let asked = self.session.state.prompt.asked.clone();
        self.ask(text, Prompt { choices, asked, ..Prompt::default() }, None);
    }

    fn scene(&self) -> Scene<'a> {
        Scene { atlas: &self.world.atlas, words: self.words(), now: self.now }
    }

    fn itinerary(&mut self) -> Itinerary<'_> {
        let (scene, policy) = (self.scene(), &self.world.policy);
        let draft = self.session.state.itinerary.get_or_insert_default();
        Itinerary {
            draft,
            scene,
            most_days: policy.limits.trip_days,
            home_currency: &policy.currency,
            job: &mut self.job,
        }
    }

    fn schedule(&mut self) -> Schedule<'_> {
        let (scene, policy, state) = (self.scene(), &self.world.policy, &mut self.session.state);
        let rules = Rules {
            most_tasks: policy.limits.tasks_a_day,
            train_margin: policy.train_margin,
            flight_margin: policy.flight_margin,
        };
        Schedule {
            draft: state.schedule.get_or_insert_default(),
            scene,
            rules,
            position: &mut state.position,
            job: &mut self.job,
        }
    }

    fn research(&mut self) -> Research<'_> {
        let (scene, offers_itinerary) = (self.scene(), self.flows().contains(&FlowName::Itinerary));
        Research {
            draft: self.session.state.research.get_or_insert_default(),
            scene,
            offers_itinerary,
            job: &mut self.job,
        }
    }

    /// The flow, over its draft. There is an empty one if there was none.
    pub fn flow(&mut self, name: FlowName) -> Box<dyn Flow + '_> {
        match name {
            FlowName::Itinerary => Box::new(self.itinerary()),
            FlowName::Schedule => Box::new(self.schedule()),
            FlowName::Research => Box::new(self.research()),
            FlowName::Registration => Box::new(Registration {
                words: self.words(),
                draft: self.session.state.registration.get_or_insert_default(),
                playgroup: &self.world.playgroup,
                register: &self.office.register,
                now: self.now,
                longest_note: self.world.policy.limits.note_characters,
                user: &self.session.user,
                chat: &self.session.chat,
                filed: &mut self.filed,
            }),
        }
    }

    pub fn receive(&mut self, message: &Incoming) -> Result<(), Need> {
        let (limits, words) = (self.world.policy.limits, self.words());
        self.hint = message.language_hint.as_deref().and_then(Language::from_code);
        (self.session.chat, self.session.last_seen, self.message.0) =
            (message.chat.clone(), self.now.to_utc(), message.id.clone());
        if message.user.channel != Channel::Terminal {
            // By the sender's clock, so that what piled up during downtime is no flood. One refusal is enough.
            let count = self.session.usage.messages.add(message.sent_at, Duration::minutes(1));
            if count > limits.messages_a_minute {
                if count == limits.messages_a_minute + 1 {
                    self.say(say!(words, "too-many-messages", most = limits.messages_a_minute));
                }
                return Ok(());
            }
        }
        match &message.content {
            Content::Text(text) | Content::Edit(text) | Content::Caption(text)
                if text.chars().nth(limits.message_characters).is_some() =>
            {
                self.refuse(say!(self.words(), "message-too-long", most = limits.message_characters));
            }
            Content::Text(text) => self.read_text(text)?,
            Content::Edit(text) => self.read_edit(text),
            Content::Caption(text) => {
                self.say_key("caption-only");
                self.read_text(text)?;
            }
            Content::Contact { name, phone } => {
                let asks_name =
                    self.session.state.prompt.asked.as_deref().is_some_and(|slot| slot.ends_with("fullName"));
                self.read_text(&if asks_name { format!("{name}, {phone}") } else { phone.clone() })?;
            }
            Content::Button { prompt, index } => {
                match self.session.state.prompt.choices.get(*index).filter(|_| self.session.state.prompt.id == *prompt)
                {
                    Some(choice) => self.choose(choice.action.clone()),
                    None => self.refuse(say!(self.words(), "outdated-button")),
                }
            }
            Content::Location { lat, lon } => self.locate(Point::new(*lat, *lon)),
            Content::Voice(_) if self.world.policy.voice_host.is_none() => self.refuse(say!(self.words(), "no-voice")),
            Content::Voice(voice) if voice.seconds > limits.voice_seconds => self.refuse(say!(
                self.words(),
                "voice-too-long",
                most = self.words().duration(limits.voice_seconds.div_ceil(60))
            )),
            Content::Voice(voice) if voice.bytes.is_some_and(|bytes| bytes > limits.file_bytes()) => {
                self.refuse(say!(self.words(), "file-too-large", most = limits.file_megabytes))
            }
            Content::Voice(_) if !self.may_ask_model() => {
                self.refuse(say!(self.words(), "too-many-model-calls", most = limits.model_calls_a_day))
            }
            Content::Voice(voice) => {
                self.hear(self.help.transcript.clone().ok_or_else(|| Need::Transcript(voice.clone()))?)?
            }
            Content::Unreadable => {
                self.refuse(say!(self.words(), "unreadable", voice = self.world.policy.voice_host.is_some()))
            }
            Content::Undecryptable => self.say_key("undecryptable"),
            Content::Joined => self.show_menu(say!(self.words(), "welcome")),
        }
        Ok(())
    }

    fn hear(&mut self, transcript: Option<String>) -> Result<(), Need> {
        self.session.usage.model_calls.add(self.now.to_utc(), DAY);
        let Some(text) = transcript.filter(|text| !text.trim().is_empty()) else {
            self.refuse(say!(self.words(), "voice-failed"));
            return Ok(());
        };
        // Spoken words are never a slash command.
        let text: String = text
            .trim()
            .trim_start_matches(['/', '!'])
            .chars()
            .take(self.world.policy.limits.message_characters)
            .collect();
        self.follow_language(&text);
        self.say(say!(self.words(), "heard", text = text));
        self.read_text(&text)
    }

    pub(super) fn locate(&mut self, point: Option<Point>) {
        let Some(point) = point.filter(|_| self.flows().contains(&FlowName::Schedule)) else {
            return self.refuse(say!(self.words(), "unreadable", voice = self.world.policy.voice_host.is_some()));
        };
        self.session.state.position = Some(Position::new(point, self.now));
        match self.session.state.active {
            None => self.say_key("location-noted-idle"),
            Some(_) => self.refuse(say!(self.words(), "location-noted")),
        }
    }

    pub fn receive_outcome(&mut self, request: &Request, outcome: Outcome) {
        let name = match request {
            Request::Itinerary(_) => FlowName::Itinerary,
            Request::Day(_) | Request::Locate(_) => FlowName::Schedule,
            Request::Search(_) => FlowName::Research,
        };
        let received = match request {
            _ if !self.session.state.has_draft(name) => None,
            Request::Itinerary(request) => self.itinerary().receive(request, outcome),
            Request::Day(_) | Request::Locate(_) => self.schedule().receive(request, outcome),
            Request::Search(queries) => self.research().receive(queries, outcome),
        };
        let Some((reply, done)) = received else { return };
        self.view.done = done;
        self.send(reply);
        if self.session.state.active == Some(name) {
            self.advance(Vec::new());
        }
    }

    pub fn finish(mut self) -> Finished {
        if !self.text.is_empty() {
            self.replies.push(std::mem::take(&mut self.text).into());
        }
        if let (Some(name), Channel::Terminal) =
            (self.session.state.active.filter(|_| self.view.flow.is_none()), self.session.user.channel)
        {
            self.show(name);
        }
        self.view.language = self.language();
        let wake_at = self.next_wake();
        self.effects.extend(self.desk.map(Effect::Desk).into_iter().chain(self.job.map(Effect::Job)));
        Finished {
            session: (!self.expired).then_some(self.session),
            replies: self.replies,
            effects: self.effects,
            wake_at,
            view: self.view,
        }
    }
}
