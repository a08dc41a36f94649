//! Moves a flow along: opens and parks it, applies what was read, and asks what is still open.

use super::{
    menus, outcomes,
    session::{Answer, Prompt},
    turn::{DAY, Turn},
    visitor,
};
use crate::{
    form::{FlowName, Next, Problem, Proposal, Question, Slots},
    language::{digest, say},
    message::Rich,
    understand::Intent,
};

const ANSWERS_KEPT: usize = 14;

/// With `answers`, the argument is read as the answer to the first question.
pub(super) fn start_flow(turn: &mut Turn<'_>, name: FlowName, argument: &str, answers: bool) {
    if !open(turn, name) {
        return;
    }
    turn.follow_language(argument);
    let asked = if answers { turn.open_question(name).map(|question| question.slot) } else { None };
    let (message, flow) = (turn.reader().read(argument, turn.language()), turn.flow(name));
    let reading = if argument.is_empty() {
        Default::default()
    } else {
        flow.hear(&message.hear(&flow.focus(asked), true).said, asked)
    };
    let before = flow.slots();
    drop(flow);
    let mut problems: Vec<_> = turn.apply(name, &reading.proposals).into_iter().chain(reading.problems).collect();
    if problems.is_empty() {
        problems.extend(turn.flow(name).join());
    }
    acknowledge(turn, name, &before);
    advance(turn, problems);
}

/// Makes a flow the active one. An unfinished draft of it goes on; the flow that was active is parked.
/// False if it cannot run here.
pub(super) fn open(turn: &mut Turn<'_>, name: FlowName) -> bool {
    let words = turn.words();
    if !turn.flows.contains(&name) {
        menus::show_menu(turn, say!(words, "flow-is-off"));
        return false;
    }
    if name.is_personal() && !turn.session.private && !turn.session.state.drafts.has(name) {
        menus::point_to_private(turn, name.verb());
        return false;
    }
    if turn.session.state.active == Some(name) {
        return true;
    }
    park(turn);
    if turn.session.state.resting.contains(&name) {
        turn.session.state.discard(name);
    }
    if name.is_personal() && !turn.session.state.drafts.has(name) {
        menus::greet_family(turn);
    } else if turn.session.state.parked.contains(&name) {
        turn.say_key("resumed");
    }
    let state = &mut turn.session.state;
    state.parked.retain(|parked| *parked != name);
    (state.active, state.prompt.asked, state.misses) = (Some(name), None, 0);
    true
}

/// A flow that has delivered, or has not begun, is not worth coming back to.
pub(super) fn park(turn: &mut Turn<'_>) {
    let Some(active) = turn.session.state.active else { return };
    let next = turn.flow(active).next();
    match next {
        Next::Wait(_) => {}
        Next::Ask(Question { is_idle: true, .. }) => put_away(turn, active),
        _ => turn.session.state.parked.push(active),
    }
    turn.session.state.active = None;
}

fn put_away(turn: &mut Turn<'_>, name: FlowName) {
    if turn.flow(name).rest() {
        turn.session.state.leave(name);
        turn.session.state.resting.push(name);
    } else {
        turn.session.state.discard(name);
    }
}

/// Opens a flow at its open question, with the plan that it has delivered.
pub(super) fn take_up(turn: &mut Turn<'_>, name: FlowName) -> bool {
    turn.session.state.resting.retain(|other| *other != name);
    let is_open = open(turn, name);
    if is_open {
        turn.session.state.prompt.asked = turn.open_question(name).map(|question| question.slot.to_owned());
    }
    is_open
}

/// Echoes and remembers what has changed since the slots were `before`.
pub(super) fn acknowledge(turn: &mut Turn<'_>, name: FlowName, before: &Slots) {
    let flow = turn.flow(name);
    let (echo, after) = (flow.acknowledge(before), flow.slots());
    drop(flow);
    turn.say(echo);
    let (state, (message, digest)) = (&mut turn.session.state, turn.message.clone());
    let slots = after.keys().filter(|slot| !before.contains_key(*slot)).cloned().collect();
    state.answers.drain(..state.answers.len().saturating_sub(ANSWERS_KEPT - 1));
    state.answers.push(Answer { flow: name, message, digest, asked: state.prompt.asked.clone(), slots });
    state.misses = 0;
}

/// Acts only if the summary that the user saw is the summary of the draft as it stands.
pub(super) fn confirm(turn: &mut Turn<'_>, name: FlowName) {
    let next = turn.flow(name).next();
    let seen = matches!(next, Next::Confirm(summary) if Some(digest(&summary.text.plain())) == turn.session.state.prompt.summary);
    let most = turn.world.policy.limits.notices_a_day;
    if seen
        && name.is_personal()
        && !visitor::is_admin(turn)
        && turn.session.usage.notices.get(turn.now.to_utc(), DAY) >= most
    {
        return turn.say(say!(turn.words(), "too-many-notices", most = most));
    }
    if seen {
        act(turn, name);
    } else {
        turn.say_key("summary-changed");
    }
    advance(turn, Vec::new());
}

fn act(turn: &mut Turn<'_>, name: FlowName) {
    let reply = turn.flow(name).act();
    turn.out.send(reply);
    if let Some(filed) = turn.output.filed.take() {
        turn.view.done = true;
        outcomes::file(turn, filed);
    }
}

/// Explains the problems, then asks the open question or does what is due.
pub(super) fn advance(turn: &mut Turn<'_>, mut problems: Vec<Problem>) {
    let Some(name) = turn.session.state.active else { return };
    note_progress(turn, name);
    let asking = problems.iter().position(|problem| !problem.choices.is_empty()).map(|at| problems.remove(at));
    let troubled = asking.is_some() || !problems.is_empty();
    // One choice at a time: what else is unclear is asked for in its turn.
    problems.retain(|problem| problem.choices.is_empty());
    problems.dedup_by(|a, b| a.text == b.text);
    for problem in problems {
        turn.say(problem.text);
    }
    if let Some(problem) = asking {
        let asked = turn.open_question(name).map(|question| question.slot.to_owned()).or(turn
            .session
            .state
            .prompt
            .asked
            .clone());
        return turn.ask(problem.text, Prompt { choices: problem.choices, asked, ..Prompt::default() }, None);
    }
    let next = turn.flow(name).next();
    match next {
        Next::Ask(question) => put(turn, question, None),
        Next::Confirm(question) => {
            let summary = digest(&question.text.plain());
            put(turn, question, Some(summary));
        }
        Next::Act => {
            act(turn, name);
            advance(turn, Vec::new());
        }
        Next::Wait(step) => {
            let text =
                if !turn.out.is_empty() || troubled { Rich::default() } else { say!(turn.words(), "still-working") };
            turn.ask(text, Prompt { asked: Some(step.to_owned()), ..Prompt::default() }, None);
        }
        Next::Complete(farewell) => {
            turn.say(farewell);
            turn.show(name);
            let sequel = turn.flow(name).sequel();
            put_away(turn, name);
            match sequel {
                Some((text, choice)) => turn.offer(text, vec![choice]),
                None if name.is_personal() && outcomes::ask_about_siblings(turn) => {}
                None => menus::offer_parked(turn),
            }
        }
    }
}

fn put(turn: &mut Turn<'_>, question: Question, summary: Option<u64>) {
    let prompt =
        Prompt { asked: Some(question.slot.to_owned()), choices: question.choices, summary, ..Prompt::default() };
    let is_repeated = turn.session.state.prompt.asked == prompt.asked && !turn.view.done;
    turn.ask(question.again.filter(|_| is_repeated).unwrap_or(question.text), prompt, question.share);
}

fn note_progress(turn: &mut Turn<'_>, name: FlowName) {
    let state = &mut turn.session.state;
    state.drafts.note_progress(name);
    // By the user's last message, so that a timer's turn does not keep a draft alive.
    if name.is_personal() && state.draft_touched.is_none_or(|(time, _)| time != turn.session.last_seen) {
        state.draft_touched = Some((turn.session.last_seen, 0));
    }
}

/// Ends a flow, and offers the one that it interrupted.
pub(super) fn close(turn: &mut Turn<'_>, name: FlowName) {
    turn.session.state.discard(name);
    menus::offer_parked(turn);
}

/// Says something in place of an answer, then returns to the open question.
pub(super) fn interject(turn: &mut Turn<'_>, text: Rich) {
    turn.say(text);
    advance(turn, Vec::new());
}

/// Takes back the latest answer.
pub(super) fn go_back(turn: &mut Turn<'_>, name: FlowName) {
    if turn.flow(name).undo() {
        return interject(turn, say!(turn.words(), "went-back"));
    }
    let filled = turn.flow(name).slots();
    let answers = &mut turn.session.state.answers;
    let latest = answers
        .iter()
        .rposition(|answer| answer.flow == name && answer.slots.iter().any(|slot| filled.contains_key(slot)));
    let Some(answer) = latest.map(|at| &mut answers[at]) else {
        return interject(turn, say!(turn.words(), "nothing-to-take-back"));
    };
    // An opening message may hold the whole trip, so it is taken back value by value.
    answer.slots.retain(|slot| filled.contains_key(slot));
    let slots = answer.slots.split_off(if answer.asked.is_none() { answer.slots.len() - 1 } else { 0 });
    turn.apply(
        name,
        &slots.into_iter().map(|slot| Proposal::of_slot(&slot, serde_json::Value::Null)).collect::<Vec<_>>(),
    );
    interject(turn, say!(turn.words(), "went-back"));
}

/// Of two flows for one intent, the later.
pub(super) fn flow_for(turn: &Turn<'_>, goal: Intent) -> Option<FlowName> {
    turn.flows.iter().rev().chain(&FlowName::ALL).copied().find(|name| name.intents().contains(&goal))
}
