//! What makes the pure engine a daemon: one hub thread that owns the store, and tasks for all that waits.
//!
//! The hub takes every command that is ready, runs the turns, and commits them in one batch with one sync. Only then is
//! anything acknowledged or sent. Model calls, jobs and deliveries run as tasks and report back as commands.

pub mod books;
mod brought;
mod clock;
pub mod control;
mod delivery;
mod erasure;
pub mod health;
mod housekeeping;
mod hub;
mod outbox;
mod records;
mod turns;
mod upgrades;
mod work;

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, mpsc},
};

use anyhow::{Context, Result};
use tokio::sync::oneshot;

pub use brought::{Brought, Report};
pub use clock::Clock;
pub use control::open_store;
pub use hub::{notes, notes_in};
pub use records::{REGISTRATIONS, SCHEMA};

use crate::{
    channels::{Arrival, Courier, Failure, Intake},
    engine::{self, Help, View},
    message::{Channel, Incoming, Reply},
    model::Model,
    services::Services,
    settings::{Loaded, Settings, Source},
    store::{Backup, Shelf, Store},
    travel::Outcome,
};

pub type Couriers = HashMap<Channel, Arc<dyn Courier>>;

enum Command {
    Arrive(Arrival, oneshot::Sender<()>),
    /// From the terminal, which waits for the turn and the work that it starts.
    Ask(Box<Incoming>, oneshot::Sender<(Vec<Reply>, View)>),
    Helped(String, u64, Box<Help>),
    JobDone(u64, Box<Outcome>),
    Delivered(outbox::Lane, u64, Result<(), Failure>),
    /// A message has been failing for a while, and is still being tried.
    Overdue(outbox::Lane, u64),
    Backup(oneshot::Sender<Backup>),
    Bring(Box<Brought>, oneshot::Sender<Report>),
    Stop,
}

/// What the hub works with.
pub struct Parts {
    pub store: Store,
    pub loaded: Loaded,
    pub couriers: Couriers,
    source: Source,
    config_dir: Option<PathBuf>,
    data_dir: PathBuf,
    shelf: Shelf,
    clock: Clock,
    model: Arc<Model>,
    services: Arc<Services>,
    patience: delivery::Patience,
    step: engine::Step,
}

impl Parts {
    pub fn new(source: Source, settings: &Settings, loaded: Loaded, store: Store, couriers: Couriers) -> Self {
        Self {
            store,
            loaded,
            couriers,
            source,
            config_dir: settings.config_dir.clone(),
            data_dir: settings.data_dir.clone(),
            shelf: settings.shelf(),
            clock: Clock::new(settings.now),
            model: Arc::new(Model::new(settings.llm.clone(), settings.voice.clone())),
            services: Arc::new(Services::new(settings.travel.clone(), settings.services.clone(), &settings.data_dir)),
            patience: delivery::Patience::default(),
            step: engine::step,
        }
    }
}

#[derive(Clone)]
pub struct Handle {
    commands: mpsc::Sender<Command>,
    metrics: Arc<health::Metrics>,
}

impl Handle {
    /// If the hub has ended, the answer's channel closes, and `Running::ended` says why.
    fn tell(&self, command: Command) {
        let _ = self.commands.send(command);
    }

    pub fn intake(&self) -> Intake {
        let handle = self.clone();
        Intake(Arc::new(move |arrival, stored| handle.tell(Command::Arrive(arrival, stored))))
    }

    /// All that waits for a terminal user once this message has been dealt with.
    pub fn ask(&self, message: Incoming) -> oneshot::Receiver<(Vec<Reply>, View)> {
        let (answer, answered) = oneshot::channel();
        self.tell(Command::Ask(Box::new(message), answer));
        answered
    }

    /// The answer comes once the file's work is on the disk.
    pub fn bring(&self, file: Brought) -> oneshot::Receiver<Report> {
        let (answer, answered) = oneshot::channel();
        self.tell(Command::Bring(Box::new(file), answer));
        answered
    }

    /// Lets the messages that are on their way out finish first.
    pub fn stop(&self) {
        self.tell(Command::Stop);
    }
}

pub struct Running {
    pub handle: Handle,
    ended: oneshot::Receiver<Result<()>>,
}

impl Running {
    /// To be called inside a tokio runtime, which runs the tasks.
    pub fn start(parts: Parts) -> Result<Self> {
        let ((commands, received), (end, ended)) = (mpsc::channel(), oneshot::channel());
        let handle = Handle { commands, metrics: Arc::default() };
        let shelf = parts.shelf.clone();
        let hub = hub::Hub::open(parts, handle.clone()).map_err(|error| records::with_remedy(error, &shelf))?;
        std::thread::Builder::new().name("hub".into()).stack_size(16 << 20).spawn(move || {
            // The Matrix client needs a runtime even to be dropped.
            let tasks = hub.tasks.clone();
            let _inside = tasks.enter();
            end.send(hub.run(&received).map_err(|error| records::with_remedy(error, &shelf)))
        })?;
        Ok(Self { handle, ended })
    }

    pub async fn ended(&mut self) -> Result<()> {
        (&mut self.ended)
            .await
            .context("the daemon met a fault of its own; start it again, nothing that was acknowledged is lost")?
    }
}

#[cfg(test)]
mod tests;
