//! Acts on what a flow has heard, and says what it did, what it offers, and what it left out.

use itertools::Itertools;

use super::{Need, advice, answers, converse, family, repair, turn::Turn};
use crate::{
    form::{Action, Choice, Flow, FlowName, Problem, Reading},
    language::{Words, say},
    understand::{Fact, Heard, Intent, Kind, Message, Offer, Role, Said, Value},
};

/// Words that may be left over without a model being asked, once the rules have read something.
const TOLERATED: usize = 3;
/// Of a message's values, so many are tried for their effect.
const MOST_TRIED: usize = 10;

/// The question whether a value that is only plausible should be taken.
fn offer(flow: &dyn Flow, offers: &[Offer], taken: &Reading, asked: Option<&str>, words: Words<'_>) -> Option<Problem> {
    let further = |offer: &'_ Offer| {
        let mut proposals = flow.hear(&offer.said, asked).proposals;
        proposals.retain(|proposal| !taken.proposals.contains(proposal));
        (!proposals.is_empty()).then(|| (offer.quote.clone(), proposals))
    };
    match &offers.iter().filter_map(further).collect::<Vec<_>>()[..] {
        [] => None,
        [(quote, proposals)] => {
            let text = match flow.label(proposals[0].slot()) {
                Some(label) => say!(words, "ask-note-value", label = label, value = quote),
                None => say!(words, "ask-take-value", value = quote),
            };
            let choice = |key: &str, proposals: &[_]| Choice {
                label: words.plain(key),
                action: Action::Set(proposals.to_vec()),
            };
            Some(Problem::offering(text, [choice("choice-take-it", proposals), choice("choice-leave-it", &[])]))
        }
        several => {
            let choices = several
                .iter()
                .map(|(quote, proposals)| Choice { label: quote.clone(), action: Action::Set(proposals.clone()) });
            Some(Problem::offering(say!(words, "which-one"), choices))
        }
    }
}

/// The values that were understood and still had no effect: without them, the flow hears the same.
fn unused(flow: &dyn Flow, said: &Said, reading: &Reading, asked: Option<&str>) -> Vec<String> {
    use Kind::*;
    let kind = |fact: &Fact| fact.value.kind();
    let needs_effect = |fact: &&Fact| {
        let is_timed = || said.iter().any(|other| kind(other) == Time && other.sentence == fact.sentence);
        let is_wish = matches!(kind(fact), Time | Sight | Named | OwnStop | Lodging | Money | PlanDay);
        // A part of a town, which the town stands in for.
        let is_district = fact.is(Role::In) && matches!(&fact.value, Value::Place(found) if found.is_within_town());
        !fact.refused && (is_wish || is_district || (kind(fact) == DayPart && !is_timed()))
    };
    let is_idle = |fact: &&Fact| {
        let facts =
            said.iter().filter(|other| other.quote != fact.quote || kind(other) != kind(fact)).cloned().collect();
        let without = flow.hear(&Said { facts, ..said.clone() }, asked);
        without.proposals == reading.proposals && without.problems.len() == reading.problems.len()
    };
    said.iter().filter(needs_effect).take(MOST_TRIED).filter(is_idle).map(|fact| fact.quote.clone()).collect()
}

/// For a flow that the message has just opened or taken up again.
pub(super) fn respond_anew(
    turn: &mut Turn<'_>,
    name: FlowName,
    message: &Message<'_>,
    is_opening: bool,
) -> Result<(), Need> {
    let asked = if is_opening { None } else { turn.asked() };
    let heard = message.hear(&turn.flow(name).focus(asked.as_deref()), is_opening);
    respond(turn, name, message, &heard, is_opening)
}

pub(super) fn respond(
    turn: &mut Turn<'_>,
    name: FlowName,
    message: &Message<'_>,
    heard: &Heard,
    is_opening: bool,
) -> Result<(), Need> {
    let (asked, words) = (if is_opening { None } else { turn.asked() }, turn.words());
    let flow = turn.flow(name);
    let (before, mut reading) = (flow.slots(), flow.hear(&heard.said, asked.as_deref()));
    let mut question =
        heard.question.as_ref().filter(|question| !question.is_request || (reading.is_empty() && !is_opening));
    if let Some(answer) = question.and_then(|question| flow.answer(&question.about, asked.as_deref())) {
        (reading.answer, question) = (Some(answer), None);
    }
    let offered = offer(&*flow, &heard.offers, &reading, asked.as_deref(), words);
    let mut left_out = heard.unread.clone();
    if !reading.proposals.is_empty() && reading.answer.is_none() && flow.focus(asked.as_deref()).takes_wishes {
        left_out.extend(unused(&*flow, &heard.said, &reading, asked.as_deref()));
    }
    drop(flow);
    // "Danke" is small talk in the middle of a flow and its end after a plan, so the flow is heard first.
    if let Some(aside) = heard.aside
        && reading.is_empty()
        && offered.is_none()
        && !is_opening
    {
        repair::step_aside(turn, name, aside);
        return Ok(());
    }
    let is_in_doubt =
        reading.is_guess || offered.is_some() || heard.left_over > if reading.is_empty() { 0 } else { TOLERATED };
    let Reading { mut proposals, mut problems, answer, .. } = reading;
    let wants_advice = (is_in_doubt || question.is_some()) && problems.is_empty() && answer.is_none();
    let advice = if wants_advice { advice::consult(turn, Some(name), message, question)? } else { None };
    let backed =
        advice.map(|advice| advice::backed_updates(turn, name, advice, message, &proposals)).unwrap_or_default();
    problems.extend(offered.filter(|_| backed.is_empty()));
    // What a model has read is among those words, and there is no telling which.
    if !backed.is_empty() {
        left_out.clear();
    }
    proposals.extend(backed);
    let is_understood = !proposals.is_empty() || !problems.is_empty();
    if let Some(answer) = answer {
        turn.say(answer);
        if !is_understood {
            converse::advance(turn, Vec::new());
            return Ok(());
        }
    }
    problems.splice(0..0, turn.apply(name, &proposals));
    if is_opening && problems.is_empty() {
        problems.extend(turn.flow(name).join());
    }
    // A value that is refused again and again needs other words too.
    if proposals.is_empty() && is_understood && !is_opening && problems.iter().all(|problem| problem.choices.is_empty())
    {
        if turn.session.state.misses > 0 {
            for problem in problems {
                turn.say(problem.text);
            }
            repair::rephrase(turn, name);
            return Ok(());
        }
        turn.session.state.misses = 1;
    } else if !proposals.is_empty() || is_opening {
        converse::acknowledge(turn, name, &before);
    }
    left_out.retain(|own| !problems.iter().any(|problem| problem.text.plain().contains(own)));
    if !left_out.is_empty() && !proposals.is_empty() {
        let quoted = left_out.iter().unique().map(|own| say!(words, "quoted", words = own).plain());
        turn.say(say!(words, "left-out", words = words.all_of(quoted)));
    }
    if let Some(question) = question {
        problems.extend(answers::answer_question(turn, message, question, advice));
    } else if !is_understood && !is_opening {
        repair::not_understood(turn, name, message, heard, advice);
        return Ok(());
    }
    converse::advance(turn, problems);
    Ok(())
}

/// Takes a new answer to an earlier question. It is remembered with that question, and the open one keeps its buttons.
pub(super) fn answer_again(turn: &mut Turn<'_>, name: FlowName, asked: Option<String>, reading: Reading) {
    let before = turn.flow(name).slots();
    let problems = turn.apply(name, &reading.proposals).into_iter().chain(reading.problems).collect();
    let open = std::mem::replace(&mut turn.session.state.prompt.asked, asked);
    converse::acknowledge(turn, name, &before);
    turn.session.state.prompt.asked = open;
    converse::advance(turn, problems);
}

pub(super) fn start(turn: &mut Turn<'_>, goal: Intent, message: &Message<'_>) -> Result<(), Need> {
    let opened = match converse::flow_for(turn, goal) {
        Some(name) => converse::open(turn, name).then_some(name),
        None => family::open_for_family(turn, goal, message),
    };
    opened.map_or(Ok(()), |name| respond_anew(turn, name, message, true))
}
