//! The model proposes, the code decides: what a model is asked, and the guards on what it answers.

use chrono::DateTime;
use chrono_tz::Tz;
use itertools::Itertools;

use super::{
    Need, knowledge,
    turn::{DAY, Turn},
    visitor,
};
use crate::{
    form::{Field, FlowName, Kind, Proposal, Slots},
    language::{Language, fold, say},
    message::Rich,
    understand::{Facts, Message, Question, Wish, vetted},
};

/// All that a model gets to see: the latest message, never the record.
#[derive(Debug)]
pub struct Consultation {
    pub flow: Option<FlowName>,
    pub flows: Vec<FlowName>,
    pub fields: Vec<Field>,
    /// The slot of the open question.
    pub asked: Option<String>,
    pub message: String,
    pub knowledge: Vec<String>,
    pub language: Language,
    pub now: DateTime<Tz>,
    pub playgroup: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    pub intent: String,
    pub updates: Slots,
    pub reply: String,
    /// The sentence of the knowledge that the reply rests on.
    pub quote: String,
}

const SHORTEST_QUOTE: usize = 20;

pub(super) fn may_ask_model(turn: &Turn<'_>) -> bool {
    turn.session.usage.model_calls.get(turn.now.to_utc(), DAY) < turn.world.policy.limits.model_calls_a_day
}

/// The model's advice on this message. The first call ends the turn with a `Need`.
pub(super) fn consult<'a>(
    turn: &mut Turn<'a>,
    flow: Option<FlowName>,
    message: &Message<'_>,
    question: Option<&Question>,
) -> Result<Option<&'a Advice>, Need> {
    if turn.world.policy.model_host.is_none() {
        return Ok(None);
    }
    let (now, most) = (turn.now.to_utc(), turn.world.policy.limits.model_calls_a_day);
    if let Some(advice) = &turn.help.advice {
        turn.has_advice = true;
        if turn.session.usage.model_calls.add(now, DAY) == most {
            turn.say(say!(turn.words(), "too-many-model-calls", most = most));
        }
        return Ok(advice.as_ref().ok());
    }
    if !may_ask_model(turn) {
        return Ok(None);
    }
    let mut knowledge = question.map(|question| knowledge::passages(turn, message, question)).unwrap_or_default();
    if knowledge.is_empty()
        && question.is_some()
        && visitor::knows_playgroup(turn)
        && flow.is_none_or(FlowName::is_personal)
    {
        knowledge = knowledge::of(turn).passages.iter().map(|passage| &passage.text).collect();
    }
    Err(Need::Advice(Box::new(Consultation {
        flow,
        flows: turn.flows.clone(),
        fields: flow.map(|name| turn.flow(name).fields()).unwrap_or_default(),
        asked: turn.session.state.prompt.asked.clone().filter(|_| flow.is_some()),
        message: message.quote().to_owned(),
        knowledge: knowledge.into_iter().map(Rich::plain).collect(),
        language: turn.language(),
        now: turn.now,
        playgroup: turn.world.playgroup.name.clone(),
    })))
}

pub(super) fn advised_flow(turn: &Turn<'_>, advice: &Advice) -> Option<FlowName> {
    turn.flows.iter().copied().find(|name| name.name() == advice.intent)
}

/// The updates that name a field, are backed by the message, and do not compete with the rules.
pub(super) fn backed_updates(
    turn: &mut Turn<'_>,
    name: FlowName,
    advice: &Advice,
    message: &Message<'_>,
    by_rules: &[Proposal],
) -> Vec<Proposal> {
    let (asked, flow) = (turn.asked(), turn.flow(name));
    let (filled, backing) = (flow.slots(), message.backing(&flow.focus(asked.as_deref())));
    let backed = |field: Field| {
        let value = advice.updates.get(field.slot).filter(|value| !value.is_null())?;
        let is_asked = asked.as_deref() == Some(field.slot);
        // One value cannot be the answer to two questions, and an answer stands until the user corrects it.
        let is_spent = by_rules.iter().any(|other| other.slot() == field.slot || other.value() == value)
            || (advice.updates.values().filter(|other| *other == value).count() > 1 && !is_asked);
        let is_corrected = is_asked || backing.said.has_any(&[Wish::Wrong, Wish::Rather, Wish::Corrects]);
        let overwrites = filled.contains_key(field.slot) && !field.grows && !is_corrected;
        match field.kind {
            _ if is_spent || overwrites => None,
            Kind::Own(_) => flow.backed(field.slot, value, &backing),
            _ => field.backed(value, &backing),
        }
    };
    flow.fields().into_iter().filter_map(backed).collect()
}

/// The model's answer to a question about the playgroup, if it rests on a passage.
pub(super) fn grounded_answer(turn: &Turn<'_>, advice: &Advice, passages: &[&Rich]) -> Option<Rich> {
    let quote = fold(advice.quote.trim());
    let all = knowledge::of(turn).passages.iter().map(|passage| &passage.text);
    let quoted = all.filter(|passage| quote.len() >= SHORTEST_QUOTE && fold(&passage.plain()).contains(&quote));
    let knowledge = passages.iter().copied().chain(quoted).map(Rich::plain).join("\n");
    if knowledge.is_empty() || advice.intent != "question" { None } else { guarded_reply(turn, advice, &knowledge) }
}

pub(super) fn small_talk(turn: &Turn<'_>, advice: &Advice) -> Option<Rich> {
    if advice.intent == "smalltalk" { guarded_reply(turn, advice, "") } else { None }
}

pub(super) fn guarded_reply(turn: &Turn<'_>, advice: &Advice, knowledge: &str) -> Option<Rich> {
    vetted(advice.reply.trim(), knowledge, turn.language(), &turn.world.lexicon).map(Rich::from)
}
