//! How the travel flows settle a place or a day that the user named.

use chrono::{Datelike, Months, NaiveDate};
use serde::{Deserialize, Serialize};

use super::Scene;
use crate::{
    form::{Choice, Problem, Proposal, Reading},
    language::say,
    travel::{
        Place, gazetteer,
        naming::{self, Found},
    },
    understand::{Day, Written},
};

/// The value of a place slot.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Where {
    Place(Box<Place>),
    /// From a model.
    Name(String),
}

/// The edit that sets one slot.
pub(super) type Setter<V, E> = fn(Option<V>) -> E;

impl Scene<'_> {
    /// "Springfield, Illinois"
    fn full_name(&self, place: &Place) -> String {
        let name = self.words.fact(&place.name);
        gazetteer::area_of(place)
            .map_or_else(|| name.to_owned(), |area| format!("{name}, {}", self.words.fact(&area.name)))
    }

    /// The name, with the country or state if other towns share it.
    pub(super) fn place_name(&self, place: &Place) -> String {
        let first = gazetteer::towns(&place.name.en).first().is_none_or(|first| first.is_same_town(place));
        if first { self.words.fact(&place.name).to_owned() } else { self.full_name(place) }
    }

    fn settle<E: Serialize>(&self, found: Found, set: Setter<Where, E>) -> Result<Place, Problem> {
        let words = self.words;
        let choice = |label: String, town: Place| Choice::setting(label, set(Some(Where::Place(town.into()))));
        let offer = |text, towns: Vec<Place>| {
            Problem::offering(text, towns.into_iter().map(|town| choice(self.full_name(&town), town)))
        };
        Err(match found {
            Found::Town(place) => return Ok(place),
            Found::Namesakes(towns) => offer(say!(words, "which-town", name = words.fact(&towns[0].name)), towns),
            Found::Area(area) => {
                let choices = area.towns().into_iter().map(|town| choice(words.fact(&town.name).to_owned(), town));
                let origin = Proposal::of(set(None)).slot() == "origin";
                Problem::offering(
                    say!(words, "area-needs-town", name = words.fact(&area.name), origin = origin),
                    choices,
                )
            }
            Found::Unknown(name, similar) if similar.is_empty() => say!(words, "unknown-place", name = name).into(),
            Found::Unknown(name, similar) => offer(say!(words, "did-you-mean", name = name), similar),
        })
    }

    pub(super) fn propose_place<E: Serialize>(&self, reading: &mut Reading, set: Setter<Where, E>, found: Found) {
        match self.settle(found, set) {
            Ok(place) => reading.propose(set(Some(Where::Place(place.into())))),
            Err(problem) => reading.object(problem),
        }
    }

    pub(super) fn checked_place<E: Serialize>(
        &self,
        value: Option<Where>,
        set: Setter<Where, E>,
    ) -> Result<Option<Place>, Problem> {
        match value {
            None => Ok(None),
            Some(Where::Place(place)) => Ok(Some(*place)),
            Some(Where::Name(name)) => {
                let found = naming::resolve(&name, self.atlas, true)
                    .unwrap_or_else(|| Found::Unknown(name.clone(), gazetteer::similar(&name)));
                self.settle(found, set).map(Some)
            }
        }
    }

    pub(super) fn propose_day<E: Serialize>(
        &self,
        reading: &mut Reading,
        set: Setter<NaiveDate, E>,
        day: Day,
        from: NaiveDate,
    ) -> Option<NaiveDate> {
        let (words, readings) = (self.words, day.readings(from));
        // "Tuesday 3 May", when that is a Monday
        let without_weekday =
            if let Day::Calendar(written) = day { Written { weekday: None, ..written }.next(from) } else { None };
        match readings[..] {
            [] if let Some(date) = without_weekday => {
                let text =
                    say!(words, "weekday-differs", date = words.date(date), weekday = words.weekday(date.weekday()));
                reading.problems.push(Problem::offering(text, [Choice::setting(words.day(date), set(Some(date)))]));
            }
            [] => reading.problems.push(say!(words, "unclear-date").into()),
            [only] => reading.propose(set(Some(only))),
            _ => {
                let text =
                    say!(words, "which-date", dates = words.one_of(readings.iter().map(|date| words.date(*date))));
                reading.problems.push(Problem::offering(
                    text,
                    readings.iter().map(|date| Choice::setting(words.date(*date), set(Some(*date)))),
                ));
            }
        }
        day.single(from)
    }

    /// From today to two years ahead.
    pub(super) fn checked_day(&self, date: Option<NaiveDate>) -> Result<Option<NaiveDate>, Problem> {
        let Some(date) = date else { return Ok(None) };
        match date {
            _ if date < self.today() => Err(say!(self.words, "date-is-past", date = self.words.date(date)).into()),
            _ if date > self.today() + Months::new(24) => {
                Err(say!(self.words, "date-is-far", date = self.words.date(date)).into())
            }
            _ => Ok(Some(date)),
        }
    }
}

/// The day from which the end of a range is counted. "3 May" after "10 May" is a slip, "2 January" after
/// "28 December" is the next year.
pub(super) fn anchor_of_return(day: Day, depart: NaiveDate, today: NaiveDate) -> NaiveDate {
    let far =
        matches!(day, Day::Calendar(_)) && day.single(depart).is_some_and(|date| (date - depart).num_days() > 270);
    if far { today } else { depart }
}

/// The day that a correction means, which may give only a part of it: "I meant the 14th".
pub(super) fn corrected(day: Day, old: Option<NaiveDate>) -> Day {
    match (day, old) {
        (Day::Calendar(new @ Written { month: None, .. }), Some(old)) => {
            Day::Calendar(Written { month: Some(old.month()), year: Some(old.year()), ..new })
        }
        _ => day,
    }
}
