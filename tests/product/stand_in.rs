//! An HTTP server on loopback that answers by a function, and remembers what it was asked.

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, StatusCode, Uri},
};
use serde_json::Value;

#[derive(Clone)]
pub struct Asked {
    /// With its query, in lower case.
    pub path: String,
    pub headers: HeaderMap,
    pub body: String,
}

impl Asked {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }
}

pub struct StandIn {
    pub url: String,
    asked: Arc<Mutex<Vec<Asked>>>,
    runtime: Option<tokio::runtime::Runtime>,
}

impl StandIn {
    /// The function may block. A 429 asks for a pause of one second.
    pub fn new(answer: impl Fn(&Asked) -> (u16, Value) + Send + Sync + 'static) -> Self {
        let (answer, asked) = (Arc::new(answer), Arc::new(Mutex::new(Vec::new())));
        let log = asked.clone();
        let handle = move |uri: Uri, headers: HeaderMap, body: Bytes| async move {
            let request = Asked {
                path: uri.to_string().to_lowercase(),
                headers,
                body: String::from_utf8_lossy(&body).into_owned(),
            };
            log.lock().unwrap().push(request.clone());
            let (status, body) = tokio::task::spawn_blocking(move || answer(&request)).await.unwrap();
            let pause = (status == 429).then_some([("retry-after", "1")]);
            (StatusCode::from_u16(status).unwrap(), pause, body.to_string())
        };
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(axum::serve(listener, Router::new().fallback(handle)).into_future());
        Self { url, asked, runtime: Some(runtime) }
    }

    pub fn asked(&self, part_of_path: &str) -> Vec<Asked> {
        self.asked.lock().unwrap().iter().filter(|asked| asked.path.contains(part_of_path)).cloned().collect()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(tokio::runtime::Runtime::shutdown_background);
    }
}
