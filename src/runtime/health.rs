//! `/health` and Prometheus's `/metrics`: counts only, nothing about anyone.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use axum::{Router, extract::State, http::StatusCode, routing::get};

use super::handle::Handle;

pub async fn serve(address: SocketAddr, handle: Handle) -> Result<()> {
    let health = |State(handle): State<Handle>| async move {
        match handle.metrics.fault() {
            Some(fault) => (StatusCode::SERVICE_UNAVAILABLE, fault),
            None => (StatusCode::OK, "ok\n".into()),
        }
    };
    let metrics = |State(handle): State<Handle>| async move { handle.metrics.text() };
    let listener = tokio::net::TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; set another `health.listen`"))?;
    Ok(axum::serve(
        listener,
        Router::new().route("/health", get(health)).route("/metrics", get(metrics)).with_state(handle),
    )
    .await?)
}
