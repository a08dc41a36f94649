//! The operator's folder: which of its files count, and which look as if they were meant to.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::{Source, files};

const LOCALE: &[&str] = &["*.ftl", "*.toml", "*.txt", "*.patterns"];
/// Each folder, with the names that count in it.
const NAMES: [(&str, &[&str]); 8] = [
    ("", &["lotse.toml", "playgroup.toml", "errands.toml", "knowledge", "guides", "locales", "prompts"]),
    ("knowledge", &["de.md", "en.md"]),
    ("guides", &["*.toml"]),
    ("prompts", &["*.md"]),
    ("locales", &["any", "de", "en"]),
    ("locales/any", &["*.patterns"]),
    ("locales/de", LOCALE),
    ("locales/en", LOCALE),
];

/// None if there is no settings file and no `config_dir`.
#[derive(Clone, Copy)]
pub(super) struct Folder<'a>(pub Option<&'a Path>);

pub(super) fn own<T>(path: &Path, read: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
    read(&files::read(path)?).map_err(|error| anyhow!(mend(path, &error)))
}

pub(super) fn mend(path: &Path, mistake: &str) -> String {
    format!("mend {}, {mistake}", path.display())
}

impl Folder<'_> {
    /// Without editors' hidden copies.
    fn entries(self, subfolder: &str) -> Vec<PathBuf> {
        let entries = self.0.and_then(|folder| folder.join(subfolder).read_dir().ok()).into_iter().flatten().flatten();
        let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '~']));
        visible.map(|entry| entry.path()).sorted().collect()
    }

    pub fn list(self, subfolder: &str, extension: &str) -> Vec<PathBuf> {
        let mut paths = self.entries(subfolder);
        paths.retain(|path| path.extension().is_some_and(|own| own == extension));
        paths
    }

    pub fn file(self, name: &str) -> Option<PathBuf> {
        self.0.map(|folder| folder.join(name)).filter(|path| path.exists())
    }

    /// Reads the operator's file, else the built-in one.
    pub fn either<T>(self, name: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
        match self.file(name) {
            Some(path) => own(&path, read),
            None => read(files::built_in(name)).map_err(|error| anyhow!("the built-in {name}, {error}")),
        }
    }

    /// Reads the built-in files of a language, then the operator's on top.
    pub fn layered(
        self,
        language: &str,
        extension: &str,
        mut add: impl FnMut(&str) -> Result<(), String>,
    ) -> Result<()> {
        for text in files::built_in_locale(language, extension) {
            add(text).map_err(|error| anyhow!("a built-in .{extension} file, {error}"))?;
        }
        self.list(&format!("locales/{language}"), extension).iter().try_for_each(|path| own(path, &mut add))
    }

    /// Files that are not read, though their name is nearly that of one which is missing.
    pub fn near_misses(self) -> Vec<String> {
        let of_folder = |(subfolder, names): (&str, &[&str])| {
            let meant = |path: &PathBuf| {
                let name = path.file_name()?.to_string_lossy();
                let stem = name.split('.').next()?;
                let known = names.iter().map(|own| own.replace('*', stem)).collect_vec();
                let counts = |own: &&str| own.strip_prefix('*').map_or(name == *own, |ending| name.ends_with(ending));
                let is_near = |own: &String| {
                    let (name, own) = (name.to_lowercase(), own.to_lowercase());
                    let has_stem = own.contains('.') && own.split('.').next() == name.split('.').next();
                    (has_stem && subfolder == "knowledge")
                        || name.starts_with(&format!("{own}."))
                        || strsim::osa_distance(&name, &own) <= (own.len() / 5).min(2)
                };
                // "playgroup.toml.txt" is a mistake, but "wording.ftl.txt" counts as a list of words and is one too.
                let is_read = names.iter().any(counts) && !name.contains(".ftl.");
                let meant =
                    known.into_iter().find(|own| !is_read && is_near(own) && !path.with_file_name(own).exists())?;
                Some(format!("{} is not read; rename it to {meant}", path.display()))
            };
            self.entries(subfolder).iter().filter_map(meant).collect_vec()
        };
        NAMES.into_iter().flat_map(of_folder).collect()
    }
}

/// Differs whenever a file that counts has changed.
pub type Fingerprint = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

pub fn fingerprint(source: &Source, config_dir: Option<&Path>) -> Fingerprint {
    let folder = Folder(config_dir);
    let kinds = [("", "toml"), ("knowledge", "md"), ("prompts", "md"), ("guides", "toml")];
    let locales =
        ["locales/any", "locales/de", "locales/en"].into_iter().cartesian_product(["ftl", "toml", "txt", "patterns"]);
    let paths = kinds.into_iter().chain(locales).flat_map(|(subfolder, extension)| folder.list(subfolder, extension));
    let stamp = |path: &Path| path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
    paths.chain(source.file.clone()).map(|path| (stamp(&path), path)).map(|(stamp, path)| (path, stamp)).collect()
}
