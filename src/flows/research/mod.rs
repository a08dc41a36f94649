//! Flights, trains and hotels: which of them, then what they need, then the searches.

mod present;
mod read;
mod read_dates;

use chrono::{Days, NaiveDate};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Scene;
use crate::{
    form::{Choice, Field, Flow, Kind, Next, Problem, Question, Reading, Slots, put},
    language::{Utterance, say},
    message::{Reply, Rich},
    travel::{
        self, Place, Trip,
        search::{Answer, Capability, Options, Query},
    },
};

mod slot {
    pub const DESTINATION: &str = "destination";
    pub const ORIGIN: &str = "origin";
    pub const DEPART: &str = "depart_date";
    pub const RETURN: &str = "return_date";
    pub const TRAVELLERS: &str = "travellers";
    pub const ROOMS: &str = "rooms";

    pub const CAPABILITIES: &str = "capabilities";
    pub const ONE_WAY: &str = "one_way";
    pub const MONTH: &str = "month";
    pub const NIGHTS: &str = "nights";
    pub const OPTIONS: &str = "options";
    pub const START_OVER: &str = "start_over";
    pub const AGAIN: &str = "again";
    pub const FINISH: &str = "finish";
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

    fn set_place(&mut self, slot: &str, value: &Value) -> Result<(), Problem> {
        let place = self.scene.place_from(value, slot)?;
        let (own, other) = if slot == slot::ORIGIN {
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
            one_way.then(|| Choice::setting(words.plain("choice-one-way"), slot::ONE_WAY, true)).into_iter().collect();
        let stays = if slot == slot::RETURN { !one_way } else { !draft.travels() };
        Question {
            step: slot,
            slot,
            text: say!(words, key, hotel = stays),
            choices,
            hint,
            why: "why-trip",
            share: None,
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
        self.offers_itinerary.then(|| Choice::command(self.scene.words.plain("choice-itinerary"), "itinerary"))
    }

    fn capability_choice(&self, capability: Capability) -> Choice {
        let label = say!(self.scene.words, "capability", kind = capability.name()).plain();
        Choice::setting(label, slot::CAPABILITIES, [&self.draft.capabilities[..], &[capability]].concat())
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

    fn read(&self, message: &Utterance<'_>, asked: Option<&str>) -> Reading {
        self.read_message(message, asked.unwrap_or_default())
    }

    fn set(&mut self, slot: &str, value: &Value) -> Result<(), Problem> {
        let (words, draft) = (self.scene.words, &mut *self.draft);
        let count = |most: u32| {
            let count = value.as_u64().filter(|count| (1..=u64::from(most)).contains(count)).map(|count| count as u32);
            if count.is_none() && !value.is_null() {
                Err(Problem::from(say!(words, "bad-count", most = most)))
            } else {
                Ok(count)
            }
        };
        if slot != slot::OPTIONS {
            draft.options.page = 0;
        }
        match slot {
            slot::DESTINATION | slot::ORIGIN => return self.set_place(slot, value),
            slot::DEPART => {
                draft.depart = self.scene.day_from(value)?;
                draft.back.take_if(|back| draft.depart.is_some_and(|depart| *back < depart));
            }
            slot::RETURN => {
                let back = self.scene.day_from(value)?;
                let too_early = |(back, depart): &(NaiveDate, NaiveDate)| {
                    back < depart || (back == depart && draft.wants(Capability::Hotels))
                };
                if let Some((_, depart)) = back.zip(draft.depart).filter(too_early) {
                    return Err(say!(words, "return-before-departure", date = words.date(depart)).into());
                }
                (draft.back, draft.nights, draft.one_way) =
                    (back, None, draft.one_way && draft.wants(Capability::Hotels));
            }
            slot::MONTH => draft.month = count(12)?,
            slot::NIGHTS => draft.nights = count(365)?,
            slot::ONE_WAY => {
                (draft.one_way, draft.round_trip) = (*value == true, *value == false);
                if draft.one_way && !draft.wants(Capability::Hotels) {
                    (draft.back, draft.nights) = (None, None);
                }
            }
            slot::TRAVELLERS => draft.options.travellers = count(9)?,
            slot::ROOMS => draft.options.rooms = count(9)?,
            slot::CAPABILITIES => {
                draft.capabilities = serde_json::from_value::<Vec<Capability>>(value.clone())
                    .unwrap_or_default()
                    .into_iter()
                    .sorted()
                    .dedup()
                    .collect();
            }
            slot::OPTIONS => draft.options = serde_json::from_value(value.clone()).unwrap_or_default(),
            slot::START_OVER => *draft = Draft::default(),
            slot::AGAIN => draft.answered.clear(),
            slot::FINISH => draft.finished = true,
            _ => {}
        }
        draft.count_nights();
        Ok(())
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
        };
        let due = self.due();
        match draft.missing().first() {
            _ if draft.finished => Next::Complete(say!(words, "search-farewell")),
            _ if draft.capabilities.is_empty() => {
                Next::Ask(open("capabilities", "ask-capabilities", "hint-capabilities"))
            }
            Some(slot) => Next::Ask(self.question(slot)),
            None if due.is_empty() => Next::Ask(open("results", "ask-after-results", "hint-results")),
            None if due == draft.pending => Next::Wait("results"),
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
