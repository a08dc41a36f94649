//! Telegram, through teloxide's client alone: its dispatcher acknowledges updates before they are handled.
//!
//! teloxide's errors and its `Bot` may hold user text or the token, so none of them is logged.

mod answer;
mod pacing;
mod receive;
mod send;
mod translate;

use std::{collections::HashMap, sync::Mutex, time::Duration};

use anyhow::{Context, Result, anyhow};
use secrecy::{ExposeSecret, SecretString};
use teloxide::{ApiError, RequestError, prelude::*};
use url::Url;

use super::Notes;
use crate::message::{Address, Channel};

pub use receive::Webhook;

const MOVED: &str = "telegram/moved/";
const REFUSED: &str = "Telegram refused `telegram.token`; copy it again from @BotFather";
const HAS_WEBHOOK: &str =
    "this Telegram bot has a webhook; set `telegram.webhook_url`, or delete it with the Bot API's `deleteWebhook`";

pub struct Telegram {
    bot: Bot,
    pacing: Option<pacing::Pacing>,
    /// The new id of each group that has become a supergroup. All other code keeps the old one.
    moved: Mutex<HashMap<ChatId, ChatId>>,
    /// This installation has set a webhook, so it may also remove it.
    owns_webhook: bool,
    is_command: fn(&str) -> bool,
    /// The bot's address, once Telegram has told it.
    link: std::sync::OnceLock<Url>,
}

impl Telegram {
    pub fn new(
        token: &SecretString,
        api_url: Url,
        pacing: bool,
        notes: &Notes,
        is_command: fn(&str) -> bool,
    ) -> Result<Self> {
        let client = teloxide::net::default_reqwest_settings()
            .timeout(Duration::from_secs(40))
            .build()
            .context("no HTTP client could be made")?;
        let moved = |(key, new): (&String, &String)| {
            Some((ChatId(key.strip_prefix(MOVED)?.parse().ok()?), ChatId(new.parse().ok()?)))
        };
        Ok(Self {
            bot: Bot::with_client(token.expose_secret(), client).set_api_url(api_url),
            pacing: pacing.then(pacing::Pacing::default),
            moved: Mutex::new(notes.iter().filter_map(moved).collect()),
            owns_webhook: notes.contains_key(receive::WEBHOOK),
            is_command,
            link: Default::default(),
        })
    }

    fn moved(&self) -> std::sync::MutexGuard<'_, HashMap<ChatId, ChatId>> {
        self.moved.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn chat_id(&self, to: &Address) -> Option<ChatId> {
        let chat = ChatId(to.chat.parse().ok()?);
        Some(self.moved().get(&chat).copied().unwrap_or(chat))
    }

    fn address(&self, chat: ChatId) -> Address {
        Address::new(
            Channel::Telegram,
            self.moved().iter().find(|(_, new)| **new == chat).map_or(chat, |(old, _)| *old),
        )
    }

    /// The bot's name.
    pub async fn check(&self, polls: bool) -> Result<String> {
        let has_webhook = async || self.bot.get_webhook_info().await.is_ok_and(|webhook| webhook.url.is_some());
        match self.bot.get_me().await {
            Ok(_) if polls && !self.owns_webhook && has_webhook().await => Err(anyhow!(HAS_WEBHOOK)),
            Ok(me) => Ok(format!("@{}", me.username())),
            Err(error) if refuses_token(&error) => Err(anyhow!(REFUSED)),
            Err(_) => Err(anyhow!("Telegram cannot be reached; check the network and `telegram.api_url`")),
        }
    }

    /// Finds out whether the bot may write there, without leaving a message.
    pub async fn reaches(&self, to: &Address) -> bool {
        let Some(chat) = self.chat_id(to) else { return false };
        matches!(
            self.bot.send_chat_action(chat, teloxide::types::ChatAction::Typing).await,
            Ok(_) | Err(RequestError::MigrateToChatId(_))
        )
    }
}

fn refuses_token(error: &RequestError) -> bool {
    matches!(error, RequestError::Api(ApiError::InvalidToken))
}
