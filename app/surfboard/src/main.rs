//! The `surfboard` binary: the studio, a command, or a worker for either.

use std::process::ExitCode;

use clap::Parser;
use surfboard_cli::CommandLine;
use surfboard_host::{Config, Host, worker};

mod stock;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == worker::ARGUMENT) {
        worker::serve(stock::PLUGINS);
    }
    let CommandLine { command, board, options } = CommandLine::parse();
    let binary = std::env::current_exe().expect("the system knows which program it runs");
    let host = Host::new(Config::new(binary, stock::PLUGINS, options.plugin_dir.clone()));
    match command {
        Some(command) => surfboard_cli::run(command, options, host),
        None => surfboard_studio::run(host, options.budget(), board, options.index)
            .map_or_else(|error| surfboard_cli::fail(&error), |()| ExitCode::SUCCESS),
    }
}
