//! The kinds of record, each with its version and the steps that lead there from the earlier ones.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

pub struct Schema {
    /// Of the store and its backups. It rises with each release that adds an upgrade step.
    pub format: u32,
    /// A key that none of them begins has version 1.
    pub kinds: &'static [Kind],
}

pub struct Kind {
    pub prefix: &'static str,
    /// The first leads from version 1 to 2, and so on. Steps are only ever added.
    pub upgrades: &'static [fn(&mut Value)],
    /// Whether a record of the latest version can be used.
    pub fits: fn(&Value) -> bool,
    /// Takes out the parts that cannot be read, for a kind whose other parts can stand alone.
    pub salvage: Option<fn(&mut Value)>,
}

impl Kind {
    pub const fn of<T: DeserializeOwned>(prefix: &'static str) -> Self {
        Self { prefix, upgrades: &[], fits: |data| T::deserialize(data).is_ok(), salvage: None }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Versioned<T> {
    pub v: u32,
    pub data: T,
}

impl Schema {
    fn kind(&self, key: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| key.starts_with(kind.prefix))
    }

    fn version(&self, key: &str) -> u32 {
        self.kind(key).map_or(1, |kind| kind.upgrades.len() as u32 + 1)
    }

    pub(super) fn encode<T: Serialize>(&self, key: &str, data: &T) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(1000);
        serde_json::to_writer(&mut bytes, &Versioned { v: self.version(key), data })
            .expect("stored records are plain data");
        bytes
    }

    /// The record as its latest version has it.
    pub(super) fn upgraded(&self, key: &str, bytes: &[u8]) -> Option<Value> {
        let Versioned::<Value> { v, mut data } = serde_json::from_slice(bytes).ok()?;
        let steps = self.kind(key).map_or(&[][..], |kind| kind.upgrades);
        for step in steps.get((v as usize).checked_sub(1)?..)? {
            step(&mut data);
        }
        Some(data)
    }

    pub(super) fn decode<T: DeserializeOwned>(&self, key: &str, bytes: &[u8]) -> Option<T> {
        match serde_json::from_slice::<Versioned<T>>(bytes) {
            Ok(record) if record.v == self.version(key) => Some(record.data),
            _ => T::deserialize(self.upgraded(key, bytes)?).ok(),
        }
    }

    /// What can be used of a record: all of it, the parts that are sound, or nothing.
    pub(super) fn usable(&self, key: &str, bytes: &[u8]) -> Option<Value> {
        let mut data = self.upgraded(key, bytes)?;
        let Some(kind) = self.kind(key) else { return Some(data) };
        if !(kind.fits)(&data) {
            kind.salvage?(&mut data);
            return (kind.fits)(&data).then_some(data);
        }
        Some(data)
    }
}
