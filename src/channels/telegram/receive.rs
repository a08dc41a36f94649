//! Polling and the webhook. Either confirms an update only once it is stored.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail};
use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use subtle::ConstantTimeEq;
use teloxide::{
    ApiError, RequestError,
    payloads::GetUpdates,
    prelude::*,
    types::{AllowedUpdate, BotCommand, Me, UpdateKind},
};
use url::Url;

use super::{HAS_WEBHOOK, REFUSED, Telegram, answer::answered_as, refuses_token};
use crate::channels::{Arrival, Backoff, Intake};

pub(super) const WEBHOOK: &str = "telegram/webhook";
const POLL_SECONDS: u32 = 25;
const CONFLICT_PAUSE: Duration = Duration::from_secs(30);
const WANTED: [AllowedUpdate; 4] =
    [AllowedUpdate::Message, AllowedUpdate::EditedMessage, AllowedUpdate::CallbackQuery, AllowedUpdate::MyChatMember];

pub struct Webhook {
    pub url: Url,
    pub listen: SocketAddr,
    pub secret: Option<SecretString>,
}

/// The commands with what they do, for a language's code.
type Menu = (&'static str, Vec<(&'static str, String)>);

/// Repeats a call until Telegram gives a verdict on it.
async fn insist<T, F: Future<Output = Result<T, RequestError>>>(call: impl Fn() -> F) -> Result<Result<T, ApiError>> {
    let mut backoff = Backoff::default();
    for attempt in 0u32.. {
        match call().await {
            Ok(answer) => return Ok(Ok(answer)),
            Err(error) if refuses_token(&error) => break,
            Err(RequestError::Api(error)) if !super::send::is_server_fault(&error) => return Ok(Err(error)),
            Err(RequestError::RetryAfter(pause)) => tokio::time::sleep(pause.duration()).await,
            Err(_) => {
                if attempt == 1 {
                    tracing::warn!("Telegram cannot be reached; trying again");
                }
                backoff.pause().await;
            }
        }
    }
    bail!(REFUSED)
}

/// teloxide drops a message's text for one kind of markup that it does not know. We read none.
fn without_markup(mut update: Value) -> Option<Update> {
    fn strip(value: &mut Value) {
        for (key, inner) in value.as_object_mut().into_iter().flatten() {
            if key.ends_with("entities") { *inner = Value::Array(Vec::new()) } else { strip(inner) }
        }
    }
    strip(&mut update);
    // Its reader borrows the keys, so it needs the text.
    serde_json::from_str(&update.to_string()).ok()
}

impl Telegram {
    /// Runs until something needs the operator. The first menu is for all other languages too.
    pub async fn receive(self: Arc<Self>, intake: Intake, menus: [Menu; 2], webhook: Option<Webhook>) -> Result<()> {
        let me = insist(|| self.bot.get_me().send()).await?.ok().context(REFUSED)?;
        self.link.get_or_init(|| me.tme_url());
        tracing::info!("Telegram is ready as @{}", me.username());
        let bot = self.bot.clone();
        tokio::spawn(async move {
            for (i, (language, menu)) in menus.into_iter().enumerate() {
                let request = bot.set_my_commands(menu.into_iter().map(|(name, about)| BotCommand::new(name, about)));
                if (if i == 0 { request } else { request.language_code(language) }).await.is_err() {
                    tracing::warn!("Telegram did not take the command menu");
                }
            }
        });
        match webhook {
            Some(webhook) => self.listen(intake, me, webhook).await,
            None => self.poll(&intake, &me).await,
        }
    }

    async fn take(&self, intake: &Intake, me: &Me, updates: Vec<Value>) {
        let updates: Vec<Update> = updates.into_iter().filter_map(without_markup).collect();
        let mut arrival = Arrival::default();
        for update in &updates {
            self.translate(me, update, &mut arrival);
        }
        intake.store(arrival).await;
        for update in &updates {
            if let UpdateKind::CallbackQuery(query) = &update.kind {
                // This only ends the spinner on the button, so a failure does not matter.
                tokio::spawn(self.bot.answer_callback_query(query.id.clone()).send());
            }
        }
    }

    async fn poll(&self, intake: &Intake, me: &Me) -> Result<()> {
        if self.owns_webhook && insist(|| self.bot.delete_webhook().send()).await?.is_ok() {
            intake.store(Arrival { notes: vec![(WEBHOOK.into(), None)], ..Arrival::default() }).await;
        }
        let mut offset = None;
        loop {
            let asked = GetUpdates { offset, ..GetUpdates::new().timeout(POLL_SECONDS).allowed_updates(WANTED) };
            let request = answered_as::<Vec<Value>, _>(&self.bot, asked);
            match insist(|| request.send_ref()).await? {
                Ok(updates) => {
                    // Ids may start afresh after a quiet week, so an offset is sent only to confirm what has just come.
                    offset = updates.last().and_then(|last| i32::try_from(last["update_id"].as_i64()? + 1).ok());
                    self.take(intake, me, updates).await;
                }
                Err(error) => {
                    tracing::error!(
                        "{}",
                        match error {
                            ApiError::TerminatedByOtherGetUpdates =>
                                "another program is polling with this Telegram token; stop it, or give each its own bot",
                            ApiError::CantGetUpdates => HAS_WEBHOOK,
                            ApiError::Unknown(text) if text.to_lowercase().contains("webhook") => HAS_WEBHOOK,
                            _ => "Telegram refused to give updates; is another program using this token?",
                        }
                    );
                    tokio::time::sleep(CONFLICT_PAUSE).await;
                }
            }
        }
    }

    async fn listen(self: Arc<Self>, intake: Intake, me: Me, webhook: Webhook) -> Result<()> {
        let secret = webhook.secret.map_or_else(random_secret, |secret| Ok(secret.expose_secret().to_owned()))?;
        let listener = tokio::net::TcpListener::bind(webhook.listen).await;
        let listener = listener
            .with_context(|| format!("cannot listen on {}; set another `telegram.webhook_listen`", webhook.listen))?;
        intake.store(Arrival { notes: vec![(WEBHOOK.into(), Some(String::new()))], ..Arrival::default() }).await;
        // One connection keeps the updates in order.
        let request =
            self.bot.set_webhook(webhook.url).secret_token(&secret).max_connections(1).allowed_updates(WANTED);
        if let Err(error) = insist(|| request.send_ref()).await? {
            bail!("Telegram refused the webhook ({error}); check `telegram.webhook_url` and `telegram.webhook_secret`");
        }
        let handle = move |headers: HeaderMap, body: Bytes| async move {
            let given = headers.get("x-telegram-bot-api-secret-token").map_or(&b""[..], |value| value.as_bytes());
            if !bool::from(given.ct_eq(secret.as_bytes())) {
                return StatusCode::UNAUTHORIZED;
            }
            // What cannot be read now cannot be read later either, so it is confirmed too.
            self.take(&intake, &me, Vec::from_iter(serde_json::from_slice(&body).ok())).await;
            StatusCode::OK
        };
        Ok(axum::serve(listener, Router::new().fallback(post(handle))).await?)
    }
}

fn random_secret() -> Result<String> {
    let mut bytes = [0; 24];
    rustls::crypto::aws_lc_rs::default_provider()
        .secure_random
        .fill(&mut bytes)
        .ok()
        .context("no random numbers; set `telegram.webhook_secret`")?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}
