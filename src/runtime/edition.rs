//! The operator's files as they are in use, and reloading them when they are edited.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    engine::{Policy, World},
    model::Prompts,
    settings::{Fingerprint, Loaded, Source, fingerprint, load_world},
};

const LOOK_EVERY: Duration = Duration::from_millis(500);

pub(super) struct Edition {
    pub world: Arc<World>,
    pub prompts: Arc<Prompts>,
    source: Source,
    config_dir: Option<PathBuf>,
    files: Fingerprint,
    looked: Instant,
}

impl Edition {
    pub fn new(loaded: Loaded, source: Source, config_dir: Option<PathBuf>) -> Self {
        Self {
            world: Arc::new(loaded.world),
            prompts: Arc::new(loaded.prompts),
            files: fingerprint(&source, config_dir.as_deref()),
            source,
            config_dir,
            looked: Instant::now(),
        }
    }

    /// Whether a file has changed since the last look.
    pub fn is_edited(&mut self) -> bool {
        if self.looked.elapsed() < LOOK_EVERY {
            return false;
        }
        self.looked = Instant::now();
        let files = fingerprint(&self.source, self.config_dir.as_deref());
        std::mem::replace(&mut self.files, files) != self.files
    }

    /// If it fails, the last good version stays in use.
    pub fn reload(&mut self) -> anyhow::Result<()> {
        let Loaded { mut world, prompts, doubts, .. } = load_world(&self.source.load()?)?;
        // Connections are made at the start, so what parents are told about them must not change.
        let Policy { model_host, voice_host, staff, .. } = self.world.policy.clone();
        world.policy = Policy { model_host, voice_host, ..world.policy };
        world.policy.staff.has_mail = staff.has_mail;
        (self.world, self.prompts) = (Arc::new(world), Arc::new(prompts));
        for doubt in doubts {
            tracing::warn!("{doubt}");
        }
        tracing::info!("the edited files are in use");
        Ok(())
    }
}
