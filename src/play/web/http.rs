//! As much HTTP as one page and one WebSocket need.
//!
//! Any web site can make a browser call 127.0.0.1. Checking `Host` stops one that points its own
//! name here, and checking `Origin` stops one that opens the socket from its own page.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tungstenite::handshake::derive_accept_key;

/// Room for the cookies of whatever else has run on localhost.
const LONGEST_HEAD: usize = 16 * 1024;
const MOST_HEADERS: usize = 64;
/// For the whole head, so that a trickle cannot keep a connection for ever.
const HEAD_TIMEOUT: Duration = Duration::from_secs(5);
const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

pub(super) enum Route {
    Page { host: String },
    Socket { key: String },
}

#[derive(Clone, Copy)]
pub(super) enum Refusal {
    Malformed,
    Foreign,
    NotFound,
    NotGet,
    TooLong,
    Crowded,
}

/// Reads a request's head. The outer error is the connection's, and the inner the request's.
pub(super) fn read_request(stream: &mut TcpStream) -> io::Result<Result<Route, Refusal>> {
    let deadline = Instant::now() + HEAD_TIMEOUT;
    let mut head = vec![0; LONGEST_HEAD];
    let mut filled = 0;
    while filled < head.len() {
        // A timeout of zero is an error, which suits a deadline that has passed.
        stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        match stream.read(&mut head[filled..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => filled += count,
        }
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head[..filled]) {
            Ok(httparse::Status::Complete(_)) => return Ok(route(&request)),
            Ok(httparse::Status::Partial) => {}
            Err(_) => return Ok(Err(Refusal::Malformed)),
        }
    }
    Ok(Err(Refusal::TooLong))
}

fn route(request: &httparse::Request) -> Result<Route, Refusal> {
    let header = |name: &str| {
        let found = request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name));
        found.and_then(|header| str::from_utf8(header.value).ok())
    };
    let host = header("Host")
        .filter(|host| is_loopback(host))
        .ok_or(Refusal::Foreign)?;
    let own_origin = format!("http://{host}");
    let origin = header("Origin");
    if origin.is_some_and(|origin| !origin.eq_ignore_ascii_case(&own_origin)) {
        return Err(Refusal::Foreign);
    }
    if request.method != Some("GET") {
        return Err(Refusal::NotGet);
    }
    match request.path.and_then(|path| path.split('?').next()) {
        Some("/") => Ok(Route::Page { host: host.into() }),
        Some("/socket") if origin.is_none() => Err(Refusal::Foreign),
        Some("/socket") => {
            let key = header("Sec-WebSocket-Key").ok_or(Refusal::Malformed)?;
            Ok(Route::Socket { key: key.into() })
        }
        _ => Err(Refusal::NotFound),
    }
}

/// Any port will do, since a tunnel may bring the page to another.
fn is_loopback(host: &str) -> bool {
    let with_port = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    LOOPBACK_NAMES
        .iter()
        .any(|loopback| name.eq_ignore_ascii_case(loopback))
}

pub(super) fn send_page(stream: &mut TcpStream, host: &str, page: &str) -> io::Result<()> {
    let headers = format!(
        "Content-Type: text/html; charset=utf-8\r\n\
         Content-Security-Policy: default-src 'none'; script-src 'unsafe-inline'; \
         style-src 'unsafe-inline'; img-src data:; connect-src 'self' ws://{host}; \
         frame-ancestors 'none'\r\n"
    );
    respond(stream, "200 OK", &headers, page)
}

pub(super) fn upgrade(stream: &mut TcpStream, key: &str) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Accept: {}\r\n\r\n",
        derive_accept_key(key.as_bytes())
    );
    stream.write_all(response.as_bytes())
}

pub(super) fn refuse(stream: &mut TcpStream, refusal: Refusal) -> io::Result<()> {
    let (status, advice) = match refusal {
        Refusal::Malformed => ("400 Bad Request", "That request is not understood."),
        Refusal::Foreign => ("403 Forbidden", "Open the address that icecade printed."),
        Refusal::NotFound => ("404 Not Found", "The game is at /."),
        Refusal::NotGet => ("405 Method Not Allowed", "Only GET is served."),
        Refusal::TooLong => (
            "431 Request Header Fields Too Large",
            "Clear this site's cookies.",
        ),
        Refusal::Crowded => (
            "503 Service Unavailable",
            "Too many pages are open: close some.",
        ),
    };
    respond(
        stream,
        status,
        "Content-Type: text/plain\r\nAllow: GET\r\n",
        advice,
    )
}

fn respond(stream: &mut TcpStream, status: &str, headers: &str, body: &str) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Length: {}\r\nCache-Control: no-store\r\n\
         X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(response.as_bytes())
}
