//! A family: its contacts, which hold for all of its children, and the chat users who belong to it.

use std::fmt;

use chrono::{DateTime, Utc};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    language::contact::{Email, Phone, PostalCode},
    message::{Address, UserId},
};

/// The number of its first registration, which says nothing of anybody.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FamilyId(pub String);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Family {
    pub id: FamilyId,
    pub contacts: Contacts,
    /// None for a family that phoned or came from a spreadsheet, until it joins.
    pub members: Vec<Member>,
    #[serde(default)]
    pub invitations: Vec<Invitation>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub user: UserId,
    pub chat: Address,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invitation {
    /// Of the code, so that no backup holds one that works.
    pub digest: String,
    pub expires: DateTime<Utc>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contacts {
    pub parent: Parent,
    pub second: Option<Guardian>,
    pub emergency: Option<Emergency>,
}

/// A spreadsheet may lack all but the name and one way to reach them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parent {
    pub full_name: String,
    pub street_address: Option<String>,
    pub postal_code: Option<PostalCode>,
    pub city: Option<String>,
    pub phone: Option<Phone>,
    pub email: Option<Email>,
}

/// The other parent, or with no name a second number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Guardian {
    pub full_name: Option<String>,
    pub phone: Option<Phone>,
    pub email: Option<Email>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Emergency {
    pub full_name: String,
    pub phone: Phone,
}

impl Family {
    pub fn new(id: FamilyId, contacts: Contacts, member: Option<Member>) -> Self {
        Self { id, contacts, members: member.into_iter().collect(), invitations: Vec::new() }
    }

    pub fn has(&self, user: &UserId) -> bool {
        self.members.iter().any(|member| member.user == *user)
    }
}

impl Contacts {
    pub fn mailboxes(&self) -> impl Iterator<Item = &Email> {
        self.parent.email.iter().chain(self.second.iter().filter_map(|second| second.email.as_ref())).dedup()
    }

    /// All that a registration in the chat would have asked for.
    pub fn are_complete(&self) -> bool {
        let Parent { street_address, postal_code, city, phone, .. } = &self.parent;
        street_address.is_some()
            && postal_code.is_some()
            && city.is_some()
            && phone.is_some()
            && self.emergency.is_some()
    }
}

impl Parent {
    pub fn address(&self) -> Option<String> {
        let town = self.postal_code.iter().map(PostalCode::as_str).chain(self.city.as_deref()).join(" ");
        let address = self.street_address.iter().chain([&town]).filter(|part| !part.is_empty()).join(", ");
        (!address.is_empty()).then_some(address)
    }

    /// The phone number, or else the mail address.
    pub fn reach(&self) -> String {
        let email = self.email.as_ref().map(|email| email.as_str().to_owned());
        self.phone.as_ref().map(Phone::spaced).or(email).unwrap_or_default()
    }
}

impl fmt::Display for Guardian {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let email = self.email.as_ref().map(|email| email.as_str().to_owned());
        let parts = [self.full_name.clone(), self.phone.as_ref().map(Phone::spaced), email];
        f.write_str(&parts.into_iter().flatten().join(", "))
    }
}

impl fmt::Display for Emergency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.full_name, self.phone.spaced())
    }
}
