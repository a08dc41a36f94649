//! What the classifiers tell apart. The names are those of the examples' sections and marks.

use strum::{EnumString, IntoStaticStr, VariantArray};

/// What a message asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Intent {
    Register,
    Change,
    Withdraw,
    Absence,
    /// Something for the playgroup's team to know.
    Team,
    /// Names, addresses and days, as a form asks for them.
    Details,
    Health,
    /// About the playgroup.
    Question,
    Itinerary,
    /// To travel, with no word on what is needed for it.
    Trip,
    Day,
    Search,
    /// Visas, packing, safety.
    Advice,
    /// Values and little else.
    Answer,
    EditPlan,
    AskPlan,
    EditDay,
    EditSearch,
    Greeting,
    Thanks,
    Smalltalk,
    Hesitation,
    Decline,
    Why,
    Help,
    Human,
    Resume,
    Satisfied,
    /// None of ours.
    #[default]
    None,
}

/// How the writer stands to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Stance {
    /// As an answer or a wish.
    Stated,
    Refused,
    /// Taken back in the same message.
    Retracted,
    Hedged,
    /// One of two.
    Either,
    /// Inside a question.
    Asked,
    /// About someone else, the past, or another matter.
    Reported,
}

/// What a registered family's message is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum News {
    Absence,
    /// The child will be there, or a day is named for some other matter.
    Comes,
    Leave,
    /// Other days for good, or other details.
    Change,
    NextYear,
    /// A person must read it.
    Team,
    Question,
    Other,
}
