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

pub fn bipartite(m: u32, n: u32) -> Result<Board> {
    check_size([m.into(), n.into()])?;
    let height = f64::from(m.max(n)).max(2.0) / 2.0;
    let row =
        |count: u32, y: f64| (0..count).map(move |i| Point::new(f64::from(i) - f64::from(count - 1) / 2.0, y, 0.0));
    graph(row(m, height).chain(row(n, 0.0)), (0..m).flat_map(|a| (m..m + n).map(move |b| [a, b])))
}

pub fn cycle(n: u32) -> Result<Board> {
    graph(polygon(n, 1.0), (0..n).map(|i| [i, (i + 1) % n]))
}

pub fn path(n: u32) -> Result<Board> {
    graph((0..n).map(|i| Point::X * f64::from(i)), (1..n).map(|i| [i - 1, i]))
}

/// Up to three dimensions as it is; beyond that, its further axes are short diagonals.
pub fn hypercube(dimension: u32) -> Result<Board> {
    check_size([dimension.div_ceil(2).into(), 2u64.saturating_pow(dimension)])?;
    let axis = |i: u32| match Point::AXES.get(i as usize) {
        Some(&axis) => axis,
        None => on_circle(0.11 + 0.382 * f64::from(i - 3), 1.0, 0.7) * 0.32 / f64::from(i - 2).sqrt(),
    };
    let bits = |corner: u32, wanted: u32| (0..dimension).filter(move |i| corner >> i & 1 == wanted);
    let corners = 0..1 << dimension;
    graph(
        corners.clone().map(|corner| bits(corner, 1).map(axis).sum()),
        corners.flat_map(|corner| bits(corner, 0).map(move |i| [corner, corner | 1 << i])),
    )
}
