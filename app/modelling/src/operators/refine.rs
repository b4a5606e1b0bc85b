//! Cutting faces into smaller ones.

use surfboard_sdk::{
    Result,
    board::{Arrow, Board, Edge, Element, ElementKind, Vertex},
};

use super::{Builder, keeping};
use crate::{document::Edit, generators::check_size, recipe::Arguments};

/// A pyramid's height, in inradii of its base.
const PYRAMID_HEIGHT: f64 = 0.8;

/// Each stellated face's number goes to the triangle on its first side, so the other faces keep theirs.
pub fn kis(board: &Board, arguments: &mut Arguments) -> Result<Edit> {
    let is_chosen = if arguments.is_empty() { vec![true; board.face_count()] } else { arguments.faces(board)? };
    let chosen = || board.faces().filter(|face| is_chosen[face.index()]);
    check_size([(board.side_count() + 2 * chosen().map(|face| board.arrows(face).len()).sum::<usize>()) as u64])?;

    // Flat boards stay flat, and on closed ones the pyramids stand outside.
    let is_flat = board.positions().iter().all(|point| point.z == board.positions()[0].z);
    let height = if is_flat { 0.0 } else { PYRAMID_HEIGHT * board.outward() };
    let mut built = Builder::on_graph_of(board);
    let (mut further, mut origins) = (Vec::new(), board.faces().collect::<Vec<_>>());
    for face in board.faces() {
        let arrows = board.arrows(face);
        if !is_chosen[face.index()] {
            built.faces.push(arrows.iter().copied());
            continue;
        }
        let apex = built.vertex(board.face_centre(face) + board.face_normal(face) * board.inradius(face) * height);
        let spokes: Vec<Arrow> = board.corners(face).map(|corner| built.edge(apex, corner)).collect();
        let triangle = |i: usize| [arrows[i], spokes[(i + 1) % arrows.len()].reversed(), spokes[i]];
        built.faces.push(triangle(0));
        further.extend((1..arrows.len()).map(triangle));
        origins.resize(origins.len() + arrows.len() - 1, face);
    }
    further.into_iter().for_each(|triangle| built.faces.push(triangle));
    let remap = keeping(board, &[ElementKind::Vertex, ElementKind::Edge]);
    built.finish(remap.with(ElementKind::Face, origins.into_iter().map(|face| face.index())))
}

pub fn ortho(board: &Board) -> Result<Edit> {
    check_size([4, board.side_count() as u64])?;
    let mut built = Builder { positions: board.positions().to_vec(), ..Builder::default() };
    for edge in board.edges() {
        let middle = built.vertex(board.centre(Element::Edge(edge)));
        board.ends(edge).into_iter().for_each(|end| _ = built.edge(end, middle));
    }
    let first_half = |arrow: Arrow| Edge(arrow.0).forward();
    let middle = |arrow: &Arrow| Vertex::new(board.vertex_count() + arrow.edge().index());
    for face in board.faces() {
        let (arrows, centre) = (board.arrows(face), built.vertex(board.face_centre(face)));
        let spokes: Vec<Arrow> = arrows.iter().map(|arrow| built.edge(middle(arrow), centre)).collect();
        for (i, &arrow) in arrows.iter().enumerate() {
            let before = (i + arrows.len() - 1) % arrows.len();
            let arriving = first_half(arrows[before].reversed()).reversed();
            built.faces.push([first_half(arrow), spokes[i], spokes[before].reversed(), arriving]);
        }
    }
    built.finish(
        keeping(board, &[ElementKind::Vertex])
            .with(ElementKind::Edge, (0..2 * board.edge_count()).map(|half| half / 2))
            .with(ElementKind::Face, board.all_sides().map(|side| board.face_of(side).index())),
    )
}
