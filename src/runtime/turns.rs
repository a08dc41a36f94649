//! Runs each conversation's inputs in order, and carries out what a turn asks for.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::Ordering::Relaxed,
};

use serde::{Deserialize, Serialize};

use super::hub::{DESK, Hub, NUMBERS, REGISTRATIONS, SESSIONS};
use crate::{
    channels::terminal,
    engine::{Effect, Finished, Help, Input, Letter, Need, Session, View},
    language::say,
    message::{Channel, Reply, UserId},
    store::{Queue, Result, SET_ASIDE},
};

pub(super) const INBOX: Queue<Queued> = Queue::new("inbox/");
/// Far more than the rate limit would answer.
const MOST_WAITING: usize = 200;

#[derive(Serialize, Deserialize)]
pub(super) struct Queued {
    conversation: String,
    input: Input,
}

/// The first input waits for a model, and the others for it.
#[derive(Default)]
pub(super) struct Waiting(VecDeque<(u64, Queued)>);

impl Hub {
    /// An input that can be dealt with at once needs no row of its own: it is stored as its effects.
    pub fn enter(&mut self, conversation: String, input: Input) -> Result<()> {
        self.needs_sync = true;
        let (number, queued) = (self.next_number(), Queued { conversation, input });
        match self.inbox.get(&queued.conversation).map(|waiting| waiting.0.len()) {
            Some(MOST_WAITING..) if matches!(queued.input, Input::Message(_)) => return Ok(()),
            Some(_) => {}
            None if self.attempt(number, &queued, Help::default())? => return Ok(()),
            None => {}
        }
        INBOX.put(&mut self.store, number, &queued);
        self.inbox.entry(queued.conversation.clone()).or_default().0.push_back((number, queued));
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
        if self.inbox.get(conversation).and_then(|waiting| waiting.0.front()).is_none_or(|first| first.0 != number) {
            return Ok(());
        }
        self.needs_sync = true;
        let mut waiting = self.inbox.remove(conversation).unwrap_or_default();
        while let Some((number, queued)) = waiting.0.front() {
            if !self.attempt(*number, queued, std::mem::take(&mut help))? {
                self.inbox.insert(conversation.to_owned(), waiting);
                break;
            }
            INBOX.remove(&mut self.store, *number);
            waiting.0.pop_front();
        }
        Ok(())
    }

    /// False if the turn needs help first, which is then being fetched.
    fn attempt(&mut self, number: u64, Queued { conversation, input }: &Queued, help: Help) -> Result<bool> {
        let now = self.clock.now();
        let session = match (self.store.get::<Session>(&format!("{SESSIONS}{conversation}"))?, input) {
            (Some(session), _) => session,
            (None, Input::Message(message)) => Session::new(message, now),
            (None, _) => return Ok(true),
        };
        let (user, language) = (session.user.clone(), session.language());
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
            self.post(
                Some(chat.clone()),
                Letter { reply, about: Some(user.clone()), registration: None, tracked: false },
            );
        }
        Ok(true)
    }

    fn conclude(&mut self, conversation: &str, user: &UserId, input: &Input, finished: Finished) -> Result<Vec<Reply>> {
        let Finished { session, replies, effects, wake_at, view } = finished;
        for effect in effects {
            match effect {
                Effect::Send(to, letter) => self.post(to, letter),
                Effect::Save(entry) => {
                    self.store.put(format!("{REGISTRATIONS}{}", entry.record.id), &entry);
                    self.office.register.insert(*entry);
                    self.store.put(NUMBERS, &self.office.register.numbers);
                }
                Effect::Erase(id) => self.erase_registration(&id)?,
                Effect::Desk(desk) => {
                    self.store.put(DESK, &desk);
                    self.office.desk = desk;
                }
                Effect::Job(request) => {
                    session.iter().for_each(|session| self.start_job(conversation, &session.chat, request.clone()))
                }
                Effect::Forget(user) => self.forget(&user)?,
            }
        }
        if matches!(input, Input::Wake) && replies.is_empty() {
            // A draft or a location has expired.
            self.store.note_erasure();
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
            }
            None => self.erase_conversation(conversation, user),
        }
        if let Some(asker) = self.askers.get_mut(conversation).filter(|_| !matches!(input, Input::Wake)) {
            asker.view = View { done: view.done || asker.view.done, ..view };
        }
        Ok(replies)
    }

    pub fn erase_registration(&mut self, id: &str) -> Result<()> {
        // The family or an admin may have it open, or among their choices.
        let family = self.office.register.get(id).and_then(|entry| entry.family.clone());
        for user in self.world.policy.admins.clone().into_iter().chain(family) {
            for key in self.store.keys(&format!("{SESSIONS}{user}"), usize::MAX)? {
                if self.store.get::<serde_json::Value>(&key)?.is_some_and(|session| session.to_string().contains(id)) {
                    self.store.remove(key);
                }
            }
        }
        self.office.register.remove(id);
        self.store.remove(format!("{REGISTRATIONS}{id}"));
        self.withdraw_letters(|letter| letter.registration.as_deref() == Some(id));
        self.store.note_erasure();
        Ok(())
    }

    fn erase_conversation(&mut self, conversation: &str, user: &UserId) {
        let key = format!("{SESSIONS}{conversation}");
        [format!("{SET_ASIDE}{key} input"), format!("{SET_ASIDE}{key}"), key]
            .into_iter()
            .for_each(|key| self.store.remove(key));
        self.cancel_jobs(|job| job.conversation == conversation);
        for (number, _) in self.inbox.remove(conversation).unwrap_or_default().0 {
            INBOX.remove(&mut self.store, number);
        }
        if user.channel == Channel::Terminal {
            self.collect(&crate::message::Address::new(Channel::Terminal, &user.id));
            let _ = std::fs::remove_dir_all(terminal::folder(&self.data_dir, &user.id));
        }
        self.store.note_erasure();
    }

    fn forget(&mut self, user: &UserId) -> Result<()> {
        self.erase_conversation(&user.to_string(), user);
        for key in self.store.keys(&format!("{SESSIONS}{user} {}:", user.channel.name()), usize::MAX)? {
            self.erase_conversation(&key[SESSIONS.len()..], user);
        }
        // An export that waits in the outbox, or lies in a terminal admin's folder, holds the family too.
        let is_export = |name: &str| name.starts_with("registrations.");
        self.withdraw_letters(|letter| {
            letter.about.as_ref() == Some(user) || letter.reply.files.iter().any(|file| is_export(&file.name))
        });
        let folders = self.data_dir.join("files").read_dir().into_iter().flatten().flatten();
        for file in folders.flat_map(|folder| folder.path().read_dir().into_iter().flatten().flatten()) {
            if is_export(&file.file_name().to_string_lossy()) {
                let _ = std::fs::remove_file(file.path());
            }
        }
        Ok(())
    }

    fn fetch(&self, conversation: String, number: u64, chat: crate::message::Address, need: Need, mut help: Help) {
        let (model, prompts, handle, courier) =
            (self.model.clone(), self.prompts.clone(), self.handle.clone(), self.couriers.get(&chat.channel).cloned());
        let fetch = async move {
            match need {
                Need::Advice(consultation) => help.advice = Some(model.advise(&prompts, &consultation).await),
                Need::Transcript(voice) => {
                    help.transcript =
                        Some(async { model.transcribe(courier?.download(&voice).await?, &voice.mime).await }.await)
                }
            }
            help
        };
        handle.metrics.model_calls.fetch_add(1, Relaxed);
        self.in_background(chat, fetch, move |help| {
            super::Command::Helped(
                conversation,
                number,
                Box::new(help.unwrap_or(Help { advice: Some(None), transcript: Some(None) })),
            )
        });
    }
}
