//! Answers to questions, from the knowledge and from the records.

use super::{Advice, Effect, advice, converse, knowledge, turn::Turn, visitor};
use crate::{
    form::{Choice, Problem},
    language::say,
    message::Rich,
    office::{self, tickets},
    playgroup::Change,
    understand::{Intent, Message, Question, Verb, topics::Finding},
};

/// From the knowledge base, in the model's words if they pass the guards. If unsure, the choice of topics to offer.
pub(super) fn answer_question(
    turn: &mut Turn<'_>,
    message: &Message<'_>,
    question: &Question,
    advice: Option<&Advice>,
) -> Option<Problem> {
    let (words, passages) = (turn.words(), &knowledge::of(turn).passages);
    let Some(findings) = knowledge::findings(turn, message, question) else {
        turn.say_key(if question.intent == Intent::Advice { "no-travel-advice" } else { "cannot-answer" });
        return None;
    };
    let known = office::from_records(turn.bureau(), &visitor::caller(turn), message);
    if let Some((text, true)) = &known {
        turn.say(text.clone());
        if findings.len() <= 1 {
            return None;
        }
    }
    if let Some(reply) =
        advice.and_then(|advice| advice::grounded_answer(turn, advice, &knowledge::passages(turn, message, question)))
    {
        turn.say(reply);
        return None;
    }
    let (mut is_open, mut unsure) = (false, Vec::new());
    for finding in findings {
        match finding {
            Finding::Passage(number) => turn.say(passages[number].text.clone()),
            Finding::Topic(topic) => is_open |= !answer_from_records(turn, topic),
            Finding::Unsure(numbers) if numbers.is_empty() || !unsure.is_empty() => is_open = true,
            Finding::Unsure(numbers) => unsure = numbers,
        }
    }
    if let Some((text, is_whole)) = known {
        turn.say(if is_whole { Rich::default() } else { text });
        return None;
    }
    let is_foreign =
        matches!(question.intent, Intent::None | Intent::Advice) && visitor::own_enrolments(turn).is_empty();
    let asked = if turn.session.state.active.is_some() { &question.quote } else { message.quote() };
    if is_open && is_foreign {
        turn.say_key("cannot-answer");
    } else if is_open {
        let mut desk = turn.office.desk.clone();
        desk.note_question(turn.session.user.clone(), &question.quote, turn.now.to_utc());
        turn.effects.push(Effect::Change(Change::Desk(desk)));
        let offer = tickets::offer(turn.bureau(), &visitor::caller(turn), asked);
        let text = Rich::join([say!(words, "no-answer"), offer.text], " ");
        if unsure.is_empty() && !offer.choices.is_empty() {
            return Some(Problem::offering(text, offer.choices));
        }
        turn.say(if offer.choices.is_empty() { text } else { say!(words, "no-answer") });
    }
    let topics = unsure
        .iter()
        .map(|number| Choice::command(&passages[*number].heading, Verb::Topic.with(&passages[*number].heading)));
    let verb = if turn.world.policy.staff.can_answer() { Verb::Pass } else { Verb::Human };
    let team = Choice::command(words.plain("choice-ask-team"), verb.with(asked));
    (!unsure.is_empty()).then(|| Problem::offering(say!(words, "which-topic"), topics.chain([team])))
}

pub(super) fn show_topic(turn: &mut Turn<'_>, heading: &str) {
    let passage = turn
        .world
        .knowledge
        .iter()
        .flat_map(|knowledge| &knowledge.passages)
        .find(|passage| passage.heading == heading);
    turn.offer(
        passage.map_or_else(|| say!(turn.words(), "outdated-button"), |passage| passage.text.clone()),
        Vec::new(),
    );
    converse::advance(turn, Vec::new());
}

/// For the topics that the records or the form answer. False for any other.
fn answer_from_records(turn: &mut Turn<'_>, topic: &str) -> bool {
    let (words, describe) = (turn.words(), turn.world.describe(turn.language()));
    let own = if turn.session.private { visitor::own_enrolments(turn) } else { Vec::new() };
    match topic {
        "how_to_register" => turn.say_key("how-to-register"),
        "emergency_contact" => turn.say_key("why-emergency"),
        "own_status" | "own_days" | "own_fees" if own.is_empty() => turn.say(say!(words, "no-registration")),
        "own_status" | "own_days" | "own_fees" => {
            for own in own {
                turn.say(turn.bureau().headline(own));
                if topic == "own_fees" {
                    turn.say(describe.record(&turn.bureau().roll().record(own)));
                }
            }
        }
        _ => return false,
    }
    true
}
