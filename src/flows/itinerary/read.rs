//! Reads a trip from a message: where, how long, when, for how much, and what for.

use chrono::{Datelike, Month, NaiveDate};
use itertools::Itertools;
use serde_json::json;

use super::{Itinerary, edits::Edit, slot};
use crate::{
    flows::places::anchor_of_return,
    form::{Choice, Problem, Reading},
    language::{
        Taken, Utterance,
        dates::{self, Day},
        money, say,
    },
    travel::{
        Place,
        gazetteer::{self, Area},
        guide::Interest,
        mentions::{self, Found, Role},
    },
};

impl Itinerary<'_> {
    pub(super) fn read_message(&self, u: &Utterance<'_>, asked: &str) -> Reading {
        let (mut reading, mut taken) = (Reading::default(), Taken::none(u));
        taken.take_retracted(u);
        self.read_edits(u, &mut taken, &mut reading);
        self.read_budget(u, asked, &mut taken, &mut reading);
        self.read_dates(u, asked, &mut taken, &mut reading);
        self.read_destination(u, asked, &mut taken, &mut reading);
        self.read_interests(u, &mut taken, &mut reading);
        ["itinerary", "travel_word", "greeting", "yes", "budget", "travellers"]
            .iter()
            .for_each(|list| taken.take_all(u, list));
        // An edit of sights needs the town that the same message names.
        reading.proposals.sort_by_key(|(slot, edit)| slot == slot::EDIT && *edit != json!(Edit::StartOver));
        // "die Dauer", at the summary
        if let Some(field) =
            u.value("trip_field").filter(|_| reading.is_empty() && asked == "confirm" && u.word_count() <= 4)
        {
            reading.propose(field, ());
        }
        reading.answer = reading.answer.take().or_else(|| self.answer(u, asked, reading.is_empty()));
        let wants_change = match asked {
            "confirm" => u.is_plain_no() || u.has("wrong") || u.has("edit"),
            _ => asked == slot::EDIT && (u.is_plain_yes() || u.has("edit")),
        };
        if reading.is_empty() && wants_change && u.word_count() <= 8 {
            reading.problems.push(
                say!(self.scene.words, if asked == "confirm" { "hint-trip-confirm" } else { "hint-refinement" }).into(),
            );
        }
        reading.asks = reading.is_empty() && !u.questions().is_empty() && !u.has("itinerary") && !u.has("what_to_do");
        reading.unexplained = taken.unexplained(u) > if reading.is_empty() { 0 } else { 3 };
        reading
    }

    fn read_budget(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
        let party = u.party().filter(|count| *count < 100);
        party.into_iter().for_each(|count| reading.propose(slot::TRAVELLERS, count));
        // "the hotel is 200 a night"
        let is_a_price = |at: usize| {
            let clause = u.clauses(u.all()).into_iter().find(|clause| clause.contains(&at)).unwrap_or_default();
            u.hits_in("capability", clause.start..at).any(|hit| u.at("is", hit.span.end).is_some())
        };
        match money::find(u, taken, asked == slot::BUDGET) {
            Some(amount) if is_a_price(amount.span.start) => taken.take(amount.span),
            Some(amount) => {
                let is_step = u.before("by_amount", amount.span.start).is_some();
                taken.take(amount.span);
                // "500 euros each for 2 people"
                let people = party.or(Some(self.draft.wishes.travellers.max(1))).filter(|_| u.has("per_person"));
                let value = amount.value * f64::from(people.unwrap_or(1));
                let (value, per_day) = match self.draft.amount.filter(|_| is_step) {
                    Some(old) if u.has("raise") => (old + value, self.draft.per_day),
                    Some(old) if u.has("lower") => (old - value, self.draft.per_day),
                    _ => (value, amount.per_day),
                };
                reading.propose(if per_day { slot::DAILY_BUDGET } else { slot::BUDGET }, value);
                amount.currency.into_iter().for_each(|currency| reading.propose(slot::CURRENCY, currency));
            }
            None if u.has("no_budget") || (asked == slot::BUDGET && u.is_plain_no()) => {
                reading.propose(slot::BUDGET, ())
            }
            None if u.has("budget") && !u.has("tier") => reading.propose(slot::BUDGET_UNREAD, true),
            None => {}
        }
    }

    fn read_dates(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
        let today = self.scene.today();
        let mut days = dates::find(u, taken, today);
        // "Rome in 3 days" is the length of the stay, as long as none is known.
        let lacks_length = self.draft.wishes.days == 0;
        days.retain(|mention| {
            !(lacks_length
                && u.at("in", mention.span.start).is_some()
                && u.hits_in("unit", mention.span.clone()).any(|unit| unit.value == "day")
                && mention.span.len() == 3
                && !["set_off", "return_lead", "capability"]
                    .iter()
                    .any(|list| u.before(list, mention.span.start).is_some()))
                || {
                    let mut rest = taken.clone();
                    rest.take(mention.span.clone());
                    dates::length(u, &rest).is_some()
                }
        });
        days.iter().for_each(|mention| taken.take(mention.span.clone()));
        let in_months =
            |mention: &dates::Mention| u.hits_in("unit", mention.span.clone()).any(|unit| unit.value == "month");
        let (wishes, days_named) = (&self.draft.wishes, days.len());
        // "in 2 months" and "a month later" name a month, not a day.
        let month_meant =
            days.pop_if(|last| in_months(last) && wishes.start.is_none()).and_then(|mention| match mention.day {
                Day::Later(days) => {
                    Some((wishes.month.checked_sub(1)?.cast_signed() + days / 30).rem_euclid(12).cast_unsigned() + 1)
                }
                day => Some(day.single(today)?.month()),
            });
        days.retain(|mention| !matches!(mention.day, Day::Later(_)) || wishes.start.is_some() || days_named > 1);
        if let [only] = &days[..]
            && self.read_last_day(u, only, reading)
        {
            return;
        }
        let start = days.first().and_then(|first| {
            let from = wishes.start.filter(|_| matches!(first.day, Day::Later(_))).unwrap_or(today);
            self.scene.propose_day(reading, slot::START, first.day, from)
        });
        let end =
            start.zip(days.get(1)).and_then(|(start, last)| last.day.single(anchor_of_return(last.day, start, today)));
        match (start.zip(end), dates::length(u, taken)) {
            (Some((start, end)), _) => reading.propose(slot::DAYS, (end - start).num_days() + 1),
            // "Adjust a day" shortens no trip.
            (None, Some(length))
                if length.count == 1
                    && u.has("edit")
                    && self.draft.plan.is_some()
                    && u.digits(length.span.start).is_none() => {}
            (None, Some(length)) => {
                taken.take(length.span);
                reading.propose(slot::DAYS, length.count.saturating_add(length.in_nights.into()));
            }
            (None, None) if asked == slot::DAYS && taken.unexplained(u) <= 2 => {
                if let Some((at, (number, end))) =
                    u.all().filter(|i| !taken.has(*i)).find_map(|i| Some((i, u.decimal(i)?)))
                {
                    let unsure =
                        matches!(u.word_before(at), "-" | "minus") || u.all().skip(end).any(|i| u.number(i).is_some());
                    taken.take(at..end);
                    reading.propose(slot::DAYS, if unsure { -1.0 } else { number });
                }
            }
            (None, None) => {}
        }
        if start.is_none() {
            self.read_month(u, asked, month_meant, taken, reading);
        }
    }

    /// A new date near the end of a dated stay may be its last day as well as its first.
    fn read_last_day(&self, u: &Utterance<'_>, mention: &dates::Mention, reading: &mut Reading) -> bool {
        let (wishes, words) = (&self.draft.wishes, self.scene.words);
        let Some((start, date)) = wishes.start.zip(mention.day.single(self.scene.today())) else { return false };
        let (days, stay) = ((date - start).num_days() + 1, i64::from(wishes.days));
        let cue = u.hits_in("return_lead", 0..mention.span.start).last().map(|hit| hit.value);
        if !matches!(mention.day, Day::Calendar(_)) || days < 2 || u.has("start_lead") || u.has("unit") {
            return false;
        }
        match cue {
            Some("back") => reading.propose(slot::DAYS, days),
            None if stay > 2 && (days - stay).abs() <= 2 && days != stay => {
                let label = |key| say!(words, key, date = words.day(date)).plain();
                let choices = [
                    Choice::setting(label("choice-first-day"), slot::START, date),
                    Choice::setting(label("choice-last-day"), slot::DAYS, days),
                ];
                reading.problems.push(Problem::offering(say!(words, "first-or-last-day"), choices));
            }
            _ => return false,
        }
        true
    }

    /// `implied` is the month that a date such as "in 2 months" falls in.
    fn read_month(
        &self,
        u: &Utterance<'_>,
        asked: &str,
        implied: Option<u32>,
        taken: &mut Taken,
        reading: &mut Reading,
    ) {
        let (today, words) = (self.scene.today(), self.scene.words);
        let months = dates::months(u, taken);
        let first_days = months.iter().filter_map(|(month, year, _)| NaiveDate::from_ymd_opt((*year)?, *month, 1));
        if let Some(past) = first_days.into_iter().find(|first| Some(*first) < today.with_day(1)) {
            return reading.problems.push(
                say!(words, "date-is-past", date = format!("{} {}", words.month(past.month()), past.year())).into(),
            );
        }
        months.iter().for_each(|(.., span)| taken.take(span.clone()));
        let named = months
            .iter()
            .filter(|(.., span)| !u.is_negated(u.skip_back("month_lead", span.start)))
            .map(|(month, ..)| *month)
            .unique()
            .collect_vec();
        let shifted = u
            .value("month_shift")
            .and_then(|shift| shift.parse::<u32>().ok())
            .map(|shift| (today.month0() + shift) % 12 + 1)
            .or_else(|| {
                Some((today + chrono::Days::new(7 * u.value("week_shift")?.parse::<u64>().ok()?)).month())
                    .filter(|_| asked == slot::MONTH)
            });
        let numbered = u.digits(0).filter(|_| asked == slot::MONTH && u.word_count() == 1);
        let south = self.draft.place.as_ref().is_some_and(|place| place.at.lat < 0.0);
        let season = u
            .value("season")
            .and_then(|first| first.parse::<u32>().ok())
            .map(|first| (0..3).map(|i| (first + i + if south { 5 } else { 11 }) % 12 + 1).collect());
        let meant = Some(named)
            .filter(|named| !named.is_empty())
            .or(implied.or(shifted).or(numbered).map(|month| vec![month]))
            .or(season.filter(|_| self.draft.wishes.month == 0));
        let meant = meant
            .into_iter()
            .flatten()
            .filter_map(|month| Month::try_from(u8::try_from(month).ok()?).ok())
            .collect_vec();
        match meant[..] {
            [] => {}
            [only] => reading.propose(slot::MONTH, only.name()),
            _ if asked == slot::MONTH || self.draft.wishes.month > 0 => {
                let choices = meant
                    .iter()
                    .map(|month| Choice::setting(words.month(month.number_from_month()), slot::MONTH, month.name()));
                reading.problems.push(Problem::offering(say!(words, "which-month"), choices));
            }
            _ => {}
        }
    }

    fn read_destination(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
        let mut found = mentions::find(u, taken, self.scene.atlas, asked == slot::DESTINATION);
        mentions::join(&mut found, |between| u.at("conjunction", between).is_some());
        found.iter().for_each(|mention| taken.take(mention.span.clone()));
        let settled = self.draft.place.is_some() && !u.has("itinerary");
        let unclear = |found: &Found| matches!(found, Found::Unknown(..) | Found::Area(_));
        found
            .retain(|mention| !matches!(mention.role, Role::From | Role::Via) && !(settled && unclear(&mention.found)));
        let stays = found.iter().filter(|mention| mention.role == Role::In && !unclear(&mention.found));
        if let Some(second) = stays.unique_by(|mention| u.word(mention.span.start)).nth(1) {
            reading.answer = Some(say!(self.scene.words, "one-town-first", name = u.raw(second.span.clone())));
        }
        // "Kyoto in Japan" and "Italy, mainly Rome" both mean the town.
        let Some(mention) =
            found.into_iter().min_by_key(|mention| (unclear(&mention.found), mention.role == Role::Unsaid))
        else {
            return;
        };
        let elsewhere = |place| self.draft.place.as_ref().is_some_and(|own| !own.is_same_town(place));
        if u.has("itinerary")
            && self.draft.plan.is_some()
            && matches!(&mention.found, Found::Town(place) if elsewhere(place))
        {
            reading.proposals.insert(0, crate::form::proposal(slot::EDIT, Edit::StartOver));
        }
        // An island is one place to fly to, but its days are planned from a town.
        let island = |town: &Place| {
            let is_whole = |area: &Area| {
                area.code.is_empty() && area.contains(town) && area.towns().iter().all(|own| own.name != town.name)
            };
            gazetteer::areas(&town.name.en)
                .into_iter()
                .find(is_whole)
                .filter(|_| self.scene.atlas.guide(town).is_none())
        };
        let found = match mention.found {
            Found::Town(town) => island(&town).map_or(Found::Town(town), Found::Area),
            other => other,
        };
        self.scene.propose_place(reading, slot::DESTINATION, found);
    }

    fn read_interests(&self, u: &Utterance<'_>, taken: &mut Taken, reading: &mut Reading) {
        let mut interests = self.draft.wishes.interests.clone();
        for clause in u.clauses(u.all()) {
            for hit in u.hits_in("interest", clause.clone()).filter(|hit| !taken.has(hit.span.start)) {
                let Ok(interest) = serde_json::from_value::<Interest>(json!(hit.value)) else { continue };
                interests.retain(|other| *other != interest);
                let since_but =
                    u.hits_in("but", clause.start..hit.span.start).last().map_or(clause.start, |but| but.span.start);
                interests.extend((!u.has_in("rules_out", since_but..hit.span.start)).then_some(interest));
            }
        }
        taken.take_all(u, "interest");
        if interests != self.draft.wishes.interests {
            reading.propose(slot::INTERESTS, interests);
        }
    }
}
