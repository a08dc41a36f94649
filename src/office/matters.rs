//! A family's message that has an absence and another matter in it. Read as one, it would lose either.

use super::{Bureau, Caller, news, offer_to_take_back};
use crate::understand::{Facts, Message, News, Wish};

pub struct Matters<'m> {
    pub absence: &'m str,
    pub other: &'m str,
}

/// Nothing if it is about one thing, or goes to a person whole.
pub fn two_matters<'m>(b: Bureau<'_>, caller: &Caller<'_>, message: &'m Message<'_>) -> Option<Matters<'m>> {
    let said = news::said(message);
    if news::read(message) == News::Team && !said.has(Wish::Custody) {
        return None;
    }
    let are_apart = |(absence, other, sure): &(&str, &str, Option<News>)| {
        let [absence, other] = [absence, other].map(|text| b.reader.read(text, b.words.language));
        news::read(&absence) == News::Absence
            && !news::missed(b, &absence).is_empty()
            && stands_alone(b, caller, &other, *sure, &absence)
    };
    message.beside_an_absence().into_iter().find(are_apart).map(|(absence, other, _)| Matters { absence, other })
}

/// It needs something done, and is no mere reason for the absence or its end.
fn stands_alone(
    b: Bureau<'_>,
    caller: &Caller<'_>,
    other: &Message<'_>,
    sure: Option<News>,
    absence: &Message<'_>,
) -> bool {
    match news::read(other) {
        kind if kind != News::Absence && other.quote().ends_with('?') && other.has_a_subject() => true,
        // "We are moving house" may only be why the child stays away.
        News::Leave => {
            (sure == Some(News::Leave) && news::leaving_day(b, other).is_some()) || news::said(other).has(Wish::LastDay)
        }
        News::Change => sure == Some(News::Change) || news::is_about_contacts(other),
        News::NextYear => sure == Some(News::NextYear),
        News::Team => news::lasts(&news::said(other)),
        News::Comes => {
            let [ill, well] = [absence, other].map(|half| news::children(b, &caller.user, half));
            let is_sibling = ill.iter().all(|own| well.iter().all(|back| back.id != own.id));
            is_sibling && offer_to_take_back(b, caller, other).is_some()
        }
        News::Absence | News::Question | News::Other => false,
    }
}
