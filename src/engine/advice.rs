//! The model proposes, the code decides: what a model is asked, and the guards on what it answers.

use chrono::DateTime;
use chrono_tz::Tz;
use itertools::Itertools;
use serde_json::Value;

use super::{
    Need,
    turn::{DAY, Turn},
};
use crate::{
    form::{Field, FlowName, Kind, Proposal, Slots},
    language::{Language, Utterance, detect, fold},
    message::Rich,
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

const LONGEST_REPLY: usize = 600;
const SHORTEST_QUOTE: usize = 20;

impl<'a> Turn<'a> {
    pub(super) fn may_ask_model(&self) -> bool {
        self.session.usage.model_calls.get(self.now.to_utc(), DAY) < self.world.policy.limits.model_calls_a_day
    }

    /// The model's advice on this message. The first call ends the turn with a `Need`.
    pub(super) fn consult(
        &mut self,
        flow: Option<FlowName>,
        u: &Utterance<'_>,
        asks: bool,
    ) -> Result<Option<&'a Advice>, Need> {
        if self.world.policy.model_host.is_none() {
            return Ok(None);
        }
        let (now, most) = (self.now.to_utc(), self.world.policy.limits.model_calls_a_day);
        if let Some(advice) = &self.help.advice {
            if self.session.usage.model_calls.add(now, DAY) == most {
                self.say(crate::language::say!(self.words(), "too-many-model-calls", most = most));
            }
            return Ok(advice.as_ref());
        }
        if !self.may_ask_model() {
            return Ok(None);
        }
        let mut knowledge = self.passages(u);
        if knowledge.is_empty()
            && asks
            && self.knows_playgroup()
            && flow.is_none_or(|name| name == FlowName::Registration)
        {
            knowledge = self.world.knowledge[self.language() as usize].all().collect();
        }
        Err(Need::Advice(Box::new(Consultation {
            flow,
            flows: self.flows(),
            fields: flow.map(|name| self.flow(name).fields()).unwrap_or_default(),
            asked: self.session.state.prompt.asked.clone().filter(|_| flow.is_some()),
            message: u.text.to_owned(),
            knowledge: knowledge.into_iter().map(Rich::plain).collect(),
            language: self.language(),
            now: self.now,
            playgroup: self.world.playgroup.name.clone(),
        })))
    }

    /// The updates that name a field, are backed by the message, and do not compete with the rules.
    pub(super) fn backed_updates(
        &mut self,
        name: FlowName,
        advice: &Advice,
        u: &Utterance<'_>,
        by_rules: &[Proposal],
    ) -> Vec<Proposal> {
        let (today, asked) = (self.now.date_naive(), self.session.state.prompt.asked.clone());
        let flow = self.flow(name);
        let (filled, questions) = (flow.slots(), u.questions());
        let only_asks =
            u.all().all(|i| questions.iter().any(|question| question.contains(&i))) && name == FlowName::Registration;
        let backed = |field: Field| {
            let value = advice.updates.get(field.slot).filter(|value| !value.is_null() && !only_asks)?;
            let is_own = matches!(field.kind, Kind::Own(_));
            // A list of tasks is added to, never replaced.
            let grows = is_own && name == FlowName::Schedule;
            // One value cannot be the answer to two questions, and an answer stands until the user corrects it.
            let spent = by_rules.iter().any(|(slot, other)| slot == field.slot || other == value)
                || advice.updates.iter().filter(|(_, other)| *other == value).count() > 1
                    && asked.as_deref() != Some(field.slot);
            let overwrites = filled.contains_key(field.slot)
                && !grows
                && asked.as_deref() != Some(field.slot)
                && !u.has("wrong")
                && !u.has("rather");
            let holds = if is_own { flow.backs(field.slot, value, u) } else { field.is_backed(value, u, today) };
            (holds && !spent && !overwrites && !u.has("hedge"))
                .then(|| (field.slot.to_owned(), plain_value(value, &field.kind)))
        };
        flow.fields().into_iter().filter_map(backed).collect()
    }

    /// The model's answer to a question about the playgroup, if it rests on a passage.
    pub(super) fn grounded_answer(&self, advice: &Advice, passages: &[&Rich]) -> Option<Rich> {
        let quote = fold(advice.quote.trim());
        let quoted = self.world.knowledge[self.language() as usize]
            .all()
            .filter(|passage| quote.len() >= SHORTEST_QUOTE && fold(&passage.plain()).contains(&quote));
        let knowledge = passages.iter().copied().chain(quoted).map(Rich::plain).join("\n");
        (!knowledge.is_empty() && advice.intent == "question").then(|| self.guarded_reply(advice, &knowledge))?
    }

    pub(super) fn small_talk(&self, advice: &Advice, u: &Utterance<'_>) -> Option<Rich> {
        (advice.intent == "smalltalk" && u.questions().is_empty()).then(|| self.guarded_reply(advice, ""))?
    }

    /// The reply without its questions, if it is prose in the right language and states no fact beyond `knowledge`.
    pub(super) fn guarded_reply(&self, advice: &Advice, knowledge: &str) -> Option<Rich> {
        let (language, lexicon, text) = (self.language(), &self.world.lexicon, advice.reply.trim());
        if text.chars().count() > LONGEST_REPLY
            || text.contains(['{', '}', '<', '>', '`', '[', '|', '_', '\u{2068}'])
            || text.contains("\":")
            || text.contains("@@")
        {
            return None;
        }
        let (reply, known) = (Utterance::new(text, language, lexicon), Utterance::new(knowledge, language, lexicon));
        let formal = language == Language::German
            && reply.all().any(|i| {
                matches!(reply.raw(i..i + 1), "Sie" | "Ihnen" | "Ihr" | "Ihre" | "Ihrem" | "Ihren" | "Ihrer" | "Ihres")
            });
        let known_text = fold(knowledge);
        let is_known = |i: usize| known.tokens.iter().any(|token| token.folded == reply.word(i));
        let invents_word = |i: usize| {
            let spelt = reply.tokens[i].is_word
                && reply.number(i).is_some_and(|(number, _)| {
                    number > 1 && !known.all().any(|j| known.number(j).is_some_and(|(other, _)| other == number))
                });
            let is_fact = ["street", "weekday", "month", "currency"].iter().any(|list| reply.within(list, i))
                && !reply.within("doubtful_month", i);
            (spelt || is_fact) && !is_known(i)
        };
        // "11:30" and "a@b.ch" must be there whole, not as parts from different places.
        let invents_figure = text
            .split(|c: char| c.is_whitespace() || "–-,;!?()".contains(c))
            .map(|part| fold(part.trim_matches(|c: char| !c.is_alphanumeric())))
            .any(|part| {
                let is_figure = part.contains(|c: char| c.is_ascii_digit() || c == '@' || c == '/' || c == '.');
                let whole = |(at, _): (usize, &str)| {
                    !known_text[..at].ends_with(|c: char| c.is_ascii_digit())
                        && !known_text[at + part.len()..].starts_with(|c: char| c.is_ascii_digit())
                };
                is_figure && !known_text.match_indices(&part).any(whole)
            });
        let misprices = reply
            .hits("currency")
            .filter_map(|hit| reply.digits(hit.span.end).or(reply.digits(hit.span.start.wrapping_sub(1))))
            .any(|amount| !known.hits("currency").any(|hit| known.digits(hit.span.end) == Some(amount)));
        let foreign = detect(text, lexicon, None).is_some_and(|detected| detected != language);
        if formal || foreign || invents_figure || misprices || reply.all().any(invents_word) || reply.has("claim") {
            return None;
        }
        let statements = reply
            .sentences()
            .into_iter()
            .filter(|sentence| reply.word(sentence.end - 1) != "?")
            .map(|sentence| reply.raw(sentence).trim());
        let statements =
            statements.filter(|sentence| !sentence.is_empty()).join(" ").replace('ß', "ss").replace('*', "");
        statements.contains(char::is_alphabetic).then(|| statements.into())
    }
}

/// Models write numbers as strings, and postal codes as numbers.
fn plain_value(value: &Value, kind: &Kind) -> Value {
    match (kind, value) {
        (Kind::Number, Value::String(text)) => text.parse().map_or(Value::Null, Value::Number),
        (Kind::Words | Kind::Phone, Value::Number(number)) => number.to_string().into(),
        _ => value.clone(),
    }
}
