//! Runs each conversation's inputs in order, and carries out what a turn asks for.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::Ordering::Relaxed,
};

use super::{
    handle::Command,
    records::{INBOX, SESSIONS, USAGE},
    rows::Queued,
    state::Hub,
};
use crate::{
    documents::received::{self, Unreadable},
    engine::{Effect, Finished, Help, Input, Need, Session, Unanswered, Usage, View},
    language::say,
    message::{Channel, Letter, Reply, UserId},
    settings::files,
    store::{Result, SET_ASIDE},
};

/// Far more than the rate limit would answer.
const MOST_WAITING: usize = 200;

impl Hub {
    /// An input that can be dealt with at once needs no row of its own: it is stored as its effects.
    pub fn enter(&mut self, conversation: String, input: Input) -> Result<()> {
        self.needs_sync = true;
        let (number, queued) = (self.next_number(), Queued { conversation, input });
        match self.inbox.get(&queued.conversation).map(VecDeque::len) {
            Some(MOST_WAITING..) if matches!(queued.input, Input::Message(_)) => return Ok(()),
            Some(_) => {}
            None if self.attempt(number, &queued, Help::default())? => return Ok(()),
            None => {}
        }
        INBOX.put(&mut self.store, number, &queued);
        self.inbox.entry(queued.conversation.clone()).or_default().push_back((number, queued));
        Ok(())
    }

    pub fn resume_inputs(&mut self, rows: Vec<(u64, Queued)>) -> Result<()> {
        for (number, queued) in rows {
            INBOX.remove(&mut self.store, number);
            self.enter(queued.conversation, queued.input)?;
        }
        Ok(())
    }

    pub fn helped(&mut self, conversation: &str, number: u64, mut help: Help) -> Result<()> {
        if self.inbox.get(conversation).and_then(|waiting| waiting.front()).is_none_or(|first| first.0 != number) {
            return Ok(());
        }
        self.needs_sync = true;
        let mut waiting = self.inbox.remove(conversation).unwrap_or_default();
        while let Some((number, queued)) = waiting.front() {
            if !self.attempt(*number, queued, std::mem::take(&mut help))? {
                self.inbox.insert(conversation.to_owned(), waiting);
                break;
            }
            INBOX.remove(&mut self.store, *number);
            waiting.pop_front();
        }
        Ok(())
    }

    /// False if the turn needs help first, which is then being fetched.
    fn attempt(&mut self, number: u64, Queued { conversation, input }: &Queued, mut help: Help) -> Result<bool> {
        help.doors = self.couriers.values().filter_map(|courier| courier.door()).collect();
        getrandom::fill(&mut help.chance).expect("the system has random bytes");
        let now = self.clock.now();
        let mut session = match (self.store.get::<Session>(&format!("{SESSIONS}{conversation}"))?, input) {
            (Some(session), _) => session,
            (None, Input::Message(message)) => Session::new(message, now),
            (None, _) => return Ok(true),
        };
        let (user, language) = (session.user.clone(), session.language());
        if let Some(usage) = self.store.get::<Usage>(&format!("{USAGE}{user}"))? {
            session.usage = usage;
        }
        let chat = if let Input::Message(message) = input { message.chat.clone() } else { session.chat.clone() };
        self.handle.metrics.turns.fetch_add(1, Relaxed);
        let replies =
            match catch_unwind(AssertUnwindSafe(|| (self.step)(&self.world, &self.office, session, input, &help, now)))
            {
                Ok(Ok(finished)) => self.conclude(conversation, &user, input, finished)?,
                Ok(Err(need)) => {
                    self.fetch(conversation.clone(), number, chat, need, help);
                    return Ok(false);
                }
                Err(_) => {
                    self.handle.metrics.failed_turns.fetch_add(1, Relaxed);
                    self.store.put(format!("{SET_ASIDE}{SESSIONS}{conversation} input"), input);
                    self.askers.entry(conversation.clone()).and_modify(|asker| asker.view.language = language);
                    vec![say!(self.world.wording.of(language), "turn-failed").into()]
                }
            };
        for reply in replies {
            let reply = match input {
                Input::Message(message) => {
                    Reply { answers: Some(message.id.clone()).filter(|id| !message.private && !id.is_empty()), ..reply }
                }
                _ => Reply { rings: true, ..reply },
            };
            self.post(Some(chat.clone()), Letter::personal(reply, Some(user.clone())));
        }
        Ok(true)
    }

    fn conclude(&mut self, conversation: &str, user: &UserId, input: &Input, finished: Finished) -> Result<Vec<Reply>> {
        let Finished { session, replies, effects, wake_at, view } = finished;
        for effect in effects {
            match effect {
                Effect::Send(to, letter) => self.post(to, letter),
                Effect::Change(change) => self.save(change),
                Effect::Erase(id) => self.erase_on_request(&id, user)?,
                Effect::Job(request) => {
                    session.iter().for_each(|session| self.start_job(conversation, &session.chat, request.clone()))
                }
                Effect::Forget(user) => self.forget(&user)?,
            }
        }
        if matches!(input, Input::Wake) && replies.is_empty() {
            // A draft or a location has expired.
            self.store.note_erasure(&format!("{SESSIONS}{conversation}"));
        }
        match session {
            Some(mut session) => {
                // A timer that comes too early only sets the next one, so most turns need not write any.
                let pending = session.timer.filter(|_| !matches!(input, Input::Wake));
                session.timer = pending.into_iter().chain(wake_at).min();
                if let Some(time) = session.timer.filter(|time| pending != Some(*time)) {
                    self.set_timer(conversation, pending, time);
                }
                self.store.put(format!("{SESSIONS}{conversation}"), &session);
                if session.usage != Usage::default() {
                    self.store.put(format!("{USAGE}{user}"), &session.usage);
                }
            }
            None => self.erase_conversation(conversation, user),
        }
        if let Some(asker) = self.askers.get_mut(conversation).filter(|_| !matches!(input, Input::Wake)) {
            asker.view = View { done: view.done || asker.view.done, ..view };
        }
        Ok(replies)
    }

    fn fetch(&self, conversation: String, number: u64, chat: crate::message::Address, need: Need, mut help: Help) {
        let (model, prompts, handle, courier) =
            (self.model.clone(), self.prompts.clone(), self.handle.clone(), self.couriers.get(&chat.channel).cloned());
        let (limits, is_local) = (self.world.policy.limits, chat.channel == Channel::Terminal);
        let most_bytes = limits.file_bytes();
        let fetch = async move {
            match need {
                Need::Advice(consultation) => {
                    help.advice = Some(model.advise(&prompts, &consultation).await.ok_or(Unanswered))
                }
                Need::Transcript(voice) => {
                    let hear = async {
                        let audio =
                            courier?.download(&voice.source).await.filter(|audio| audio.len() as u64 <= most_bytes)?;
                        model.transcribe(audio, &voice.mime).await
                    };
                    help.transcript = Some(hear.await.ok_or(Unanswered))
                }
                Need::File(source) => {
                    let fetched = if let Some(courier) = courier { courier.download(&source).await } else { None };
                    let read = move || {
                        let path = std::path::Path::new(&source);
                        let is_too_large = is_local && path.metadata().is_ok_and(|file| file.len() > most_bytes);
                        match if is_local { files::bytes(path, limits.file_megabytes.into()).ok() } else { fetched } {
                            Some(bytes) if bytes.len() as u64 <= most_bytes => received::read(&bytes),
                            None if !is_too_large => Err(Unreadable::NotFetched),
                            _ => Err(Unreadable::TooLarge),
                        }
                    };
                    help.file = Some(tokio::task::spawn_blocking(read).await.unwrap_or(Err(Unreadable::OtherKind)));
                }
            }
            help
        };
        handle.metrics.model_calls.fetch_add(1, Relaxed);
        self.in_background(chat, fetch, move |help| {
            Command::Helped(conversation, number, Box::new(help.unwrap_or_else(Help::failed)))
        });
    }
}
