//! Slow work: durable jobs whose outcome comes back as an input, and each user's turn at the processor.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Weak},
};

use tokio::{sync::Mutex, task::AbortHandle};

use super::{background::Background, handle::Command, records::JOBS, rows::Row};
use crate::{
    engine::World,
    message::Address,
    services::Services,
    store::{Result, Store},
    travel::{Outcome, Request},
};

/// A job that was running at so many ends of the process may be their cause.
const MOST_STARTS: u32 = 5;

struct Job {
    row: Row,
    task: AbortHandle,
}

/// Each user has one place in the queue for the processor, in however many chats they ask for plans.
#[derive(Default)]
struct Places(HashMap<String, Weak<Mutex<()>>>);

impl Places {
    fn of(&mut self, conversation: &str) -> Arc<Mutex<()>> {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, place| place.strong_count() > 0);
        }
        let user = conversation.split(' ').next().unwrap_or(conversation);
        let known = self.0.entry(user.to_owned()).or_default();
        let place = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&place);
        place
    }
}

pub(super) struct Jobs {
    running: BTreeMap<u64, Job>,
    places: Places,
    last_number: u64,
    services: Arc<Services>,
    background: Background,
}

impl Jobs {
    pub fn new(services: Arc<Services>, background: Background) -> Self {
        Self { running: BTreeMap::new(), places: Places::default(), last_number: 0, services, background }
    }

    pub fn len(&self) -> usize {
        self.running.len()
    }

    pub fn has_one_for(&self, conversation: &str) -> bool {
        self.running.values().any(|job| job.row.conversation == conversation)
    }

    /// Starts again what the last run has left.
    pub fn resume(&mut self, store: &mut Store, world: &Arc<World>) -> Result<()> {
        for (number, row) in JOBS.first(store, usize::MAX)? {
            self.last_number = number;
            self.run(store, world, number, row);
        }
        Ok(())
    }

    /// It replaces the conversation's earlier job of the same kind, whose outcome nobody wants any more.
    pub fn start(
        &mut self,
        store: &mut Store,
        world: &Arc<World>,
        conversation: &str,
        chat: &Address,
        request: Request,
    ) {
        self.cancel(store, |old| {
            old.conversation == conversation && std::mem::discriminant(&old.request) == std::mem::discriminant(&request)
        });
        self.last_number += 1;
        let row = Row { conversation: conversation.to_owned(), chat: chat.clone(), request, starts: 0 };
        self.run(store, world, self.last_number, row);
    }

    fn run(&mut self, store: &mut Store, world: &Arc<World>, number: u64, mut row: Row) {
        row.starts += 1;
        JOBS.put(store, number, &row);
        let (services, world, request, hopeless) =
            (self.services.clone(), world.clone(), row.request.clone(), row.starts > MOST_STARTS);
        let place = self.places.of(&row.conversation);
        let work = async move {
            let computes = matches!(request, Request::Itinerary(_) | Request::Day(_));
            let _held = if computes { Some(place.lock().await) } else { None };
            if hopeless { Outcome::Failed } else { services.run(world, request).await }
        };
        let task = self.background.run(row.chat.clone(), work, move |outcome| {
            Command::JobDone(number, Box::new(outcome.unwrap_or(Outcome::Failed)))
        });
        self.running.insert(number, Job { row, task });
    }

    /// Nothing if it was cancelled meanwhile.
    pub fn finish(&mut self, store: &mut Store, number: u64) -> Option<Row> {
        let job = self.running.remove(&number)?;
        JOBS.remove(store, number);
        Some(job.row)
    }

    pub fn cancel(&mut self, store: &mut Store, unwanted: impl Fn(&Row) -> bool) {
        for (number, job) in self.running.extract_if(.., |_, job| unwanted(&job.row)) {
            job.task.abort();
            JOBS.remove(store, number);
        }
    }

    pub fn sweep_cache(&self) {
        let services = self.services.clone();
        self.background.tasks.spawn_blocking(move || services.sweep_cache());
    }
}
