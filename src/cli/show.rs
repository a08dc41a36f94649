//! `lotse show`: the built-in files.

use std::io::Write;

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::{settings::files, understand::topics};

pub fn run(name: Option<&str>) -> Result<()> {
    let topics = topics::all().join("\n") + "\n";
    let renamed = |(name, text): (String, _)| (name.replace("settings.toml", "lotse.toml"), text);
    let all = files::all_built_in().map(renamed).chain([("topics".into(), &*topics)]).collect_vec();
    let text = match name.map(|name| (name, all.iter().find(|(own, _)| own == name))) {
        None => all.iter().map(|(name, _)| format!("{name}\n")).join(""),
        Some((_, Some((_, text)))) => (*text).to_owned(),
        Some((name, None)) => {
            let names = all.iter().map(|(own, _)| own);
            let meant = names.min_by_key(|own| (!own.contains(name), strsim::osa_distance(own, name)));
            bail!(
                "no built-in file is called {name}; did you mean {}? `lotse show` lists them",
                meant.into_iter().join("")
            )
        }
    };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}
