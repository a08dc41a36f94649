//! From a Matrix event to our message.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use crate::message::{Content, Upload, Voice, parse_geo_uri};

/// What an event says, apart from who sent it and where.
#[derive(Debug)]
pub(super) struct Said {
    pub content: Content,
    /// For an edit, the event that it changes.
    pub replaces: Option<String>,
    pub thread: Option<String>,
    pub mentions_us: bool,
    /// The event that it is a reply to. In a thread, unless it names another, that is the thread's first.
    pub quoted: Option<String>,
}

/// Element writes a mention as a Markdown link.
fn without_links_to(own_id: &str, body: &str) -> String {
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\[[^\]\n]*\]\(https://matrix\.to/#/([^)?\s]+)[^)\s]*\)").expect("it is valid"));
    let plain = |link: &Captures<'_>| {
        let is_ours = link[1].replace("%40", "@").replace("%3A", ":") == own_id;
        if is_ours { own_id.to_owned() } else { link[0].to_owned() }
    };
    LINK.replace_all(body, plain).into_owned()
}

/// The text without a name that addresses the bot. Unless it `is_mention`, it must stand first, before a colon or comma.
fn without_name(body: &str, name: &str, is_mention: bool) -> Option<String> {
    let lower = body.to_ascii_lowercase();
    lower.match_indices(&name.to_ascii_lowercase()).find_map(|(at, _)| {
        let (before, after) = (&body[..at], &body[at + name.len()..]);
        let is_whole = !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        let is_address = is_mention || before == "@" || (at == 0 && after.starts_with([':', ',']));
        let (before, after) = (before.trim_end_matches(['@', ' ']), after.trim_start_matches([':', ',', ' ']));
        (is_whole && is_address && !name.is_empty()).then(|| format!("{before} {after}").trim().to_owned())
    })
}

/// Nothing for a notice, which must never be answered, or for a redacted event.
pub(super) fn said(outer: &Value, own_id: &str, own_names: &[&str]) -> Option<Said> {
    let relation = &outer["m.relates_to"];
    let related =
        |kind: &str| relation["event_id"].as_str().filter(|_| relation["rel_type"] == kind).map(str::to_owned);
    let (replaces, thread) = (related("m.replace"), related("m.thread"));
    let content = if replaces.is_some() { &outer["m.new_content"] } else { outer };
    let mut body = content["body"].as_str()?;
    let mut mentions_us =
        content["m.mentions"]["user_ids"].as_array().is_some_and(|users| users.iter().any(|user| user == own_id));
    // Older clients quote what they answer, and our own question would be read as the answer.
    if relation["m.in_reply_to"].is_object() {
        mentions_us |= body.starts_with(&format!("> <{own_id}>"));
        while body.starts_with('>') {
            body = body.split_once('\n').map_or("", |(_, rest)| rest);
        }
    }
    let body = without_links_to(own_id, body.trim());
    let rest = without_name(&body, own_id, true)
        .or_else(|| own_names.iter().find_map(|name| without_name(&body, name, mentions_us)));
    mentions_us |= rest.is_some();
    let body = rest.as_deref().unwrap_or(&body);
    let info = &content["info"];
    // A body that is not the file's name is a caption.
    let caption = content["filename"].as_str().is_some_and(|name| name != body).then(|| body.to_owned());
    let content = match (content["msgtype"].as_str()?, &replaces) {
        ("m.text" | "m.emote", Some(_)) => Content::Edit(body.to_owned()),
        ("m.text" | "m.emote", None) => Content::Text(body.to_owned()),
        ("m.notice" | "m.key.verification.request", _) | (_, Some(_)) => return None,
        ("m.location", _) => content["geo_uri"]
            .as_str()
            .and_then(parse_geo_uri)
            .map_or(Content::Unreadable, |(lat, lon)| Content::Location { lat, lon }),
        ("m.audio", _) => Content::Voice(Voice {
            bytes: info["size"].as_u64(),
            source: content.to_string(),
            seconds: u32::try_from(info["duration"].as_u64().unwrap_or(0) / 1000).unwrap_or(u32::MAX),
            mime: info["mimetype"].as_str().unwrap_or("audio/ogg").to_owned(),
        }),
        ("m.file", _) => Content::File(Upload { source: content.to_string(), bytes: info["size"].as_u64(), caption }),
        _ => caption.map_or(Content::Unreadable, Content::Caption),
    };
    let named = relation["m.in_reply_to"]["event_id"].as_str().filter(|_| relation["is_falling_back"] != true);
    let quoted = named.map(str::to_owned).or_else(|| thread.clone());
    Some(Said { content, replaces, thread, mentions_us, quoted })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(content: Value) -> String {
        said(&content, "@lotse:x", &["Lotse"]).map_or("nothing".into(), |said| {
            format!("{:?} {:?} {:?} {}", said.content, said.replaces, said.thread, said.mentions_us)
        })
    }

    #[test]
    fn quotes_names_and_fallbacks_are_no_part_of_the_text() {
        let reply = json!({"msgtype": "m.text", "body": "> <@lotse:x> Name?\n> more\n\nMia", "m.relates_to": {"m.in_reply_to": {"event_id": "$q"}}});
        assert_eq!(read(reply), r#"Text("Mia") None None true"#);
        assert_eq!(
            read(
                json!({"msgtype": "m.text", "body": "lotse: hi", "m.relates_to": {"rel_type": "m.thread", "event_id": "$t"}})
            ),
            r#"Text("hi") None Some("$t") true"#
        );
        assert_eq!(read(json!({"msgtype": "m.text", "body": "Lotsenweg 3"})), r#"Text("Lotsenweg 3") None None false"#);
        let edit = json!({"msgtype": "m.text", "body": "* new", "m.new_content": {"msgtype": "m.text", "body": "new"}, "m.relates_to": {"rel_type": "m.replace", "event_id": "$e"}});
        assert_eq!(read(edit), r#"Edit("new") Some("$e") None false"#);
    }

    #[test]
    fn a_mention_is_taken_out_in_whichever_way_it_is_written() {
        for body in [
            "[Lotse](https://matrix.to/#/@lotse:x): Mia Muster",
            "[The Bot](https://matrix.to/#/%40lotse%3Ax?via=x) Mia Muster",
            "Lotse Mia Muster",
            "@Lotse Mia Muster",
            "Mia Muster Lotse",
        ] {
            let content = json!({"msgtype": "m.text", "body": body, "m.mentions": {"user_ids": ["@lotse:x"]}});
            assert_eq!(read(content), r#"Text("Mia Muster") None None true"#, "{body}");
        }
        assert_eq!(read(json!({"msgtype": "m.text", "body": "ask Lotse"})), r#"Text("ask Lotse") None None false"#);
    }

    #[test]
    fn notices_are_never_answered_and_locations_are_checked() {
        assert_eq!(read(json!({"msgtype": "m.notice", "body": "hi"})), "nothing");
        assert_eq!(
            read(json!({"msgtype": "m.location", "body": "", "geo_uri": "geo:47.1,9.5,400;u=20"})),
            "Location { lat: 47.1, lon: 9.5 } None None false"
        );
        assert_eq!(
            read(json!({"msgtype": "m.location", "body": "", "geo_uri": "geo:147,9"})),
            "Unreadable None None false"
        );
    }
}
