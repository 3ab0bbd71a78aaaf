//! Headless Chromium, driven over the DevTools protocol.

use std::net::TcpStream;
use std::process::Command;

use rustix::process::geteuid;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::browser::{Browser, Processes, connect};
use super::process::eventually;

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--remote-debugging-port=0",
];

pub struct Chromium {
    socket: WebSocket<TcpStream>,
    session: Option<Value>,
    calls: u64,
    _processes: Processes,
    _profile: tempfile::TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let names = ["chromium", "chromium-browser", "google-chrome"];
        let program = names.into_iter().find_map(|name| which::which(name).ok());
        let mut command = Command::new(program.expect("chromium is missing: run scripts/test"));
        command
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()));
        if geteuid().is_root() {
            command.arg("--no-sandbox");
        }
        let processes = Processes::start(&mut command);

        let (port, path) = eventually("Chromium to start", || {
            let note = std::fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?;
            note.split_once('\n')
                .map(|(port, path)| (port.to_owned(), path.to_owned()))
        });
        let mut browser = Self {
            socket: connect(&port, &path),
            session: None,
            calls: 0,
            _processes: processes,
            _profile: profile,
        };
        browser.open_tab();
        browser
    }

    /// All that follows happens in the new tab. Gives the one before.
    pub fn open_tab(&mut self) -> Option<Value> {
        let before = self.session.take();
        let target = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": target["targetId"], "flatten": true});
        self.session = Some(self.call("Target.attachToTarget", tab)["sessionId"].take());
        self.call("Runtime.enable", json!({}));
        self.set_screen(1200, 790, false);
        before
    }

    /// Gives the tab that it leaves.
    pub fn return_to(&mut self, tab: Option<Value>) -> Option<Value> {
        std::mem::replace(&mut self.session, tab)
    }

    /// Fails if the page throws meanwhile.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        self.socket.send(Message::text(call.to_string())).unwrap();
        loop {
            let message = self.socket.read().unwrap();
            let mut reply: Value = serde_json::from_slice(&message.into_data()).unwrap();
            assert_ne!(reply["method"], "Runtime.exceptionThrown", "{reply}");
            if reply["id"] == self.calls {
                // A page that is being replaced cannot answer, and the caller asks again.
                assert!(
                    reply["error"].is_null() || method == "Runtime.evaluate",
                    "{reply}"
                );
                return reply["result"].take();
            }
        }
    }

    pub fn set_screen(&mut self, width: u32, height: u32, is_phone: bool) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": is_phone}),
        );
    }

    /// Puts a finger on each of these, or with none lifts every finger.
    pub fn touch(&mut self, selectors: &[&str]) {
        let mut points = Vec::from_iter(selectors.iter().map(|selector| self.centre(selector)));
        points
            .iter_mut()
            .enumerate()
            .for_each(|(id, point)| point["id"] = json!(id));
        let kind = if points.is_empty() {
            "touchEnd"
        } else {
            "touchStart"
        };
        self.call(
            "Input.dispatchTouchEvent",
            json!({"type": kind, "touchPoints": points}),
        );
    }

    /// Saves the window as a PNG file in Cargo's folder for tests' files.
    pub fn screenshot(&mut self, name: &str) {
        let shot = self.call("Page.captureScreenshot", json!({}));
        let png = data_encoding::BASE64
            .decode(shot["data"].as_str().unwrap().as_bytes())
            .unwrap();
        std::fs::write(format!("{}/{name}", env!("CARGO_TARGET_TMPDIR")), png).unwrap();
    }
}

impl Browser for Chromium {
    fn navigate(&mut self, url: &str) {
        self.call("Page.navigate", json!({"url": url}));
    }

    fn eval(&mut self, expression: &str) -> Value {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    fn key(&mut self, kind: &str, key: &str) {
        let text = if key == "Enter" { "\r" } else { "" };
        let event = json!({"type": kind, "key": key, "code": key, "text": text});
        self.call("Input.dispatchKeyEvent", event);
    }

    fn click_at(&mut self, mut event: Value) {
        (event["button"], event["clickCount"]) = (json!("left"), json!(1));
        for kind in ["mousePressed", "mouseReleased"] {
            event["type"] = json!(kind);
            self.call("Input.dispatchMouseEvent", event.clone());
        }
    }
}
