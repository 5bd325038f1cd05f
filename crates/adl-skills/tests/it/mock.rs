//! A loopback server with canned answers.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Default)]
struct State {
    answers: HashMap<String, String>,
    requests: Vec<String>,
}

pub(crate) struct Mock {
    pub(crate) url: String,
    state: Arc<Mutex<State>>,
}

impl Mock {
    pub(crate) fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { url: format!("http://{}", listener.local_addr().unwrap()), state: Arc::default() };
        let state = Arc::clone(&mock.state);
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
                let mut state = state.lock().unwrap();
                let known = state.answers.get(head.split(' ').nth(1).unwrap_or_default()).cloned();
                state.requests.push(head);
                // A client may hang up on an answer that is too large.
                let _ = stream.write_all(known.unwrap_or_else(|| answer("404 Not Found", "")).as_bytes());
            }
        });
        mock
    }

    pub(crate) fn serve(&self, path: &str, body: &str) {
        self.state.lock().unwrap().answers.insert(path.into(), answer("200 OK", body));
    }

    pub(crate) fn redirect(&self, path: &str, to: &str) {
        self.state
            .lock()
            .unwrap()
            .answers
            .insert(path.into(), answer(&format!("302 Found\r\nlocation: {to}"), ""));
    }

    /// The heads of the requests since the last call.
    pub(crate) fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn answer(head: &str, body: &str) -> String {
    format!("HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())
}
