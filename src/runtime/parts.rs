//! What the hub is built from.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use super::{clock::Clock, delivery};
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

pub struct Parts {
    pub store: Store,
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
