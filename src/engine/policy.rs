//! What a turn knows of its installation. It is read once from settings and files, and replaced whole on a reload.

use chrono_tz::Tz;
use serde::Deserialize;

use crate::{
    flows::Reach,
    form::FlowName,
    language::{Language, Wording},
    message::{Address, Channel, UserId},
    playgroup::{Describer, Knowledge, Playgroup},
    travel::Atlas,
    understand::{Grammar, Lexicon},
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

    /// The admins' targets, and the groups' leaders.
    pub fn is_notice_target(&self, to: &Address) -> bool {
        self.policy.notify.contains(to) || self.playgroup.groups.iter().any(|group| group.leader.notify.contains(to))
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
    pub admins: Vec<UserId>,
    pub notify: Vec<Address>,
    pub brief_notices: bool,
    pub admin_language: Language,
    pub handover_minutes: u32,
    /// The host that runs the model, if there is one. Empty if that is this machine.
    pub model_host: Option<String>,
    /// Likewise for the transcription of voice notes.
    pub voice_host: Option<String>,
    pub has_mail: bool,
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
