//! `lotse init`: a few questions, then a folder of files to edit. It never overwrites one.

use std::{io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use rustyline::DefaultEditor;
use toml::Value;

use crate::{
    language::contact::Email,
    message::{Address, UserId},
    settings::files,
};

/// A TOML file whose values are changed in place, so that its comments stay.
struct Sheet(String);

impl Sheet {
    fn set(&mut self, section: &str, key: &str, value: impl Into<Value>) {
        let from =
            if section.is_empty() { 0 } else { self.0.find(&format!("\n[{section}]\n")).expect("a built-in section") };
        let start = from + self.0[from..].find(&format!("\n{key} = ")).expect("a built-in key") + key.len() + 4;
        let line = self.0[start..].lines().next().unwrap_or_default();
        self.0.replace_range(
            start..start + line.split(" #").next().unwrap_or(line).trim_end().len(),
            &value.into().to_string(),
        );
    }
}

struct Interview {
    editor: DefaultEditor,
    settings: Sheet,
    playgroup: Sheet,
}

impl Interview {
    /// Asks until the answer is empty or passes.
    fn ask(&mut self, question: &str, check: impl Fn(&str) -> Result<(), String>) -> Result<String> {
        loop {
            writeln!(std::io::stdout(), "\n{question}")?;
            let answer = self
                .editor
                .readline("> ")
                .ok()
                .context("the set-up was left, and nothing was written; --defaults asks nothing")?;
            match check(answer.trim()) {
                Err(error) if !answer.trim().is_empty() => writeln!(std::io::stdout(), "{error}")?,
                _ => return Ok(answer.trim().to_owned()),
            }
        }
    }

    /// True if there was an answer.
    fn setting(
        &mut self,
        section: &str,
        key: &str,
        question: &str,
        check: impl Fn(&str) -> Result<(), String>,
    ) -> Result<bool> {
        let answer = self.ask(question, check)?;
        Ok((!answer.is_empty()).then(|| self.settings.set(section, key, answer)).is_some())
    }

    fn list<T: std::str::FromStr<Err = String>>(&mut self, key: &str, question: &str) -> Result<()> {
        let items = |text: &str| {
            text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect::<Vec<_>>()
        };
        let answer = self.ask(question, |text| items(text).iter().try_for_each(|item| item.parse::<T>().map(drop)))?;
        self.settings.set("admin", key, items(&answer));
        Ok(())
    }

    fn hold(&mut self) -> Result<()> {
        let any = |_: &str| Ok(());
        let one_of = |words: &'static [&str]| {
            move |text: &str| {
                words.contains(&text).then_some(()).ok_or_else(|| format!("Write one of: {}.", words.join(", ")))
            }
        };
        let url = |text: &str| {
            url::Url::parse(text).map(drop).map_err(|_| "Write the whole address, with https://.".to_owned())
        };
        let mail = |text: &str| Email::parse(text).map(drop).ok_or_else(|| "That is no mail address.".to_owned());
        writeln!(std::io::stdout(), "Enter skips a question. Everything can be changed later, in the files.")?;
        let purpose = self
            .ask("What is the bot for: playgroup, travel or both? [both]", one_of(&["playgroup", "travel", "both"]))?;
        match purpose.as_str() {
            "playgroup" => self.settings.set("", "flows", vec!["registration"]),
            "travel" => self.settings.set("", "flows", vec!["itinerary", "schedule", "research"]),
            _ => {}
        }
        let token =
            |text: &str| text.contains(':').then_some(()).ok_or_else(|| "A token looks like 123456:ABC….".to_owned());
        self.setting("telegram", "token", "The Telegram token (write /newbot to @BotFather to get one):", token)?;
        if self.setting("matrix", "homeserver", "The Matrix homeserver, such as https://matrix.example.org:", url)? {
            self.setting("matrix", "user", "The bot's Matrix user, such as @lotse:example.org:", any)?;
            self.setting("matrix", "password", "Its password:", any)?;
        }
        if purpose != "travel" {
            self.list::<Address>("notify", "Where notices go, such as telegram:900 (the bot answers /id with it):")?;
            self.list::<UserId>("users", "Who may give admin commands, such as telegram:900:")?;
            for (key, question) in [
                ("name", "The name of the parents' contact person:"),
                ("phone", "Their phone number:"),
                ("email", "Their mail address:"),
            ] {
                let answer = self.ask(question, |text| if key == "email" { mail(text) } else { Ok(()) })?;
                if !answer.is_empty() {
                    self.playgroup.set("administration", key, answer);
                }
            }
        }
        if purpose != "playgroup" {
            self.setting(
                "travel",
                "contact",
                "Your mail address, which the public travel services ask for (without it none is called):",
                mail,
            )?;
        }
        if self.setting(
            "llm",
            "model",
            "The name of a language model, if you want one (the bot works without):",
            any,
        )? {
            const PROVIDERS: &[&str] = &["openai", "anthropic", "ollama", "llamacpp", "gemini", "openrouter"];
            self.setting(
                "llm",
                "provider",
                &format!("Its provider: {} [openai]", PROVIDERS.join(", ")),
                one_of(PROVIDERS),
            )?;
            self.setting("llm", "api_key", "Its API key:", any)?;
        }
        Ok(())
    }
}

pub fn run(dir: &Path, defaults: bool) -> Result<()> {
    let settings_file = dir.join("lotse.toml");
    ensure!(!settings_file.exists(), "{} is there already; edit it, or name another folder", settings_file.display());
    let sheet = |name| Sheet(files::built_in(name).to_owned());
    let mut interview = Interview {
        editor: DefaultEditor::new()?,
        settings: sheet("settings.toml"),
        playgroup: sheet("playgroup.toml"),
    };
    if !defaults {
        interview.hold()?;
    }
    let copies = files::all_built_in()
        .filter(|(name, _)| name.ends_with(".md") || name.ends_with(".ftl"))
        .map(|(name, text)| (name, text.to_owned()));
    // The settings come last, so that a set-up that was cut off can be run again.
    for (name, text) in
        copies.chain([("playgroup.toml".into(), interview.playgroup.0), ("lotse.toml".into(), interview.settings.0)])
    {
        let path = dir.join(name);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| if path.exists() { Ok(()) } else { std::fs::write(&path, text) });
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(writeln!(
        std::io::stdout(),
        "\nThe files are in {0}. Edit playgroup.toml and knowledge/ there, then:\n  cd {0}\n  lotse check\n  lotse serve",
        dir.display()
    )?)
}
