//! What a turn knows of its installation. It is read once from settings and files, and replaced whole on a reload.

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use itertools::Itertools;
use serde::Deserialize;

use crate::{
    flows::Reach,
    form::FlowName,
    language::{Language, Wording},
    message::{Address, Channel},
    office::{Bureau, Staff},
    playgroup::{Describer, Knowledge, Office, Playgroup},
    travel::Atlas,
    understand::{Grammar, Lexicon, Reader},
};

pub struct World {
    pub policy: Policy,
    pub wording: Wording,
    pub lexicon: Lexicon,
    pub grammar: Grammar,
    pub playgroup: Playgroup,
    /// In the order of `Language::ALL`.
    pub knowledge: [Knowledge; 2],
    pub atlas: Atlas,
}

impl World {
    pub fn describe(&self, language: Language) -> Describer<'_> {
        Describer { playgroup: &self.playgroup, words: self.wording.of(language) }
    }

    pub fn reader(&self, now: DateTime<Utc>) -> Reader<'_> {
        let today = now.with_timezone(&self.policy.timezone).date_naive();
        Reader { lexicon: &self.lexicon, grammar: &self.grammar, atlas: &self.atlas, today }
    }

    pub fn bureau<'a>(&'a self, office: &'a Office, language: Language, now: DateTime<Utc>) -> Bureau<'a> {
        Bureau {
            playgroup: &self.playgroup,
            office,
            staff: &self.policy.staff,
            knowledge: &self.knowledge[language as usize],
            reader: self.reader(now),
            words: self.wording.of(language),
            now: now.with_timezone(&self.policy.timezone),
        }
    }

    /// The admins' targets, and the groups' leaders.
    pub fn is_notice_target(&self, to: &Address) -> bool {
        self.policy.staff.notify.contains(to)
            || self.playgroup.groups.iter().any(|group| group.leader_chats().contains(to))
    }
}

#[derive(Clone)]
pub struct Policy {
    pub timezone: Tz,
    pub flows: Vec<FlowName>,
    /// Narrows `flows` on a channel.
    pub channel_flows: Vec<(Channel, Vec<FlowName>)>,
    pub limits: Limits,
    pub retention: Retention,
    pub staff: Staff,
    /// The host that runs the model, if there is one. Empty if that is this machine.
    pub model_host: Option<String>,
    /// Likewise for the transcription of voice notes.
    pub voice_host: Option<String>,
    pub reach: Reach,
    pub currency: String,
    pub train_margin: u32,
    pub flight_margin: u32,
}

impl Policy {
    pub fn flows_on(&self, channel: Channel) -> Vec<FlowName> {
        let narrowed = self.channel_flows.iter().find(|(own, flows)| *own == channel && !flows.is_empty());
        FlowName::ALL
            .into_iter()
            .filter(|flow| self.flows.contains(flow) && narrowed.is_none_or(|(_, flows)| flows.contains(flow)))
            .collect()
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Limits {
    pub message_characters: usize,
    pub messages_a_minute: u32,
    pub model_calls_a_day: u32,
    pub trip_days: u32,
    pub tasks_a_day: usize,
    pub voice_seconds: u32,
    /// Submissions, changes and calls for a person: all that reaches the admins, by mail too.
    pub notices_a_day: u32,
    pub receipts_by_mail_a_day: u32,
    pub team_messages_a_day: u32,
    pub note_characters: usize,
    pub file_megabytes: u32,
}

impl Limits {
    pub fn file_bytes(self) -> u64 {
        u64::from(self.file_megabytes) << 20
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Retention {
    pub draft_days: u16,
    pub conversation_days: u16,
    /// Counted from the end of its school year.
    pub registration_days: u16,
}
