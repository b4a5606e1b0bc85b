//! The canonical form of a polyhedron: flat faces, and all edges tangent to one sphere about their mean point of contact.
//! It has all the symmetries of the map, so the Archimedean solids come out with regular faces.

use surfboard_sdk::board::{Board, Bounds, Point};

pub const MOST_EDGES: usize = 1200;
/// The search gives up after about this many visits to edges.
const EFFORT: usize = 1_500_000;
/// It ends when no vertex moves further than the first of these, and is good enough if the last step is below the second.
const TOLERANCES: [f64; 2] = [1e-11, 1e-4];
/// The share of its last step that a vertex keeps.
const MOMENTUM: f64 = 0.9;

/// Whether a board is one sphere that bends outwards at every edge.
pub fn is_convex(board: &Board) -> bool {
    if !board.is_closed() || board.vertex_count() + board.face_count() != board.edge_count() + 2 {
        return false;
    }
    let outward = board.outward();
    let planes: Vec<_> =
        board.faces().map(|face| (board.face_centre(face), board.face_normal(face) * outward)).collect();
    let is_behind =
        |[(here, normal), (there, _)]: [(Point, Point); 2]| (there - here).normalize_or_zero().dot(normal) < -1e-4;
    board
        .dual_edges()
        .all(|(_, [a, b])| is_behind([a, b].map(|f| planes[f.index()])) && is_behind([b, a].map(|f| planes[f.index()])))
}

/// Found from the board's own shape, at the same place and size, by nudging edges to the sphere and faces to their planes.
pub fn form(board: &Board) -> Option<Vec<Point>> {
    let home = board.bounds();
    let mut shape = board
        .with_positions(board.positions().iter().map(|point| (point - home.centre).normalize_or_zero()).collect())
        .ok()?;
    let valences: Vec<f64> = board.arrows_by_tail().iter().map(|arrows| arrows.len() as f64).collect();
    let (mut velocities, mut speed) = (vec![Point::ZERO; valences.len()], f64::INFINITY);
    for _ in 0..(EFFORT / board.edge_count()).min(5000) {
        let (mut nudges, mut mean_contact) = (vec![Point::ZERO; valences.len()], Point::ZERO);
        for ends in shape.edge_list() {
            let [a, b] = ends.map(|end| shape.position(end));
            let share = (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0);
            let contact = a.lerp(b, share);
            nudges[ends[0].index()] += (contact.normalize() - contact) * (1.0 - share);
            nudges[ends[1].index()] += (contact.normalize() - contact) * share;
            mean_contact += contact / board.edge_count() as f64;
        }
        for face in shape.faces() {
            let (centre, normal) = (shape.face_centre(face), shape.face_normal(face));
            shape
                .corners(face)
                .for_each(|corner| nudges[corner.index()] += normal * normal.dot(centre - shape.position(corner)));
        }
        for ((velocity, nudge), valence) in velocities.iter_mut().zip(nudges).zip(&valences) {
            *velocity = *velocity * MOMENTUM + nudge / valence - mean_contact * 0.1;
        }
        speed = velocities.iter().map(|velocity| velocity.length()).fold(0.0, f64::max);
        shape = shape
            .with_positions(
                shape.positions().iter().zip(&velocities).map(|(point, velocity)| point + velocity).collect(),
            )
            .ok()?;
        if speed < TOLERANCES[0] {
            break;
        }
    }
    let scale = home.radius / Bounds::of(shape.positions()).radius;
    (speed < TOLERANCES[1] && is_convex(&shape))
        .then(|| shape.positions().iter().map(|point| home.centre + point * scale).collect())
}
