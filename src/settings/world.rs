//! Builds what a turn knows from the built-in files and the operator's.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::{
    Settings, files,
    folder::{Folder, mend, own},
};
use crate::{
    engine::World,
    language::{Language, Messages, Wording, overrides, toml_error},
    model::Prompts,
    playgroup::{
        Describer, Group, Knowledge, Mistake, Playgroup,
        knowledge::{for_any_playgroup, own_facts},
    },
    travel::{Atlas, day::Errands, guide::Guide},
    understand::{Grammar, Lexicon},
};

pub struct Loaded {
    pub world: World,
    pub prompts: Prompts,
    /// What loads, and is surely not what was meant.
    pub doubts: Vec<String>,
    /// What the operator may want to know.
    pub notes: Vec<String>,
}

struct Loader<'a> {
    folder: Folder<'a>,
    doubts: Vec<String>,
    notes: Vec<String>,
    /// The playgroup is not the sample, whose facts therefore must not be said.
    is_other: bool,
}

fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    toml::from_str(text).map_err(|error| toml_error(text, &error))
}

impl Loader<'_> {
    fn playgroup(&mut self) -> Result<Playgroup> {
        let sample: Playgroup = from_toml(files::built_in("playgroup.toml")).map_err(|error| anyhow!(error))?;
        let Some(path) = self.folder.file("playgroup.toml") else {
            let note = "there is no playgroup.toml beside a lotse.toml, so parents get the built-in sample; `lotse init` writes both";
            self.notes.push(note.into());
            return Ok(sample);
        };
        own(&path, |text| {
            let mut playgroup: Playgroup = from_toml(text)?;
            playgroup.check().and_then(|()| playgroup.account()).map_err(|mistake| mistake.describe(text))?;
            let mut doubts = playgroup.doubts();
            self.is_other = playgroup.name != sample.name && playgroup.organiser != sample.organiser;
            if self.is_other && playgroup.administration.email == sample.administration.email {
                playgroup.administration.email.clear();
                doubts.push(Mistake {
                    group: None,
                    key: "email",
                    rule: "is still the sample's; write your own".into(),
                });
            }
            self.doubts.extend(doubts.iter().map(|doubt| mend(&path, &doubt.describe(text))));
            Ok(playgroup)
        })
    }

    fn wording(&mut self, only: Option<Language>) -> Result<Wording> {
        let (mut built_in, mut edited) = <([Vec<Messages>; 2], [Vec<Messages>; 2])>::default();
        for language in Language::ALL {
            let sources = files::built_in_locale(language.code(), "ftl");
            let parsed: Result<_, String> = sources.iter().copied().map(Messages::parse).collect();
            built_in[language as usize] = parsed.map_err(|error| anyhow!("the built-in wording, {error}"))?;
            for path in self.folder.list(&format!("locales/{}", language.code()), "ftl") {
                edited[language as usize].push(own(&path, |text| {
                    let found = overrides(text, &sources);
                    self.doubts.extend(found.doubts.iter().map(|doubt| mend(&path, doubt)));
                    Messages::parse(&found.source)
                })?);
            }
        }
        Ok(Wording::new(&built_in, &edited, only))
    }

    fn knowledge(&mut self, facts: Describer<'_>, lexicon: &Lexicon) -> Result<Knowledge> {
        let name = format!("knowledge/{}.md", facts.words.language.code());
        let unsaid = if self.is_other { own_facts(files::built_in(&name)) } else { Vec::new() };
        let is_own = self.folder.file(&name).is_some();
        self.folder.either(&name, |text| {
            if unsaid.iter().any(|sentence| text.contains(sentence)) {
                self.notes.push(if is_own {
                    format!("{name} still has sentences about the sample, which are not said; reword or delete them")
                } else {
                    format!("there is no {name}, so in that language parents learn only what playgroup.toml says")
                });
            }
            let text = if self.is_other && !is_own { &for_any_playgroup(text) } else { text };
            Knowledge::parse(text, &unsaid, facts, lexicon)
        })
    }

    /// Of two for one town, that with the shorter name counts: the other is likely a copy.
    fn guides(&mut self) -> Result<Vec<Guide>> {
        let (mut guides, paths) = (Vec::<(Guide, &Path)>::new(), self.folder.list("guides", "toml"));
        for path in paths.iter().sorted_by_key(|path| path.as_os_str().len()) {
            let guide = own(path, Guide::parse)?;
            if let Some(name) = guide.stray_place() {
                let mistake = format!("`{name}` is far from `centre`; write `at` as [latitude, longitude]");
                self.doubts.push(mend(path, &mistake));
            }
            match guides.iter().find(|(other, _)| other.name.en == guide.name.en && other.country == guide.country) {
                Some((_, first)) => self.doubts.push(format!(
                    "{} is not used, since {} is for the same town; delete one",
                    path.display(),
                    first.display()
                )),
                None => guides.push((guide, path)),
            }
        }
        Ok(guides.into_iter().map(|(guide, _)| guide).collect())
    }
}

fn lexicon(folder: Folder<'_>, playgroup: &Playgroup, errands: &Errands) -> Result<Lexicon> {
    let mut lexicon = Lexicon::default();
    for language in Language::ALL {
        folder.layered(language.code(), "toml", |text| {
            lexicon.add_lists(language, text).map_err(|error| toml_error(text, &error))
        })?;
        folder.layered(language.code(), "txt", |text| {
            lexicon.add_common(language, text);
            Ok(())
        })?;
    }
    add_names(&mut lexicon, playgroup, errands);
    let empty = lexicon.empty_cues().join(", ");
    ensure!(empty.is_empty(), "the word lists lack {empty}");
    Ok(lexicon)
}

pub fn load_world(settings: &Settings) -> Result<Loaded> {
    let folder = Folder(settings.config_dir.as_deref());
    ensure!(folder.0.is_none_or(Path::is_dir), "`config_dir` is not a folder; `lotse init` makes one");
    let mut loader = Loader { folder, doubts: folder.near_misses(), notes: Vec::new(), is_other: false };
    let (playgroup, wording) = (loader.playgroup()?, loader.wording(settings.only_language)?);
    let errands: Errands = folder.either("errands.toml", from_toml)?;
    let (lexicon, mut grammar) = (lexicon(folder, &playgroup, &errands)?, Grammar::default());
    for language in [None].into_iter().chain(Language::ALL.map(Some)) {
        folder.layered(language.map_or("any", Language::code), "patterns", |text| {
            grammar.add(language, text, &lexicon)
        })?;
    }
    let mut knowledge =
        |language| loader.knowledge(Describer { playgroup: &playgroup, words: wording.of(language) }, &lexicon);
    let knowledge = [knowledge(Language::German)?, knowledge(Language::English)?];
    if knowledge[0].passages.len() != knowledge[1].passages.len() {
        loader.notes.push("knowledge/de.md and en.md differ in their number of answers; add each to both".into());
    }
    let atlas = Atlas { own_guides: loader.guides()?.into_iter().map(Into::into).collect(), errands };
    let prompts = Prompts::load(|name| folder.either(&format!("prompts/{name}.md"), Prompts::checked))?;
    let world = World { policy: settings.policy(), wording, lexicon, grammar, playgroup, knowledge, atlas };
    Ok(Loaded { world, prompts, doubts: loader.doubts, notes: loader.notes.into_iter().unique().collect() })
}

/// The words for groups and errands come with their facts, and count in both languages.
fn add_names(lexicon: &mut Lexicon, playgroup: &Playgroup, errands: &Errands) {
    let mut add = |list: &str, value: &str, phrase: &str| lexicon.add(Language::German, list, value, phrase);
    for group in &playgroup.groups {
        [&group.name.de, &group.name.en, &group.key]
            .into_iter()
            .chain(&group.words)
            .for_each(|word| add("group", &group.key, word));
        let stems = [&group.name.de, &group.name.en].map(|name| Group::stem(name));
        for stem in stems.iter().dedup().filter(|stem| group.words.is_empty() && stem.len() > 3) {
            add("group", &group.key, &format!("{stem}*"));
        }
    }
    for kind in &errands.kinds {
        for word in kind.words() {
            add("errand", &kind.key, word);
        }
        for brand in kind.brands() {
            add("brand", &kind.key, brand);
        }
    }
}
