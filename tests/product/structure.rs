//! The rules of the source tree and of the wording.

use std::{collections::BTreeSet, fs::read_to_string, path::Path};

use regex::Regex;

use crate::install::{ROOT, files};

/// Each room, with those that it may use.
const ROOMS: [(&str, &str); 15] = [
    ("message", ""),
    ("optimiser", ""),
    ("store", ""),
    ("language", "message"),
    ("travel", "message language optimiser"),
    ("understand", "message language travel"),
    ("form", "message language understand"),
    ("playgroup", "message language understand"),
    ("documents", "message language playgroup travel"),
    ("flows", "message language understand form playgroup travel documents"),
    ("office", "message language understand form playgroup documents"),
    ("engine", "message language understand form playgroup travel documents flows office"),
    ("services", "message language travel documents engine store"),
    ("model", "form engine services"),
    ("channels", "message store"),
];
const PURE_ROOMS: usize = 12;

/// Each file of a folder, without its tests.
fn sources(folder: &str) -> Vec<(String, String)> {
    let paths = files(&Path::new(ROOT).join(folder)).into_iter().filter(|path| {
        !path.ends_with("tests.rs")
            && !path.parent().unwrap().ends_with("tests")
            && path.extension().is_some_and(|own| own != "snap")
    });
    let read =
        |path: &Path| read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
    paths.map(|path| (path.strip_prefix(ROOT).unwrap().display().to_string(), read(&path))).collect()
}

#[test]
fn imports_point_one_way() {
    let (single, group) = (Regex::new(r"\bcrate::(\w+)").unwrap(), Regex::new(r"(?s)use crate::\{(.*?)\};").unwrap());
    let (innermost, first) = (Regex::new(r"\{[^{}]*\}").unwrap(), Regex::new(r"(?:^|,)\s*(\w+)").unwrap());
    for (room, allowed) in ROOMS {
        for (path, code) in sources(&format!("src/{room}")) {
            let lists: Vec<String> = group
                .captures_iter(&code)
                .map(|found| (0..4).fold(found[1].to_owned(), |list, _| innermost.replace_all(&list, "").into_owned()))
                .collect();
            for used in single.captures_iter(&code).chain(lists.iter().flat_map(|list| first.captures_iter(list))) {
                assert!(
                    used[1] == *room || allowed.split(' ').any(|allowed| *allowed == used[1]),
                    "{path} uses {}",
                    &used[1]
                );
            }
        }
    }
}

#[test]
fn the_files_of_the_runtime_and_of_the_engine_import_each_other_in_no_circle() {
    for room in ["src/runtime", "src/engine"] {
        assert_no_circle(sources(room));
    }
}

#[test]
fn the_turn_and_the_hub_are_each_extended_in_one_file() {
    for name in ["Turn", "Hub"] {
        let block = Regex::new(&format!(r"(?m)^impl(<'\w+>)? {name}\b")).unwrap();
        assert_eq!(sources("src").iter().filter(|(_, code)| block.is_match(code)).count(), 1, "{name}");
    }
}

fn assert_no_circle(mut left: Vec<(String, String)>) {
    let import = Regex::new(r"(?s)use super::(.*?);").unwrap();
    while !left.is_empty() {
        let names: Vec<_> =
            left.iter().map(|(path, _)| Path::new(path).file_stem().unwrap().to_str().unwrap()).collect();
        let uses_one = Regex::new(&format!(r"\b({})\b", names.join("|"))).unwrap();
        let before = left.len();
        left.retain(|(_, code)| import.captures_iter(code).any(|found| uses_one.is_match(&found[1])));
        assert!(left.len() < before, "a circle among {:?}", left.iter().map(|own| &own.0).collect::<Vec<_>>());
    }
}

#[test]
fn the_core_does_no_io_and_each_big_library_has_one_room() {
    let impure = Regex::new(r"std::fs|tokio::|reqwest::|Utc::now|std::env").unwrap();
    for (room, _) in ROOMS.iter().take(PURE_ROOMS).filter(|(room, _)| *room != "store") {
        sources(&format!("src/{room}"))
            .iter()
            .for_each(|(path, code)| assert!(!impure.is_match(code), "{path} does I/O"));
    }
    for (library, home) in
        [("sled::", "src/store"), ("teloxide::", "src/channels/telegram"), ("matrix_sdk::", "src/channels/matrix")]
    {
        sources("src").iter().for_each(|(path, code)| {
            assert!(path.starts_with(home) || !code.contains(library), "{path} uses {library}")
        });
    }
}

#[test]
fn flows_and_the_engine_see_no_tokens() {
    let words = Regex::new(r"\b(Token|tokenise|Utterance|Cue)\b").unwrap();
    for (path, code) in ["src/form", "src/flows", "src/office", "src/engine"].into_iter().flat_map(sources) {
        assert!(!words.is_match(&code), "{path} looks at words");
    }
}

/// Each key, with the variables that it uses.
fn messages(language: &str) -> BTreeSet<(String, BTreeSet<String>)> {
    let text: String = sources(&format!("locales/{language}"))
        .into_iter()
        .filter(|(path, _)| path.ends_with(".ftl"))
        .map(|(_, text)| text)
        .collect();
    let (message, variable) =
        (Regex::new(r"(?m)^([a-z][\w-]*) =(.*(?:\n(?:[ }].*)?$)*)").unwrap(), Regex::new(r"\$\w+").unwrap());
    message
        .captures_iter(&text)
        .map(|found| {
            (found[1].to_owned(), variable.find_iter(&found[2]).map(|name| name.as_str().to_owned()).collect())
        })
        .collect()
}

#[test]
fn both_languages_have_the_keys_that_the_code_uses() {
    let (german, english) = (messages("de"), messages("en"));
    assert_eq!(german.symmetric_difference(&english).collect::<Vec<_>>(), Vec::<&(_, _)>::new());
    let used = Regex::new(
        r#"(?:say!\(\s*[\w.()]+,\s*|\.plain\(|say_key\()"([a-z-]+)"|"((?:hint|why|label|choice|ask|title)-[a-z-]+)""#,
    )
    .unwrap();
    for (path, code) in sources("src") {
        for key in used.captures_iter(&code).map(|found| found.get(1).or(found.get(2)).unwrap().as_str()) {
            assert!(english.iter().any(|(own, _)| own == key), "{path} uses `{key}`");
        }
    }
}

#[test]
fn the_german_says_du_in_swiss_spelling() {
    let formal = Regex::new(r"[a-zäöü,] (Sie|Ihnen|Ihre?[mnrs]?)\b|ß").unwrap();
    for (path, text) in ["locales/de", "config/knowledge", "config/guides"]
        .into_iter()
        .flat_map(sources)
        .filter(|(path, _)| !path.ends_with(".txt"))
    {
        assert_eq!(text.lines().find(|line| formal.is_match(line) && !line.starts_with("aliases")), None, "{path}");
    }
}
