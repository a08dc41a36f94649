//! The inputs of each conversation that waits for a model or a file. The first is the one that waits.

use std::collections::{HashMap, VecDeque};

use super::{records::INBOX, rows::Queued};
use crate::store::{Result, Store};

pub(super) type Waiting = VecDeque<(u64, Queued)>;

#[derive(Default)]
pub(super) struct Inbox {
    conversations: HashMap<String, Waiting>,
    last_number: u64,
}

impl Inbox {
    /// Takes out what the last run has left, to be entered again.
    pub fn left_over(&mut self, store: &mut Store) -> Result<Vec<Queued>> {
        let mut inputs = Vec::new();
        for (number, queued) in INBOX.first(store, usize::MAX)? {
            INBOX.remove(store, number);
            self.last_number = number;
            inputs.push(queued);
        }
        Ok(inputs)
    }

    pub fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    /// How many conversations wait.
    pub fn len(&self) -> usize {
        self.conversations.len()
    }

    pub fn waiting(&self, conversation: &str) -> usize {
        self.conversations.get(conversation).map_or(0, VecDeque::len)
    }

    pub fn push(&mut self, store: &mut Store, number: u64, queued: Queued) {
        INBOX.put(store, number, &queued);
        self.conversations.entry(queued.conversation.clone()).or_default().push_back((number, queued));
    }

    /// The conversation's inputs, if the first is still that of this number. Their rows stay in the store.
    pub fn take(&mut self, conversation: &str, number: u64) -> Option<Waiting> {
        let (first, _) = self.conversations.get(conversation)?.front()?;
        if *first == number { self.conversations.remove(conversation) } else { None }
    }

    pub fn put_back(&mut self, conversation: &str, waiting: Waiting) {
        self.conversations.insert(conversation.to_owned(), waiting);
    }

    pub fn discard(&mut self, store: &mut Store, conversation: &str) {
        for (number, _) in self.conversations.remove(conversation).unwrap_or_default() {
            INBOX.remove(store, number);
        }
    }
}
