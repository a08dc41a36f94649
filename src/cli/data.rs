//! `lotse export`, `backup` and `restore`.

use std::{
    io::{IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::{
    documents::export::{self, Format},
    playgroup::Office,
    runtime::{Clock, REGISTRATIONS, SCHEMA, books, control},
    settings::{Settings, Source, files, fingerprint, load_world},
    store::{Backup, SET_ASIDE, Store, write_private},
};

const LARGEST_BACKUP_MEGABYTES: u64 = 2048;

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_private(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// A backup, a file that Lotse is set up with, or a part of the store.
fn is_precious(path: &Path, settings: &Settings) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    let edited = fingerprint(&Source::default(), settings.config_dir.as_deref()).into_iter().map(|(file, _)| file);
    let stored = ["store", "matrix", "numbers.json"].map(|name| settings.data_dir.join(name));
    let mut own = settings.own_files.iter().cloned().chain(edited).chain(stored);
    Backup::is_at(&path)
        || path.extension().is_some_and(|extension| extension == "toml")
        || own.any(|own| own.canonicalize().is_ok_and(|own| path.starts_with(own)))
}

pub fn export(settings: &Settings, of_bills: bool, format: Option<Format>, output: Option<&Path>) -> Result<()> {
    let by_name = || Format::from_str(output?.extension()?.to_str()?, true).ok();
    let format = format.or_else(by_name).unwrap_or(Format::Json);
    ensure!(
        format != Format::Xlsx || output.is_some() || !std::io::stdout().is_terminal(),
        "XLSX is not for reading here; add --output registrations.xlsx"
    );
    if let Some(path) = output {
        ensure!(
            !is_precious(path, settings),
            "{} is a backup or one of Lotse's own files; choose another name",
            path.display()
        );
    }
    let (world, mut office) = (load_world(settings)?.world, Office::default());
    if Store::exists(&settings.data_dir) {
        let mut snapshot = control::snapshot(&settings.data_dir, &settings.shelf())?;
        office = books::load(&mut snapshot)?.0;
        let stored = snapshot.keys().filter(|key| key.trim_start_matches(SET_ASIDE).starts_with(REGISTRATIONS)).count();
        if stored > office.register.all().count() {
            tracing::warn!(
                "{} damaged registrations are left out; `lotse backup` includes them",
                stored - office.register.all().count()
            );
        }
    } else {
        tracing::warn!("nothing has been stored in {} yet; is that the right `data_dir`?", settings.data_dir.display());
    }
    let b = world.bureau(&office, settings.admin.language, Clock::new(settings.now).now());
    let file = if of_bills {
        export::bills(&office.ledger, format, b.describe())
    } else {
        export::registrations(
            &office.register.all().map(|own| b.roll().record(own)).collect::<Vec<_>>(),
            format,
            b.describe(),
        )
    };
    output.map_or_else(|| Ok(std::io::stdout().write_all(&file.bytes)?), |path| write(path, &file.bytes))
}

pub fn backup(settings: &Settings, file: &Path) -> Result<()> {
    ensure!(
        Store::exists(&settings.data_dir),
        "nothing has been stored in {}; set `data_dir` to the daemon's",
        settings.data_dir.display()
    );
    let is_taken = file.is_file() && file.metadata().is_ok_and(|file| file.len() > 0);
    ensure!(
        !is_taken || Backup::is_at(file),
        "{} is there already and is no backup; choose another name",
        file.display()
    );
    write(file, &control::snapshot(&settings.data_dir, &settings.shelf())?.to_bytes())
}

pub fn restore(settings: &Settings, file: &Path, force: bool) -> Result<()> {
    let (data_dir, backup) = (&settings.data_dir, Backup::parse(&files::bytes(file, LARGEST_BACKUP_MEGABYTES)?)?);
    if !force && Store::exists(data_dir) {
        let is_empty = control::snapshot(data_dir, &settings.shelf())?.is_empty();
        ensure!(is_empty, "{} holds data; add --force to replace it, or set another `data_dir`", data_dir.display());
    }
    Ok(backup.restore(data_dir, &SCHEMA)?)
}
