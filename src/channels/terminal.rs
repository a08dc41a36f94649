//! The terminal: lines in, text out, and files saved in the data folder.

use std::{
    io,
    path::{Path, PathBuf},
};

use chrono::Utc;
use itertools::Itertools;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::message::{Address, Buttons, Channel, Content, Incoming, Reply, Rich, Upload, UserId};

/// One line of `lotse chat --json`.
#[derive(Deserialize)]
struct Line {
    user: Option<serde_json::Value>,
    text: Option<String>,
    location: Option<Location>,
    file: Option<String>,
}

#[derive(Deserialize)]
struct Location {
    lat: f64,
    lon: f64,
}

pub fn incoming(user: &str, content: Content) -> Incoming {
    let (user, chat) = (UserId::new(Channel::Terminal, user), Address::new(Channel::Terminal, user));
    Incoming {
        user,
        chat,
        private: true,
        id: String::new(),
        sent_at: Utc::now(),
        language_hint: None,
        content,
        quotes: None,
    }
}

pub fn from_json(line: &[u8], default_user: &str) -> Result<Incoming, &'static str> {
    const SHAPE: &str =
        r#"write one object a line, with "user" and one of "text", "file" and "location": {"lat", "lon"}"#;
    let line: Line = serde_json::from_slice(line).map_err(|_| SHAPE)?;
    let user = line
        .user
        .map_or_else(|| default_user.to_owned(), |user| user.as_str().map_or_else(|| user.to_string(), str::to_owned));
    match (line.text, line.location, line.file) {
        _ if user.len() > 200 => Err(r#""user" may have at most 200 bytes"#),
        (caption, None, Some(source)) => Ok(incoming(&user, Content::File(Upload { source, bytes: None, caption }))),
        (Some(text), None, None) => Ok(incoming(&user, Content::Text(text))),
        (None, Some(Location { lat, lon }), None) => Ok(incoming(&user, Content::Location { lat, lon })),
        _ => Err(SHAPE),
    }
}

/// Named by a digest, since a user's id is any text.
pub fn folder(data_dir: &Path, user: &str) -> PathBuf {
    data_dir.join("files").join(Sha256::digest(user).iter().take(8).map(|byte| format!("{byte:02x}")).join(""))
}

pub fn save_files(data_dir: &Path, user: &str, reply: &Reply) -> io::Result<Vec<PathBuf>> {
    let save = |file: &crate::message::Attachment| {
        let folder = std::path::absolute(folder(data_dir, user))?;
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join(&file.name), &file.bytes).map(|()| folder.join(&file.name))
    };
    reply.files.iter().map(save).collect()
}

/// The text, with what to type in place of each button that gives a command.
pub fn with_commands(reply: &Reply, channel: Channel) -> Rich {
    let mut text = reply.text.clone();
    if let Some(Buttons::Commands(commands)) = &reply.buttons {
        let line = |(label, command): &(String, String)| {
            Rich::from(format!("{label}: ")).and(Rich::code(format!("{}{command}", channel.slash())))
        };
        text.paragraph(Rich::join(commands.iter().map(line), "\n"));
    }
    text
}

/// The text with its choices as a numbered list, for where there are no buttons.
pub fn with_numbered_choices(reply: &Reply, channel: Channel) -> Rich {
    let mut text = with_commands(reply, channel);
    if let Some(Buttons::Choices { labels, .. }) = &reply.buttons {
        text.paragraph(Rich::join(
            (1..).zip(labels).map(|(number, label)| Rich::bold(format!("{number}.")).and(format!(" {label}"))),
            "\n",
        ));
    }
    text
}
