//! `lotse import` and `lotse payments`, through the daemon if one is running.

use std::{io::Write, path::Path};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::{
    documents::received::{self, Received},
    office,
    runtime::{
        Brought, Opened, Parts, Report, Running,
        control::{self, Access},
    },
    settings::{Settings, Source, files, load_world},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Families,
    Payments { as_json: bool },
}

pub async fn run(source: &Source, settings: Settings, path: &Path, wanted: Wanted, is_dry_run: bool) -> Result<()> {
    let (loaded, megabytes, name) = (load_world(&settings)?, settings.limits.file_megabytes, path.display());
    let words = loaded.world.wording.of(crate::language::Language::English);
    let file = received::read(&files::bytes(path, megabytes.into())?);
    let file = file.map_err(|why| anyhow!("{name}: {}", office::refusal(words, &why, megabytes).plain()))?;
    match (&file, wanted) {
        (Received::Sheets(_), Wanted::Payments { .. }) => {
            bail!("{name} is no camt.053 or camt.054 file; download one from your bank")
        }
        (Received::Statement(_), Wanted::Families) => bail!("{name} is a bank's file; give it to `lotse payments`"),
        _ => {}
    }
    let brought = Brought { file, is_dry_run };
    let Report { text, json, is_refused } = match control::access(&settings.data_dir, &settings.shelf())? {
        Access::Served(locked) => control::bring(&settings.data_dir, &brought).ok().context(locked)?,
        Access::Own(store) => {
            let mut running = Running::start(Parts::new(
                source.clone(),
                &settings,
                loaded,
                Opened::new(*store, &settings)?,
                Default::default(),
            ))?;
            let report = running.handle.bring(brought).await;
            running.handle.stop();
            running.ended().await?;
            report.context("the file was not taken in; try again")?
        }
    };
    ensure!(!is_refused, "{name}: {text}");
    let shown = if wanted == (Wanted::Payments { as_json: true }) { format!("{json:#}") } else { text };
    Ok(writeln!(std::io::stdout(), "{shown}")?)
}
