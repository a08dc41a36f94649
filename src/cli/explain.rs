//! `lotse explain`: plays messages in a conversation that is stored nowhere, and shows how the last is read.

use std::{io::Write, sync::Arc};

use anyhow::Result;
use chrono::{DateTime, Utc};

use crate::{
    channels::terminal::incoming,
    engine::{self, Effect, Help, Input, Session, View, World},
    message::Content,
    playgroup::Office,
    runtime::Clock,
    services::Services,
    settings::{Settings, load_world},
};

struct Rehearsal {
    world: Arc<World>,
    services: Services,
    office: Office,
    session: Session,
    now: DateTime<Utc>,
}

impl Rehearsal {
    /// The replies to a message and to the jobs that it starts, and the state afterwards.
    async fn play(&mut self, text: &str) -> (Vec<String>, View) {
        // As if the model had failed, so that what is shown is the rules' own reading.
        let help = Help::failed();
        let (mut inputs, mut said, mut view) =
            (vec![Input::Message(incoming("me", Content::Text(text.into())))], Vec::new(), View::default());
        while let Some(input) = inputs.pop() {
            let Ok(finished) = engine::step(&self.world, &self.office, self.session.clone(), &input, &help, self.now)
            else {
                break;
            };
            said.extend(finished.replies.iter().map(|reply| reply.text.plain()));
            (self.session, view) = (finished.session.unwrap_or(self.session.clone()), finished.view);
            for effect in finished.effects {
                match effect {
                    Effect::Change(change) => self.office.apply(change),
                    Effect::Job(request) => {
                        let outcome = self.services.run(self.world.clone(), request.clone()).await;
                        inputs.push(Input::Outcome(Box::new((request, outcome))));
                    }
                    _ => {}
                }
            }
        }
        (said, view)
    }
}

pub async fn run(settings: Settings, text: &str, after: &[String]) -> Result<()> {
    let (world, now) = (Arc::new(load_world(&settings)?.world), Clock::new(settings.now).now());
    let session = Session::new(&incoming("me", Content::Joined), now);
    // With no addresses, no service is called.
    let services = Services::new(settings.travel, Default::default(), &settings.data_dir);
    let mut rehearsal = Rehearsal { world, services, office: Office::default(), session, now };
    let mut before = View::default();
    for earlier in after {
        before = rehearsal.play(earlier).await.1;
    }
    let reading = engine::explain(&rehearsal.world, &rehearsal.office, rehearsal.session.clone(), text, now);
    let ((said, view), mut out) = (rehearsal.play(text).await, std::io::stdout());
    writeln!(out, "{reading}")?;
    for (slot, value) in view.slots.iter().filter(|(slot, value)| before.slots.get(*slot) != Some(value)) {
        writeln!(out, "Sets {slot} to {value}")?;
    }
    Ok(writeln!(out, "Reply: {}", said.join("\n"))?)
}
