//! Trains the classifiers of `src/understand/learn` from `locales/examples`, with a tenth kept aside to score them.
//! It also picks one option of the linker.

// The shared modules have more in them than training needs.
#![allow(dead_code)]

#[path = "src/language"]
mod language {
    mod code;
    mod tokens;

    pub use code::Language;
    pub use tokens::{Span, Token, fold, tokenise};
}

#[path = "src/understand"]
mod understand {
    mod cue;
    pub mod lexicon;

    pub mod learn {
        pub mod examples;
        pub mod features;
        pub mod labels;
        pub mod train;
        pub mod weights;
    }

    use cue::Cue;
}

use std::{env, error::Error, fs, path::PathBuf, process::Command};

use itertools::Itertools;
use language::Language;
use strum::VariantArray;
use understand::{
    learn::{
        examples::{Samples, Section},
        labels::{Intent, News, Stance},
        train::{Sample, train},
        weights::Weights,
    },
    lexicon::Lexicon,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn read(path: &str) -> Result<String> {
    println!("cargo::rerun-if-changed={path}");
    Ok(fs::read_to_string(path)?)
}

/// The built-in word lists, which the classifiers use as classes of words.
fn lexicon() -> Result<Lexicon> {
    let mut lexicon = Lexicon::default();
    for language in Language::ALL {
        for name in ["words", "topics"] {
            lexicon.add_lists(language, &read(&format!("locales/{}/{name}.toml", language.code()))?)?;
        }
        lexicon.add_common(language, &read(&format!("locales/{}/common.txt", language.code()))?);
    }
    for (path, table, list) in [("config/errands.toml", "kind", "errand"), ("config/playgroup.toml", "group", "group")]
    {
        let facts: toml::Table = read(path)?.parse()?;
        for item in facts[table].as_array().into_iter().flatten() {
            let listed = item["words"].as_array().into_iter().flatten();
            for words in listed.chain([&item["words"], &item["name"]["en"], &item["name"]["de"]]) {
                lexicon.add(Language::German, list, "", words.as_str().unwrap_or_default());
            }
            lexicon.add(Language::German, "brand", "", item.get("brands").and_then(toml::Value::as_str).unwrap_or(""));
        }
    }
    Ok(lexicon)
}

/// Its place among the names, to which it is added if it is new.
fn place_among(names: &mut Vec<String>, name: &str) -> usize {
    names.extend((!names.iter().any(|own| own == name)).then(|| name.to_owned()));
    names.iter().take_while(|own| *own != name).count()
}

/// Those to learn from and those kept aside, and the names of the topics and of the office's commands.
fn examples() -> Result<([Samples; 2], [Vec<String>; 2])> {
    println!("cargo::rerun-if-changed=locales/examples");
    let (lexicon, mut samples, mut topics) = (lexicon()?, <[Samples; 2]>::default(), Vec::new());
    let mut orders = vec!["none".to_owned()];
    for language in Language::ALL {
        let folder = fs::read_dir(format!("locales/examples/{}", language.code()))?;
        let paths: Vec<PathBuf> = folder.map_ok(|entry| entry.path()).try_collect()?;
        for path in paths.into_iter().sorted() {
            let is = |kind: &str| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(kind));
            let mut section = Section::Stance;
            for (number, line) in (1..).zip(fs::read_to_string(&path)?.lines().map(str::trim)) {
                let mistake = |what: String| format!("{}, line {number}: {what}", path.display());
                section = match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                    _ if line.is_empty() || line.starts_with('#') => section,
                    Some("stance") => Section::Stance,
                    Some(name) if is("topics") => Section::Topic(place_among(&mut topics, name)),
                    Some(name) if is("office") => Section::Order(place_among(&mut orders, name)),
                    Some(name) if is("news") => {
                        Section::News(name.parse().map_err(|_| mistake(format!("`{name}` is no news")))?)
                    }
                    Some(name) => Section::Intent(name.parse().map_err(|_| mistake(format!("`{name}` is no intent")))?),
                    None => {
                        // By the line itself, so that a new example moves no other one across.
                        let is_aside = line.bytes().map(usize::from).sum::<usize>() % 10 == 0;
                        samples[usize::from(is_aside)].add(line, section, language, &lexicon).map_err(mistake)?;
                        section
                    }
                };
            }
        }
    }
    Ok((samples, [topics, orders]))
}

/// Packed relocations spare the binary 3 MB, on the disk and in memory. The loader reads them from glibc 2.36 on.
fn pack_relocations() -> Result<()> {
    let found = Command::new("getconf").arg("GNU_LIBC_VERSION").output().map(|output| output.stdout);
    let minor = String::from_utf8(found.unwrap_or_default())?.trim().strip_prefix("glibc 2.").map(str::parse::<u32>);
    if env::var("TARGET")? == env::var("HOST")? && matches!(minor, Some(Ok(36..))) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    Ok(())
}

fn main() -> Result<()> {
    pack_relocations()?;
    let (([learnt, aside], [topics, orders]), out) = (examples()?, PathBuf::from(env::var("OUT_DIR")?));
    let heads = [
        ("intent", Intent::VARIANTS.len(), learnt.intent, aside.intent),
        ("stance", Stance::VARIANTS.len(), learnt.stance, aside.stance),
        ("topic", topics.len(), learnt.topic, aside.topic),
        ("language", Language::ALL.len(), learnt.language, aside.language),
        ("news", News::VARIANTS.len(), learnt.news, aside.news),
        ("office", orders.len(), learnt.office, aside.office),
    ];
    let mut scores = Vec::new();
    for (name, classes, learnt, aside) in heads {
        let bytes = train(&learnt, classes);
        let is_right = |(features, class): &&Sample| {
            let odds = Weights { bytes: &bytes, classes }.judge(features);
            odds.into_iter().position_max_by(f32::total_cmp) == Some(*class)
        };
        scores.push((name, aside.iter().filter(is_right).count(), aside.len()));
        fs::write(out.join(format!("{name}.weights")), bytes)?;
    }
    fs::write(out.join("scores.rs"), format!("{scores:?}"))?;
    fs::write(out.join("orders.rs"), format!("{orders:?}"))?;
    Ok(fs::write(out.join("topics.rs"), format!("{topics:?}"))?)
}
