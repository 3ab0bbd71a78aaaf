//! The browser front end.

use std::net::TcpListener;
use std::time::Duration;

use anyhow::Result;

use super::request::Request;
use super::scene::View;
use super::session::FrontEnd;
use crate::play::web::{Ask, Page, Server};

const PAGE: Page = Page {
    html: include_str!("../web/page/circuit/index.html"),
    styles: include_str!("../web/page/circuit/board.css"),
    scripts: concat!(
        include_str!("../web/page/circuit/view.js"),
        include_str!("../web/page/circuit/buzzer.js"),
        include_str!("../web/page/circuit/hands.js"),
        include_str!("../web/page/circuit/main.js"),
    ),
};

pub(super) fn serve(listener: TcpListener) -> Result<Server<Request>> {
    Server::start(listener, &PAGE)
}

impl Ask for Request {
    fn understand(text: &str) -> Result<Self> {
        Ok(serde_json::from_str(text)?)
    }

    fn release(&self) -> Option<Self> {
        match *self {
            Self::Hold(input) | Self::Release(input) => Some(Self::Release(input)),
            _ => None,
        }
    }
}

impl FrontEnd for Server<Request> {
    fn show(&mut self, view: &View) -> Result<()> {
        self.publish(serde_json::to_string(view)?, &view.picture);
        Ok(())
    }

    fn listen(&mut self, _: &View, patience: Duration) -> Result<Vec<Request>> {
        Ok(Server::listen(self, patience))
    }
}
