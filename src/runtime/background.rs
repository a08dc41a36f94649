//! Starts what waits or computes away from the hub's thread, with typing shown meanwhile.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use tokio::task::AbortHandle;

use super::{
    handle::{Command, Handle},
    parts::Couriers,
};
use crate::message::Address;

const LONGEST_WORK: Duration = Duration::from_secs(600);
const TYPING_AFTER: Duration = Duration::from_millis(300);
const TYPING_EVERY: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(super) struct Background {
    pub tasks: tokio::runtime::Handle,
    /// Where tasks report.
    pub handle: Handle,
    pub couriers: Couriers,
}

impl Background {
    /// `report` gets nothing if the work panics or never ends.
    pub fn run<T: Send>(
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
}
