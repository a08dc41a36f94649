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
    let text = decode(&bytes(path, MOST_MEGABYTES)?);
    ensure!(!text.contains('\0'), "{} is not a text file; save it as plain text in UTF-8", path.display());
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> String {
    const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().map(|pair| unit(*pair)).collect::<Vec<_>>())
    };
    let narrow = |byte: &u8| {
        byte.checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at.into())).unwrap_or(char::from(*byte))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [b'\n'..=0x7f, 0, ..] => wide(bytes, u16::from_le_bytes),
        [0, b'\n'..=0x7f, ..] => wide(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            std::str::from_utf8(rest).map_or_else(|_| rest.iter().map(narrow).collect(), str::to_owned)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_windows_editors_save_is_read() {
        let utf16: Vec<u8> = "\u{feff}Fällanden – 5 €".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&utf16[..], "\u{feff}Fällanden – 5 €".as_bytes(), b"F\xe4llanden \x96 5 \x80"] {
            assert_eq!(super::decode(bytes), "Fällanden – 5 €");
        }
    }
}
