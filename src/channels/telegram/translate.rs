//! From Telegram's updates to our messages.

use chrono::Utc;
use teloxide::types::{Chat, ChatId, FileMeta, Me, Message, MessageKind, Update, UpdateKind, User};

use super::{MOVED, Telegram};
use crate::{
    channels::Arrival,
    message::{Channel, Content, Incoming, Upload, UserId, Voice, beginning},
};

/// Who writes.
struct Author {
    id: String,
    language: Option<String>,
}

fn person(user: &User) -> Option<Author> {
    (!user.is_bot).then(|| Author { id: user.id.to_string(), language: user.language_code.clone() })
}

/// An anonymous admin writes as the group, and so has the group's id.
fn author(message: &Message) -> Option<Author> {
    match &message.sender_chat {
        Some(_) if message.is_automatic_forward() => None,
        Some(chat) => Some(Author { id: chat.id.to_string(), language: None }),
        None => person(message.from.as_ref()?),
    }
}

/// The bot's own message that this one is a reply to.
fn own_quoted<'a>(me: &Me, message: &'a Message) -> Option<&'a Message> {
    message.reply_to_message().filter(|earlier| earlier.from.as_ref().is_some_and(|author| author.id == me.id))
}

/// teloxide stands in the largest number for a size that Telegram did not give.
fn size(file: &FileMeta) -> Option<u64> {
    (file.size < u32::MAX).then_some(file.size.into())
}

impl Telegram {
    pub(super) fn translate(&self, me: &Me, update: &Update, arrival: &mut Arrival) {
        let incoming = match &update.kind {
            UpdateKind::Message(message) => {
                self.note_migration(message, arrival);
                let quotes = own_quoted(me, message).and_then(Message::text).map(beginning);
                let incoming =
                    self.content(me, message).and_then(|content| self.in_reply(message, &author(message)?, content));
                incoming.map(|incoming| Incoming { quotes, ..incoming })
            }
            UpdateKind::EditedMessage(message) => match self.content(me, message) {
                Some(Content::Text(text)) => {
                    author(message).and_then(|from| self.in_reply(message, &from, Content::Edit(text)))
                }
                Some(Content::Location { lat, lon }) => {
                    author(message).and_then(|from| self.in_reply(message, &from, Content::Moved { lat, lon }))
                }
                _ => None,
            },
            UpdateKind::CallbackQuery(query) => {
                let numbers = query.data.as_deref().and_then(|data| data.split_once(':'));
                let (prompt, index) = numbers
                    .and_then(|(prompt, index)| prompt.parse().ok().zip(index.parse().ok()))
                    .unwrap_or((0, usize::MAX));
                let command = query.data.clone().filter(|data| data.starts_with('/'));
                let content = command.map_or(Content::Button { prompt, index }, Content::Text);
                match query
                    .message
                    .as_ref()
                    .map(|message| (message.regular_message(), message.chat()))
                    .zip(person(&query.from))
                {
                    Some(((Some(message), _), from)) => self
                        .in_reply(message, &from, content)
                        .map(|incoming| Incoming { id: String::new(), sent_at: Utc::now(), ..incoming }),
                    Some(((None, chat), from)) => self.incoming(chat, &from, content),
                    None => None,
                }
            }
            UpdateKind::MyChatMember(change)
                if !change.chat.is_private()
                    && !change.old_chat_member.is_present()
                    && change.new_chat_member.is_present() =>
            {
                let anonymous = || Author { id: change.chat.id.to_string(), language: None };
                self.incoming(&change.chat, &person(&change.from).unwrap_or_else(anonymous), Content::Joined)
            }
            _ => None,
        };
        arrival.messages.extend(incoming.map(|incoming| (format!("telegram/{}/{}", me.id, update.id.0), incoming)));
    }

    fn note_migration(&self, message: &Message, arrival: &mut Arrival) {
        let here = message.chat.id;
        let moved = message
            .migrate_to_chat_id()
            .map(|new| (here, *new))
            .or(message.migrate_from_chat_id().map(|old| (*old, here)));
        if let Some((ChatId(old), new)) = moved {
            self.moved().insert(ChatId(old), new);
            arrival.notes.push((format!("{MOVED}{old}"), Some(new.to_string())));
        }
    }

    fn incoming(&self, chat: &Chat, from: &Author, content: Content) -> Option<Incoming> {
        (!chat.is_channel()).then(|| Incoming {
            user: UserId::new(Channel::Telegram, &from.id),
            chat: self.address(chat.id),
            private: chat.is_private(),
            id: String::new(),
            sent_at: Utc::now(),
            language_hint: from.language.clone(),
            content,
            quotes: None,
        })
    }

    /// In the chat and topic of a message.
    fn in_reply(&self, message: &Message, from: &Author, content: Content) -> Option<Incoming> {
        let mut incoming = self.incoming(&message.chat, from, content)?;
        incoming.chat.thread = message.thread_id.filter(|_| message.is_topic_message).map(|topic| topic.to_string());
        Some(Incoming {
            id: message.id.to_string(),
            sent_at: message.edit_date().copied().unwrap_or(message.date),
            ..incoming
        })
    }

    /// Nothing for a service message, or in a group for what is not meant for the bot.
    fn content(&self, me: &Me, message: &Message) -> Option<Content> {
        let for_us = message.chat.is_private() || own_quoted(me, message).is_some();
        if let Some(text) = message.text() {
            return self.addressed(text, me.username(), for_us).map(Content::Text);
        }
        if !for_us || !matches!(message.kind, MessageKind::Common(_) | MessageKind::Dice(_)) {
            return None;
        }
        let location = message.location().or(message.venue().map(|venue| &venue.location));
        let location = location.map(|at| Content::Location { lat: at.latitude, lon: at.longitude });
        let contact = message.contact().map(|contact| Content::Contact {
            name: [Some(&contact.first_name), contact.last_name.as_ref()]
                .into_iter()
                .flatten()
                .cloned()
                .collect::<Vec<_>>()
                .join(" "),
            // Telegram leaves the plus off a user's own number.
            phone: format!(
                "{}{}",
                if contact.phone_number.starts_with(['+', '0', '(']) { "" } else { "+" },
                contact.phone_number
            ),
        });
        let voice = message.voice().map(|voice| {
            let mime = voice.mime_type.as_ref().map_or("audio/ogg", |mime| mime.essence_str()).to_owned();
            let bytes = size(&voice.file);
            Content::Voice(Voice { source: voice.file.id.to_string(), seconds: voice.duration.seconds(), bytes, mime })
        });
        let caption = message.caption().map(str::to_owned);
        let file = message.document().map(|document| {
            let (source, bytes) = (document.file.id.to_string(), size(&document.file));
            Content::File(Upload { source, bytes, caption: caption.clone() })
        });
        Some(location.or(contact).or(voice).or(file).or(caption.map(Content::Caption)).unwrap_or(Content::Unreadable))
    }

    /// The text without the bot's name, if it is meant for the bot.
    fn addressed(&self, text: &str, name: &str, for_us: bool) -> Option<String> {
        let first = text.split_whitespace().next().unwrap_or_default();
        if let Some(command) = first.strip_prefix('/') {
            let ours = command
                .split_once('@')
                .map_or_else(|| for_us || (self.is_command)(command), |(_, bot)| bot.eq_ignore_ascii_case(name));
            return ours.then(|| text.to_owned());
        }
        let (mention, lower) = (format!("@{}", name.to_ascii_lowercase()), text.to_ascii_lowercase());
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        let whole = lower
            .match_indices(&mention)
            .map(|(at, _)| at)
            .find(|at| !text[..*at].ends_with(is_name) && !text[at + mention.len()..].starts_with(is_name));
        match whole {
            Some(at) => Some(format!("{}{}", &text[..at], text[at + mention.len()..].trim_start_matches([',', ':']))),
            None => for_us.then(|| text.to_owned()),
        }
    }
}
