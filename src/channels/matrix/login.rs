//! Logging in once, keeping the device, and its cross-signing and recovery keys.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow, bail, ensure};
use matrix_sdk::{
    Client, SessionMeta, SessionTokens,
    authentication::matrix::MatrixSession,
    config::RequestConfig,
    encryption::{BackupDownloadStrategy, EncryptionSettings, recovery::RecoveryState},
    ruma::{DeviceId, OwnedDeviceId, OwnedUserId, api::client::uiaa},
};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::{channels::Backoff, store::write_private};

pub struct Account {
    pub homeserver: Url,
    pub user: String,
    pub password: Option<SecretString>,
    pub access_token: Option<SecretString>,
    pub recovery_key: Option<SecretString>,
    pub allow: Vec<String>,
    pub data_dir: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Login {
    user_id: OwnedUserId,
    pub device_id: OwnedDeviceId,
    pub access_token: String,
    /// The device's public key, which ties the login to its key store. Unset until that exists.
    #[serde(default)]
    ed25519: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("the Matrix homeserver cannot be reached; check `matrix.homeserver` and the network")]
struct Unreachable;

/// The token has run out, but the device and its keys still hold.
#[derive(Debug, thiserror::Error)]
#[error("the Matrix access token has expired; set `matrix.password`, so that Lotse can log in again")]
pub(super) struct Expired;

impl Account {
    fn folder(&self) -> PathBuf {
        self.data_dir.join("matrix")
    }

    pub(super) fn start_afresh(&self, cause: &str) -> anyhow::Error {
        anyhow!(
            "{cause}; put the right files back, or delete {} to log in as a new device (with `matrix.recovery_key`)",
            self.folder().display()
        )
    }

    /// A plain request, for what comes before the SDK has a session.
    pub(super) async fn ask(&self, path: &str, token: Option<&str>, body: Option<Value>) -> Result<Value> {
        let client = reqwest::Client::builder()
            .timeout(Duration::from_secs(20))
            .build()
            .context("install the ca-certificates package")?;
        let url = format!("{}/_matrix/client/v3/{path}", self.homeserver.as_str().trim_end_matches('/'));
        let request = body.map_or_else(|| client.get(&url), |body| client.post(&url).json(&body));
        let response = token
            .into_iter()
            .fold(request, |request, token| request.bearer_auth(token))
            .send()
            .await
            .map_err(|_| Unreachable)?;
        let (status, body) = (response.status().as_u16(), response.json::<Value>().await.ok());
        match status {
            200 => body.context("`matrix.homeserver` does not answer like a homeserver; check the address"),
            401 if body.is_some_and(|body| body["soft_logout"] == true) => Err(Expired.into()),
            400..=403 => bail!(
                "the homeserver refused the login; check `matrix.user` and `matrix.password` or `matrix.access_token`"
            ),
            429 | 500.. => Err(Unreachable.into()),
            _ => bail!("`matrix.homeserver` does not answer like a homeserver; check the address"),
        }
    }

    /// As a new device, or again as a known one.
    pub(super) async fn log_in(&self, known: Option<&DeviceId>) -> Result<Login> {
        let answer = match (&self.access_token, &self.password) {
            (Some(token), password) if known.is_none() || password.is_none() => {
                let token = token.expose_secret();
                let mut me = self.ask("account/whoami", Some(token), None).await?;
                let (user, device) =
                    (me["user_id"].as_str().unwrap_or_default(), me["device_id"].as_str().unwrap_or_default());
                let keys = self.ask("keys/query", Some(token), Some(json!({"device_keys": {user: [device]}}))).await?;
                ensure!(
                    known.is_some() || keys["device_keys"][user][device].is_null(),
                    "`matrix.access_token` belongs to a device that has keys elsewhere; use a new token, or the password"
                );
                me["access_token"] = token.into();
                me
            }
            (_, password) => {
                let (identifier, password) = (
                    json!({"type": "m.id.user", "user": self.user}),
                    password.as_ref().map(ExposeSecret::expose_secret),
                );
                let mut login = json!({"type": "m.login.password", "identifier": identifier, "password": password, "initial_device_display_name": "Lotse"});
                if let Some(device) = known {
                    login["device_id"] = device.as_str().into();
                }
                self.ask("login", None, Some(login)).await?
            }
        };
        let login: Login = serde_json::from_value(answer)
            .ok()
            .context("the homeserver's login names no device; use `matrix.password`")?;
        if known.is_some_and(|device| device != login.device_id) {
            return Err(self.start_afresh("the new Matrix login is for another device than the stored keys"));
        }
        Ok(login)
    }

    async fn log_in_when_reachable(&self, known: Option<&DeviceId>) -> Result<Login> {
        let mut backoff = Backoff::default();
        loop {
            match self.log_in(known).await {
                Err(error) if error.is::<Unreachable>() => tracing::warn!("{error}"),
                login => return login,
            }
            backoff.pause().await;
        }
    }

    /// Gets a new token for the stored device.
    pub(super) async fn renew(&self) -> Result<()> {
        let old = self.stored_login()?.ok_or_else(|| self.start_afresh("the stored Matrix login is gone"))?;
        let access_token = self.log_in_when_reachable(Some(&old.device_id)).await?.access_token;
        self.keep(&Login { access_token, ..old })
    }

    pub(super) fn stored_login(&self) -> Result<Option<Login>> {
        let has_keys = self.folder().join("keys").exists();
        let Ok(bytes) = std::fs::read(self.folder().join("session.json")) else {
            return if has_keys {
                Err(self.start_afresh("the Matrix key store has no login beside it"))
            } else {
                Ok(None)
            };
        };
        let login: Login =
            serde_json::from_slice(&bytes).map_err(|_| self.start_afresh("the stored Matrix login is damaged"))?;
        match login.user_id.as_str().eq_ignore_ascii_case(&self.user)
            || login.user_id.localpart().eq_ignore_ascii_case(&self.user)
        {
            false => Err(self.start_afresh("the stored Matrix login is not that of `matrix.user`")),
            true if login.ed25519.is_some() && !has_keys => {
                Err(self.start_afresh("the Matrix login has lost its key store"))
            }
            true => Ok(Some(login)),
        }
    }

    fn keep(&self, login: &Login) -> Result<()> {
        std::fs::create_dir_all(self.folder())?;
        write_private(&self.folder().join("session.json"), &serde_json::to_vec(login)?)
            .context("the Matrix login cannot be stored; free some space")
    }

    pub(super) async fn connect(&self) -> Result<Client> {
        let mut login = match self.stored_login()? {
            Some(login) => login,
            None => self.log_in_when_reachable(None).await?,
        };
        self.keep(&login)?;
        let encryption = EncryptionSettings {
            backup_download_strategy: BackupDownloadStrategy::AfterDecryptionFailure,
            ..EncryptionSettings::default()
        };
        let builder = Client::builder()
            .homeserver_url(&self.homeserver)
            .request_config(RequestConfig::short_retry())
            .with_encryption_settings(encryption);
        let client = builder
            .sqlite_store(self.folder().join("keys"), None)
            .build()
            .await
            .map_err(|_| self.start_afresh("the Matrix key store cannot be opened"))?;
        let meta = SessionMeta { user_id: login.user_id.clone(), device_id: login.device_id.clone() };
        let session = MatrixSession {
            meta,
            tokens: SessionTokens { access_token: login.access_token.clone(), refresh_token: None },
        };
        let mismatch = || self.start_afresh("the Matrix login and the key store do not belong together");
        client.restore_session(session).await.map_err(|_| mismatch())?;
        let key = client.encryption().ed25519_key().await;
        match std::mem::replace(&mut login.ed25519, key) {
            None => self.keep(&login)?,
            known if known != login.ed25519 => return Err(mismatch()),
            Some(_) => {}
        }
        Ok(client)
    }

    /// Clients are advised to share no keys with a device that is not cross-signed.
    pub(super) async fn sign_device(&self, client: &Client) -> Result<()> {
        let (encryption, key_file) = (client.encryption(), self.data_dir.join("matrix-recovery-key.txt"));
        encryption.wait_for_e2ee_initialization_tasks().await;
        if let Err(error) = encryption.bootstrap_cross_signing_if_needed(None).await {
            let (asked, password) = error
                .as_uiaa_response()
                .zip(self.password.as_ref())
                .context("the homeserver took no cross-signing keys")?;
            let mut proof = uiaa::Password::new(
                uiaa::MatrixUserIdentifier::new(self.user.clone()).into(),
                password.expose_secret().to_owned(),
            );
            proof.session = asked.session.clone();
            encryption.bootstrap_cross_signing(Some(uiaa::AuthData::Password(proof))).await?;
        }
        let has_keys = encryption.cross_signing_status().await.is_some_and(|status| status.is_complete());
        if !has_keys {
            let key = self
                .recovery_key
                .as_ref()
                .map(|key| key.expose_secret().to_owned())
                .or_else(|| std::fs::read_to_string(&key_file).ok());
            let key = key.context("this account has cross-signing keys already; set `matrix.recovery_key`")?;
            encryption.recovery().recover(key.trim()).await.context("check `matrix.recovery_key`")?;
        } else if encryption.recovery().state() == RecoveryState::Disabled {
            write_private(&key_file, format!("{}\n", encryption.recovery().enable().await?).as_bytes())?;
            tracing::info!("the Matrix recovery key is in {}; keep a copy somewhere else", key_file.display());
        }
        Ok(())
    }
}
