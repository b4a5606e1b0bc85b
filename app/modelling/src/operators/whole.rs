//! Operators that remake or move the whole board.

use surfboard_sdk::{
    Result,
    board::{Board, ElementKind},
};

use super::keeping;
use crate::document::Edit;

pub fn dual(board: &Board) -> Result<Edit> {
    Ok(Edit { board: board.dual()?, remap: keeping(board, &[ElementKind::Edge]) })
}

pub fn round(board: &Board) -> Result<Edit> {
    let ball = board.bounds();
    let positions =
        board.positions().iter().map(|point| ball.centre + (point - ball.centre).normalize_or_zero() * ball.radius);
    Ok(Edit { board: board.with_positions(positions.collect())?, remap: keeping(board, &ElementKind::ALL) })
}
