//! The one place that knows sled: versioned JSON under text keys, written in batches that are all or nothing.
//!
//! Writes wait in memory, where reads see them, until `commit`. A record that cannot be read is set aside, never reset.
//! A store that has lost a batch which was confirmed is refused, and its files are left as they were found.

mod backup;
mod disk;
mod folder;
mod queue;
mod schema;
mod shelf;

pub use backup::Backup;
pub use folder::{private_folder, write_private};
pub use queue::Queue;
pub use schema::{Kind, Schema};
pub use shelf::Shelf;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    path::{Path, PathBuf},
};

use chrono::NaiveDate;
use serde::{Serialize, de::DeserializeOwned};

use disk::Disk;

const FORMAT: &str = "meta/format";
/// A rewrite is due.
const ERASED: &str = "meta/erased";
/// Before the key of a record whose copies in the backups are yet to go.
const TO_SCRUB: &str = "meta/scrub/";
pub const SET_ASIDE: &str = "aside/";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} is in use by another lotse; stop that one, or set another `data_dir`", .0.display())]
    Locked(PathBuf),
    #[error("the store in {} is damaged, and has lost something that it held", .0.display())]
    Damaged(PathBuf),
    #[error("the data were written by a newer lotse (format {0}); upgrade this one")]
    Newer(u32),
    #[error("cannot write to {} ({}); free some space or mend the permissions, then start again", .0.display(), .1)]
    Disk(PathBuf, std::io::Error),
    #[error("this is not a whole backup ({0}); use a file that `lotse backup` wrote")]
    NoBackup(String),
    #[error(
        "the record `{0}` in this backup cannot be read; mend it, or rename it to `{SET_ASIDE}{0}` to do without it"
    )]
    BadRecord(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub struct Store {
    disk: Disk,
    schema: &'static Schema,
    format: u32,
    data_dir: PathBuf,
    pending: BTreeMap<String, Option<sled::IVec>>,
    lock: File,
}

impl Store {
    /// Records of an earlier format are upgraded as they are read. Only `migrated` changes them.
    pub fn open(data_dir: &Path, schema: &'static Schema) -> Result<Self> {
        Self::open_locked(data_dir, schema, folder::lock(data_dir)?)
    }

    fn open_locked(data_dir: &Path, schema: &'static Schema, lock: File) -> Result<Self> {
        let disk = folder::open(data_dir, (FORMAT, schema.encode(FORMAT, &schema.format)))?;
        let stored = disk.db.get(FORMAT).map_err(|error| folder::failure(data_dir, error))?;
        match stored.and_then(|bytes| schema.decode(FORMAT, &bytes)) {
            Some(format) if format > schema.format => Err(Error::Newer(format)),
            Some(format) => {
                Ok(Self { disk, schema, format, data_dir: data_dir.to_owned(), pending: BTreeMap::new(), lock })
            }
            // A store is in place only once it has its format, so sled has lost what it held.
            None => Err(Error::Damaged(data_dir.to_owned())),
        }
    }

    fn failed(&self, error: sled::Error) -> Error {
        folder::failure(&self.data_dir, error)
    }

    fn bytes(&self, key: &str) -> Result<Option<sled::IVec>> {
        match self.pending.get(key) {
            Some(pending) => Ok(pending.clone()),
            None => self.disk.db.get(key).map_err(|error| self.failed(error)),
        }
    }

    pub fn contains(&self, key: &str) -> Result<bool> {
        Ok(self.bytes(key)?.is_some())
    }

    pub fn get<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let Some(bytes) = self.bytes(key)? else { return Ok(None) };
        if let Some(record) = self.schema.decode(key, &bytes) {
            return Ok(Some(record));
        }
        let kind = key.split('/').next();
        tracing::error!(kind, "a record cannot be read whole and was set aside; `lotse backup` includes it");
        self.pending.insert(format!("{SET_ASIDE}{key}"), Some(bytes.clone()));
        let rest = self.schema.usable(key, &bytes);
        let record = rest.as_ref().and_then(|rest| T::deserialize(rest).ok());
        match record {
            Some(_) => self.put(key, &rest),
            None => self.remove(key),
        }
        Ok(record)
    }

    pub fn put<T: Serialize>(&mut self, key: impl Into<String>, data: &T) {
        let key = key.into();
        let bytes = self.schema.encode(&key, data);
        self.pending.insert(key, Some(bytes.as_slice().into()));
    }

    pub fn remove(&mut self, key: impl Into<String>) {
        self.pending.insert(key.into(), None);
    }

    /// The first keys with a prefix, in order.
    pub fn keys(&self, prefix: &str, most: usize) -> Result<Vec<String>> {
        let mut keys = Vec::new();
        for key in self.disk.db.scan_prefix(prefix).keys() {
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
        let (mut records, mut others) = (Vec::new(), BTreeSet::new());
        let rows = self.disk.db.scan_prefix(prefix);
        let sort_in = |(key, bytes): (sled::IVec, sled::IVec)| {
            let key = String::from_utf8_lossy(&key);
            match self.schema.decode(&key, &bytes) {
                Some(record) if !self.pending.contains_key(&*key) => {
                    records.push((key[prefix.len()..].to_owned(), record))
                }
                _ => drop(others.insert(key.into_owned())),
            }
        };
        disk::read_ahead(rows, sort_in).map_err(|error| self.failed(error))?;
        others.extend(self.pending.keys().filter(|key| key.starts_with(prefix)).cloned());
        // `get` knows what is pending, and sets aside what is damaged.
        for key in &others {
            records.extend(self.get(key)?.map(|record| (key[prefix.len()..].to_owned(), record)));
        }
        if !others.is_empty() {
            records.sort_by(|a, b| a.0.cmp(&b.0));
        }
        Ok(records)
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// With `sync` the batch survives a power cut; without, the end of the process.
    pub fn commit(&mut self, sync: bool) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let mut batch = sled::Batch::default();
        for (key, value) in std::mem::take(&mut self.pending) {
            match value {
                Some(value) => batch.insert(key.as_bytes(), value),
                None => batch.remove(key.as_bytes()),
            }
        }
        self.disk.write(batch, sync).map_err(|error| self.failed(error))
    }

    /// Notes that the record under `key` has held something that must stay neither on the disk nor in a backup.
    pub fn note_erasure(&mut self, key: &str) {
        self.put(ERASED, &true);
        self.put(format!("{TO_SCRUB}{key}"), &true);
    }

    pub fn erase(&mut self, key: &str) {
        self.remove(key);
        self.note_erasure(key);
    }

    pub fn has_erased(&self) -> Result<bool> {
        self.contains(ERASED)
    }

    /// Copies what is live into new files and deletes the old ones, since sled keeps removed values readable.
    pub fn rewritten(self) -> Result<Self> {
        self.replaced(|key, bytes| (key != ERASED).then_some(bytes))
    }

    /// sled's log grows to many times what it holds, and the next start would have to copy all of it.
    pub fn close(mut self) -> Result<()> {
        self.commit(true)?;
        if self.disk.is_bloated() { self.rewritten().map(drop) } else { Ok(()) }
    }

    /// In the latest format, after a backup of the earlier one. A crash leaves the one or the other, whole.
    pub fn migrated(mut self, shelf: &Shelf, today: NaiveDate) -> Result<Self> {
        if self.format == self.schema.format {
            return Ok(self);
        }
        shelf.put(&format!("{today}-format-{}", self.format), &self.backup()?)?;
        let schema = self.schema;
        self.replaced(|key, bytes| {
            let data = if key == FORMAT { Some(schema.format.into()) } else { schema.upgraded(key, &bytes) };
            Some(match data {
                Some(data) if !key.starts_with(SET_ASIDE) => schema.encode(key, &data).into(),
                _ => bytes,
            })
        })
    }

    fn replaced(mut self, revise: impl Fn(&str, sled::IVec) -> Option<sled::IVec>) -> Result<Self> {
        self.commit(true)?;
        let revised =
            |(key, bytes): (sled::IVec, _)| Some((key.clone(), revise(&String::from_utf8_lossy(&key), bytes)?));
        folder::stage(&self.data_dir, self.disk.rows().filter_map(|row| row.map(revised).transpose()))?;
        let Self { disk, schema, data_dir, lock, .. } = self;
        drop(disk);
        folder::promote(&data_dir)?;
        Self::open_locked(&data_dir, schema, lock)
    }
}

#[cfg(test)]
mod tests;
