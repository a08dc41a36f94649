//! `lotse serve`.

use anyhow::{Result, ensure};
use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::signal::unix::{SignalKind, signal};

use super::{check, wiring};
use crate::{
    message::Channel,
    runtime::{self, Handle, Opened, Parts, Running, control, health, open_store},
    settings::{Loaded, Settings, Source, load_world},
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

/// The files and the store, side by side.
fn load_all(settings: &Settings) -> Result<(Loaded, Opened)> {
    std::thread::scope(|scope| {
        let opening = scope.spawn(|| Opened::new(open_store(&settings.data_dir, &settings.shelf())?, settings));
        Ok((load_world(settings)?, opening.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault))?))
    })
}

pub async fn run(source: &Source, settings: Settings) -> Result<()> {
    ensure!(settings.is_on(Channel::Telegram) || settings.is_on(Channel::Matrix), check::NO_CHANNEL);
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let (loaded, mut opened) = load_all(&settings)?;
    for warning in check::unreachable_targets(&settings, &loaded.world).into_iter().chain(check::left_out(&settings)) {
        tracing::warn!("{warning}");
    }
    let (couriers, receivers) = wiring::channels(&settings, &loaded.world, &runtime::notes(&mut opened.store)?)?;
    let notice = check::test_notice(&settings, &loaded.world);
    let matrix = couriers.get(&Channel::Matrix).cloned();
    let mut running = Running::start(Parts::new(source.clone(), &settings, loaded, opened, couriers))?;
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
