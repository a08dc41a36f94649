//! What to do with a message that answers nothing.

use super::{Advice, advice, commands, converse, session::Prompt, turn::Turn};
use crate::{
    form::{Action, Choice, FlowName, Next, Problem},
    language::say,
    understand::{Aside, Facts, Heard, Intent, Message, Verb, Wish},
};

pub(super) fn not_understood(
    turn: &mut Turn<'_>,
    name: FlowName,
    message: &Message<'_>,
    heard: &Heard,
    advice: Option<&Advice>,
) {
    let words = turn.words();
    let advised = advice.and_then(|advice| advice::advised_flow(turn, advice));
    if let Some(other) =
        advised.or(heard.perhaps.and_then(|goal| converse::flow_for(turn, goal))).filter(|other| *other != name)
    {
        let begin = Choice::command(words.plain(&format!("menu-{}", other.name())), other.verb().with(message.quote()));
        let stay = Choice { label: words.plain("choice-resume"), action: Action::Set(Vec::new()) };
        converse::advance(turn, vec![Problem::offering(say!(words, "ask-other-flow"), [begin, stay])]);
    } else if heard.said.intent == Intent::Advice {
        converse::interject(turn, say!(words, "no-travel-advice"));
    } else if heard.said.iter().any(|fact| fact.refused) && !heard.said.has(Wish::Wrong) {
        converse::interject(turn, say!(words, "noted-refusal"));
    } else if let Some(reply) = advice.and_then(|advice| advice::small_talk(turn, advice)) {
        converse::interject(turn, reply);
    } else {
        rephrase(turn, name);
    }
}

pub(super) fn step_aside(turn: &mut Turn<'_>, name: FlowName, aside: Aside) {
    let question = turn.open_question(name);
    match (aside, question) {
        // A question with no reason to give is optional, and its choice skips it.
        (Aside::Declines, Some(question)) if question.why.is_empty() && !question.choices.is_empty() => {
            return commands::choose(turn, question.choices[0].action.clone());
        }
        (Aside::Declines, Some(question)) => turn.say_key(question.why),
        (Aside::Hesitation | Aside::Declines, _) => turn.say_key("take-your-time"),
        (Aside::Thanks, _) => turn.say_key("you-are-welcome"),
        (Aside::Greeting, _) => turn.say_key("hello-again"),
        (Aside::Help, _) => return commands::run(turn, Verb::Help.into()),
        (Aside::SmallTalk, _) => turn.say_key("small-talk"),
    }
    converse::advance(turn, Vec::new());
}

/// First other words, then choices, then a person.
pub(super) fn rephrase(turn: &mut Turn<'_>, name: FlowName) {
    let words = turn.words();
    let Some(question) = turn.open_question(name) else { return converse::advance(turn, Vec::new()) };
    let misses = turn.session.state.misses.saturating_add(1);
    turn.session.state.misses = misses;
    turn.say(say!(words, "not-understood", times = u32::from(misses)).and(" ").and(say!(
        words,
        question.hint,
        example = question.example
    )));
    // The readings of an unclear answer stay on offer.
    let (prompt, mut choices) = (&turn.session.state.prompt, question.choices);
    if misses == 1 && choices.is_empty() && prompt.choices.iter().all(|choice| matches!(choice.action, Action::Set(_)))
    {
        choices.clone_from(&prompt.choices);
    }
    if misses >= 2 && choices.is_empty() {
        choices.extend([
            Choice::command(words.plain("choice-back"), Verb::Back),
            Choice::command(words.plain("choice-cancel"), Verb::Cancel),
        ]);
    }
    if misses >= 3 && turn.session.private {
        turn.say_key("offer-human");
        choices.push(Choice::command(words.plain("choice-human"), Verb::Human));
    }
    // The hint stands in for the question. A summary that was not seen as it stands is shown again.
    let is_summary = matches!(turn.flow(name).next(), Next::Confirm(_));
    let prompt = &turn.session.state.prompt;
    if prompt.asked.as_deref() != Some(question.slot) || (is_summary && prompt.summary.is_none()) {
        return converse::advance(turn, Vec::new());
    }
    turn.ask(Default::default(), Prompt { choices, ..prompt.clone() }, question.share);
}
