//! The towns of a trip: which, in what order, for how many days each, and where one sleeps there.

use itertools::Itertools;

use super::{Edit, Itinerary, Refinement, edits::ADDED_DAYS};
use crate::{
    form::{Choice, Reading},
    language::say,
    travel::{
        Place, Trip,
        gazetteer::{self, Area},
        guide::Guide,
        naming::Found,
        trip::{Stay, shortest_way},
    },
    understand::{Day, Fact, Facts, Intent, Kind, Length, Role, Said, Value, Wish, stated},
};

/// The towns of a tour that is offered for a country.
const TOUR: usize = 3;
const SAME_TRIP_KM: f64 = 400.0;
const BOROUGH_KM: f64 = 12.0;

fn town_of(value: &Value) -> Option<&Place> {
    if let Value::Place(Found::Town(town)) = value { Some(town) } else { None }
}

fn is_among(stay: &Stay, facts: &[&Fact]) -> bool {
    facts.iter().filter_map(|fact| town_of(&fact.value)).any(|town| town.is_same_town(&stay.town))
}

/// The days that a length stands for among several stays, where a night is a day.
fn days_of(fact: &Fact) -> Option<u32> {
    match fact.value {
        Value::Length(Length::Days(days) | Length::Nights(days) | Length::Implied(days)) if !fact.refused => Some(days),
        Value::Number(days) if fact.is(Role::Days) && days.fract() == 0.0 => Some(days as u32),
        _ => None,
    }
}

fn part_of<'s>(said: &'s Said, fact: &Fact) -> &'s [Fact] {
    said.parts().find(|part| part[0].part == fact.part).unwrap_or_default()
}

fn is_goal(fact: &Fact) -> bool {
    !matches!(fact.role_among(&[Role::From, Role::To, Role::In]), Some(Role::From))
}

/// A day more or less for a town. "Less time in Rome" names no length, and means one too.
fn step_in(part: &[Fact], has_length: bool) -> Option<(&Fact, i32)> {
    let is_vague = !has_length && !part.names(&[Kind::Day, Kind::PlanDay, Kind::Sight, Kind::Interest]);
    let step = |more: Wish, less: Wish| part.find(more).zip(Some(1)).or(part.find(less).zip(Some(-1)));
    step(Wish::DayMore, Wish::DayLess).or(if is_vague { step(Wish::Longer, Wish::Shorter) } else { None })
}

/// "Only Tokyo and Kyoto", unlike "only two days in Kyoto".
fn names_all(said: &Said) -> bool {
    let leads = |(only, next): (&Fact, &Fact)| {
        only.is_wish(Wish::Only) && town_of(&next.value).is_some() && !next.refused && only.distance_to(next) == 1
    };
    said.iter().tuple_windows().any(leads)
        && !said.names(&[Kind::Sight, Kind::PlanDay])
        && !said.has_any(&[Wish::Add, Wish::Drop, Wish::Longer, Wish::Shorter])
}

/// For each town, the length that goes with it. "6 days in Rome and Florence" gives none.
fn lengths_of<'s>(towns: &[&Fact], said: &'s Said) -> Vec<Option<&'s Fact>> {
    let lengths = said.iter().filter(|fact| days_of(fact).is_some()).collect_vec();
    let beside = |town: &&Fact| lengths.iter().copied().filter(|length| length.part == town.part).exactly_one().ok();
    let own = towns.iter().map(beside).collect_vec();
    let paired = own.iter().flatten().unique_by(|length| length.part).count();
    match lengths[..] {
        [each] if part_of(said, each).has(Wish::PerPerson) => vec![Some(each); towns.len()],
        _ if lengths.len() == towns.len() && paired + 1 != towns.len() => lengths.into_iter().map(Some).collect(),
        _ if lengths.len() > 1 && paired == own.iter().flatten().count() => own,
        _ => vec![None; towns.len()],
    }
}

impl Itinerary<'_> {
    /// With Madrid, Toledo is the one in Spain.
    fn with_near_namesakes(&self, said: &Said) -> Said {
        let named = said.iter().filter_map(|fact| town_of(&fact.value));
        let others = self.trip().stays.iter().map(|stay| &stay.town).chain(named).take(16).collect_vec();
        let is_near = |town: &Place| others.iter().any(|other| other.at.km_to(town.at) < SAME_TRIP_KM);
        let mut read = said.clone();
        for fact in &mut read.facts {
            if matches!(fact.value, Value::Place(Found::Namesakes(_)))
                && let Ok(town) = gazetteer::towns(&fact.quote).into_iter().filter(is_near).exactly_one()
            {
                fact.value = Value::Place(Found::Town(town));
            }
        }
        read
    }

    /// Versailles is a town, and with Paris a sight; Nara with days of its own is a town again.
    pub(super) fn with_outings(&self, said: &Said) -> Said {
        let said = &self.with_near_namesakes(said);
        let named = said.iter().filter_map(|fact| town_of(&fact.value));
        let anchors = self.trip().stays.iter().map(|stay| &stay.town).chain(named).take(16);
        let guides = anchors.filter_map(|town| self.scene.atlas.guide(town)).collect_vec();
        let reading = |fact: &Fact| {
            let part = part_of(said, fact);
            let has_days = part.iter().any(|other| {
                matches!(other.value, Value::Length(Length::Days(_) | Length::Nights(_))) || other.is(Role::Days)
            }) && !part.has(Wish::Excursion);
            let Some(town) = town_of(&fact.value) else {
                let is_alone = part.iter().all(|other| town_of(&other.value).is_none());
                let town = fact.within.iter().find(|value| town_of(value).is_some());
                let is_stay = |town: &Place| {
                    self.trip().stay_in(town).is_some() && [&town.name.en, &town.name.de].contains(&&fact.quote)
                };
                return match fact.value {
                    Value::Sight(_) if town.and_then(town_of).is_some_and(is_stay) => town.cloned(),
                    Value::Sight(_) => town.filter(|_| has_days && is_alone).cloned(),
                    Value::Place(_) => fact
                        .within
                        .iter()
                        .find(|value| value.kind() == Kind::Sight)
                        .filter(|_| !guides.is_empty() && !has_days)
                        .cloned(),
                    _ => None,
                };
            };
            let is_first =
                part.iter().find(|other| town_of(&other.value).is_some()).is_some_and(|first| first.overlaps(fact));
            let is_outing = part.find(Wish::Excursion).is_some_and(|wish| wish.precedes(fact) || wish.overlaps(fact));
            let is_stay = self.trip().stay_in(town).is_some()
                || (!is_outing && (self.scene.atlas.has_guide(town) || (has_days && is_first)));
            let sight = fact.within.iter().find(|value| value.kind() == Kind::Sight).cloned();
            let day_trip = || {
                guides
                    .iter()
                    .find_map(|guide| guide.day_trip_to(town))
                    .map(|main| Value::Sight(vec![main.name.en.clone()]))
            };
            // A borough is a stop in its town.
            let is_borough = |guide: &&Guide| guide.centre.km_to(town.at) < BOROUGH_KM;
            let borough = || guides.iter().copied().find(is_borough).map(|_| Value::OwnStop(fact.quote.clone()));
            sight.or_else(day_trip).or_else(borough).filter(|_| !is_stay)
        };
        let (mut read, mut last_day) = (said.clone(), None);
        for fact in &mut read.facts {
            match fact.value {
                // "that day"
                Value::Day(Day::Later(0)) => fact.value = last_day.clone().unwrap_or(fact.value.clone()),
                Value::Day(_) | Value::PlanDay(_) => last_day = Some(fact.value.clone()),
                _ => fact.value = reading(fact).unwrap_or(fact.value.clone()),
            }
        }
        read
    }

    pub(super) fn hear_stays(&self, said: &mut Said, reading: &mut Reading) {
        let (trip, whole) = (self.trip(), said.clone());
        let places = whole.iter().filter(|fact| {
            fact.value.kind() == Kind::Place && !part_of(&whole, fact).has(Wish::Excursion)
                || (fact.value.kind() == Kind::Place
                    && trip.stays.is_empty()
                    && part_of(&whole, fact).find(Wish::Excursion).is_none_or(|wish| fact.precedes(wish)))
        });
        // "we fly home from Venice" names the last town, and "we fly home to Zurich" none.
        let is_on_the_way = |fact: &&Fact| part_of(&whole, fact).has(Wish::Departs) && fact.is(Role::To);
        let (goals, origins): (Vec<&Fact>, Vec<&Fact>) = places
            .filter(|fact| !is_on_the_way(fact))
            .take(16)
            .partition(|fact| is_goal(fact) || part_of(&whole, fact).has(Wish::Departs));
        let is_ours = |fact: &&Fact| town_of(&fact.value).is_some_and(|town| trip.stay_in(town).is_some());
        let adds = whole.has_any(&[Wish::Add, Wish::Also]) && !whole.has(Wish::Rather)
            || goals.iter().any(|fact| part_of(&whole, fact).has_any(&[Wish::Then, Wish::First, Wish::Last]));
        let is_request =
            whole.intent == Intent::Itinerary && goals.iter().any(|fact| !is_ours(fact)) && (!adds || goals.len() > 1);
        let used = if trip.stays.is_empty() || is_request || (!adds && goals.iter().all(|fact| !is_ours(fact))) {
            self.hear_new_stays(&whole, &goals, reading)
        } else {
            self.hear_changed_stays(&whole, &goals, adds, reading)
        };
        let ahead = self.ahead(reading);
        if let Some(town) = origins
            .iter()
            .find_map(|fact| town_of(&fact.value))
            .filter(|town| !ahead.stays.is_empty() && ahead.stay_in(town).is_none() && !reading.is_empty())
        {
            reading.propose(Edit::Origin(town.clone().into()));
        }
        said.facts
            .retain(|fact| !used.iter().any(|other| other.overlaps(fact) && other.value.kind() == fact.value.kind()));
    }

    /// A town that is merely named does not replace the one that is settled.
    pub(super) fn moves_trip(&self, said: &Said, fact: &Fact) -> bool {
        let is_sight = said.has_any(&[Wish::Add, Wish::Drop, Wish::Excursion])
            && !said.has(Wish::Rather)
            && said.intent != Intent::Itinerary;
        let has_length = part_of(said, fact).iter().any(|other| days_of(other).is_some());
        let is_another = matches!(said.intent, Intent::Itinerary | Intent::Trip)
            || said.has_any(&[Wish::Rather, Wish::Corrects, Wish::Change, Wish::Swap]);
        self.trip().stays.is_empty() || (!is_sight && (is_another || has_length || said.is_bare || fact.is(Role::To)))
    }

    /// Returns the lengths that it has given to single towns.
    fn hear_new_stays<'s>(&self, said: &'s Said, goals: &[&Fact], reading: &mut Reading) -> Vec<&'s Fact> {
        let is_new_trip = self.trip().stays.is_empty() || said.intent == Intent::Itinerary;
        let goals = goals.iter().copied().filter(|fact| !fact.refused && self.moves_trip(said, fact)).collect_vec();
        let is_same =
            |a: &&Fact, b: &&Fact| town_of(&a.value).zip(town_of(&b.value)).is_some_and(|(a, b)| a.is_same_town(b));
        let mut towns = goals.iter().copied().filter(|fact| town_of(&fact.value).is_some()).collect_vec();
        // Only with days of its own is a town named twice a second stay.
        let has_days = |fact: &Fact| part_of(said, fact).iter().any(|other| days_of(other).is_some());
        let all = towns.clone();
        towns.retain(|fact| {
            has_days(fact) || !all.iter().any(|other| is_same(other, fact) && fact.precedes(other) && has_days(other))
        });
        let mut seen: Vec<&Fact> = Vec::new();
        towns.retain(|fact| {
            let is_new = !seen.iter().any(|other| is_same(other, fact))
                || (seen.last().is_some_and(|last| !is_same(last, fact)) && has_days(fact));
            seen.extend(is_new.then_some(*fact));
            is_new
        });
        let unclear = goals
            .iter()
            .filter_map(|fact| if let Value::Place(found) = &fact.value { Some((found, *fact)) } else { None })
            .filter(|(found, _)| {
                !matches!(found, Found::Town(_)) && (is_new_trip || matches!(found, Found::Namesakes(_)))
            });
        let unclear = unclear
            .sorted_by_key(|(found, fact)| (!matches!(found, Found::Namesakes(_)), fact.roles.is_empty()))
            .collect_vec();
        // With all of its towns named again, it is still this trip.
        let is_same_trip = self.trip().stays.iter().all(|stay| is_among(stay, &towns));
        if is_new_trip && self.plan().is_some() && !towns.is_empty() && !is_same_trip {
            reading.propose_first(Edit::Refine(Refinement::StartOver));
        }
        match towns[..] {
            [] => {
                if let Some((found, _)) = unclear.first() {
                    self.hear_only_place(found, reading);
                }
                return Vec::new();
            }
            [only] if let Some(town) = town_of(&only.value) => {
                self.hear_only_place(&self.island(town).map_or(Found::Town(town.clone()), Found::Area), reading);
            }
            _ => {}
        }
        // "Kyoto in Japan" names one place, and "Rome and Florenc" two.
        let is_listed = |(found, fact): &&(&Found, &Fact)| match found {
            Found::Namesakes(_) => true,
            Found::Unknown(_, similar) => !similar.is_empty() && (fact.is(Role::Second) || fact.is(Role::In)),
            _ => false,
        };
        if let Some((found, _)) = unclear.iter().find(is_listed) {
            self.scene.propose_place(reading, Edit::AddTown, (*found).clone());
        }
        if towns.len() > 1 { self.hear_tour(said, &towns, reading) } else { Vec::new() }
    }

    fn hear_only_place(&self, found: &Found, reading: &mut Reading) {
        let Found::Area(area) = found else {
            return self.scene.propose_place(reading, Edit::Destination, found.clone());
        };
        self.scene.propose_place(reading, Edit::Destination, found.clone());
        let towns = area
            .towns()
            .into_iter()
            .filter(|town| self.check_plannable(town).is_ok())
            .take(TOUR)
            .map(Stay::from)
            .collect_vec();
        if let Some(problem) = reading.problems.last_mut()
            && towns.len() > 1
        {
            let (words, stays) = (self.scene.words, shortest_way(towns));
            let label =
                say!(words, "choice-tour", towns = stays.iter().map(|stay| words.fact(&stay.town.name)).join(", "));
            problem.choices.push(Choice::setting(label.plain(), Edit::Stays(Some(stays))));
        }
    }

    fn hear_tour<'s>(&self, said: &'s Said, towns: &[&Fact], reading: &mut Reading) -> Vec<&'s Fact> {
        let (lengths, mut stays) = (lengths_of(towns, said), Vec::new());
        for (town, length) in towns.iter().filter_map(|fact| town_of(&fact.value)).zip(&lengths) {
            match self.check_plannable(town) {
                Ok(()) => stays.push(Stay { days: length.and_then(days_of), ..town.clone().into() }),
                Err(_) => reading.object(say!(self.scene.words, "cannot-plan", place = self.scene.place_name(town))),
            }
        }
        let is_cut_short = stays.len() < towns.len();
        // The last night is followed by a day.
        if let (Some(Some(Fact { value: Value::Length(Length::Nights(_)), .. })), Some(last)) =
            (lengths.last(), stays.last_mut())
        {
            last.days = last.days.map(|nights| nights.saturating_add(1));
        }
        let is_ordered = said.has_any(&[Wish::Then, Wish::First, Wish::Last, Wish::Lands, Wish::Departs])
            || lengths.iter().flatten().unique_by(|length| length.part).count() > 1
            || lengths.iter().flatten().count() > 1 && !said.has(Wish::PerPerson);
        if !stays.is_empty() {
            reading.propose(Edit::Stays(Some(if is_ordered || stays.len() > crate::travel::trip::MOST_STAYS {
                stays
            } else {
                shortest_way(stays)
            })));
        }
        // The length of the whole no longer holds for the towns that are left.
        if is_cut_short && lengths.iter().all(Option::is_some) {
            return said.iter().filter(|fact| days_of(fact).is_some()).collect();
        }
        lengths.into_iter().flatten().collect()
    }

    /// "one more day in Kyoto", "add Osaka", "Venice instead of Florence", "Kyoto first"
    fn hear_changed_stays<'s>(
        &self,
        said: &'s Said,
        goals: &[&'s Fact],
        adds: bool,
        reading: &mut Reading,
    ) -> Vec<&'s Fact> {
        let (before, mut used) = (self.stays_to_change(self.trip()), Vec::new());
        let (mut stays, mut vacated) = (before.clone(), None);
        let at = |stays: &[Stay], fact: &Fact| {
            stays.iter().position(|stay| town_of(&fact.value).is_some_and(|town| town.is_same_town(&stay.town)))
        };
        let is_replaced = said.has_any(&[Wish::Swap, Wish::Change, Wish::Rather])
            && goals.iter().any(|fact| town_of(&fact.value).is_some() && at(&before, fact).is_none());
        for fact in goals.iter().sorted_by_key(|fact| at(&before, fact).is_none()) {
            let (Some(town), part) = (town_of(&fact.value), part_of(said, fact)) else { continue };
            let length =
                part.iter().filter(|other| days_of(other).is_some()).min_by_key(|other| other.distance_to(fact));
            let step = step_in(part, length.is_some());
            let mut place = at(&stays, fact);
            match place {
                Some(number)
                    if length.is_none()
                        && step.is_none()
                        && (fact.refused || is_replaced || (part.has(Wish::Drop) && !part.names(&[Kind::Sight]))) =>
                {
                    vacated = Some((number, stays.remove(number).days));
                    place = None;
                }
                Some(number) if stays.len() > 1 && (length.is_some() || step.is_some()) => {
                    let now = self
                        .trip()
                        .shares(self.scene.atlas)
                        .and_then(|shares| shares.get(number).copied())
                        .or(stays[number].days)
                        .unwrap_or(1);
                    stays[number].days = Some(match (step, length.and_then(days_of)) {
                        (Some((_, step)), _) => now.saturating_add_signed(step),
                        (_, Some(days)) if part.has_any(&[Wish::Longer, Wish::Add]) => now.saturating_add(days),
                        (_, Some(days)) if part.has_any(&[Wish::Shorter, Wish::Drop]) => now.saturating_sub(days),
                        (_, days) => days.unwrap_or(now),
                    });
                    used.extend(length.into_iter().chain(step.map(|(wish, _)| wish)));
                }
                None if !fact.refused && !part.has(Wish::Drop) && (adds || vacated.is_some() || goals.len() > 1) => {
                    let (number, days) = vacated.take().unwrap_or((stays.len(), self.plan().map(|_| ADDED_DAYS)));
                    let days = length.and_then(days_of).or(step.map(|_| 1)).or(days);
                    // With days of its own, it makes the trip longer.
                    if let ([only], Some(_)) = (&mut stays[..], days) {
                        only.days = only.days.or(self.days());
                    }
                    stays.insert(number, Stay { days, ..town.clone().into() });
                    used.extend(length.into_iter().chain(step.map(|(wish, _)| wish)).chain([*fact]));
                    place = Some(number);
                }
                _ => {}
            }
            if let Some(number) = place
                && part.has_any(&[Wish::First, Wish::Last])
                && !part.names(&[Kind::PlanDay])
            {
                let stay = stays.remove(number);
                stays.insert(if part.has(Wish::First) { 0 } else { stays.len() }, stay);
            }
        }
        if let ([a, b], true) = (goals, said.has(Wish::Swap))
            && let Some((a, b)) = at(&stays, a).zip(at(&stays, b))
        {
            stays.swap(a, b);
        }
        if names_all(said) {
            stays.retain(|stay| is_among(stay, goals));
        }
        stays.retain(|stay| stay.days != Some(0));
        if stays != before {
            used.extend(goals);
            reading.propose(Edit::Stays(Some(stays)));
        }
        used
    }

    /// An island is one place to fly to, but its days are planned from a town.
    fn island(&self, town: &Place) -> Option<Area> {
        let is_whole = |area: &Area| {
            area.code.is_empty() && area.contains(town) && area.towns().iter().all(|own| own.name != town.name)
        };
        gazetteer::areas(&town.name.en).into_iter().find(is_whole).filter(|_| !self.scene.atlas.has_guide(town))
    }

    /// A base is in the town that is named with it, else in the one whose guide knows it, else in the first.
    pub(super) fn hear_bases(&self, trip: &Trip, said: &Said, reading: &mut Reading) {
        if said.has(Wish::Reverse) && trip.stays.len() > 1 && !reading.proposes(super::slot::STAYS) {
            reading.propose(Edit::Stays(Some(trip.stays.iter().rev().cloned().collect())));
        }
        for (name, fact) in stated!(said, Lodging).filter(|_| !trip.stays.is_empty()) {
            let named = part_of(said, fact).iter().find_map(|other| trip.stay_in(town_of(&other.value)?));
            let knows =
                |stay: &Stay| self.scene.atlas.guide(&stay.town).is_some_and(|guide| guide.spot(name).is_some());
            match named.or_else(|| trip.stays.iter().position(knows)).or((trip.stays.len() == 1).then_some(0)) {
                Some(stay) => reading.propose(Edit::Base(stay, Some(name.clone()))),
                None => {
                    let choice = |(number, stay): (usize, &Stay)| {
                        Choice::setting(self.scene.words.fact(&stay.town.name), Edit::Base(number, Some(name.clone())))
                    };
                    let text = say!(self.scene.words, "base-in-which-town", name = name);
                    reading.object(crate::form::Problem::offering(text, trip.stays.iter().enumerate().map(choice)));
                }
            }
        }
    }
}
