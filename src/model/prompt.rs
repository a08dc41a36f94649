//! What a model is told: the files in `prompts/`, filled in, and a schema made from the flow's fields.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::{engine::Consultation, form::FlowName};

const PLACEHOLDERS: [&str; 7] = ["playgroup", "flows", "fields", "now", "language", "asked", "knowledge"];
/// In characters. Together they fit the 4,096 tokens past which Ollama silently cuts the instructions off.
const LONGEST_KNOWLEDGE: usize = 4500;
const LONGEST_MESSAGE: usize = 2500;

pub struct Prompts(HashMap<&'static str, String>);

fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split('{').skip(1).filter_map(|rest| rest.split_once('}')).map(|(name, _)| name);
    names.filter(|name| !name.is_empty() && name.bytes().all(|b| b.is_ascii_lowercase() || b == b'_'))
}

impl Prompts {
    pub fn load(read: impl Fn(&str) -> anyhow::Result<String>) -> anyhow::Result<Self> {
        let names = ["persona", "idle"].into_iter().chain(FlowName::ALL.map(FlowName::name));
        names.map(|name| Ok((name, read(name)?))).try_collect().map(Self)
    }

    /// The error names the line.
    pub fn checked(text: &str) -> Result<String, String> {
        let unknown =
            |(number, line)| placeholders(line).find(|name| !PLACEHOLDERS.contains(name)).map(|name| (number, name));
        match (1..).zip(text.lines()).find_map(unknown) {
            Some((number, name)) => Err(format!("line {number}: {{{name}}} is none of {}", PLACEHOLDERS.join(", "))),
            None => Ok(text.to_owned()),
        }
    }

    /// What never changes comes first, so that a provider can cache it.
    pub(super) fn system(&self, asked: &Consultation) -> String {
        let mut length = 0;
        let knowledge = asked.knowledge.iter().take_while(|passage| {
            length += passage.len();
            length <= LONGEST_KNOWLEDGE
        });
        let values = [
            asked.playgroup.clone(),
            asked.flows.iter().map(|flow| flow.name()).join(", "),
            asked.fields.iter().map(|field| format!("- \"{}\": {}", field.slot, field.about)).join("\n"),
            asked.now.format("%A, %Y-%m-%d %H:%M").to_string(),
            asked.language.pick("German", "English").to_owned(),
            asked.asked.clone().unwrap_or_else(|| "nothing yet".into()),
            knowledge.map(|passage| format!("- {passage}")).pad_using(1, |_| "(none)".into()).join("\n"),
        ];
        let template = format!("{}\n{}", self.0["persona"], self.0[asked.flow.map_or("idle", FlowName::name)]);
        PLACEHOLDERS
            .iter()
            .zip(values)
            .fold(template, |text, (name, value)| text.replace(&format!("{{{name}}}"), &value))
    }
}

pub(super) fn message(asked: &Consultation) -> &str {
    asked.message.char_indices().nth(LONGEST_MESSAGE).map_or(&asked.message, |(end, _)| &asked.message[..end])
}

fn object(properties: Map<String, Value>) -> Value {
    json!({"type": "object", "additionalProperties": false, "required": properties.keys().collect_vec(), "properties": properties})
}

/// Everything is required and nothing else allowed, which is the one dialect that all providers take.
pub(super) fn schema(asked: &Consultation) -> Value {
    let flows = asked.flows.iter().filter(|flow| asked.flow != Some(**flow)).map(|flow| flow.name());
    let intents = ["answer", "question", "smalltalk", "other"].into_iter().chain(flows).collect_vec();
    let updates = object(asked.fields.iter().map(|field| (field.slot.to_owned(), field.schema())).collect());
    let text = json!({"type": "string"});
    let parts = [
        ("intent", json!({"type": "string", "enum": intents})),
        ("updates", updates),
        ("quote", text.clone()),
        ("reply", text),
    ];
    object(
        parts
            .into_iter()
            .filter(|(name, _)| *name != "updates" || !asked.fields.is_empty())
            .map(|(name, part)| (name.to_owned(), part))
            .collect(),
    )
}
