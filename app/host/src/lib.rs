//! Finds plugins and runs them, and keeps a document's history.
//!
//! No plugin code ever runs in the process that holds the user's work. A [`Host`] sends each call to a worker, a child
//! process of the same binary ([`worker`]), which loads the library. A plugin that crashes or hangs costs one worker.

mod history;
mod job;
mod loader;
mod play;
mod registry;
mod tools;
pub mod worker;

use std::{path::PathBuf, sync::Arc, time::Duration};

pub use history::History;
pub use job::{Budget, Progress, Supervisor, Task};
pub use play::{Choice, Situation};
pub use registry::{Offer, Plugin, Registry, Skipped, Source, Stock};
use serde::de::DeserializeOwned;
use surfboard_modelling::Document;
use surfboard_sdk::{
    Report, Result, bad_input,
    board::Board,
    game::analyses,
    manifest::Kind,
    parameters::{Arguments, complete},
};
pub use tools::ToolSession;
use worker::{Lease, Pool, Request, Work};

pub struct Config {
    /// The `surfboard` binary. It runs the workers, and the stock plugins lie near it.
    pub binary: PathBuf,
    pub stock: &'static [Stock],
    /// Every library in these is loaded.
    pub plugin_dirs: Vec<PathBuf>,
    /// How long a call that should be instant may take on a small board, before its plugin is taken to hang.
    pub patience: Duration,
}

impl Config {
    pub fn new(binary: PathBuf, stock: &'static [Stock], plugin_dirs: Vec<PathBuf>) -> Self {
        Self { binary, stock, plugin_dirs, patience: Duration::from_secs(10) }
    }
}

/// The way to all plugins. Its calls block until the worker answers; any number of threads may make them at once.
#[derive(Clone)]
pub struct Host {
    config: Arc<Config>,
    pool: Arc<Pool>,
}

impl Host {
    pub fn new(config: Config) -> Self {
        Self { pool: Arc::new(Pool::new(config.binary.clone())), config: config.into() }
    }

    /// Runs an analysis, or gives a tool's report on the document.
    pub fn report(
        &self,
        offer: &Offer,
        document: &Document,
        arguments: &Arguments,
        job: &Supervisor,
    ) -> Result<Report> {
        match offer.entry.kind {
            Kind::Tool => self.open_tool(offer, document, arguments, job)?.0.report(job),
            Kind::Analysis => {
                let work = Work::Analyse { arguments: offer.complete(arguments)? };
                self.call(&mut self.pool.lease()?, offer, offer.board(document)?, work, job)
            }
            _ => {
                let (name, search) = (&offer.entry.name, analyses::SEARCH.name);
                Err(bad_input!(
                    "{name} is a game; try `surfboard play {name} BOARD` or `surfboard run {search} BOARD game={name}`"
                ))
            }
        }
    }

    fn call<T: DeserializeOwned>(
        &self,
        worker: &mut Lease,
        offer: &Offer,
        board: &Board,
        work: Work,
        job: &Supervisor,
    ) -> Result<T> {
        // A million elements earn a quick call as much time again.
        let size = 1.0 + (board.edge_count() + board.side_count()) as f64 / 1e6;
        let patience = work.is_quick().then(|| self.config.patience.mul_f64(size));
        let request =
            Request { source: offer.source.clone(), entry: offer.entry.name.clone(), budget: job.budget, work };
        worker.post(&[request], Some(board))?;
        worker.answer(job, patience).map_err(|error| offer.blame(error))
    }
}

impl Offer {
    /// The document's board, if it meets the entry's needs.
    fn board<'a>(&self, document: &'a Document) -> Result<&'a Board> {
        document.shape.board_for(&self.entry.name, self.entry.needs)
    }

    /// The arguments, checked against the entry's parameters and with their defaults.
    pub fn complete(&self, arguments: &Arguments) -> Result<Arguments> {
        complete(&self.entry.parameters, arguments).map_err(|error| error.within(&self.entry.name))
    }
}
