//! Mail, outwards only. Bodies are plain text, and lettre encodes the headers.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::future::BoxFuture;
use lettre::{
    AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{Attachment, Mailbox, MultiPart, SinglePart, header::ContentType},
    transport::smtp::authentication::Credentials,
};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;

use super::{Courier, Failure};
use crate::message::{Address, Reply};

const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub struct Options {
    pub host: String,
    port: u16,
    security: Security,
    user: String,
    password: Option<SecretString>,
    from: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Security {
    StartTls,
    Tls,
    None,
}

impl Options {
    /// Nothing if mail is off.
    pub fn sender(&self) -> Result<Option<Mailbox>> {
        let parse = || {
            self.from.parse().map_err(|_| {
                anyhow!("`mail.host` is set, so set `mail.from` too, such as \"Playgroup <office@example.org>\"")
            })
        };
        (!self.host.is_empty()).then(parse).transpose()
    }
}

pub struct Mail {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

impl Mail {
    pub fn new(options: &Options) -> Result<Option<Self>> {
        type Transport = AsyncSmtpTransport<Tokio1Executor>;
        let Some(from) = options.sender()? else { return Ok(None) };
        let builder = match options.security {
            Security::StartTls => Transport::starttls_relay(&options.host),
            Security::Tls => Transport::relay(&options.host),
            Security::None => Ok(Transport::builder_dangerous(&options.host)),
        };
        let mut builder =
            builder.context("TLS for mail cannot be set up; install the ca-certificates package")?.port(options.port);
        if let Some(password) = &options.password {
            builder = builder.credentials(Credentials::new(options.user.clone(), password.expose_secret().to_owned()));
        }
        Ok(Some(Self { transport: builder.build(), from }))
    }

    pub async fn check(&self) -> Result<()> {
        let connected = tokio::time::timeout(TIMEOUT / 4, self.transport.test_connection()).await;
        ensure!(
            matches!(connected, Ok(Ok(true))),
            "the mail server took no connection; check `mail.host`, `port`, `security`, `user` and `password`"
        );
        Ok(())
    }

    fn compose(&self, to: &Address, reply: &Reply, key: &str) -> Option<Message> {
        let subject = reply.subject.as_deref().unwrap_or("Lotse").replace(char::is_control, " ");
        // The same id for each attempt lets the recipient's server drop a repeat.
        let builder = Message::builder().message_id(Some(format!("<{key}@{}>", self.from.email.domain())));
        let builder = builder.from(self.from.clone()).to(Mailbox::new(None, to.chat.parse().ok()?)).subject(subject);
        let text = SinglePart::plain(reply.text.plain());
        if reply.files.is_empty() {
            return builder.singlepart(text).ok();
        }
        let mut parts = MultiPart::mixed().singlepart(text);
        for file in &reply.files {
            parts = parts.singlepart(
                Attachment::new(file.name.clone()).body(file.bytes.clone(), ContentType::parse(file.mime()).ok()?),
            );
        }
        builder.multipart(parts).ok()
    }
}

impl Courier for Mail {
    fn send<'a>(&'a self, to: &'a Address, reply: &'a Reply, key: &'a str) -> BoxFuture<'a, Result<(), Failure>> {
        Box::pin(async move {
            let message = self.compose(to, reply, key).ok_or(Failure::Permanent)?;
            // Providers refuse a sender who opens a connection for each family at once.
            static CONNECTIONS: tokio::sync::Semaphore = tokio::sync::Semaphore::const_new(4);
            let _connection = CONNECTIONS.acquire().await;
            match tokio::time::timeout(TIMEOUT, self.transport.send(message)).await {
                Ok(Ok(_)) => Ok(()),
                // 53x is a refused login, which the operator can mend.
                Ok(Err(error))
                    if error.is_permanent()
                        && !error.status().is_some_and(|code| code.to_string().starts_with("53")) =>
                {
                    Err(Failure::Permanent)
                }
                _ => Err(Failure::Transient),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::{Channel, Rich};

    #[test]
    fn text_cannot_add_a_header() {
        let options = Options {
            host: "127.0.0.1".into(),
            port: 1,
            security: Security::None,
            user: String::new(),
            password: None,
            from: "a@example.org".into(),
        };
        let mail = Mail::new(&options).unwrap().unwrap();
        let reply = Reply { subject: Some("Hi\r\nBcc: x@example.org".into()), ..Rich::from("text").into() };
        let message = mail.compose(&Address::new(Channel::Mailto, "b@example.org"), &reply, "k").unwrap();
        assert!(!String::from_utf8(message.formatted()).unwrap().contains("\nBcc"));
        assert!(mail.compose(&Address::new(Channel::Mailto, "b@example.org,c@example.org"), &reply, "k").is_none());
    }
}
