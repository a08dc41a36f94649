//! The way to the office and back: its commands, its files and its handovers.

use super::{Effect, Need, converse, family, outcomes, turn::Turn, visitor};
use crate::{
    documents::received::Unreadable,
    flows::registration::{Draft, Purpose},
    language::{digest, say},
    message::Upload,
    office::{self, Given, Outcome, Right, Sequel, tickets},
    understand::{Command, Message, Verb},
};

pub(super) fn obey(turn: &mut Turn<'_>, command: &Command, given: Given) {
    let is_for_team = Right::needed_for(command.verb) != Some(Right::Family);
    if is_for_team && visitor::role(turn).has(Right::Leader) {
        turn.session.language.get_or_insert(turn.world.policy.staff.language);
    }
    if let (Verb::Import, Given::Confirmed, Some((upload, _))) =
        (command.verb, given, turn.session.state.prompt.upload.clone())
    {
        return open_file(turn, &upload, given);
    }
    let outcome = office::obey(turn.bureau(), &visitor::caller(turn), command, given);
    let goes_on = outcome.choices.is_empty() && outcome.then.is_none() && !is_for_team && command.verb != Verb::Human;
    carry_out(turn, outcome);
    if goes_on {
        converse::advance(turn, Vec::new());
    }
}

pub(super) fn carry_out(turn: &mut Turn<'_>, outcome: Outcome) {
    if let Some(sequel) = outcomes::present(turn, outcome) {
        follow(turn, sequel);
    }
}

fn follow(turn: &mut Turn<'_>, sequel: Sequel) {
    let (purpose, for_office) = match sequel {
        Sequel::Add => {
            if family::begin_registration(turn, Draft::new(None, true)) {
                converse::interject(turn, say!(turn.words(), "admin-add"));
            }
            return;
        }
        Sequel::Erase(id) => {
            turn.session.let_go_of(&id);
            return turn.effects.push(Effect::Erase(id));
        }
        Sequel::Edit(id) => (Purpose::Change(id), true),
        Sequel::Withdraw(id) => (Purpose::Withdraw(id), true),
        Sequel::NextYear(id) => (Purpose::NextYear(id.clone()), visitor::own_enrolment(turn, &id).is_none()),
        Sequel::Complete(id) => {
            turn.say_key("complete-record");
            (Purpose::Change(id), false)
        }
    };
    if family::amend(turn, purpose, for_office) {
        converse::advance(turn, Vec::new());
    }
}

/// An admin's file. A yes holds only for the preview that was seen.
pub(super) fn open_file(turn: &mut Turn<'_>, upload: &Upload, given: Given) {
    let limits = turn.world.policy.limits;
    turn.session.language.get_or_insert(turn.world.policy.staff.language);
    let file = match &turn.help.file {
        _ if upload.bytes.is_some_and(|bytes| bytes > limits.file_bytes()) => Err(&Unreadable::TooLarge),
        Some(file) => file.as_ref(),
        None => return turn.need = Some(Need::File(upload.source.clone())),
    };
    let file = match file {
        Ok(file) => file,
        Err(why) => return carry_out(turn, office::refusal(turn.words(), why, limits.file_megabytes).into()),
    };
    let preview = office::received(turn.bureau(), file, Given::Typed);
    let (seen, shown) =
        (turn.session.state.prompt.upload.as_ref().map(|(_, seen)| *seen), digest(&preview.text.plain()));
    if given == Given::Confirmed && seen == Some(shown) {
        return carry_out(turn, office::received(turn.bureau(), file, given));
    }
    if given == Given::Confirmed {
        turn.say_key("summary-changed");
    }
    // A new file's buttons must not be taken for the last one's.
    turn.session.state.prompt.choices.clear();
    carry_out(turn, preview);
    turn.session.state.prompt.upload = Some((Upload { caption: None, ..upload.clone() }, shown));
}

/// Passes the message on, if a person has the conversation.
pub(super) fn relay(turn: &mut Turn<'_>, text: &str) -> bool {
    let has_person = turn.office.inbox.handover_of(&turn.session.user).is_some();
    let outcome = has_person.then(|| tickets::relay(turn.bureau(), &visitor::caller(turn), text)).flatten();
    outcome.map(|outcome| carry_out(turn, outcome)).is_some()
}

/// False if no person has the conversation.
pub(super) fn end_handover(turn: &mut Turn<'_>, has_timed_out: bool) -> bool {
    let Some(ticket) = turn.office.inbox.handover_of(&turn.session.user) else { return false };
    carry_out(turn, tickets::end_handover(turn.bureau(), ticket, has_timed_out));
    converse::advance(turn, Vec::new());
    true
}

pub(super) fn offer_to_pass_on(turn: &mut Turn<'_>, message: &Message<'_>) {
    carry_out(turn, tickets::offer(turn.bureau(), &visitor::caller(turn), message.quote()));
}
