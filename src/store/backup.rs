//! The whole store as one JSON document, which needs no sled to read.

use std::{collections::BTreeMap, path::Path};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::{Error, FORMAT, Result, Store, VERSION, decode, folder};

#[derive(Serialize, Deserialize)]
pub struct Backup {
    lotse_backup: u32,
    records: BTreeMap<String, Box<RawValue>>,
    /// Records that are not even JSON, in base64.
    damaged: BTreeMap<String, String>,
}

impl Store {
    pub fn exists(data_dir: &Path) -> bool {
        folder::exists(data_dir)
    }

    pub fn backup(&mut self) -> Result<Backup> {
        self.commit(true)?;
        let mut backup = Backup { lotse_backup: VERSION, records: BTreeMap::new(), damaged: BTreeMap::new() };
        for row in self.db.iter() {
            let (key, value) = row.map_err(|error| self.failed(error))?;
            let key = String::from_utf8_lossy(&key).into_owned();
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
        let backup: Self = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
            .map_err(|error| Error::NoBackup(format!("line {}", error.line())))?;
        match backup.lotse_backup {
            version if version > VERSION => Err(Error::Newer(version)),
            _ if !backup.records.contains_key(FORMAT) => Err(Error::NoBackup("it has no records".into())),
            _ => Ok(backup),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("a backup is plain data")
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.records.keys().chain(self.damaged.keys())
    }

    /// The readable records with a prefix.
    pub fn all<T: DeserializeOwned>(&self, prefix: &str) -> impl Iterator<Item = T> {
        self.records
            .iter()
            .filter(move |(key, _)| key.starts_with(prefix))
            .filter_map(|(_, record)| decode(record.get().as_bytes()))
    }

    /// Replaces the store, whatever state it is in.
    pub fn restore(&self, data_dir: &Path) -> Result<()> {
        let _lock = folder::lock(data_dir)?;
        let records = self.records.iter().map(|(key, record)| (key, record.get().as_bytes().to_vec()));
        let damaged = self
            .damaged
            .iter()
            .map(|(key, text)| (key, BASE64_STANDARD.decode(text).unwrap_or_else(|_| text.clone().into_bytes())));
        folder::stage(data_dir, records.chain(damaged).map(|(key, value)| Ok((key.as_str().into(), value.into()))))?;
        folder::promote(data_dir)
    }
}
