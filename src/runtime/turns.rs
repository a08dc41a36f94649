//! Runs each conversation's inputs in order, and carries out what a turn asks for.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, atomic::Ordering::Relaxed},
};

use tokio::sync::oneshot;

use super::{
    background::Background,
    clock::Clock,
    edition::Edition,
    erasure::Eraser,
    handle::Command,
    help::Sources,
    holdings::Holdings,
    records::{INBOX, SESSIONS, USAGE},
    rows::Queued,
};
use crate::{
    engine::{Effect, Finished, Help, Input, Need, Session, Step, Usage, View},
    language::say,
    message::{Address, Letter, Reply, UserId},
    model::Model,
    store::{Result, SET_ASIDE},
};

/// Far more than the rate limit would answer.
const MOST_WAITING: usize = 200;

/// A terminal user who waits for the end of a turn.
pub(super) struct Asker {
    pub chat: Address,
    pub view: View,
    pub answer: oneshot::Sender<(Vec<Reply>, View)>,
}

/// What runs turns, for one command of the hub.
pub(super) struct Turns<'a> {
    pub held: &'a mut Holdings,
    pub askers: &'a mut HashMap<String, Asker>,
    pub edition: &'a Edition,
    pub model: &'a Arc<Model>,
    pub background: &'a Background,
    pub clock: &'a Clock,
    pub step: Step,
}

impl Turns<'_> {
    /// An input that can be dealt with at once needs no row of its own: it is stored as its effects.
    pub fn enter(&mut self, conversation: String, input: Input) -> Result<()> {
        self.held.needs_sync = true;
        let (number, queued) = (self.held.inbox.next_number(), Queued { conversation, input });
        match self.held.inbox.waiting(&queued.conversation) {
            MOST_WAITING.. if matches!(queued.input, Input::Message(_)) => {}
            0 if self.attempt(number, &queued, Help::default())? => {}
            _ => self.held.inbox.push(&mut self.held.store, number, queued),
        }
        Ok(())
    }

    pub fn helped(&mut self, conversation: &str, number: u64, mut help: Help) -> Result<()> {
        let Some(mut waiting) = self.held.inbox.take(conversation, number) else { return Ok(()) };
        self.held.needs_sync = true;
        while let Some((number, queued)) = waiting.front() {
            if !self.attempt(*number, queued, std::mem::take(&mut help))? {
                self.held.inbox.put_back(conversation, waiting);
                break;
            }
            INBOX.remove(&mut self.held.store, *number);
            waiting.pop_front();
        }
        Ok(())
    }

    fn eraser(&mut self) -> Eraser<'_> {
        Eraser { held: self.held, world: &self.edition.world }
    }

    /// False if the turn needs help first, which is then being fetched.
    fn attempt(&mut self, number: u64, Queued { conversation, input }: &Queued, mut help: Help) -> Result<bool> {
        help.doors = self.background.couriers.values().filter_map(|courier| courier.door()).collect();
        getrandom::fill(&mut help.chance).expect("the system has random bytes");
        let now = self.clock.now();
        let mut session = match (self.held.store.get::<Session>(&format!("{SESSIONS}{conversation}"))?, input) {
            (Some(session), _) => session,
            (None, Input::Message(message)) => Session::new(message, now),
            (None, _) => return Ok(true),
        };
        let (user, language) = (session.user.clone(), session.language());
        if let Some(usage) = self.held.store.get::<Usage>(&format!("{USAGE}{user}"))? {
            session.usage = usage;
        }
        let chat = if let Input::Message(message) = input { message.chat.clone() } else { session.chat.clone() };
        self.background.handle.metrics.turns.fetch_add(1, Relaxed);
        let replies = match catch_unwind(AssertUnwindSafe(|| {
            (self.step)(&self.edition.world, &self.held.books.office, session, input, &help, now)
        })) {
            Ok(Ok(finished)) => self.conclude(conversation, &user, input, finished)?,
            Ok(Err(need)) => {
                self.fetch(conversation.clone(), number, chat, need, help);
                return Ok(false);
            }
            Err(_) => {
                self.background.handle.metrics.failed_turns.fetch_add(1, Relaxed);
                self.held.store.put(format!("{SET_ASIDE}{SESSIONS}{conversation} input"), input);
                self.askers.entry(conversation.clone()).and_modify(|asker| asker.view.language = language);
                vec![say!(self.edition.world.wording.of(language), "turn-failed").into()]
            }
        };
        for reply in replies {
            let reply = match input {
                Input::Message(message) => {
                    Reply { answers: Some(message.id.clone()).filter(|id| !message.private && !id.is_empty()), ..reply }
                }
                _ => Reply { rings: true, ..reply },
            };
            self.held.outbox.post(
                &mut self.held.store,
                Some(chat.clone()),
                Letter::personal(reply, Some(user.clone())),
            );
        }
        Ok(true)
    }

    fn conclude(&mut self, conversation: &str, user: &UserId, input: &Input, finished: Finished) -> Result<Vec<Reply>> {
        let Finished { session, replies, effects, wake_at, view } = finished;
        for effect in effects {
            match effect {
                Effect::Send(to, letter) => self.held.outbox.post(&mut self.held.store, to, letter),
                Effect::Change(change) => self.held.save(change),
                Effect::Erase(id) => self.eraser().erase_on_request(&id, user)?,
                Effect::Job(request) => {
                    if let Some(session) = &session {
                        self.held.jobs.start(
                            &mut self.held.store,
                            &self.edition.world,
                            conversation,
                            &session.chat,
                            request,
                        );
                    }
                }
                Effect::Forget(user) => self.eraser().forget(&user)?,
            }
        }
        if matches!(input, Input::Wake) && replies.is_empty() {
            // A draft or a location has expired.
            self.held.store.note_erasure(&format!("{SESSIONS}{conversation}"));
        }
        match session {
            Some(mut session) => {
                // A timer that comes too early only sets the next one, so most turns need not write any.
                let pending = session.timer.filter(|_| !matches!(input, Input::Wake));
                session.timer = pending.into_iter().chain(wake_at).min();
                if let Some(time) = session.timer.filter(|time| pending != Some(*time)) {
                    self.held.timers.set(&mut self.held.store, conversation, pending, time);
                }
                self.held.store.put(format!("{SESSIONS}{conversation}"), &session);
                if session.usage != Usage::default() {
                    self.held.store.put(format!("{USAGE}{user}"), &session.usage);
                }
            }
            None => self.eraser().erase_conversation(conversation, user),
        }
        if let Some(asker) = self.askers.get_mut(conversation)
            && !matches!(input, Input::Wake)
        {
            asker.view = View { done: view.done || asker.view.done, ..view };
        }
        Ok(replies)
    }

    fn fetch(&self, conversation: String, number: u64, chat: Address, need: Need, help: Help) {
        let sources = Sources {
            model: self.model.clone(),
            prompts: self.edition.prompts.clone(),
            courier: self.background.couriers.get(&chat.channel).cloned(),
            channel: chat.channel,
            limits: self.edition.world.policy.limits,
        };
        self.background.handle.metrics.model_calls.fetch_add(1, Relaxed);
        self.background.run(chat, sources.fetch(need, help), move |help| {
            Command::Helped(conversation, number, Box::new(help.unwrap_or_else(Help::failed)))
        });
    }
}
