//! The passages of the playgroup's knowledge that a question finds.

use super::{turn::Turn, visitor};
use crate::{
    message::Rich,
    playgroup::Knowledge,
    understand::{Message, Question, topics::Finding},
};

pub(super) fn of<'a>(turn: &Turn<'a>) -> &'a Knowledge {
    &turn.world.knowledge[turn.language() as usize]
}

/// In the middle of a trip, a question is about the playgroup only if it says so.
pub(super) fn findings(turn: &Turn<'_>, message: &Message<'_>, question: &Question) -> Option<Vec<Finding>> {
    let is_travelling = turn.session.state.active.is_some_and(|name| !name.is_personal());
    let is_ours = visitor::knows_playgroup(turn)
        && (!is_travelling || message.is_about_playgroup() || message.named_group().is_some());
    is_ours.then(|| of(turn).index.look_up(message, question))
}

pub(super) fn passages<'a>(turn: &Turn<'a>, message: &Message<'_>, question: &Question) -> Vec<&'a Rich> {
    let passage = |finding: Finding| match finding {
        Finding::Passage(number) => Some(&of(turn).passages[number].text),
        _ => None,
    };
    findings(turn, message, question).into_iter().flatten().filter_map(passage).collect()
}
