//! `lotse init`: a few questions, then a folder of files to edit. It never overwrites one.

mod playgroup;

use std::{io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use rustyline::DefaultEditor;
use toml::Value;

use crate::{
    language::{Language, contact::Email},
    message::{Address, UserId},
    playgroup::knowledge::for_any_playgroup,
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
    /// None for the sample.
    playgroup: Option<String>,
    has_playgroup: bool,
}

fn mail(text: &str) -> Result<(), String> {
    Email::parse(text).map(drop).ok_or_else(|| "That is no mail address.".to_owned())
}

/// Where an operator's own messages go. It overrides none.
fn wording_file(language: &str) -> String {
    format!(
        "# Your own words for single messages. All others stay built in, and improve with each release.\n\
         # `lotse show` lists the built-in files, and `lotse show locales/{language}/conversation.ftl` prints one.\n\
         # Copy a message from there to here, and change what follows its `=`.\n"
    )
}

impl Interview {
    fn files(self) -> Vec<(String, String)> {
        let prompts = files::all_built_in().filter(|(name, _)| name.starts_with("prompts/"));
        let mut all: Vec<_> = prompts.map(|(name, text)| (name, text.to_owned())).collect();
        for language in Language::ALL.map(Language::code) {
            all.push((format!("locales/{language}/wording.ftl"), wording_file(language)));
            let name = format!("knowledge/{language}.md");
            let sample = files::built_in(&name);
            let text = if self.playgroup.is_some() { for_any_playgroup(sample) } else { sample.into() };
            all.extend(self.has_playgroup.then_some((name, text)));
        }
        let playgroup = self.playgroup.unwrap_or_else(|| files::built_in("playgroup.toml").into());
        all.extend(self.has_playgroup.then(|| ("playgroup.toml".into(), playgroup)));
        // The settings come last, so that a set-up that was cut off can be run again.
        all.push(("lotse.toml".into(), self.settings.0));
        all
    }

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
        writeln!(
            std::io::stdout(),
            "Enter skips a question, unless the answer is needed. Everything can be changed later, in the files."
        )?;
        let purpose = self
            .ask("What is the bot for: playgroup, travel or both? [both]", one_of(&["playgroup", "travel", "both"]))?;
        match purpose.as_str() {
            "playgroup" => self.settings.set("", "flows", vec!["registration"]),
            "travel" => self.settings.set("", "flows", vec!["itinerary", "schedule", "research"]),
            _ => {}
        }
        self.has_playgroup = purpose != "travel";
        if self.has_playgroup {
            self.playgroup = self.ask_for_playgroup()?;
        }
        let language =
            self.ask("Should it write in one language only, de or en? [both]", one_of(&["de", "en", "both"]))?;
        if Language::from_code(&language).is_some() {
            self.settings.set("", "only_language", &*language);
            self.settings.set("admin", "language", language);
        }
        let token =
            |text: &str| text.contains(':').then_some(()).ok_or_else(|| "A token looks like 123456:ABC….".to_owned());
        self.setting("telegram", "token", "The Telegram token (write /newbot to @BotFather to get one):", token)?;
        if self.setting("matrix", "homeserver", "The Matrix homeserver, such as https://matrix.example.org:", url)? {
            self.setting("matrix", "user", "The bot's Matrix user, such as @lotse:example.org:", any)?;
            self.setting("matrix", "password", "Its password:", any)?;
        }
        if self.has_playgroup {
            let later = "such as telegram:900 (skip it for now; the running bot answers /id with it):";
            self.list::<Address>("notify", &format!("Where notices go, {later}"))?;
            self.list::<UserId>("users", &format!("Who may give admin commands, {later}"))?;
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
    let settings = Sheet(files::built_in("settings.toml").to_owned());
    let mut interview = Interview { editor: DefaultEditor::new()?, settings, playgroup: None, has_playgroup: true };
    if !defaults {
        interview.hold()?;
    }
    let what = match (interview.has_playgroup, &interview.playgroup) {
        (false, _) => "",
        (true, None) => " The playgroup in playgroup.toml and knowledge/ is the sample.",
        (true, Some(_)) => " Holidays and notice go into playgroup.toml, and further answers into knowledge/.",
    };
    for (name, text) in interview.files() {
        let path = dir.join(name);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| if path.exists() { Ok(()) } else { std::fs::write(&path, text) });
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(writeln!(
        std::io::stdout(),
        "\nThe files are in {0}.{what} Next:\n  cd {0}\n  lotse chat --practice\n  lotse check\n  lotse serve",
        dir.display()
    )?)
}
