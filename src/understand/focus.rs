//! What a flow listens for.

use super::{Intent, Kind, Wish};

#[derive(Clone, Default)]
pub struct Focus {
    /// Of two readings of the same words, the earlier kind wins.
    pub kinds: &'static [Kind],
    pub wishes: &'static [Wish],
    /// What a message that is on topic may ask for.
    pub intents: &'static [Intent],
    /// What the open question asks for, and after it what may well come with that.
    pub expects: &'static [Kind],
    /// The names of each sight that can be meant, the English one first.
    pub sights: Vec<Vec<String>>,
    /// The names of people that the flow has already, the child's first.
    pub people: Vec<String>,
    /// Those of them who are the family's other children.
    pub siblings: Vec<String>,
    /// Whatever the answer is, it is a note: the writer has said that there is one to come.
    pub awaits_note: bool,
    /// There is a note already, which an afterthought may add to.
    pub has_note: bool,
    /// Any words may be a wish, so the writer is told of all that have no effect.
    pub takes_wishes: bool,
}

impl Focus {
    pub(super) fn wants(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub(super) fn expects(&self, kind: Kind) -> bool {
        self.expects.contains(&kind)
    }

    pub(super) fn asks_for(&self, kind: Kind) -> bool {
        self.expects.first() == Some(&kind)
    }
}
