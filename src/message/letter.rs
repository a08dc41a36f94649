//! A reply on its way out, with whose data it holds, so that erasure can find it.

use serde::{Deserialize, Serialize};

use super::{Reply, UserId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Letter {
    pub reply: Reply,
    /// Whose data it holds.
    pub about: Option<UserId>,
    /// The registration that it concerns.
    pub registration: Option<String>,
    /// The admins hear of it if it cannot be delivered.
    pub tracked: bool,
    pub kind: LetterKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LetterKind {
    Personal,
    /// For whoever is a target of notices when it goes out.
    Notice,
    /// What a user writes to the team.
    Relayed,
    /// It holds every registration.
    Export,
}

/// Whether a file of this name holds many families.
pub fn is_export(file_name: &str) -> bool {
    ["registrations.", "bills.", "list."].iter().any(|stem| file_name.starts_with(stem))
}

impl Letter {
    pub fn personal(reply: Reply, about: Option<UserId>) -> Self {
        let exports = reply.files.iter().any(|file| is_export(&file.name));
        let kind = if exports { LetterKind::Export } else { LetterKind::Personal };
        Self { reply, about, registration: None, tracked: false, kind }
    }
}
