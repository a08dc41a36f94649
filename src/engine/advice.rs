//! The model proposes, the code decides: what a model is asked, and the guards on what it answers.

use chrono::DateTime;
use chrono_tz::Tz;
use itertools::Itertools;

use super::{
    Need,
    turn::{DAY, Turn},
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

impl<'a> Turn<'a> {
    pub(super) fn may_ask_model(&self) -> bool {
        self.session.usage.model_calls.get(self.now.to_utc(), DAY) < self.world.policy.limits.model_calls_a_day
    }

    /// The model's advice on this message. The first call ends the turn with a `Need`.
    pub(super) fn consult(
        &mut self,
        flow: Option<FlowName>,
        message: &Message<'_>,
        question: Option<&Question>,
    ) -> Result<Option<&'a Advice>, Need> {
        if self.world.policy.model_host.is_none() {
            return Ok(None);
        }
        let (now, most) = (self.now.to_utc(), self.world.policy.limits.model_calls_a_day);
        if let Some(advice) = &self.help.advice {
            if self.session.usage.model_calls.add(now, DAY) == most {
                self.say(say!(self.words(), "too-many-model-calls", most = most));
            }
            return Ok(advice.as_ref().ok());
        }
        if !self.may_ask_model() {
            return Ok(None);
        }
        let mut knowledge = question.map(|question| self.passages(message, question)).unwrap_or_default();
        if knowledge.is_empty()
            && question.is_some()
            && self.knows_playgroup()
            && flow.is_none_or(FlowName::is_personal)
        {
            knowledge = self.knowledge().passages.iter().map(|passage| &passage.text).collect();
        }
        Err(Need::Advice(Box::new(Consultation {
            flow,
            flows: self.flows.clone(),
            fields: flow.map(|name| self.flow(name).fields()).unwrap_or_default(),
            asked: self.session.state.prompt.asked.clone().filter(|_| flow.is_some()),
            message: message.quote().to_owned(),
            knowledge: knowledge.into_iter().map(Rich::plain).collect(),
            language: self.language(),
            now: self.now,
            playgroup: self.world.playgroup.name.clone(),
        })))
    }

    pub(super) fn advised_flow(&self, advice: &Advice) -> Option<FlowName> {
        self.flows.iter().copied().find(|name| name.name() == advice.intent)
    }

    /// The updates that name a field, are backed by the message, and do not compete with the rules.
    pub(super) fn backed_updates(
        &mut self,
        name: FlowName,
        advice: &Advice,
        message: &Message<'_>,
        by_rules: &[Proposal],
    ) -> Vec<Proposal> {
        let (asked, flow) = (self.asked(), self.flow(name));
        let (filled, backing) = (flow.slots(), message.backing(&flow.focus(&asked)));
        let backed = |field: Field| {
            let value = advice.updates.get(field.slot).filter(|value| !value.is_null())?;
            // One value cannot be the answer to two questions, and an answer stands until the user corrects it.
            let is_spent = by_rules.iter().any(|other| other.slot() == field.slot || other.value() == value)
                || (advice.updates.values().filter(|other| *other == value).count() > 1 && asked != field.slot);
            let is_corrected =
                asked == field.slot || backing.said.has_any(&[Wish::Wrong, Wish::Rather, Wish::Corrects]);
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
    pub(super) fn grounded_answer(&self, advice: &Advice, passages: &[&Rich]) -> Option<Rich> {
        let quote = fold(advice.quote.trim());
        let all = self.knowledge().passages.iter().map(|passage| &passage.text);
        let quoted = all.filter(|passage| quote.len() >= SHORTEST_QUOTE && fold(&passage.plain()).contains(&quote));
        let knowledge = passages.iter().copied().chain(quoted).map(Rich::plain).join("\n");
        if knowledge.is_empty() || advice.intent != "question" { None } else { self.guarded_reply(advice, &knowledge) }
    }

    pub(super) fn small_talk(&self, advice: &Advice) -> Option<Rich> {
        if advice.intent == "smalltalk" { self.guarded_reply(advice, "") } else { None }
    }

    pub(super) fn guarded_reply(&self, advice: &Advice, knowledge: &str) -> Option<Rich> {
        vetted(advice.reply.trim(), knowledge, self.language(), &self.world.lexicon).map(Rich::from)
    }
}
