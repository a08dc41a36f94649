//! Sights of a catalogue: by a name, by the start of one, or by a word of it.

use itertools::Itertools;

use super::Mention;
use crate::{
    language::tokenise,
    travel::gazetteer::{self, key},
    understand::{Cue, Value, utterance::Utterance},
};

/// Sights are not looked for past this many tokens.
const FARTHEST: usize = 300;
const LONGEST_NAME: usize = 8;

struct Sight<'a> {
    name: &'a str,
    keys: Vec<String>,
    words: Vec<String>,
}

/// One that is named by some of its words only is latent.
pub(super) fn find(u: &Utterance<'_>, catalogue: &[Vec<String>]) -> Vec<Mention> {
    let sights = catalogue.iter().filter_map(|names| {
        let words = names.iter().flat_map(|name| tokenise(name)).map(|token| token.folded).collect();
        Some(Sight { name: names.first()?, keys: names.iter().map(|name| key(name)).collect(), words })
    });
    let (sights, mut found, mut i) = (sights.collect_vec(), Vec::<Mention>::new(), 0);
    while i < u.len().min(FARTHEST) && !sights.is_empty() {
        let follows_sight = found.last().is_some_and(|last| last.span.end == i);
        let mention = by_name(u, &sights, i).or_else(|| by_words(u, &sights, i, follows_sight));
        i = mention.as_ref().map_or(i + 1, |mention| mention.span.end);
        found.extend(mention);
    }
    found
}

fn is_city(name: &str) -> bool {
    gazetteer::towns(name).first().is_some_and(|town| town.population > 40_000)
}

fn by_name(u: &Utterance<'_>, sights: &[Sight<'_>], i: usize) -> Option<Mention> {
    let ends = (i + 1..=u.len().min(i + LONGEST_NAME)).rev();
    ends.filter(|end| !u.tokens[i].is_sign() && !u.tokens[end - 1].is_sign()).find_map(|end| {
        let typed = key(u.raw(i..end));
        let is_telling = typed.len() >= 6
            && (i..end).any(|j| !u.is_common(j) && !u.within_any(&[Cue::Errand, Cue::Interest], j))
            && !u.is_function_word(end - 1);
        let shortened =
            || sights.iter().find(|sight| is_telling && sight.keys.iter().any(|key| key.starts_with(&typed)));
        let sight = sights
            .iter()
            .find(|sight| sight.keys.contains(&typed))
            .or_else(|| shortened().filter(|_| !is_city(&typed)))?;
        Some(Mention::new(Value::Sight(vec![sight.name.to_owned()]), i..end))
    })
}

/// One word will do: "Louvre". A plural means all: "museums".
fn by_words(u: &Utterance<'_>, sights: &[Sight<'_>], i: usize, follows_sight: bool) -> Option<Mention> {
    let is_usable = |j: &usize| {
        u.is(*j, |t| t.is_word && t.folded.len() > 3)
            && !u.is_function_word(*j)
            && !u.within_any(&[Cue::Edit, Cue::Relation], *j)
    };
    let has = |sight: &Sight<'_>, j: usize| {
        let (word, singular) = (u.word(j), u.word(j).trim_end_matches('s'));
        let is_alike =
            |own: &String| own.len() > 6 && own.len().abs_diff(word.len()) < 2 && strsim::osa_distance(own, word) == 1;
        sight.words.iter().any(|own| own == word || own.ends_with(singular) || is_alike(own))
    };
    // The "Palace" of "Moon Palace" is not just any palace, nor are "theme parks" any parks.
    let ends_name = i > 1 && u.tokens[i - 1].capitalised && is_usable(&(i - 1)) && !follows_sight;
    if ends_name || u.around(Cue::Interest.into(), i).any(|hit| hit.span.start < i) {
        return None;
    }
    let longest = (i..i + 4).take_while(is_usable).count();
    (i + 1..=i + longest).rev().find_map(|end| {
        let matching = sights.iter().filter(|sight| (i..end).all(|j| has(sight, j)));
        // "The Tower" is first of all what is called so, not what has it in a second name.
        let names =
            matching.sorted_by_key(|sight| !sight.keys[0].contains(u.word(i))).map(|sight| sight.name.to_owned());
        let names = names.collect_vec();
        let is_telling = u.within(Cue::Interest, i) || end - i > 1 || !u.is_common(i);
        (!names.is_empty() && is_telling && !is_city(u.raw(i..end)))
            .then(|| Mention::new(Value::Sight(names), i..end).latent())
    })
}
