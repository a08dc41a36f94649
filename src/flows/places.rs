//! How the travel flows settle a place or a day that the user named.

use chrono::{Datelike, Months, NaiveDate};
use serde_json::Value;

use super::Scene;
use crate::{
    form::{Choice, Problem, Reading},
    language::{
        dates::{Day, Written},
        say,
    },
    travel::{
        Place, gazetteer,
        mentions::{self, Found},
    },
};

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

    fn settle(&self, found: Found, slot: &str) -> Result<Place, Problem> {
        let words = self.words;
        let offer = |text, towns: Vec<Place>| {
            Problem::offering(text, towns.iter().map(|town| Choice::setting(self.full_name(town), slot, town)))
        };
        Err(match found {
            Found::Town(place) => return Ok(place),
            Found::Namesakes(towns) => offer(say!(words, "which-town", name = words.fact(&towns[0].name)), towns),
            Found::Either(towns) => offer(say!(words, "one-town-at-a-time"), towns),
            Found::Area(area) => {
                let choices = area.towns().into_iter().map(|town| Choice::setting(words.fact(&town.name), slot, &town));
                Problem::offering(
                    say!(words, "area-needs-town", name = words.fact(&area.name), origin = slot == "origin"),
                    choices,
                )
            }
            Found::Unknown(name, similar) if similar.is_empty() => say!(words, "unknown-place", name = name).into(),
            Found::Unknown(name, similar) => offer(say!(words, "did-you-mean", name = name), similar),
        })
    }

    pub(super) fn propose_place(&self, reading: &mut Reading, slot: &str, found: Found) {
        match self.settle(found, slot) {
            Ok(place) => reading.propose(slot, place),
            Err(problem) => reading.problems.push(problem),
        }
    }

    /// The value of a place slot: a place that the rules found, or a name from a model.
    pub(super) fn place_from(&self, value: &Value, slot: &str) -> Result<Option<Place>, Problem> {
        let Some(name) = value.as_str() else { return Ok(serde_json::from_value(value.clone()).ok()) };
        let found = mentions::resolve(name, self.atlas, true)
            .unwrap_or_else(|| Found::Unknown(name.to_owned(), gazetteer::similar(name)));
        self.settle(found, slot).map(Some)
    }

    pub(super) fn propose_day(
        &self,
        reading: &mut Reading,
        slot: &str,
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
                reading.problems.push(Problem::offering(text, [Choice::setting(words.day(date), slot, date)]));
            }
            [] => reading.problems.push(say!(words, "unclear-date").into()),
            [only] => reading.propose(slot, only),
            _ => {
                let text =
                    say!(words, "which-date", dates = words.one_of(readings.iter().map(|date| words.date(*date))));
                reading.problems.push(Problem::offering(
                    text,
                    readings.iter().map(|date| Choice::setting(words.date(*date), slot, date)),
                ));
            }
        }
        day.single(from)
    }

    /// The value of a date slot: from today to two years ahead.
    pub(super) fn day_from(&self, value: &Value) -> Result<Option<NaiveDate>, Problem> {
        let Some(text) = value.as_str() else { return Ok(None) };
        let date: NaiveDate = text.parse().map_err(|_| say!(self.words, "unclear-date"))?;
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
