//! Flights, trains and hotels: which of them, then what they need, then the searches.

mod hear;
mod hear_dates;
mod present;

use chrono::{Days, NaiveDate};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Scene, places::Where};
use crate::{
    form::{Choice, Field, Flow, Kind, Next, Problem, Proposal, Question, Reading, Slots, put},
    language::say,
    message::{Reply, Rich},
    travel::{
        self, Place, Trip,
        search::{Answer, Capability, Options, Query},
    },
    understand::{Focus, Said, Verb},
};

mod slot {
    pub const DESTINATION: &str = "destination";
    pub const ORIGIN: &str = "origin";
    pub const DEPART: &str = "depart_date";
    pub const RETURN: &str = "return_date";
    pub const TRAVELLERS: &str = "travellers";
    pub const ROOMS: &str = "rooms";

    // Questions that ask for no one value.
    pub const CAPABILITIES: &str = "capabilities";
    pub const RESULTS: &str = "results";
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Edit {
    Destination(Option<Where>),
    Origin(Option<Where>),
    DepartDate(Option<NaiveDate>),
    ReturnDate(Option<NaiveDate>),
    Travellers(Option<f64>),
    Rooms(Option<f64>),
    Capabilities(Vec<Capability>),
    OneWay(bool),
    Month(u32),
    Nights(f64),
    Options(Options),
    StartOver,
    Again,
    Finish,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    capabilities: Vec<Capability>,
    destination: Option<Place>,
    origin: Option<Place>,
    depart: Option<NaiveDate>,
    back: Option<NaiveDate>,
    one_way: bool,
    /// A return is wanted, also by train.
    round_trip: bool,
    /// "in June": a bare "15th" is then in that month.
    month: Option<u32>,
    /// The length of the stay, from which the return follows once the departure is known.
    nights: Option<u32>,
    options: Options,
    pending: Vec<Query>,
    answered: Vec<(Query, Answer)>,
    finished: bool,
}

pub struct Research<'a> {
    pub draft: &'a mut Draft,
    pub scene: Scene<'a>,
    pub offers_itinerary: bool,
    pub job: &'a mut Option<travel::Request>,
}

impl Draft {
    /// Takes over what another flow knows of the same trip.
    pub fn adopt(&mut self, trip: &Trip) {
        let same = |own: &Place| trip.destination.as_ref().is_some_and(|other| own.is_same_town(other));
        if self.destination.as_ref().is_some_and(|own| !same(own)) {
            return;
        }
        self.destination = self.destination.take().or(trip.destination.clone());
        self.origin = self.origin.take().or(trip.origin.clone());
        self.month = self.month.or(trip.month);
        self.options.travellers = self.options.travellers.or(trip.travellers);
        self.nights = self
            .nights
            .or(trip.days.filter(|days| *days > 1 && self.back.is_none() && !self.one_way).map(|days| days - 1));
        if self.depart.is_none() {
            (self.depart, self.back) = (trip.depart, self.back.or(trip.back));
        }
        self.count_nights();
    }

    pub fn share(&self, trip: &mut Trip) {
        let same = self
            .destination
            .as_ref()
            .zip(trip.destination.as_ref())
            .is_some_and(|(own, other)| own.is_same_town(other));
        *trip = Trip {
            destination: self.destination.clone(),
            origin: self.origin.clone(),
            depart: self.depart,
            back: self.back,
            days: self.nights.map(|nights| nights + 1).or(trip.days.filter(|_| same)),
            month: self.month.or(trip.month.filter(|_| same)),
            travellers: self.options.travellers,
        };
    }

    fn count_nights(&mut self) {
        if let Some((depart, nights)) = self.depart.zip(self.nights) {
            self.back = Some(depart + Days::new(nights.into()));
        }
    }

    fn wants(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    fn travels(&self) -> bool {
        self.wants(Capability::Flights) || self.wants(Capability::Trains)
    }

    fn missing(&self) -> Vec<&'static str> {
        let needs_return =
            self.round_trip || self.wants(Capability::Hotels) || (self.wants(Capability::Flights) && !self.one_way);
        let no_night = self.wants(Capability::Hotels) && self.back == self.depart;
        let inputs = [
            (slot::DESTINATION, self.destination.is_none()),
            (slot::ORIGIN, self.origin.is_none() && self.travels()),
            (slot::DEPART, self.depart.is_none()),
            (slot::RETURN, (self.back.is_none() || no_night) && needs_return && self.nights.is_none()),
        ];
        inputs
            .into_iter()
            .filter(|(_, lacking)| *lacking && !self.capabilities.is_empty())
            .map(|(slot, _)| slot)
            .collect()
    }
}

impl Research<'_> {
    /// The searches that the inputs call for and that have no answer yet.
    fn due(&self) -> Vec<Query> {
        let answered = |query: &Query| {
            self.draft.answered.iter().any(|(done, _)| *done == Query { language: done.language, ..query.clone() })
        };
        self.queries().into_iter().filter(|query| !answered(query)).collect()
    }

    fn queries(&self) -> Vec<Query> {
        let draft = &*self.draft;
        let query = |capability: &Capability| {
            let all = draft.options.clone();
            let (options, origin, back) = match capability {
                Capability::Flights => {
                    (Options { rooms: None, ..all }, draft.origin.clone(), draft.back.filter(|_| !draft.one_way))
                }
                Capability::Trains => {
                    let options = Options {
                        not_before: all.not_before,
                        direct: all.direct,
                        page: all.page,
                        ..Options::default()
                    };
                    (options, draft.origin.clone(), draft.back.filter(|_| !draft.one_way))
                }
                Capability::Hotels => {
                    (Options { class: None, not_before: None, direct: false, ..all }, None, draft.back)
                }
            };
            Some(Query {
                capability: *capability,
                origin,
                destination: draft.destination.clone()?,
                depart: draft.depart?,
                back,
                options,
                language: self.scene.words.language,
            })
        };
        draft.capabilities.iter().filter_map(query).collect()
    }

    fn apply(&mut self, edit: Edit) -> Result<(), Problem> {
        let (words, draft) = (self.scene.words, &mut *self.draft);
        let checked = |count: Option<f64>, most: u32| match count {
            Some(count) if count.fract() != 0.0 || !(1.0..=most.into()).contains(&count) => {
                Err(say!(words, "bad-count", most = most))
            }
            _ => Ok(count.map(|count| count as u32)),
        };
        draft.options.page = 0;
        match edit {
            Edit::Destination(place) => return self.set_place(place, false),
            Edit::Origin(place) => return self.set_place(place, true),
            Edit::DepartDate(day) => {
                draft.depart = self.scene.checked_day(day)?;
                draft.back.take_if(|back| draft.depart.is_some_and(|depart| *back < depart));
            }
            Edit::ReturnDate(day) => {
                let (back, stays) = (self.scene.checked_day(day)?, draft.wants(Capability::Hotels));
                if let Some((back, depart)) = back.zip(draft.depart)
                    && (back < depart || (back == depart && stays))
                {
                    return Err(say!(words, "return-before-departure", date = words.date(depart)).into());
                }
                (draft.back, draft.nights, draft.one_way) = (back, None, draft.one_way && stays);
            }
            Edit::Month(month) => draft.month = Some(month),
            Edit::Nights(nights) => draft.nights = checked(Some(nights), 365)?,
            Edit::OneWay(one_way) => {
                (draft.one_way, draft.round_trip) = (one_way, !one_way);
                if one_way && !draft.wants(Capability::Hotels) {
                    (draft.back, draft.nights) = (None, None);
                }
            }
            Edit::Travellers(count) => draft.options.travellers = checked(count, 9)?,
            Edit::Rooms(count) => draft.options.rooms = checked(count, 9)?,
            Edit::Capabilities(all) => draft.capabilities = all.into_iter().sorted().dedup().collect(),
            Edit::Options(options) => draft.options = options,
            Edit::StartOver => *draft = Draft::default(),
            Edit::Again => draft.answered.clear(),
            Edit::Finish => draft.finished = true,
        }
        draft.count_nights();
        Ok(())
    }

    fn set_place(&mut self, place: Option<Where>, is_origin: bool) -> Result<(), Problem> {
        let place = self.scene.checked_place(place, if is_origin { Edit::Origin } else { Edit::Destination })?;
        let (own, other) = if is_origin {
            (&mut self.draft.origin, &self.draft.destination)
        } else {
            (&mut self.draft.destination, &self.draft.origin)
        };
        if place.as_ref().zip(other.as_ref()).is_some_and(|(a, b)| {
            a.is_same_town(b) && (a.station.is_none() || a.station == b.station || b.station.is_none())
        }) {
            return Err(say!(self.scene.words, "origin-is-destination").into());
        }
        *own = place;
        Ok(())
    }

    fn question(&self, slot: &'static str) -> Question {
        let (draft, words) = (&*self.draft, self.scene.words);
        let (key, hint) = match slot {
            slot::DESTINATION => ("search-ask-destination", "hint-destination"),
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
            hint,
            why: "why-trip",
            is_idle: slot == slot::DESTINATION,
            ..Question::default()
        }
    }

    /// The inputs that have changed since the slots were `before`.
    fn news(&self, before: &Slots) -> String {
        let (draft, words, after) = (&*self.draft, self.scene.words, self.slots());
        let place = |place: &Option<Place>| place.as_ref().map(|place| self.scene.place_name(place));
        let parts = [
            (slot::ORIGIN, "noted-origin", place(&draft.origin)),
            (slot::DESTINATION, "noted-destination", place(&draft.destination)),
            (slot::DEPART, "noted-depart", draft.depart.map(|date| words.day(date))),
            (slot::RETURN, "noted-return", draft.back.map(|date| words.day(date))),
        ];
        let changed = parts.into_iter().filter(|(slot, ..)| before.get(*slot) != after.get(*slot));
        changed
            .filter_map(|(_, key, value)| {
                Some(say!(words, key, value = value?, hotel = draft.capabilities == [Capability::Hotels]).plain())
            })
            .join(", ")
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

    fn focus(&self, asked: &str) -> Focus {
        self.focus_on(asked)
    }

    fn hear(&self, said: &Said, asked: &str) -> Reading {
        self.edits_for(said, asked)
    }

    fn set(&mut self, proposal: &Proposal) -> Result<(), Problem> {
        proposal.edit().map_or(Ok(()), |edit| self.apply(edit))
    }

    fn slots(&self) -> Slots {
        let (draft, mut slots) = (&*self.draft, Slots::new());
        put(&mut slots, slot::DESTINATION, draft.destination.as_ref().map(|place| &place.name.en));
        put(&mut slots, slot::ORIGIN, draft.origin.as_ref().map(|place| &place.name.en));
        put(&mut slots, slot::DEPART, draft.depart);
        put(&mut slots, slot::RETURN, draft.back);
        put(&mut slots, slot::TRAVELLERS, draft.options.travellers);
        put(&mut slots, slot::ROOMS, draft.options.rooms);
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
            text: say!(words, key, itinerary = self.offers_itinerary, journey = draft.travels()),
            choices,
            hint,
            why: "why-trip",
            share: None,
            is_offer: step == slot::RESULTS && self.offers_itinerary,
            is_idle: true,
        };
        let due = self.due();
        match draft.missing().first() {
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
        let (missing, queries) = (self.draft.missing(), self.queries());
        let current = self.draft.answered.iter().filter(|(done, _)| {
            queries.iter().any(|query| *done == Query { language: done.language, ..query.clone() })
        });
        json!({
            "capabilities": self.draft.capabilities,
            "known_inputs": self.slots(),
            "missing_inputs": missing,
            "next_action": {"type": if missing.is_empty() && !self.draft.capabilities.is_empty() { "orchestrate" } else { "ask_user" }},
            "offers": current.flat_map(|(_, answer)| &answer.offers).collect_vec(),
        })
    }
}
