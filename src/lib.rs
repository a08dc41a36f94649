//! Lotse: a Telegram and Matrix chatbot that takes playgroup registrations and plans trips.
//!
//! The product is the `lotse` command, so the library offers nothing but running it. `docs/architecture.md` is the map.

// The future of matrix-sdk's sync is too deep for the default.
#![recursion_limit = "256"]

mod channels;
mod cli;
mod documents;
mod engine;
mod flows;
mod form;
mod language;
mod message;
mod model;
mod office;
mod optimiser;
mod playgroup;
mod runtime;
mod services;
mod settings;
mod store;
#[cfg(test)]
mod testing;
mod travel;
mod understand;

pub use cli::run;
