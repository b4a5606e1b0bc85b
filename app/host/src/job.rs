//! Budgets, progress and cancelling, for work in this process and in workers alike.

use std::{
    panic::AssertUnwindSafe,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use surfboard_sdk::{Error, Job, Monitor, Result};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Budget {
    pub seed: u64,
    pub threads: usize,
    /// In bytes.
    pub memory: u64,
    pub time: Option<Duration>,
}

impl Default for Budget {
    /// All the cores, three quarters of the memory, and any time.
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { seed: 1, threads, memory: installed_memory() / 4 * 3, time: None }
    }
}

#[cfg(target_os = "linux")]
fn installed_memory() -> u64 {
    let system = rustix::system::sysinfo();
    system.totalram.saturating_mul(system.mem_unit.into()) as _
}

#[cfg(not(target_os = "linux"))]
fn installed_memory() -> u64 {
    16 << 30
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub fraction: Option<f64>,
    pub stage: String,
}

/// Watches over one job: it holds the budget, hears of progress, and can cancel.
pub struct Supervisor {
    pub budget: Budget,
    started: Instant,
    is_cancelled: AtomicBool,
    progress: Mutex<Progress>,
}

impl Supervisor {
    /// The job's time counts from now.
    pub fn new(budget: Budget) -> Self {
        Self { budget, started: Instant::now(), is_cancelled: false.into(), progress: Mutex::default() }
    }

    /// The job as work in this process sees it.
    pub fn job(&self) -> Job<'_> {
        Job { seed: self.budget.seed, threads: self.budget.threads, memory: self.budget.memory, monitor: self }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn latest_progress(&self) -> Progress {
        self.progress.lock().expect("nothing panics while it holds the lock").clone()
    }

    /// Why the job should stop, if it should.
    pub fn reason_to_stop(&self) -> Option<String> {
        let ran_out = self.budget.time.filter(|&time| self.elapsed() >= time);
        let ran_out = ran_out.map(|time| format!("the time budget of {} s ran out", time.as_secs_f64()));
        self.is_cancelled().then(|| "it was cancelled".into()).or(ran_out)
    }
}

impl Monitor for Supervisor {
    fn progress(&self, fraction: Option<f64>, stage: &str) {
        *self.progress.lock().expect("nothing panics while it holds the lock") =
            Progress { fraction, stage: stage.into() };
    }

    fn should_stop(&self) -> bool {
        self.reason_to_stop().is_some()
    }
}

/// A job on a thread of its own. Dropping it cancels the job.
pub struct Task<T> {
    supervisor: Arc<Supervisor>,
    result: mpsc::Receiver<Result<T>>,
}

impl<T: Send + 'static> Task<T> {
    /// `on_done` is called once the result can be taken. A panic in `work` becomes an error.
    pub fn spawn(
        budget: Budget,
        work: impl FnOnce(&Supervisor) -> Result<T> + Send + 'static,
        on_done: impl FnOnce() + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let task = Self { supervisor: Arc::new(Supervisor::new(budget)), result };
        let supervisor = task.supervisor.clone();
        std::thread::spawn(move || {
            let result = std::panic::catch_unwind(AssertUnwindSafe(|| work(&supervisor)));
            // Nobody listens to a task that was dropped.
            let _ = sender.send(result.unwrap_or_else(|panic| Err(Error::from_panic(panic))));
            on_done();
        });
        task
    }

    /// The result, if it comes within `wait`. It can be taken once.
    pub fn take(&self, wait: Duration) -> Option<Result<T>> {
        self.result.recv_timeout(wait).ok()
    }
}

impl<T> Task<T> {
    pub fn supervisor(&self) -> &Supervisor {
        &self.supervisor
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.supervisor.cancel();
    }
}
