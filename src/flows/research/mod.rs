//! Flights, trains and hotels: which of them, then what they need, then the searches.

mod edits;
mod hear;
mod hear_dates;
mod hear_options;
mod hear_places;
mod pick;
mod present;

use chrono::NaiveDate;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::edits::Edit;
use super::{
    Scene,
    trips::{Joined, Pointer, Trips},
};
use crate::{
    form::{Choice, Field, Flow, Kind, Next, Problem, Proposal, Question, Reading, Slots, put},
    language::say,
    message::{Buttons, Reply, Rich},
    travel::{
        self, Point, Trip,
        search::{Answer, Capability, End, Options, Query, Stop},
        trip::Length,
    },
    understand::{Focus, Said, Verb},
};

mod slot {
    pub const DESTINATION: &str = "destination";
    pub const ORIGIN: &str = "origin";
    pub const DEPART: &str = "depart_date";
    pub const RETURN: &str = "return_date";
    pub const TRAVELLERS: &str = "travellers";
    pub const CHILDREN: &str = "children";
    pub const RETURN_FROM: &str = "return_from";
    pub const ROOMS: &str = "rooms";

    // Questions that ask for no one value.
    pub const CAPABILITIES: &str = "capabilities";
    pub const RESULTS: &str = "results";
}

/// The towns, the days and the party are the trip's. This is what only a search has.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub(super) trip: Pointer,
    capabilities: Vec<Capability>,
    /// In place of the trip's origin and destination.
    from: Option<Start>,
    to_stop: Option<String>,
    one_way: bool,
    /// A return is wanted, also by train.
    round_trip: bool,
    options: Options,
    /// For a journey today, the minute of asking.
    asked_at: Option<u32>,
    pending: Vec<Query>,
    answered: Vec<(Query, Answer)>,
    finished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    Stop(String),
    Here,
}

pub struct Research<'a> {
    pub draft: &'a mut Draft,
    pub trips: &'a mut Trips,
    pub scene: Scene<'a>,
    pub here: Option<Point>,
    /// For a price cap that names none.
    pub home_currency: &'a str,
    pub offers_itinerary: bool,
    pub job: &'a mut Option<travel::Request>,
}

impl Draft {
    /// A shared location answers the question where a train journey begins. False if that is not open.
    pub fn take_location(&mut self, trips: &Trips) -> bool {
        if self.wants(Capability::Trains) && self.from.is_none() && trips.get(self.trip).trip.origin.is_none() {
            self.from = Some(Start::Here);
        }
        self.from == Some(Start::Here)
    }

    fn wants(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    fn travels(&self) -> bool {
        self.wants(Capability::Flights) || self.wants(Capability::Trains)
    }
}

impl Research<'_> {
    fn trip(&self) -> &Trip {
        &self.trips.get(self.draft.trip).trip
    }

    /// Only trains go to a stop.
    fn destination(&self) -> Option<End> {
        let stop = self.draft.to_stop.clone().filter(|_| self.draft.capabilities == [Capability::Trains]);
        stop.map(|name| End::Stop(Stop { name, at: None })).or(self.trip().destination().map(End::from))
    }

    fn origin(&self) -> Option<End> {
        match &self.draft.from {
            Some(Start::Here) if self.draft.wants(Capability::Flights) => {
                travel::gazetteer::town_at(self.here?).as_ref().map(End::from)
            }
            Some(Start::Here) => Some(End::Stop(Stop { name: self.scene.words.plain("here"), at: Some(self.here?) })),
            Some(Start::Stop(name)) if !self.draft.wants(Capability::Flights) => {
                Some(End::Stop(Stop { name: name.clone(), at: None }))
            }
            _ => self.trip().origin.as_ref().map(End::from),
        }
    }

    fn depart(&self) -> Option<NaiveDate> {
        self.trip().start
    }

    /// The length of the stay, from which the return follows once the departure is known.
    fn nights(&self) -> Option<u32> {
        if let Some(Length::Days(days @ 2..)) = self.trip().length { Some(days - 1) } else { None }
    }

    fn back(&self) -> Option<NaiveDate> {
        let has_end = !self.draft.one_way || self.draft.wants(Capability::Hotels);
        self.trip().last_day().filter(|_| has_end && self.trip().length != Some(Length::Days(1)))
    }

    fn missing(&self) -> Vec<&'static str> {
        let draft = &*self.draft;
        let needs_return =
            draft.round_trip || draft.wants(Capability::Hotels) || (draft.wants(Capability::Flights) && !draft.one_way);
        let no_night = draft.wants(Capability::Hotels) && self.back() == self.depart();
        let inputs = [
            (slot::DESTINATION, self.destination().is_none()),
            (slot::ORIGIN, self.origin().is_none() && draft.travels()),
            (slot::DEPART, self.depart().is_none()),
            (slot::RETURN, (self.back().is_none() || no_night) && needs_return && self.nights().is_none()),
        ];
        inputs
            .into_iter()
            .filter(|(_, lacking)| *lacking && !draft.capabilities.is_empty())
            .map(|(slot, _)| slot)
            .collect()
    }

    fn answer_to(&self, query: &Query) -> Option<&Answer> {
        let is_it = |(done, _): &&(Query, Answer)| *done == Query { language: done.language, ..query.clone() };
        self.draft.answered.iter().find(is_it).map(|(_, answer)| answer)
    }

    /// The searches that the inputs call for and that have no answer yet.
    fn due(&self) -> Vec<Query> {
        self.queries().into_iter().filter(|query| self.answer_to(query).is_none()).collect()
    }

    fn queries(&self) -> Vec<Query> {
        self.draft.capabilities.iter().filter_map(|capability| self.query(*capability)).collect()
    }

    fn query(&self, capability: Capability) -> Option<Query> {
        let (trip, own) = (self.trip(), self.draft.options.clone());
        let all = Options {
            travellers: trip.party.size,
            children: trip.party.size.map_or(0, |_| trip.party.children),
            ages: trip.party.ages.clone(),
            ..own
        };
        let journey = Query {
            capability,
            origin: self.origin(),
            destination: self.destination()?,
            return_from: trip.stays.iter().skip(1).next_back().map(|stay| stay.town.clone()),
            depart: self.depart()?,
            back: self.back().filter(|_| !self.draft.one_way),
            options: Options { rooms: None, ..all.clone() },
            language: self.scene.words.language,
        };
        Some(match capability {
            Capability::Flights => journey,
            Capability::Trains => {
                let not_before = all.not_before.max(self.draft.asked_at.filter(|_| !all.by_night));
                Query {
                    options: Options { not_before, travellers: None, children: 0, ages: Vec::new(), ..journey.options },
                    ..journey
                }
            }
            Capability::Hotels => {
                let Options { travellers, children, ages, rooms, price_cap, shifts, cheapest_first, page, .. } = all;
                let options = Options {
                    travellers,
                    children,
                    ages,
                    rooms,
                    price_cap,
                    shifts,
                    cheapest_first,
                    page,
                    ..Options::default()
                };
                // Of a tour, the first stay.
                let leaves = trip.spans(self.scene.atlas).get(1).and_then(|next| trip.date(next.start));
                Query { origin: None, return_from: None, back: leaves.or(self.back()), options, ..journey }
            }
        })
    }

    fn question(&self, slot: &'static str) -> Question {
        let (draft, words) = (&*self.draft, self.scene.words);
        let (key, hint) = match slot {
            slot::DESTINATION => ("search-ask-destination", "hint-destination"),
            slot::ORIGIN if draft.from == Some(Start::Here) => ("search-ask-here", "hint-destination"),
            slot::ORIGIN => ("search-ask-origin", "hint-destination"),
            slot::DEPART => ("search-ask-depart", "hint-date"),
            _ => ("search-ask-return", "hint-date"),
        };
        let one_way = slot == slot::RETURN && !draft.wants(Capability::Hotels);
        let choices =
            one_way.then(|| Choice::setting(words.plain("choice-one-way"), Edit::OneWay(true))).into_iter().collect();
        let stays = if slot == slot::RETURN { !one_way } else { !draft.travels() };
        Question {
            step: slot,
            slot,
            text: say!(words, key, hotel = stays),
            choices,
            share: (slot == slot::ORIGIN && draft.from == Some(Start::Here))
                .then(|| Buttons::ShareLocation(words.plain("share-location"))),
            hint,
            why: "why-trip",
            is_idle: slot == slot::DESTINATION,
            ..Question::default()
        }
    }

    /// The inputs that have changed since the slots were `before`.
    fn news(&self, before: &Slots) -> String {
        let (draft, words, after) = (&*self.draft, self.scene.words, self.slots());
        let place = |end: Option<End>| end.map(|end| self.end_name(&end));
        let parts = [
            (slot::ORIGIN, "noted-origin", place(self.origin())),
            (slot::DESTINATION, "noted-destination", place(self.destination())),
            (slot::DEPART, "noted-depart", self.depart().map(|date| words.day(date))),
            (slot::RETURN, "noted-return", self.back().map(|date| words.day(date))),
        ];
        let changed = parts.into_iter().filter(|(slot, ..)| before.get(*slot) != after.get(*slot));
        changed
            .filter_map(|(_, key, value)| {
                Some(say!(words, key, value = value?, hotel = draft.capabilities == [Capability::Hotels]).plain())
            })
            .join(", ")
    }

    fn end_name(&self, end: &End) -> String {
        match end {
            End::Town(town) => self.scene.place_name(town),
            End::Stop(stop) => stop.name.clone(),
        }
    }

    fn itinerary_choice(&self) -> Option<Choice> {
        self.offers_itinerary.then(|| Choice::command(self.scene.words.plain("choice-itinerary"), Verb::Itinerary))
    }

    fn capability_choice(&self, capability: Capability) -> Choice {
        let label = say!(self.scene.words, "capability", kind = capability.name()).plain();
        Choice::setting(label, Edit::Capabilities([&self.draft.capabilities[..], &[capability]].concat()))
    }
}

impl Flow for Research<'_> {
    fn fields(&self) -> Vec<Field> {
        vec![
            Field::new(slot::DESTINATION, Kind::Words, "where to, as the traveller wrote it"),
            Field::new(slot::ORIGIN, Kind::Words, "from where, as the traveller wrote it"),
            Field::new(slot::DEPART, Kind::Date, "the day of departure or check-in, YYYY-MM-DD"),
            Field::new(slot::RETURN, Kind::Date, "the day of return or check-out, YYYY-MM-DD"),
            Field::new(slot::TRAVELLERS, Kind::Number, "how many people travel"),
        ]
    }

    fn focus(&self, asked: Option<&str>) -> Focus {
        self.focus_on(asked)
    }

    fn hear(&self, said: &Said, asked: Option<&str>) -> Reading {
        self.edits_for(said, asked)
    }

    fn set(&mut self, proposal: &Proposal) -> Result<(), Problem> {
        proposal.edit().map_or(Ok(()), |edit| self.apply(edit))
    }

    fn join(&mut self) -> Option<Problem> {
        if self.draft.to_stop.is_none() && self.draft.from.is_none() {
            let joined = self.trips.join(&mut self.draft.trip, true, self.scene.atlas);
            // A leg of a tour has no way back.
            self.draft.one_way |= joined == Joined::LaterStay && !self.draft.round_trip;
        }
        None
    }

    fn slots(&self) -> Slots {
        let (party, mut slots) = (&self.trip().party, Slots::new());
        let name = |end: End| match end {
            End::Town(town) => town.name.en,
            End::Stop(stop) => stop.name,
        };
        put(&mut slots, slot::DESTINATION, self.destination().map(name));
        put(&mut slots, slot::ORIGIN, self.origin().map(name));
        put(&mut slots, slot::RETURN_FROM, self.trip().stays.iter().skip(1).next_back().map(|stay| &stay.town.name.en));
        put(&mut slots, slot::DEPART, self.depart());
        put(&mut slots, slot::RETURN, self.back());
        put(&mut slots, slot::TRAVELLERS, party.size);
        put(&mut slots, slot::CHILDREN, Some(party.children).filter(|count| *count > 0));
        put(&mut slots, slot::ROOMS, self.draft.options.rooms);
        slots
    }

    fn acknowledge(&self, before: &Slots) -> Rich {
        let what = self.news(before);
        if what.is_empty() || !matches!(self.next(), Next::Ask(_)) {
            Rich::default()
        } else {
            say!(self.scene.words, "search-noted", what = what)
        }
    }

    fn recap(&self) -> Rich {
        self.news(&Slots::new()).into()
    }

    fn next(&self) -> Next {
        let (draft, words) = (&*self.draft, self.scene.words);
        let others = Capability::ALL
            .into_iter()
            .filter(|capability| !draft.wants(*capability))
            .map(|capability| self.capability_choice(capability));
        let choices = self.itinerary_choice().into_iter().chain(others).collect();
        let open = |step, key: &str, hint| Question {
            step,
            slot: step,
            text: say!(
                words,
                key,
                itinerary = self.offers_itinerary,
                journey = draft.travels(),
                offers = !self.offers().is_empty()
            ),
            choices,
            hint,
            why: "why-trip",
            example: String::new(),
            share: None,
            again: None,
            is_offer: step == slot::RESULTS && self.offers_itinerary,
            is_idle: true,
        };
        let due = self.due();
        match self.missing().first() {
            _ if draft.finished => Next::Complete(say!(words, "search-farewell")),
            _ if draft.capabilities.is_empty() => {
                Next::Ask(open(slot::CAPABILITIES, "ask-capabilities", "hint-capabilities"))
            }
            Some(slot) => Next::Ask(self.question(slot)),
            None if due.is_empty() => Next::Ask(open(slot::RESULTS, "ask-after-results", "hint-results")),
            None if due == draft.pending => Next::Wait(slot::RESULTS),
            None => Next::Act,
        }
    }

    fn act(&mut self) -> Reply {
        self.draft.pending = self.due();
        *self.job = Some(travel::Request::Search(self.draft.pending.clone()));
        say!(self.scene.words, "searching").into()
    }

    fn result(&self) -> Value {
        let missing = self.missing();
        json!({
            "capabilities": self.draft.capabilities,
            "known_inputs": self.slots(),
            "missing_inputs": missing,
            "next_action": {"type": if missing.is_empty() && !self.draft.capabilities.is_empty() { "orchestrate" } else { "ask_user" }},
            "offers": self.offers().into_iter().map(|(_, offer)| offer).collect_vec(),
        })
    }
}
