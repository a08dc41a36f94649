//! Reads the tasks of a list, and changes to them: "lunch at 13:30", "drop the bank", "pharmacy first".

use itertools::Itertools;

use super::{Schedule, Wanted, edits::Edit, read::segments, slot};
use crate::{
    form::Reading,
    language::{Language, Span, Taken, Utterance, clock, say},
    travel::{
        day::{Category, Errand, Priority, Task},
        gazetteer::key,
        guide::{Guide, Sight},
    },
};

/// What the tasks of one message have added up to so far.
struct Sheet {
    tasks: Vec<Wanted>,
    next_id: u32,
    edits: Vec<Edit>,
    /// Ordering needs every task of the message, so it is applied last.
    orders: Vec<(u32, u32)>,
    first: Vec<u32>,
    last: Vec<u32>,
}

fn sights_in<'a>(u: &Utterance<'_>, guide: Option<&'a Guide>) -> Vec<(&'a Sight, Span)> {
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
    pub(super) fn read_tasks(
        &self,
        u: &Utterance<'_>,
        asked: &str,
        anew: bool,
        guide: Option<&Guide>,
        taken: &mut Taken,
        reading: &mut Reading,
    ) {
        let sights = sights_in(u, guide);
        let tasks = if anew { Vec::new() } else { self.draft.wishes.tasks.clone() };
        let refining = !tasks.is_empty();
        let mut sheet = Sheet {
            tasks,
            next_id: if anew { 1 } else { self.next_id() },
            edits: Vec::new(),
            orders: Vec::new(),
            first: Vec::new(),
            last: Vec::new(),
        };
        let (mut earlier, mut dropping): (Vec<u32>, bool) = (Vec::new(), false);
        let mut before_then = Vec::new();
        taken.take_all(u, "plan_day");
        for segment in segments(u, &sights.iter().map(|(_, span)| span.clone()).collect_vec()) {
            let known = |span: Span| {
                u.has_in("errand", span.clone())
                    || u.has_in("brand", span.clone())
                    || sights.iter().any(|(_, own)| span.contains(&own.start))
            };
            let lists_things = asked == "tasks"
                || u.has_in("edit", segment.clone())
                || (!refining && (known(u.all()) || u.has("plan_day") || u.has("day_trip")));
            let has_task = !self.things(u, &segment, &sights, &sheet, taken, lists_things).is_empty();
            if self.read_frame(u, &segment, has_task, taken, reading) {
                taken.take(segment);
                continue;
            }
            let things = self.things(u, &segment, &sights, &sheet, taken, lists_things);
            let verb = u.hits_in("edit", segment.clone()).map(|hit| hit.value).min_by_key(|verb| *verb == "add");
            let verb = verb.filter(|verb| *verb != "drop" || (refining && !u.has_in("errand_verb", segment.clone())));
            dropping = verb == Some("drop")
                || u.has_in("rules_out", segment.clone()) && verb != Some("swap")
                || (dropping && verb.is_none() && !u.has_in("but", segment.clone()));
            dropping &= !u.has_in("optional", segment.clone()) && !u.has_in("errand_verb", segment.clone());
            // A task's span may enclose its time: "dinner at 7 at Torkel".
            let untouched = taken.clone();
            if u.has_in("then", segment.clone()) {
                before_then = earlier.clone();
            }
            // "the bank before lunch" orders two tasks, and the times and wishes are the first one's.
            let relation = u
                .hits_in("offset", segment.clone())
                .find(|hit| hit.value != "from" && things.iter().any(|(_, span)| span.start >= hit.span.end));
            let mut subject = None;
            for (thing, span) in things {
                reading.unexplained |= thing.category == Category::Other;
                let known = sheet
                    .tasks
                    .iter()
                    .find(|wanted| {
                        key(&wanted.task.location_hint) == key(&thing.location_hint)
                            && (refining || wanted.task.description == thing.description)
                    })
                    .cloned();
                let replaced = verb == Some("swap") && known.is_some();
                taken.take(span.clone());
                match known {
                    Some(known) if dropping || replaced => sheet.edits.push(Edit::Drop(known.task.task_id)),
                    None if dropping && refining => {
                        reading.problems.push(say!(self.scene.words, "no-such-task", name = thing.description).into())
                    }
                    None if dropping => {}
                    known => {
                        let is_new = known.is_none();
                        let mut wanted = known.unwrap_or_else(|| Wanted {
                            task: Task { task_id: sheet.next_id, ..thing },
                            ..Wanted::default()
                        });
                        let id = wanted.task.task_id;
                        sheet.next_id += u32::from(is_new);
                        match relation.filter(|hit| span.start >= hit.span.end).zip(subject.or(earlier.last().copied()))
                        {
                            Some((hit, subject)) => {
                                sheet.orders.push(if hit.value == "before" { (subject, id) } else { (id, subject) })
                            }
                            None => {
                                subject = Some(id);
                                self.read_details(u, &segment, &untouched, &mut wanted, &mut sheet);
                            }
                        }
                        let raised =
                            refining && wanted.task.priority == Priority::High && u.has_in("urgent", segment.clone());
                        sheet.orders.extend(before_then.iter().map(|first| (*first, id)));
                        sheet.tasks.extend(is_new.then(|| wanted.clone()));
                        sheet.edits.extend([Edit::Put(wanted)].into_iter().chain(raised.then_some(Edit::Raise(id))));
                        earlier.push(id);
                    }
                }
            }
        }
        let all = sheet.tasks.iter().map(|wanted| wanted.task.task_id).collect_vec();
        let firsts = sheet.first.iter().cartesian_product(&all).filter(|(_, other)| !sheet.first.contains(other));
        let lasts = all.iter().cartesian_product(&sheet.last).filter(|(other, _)| !sheet.last.contains(other));
        let orders = firsts
            .chain(lasts)
            .map(|(a, b)| (*a, *b))
            .chain(sheet.orders.iter().copied())
            .map(|(a, b)| Edit::Order(a, b))
            .collect_vec();
        sheet.edits.into_iter().chain(orders).for_each(|edit| reading.propose(slot::EDIT, edit));
    }

    /// The places that a segment names. With `guess`, words that no list knows are taken for one too.
    fn things(
        &self,
        u: &Utterance<'_>,
        segment: &Span,
        sights: &[(&Sight, Span)],
        sheet: &Sheet,
        taken: &Taken,
        guess: bool,
    ) -> Vec<(Task, Span)> {
        let (words, errands) = (self.scene.words, &self.scene.atlas.errands);
        let mut taken = taken.clone();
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
            .unique_by(|(kind, _)| &kind.key)
            .sorted_by_key(|(_, hit)| hit.span.start)
            .collect_vec();
        let name = proper_name(u, segment, &taken, !hits.is_empty());
        let at_place = |i: usize| u.before("at_place", u.skip_back("article", i)).is_some();
        // "buy bread at the supermarket" is one stop, and "lunch at Torkel" is a meal there.
        let place = hits.iter().skip(1).find(|(_, hit)| at_place(hit.span.start));
        match (hits.first(), place, name) {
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
                let idle = |i: usize| {
                    [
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
                    ]
                    .iter()
                    .any(|list| u.within(list, i))
                };
                let times = clock::times(u, &taken);
                let rest = segment
                    .clone()
                    .filter(|&i| {
                        u.tokens[i].is_word
                            && !taken.has(i)
                            && !u.is_function_word(i)
                            && !idle(i)
                            && !times.iter().any(|time| time.span.contains(&i))
                    })
                    .collect_vec();
                let listed =
                    self.draft.wishes.tasks.iter().filter(|wanted| sheet.tasks.contains(wanted)).find(|wanted| {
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
        things
    }

    fn read_details(&self, u: &Utterance<'_>, segment: &Span, taken: &Taken, wanted: &mut Wanted, sheet: &mut Sheet) {
        let has = |list: &str| u.has_in(list, segment.clone());
        let part_from =
            u.hits("day_part").exactly_one().ok().and_then(|hit| hit.value.split('-').next()?.parse::<u32>().ok());
        let plausible =
            wanted.task.meal_time.map(|(from, _)| from).or(part_from).map_or(7 * 60, |from| from.saturating_sub(120));
        let times = clock::times(u, taken)
            .into_iter()
            .filter(|time| segment.contains(&(time.span.end - 1)) && !u.within("errand", time.span.end - 1));
        for (i, time) in times.enumerate() {
            let minutes = Some(time.not_before(plausible));
            (wanted.earliest, wanted.latest) = match time.lead.as_deref() {
                _ if i > 0 => (wanted.earliest, minutes),
                Some("by" | "before") => (None, minutes),
                Some("after" | "from") => (minutes, None),
                _ => (minutes, minutes),
            };
        }
        if let Some(part) = u
            .hits_in("day_part", segment.clone())
            .find(|hit| !taken.has(hit.span.start) && wanted.earliest.is_none() && wanted.task.meal_time.is_none())
        {
            let (from, to) = part.value.split_once('-').unwrap_or_default();
            (wanted.earliest, wanted.latest) = (from.parse().ok(), to.parse().ok());
        }
        if let Some((minutes, _)) =
            clock::durations(u).into_iter().find(|(_, span)| segment.contains(&span.start) && !taken.has(span.start))
        {
            wanted.task.service_duration_min = minutes.clamp(1, 720);
        }
        if has("optional") || u.at("optional", segment.end).is_some() {
            wanted.task.priority = Priority::Low;
        } else if has("urgent") {
            wanted.task.priority = Priority::High;
        }
        // Nobody wants to carry their bags around: logistics that open a list open the day.
        let opens = sheet.tasks.is_empty() && wanted.task.category == Category::Logistics && wanted.earliest.is_none();
        sheet.first.extend((has("first") || opens).then_some(wanted.task.task_id));
        sheet.last.extend(has("last").then_some(wanted.task.task_id));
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
