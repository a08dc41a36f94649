//! A thin client for a language model and for transcription. A failure is `None`, and the turn goes on by rules.

mod answer;
mod breaker;
mod prompt;
mod provider;

pub use prompt::Prompts;
pub use provider::{Options, VoiceOptions};

use std::{sync::Mutex, time::Duration};

use reqwest::{Client, RequestBuilder, StatusCode, multipart};
use secrecy::ExposeSecret;
use serde_json::Value;
use tokio::time::Instant;

use crate::{
    engine::{Advice, Consultation},
    services::http::{self, retry_after},
};
use breaker::Breaker;

const LARGEST_ANSWER: usize = 1 << 20;
/// Someone is waiting, so a longer pause is not worth it.
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
const VOICE_TIMEOUT: Duration = Duration::from_secs(90);

/// It holds no text of the provider's, which may repeat the user's.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    #[error("it cannot be reached; check the base URL")]
    Unreachable,
    #[error("it did not answer in time; raise `llm.timeout_seconds` or use a smaller model")]
    Slow,
    #[error("it is busy or down")]
    Busy(Duration),
    #[error("the account has no credit left")]
    NoCredit,
    #[error("it refused the request with status {0}; check the API key, the model's name and `llm.output`")]
    Rejected(u16),
    #[error("it declined to answer")]
    Declined,
    #[error("its answer was cut off or not the JSON that was asked for; try a stronger model")]
    Unusable,
}

pub struct Model {
    options: Options,
    voice: VoiceOptions,
    breaker: Mutex<Breaker>,
}

impl Model {
    pub fn new(options: Options, voice: VoiceOptions) -> Self {
        Self { breaker: Mutex::new(Breaker::new(options.calls_a_day, Instant::now())), options, voice }
    }

    fn breaker(&self) -> std::sync::MutexGuard<'_, Breaker> {
        self.breaker.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    /// One call and at most one retry.
    pub async fn advise(&self, prompts: &Prompts, consultation: &Consultation) -> Option<Advice> {
        for last in [false, true] {
            self.breaker().admit(Instant::now()).then_some(())?;
            let failure = match self.ask(prompts, consultation).await {
                Ok(advice) => {
                    self.breaker().succeeded();
                    return Some(advice);
                }
                Err(failure) => failure,
            };
            tracing::warn!("the model gave no advice: {failure}");
            if !matches!(failure, Failure::Unusable | Failure::Declined) {
                self.breaker().failed(Instant::now());
            }
            match failure {
                Failure::Busy(pause) if pause <= LONGEST_PAUSE && !last => tokio::time::sleep(pause).await,
                // A local model runs at temperature 0, and would only say the same again.
                Failure::Unusable if !self.options.is_local() => {}
                Failure::Unreachable => {}
                _ => break,
            }
        }
        None
    }

    pub async fn ask(&self, prompts: &Prompts, consultation: &Consultation) -> Result<Advice, Failure> {
        let (system, schema) = (prompts.system(consultation), prompt::schema(consultation));
        let request = self.options.request(client()?, &system, prompt::message(consultation), &schema)?;
        let body = exchange(request.timeout(Duration::from_secs(self.options.timeout_seconds))).await?;
        let used = |names: [&str; 2]| names.iter().find_map(|name| body["usage"][name].as_u64());
        tracing::debug!(
            input = used(["prompt_tokens", "input_tokens"]),
            output = used(["completion_tokens", "output_tokens"]),
            "model tokens"
        );
        answer::advice(self.options.content(&body)?).ok_or(Failure::Unusable)
    }

    pub async fn transcribe(&self, audio: Vec<u8>, mime: &str) -> Option<String> {
        self.breaker().spend(Instant::now()).then_some(())?;
        // The endpoint tells the format by the file's name.
        let extension = match mime.split([';', '/']).nth(1).unwrap_or_default().trim_start_matches("x-") {
            "mpeg" => "mp3",
            "mp4" | "aac" => "m4a",
            known @ ("wav" | "webm" | "flac" | "m4a") => known,
            _ => "ogg",
        };
        let file = multipart::Part::bytes(audio).file_name(format!("voice.{extension}"));
        let form = multipart::Form::new().text("model", self.voice.model.clone()).part("file", file);
        let mut request =
            client().ok()?.post(format!("{}/audio/transcriptions", self.voice.base_url.trim_end_matches('/')));
        if let Some(key) = &self.voice.api_key {
            request = request.bearer_auth(key.expose_secret());
        }
        let body = exchange(request.multipart(form).timeout(VOICE_TIMEOUT)).await;
        body.inspect_err(|failure| tracing::warn!("a voice note was not transcribed: {failure}")).ok()?["text"]
            .as_str()
            .map(str::to_owned)
    }
}

fn client() -> Result<&'static Client, Failure> {
    http::client().ok_or(Failure::Unreachable)
}

async fn exchange(request: RequestBuilder) -> Result<Value, Failure> {
    let lost = |error: reqwest::Error| if error.is_timeout() { Failure::Slow } else { Failure::Unreachable };
    let response = request.send().await.map_err(lost)?;
    let (status, pause) = (response.status(), retry_after(response.headers()));
    let bytes = http::body(response, LARGEST_ANSWER).await.map_err(lost)?.ok_or(Failure::Unusable)?;
    judge(status, pause, serde_json::from_slice(&bytes).unwrap_or_default())
}

/// An error may come with status 200, and inside an array.
fn judge(status: StatusCode, pause: Option<Duration>, body: Value) -> Result<Value, Failure> {
    let error = body.get(0).unwrap_or(&body).get("error").filter(|error| !error.is_null());
    let code = match error {
        Some(error) if status.is_success() => {
            error["code"].as_u64().and_then(|code| u16::try_from(code).ok()).unwrap_or(500)
        }
        None if status.is_success() => return Ok(body),
        _ => status.as_u16(),
    };
    let spent = error.is_some_and(|error| {
        ["insufficient_quota", "spend_limit", "credit balance"].iter().any(|sign| error.to_string().contains(sign))
    });
    Err(match code {
        _ if spent || code == 402 => Failure::NoCredit,
        408 | 429 | 500.. => Failure::Busy(pause.unwrap_or_else(|| Duration::from_millis(fastrand::u64(200..600)))),
        _ => Failure::Rejected(code),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn errors_are_told_apart_wherever_they_stand() {
        let pause = Duration::from_secs(2);
        let cases = [
            (200, json!({"error": {"code": 502}}), Failure::Busy(pause)),
            (200, json!({"error": {"code": 402}}), Failure::NoCredit),
            (400, json!([{"error": {"code": 400}}]), Failure::Rejected(400)),
            (429, json!({"error": {"type": "insufficient_quota"}}), Failure::NoCredit),
            (400, json!({"error": {"message": "Your credit balance is too low"}}), Failure::NoCredit),
            (529, json!(null), Failure::Busy(pause)),
        ];
        for (status, body, wanted) in cases {
            assert_eq!(judge(StatusCode::from_u16(status).unwrap(), Some(pause), body), Err(wanted));
        }
    }
}
