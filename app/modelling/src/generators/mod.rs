//! Boards from a few numbers. Faces run anticlockwise as seen from outside, and z is up.

pub mod graphs;
pub mod grids;
pub mod polycubes;
pub mod solids;

use std::f64::consts::TAU;

use surfboard_sdk::{
    Result, bad_input,
    board::{Board, Draft, MAX_ELEMENTS, Malformed, Point, Vertex},
};

/// Refuses a board with this many sides of faces (or vertices, or edges) before memory is taken for it.
pub(crate) fn check_size(factors: impl IntoIterator<Item = u64>) -> Result<()> {
    let size = factors.into_iter().fold(1, u64::saturating_mul);
    if size > MAX_ELEMENTS as u64 { Err(Malformed::TooLarge.into()) } else { Ok(()) }
}

pub(crate) fn validated(draft: Draft) -> Result<Board> {
    Board::new(draft).map_err(|obstacles| bad_input!("the result is not a surface: {}", obstacles[0]))
}

fn polyhedron(points: Vec<Point>, faces: impl IntoIterator<Item = impl IntoIterator<Item = u32>>) -> Result<Board> {
    validated(Draft::from_polygons(points, &faces.into_iter().map(|face| face.into_iter().map(Vertex)).collect())?)
}

/// The point that many turns round a horizontal circle about the z-axis.
fn on_circle(turns: f64, radius: f64, z: f64) -> Point {
    let (sin, cos) = (TAU * turns).sin_cos();
    Point::new(radius * cos, radius * sin, z)
}
