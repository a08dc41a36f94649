//! How a search is narrowed: by time, class, price and party.

use chrono::Timelike;

use super::{Edit, Research, slot};
use crate::{
    flows::party,
    form::Reading,
    travel::{
        naming::Found,
        search::{Offered, Options, Price, Timing},
        trip::Party,
    },
    understand::{Fact, Facts, Kind, Role, Said, Wish, named, stated},
};

const CLASSES: [Wish; 4] = [Wish::Economy, Wish::PremiumEconomy, Wish::BusinessClass, Wish::FirstClass];
/// In minutes, for "later" and "earlier" with no word on how much.
const USUAL_SHIFT: u32 = 180;

/// The time for the way there, or for the way back.
fn timing(said: &Said, is_back: bool) -> Option<Timing> {
    let is_of_way = |fact: &Fact| {
        let follows_return = said
            .iter()
            .rfind(|day| day.value.kind() == Kind::Day && day.precedes(fact))
            .is_some_and(|day| day.is(Role::Back) && day.sentence == fact.sentence && fact.part <= day.part + 1);
        (fact.is(Role::Back) || follows_return) == is_back
    };
    let time = stated!(said, Time).find(|(_, fact)| is_of_way(fact)).map(|(time, fact)| {
        let is_deadline = fact.is(Role::Arrive) || fact.role_among(&[Role::Before, Role::After]) == Some(Role::Before);
        let minutes = time.not_before(if is_back { 9 * 60 } else { 5 * 60 + 60 * u32::from(is_deadline) });
        if is_deadline { Timing::By(minutes) } else { Timing::From(minutes) }
    });
    time.or_else(|| stated!(said, DayPart).find(|(_, fact)| is_of_way(fact)).map(|(part, _)| Timing::From(part.from)))
}

impl Research<'_> {
    /// The minute at which the last journey on offer leaves.
    fn last_departure(&self) -> Option<u32> {
        let departures = self.offers().into_iter().filter_map(|(_, offer)| match &offer.what {
            Offered::Journey(journey) if !journey.is_way_back() => Some(journey.departs),
            _ => None,
        });
        departures.map(|time| time.num_seconds_from_midnight() / 60).max()
    }

    fn hear_later_or_earlier(&self, said: &Said, options: &mut Options) {
        let (shift, is_later) =
            (stated!(said, Duration).next().map(|(minutes, _)| *minutes.min(&1440)), said.has(Wish::Later));
        let moved = |time: u32, usual: u32| {
            if is_later {
                (time + shift.unwrap_or(usual)).min(23 * 60)
            } else {
                time.saturating_sub(shift.unwrap_or(usual))
            }
        };
        if !is_later && !said.has(Wish::Earlier) {
            return;
        }
        match options.arrive_by {
            Some(time) => options.arrive_by = Some(moved(time, 60)),
            None => {
                let after_last = self.last_departure().filter(|_| is_later && shift.is_none()).map(|last| last + 1);
                options.not_before = after_last
                    .or(Some(moved(options.not_before.max(self.draft.asked_at).unwrap_or(8 * 60), USUAL_SHIFT)));
            }
        }
    }

    pub(super) fn hear_options(&self, said: &Said, asked: Option<&str>, starts_over: bool, reading: &mut Reading) {
        let old = if starts_over { Options::default() } else { self.draft.options.clone() };
        let mut new = Options { page: 0, ..old.clone() };
        let cap = stated!(said, Money).next().map(|(amount, _)| Price {
            amount: amount.value,
            currency: amount.currency.clone().unwrap_or_else(|| self.home_currency.to_owned()),
        });
        new.price_cap =
            cap.filter(|cap| (1.0..1e9).contains(&cap.amount)).or(new.price_cap.filter(|_| !said.has(Wish::NoBudget)));
        new.cheapest_first |= said.has(Wish::Cheaper);
        new.direct = (new.direct || said.has(Wish::Direct)) && !said.refuses(Wish::Direct);
        new.by_night = (new.by_night || said.has(Wish::ByNight)) && !said.refuses(Wish::ByNight);
        new.class =
            (1..).zip(CLASSES).filter(|(_, class)| said.has(*class)).map(|(number, _)| number).last().or(new.class);
        if let Some((Found::Town(town), fact)) = named!(said, Place).find(|(_, fact)| fact.is(Role::Via)) {
            new.via = (!fact.refused).then(|| town.clone());
        }
        if asked == Some(slot::RESULTS) {
            self.hear_later_or_earlier(said, &mut new);
            if said.has(Wish::Again) {
                reading.propose(Edit::Again);
            }
        }
        // A time that answers the question for the return is that of the return.
        let (out, back) = if asked == Some(slot::RETURN) {
            (None, timing(said, true).or(timing(said, false)))
        } else {
            (timing(said, false), timing(said, true))
        };
        match out {
            Some(Timing::From(time)) => (new.not_before, new.arrive_by) = (Some(time), None),
            Some(Timing::By(time)) => (new.not_before, new.arrive_by) = (None, Some(time)),
            None => {}
        }
        new.back_timing = back.or(new.back_timing);
        let is_same = new == Options { page: 0, ..old.clone() };
        if is_same && asked == Some(slot::RESULTS) && said.has(Wish::More) && reading.is_empty() {
            reading.propose(Edit::Options(Options { page: old.page + 1, ..new }.into()));
        } else if !is_same {
            reading.propose(Edit::Options(new.into()));
        }
        let known = if starts_over { Party::default() } else { self.trip().party.clone() };
        let party = party::heard(said, &known);
        if party != known {
            reading.propose(Edit::Party(party));
        }
        if let Some((count, _)) = stated!(said, Number).find(|(_, fact)| fact.is(Role::Rooms)) {
            reading.propose(Edit::Rooms(Some(*count)));
        }
    }
}
