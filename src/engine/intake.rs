//! What comes into a turn: each kind of message with its limits, and the outcome of a job.

use chrono::Duration;

use super::{
    Need,
    timers::{Deadlines, reminders_due},
    turn::{DAY, Turn},
};
use crate::{
    form::{Choice, FlowName},
    language::{Language, digest, say},
    message::{Channel, Content, Incoming, Upload},
    office::Given,
    travel::{Outcome, Point, Request},
    understand::Kind,
};

const RECENT_KEPT: usize = 40;

impl Turn<'_> {
    pub fn receive(&mut self, message: &Incoming) -> Result<(), Need> {
        if self.office.desk.blocked.contains(&message.user) || self.takes_silently(message) {
            return Ok(());
        }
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
        self.meet_question();
        match &message.content {
            Content::File(upload) if self.is_admin() && self.world.policy.staff.has_playgroup => {
                self.open_file(upload, Given::Typed)
            }
            Content::Text(text)
            | Content::Edit(text)
            | Content::Caption(text)
            | Content::File(Upload { caption: Some(text), .. })
                if text.chars().nth(limits.message_characters).is_some() =>
            {
                self.interject(say!(self.words(), "message-too-long", most = limits.message_characters));
            }
            Content::Text(text) if self.answer_quoted(message.quotes.as_deref(), text) => {}
            Content::Text(text) => self.read_text(text)?,
            Content::Edit(text) => self.read_edit(text),
            Content::Caption(text) | Content::File(Upload { caption: Some(text), .. }) => {
                self.say_key("caption-only");
                self.read_text(text)?;
            }
            Content::Contact { name, phone } => {
                let asks_name = self.focus().is_some_and(|focus| focus.expects.first() == Some(&Kind::Name));
                self.read_text(&if asks_name { format!("{name}, {phone}") } else { phone.clone() })?;
            }
            Content::Button { prompt, index } => {
                match self.session.state.prompt.choices.get(*index).filter(|_| self.session.state.prompt.id == *prompt)
                {
                    Some(choice) => self.choose(choice.action.clone()),
                    None => self.interject(say!(self.words(), "outdated-button")),
                }
            }
            Content::Location { lat, lon } => self.locate(Point::new(*lat, *lon)),
            Content::Voice(_) if self.world.policy.voice_host.is_none() => {
                self.interject(say!(self.words(), "no-voice"))
            }
            Content::Voice(voice) if voice.seconds > limits.voice_seconds => self.interject(say!(
                self.words(),
                "voice-too-long",
                most = self.words().duration(limits.voice_seconds.div_ceil(60))
            )),
            Content::Voice(voice) if voice.bytes.is_some_and(|bytes| bytes > limits.file_bytes()) => {
                self.interject(say!(self.words(), "file-too-large", most = limits.file_megabytes))
            }
            Content::Voice(_) if !self.may_ask_model() => {
                self.interject(say!(self.words(), "too-many-model-calls", most = limits.model_calls_a_day))
            }
            Content::Voice(voice) => {
                self.hear(self.help.transcript.clone().ok_or_else(|| Need::Transcript(voice.clone()))?.ok())?
            }
            Content::Unreadable | Content::File(_) => {
                self.interject(say!(self.words(), "unreadable", voice = self.world.policy.voice_host.is_some()))
            }
            Content::Undecryptable => self.say_key("undecryptable"),
            Content::Moved { .. } => {}
            Content::Joined => self.show_menu(say!(self.words(), "welcome")),
        }
        Ok(())
    }

    /// True for what nobody typed: a live location's step, or the unchanged edit that a reaction causes on Telegram.
    fn takes_silently(&mut self, message: &Incoming) -> bool {
        match &message.content {
            Content::Moved { lat, lon } => {
                let (drafts, setting, _) = self.drafts();
                if let Some(point) = Point::new(*lat, *lon).filter(|_| drafts.position.is_some()) {
                    drafts.locate(point, setting);
                }
                true
            }
            Content::Text(text) | Content::Edit(text) if !message.id.is_empty() => {
                let (recent, own) =
                    (&mut self.session.state.recent, (digest(&message.id) as u32, digest(text.trim()) as u32));
                let is_unchanged = matches!(message.content, Content::Edit(_)) && recent.contains(&own);
                recent.retain(|(id, _)| *id != own.0);
                recent.drain(..recent.len().saturating_sub(RECENT_KEPT - 1));
                recent.push(own);
                is_unchanged
            }
            _ => false,
        }
    }

    fn hear(&mut self, transcript: Option<String>) -> Result<(), Need> {
        self.session.usage.model_calls.add(self.now.to_utc(), DAY);
        let Some(text) = transcript.filter(|text| !text.trim().is_empty()) else {
            self.interject(say!(self.words(), "voice-failed"));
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
        let (drafts, setting, _) = self.drafts();
        if !point.is_some_and(|point| drafts.locate(point, setting)) {
            return self.interject(say!(self.words(), "unreadable", voice = self.world.policy.voice_host.is_some()));
        }
        match self.session.state.active {
            None => self.say_key("location-noted-idle"),
            Some(_) => self.interject(say!(self.words(), "location-noted")),
        }
    }

    pub fn wake(&mut self) {
        let (now, words) = (self.now.to_utc(), self.words());
        if self.office.inbox.handover_of(&self.session.user).is_some_and(|ticket| ticket.handover <= Some(now)) {
            self.end_handover(true);
        }
        let due = Deadlines::of(&self.session, &self.world.policy, now);
        if due.conversation <= now {
            self.expired = true;
        } else if due.draft.is_some_and(|time| time <= now) {
            self.session.state.discard(FlowName::Registration);
        } else if due.reminder.is_some_and(|time| time <= now)
            && let Some(((touched, sent), expiry)) = self.session.state.draft_touched.as_mut().zip(due.draft)
        {
            *sent = reminders_due(*touched, now);
            let until = words.date(expiry.with_timezone(&self.now.timezone()).date_naive());
            let resume = Choice::command(words.plain("choice-resume"), FlowName::Registration.verb());
            self.offer(say!(words, "reminder", until = until), vec![resume]);
        }
    }

    pub fn receive_outcome(&mut self, request: &Request, outcome: Outcome) {
        let (drafts, setting, output) = self.drafts();
        let Some((name, reply, is_result)) = drafts.receive(request, outcome, setting, output) else { return };
        self.view.done = is_result;
        self.out.send(reply);
        if self.session.state.active == Some(name) {
            self.advance(Vec::new());
        }
    }
}
