//! What the operator has set, and the files beside it. `config/settings.toml` explains each key.

pub mod files;
mod folder;
mod layers;
mod world;

pub use folder::{Fingerprint, fingerprint};
pub use layers::Source;
pub use world::{Loaded, load_world};

use std::{net::SocketAddr, path::PathBuf, str::FromStr};

use anyhow::{Result, ensure};
use chrono::{DateTime, FixedOffset};
use chrono_tz::Tz;
use secrecy::SecretString;
use serde::{Deserialize, Deserializer};
use url::Url;

use crate::{
    channels,
    engine::{Limits, Policy, Retention},
    flows::Reach,
    form::FlowName,
    language::Language,
    message::{Address, Channel, UserId},
    model, services,
    services::Service,
    store::Shelf,
};

#[derive(Deserialize)]
pub struct Settings {
    pub data_dir: PathBuf,
    #[serde(deserialize_with = "unless_empty")]
    pub config_dir: Option<PathBuf>,
    #[serde(deserialize_with = "timezone")]
    pub timezone: Tz,
    #[serde(deserialize_with = "unless_empty")]
    pub now: Option<DateTime<FixedOffset>>,
    pub flows: Vec<FlowName>,
    #[serde(deserialize_with = "only_language")]
    pub only_language: Option<Language>,
    pub log_format: LogFormat,
    pub telegram: Telegram,
    pub matrix: Matrix,
    pub admin: Admin,
    pub llm: model::Options,
    pub voice: model::VoiceOptions,
    pub mail: channels::mail::Options,
    pub travel: services::Options,
    pub services: services::Addresses,
    pub limits: Limits,
    pub retention: Retention,
    backup: Backups,
    pub health: Health,
    /// The settings file, and those that it names.
    #[serde(skip)]
    pub own_files: Vec<PathBuf>,
    /// The keys, such as `telegram.token_file`, that name a file with nothing in it.
    #[serde(skip)]
    pub empty_files: Vec<String>,
}

#[derive(Deserialize)]
struct Backups {
    #[serde(deserialize_with = "unless_empty")]
    dir: Option<PathBuf>,
    keep: usize,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Deserialize)]
#[cfg_attr(not(feature = "telegram"), allow(dead_code))]
pub struct Telegram {
    pub token: Option<SecretString>,
    pub api_url: Url,
    pub pacing: bool,
    pub flows: Vec<FlowName>,
    #[serde(deserialize_with = "unless_empty")]
    pub webhook_url: Option<Url>,
    pub webhook_listen: SocketAddr,
    pub webhook_secret: Option<SecretString>,
}

#[derive(Deserialize)]
#[cfg_attr(not(feature = "matrix"), allow(dead_code))]
pub struct Matrix {
    #[serde(deserialize_with = "unless_empty")]
    pub homeserver: Option<Url>,
    pub user: String,
    pub password: Option<SecretString>,
    pub access_token: Option<SecretString>,
    pub recovery_key: Option<SecretString>,
    pub allow: Vec<String>,
    pub flows: Vec<FlowName>,
}

#[derive(Deserialize)]
pub struct Admin {
    pub notify: Vec<Address>,
    pub users: Vec<UserId>,
    notice: Notice,
    pub language: Language,
    handover_minutes: u32,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Notice {
    Full,
    Brief,
}

#[derive(Deserialize)]
pub struct Health {
    #[serde(deserialize_with = "unless_empty")]
    pub listen: Option<SocketAddr>,
}

fn unless_empty<'de, D: Deserializer<'de>, T: FromStr<Err: std::fmt::Display>>(from: D) -> Result<Option<T>, D::Error> {
    let text = String::deserialize(from)?;
    let parse =
        |text: &str| text.parse().map_err(|error| serde::de::Error::custom(format!("cannot read `{text}` ({error})")));
    Some(text.trim()).filter(|text| !text.is_empty()).map(parse).transpose()
}

fn only_language<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Language>, D::Error> {
    let code = Some(String::deserialize(from)?).filter(|code| !code.is_empty());
    let unknown = || serde::de::Error::custom("write \"de\", \"en\", or \"\" for both");
    code.map(|code| Language::from_code(&code).ok_or_else(unknown)).transpose()
}

fn timezone<'de, D: Deserializer<'de>>(from: D) -> Result<Tz, D::Error> {
    let name = String::deserialize(from)?;
    name.parse().map_err(|_| serde::de::Error::custom(format!("`{name}` is no time zone such as Europe/Zurich")))
}

impl Settings {
    /// What the types cannot say.
    fn check(&self) -> Result<()> {
        let (matrix, limits, retention) = (&self.matrix, &self.limits, &self.retention);
        ensure!(!self.data_dir.as_os_str().is_empty(), "`data_dir` is empty; write data_dir = \"data\"");
        ensure!(!self.flows.is_empty(), "`flows` is empty; name at least one, such as \"registration\"");
        ensure!(
            matrix.homeserver.is_none()
                || (!matrix.user.is_empty() && (matrix.password.is_some() || matrix.access_token.is_some())),
            "`matrix.homeserver` is set, so set `matrix.user` and `matrix.password` (or `matrix.access_token`) too"
        );
        ensure!(
            (1..=60).contains(&limits.trip_days) && limits.message_characters > 0 && limits.messages_a_minute > 0,
            "set `limits.trip_days` to 1 to 60, and `limits.message_characters` and `limits.messages_a_minute` to at least 1"
        );
        ensure!(
            (1..=retention.conversation_days).contains(&retention.draft_days),
            "a draft is part of a conversation, so set `retention.draft_days` from 1 to `retention.conversation_days`"
        );
        ensure!(
            self.travel.currency.len() == 3 && self.travel.currency.bytes().all(|b| b.is_ascii_uppercase()),
            "write `travel.currency` as three capitals, such as CHF"
        );
        self.llm.base_url().and_then(|_| self.mail.sender()).and_then(|_| self.services.check())
    }

    pub fn shelf(&self) -> Shelf {
        Shelf { dir: self.backup.dir.clone().unwrap_or_else(|| self.data_dir.join("backups")), keep: self.backup.keep }
    }

    pub fn is_on(&self, channel: Channel) -> bool {
        match channel {
            Channel::Telegram => self.telegram.token.is_some(),
            Channel::Matrix => self.matrix.homeserver.is_some(),
            Channel::Mailto => !self.mail.host.is_empty(),
            Channel::Terminal => true,
        }
    }

    pub fn policy(&self) -> Policy {
        Policy {
            timezone: self.timezone,
            flows: self.flows.clone(),
            channel_flows: vec![
                (Channel::Telegram, self.telegram.flows.clone()),
                (Channel::Matrix, self.matrix.flows.clone()),
            ],
            limits: self.limits,
            retention: self.retention,
            staff: crate::office::Staff {
                admins: self.admin.users.clone(),
                notify: self.admin.notify.clone(),
                has_brief_notices: self.admin.notice == Notice::Brief,
                language: self.admin.language,
                handover_minutes: self.admin.handover_minutes,
                has_mail: self.is_on(Channel::Mailto),
                has_playgroup: self.flows.contains(&FlowName::Registration),
            },
            model_host: self.llm.host(),
            voice_host: self.voice.host(),
            reach: Reach {
                has_open_sights: !self.travel.osm_file.as_os_str().is_empty()
                    || [Service::Wikivoyage, Service::Overpass]
                        .iter()
                        .any(|service| self.services.is_on(*service, &self.travel)),
                has_timetable: self.services.is_on(Service::Transitous, &self.travel),
            },
            currency: self.travel.currency.clone(),
            train_margin: self.travel.train_margin,
            flight_margin: self.travel.flight_margin,
        }
    }
}
