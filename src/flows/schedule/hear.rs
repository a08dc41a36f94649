//! The edits that a message calls for, as far as they hold for the whole day: where, which day, and by what means.

use itertools::Itertools;

use super::{Change, Edit, Schedule, list::LOCAL_KM, slot};
use crate::{
    form::Reading,
    language::say,
    travel::{Mode, Place, day::Whereabouts, naming::Found},
    understand::{Fact, Facts, Focus, Intent, Kind, Reply, Role, Said, Value, Wish, stated},
};

const MODES: [(Wish, Mode); 4] = [
    (Wish::OnFoot, Mode::Walk),
    (Wish::ByBike, Mode::Bike),
    (Wish::ByCar, Mode::Car),
    (Wish::ByTransit, Mode::Transit),
];

fn town_of(fact: &Fact) -> Option<&Place> {
    [&fact.value].into_iter().chain(&fact.within).find_map(|value| match value {
        Value::Place(Found::Town(town)) => Some(town),
        _ => None,
    })
}

impl Schedule<'_> {
    pub(super) fn focus_on(&self, asked: Option<&str>) -> Focus {
        use crate::understand::{Intent as I, Kind::*, Wish::*};
        let guide = self.draft.wishes.town.as_ref().and_then(|town| self.scene.atlas.guide(town));
        Focus {
            kinds: &[Point, OddTime, Duration, Time, Day, DayPart, Sight, Errand, Place, Street, Named],
            wishes: &[
                RunningErrands,
                Also,
                Rather,
                Later,
                Earlier,
                Add,
                Drop,
                Move,
                Swap,
                Change,
                NewDay,
                DayTrip,
                OnFoot,
                ByBike,
                ByCar,
                ByTransit,
                Train,
                Plane,
                Lands,
                Arrives,
                GoBack,
                NoWayBack,
                SetOff,
                Finish,
                FreeFrom,
                HaveTime,
                Between,
                Closes,
                NoDeadline,
                Urgent,
                Optional,
                First,
                Last,
                Then,
                Beforehand,
                BeforeDoing,
                AllBut,
                FetchAgain,
                EveningOut,
                Overall,
                Qualifies,
                AnotherBranch,
                CheckOut,
                LastTrain,
                Mobility,
                Frail,
            ],
            intents: &[I::Day, I::Answer, I::EditDay, I::EditPlan, I::AskPlan, I::EditSearch, I::Details, I::Change],
            expects: match asked {
                Some(slot::LOCATION) => &[Place, Street, Typed, Named, Unknown],
                Some(slot::TASKS) => &[Errand, Named, Unknown],
                _ => &[Unknown],
            },
            sights: guide
                .iter()
                .flat_map(|guide| &guide.sights)
                .map(|sight| sight.names().cloned().collect())
                .collect(),
            ..Focus::default()
        }
    }

    pub(super) fn edits_for(&self, said: &Said, asked: Option<&str>) -> Reading {
        let (mut reading, words) = (Reading::default(), self.scene.words);
        match said.reply.filter(|_| asked == Some(slot::REFINEMENT)) {
            Some(Reply::Yes | Reply::Satisfied) => reading.propose(Edit::Change(Change::Finish)),
            Some(Reply::No) => reading.object(say!(words, "hint-day-refinement")),
            None => {}
        }
        if let Some(address) = self.typed_address(said)
            && asked == Some(slot::LOCATION)
        {
            reading.propose(Edit::Change(Change::Address(address)));
        }
        if !reading.is_empty() || said.reply.is_some() {
            return reading;
        }
        let is_anew = self.draft.planned.is_some() && said.has(Wish::NewDay) && !said.has(Wish::Also);
        // What is left once the day's own values are taken out is about its tasks.
        let mut rest = said.facts.clone();
        self.hear_start(&mut rest, &mut reading);
        let town = self.hear_town(said, asked, &mut rest, &mut reading);
        self.hear_date(is_anew, &mut rest, &mut reading);
        if let Some((wish, mode)) = MODES.into_iter().find(|(wish, _)| said.has(*wish) || said.refuses(*wish)) {
            reading.propose(Edit::Mode(said.has(wish).then_some(mode)));
        }
        // Its time is in no data that a day plan has.
        if said.parts().any(|part| part.has(Wish::LastTrain) && !part.names(&[Kind::Time])) {
            rest.retain(|fact| said.find(Wish::LastTrain).is_none_or(|wish| wish.part != fact.part));
            reading.object(say!(words, "last-train-when"));
        }
        if let Some(need) = said.find(Wish::Mobility).or(said.find(Wish::Frail)) {
            rest.retain(|fact| fact.part != need.part || fact.value.kind() != Kind::Unknown);
            reading.answer = Some(say!(words, "no-access-data"));
        }
        if said.has(Wish::NoDeadline) {
            reading.propose(Edit::Deadline(None));
        }
        if let Some(((), fact)) = stated!(said, OddTime).next() {
            reading.object(say!(words, "odd-time", time = fact.quote));
        }
        let town = town.as_ref().or(self.draft.wishes.town.as_ref().filter(|_| !is_anew));
        self.hear_tasks(&rest, asked, is_anew, town.and_then(|town| self.scene.atlas.guide(town)), &mut reading);
        if is_anew {
            reading.propose_first(Edit::Change(Change::StartOver));
        }
        if reading.is_empty() && asked == Some(slot::REFINEMENT) && said.names(&[Kind::Errand]) {
            reading.answer = self.answer_on_plan(said);
        }
        reading
    }

    /// The answer to "where do you start?", unless it is more about the day instead.
    fn typed_address(&self, said: &Said) -> Option<Whereabouts> {
        let goes_on = said.has_any(&[Wish::Add, Wish::Drop, Wish::Move, Wish::Swap, Wish::Change, Wish::Also])
            || stated!(said, Errand).map(|(errand, _)| &errand.key).unique().count() > 1
            || said.names(&[Kind::Time, Kind::Point])
            || (said.names(&[Kind::Day]) && !said.names(&[Kind::Street]));
        let names_a_place =
            said.names(&[Kind::Place, Kind::Street, Kind::Named, Kind::Errand, Kind::Unknown, Kind::Sight]);
        let (text, _) =
            stated!(said, Typed).next().filter(|_| names_a_place && !goes_on && said.intent != Intent::Hesitation)?;
        Some(Whereabouts { text: text.clone(), town: said.iter().filter_map(town_of).next_back().cloned() })
    }

    /// Coordinates, or "I'm at Bahnhofstrasse 3". Someone whose place is known, and who "is in Bern", goes on a trip.
    fn hear_start(&self, facts: &mut Vec<Fact>, reading: &mut Reading) {
        if let Some((point, _)) = stated!(facts, Point).next() {
            return reading.propose(Edit::Change(Change::At(*point)));
        }
        let is_start = |fact: &Fact| {
            let is_town = town_of(fact).is_some() && (self.position.is_none() || fact.is(Role::Start));
            fact.is(Role::Base) && !fact.refused && (is_town || matches!(fact.value, Value::Street(_)))
        };
        let Some(at) = facts.iter().position(is_start) else { return };
        let start = facts.remove(at);
        let is_its_town = |next: &Fact| {
            town_of(next).is_some()
                && next.sentence == start.sentence
                && next.part <= start.part + 1
                && !next.is(Role::To)
        };
        let town = facts[at..]
            .iter()
            .take(2)
            .position(is_its_town)
            .filter(|_| town_of(&start).is_none())
            .map(|next| facts.remove(at + next));
        let text = [Some(&start), town.as_ref()].into_iter().flatten().map(|fact| &fact.quote).join(", ");
        let town = town_of(town.as_ref().unwrap_or(&start)).cloned();
        reading.propose(Edit::Change(Change::Address(Whereabouts { text, town })));
    }

    fn hear_town(
        &self,
        said: &Said,
        asked: Option<&str>,
        facts: &mut Vec<Fact>,
        reading: &mut Reading,
    ) -> Option<Place> {
        let is_meant = |(found, fact): &(&Found, &Fact)| {
            let is_trip = facts.iter().any(|other| other.is_wish(Wish::DayTrip) && other.part == fact.part);
            let is_led =
                fact.role_among(&[Role::To, Role::In, Role::Base, Role::From]).is_some_and(|role| role != Role::From);
            let Found::Town(town) = found else { return is_trip && is_led };
            // "Migros in Schaan" says which branch.
            let is_near = self.position.as_ref().is_some_and(|here| here.start.at.km_to(town.at) <= LOCAL_KM);
            let follows_errand =
                stated!(facts, Errand).any(|(_, errand)| errand.part == fact.part && errand.precedes(fact));
            let is_known = town.population > 50_000 || fact.is(Role::Base) || (fact.is(Role::In) && !fact.is(Role::At));
            let is_all = asked == Some(slot::TASKS) && said.is_bare && said.len() == 1;
            let is_errand_place = is_near && follows_errand;
            !is_errand_place && !fact.is(Role::From) && (is_trip || (is_known && (is_led || is_all)))
        };
        let (found, fact) = stated!(facts, Place).find(is_meant).map(|(found, fact)| (found.clone(), fact.clone()))?;
        // Where a day trip sets out from is no stop on it.
        facts.retain(|other| !(matches!(other.value, Value::Place(_)) && other.part == fact.part));
        self.scene.propose_place(reading, Edit::Town, found);
        town_of(&fact).cloned()
    }

    fn hear_date(&self, is_anew: bool, facts: &mut Vec<Fact>, reading: &mut Reading) {
        let (today, words) = (self.local_now().date_naive(), self.scene.words);
        let planned = self.draft.planned.as_ref().filter(|_| !is_anew);
        let planned = planned.map(|(request, _)| request.list.global_info.departure_time.date_naive());
        let (mut chosen, mut other_days) = (None, Vec::new());
        for part in facts.parts() {
            for (day, fact) in stated!(part, Day) {
                let other = day.single(today).filter(|day| chosen.or(planned).is_some_and(|own| own != *day));
                if let Some(day) = other
                    && part.names(&[Kind::Errand])
                {
                    reading.object(say!(words, "one-day-at-a-time", day = words.day(day)));
                    other_days.push(fact.part);
                } else if chosen.is_none() {
                    chosen = self.scene.propose_day(reading, Edit::Date, *day, today);
                }
            }
        }
        facts.retain(|fact| !other_days.contains(&fact.part));
    }

    pub(super) fn local_now(&self) -> chrono::DateTime<chrono_tz::Tz> {
        self.position.as_ref().map_or(self.scene.now, |position| self.scene.now.with_timezone(&position.start.timezone))
    }
}
