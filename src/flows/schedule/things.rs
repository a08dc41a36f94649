//! The stops that one run of a list is about: a sight, a kind of shop, a name or an address.

use itertools::Itertools;

use super::{Schedule, Wanted};
use crate::{
    travel::{
        day::{Category, Errand, Priority, Task},
        gazetteer::key,
        guide::Guide,
    },
    understand::{Fact, Facts, Kind, Role, Value, Wish, named},
};

/// A task, and the words that call for it.
pub(super) type Thing<'a> = (Task, &'a Fact);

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

fn of_kind(kind: &Errand, hint: &str) -> Task {
    let task = task(kind.category, kind.minutes, hint);
    let meal_time = kind.meal_time.as_ref().and_then(|times| times.0.first().copied());
    Task { priority: if kind.minor { Priority::Low } else { task.priority }, meal_time, ..task }
}

impl Schedule<'_> {
    /// With `guess`, words that nothing explains are taken for a stop too.
    pub(super) fn things<'f>(
        &self,
        run: &'f [Fact],
        guide: Option<&Guide>,
        listed: &[Wanted],
        guess: bool,
    ) -> Vec<Thing<'f>> {
        if let Some(numbered) = self.numbered(run) {
            return vec![numbered];
        }
        let words = self.scene.words;
        let sights = named!(run, Sight).filter_map(|(names, fact)| Some((guide?.sight(names.first()?)?, fact)));
        let sights = sights
            .map(|(sight, fact)| (task(Category::Leisure, sight.minutes, words.fact(&sight.name)), fact))
            .collect_vec();
        let is_name = |fact: &&Fact| match fact.value {
            Value::Sight(_) => sights.is_empty(),
            Value::Place(_) => !fact.is(Role::From),
            _ => matches!(fact.value, Value::Named(_)),
        };
        let name = run.iter().find(is_name);
        let mut things = self.errands(run, name, sights);
        if things.is_empty() {
            things.extend(self.other_thing(run, name, listed, guess));
        }
        things.sort_by_key(|(_, fact)| run.iter().position(|other| std::ptr::eq(other, *fact)));
        // "see grandma at Landstrasse 40"
        match (things.last_mut(), named!(run, Street).next()) {
            (Some((thing, _)), Some((street, fact))) => {
                let town = named!(run, Place).find(|(_, town)| fact.precedes(town)).map(|(_, town)| &town.quote);
                thing.location_hint = [street].into_iter().chain(town).join(", ");
                thing.description = thing.description.split(" (").next().unwrap_or_default().to_owned();
            }
            (None, Some((street, fact))) if guess => things.push((task(Category::Other, 60, street), fact)),
            _ => {}
        }
        things
    }

    /// The kinds of errand in a run, each joined with the name or the sight that says where it is.
    fn errands<'f>(&self, run: &'f [Fact], name: Option<&'f Fact>, mut sights: Vec<Thing<'f>>) -> Vec<Thing<'f>> {
        let (words, kinds) = (self.scene.words, &self.scene.atlas.errands);
        let of_fact = |fact: &'f Fact| {
            let inner = if matches!(fact.value, Value::Named(_)) { &fact.within[..] } else { &[] };
            let errand = [&fact.value]
                .into_iter()
                .chain(inner)
                .find_map(|value| if let Value::Errand(errand) = value { Some(errand) } else { None })?;
            let kind = kinds.get(&errand.key)?;
            let label =
                if inner.is_empty() { errand.label.as_deref().unwrap_or(words.fact(&kind.name)) } else { &fact.quote };
            Some((kind, label.to_owned(), fact))
        };
        // "Migros statt Coop" names two shops of one kind.
        let errands = run
            .iter()
            .filter_map(of_fact)
            .unique_by(|(kind, _, fact)| (&kind.key, fact.refused, run.has(Wish::Swap).then_some(&fact.quote)))
            .collect_vec();
        let Some((kind, label, first)) = errands.first().cloned() else { return sights };
        let there = |hint: &str| {
            (Task { description: format!("{} ({hint})", words.fact(&kind.name)), ..of_kind(kind, hint) }, first)
        };
        let name = name.filter(|name| errands.iter().all(|(.., fact)| !fact.overlaps(name)));
        let one = match (&sights[..], name, errands[1..].iter().find(|(.., fact)| fact.is(Role::At))) {
            // "lunch at the Hofbräuhaus"
            ([(sight, fact)], ..) if kind.category == Category::Meal && first.precedes(fact) && fact.is(Role::At) => {
                return vec![there(&sight.location_hint)];
            }
            // "Post in Triesen" is any post office there.
            (_, Some(name), _) if name.is(Role::In) && !name.is(Role::At) && !kind.osm.is_empty() => {
                (of_kind(kind, &format!("{label} in {}", name.quote)), first)
            }
            (_, Some(name), _) if name.role_among(&[Role::At, Role::In]).is_some() => there(&name.quote),
            // "buy bread at the supermarket" is one stop, and "lunch at the bakery" is a meal there.
            (.., Some((_, place, _))) if kind.category == Category::Meal => {
                (Task { description: words.fact(&kind.name).to_owned(), ..of_kind(kind, place) }, first)
            }
            (.., Some((place, label, _))) => (of_kind(place, label), first),
            _ => {
                let apart = errands.iter().filter(|(kind, ..)| sights.is_empty() || kind.category != Category::Leisure);
                let apart = apart.map(|(kind, label, fact)| (of_kind(kind, label), *fact)).collect_vec();
                return [sights, apart].concat();
            }
        };
        sights.push(one);
        sights
    }

    fn other_thing<'f>(
        &self,
        run: &'f [Fact],
        name: Option<&'f Fact>,
        listed: &[Wanted],
        guess: bool,
    ) -> Option<Thing<'f>> {
        // "pick them up again", from where they were brought
        if let Some((fact, brought)) = run.find(Wish::FetchAgain).zip(listed.first()) {
            return Some((brought.task.clone(), fact));
        }
        let fact = name.or(run.iter().find(|fact| fact.value.kind() == Kind::Unknown))?;
        // "the wine tasting at the Hofkellerei" says where a task is.
        let what =
            run.iter().find(|other| other.value.kind() == Kind::Unknown && other.precedes(fact) && fact.is(Role::At));
        if let Some(what) = what {
            let description = format!("{} ({})", what.quote, fact.quote);
            return Some((Task { description, ..task(Category::Leisure, 60, &fact.quote) }, what))
                .filter(|_| guess || !listed.is_empty());
        }
        let is_called = |wanted: &&Wanted| {
            fact.quote
                .split_whitespace()
                .any(|word| word.len() > 2 && key(&wanted.task.description).contains(&key(word)))
        };
        match self.draft.wishes.tasks.iter().filter(|wanted| listed.contains(wanted)).find(is_called) {
            Some(wanted) => Some((wanted.task.clone(), fact)),
            None => guess.then(|| {
                (task(if name.is_some() { Category::Leisure } else { Category::Other }, 60, &fact.quote), fact)
            }),
        }
    }

    /// The stop that "number 2" means on the plan.
    fn numbered<'f>(&self, run: &'f [Fact]) -> Option<Thing<'f>> {
        let (number, fact) = named!(run, Number).find(|(_, fact)| fact.is(Role::Stop))?;
        let stop = self.draft.planned.as_ref()?.1.stops.get((*number as usize).checked_sub(1)?)?;
        let wanted = self.draft.wishes.tasks.iter().find(|wanted| wanted.task.task_id == stop.task_id)?;
        Some((wanted.task.clone(), fact))
    }
}
