//! `lotse serve`.

use anyhow::{Result, ensure};
use futures_util::future::select_all;
use tokio::signal::unix::{SignalKind, signal};

use super::{check, wiring};
use crate::{
    message::Channel,
    runtime::{self, Parts, Running, control, health, open_store},
    settings::{Settings, Source, load_world},
};

pub async fn run(source: &Source, settings: Settings) -> Result<()> {
    ensure!(settings.is_on(Channel::Telegram) || settings.is_on(Channel::Matrix), check::NO_CHANNEL);
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let (loaded, mut store) = (load_world(&settings)?, open_store(&settings.data_dir, &settings.shelf())?);
    for warning in check::unreachable_targets(&settings, &loaded.world).into_iter().chain(check::left_out(&settings)) {
        tracing::warn!("{warning}");
    }
    let (couriers, receivers) = wiring::channels(&settings, &loaded.world, &runtime::notes(&mut store)?)?;
    let mut running = Running::start(Parts::new(source.clone(), &settings, loaded, store, couriers))?;
    let handle = running.handle.clone();
    control::serve(&settings.data_dir, handle.clone());
    let mut listeners: Vec<_> = receivers.into_iter().map(|receive| receive(handle.intake())).collect();
    listeners.extend(settings.health.listen.map(|address| Box::pin(health::serve(address, handle.clone())) as _));
    let outcome = tokio::select! {
        ended = running.ended() => return ended,
        (failed, ..) = select_all(listeners) => failed,
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
    };
    handle.stop();
    running.ended().await.and(outcome).inspect(|()| tracing::info!("stopped"))
}
