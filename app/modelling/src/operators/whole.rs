//! Operators that move or remake the whole board.

use surfboard_sdk::{
    Job, Result,
    board::{Board, Element, ElementKind, Point, Vertex},
};

use super::{Builder, backwards, keeping, shapeless};
use crate::{
    document::{Edit, Remap},
    embedder,
    generators::check_size,
};

pub(super) fn moved(board: &Board, positions: Vec<Point>) -> Result<Edit> {
    Ok(Edit { board: board.with_positions(positions)?, remap: keeping(board, &ElementKind::ALL) })
}

pub fn round(board: &Board) -> Result<Edit> {
    let ball = board.bounds();
    moved(
        board,
        board
            .positions()
            .iter()
            .map(|point| ball.centre + (point - ball.centre).normalize_or_zero() * ball.radius)
            .collect(),
    )
}

/// Turns the board so that it is longest along x and thinnest along z.
pub fn level(board: &Board) -> Result<Edit> {
    let ball = board.bounds();
    let offsets = || board.positions().iter().map(|point| (point - ball.centre) / ball.radius);
    let spread = Point::AXES.map(|axis| offsets().map(|offset| offset * offset.dot(axis)).sum::<Point>());
    let stretched = |v: Point| spread[0] * v.x + spread[1] * v.y + spread[2] * v.z;
    // Orthogonal iteration, from a start in no special position.
    let [mut x, mut y] = [Point::new(1.0, 0.02, 0.01), Point::new(0.01, 1.0, 0.03)];
    for _ in 0..200 {
        x = stretched(x).normalize_or(Point::X);
        y = stretched(y)
            .reject_from_normalized(x)
            .try_normalize()
            .filter(|y| y.dot(x).abs() < 1e-6)
            .unwrap_or(x.any_orthonormal_vector());
    }
    moved(
        board,
        offsets().map(|offset| Point::from([x, y, x.cross(y)].map(|axis| axis.dot(offset))) * ball.radius).collect(),
    )
}

pub fn settle(board: &Board, job: Job) -> Result<Edit> {
    let (positions, _) = embedder::settle(board, &embedder::Settings::default(), job)?;
    job.check().and_then(|()| moved(board, positions))
}

/// The faces are reversed too, so that the outside stays outside.
pub fn mirror(board: &Board) -> Result<Edit> {
    let mut built = Builder::on_graph_of(board);
    built.positions.iter_mut().for_each(|point| point.x = -point.x);
    built.faces = board.face_lists().iter().map(backwards).collect();
    built.finish(keeping(board, &ElementKind::ALL))
}

pub fn cover(board: &Board) -> Result<Edit> {
    check_size([2, board.side_count() as u64])?;
    let faces = board.faces().chain(board.faces()).map(|face| face.index());
    Ok(Edit { board: shapeless(&board.cover()?)?, remap: Remap::default().with(ElementKind::Face, faces) })
}

pub fn skeleton(board: &Board) -> Result<Edit> {
    Ok(Edit { board: Board::graph_of(board), remap: keeping(board, &[ElementKind::Vertex, ElementKind::Edge]) })
}

/// Vertex i stands for edge i, and two are joined once if their edges meet.
pub fn line_graph(board: &Board) -> Result<Edit> {
    let links = crate::coloring::line_graph(board)?;
    let positions = board.edges().map(|edge| board.centre(Element::Edge(edge))).collect();
    let built =
        Builder { positions, edges: links.links().map(|link| link.map(Vertex)).collect(), ..Builder::default() };
    built.finish(Remap::default())
}
