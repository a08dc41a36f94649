//! The command line: arguments and wiring.

mod bring;
mod chat;
mod check;
mod data;
mod explain;
mod init;
mod planning;
mod serve;
mod show;
mod wiring;

use std::{
    io::{IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};
use nix::sys::stat::{Mode, umask};
use tracing_subscriber::{EnvFilter, filter::filter_fn, prelude::*};

use crate::{
    documents::export::Format,
    settings::{LogFormat, Source},
    travel::Point,
};

/// A Telegram and Matrix chatbot that takes playgroup registrations and plans trips.
#[derive(Parser)]
#[command(name = "lotse", version)]
struct Arguments {
    /// The settings file [default: lotse.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Work on a store apart from the real one, where the user `office` is the admin and nobody else is written to
    #[arg(long, global = true)]
    practice: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Talk to the bot in the terminal; needs no token, key, file or network
    Chat {
        /// Who is talking; each user has a conversation of their own
        #[arg(long, value_name = "ID", default_value = "me")]
        user: String,
        /// One JSON line in, one JSON line out
        #[arg(long)]
        json: bool,
    },
    /// Show how a message is read, and what would be done with it; stores nothing and calls no service
    Explain {
        text: String,
        /// A message that comes before it; give one for each, in order
        #[arg(long, value_name = "TEXT")]
        after: Vec<String>,
    },
    /// Run every configured channel until SIGTERM or SIGINT
    Serve,
    /// Ask for your playgroup's facts and the channels, and set up a folder with files to edit
    Init {
        dir: PathBuf,
        /// Ask nothing, and write the sample playgroup
        #[arg(long)]
        defaults: bool,
    },
    /// Print a built-in file to copy from, or list them all
    Show { name: Option<String> },
    /// Validate the settings and files, try each configured service, and say how to mend what is wrong
    Check {
        /// Send a test notice to each admin target
        #[arg(long)]
        notify: bool,
    },
    /// Read families from a spreadsheet, CSV or XLSX; with one bad row, nothing is imported
    Import {
        file: PathBuf,
        /// Only show what it would do
        #[arg(long)]
        dry_run: bool,
    },
    /// Book the payments of a bank's file, camt.053 or camt.054
    Payments {
        file: PathBuf,
        /// Only show what it would do
        #[arg(long)]
        dry_run: bool,
        /// Print the credits as JSON
        #[arg(long)]
        json: bool,
    },
    /// Write out all registrations, or all bills
    Export {
        /// The bills instead of the registrations
        #[arg(long)]
        bills: bool,
        /// [default: by the name of the output, else json]
        #[arg(long, value_enum)]
        format: Option<Format>,
        /// [default: standard output]
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Write the whole store to a file
    Backup { file: PathBuf },
    /// Fill the store from a backup
    Restore {
        file: PathBuf,
        /// Replace the data that is there
        #[arg(long)]
        force: bool,
    },
    /// Turn a task list into a schedule, as JSON
    Plan {
        file: PathBuf,
        /// Where the day starts
        #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true, value_parser = planning::point)]
        from: Option<Point>,
        /// Print the schedule in words
        #[arg(long)]
        text: bool,
    },
    /// Run the optimiser on a problem
    Solve(planning::Solve),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process was given.
pub fn run() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    map_large_blocks();
    // Two TLS providers are linked in, and rustls will not choose.
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    // The libraries' own files hold children's health notes and encryption keys too.
    umask(Mode::S_IRWXG | Mode::S_IRWXO);
    // A panic's message may quote what a user wrote.
    std::panic::set_hook(Box::new(|panic| match panic.location() {
        Some(location) if cfg!(debug_assertions) => {
            tracing::error!("a fault at {location}: {}", panic.payload_as_str().unwrap_or_default())
        }
        location => tracing::error!("a fault at {}", location.map_or_else(String::new, ToString::to_string)),
    }));
    match dispatch(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads our output has seen enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "lotse: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// glibc raises this limit by itself, and sled's short-lived buffers then leave megabytes of holes in the heap.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn map_large_blocks() {
    // SAFETY: it takes two numbers, and no other thread runs yet.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10) };
}

fn dispatch(Arguments { config, practice, command }: Arguments) -> Result<()> {
    let is_live = matches!(command, Command::Serve | Command::Check { .. });
    ensure!(!(practice && is_live), "--practice reaches no channel; try `lotse chat --practice`");
    let source = Source::of_process(config);
    let source = if practice { source.for_practice()? } else { source };
    let load = |level: &str| source.load().inspect(|settings| start_logging(settings.log_format, level));
    match command {
        Command::Chat { user, json } => block_on(chat::run(&source, load("warn")?, user, json)),
        Command::Explain { text, after } => block_on(explain::run(load("warn")?, &text, &after)),
        Command::Serve => block_on(serve::run(&source, load("info")?)),
        Command::Init { dir, defaults } => init::run(&dir, defaults),
        Command::Show { name } => show::run(name.as_deref()),
        Command::Check { notify } => block_on(check::run(load("off")?, notify)),
        Command::Import { file, dry_run } => {
            block_on(bring::run(&source, load("warn")?, &file, bring::Wanted::Families, dry_run))
        }
        Command::Payments { file, dry_run, json } => {
            block_on(bring::run(&source, load("warn")?, &file, bring::Wanted::Payments { as_json: json }, dry_run))
        }
        Command::Export { bills, format, output } => data::export(&load("warn")?, bills, format, output.as_deref()),
        Command::Backup { file } => data::backup(&load("warn")?, &file),
        Command::Restore { file, force } => data::restore(&load("warn")?, &file, force),
        Command::Plan { file, from, text } => block_on(planning::plan(load("warn")?, &file, from, text)),
        Command::Solve(solve) => planning::solve(&solve),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lotse", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}

/// One thread serves all connections; what computes or blocks has threads of its own.
fn block_on(work: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(64)
        .build()
        .context("no threads could be started")?;
    let outcome = runtime.block_on(work);
    // A job that is still computing is stored, and is done again at the next start.
    runtime.shutdown_background();
    outcome
}

fn start_logging(format: LogFormat, level: &str) {
    let level = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(level));
    // The libraries log what users wrote, so no level lets them through.
    let logs = tracing_subscriber::registry().with(filter_fn(|event| event.target().starts_with("lotse"))).with(level);
    let layer =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false).log_internal_errors(false);
    match format {
        LogFormat::Json => logs.with(layer.json()).init(),
        LogFormat::Text => logs.with(layer.with_ansi(std::io::stderr().is_terminal())).init(),
    }
}
