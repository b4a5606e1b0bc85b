//! Turning a part of a board within the rest.

use std::{collections::BTreeMap, f64::consts::TAU};

use surfboard_sdk::{
    Job, Result, bad_input,
    board::{Arrow, Board, Edge, ElementKind, Point},
};

use super::{Builder, holes::without, keeping, whole};
use crate::document::Edit;

/// A larger board is left for the user to settle.
const MOST_VERTICES_SETTLED: usize = 2000;

fn settled(board: &Board, built: Builder, job: Job) -> Result<Edit> {
    let edit = built.finish(keeping(board, &ElementKind::ALL))?;
    if board.has_shape() && board.vertex_count() <= MOST_VERTICES_SETTLED {
        whole::settle(&edit.board, job)
    } else {
        Ok(edit)
    }
}

/// Cuts out the disc of the chosen faces, and glues it back some edges further anticlockwise. All numbers stay.
pub fn twist(board: &Board, steps: i32, is_chosen: &[bool], job: Job) -> Result<Edit> {
    let Edit { board: disc, remap } = without(board, &is_chosen.iter().map(|chosen| !chosen).collect::<Vec<_>>())?;
    let [vertices, edges] = [ElementKind::Vertex, ElementKind::Edge]
        .map(|kind| remap.origins(kind).map(|old| old.index()).collect::<Vec<_>>());
    let topology = disc.topology();
    // A vertex that the disc passes twice has been split, and comes last.
    if (topology.pieces, topology.boundaries, topology.euler()) != (1, 1, 1) || !vertices.is_sorted_by(|a, b| a < b) {
        return Err(bad_input!("the faces must make a disc, whose border passes no vertex twice"));
    }
    let border: Vec<Arrow> =
        super::backwards(&disc.rims()[0]).map(|arrow| arrow.moved_to(Edge::new(edges[arrow.edge().index()]))).collect();
    let further = |i: usize| border[(i as i64 + i64::from(steps)).rem_euclid(border.len() as i64) as usize];
    let new_arrow: BTreeMap<_, _> = (0..border.len())
        .flat_map(|i| [(border[i], further(i)), (border[i].reversed(), further(i).reversed())])
        .collect();
    let new_vertex: BTreeMap<_, _> =
        (0..border.len()).map(|i| (board.tail(border[i]), board.tail(further(i)))).collect();

    let mut built = Builder::on_graph_of(board);
    for &edge in edges.iter().filter(|&&edge| !new_arrow.contains_key(&Edge::new(edge).forward())) {
        built.edges[edge] = built.edges[edge].map(|end| new_vertex.get(&end).copied().unwrap_or(end));
    }
    built.faces = board.face_lists().clone();
    for face in (0..board.face_count()).filter(|&face| is_chosen[face]) {
        built
            .faces
            .list_mut(face)
            .iter_mut()
            .for_each(|arrow| *arrow = new_arrow.get(arrow).copied().unwrap_or(*arrow));
    }
    let centre = border.iter().map(|&arrow| board.position(board.tail(arrow))).sum::<Point>() / border.len() as f64;
    let axis = disc.faces().map(|face| disc.area_vector(face)).sum::<Point>().normalize_or(Point::Z);
    for &vertex in
        vertices.iter().filter(|&&vertex| !new_vertex.contains_key(&surfboard_sdk::board::Vertex::new(vertex)))
    {
        built.positions[vertex] =
            centre + (built.positions[vertex] - centre).rotate_axis(axis, TAU * f64::from(steps) / border.len() as f64);
    }
    settled(board, built, job)
}

/// Turns an edge one step within its two faces: between two triangles it becomes the other diagonal.
pub fn flip(board: &Board, edge: Edge, job: Job) -> Result<Edit> {
    let mut is_beside = vec![false; board.face_count()];
    board.sides_on(edge).for_each(|side| is_beside[board.face_of(side).index()] = true);
    if is_beside.iter().filter(|&&is_beside| is_beside).count() < 2 {
        return Err(bad_input!("edge {edge} does not lie between two faces"));
    }
    twist(board, 1, &is_beside, job)
}
