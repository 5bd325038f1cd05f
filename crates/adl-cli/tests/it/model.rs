//! Servers on loopback that answer every request with the same words.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;

pub(crate) const ANSWER: &str = "High tide is at 14:05.";

/// The variables that send `adl` to a new model.
pub(crate) fn start() -> [(&'static str, String); 2] {
    let url = serve(serde_json::json!({"choices": [{"message": {"content": ANSWER}}]}).to_string());
    [("A2A_AGENT_CLIENT_BASE_URL", url), ("A2A_AGENT_CLIENT_API_KEY", "model-key".to_owned())]
}

pub(crate) fn serve(body: String) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let mut request = BufReader::new(stream.unwrap());
            let head = request.by_ref().lines().map(|line| line.unwrap().to_lowercase());
            let head: Vec<_> = head.take_while(|line| !line.is_empty()).collect();
            let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
            request.read_exact(&mut vec![0; length.unwrap_or(0)]).unwrap();
            write!(request.get_mut(), "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{body}").unwrap();
        }
    });
    url
}
