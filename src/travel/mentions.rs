//! Places in a message: "from ZRH to Springfield, MA", "nach München Hbf".

use super::{
    Atlas, Place,
    gazetteer::{self, Area},
};
use crate::language::{Span, Taken, Utterance};

#[derive(Clone, Debug)]
pub enum Found {
    Town(Place),
    Namesakes(Vec<Place>),
    /// "Zurich or Basel"
    Either(Vec<Place>),
    Area(Area),
    /// What stands where a place should, with the towns that it may be a slip for.
    Unknown(String, Vec<Place>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    From,
    To,
    /// "in Paris": where something is, which is most often the destination.
    In,
    /// "via Basel"
    Via,
    Unsaid,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub found: Found,
    pub role: Role,
    pub span: Span,
}

/// A namesake this many times larger than the next is taken without asking.
const FAR_LARGER: u32 = 3;
const WELL_KNOWN: u32 = 150_000;

fn role_at(u: &Utterance<'_>, i: usize) -> Role {
    let lead = |at| u.before("place_lead", at);
    match lead(i)
        .or_else(|| lead(u.skip_back("place_glue", i - usize::from(u.word_before(i) == ":"))))
        .map(|hit| hit.value)
    {
        Some("from") => Role::From,
        Some("to") => Role::To,
        Some("via") => Role::Via,
        Some(_) => Role::In,
        None => Role::Unsaid,
    }
}

/// With `expected`, a place has been asked for, so little else is needed to take a word for one.
pub fn find(u: &Utterance<'_>, taken: &Taken, atlas: &Atlas, expected: bool) -> Vec<Mention> {
    let (mut found, mut i): (Vec<Mention>, _) = (Vec::new(), 0);
    let bare = expected && taken.unexplained(u) <= 3;
    while i < u.len().min(400) {
        let role = role_at(u, i);
        let mention = known_at(u, taken, atlas, i, role, bare).or_else(|| unknown_at(u, taken, i, role, bare));
        i = mention.as_ref().map_or(i + 1, |mention| mention.span.end);
        found.extend(mention.filter(|mention| !u.is_negated(u.skip_back("place_lead", mention.span.start))));
    }
    join(&mut found, |between| u.at("or", between).is_some());
    // An unknown word counts only if no known place plays its part.
    let known: Vec<Role> = found.iter().filter(|m| !matches!(m.found, Found::Unknown(..))).map(|m| m.role).collect();
    let played = |role: Role| known.iter().any(|other| (*other == Role::From) == (role == Role::From));
    found.retain(|mention| {
        !matches!(mention.found, Found::Unknown(..))
            || !played(mention.role)
            || (mention.role == Role::To && known == [Role::Unsaid] && !expected)
    });
    found
}

/// Makes one choice of two towns that a single word stands between.
pub fn join(found: &mut Vec<Mention>, joins: impl Fn(usize) -> bool) {
    found.dedup_by(|next, first| match (&first.found, &next.found) {
        (Found::Town(a), Found::Town(b))
            if next.span.start == first.span.end + 1 && joins(first.span.end) && !a.is_same_town(b) =>
        {
            (first.found, first.span.end) = (Found::Either(vec![a.clone(), b.clone()]), next.span.end);
            true
        }
        _ => false,
    });
}

fn is_vocabulary(u: &Utterance<'_>, i: usize) -> bool {
    const LISTS: [&str; 13] = [
        "smalltalk",
        "month",
        "weekday",
        "unit",
        "capability",
        "itinerary",
        "travel_word",
        "interest",
        "currency",
        "class",
        "holiday",
        "errand",
        "polite",
    ];
    u.is_common(i) || LISTS.iter().any(|list| u.within(list, i))
}

/// The "bern" of "zug bern nach basel".
fn is_before_goal(u: &Utterance<'_>, end: usize) -> bool {
    let lead = u.at("place_lead", end).filter(|hit| hit.value == "to");
    lead.is_some_and(|hit| !gazetteer::towns(u.word(hit.span.end)).is_empty() && !is_vocabulary(u, hit.span.end))
}

fn known_at(u: &Utterance<'_>, taken: &Taken, atlas: &Atlas, i: usize, role: Role, bare: bool) -> Option<Mention> {
    let part = |j: usize| !taken.has(j) && (u.tokens[j].is_word || (j > i && matches!(u.word(j), "." | "/")));
    let longest = (i..u.len().min(i + 6)).take_while(|j| part(*j)).count();
    (i + 1..=i + longest).rev().filter(|end| u.tokens[end - 1].is_word).find_map(|end| {
        // "LA on Friday" is not Laon.
        (end == i + 1 || !u.is_function_word(end - 1) || u.tokens[end - 1].capitalised).then_some(())?;
        let text = u.raw(i..end);
        let shouted = text.len() <= 4 && !text.contains(char::is_lowercase) && u.text.contains(char::is_lowercase);
        let everyday = (i..end).all(|j| u.tokens[j].is_sign() || is_vocabulary(u, j));
        let whole = u.word_count() == end - i;
        let led = role != Role::Unsaid || bare;
        // "Nice", "Zug" and "LA" are places only with a capital in the right spot, or as the whole answer.
        if everyday && !(shouted && (led || !u.is_function_word(i))) && !(bare && whole && !u.is_function_word(i)) {
            let before_lead = u.at("place_lead", end).is_some_and(|hit| hit.value == "to")
                && i > 0
                && u.language == crate::language::Language::English;
            if !u.tokens[i].capitalised
                || (role == Role::Unsaid && !before_lead)
                || (end == i + 1 && u.is_function_word(i))
                || u.within("month", i)
            {
                return None;
            }
        }
        let (mut found, mut end) = (resolve(text, atlas, shouted || (led && !everyday))?, end);
        if let Some((narrowed, after)) = qualified(u, text, end) {
            (found, end) = (narrowed, after);
        } else if !led && !shouted && !is_before_goal(u, end) {
            let famous = |place: &Place| {
                place.population >= WELL_KNOWN || place.station.is_some() || atlas.guide(place).is_some()
            };
            let stands_out = match &found {
                Found::Town(place) => famous(place) || u.tokens[i].capitalised,
                _ => u.tokens[i].capitalised,
            };
            stands_out.then_some(())?;
        }
        Some(Mention { found, role, span: i..u.skip("place_suffix", end) })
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

/// What a name stands for. Three letters are tried as an airport only with `may_be_code`.
pub fn resolve(name: &str, atlas: &Atlas, may_be_code: bool) -> Option<Found> {
    let key = gazetteer::key(name);
    let mut towns = gazetteer::towns(name);
    let area =
        gazetteer::areas(name).into_iter().next().filter(|_| key.len() > 2 || matches!(key.as_str(), "uk" | "us"));
    let is_code = key.len() == 3 && !name.contains(char::is_lowercase);
    if let Some(airport) =
        gazetteer::by_airport(name).filter(|_| is_code && towns.first().is_none_or(|town| town.population < WELL_KNOWN))
    {
        return Some(Found::Town(airport));
    }
    if let Some(place) =
        atlas.own_place(name).or_else(|| towns.iter().find(|town| atlas.guide(town).is_some()).cloned())
    {
        return Some(Found::Town(place));
    }
    // "Mexico" is the country, not the small town in the Philippines; "Luxembourg" and "Washington" are their cities.
    let is_capital = |town: &Place| {
        let own_name = [&town.name.en, &town.name.de].iter().any(|own| gazetteer::key(own) == key);
        own_name
            && (town.population >= 500_000
                || area.as_ref().is_some_and(|area| area.contains(town) && area.code.is_empty()))
    };
    if let Some(area) = area.clone().filter(|_| !towns.first().is_some_and(is_capital)) {
        return Some(Found::Area(area));
    }
    let largest = towns.first().map_or(0, |town| town.population);
    towns.retain(|town| town.population.saturating_mul(FAR_LARGER) > largest || largest == 0);
    match towns.len() {
        0 => gazetteer::by_station(name)
            .or_else(|| gazetteer::by_airport(name).filter(|_| may_be_code || key.len() > 3))
            .map(Found::Town),
        1 => towns.pop().map(Found::Town),
        _ if largest >= 900_000 && towns[1].population * 2 < largest => Some(Found::Town(towns.swap_remove(0))),
        _ => Some(Found::Namesakes(towns.into_iter().take(5).collect())),
    }
}

fn unknown_at(u: &Utterance<'_>, taken: &Taken, i: usize, role: Role, bare: bool) -> Option<Mention> {
    let strange = |j: usize| u.is(j, |t| t.is_word && t.folded.len() > 2) && !taken.has(j) && !is_vocabulary(u, j);
    let length = (i..i + 3).take_while(|j| strange(*j) && (*j == i || u.tokens[*j].capitalised)).count();
    if length == 0 || (role == Role::Unsaid && !bare) {
        return None;
    }
    let text = u.raw(i..i + length);
    let similar = gazetteer::similar(text);
    // Someone who writes no capitals shows a place by the words around it: "from moosach to freimann".
    let is_of_route = u.before("journey_lead", i).is_some()
        || (role == Role::From && u.hits_in("place_lead", i..u.len()).any(|hit| hit.value == "to"))
        || (role == Role::To && u.hits_in("place_lead", 0..i).any(|hit| hit.value == "from") && i + 3 >= u.len());
    let meant = u.tokens[i].capitalised
        || (is_of_route && !u.text.contains(char::is_uppercase))
        || (bare && u.word_count() <= 2)
        || similar.first().is_some_and(|town| town.population >= 500_000);
    meant.then(|| Mention { found: Found::Unknown(text.to_owned(), similar), role, span: i..i + length })
}
