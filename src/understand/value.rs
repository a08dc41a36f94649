//! What a message can hold: values, the roles that they play, and wishes that need no value.

use chrono::Weekday;
use strum::{EnumDiscriminants, EnumString, IntoStaticStr};

use super::spot::dates::Day;
use crate::travel::{Point, guide::Interest, naming::Found, search::Capability};

#[derive(Clone, Debug, EnumDiscriminants)]
#[strum_discriminants(name(Kind), derive(EnumString, IntoStaticStr), strum(serialize_all = "snake_case"))]
pub enum Value {
    Day(Day),
    Birthday(Day),
    /// As a day of every week.
    Weekday(Weekday),
    Month(Month),
    /// By its first month in the north.
    Season(u32),
    Time(Time),
    /// Written like a time of day, and none: "25:00".
    OddTime(()),
    DayPart(DayPart),
    /// In minutes.
    Duration(u32),
    Length(Length),
    Money(Amount),
    Party(Party),
    Number(f64),
    Place(Found),
    Point(Point),
    Capability(Capability),
    /// The sights that the words may mean, by their English names, the likeliest first.
    Sight(Vec<String>),
    Interest(Interest),
    PlanDay(PlanDay),
    Errand(Errand),
    /// Something that has a name of its own: "Café Schober".
    Named(String),
    /// The same, as something that a traveller wants on a trip.
    OwnStop(String),
    /// Where a traveller sleeps.
    Lodging(String),
    /// Of a list, counted from 1: "the second one".
    Nth(u32),
    /// The key of one of the playgroup's groups.
    Group(String),
    Name(String),
    /// A word of a name that the flow has already, folded.
    Known(String),
    Phone(String),
    Email(String),
    Street(String),
    /// Of the street that the flow has already.
    HouseNumber(String),
    PostalCode(String),
    Town(String),
    Need(Need),
    /// Who may fetch a child, or what else the team must know, in the writer's words.
    Remark(String),
    /// The slot that words such as "my address" stand for.
    Field(String),
    TripField(String),
    Wish(Wish),
    /// Words that nothing explains.
    Unknown(String),
    /// A short answer as it stands.
    Typed(String),
}

impl Value {
    pub fn kind(&self) -> Kind {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Month {
    pub number: u32,
    pub year: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    /// Since midnight, as written.
    pub minutes: u32,
    /// "at 6" may be 06:00 or 18:00.
    pub half_day_open: bool,
}

impl Time {
    /// Takes an open hour for the afternoon if it would otherwise be before `earliest`.
    pub fn not_before(&self, earliest: u32) -> u32 {
        if self.half_day_open && self.minutes < earliest { self.minutes + 720 } else { self.minutes }
    }
}

/// In minutes since midnight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DayPart {
    pub from: u32,
    pub until: Option<u32>,
}

/// Of a stay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Days(u32),
    Nights(u32),
    /// Counted in months or years, and given here in days.
    Months(u32),
    /// Only implied: "a weekend", "a picnic".
    Implied(u32),
    /// "3-4 days", "2.5 days"
    Unclear,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    /// ISO 4217, if the message names one.
    pub currency: Option<String>,
    pub per_day: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Party {
    Adults(u32),
    Minors(u32),
    /// One child: "a 7-year-old".
    Aged(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlanDay {
    /// Counted from 1.
    Nth(u32),
    /// So many at either end.
    First(u32),
    Last(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Errand {
    /// The key of its kind.
    pub key: String,
    /// What the writer calls it, if that says more than the kind: a brand, "toy shop".
    pub label: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    None,
    /// There are some, but the message does not say which.
    Unnamed,
    /// In the writer's own words.
    Note(String),
    /// The same, made in passing and not about health, so it says nothing of allergies.
    Remark(String),
}

/// What the words around a value say that it is for. Each comes from a `[role]` pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    From,
    To,
    In,
    Via,
    /// Where the writer is: "I'm at".
    Base,
    /// Of the way there.
    Out,
    /// Of the way back.
    Back,
    /// The end of a hotel stay, or the start of a journey.
    Leave,
    /// When something is to begin.
    Start,
    /// The end of a range.
    Until,
    At,
    Before,
    After,
    /// When to be there.
    Arrive,
    /// Counted from now: "in 30 minutes".
    Within,
    /// Time to spare.
    Margin,
    /// A number of people.
    People,
    /// A number of people besides the writer.
    Companions,
    Rooms,
    /// A number of days: "and 3 in Kyoto".
    Days,
    /// Of a child.
    Age,
    /// The number of a stop on a plan.
    Stop,
    /// By how much something changes.
    Step,
    /// What something costs, which is no budget.
    Price,
    Museums,
    /// Fewer of it, not none.
    Fewer,
    /// Something that is wanted as well: "with breakfast".
    Extra,
    Born,
    /// The age at the last birthday.
    Turned,
    /// The age at the next birthday.
    Turns,
    /// Words such as "her name is" come first.
    Announced,
    /// It follows a colon, or a word such as "name".
    Labelled,
    Given,
    Surname,
    /// It follows "Mrs" or the like.
    Titled,
    Signature,
    /// It follows "mother of".
    Child,
    /// It follows "and" and another of its kind.
    Second,
}

/// What words say by themselves. Each comes from a `[wish]` pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Wish {
    // Words that only go with a subject, and so need no explaining.
    Courtesy,
    Travelling,
    Planning,
    RunningErrands,
    FillingIn,

    // In any flow.
    /// "I meant …": about the last answer.
    Corrects,
    Also,
    Only,
    Rather,
    Wrong,
    Everything,

    // Of a search.
    Cheaper,
    Direct,
    Later,
    Earlier,
    More,
    Again,
    Anew,
    OneWay,
    RoundTrip,
    DayMore,
    DayLess,
    Soonest,
    /// From the destination to the origin.
    Reverse,
    Economy,
    PremiumEconomy,
    BusinessClass,
    FirstClass,
    NotOffered,
    Book,
    Pick,
    ByNight,
    FromHere,
    AnyWeekend,
    Flexible,

    // Of any plan.
    Add,
    Drop,
    Move,
    Swap,
    Change,

    // Of an itinerary.
    Relaxed,
    Packed,
    Shorter,
    Upscale,
    Thrifty,
    DayOff,
    Picnic,
    Resend,
    Budget,
    NoBudget,
    Raise,
    Lower,
    PerPerson,
    Mobility,
    Recommend,
    Longer,
    /// "money is no object"
    Lavish,
    /// "the Tokyo plan again"
    Recall,
    Gpx,
    Children,
    SmallChildren,
    Frail,
    Excursion,
    Departs,
    Airborne,
    OnRails,
    Busy,
    Nap,
    LateStart,
    DayBegins,
    DayEnds,
    Daily,
    Ticket,
    Rain,

    // What is asked of an itinerary.
    WhatsOn,
    Booking,
    Cost,
    Distance,
    GettingThere,
    Meals,
    Weather,

    // Of a day.
    NewDay,
    DayTrip,
    OnFoot,
    ByBike,
    ByCar,
    ByTransit,
    Train,
    Plane,
    Lands,
    Arrives,
    GoBack,
    NoWayBack,
    SetOff,
    Finish,
    FreeFrom,
    HaveTime,
    Between,
    Closes,
    NoDeadline,
    Urgent,
    Optional,
    First,
    Last,
    Then,
    /// "but before that …"
    Beforehand,
    /// "before I go to …"
    BeforeDoing,
    AllBut,
    FetchAgain,
    EveningOut,
    Overall,
    /// The part only adds a time to the one before it.
    Qualifies,
    AnotherBranch,
    CheckOut,
    LastTrain,

    // Of a registration.
    Register,
    OfChild,
    OfWriter,
    OfEmergency,
    /// "her name": of whoever is being talked about.
    OfThem,
    Adult,
    /// "Mother:" on a line of a form.
    ParentLabel,
    Sibling,
    SiblingAttends,
    Workplace,
    Choosing,
    Both,
    BothGroups,
    EveryDay,
    TheOther,
    TheRest,
    Morning,
    Afternoon,
    /// "the forest group", whether or not there is one
    KindOfGroup,
    /// "everyone except"
    Excepts,
    AsksBalance,
    /// "next year", which may be the school year
    NextYear,
    Away,
    NotAway,
    LastDay,
    /// What the other families should hear of, though the child may come: lice.
    Catching,
    /// "same as Mia", "same surname"
    Same,
    NoEmail,
    StartNow,
    NextSchoolYear,
    /// "start in May", as against "from May".
    Begins,
    /// The other parent: "my husband", "her dad".
    Partner,
    /// It says who may or may not fetch the child, or speaks of custody.
    Custody,
    /// "Please note …"
    ForTheTeam,

    // Of a family's news.
    /// "just this week"
    JustOnce,
    Late,
    /// Someone fetches the child.
    Fetching,
    /// "from now on", "every Monday"
    Lasting,
    /// "Is there playgroup …?"
    AsksIfOpen,
    /// It speaks of the waiting list.
    AsksPosition,
    /// "Thursday instead of Wednesday"
    OtherDays,
    /// "Please add him as a contact"
    AddsContact,
    /// These four take in the day or the month that they are about.
    Until,
    Since,
    EndOf,
    BackOn,
    ThisWeek,
    NextWeek,
    WeekAfterNext,
    EndOfYear,

    // Of the office.
    ToPrint,
    /// What follows is to be passed on: "tell them that …"
    Quotes,
}

impl Wish {
    /// It wants to know something, however it is put.
    pub fn asks(self) -> bool {
        use Wish::*;
        matches!(self, WhatsOn | Booking | Cost | Distance | GettingThere | Meals | Weather)
    }

    /// Only the flow that listens for it has a use for it, whatever else the words resemble.
    pub(super) fn is_particular(self) -> bool {
        use Wish::*;
        self.asks()
            || matches!(
                self,
                Recall
                    | Gpx
                    | Excursion
                    | Lands
                    | Departs
                    | Busy
                    | Nap
                    | DayBegins
                    | DayEnds
                    | Ticket
                    | Rain
                    | AnotherBranch
                    | Pick
            )
    }

    /// It says all that is wanted, unlike "add", which needs a thing.
    pub(super) fn is_complete(self) -> bool {
        use Wish::*;
        self.is_particular()
            || matches!(
                self,
                Relaxed
                    | Packed
                    | Upscale
                    | Thrifty
                    | Flexible
                    | Direct
                    | OneWay
                    | RoundTrip
                    | Economy
                    | PremiumEconomy
                    | BusinessClass
                    | FirstClass
                    | Frail
                    | Mobility
                    | SmallChildren
                    | Children
            )
    }

    pub(super) fn is_idle(self) -> bool {
        matches!(self, Self::Courtesy | Self::Travelling | Self::Planning | Self::RunningErrands | Self::FillingIn)
    }
}
