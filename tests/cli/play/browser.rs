//! What the tests need of any browser.

use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;
use tungstenite::WebSocket;

use super::process::{PATIENCE, Process, eventually};

pub trait Browser {
    fn navigate(&mut self, url: &str);

    /// Gives `null` if the expression throws.
    fn eval(&mut self, expression: &str) -> Value;

    /// `kind` is `keyDown` or `keyUp`.
    fn key(&mut self, kind: &str, key: &str);

    /// `point` has an `x` and a `y`.
    fn click_at(&mut self, point: Value);

    /// Opens the front panel, or opens it anew, and waits for its first view.
    fn visit(&mut self, host: &str) {
        self.eval("window.isOld = true");
        self.navigate(&format!("http://{host}/"));
        self.wait_for("!window.isOld && document.querySelector('#notice').textContent === ''");
    }

    fn wait_for(&mut self, condition: &str) {
        eventually(condition, || {
            (self.eval(&format!("!!({condition})")) == true).then_some(())
        });
    }

    /// Waits until something matches the selector.
    fn find(&mut self, selector: &str) {
        self.wait_for(&format!("document.querySelector(`{selector}`)"));
    }

    fn wait_for_text(&mut self, selector: &str, text: &str) {
        self.wait_for(&format!(
            "document.querySelector(`{selector}`).textContent.includes(`{text}`)"
        ));
    }

    fn tap_key(&mut self, key: &str) {
        self.key("keyDown", key);
        self.key("keyUp", key);
    }

    fn click(&mut self, selector: &str) {
        let point = self.centre(selector);
        self.click_at(point);
    }

    fn centre(&mut self, selector: &str) -> Value {
        self.eval(&format!(
            "(box => ({{x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)}}))\
             (document.querySelector(`{selector}`).getBoundingClientRect())"
        ))
    }
}

/// A browser's processes, which all end with this: they would go on writing to the profile.
pub struct Processes(Process);

impl Processes {
    pub fn start(command: &mut Command) -> Self {
        command.stdout(Stdio::null()).stderr(Stdio::null());
        Self(Process(command.process_group(0).spawn().unwrap()))
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0.0), Signal::KILL);
    }
}

/// The socket on which a browser that was started here takes its orders.
pub fn connect(port: &str, path: &str) -> WebSocket<TcpStream> {
    let stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let url = format!("ws://127.0.0.1:{port}{path}");
    tungstenite::client(url, stream).unwrap().0
}
