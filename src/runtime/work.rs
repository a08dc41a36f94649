//! Slow work: durable jobs whose outcome comes back as an input, with typing shown meanwhile.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use tokio::task::AbortHandle;

use super::{handle::Command, jobs::Job, records::JOBS, rows::Row, state::Hub};
use crate::{
    engine::Input,
    message::Address,
    store::Result,
    travel::{Outcome, Request},
};

/// A job that was running at so many ends of the process may be their cause.
const MOST_STARTS: u32 = 5;
const LONGEST_WORK: Duration = Duration::from_secs(600);
const TYPING_AFTER: Duration = Duration::from_millis(300);
const TYPING_EVERY: Duration = Duration::from_secs(3);

impl Hub {
    /// `report` gets nothing if the work panics or never ends.
    pub fn in_background<T: Send>(
        &self,
        chat: Address,
        work: impl Future<Output = T> + Send + 'static,
        report: impl FnOnce(Option<T>) -> Command + Send + 'static,
    ) -> AbortHandle {
        let (handle, courier) = (self.handle.clone(), self.couriers.get(&chat.channel).cloned());
        let typing = async move {
            tokio::time::sleep(TYPING_AFTER).await;
            loop {
                if let Some(courier) = &courier {
                    courier.typing(&chat).await;
                }
                tokio::time::sleep(TYPING_EVERY).await;
            }
        };
        let task = self.tasks.spawn(async move {
            let outcome = tokio::select! {
                outcome = AssertUnwindSafe(Box::pin(work)).catch_unwind() => outcome.ok(),
                _ = tokio::time::timeout(LONGEST_WORK, typing) => None,
            };
            handle.tell(report(outcome));
        });
        task.abort_handle()
    }

    /// It replaces the conversation's earlier job of the same kind, whose outcome nobody wants any more.
    pub fn start_job(&mut self, conversation: &str, chat: &Address, request: Request) {
        self.cancel_jobs(|old| {
            old.conversation == conversation && std::mem::discriminant(&old.request) == std::mem::discriminant(&request)
        });
        let number = self.next_number();
        self.resume_job(number, Row { conversation: conversation.to_owned(), chat: chat.clone(), request, starts: 0 });
    }

    pub fn resume_job(&mut self, number: u64, mut row: Row) {
        row.starts += 1;
        JOBS.put(&mut self.store, number, &row);
        let (services, world, request, hopeless) =
            (self.services.clone(), self.world.clone(), row.request.clone(), row.starts > MOST_STARTS);
        let place = self.places.of(&row.conversation);
        let work = async move {
            let computes = matches!(request, Request::Itinerary(_) | Request::Day(_));
            let _held = if computes { Some(place.lock().await) } else { None };
            if hopeless { Outcome::Failed } else { services.run(world, request).await }
        };
        let task = self.in_background(row.chat.clone(), work, move |outcome| {
            Command::JobDone(number, Box::new(outcome.unwrap_or(Outcome::Failed)))
        });
        self.jobs.insert(number, Job { row, task });
    }

    pub fn finish_job(&mut self, number: u64, outcome: Outcome) -> Result<()> {
        let Some(Job { row, .. }) = self.jobs.remove(&number) else { return Ok(()) };
        JOBS.remove(&mut self.store, number);
        self.enter(row.conversation, Input::Outcome(Box::new((row.request, outcome))))
    }

    pub fn cancel_jobs(&mut self, unwanted: impl Fn(&Row) -> bool) {
        for (number, job) in self.jobs.extract_if(.., |_, job| unwanted(&job.row)) {
            job.task.abort();
            JOBS.remove(&mut self.store, number);
        }
    }
}
