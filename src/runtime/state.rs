//! All that the hub holds in memory.

use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
    sync::Arc,
    time::Instant,
};

use tokio::sync::oneshot;

use super::{
    books,
    clock::Clock,
    delivery::Patience,
    handle::Handle,
    jobs::{Job, Places},
    lanes::Outbox,
    parts::Couriers,
    rows::Waiting,
};
use crate::{
    engine::{Step, View, World},
    message::{Address, Reply},
    model::{Model, Prompts},
    playgroup::{Change, Office},
    services::Services,
    settings::{Fingerprint, Source, fingerprint},
    store::{Shelf, Store},
};

/// What the hub remembers between two rounds of housekeeping.
pub(super) struct Chores {
    pub source: Source,
    pub config_dir: Option<PathBuf>,
    pub files: Fingerprint,
    pub looked: Instant,
    /// No timer is due before this.
    pub next_timer: i64,
    /// How many hourly rounds there have been, and when the last was.
    pub rounds: (u64, Option<Instant>),
}

impl Chores {
    pub fn new(source: Source, config_dir: Option<PathBuf>) -> Self {
        Self {
            files: fingerprint(&source, config_dir.as_deref()),
            source,
            config_dir,
            looked: Instant::now(),
            next_timer: 0,
            rounds: (0, None),
        }
    }
}

/// A terminal user who waits for the end of a turn.
pub(super) struct Asker {
    pub chat: Address,
    pub view: View,
    pub answer: oneshot::Sender<(Vec<Reply>, View)>,
}

pub(super) struct Hub {
    pub store: Store,
    pub world: Arc<World>,
    pub prompts: Arc<Prompts>,
    pub office: Office,
    pub clock: Clock,
    pub data_dir: PathBuf,
    pub shelf: Shelf,
    pub couriers: Couriers,
    pub model: Arc<Model>,
    pub services: Arc<Services>,
    pub patience: Patience,
    pub step: Step,
    pub handle: Handle,
    pub tasks: tokio::runtime::Handle,
    /// For each conversation that waits for a model, its inputs in order.
    pub inbox: HashMap<String, Waiting>,
    pub jobs: BTreeMap<u64, Job>,
    pub places: Places,
    pub outbox: Outbox,
    pub askers: HashMap<String, Asker>,
    pub chores: Chores,
    pub last_number: u64,
    /// The batch holds more than the end of a delivery, which a power cut may at worst repeat.
    pub needs_sync: bool,
    pub has_new_number: bool,
    pub acknowledgements: Vec<oneshot::Sender<()>>,
    pub stop_by: Option<Instant>,
}

impl Hub {
    pub fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    pub fn save(&mut self, change: Change) {
        self.needs_sync = true;
        self.has_new_number |= matches!(&change, Change::Enrolment(own) if self.office.register.get(&own.id).is_none());
        books::save(&mut self.store, &mut self.office, change);
    }
}
