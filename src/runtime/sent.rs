//! The messages that have gone out while their rows are still in the store.
//!
//! A batch for each delivery would cost more than the turn. So a message's random key goes into a small file, which
//! outlives the process as an unsynced batch would, and its row goes with the next batch. Keys that remain in the file
//! do no harm, since those messages did go out.

use std::{
    collections::HashSet,
    fs::File,
    os::unix::fs::{FileExt, OpenOptionsExt},
    path::Path,
};

use super::records::OUTBOX;
use crate::store::{Error, Result, Store};

const FILE: &str = "sent";

pub(super) struct Sent {
    file: File,
    written: u64,
    rows: Vec<u64>,
}

impl Sent {
    /// With the keys that the last run has left.
    pub fn open(data_dir: &Path) -> Result<(Self, HashSet<String>)> {
        let path = data_dir.join(FILE);
        let open = || {
            let file = File::options().create(true).truncate(false).write(true).mode(0o600).open(&path)?;
            let keys = String::from_utf8_lossy(&std::fs::read(&path)?).lines().map(str::to_owned).collect();
            Ok((Self { written: file.metadata()?.len(), file, rows: Vec::new() }, keys))
        };
        open().map_err(|error| Error::Disk(data_dir.to_owned(), error))
    }

    pub fn note(&mut self, store: &mut Store, number: u64, key: &str) {
        let line = format!("{key}\n");
        if self.file.write_all_at(line.as_bytes(), self.written).is_ok() {
            self.written += line.len() as u64;
            self.rows.push(number);
        } else {
            OUTBOX.remove(store, number);
        }
    }

    /// Removes their rows, and commits.
    pub fn settle(&mut self, store: &mut Store, sync: bool) -> Result<()> {
        for number in self.rows.drain(..) {
            OUTBOX.remove(store, number);
        }
        store.commit(sync)?;
        self.written = 0;
        Ok(())
    }
}
