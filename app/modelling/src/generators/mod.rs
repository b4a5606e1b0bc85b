//! Boards from a few numbers. Faces run anticlockwise as seen from outside, and z is up.

pub mod graphs;
pub mod grids;
pub mod maps;
pub mod polycubes;
pub mod solids;
pub mod substitution;
pub mod surfaces;
pub mod tilings;

use std::f64::consts::TAU;

use surfboard_sdk::{
    Result, bad_input,
    board::{Arrow, Board, Draft, Edge, MAX_ELEMENTS, Malformed, Point, Vertex},
    math::{Lists, UnionFind},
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

/// Of the regular n-gon with sides of length 1.
fn circumradius(n: u32) -> f64 {
    0.5 / (std::f64::consts::PI / f64::from(n)).sin()
}

/// The point that many turns round a horizontal circle about the z-axis.
fn on_circle(turns: f64, radius: f64, z: f64) -> Point {
    let (sin, cos) = (TAU * turns).sin_cos();
    Point::new(radius * cos, radius * sin, z)
}

/// Polygons, given by the places of their corners, sewn together. `twin` gives the side that a side is sewn to, and
/// whether the two run the same way. Sides are numbered through all polygons.
pub(crate) fn sewn(polygons: &Lists<Point>, twin: impl Fn(usize) -> Option<(usize, bool)>) -> Result<Board> {
    let next: Vec<usize> = (0..polygons.len())
        .map(|face| polygons.range(face))
        .flat_map(|sides| sides.clone().skip(1).chain([sides.start]))
        .collect();
    let (mut corners, mut edges, mut arrows) = (UnionFind::new(next.len()), Vec::new(), Vec::<Arrow>::new());
    for side in 0..next.len() {
        let Some((earlier, is_twisted)) = twin(side).filter(|&(twin, _)| twin < side) else {
            arrows.push(Edge::new(edges.len()).forward());
            edges.push([side, next[side]]);
            continue;
        };
        let (arrow, ends) = if is_twisted {
            (arrows[earlier], [earlier, next[earlier]])
        } else {
            (arrows[earlier].reversed(), [next[earlier], earlier])
        };
        arrows.push(arrow);
        corners.join(side, ends[0]);
        corners.join(next[side], ends[1]);
    }
    let (vertex_of, count) = corners.into_classes();
    let mut positions = vec![Point::ZERO; count];
    vertex_of.iter().zip(polygons.items()).for_each(|(&vertex, &point)| positions[vertex as usize] = point);
    let edges = edges.into_iter().map(|ends| ends.map(|corner| Vertex(vertex_of[corner]))).collect();
    validated(Draft::new(
        positions,
        edges,
        Lists::from_parts(polygons.starts().into(), arrows).expect("each side has an arrow"),
    )?)
}
