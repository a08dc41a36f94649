//! `lotse serve`.

use anyhow::{Result, ensure};
use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::signal::unix::{SignalKind, signal};

use super::{check, wiring};
use crate::{
    message::Channel,
    runtime::{self, Handle, Parts, Running, control, health, open_store},
    settings::{Settings, Source, load_world},
};

/// Runs until the last channel has failed.
async fn receive(receivers: Vec<(Channel, wiring::Receiver)>, handle: &Handle) -> Result<()> {
    let run =
        |(channel, receive): (Channel, wiring::Receiver)| async move { (channel, receive(handle.intake()).await) };
    let mut running: FuturesUnordered<_> = receivers.into_iter().map(run).collect();
    while let Some((channel, ended)) = running.next().await {
        if running.is_empty() {
            return ended;
        }
        handle.note_stopped(channel);
        if let Err(error) = ended {
            tracing::error!("{} has stopped until Lotse is started again: {error:#}", channel.name());
        }
    }
    Ok(())
}

pub async fn run(source: &Source, settings: Settings) -> Result<()> {
    ensure!(settings.is_on(Channel::Telegram) || settings.is_on(Channel::Matrix), check::NO_CHANNEL);
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let (loaded, mut store) = (load_world(&settings)?, open_store(&settings.data_dir, &settings.shelf())?);
    for warning in check::unreachable_targets(&settings, &loaded.world).into_iter().chain(check::left_out(&settings)) {
        tracing::warn!("{warning}");
    }
    let (couriers, receivers) = wiring::channels(&settings, &loaded.world, &runtime::notes(&mut store)?)?;
    let notice = check::test_notice(&settings, &loaded.world);
    let matrix = couriers.get(&Channel::Matrix).cloned();
    let mut running = Running::start(Parts::new(source.clone(), &settings, loaded, store, couriers))?;
    let handle = running.handle.clone();
    control::serve(&settings.data_dir, handle.clone());
    if let Some(matrix) = matrix {
        control::serve_test_notices(&settings.data_dir, matrix, notice);
    }
    let health = async {
        match settings.health.listen {
            Some(address) => health::serve(address, handle.clone()).await,
            None => std::future::pending().await,
        }
    };
    let outcome = tokio::select! {
        ended = running.ended() => return ended,
        failed = receive(receivers, &handle) => failed,
        failed = health => failed,
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
    };
    handle.stop();
    running.ended().await.and(outcome).inspect(|()| tracing::info!("stopped"))
}
