//! Builds what a turn knows from the built-in files and the operator's.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::{Settings, Source, files};
use crate::{
    engine::World,
    language::{Language, Wording, toml_error},
    model::Prompts,
    playgroup::{Describer, Knowledge, Playgroup},
    travel::{Atlas, day::Errands, guide::Guide},
    understand::{Grammar, Lexicon},
};

pub struct Loaded {
    pub world: World,
    pub prompts: Prompts,
}

/// The operator's folder, if there is one.
#[derive(Clone, Copy)]
struct Folder<'a>(Option<&'a Path>);

impl Folder<'_> {
    /// The operator's files in a subfolder, but for editors' hidden copies.
    fn list(self, subfolder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = self.0.and_then(|folder| folder.join(subfolder).read_dir().ok()).into_iter().flatten().flatten();
        let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '~']));
        visible
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|own| own == extension))
            .sorted()
            .collect()
    }

    /// Reads the operator's file, else the built-in one.
    fn either<T>(self, name: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
        match self.0.map(|folder| folder.join(name)).filter(|path| path.exists()) {
            Some(path) => own(&path, read),
            None => read(files::built_in(name)).map_err(|error| anyhow!("the built-in {name}, {error}")),
        }
    }

    /// Reads the built-in files of a language, then the operator's on top.
    fn layered(self, language: &str, extension: &str, mut add: impl FnMut(&str) -> Result<(), String>) -> Result<()> {
        let subfolder = format!("locales/{language}");
        for (name, text) in
            files::all_built_in().filter(|(name, _)| name.starts_with(&subfolder) && name.ends_with(extension))
        {
            add(text).map_err(|error| anyhow!("the built-in {name}, {error}"))?;
        }
        self.list(&subfolder, extension).iter().try_for_each(|path| own(path, &mut add))
    }
}

fn own<T>(path: &Path, read: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
    read(&files::read(path)?).map_err(|error| anyhow!("mend {}, {error}", path.display()))
}

fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| toml_error(text, &error))
}

pub fn load_world(settings: &Settings) -> Result<Loaded> {
    let folder = Folder(settings.config_dir.as_deref());
    ensure!(folder.0.is_none_or(Path::is_dir), "`config_dir` is not a folder; `lotse init` makes one");
    let playgroup = folder.either("playgroup.toml", |text| {
        let playgroup: Playgroup = from_toml(text)?;
        playgroup.check().and_then(|()| playgroup.account()).map_err(|mistake| mistake.describe(text))?;
        Ok(playgroup)
    })?;
    let errands: Errands = folder.either("errands.toml", from_toml)?;
    let (mut wording, mut lexicon) = (Wording::default(), Lexicon::default());
    for language in Language::ALL {
        folder.layered(language.code(), "ftl", |text| wording.add(language, text))?;
        folder.layered(language.code(), "toml", |text| {
            lexicon.add_lists(language, text).map_err(|error| toml_error(text, &error))
        })?;
        folder.layered(language.code(), "txt", |text| {
            lexicon.add_common(language, text);
            Ok(())
        })?;
    }
    add_names(&mut lexicon, &playgroup, &errands);
    let empty = lexicon.empty_cues().join(", ");
    ensure!(empty.is_empty(), "the word lists lack {empty}");
    let mut grammar = Grammar::default();
    for language in [None].into_iter().chain(Language::ALL.map(Some)) {
        folder.layered(language.map_or("any", Language::code), "patterns", |text| {
            grammar.add(language, text, &lexicon)
        })?;
    }
    let knowledge = |language: Language| {
        let facts = Describer { playgroup: &playgroup, words: wording.of(language) };
        folder.either(&format!("knowledge/{}.md", language.code()), |text| Knowledge::parse(text, facts, &lexicon))
    };
    let knowledge = [knowledge(Language::German)?, knowledge(Language::English)?];
    let own_guides =
        folder.list("guides", "toml").iter().map(|path| own(path, Guide::parse).map(Into::into)).try_collect()?;
    let prompts = Prompts::load(|name| folder.either(&format!("prompts/{name}.md"), Prompts::checked))?;
    let world = World {
        policy: settings.policy(),
        wording,
        lexicon,
        grammar,
        playgroup,
        knowledge,
        atlas: Atlas { own_guides, errands },
    };
    Ok(Loaded { world, prompts })
}

/// The words for groups and errands come with their facts, and count in both languages.
fn add_names(lexicon: &mut Lexicon, playgroup: &Playgroup, errands: &Errands) {
    let mut add = |list: &str, value: &str, phrase: &str| lexicon.add(Language::German, list, value, phrase);
    for group in &playgroup.groups {
        [&group.name.de, &group.name.en, &group.key]
            .into_iter()
            .chain(&group.words)
            .for_each(|word| add("group", &group.key, word));
    }
    for kind in &errands.kinds {
        kind.words().for_each(|word| add("errand", &kind.key, word));
        kind.brands().for_each(|brand| add("brand", &kind.key, brand));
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
