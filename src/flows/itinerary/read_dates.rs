//! Reads when a trip is and how long it lasts.

use chrono::{Datelike, Month, NaiveDate};
use itertools::Itertools;

use super::{Itinerary, slot};
use crate::{
    flows::places::anchor_of_return,
    form::{Choice, Problem, Reading},
    language::{
        Taken, Utterance,
        dates::{self, Day},
        say,
    },
};

impl Itinerary<'_> {
    pub(super) fn read_dates(&self, u: &Utterance<'_>, asked: &str, taken: &mut Taken, reading: &mut Reading) {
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
}
