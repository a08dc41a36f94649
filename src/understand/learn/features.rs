//! What the classifiers see of a text. The build script uses this same code on the examples.

use super::super::{
    Cue,
    lexicon::{Hit, Lexicon},
};
use crate::language::{Span, Token};

/// A hashed name, and how much it counts.
pub type Feature = (u32, f32);

/// More than this of a message adds nothing to what it asks for.
const LONGEST: usize = 80;
/// How far from a value words can still bear on it.
pub const REACH: usize = 16;

/// A token, or a whole mention under the name of its kind, with the word lists that it is in.
#[derive(Clone, Default)]
pub struct Atom<'a> {
    word: &'a str,
    classes: Vec<(&'a str, &'a str)>,
    is_mask: bool,
    /// It only ties a value into its sentence: "on", "the".
    is_glue: bool,
    /// A clause begins with it.
    turns: bool,
}

impl Atom<'_> {
    fn is_stop(&self) -> bool {
        matches!(self.word, "," | "." | "?")
    }
}

fn hash(parts: &[&str]) -> u32 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0]));
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub struct Text<'a> {
    pub tokens: &'a [Token],
    pub hits: &'a [Hit<'a>],
    pub lexicon: &'a Lexicon,
}

impl<'a> Text<'a> {
    /// The atoms of a span. The masks are in order, and do not overlap.
    pub fn atoms(&self, span: Span, masks: &[(Span, &'a str)]) -> Vec<Atom<'a>> {
        let mut atoms = vec![Atom::default(); span.len()];
        for (atom, token) in atoms.iter_mut().zip(&self.tokens[span.clone()]) {
            atom.word = match token.folded.as_str() {
                _ if token.is_number => "#",
                "," | ";" | "-" | "(" | ")" => ",",
                "." | "!" | "\n" | "…" => ".",
                word => word,
            };
        }
        let first = self.hits.partition_point(|hit| hit.span.start < span.start);
        for hit in self.hits[first..].iter().take_while(|hit| hit.span.start < span.end) {
            let (atom, is) = (&mut atoms[hit.span.start - span.start], |cue: Cue| hit.list == cue.into());
            let is_word = hit.span.len() == 1;
            // The examples spell out some days that a message has masked.
            if is_word && (is(Cue::Weekday) || is(Cue::DayShift)) {
                (atom.word, atom.is_mask) = ("day", true);
            }
            atom.is_glue |= is_word && is(Cue::Glue);
            atom.turns |= is(Cue::But) || is(Cue::Because);
            if !is(Cue::Function) {
                let is_particular = is(Cue::Errand) || is(Cue::Brand) || is(Cue::Group) || is(Cue::Interest);
                atom.classes.push((self.lexicon.name(hit.list), if is_particular { "" } else { hit.value }));
            }
        }
        let first = masks.partition_point(|(mask, _)| mask.start < span.start);
        for (mask, kind) in masks[first..].iter().take_while(|(mask, _)| mask.start < span.end) {
            atoms[mask.start - span.start..mask.end.min(span.end) - span.start].fill(Atom::default());
            atoms[mask.start - span.start] = Atom { word: kind, is_mask: true, ..Atom::default() };
        }
        atoms.retain(|atom| !atom.word.is_empty());
        atoms.dedup_by(|next, first| first.is_stop() && next.word == first.word);
        for atom in atoms.iter_mut().filter(|atom| atom.is_mask) {
            atom.classes.clear();
        }
        atoms
    }

    /// For what a span asks for, or asks about.
    pub fn of_sentence(&self, span: Span, masks: &[(Span, &'a str)]) -> Vec<Feature> {
        let mut atoms = self.atoms(span.start..span.end.min(span.start + LONGEST), masks);
        // People leave out the question mark as readily as the full stop.
        atoms.retain(|atom| !atom.is_stop());
        let (mut features, mut previous) = (Vec::new(), "^");
        for atom in &atoms {
            let form = if atom.is_mask { "mask" } else { "word" };
            features.extend([(hash(&[form, atom.word]), 2.0), (hash(&["pair", previous, atom.word]), 1.4)]);
            features.extend(atom.classes.iter().map(|(list, value)| (hash(&["list", list, value]), 1.8)));
            if !atom.is_mask {
                add_spelling(atom.word, &mut features);
            }
            previous = atom.word;
        }
        features.push((hash(&["pair", previous, "$"]), 1.4));
        features.push((hash(&["length", &atoms.len().min(8).to_string()]), 1.4));
        normalised(features)
    }

    /// For the stance of the value at `target`. Other values of its kind are among the masks, under that kind.
    pub fn of_value(&self, target: Span, kind: &'a str, masks: &[(Span, &'a str)]) -> Vec<Feature> {
        let mut left = self.atoms(target.start.saturating_sub(REACH)..target.start, masks);
        let mut right = self.atoms(target.end..self.tokens.len().min(target.end + REACH), masks);
        left.reverse();
        let glue = left.iter().take_while(|atom| atom.is_glue).count();
        left.drain(..glue);
        for side in [&mut left, &mut right] {
            for atom in side.iter_mut().filter(|atom| atom.is_mask) {
                atom.word = if atom.word == kind { "{same}" } else { "{other}" };
            }
            side.dedup_by(|farther, nearer| nearer.is_mask && farther.is_glue);
        }
        if right.last().is_some_and(|atom| atom.word == ".") {
            right.pop();
        }
        let mut features = vec![(hash(&["kind", kind]), 1.0), (hash(&["glued", &(glue > 0).to_string()]), 0.5)];
        add_neighbours(&left, &right, &mut features);
        let (before, after) = (Side::new(&left, true), Side::new(&right, false));
        before.add(&after, &mut features);
        after.add(&before, &mut features);
        add_shape(&before, &after, &mut features);
        features.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        features.dedup_by_key(|feature| feature.0);
        features
    }
}

/// For the language of a text.
pub fn of_spelling(tokens: &[Token]) -> Vec<Feature> {
    let mut features = Vec::new();
    for token in tokens.iter().filter(|token| token.is_word).take(LONGEST) {
        features.push((hash(&["word", &token.folded]), 1.5));
        add_spelling(&token.folded, &mut features);
    }
    normalised(features)
}

fn add_spelling(word: &str, features: &mut Vec<Feature>) {
    if word.len() > 3 && word.len() < 30 && word.is_ascii() {
        let word = format!("<{word}>");
        for length in [3, 4, 5] {
            features.extend((length..=word.len()).map(|end| (hash(&["letters", &word[end - length..end]]), 0.55)));
        }
    }
}

/// Unknown features count too, so that a text full of them leaves the classifier unsure.
fn normalised(mut features: Vec<Feature>) -> Vec<Feature> {
    features.sort_by_key(|feature| feature.0);
    features.dedup_by_key(|feature| feature.0);
    let length = features.iter().map(|(_, value)| value * value).sum::<f32>().sqrt();
    features.into_iter().map(|(name, value)| (name, 3.0 * value / length)).collect()
}

fn add_neighbours(left: &[Atom<'_>], right: &[Atom<'_>], features: &mut Vec<Feature>) {
    let [l, r] = [left, right].map(|side| [0, 1, 2].map(|at| side.get(at).map_or("|", |atom| atom.word)));
    let named = [
        &["l", l[0]][..],
        &["l", l[0], l[1]],
        &["l", l[0], l[1], l[2]],
        &["r", r[0]],
        &["r", r[0], r[1]],
        &["r", r[0], r[1], r[2]],
        &["lr", l[0], r[0]],
    ];
    features.extend(named.map(|parts| (hash(parts), 0.8)));
    for (name, side) in [("l", left), ("r", right)] {
        features.extend(
            side.iter().take(1).flat_map(|atom| &atom.classes).map(|(list, _)| (hash(&[name, "list", list]), 0.5)),
        );
    }
}

/// The clauses on one side of a value, and their atoms, from the nearest to the farthest.
struct Side<'a> {
    name: &'static str,
    clauses: Vec<&'a [Atom<'a>]>,
}

impl<'a> Side<'a> {
    fn new(atoms: &'a [Atom<'a>], is_left: bool) -> Self {
        let (mut clauses, mut start) = (Vec::new(), 0);
        for (i, atom) in atoms.iter().enumerate() {
            // A sign belongs to the clause before it, and "but" to the one after it.
            let end = if atom.is_stop() == is_left { i } else { i + 1 };
            if (atom.is_stop() || atom.turns) && (end > start || clauses.is_empty()) {
                clauses.push(&atoms[std::mem::replace(&mut start, end)..end]);
            }
        }
        clauses.push(&atoms[start..]);
        Self { name: if is_left { "before" } else { "after" }, clauses }
    }

    fn own(&self) -> &'a [Atom<'a>] {
        self.clauses[0]
    }

    fn has_rival(&self) -> bool {
        self.clauses.iter().copied().flatten().any(|atom| atom.word == "{same}")
    }

    fn add(&self, other: &Self, features: &mut Vec<Feature>) {
        let is_bare = self.own().iter().chain(other.own()).all(|atom| atom.is_stop() || atom.turns);
        for (distance, clause) in self.clauses.iter().enumerate() {
            let rival = clause.iter().position(|atom| atom.word == "{same}");
            for (i, atom) in clause.iter().enumerate() {
                // What is said of a rival value counts the other way.
                let (zone, weight) = match (distance, rival) {
                    (0, Some(rival)) if i > rival => ("beyond", 0.5),
                    (0, _) => ("own", 0.6),
                    (_, Some(_)) => ("rival", 0.35),
                    (_, None) if is_bare => ("instead", 0.5),
                    (_, None) => ("besides", 0.3),
                };
                let next = clause.get(i + 1).map_or("|", |next| next.word);
                let (first, second) = if self.name == "before" { (next, atom.word) } else { (atom.word, next) };
                features.push((hash(&[zone, self.name, atom.word]), weight * 0.7));
                features.push((hash(&[zone, atom.word]), weight));
                features.push((hash(&[zone, first, second]), weight));
                features.extend(atom.word.get(..5).map(|stem| (hash(&[zone, "stem", stem]), weight * 0.7)));
                features.extend(atom.classes.iter().map(|(list, _)| (hash(&[zone, "list", list]), weight * 0.7)));
            }
        }
    }
}

/// How the value's own clause is built, and whether it has rivals.
fn add_shape(before: &Side<'_>, after: &Side<'_>, features: &mut Vec<Feature>) {
    let own: Vec<&Atom<'_>> = before.own().iter().rev().chain(after.own()).collect();
    let asks = if own.last().is_some_and(|atom| atom.word == "?") { "?" } else { "" };
    let opening = [0, 1].map(|at| before.own().iter().rev().nth(at).map_or("{}", |atom| atom.word));
    let rivals = format!("{} {}", before.has_rival(), after.has_rival());
    let words = own.iter().filter(|atom| !atom.is_stop() && !atom.is_mask).count().min(6).to_string();
    let named = [
        &["opens", opening[0]][..],
        &["opens", opening[0], asks],
        &["opens", opening[0], opening[1]],
        &["rivals", &rivals],
        &["rivals", &rivals, opening[0]],
        &["words", &words],
        &["words", &words, &rivals],
    ];
    features.extend(named.map(|parts| (hash(parts), 0.7)));
    // A negation or a question turns the sense of the other words.
    let is_negated = own.iter().flat_map(|atom| &atom.classes).any(|(list, _)| *list == <&str>::from(Cue::Negation));
    let mood = if is_negated { "not" } else { asks };
    for atom in own {
        features.push((hash(&["mood", mood, atom.word]), 0.5));
        features.extend(atom.classes.iter().map(|(list, _)| (hash(&["mood", mood, "list", list]), 0.5)));
    }
}
