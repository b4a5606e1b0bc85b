//! Write a Surfboard plugin in safe Rust.
//!
//! A plugin is a `cdylib` that offers entries of three kinds: an [`Analysis`] returns a [`Report`], a [`Game`] has
//! rules, and a [`Tool`] keeps a state that the pointer changes. Implement the trait, declare its [`parameters!`], and
//! name it in [`export_plugin!`]. The host makes the forms, options and help, and draws the [`Mark`]s.
//!
//! ```
//! use surfboard_sdk::prelude::*;
//!
//! struct Euler;
//!
//! impl Analysis for Euler {
//!     const INFO: Info = Info { name: "euler", title: "Euler number", about: "V − E + F", needs: Needs::SURFACE };
//!     type Parameters = ();
//!
//!     fn run(board: &Board, _: (), _: Job) -> Result<Report> {
//!         Ok(Report::new().with(Fact::new("euler", "Euler number", board.topology().euler())))
//!     }
//! }
//!
//! export_plugin!("euler": analysis Euler);
//! ```

mod analysis;
mod error;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod ffi;
pub mod game;
mod job;
pub mod manifest;
pub mod marks;
pub mod parameters;
mod place;
pub mod report;
pub mod tool;

pub use analysis::Analysis;
pub use error::{Error, Result};
pub use fastrand::Rng;
pub use game::{Game, Rules};
pub use job::{Job, Monitor};
pub use marks::Mark;
pub use place::{Locator, Place, Spot};
pub use report::Report;
pub use serde_json as json;
pub use surfboard_abi as abi;
pub use surfboard_board as board;
pub use surfboard_math as math;
pub use tool::Tool;

/// What nearly every plugin uses.
pub mod prelude {
    pub use crate::{
        Analysis, Error, Game, Job, Mark, Place, Report, Result, Rng, Rules, Spot, Tool, bad_input,
        board::{Arrow, Board, Edge, Element, Face, Needs, Point, Sense, Side, Vertex, Walker},
        choices, export_plugin,
        game::{Move, Outcome, Player, Turn},
        manifest::Info,
        marks::{Color, Shape},
        parameters,
        report::{Fact, Standing, Table},
    };
}
