//! The outbox in memory: a queue of letters for each destination.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::Arc,
};

use tokio::task::AbortHandle;

use super::{
    records::OUTBOX,
    rows::{Lane, Parcel},
};
use crate::{
    message::LetterKind,
    store::{Result, Store},
};

#[derive(Default)]
pub(super) struct Letters {
    pub parcels: VecDeque<(u64, Arc<Parcel>)>,
    pub sending: Option<AbortHandle>,
    /// The admins know that its first message does not go out.
    pub raised: bool,
}

impl Letters {
    /// The place before the relayed messages that are not on their way yet.
    pub fn before_relayed(&self) -> usize {
        let last = self.parcels.iter().rposition(|(_, parcel)| parcel.letter.kind != LetterKind::Relayed);
        last.map_or(usize::from(self.sending.is_some()), |last| last + 1)
    }
}

#[derive(Default)]
pub(super) struct Outbox {
    pub lanes: HashMap<Lane, Letters>,
    /// The lanes that may have something new to send after the next commit.
    pub stirred: HashSet<Lane>,
}

impl Outbox {
    pub fn load(store: &mut Store) -> Result<Self> {
        let mut outbox = Self::default();
        OUTBOX.first(store, usize::MAX)?.into_iter().for_each(|(number, parcel)| outbox.push(number, parcel));
        Ok(outbox)
    }

    pub fn push(&mut self, number: u64, parcel: Parcel) {
        self.stirred.insert(parcel.to.clone());
        let queued = self.lanes.entry(parcel.to.clone()).or_default();
        let place =
            if parcel.letter.kind == LetterKind::Relayed { queued.parcels.len() } else { queued.before_relayed() };
        queued.parcels.insert(place, (number, Arc::new(parcel)));
    }

    pub fn last_number(&self) -> Option<u64> {
        self.lanes.values().flat_map(|lane| &lane.parcels).map(|(number, _)| *number).max()
    }

    pub fn len(&self) -> usize {
        self.lanes.values().map(|lane| lane.parcels.len()).sum()
    }

    pub fn is_sending(&self) -> bool {
        self.lanes.values().any(|lane| lane.sending.is_some())
    }
}
