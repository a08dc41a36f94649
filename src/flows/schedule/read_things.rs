//! What a part of a list is about: a sight, a kind of shop, a name or an address.

use itertools::Itertools;

use super::{Schedule, Wanted};
use crate::{
    language::{Language, Span, Taken, Utterance, clock, contact},
    travel::{
        day::{Category, Errand, Priority, Task},
        gazetteer::key,
        guide::{Guide, Sight},
    },
};

/// The lists whose words say how or when, and never what.
const NO_TASK: [&str; 37] = [
    "edit",
    "task_glue",
    "urgent",
    "optional",
    "polite",
    "filler",
    "greeting",
    "day_part",
    "first",
    "last",
    "then",
    "minute_unit",
    "day_trip",
    "hesitation",
    "smalltalk",
    "yes",
    "named_duration",
    "set_off",
    "finish",
    "going_back",
    "arrives",
    "vehicle",
    "margin",
    "negation",
    "no",
    "retract",
    "nearest",
    "errand_verb",
    "hedge",
    "later",
    "earlier",
    "have_time",
    "closes",
    "resume",
    "plan_name",
    "everything",
    "stop_number",
];

pub fn sights_in<'a>(u: &Utterance<'_>, guide: Option<&'a Guide>) -> Vec<(&'a Sight, Span)> {
    let names = guide
        .iter()
        .flat_map(|guide| &guide.sights)
        .flat_map(|sight| sight.names().map(move |name| (key(name), sight)))
        .collect_vec();
    let (mut found, mut i) = (Vec::new(), 0);
    while i < u.len().min(400) && !names.is_empty() {
        let ends =
            (i + 1..=u.len().min(i + 7)).rev().filter(|end| !u.tokens[i].is_sign() && !u.tokens[end - 1].is_sign());
        let hit = ends.into_iter().find_map(|end| {
            let typed = key(u.raw(i..end));
            let shortened = |name: &str| {
                typed.len() >= 6
                    && name.starts_with(&typed)
                    && (i..end).any(|j| !u.is_common(j) && !u.within("errand", j))
                    && guide.is_some_and(|guide| !guide.is_called(&typed))
            };
            names
                .iter()
                .find(|(name, _)| *name == typed)
                .or_else(|| names.iter().find(|(name, _)| shortened(name)))
                .map(|(_, sight)| (*sight, i..end))
        });
        i = hit.as_ref().map_or(i + 1, |(_, span)| span.end);
        found.extend(hit);
    }
    found
}

fn task(category: Category, minutes: u32, hint: &str) -> Task {
    let priority = if category == Category::Logistics { Priority::High } else { Priority::Medium };
    Task {
        category,
        priority,
        description: hint.to_owned(),
        location_hint: hint.to_owned(),
        service_duration_min: category.usual(minutes),
        ..Task::default()
    }
}

impl Schedule<'_> {
    /// The places that a segment names. With `guess`, words that no list knows are taken for one too.
    pub(super) fn things(
        &self,
        u: &Utterance<'_>,
        segment: &Span,
        sights: &[(&Sight, Span)],
        listed: &[Wanted],
        taken: &Taken,
        guess: bool,
    ) -> Vec<(Task, Span)> {
        if let Some(numbered) = self.numbered(u, segment) {
            return vec![numbered];
        }
        let (words, errands) = (self.scene.words, &self.scene.atlas.errands);
        let mut taken = taken.clone();
        // "see grandma at Landstrasse 40"
        let address = contact::postal(&u.part(segment.clone()), &Taken::none(u))
            .street
            .map(|street| segment.start + street.start..segment.start + street.end);
        let address = address.filter(|street| {
            taken.is_free(street.clone())
                && u.within("street", street.end.saturating_sub(2))
                && clock::times(u, &taken).iter().all(|time| !time.span.contains(&(street.end - 1)))
        });
        address.iter().for_each(|street| taken.take(street.clone()));
        let mut things: Vec<(Task, Span)> = Vec::new();
        for (sight, span) in sights.iter().filter(|(_, span)| segment.contains(&span.start) && !taken.has(span.end - 1))
        {
            things.push((task(Category::Leisure, sight.minutes, words.fact(&sight.name)), span.clone()));
        }
        things.iter().for_each(|(_, span)| taken.take(span.clone()));
        let of_kind = |kind: &Errand, hint: &str| Task {
            priority: if kind.minor { Priority::Low } else { task(kind.category, 0, "").priority },
            meal_time: kind.meal_time.as_ref().and_then(|times| times.0.first().copied()),
            ..task(kind.category, kind.minutes, hint)
        };
        let hits = u
            .hits_in("brand", segment.clone())
            .chain(u.hits_in("errand", segment.clone()))
            .filter(|hit| taken.is_free(hit.span.clone()));
        let hits = hits
            .filter_map(|hit| Some((errands.get(hit.value)?, hit)))
            // "Migros statt Coop" names two shops of one kind.
            .unique_by(|(kind, hit)| {
                (&kind.key, (hit.list == "brand" && u.has("edit")).then(|| u.word(hit.span.start)))
            })
            .sorted_by_key(|(_, hit)| hit.span.start)
            .collect_vec();
        let name = proper_name(u, segment, &taken, !hits.is_empty());
        let at_place = |i: usize| u.before("at_place", u.skip_back("article", i)).is_some();
        // "buy bread at the supermarket" is one stop, and "lunch at Torkel" is a meal there.
        let place = hits.iter().skip(1).find(|(_, hit)| at_place(hit.span.start));
        match (hits.first(), place, name) {
            // "lunch at the Hofbräuhaus", which is a sight
            (Some((kind, hit)), ..)
                if let [(sight, span)] = &mut things[..]
                    && kind.category == Category::Meal
                    && hit.span.end <= span.start
                    && at_place(span.start) =>
            {
                let description = format!("{} ({})", words.fact(&kind.name), sight.description);
                (*sight, span.start) = (Task { description, ..of_kind(kind, &sight.location_hint) }, hit.span.start);
            }
            // "pick them up again", from where they were brought
            (None, ..)
                if let Some((hit, brought)) = u
                    .hits_in("fetch_again", segment.clone())
                    .next()
                    .zip(listed.first())
                    .filter(|_| things.is_empty()) =>
            {
                things.push((brought.task.clone(), hit.span.clone()));
            }
            // "Post in Triesen" is any post office there.
            (Some((kind, hit)), _, Some(name))
                if name.len() == 1 && u.word_before(name.start) == "in" && !kind.osm.is_empty() =>
            {
                let what = if hit.list == "brand" { u.raw(hit.span.clone()) } else { words.fact(&kind.name) };
                things.push((
                    of_kind(kind, &format!("{what} in {}", u.raw(name.clone()))),
                    hit.span.start.min(name.start)..name.end.max(hit.span.end),
                ));
            }
            (Some((kind, hit)), _, Some(name))
                if at_place(name.start) || name.start <= hit.span.start && hit.span.start < name.end =>
            {
                let label = if name.contains(&hit.span.start) {
                    u.raw(name.clone()).to_owned()
                } else {
                    format!("{} ({})", words.fact(&kind.name), u.raw(name.clone()))
                };
                things.push((
                    Task { description: label, ..of_kind(kind, u.raw(name.clone())) },
                    hit.span.start.min(name.start)..name.end.max(hit.span.end),
                ));
            }
            (Some((kind, first)), Some((place, hit)), _) => {
                let hint = if hit.list == "brand" { u.raw(hit.span.clone()) } else { words.fact(&place.name) };
                let thing = if kind.category == Category::Meal {
                    Task { description: words.fact(&kind.name).to_owned(), ..of_kind(kind, hint) }
                } else {
                    of_kind(place, hint)
                };
                things.push((thing, first.span.start..hit.span.end));
            }
            // "toy shop" and "Anna's shop" are not the same shop.
            (Some((kind, hit)), ..)
                if u.at("shop_word", hit.span.start).is_some()
                    && hit.span.start > segment.start
                    && !u.is_function_word(hit.span.start - 1)
                    && !u.within("task_glue", hit.span.start - 1)
                    && u.tokens[hit.span.start - 1].is_word =>
            {
                let span = hit.span.start - 1..hit.span.end;
                things.push((of_kind(kind, u.raw(span.clone())), span));
            }
            (Some(_), ..) => things.extend(
                hits.iter()
                    .filter(|(kind, _)| things.is_empty() || kind.category != Category::Leisure)
                    .map(|(kind, hit)| {
                        (
                            of_kind(
                                kind,
                                if hit.list == "brand" { u.raw(hit.span.clone()) } else { words.fact(&kind.name) },
                            ),
                            hit.span.clone(),
                        )
                    })
                    .collect_vec(),
            ),
            (None, _, name) if things.is_empty() => {
                let idle = |i: usize| NO_TASK.iter().any(|list| u.within(list, i));
                let durations = clock::durations(u);
                let times = clock::times(u, &taken);
                let rest = segment
                    .clone()
                    .filter(|&i| {
                        u.tokens[i].is_word
                            && !taken.has(i)
                            && !u.is_function_word(i)
                            && !idle(i)
                            && !durations.iter().any(|(_, span)| span.contains(&i))
                            && !times.iter().any(|time| time.span.contains(&i))
                    })
                    .collect_vec();
                let listed = self.draft.wishes.tasks.iter().filter(|wanted| listed.contains(wanted)).find(|wanted| {
                    rest.iter().any(|i| u.word(*i).len() > 3 && key(&wanted.task.description).contains(u.word(*i)))
                });
                let span =
                    rest.first().zip(rest.last()).map(|(first, last)| *first..last + 1).filter(|span| span.len() <= 6);
                match (listed, name, span) {
                    (Some(listed), _, Some(span)) => things.push((listed.task.clone(), span)),
                    (_, Some(name), _) if guess && u.language == Language::English => {
                        things.push((task(Category::Leisure, 60, u.raw(name.clone())), name))
                    }
                    (_, _, Some(span)) if guess => things.push((task(Category::Other, 60, u.raw(span.clone())), span)),
                    _ => {}
                }
            }
            _ => {}
        }
        things.sort_by_key(|(_, span)| span.start);
        match (things.last_mut(), address) {
            (Some((thing, _)), Some(street)) => u.raw(street).clone_into(&mut thing.location_hint),
            (None, Some(street)) if guess => things.push((task(Category::Other, 60, u.raw(street.clone())), street)),
            _ => {}
        }
        things
    }

    /// The stop that "number 2" means on the plan.
    fn numbered(&self, u: &Utterance<'_>, segment: &Span) -> Option<(Task, Span)> {
        let label = u.hits_in("stop_number", segment.clone()).next()?;
        let (number, end) = u.number(u.skip_sign(".", label.span.end))?;
        let stop = self.draft.planned.as_ref()?.1.stops.get((number as usize).checked_sub(1)?)?;
        let wanted = self.draft.wishes.tasks.iter().find(|wanted| wanted.task.task_id == stop.task_id)?;
        Some((wanted.task.clone(), label.span.start..end))
    }
}

/// A run of capitalised words with one that no list knows: "Taipei 101", "Café Schober".
fn proper_name(u: &Utterance<'_>, segment: &Span, taken: &Taken, has_kind: bool) -> Option<Span> {
    let listed = |i: usize| {
        ["errand", "brand", "task_glue", "half_day", "day_part", "edit", "minute_unit", "oclock"]
            .iter()
            .any(|list| u.within(list, i))
    };
    let capital = |i: usize| {
        segment.contains(&i)
            && !taken.has(i)
            && u.tokens[i].capitalised
            && !u.is_function_word(i)
            && !u.within("task_glue", i)
            && !u.within("half_day", i)
    };
    // In English a capital inside a sentence marks a name even on an everyday word.
    let marked = |i: usize| !u.is_common(i) || (u.language == Language::English && i > segment.start && !has_kind);
    let core = segment.clone().find(|&i| capital(i) && !listed(i) && marked(i))?;
    let start = (segment.start..core)
        .rev()
        .take_while(|i| capital(*i) && (*i > 0 || u.within("errand", *i)))
        .last()
        .unwrap_or(core);
    let numbered = |i: usize| u.is(i, |t| t.is_number && t.folded.len() == 3);
    // "Musée d'Art Moderne de Paris", "Tower of London"
    let joins = |i: usize| {
        let elided =
            u.raw(i..i + 1).split_once(['\'', '’']).is_some_and(|(_, rest)| rest.starts_with(char::is_uppercase));
        elided || ((u.within("name_particle", i) || u.word(i) == "of") && capital(i + 1))
    };
    Some(
        start
            ..(core + 1..segment.end)
                .find(|&i| !capital(i) && !u.tokens[i].hyphenated && !numbered(i) && !joins(i))
                .unwrap_or(segment.end),
    )
}
