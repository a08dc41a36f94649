//! The backups that Lotse makes by itself: one a day, and one before a migration. Erasure reaches them.

use std::{fs, io, path::PathBuf};

use chrono::NaiveDate;
use itertools::Itertools;

use super::{Backup, Error, Result, Store, TO_SCRUB, private_folder, write_private};

const STEM: &str = "lotse-";

#[derive(Clone)]
pub struct Shelf {
    pub dir: PathBuf,
    /// With 0, only a migration makes a backup.
    pub keep: usize,
}

impl Shelf {
    fn path(&self, name: &str) -> PathBuf {
        self.dir.join(format!("{STEM}{name}.json"))
    }

    fn failed(&self, error: io::Error) -> Error {
        Error::Disk(self.dir.clone(), error)
    }

    /// The oldest first. Other files in the folder are not ours to touch.
    pub fn files(&self) -> Vec<PathBuf> {
        let is_ours = |path: &PathBuf| {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_prefix(STEM)?.strip_suffix(".json"));
            let day = name.and_then(|name| name.split("-format-").next());
            day.is_some_and(|day| day.parse::<NaiveDate>().is_ok())
        };
        self.dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_ours).sorted().collect()
    }

    pub(super) fn put(&self, name: &str, backup: &Backup) -> Result<()> {
        let path = self.path(name);
        let write = || {
            private_folder(&self.dir)?;
            write_private(&path, &backup.to_bytes())?;
            let others = self.files().into_iter().filter(|other| *other != path);
            others.rev().skip(self.keep.saturating_sub(1)).try_for_each(fs::remove_file)
        };
        write().map_err(|error| self.failed(error))
    }

    /// Makes today's backup, unless it is there or there is nothing to save.
    pub fn stock(&self, store: &mut Store, today: NaiveDate) -> Result<()> {
        if self.keep == 0 || self.path(&today.to_string()).exists() {
            return Ok(());
        }
        let backup = store.backup()?;
        if backup.is_empty() { Ok(()) } else { self.put(&today.to_string(), &backup) }
    }

    /// In each backup, the records that erasure has touched become what they are now, and rows that have left the
    /// `queues` go. If that fails, it is still due.
    pub fn scrub(&self, store: &mut Store, queues: &[&str]) -> Result<()> {
        let marks = store.keys(TO_SCRUB, usize::MAX)?;
        if marks.is_empty() {
            return Ok(());
        }
        for path in self.files() {
            // One that cannot be read can be neither cleaned nor restored.
            let Ok(mut backup) = Backup::parse(&fs::read(&path).map_err(|error| self.failed(error))?) else {
                fs::remove_file(&path).map_err(|error| self.failed(error))?;
                continue;
            };
            let queued = backup.records.keys().filter(|key| queues.iter().any(|queue| key.starts_with(queue)));
            let touched = marks.iter().map(|mark| mark[TO_SCRUB.len()..].to_owned()).chain(queued.cloned());
            for key in touched.collect_vec() {
                backup.damaged.remove(&key);
                let current = store.bytes(&key)?.and_then(|bytes| serde_json::from_slice(&bytes).ok());
                if let (Some(_), Some(current)) = (backup.records.remove(&key), current) {
                    backup.records.insert(key, current);
                }
            }
            write_private(&path, &backup.to_bytes()).map_err(|error| self.failed(error))?;
        }
        for mark in marks {
            store.remove(mark);
        }
        Ok(())
    }
}
