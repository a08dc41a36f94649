//! The commands that a family gives. Each reaches only the caller's own registrations, unless an admin gives it.

use super::{
    Bureau, Caller, Given, Outcome, Right, Role, absences, arguments::numbered, bills, invitations, renewal, tickets,
};
use crate::{
    playgroup::Enrolment,
    understand::{Command, Verb},
};

/// The registrations that begin the argument, and the rest. A parent's "3 May" begins with none.
fn addressed<'a, 't>(
    b: Bureau<'a>,
    caller: &Caller<'_>,
    role: &Role<'_>,
    argument: &'t str,
) -> (Vec<&'a Enrolment>, &'t str) {
    let (first, rest) = super::arguments::split(argument);
    let is_office = role.has(Right::Admin);
    let is_named = first.starts_with("R-") || (is_office && b.office.register.of_user(&caller.user).is_empty());
    let mut found = if is_named { numbered(b, first).0 } else { Vec::new() };
    let rest = if found.is_empty() { argument } else { rest };
    found.retain(|own| own.status.is_open() && (is_office || b.office.register.family_of(own).has(&caller.user)));
    (found, rest)
}

pub(super) fn obey(b: Bureau<'_>, caller: &Caller<'_>, role: &Role<'_>, command: &Command, given: Given) -> Outcome {
    let argument = command.argument.trim();
    let (own, rest) = addressed(b, caller, role, argument);
    match command.verb {
        Verb::Absent => absences::report(b, caller, own, rest, given),
        Verb::Present => absences::take_back(b, caller, &own, rest),
        Verb::NextYear => renewal::answer(b, caller, own.first().copied(), rest),
        Verb::Join => invitations::join(b, caller, argument),
        Verb::Bills => bills::own(b, caller, argument),
        Verb::Human => tickets::call_person(b, caller, argument),
        _ => tickets::pass_on(b, caller, argument),
    }
}
