//! What `lotse check` finds out, with plain requests, since the daemon may be using the keys.

use anyhow::Result;
use serde_json::json;

use super::{Account, login::Expired, rooms::MOST_UPGRADES};
use crate::message::Address;

#[derive(PartialEq)]
pub enum Standing {
    Member,
    Outside,
    /// The room has been replaced by one that the bot is not in.
    LeftBehind,
}

impl Account {
    /// It leaves no new device behind.
    pub async fn check(&self, rooms: &[&Address]) -> Result<Vec<Standing>> {
        if let Some(login) = self.stored_login()? {
            match self.standings(rooms, &login.access_token).await {
                Err(error) if error.is::<Expired>() && self.password.is_some() => {}
                Err(error) if error.is::<Expired>() => {
                    return self.standings(rooms, &self.log_in(Some(&login.device_id)).await?.access_token).await;
                }
                standings => return standings,
            }
        }
        let login = self.log_in(None).await?;
        let standings = self.standings(rooms, &login.access_token).await;
        if self.access_token.is_none() {
            self.ask("logout", Some(&login.access_token), Some(json!({}))).await?;
        }
        standings
    }

    async fn standings(&self, rooms: &[&Address], token: &str) -> Result<Vec<Standing>> {
        let (joined, mut standings) = (self.ask("joined_rooms", Some(token), None).await?, Vec::new());
        for room in rooms {
            let mut id = room.chat.clone();
            for _ in 0..MOST_UPGRADES {
                let path = format!("rooms/{}/state/m.room.tombstone", id.replace(['/', '?', '#'], ""));
                let tombstone = self.ask(&path, Some(token), None).await.unwrap_or_default();
                let Some(new) = tombstone["replacement_room"].as_str() else { break };
                id = new.to_owned();
            }
            let is_member = joined["joined_rooms"].as_array().is_some_and(|joined| joined.contains(&json!(id)));
            standings.push(match is_member {
                true => Standing::Member,
                false if id == room.chat => Standing::Outside,
                false => Standing::LeftBehind,
            });
        }
        Ok(standings)
    }
}
