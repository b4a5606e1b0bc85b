use surfboard_board::Board;

use crate::{Job, Report, Result, manifest::Info, parameters::Parameters};

/// An entry that computes a report from parameters and, if it needs one, a board.
pub trait Analysis {
    const INFO: Info;
    type Parameters: Parameters;

    /// When the job asks to stop, return what is proved so far as [`Standing::Partial`](crate::report::Standing), or
    /// the error from [`Job::check`].
    fn run(board: &Board, parameters: Self::Parameters, job: Job) -> Result<Report>;
}
