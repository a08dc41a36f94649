//! Finds the values in a message.
//!
//! The recognisers of closed forms run once, know nothing of each other, and may overlap; one ranking then picks among
//! them for a flow. Those of open classes (streets, names, notes) read what is left, and may take over a lone word such
//! as the "Montag" of "Nora Montag".

mod address;
mod clock;
mod contact;
pub(super) mod dates;
pub(super) mod dictation;
mod lodging;
mod money;
mod names;
mod needs;
mod numbers;
mod places;
mod sights;
mod things;

use std::{cell::OnceCell, cmp::Reverse};

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;
use serde::de::{DeserializeOwned, IntoDeserializer};

use super::{
    Cue, Day, DayPart, Focus, Kind, Length, Role, Stance, Value,
    cut::Cut,
    utterance::{Cover, Utterance},
};
use crate::{
    language::{Language, Span, contact::Phone},
    message::parse_geo_uri,
    travel::{Atlas, Point, naming::Found, trip::MOST_STAYS},
};

#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub value: Value,
    pub span: Span,
    /// It counts only with a role, or as the answer to the open question: "Zug", "8117".
    pub latent: bool,
    pub roles: Vec<Role>,
    /// If a pattern or the recogniser gives it.
    pub stance: Option<Stance>,
    pub within: Vec<Value>,
}

impl Mention {
    pub fn new(value: Value, span: Span) -> Self {
        Self { value, span, latent: false, roles: Vec::new(), stance: None, within: Vec::new() }
    }

    fn latent(self) -> Self {
        Self { latent: true, ..self }
    }

    pub fn kind(&self) -> Kind {
        self.value.kind()
    }

    /// A lone word that a name or a street may hold instead.
    fn is_soft(&self) -> bool {
        let is_word =
            matches!(self.value, Value::Day(Day::Weekday(_) | Day::Fixed(_)) | Value::Month(_)) && self.span.len() == 1;
        is_word || matches!(self.kind(), Kind::Weekday | Kind::Group | Kind::Errand | Kind::Interest | Kind::Capability)
    }
}

/// Its words may be part of another value as well.
pub(super) fn overlays(kind: Kind) -> bool {
    matches!(kind, Kind::DayPart | Kind::Field | Kind::TripField | Kind::Known | Kind::Wish | Kind::Typed)
}

/// The kinds that the classifiers see as a placeholder.
const MASKED: [Kind; 8] =
    [Kind::Email, Kind::Phone, Kind::Day, Kind::Money, Kind::Party, Kind::Length, Kind::Duration, Kind::Time];

pub(super) struct Spotter<'a> {
    atlas: &'a Atlas,
    today: NaiveDate,
    candidates: Vec<Mention>,
    /// Looked for only if they may matter, since the gazetteer is loaded for it.
    places: OnceCell<Vec<Mention>>,
}

fn covering<'m>(u: &Utterance<'_>, mentions: impl IntoIterator<Item = &'m Mention>) -> Cover {
    Cover::of(u, mentions.into_iter().filter(|mention| !overlays(mention.kind())).map(|mention| mention.span.clone()))
}

/// The values that a word list gives by itself.
fn listed(u: &Utterance<'_>) -> Vec<Mention> {
    fn variant<T: DeserializeOwned>(name: &str) -> Option<T> {
        T::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(name)).ok()
    }
    let day_part = |value: &str| {
        let (from, until) = value.split_once('-')?;
        Some(Value::DayPart(DayPart { from: from.parse().ok()?, until: until.parse().ok() }))
    };
    type Read = fn(&str) -> Option<Value>;
    let lists: [(Cue, Read); 8] = [
        (Cue::Weekday, |value| value.parse().ok().map(Value::Weekday)),
        (Cue::Season, |value| value.parse().ok().map(Value::Season)),
        (Cue::DayPart, day_part),
        (Cue::Capability, |value| variant(value).map(Value::Capability)),
        (Cue::Interest, |value| variant(value).map(Value::Interest)),
        (Cue::Group, |value| Some(Value::Group(value.to_owned()))),
        (Cue::Field, |value| Some(Value::Field(value.to_owned()))),
        (Cue::TripField, |value| Some(Value::TripField(value.to_owned()))),
    ];
    let of_list = |(cue, read): (Cue, fn(&str) -> Option<Value>)| {
        u.hits(cue).filter_map(move |hit| Some(Mention::new(read(hit.value)?, hit.span.clone())))
    };
    lists.into_iter().flat_map(of_list).collect()
}

fn point(u: &Utterance<'_>) -> Option<Mention> {
    let link =
        u.text.find("geo:").map(|at| at..u.text[at..].find(char::is_whitespace).map_or(u.text.len(), |end| at + end));
    let (lat, lon) = match link.clone() {
        Some(link) => parse_geo_uri(&u.text[link])?,
        None if u.text.matches('.').count() == 2 => parse_geo_uri(&format!("geo:{}", u.text))?,
        None => return None,
    };
    Some(Mention::new(Value::Point(Point::new(lat, lon)?), link.map_or(u.all(), |link| u.span_of(link))))
}

/// The best readings that do not overlap: the longest, then the surest, then by the order of `kinds`.
fn ranked<'m>(u: &Utterance<'_>, candidates: impl Iterator<Item = &'m Mention>, kinds: &[Kind]) -> Vec<Mention> {
    let rank = |mention: &Mention| kinds.iter().position(|kind| *kind == mention.kind());
    let is_strange = |mention: &Mention| match &mention.value {
        Value::Phone(number) => Phone::parse(number).is_none(),
        value => matches!(value, Value::Place(Found::Unknown(..))),
    };
    let candidates = candidates.filter(|mention| rank(mention).is_some());
    let (mut chosen, mut owner) = (Vec::<Mention>::new(), vec![None::<usize>; u.len()]);
    for mention in candidates
        .sorted_by_key(|mention| (Reverse(mention.span.len()), is_strange(mention), mention.latent, rank(mention)))
    {
        match mention.span.clone().find_map(|i| owner[i]) {
            // The evening of "7 in the evening" is no value of its own.
            Some(rival) if !overlays(mention.kind()) || chosen[rival].kind() == Kind::Time => {
                chosen[rival].within.push(mention.value.clone());
            }
            _ if overlays(mention.kind()) => chosen.push(mention.clone()),
            _ => {
                owner[mention.span.clone()].fill(Some(chosen.len()));
                chosen.push(mention.clone());
            }
        }
    }
    chosen
}

/// Adds readings of an open class, in place of those that they overlap.
fn take_over(u: &Utterance<'_>, chosen: &mut Vec<Mention>, mut found: Vec<Mention>) {
    let mut owner = vec![None; u.len()];
    for (number, mention) in found.iter().enumerate() {
        owner[mention.span.clone()].fill(Some(number));
    }
    chosen.retain(|old| match old.span.clone().find_map(|i| owner[i]) {
        Some(new) if old.kind() != Kind::Known || found[new].kind() != Kind::Name => {
            found[new].within.push(old.value.clone());
            false
        }
        _ => true,
    });
    chosen.append(&mut found);
}

impl<'a> Spotter<'a> {
    pub fn new(u: &Utterance<'_>, atlas: &'a Atlas, today: NaiveDate) -> Self {
        let found = [
            contact::emails(u),
            contact::phones(u),
            dates::days(u, today),
            dates::months(u, today),
            dates::lengths::find(u),
            clock::times(u),
            clock::durations(u),
            money::find(u),
            numbers::parties(u),
            numbers::plan_days(u),
            numbers::nths(u),
            things::errands(u),
            point(u).into_iter().collect(),
            listed(u),
        ];
        Self { atlas, today, candidates: found.into_iter().flatten().collect(), places: OnceCell::new() }
    }

    /// The values of closed form, whatever the flow.
    pub fn closed(&self, u: &Utterance<'_>) -> Vec<Mention> {
        let plain = self.candidates.iter().filter(|mention| !mention.latent);
        let plain = plain.filter(|mention| !matches!(mention.value, Value::Length(Length::Implied(_))));
        ranked(u, plain, &[&MASKED[..], &[Kind::Month, Kind::Point]].concat())
    }

    fn places(&self, u: &Utterance<'_>) -> &[Mention] {
        // "Chiang Mai" has no month in it.
        let is_own = |mention: &&Mention| mention.kind() != Kind::Month || !places::ends_town(u, &mention.span);
        self.places.get_or_init(|| places::find(u, &covering(u, self.closed(u).iter().filter(is_own)), self.atlas))
    }

    /// The values that any flow would see, in order.
    pub fn plain(&self, u: &Utterance<'_>, focus: Option<&Focus>) -> Vec<Mention> {
        let may_travel = focus.is_none_or(|focus| focus.wants(Kind::Place)) && u.all().any(|i| !u.is_common(i));
        let sounds_like_travel =
            u.has_any(&[Cue::TravelWord, Cue::Capability, Cue::Itinerary, Cue::Unit, Cue::PlanTrip]);
        let is_about_playgroup = u.has_any(&[Cue::Register, Cue::Playgroup]) && !u.has(Cue::Capability);
        let places = if (may_travel || sounds_like_travel) && !is_about_playgroup { self.places(u) } else { &[] };
        // Local stops are in no list, so they show only by the question or by coming in pairs.
        let is_route = u.hits(Cue::Capability).any(|hit| hit.value == "trains") || places::is_pair(u, places);
        let is_sure = |place: &&Mention| {
            let is_strange = matches!(&place.value, Value::Place(Found::Unknown(_, similar)) if similar.is_empty());
            !place.latent && (!is_strange || is_route)
        };
        let found = self.closed(u).into_iter().chain(places.iter().filter(is_sure).cloned());
        found.sorted_by_key(|mention| mention.span.start).collect()
    }

    /// The values that a flow listens for, and the message cut so that none is split.
    pub fn choose(&self, u: &Utterance<'_>, focus: &Focus) -> (Vec<Mention>, Cut) {
        let places = if focus.wants(Kind::Place) { self.places(u) } else { &[] };
        let particular = self.particular(u, focus, places);
        let is_possible = |mention: &&Mention| !mention.latent || focus.expects(mention.kind());
        let mut chosen =
            ranked(u, self.candidates.iter().chain(places).chain(&particular).filter(is_possible), focus.kinds);
        let is_strange = |mention: &Mention| matches!(mention.value, Value::Place(Found::Unknown(..)));
        let hard = |chosen: &[Mention]| {
            covering(u, chosen.iter().filter(|mention| !mention.is_soft() && !is_strange(mention)))
        };
        if focus.wants(Kind::Street) {
            let mut found = address::find(u, &hard(&chosen), focus);
            found.retain(|mention| focus.wants(mention.kind()));
            take_over(u, &mut chosen, found);
        }
        let cut = Cut::new(u, chosen.iter().filter(|mention| !overlays(mention.kind())).map(|mention| &mention.span));
        if focus.wants(Kind::Need) {
            let found = needs::find(u, &cut, &chosen, focus);
            take_over(u, &mut chosen, found);
        }
        if focus.wants(Kind::Name) {
            let found = people(u, &chosen, hard(&chosen), focus);
            take_over(u, &mut chosen, found);
        }
        if focus.wants(Kind::Lodging) {
            let found = lodging::find(u, &chosen, self.atlas);
            take_over(u, &mut chosen, found);
        }
        if focus.wants(Kind::Named) || focus.wants(Kind::OwnStop) {
            let found = named(u, &cut, &chosen, focus);
            take_over(u, &mut chosen, found);
        }
        let numbers = numbers::bare(
            u,
            &covering(u, chosen.iter().chain(self.closed(u).iter().filter(|other| !is_mere_hour(other, focus)))),
        );
        chosen.extend(numbers.into_iter().chain(typed(u, focus)));
        (chosen, cut)
    }

    /// The candidates that depend on what the flow knows or asks.
    fn particular(&self, u: &Utterance<'_>, focus: &Focus, places: &[Mention]) -> Vec<Mention> {
        let mut found = names::known(u, &focus.people);
        if focus.wants(Kind::Sight) {
            let guides = places.iter().filter_map(|place| match &place.value {
                Value::Place(Found::Town(town)) => self.atlas.guide(town),
                _ => None,
            });
            let of_guide =
                guides.take(MOST_STAYS).flat_map(|guide| &guide.sights).map(|sight| sight.names().cloned().collect());
            found.extend(sights::find(u, &focus.sights.iter().cloned().chain(of_guide).unique().collect_vec()));
        }
        let is_only_days = u.is_only(Cue::BookingDay, &[Cue::Weekday, Cue::Conjunction]);
        // English "do" is a verb, unless it stands among other days.
        if focus.expects(Kind::Weekday) || u.has(Cue::Group) || is_only_days {
            let short = u.hits(Cue::BookingDay);
            found.extend(
                short.filter_map(|hit| Some(Mention::new(Value::Weekday(hit.value.parse().ok()?), hit.span.clone()))),
            );
        }
        found.extend(self.candidates.iter().filter_map(|mention| self.birthday(u, mention, focus)));
        found
    }

    /// A whole date in the past can be little else.
    fn birthday(&self, u: &Utterance<'_>, mention: &Mention, focus: &Focus) -> Option<Mention> {
        let day = match mention.value {
            // "Heiligabend 2023"
            Value::Day(Day::Fixed(date))
                if u.within(Cue::Holiday, mention.span.start) && u.digits(mention.span.end - 1).is_some() =>
            {
                Day::Calendar(date.into())
            }
            Value::Day(day) => day,
            _ => return None,
        };
        let (Day::Calendar(written) | Day::Either(written, _)) = day else { return None };
        let is_past = written.year.is_some_and(|year| year < self.today.year());
        let is_birthday = written.month.is_some() && (is_past || focus.expects(Kind::Birthday) || u.has(Cue::Birth));
        is_birthday.then(|| Mention::new(Value::Birthday(day), mention.span.clone()))
    }
}

/// "at 4" or "from 12" is no time to a flow that has no use for one.
fn is_mere_hour(mention: &Mention, focus: &Focus) -> bool {
    mention.kind() == Kind::Time && mention.span.len() == 1 && !focus.wants(Kind::Time)
}

fn named(u: &Utterance<'_>, cut: &Cut, chosen: &[Mention], focus: &Focus) -> Vec<Mention> {
    // "Kyoto Tower" and "Taipei 101" are sights.
    let goes_on = |end: usize| {
        let is_name = u.language == Language::English && u.is(end, |t| t.capitalised) && !u.is_function_word(end);
        (is_name || u.is(end, |t| t.is_number && t.folded.len() == 3))
            && !chosen.iter().any(|next| next.span.start == end && !next.latent)
    };
    // "Musée Moderne de Paris"
    let ends_name = |start: usize| {
        let before = start.wrapping_sub(2);
        u.before(Cue::NameJoint, start).is_some()
            && u.before(Cue::PlaceLead, start).is_none()
            && u.is(before, |t| t.capitalised)
    };
    let is_fixed = |mention: &&Mention| match &mention.value {
        Value::Errand(_) | Value::Interest(_) | Value::Place(Found::Unknown(..)) => false,
        // "Hamilton tickets"
        Value::Place(Found::Namesakes(_)) if u.within(Cue::Ticket, mention.span.end) => false,
        Value::Place(_) => !goes_on(mention.span.end) && !ends_name(mention.span.start),
        _ => true,
    };
    let found = things::named(u, cut, &covering(u, chosen.iter().filter(is_fixed)));
    if focus.wants(Kind::Named) {
        return found;
    }
    // Before there is a plan, a strange name is more often the destination.
    let is_wished = |name: &Mention| {
        let sentence = &cut.sentences[cut.part_at(name.span.start).sentence];
        u.has_in(Cue::MustSee, sentence.start.max(name.span.start.saturating_sub(24))..name.span.start)
            || u.within(Cue::Ticket, name.span.end)
    };
    found
        .into_iter()
        .filter(is_wished)
        .map(|name| Mention { value: Value::OwnStop(u.raw(name.span.clone()).to_owned()), ..name })
        .collect()
}

fn people(u: &Utterance<'_>, chosen: &[Mention], mut covered: Cover, focus: &Focus) -> Vec<Mention> {
    // "Mias Götti", "Peter's number" and "Christmas Eve" are nobody's name.
    for known in chosen
        .iter()
        .filter(|mention| matches!(&mention.value, Value::Known(word) if word != u.word(mention.span.start)))
    {
        let next = known.span.end;
        if !u.is(next, |t| t.capitalised) || u.is_common(next) || names::is_cue(u, next) {
            covered.add(known.span.clone());
        }
    }
    for holiday in u.hits(Cue::Holiday).filter(|hit| hit.span.len() > 1) {
        covered.add(holiday.span.clone());
    }
    if let Some(name) = names::whole(u, focus) {
        return vec![name];
    }
    let is_all_name = focus.asks_for(Kind::Name)
        && u.word_count() <= 3
        && !u.is_only(Cue::Weekday, &[Cue::Group, Cue::Conjunction, Cue::Glue]);
    // "Jan-Luca" and "April Meier" begin with no month.
    let is_first_name = |mention: &Mention| {
        let is_month = mention.kind() == Kind::Month && u.before(Cue::MonthLead, mention.span.start).is_none();
        (is_month && u.is(mention.span.end, |t| t.is_word)) || names::is_introduced(u, mention.span.start)
    };
    names::find(
        u,
        &covered,
        &covering(u, chosen.iter().filter(|mention| mention.is_soft() && !is_all_name && !is_first_name(mention))),
        &focus.people,
    )
}

/// The answer as it stands, without the words that lead up to it.
fn typed(u: &Utterance<'_>, focus: &Focus) -> Option<Mention> {
    let span = u.skip(Cue::AddressLead, 0)..u.all().rfind(|i| !u.tokens[*i].is_sign())? + 1;
    let is_short = !span.is_empty() && span.len() <= 16;
    (focus.expects(Kind::Typed) && is_short).then(|| Mention::new(Value::Typed(u.raw(span.clone()).to_owned()), span))
}
