//! A day-by-day plan for a trip: collecting, confirming, presenting and refining.

mod answer;
mod changes;
mod edits;
mod files;
mod hear;
mod hear_changes;
mod hear_dates;
mod hear_hours;
mod hear_stays;
mod present;
mod present_day;
mod refine;
mod summary;

use chrono::Month;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::{edits::Edit, refine::Refinement};
use super::{
    Scene,
    trips::{Kept, Pointer, Trips},
};
use crate::{
    form::{Action, Choice, Field, Flow, Kind, Next, Problem, Proposal, Question, Reading, Slots, put},
    language::{clock::hhmm, say},
    message::{Reply, Rich},
    travel::{
        self, Trip,
        itinerary::{Plan, Request},
    },
    understand::{Backing, Focus, Said, stated},
};

mod slot {
    pub const DESTINATION: &str = "destination";
    pub const STAYS: &str = "stays";
    pub const DAYS: &str = "days";
    pub const MONTH: &str = "month";
    pub const START: &str = "start_date";
    pub const ARRIVAL: &str = "arrival_time";
    pub const DEPARTURE: &str = "departure_time";
    pub const BUDGET: &str = "budget";
    pub const CURRENCY: &str = "currency";
    pub const TRAVELLERS: &str = "travellers";
    pub const INTERESTS: &str = "interests";

    // Questions that ask for no one value.
    pub const CONFIRM: &str = "confirm";
    pub const EDIT: &str = "edit";
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub(super) trip: Pointer,
    budget_unread: bool,
    confirmed: bool,
    pending: Option<Request>,
    /// The trip as it stood for each of the last two plans.
    settled: Vec<Trip>,
    /// Before there is a plan, the trip as it was before a message that began with a wish.
    #[serde(skip_serializing_if = "Option::is_none")]
    unwished: Option<Box<Trip>>,
    /// This turn has edited the trip.
    #[serde(skip)]
    is_edited: bool,
    /// What has been asked for of the plan as it stands.
    due: Option<Delivery>,
    finished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Delivery {
    /// All of it again, and not only what has changed.
    Whole,
    Gpx,
}

pub struct Itinerary<'a> {
    pub draft: &'a mut Draft,
    pub trips: &'a mut Trips,
    pub scene: Scene<'a>,
    pub most_days: u32,
    /// For a budget that names none.
    pub home_currency: &'a str,
    pub job: &'a mut Option<travel::Request>,
}

impl Itinerary<'_> {
    fn kept(&self) -> &Kept {
        self.trips.get(self.draft.trip)
    }

    fn trip(&self) -> &Trip {
        &self.kept().trip
    }

    fn plan(&self) -> Option<&Plan> {
        self.kept().plan.as_ref()
    }

    /// A search may have left more days than can be planned.
    fn days(&self) -> Option<u32> {
        self.trip().days().filter(|days| (self.trip().stays.len() as u32..=self.most_days).contains(days))
    }

    /// Its currency and its total.
    fn budget(&self) -> Option<(&str, f64)> {
        Some((
            self.trip().budget.as_ref()?.currency.as_deref().unwrap_or(self.home_currency),
            self.trip().total_budget()?,
        ))
    }

    /// "Rome, Florence and Venice"
    fn towns(&self, trip: &Trip) -> String {
        self.scene.words.all_of(trip.stays.iter().map(|stay| self.scene.place_name(&stay.town)))
    }

    fn question(&self, step: &'static str, slot: &'static str, key: &str, hint: &'static str) -> Question {
        Question {
            step,
            slot,
            text: say!(self.scene.words, key),
            hint,
            why: "why-trip",
            is_idle: matches!(slot, slot::DESTINATION | slot::EDIT),
            ..Question::default()
        }
    }

    /// The first that is still open before the summary.
    fn missing(&self) -> Option<Question> {
        let trip = self.trip();
        Some(if trip.stays.is_empty() {
            self.question("destination", slot::DESTINATION, "ask-destination", "hint-destination")
        } else if self.days().is_none() {
            self.question("duration", slot::DAYS, "ask-duration", "hint-duration")
        } else if trip.month.is_none() {
            self.question("month", slot::MONTH, "ask-month", "hint-month")
        } else if self.draft.budget_unread {
            let choices = vec![Choice::setting(self.scene.words.plain("choice-no-budget"), Edit::Budget(None))];
            Question { choices, why: "", ..self.question("budget", slot::BUDGET, "ask-budget", "hint-budget") }
        } else {
            return None;
        })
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
        fields.extend(self.plan().is_some().then(Refinement::field));
        fields
    }

    fn focus(&self, asked: Option<&str>) -> Focus {
        self.focus_on(asked)
    }

    fn hear(&self, said: &Said, asked: Option<&str>) -> Reading {
        self.edits_for(said, asked)
    }

    fn answer(&self, about: &Said, asked: Option<&str>) -> Option<Rich> {
        self.answer_about(about, asked)
    }

    fn set(&mut self, proposal: &Proposal) -> Result<(), Problem> {
        proposal.edit().map_or(Ok(()), |edit| self.apply(edit))
    }

    fn join(&mut self) -> Option<Problem> {
        self.trips.join(&mut self.draft.trip, false, self.scene.atlas);
        if self.plan().is_some() && !self.draft.confirmed {
            // The same trip again is the plan that there is.
            self.open(self.draft.trip);
            self.draft.due = Some(Delivery::Whole);
        }
        // A search may be for a town that cannot be planned.
        let refusal = self.trip().stays.iter().find_map(|stay| self.check_plannable(&stay.town).err())?;
        self.draft.trip = self.trips.begin(self.trip().elsewhere(Vec::new()));
        Some(refusal)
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
        let (trip, mut slots) = (self.trip(), Slots::new());
        let shares = trip.shares(self.scene.atlas);
        let stay = |(number, stay): (usize, &travel::trip::Stay)| json!({"destination": stay.town.name.en, "days": shares.as_ref().map(|shares| shares[number]).or(stay.days)});
        put(&mut slots, slot::DESTINATION, trip.destination().map(|town| &town.name.en));
        put(
            &mut slots,
            slot::STAYS,
            (trip.stays.len() > 1).then(|| trip.stays.iter().enumerate().map(stay).collect_vec()),
        );
        put(&mut slots, slot::DAYS, self.days());
        put(
            &mut slots,
            slot::MONTH,
            trip.month.and_then(|month| Month::try_from(month as u8).ok()).map(|month| month.name()),
        );
        put(&mut slots, slot::START, trip.start);
        put(&mut slots, slot::ARRIVAL, trip.arrival.map(|arrival| hhmm(arrival.minutes % 1440)));
        put(&mut slots, slot::DEPARTURE, trip.departure.map(|departure| hhmm(departure.minutes)));
        put(&mut slots, slot::BUDGET, self.budget().map(|(_, total)| files::number(total)));
        put(&mut slots, slot::CURRENCY, self.budget().map(|(currency, _)| currency));
        put(&mut slots, slot::TRAVELLERS, trip.party.size);
        put(&mut slots, slot::INTERESTS, &trip.wishes.interests);
        slots
    }

    fn acknowledge(&self, before: &Slots) -> Rich {
        let (what, is_new) = (self.news(before), before.get(slot::DESTINATION) != self.slots().get(slot::DESTINATION));
        if what.is_empty() || matches!(self.next(), Next::Confirm(_)) || self.draft.due.is_some() {
            return Rich::default();
        }
        say!(self.scene.words, "trip-noted", what = what, place = is_new)
    }

    fn recap(&self) -> Rich {
        self.news(&Slots::new()).into()
    }

    fn undo(&mut self) -> bool {
        let earlier = match (&self.draft.settled[..], self.draft.unwished.take()) {
            ([earlier, _], _) => earlier.clone(),
            (_, Some(earlier)) if self.plan().is_none() => *earlier,
            _ => return false,
        };
        let kept = self.trips.get_mut(&mut self.draft.trip);
        (kept.trip, kept.is_stale) = (earlier, true);
        self.draft.settled.clear();
        true
    }

    fn rest(&mut self) -> bool {
        self.draft.finished = false;
        self.plan().is_some()
    }

    fn kept_choices(&self) -> Vec<Choice> {
        self.trips.planned().map(|kept| Choice::setting(self.trip_label(&kept.trip), Edit::Show(kept.id))).collect()
    }

    fn recall(&self, about: &Said) -> Option<Proposal> {
        self.recalled(about).map(|id| Proposal::of(Edit::Open(id)))
    }

    fn next(&self) -> Next {
        let (draft, words) = (&*self.draft, self.scene.words);
        if draft.finished {
            Next::Complete(say!(words, "trip-farewell", place = self.towns(self.trip())))
        } else if let Some(question) = self.missing() {
            Next::Ask(question)
        } else if !draft.confirmed {
            Next::Confirm(Question {
                text: self.summary(),
                choices: vec![Choice { label: words.plain("choice-plan"), action: Action::Yes }],
                ..self.question("confirmation", slot::CONFIRM, "hint-trip-confirm", "hint-trip-confirm")
            })
        } else if self.kept().is_stale || (draft.pending.is_none() && (draft.due.is_some() || self.plan().is_none())) {
            Next::Act
        } else if draft.pending.is_some() {
            Next::Wait("refinement")
        } else {
            Next::Ask(Question {
                choices: self.refinement_choices(),
                again: Some(say!(words, "ask-refinement-again")),
                ..self.question("refinement", slot::EDIT, "ask-refinement", "hint-refinement")
            })
        }
    }

    fn act(&mut self) -> Reply {
        let words = self.scene.words;
        if !self.kept().is_stale && self.draft.due.take_if(|due| *due == Delivery::Gpx).is_some() {
            return Reply {
                files: self.plan().map(|plan| files::gpx(plan, words)).into_iter().collect(),
                ..say!(words, "gpx-sent").into()
            };
        }
        let key = match (self.plan(), self.draft.due) {
            (None, _) => "planning",
            (_, Some(Delivery::Whole)) => "fetching-plan",
            _ => "replanning",
        };
        let (text, kept) =
            (say!(words, key, place = self.towns(self.trip())), self.trips.get_mut(&mut self.draft.trip));
        if kept.trip.stays.len() > 1 {
            kept.trip.settle_stays(self.scene.atlas);
        }
        if let Some(budget) = &mut kept.trip.budget {
            budget.currency.get_or_insert_with(|| self.home_currency.to_owned());
        }
        let request = Request { trip: kept.trip.clone(), today: self.scene.today(), language: words.language };
        *self.job = Some(travel::Request::Itinerary(Box::new(request.clone())));
        (self.draft.confirmed, kept.is_stale, self.draft.pending) = (true, false, Some(request));
        text.into()
    }

    fn result(&self) -> Value {
        self.plan().map_or(Value::Null, |plan| files::result(plan, self.scene.words))
    }
}
