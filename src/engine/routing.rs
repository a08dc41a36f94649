//! Which flow a message asks for. Leaving a flow takes clearer words than starting one.

use itertools::Itertools;

use super::turn::Turn;
use crate::{
    flows::{registration::asks_for_other_days, schedule::sights_in},
    form::FlowName,
    language::{Taken, Utterance, clock, contact, dates},
    travel::mentions::{self, Found, Role},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Route {
    Flow(FlowName),
    /// The command that changes or withdraws a stored registration.
    Amend(&'static str),
    TravelAdvice,
}

impl Turn<'_> {
    pub(super) fn route(&mut self, u: &Utterance<'_>) -> Option<Route> {
        let active = self.session.state.active;
        if active == Some(FlowName::Registration) && (u.has("health") || u.has("care")) {
            return None;
        }
        let route = self.playgroup_route(u).or_else(|| self.travel_route(u))?;
        let off = |name| !self.flows().contains(&name);
        Some(match route {
            Route::Flow(FlowName::Research) if off(FlowName::Research) && !u.has("capability") => {
                Route::Flow(FlowName::Itinerary)
            }
            // A playgroup's bot hears of trains and banks in passing.
            Route::Flow(name) if off(name) && (active.is_some() || u.has("playgroup")) => return None,
            route => route,
        })
    }

    fn playgroup_route(&self, u: &Utterance<'_>) -> Option<Route> {
        let (active, questions) = (self.session.state.active, u.questions());
        let has_records = self.office.register.of_family(&self.session.user).any(|entry| entry.record.status.is_open());
        let rebooks = asks_for_other_days(u, u.all())
            || (questions.is_empty() && u.has("also") && u.has("weekday") && u.has("choosing") && !u.has("sibling"));
        let informs = !questions.is_empty() && !rebooks && !self.passages(u).is_empty();
        if has_records && self.session.private && self.session.state.registration.is_none() {
            let free = Taken::none(u);
            let new_detail = u.has("field")
                || u.has("register")
                || u.has("group")
                || u.has("weekday")
                || !contact::emails(u).is_empty()
                || !contact::phones(u, &free).is_empty();
            let travelling = active.is_some() && !u.has("register") && !u.has("playgroup");
            let withdraws = (u.has("withdraw") || (u.has("cancel_word") && u.has("register")))
                && u.hits("negation").all(|hit| u.within("withdraw", hit.span.start));
            match () {
                () if travelling || informs || u.has("absence") => {}
                () if withdraws => return Some(Route::Amend("withdraw")),
                () if rebooks => return Some(Route::Amend("change")),
                () if ((u.has("wrong") || u.has("exchange"))
                    && new_detail
                    && !u.has("another_child")
                    && !u.has("capability"))
                    || (u.has("health") && questions.is_empty() && !u.has("register")) =>
                {
                    return Some(Route::Amend("change"));
                }
                () => {}
            }
        }
        let wanted = u.hits("register").filter(|hit| !u.within("not_register", hit.span.start)).any(|hit| {
            let clause = u.clause_at(hit.span.start);
            let only_asks = informs && questions.iter().any(|question| question.contains(&hit.span.start));
            !only_asks && !u.has_in("negation", clause.start..hit.span.end)
        });
        let asks_for_place = questions.is_empty()
            && active.is_none()
            && (u.has("playgroup") || u.has("group") || (u.has("birth") && u.has("whose")))
            && (u.has("birth") || (u.has("relation") && (u.has("request") || u.has("choosing"))));
        let sibling_too =
            u.has("another_child") || (u.has("sibling") && u.has("also") && u.has("choosing") && active.is_none());
        ((wanted || asks_for_place || (has_records && sibling_too && !informs)) && !u.has("withdraw"))
            .then_some(Route::Flow(FlowName::Registration))
    }

    fn travel_route(&self, u: &Utterance<'_>) -> Option<Route> {
        let (active, free) = (self.session.state.active, Taken::none(u));
        let flow = |name| Some(Route::Flow(name));
        let days = dates::length(u, &free).map(|length| length.count);
        // The gazetteer is loaded only for a message that sounds like travel.
        let places = || mentions::find(u, &free, &self.world.atlas, false);
        let has_place = || {
            places().iter().any(|mention| !matches!(&mention.found, Found::Unknown(_, similar) if similar.is_empty()))
        };
        let is_timed = || {
            let mut undated = free.clone();
            dates::find(u, &free, self.now.date_naive()).into_iter().for_each(|mention| undated.take(mention.span));
            !clock::times(u, &undated).is_empty()
        };
        let errands = u
            .hits("errand")
            .filter(|hit| !matches!(hit.value, "hotel" | "station" | "airport"))
            .chain(u.hits("brand"))
            .collect_vec();
        let errand_count = errands.iter().map(|hit| hit.value).unique().count();
        let capability = u
            .hits("capability")
            .filter(|hit| !u.within("going_back", hit.span.start) && u.before("in", hit.span.start).is_none())
            // "800 euros excluding flights", "the hotel is 200 a night"
            .find(|hit| {
                u.before("cost_lead", hit.span.start).is_none()
                    && (days.is_none() || u.at("is", hit.span.end).is_none())
            });
        let about_playgroup = u.has("playgroup") || u.has("group");
        let several_days = days.is_some_and(|days| days != 1);
        if (u.has("advice") || (u.has("advice_abroad") && has_place()))
            && !u.has("itinerary")
            && !u.has("plan_day")
            && !about_playgroup
            && (has_place() || !u.has("the_child"))
            && active != Some(FlowName::Registration)
            && (capability.is_none() || !u.has("request"))
        {
            return Some(Route::TravelAdvice);
        }
        if (u.has("plan_day") || u.has("day_trip")) && !(several_days && errand_count < 2) && !u.has("itinerary") {
            if errand_count == 0
                && !u.has("plan_day")
                && u.has("month")
                && dates::find(u, &free, self.now.date_naive()).is_empty()
            {
                return flow(FlowName::Itinerary);
            }
            // "Change my day 2" is about the itinerary on the table.
            return flow(FlowName::Schedule).filter(|_| active != Some(FlowName::Itinerary) || !u.has("edit"));
        }
        if u.has("itinerary")
            && !u.hits("itinerary").any(|hit| u.before("rules_out", u.skip_back("article", hit.span.start)).is_some())
        {
            return flow(if u.has("day_trip") && errand_count > 0 && !several_days {
                FlowName::Schedule
            } else {
                FlowName::Itinerary
            });
        }
        let wonders = u.has("what_to_do") && u.has("sightsee") && errand_count == 0 && !about_playgroup;
        if wonders && matches!(active, None | Some(FlowName::Research)) && (active.is_some() || has_place()) {
            return flow(FlowName::Itinerary);
        }
        let names_sights = || {
            let guide = |mention: mentions::Mention| match mention.found {
                Found::Town(town) if mention.role == Role::In => self.world.atlas.guide(&town),
                _ => None,
            };
            !sights_in(u, places().into_iter().find_map(guide)).is_empty()
        };
        let lists_errands =
            errand_count >= 2 && capability.is_none_or(|hit| hit.span.start > errands[0].span.start) && !several_days;
        let requested = u.has("request") && u.questions().iter().all(|question| u.has_in("request", question.clone()));
        match active {
            _ if about_playgroup => None,
            Some(FlowName::Itinerary | FlowName::Research)
                if lists_errands && requested && !u.has("edit") && !u.has("interest") =>
            {
                flow(FlowName::Schedule)
            }
            Some(FlowName::Itinerary)
                if capability.is_some() && !u.has("budget") && (requested || u.word_count() <= 6) =>
            {
                flow(FlowName::Research)
            }
            Some(FlowName::Schedule | FlowName::Registration)
                if capability.is_some()
                    && !u.has("edit")
                    && !is_timed()
                    && (requested || has_place())
                    && errand_count == 0 =>
            {
                flow(FlowName::Research)
            }
            Some(FlowName::Research) if several_days && u.has("day_trip") && capability.is_none() => {
                flow(FlowName::Itinerary)
            }
            Some(FlowName::Schedule | FlowName::Registration) if u.has("plan_trip") => {
                flow(if several_days { FlowName::Itinerary } else { FlowName::Research })
            }
            Some(FlowName::Schedule | FlowName::Registration) if several_days && requested && has_place() => {
                flow(FlowName::Itinerary)
            }
            Some(FlowName::Registration) if lists_errands && requested => flow(FlowName::Schedule),
            Some(_) => None,
            None if u.has("not_offered") && errand_count <= 1 && (requested || u.has("month")) && has_place() => {
                flow(FlowName::Research)
            }
            None if errand_count == 1 && capability.is_none() && u.has("nearest") => flow(FlowName::Schedule),
            None if lists_errands && (requested || u.questions().is_empty()) => flow(FlowName::Schedule),
            // "Can I bring a dog on the train?"
            None if capability.is_some()
                && !u.questions().is_empty()
                && !u.has("request")
                && u.has("rules_of_travel") =>
            {
                Some(Route::TravelAdvice)
            }
            None if capability.is_some() && (errand_count == 0 || !is_timed()) => flow(FlowName::Research),
            None if days.is_some()
                && (u.has("plan_trip")
                    || (u.has("travel_word") && u.has("request"))
                    || (several_days && has_place())) =>
            {
                flow(FlowName::Itinerary)
            }
            None if errand_count == 1
                && (u.has("need_to") || u.at("day_shift", 0).is_some() || is_timed())
                && u.questions().is_empty()
                && !(u.has("travel_word") && has_place()) =>
            {
                flow(FlowName::Schedule)
            }
            None if days.is_none()
                && u.has("place_lead")
                && dates::find(u, &free, self.now.date_naive()).len() == 1
                && names_sights() =>
            {
                flow(FlowName::Schedule)
            }
            None if u.has("plan_trip") => flow(FlowName::Research),
            None if u.at("place_lead", 0).is_some()
                && places().iter().map(|mention| mention.role).eq([Role::From, Role::To]) =>
            {
                flow(FlowName::Research)
            }
            None if !u.has("place_lead") && !u.has("travel_word") => None,
            None => {
                let towns = places().into_iter().filter(|mention| {
                    mention.role != Role::Unsaid
                        || u.has("travel_word")
                        || u.at("place_lead", mention.span.end).is_some_and(|hit| hit.value == "to")
                });
                let far = towns
                    .filter(|mention| {
                        matches!(&mention.found, Found::Town(town) if town.population > 30_000 || u.has("travel_word"))
                            || matches!(mention.found, Found::Area(_) | Found::Namesakes(_))
                    })
                    .count();
                match (far, u.questions().is_empty() || requested) {
                    (0, _) => None,
                    (_, true) => {
                        flow(FlowName::Research).filter(|_| u.has("travel_word") || u.has("request") || far > 1)
                    }
                    (_, false) => Some(Route::TravelAdvice)
                        .filter(|_| !u.has("relation") && !u.has("whose") && !u.has("street_label")),
                }
            }
        }
    }
}
