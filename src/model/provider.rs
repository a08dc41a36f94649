//! The two wire formats, and what each provider wants otherwise.

use anyhow::{Result, anyhow};
use reqwest::{Client, RequestBuilder};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::Failure;

/// Hosted models think first, and that counts against the cap.
const HOSTED_TOKENS: u32 = 6000;
const LOCAL_TOKENS: u32 = 600;

#[derive(Clone, Deserialize)]
pub struct Options {
    pub model: String,
    provider: Provider,
    base_url: String,
    api_key: Option<SecretString>,
    output: Output,
    pub(super) timeout_seconds: u64,
    pub(super) calls_a_day: u32,
}

#[derive(Clone, Deserialize)]
pub struct VoiceOptions {
    pub model: String,
    pub(super) base_url: String,
    pub(super) api_key: Option<SecretString>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Provider {
    OpenAi,
    Anthropic,
    Ollama,
    #[serde(alias = "llama.cpp")]
    LlamaCpp,
    Gemini,
    OpenRouter,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Output {
    Schema,
    Json,
    Prompt,
}

/// The host of an address, or nothing if that is this machine.
fn remote_host(url: &str) -> String {
    let host = Url::parse(url).ok().and_then(|url| url.host_str().map(str::to_owned)).unwrap_or_default();
    let local = host == "localhost"
        || host.trim_matches(['[', ']']).parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback());
    if local { String::new() } else { host }
}

impl VoiceOptions {
    pub fn host(&self) -> Option<String> {
        (!self.model.is_empty()).then(|| remote_host(&self.base_url))
    }
}

impl Options {
    pub fn base_url(&self) -> Result<&str> {
        let url = match (self.base_url.as_str(), self.provider) {
            ("", Provider::OpenAi) => "https://api.openai.com/v1",
            ("", Provider::Anthropic) => "https://api.anthropic.com/v1",
            ("", Provider::Ollama) => "http://127.0.0.1:11434/v1",
            ("", Provider::LlamaCpp) => "http://127.0.0.1:8080/v1",
            ("", Provider::Gemini) => "https://generativelanguage.googleapis.com/v1beta/openai",
            ("", Provider::OpenRouter) => "https://openrouter.ai/api/v1",
            (own, _) => own.trim_end_matches('/'),
        };
        Url::parse(url)
            .ok()
            .filter(Url::has_host)
            .map(|_| url)
            .ok_or_else(|| anyhow!("write `llm.base_url` as a whole address, such as http://127.0.0.1:11434/v1"))
    }

    /// Who gets to read the messages, if there is a model. Empty if it runs on this machine.
    pub fn host(&self) -> Option<String> {
        (!self.model.is_empty()).then(|| remote_host(self.base_url().unwrap_or_default()))
    }

    pub(super) fn is_local(&self) -> bool {
        matches!(self.provider, Provider::Ollama | Provider::LlamaCpp)
    }

    fn body(&self, system: &str, message: &str, schema: &Value) -> Value {
        let system = if self.output == Output::Schema {
            system.to_owned()
        } else {
            format!("{system}\nThe JSON must fit this schema: {schema}")
        };
        let (system_turn, user_turn) =
            (json!({"role": "system", "content": system}), json!({"role": "user", "content": message}));
        let mut body = match self.provider {
            Provider::Anthropic => json!({"system": system, "messages": [user_turn], "max_tokens": HOSTED_TOKENS}),
            Provider::OpenAi => json!({"max_completion_tokens": HOSTED_TOKENS}),
            Provider::Ollama => json!({"max_tokens": LOCAL_TOKENS, "temperature": 0, "reasoning_effort": "none"}),
            Provider::LlamaCpp => {
                json!({"max_tokens": LOCAL_TOKENS, "temperature": 0, "chat_template_kwargs": {"enable_thinking": false}})
            }
            Provider::Gemini => json!({"max_tokens": HOSTED_TOKENS}),
            Provider::OpenRouter => {
                json!({"max_tokens": HOSTED_TOKENS, "provider": {"require_parameters": true, "data_collection": "deny"}})
            }
        };
        body["model"] = self.model.as_str().into();
        match (self.provider, self.output) {
            (Provider::Anthropic, Output::Schema) => {
                body["output_config"] = json!({"format": {"type": "json_schema", "schema": schema}})
            }
            (Provider::Anthropic, _) | (_, Output::Prompt) => {}
            (_, Output::Schema) => {
                body["response_format"] =
                    json!({"type": "json_schema", "json_schema": {"name": "advice", "strict": true, "schema": schema}})
            }
            (_, Output::Json) => body["response_format"] = json!({"type": "json_object"}),
        }
        if self.provider != Provider::Anthropic {
            body["messages"] = json!([system_turn, user_turn]);
        }
        body
    }

    pub(super) fn request(
        &self,
        client: &Client,
        system: &str,
        message: &str,
        schema: &Value,
    ) -> Result<RequestBuilder, Failure> {
        let (base, key) = (
            self.base_url().map_err(|_| Failure::Unreachable)?,
            self.api_key.as_ref().map(ExposeSecret::expose_secret),
        );
        let request = match (self.provider, key) {
            (Provider::Anthropic, _) => {
                let request = client.post(format!("{}/v1/messages", base.trim_end_matches("/v1")));
                request.header("anthropic-version", "2023-06-01").header("x-api-key", key.unwrap_or_default())
            }
            (_, Some(key)) => client.post(format!("{base}/chat/completions")).bearer_auth(key),
            (_, None) => client.post(format!("{base}/chat/completions")),
        };
        Ok(request.json(&self.body(system, message, schema)))
    }

    /// The text of a finished answer.
    pub(super) fn content<'a>(&self, body: &'a Value) -> Result<&'a str, Failure> {
        let choice = &body["choices"][0];
        let (reason, text) = match self.provider {
            Provider::Anthropic => {
                let block =
                    body["content"].as_array().and_then(|blocks| blocks.iter().find(|block| block["type"] == "text"));
                (
                    body["stop_reason"]
                        .as_str()
                        .map(|reason| if matches!(reason, "end_turn" | "refusal") { reason } else { "length" }),
                    block.map(|block| &block["text"]),
                )
            }
            _ if choice["message"]["refusal"].as_str().is_some_and(|refusal| !refusal.is_empty()) => {
                (Some("refusal"), None)
            }
            _ => (choice["finish_reason"].as_str(), Some(&choice["message"]["content"])),
        };
        match reason {
            Some("refusal" | "content_filter") => Err(Failure::Declined),
            Some("length") => Err(Failure::Unusable),
            _ => text.and_then(Value::as_str).ok_or(Failure::Unusable),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(provider: &str) -> Options {
        let options = json!({"model": "m", "provider": provider, "base_url": "", "output": "schema", "timeout_seconds": 1, "calls_a_day": 1});
        serde_json::from_value(options).unwrap()
    }

    #[test]
    fn each_provider_gets_only_the_fields_that_it_takes() {
        let cases = [
            ("openai", "max_completion_tokens model response_format messages", "api.openai.com"),
            ("anthropic", "system messages max_tokens model output_config", "api.anthropic.com"),
            ("ollama", "max_tokens temperature reasoning_effort model response_format messages", ""),
            ("llamacpp", "max_tokens temperature chat_template_kwargs model response_format messages", ""),
            ("gemini", "max_tokens model response_format messages", "generativelanguage.googleapis.com"),
            ("openrouter", "max_tokens provider model response_format messages", "openrouter.ai"),
        ];
        for (provider, fields, host) in cases {
            let body = options(provider).body("s", "u", &json!({}));
            assert_eq!(body.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" "), fields);
            assert_eq!(options(provider).host().unwrap(), host);
        }
    }

    #[test]
    fn only_a_finished_answer_is_read() {
        let claude =
            |reason| json!({"stop_reason": reason, "content": [{"type": "thinking"}, {"type": "text", "text": "{}"}]});
        assert_eq!(options("anthropic").content(&claude("end_turn")), Ok("{}"));
        assert_eq!(options("anthropic").content(&claude("schema_enforcement_failed")), Err(Failure::Unusable));
        assert_eq!(
            options("openai").content(&json!({"choices": [{"message": {"refusal": "no"}}]})),
            Err(Failure::Declined)
        );
        assert_eq!(
            options("ollama").content(&json!({"choices": [{"finish_reason": "length", "message": {"content": "{}"}}]})),
            Err(Failure::Unusable)
        );
    }
}
