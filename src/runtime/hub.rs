//! The hub's start and its loop. If a commit fails the hub ends, since its memory is then ahead of the disk.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{
        Arc,
        atomic::Ordering::Relaxed,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use super::{
    books,
    handle::{Command, Handle},
    jobs::Places,
    lanes::Outbox,
    parts::Parts,
    records::{DOUBTED, INBOX, JOBS, LAST_RUN, NOTES, NUMBERS, SCHEMA, SEEN},
    state::{Asker, Chores, Hub},
};
use crate::{
    channels::{Arrival, Notes},
    engine::{Input, View},
    playgroup::Numbers,
    store::{Result, Store, write_private},
};

/// A copy of the last numbers beside the store, so that restoring an earlier backup gives out none of them again.
const NUMBERS_FILE: &str = "numbers.json";
const MOST_COMMANDS_A_BATCH: usize = 256;
const TICK: Duration = Duration::from_secs(1);
const LAST_DELIVERIES: Duration = Duration::from_secs(3);

pub fn notes(store: &mut Store) -> Result<Notes> {
    Ok(store.all(NOTES)?.into_iter().collect())
}

#[cfg_attr(not(feature = "telegram"), allow(dead_code))]
pub fn notes_in(backup: &crate::store::Backup) -> Notes {
    backup.all(&SCHEMA, NOTES).collect()
}

impl Hub {
    pub fn open(parts: Parts, handle: Handle) -> Result<Self> {
        let Parts {
            store,
            shelf,
            loaded,
            couriers,
            source,
            config_dir,
            data_dir,
            mut clock,
            model,
            services,
            patience,
            step,
        } = parts;
        let today = clock.now().with_timezone(&loaded.world.policy.timezone).date_naive();
        let mut store = store.migrated(&shelf, today)?;
        let doubted = store.get(DOUBTED)?;
        store.get(LAST_RUN)?.into_iter().for_each(|time| clock.last_ran(time, doubted));
        let (mut office, moved) = books::load(&mut store)?;
        for change in moved {
            books::save(&mut store, &mut office, change);
        }
        let given = std::fs::read(data_dir.join(NUMBERS_FILE)).ok();
        for (year, number) in given.and_then(|bytes| serde_json::from_slice::<Numbers>(&bytes).ok()).unwrap_or_default()
        {
            office.register.note_number(year, number);
        }
        let (inputs, jobs, outbox) =
            (INBOX.first(&mut store, usize::MAX)?, JOBS.first(&mut store, usize::MAX)?, Outbox::load(&mut store)?);
        let numbers = [inputs.last().map(|row| row.0), jobs.last().map(|row| row.0), outbox.last_number()];
        let mut hub = Self {
            store,
            world: Arc::new(loaded.world),
            prompts: Arc::new(loaded.prompts),
            office,
            clock,
            data_dir,
            shelf,
            couriers,
            model,
            services,
            patience,
            step,
            handle,
            tasks: tokio::runtime::Handle::current(),
            inbox: HashMap::new(),
            jobs: BTreeMap::new(),
            places: Places::default(),
            outbox,
            askers: HashMap::new(),
            chores: Chores::new(source, config_dir),
            last_number: numbers.into_iter().flatten().max().unwrap_or(0),
            needs_sync: true,
            has_new_number: false,
            acknowledgements: Vec::new(),
            stop_by: None,
        };
        hub.readdress_notices();
        jobs.into_iter().for_each(|(number, job)| hub.resume_job(number, job));
        hub.resume_inputs(inputs)?;
        Ok(hub)
    }

    pub fn run(mut self, commands: &Receiver<Command>) -> Result<()> {
        loop {
            self = self.keep_house()?;
            self.commit()?;
            if self.stop_by.is_some_and(|deadline| !self.outbox.is_sending() || Instant::now() >= deadline) {
                self.back_up();
                return Ok(());
            }
            let first = match commands.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                first => first.ok(),
            };
            self.reload_if_changed();
            for command in first.into_iter().chain(commands.try_iter()).take(MOST_COMMANDS_A_BATCH) {
                self.obey(command)?;
            }
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Arrive(arrival, stored) => {
                self.acknowledgements.push(stored);
                self.arrive(arrival)?;
            }
            Command::Ask(message, answer) => {
                self.askers.insert(
                    message.conversation(),
                    Asker { chat: message.chat.clone(), view: View::default(), answer },
                );
                self.enter(message.conversation(), Input::Message(*message))?;
            }
            Command::Helped(conversation, number, help) => self.helped(&conversation, number, *help)?,
            Command::JobDone(number, outcome) => self.finish_job(number, *outcome)?,
            Command::Delivered(lane, number, result) => self.delivered(&lane, number, result),
            Command::Overdue(lane, number) => self.overdue(&lane, number),
            Command::Backup(answer) => drop(answer.send(self.store.backup()?)),
            Command::Bring(file, answer) => {
                let report = self.take_in(*file);
                self.commit()?;
                drop(answer.send(report));
            }
            Command::Stop => self.stop_by = Some(Instant::now() + LAST_DELIVERIES),
        }
        Ok(())
    }

    fn arrive(&mut self, arrival: Arrival) -> Result<()> {
        for (key, note) in arrival.notes {
            match note {
                Some(note) => self.store.put(format!("{NOTES}{key}"), &note),
                None => self.store.remove(format!("{NOTES}{key}")),
            }
        }
        for (key, message) in arrival.messages {
            let key = format!("{SEEN}{key}");
            if !self.store.contains(&key)? {
                self.store.put(key, &chrono::Utc::now().timestamp());
                self.enter(message.conversation(), Input::Message(message))?;
            }
        }
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        let busy = |conversation: &String| {
            self.inbox.contains_key(conversation) || self.jobs.values().any(|job| job.row.conversation == *conversation)
        };
        let settled: Vec<_> = self.askers.extract_if(|conversation, _| !busy(conversation)).collect();
        let answers: Vec<_> = settled.into_iter().map(|(_, asker)| (self.collect(&asker.chat), asker)).collect();
        if self.has_new_number {
            self.store.put(NUMBERS, &self.office.register.numbers);
        }
        self.store.commit(std::mem::take(&mut self.needs_sync))?;
        if std::mem::take(&mut self.has_new_number) {
            let numbers = serde_json::to_vec(&self.office.register.numbers).expect("numbers are plain data");
            if let Err(error) = write_private(&self.data_dir.join(NUMBERS_FILE), &numbers) {
                tracing::warn!("{NUMBERS_FILE} cannot be written: {error}");
            }
        }
        self.dispatch();
        self.acknowledgements.drain(..).for_each(|stored| stored.send(()).unwrap_or_default());
        answers.into_iter().for_each(|(replies, asker)| drop(asker.answer.send((replies, asker.view))));
        let metrics = &self.handle.metrics;
        metrics.waiting.store(self.inbox.len() as u64, Relaxed);
        metrics.jobs.store(self.jobs.len() as u64, Relaxed);
        metrics.outbox.store(self.outbox.len() as u64, Relaxed);
        metrics.beat();
        Ok(())
    }
}
