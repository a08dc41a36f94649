//! Tests of the built binary, from outside. Every server in them is a stand-in on loopback.

mod command_line;
mod conversations;
mod hardship;
mod install;
mod messages;
mod model;
mod moving_in;
mod newcomer;
mod news;
mod office;
mod services;
mod stand_in;
mod structure;
#[cfg(feature = "telegram")]
mod telegram;
