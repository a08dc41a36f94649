//! Fetches what a turn needs: a model's advice, a transcript or a file.

use std::{path::Path, sync::Arc};

use crate::{
    channels::Courier,
    documents::received::{self, Received, Unreadable},
    engine::{Help, Limits, Need, Unanswered},
    message::{Channel, Voice},
    model::{Model, Prompts},
    settings::files,
};

pub(super) struct Sources {
    pub model: Arc<Model>,
    pub prompts: Arc<Prompts>,
    pub courier: Option<Arc<dyn Courier>>,
    pub channel: Channel,
    pub limits: Limits,
}

impl Sources {
    pub async fn fetch(self, need: Need, mut help: Help) -> Help {
        match need {
            Need::Advice(consultation) => {
                help.advice = Some(self.model.advise(&self.prompts, &consultation).await.ok_or(Unanswered))
            }
            Need::Transcript(voice) => help.transcript = Some(self.transcript(&voice).await.ok_or(Unanswered)),
            Need::File(source) => help.file = Some(self.file(source).await),
        }
        help
    }

    async fn download(&self, source: &str) -> Option<Vec<u8>> {
        self.courier.as_ref()?.download(source).await
    }

    async fn transcript(&self, voice: &Voice) -> Option<String> {
        let audio =
            self.download(&voice.source).await.filter(|audio| audio.len() as u64 <= self.limits.file_bytes())?;
        self.model.transcribe(audio, &voice.mime).await
    }

    /// In the terminal, the source is a path.
    async fn file(&self, source: String) -> Result<Received, Unreadable> {
        let (fetched, limits, is_local) =
            (self.download(&source).await, self.limits, self.channel == Channel::Terminal);
        let read = move || {
            let path = Path::new(&source);
            let is_too_large = is_local && path.metadata().is_ok_and(|file| file.len() > limits.file_bytes());
            match if is_local { files::bytes(path, limits.file_megabytes.into()).ok() } else { fetched } {
                Some(bytes) if bytes.len() as u64 <= limits.file_bytes() => received::read(&bytes),
                None if !is_too_large => Err(Unreadable::NotFetched),
                _ => Err(Unreadable::TooLarge),
            }
        };
        tokio::task::spawn_blocking(read).await.unwrap_or(Err(Unreadable::OtherKind))
    }
}
