//! Loopback servers that answer as a test tells them to.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub(super) const GOOD_HEADERS: &str = "Content-Type: application/json\r\nCache-Control: max-age=60\r\nETag: \"1\"\r\nAccess-Control-Allow-Origin: *\r\n";

pub(super) struct Server {
    pub(super) url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

impl Server {
    /// `answer` gets the path and the connection.
    pub(super) fn start(
        tls: Option<Arc<ServerConfig>>,
        answer: impl Fn(&str, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url =
            format!("http{}://{}", if tls.is_some() { "s" } else { "" }, listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<String>>>::default();
        let (log, answer) = (requests.clone(), Arc::new(answer));
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (log, answer, tls) = (log.clone(), answer.clone(), tls.clone());
                thread::spawn(move || {
                    let mut stream: Box<dyn Stream> = match tls {
                        Some(tls) => Box::new(StreamOwned::new(ServerConnection::new(tls).unwrap(), socket)),
                        None => Box::new(socket),
                    };
                    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
                    let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
                    log.lock().unwrap().push(head.clone());
                    answer(head.split(' ').nth(1).unwrap_or_default(), &mut stream)
                        .and_then(|()| stream.flush())
                });
            }
        });
        Self { url, requests }
    }

    pub(super) fn with(current: Vec<u8>, legacy: Vec<u8>) -> Self {
        Self::start(None, move |path, out| {
            out.write_all(if path.contains("/agent.json") { &legacy } else { &current })
        })
    }

    pub(super) fn always(response: Vec<u8>) -> Self {
        Self::with(response.clone(), response)
    }

    pub(super) fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

pub(super) fn response(status: u16, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let body = body.as_ref();
    [format!("HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body]
        .concat()
}

pub(super) fn ok(body: impl AsRef<[u8]>) -> Vec<u8> {
    response(200, GOOD_HEADERS, body)
}

pub(super) fn status(status: u16) -> Vec<u8> {
    response(status, "", "")
}

pub(super) fn redirect(to: &str) -> Vec<u8> {
    response(302, &format!("Location: {to}\r\n"), "")
}
