//! Rows in the order of their numbers: the inbox, the outbox, the jobs and the timers.

use std::marker::PhantomData;

use serde::{Serialize, de::DeserializeOwned};

use super::{Result, Store};

pub struct Queue<T> {
    pub prefix: &'static str,
    rows: PhantomData<fn(T)>,
}

impl<T: Serialize + DeserializeOwned> Queue<T> {
    pub const fn new(prefix: &'static str) -> Self {
        Self { prefix, rows: PhantomData }
    }

    fn key(&self, number: u64) -> String {
        format!("{}{number:020}", self.prefix)
    }

    pub fn put(&self, store: &mut Store, number: u64, row: &T) {
        store.put(self.key(number), row);
    }

    pub fn remove(&self, store: &mut Store, number: u64) {
        store.remove(self.key(number));
    }

    /// The first rows, with their numbers.
    pub fn first(&self, store: &mut Store, most: usize) -> Result<Vec<(u64, T)>> {
        let mut rows = Vec::new();
        for key in store.keys(self.prefix, most)? {
            rows.extend(key[self.prefix.len()..].parse().ok().zip(store.get(&key)?));
        }
        Ok(rows)
    }
}
