//! The hub's start and its loop. If a commit fails the hub ends, since its memory is then ahead of the disk.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use chrono::Utc;
use tokio::sync::oneshot;

use super::{
    alarms,
    background::Background,
    brought,
    clock::Clock,
    delivery::Patience,
    edition::Edition,
    handle::{Brought, Command, Handle, Report},
    holdings::Holdings,
    housekeeping::Housekeeping,
    jobs::Jobs,
    parts::{Opened, Parts},
    records::{DOUBTED, LAST_RUN, NOTES, SEEN},
    rows::Lane,
    turns::{Asker, Turns},
};
use crate::{
    channels::{Arrival, Failure, Notes},
    engine::{Input, Step, View},
    model::Model,
    store::{Result, Store},
};

const MOST_COMMANDS_A_BATCH: usize = 256;
const TICK: Duration = Duration::from_secs(1);
const LAST_DELIVERIES: Duration = Duration::from_secs(3);

pub fn notes(store: &mut Store) -> Result<Notes> {
    Ok(store.all(NOTES)?.into_iter().collect())
}

#[cfg(feature = "telegram")]
pub fn notes_in(backup: &crate::store::Backup) -> Notes {
    backup.all(&super::SCHEMA, NOTES).collect()
}

pub(super) struct Hub {
    held: Holdings,
    edition: Edition,
    housekeeping: Housekeeping,
    background: Background,
    clock: Clock,
    model: Arc<Model>,
    patience: Patience,
    step: Step,
    askers: HashMap<String, Asker>,
    acknowledgements: Vec<oneshot::Sender<()>>,
    stop_by: Option<Instant>,
}

impl Hub {
    pub fn open(mut parts: Parts, handle: Handle) -> Result<Self> {
        let edition = Edition::new(parts.loaded, parts.source, parts.config_dir);
        let Opened { mut store, books } = parts.opened;
        if let Some(time) = store.get(LAST_RUN)? {
            parts.clock.last_ran(time, store.get(DOUBTED)?);
        }
        let background = Background { tasks: tokio::runtime::Handle::current(), handle, couriers: parts.couriers };
        let mut held = Holdings::open(store, books, Jobs::new(parts.services, background.clone()), &parts.data_dir)?;
        held.outbox.readdress_notices(&mut held.store, &edition.world);
        held.jobs.resume(&mut held.store, &edition.world)?;
        let inputs = held.inbox.left_over(&mut held.store)?;
        let mut hub = Self {
            held,
            edition,
            housekeeping: Housekeeping::new(parts.shelf),
            background,
            clock: parts.clock,
            model: parts.model,
            patience: parts.patience,
            step: parts.step,
            askers: HashMap::new(),
            acknowledgements: Vec::new(),
            stop_by: None,
        };
        for queued in inputs {
            hub.turns().enter(queued.conversation, queued.input)?;
        }
        Ok(hub)
    }

    fn turns(&mut self) -> Turns<'_> {
        let Self { held, askers, edition, model, background, clock, step, .. } = self;
        Turns { held, askers, edition, model, background, clock, step: *step }
    }

    pub fn run(mut self, commands: &Receiver<Command>) -> Result<()> {
        loop {
            let is_steady = self.clock.is_steady(Utc::now(), Instant::now());
            if is_steady {
                for conversation in self.held.timers.take_due(&mut self.held.store, self.clock.now())? {
                    self.turns().enter(conversation, Input::Wake)?;
                }
            }
            if self.housekeeping.is_due() {
                self.held.commit()?;
                self.held = self.housekeeping.round(self.held, &self.edition.world, self.clock.now(), is_steady)?;
            }
            self.commit()?;
            if self.stop_by.is_some_and(|deadline| !self.held.outbox.is_sending() || Instant::now() >= deadline) {
                self.held.commit()?;
                self.housekeeping.back_up(&mut self.held.store, &self.edition.world, self.clock.now());
                if let Err(error) = self.held.store.close() {
                    tracing::warn!("the store was not compacted: {error}");
                }
                return Ok(());
            }
            let first = match commands.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                first => first.ok(),
            };
            if self.edition.is_edited() {
                self.reload();
            }
            for command in first.into_iter().chain(commands.try_iter()).take(MOST_COMMANDS_A_BATCH) {
                self.obey(command)?;
            }
        }
    }

    fn reload(&mut self) {
        if let Err(error) = self.edition.reload() {
            alarms::reload_failed(&mut self.held, &self.edition.world, &error);
        }
        self.held.outbox.readdress_notices(&mut self.held.store, &self.edition.world);
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Arrive(arrival, stored) => {
                self.acknowledgements.push(stored);
                self.arrive(arrival)?;
            }
            Command::Ask(message, answer) => {
                let asker = Asker { chat: message.chat.clone(), view: View::default(), answer };
                self.askers.insert(message.conversation(), asker);
                self.turns().enter(message.conversation(), Input::Message(*message))?;
            }
            Command::Helped(conversation, number, help) => self.turns().helped(&conversation, number, *help)?,
            Command::JobDone(number, outcome) => {
                if let Some(row) = self.held.jobs.finish(&mut self.held.store, number) {
                    self.turns().enter(row.conversation, Input::Outcome(Box::new((row.request, *outcome))))?;
                }
            }
            Command::Delivered(lane, number, result) => self.delivered(&lane, number, result),
            Command::Overdue(lane, number) => self.overdue(&lane, number),
            Command::Backup(answer) => {
                self.held.commit()?;
                drop(answer.send(self.held.store.backup()?));
            }
            Command::Bring(file, answer) => drop(answer.send(self.take_in(*file)?)),
            Command::Stop => self.stop_by = Some(Instant::now() + LAST_DELIVERIES),
        }
        Ok(())
    }

    fn arrive(&mut self, arrival: Arrival) -> Result<()> {
        for (key, note) in arrival.notes {
            match note {
                Some(note) => self.held.store.put(format!("{NOTES}{key}"), &note),
                None => self.held.store.remove(format!("{NOTES}{key}")),
            }
        }
        for (key, message) in arrival.messages {
            let key = format!("{SEEN}{key}");
            if !self.held.store.contains(&key)? {
                self.held.store.put(key, &Utc::now().timestamp());
                self.turns().enter(message.conversation(), Input::Message(message))?;
            }
        }
        Ok(())
    }

    fn take_in(&mut self, file: Brought) -> Result<Report> {
        let world = &self.edition.world;
        let bureau = world.bureau(&self.held.books.office, world.policy.staff.language, self.clock.now());
        let (report, changes) = brought::take_in(bureau, file);
        for change in changes {
            self.held.save(change);
        }
        self.commit()?;
        Ok(report)
    }

    fn delivered(&mut self, lane: &Lane, number: u64, result: Result<(), Failure>) {
        if result.is_err() {
            self.overdue(lane, number);
        }
        if self.held.outbox.remove_first(&mut self.held.store, lane, number) {
            let metrics = &self.background.handle.metrics;
            (if result.is_ok() { &metrics.sent } else { &metrics.given_up }).fetch_add(1, Relaxed);
        }
    }

    fn overdue(&mut self, lane: &Lane, number: u64) {
        if let Some(to) = lane {
            alarms::undelivered(&mut self.held, &self.edition.world, to, number, self.clock.now());
        }
    }

    /// Nothing is sent, acknowledged or answered before it is stored.
    fn commit(&mut self) -> Result<()> {
        let (held, mut answers) = (&mut self.held, Vec::new());
        let settled: Vec<_> = self.askers.extract_if(|conversation, _| !held.is_busy_with(conversation)).collect();
        for (_, asker) in settled {
            answers.push((held.outbox.collect(&mut held.store, &asker.chat), asker));
        }
        held.commit_if_due()?;
        held.outbox.dispatch(&self.background, self.patience);
        for stored in self.acknowledgements.drain(..) {
            let _ = stored.send(());
        }
        for (replies, asker) in answers {
            let _ = asker.answer.send((replies, asker.view));
        }
        let metrics = &self.background.handle.metrics;
        metrics.waiting.store(held.inbox.len() as u64, Relaxed);
        metrics.jobs.store(held.jobs.len() as u64, Relaxed);
        metrics.outbox.store(held.outbox.len() as u64, Relaxed);
        metrics.beat();
        Ok(())
    }
}
