//! The host's end of a worker, and the pool of idle ones.

use std::{
    io::BufReader,
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;
use surfboard_sdk::{Error, Monitor, Result, board::Draft};

use super::protocol::{FromWorker, Request, ToWorker, receive, send};
use crate::Supervisor;

/// How long a job has to stop by itself before its worker is killed.
const GRACE: Duration = Duration::from_secs(1);
/// How often a waiting call looks whether its job should stop.
const POLL: Duration = Duration::from_millis(10);
const MOST_IDLE: usize = 4;

pub struct Pool {
    binary: PathBuf,
    idle: Mutex<Vec<Worker>>,
}

impl Pool {
    pub fn new(binary: PathBuf) -> Self {
        Self { binary, idle: Mutex::default() }
    }

    /// The worker that was used last, whose board is likeliest to be the right one, or else a new one.
    pub fn lease(self: &Arc<Self>) -> Result<Lease> {
        let mut idle = self.idle.lock().expect("nothing panics while it holds the lock");
        idle.retain_mut(|worker| matches!(worker.child.try_wait(), Ok(None)));
        let worker = idle.pop().map_or_else(|| Worker::spawn(&self.binary), Ok)?;
        Ok(Lease { pool: self.clone(), worker: Some(worker) })
    }
}

/// A worker in use. It goes back to the pool when this is dropped, unless it has died.
pub struct Lease {
    pool: Arc<Pool>,
    worker: Option<Worker>,
}

impl Lease {
    /// Sends requests without waiting. Each needs a call of [`Self::answer`], for as long as the worker lives.
    pub fn post(&mut self, requests: &[Request], board: Option<&Draft>) -> Result<()> {
        if let Some(worker) = &mut self.worker {
            worker.post(serde_json::to_string(requests)?, board);
        }
        Ok(())
    }

    pub fn is_alive(&self) -> bool {
        self.worker.is_some()
    }

    /// With `patience`, a worker that takes longer than that is killed as hanging.
    pub fn answer<T: DeserializeOwned>(&mut self, job: &Supervisor, patience: Option<Duration>) -> Result<T> {
        let mut worker = self.worker.take().ok_or_else(|| Error::Failed("its process has ended".into()))?;
        let answer = worker.wait(job, patience)?;
        // After a panic nothing in the process can be trusted.
        self.worker = (!matches!(answer, Err(Error::Failed(_)))).then_some(worker);
        match (answer, job.reason_to_stop()) {
            (Err(Error::Stopped(_)), Some(reason)) => Err(Error::Stopped(reason)),
            (answer, _) => Ok(serde_json::from_str(&answer?)?),
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut idle = self.pool.idle.lock().expect("nothing panics while it holds the lock");
        idle.extend(self.worker.take());
        if idle.len() > MOST_IDLE {
            idle.remove(0);
        }
    }
}

struct Worker {
    child: Child,
    input: ChildStdin,
    output: Receiver<FromWorker>,
    /// The board that it has.
    board: Option<Draft>,
}

impl Worker {
    fn spawn(binary: &Path) -> Result<Self> {
        let spawned = Command::new(binary).arg(super::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            spawned.map_err(|error| Error::Failed(format!("cannot start {}: {error}", binary.display())))?;
        let (input, pipe) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut pipe = BufReader::new(pipe);
            while receive(&mut pipe).is_ok_and(|message| sender.send(message).is_ok()) {}
        });
        Ok(Self { child, input, output, board: None })
    }

    fn post(&mut self, requests: String, board: Option<&Draft>) {
        if let Some(board) = board.filter(|board| !self.board.as_ref().is_some_and(|held| held.is_clone_of(board))) {
            self.send(&ToWorker::Board(board.clone()));
            self.board = Some(board.clone());
        }
        self.send(&ToWorker::Requests(requests));
    }

    /// A pipe breaks only when the worker has died, which [`Self::wait`] finds out and explains.
    fn send(&mut self, message: &ToWorker) {
        let _ = send(&mut self.input, message);
    }

    /// The worker's answer, or why it is no longer fit to give any.
    fn wait(&mut self, job: &Supervisor, patience: Option<Duration>) -> Result<Result<String>> {
        let (started, mut asked_to_stop) = (Instant::now(), None);
        loop {
            match self.output.recv_timeout(POLL) {
                Ok(FromWorker::Done(answer)) => return Ok(answer),
                Ok(FromWorker::GivingUp(error)) => return Err(error),
                Ok(FromWorker::Progress(progress)) => job.progress(progress.fraction, &progress.stage),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let _ = self.child.kill();
                    let end = self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
                    return Err(Error::Failed(format!("it crashed ({end})")));
                }
            }
            if let Some(patience) = patience.filter(|&patience| started.elapsed() > patience) {
                return Err(Error::Failed(format!("it hangs: no answer in {:.0} s", patience.as_secs_f64())));
            }
            match (job.reason_to_stop(), asked_to_stop) {
                (Some(_), None) => {
                    self.send(&ToWorker::Stop);
                    asked_to_stop = Some(Instant::now());
                }
                (Some(reason), Some(asked)) if asked.elapsed() > GRACE => {
                    return Err(Error::Stopped(format!("{reason}, and it did not stop when asked")));
                }
                _ => {}
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
