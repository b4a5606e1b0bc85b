//! The child's end: it listens, keeps jobs to their memory budgets, and passes requests to the [`Desk`].

use std::{
    io::{self, BufReader, Write},
    panic::AssertUnwindSafe,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::{Duration, Instant},
};

use surfboard_sdk::{Error, Job, Monitor};

use super::{
    desk::Desk,
    protocol::{FromWorker, Request, ToWorker, Work, receive, send},
};
use crate::{Budget, Progress, Stock};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(40);
const MEMORY_INTERVAL: Duration = Duration::from_millis(5);

/// The line to the host.
struct Line {
    output: Mutex<Box<dyn Write + Send>>,
    should_stop: AtomicBool,
    last_progress: Mutex<Instant>,
}

/// Serves the host on standard input and output, and exits when the host has gone.
pub fn serve(stock: &'static [Stock]) -> ! {
    let output = private_output().expect("the host has given us a pipe");
    let line = Line { output: output.into(), should_stop: false.into(), last_progress: Instant::now().into() };
    let line: &Line = Box::leak(line.into());
    let ((messages, inbox), (budgets, budget_inbox)) = (mpsc::channel(), mpsc::channel());
    std::thread::spawn(move || line.listen(&messages));
    std::thread::spawn(move || line.watch_memory(&budget_inbox));

    let mut desk = Desk::new(stock);
    loop {
        match inbox.recv().expect("the listener ends the process") {
            ToWorker::Board(draft) => desk.set_board(draft),
            ToWorker::Requests(text) => {
                for request in serde_json::from_str::<Vec<Request>>(&text).expect("the host is the same binary") {
                    let Budget { seed, threads, memory, .. } = request.budget;
                    // Waking the watcher would double the cost of listing the plugins.
                    let watcher = (!matches!(request.work, Work::Describe)).then_some(&budgets);
                    watcher.inspect(|watcher| _ = watcher.send(Some(memory)));
                    let job = Job { seed, threads, memory, monitor: line };
                    let answer = std::panic::catch_unwind(AssertUnwindSafe(|| desk.answer(request, job)));
                    watcher.inspect(|watcher| _ = watcher.send(None));
                    line.send(&FromWorker::Done(answer.unwrap_or_else(|panic| Err(Error::from_panic(panic)))));
                }
            }
            ToWorker::Stop => {}
        }
    }
}

/// Takes standard output for the protocol. What a plugin prints goes to standard error instead.
#[cfg(unix)]
fn private_output() -> io::Result<Box<dyn Write + Send>> {
    use std::os::fd::AsFd;
    let pipe = io::stdout().as_fd().try_clone_to_owned()?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(Box::new(std::fs::File::from(pipe)))
}

#[cfg(not(unix))]
fn private_output() -> io::Result<Box<dyn Write + Send>> {
    Ok(Box::new(io::stdout()))
}

impl Line {
    /// If this fails the host has gone, and the listener ends the process.
    fn send(&self, message: &FromWorker) {
        let _ = send(&mut *self.output.lock().expect("nothing panics while it holds the lock"), message);
    }

    fn listen(&self, messages: &Sender<ToWorker>) {
        let mut input = BufReader::new(io::stdin());
        while let Ok(message) = receive(&mut input) {
            self.should_stop.store(matches!(message, ToWorker::Stop), Ordering::Relaxed);
            let _ = messages.send(message);
        }
        std::process::exit(0);
    }

    /// While a job has a budget, ends the process if it grows by more than that.
    fn watch_memory(&self, budgets: &Receiver<Option<u64>>) {
        let resident = || memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64);
        while let Ok(Some(budget)) = budgets.recv() {
            let before = resident();
            while budgets.recv_timeout(MEMORY_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if resident().saturating_sub(before) > budget {
                    let message = format!("the memory budget of {} MB ran out", budget as f64 / 1e6);
                    self.send(&FromWorker::GivingUp(Error::Stopped(message)));
                    std::process::exit(0);
                }
            }
        }
    }
}

impl Monitor for Line {
    fn progress(&self, fraction: Option<f64>, stage: &str) {
        let Ok(mut last) = self.last_progress.try_lock() else { return };
        if last.elapsed() > PROGRESS_INTERVAL {
            *last = Instant::now();
            self.send(&FromWorker::Progress(Progress { fraction, stage: stage.into() }));
        }
    }

    fn should_stop(&self) -> bool {
        self.should_stop.load(Ordering::Relaxed)
    }
}
