//! An operator's Fluent file, message by message: which of them count, and which are surely wrong.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::digest;

const COPIED: &str = include_str!("../../locales/copied.txt");

/// A message or a term, or the comments between two.
struct Entry<'a> {
    line: usize,
    lines: Vec<&'a str>,
}

fn entries(source: &str) -> Vec<Entry<'_>> {
    let mut entries = Vec::<Entry<'_>>::new();
    for (number, line) in (1..).zip(source.lines()) {
        match entries.last_mut().filter(|_| !line.starts_with(|c: char| c.is_ascii_alphabetic() || "-#".contains(c))) {
            Some(entry) => entry.lines.push(line),
            None => entries.push(Entry { line: number, lines: vec![line] }),
        }
    }
    entries
}

impl<'a> Entry<'a> {
    fn key(&self) -> Option<&'a str> {
        Some(self.lines[0].split_once('=')?.0.trim()).filter(|key| key.starts_with(char::is_alphabetic))
    }

    /// However it is spaced.
    fn text(&self) -> String {
        self.lines.iter().flat_map(|line| line.split_whitespace()).join(" ")
    }

    fn variables(&self) -> BTreeSet<&'a str> {
        let after_signs = self.lines.iter().flat_map(|line| line.split('{').skip(1));
        let names = after_signs.filter_map(|inside| inside.trim_start().strip_prefix('$'));
        names.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
    }

    /// Of a message that is a list, in which each entry's place counts.
    fn length(&self) -> Option<usize> {
        let text = self.text();
        match self.key()? {
            "months" | "weekdays" => Some(text.split_once('=')?.1.split_whitespace().count()),
            key => (key.starts_with("export-") && key.contains("columns")).then(|| text.split(';').count()),
        }
    }

    fn was_copied(&self) -> bool {
        COPIED.contains(&format!("{:012x}", digest(&self.text()) & 0xffff_ffff_ffff))
    }
}

pub struct Overrides {
    /// The messages that count. Empty lines stand for the others, so that the numbers of lines stay.
    pub source: String,
    pub doubts: Vec<String>,
}

pub fn overrides(source: &str, built_in: &[&str]) -> Overrides {
    let known: HashMap<_, _> =
        built_in.iter().flat_map(|file| entries(file)).filter_map(|entry| Some((entry.key()?, entry))).collect();
    let (mut kept, mut doubts) = (String::new(), Vec::new());
    for entry in entries(source) {
        let mut doubt = |what: String| doubts.push(format!("line {}: {what}", entry.line));
        let counts = match entry.key().map(|key| (key, known.get(key))) {
            None => true,
            Some((_, theirs)) if entry.was_copied() || theirs.is_some_and(|own| own.text() == entry.text()) => false,
            // It may be the operator's own, for use in other messages.
            Some((key, None)) if source.matches(key).count() > 1 => true,
            Some((key, None)) => {
                let meant = known.keys().sorted().min_by_key(|own| strsim::osa_distance(key, own)).unwrap_or(&"");
                doubt(format!("there is no message `{key}`; write `{meant}` if you meant that, or delete it"));
                true
            }
            Some((key, Some(theirs))) if theirs.length() != entry.length() => {
                let length = theirs.length().unwrap_or_default();
                doubt(format!("`{key}` is not used, since it needs {length} entries in the built-in order"));
                false
            }
            Some((key, Some(theirs))) => {
                if let Some(name) = entry.variables().difference(&theirs.variables()).next() {
                    let usable = theirs.variables().iter().map(|own| format!("${own}")).join(", ");
                    let usable = if usable.is_empty() { "none" } else { &usable };
                    doubt(format!("`{key}` has no variable ${name} (it has {usable}); write the words themselves"));
                }
                true
            }
        };
        kept.extend(entry.lines.iter().flat_map(|line| [if counts { line } else { "" }, "\n"]));
    }
    Overrides { source: kept, doubts }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_edited_messages_count_and_wrong_ones_are_named() {
        let built_in = ["hello = Hi { $name }\nbye = Bye\nweekdays = a b c\nids = Newer words\n"];
        let copied =
            "ids = To make yourself an admin and get the notices in this chat, paste these lines into the settings:";
        let own =
            overrides(&format!("bye  =  Bye\n{copied}\nhello = Ho\n  {{$nme}}\nbie = x\nweekdays = a b"), &built_in);
        assert_eq!(own.source, "\n\nhello = Ho\n  {$nme}\nbie = x\n\n");
        let wanted = [
            "line 3: `hello` has no variable $nme (it has $name)",
            "line 5: there is no message `bie`; write `bye`",
            "line 6: `weekdays`",
        ];
        assert!(own.doubts.iter().zip_eq(wanted).all(|(doubt, wanted)| doubt.starts_with(wanted)), "{:?}", own.doubts);
    }
}
