//! The jobs that are running, and each user's turn at the processor.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use tokio::{sync::Mutex, task::AbortHandle};

use super::rows::Row;

pub(super) struct Job {
    pub row: Row,
    pub task: AbortHandle,
}

/// Each user has one place in the queue for the processor, in however many chats they ask for plans.
#[derive(Default)]
pub(super) struct Places(HashMap<String, Weak<Mutex<()>>>);

impl Places {
    pub fn of(&mut self, conversation: &str) -> Arc<Mutex<()>> {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, place| place.strong_count() > 0);
        }
        let user = conversation.split(' ').next().unwrap_or(conversation);
        let known = self.0.entry(user.to_owned()).or_default();
        let place = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&place);
        place
    }
}
