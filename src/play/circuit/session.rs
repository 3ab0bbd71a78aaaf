//! The loop between a front end and the worker.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::process::Process;
use super::request::Request;
use super::scene::{Scene, View};
use super::watch::{Build, Watcher};

/// The longest that the loop sleeps. A request wakes it at once.
const PACE: Duration = Duration::from_millis(1);
/// With no new scene, what has been printed is still shown this often.
const SHOW_EVERY: Duration = Duration::from_millis(100);

pub(super) trait FrontEnd {
    fn show(&mut self, view: &View) -> Result<()>;

    /// The requests that have come, as soon as there is one or `patience` is over.
    fn listen(&mut self, view: &View, patience: Duration) -> Result<Vec<Request>>;
}

pub(super) struct Session {
    program: PathBuf,
    worker: Process,
    watcher: Option<Watcher>,
    view: View,
    /// What the compiler said, if its last run failed.
    compile_error: Option<String>,
}

impl Session {
    /// Fails if the circuit cannot be played, unless a change of the source can mend that.
    pub(super) fn start(program: PathBuf, watcher: Option<Watcher>) -> Result<Self> {
        let worker = Process::start(&program)?;
        let picture = Arc::clone(&worker.heard().picture);
        let mut session = Self {
            program,
            worker,
            watcher,
            compile_error: None,
            view: View {
                scene: Scene::default(),
                picture,
                serial: String::new(),
                printed: String::new(),
                is_compiling: false,
                trouble: String::new(),
            },
        };
        while session.watcher.is_none() && session.worker.heard().scene.is_none() {
            if let Some(status) = session.worker.ending()? {
                return session.verdict(Some(status)).map(|()| session);
            }
            std::thread::sleep(PACE);
        }
        Ok(session)
    }

    /// Plays until the front end asks to quit, or `must_stop`.
    pub(super) fn run(
        &mut self,
        front_end: &mut dyn FrontEnd,
        must_stop: impl Fn() -> bool,
    ) -> Result<()> {
        let outcome = self.play(front_end, must_stop);
        let ending = self.worker.finish()?;
        outcome.and(self.verdict(ending))
    }

    fn play(&mut self, front_end: &mut dyn FrontEnd, must_stop: impl Fn() -> bool) -> Result<()> {
        let mut shown = Instant::now();
        while !must_stop() {
            self.follow_the_source()?;
            if self.worker.heard().scene.is_some() || shown.elapsed() >= SHOW_EVERY {
                let ending = self.worker.ending()?;
                if ending.is_some() && self.watcher.is_none() {
                    break;
                }
                self.update_the_view(ending);
                front_end.show(&self.view)?;
                shown = Instant::now();
            }
            for request in front_end.listen(&self.view, PACE)? {
                match request {
                    Request::Quit => return Ok(()),
                    // That would replace the recording.
                    Request::Restart if self.view.scene.is_recorded => {}
                    Request::Restart => self.restart()?,
                    _ => self.worker.ask(&request)?,
                }
            }
        }
        Ok(())
    }

    /// While the compiler is at work, the program's file may be missing, and a new one is about to start anyway.
    fn restart(&mut self) -> Result<()> {
        if !self.view.is_compiling {
            self.worker = Process::start(&self.program)?;
        }
        Ok(())
    }

    fn follow_the_source(&mut self) -> Result<()> {
        let Some(build) = self.watcher.as_ref().and_then(Watcher::news) else {
            return Ok(());
        };
        self.view.is_compiling = matches!(build, Build::Started);
        match build {
            Build::Started => {}
            Build::Failed(error) => self.compile_error = Some(error),
            Build::Done(program) => {
                (self.program, self.compile_error) = (program, None);
                self.restart()?;
            }
        }
        Ok(())
    }

    fn update_the_view(&mut self, ending: Option<ExitStatus>) {
        let (view, mut heard) = (&mut self.view, self.worker.heard());
        if let Some(scene) = heard.scene.take() {
            (view.scene, view.picture) = (scene, Arc::clone(&heard.picture));
        }
        (view.serial, view.printed) = (heard.serial.text(), heard.printed.text());
        let last_words = ending.map(|status| {
            view.scene = Scene::default();
            last_words(&std::mem::take(&mut view.printed), status)
        });
        view.trouble = (self.compile_error.clone().or(last_words)).unwrap_or_default();
    }

    /// With a watcher, the worker's failure has been shown already.
    fn verdict(&self, ending: Option<ExitStatus>) -> Result<()> {
        match ending.filter(|status| !status.success() && self.watcher.is_none()) {
            Some(status) => bail!(last_words(&self.worker.heard().printed.text(), status)),
            None => Ok(()),
        }
    }
}

/// Its error without what it printed before that, or else all that it printed.
fn last_words(printed: &str, status: ExitStatus) -> String {
    match format!("\n{printed}").rsplit_once("\nerror: ") {
        Some((_, error)) => error.trim_end().into(),
        None => format!("the circuit's program has ended ({status})\n{printed}")
            .trim_end()
            .into(),
    }
}
