//! The browser front end.

mod messages;
mod monitor;

use std::net::TcpListener;
use std::time::Duration;

use anyhow::Result;

use super::request::Request;
use super::session::FrontEnd;
use super::view::View;
use crate::play::web::{Page, Server};
use crate::rtl::design::Design;
use monitor::Monitor;

const PAGE: Page = Page {
    html: include_str!("../../web/page/game/index.html"),
    styles: concat!(
        include_str!("../../web/page/game/panel.css"),
        include_str!("../../web/page/game/layouts.css"),
    ),
    scripts: concat!(
        include_str!("../../web/page/game/display.js"),
        include_str!("../../web/page/game/speaker.js"),
        include_str!("../../web/page/game/controls.js"),
        include_str!("../../web/page/game/gamepads.js"),
        include_str!("../../web/page/game/main.js"),
    ),
};

pub(super) struct Web<'a> {
    games: Vec<&'static str>,
    monitor: Monitor<'a>,
    server: Server<Request>,
}

impl<'a> Web<'a> {
    pub(super) fn serve(listener: TcpListener, designs: &'a [Design]) -> Result<Self> {
        Ok(Self {
            games: designs.iter().map(Design::name).collect(),
            monitor: Monitor::new(designs),
            server: Server::start(listener, &PAGE)?,
        })
    }
}

impl FrontEnd for Web<'_> {
    fn show(&mut self, view: &View, changed: bool) -> Result<()> {
        if changed {
            let screen = self.monitor.show(view);
            let description = messages::describe(view, &self.games, &screen.note);
            self.server.publish(description, &screen.picture);
        }
        Ok(())
    }

    fn listen(&mut self, patience: Duration) -> Result<Vec<Request>> {
        Ok(self.server.listen(patience))
    }
}
