//! The one place that knows sled: versioned JSON under text keys, written in batches that are all or nothing.
//!
//! Writes wait in memory, where reads see them, until `commit`. A record that cannot be read is set aside, never reset.

mod backup;
mod folder;
mod queue;

pub use backup::Backup;
pub use folder::{private_folder, write_private};
pub use queue::Queue;

use std::{
    collections::BTreeMap,
    fs::File,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Of the store as a whole, and of each record. A change to a stored type that old records do not fit needs a new one.
const VERSION: u32 = 1;
const FORMAT: &str = "meta/format";
const ERASED: &str = "meta/erased";
pub const SET_ASIDE: &str = "aside/";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} is in use by another lotse; stop that one, or set another `data_dir`", .0.display())]
    Locked(PathBuf),
    #[error("the store in {} is damaged; keep a copy of that folder, and put a backup into an empty one with `lotse restore`", .0.display())]
    Damaged(PathBuf),
    #[error("the data were written by a newer lotse (format {0}); upgrade this one")]
    Newer(u32),
    #[error("cannot write to {} ({}); free some space or mend the permissions, then start again", .0.display(), .1)]
    Disk(PathBuf, std::io::Error),
    #[error("this is not a whole backup ({0}); use a file that `lotse backup` wrote")]
    NoBackup(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    v: u32,
    data: T,
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    serde_json::from_slice::<Versioned<T>>(bytes).ok().filter(|record| record.v == VERSION).map(|record| record.data)
}

pub struct Store {
    db: sled::Db,
    /// sled's own flush does not reach the disk, so its file is synced through this handle.
    file: File,
    data_dir: PathBuf,
    pending: BTreeMap<String, Option<Vec<u8>>>,
    lock: File,
}

impl Store {
    pub fn open(data_dir: &Path) -> Result<Self> {
        Self::open_locked(data_dir, folder::lock(data_dir)?)
    }

    fn open_locked(data_dir: &Path, lock: File) -> Result<Self> {
        let (db, file) = folder::open(data_dir)?;
        let mut store = Self { db, file, data_dir: data_dir.to_owned(), pending: BTreeMap::new(), lock };
        match store.bytes(FORMAT)?.and_then(|bytes| serde_json::from_slice::<Versioned<u32>>(&bytes).ok()) {
            Some(format) if format.data > VERSION => Err(Error::Newer(format.data)),
            Some(_) => Ok(store),
            // A store is in place only once it has its format, so sled has lost what it held.
            None => Err(Error::Damaged(std::mem::take(&mut store.data_dir))),
        }
    }

    fn failed(&self, error: sled::Error) -> Error {
        folder::failure(&self.data_dir, error)
    }

    fn bytes(&self, key: &str) -> Result<Option<sled::IVec>> {
        match self.pending.get(key) {
            Some(pending) => Ok(pending.as_deref().map(Into::into)),
            None => self.db.get(key).map_err(|error| self.failed(error)),
        }
    }

    pub fn contains(&self, key: &str) -> Result<bool> {
        Ok(self.bytes(key)?.is_some())
    }

    pub fn get<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let Some(bytes) = self.bytes(key)? else { return Ok(None) };
        let record = decode(&bytes);
        if record.is_none() {
            tracing::error!(
                kind = key.split('/').next(),
                "a record cannot be read and was set aside; `lotse backup` includes it"
            );
            self.pending.insert(format!("{SET_ASIDE}{key}"), Some(bytes.to_vec()));
            self.remove(key);
        }
        Ok(record)
    }

    pub fn put<T: Serialize>(&mut self, key: impl Into<String>, data: &T) {
        self.pending.insert(key.into(), Some(encode(data)));
    }

    pub fn remove(&mut self, key: impl Into<String>) {
        self.pending.insert(key.into(), None);
    }

    /// The first keys with a prefix, in order.
    pub fn keys(&self, prefix: &str, most: usize) -> Result<Vec<String>> {
        let mut keys = Vec::new();
        for key in self.db.scan_prefix(prefix).keys() {
            let key = String::from_utf8_lossy(&key.map_err(|error| self.failed(error))?).into_owned();
            keys.extend((!self.pending.contains_key(&key)).then_some(key));
            if keys.len() >= most {
                break;
            }
        }
        let pending = self.pending.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix));
        keys.extend(pending.filter(|(_, value)| value.is_some()).map(|(key, _)| key.clone()));
        keys.sort();
        keys.truncate(most);
        Ok(keys)
    }

    /// Each readable record with a prefix, under the rest of its key.
    pub fn all<T: DeserializeOwned>(&mut self, prefix: &str) -> Result<Vec<(String, T)>> {
        // One pass, since the cache is too small to hold the pages for a second.
        let mut found = BTreeMap::new();
        for row in self.db.scan_prefix(prefix) {
            let (key, bytes) = row.map_err(|error| self.failed(error))?;
            found.insert(String::from_utf8_lossy(&key).into_owned(), decode(&bytes));
        }
        found.extend(self.pending.keys().filter(|key| key.starts_with(prefix)).map(|key| (key.clone(), None)));
        let mut records = Vec::with_capacity(found.len());
        for (key, read) in found {
            // `get` knows what is pending, and sets aside what is damaged.
            let record = if read.is_some() { read } else { self.get(&key)? };
            records.extend(record.map(|record| (key[prefix.len()..].to_owned(), record)));
        }
        Ok(records)
    }

    /// With `sync` the batch survives a power cut; without, the end of the process.
    pub fn commit(&mut self, sync: bool) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let mut batch = sled::Batch::default();
        for (key, value) in std::mem::take(&mut self.pending) {
            match value {
                Some(value) => batch.insert(key.into_bytes(), value),
                None => batch.remove(key.into_bytes()),
            }
        }
        self.db.apply_batch(batch).and_then(|()| self.db.flush()).map_err(|error| self.failed(error))?;
        if sync { self.file.sync_data().map_err(|error| self.failed(error.into())) } else { Ok(()) }
    }

    /// Notes that something has been removed that must not stay readable on the disk.
    pub fn note_erasure(&mut self) {
        self.put(ERASED, &true);
    }

    pub fn has_erased(&self) -> Result<bool> {
        self.contains(ERASED)
    }

    /// Copies what is live into new files and deletes the old ones, since sled keeps removed values readable.
    pub fn rewritten(mut self) -> Result<Self> {
        self.commit(true)?;
        let live = self.db.iter().filter(|row| !row.as_ref().is_ok_and(|(key, _)| key == ERASED.as_bytes()));
        folder::stage(&self.data_dir, live)?;
        let Self { db, file, data_dir, lock, .. } = self;
        drop((db, file));
        folder::promote(&data_dir)?;
        Self::open_locked(&data_dir, lock)
    }
}

fn encode<T: Serialize>(data: &T) -> Vec<u8> {
    serde_json::to_vec(&Versioned { v: VERSION, data }).expect("stored records are plain data")
}

#[cfg(test)]
mod tests;
