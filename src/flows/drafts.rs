//! A user's drafts, and the way from a flow's name to the flow over its draft.

use serde::{Deserialize, Serialize};

use super::{
    Scene, Trips,
    itinerary::{self, Itinerary},
    registration::{self, Filed, Registration},
    research::{self, Research},
    schedule::{self, Position, Rules, Schedule},
};
use crate::{
    form::{Flow, FlowName},
    message::{Address, Reply, UserId},
    playgroup::{Playgroup, Register},
    travel::{Outcome, Point, Request},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Drafts {
    pub registration: Option<registration::Draft>,
    itinerary: Option<itinerary::Draft>,
    schedule: Option<schedule::Draft>,
    research: Option<research::Draft>,
    pub trips: Trips,
    pub position: Option<Position>,
}

/// What the flows are given.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub scene: Scene<'a>,
    pub playgroup: &'a Playgroup,
    pub register: &'a Register,
    pub user: &'a UserId,
    pub chat: &'a Address,
    pub flows: &'a [FlowName],
    pub currency: &'a str,
    pub most_days: u32,
    /// In characters.
    pub longest_note: usize,
    pub day_rules: Rules,
}

/// What a flow leaves for the engine to carry out.
#[derive(Default)]
pub struct Output {
    pub job: Option<Request>,
    pub filed: Option<Filed>,
}

impl Drafts {
    pub fn has(&self, flow: FlowName) -> bool {
        match flow {
            FlowName::Registration => self.registration.is_some(),
            FlowName::Itinerary => self.itinerary.is_some(),
            FlowName::Schedule => self.schedule.is_some(),
            FlowName::Research => self.research.is_some(),
        }
    }

    pub fn discard(&mut self, flow: FlowName) {
        match flow {
            FlowName::Registration => self.registration = None,
            FlowName::Itinerary => self.itinerary = None,
            FlowName::Schedule => self.schedule = None,
            FlowName::Research => self.research = None,
        }
    }

    /// The flow over its draft. There is an empty one if there was none.
    pub fn flow<'a>(&'a mut self, name: FlowName, setting: Setting<'a>, output: &'a mut Output) -> Box<dyn Flow + 'a> {
        match name {
            FlowName::Itinerary => Box::new(self.itinerary(setting, output)),
            FlowName::Schedule => Box::new(self.schedule(setting, output)),
            FlowName::Research => Box::new(self.research(setting, output)),
            FlowName::Registration => Box::new(Registration {
                draft: self.registration.get_or_insert_default(),
                playgroup: setting.playgroup,
                register: setting.register,
                words: setting.scene.words,
                now: setting.scene.now,
                longest_note: setting.longest_note,
                user: setting.user,
                chat: setting.chat,
                filed: &mut output.filed,
            }),
        }
    }

    fn itinerary<'a>(&'a mut self, setting: Setting<'a>, output: &'a mut Output) -> Itinerary<'a> {
        let Setting { scene, most_days, currency: home_currency, .. } = setting;
        Itinerary {
            draft: self.itinerary.get_or_insert_default(),
            trips: &mut self.trips,
            scene,
            most_days,
            home_currency,
            job: &mut output.job,
        }
    }

    fn schedule<'a>(&'a mut self, setting: Setting<'a>, output: &'a mut Output) -> Schedule<'a> {
        let Setting { scene, day_rules: rules, .. } = setting;
        Schedule {
            draft: self.schedule.get_or_insert_default(),
            scene,
            rules,
            position: &mut self.position,
            job: &mut output.job,
        }
    }

    fn research<'a>(&'a mut self, setting: Setting<'a>, output: &'a mut Output) -> Research<'a> {
        let (scene, offers_itinerary) = (setting.scene, setting.flows.contains(&FlowName::Itinerary));
        Research {
            draft: self.research.get_or_insert_default(),
            trips: &mut self.trips,
            here: self.position.as_ref().map(|position| position.start.at),
            home_currency: setting.currency,
            scene,
            offers_itinerary,
            job: &mut output.job,
        }
    }

    /// Hands a job's outcome to the flow that asked. Nothing if that has moved on; else its reply, and if that is a result.
    pub fn receive(
        &mut self,
        request: &Request,
        outcome: Outcome,
        setting: Setting<'_>,
        output: &mut Output,
    ) -> Option<(FlowName, Reply, bool)> {
        let name = match request {
            Request::Itinerary(_) => FlowName::Itinerary,
            Request::Day(_) | Request::Locate(_) => FlowName::Schedule,
            Request::Search(_) => FlowName::Research,
        };
        let (reply, is_result) = match request {
            _ if !self.has(name) => None,
            Request::Itinerary(request) => self.itinerary(setting, output).receive(request, outcome),
            Request::Day(_) | Request::Locate(_) => self.schedule(setting, output).receive(request, outcome),
            Request::Search(queries) => self.research(setting, output).receive(queries, outcome),
        }?;
        Some((name, reply, is_result))
    }

    /// Notes where the user is. False if no flow has a use for that.
    pub fn locate(&mut self, point: Point, setting: Setting<'_>) -> bool {
        let is_origin = self.research.as_mut().is_some_and(|draft| draft.take_location(&self.trips));
        let is_wanted = is_origin || setting.flows.contains(&FlowName::Schedule);
        if is_wanted {
            self.position = Some(Position::new(point, setting.scene.now));
        }
        is_wanted
    }

    /// Whether the flow has something from earlier, with or without a draft.
    pub fn has_kept(&self, flow: FlowName) -> bool {
        flow == FlowName::Itinerary && self.trips.planned().next().is_some()
    }

    /// The trip of the flow that has just been worked on is the one that is talked about.
    pub fn note_progress(&mut self, name: FlowName) {
        let (of_itinerary, of_search) =
            (self.itinerary.as_ref().and_then(|draft| draft.trip), self.research.as_ref().and_then(|draft| draft.trip));
        let own = match name {
            FlowName::Itinerary => of_itinerary,
            FlowName::Research => of_search,
            FlowName::Registration | FlowName::Schedule => None,
        };
        self.trips.talked_about = own.or(self.trips.talked_about);
        self.trips.tidy(&[of_itinerary, of_search]);
    }
}
