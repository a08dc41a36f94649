//! Makes the channels that the settings switch on.

use std::sync::Arc;

use anyhow::Result;
use futures_util::future::BoxFuture;

#[cfg(feature = "matrix")]
use crate::channels::matrix::{Account, Matrix};
#[cfg(feature = "telegram")]
use crate::channels::telegram::{Telegram, Webhook};
use crate::{
    channels::{Intake, Notes, mail::Mail},
    engine::World,
    message::Channel,
    runtime::Couriers,
    settings::Settings,
};

/// Given the way in, it receives until something needs the operator.
pub type Receiver = Box<dyn FnOnce(Intake) -> BoxFuture<'static, Result<()>>>;

pub fn mail_only(settings: &Settings) -> Result<Couriers> {
    Ok(Mail::new(&settings.mail)?.map(|mail| (Channel::Mailto, Arc::new(mail) as _)).into_iter().collect())
}

#[cfg_attr(not(all(feature = "telegram", feature = "matrix")), allow(unused_mut, unused_variables))]
pub fn channels(settings: &Settings, world: &World, notes: &Notes) -> Result<(Couriers, Vec<(Channel, Receiver)>)> {
    let (mut couriers, mut receivers) = (mail_only(settings)?, Vec::<(Channel, Receiver)>::new());
    #[cfg(feature = "telegram")]
    if let Some(telegram) = telegram(settings, notes)?.map(Arc::new) {
        let options = &settings.telegram;
        let menus = crate::language::Language::ALL
            .map(|language| (language.code(), crate::engine::menu(world, Channel::Telegram, language)));
        let webhook = options.webhook_url.clone().map(|url| Webhook {
            url,
            listen: options.webhook_listen,
            secret: options.webhook_secret.clone(),
        });
        couriers.insert(Channel::Telegram, telegram.clone());
        receivers.push((Channel::Telegram, Box::new(|intake| Box::pin(telegram.receive(intake, menus, webhook)))));
    }
    #[cfg(feature = "matrix")]
    if let Some(matrix) =
        matrix_account(settings).map(|account| Arc::new(Matrix::new(account, notes, crate::engine::is_command)))
    {
        couriers.insert(Channel::Matrix, matrix.clone());
        receivers.push((Channel::Matrix, Box::new(|intake| Box::pin(matrix.receive(intake)))));
    }
    for channel in [Channel::Telegram, Channel::Matrix] {
        anyhow::ensure!(
            !settings.is_on(channel) || couriers.contains_key(&channel),
            "this lotse was built without {0}; build it with the feature `{0}`",
            channel.name()
        );
    }
    Ok((couriers, receivers))
}

#[cfg(feature = "telegram")]
pub fn telegram(settings: &Settings, notes: &Notes) -> Result<Option<Telegram>> {
    let options = &settings.telegram;
    options
        .token
        .as_ref()
        .map(|token| Telegram::new(token, options.api_url.clone(), options.pacing, notes, crate::engine::is_command))
        .transpose()
}

#[cfg(feature = "matrix")]
pub fn matrix_account(settings: &Settings) -> Option<Account> {
    let options = &settings.matrix;
    Some(Account {
        homeserver: options.homeserver.clone()?,
        user: options.user.clone(),
        password: options.password.clone(),
        access_token: options.access_token.clone(),
        recovery_key: options.recovery_key.clone(),
        allow: options.allow.clone(),
        data_dir: settings.data_dir.clone(),
    })
}
