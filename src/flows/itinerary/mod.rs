//! A day-by-day plan for one destination: collecting, confirming, presenting and refining.

mod answer;
mod hear;
mod hear_changes;
mod hear_dates;
mod present;
mod refine;

use chrono::{Datelike, Days, Month, NaiveDate};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::refine::Refinement;
use super::{Scene, places::Where};
use crate::{
    form::{Action, Choice, Field, Flow, Kind, Next, Problem, Proposal, Question, Reading, Slots, put},
    language::say,
    message::{Reply, Rich},
    travel::{
        self, Place, Trip,
        guide::Interest,
        itinerary::{Budget, Pace, Plan, Request, Wishes},
    },
    understand::{Backing, Focus, Said, stated},
};

mod slot {
    pub const DESTINATION: &str = "destination";
    pub const DAYS: &str = "days";
    pub const MONTH: &str = "month";
    pub const START: &str = "start_date";
    pub const BUDGET: &str = "budget";
    pub const CURRENCY: &str = "currency";
    pub const TRAVELLERS: &str = "travellers";
    pub const INTERESTS: &str = "interests";

    // Questions that ask for no one value.
    pub const CONFIRM: &str = "confirm";
    pub const EDIT: &str = "edit";
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Edit {
    Destination(Option<Where>),
    Days(Option<f64>),
    /// By its English name.
    Month(Option<String>),
    StartDate(Option<NaiveDate>),
    Budget(Option<f64>),
    DailyBudget(Option<f64>),
    Currency(Option<String>),
    /// A budget was spoken of, but no amount.
    BudgetUnread,
    Travellers(Option<u32>),
    Interests(Option<Vec<Interest>>),
    #[serde(rename = "edit")]
    Refine(Refinement),
}

impl Edit {
    fn month(number: u32) -> Self {
        Self::Month(
            u8::try_from(number)
                .ok()
                .and_then(|number| Month::try_from(number).ok())
                .map(|month| month.name().to_owned()),
        )
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    place: Option<Place>,
    /// Zero days and month zero are not given yet. The budget is filled in from the fields below.
    wishes: Wishes,
    amount: Option<f64>,
    per_day: bool,
    currency: Option<String>,
    budget_unread: bool,
    confirmed: bool,
    /// The wishes have changed since the last request.
    stale: bool,
    pending: Option<Request>,
    plan: Option<Plan>,
    /// The wishes of the last two plans.
    settled: Vec<Wishes>,
    finished: bool,
}

pub struct Itinerary<'a> {
    pub draft: &'a mut Draft,
    pub scene: Scene<'a>,
    pub most_days: u32,
    /// For a budget that names none.
    pub home_currency: &'a str,
    pub job: &'a mut Option<travel::Request>,
}

impl Draft {
    /// Takes over what another flow knows of the same trip.
    pub fn adopt(&mut self, trip: &Trip, most_days: u32) {
        if self.place.as_ref().is_some_and(|own| trip.destination.as_ref().is_none_or(|other| !own.is_same_town(other)))
        {
            return;
        }
        self.place = self.place.take().or(trip.destination.clone());
        let stay = trip.depart.zip(trip.back).map(|(depart, back)| (back - depart).num_days() as u32 + 1).or(trip.days);
        if self.wishes.days == 0 {
            self.wishes.days = stay.filter(|days| *days <= most_days).unwrap_or(0);
        }
        if self.wishes.month == 0 {
            self.wishes.start = trip.depart;
            self.wishes.month = trip.depart.map(|depart| depart.month()).or(trip.month).unwrap_or(0);
        }
    }

    pub fn share(&self, trip: &mut Trip) {
        let Some(place) = &self.place else { return };
        if trip.destination.as_ref().is_none_or(|other| !place.is_same_town(other)) {
            *trip = Trip { destination: Some(place.clone()), origin: trip.origin.take(), ..Trip::default() };
        }
        (trip.days, trip.month) =
            (Some(self.wishes.days).filter(|days| *days > 0), Some(self.wishes.month).filter(|month| *month > 0));
        if let Some(start) = self.wishes.start {
            (trip.depart, trip.back) =
                (Some(start), trip.days.filter(|days| *days > 1).map(|days| start + Days::new(u64::from(days) - 1)));
        }
    }
}

impl Itinerary<'_> {
    fn budget(&self) -> Option<Budget> {
        let days = if self.draft.per_day { Some(self.draft.wishes.days).filter(|days| *days > 0)? } else { 1 };
        let currency = self.draft.currency.clone().unwrap_or_else(|| self.home_currency.to_owned());
        Some(Budget { total: self.draft.amount? * f64::from(days), currency })
    }

    fn apply(&mut self, edit: Edit) -> Result<(), Problem> {
        let wishes = &mut self.draft.wishes;
        match edit {
            Edit::Destination(place) => {
                let place = self.scene.checked_place(place, Edit::Destination)?;
                if place.as_ref().zip(self.draft.place.as_ref()).is_none_or(|(new, old)| !new.is_same_town(old)) {
                    (wishes.keep, wishes.skip, wishes.wanted, wishes.day_pace, self.draft.settled) = Default::default();
                    (self.draft.place, self.draft.plan, self.draft.pending, self.draft.confirmed) =
                        (place, None, None, false);
                }
            }
            Edit::Days(Some(days)) if days.fract() != 0.0 || !(1.0..=self.most_days.into()).contains(&days) => {
                return Err(self.bad_days());
            }
            Edit::Days(days) => {
                wishes.days = days.unwrap_or(0.0) as u32;
                wishes.keep.truncate(wishes.days as usize);
            }
            Edit::Month(name) => {
                wishes.month =
                    name.and_then(|name| name.parse::<Month>().ok()).map_or(0, |month| month.number_from_month());
                wishes.start.take_if(|start| start.month() != wishes.month);
                wishes.refill = (0..wishes.keep.len()).collect();
            }
            Edit::StartDate(day) => {
                wishes.start = self.scene.checked_day(day)?;
                wishes.month = wishes.start.map_or(wishes.month, |start| start.month());
                wishes.refill = (0..wishes.keep.len()).collect();
            }
            Edit::Budget(amount) => self.set_amount(amount, false),
            Edit::DailyBudget(amount) => self.set_amount(amount, true),
            Edit::Currency(currency) => self.draft.currency = currency,
            Edit::BudgetUnread => self.draft.budget_unread = true,
            Edit::Travellers(count) => wishes.travellers = count.unwrap_or(0),
            Edit::Interests(interests) => (wishes.interests, wishes.keep) = (interests.unwrap_or_default(), Vec::new()),
            Edit::Refine(refinement) => self.refine(refinement)?,
        }
        Ok(())
    }

    fn bad_days(&self) -> Problem {
        say!(self.scene.words, "bad-days", most = self.most_days).into()
    }

    fn set_amount(&mut self, given: Option<f64>, per_day: bool) {
        let amount = given.filter(|amount| (1.0..1e10).contains(amount));
        self.draft.budget_unread = amount.is_none() && given.is_some();
        (self.draft.amount, self.draft.per_day, self.draft.wishes.tier_shift) = (amount, per_day, 0);
    }

    fn summary(&self, place: &Place) -> Rich {
        let (words, wishes) = (self.scene.words, &self.draft.wishes);
        let when = wishes.start.map_or_else(|| words.month(wishes.month), |start| words.date(start));
        let mut text = say!(
            words,
            "trip-summary",
            place = self.scene.place_name(place),
            days = wishes.days,
            when = when,
            dated = wishes.start.is_some()
        );
        if let Some(budget) = self.budget() {
            text.line(say!(words, "trip-summary-budget", budget = words.money(&budget.currency, budget.total)));
        }
        if wishes.travellers > 1 {
            text.line(say!(words, "trip-summary-travellers", count = wishes.travellers));
        }
        if !wishes.interests.is_empty() {
            text.line(say!(words, "trip-summary-interests", interests = self.interests()));
        }
        if wishes.pace != Pace::Normal {
            text.line(say!(words, "trip-summary-pace", relaxed = wishes.pace == Pace::Relaxed));
        }
        let guide = self.scene.atlas.guide(place);
        let wanted = wishes.wanted.iter().map(|(name, _)| name).collect::<Vec<_>>();
        for (key, names) in [("trip-summary-with", wanted), ("trip-summary-without", wishes.skip.iter().collect())] {
            let names =
                names.into_iter().filter_map(|name| Some(words.fact(&guide?.sight(name)?.name))).collect::<Vec<_>>();
            text.line(if names.is_empty() { Rich::default() } else { say!(words, key, names = names.join(", ")) });
        }
        text.paragraph(say!(words, "trip-confirm", complete = self.budget().is_some() && !wishes.interests.is_empty()));
        text
    }

    /// The values that have changed since the slots were `before`.
    fn news(&self, before: &Slots) -> String {
        let (words, wishes, after) = (self.scene.words, &self.draft.wishes, self.slots());
        let changed = |slot: &str| after.get(slot).is_some_and(|value| before.get(slot) != Some(value));
        let parts = [
            self.draft.place.as_ref().filter(|_| changed(slot::DESTINATION)).map(|place| self.scene.place_name(place)),
            changed(slot::DAYS).then(|| say!(words, "day-count", days = wishes.days).plain()),
            wishes
                .start
                .filter(|_| changed(slot::START))
                .map(|start| words.date(start))
                .or(changed(slot::MONTH).then(|| words.month(wishes.month))),
            self.budget().filter(|_| changed(slot::BUDGET)).map(|budget| words.money(&budget.currency, budget.total)),
            changed(slot::INTERESTS).then(|| self.interests()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn interests(&self) -> String {
        let name =
            |interest| say!(self.scene.words, "interest", kind = json!(interest).as_str().unwrap_or_default()).plain();
        self.scene.words.all_of(self.draft.wishes.interests.iter().map(name))
    }
}

impl Flow for Itinerary<'_> {
    fn fields(&self) -> Vec<Field> {
        let mut fields = vec![
            Field::new(slot::DESTINATION, Kind::Words, "the city to visit, as the traveller wrote it"),
            Field::new(slot::DAYS, Kind::Number, "how many days the stay lasts"),
            Field::new(
                slot::MONTH,
                Kind::Own(json!({"type": ["string", "null"]})),
                "the month of travel, by its English name",
            ),
            Field::new(slot::START, Kind::Date, "the first day, YYYY-MM-DD"),
            Field::new(slot::BUDGET, Kind::Number, "the budget for the whole trip"),
        ];
        fields.extend(self.draft.plan.is_some().then(Refinement::field));
        fields
    }

    fn focus(&self, asked: &str) -> Focus {
        self.focus_on(asked)
    }

    fn hear(&self, said: &Said, asked: &str) -> Reading {
        self.edits_for(said, asked)
    }

    fn answer(&self, about: &Said, asked: &str) -> Option<Rich> {
        self.answer_about(about, asked)
    }

    fn set(&mut self, proposal: &Proposal) -> Result<(), Problem> {
        let before = (self.draft.place.clone(), self.draft.wishes.clone(), self.budget());
        proposal.edit().map_or(Ok(()), |edit| self.apply(edit))?;
        self.draft.stale |= before != (self.draft.place.clone(), self.draft.wishes.clone(), self.budget());
        Ok(())
    }

    fn backed(&self, slot: &str, value: &Value, backing: &Backing<'_>) -> Option<Proposal> {
        if slot == slot::EDIT {
            return self
                .backed_refinement(value, &backing.said)
                .map(|refinement| Proposal::of(Edit::Refine(refinement)));
        }
        let number = value.as_str()?.parse::<Month>().ok()?.number_from_month();
        stated!(backing.said, Month).any(|(month, _)| month.number == number).then(|| Proposal::of(Edit::month(number)))
    }

    fn slots(&self) -> Slots {
        let (wishes, budget, mut slots) = (&self.draft.wishes, self.budget(), Slots::new());
        put(&mut slots, slot::DESTINATION, self.draft.place.as_ref().map(|place| &place.name.en));
        put(&mut slots, slot::DAYS, Some(wishes.days).filter(|days| *days > 0));
        put(&mut slots, slot::MONTH, Month::try_from(wishes.month as u8).ok().map(|month| month.name()));
        put(&mut slots, slot::START, wishes.start);
        put(&mut slots, slot::BUDGET, budget.as_ref().map(|budget| present::number(budget.total)));
        put(&mut slots, slot::CURRENCY, budget.map(|budget| budget.currency));
        put(&mut slots, slot::TRAVELLERS, Some(wishes.travellers).filter(|count| *count > 0));
        put(&mut slots, slot::INTERESTS, &wishes.interests);
        slots
    }

    fn acknowledge(&self, before: &Slots) -> Rich {
        let (what, is_new) = (self.news(before), before.get(slot::DESTINATION) != self.slots().get(slot::DESTINATION));
        if what.is_empty() || matches!(self.next(), Next::Confirm(_)) {
            return Rich::default();
        }
        say!(self.scene.words, "trip-noted", what = what, place = is_new)
    }

    fn recap(&self) -> Rich {
        self.news(&Slots::new()).into()
    }

    fn undo(&mut self) -> bool {
        let [earlier, _] = &self.draft.settled[..] else { return false };
        (self.draft.wishes, self.draft.stale) = (earlier.clone(), true);
        self.draft.settled.clear();
        true
    }

    fn rest(&mut self) -> bool {
        self.draft.finished = false;
        self.draft.plan.is_some()
    }

    fn next(&self) -> Next {
        let (draft, words) = (&*self.draft, self.scene.words);
        let ask = |step, slot, key: &str, hint| Question {
            step,
            slot,
            text: say!(words, key),
            hint,
            why: "why-trip",
            is_idle: matches!(slot, slot::DESTINATION | slot::EDIT),
            ..Question::default()
        };
        let Some(place) = &draft.place else {
            return Next::Ask(ask("destination", slot::DESTINATION, "ask-destination", "hint-destination"));
        };
        match () {
            () if draft.finished => Next::Complete(say!(words, "trip-farewell", place = words.fact(&place.name))),
            () if draft.wishes.days == 0 => Next::Ask(ask("duration", slot::DAYS, "ask-duration", "hint-duration")),
            () if draft.wishes.month == 0 => Next::Ask(ask("month", slot::MONTH, "ask-month", "hint-month")),
            () if draft.budget_unread => {
                let choices = vec![Choice::setting(words.plain("choice-no-budget"), Edit::Budget(None))];
                Next::Ask(Question { choices, why: "", ..ask("budget", slot::BUDGET, "ask-budget", "hint-budget") })
            }
            () if !draft.confirmed => Next::Confirm(Question {
                text: self.summary(place),
                choices: vec![Choice { label: words.plain("choice-plan"), action: Action::Yes }],
                ..ask("confirmation", slot::CONFIRM, "hint-trip-confirm", "hint-trip-confirm")
            }),
            () if draft.stale => Next::Act,
            () if draft.pending.is_some() => Next::Wait("refinement"),
            () => Next::Ask(Question {
                choices: self.refinement_choices(),
                ..ask("refinement", slot::EDIT, "ask-refinement", "hint-refinement")
            }),
        }
    }

    fn act(&mut self) -> Reply {
        let place = self.draft.place.clone().expect("a plan is made only for a destination");
        let text = say!(
            self.scene.words,
            if self.draft.plan.is_some() { "replanning" } else { "planning" },
            place = self.scene.words.fact(&place.name)
        );
        let request = Request {
            place,
            wishes: Wishes { budget: self.budget(), ..self.draft.wishes.clone() },
            today: self.scene.today(),
        };
        *self.job = Some(travel::Request::Itinerary(Box::new(request.clone())));
        (self.draft.confirmed, self.draft.stale, self.draft.pending) = (true, false, Some(request));
        text.into()
    }

    fn result(&self) -> Value {
        self.draft.plan.as_ref().map_or(Value::Null, |plan| present::result(plan, self.scene.words))
    }
}
