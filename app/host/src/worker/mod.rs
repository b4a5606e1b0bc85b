//! Workers: child processes that load plugins and do what the host asks.
//!
//! The host's end of one is in `process` and the child's in `child`; `desk` does the work. They speak the `protocol`
//! over the child's standard input and output.

mod child;
mod desk;
mod process;
mod protocol;
mod table;

pub use child::serve;
pub(crate) use process::{Lease, Pool};
pub(crate) use protocol::{Question, Request, Work};

/// The argument that makes the binary a worker. It must then call [`serve`].
pub const ARGUMENT: &str = "--worker";
