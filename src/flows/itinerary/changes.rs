//! How a plan differs from the one before, and from what was wished.

use itertools::Itertools;

use super::summary::time_of;
use crate::{
    language::{Words, clock::opening, say},
    message::Rich,
    travel::itinerary::{Plan, PlannedTown, Unmet, Why},
};

/// More names than this in one list are counted instead.
const MOST_NAMED: usize = 8;

/// `shows_days` is whether the days that have changed follow.
pub(super) fn describe(old: &Plan, new: &Plan, shows_days: bool, words: Words<'_>) -> Rich {
    let only_in = |plan: &Plan, other: &Plan| {
        let stops = plan.stops().filter(|stop| other.day_of(&stop.name.en).is_none());
        stops.map(|stop| words.fact(&stop.name).to_owned()).collect_vec()
    };
    let whole =
        |plan: &Plan| plan.days.iter().map(|day| day.kept().sights.into_iter().sorted().collect_vec()).collect_vec();
    let (was, is) = (whole(old), whole(new));
    // Days that move as a whole are told as one change.
    let is_reordered = was.len() == is.len()
        && was != is
        && is.iter().all(|day| was.contains(day))
        && was.iter().all(|day| is.contains(day));
    let has_moved = |name: &str| {
        let days = old.day_of(name).zip(new.day_of(name));
        days.is_some_and(|(before, now)| {
            before != now && was[before].iter().filter(|other| is[now].contains(other)).count() * 2 <= was[before].len()
        })
    };
    let moved =
        new.stops().filter(|stop| has_moved(&stop.name.en)).map(|stop| words.fact(&stop.name).to_owned()).collect();
    let list = |(key, names): (&str, Vec<String>)| match names.len() {
        0 => Rich::default(),
        count if count > MOST_NAMED => say!(
            words,
            key,
            names = say!(words, "and-more", names = names[..MOST_NAMED - 2].join(", "), count = count + 2 - MOST_NAMED)
                .plain()
        ),
        _ => say!(words, key, names = words.all_of(names)),
    };
    let mut text = Rich::join(
        [("changed-added", only_in(new, old)), ("changed-dropped", only_in(old, new)), ("changed-moved", moved)]
            .map(list),
        "\n",
    );
    if is_reordered {
        text.line(say!(words, "changed-order"));
    }
    text.line(bases(&new.towns, &old.towns, words));
    if text.is_empty() && new.unmet.is_empty() { say!(words, "changed-no-sights", days = shows_days) } else { text }
}

/// Where the days begin, for the towns in which that is not as it was `before`.
pub(super) fn bases(towns: &[PlannedTown], before: &[PlannedTown], words: Words<'_>) -> Rich {
    let bases = towns
        .iter()
        .filter(|town| before.iter().all(|old| old.base != town.base))
        .filter_map(|town| town.base.as_ref());
    Rich::join(bases.map(|base| say!(words, "plan-base", name = base.name, found = base.at.is_some())), " ")
}

pub(super) fn unmet(plan: &Plan, words: Words<'_>) -> Rich {
    let line = |unmet: &Unmet| {
        let (why, detail) = match &unmet.why {
            Why::OutOfSeason => ("season", String::new()),
            Why::ClosedThatDay => ("day", String::new()),
            Why::ClosedThen(hours) => ("time", opening(hours)),
            Why::Elsewhere(town) => ("town", words.fact(town).to_owned()),
            Why::NoRoom => ("room", String::new()),
        };
        let asked = unmet
            .day
            .map(|day| say!(words, "map-day", number = day + 1).plain())
            .into_iter()
            .chain(unmet.when.map(time_of))
            .join(", ");
        let name = if asked.is_empty() {
            words.fact(&unmet.name).to_owned()
        } else {
            format!("{} ({asked})", words.fact(&unmet.name))
        };
        let mut text = say!(words, "changed-unmet", names = name).and(" ").and(say!(
            words,
            "unmet-why",
            why = why,
            detail = detail
        ));
        if let Some(day) = plan.day_of(&unmet.name.en) {
            text.sentence(say!(words, "unmet-instead", day = day + 1));
        }
        text
    };
    Rich::join(plan.unmet.iter().map(line), "\n")
}
