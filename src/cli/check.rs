//! `lotse check`: one line for each finding, with the remedy.

use std::io::Write;

use anyhow::{Result, anyhow, bail, ensure};

use crate::{
    channels::{Courier, mail::Mail},
    engine::{Consultation, World},
    form::FlowName,
    language::{Language, say},
    message::{Address, Channel, Reply},
    model::Model,
    runtime::{Clock, books, control},
    services::Services,
    settings::{Loaded, Settings, load_world},
    store::{SET_ASIDE, Store},
};

pub const NO_CHANNEL: &str = "no channel is set; write /newbot to @BotFather on Telegram and set `telegram.token` (LOTSE_TELEGRAM__TOKEN), or set `matrix.homeserver`, or try `lotse chat`";

#[derive(Default)]
struct Report {
    problems: usize,
}

impl Report {
    fn line(mark: &str, text: &str) {
        let _ = writeln!(std::io::stdout(), "{mark:8}{text}");
    }

    fn finding(&mut self, outcome: Result<String>) {
        self.problems += usize::from(outcome.is_err());
        outcome.map_or_else(|error| Self::line("PROBLEM", &format!("{error:#}")), |text| Self::line("ok", &text));
    }
}

fn targets(world: &World) -> impl Iterator<Item = &Address> {
    world.policy.staff.notify.iter().chain(world.playgroup.groups.iter().flat_map(|group| &group.leader.notify))
}

/// Why notices would be held.
pub fn unreachable_targets(settings: &Settings, world: &World) -> Vec<String> {
    let none = settings.flows.contains(&FlowName::Registration) && settings.admin.notify.is_empty();
    let none = none.then(|| {
        "`admin.notify` is empty, so notices are held; send /id to the bot and put its answer into the settings"
            .to_owned()
    });
    let off = targets(world).filter(|target| !settings.is_on(target.channel));
    none.into_iter()
        .chain(off.map(|target| {
            format!("a notice target is on {}, which is not set up, so its notices are held", target.channel.name())
        }))
        .collect()
}

pub fn left_out(settings: &Settings) -> Option<String> {
    (settings.travel.contact.is_empty() && settings.flows != [FlowName::Registration]).then(|| {
        "`travel.contact` is empty, so no public travel service is called: no live places, walking times, trains, weather or rates, and no sights beyond the guides".into()
    })
}

fn blanks(settings: &Settings, loaded: &Loaded) -> Vec<String> {
    let playgroup = &loaded.world.playgroup;
    let people = [("[administration]".to_owned(), &playgroup.administration)].into_iter();
    let people =
        people.chain(playgroup.groups.iter().map(|group| (format!("the `leader` of `{}`", group.key), &group.leader)));
    let people = people
        .filter(|(_, person)| person.name.is_empty() || person.phone.is_empty())
        .map(|(who, _)| format!("{who} in playgroup.toml has no name or phone to give to parents"));
    let others = [
        (
            settings.admin.users.is_empty(),
            "`admin.users` is empty, so nobody can give admin commands; send /id to the bot",
        ),
        (!settings.is_on(Channel::Mailto), "`mail.host` is empty, so no mail is sent"),
        (playgroup.billing.iban.is_empty(), "`billing.iban` in playgroup.toml is empty, so no bills are sent"),
    ];
    let all = loaded
        .notes
        .iter()
        .cloned()
        .chain(people)
        .chain(others.into_iter().filter(|(blank, _)| *blank).map(|(_, text)| text.to_owned()));
    all.filter(|_| settings.flows.contains(&FlowName::Registration)).chain(left_out(settings)).collect()
}

pub async fn run(settings: Settings, notify: bool) -> Result<()> {
    let (loaded, mut report) = (load_world(&settings)?, Report::default());
    report.finding(Ok("the settings, playgroup, knowledge, guides, prompts and wording can be read".into()));
    let empty =
        settings.empty_files.iter().map(|key| format!("the file that `{key}` names is empty; put the secret into it"));
    for doubt in loaded.doubts.iter().cloned().chain(empty) {
        report.finding(Err(anyhow!(doubt)));
    }
    report.finding(store(&settings, &loaded.world));
    report.finding(backups(&settings));
    for problem in unreachable_targets(&settings, &loaded.world) {
        report.finding(Err(anyhow!(problem)));
    }
    channels(&settings, &loaded.world, notify, &mut report).await?;
    if !settings.llm.model.is_empty() {
        report.finding(model(&settings, &loaded).await);
    }
    let services = Services::new(settings.travel.clone(), settings.services.clone(), &settings.data_dir);
    if !settings.travel.osm_file.as_os_str().is_empty() {
        let size = services
            .extract_size()
            .await
            .map_err(|_| anyhow!("`travel.osm_file` cannot be read; it must be an .osm.pbf file"));
        report.finding(size.map(|size| format!("`travel.osm_file` has {size} places and addresses")));
    }
    for (service, outcome) in services.probe().await {
        report.finding(outcome.map(|()| format!("{service:?} answers")).map_err(|_| {
            anyhow!("{service:?} does not answer; check its address in `[services]` (and any key), or empty it")
        }));
    }
    let no_channel =
        (!settings.is_on(Channel::Telegram) && !settings.is_on(Channel::Matrix)).then(|| NO_CHANNEL.to_owned());
    for blank in no_channel.into_iter().chain(blanks(&settings, &loaded)) {
        Report::line("blank", &blank);
    }
    ensure!(report.problems == 0, "mend what is marked PROBLEM ({} in all), then check again", report.problems);
    Ok(())
}

fn store(settings: &Settings, world: &World) -> Result<String> {
    ensure!(
        !settings.data_dir.ancestors().any(std::path::Path::is_file),
        "`data_dir` names a file; set it to a folder"
    );
    if !Store::exists(&settings.data_dir) {
        return Ok(format!("the store will be made in {}", settings.data_dir.display()));
    }
    let mut snapshot = control::snapshot(&settings.data_dir, &settings.shelf())?;
    let aside = snapshot.keys().filter(|key| key.starts_with(SET_ASIDE) && !key.ends_with(" input")).count();
    ensure!(
        aside == 0,
        "{aside} damaged records were set aside; mend or delete those under `{SET_ASIDE}` in a backup, and restore it"
    );
    let (office, today) = (books::load(&mut snapshot)?.0, Clock::new(settings.now).now().date_naive());
    for own in office.register.all().filter(|own| own.status.is_open() && own.last_day(&world.playgroup) >= today) {
        if let Some(key) = own.groups_from(today).find(|key| world.playgroup.group(key).is_none()) {
            bail!(
                "{} is in the group `{key}`, which playgroup.toml lacks; put key = \"{key}\" back, and change only `name`",
                own.id
            );
        }
    }
    Ok(format!("the store in {} can be read", settings.data_dir.display()))
}

fn backups(settings: &Settings) -> Result<String> {
    let shelf = settings.shelf();
    if shelf.keep == 0 {
        return Ok("daily backups are off".into());
    }
    let nearest = shelf.dir.ancestors().find(|folder| folder.exists()).unwrap_or(".".as_ref());
    ensure!(
        nearest.is_dir() && nix::unistd::access(nearest, nix::unistd::AccessFlags::W_OK).is_ok(),
        "no backup can be written to {}; mend its permissions, or set another `backup.dir`",
        shelf.dir.display()
    );
    Ok(match shelf.files().last() {
        Some(latest) => format!("the latest daily backup is {}", latest.display()),
        None => format!("daily backups will go to {}", shelf.dir.display()),
    })
}

async fn model(settings: &Settings, loaded: &Loaded) -> Result<String> {
    // Providers differ in the schemas that they take, so a flow's own is sent.
    let flow = FlowName::ALL.into_iter().find(|flow| settings.flows.contains(flow));
    let now = Clock::new(settings.now).now();
    let consultation = Consultation {
        flow,
        flows: settings.flows.clone(),
        fields: flow.map(|flow| crate::engine::fields(&loaded.world, flow, now)).unwrap_or_default(),
        asked: None,
        message: "Good morning!".into(),
        knowledge: Vec::new(),
        language: Language::English,
        now: now.with_timezone(&settings.timezone),
        playgroup: loaded.world.playgroup.name.clone(),
    };
    let advice = Model::new(settings.llm.clone(), settings.voice.clone()).ask(&loaded.prompts, &consultation).await;
    advice
        .map(|_| format!("the model {} answers", settings.llm.model))
        .map_err(|failure| anyhow!("the model does not work: {failure}"))
}

pub fn test_notice(settings: &Settings, world: &World) -> Reply {
    Reply::ringing(say!(world.wording.of(settings.admin.language), "test-notice"))
}

fn notified(target: &Address, is_sent: bool) -> Result<String> {
    ensure!(is_sent, "the test notice to {target} was refused; check that address");
    Ok(format!("a test notice went to {target}"))
}

async fn send(courier: &dyn Courier, target: &Address, notice: &Reply) -> Result<String> {
    notified(target, courier.send(target, notice, &format!("{:016x}", fastrand::u64(..))).await.is_ok())
}

async fn channels(settings: &Settings, world: &World, notify: bool, report: &mut Report) -> Result<()> {
    let notice = notify.then(|| test_notice(settings, world));
    let on = |channel: Channel| targets(world).filter(|target| target.channel == channel).collect::<Vec<_>>();
    #[cfg(feature = "telegram")]
    telegram(settings, &on(Channel::Telegram), notice.as_ref(), report).await?;
    #[cfg(feature = "matrix")]
    if let Err(error) = matrix(settings, &on(Channel::Matrix), notice.as_ref(), report).await {
        report.finding(Err(error));
    }
    if let Some(mail) = Mail::new(&settings.mail)? {
        report.finding(mail.check().await.map(|()| "the mail server takes a connection".into()));
        for (notice, target) in itertools::iproduct!(&notice, on(Channel::Mailto)) {
            report.finding(send(&mail, target, notice).await);
        }
    }
    Ok(())
}

#[cfg(feature = "telegram")]
async fn telegram(
    settings: &Settings,
    targets: &[&Address],
    notice: Option<&Reply>,
    report: &mut Report,
) -> Result<()> {
    if settings.telegram.token.is_none() {
        return Ok(());
    }
    let stored = Store::exists(&settings.data_dir).then(|| control::snapshot(&settings.data_dir, &settings.shelf()));
    let notes = stored.and_then(Result::ok).map(|backup| crate::runtime::notes_in(&backup)).unwrap_or_default();
    let Some(telegram) = super::wiring::telegram(settings, &notes)? else { return Ok(()) };
    let name = telegram.check(settings.telegram.webhook_url.is_none()).await;
    let works = name.is_ok();
    report.finding(name.map(|name| format!("Telegram knows the bot as {name}")));
    for target in targets.iter().filter(|_| works) {
        report.finding(match (telegram.reaches(target).await, notice) {
            (false, _) => Err(anyhow!("the bot cannot write to {target}; an admin must start the bot first, and a group must have it as a member")),
            (true, Some(notice)) => send(&telegram, target, notice).await,
            (true, None) => Ok(format!("the bot can write to {target}")),
        });
    }
    Ok(())
}

#[cfg(feature = "matrix")]
async fn matrix(settings: &Settings, targets: &[&Address], notice: Option<&Reply>, report: &mut Report) -> Result<()> {
    use crate::channels::matrix::{Matrix, Standing};

    let Some(account) = super::wiring::matrix_account(settings) else { return Ok(()) };
    let standings = account.check(targets).await?;
    report.finding(Ok(format!("the homeserver takes the login of {}", account.user)));
    let (matrix, mut lock) = (Matrix::new(account, &Default::default(), crate::engine::is_command), None);
    for (target, standing) in targets.iter().zip(standings) {
        report.finding(match (standing, notice) {
            (Standing::Outside, _) => {
                Err(anyhow!("the bot cannot write to {target}; invite it there while `lotse serve` runs"))
            }
            (Standing::LeftBehind, _) => {
                Err(anyhow!("{target} has been upgraded; invite the bot to the new room while `lotse serve` runs"))
            }
            (Standing::Member, None) => Ok(format!("the bot is in {target}")),
            // Only the holder of the store may use the keys.
            (Standing::Member, Some(notice)) => match control::send_test_notice(&settings.data_dir, target) {
                Some(is_sent) => notified(target, is_sent),
                None => {
                    if lock.is_none() {
                        lock = Some(crate::runtime::open_store(&settings.data_dir, &settings.shelf())?);
                        matrix.open_for_sending().await?;
                    }
                    send(&matrix, target, notice).await
                }
            },
        });
    }
    Ok(())
}
