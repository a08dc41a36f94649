//! What a typed message is: a command, a choice, a yes, a correction, a request for another flow, or an answer.

use itertools::Itertools;

use super::{Need, commands, converse, desk, family, idle, picks, respond, team, turn::Turn, visitor};
use crate::{
    form::FlowName,
    language::{digest, say},
    message::parse_geo_uri,
    travel::Point,
    understand::{Command, Context, Facts, Intent, Kind, Message, Move, Verb, Wish},
};

/// How many answers back "I meant …" can reach.
const CORRECTABLE: usize = 3;

pub(super) fn locate(turn: &mut Turn<'_>, point: Option<Point>) {
    let (drafts, setting, _) = turn.drafts();
    if !point.is_some_and(|point| drafts.locate(point, setting)) {
        return converse::interject(
            turn,
            say!(turn.words(), "unreadable", voice = turn.world.policy.voice_host.is_some()),
        );
    }
    match turn.session.state.active {
        None => turn.say_key("location-noted-idle"),
        Some(_) => converse::interject(turn, say!(turn.words(), "location-noted")),
    }
}

pub(super) fn read_text(turn: &mut Turn<'_>, typed: &str) -> Result<(), Need> {
    turn.message.1 = digest(typed.trim());
    let clean = crate::language::cleaned(typed);
    if let Some(command) = Command::typed(&clean) {
        commands::run(turn, command);
        return Ok(());
    }
    // What is for the team is not read, so a flood of it costs next to nothing.
    if turn.session.state.prompt.choices.is_empty() && desk::relay(turn, typed.trim()) {
        return Ok(());
    }
    let (language, mut message) = (turn.language(), turn.reader().read(&clean, turn.language()));
    let dictated = message.written_out();
    let text = dictated.as_deref().unwrap_or(&clean);
    if dictated.is_some() {
        message = turn.reader().read(text, language);
    }
    // Also while a person has the conversation: a command given meanwhile may have asked something.
    if let Some(action) = picks::picked(turn, &message) {
        commands::choose(turn, action);
        return Ok(());
    }
    if team::complete_command(turn, &message, typed.trim()) || desk::relay(turn, typed.trim()) {
        return Ok(());
    }
    if !message.is_plain_yes() || turn.session.language.is_none() {
        turn.follow_language(text);
    }
    if language != turn.language() {
        message = turn.reader().read(text, turn.language());
    }
    match (parse_geo_uri(text).filter(|_| !text.contains(' ')), turn.session.state.active) {
        (Some((lat, lon)), _) if turn.focus().is_none_or(|focus| !focus.kinds.contains(&Kind::Point)) => {
            locate(turn, Point::new(lat, lon))
        }
        (_, Some(name)) if turn.session.state.prompt.summary.is_some() && message.is_plain_yes() => {
            converse::confirm(turn, name)
        }
        _ => return understand(turn, &message),
    }
    Ok(())
}

/// What a message could begin instead of the flow under way.
fn goals(turn: &Turn<'_>, message: &Message<'_>) -> Vec<Intent> {
    let active = turn.session.state.active;
    // Outside any flow, one that is switched off is named as such; inside, trains and banks come up in passing.
    let flows = if active.is_some() { &turn.flows[..] } else { &FlowName::ALL };
    let is_own = |intent: &Intent| active.is_some_and(|name| name.intents().contains(intent));
    flows
        .iter()
        .flat_map(|name| name.intents())
        .copied()
        .filter(|intent| !is_own(intent))
        .chain(visitor::family_goals(turn, message))
        .collect()
}

fn route(turn: &mut Turn<'_>, message: &Message<'_>) -> Move {
    let focus = turn.focus();
    message.decide(Context { focus: focus.as_ref(), goals: &goals(turn, message) })
}

fn understand(turn: &mut Turn<'_>, message: &Message<'_>) -> Result<(), Need> {
    if let Some(name) = recall(turn, message) {
        return respond::respond_anew(turn, name, message, false);
    }
    let (active, decided) = (turn.session.state.active, route(turn, message));
    let may_pick = matches!(decided, Move::Tell(_)) || (active.is_some() && !matches!(decided, Move::Run(_)));
    if let Some(action) = picks::hinted(turn, message)
        && may_pick
    {
        commands::choose(turn, action);
        return Ok(());
    }
    if team::take_for_office(turn, message, &decided)? {
        return Ok(());
    }
    match (decided, active) {
        (Move::Run(command), _) if command.verb == Verb::Registrations && !visitor::is_admin(turn) => {
            commands::run(turn, Verb::Status.into())
        }
        (Move::Run(command), _) => commands::run(turn, command),
        (Move::Resume(goal), _) => return resume(turn, goal, message),
        (Move::Start(goal), _) => return respond::start(turn, goal, message),
        (Move::Tell(_), Some(name)) if correct(turn, name, message) => {}
        (Move::Tell(heard), Some(name)) => return respond::respond(turn, name, message, &heard, false),
        (Move::Tell(heard), None) if heard.left_over <= 3 && family::names_a_sibling(turn, message) => {
            return respond::start(turn, Intent::Register, message);
        }
        (Move::Tell(heard), None) => match revive(turn, message) {
            Some(name) => return respond::respond_anew(turn, name, message, false),
            None => return idle::answer_idle(turn, message, &heard),
        },
    }
    Ok(())
}

/// Goes back to a flow that was put aside. The message may also change it.
fn resume(turn: &mut Turn<'_>, goal: Intent, message: &Message<'_>) -> Result<(), Need> {
    let state = &turn.session.state;
    let aside = state.parked.iter().rev().chain(state.resting.iter().rev()).chain(&state.active).copied();
    let Some(name) = aside.into_iter().find(|name| goal == Intent::Resume || name.intents().contains(&goal)) else {
        if converse::flow_for(turn, goal).is_some() {
            return respond::start(turn, goal, message);
        }
        commands::run(turn, Verb::Status.into());
        return Ok(());
    };
    if !turn.session.state.parked.contains(&name) {
        turn.say_key("resumed");
    }
    if converse::take_up(turn, name) {
        let (asked, flow) = (turn.asked(), turn.flow(name));
        let (before, mut reading) =
            (flow.slots(), flow.hear(&message.hear(&flow.focus(asked.as_deref()), true).said, asked.as_deref()));
        drop(flow);
        reading.proposals.retain(|_| message.has_more_clauses());
        let problems = turn.apply(name, &reading.proposals);
        converse::acknowledge(turn, name, &before);
        converse::advance(turn, problems);
    }
    Ok(())
}

/// Opens what a flow has kept, if the message asks for it: "the Tokyo plan again".
fn recall(turn: &mut Turn<'_>, message: &Message<'_>) -> Option<FlowName> {
    let flows = turn
        .flows
        .iter()
        .copied()
        .filter(|name| turn.session.state.drafts.has_kept(*name) && message.may_recall())
        .collect_vec();
    let (name, opening) = flows
        .into_iter()
        .find_map(|name| Some((name, turn.peek(name, |flow| flow.recall(&message.names(&flow.focus(None))))?)))?;
    if !converse::take_up(turn, name) {
        return None;
    }
    turn.apply(name, &[opening]);
    turn.session.state.prompt.asked = turn.open_question(name).map(|question| question.slot.to_owned());
    Some(name)
}

/// Takes up the resting flow whose plan the message changes or asks about.
fn revive(turn: &mut Turn<'_>, message: &Message<'_>) -> Option<FlowName> {
    let resting = turn.session.state.resting.clone();
    let name = resting.into_iter().rev().find(|name| {
        let Some(slot) =
            turn.open_question(*name).map(|question| question.slot).filter(|_| message.may_change_a_plan())
        else {
            return false;
        };
        let flow = turn.flow(*name);
        let heard = message.hear(&flow.focus(Some(slot)), false);
        let changes = heard.said.reply.is_none() && !flow.hear(&heard.said, Some(slot)).proposals.is_empty();
        changes || heard.question.is_some_and(|question| flow.answer(&question.about, Some(slot)).is_some())
    })?;
    converse::take_up(turn, name).then_some(name)
}

/// "Oh, I meant Basel" is a new answer to the last question that it fits. False if it is no such thing.
fn correct(turn: &mut Turn<'_>, name: FlowName, message: &Message<'_>) -> bool {
    let answers = turn.session.state.answers.iter().rev().filter(|answer| answer.flow == name && message.may_correct());
    let questions = answers.take(CORRECTABLE).map(|answer| answer.asked.clone()).collect_vec();
    for (age, asked) in questions.into_iter().enumerate() {
        let flow = turn.flow(name);
        let focus = flow.focus(asked.as_deref());
        let said = message.hear(&focus, true).said;
        let reading = flow.hear(&said, asked.as_deref());
        drop(flow);
        // Any words could be a note, so only the very last answer is corrected into one.
        let fits = !reading.proposals.is_empty() && (age == 0 || !said.names(&[Kind::Need]));
        if said.has(Wish::Corrects) && fits {
            respond::answer_again(turn, name, asked, reading);
            return true;
        }
    }
    false
}

/// An edited message is read as an answer to the question that it answered, never to the open one.
pub(super) fn read_edit(turn: &mut Turn<'_>, text: &str) {
    let (text, state) = (text.trim(), &mut turn.session.state);
    let Some(answer) = state.answers.iter_mut().rfind(|answer| answer.message == turn.message.0) else {
        return converse::interject(turn, say!(turn.words(), "edit-too-late"));
    };
    if std::mem::replace(&mut answer.digest, digest(text)) == digest(text) {
        return;
    }
    let (name, asked) = (answer.flow, answer.asked.clone());
    turn.message.1 = digest(text);
    if !converse::open(turn, name) {
        return;
    }
    let text = turn.reader().prepare(text, turn.language());
    let (message, flow) = (turn.reader().read(&text, turn.language()), turn.flow(name));
    let reading = flow.hear(&message.hear(&flow.focus(asked.as_deref()), asked.is_none()).said, asked.as_deref());
    drop(flow);
    if reading.is_empty() {
        turn.say_key("edit-not-understood");
    }
    respond::answer_again(turn, name, asked, reading);
}

pub(super) fn explain(turn: &mut Turn<'_>, typed: &str) -> String {
    turn.follow_language(typed);
    let text = turn.reader().prepare(typed, turn.language());
    let (message, before) = (turn.reader().read(&text, turn.language()), turn.focus());
    let (what, started) =
        match (Command::typed(&text).map_or_else(|| route(turn, &message), Move::Run), picks::picked(turn, &message)) {
            (_, Some(_)) => ("pick one of the choices".to_owned(), None),
            _ if let Some(news) =
                visitor::news_in(turn, &message).filter(|news| *news != crate::understand::News::Other) =>
            {
                (format!("take a family's news: {news:?}"), None)
            }
            (Move::Run(command), _) => (format!("run /{}", command.verb.name()), None),
            (Move::Resume(_), _) => ("go back to a flow".to_owned(), None),
            (Move::Start(goal), _) => (
                format!("begin: {}", <&str>::from(goal)),
                Some(converse::flow_for(turn, goal).unwrap_or(FlowName::ALL[0])),
            ),
            (Move::Tell(_), _) => (
                turn.session
                    .state
                    .active
                    .map_or("stay outside any flow".to_owned(), |name| format!("stay in the {}", name.name())),
                None,
            ),
        };
    let after = started.map(|name| turn.flow(name).focus(None)).or(before.clone());
    format!("{}\nMove: {what}", message.explain(before.as_ref(), after.as_ref(), started.is_some()))
}
