//! The entries that every game has. They are compiled into each Rust game, and the host runs the same code through the
//! C interface for any other.

use surfboard_board::Needs;

use super::{Rules, perft, search};
use crate::{
    Error, Job, Report, Result,
    manifest::{Entry, Info, Kind},
    parameters::{Arguments, Parameters},
};

/// The name of the table.
pub const TABLE: &str = "game-analyses";

/// The engine: its report has the `move`'s name.
pub const SEARCH: Info = Info {
    name: "search",
    title: "Engine's move",
    about: "The move that the engine would make, by Monte Carlo tree search.",
    needs: Needs::NOTHING,
};

pub const PERFT: Info = Info {
    name: "perft",
    title: "Count move sequences",
    about: "Counts the sequences of moves of a given length, and those no longer that end the game.",
    needs: Needs::NOTHING,
};

pub const NAMES: [&str; 2] = [SEARCH.name, PERFT.name];

pub fn entries() -> [Entry; 2] {
    [Entry::new::<search::Settings>(Kind::Analysis, SEARCH), Entry::new::<perft::Settings>(Kind::Analysis, PERFT)]
}

pub fn run<R: Rules>(name: &str, rules: &R, position: &R::Position, arguments: &Arguments, job: Job) -> Result<Report> {
    match name {
        _ if name == SEARCH.name => search::run(rules, position, &Parameters::read(arguments)?, job),
        _ if name == PERFT.name => perft::run(rules, position, &Parameters::read(arguments)?, job),
        _ => Err(Error::Failed(format!("it was built with an SDK that has no “{name}”"))),
    }
}
