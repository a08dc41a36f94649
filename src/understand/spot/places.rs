//! Places in a message: "from ZRH to Springfield, MA", "nach München Hbf".

use super::Mention;
use crate::{
    language::{Language, Span},
    travel::{
        Atlas, Place, gazetteer,
        naming::{Found, WELL_KNOWN, resolve},
    },
    understand::{
        Cue, Value,
        utterance::{Cover, Utterance},
    },
};

/// Places are not looked for past this many tokens.
const FARTHEST: usize = 400;

/// The value of the `place_lead` before `i`, which makes a word more likely to be a place.
fn lead_of<'a>(u: &Utterance<'a>, i: usize) -> Option<&'a str> {
    let before_glue = u.skip_back(Cue::PlaceGlue, i - usize::from(u.word_before(i) == ":"));
    u.before(Cue::PlaceLead, i).or_else(|| u.before(Cue::PlaceLead, before_glue)).map(|hit| hit.value)
}

/// A word that would be a place only as the answer to "where?" is latent.
pub(super) fn find(u: &Utterance<'_>, covered: &Cover, atlas: &Atlas) -> Vec<Mention> {
    let is_idle =
        |i: usize| u.tokens[i].is_sign() || u.is_function_word(i) || u.within_any(&[Cue::Polite, Cue::Filler], i);
    let is_short = u.all().filter(|i| !covered.has(*i) && !is_idle(*i)).count() <= 3;
    let (mut found, mut i) = (Vec::new(), 0);
    while i < u.len().min(FARTHEST) {
        let place = |(found, span): (Found, Span)| Mention::new(Value::Place(found), span);
        let or_latent = |read: &dyn Fn(bool) -> Option<(Found, Span)>| {
            read(false).map(place).or_else(|| if is_short { Some(place(read(true)?).latent()) } else { None })
        };
        let mention = or_latent(&|bare| known_at(u, covered, atlas, i, bare));
        let mention = mention.or_else(|| or_latent(&|bare| unknown_at(u, covered, i, bare)));
        let mention = mention.map(|mention| as_stop(u, covered, mention));
        i = mention.as_ref().map_or(i + 1, |mention| mention.span.end);
        found.extend(mention);
    }
    // Beside a known place, a strange word is just a word.
    if found.iter().any(|mention| !mention.latent && !matches!(mention.value, Value::Place(Found::Unknown(..)))) {
        found.retain(|mention| !mention.latent);
    }
    found
}

/// With the word before it, it is the name of a town.
pub(super) fn ends_town(u: &Utterance<'_>, span: &Span) -> bool {
    let before = span.start.wrapping_sub(1);
    u.is(before, |t| t.is_word) && !is_vocabulary(u, before) && !gazetteer::towns(u.raw(before..span.end)).is_empty()
}

/// "from moosach to freimann", with next to nothing else.
pub(super) fn is_pair(u: &Utterance<'_>, places: &[Mention]) -> bool {
    let [first, second] = places else { return false };
    let is_other = |i: &usize| !first.span.contains(i) && !second.span.contains(i) && !u.tokens[*i].is_sign();
    let is_lead =
        |i: &usize| u.is_function_word(*i) || u.within_any(&[Cue::PlaceLead, Cue::TravelWord, Cue::Polite], *i);
    places.iter().any(|place| lead_of(u, place.span.start) == Some("to"))
        && u.all().filter(is_other).all(|i| is_lead(&i))
}

/// At an end of a route, a name may go on: "garching forschungszentrum", "Bern Bundesplatz", "winterstrasse 12". A town
/// stays the town, with the whole as another reading.
fn as_stop(u: &Utterance<'_>, covered: &Cover, mut mention: Mention) -> Mention {
    let (start, is_strange) = (mention.span.start, matches!(mention.value, Value::Place(Found::Unknown(..))));
    let is_led = matches!(lead_of(u, start), Some("from" | "to"))
        || u.has(Cue::Soonest)
        || u.has_in(Cue::Between, start.saturating_sub(5)..start);
    let goes_on = |i: &usize| {
        let is_number = u.is(*i, |t| t.is_number && t.folded.len() <= 3) && u.within(Cue::Street, i - 1);
        let is_word =
            u.is(*i, |t| t.is_word && (t.hyphenated || t.capitalised || !u.has_capitals)) && !u.is_function_word(*i);
        let is_town = || gazetteer::towns(u.word(*i)).first().is_some_and(|town| town.population >= WELL_KNOWN);
        let is_name = u.within_any(&[Cue::StopSuffix, Cue::Street], *i)
            || (!u.is_listed_besides(&[Cue::AlsoAName], *i) && (is_strange || !u.is_common(*i)) && !is_town());
        !covered.has(*i) && (is_number || (is_word && is_name))
    };
    let Some(last) = (mention.span.end..mention.span.end + 3)
        .take_while(goes_on)
        .last()
        .filter(|_| is_led && u.hits(Cue::Capability).all(|hit| hit.value == "trains"))
    else {
        return mention;
    };
    let whole = u.raw(start..last + 1).to_owned();
    if is_strange {
        (mention.value, mention.span.end) = (Value::Place(Found::Unknown(whole, Vec::new())), last + 1);
    } else {
        mention.within.push(Value::Typed(whole));
    }
    mention
}

fn is_vocabulary(u: &Utterance<'_>, i: usize) -> bool {
    use Cue::*;
    let lists = [
        Smalltalk, Month, Weekday, Unit, Capability, Itinerary, TravelWord, Interest, Currency, Class, Holiday, Errand,
        Polite, Relation, Mobility,
    ];
    u.is_common(i) || u.within_any(&lists, i)
}

/// The "bern" of "zug bern nach basel".
fn is_before_goal(u: &Utterance<'_>, end: usize) -> bool {
    let lead = u.at(Cue::PlaceLead, end).filter(|hit| hit.value == "to");
    lead.is_some_and(|hit| !gazetteer::towns(u.word(hit.span.end)).is_empty() && !is_vocabulary(u, hit.span.end))
}

fn known_at(u: &Utterance<'_>, covered: &Cover, atlas: &Atlas, i: usize, bare: bool) -> Option<(Found, Span)> {
    let is_led = lead_of(u, i).is_some();
    let part = |j: usize| !covered.has(j) && (u.tokens[j].is_word || (j > i && matches!(u.word(j), "." | "/")));
    let longest = (i..u.len().min(i + 6)).take_while(|j| part(*j)).count();
    (i + 1..=i + longest).rev().filter(|end| u.tokens[end - 1].is_word).find_map(|end| {
        // "LA on Friday" is not Laon.
        (end == i + 1 || !u.is_function_word(end - 1) || u.tokens[end - 1].capitalised).then_some(())?;
        let text = u.raw(i..end);
        let shouted = text.len() <= 4 && !text.contains(char::is_lowercase) && u.has_lower_case_word;
        let everyday = (i..end).all(|j| u.tokens[j].is_sign() || is_vocabulary(u, j));
        let whole = u.word_count() == end - i;
        let led = is_led || bare;
        // "Nice", "Zug" and "LA" are places only with a capital in the right spot, or as the whole answer.
        if everyday && !(shouted && (led || !u.is_function_word(i))) && !(bare && whole && !u.is_function_word(i)) {
            let before_lead = u.at(Cue::PlaceLead, end).is_some_and(|hit| hit.value == "to")
                && i > 0
                && u.language == Language::English;
            if !u.tokens[i].capitalised
                || (!is_led && !before_lead)
                || (end == i + 1 && u.is_function_word(i))
                || u.within(Cue::Month, i)
            {
                return None;
            }
        }
        let (mut found, mut end) = (resolve(text, atlas, shouted || (led && !everyday))?, end);
        if let Some((narrowed, after)) = qualified(u, text, end) {
            (found, end) = (narrowed, after);
        } else if !led && !shouted && !is_before_goal(u, end) {
            let famous =
                |place: &Place| place.population >= WELL_KNOWN || place.station.is_some() || atlas.has_guide(place);
            let stands_out = match &found {
                Found::Town(place) => famous(place) || u.tokens[i].capitalised,
                _ => u.tokens[i].capitalised,
            };
            stands_out.then_some(())?;
        }
        Some((found, i..u.skip(Cue::PlaceSuffix, end)))
    })
}

/// "Portland, OR", "Paris in Texas", "Sydney Australia"
fn qualified(u: &Utterance<'_>, name: &str, end: usize) -> Option<(Found, usize)> {
    let start = if matches!(u.word(end), "," | "(" | "in") { end + 1 } else { end };
    (start + 1..=u.len().min(start + 3)).rev().filter(|after| u.tokens[after - 1].is_word).find_map(|after| {
        let text = u.raw(start..after);
        let is_code = text.len() <= 3;
        if is_code && text.contains(char::is_lowercase) && (u.is_common(start) || start == end) {
            return None;
        }
        let areas = gazetteer::areas(text);
        let mut towns = gazetteer::towns(name);
        let only_one = towns.len() == 1 && is_code && start > end;
        towns.retain(|town| areas.iter().any(|area| area.contains(town)) || (only_one && !areas.is_empty()));
        Some((Found::Town(towns.into_iter().next()?), after))
    })
}

fn unknown_at(u: &Utterance<'_>, covered: &Cover, i: usize, bare: bool) -> Option<(Found, Span)> {
    let is_between = u.has(Cue::Capability)
        && u.hits_in(Cue::Between, i.saturating_sub(5)..i)
            .any(|hit| hit.span.end == i || u.before(Cue::Conjunction, i).is_some());
    // "harthaus to hackerbrücke"
    let opens_route = i == 0
        && u.word_count() <= 5
        && u.hits_in(Cue::PlaceLead, 1..3).any(|hit| hit.value == "to")
        && !u.has_capitals;
    let lead = lead_of(u, i).or(is_between.then_some("to")).or(opens_route.then_some("from"));
    let strange = |j: usize| {
        u.is(j, |t| t.is_word && t.folded.len() > 2)
            && !covered.has(j)
            && (!is_vocabulary(u, j) || (lead.is_some() && u.within(Cue::MainStation, j)))
    };
    let length = (i..i + 3)
        .take_while(|j| {
            strange(*j)
                && (*j == i
                    || (u.tokens[i].capitalised
                        && u.tokens[*j].capitalised
                        && gazetteer::towns(u.word(*j)).first().is_none_or(|town| town.population < WELL_KNOWN)))
        })
        .count();
    if length == 0 || (lead.is_none() && !bare) {
        return None;
    }
    let text = u.raw(i..i + length);
    let similar = gazetteer::similar(text);
    // Someone who writes no capitals shows a place by the words around it: "from moosach to freimann".
    let is_of_route = u.before(Cue::JourneyLead, i).is_some()
        || is_between
        || (matches!(lead, Some("from" | "to")) && u.hits(Cue::Capability).any(|hit| hit.value == "trains"))
        || (lead == Some("in") && u.has(Cue::Soonest))
        || (lead == Some("to") && u.word_count() <= 5 && !u.is_common(0) && i + 2 >= u.word_count())
        || (lead == Some("from") && u.hits_in(Cue::PlaceLead, i..u.len()).any(|hit| hit.value == "to"))
        || (lead == Some("to") && u.hits_in(Cue::PlaceLead, 0..i).any(|hit| hit.value == "from") && i + 3 >= u.len());
    let meant = u.tokens[i].capitalised
        || (is_of_route && !u.has_capitals)
        || (bare && u.word_count() <= 2)
        || similar.first().is_some_and(|town| town.population >= 500_000);
    meant.then(|| (Found::Unknown(text.to_owned(), similar), i..i + length))
}
