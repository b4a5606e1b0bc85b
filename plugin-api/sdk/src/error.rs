use serde::{Deserialize, Serialize};
use surfboard_board::Malformed;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why some work gave no result. A message is one lower-case sentence that names the cause and, if it can, the mend.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    /// The user's board, file or parameters are at fault.
    #[error("{0}")]
    BadInput(String),
    /// The job was cancelled or ran out of a budget.
    #[error("{0}")]
    Stopped(String),
    /// The program or the system is at fault.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    /// The same kind of error, with its message after `place` and a colon.
    #[must_use]
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::BadInput(message) => Self::BadInput(format!("{place}: {message}")),
            Self::Stopped(message) => Self::Stopped(format!("{place}: {message}")),
            Self::Failed(message) => Self::Failed(format!("{place}: {message}")),
        }
    }

    /// The error that a caught panic stands for.
    pub fn from_panic(payload: Box<dyn std::any::Any + Send>) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        let panicked = || Self::Failed(format!("it panicked: {}", text.unwrap_or("no message")));
        payload.downcast_ref::<Self>().cloned().unwrap_or_else(panicked)
    }
}

impl From<Malformed> for Error {
    fn from(malformed: Malformed) -> Self {
        Self::BadInput(malformed.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Failed(format!("malformed JSON: {error}"))
    }
}

/// An [`Error::BadInput`] with a formatted message.
#[macro_export]
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::Error::BadInput(format!($($message)*)) };
}
