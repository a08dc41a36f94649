//! `lotse export`, `backup` and `restore`.

use std::{
    io::{IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::{
    documents::export::{self, Format},
    playgroup::{Entry, Register},
    runtime::{REGISTRATIONS, control},
    settings::{Settings, load_world},
    store::{Backup, SET_ASIDE, Store, write_private},
};

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_private(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

pub fn export(settings: &Settings, format: Option<Format>, output: Option<&Path>) -> Result<()> {
    let by_name = || Format::from_str(output?.extension()?.to_str()?, true).ok();
    let format = format.or_else(by_name).unwrap_or(Format::Json);
    ensure!(
        format != Format::Xlsx || output.is_some() || !std::io::stdout().is_terminal(),
        "XLSX is not for reading here; add --output registrations.xlsx"
    );
    let (world, mut register) = (load_world(settings)?.world, Register::default());
    if Store::exists(&settings.data_dir) {
        let snapshot = control::snapshot(&settings.data_dir)?;
        snapshot.all::<Entry>(REGISTRATIONS).for_each(|entry| register.insert(entry));
        let stored = snapshot.keys().filter(|key| key.trim_start_matches(SET_ASIDE).starts_with(REGISTRATIONS)).count();
        if stored > register.all().len() {
            tracing::warn!(
                "{} damaged registrations are left out; `lotse backup` includes them",
                stored - register.all().len()
            );
        }
    } else {
        tracing::warn!("nothing has been stored in {} yet; is that the right `data_dir`?", settings.data_dir.display());
    }
    let records: Vec<_> = register.all().into_iter().map(|entry| &entry.record).collect();
    let file = export::export(&records, format, world.describe(settings.admin.language));
    output.map_or_else(|| Ok(std::io::stdout().write_all(&file.bytes)?), |path| write(path, &file.bytes))
}

pub fn backup(settings: &Settings, file: &Path) -> Result<()> {
    ensure!(
        Store::exists(&settings.data_dir),
        "nothing has been stored in {}; set `data_dir` to the daemon's",
        settings.data_dir.display()
    );
    let is_other = |bytes: Vec<u8>| !bytes.is_empty() && Backup::parse(&bytes).is_err();
    ensure!(
        !(file.is_file() && std::fs::read(file).is_ok_and(is_other)),
        "{} is there already and is no backup; choose another name",
        file.display()
    );
    write(file, &control::snapshot(&settings.data_dir)?.to_bytes())
}

pub fn restore(settings: &Settings, file: &Path, force: bool) -> Result<()> {
    let (data_dir, bytes) =
        (&settings.data_dir, std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?);
    let backup = Backup::parse(&bytes)?;
    if !force && Store::exists(data_dir) {
        let is_empty = Store::open(data_dir)?.backup()?.keys().all(|key| key.starts_with("meta/"));
        ensure!(is_empty, "{} holds data; add --force to replace it, or set another `data_dir`", data_dir.display());
    }
    Ok(backup.restore(data_dir)?)
}
