//! All that the hub keeps both in the store and in memory, and so each place where a person's data may lie.

use std::path::{Path, PathBuf};

use super::{books::Books, inbox::Inbox, jobs::Jobs, outbox::Outbox, timers::Timers};
use crate::{
    playgroup::Change,
    store::{Result, Store},
};

pub(super) struct Holdings {
    pub store: Store,
    pub books: Books,
    pub inbox: Inbox,
    pub outbox: Outbox,
    pub jobs: Jobs,
    pub timers: Timers,
    pub data_dir: PathBuf,
    /// The batch holds more than the end of a delivery, which a power cut may at worst repeat.
    pub needs_sync: bool,
}

impl Holdings {
    /// The stored jobs and inputs are yet to be resumed.
    pub fn open(mut store: Store, books: Books, jobs: Jobs, data_dir: &Path) -> Result<Self> {
        let outbox = Outbox::load(&mut store, data_dir)?;
        let (inbox, timers) = (Inbox::default(), Timers::default());
        Ok(Self { store, books, inbox, outbox, jobs, timers, data_dir: data_dir.to_owned(), needs_sync: true })
    }

    pub fn save(&mut self, change: Change) {
        self.needs_sync = true;
        self.books.save(&mut self.store, change);
    }

    /// While further messages are on their way, the rows of those that went out can wait for the next batch.
    pub fn commit_if_due(&mut self) -> Result<()> {
        if self.store.has_pending() || !self.outbox.is_sending() { self.commit() } else { Ok(()) }
    }

    pub fn commit(&mut self) -> Result<()> {
        self.outbox.sent.settle(&mut self.store, std::mem::take(&mut self.needs_sync))?;
        self.books.copy_numbers();
        Ok(())
    }

    /// A model or a job is at work for it.
    pub fn is_busy_with(&self, conversation: &str) -> bool {
        self.inbox.waiting(conversation) > 0 || self.jobs.has_one_for(conversation)
    }
}
