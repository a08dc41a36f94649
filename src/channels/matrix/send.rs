//! From our replies to Matrix events. The outbox's key is the transaction id, so a repeat after a crash is dropped.

use futures_util::future::BoxFuture;
use matrix_sdk::{
    attachment::AttachmentConfig,
    room::reply::{EnforceThread, Reply as Relation},
    ruma::{
        EventId, OwnedTransactionId,
        events::{
            Mentions,
            room::message::{AddMentions, AudioMessageEventContent, ReplyWithinThread},
        },
    },
};
use serde_json::{Value, json};

use super::Matrix;
use crate::{
    channels::{Courier, Failure, terminal::with_numbered_choices},
    message::{Address, Reply, Voice},
};

pub(super) fn content(to: &Address, reply: &Reply) -> Value {
    let text = with_numbered_choices(reply);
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

impl Courier for Matrix {
    fn send<'a>(&'a self, to: &'a Address, reply: &'a Reply, key: &'a str) -> BoxFuture<'a, Result<(), Failure>> {
        Box::pin(async move {
            let (room, transaction) = (self.room(to)?, OwnedTransactionId::from(key));
            let sent = match reply.files.first() {
                None => room
                    .send_raw("m.room.message", content(to, reply))
                    .with_transaction_id(&transaction)
                    .await
                    .map(drop),
                Some(file) => {
                    let in_thread = |event_id| Relation {
                        event_id,
                        enforce_thread: EnforceThread::Threaded(ReplyWithinThread::No),
                        add_mentions: AddMentions::No,
                    };
                    let thread = to.thread.as_ref().and_then(|root| EventId::parse(root).ok()).map(in_thread);
                    let config = AttachmentConfig {
                        txn_id: Some(transaction),
                        mentions: Some(Mentions::new()),
                        reply: thread,
                        ..AttachmentConfig::default()
                    };
                    room.send_attachment(
                        &file.name,
                        &file.mime().parse().map_err(|_| Failure::Permanent)?,
                        file.bytes.clone(),
                        config,
                    )
                    .await
                    .map(drop)
                }
            };
            // The SDK has waited out a few rate limits by itself.
            let refused = |error: &matrix_sdk::Error| {
                error
                    .as_client_api_error()
                    .is_some_and(|error| matches!(error.status_code.as_u16(), 400 | 403 | 404 | 413))
            };
            sent.map_err(|error| if refused(&error) { Failure::Permanent } else { Failure::Transient })
        })
    }

    fn typing<'a>(&'a self, to: &'a Address) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            if let Ok(room) = self.room(to) {
                let _ = room.typing_notice(true).await;
            }
        })
    }

    fn download<'a>(&'a self, voice: &'a Voice) -> BoxFuture<'a, Option<Vec<u8>>> {
        Box::pin(async move {
            let audio: AudioMessageEventContent = serde_json::from_str(&voice.source).ok()?;
            self.client.get()?.media().get_file(&audio, false).await.ok()?
        })
    }
}
