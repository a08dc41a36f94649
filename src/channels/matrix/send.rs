//! From our replies to Matrix events. The outbox's key is the transaction id, so a repeat after a crash is dropped.

use futures_util::future::BoxFuture;
use matrix_sdk::{
    Room,
    attachment::AttachmentConfig,
    config::RequestConfig,
    room::reply::{EnforceThread, Reply as Relation},
    ruma::{
        EventId, OwnedTransactionId,
        events::{
            Mentions,
            room::message::{AddMentions, FileMessageEventContent, ReplyWithinThread},
        },
    },
};
use serde_json::{Value, json};

use super::{Matrix, limited_for, status};
use crate::{
    channels::{Courier, Failure, terminal::with_numbered_choices},
    message::{Address, Channel, Door, Reply},
};

fn content(to: &Address, reply: &Reply) -> Value {
    let text = with_numbered_choices(reply, Channel::Matrix);
    let mut content = json!({
        // Notices are never answered by other bots, and never ring.
        "msgtype": if reply.rings { "m.text" } else { "m.notice" },
        "body": text.plain(),
        "format": "org.matrix.custom.html",
        "formatted_body": text.html().replace('\n', "<br>"),
        // Being there, it keeps a user's echoed words from calling the room.
        "m.mentions": {},
    });
    match (&to.thread, &reply.answers) {
        (Some(root), _) => {
            content["m.relates_to"] = json!({"rel_type": "m.thread", "event_id": root, "is_falling_back": true, "m.in_reply_to": {"event_id": root}})
        }
        (None, Some(id)) => content["m.relates_to"] = json!({"m.in_reply_to": {"event_id": id}}),
        (None, None) => {}
    }
    content
}

async fn post(room: &Room, to: &Address, reply: &Reply, key: &str) -> matrix_sdk::Result<()> {
    let transaction = OwnedTransactionId::from(key);
    let Some(file) = reply.files.first() else {
        let request = room.send_raw("m.room.message", content(to, reply)).with_transaction_id(&transaction);
        return request.with_request_config(RequestConfig::new().disable_retry()).await.map(drop);
    };
    let in_thread = |event_id| Relation {
        event_id,
        enforce_thread: EnforceThread::Threaded(ReplyWithinThread::No),
        add_mentions: AddMentions::No,
    };
    let config = AttachmentConfig {
        txn_id: Some(transaction),
        mentions: Some(Mentions::new()),
        reply: to.thread.as_ref().and_then(|root| EventId::parse(root).ok()).map(in_thread),
        ..AttachmentConfig::default()
    };
    let mime = file.mime().parse().unwrap_or(mime::APPLICATION_OCTET_STREAM);
    room.send_attachment(&file.name, &mime, file.bytes.clone(), config).await.map(drop)
}

impl Courier for Matrix {
    fn send<'a>(&'a self, to: &'a Address, reply: &'a Reply, key: &'a str) -> BoxFuture<'a, Result<(), Failure>> {
        Box::pin(async move {
            // The account has one rate for all rooms. Once that is reached, they take turns in the order of asking.
            let is_limited = self.turn.try_lock().is_err();
            let mut turn = if is_limited { Some(self.turn.lock().await) } else { None };
            loop {
                let Err(error) = post(&self.room(to)?, to, reply, key).await else { return Ok(()) };
                match limited_for(&error) {
                    Some(pause) if turn.is_some() => tokio::time::sleep(pause).await,
                    Some(_) => turn = Some(self.turn.lock().await),
                    None if matches!(status(&error), Some(400 | 403 | 404 | 413)) => return Err(Failure::Permanent),
                    None => return Err(Failure::Transient),
                }
            }
        })
    }

    fn typing<'a>(&'a self, to: &'a Address) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            if let Ok(room) = self.room(to) {
                let _ = room.typing_notice(true).await;
            }
        })
    }

    fn door(&self) -> Option<Door> {
        let link = self.client()?.user_id()?.matrix_to_uri().to_string();
        Some(Door { channel: Channel::Matrix, link })
    }

    fn download<'a>(&'a self, source: &'a str) -> BoxFuture<'a, Option<Vec<u8>>> {
        Box::pin(async move {
            // Audio names its bytes as a file does.
            let file: FileMessageEventContent = serde_json::from_str(source).ok()?;
            self.client()?.media().get_file(&file, false).await.ok()?
        })
    }
}
