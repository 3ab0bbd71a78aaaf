//! `icecade play --web`, and a client that speaks to it as the page does.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use super::process::{PATIENCE, Process, eventually, icecade};

pub struct Server {
    pub process: Process,
    /// As the program printed it, such as `127.0.0.1:8040`.
    pub host: String,
}

impl Server {
    /// On a port of its own, so that no other test's page finds it.
    pub fn start(args: &[&str]) -> Self {
        Self::of(icecade(&[&["play", "--web-port", "0"], args].concat()))
    }

    pub fn of(mut command: Command) -> Self {
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut url)
            .unwrap();
        let host = url
            .trim()
            .strip_prefix("http://")
            .expect("no address")
            .trim_end_matches('/');
        Self {
            host: host.into(),
            process: Process(child),
        }
    }

    /// The next line of its standard error.
    pub fn remark(&mut self) -> String {
        let mut line = String::new();
        let errors = self.process.0.stderr.as_mut().unwrap();
        BufReader::with_capacity(1, errors)
            .read_line(&mut line)
            .unwrap();
        line
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    pub fn client(&self) -> Client {
        let mut request = format!("ws://{}/socket", self.host)
            .into_client_request()
            .unwrap();
        request
            .headers_mut()
            .insert("Origin", format!("http://{}", self.host).parse().unwrap());
        Client(tungstenite::client(request, self.connect()).unwrap().0)
    }
}

pub struct Client(pub WebSocket<TcpStream>);

impl Client {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// Answers beats, and reads views until one has `value` at the JSON pointer `field`.
    pub fn wait_for(&mut self, field: &str, value: Value) -> Value {
        eventually(&format!("{field} to be {value}"), || {
            let Message::Text(text) = self.0.read().unwrap() else {
                return None;
            };
            let view: Value = serde_json::from_str(&text).unwrap();
            if view == "beat" {
                self.send(view.clone());
            }
            (view.pointer(field) == Some(&value)).then_some(view)
        })
    }
}
