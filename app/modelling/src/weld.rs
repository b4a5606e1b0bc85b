//! Finding vertices that coincide.

use rustc_hash::FxHashMap;
use surfboard_sdk::board::{Bounds, Point, Vertex};

/// Vertices nearer than this share of the model's size are one.
const TOLERANCE: f64 = 1e-6;
/// The side of a cell of the search grid, in tolerances: large, so that few points are near a cell's wall.
const CELL: f64 = 16.0;

/// For each of the `used` vertices, the first one that it coincides with. Nothing if none do, or all.
pub fn representatives(points: &[Point], used: &[Vertex]) -> Option<Vec<Vertex>> {
    let bounds = Bounds::of(&used.iter().map(|vertex| points[vertex.index()]).collect::<Vec<_>>());
    let tolerance = TOLERANCE * 2.0 * bounds.radius;
    let cell = |point: Point| ((point - bounds.centre) / (CELL * tolerance)).round().to_array().map(|x| x as i32);

    // The kept vertices of each cell are chained from the latest.
    let mut latest = FxHashMap::<[i32; 3], Vertex>::default();
    let mut earlier = vec![None; points.len()];
    let mut merged: Vec<Vertex> = (0..points.len()).map(Vertex::new).collect();
    let mut kept = 0;
    for &vertex in used {
        let point = points[vertex.index()];
        let [low, high] = [cell(point - tolerance), cell(point + tolerance)];
        let range = |axis: usize| low[axis]..=high[axis];
        let cells = range(0).flat_map(|x| range(1).flat_map(move |y| range(2).map(move |z| [x, y, z])));
        let mut near = cells.flat_map(|cell| std::iter::successors(latest.get(&cell).copied(), |v| earlier[v.index()]));
        match near.find(|other| points[other.index()].distance(point) <= tolerance) {
            Some(other) => merged[vertex.index()] = other,
            None => {
                earlier[vertex.index()] = latest.insert(cell(point), vertex);
                kept += 1;
            }
        }
    }
    (1 < kept && kept < used.len()).then_some(merged)
}
