//! Tools. An open tool has state, so it keeps a worker to itself.

use surfboard_modelling::Document;
use surfboard_sdk::{
    Report, Result,
    board::Board,
    parameters::Arguments,
    tool::{Event, View},
};

use crate::{
    Host, Offer, Supervisor,
    worker::{Lease, Work},
};

pub struct ToolSession {
    host: Host,
    worker: Lease,
    offer: Offer,
    board: Board,
}

impl Host {
    /// Opens a tool on the document's board, with what the document has stored for it.
    pub fn open_tool(
        &self,
        offer: &Offer,
        document: &Document,
        arguments: &Arguments,
        job: &Supervisor,
    ) -> Result<(ToolSession, View)> {
        let stored = document.stored.get(&offer.entry.name).cloned();
        let work = Work::OpenTool { arguments: offer.complete(arguments)?, stored };
        let board = offer.board(document)?.clone();
        let mut session = ToolSession { host: self.clone(), worker: self.pool.lease()?, offer: offer.clone(), board };
        session.call(work, job).map(|view| (session, view))
    }
}

impl ToolSession {
    /// After any error but bad input the tool must be opened again.
    pub fn handle(&mut self, event: Event, job: &Supervisor) -> Result<View> {
        self.call(Work::ToolEvent(event), job)
    }

    pub fn report(&mut self, job: &Supervisor) -> Result<Report> {
        self.call(Work::ToolReport, job)
    }

    fn call<T: serde::de::DeserializeOwned>(&mut self, work: Work, job: &Supervisor) -> Result<T> {
        self.host.call(&mut self.worker, &self.offer, &self.board, work, job)
    }
}
