//! Requests whose answer is read as another type than teloxide's: as it comes, or not at all.

use std::{marker::PhantomData, time::Duration};

use serde::Serialize;
use teloxide::{
    Bot,
    requests::{JsonRequest, Payload},
};

#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct AnsweredAs<T, P>(P, #[serde(skip)] PhantomData<fn() -> T>);

impl<T, P: Payload> Payload for AnsweredAs<T, P> {
    type Output = T;

    const NAME: &'static str = P::NAME;

    fn timeout_hint(&self) -> Option<Duration> {
        self.0.timeout_hint()
    }
}

pub(super) fn answered_as<T, P>(bot: &Bot, payload: P) -> JsonRequest<AnsweredAs<T, P>> {
    JsonRequest::new(bot.clone(), AnsweredAs(payload, PhantomData))
}
