//! `info`, `make`, `layout` and `color`.

use std::path::Path;

use surfboard_modelling::{coloring, embedder};
use surfboard_sdk::{Result, board::Needs, parameters::Parameters, report::Standing};

use crate::{Session, session::arguments};

pub fn info(session: &Session, board: &str) -> Result<Standing> {
    Ok(session.print(&session.open(board)?.shape.report()))
}

pub fn make(session: &Session, board: &str, output: &Path) -> Result<Standing> {
    session.check_output(output)?;
    let document = session.open(board)?;
    session.save(&document, output)?;
    Ok(if session.options.json { session.print(&document.shape.report()) } else { Standing::Proved })
}

pub fn layout(session: &Session, board: &str, words: &[String], output: &Path) -> Result<Standing> {
    let settings = embedder::Settings::read(&arguments(words)?)?;
    session.check_output(output)?;
    let document = session.open(board)?;
    let board = document.shape.board_for("layout", Needs::GRAPH)?;
    let (positions, report) = session.watch(|| embedder::settle(board, &settings, session.job.job()))?;
    session.save(&document.with_positions(positions)?, output)?;
    Ok(session.print(&report))
}

pub fn color(session: &Session, board: &str, words: &[String], output: Option<&Path>) -> Result<Standing> {
    let settings = coloring::Settings::read(&arguments(words)?)?;
    output.map(|path| session.check_output(path)).transpose()?;
    let document = session.open(board)?;
    let coloring = session.watch(|| coloring::color(&document, &settings, session.job.job()))?;
    output.map(|path| session.save(&coloring.painted(&document), path)).transpose()?;
    Ok(session.print(&coloring.report()))
}
