//! One polite way out for all services: who we are, each host's rate, `Retry-After`, time and size limits, a cache.
//!
//! Errors name the host and never the URL, which may hold a key or a user's address.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, LazyLock, Mutex, PoisonError},
    time::Duration,
};

use chrono::{DateTime, Utc};
use reqwest::{Client, Response, StatusCode, header};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use tokio::time::Instant;
use url::Url;

use super::cache::Cache;
use crate::travel::Gap;

pub const DAY: Duration = Duration::from_secs(86_400);
const LARGEST_ANSWER: usize = 12 << 20;
/// Past this wait for a host, the user gets the fallback.
const LONGEST_WAIT: Duration = Duration::from_secs(8);
const REST_AFTER_FAILURE: Duration = Duration::from_secs(30);

/// The public servers, with the milliseconds that each wants between requests.
const PUBLIC_HOSTS: [(&str, u64); 10] = [
    ("tile.openstreetmap.org", 30),
    ("photon.komoot.io", 1000),
    ("overpass-api.de", 1000),
    ("routing.openstreetmap.de", 1000),
    ("wikivoyage.org", 350),
    ("wikidata.org", 350),
    ("open-meteo.com", 120),
    ("frankfurter.dev", 200),
    ("transitous.org", 1000),
    ("serpapi.com", 200),
];

/// Made on first use: most runs call nothing, and a machine without CA certificates can still run them.
pub fn client() -> Option<&'static Client> {
    static CLIENT: LazyLock<Option<Client>> = LazyLock::new(|| {
        let client = Client::builder().connect_timeout(Duration::from_secs(10)).build();
        client
            .inspect_err(|_| tracing::error!("no HTTP client could be made; install the ca-certificates package"))
            .ok()
    });
    CLIENT.as_ref()
}

/// None for a host that is not one of the public ones.
pub(super) fn spacing(url: &Url) -> Option<Duration> {
    let (_, milliseconds) =
        PUBLIC_HOSTS.iter().find(|(host, _)| url.host_str().is_some_and(|own| own.ends_with(host)))?;
    Some(Duration::from_millis(*milliseconds))
}

pub fn retry_after(headers: &header::HeaderMap) -> Option<Duration> {
    let text = headers.get(header::RETRY_AFTER)?.to_str().ok()?.trim();
    let until = || (DateTime::parse_from_rfc2822(text).ok()?.to_utc() - Utc::now()).to_std().ok();
    text.parse().ok().map(Duration::from_secs).or_else(until).map(|pause| pause.min(DAY))
}

/// Nothing if the body is larger than `most` bytes.
pub async fn body(mut response: Response, most: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if bytes.len() + chunk.len() > most {
            return Ok(None);
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(Some(bytes))
}

/// When a host may be asked next, and why if that is a while. Holding it keeps requests from running in parallel.
type Host = Arc<tokio::sync::Mutex<(Instant, Gap)>>;

pub(super) struct Http {
    agent: String,
    timeout: Duration,
    hosts: Mutex<HashMap<String, Host>>,
    pub cache: Cache,
}

pub(super) struct Call<'a> {
    http: &'a Http,
    url: Url,
    form: Option<(&'static str, String)>,
    secret: Option<(&'static str, &'a SecretString)>,
    fresh: Duration,
    timeout: Duration,
    /// Reads the body of a 400.
    refusal: fn(&str) -> Gap,
}

impl Http {
    pub fn new(contact: &str, timeout_seconds: u64, cache: PathBuf) -> Self {
        let contact: String = contact.chars().filter(|c| matches!(c, ' '..='~')).collect();
        let agent = format!("lotse/{} ({contact})", env!("CARGO_PKG_VERSION"));
        Self { agent, timeout: Duration::from_secs(timeout_seconds), hosts: Mutex::default(), cache: Cache(cache) }
    }

    pub fn call(&self, url: &str) -> Option<Call<'_>> {
        Some(Call {
            http: self,
            url: url.parse().ok()?,
            form: None,
            secret: None,
            fresh: Duration::ZERO,
            timeout: self.timeout,
            refusal: |_| Gap::Down,
        })
    }
}

impl<'a> Call<'a> {
    pub fn is_public(&self) -> bool {
        spacing(&self.url).is_some()
    }

    pub fn query<V: AsRef<str>>(mut self, pairs: &[(&str, V)]) -> Self {
        if !pairs.is_empty() {
            self.url.query_pairs_mut().extend_pairs(pairs.iter().map(|(name, value)| (name, value.as_ref())));
        }
        self
    }

    pub fn form(self, name: &'static str, value: String) -> Self {
        Self { form: Some((name, value)), ..self }
    }

    pub fn secret(self, name: &'static str, value: Option<&'a SecretString>) -> Self {
        Self { secret: value.map(|value| (name, value)), ..self }
    }

    pub fn cached(self, fresh: Duration) -> Self {
        Self { fresh, ..self }
    }

    /// For a server that may keep a request waiting so long before it begins.
    pub fn queued_for(self, wait: Duration) -> Self {
        Self { timeout: self.timeout + wait, ..self }
    }

    pub fn refused_as(self, refusal: fn(&str) -> Gap) -> Self {
        Self { refusal, ..self }
    }

    /// `read` judges the answer; only one that it accepts is cached.
    pub async fn json<A: DeserializeOwned, T>(self, read: impl Fn(A) -> Result<T, Gap>) -> Result<T, Gap> {
        self.dated(read).await.map(|(value, _)| value)
    }

    /// Also says when the answer was fetched.
    pub async fn dated<A: DeserializeOwned, T>(
        self,
        read: impl Fn(A) -> Result<T, Gap>,
    ) -> Result<(T, DateTime<Utc>), Gap> {
        self.bytes(|bytes| serde_json::from_slice(bytes).map_err(|_| Gap::Down).and_then(&read)).await
    }

    pub async fn bytes<T>(self, read: impl Fn(&[u8]) -> Result<T, Gap>) -> Result<(T, DateTime<Utc>), Gap> {
        let request = format!("{} {:?}", self.url, self.form);
        if let Some(found) =
            self.http.cache.get(&request, self.fresh).and_then(|(bytes, at)| Some((read(&bytes).ok()?, at)))
        {
            return Ok(found);
        }
        let bytes = self.fetch().await;
        let value = bytes.as_deref().map_err(|gap| *gap).and_then(read);
        match (&value, bytes) {
            (Ok(_), Ok(bytes)) if !self.fresh.is_zero() => {
                let cleaned =
                    self.secret.map(|(_, secret)| String::from_utf8_lossy(&bytes).replace(secret.expose_secret(), ""));
                self.http.cache.put(&request, cleaned.as_ref().map_or(&bytes, String::as_bytes));
            }
            (Err(Gap::Down | Gap::QuotaSpent), _) => {
                tracing::warn!(host = self.url.host_str(), "a travel service gave no usable answer")
            }
            _ => {}
        }
        value.map(|value| (value, Utc::now()))
    }

    async fn fetch(&self) -> Result<Vec<u8>, Gap> {
        let name = format!("{}:{:?}", self.url.host_str().unwrap_or_default(), self.url.port());
        let new = || Arc::new((Instant::now(), Gap::Down).into());
        let host =
            Arc::clone(self.http.hosts.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(new));
        let mut host = tokio::time::timeout(self.timeout * 2, host.lock()).await.map_err(|_| Gap::Down)?;
        for _ in 0..2 {
            if host.0 > Instant::now() + LONGEST_WAIT {
                break;
            }
            tokio::time::sleep_until(host.0).await;
            let response = self.send().await;
            let (status, asked) = response
                .as_ref()
                .map_or((None, None), |response| (Some(response.status()), retry_after(response.headers())));
            let spent = status == Some(StatusCode::TOO_MANY_REQUESTS);
            // A request that the server finds wrong says nothing about the next one.
            let failed =
                status.is_none() || spent || status.is_some_and(|status| status.is_server_error() && self.is_public());
            let pause = asked.or(failed.then_some(REST_AFTER_FAILURE)).or(spacing(&self.url)).unwrap_or_default();
            *host = (Instant::now() + pause, if spent { Gap::QuotaSpent } else { Gap::Down });
            match response {
                Some(response) if response.status().is_success() => {
                    return body(response, LARGEST_ANSWER).await.ok().flatten().ok_or(Gap::Down);
                }
                Some(response) if response.status() == StatusCode::BAD_REQUEST => {
                    let said = body(response, LARGEST_ANSWER).await.ok().flatten().unwrap_or_default();
                    return Err((self.refusal)(&String::from_utf8_lossy(&said)));
                }
                _ if asked.is_some() => {}
                _ => break,
            }
        }
        Err(host.1)
    }

    async fn send(&self) -> Option<Response> {
        let mut request = match &self.form {
            Some(field) => client()?.post(self.url.clone()).form(&[field]),
            None => client()?.get(self.url.clone()),
        };
        if let Some((name, secret)) = self.secret {
            request = request.query(&[(name, secret.expose_secret())]);
        }
        request.header(header::USER_AGENT, &self.http.agent).timeout(self.timeout).send().await.ok()
    }
}
