//! Opens a family's own registrations: a new one, a change or a withdrawal.

use itertools::Itertools;

use super::{converse, menus, turn::Turn, visitor};
use crate::{
    flows::registration::{Draft, Purpose},
    form::{Choice, FlowName},
    language::{
        fold,
        names::{given_name, is_full, surname},
        say,
    },
    office::news,
    playgroup::Enrolment,
    understand::{Facts, Intent, Kind, Message, Verb, Wish, stated},
};

/// The flow, once it is open for one of the `family_goals`.
pub(super) fn open_for_family(turn: &mut Turn<'_>, goal: Intent, message: &Message<'_>) -> Option<FlowName> {
    let is_new = visitor::own_enrolments(turn).is_empty() && (goal != Intent::Change || message.names_registering());
    let is_open = match goal {
        Intent::Withdraw => amend_own(turn, Verb::Withdraw, None, Some(message)),
        _ if is_new || names_a_sibling(turn, message) || turn.session.state.drafts.registration.is_some() => {
            converse::open(turn, FlowName::Registration)
        }
        _ => amend_own(turn, Verb::Change, None, Some(message)),
    };
    is_open.then_some(FlowName::Registration)
}

/// Another given name with a child's surname, and nothing else, must not open that child's registration.
pub(super) fn names_a_sibling(turn: &mut Turn<'_>, message: &Message<'_>) -> bool {
    if visitor::own_enrolments(turn).is_empty() {
        return false;
    }
    let said = turn.peek(FlowName::Registration, |flow| message.names(&flow.focus(None)));
    let is_about_others = said.names(&[Kind::Phone, Kind::Email, Kind::Street, Kind::Field])
        || said.has_any(&[
            Wish::Wrong,
            Wish::Rather,
            Wish::Adult,
            Wish::OfWriter,
            Wish::OfEmergency,
            Wish::AddsContact,
        ]);
    let records = visitor::own_enrolments(turn);
    let is_known = |name: &str| {
        let people = records.iter().flat_map(|own| {
            let contacts = &turn.office.register.family_of(own).contacts;
            let others = contacts
                .emergency
                .iter()
                .map(|own| &own.full_name)
                .chain(contacts.second.iter().flat_map(|own| &own.full_name));
            [&own.child.full_name, &contacts.parent.full_name].into_iter().chain(others)
        });
        people.into_iter().any(|known| fold(given_name(known)) == fold(given_name(name)))
    };
    let is_kin = |name: &str| records.iter().any(|own| fold(surname(&own.child.full_name)) == fold(surname(name)));
    !is_about_others && stated!(said, Name).any(|(name, _)| is_full(name) && is_kin(name) && !is_known(name))
}

/// Opens a stored registration of this family for a change or a withdrawal. False if there is none, or a choice.
/// The message that asks for it may name the child and the change.
pub(super) fn amend_own(turn: &mut Turn<'_>, verb: Verb, id: Option<&str>, message: Option<&Message<'_>>) -> bool {
    let (words, mut own) = (
        turn.words(),
        id.and_then(|id| visitor::own_enrolment(turn, id))
            .map_or_else(|| visitor::own_enrolments(turn), |entry| vec![entry]),
    );
    let is_called = |own: &&Enrolment| message.is_some_and(|message| message.calls(own.child.given_name()));
    if own.iter().any(is_called) {
        own.retain(is_called);
    }
    let last_day =
        message.filter(|_| verb == Verb::Withdraw).and_then(|message| news::leaving_day(turn.bureau(), message));
    // The contacts are the family's, so for them it does not matter which child.
    let is_of_family = message.is_some_and(|message| news::is_about_contacts(message))
        && own.iter().map(|own| &own.family).all_equal();
    let is_one_child = last_day.is_some() && own.iter().map(|own| &own.child.full_name).all_equal();
    if (verb == Verb::Change && is_of_family) || is_one_child {
        own.sort_by_key(|own| last_day.is_some_and(|day| turn.world.playgroup.school_year(day) != own.school_year));
        own.truncate(1);
    }
    match own[..] {
        _ if !turn.session.private => menus::point_to_private(turn, verb),
        [] => converse::interject(turn, say!(words, "no-registration")),
        [only] => {
            let purpose = if verb == Verb::Withdraw { Purpose::Withdraw } else { Purpose::Change }(only.id.clone());
            let is_open = amend(turn, purpose, false);
            if let Some((draft, day)) =
                turn.session.state.drafts.registration.as_mut().zip(last_day.filter(|_| is_open))
            {
                draft.leave_on(day);
            }
            return is_open;
        }
        _ => {
            let wish = message.map_or("", Message::quote);
            let choice =
                |own: &&Enrolment| Choice::command(own.label(), verb.with(format!("{} {wish}", own.id).trim_end()));
            turn.offer(say!(words, "which-registration"), own.iter().map(choice).collect());
        }
    }
    false
}

pub(super) fn amend(turn: &mut Turn<'_>, purpose: Purpose, for_office: bool) -> bool {
    Draft::of(purpose, turn.bureau().roll(), for_office).is_some_and(|draft| begin_registration(turn, draft))
}

/// False if another draft is in the way, which would be lost.
pub(super) fn begin_registration(turn: &mut Turn<'_>, draft: Draft) -> bool {
    let busy = turn.session.state.drafts.registration.as_ref().is_some_and(Draft::is_new_and_begun);
    if busy {
        turn.say(say!(turn.words(), "finish-draft-first", slash = turn.slash()));
    } else {
        turn.session.state.discard(FlowName::Registration);
        turn.session.state.drafts.registration = Some(draft);
    }
    if converse::open(turn, FlowName::Registration) && busy {
        converse::advance(turn, Vec::new());
    }
    !busy
}
