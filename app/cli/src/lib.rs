//! Surfboard's commands. Results go to standard output, and progress and messages to standard error.

mod commands;
mod options;
mod output;
mod session;

use std::process::ExitCode;

pub use options::{Command, CommandLine, Options};
pub use output::fail;
use session::Session;
use surfboard_host::Host;
use surfboard_sdk::report::Standing;

/// The exit code is 0 on success, 2 for bad input, 3 if a budget ran out, and 1 otherwise.
pub fn run(command: Command, options: Options, host: Host) -> ExitCode {
    match commands::dispatch(command, &Session::new(options, host)) {
        Ok(Standing::Partial) => ExitCode::from(output::OVER_BUDGET),
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => fail(&error),
    }
}
