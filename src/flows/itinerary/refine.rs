//! The changes that a traveller can make to a plan. Each touches only what it names.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Edit, Itinerary, slot};
use crate::{
    form::{Choice, Field, Kind, Problem},
    language::say,
    travel::{
        Trip,
        itinerary::{Dislike, Hours, KeptDay, Pace, Tier, Wanted, When, Wishes},
        trip::Length,
    },
    understand::{Said, named},
};

/// More are refused, so that a plan takes no longer than a moment.
const MOST_WISHES: usize = 60;

/// Sights go by their English names, and days count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Refinement {
    Pace(Pace, Option<usize>),
    Tier(i32),
    Picnic,
    Add(String, Option<usize>),
    /// The same, with a time or from outside the guide.
    Want(Wanted),
    Dislike(Dislike),
    Hours(Option<usize>, Hours),
    /// Takes back what was said of the hours of a day, or of all.
    AllHours(Option<usize>),
    DayTrips(bool),
    Drop(String),
    /// Drops a sight, and lets others take its time.
    Replace(String),
    FreeDay(usize),
    SwapDays(usize, usize),
    MoveDay(usize, usize),
    DropDay(usize),
    /// Other sights for this day.
    RedoDay(usize),
    Resend,
    Gpx,
    StartOver,
    Finish,
}

impl Refinement {
    /// The last day that it names.
    fn day(&self) -> Option<usize> {
        match *self {
            Self::Pace(_, day)
            | Self::Add(_, day)
            | Self::Hours(day, _)
            | Self::AllHours(day)
            | Self::Want(Wanted { day, .. }) => day,
            Self::DropDay(day) | Self::FreeDay(day) | Self::RedoDay(day) => Some(day),
            Self::SwapDays(a, b) | Self::MoveDay(a, b) => Some(a.max(b)),
            _ => None,
        }
    }

    /// The changes that a model may propose.
    pub fn field() -> Field {
        let schema = json!({
            "type": ["object", "null"], "additionalProperties": false, "required": ["action", "sight", "day"],
            "properties": {
                "action": {"type": "string", "enum": ["add", "drop", "relax", "free"]},
                "sight": {"type": ["string", "null"]},
                "day": {"type": ["integer", "null"]},
            },
        });
        Field::new(
            slot::EDIT,
            Kind::Own(schema),
            "a change to the plan: add or drop a sight that the message names, or relax or free a day, counted from 1",
        )
    }
}

impl Itinerary<'_> {
    /// The message must name the sight and the day, and must not refuse what is to be added.
    pub(super) fn backed_refinement(&self, proposed: &Value, said: &Said) -> Option<Refinement> {
        let day = proposed["day"].as_u64().and_then(|number| (number as usize).checked_sub(1));
        if day.is_some_and(|day| !self.plan_days(self.trip(), said).contains(&day)) {
            return None;
        }
        let wanted = crate::travel::gazetteer::key(proposed["sight"].as_str().unwrap_or_default());
        let is_it = |name: &&String| !wanted.is_empty() && crate::travel::gazetteer::key(name).contains(&wanted);
        let sight =
            named!(said, Sight).find_map(|(names, fact)| Some((names.iter().find(is_it)?.clone(), fact.refused)));
        match (proposed["action"].as_str()?, sight) {
            ("add", Some((name, false))) => Some(Refinement::Add(name, day)),
            ("drop", Some((name, _))) => Some(Refinement::Drop(name)),
            ("relax", _) => Some(Refinement::Pace(Pace::Relaxed, Some(day?))),
            ("free", _) => Some(Refinement::FreeDay(day?)),
            _ => None,
        }
    }

    pub(super) fn refinement_choices(&self) -> Vec<Choice> {
        let edits = [
            ("choice-relax", Refinement::Pace(Pace::Relaxed, None)),
            ("choice-premium", Refinement::Tier(1)),
            ("choice-cheaper", Refinement::Tier(-1)),
            ("choice-satisfied", Refinement::Finish),
        ];
        edits.into_iter().map(|(key, edit)| Choice::setting(self.scene.words.plain(key), Edit::Refine(edit))).collect()
    }

    pub(super) fn is_past_end(&self, trip: &Trip, refinement: &Refinement) -> bool {
        refinement.day().is_some_and(|day| day >= trip.days().unwrap_or(self.most_days) as usize)
    }

    pub(super) fn refine(&self, trip: &mut Trip, refinement: Refinement) -> Result<(), Problem> {
        let words = self.scene.words;
        if self.is_past_end(trip, &refinement) {
            return Err(say!(words, "no-such-day", days = trip.days().unwrap_or(self.most_days)).into());
        }
        let wishes = &mut trip.wishes;
        match refinement {
            Refinement::Pace(pace, None)
                if pace == wishes.pace && wishes.day_pace.is_empty() && self.plan().is_some() =>
            {
                return Err(say!(words, "pace-already").into());
            }
            Refinement::Pace(pace, day) => {
                wishes.day_pace.retain(|(other, _)| day.is_some_and(|day| day != *other));
                match day {
                    Some(day) => wishes.day_pace.push((day, pace)),
                    None => wishes.pace = pace,
                }
                if pace != Pace::Relaxed {
                    open_up(wishes, day);
                }
            }
            Refinement::Tier(step) => self.shift_tier(trip, step)?,
            Refinement::Picnic => {
                wishes.picnic = true;
                wishes.reprice();
            }
            Refinement::Want(_) | Refinement::Hours(..) if wishes.wanted.len() + wishes.hours.len() >= MOST_WISHES => {
                return Err(say!(words, "too-many-wishes", most = MOST_WISHES).into());
            }
            Refinement::Add(name, day) => {
                return self.refine(trip, Refinement::Want(Wanted { name, day, ..Wanted::default() }));
            }
            Refinement::Want(wanted) => want(wishes, wanted),
            Refinement::Dislike(dislike) => {
                wishes.dislikes.retain(|other| other.interest != dislike.interest);
                wishes.dislikes.push(dislike);
                let guides = trip.stays.iter().filter_map(|stay| self.scene.atlas.guide(&stay.town));
                for sight in guides.flat_map(|guide| &guide.sights).filter(|sight| dislike.covers(sight)) {
                    wishes.refill(wishes.day_of(&sight.name.en));
                }
            }
            Refinement::FreeDay(day) => return self.refine(trip, Refinement::Hours(Some(day), Hours::Free)),
            Refinement::Hours(day, hours) => set_hours(wishes, day, hours),
            Refinement::AllHours(day) => {
                wishes.hours.retain(|(on, _)| day.is_some() && *on != day);
                open_up(wishes, day);
            }
            Refinement::DayTrips(is_wanted) => wishes.stays_in_town = !is_wanted,
            Refinement::Replace(name) => {
                wishes.refill(wishes.day_of(&name));
                return self.refine(trip, Refinement::Drop(name));
            }
            Refinement::Drop(name) => {
                wishes.wanted.retain(|wanted| wanted.name != name);
                wishes.skip.retain(|other| *other != name);
                wishes.skip.push(name);
            }
            Refinement::RedoDay(day) => {
                wishes.hours.retain(|hours| *hours != (Some(day), Hours::Free));
                if let Some(old) = wishes.keep.get_mut(day).map(std::mem::take) {
                    wishes.wanted.retain(|wanted| !old.sights.contains(&wanted.name));
                    wishes.skip.extend(old.sights);
                }
            }
            Refinement::SwapDays(a, b) => self.reorder(trip, [a, b], |order| order.swap(a, b))?,
            Refinement::MoveDay(from, to) => self.reorder(trip, [from, to], |order| {
                let day = order.remove(from);
                order.insert(to, day);
            })?,
            Refinement::DropDay(day) => self.drop_day(trip, day)?,
            Refinement::Resend | Refinement::Gpx | Refinement::StartOver | Refinement::Finish => {}
        }
        Ok(())
    }

    fn shift_tier(&self, trip: &mut Trip, step: i32) -> Result<(), Problem> {
        let (words, tier) = (self.scene.words, self.plan().map(|plan| plan.spending.tier));
        if step > 0 && trip.budget.is_some() && trip.wishes.tier_shift >= 0 && tier.is_some() {
            return Err(say!(words, "budget-allows-no-more").into());
        } else if tier.is_some_and(|tier| if step > 0 { tier == Tier::Lavish } else { tier <= Tier::Low }) {
            return Err(say!(words, "tier-already").into());
        }
        trip.wishes.tier_shift = (trip.wishes.tier_shift + step).clamp(-3, 2);
        trip.wishes.reprice();
        Ok(())
    }

    /// The sights change days, while a conference or the rain stays where it is.
    fn reorder(
        &self,
        trip: &mut Trip,
        days: [usize; 2],
        change: impl FnOnce(&mut Vec<Option<usize>>),
    ) -> Result<(), Problem> {
        let spans = trip.spans(self.scene.atlas);
        if !spans.iter().any(|span| days.iter().all(|day| span.contains(day))) {
            return Err(say!(self.scene.words, "days-in-two-towns").into());
        }
        let mut order = spans.into_iter().flatten().map(Some).collect();
        change(&mut order);
        let fixed: Vec<_> =
            trip.wishes.hours.extract_if(.., |(_, hours)| matches!(hours, Hours::Busy(..) | Hours::Wet)).collect();
        trip.wishes.reorder(&order);
        trip.wishes.hours.extend(fixed);
        Ok(())
    }

    fn drop_day(&self, trip: &mut Trip, day: usize) -> Result<(), Problem> {
        let spans = trip.spans(self.scene.atlas);
        let (Some(stay), Some(days @ 2..)) = (spans.iter().position(|span| span.contains(&day)), trip.days()) else {
            return Err(self.bad_days());
        };
        let gone = trip.wishes.keep.get(day).map(|kept| kept.sights.clone()).unwrap_or_default();
        trip.wishes.wanted.retain(|wanted| !gone.contains(&wanted.name));
        trip.wishes.reorder(&(0..days as usize).filter(|other| *other != day).map(Some).collect::<Vec<_>>());
        trip.stays[stay].days = trip.stays[stay].days.map(|_| spans[stay].len() as u32 - 1);
        trip.stays.retain(|stay| stay.days != Some(0));
        trip.length = Some(Length::Days(days - 1));
        trip.forget_legs();
        Ok(())
    }
}

fn open_up(wishes: &mut Wishes, day: Option<usize>) {
    match day {
        Some(day) => wishes.refill([day]),
        None => wishes.refill_all(),
    }
}

fn want(wishes: &mut Wishes, mut new: Wanted) {
    let old = wishes.wanted.extract_if(.., |old| old.name == new.name).next().unwrap_or_default();
    wishes.skip.retain(|other| *other != new.name);
    // Of something with a ticket, "until 22:00" is its end.
    if let (Some(When::At(start)), Some(When::Between(from, end))) = (old.when, new.when)
        && (from..end).contains(&start)
        && new.day.is_none()
    {
        (new.when, new.until) = (old.when, Some(end));
    }
    wishes.hours.retain(|hours| new.day.is_none() || *hours != (new.day, Hours::Free));
    // Hours are often kept free for just this.
    if let (Some(_), Some(When::At(time))) = (new.day, new.when) {
        wishes.hours.retain(|(day, hours)| {
            *day != new.day || !matches!(hours, Hours::Busy(from, to) if (*from..*to).contains(&time))
        });
    }
    // A ticket's time is for its day.
    let when = new.when.or(old.when.filter(|_| new.day.is_none() || new.day == old.day));
    let until = new.until.or(old.until.filter(|_| when == old.when));
    wishes.wanted.push(Wanted {
        day: new.day.or(old.day),
        when,
        until,
        is_own: new.is_own || old.is_own,
        name: new.name,
    });
}

fn set_hours(wishes: &mut Wishes, day: Option<usize>, new: Hours) {
    let is_outdated = |(on, old): &(Option<usize>, Hours)| {
        let is_alike = match (*old, new) {
            (Hours::Busy(from, to), Hours::Busy(start, end)) => from < end && start < to,
            _ => std::mem::discriminant(old) == std::mem::discriminant(&new),
        };
        is_alike && (day.is_none() || *on == day)
    };
    let replaces = wishes.hours.extract_if(.., |old| is_outdated(old)).count() > 0;
    wishes.hours.push((day, new));
    if let (Hours::Free, Some(kept)) = (new, day.and_then(|day| wishes.keep.get_mut(day))) {
        wishes.wanted.retain(|wanted| !kept.sights.contains(&wanted.name));
        *kept = KeptDay::default();
    } else if replaces {
        open_up(wishes, day);
    }
}
