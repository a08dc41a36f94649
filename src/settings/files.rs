//! The files that are built into the binary, and the operator's own, as any editor saves them.

use std::{
    fs::File,
    io::Read,
    os::unix::fs::{FileTypeExt, OpenOptionsExt},
    path::Path,
};

use anyhow::{Result, anyhow, ensure};
use include_dir::{Dir, include_dir};
use nix::fcntl::{FcntlArg, OFlag, fcntl};

use crate::{language::decoded, travel::GUIDES};

static LOCALES: [(&str, Dir<'_>); 3] = [
    ("locales/any", include_dir!("$CARGO_MANIFEST_DIR/locales/any")),
    ("locales/de", include_dir!("$CARGO_MANIFEST_DIR/locales/de")),
    ("locales/en", include_dir!("$CARGO_MANIFEST_DIR/locales/en")),
];
static PROMPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/prompts");
const CONFIG: [(&str, &str); 5] = [
    ("settings.toml", include_str!("../../config/settings.toml")),
    ("playgroup.toml", include_str!("../../config/playgroup.toml")),
    ("errands.toml", include_str!("../../config/errands.toml")),
    ("knowledge/de.md", include_str!("../../config/knowledge/de.md")),
    ("knowledge/en.md", include_str!("../../config/knowledge/en.md")),
];
const MOST_MEGABYTES: u64 = 4;

/// Each built-in file, under the name that overrides it in `config_dir`.
pub fn all_built_in() -> impl Iterator<Item = (String, &'static str)> {
    let named = |folder: &'static str| {
        move |file: &'static include_dir::File<'static>| {
            (format!("{folder}/{}", file.path().display()), file.contents_utf8().unwrap_or_default())
        }
    };
    let config = CONFIG.into_iter().map(|(name, text)| (name.to_owned(), text));
    config
        .chain(LOCALES.iter().flat_map(move |(name, folder)| folder.files().map(named(name))))
        .chain(PROMPTS.files().map(named("prompts")))
        .chain(GUIDES.files().map(named("guides")))
}

pub fn built_in_locale(language: &str, extension: &str) -> Vec<&'static str> {
    let folder = LOCALES.iter().filter(|(name, _)| name.strip_prefix("locales/") == Some(language));
    let files = folder.flat_map(|(_, folder)| folder.files());
    let of_kind = files.filter(|file| file.path().extension().is_some_and(|own| own == extension));
    of_kind.filter_map(include_dir::File::contents_utf8).collect()
}

pub fn built_in(name: &str) -> &'static str {
    let config = CONFIG.into_iter().find(|(own, _)| *own == name).map(|(_, text)| text);
    config
        .or_else(|| all_built_in().find(|(own, _)| own == name).map(|(_, text)| text))
        .unwrap_or_else(|| panic!("`{name}` is not built in"))
}

/// A file or a pipe, whole. It never waits for a pipe that nobody writes to, nor reads a device without end.
pub fn bytes(path: &Path, most_megabytes: u64) -> Result<Vec<u8>> {
    let name = path.display();
    let unreadable = |error: std::io::Error| anyhow!("cannot read {name} ({error}); check its name and permissions");
    let metadata = path.metadata().map_err(unreadable)?;
    let is_device = metadata.file_type().is_char_device() || metadata.file_type().is_block_device();
    ensure!(!is_device || path == Path::new("/dev/null"), "{name} is a device; name a file");
    let (most, mut bytes) = (most_megabytes << 20, Vec::new());
    if metadata.len() <= most {
        let file = File::options().read(true).custom_flags(OFlag::O_NONBLOCK.bits()).open(path).map_err(unreadable)?;
        fcntl(&file, FcntlArg::F_SETFL(OFlag::empty()))?;
        file.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    let fits = metadata.len().max(bytes.len() as u64) <= most;
    ensure!(fits, "{name} is larger than {most_megabytes} MB; is it the right file?");
    Ok(bytes)
}

/// Takes UTF-8 with or without a byte-order mark, UTF-16, Windows-1252, and any line ending.
pub fn read(path: &Path) -> Result<String> {
    let text = decoded(&bytes(path, MOST_MEGABYTES)?);
    ensure!(!text.contains('\0'), "{} is not a text file; save it as plain text in UTF-8", path.display());
    Ok(text)
}
