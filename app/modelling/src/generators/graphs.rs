//! Plain graphs, drawn flat.

use surfboard_sdk::{
    Result,
    board::{Board, Draft, Point, Vertex},
};

use super::{check_size, on_circle, validated};

fn graph(points: impl Iterator<Item = Point>, edges: impl Iterator<Item = [u32; 2]>) -> Result<Board> {
    validated(Draft::new(points.collect(), edges.map(|ends| ends.map(Vertex)).collect(), Default::default())?)
}

/// A regular polygon with a vertex at the top.
fn polygon(n: u32, radius: f64) -> impl Iterator<Item = Point> {
    (0..n).map(move |i| on_circle(0.25 + f64::from(i) / f64::from(n), radius, 0.0))
}

pub fn complete(n: u32) -> Result<Board> {
    check_size([n.into(), n.div_ceil(2).into()])?;
    graph(polygon(n, 1.0), (0..n).flat_map(|b| (0..b).map(move |a| [a, b])))
}

pub fn petersen() -> Result<Board> {
    let edges = (0..5).flat_map(|i| [[i, (i + 1) % 5], [i, i + 5], [i + 5, (i + 2) % 5 + 5]]);
    graph(polygon(5, 1.0).chain(polygon(5, 0.5)), edges)
}
