//! `lotse chat`, for people and for scripts.

use std::{
    io::{BufRead, IsTerminal, Read, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result};
use itertools::Itertools;
use rustyline::{DefaultEditor, error::ReadlineError};
use serde_json::json;

use super::wiring;
use crate::{
    channels::terminal,
    engine::View,
    language::Language,
    message::{Channel, Content, Incoming, Reply},
    runtime::{Handle, Opened, Parts, Running, control, open_store},
    settings::{Settings, Source, load_world},
};

/// Far more than any message may have. The rest of a longer line is skipped unread.
const LONGEST_LINE: u64 = 16 << 20;

struct Chat {
    handle: Handle,
    data_dir: PathBuf,
    user: String,
    banner: String,
    /// For each language, the word before the path of a saved file.
    saved: [String; 2],
}

pub async fn run(source: &Source, settings: Settings, user: String, json: bool) -> Result<()> {
    let (loaded, store) = (load_world(&settings)?, open_store(&settings.data_dir, &settings.shelf())?);
    let both = |key: &str| Language::ALL.map(|language| loaded.world.wording.of(language).plain(key));
    let (banner, saved) = (both("chat-banner").iter().dedup().join("\n"), both("chat-saved"));
    let mut running = Running::start(Parts::new(
        source.clone(),
        &settings,
        loaded,
        Opened::new(store, &settings)?,
        wiring::mail_only(&settings)?,
    ))?;
    control::serve(&settings.data_dir, running.handle.clone());
    let chat = Chat { handle: running.handle.clone(), data_dir: settings.data_dir, user, banner, saved };
    let talked = tokio::task::spawn_blocking(move || if json { chat.with_script() } else { chat.with_person() }).await;
    running.handle.stop();
    running.ended().await.and(talked?)
}

impl Chat {
    fn ask(&self, message: Incoming) -> Result<(Vec<Reply>, View)> {
        Ok(self.handle.ask(message).blocking_recv()?)
    }

    fn save(&self, user: &str, reply: &Reply) -> Result<Vec<PathBuf>> {
        let reply = crate::documents::invoice::drawn(reply.clone())
            .context("a bill cannot be drawn; check `qr-bill-titles` in your wording")?;
        terminal::save_files(&self.data_dir, user, &reply)
            .context("a file cannot be saved in `data_dir`; free some space")
    }

    fn with_script(&self) -> Result<()> {
        let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
        loop {
            let mut line = Vec::new();
            match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 {
                0 => return Ok(()),
                LONGEST_LINE if !line.ends_with(b"\n") => drop(input.skip_until(b'\n')?),
                _ if line.trim_ascii().is_empty() => continue,
                _ => {}
            }
            let record =
                match terminal::from_json(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line), &self.user) {
                    Ok(message) => self.record(message)?,
                    Err(_) if line.len() as u64 == LONGEST_LINE => json!({"error": "a line may have at most 16 MB"}),
                    Err(error) => json!({"error": error}),
                };
            writeln!(output, "{record}")?;
            output.flush()?;
        }
    }

    fn record(&self, message: Incoming) -> Result<serde_json::Value> {
        let user = message.user.id.clone();
        let (replies, view) = self.ask(message)?;
        let files: Vec<PathBuf> = replies.iter().map(|reply| self.save(&user, reply)).flatten_ok().try_collect()?;
        let reply = replies
            .iter()
            .map(|reply| terminal::with_commands(reply, Channel::Terminal).plain())
            .filter(|text| !text.is_empty())
            .join("\n\n");
        let View { language, flow, step, slots, choices, done, result } = view;
        Ok(json!({"user": user, "reply": reply, "language": language, "flow": flow, "step": step, "slots": slots,
                  "choices": choices, "done": done, "files": files, "result": result}))
    }

    fn with_person(&self) -> Result<()> {
        let (mut editor, mut output) = (DefaultEditor::new()?, std::io::stdout());
        let styled = output.is_terminal() && std::env::var_os("NO_COLOR").is_none();
        writeln!(output, "{}\n", self.banner)?;
        loop {
            let line = match editor.readline("> ") {
                Ok(line) if line.trim().is_empty() => continue,
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
                line => line?,
            };
            editor.add_history_entry(&line)?;
            let spinner = indicatif::ProgressBar::new_spinner();
            spinner.enable_steady_tick(Duration::from_millis(120));
            let answer = self.ask(terminal::incoming(&self.user, Content::Text(line)));
            spinner.finish_and_clear();
            let (replies, view) = answer?;
            for reply in replies {
                let mut text = terminal::with_numbered_choices(&reply, Channel::Terminal);
                let paths = self.save(&self.user, &reply)?;
                text.paragraph(
                    paths
                        .iter()
                        .map(|path| format!("{} {}", self.saved[view.language as usize], path.display()))
                        .join("\n"),
                );
                writeln!(output, "\n{}", if styled { text.ansi() } else { text.plain() })?;
            }
            writeln!(output)?;
        }
    }
}
