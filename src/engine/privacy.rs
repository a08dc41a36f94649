//! `/mydata` and `/forget`. Both go by what a user owns: their conversations, their tickets and their families.

use itertools::Itertools;
use serde_json::json;

use super::{Effect, converse, menus, outcomes, session::State, turn::Turn, visitor};
use crate::{
    form::{Action, Choice},
    language::say,
    message::{Attachment, Content, Incoming, Reply},
    office,
    playgroup::{Change, Enrolment, Family},
    understand::{Command, Verb},
};

/// Whether it is one of the two commands, or the yes to `/forget`. Someone who is blocked keeps these rights.
pub(super) fn is_asked_for(turn: &Turn<'_>, message: &Incoming) -> bool {
    let open = &turn.session.state.prompt;
    let yes = open
        .choices
        .first()
        .filter(|choice| matches!(&choice.action, Action::Command(own) if own.verb == Verb::Forget));
    match &message.content {
        _ if !message.private => false,
        Content::Button { prompt, .. } => yes.is_some() && *prompt == open.id,
        Content::Text(text) if text.len() > turn.world.policy.limits.message_characters => false,
        Content::Text(text) => match Command::typed(text.trim()) {
            Some(command) => matches!(command.verb, Verb::MyData | Verb::Forget),
            None => yes.is_some_and(|yes| {
                let answer = turn.reader().read(text, turn.language());
                answer.is_plain_yes()
                    || answer.numbers_choice(&[&yes.label]).or(answer.names_choice(&[&yes.label])).is_some()
            }),
        },
        _ => false,
    }
}

pub(super) fn send_my_data(turn: &mut Turn<'_>) {
    if !turn.session.private {
        return menus::point_to_private(turn, Verb::MyData);
    }
    let (user, b, office) = (&turn.session.user, turn.bureau(), turn.office);
    let (enrolments, families) =
        (office.register.of_user(user), office.register.families_of(user).map(|family| &family.id).collect_vec());
    let registration = |own: &&Enrolment| json!({"record": b.roll().record(own), "history": own.history, "family": user, "renewal": own.renewal});
    let balance = office.ledger.balance();
    let bills = office.ledger.bills().filter(|bill| families.contains(&&bill.family));
    let data = json!({
        "registrations": enrolments.iter().map(registration).collect_vec(),
        "conversation": turn.session,
        "usage": turn.session.usage,
        "unansweredQuestions": office.desk.questions.iter().filter(|question| question.user == *user).collect_vec(),
        "handover": office.inbox.handover_of(user),
        "tickets": office.inbox.of(user).collect_vec(),
        "bills": bills.map(|bill| json!({"bill": bill, "paid": balance.paid(bill)})).collect_vec(),
    });
    let mut text = say!(turn.words(), "my-data", count = enrolments.len());
    for own in enrolments {
        text.paragraph(b.headline(own));
        text.line(b.describe().record(&b.roll().record(own)));
    }
    turn.out.send(Reply { files: vec![Attachment::new("my-data.json", format!("{data:#}\n"))], ..text.into() });
    converse::advance(turn, Vec::new());
}

/// A family that has another member stays theirs, so that one parent cannot take a child's place from the other.
pub(super) fn forget(turn: &mut Turn<'_>, confirmed: bool) {
    let (words, user, register) = (turn.words(), turn.session.user.clone(), &turn.office.register);
    let (shared, own): (Vec<&Family>, Vec<&Family>) =
        register.families_of(&user).partition(|family| family.members.len() > 1);
    let enrolments = register.of_families(own.iter().map(|family| &family.id));
    if !confirmed {
        let choices = vec![
            Choice::command(words.plain("choice-forget"), Command::from(Verb::Forget).confirmed()),
            Choice::command(words.plain("choice-keep"), Verb::Keep),
        ];
        if !shared.is_empty() {
            turn.say_key("forget-shared");
        }
        turn.say(office::open_for(turn.bureau(), &visitor::caller(turn)).unwrap_or_default());
        return turn.offer(say!(words, "confirm-forget", count = enrolments.len()), choices);
    }
    turn.effects.push(Effect::Forget(user.clone()));
    for family in shared {
        let members = family.members.iter().filter(|member| member.user != user).cloned().collect();
        turn.effects.push(Effect::Change(Change::from(Family { members, ..family.clone() })));
    }
    turn.effects.extend(enrolments.iter().map(|own| Effect::Erase(own.id.clone())));
    for own in enrolments {
        outcomes::note_effects(turn, &mut office::erased(turn.bureau(), own));
    }
    // The day's counts stay for a day, or forgetting would lift every limit.
    turn.session.state = State::default();
    turn.session.last_seen -= chrono::Duration::days(i64::from(turn.world.policy.retention.conversation_days) - 1);
    turn.say_key("forgotten");
}
