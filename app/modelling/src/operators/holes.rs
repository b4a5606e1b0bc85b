//! Cutting holes and filling them.

use surfboard_sdk::{
    Result, bad_input,
    board::{Board, Edge, ElementKind, Vertex},
};

use super::{Builder, keeping};
use crate::{
    document::{Edit, Remap},
    generators::validated,
};

/// Drops faces, and the edges and vertices that are left bare. Where two holes would touch at a vertex, it is split, and
/// they merge.
pub fn without(board: &Board, is_dropped: &[bool]) -> Result<Edit> {
    let faces: Vec<_> = board.faces().filter(|face| !is_dropped[face.index()]).collect();
    if faces.is_empty() {
        return Err(bad_input!("that would leave no face"));
    }
    let arrows = || faces.iter().flat_map(|&face| board.arrows(face));
    let (edges, new_edge) = survivors(board.edge_count(), arrows().map(|arrow| arrow.edge().index()));
    let (mut vertices, new_vertex) = survivors(board.vertex_count(), arrows().map(|&arrow| board.tail(arrow).index()));
    let renumbered =
        |&face| board.arrows(face).iter().map(|arrow| arrow.moved_to(Edge(new_edge[arrow.edge().index()])));
    let built = Builder {
        positions: vertices.iter().map(|&vertex| board.positions()[vertex]).collect(),
        edges: edges.iter().map(|&edge| board.edge_list()[edge].map(|end| Vertex(new_vertex[end.index()]))).collect(),
        faces: faces.iter().map(renumbered).collect(),
    };
    let (draft, split) = built.draft()?.unpinched();
    split.into_iter().for_each(|vertex| vertices.push(vertices[vertex.index()]));
    let remap = Remap::default()
        .with(ElementKind::Vertex, vertices)
        .with(ElementKind::Edge, edges)
        .with(ElementKind::Face, faces.iter().map(|face| face.index()));
    Ok(Edit { board: validated(draft)?, remap })
}

/// Those of `0..count` that are used, ascending, and the place in that list of each.
pub(super) fn survivors(count: usize, used: impl Iterator<Item = usize>) -> (Vec<usize>, Vec<u32>) {
    let mut places = vec![0; count];
    used.for_each(|index| places[index] = 1);
    let survivors: Vec<usize> = (0..count).filter(|&index| places[index] == 1).collect();
    survivors.iter().zip(0..).for_each(|(&index, place)| places[index] = place);
    (survivors, places)
}

pub fn fill(board: &Board) -> Result<Edit> {
    let filled = if board.is_closed() { board.clone() } else { board.filled()? };
    Ok(Edit { board: filled, remap: keeping(board, &ElementKind::ALL) })
}
