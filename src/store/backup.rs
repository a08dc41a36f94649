//! The whole store as one JSON document, which needs no sled to read.

use std::{collections::BTreeMap, fs::File, io::Read, path::Path};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::{Error, FORMAT, Result, SET_ASIDE, Schema, Store, TO_SCRUB, folder};

#[derive(Serialize, Deserialize)]
pub struct Backup {
    lotse_backup: u32,
    pub(super) records: BTreeMap<String, Box<RawValue>>,
    /// Records that are not even JSON, in base64.
    pub(super) damaged: BTreeMap<String, String>,
}

impl Store {
    pub fn exists(data_dir: &Path) -> bool {
        folder::exists(data_dir)
    }

    /// It can always be restored: what cannot be read is set aside in it.
    pub fn backup(&mut self) -> Result<Backup> {
        self.commit(true)?;
        let mut backup = Backup { lotse_backup: self.format, records: BTreeMap::new(), damaged: BTreeMap::new() };
        for row in self.disk.rows() {
            let (key, value) = row.map_err(|error| self.failed(error))?;
            let mut key = String::from_utf8_lossy(&key).into_owned();
            if key.starts_with(TO_SCRUB) {
                continue;
            }
            if !key.starts_with(SET_ASIDE) && self.schema.usable(&key, &value).is_none() {
                key.insert_str(0, SET_ASIDE);
            }
            match serde_json::from_slice(&value) {
                Ok(record) => drop(backup.records.insert(key, record)),
                Err(_) => drop(backup.damaged.insert(key, BASE64_STANDARD.encode(value))),
            }
        }
        Ok(backup)
    }
}

impl Backup {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
            .map_err(|error| Error::NoBackup(format!("line {}", error.line())))
    }

    /// Whether the file begins as a backup does, of whatever format and however it goes on.
    pub fn is_at(path: &Path) -> bool {
        let mut head = Vec::new();
        path.is_file()
            && File::open(path).and_then(|file| file.take(256).read_to_end(&mut head)).is_ok()
            && String::from_utf8_lossy(&head).contains("\"lotse_backup\"")
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("a backup is plain data")
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.records.keys().chain(self.damaged.keys())
    }

    /// It holds nothing of any user.
    pub fn is_empty(&self) -> bool {
        self.keys().all(|key| key.starts_with("meta/"))
    }

    /// Each readable record with a prefix, under the rest of its key.
    pub fn all<T: DeserializeOwned>(&self, schema: &Schema, prefix: &str) -> impl Iterator<Item = (String, T)> {
        let records = self.records.iter().filter(move |(key, _)| key.starts_with(prefix));
        records.filter_map(|(key, record)| {
            Some((key[prefix.len()..].to_owned(), schema.decode(key, record.get().as_bytes())?))
        })
    }

    pub fn validate(&self, schema: &Schema) -> Result<()> {
        let format = self.records.get(FORMAT).and_then(|record| schema.decode::<u32>(FORMAT, record.get().as_bytes()));
        match format.map(|format| format.max(self.lotse_backup)) {
            None => return Err(Error::NoBackup(format!("`{FORMAT}` is missing or no number"))),
            Some(format) if format > schema.format => return Err(Error::Newer(format)),
            Some(_) => {}
        }
        for (key, record) in &self.records {
            if !key.starts_with(SET_ASIDE) && schema.usable(key, record.get().as_bytes()).is_none() {
                return Err(Error::BadRecord(key.clone()));
            }
        }
        Ok(())
    }

    /// Replaces the store, whatever state it is in, once all of the backup has proved sound.
    pub fn restore(&self, data_dir: &Path, schema: &Schema) -> Result<()> {
        self.validate(schema)?;
        let _lock = folder::lock(data_dir)?;
        let records = self.records.iter().map(|(key, record)| (key.clone(), record.get().as_bytes().to_vec()));
        let damaged = self.damaged.iter().map(|(key, text)| {
            let key = format!("{SET_ASIDE}{}", key.trim_start_matches(SET_ASIDE));
            (key, BASE64_STANDARD.decode(text).unwrap_or_else(|_| text.clone().into_bytes()))
        });
        folder::stage(data_dir, records.chain(damaged).map(|(key, value)| Ok((key.as_str().into(), value.into()))))?;
        folder::promote(data_dir)
    }
}
