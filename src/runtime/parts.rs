//! What the hub is built from.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use super::{books::Books, clock::Clock, delivery, records::with_remedy};
use crate::{
    channels::Courier,
    engine,
    message::Channel,
    model::Model,
    services::Services,
    settings::{Loaded, Settings, Source},
    store::{Shelf, Store},
};

pub type Couriers = HashMap<Channel, Arc<dyn Courier>>;

/// The store in the latest format, with the office read from it. That needs none of the operator's other files.
pub struct Opened {
    pub store: Store,
    pub(super) books: Books,
}

impl Opened {
    pub fn new(store: Store, settings: &Settings) -> anyhow::Result<Self> {
        let (shelf, now) = (settings.shelf(), Clock::new(settings.now).now());
        let open = || {
            let mut store = store.migrated(&shelf, now.with_timezone(&settings.policy().timezone).date_naive())?;
            Ok(Self { books: Books::open(&mut store, &settings.data_dir)?, store })
        };
        open().map_err(|error| with_remedy(error, &shelf))
    }
}

pub struct Parts {
    pub opened: Opened,
    pub loaded: Loaded,
    pub couriers: Couriers,
    pub(super) source: Source,
    pub(super) config_dir: Option<PathBuf>,
    pub(super) data_dir: PathBuf,
    pub(super) shelf: Shelf,
    pub(super) clock: Clock,
    pub(super) model: Arc<Model>,
    pub(super) services: Arc<Services>,
    pub(super) patience: delivery::Patience,
    pub(super) step: engine::Step,
}

impl Parts {
    pub fn new(source: Source, settings: &Settings, loaded: Loaded, opened: Opened, couriers: Couriers) -> Self {
        Self {
            opened,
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
