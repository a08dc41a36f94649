//! Plays the files in `tests/conversations`. Their README explains the format.

use std::path::Path;

use regex::Regex;
use serde_json::{Value, json};

use crate::install::{Chat, Install, REGISTRATION, ROOT, files};

const GERMAN: [&str; 8] = [
    "Ich möchte mein Kind anmelden",
    "Mia Muster",
    "14.03.2023",
    "drinnen am Montag",
    "keine",
    REGISTRATION[5],
    REGISTRATION[6],
    "ja",
];

/// `#` at the end of a path counts.
fn lookup(turn: &Value, path: &str) -> Value {
    let at = |path: &str| turn.pointer(&format!("/{path}")).cloned().unwrap_or_default();
    path.strip_suffix("/#").map_or_else(|| at(path), |list| at(list).as_array().map_or(0, Vec::len).into())
}

fn reach(chat: &mut Chat, user: &str, target: &str) -> Value {
    let (step, script) = target.strip_suffix(" de").map_or((target, REGISTRATION), |step| (step, GERMAN));
    script
        .iter()
        .map(|line| chat.say(user, line))
        .find(|turn| turn["step"] == step)
        .unwrap_or_else(|| panic!("no step {step}"))
}

fn play(file: &Path) -> Vec<String> {
    let (install, formal) = (Install::new(), Regex::new(r"[a-zäöü,] (Sie|Ihnen|Ihre?[mnrs]?)\b|ß|\{ ?\$").unwrap());
    let (mut chat, mut user, mut turn, mut faults) = (install.chat(), String::new(), Value::Null, Vec::new());
    for (number, line) in (1..).zip(std::fs::read_to_string(file).unwrap().lines()) {
        let (sign, rest) = line.split_once(' ').unwrap_or_default();
        match sign {
            "#" => user = format!("user{number}"),
            "as" => user = rest.into(),
            "at" => turn = reach(&mut chat, &user, rest),
            "in" => {
                turn =
                    chat.send(&json!({"user": user, "location": {"lat": 47.1392, "lon": 9.5215}}).to_string()).unwrap()
            }
            ">" => turn = chat.say(&user, &rest.replace("\\n", "\n")),
            _ => {}
        }
        let reply = turn["reply"].as_str().unwrap_or_default();
        let fault = match (sign, rest.split_once(' ')) {
            (">", _) if reply.is_empty() || formal.is_match(reply) => Some(reply.to_owned()),
            ("<" | "!", _) if reply.contains(rest) != (sign == "<") => Some(reply.to_owned()),
            ("=", Some((path, wanted))) => Some(lookup(&turn, path))
                .filter(|got| *got != serde_json::from_str(wanted).unwrap_or_else(|_| json!(wanted)))
                .map(|got| got.to_string()),
            ("" | "#" | "as" | "at" | "in" | ">" | "<" | "!", _) => None,
            _ => Some("no such kind of line".into()),
        };
        faults.extend(fault.map(|got| {
            format!(
                "{}:{number}: {line}\n    got {:?}",
                file.file_name().unwrap().display(),
                got.chars().take(300).collect::<String>()
            )
        }));
    }
    faults.extend(Some(install.log()).filter(|log| !log.is_empty()));
    faults
}

#[test]
fn each_conversation_goes_as_written() {
    let scripts: Vec<_> = files(&Path::new(ROOT).join("tests/conversations"))
        .into_iter()
        .filter(|file| file.extension().is_some_and(|own| own == "txt"))
        .collect();
    let faults: Vec<String> = scripts.iter().flat_map(|file| play(file)).collect();
    assert!(!scripts.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}
