//! Headless Firefox, driven over WebDriver BiDi.

use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::browser::{Browser, Processes, connect};
use super::process::eventually;

/// With no names to look up, it calls nobody but the test's own server.
const PREFERENCES: &str =
    r#"user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);"#;
/// WebDriver's codes for these keys.
const ENTER: &str = "\u{E006}";
const ARROW_DOWN: &str = "\u{E015}";

pub struct Firefox {
    socket: WebSocket<TcpStream>,
    tab: Value,
    calls: u64,
    _processes: Processes,
    _profile: tempfile::TempDir,
}

impl Firefox {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        std::fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let program = ["firefox-esr", "firefox"]
            .into_iter()
            .find_map(|name| which::which(name).ok());
        let mut command = Command::new(program.expect("firefox is missing: run scripts/test"));
        command.args([
            "--headless",
            "--no-remote",
            "--remote-debugging-port=0",
            "--profile",
        ]);
        let processes = Processes::start(command.arg(profile.path()).env("HOME", profile.path()));

        let note: Value = eventually("Firefox to start", || {
            let note = std::fs::read(profile.path().join("WebDriverBiDiServer.json")).ok()?;
            serde_json::from_slice(&note).ok()
        });
        let mut browser = Self {
            socket: connect(&note["ws_port"].to_string(), "/session"),
            tab: Value::Null,
            calls: 0,
            _processes: processes,
            _profile: profile,
        };
        browser.call("session.new", json!({"capabilities": {}}));
        browser.call("session.subscribe", json!({"events": ["log.entryAdded"]}));
        browser.tab =
            browser.call("browsingContext.create", json!({"type": "tab"}))["context"].take();
        let size = json!({"context": browser.tab, "viewport": {"width": 1200, "height": 790}});
        browser.call("browsingContext.setViewport", size);
        browser
    }

    /// Fails if the page throws meanwhile.
    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let call = json!({"id": self.calls, "method": method, "params": params});
        self.socket.send(Message::text(call.to_string())).unwrap();
        loop {
            let message = self.socket.read().unwrap();
            let mut reply: Value = serde_json::from_slice(&message.into_data()).unwrap();
            let entry = &reply["params"];
            assert!(
                entry["type"] != "javascript" || entry["level"] != "error",
                "{reply}"
            );
            if reply["id"] == self.calls {
                assert!(reply["error"].is_null(), "{reply}");
                return reply["result"].take();
            }
        }
    }

    fn perform(&mut self, device: &str, actions: Value) {
        let source = json!({"type": device, "id": device, "actions": actions});
        self.call(
            "input.performActions",
            json!({"context": self.tab, "actions": [source]}),
        );
    }
}

impl Browser for Firefox {
    fn navigate(&mut self, url: &str) {
        let params = json!({"context": self.tab, "url": url, "wait": "complete"});
        self.call("browsingContext.navigate", params);
    }

    fn eval(&mut self, expression: &str) -> Value {
        let params = json!({
            "expression": format!("(async () => JSON.stringify(await ({expression})))()"),
            "target": {"context": self.tab},
            "awaitPromise": true,
        });
        let reply = self.call("script.evaluate", params);
        let text = reply["result"]["value"].as_str();
        text.map_or(Value::Null, |text| serde_json::from_str(text).unwrap())
    }

    fn key(&mut self, kind: &str, key: &str) {
        let value = match key {
            "Enter" => ENTER,
            "ArrowDown" => ARROW_DOWN,
            _ => key,
        };
        self.perform("key", json!([{"type": kind, "value": value}]));
    }

    fn click_at(&mut self, mut point: Value) {
        point["type"] = json!("pointerMove");
        let [down, up] =
            ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        self.perform("pointer", json!([point, down, up]));
    }
}
