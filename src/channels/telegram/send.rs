//! From our replies to Telegram's messages, and from its errors to a kind of failure.

use futures_util::future::BoxFuture;
use itertools::Itertools;
use serde::de::IgnoredAny;
use teloxide::{
    ApiError, RequestError,
    net::Download,
    payloads::SendMessage,
    prelude::*,
    types::{
        ButtonRequest, ChatAction, FileId, ForceReply, InlineKeyboardButton, InlineKeyboardMarkup, InputFile,
        KeyboardButton, KeyboardMarkup, LinkPreviewOptions, MessageId, ParseMode, ReplyMarkup, ReplyParameters,
        ThreadId,
    },
};

use super::{Telegram, answer::answered_as};
use crate::{
    channels::{Courier, Failure},
    message::{Address, Buttons, Channel, Door, Reply},
};

/// Two labels of this length fit side by side on a phone.
const SHORT_LABEL: usize = 16;
const NO_PREVIEW: LinkPreviewOptions = LinkPreviewOptions {
    is_disabled: true,
    url: None,
    prefer_small_media: false,
    prefer_large_media: false,
    show_above_text: false,
};

/// teloxide drops the status, so the description has to tell. What is not plainly our fault is tried again.
pub(super) fn is_server_fault(error: &ApiError) -> bool {
    matches!(error, ApiError::Unknown(text) if !["Bad Request", "Forbidden", "Conflict", "Request Entity"].iter().any(|start| text.starts_with(start)))
}

fn topic(to: &Address) -> Option<ThreadId> {
    Some(ThreadId(MessageId(to.thread.as_ref()?.parse().ok()?)))
}

/// Each label with what a press sends back.
fn keyboard<'a>(buttons: impl Iterator<Item = (&'a String, String)>) -> ReplyMarkup {
    let buttons = buttons.map(|(label, data)| InlineKeyboardButton::callback(label, data)).collect_vec();
    let width = if buttons.iter().all(|button| button.text.chars().count() <= SHORT_LABEL) { 2 } else { 1 };
    InlineKeyboardMarkup::new(buttons.chunks(width).map(<[_]>::to_vec)).into()
}

impl Telegram {
    async fn markup(&self, chat: ChatId, reply: &Reply) -> Result<Option<ReplyMarkup>, RequestError> {
        let share = |label: &String, what| {
            KeyboardMarkup::new([[KeyboardButton::new(label).request(what)]])
                .one_time_keyboard()
                .resize_keyboard()
                .into()
        };
        Ok(match &reply.buttons {
            Some(Buttons::Choices { prompt, labels }) => {
                Some(keyboard(labels.iter().enumerate().map(|(index, label)| (label, format!("{prompt}:{index}")))))
            }
            Some(Buttons::Commands(commands)) => {
                Some(keyboard(commands.iter().map(|(label, command)| (label, format!("/{command}")))))
            }
            Some(Buttons::SharePhone(label)) => Some(share(label, ButtonRequest::Contact)),
            Some(Buttons::ShareLocation(label)) => Some(share(label, ButtonRequest::Location)),
            Some(Buttons::Private { label, command }) => {
                let mut link = self.bot.get_me().await?.tme_url();
                link.query_pairs_mut().append_pair("start", command);
                Some(InlineKeyboardMarkup::new([[InlineKeyboardButton::url(label, link)]]).into())
            }
            // A keyboard for sharing stays until it is taken away. What rings may come while it is still needed.
            None if chat.is_user() => (!reply.rings).then(ReplyMarkup::kb_remove),
            // In a group the bot hears only replies, so a question opens one for the member who is asked.
            None => (reply.answers.is_some() && reply.text.plain().ends_with(['?', ':']))
                .then(|| ForceReply::new().selective().into()),
        })
    }

    async fn send_to(&self, chat: ChatId, topic: Option<ThreadId>, reply: &Reply) -> Result<(), RequestError> {
        let markup = self.markup(chat, reply).await?;
        let Some(file) = reply.files.first() else {
            let mut request =
                SendMessage::new(chat, reply.text.html()).parse_mode(ParseMode::Html).link_preview_options(NO_PREVIEW);
            let answered = reply.answers.as_ref().and_then(|id| id.parse().ok());
            request.reply_parameters =
                answered.map(|id| ReplyParameters::new(MessageId(id)).allow_sending_without_reply());
            (request.message_thread_id, request.reply_markup) = (topic, markup);
            return answered_as::<IgnoredAny, _>(&self.bot, request).await.map(drop);
        };
        let upload = InputFile::memory(file.bytes.clone()).file_name(file.name.clone());
        if file.mime() == "image/png" {
            let mut request = self.bot.send_photo(chat, upload);
            (request.message_thread_id, request.reply_markup) = (topic, markup);
            request.await.map(drop)
        } else {
            let mut request = self.bot.send_document(chat, upload);
            (request.message_thread_id, request.reply_markup) = (topic, markup);
            request.await.map(drop)
        }
    }
}

impl Courier for Telegram {
    fn send<'a>(&'a self, to: &'a Address, reply: &'a Reply, _: &'a str) -> BoxFuture<'a, Result<(), Failure>> {
        Box::pin(async move {
            let chat = self.chat_id(to).ok_or(Failure::Permanent)?;
            if let Some(pacing) = &self.pacing {
                pacing.wait(chat).await;
            }
            self.send_to(chat, topic(to), reply).await.map_err(|error| match error {
                RequestError::RetryAfter(pause) => Failure::Wait(pause.duration()),
                RequestError::MigrateToChatId(new) => {
                    self.moved().insert(chat, new);
                    Failure::Transient
                }
                RequestError::Api(error) if error != ApiError::InvalidToken && !is_server_fault(&error) => {
                    Failure::Permanent
                }
                _ => Failure::Transient,
            })
        })
    }

    fn typing<'a>(&'a self, to: &'a Address) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            let Some(chat) = self.chat_id(to) else { return };
            let mut request = self.bot.send_chat_action(chat, ChatAction::Typing);
            request.message_thread_id = topic(to);
            let _ = request.await;
        })
    }

    fn door(&self) -> Option<Door> {
        self.link.get().map(|link| Door { channel: Channel::Telegram, link: link.to_string() })
    }

    fn download<'a>(&'a self, source: &'a str) -> BoxFuture<'a, Option<Vec<u8>>> {
        Box::pin(async move {
            // Telegram gives out no file over 20 MB.
            let (file, mut bytes) = (self.bot.get_file(FileId(source.to_owned())).await.ok()?, Vec::new());
            self.bot.download_file(&file.path, &mut bytes).await.ok().map(|()| bytes)
        })
    }
}
