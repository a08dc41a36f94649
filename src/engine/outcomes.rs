//! What the office has decided, saved or asked, as it enters the conversation.

use super::{
    Effect,
    session::Prompt,
    turn::{DAY, Turn},
    visitor,
};
use crate::{
    flows::registration::{Draft, Filed},
    form::{Action, Choice, FlowName},
    language::say,
    message::Reply,
    office::{self, Outcome, Right, Sequel},
    playgroup::{Change, Enrolment},
    understand::{Command, Verb},
};

/// After one child's registration, what is still open about another: its next year, or what a spreadsheet lacked.
pub(super) fn ask_about_siblings(turn: &mut Turn<'_>) -> bool {
    let saved = turn
        .effects
        .iter()
        .find_map(|effect| if let Effect::Change(Change::Enrolment(own)) = effect { Some(own) } else { None });
    let Some(saved) = saved else { return false };
    let (done, others): (Vec<&Enrolment>, Vec<_>) = visitor::own_enrolments(turn)
        .into_iter()
        .partition(|own| own.id == saved.id || own.child.is_same(&saved.child));
    if let Some(other) = others.iter().find(|own| own.child.special_needs.is_none()) {
        let choice = Choice::command(turn.words().plain("choice-resume"), Verb::Change.with(&other.id));
        turn.offer(say!(turn.words(), "complete-sibling", name = other.child.given_name()), vec![choice]);
        return true;
    }
    repeat_question(turn, done.first().map(|own| own.id.as_str()))
}

/// Its letters and changes, with no word to the user.
pub(super) fn note_effects(turn: &mut Turn<'_>, outcome: &mut Outcome) {
    turn.effects.extend(outcome.changes.drain(..).map(Effect::Change));
    turn.effects.extend(outcome.letters.drain(..).map(|(to, letter)| Effect::Send(to, letter)));
    if let Some(quota) = outcome.uses {
        turn.session.usage.counter(quota).add(turn.now.to_utc(), DAY);
    }
}

/// Says and asks what the office does, and returns what is to follow.
pub(super) fn present(turn: &mut Turn<'_>, mut outcome: Outcome) -> Option<Sequel> {
    note_effects(turn, &mut outcome);
    let Outcome { text, files, choices, is_menu, awaits, then, .. } = outcome;
    turn.out.send(Reply { text, files, ..Reply::default() });
    // With no choices left, a later yes cannot confirm what was asked before.
    let asked = turn.session.state.prompt.asked.clone();
    turn.ask(Default::default(), Prompt { choices, asked, is_menu, awaits, ..Prompt::default() }, None);
    then
}

pub(super) fn file(turn: &mut Turn<'_>, Filed { family, enrolment, receipt }: Filed) {
    let most = turn.world.policy.limits.receipts_by_mail_a_day;
    let may_mail = !family.has(&turn.session.user) || turn.session.usage.mails.add(turn.now.to_utc(), DAY) <= most;
    let mut outcome = office::filed(turn.bureau(), &visitor::caller(turn), family, enrolment, receipt, may_mail);
    note_effects(turn, &mut outcome);
}

/// An open change takes in what others have saved, and someone who has lost a right keeps nothing that needed it.
pub(super) fn refresh_from_office(turn: &mut Turn<'_>) {
    let (role, roll) = (visitor::role(turn), turn.bureau().roll());
    let is_foreign = |draft: &Draft| {
        draft
            .origin()
            .and_then(|id| roll.register.get(id))
            .is_some_and(|own| !roll.register.family_of(own).has(&turn.session.user))
    };
    let needs_rights =
        turn.session.state.drafts.registration.as_ref().is_some_and(|draft| draft.is_for_office() || is_foreign(draft));
    let state = &mut turn.session.state;
    if needs_rights && !role.has(Right::Admin) {
        state.discard(FlowName::Registration);
    }
    let is_beyond = |command: &Command| {
        command.verb != Verb::Withdraw && Right::needed_for(command.verb).is_some_and(|right| !role.has(right))
    };
    let mut offered = state
        .prompt
        .choices
        .iter()
        .filter_map(|choice| if let Action::Command(command) = &choice.action { Some(command) } else { None });
    if offered.any(is_beyond) || state.prompt.awaits.as_ref().is_some_and(is_beyond) {
        state.drop_prompt();
    }
    if let Some(draft) = &mut state.drafts.registration {
        draft.catch_up(roll);
    }
}

/// A question that the office has sent since the last turn is the one that a yes answers, unless a flow is under way.
pub(super) fn meet_question(turn: &mut Turn<'_>) {
    let pending = office::pending_question(turn.bureau(), &turn.session.user, None).filter(|_| turn.session.private);
    let Some((key, question)) = pending else { return };
    let state = &mut turn.session.state;
    if state.question_met.replace(key.clone()) != Some(key) && state.active.is_none() {
        state.prompt = Prompt { id: state.prompt.id.wrapping_add(1), choices: question.choices, ..Prompt::default() };
    }
}

/// Asks the office's open question again. False if there is none.
pub(super) fn repeat_question(turn: &mut Turn<'_>, except: Option<&str>) -> bool {
    let pending = office::pending_question(turn.bureau(), &turn.session.user, except).filter(|_| turn.session.private);
    let Some((key, question)) = pending else { return false };
    turn.session.state.question_met = Some(key);
    present(turn, question);
    true
}
