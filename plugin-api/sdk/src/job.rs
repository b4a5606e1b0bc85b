use crate::{Error, Result, Rng};

/// Whoever waits for a job: it hears of progress, and says when to stop.
pub trait Monitor: Sync {
    fn progress(&self, fraction: Option<f64>, stage: &str);
    fn should_stop(&self) -> bool;
}

/// What some work may use, and its line to the user.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The only source of chance: the same seed must give the same result.
    pub seed: u64,
    /// The threads that the work may keep busy.
    pub threads: usize,
    /// The bytes that it may take.
    pub memory: u64,
    pub monitor: &'a dyn Monitor,
}

impl Job<'_> {
    /// Says what is being done and, if known, how much of it from 0 to 1.
    pub fn progress(&self, fraction: impl Into<Option<f64>>, stage: &str) {
        self.monitor.progress(fraction.into(), stage);
    }

    /// Whether the job was cancelled or is out of time. Ask often: the host ends a job that does not stop.
    pub fn should_stop(&self) -> bool {
        self.monitor.should_stop()
    }

    /// [`Self::should_stop`], for use with `?`.
    pub fn check(&self) -> Result<()> {
        if self.should_stop() { Err(Error::Stopped("stopped before there was a result".into())) } else { Ok(()) }
    }

    pub fn rng(&self) -> Rng {
        Rng::with_seed(self.seed)
    }
}

impl Default for Job<'static> {
    /// A job on one thread that nobody watches or stops.
    fn default() -> Self {
        struct Nobody;
        impl Monitor for Nobody {
            fn progress(&self, _: Option<f64>, _: &str) {}
            fn should_stop(&self) -> bool {
                false
            }
        }
        Self { seed: 0, threads: 1, memory: u64::MAX, monitor: &Nobody }
    }
}
