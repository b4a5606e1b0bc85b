//! What every command shares: the options, the host, and one budget for all its work.

use std::{
    io::{self, IsTerminal},
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use surfboard_formats::{Format, Holds};
use surfboard_host::{Host, Progress, Supervisor};
use surfboard_modelling::Document;
use surfboard_sdk::{Report, Result, bad_input, parameters::Arguments, report::Standing};

use crate::{Options, output};

/// Progress is shown for work that takes longer than this.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);

pub struct Session {
    pub options: Options,
    pub host: Host,
    pub job: Supervisor,
}

impl Session {
    pub fn new(options: Options, host: Host) -> Self {
        Self { job: Supervisor::new(options.budget()), options, host }
    }

    /// Opens a board, and says in one line what reading it changed.
    pub fn open(&self, board: &str) -> Result<Document> {
        let opened = self.watch(|| surfboard_formats::open(board, self.options.index, self.job.job()))?;
        if !opened.notes.is_empty() {
            output::tell(&format!("{board}: {}", opened.notes.join("; ")));
        }
        Ok(opened.document)
    }

    /// The document, laid out first if all its vertices lie in one point.
    pub fn with_shape(&self, document: Document) -> Result<Document> {
        self.watch(|| document.shaped(self.job.job()))
    }

    /// Refuses an output file that [`Self::save`] could not write, before the work for it is done.
    pub fn check_output(&self, path: &Path) -> Result<()> {
        surfboard_figure::Format::of(path).map(drop).or_else(|_| Format::for_writing(path).map(drop))?;
        surfboard_formats::check_writable(path)
    }

    /// Writes a board or a figure of it, as the extension says. Both need a shape, unless only the graph is written.
    pub fn save(&self, document: &Document, path: &Path) -> Result<()> {
        match Format::for_writing(path).map(|format| format.holds) {
            Ok(Holds::Graph) => surfboard_formats::write(document, path),
            Ok(_) => surfboard_formats::write(&self.with_shape(document.clone())?, path),
            Err(_) => {
                let document = self.with_shape(document.clone())?;
                self.watch(|| surfboard_figure::export(&document, &[], path, self.job.job()))
            }
        }
    }

    /// Does some work, with a line of progress on a terminal if it is slow.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return work();
        }
        let (_working, done) = mpsc::channel::<()>();
        let job = &self.job;
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let Progress { fraction, stage } = job.latest_progress();
                    let share = fraction.map(|fraction| format!(" {:.0}%", 100.0 * fraction)).unwrap_or_default();
                    let stage: String = stage.chars().filter(|letter| !letter.is_control()).take(50).collect();
                    eprint!("{stage}{share} ({:.0} s)\x1b[K\r", job.elapsed().as_secs_f64());
                }
                eprint!("\x1b[K");
            });
            let _working = _working;
            work()
        })
    }

    pub fn print(&self, report: &Report) -> Standing {
        output::say(&if self.options.json { report.to_json().to_string() } else { output::report_text(report) });
        if report.standing == Standing::Partial {
            let reason = self.job.reason_to_stop().unwrap_or_else(|| "part of the work is out of reach".into());
            output::tell(&format!("surfboard: the result is partial: {reason}"));
        }
        report.standing
    }
}

/// Reads `key=value` words.
pub fn arguments(words: &[String]) -> Result<Arguments> {
    let mut arguments = Arguments::new();
    for word in words {
        let (key, value) =
            as_argument(word).ok_or_else(|| bad_input!("“{word}” is not a parameter; write those as key=value"))?;
        if arguments.insert(key.into(), value.into()).is_some() {
            return Err(bad_input!("{key}= is given twice"));
        }
    }
    Ok(arguments)
}

pub fn as_argument(word: &str) -> Option<(&str, &str)> {
    word.split_once('=')
        .filter(|(key, _)| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)))
}

/// Takes out of `arguments` those that belong to some parameters.
pub fn split_off(arguments: &mut Arguments, parameters: &[surfboard_sdk::parameters::Parameter]) -> Arguments {
    parameters.iter().filter_map(|parameter| arguments.remove_entry(&parameter.name)).collect()
}
