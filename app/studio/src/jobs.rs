//! Work in the background. The window never waits for it.

use std::{collections::BTreeMap, time::Duration};

use surfboard_host::{Budget, Supervisor, Task};
use surfboard_sdk::{Error, Result};

use crate::{Studio, look};

/// Work that takes longer shows its progress.
const NOTICEABLE: Duration = Duration::from_millis(200);

/// There is at most one job in each slot: a new one cancels the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Open,
    Save,
    Export,
    Edit,
    Layout,
    Color,
    Engine,
    Match,
    Refusal,
    Report,
    Tool,
    Plugins,
    Catalogue,
    Scene,
    FileDialog,
}

impl Slot {
    /// Whether a panel shows this slot's errors, beside their cause. The others appear over the viewport.
    fn has_panel(self) -> bool {
        matches!(self, Self::Engine | Self::Match | Self::Report | Self::Tool)
    }

    pub fn can_cancel(self) -> bool {
        !matches!(self, Self::Save | Self::Plugins | Self::Catalogue | Self::Scene | Self::FileDialog)
    }

    /// Whether a cancelled job has something to give: a partial result, or word that it has stopped.
    fn answers_cancel(self) -> bool {
        !matches!(self, Self::Open | Self::Edit)
    }
}

type Continuation = Box<dyn FnOnce(&mut Studio) + Send>;

pub struct Jobs {
    pub budget: Budget,
    running: BTreeMap<Slot, (String, Task<Continuation>)>,
    problems: BTreeMap<Slot, String>,
}

impl Jobs {
    pub fn new(budget: Budget) -> Self {
        Self { budget, running: BTreeMap::new(), problems: BTreeMap::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    pub fn is_running(&self, slot: Slot) -> bool {
        self.running.contains_key(&slot)
    }

    /// Why the slot's last job failed.
    pub fn problem(&self, slot: Slot) -> Option<&str> {
        self.problems.get(&slot).map(String::as_str)
    }

    /// Asks a job to stop with what it has.
    pub fn cancel(&mut self, slot: Slot) {
        match self.running.get(&slot) {
            Some((_, task)) if slot.answers_cancel() => task.supervisor().cancel(),
            _ => self.forget(slot),
        }
    }

    /// Stops a job, and drops its result and any error.
    pub fn forget(&mut self, slot: Slot) {
        self.running.remove(&slot);
        self.problems.remove(&slot);
    }

    /// Forgets all that concerns the open document. Files still get written.
    pub fn forget_document(&mut self) {
        self.running.retain(|slot, _| matches!(slot, Slot::Save | Slot::Export | Slot::Plugins));
        self.problems.clear();
    }

    /// The first job that has gone on long enough to be shown.
    pub fn noticeable(&self) -> Option<(Slot, &str, &Supervisor)> {
        let jobs = self.running.iter().map(|(&slot, (label, task))| (slot, label.as_str(), task.supervisor()));
        jobs.into_iter().find(|(_, _, job)| job.elapsed() > NOTICEABLE)
    }
}

impl Studio {
    /// Runs `work` on a thread, and then `finish` with its result at the start of a frame.
    pub(crate) fn spawn<T: Send + 'static>(
        &mut self,
        slot: Slot,
        label: &str,
        work: impl FnOnce(&Supervisor) -> Result<T> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let ctx = self.ctx.clone();
        let work = |job: &Supervisor| {
            work(job).map(|value| Box::new(|studio: &mut Self| finish(studio, value)) as Continuation)
        };
        let task = Task::spawn(self.jobs.budget, work, move || ctx.request_repaint());
        self.jobs.problems.remove(&slot);
        self.jobs.running.insert(slot, (label.into(), task));
    }

    pub(crate) fn collect_jobs(&mut self) {
        for slot in self.jobs.running.keys().copied().collect::<Vec<_>>() {
            self.await_job(slot, Duration::ZERO);
        }
    }

    /// Finishes the slot's job now, if it is done within `wait`.
    pub(crate) fn await_job(&mut self, slot: Slot, wait: Duration) {
        let Some(result) = self.jobs.running.get(&slot).and_then(|(_, task)| task.take(wait)) else { return };
        let was_cancelled = self.jobs.running.remove(&slot).is_some_and(|(_, task)| task.supervisor().is_cancelled());
        match result {
            Ok(finish) => finish(self),
            Err(Error::Stopped(_)) if was_cancelled && slot.has_panel() => {
                _ = self.jobs.problems.insert(slot, "Cancelled.".into())
            }
            Err(Error::Stopped(_)) if was_cancelled => {}
            Err(error) if slot.has_panel() => _ = self.jobs.problems.insert(slot, look::sentence(&error)),
            Err(error) => _ = self.or_complain::<()>(Err(error)),
        }
    }

    /// Progress needs a frame now and then. With no job running, nothing does.
    pub(crate) fn keep_jobs_in_view(&self) {
        if self.jobs.running.keys().any(|&slot| slot != Slot::FileDialog) {
            self.ctx.request_repaint_after(NOTICEABLE);
        }
    }
}
