//! The commands, as they are typed and as buttons carry them.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// Ends the stored form of a command that confirms something.
const CONFIRMED: &str = " --confirmed";

/// In the order of the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Verb {
    Start,
    Register,
    Change,
    Withdraw,
    Absent,
    Bills,
    Join,
    Itinerary,
    Trips,
    Day,
    Search,
    Back,
    Status,
    Cancel,
    Language,
    Human,
    MyData,
    Forget,
    Id,
    Help,

    Office,
    Inbox,
    Reply,
    Release,
    Tell,
    Broadcast,
    Answers,
    Questions,
    Block,
    Unblock,
    List,
    Registrations,
    Accept,
    Waitlist,
    Decline,
    Add,
    Edit,
    Erase,
    Waiting,
    Places,
    Open,
    Close,
    Renew,
    Stats,
    Export,
    Import,
    Invite,
    Bill,
    Unpaid,
    Remind,
    Paid,
    Fee,
    Void,

    /// A family's answer about the next school year.
    NextYear,
    /// Passes a message on to the team.
    Pass,
    /// Takes an absence back.
    Present,
    /// Begins the flow anew.
    Again,
    /// Leaves everything as it is.
    Keep,
    /// Shows one answer of the knowledge base.
    Topic,
    Unknown,
}

impl Verb {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn with(self, argument: impl Into<String>) -> Command {
        Command { verb: self, argument: argument.into(), is_confirmed: false }
    }

    /// Only a button carries it.
    pub fn is_hidden(self) -> bool {
        matches!(self, Self::Again | Self::Keep | Self::Pass | Self::Present | Self::Topic | Self::Unknown)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Command {
    pub verb: Verb,
    pub argument: String,
    /// The user has been asked. Nothing that is typed has this.
    pub is_confirmed: bool,
}

impl Command {
    /// The line after `/`, or after `!` if a command of ours follows.
    pub fn typed(text: &str) -> Option<Self> {
        let command = Self::read(text.strip_prefix(['/', '!']).filter(|line| line.starts_with(char::is_alphabetic))?);
        match command.verb {
            verb if !verb.is_hidden() => Some(command),
            Verb::Again if text.starts_with('/') => Some(command),
            _ => text.starts_with('/').then(|| Verb::Unknown.into()),
        }
    }

    fn read(line: &str) -> Self {
        let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        name.split('@').next().and_then(|name| name.parse().ok()).unwrap_or(Verb::Unknown).with(argument.trim())
    }

    /// As it is typed, without the slash.
    pub fn line(&self) -> String {
        format!("{} {}", self.verb.name(), self.argument).trim_end().to_owned()
    }

    pub fn confirmed(self) -> Self {
        Self { is_confirmed: true, ..self }
    }
}

impl From<Verb> for Command {
    fn from(verb: Verb) -> Self {
        verb.with("")
    }
}

impl From<String> for Command {
    fn from(line: String) -> Self {
        line.strip_suffix(CONFIRMED).map_or_else(|| Self::read(&line), |line| Self::read(line).confirmed())
    }
}

impl From<Command> for String {
    fn from(command: Command) -> Self {
        command.line() + if command.is_confirmed { CONFIRMED } else { "" }
    }
}
