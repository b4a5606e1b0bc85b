//! Conway's operators. Half of them are the others conjugated by the dual.

use surfboard_sdk::{
    Result, bad_input,
    board::{Arrow, Board, Edge, Element, ElementKind, Face, Point, Side},
    math::Lists,
};

use super::{Builder, backwards, canonical, holes::without, keeping, refine};
use crate::{
    document::{Edit, Remap},
    generators::check_size,
};

/// A small convex polyhedron stays one: the result is put in its canonical form, where that can be found.
pub fn polished(before: &Board, edit: Result<Edit>) -> Result<Edit> {
    let Edit { board, remap } = edit?;
    let is_polyhedron = board.edge_count() <= canonical::MOST_EDGES && canonical::is_convex(before);
    let positions = is_polyhedron.then(|| canonical::form(&board)).flatten();
    Ok(Edit { board: positions.map_or(Ok(board.clone()), |positions| board.with_positions(positions))?, remap })
}

pub fn canonical(board: &Board) -> Result<Edit> {
    if board.topology().genus() != Some(0) || board.edge_count() > canonical::MOST_EDGES {
        return Err(bad_input!("it needs a sphere with at most {} edges", canonical::MOST_EDGES));
    }
    let positions = canonical::form(board)
        .ok_or_else(|| bad_input!("no convex form was found; settle or round the board first"))?;
    super::whole::moved(board, positions)
}

/// Vertices on a rim get no face.
pub fn dual(board: &Board) -> Result<Edit> {
    if board.is_closed() {
        return Ok(Edit { board: board.dual()?, remap: keeping(board, &[ElementKind::Edge]) });
    }
    let inner = without(&board.dual()?, &board.rim_vertices());
    Ok(Edit {
        board: inner.map_err(|_| bad_input!("all vertices lie on rims; fill the holes first"))?.board,
        remap: Remap::default(),
    })
}

/// Face i lies on edge i; on a rim it is a triangle.
pub fn join(board: &Board) -> Result<Edit> {
    check_size([2, board.side_count() as u64])?;
    let (mut built, mut detours) = (Builder::on_vertices_of(board), Lists::default());
    for (face, apex) in board.faces().zip(apexes(board)) {
        let centre = built.vertex(apex);
        let spokes: Vec<_> = board.corners(face).map(|corner| built.edge(corner, centre)).collect();
        (0..spokes.len()).for_each(|i| detours.push([spokes[(i + 1) % spokes.len()], spokes[i].reversed()]));
    }
    built.faces_on_edges(board, &detours);
    built.finish(keeping(board, &[ElementKind::Vertex]))
}

impl Builder {
    /// A face for each of the board's edges, between the ways that lead from each side's end back to its start.
    fn faces_on_edges(&mut self, board: &Board, detours: &Lists<Arrow>) {
        for side in board.edges().filter_map(|edge| board.sides_on(edge).next()) {
            let onward = match board.twin(side).map(|twin| &detours[twin.index()]) {
                Some(detour) if board.is_twisted(side) => backwards(detour).collect(),
                Some(detour) => detour.to_vec(),
                None => vec![self.edge(board.tail(board.arrow(side)), board.head(board.arrow(side)))],
            };
            self.faces.push(onward.iter().chain(&detours[side.index()]).copied());
        }
    }
}

/// The tip of a pyramid on each face whose walls halve the angles to the neighbouring faces, as nearly as they can, and
/// so go on into the walls of those faces' pyramids.
fn apexes(board: &Board) -> Vec<Point> {
    let centres: Vec<Point> = board.faces().map(|face| board.face_centre(face)).collect();
    let apex = |face: Face| {
        let (centre, normal) = (centres[face.index()], board.face_normal(face));
        let rises = board.sides(face).filter_map(|side| {
            let middle = board.centre(Element::Edge(board.arrow(side).edge()));
            let [outward, beyond] =
                [middle - centre, centres[board.neighbour(side)?.index()] - middle].map(Point::normalize_or_zero);
            Some(centre.distance(middle) * -beyond.dot(normal) / (1.0 + beyond.dot(outward)).max(0.5))
        });
        centre + normal * rises.sum::<f64>() / board.arrows(face).len() as f64
    };
    board.faces().map(apex).collect()
}

/// The dual of an operator's result on the dual. The board's faces keep their numbers, and its holes stay holes.
/// `place` gets the dual and a face of the operator's result, and gives that face's vertex its position.
fn conjugate(
    board: &Board,
    operate: fn(&Board) -> Result<Edit>,
    place: impl Fn(&Board, &Board, Face) -> Point,
) -> Result<Edit> {
    let dual = board.dual()?;
    let middle = operate(&dual)?.board;
    let result = middle.dual()?.with_positions(middle.faces().map(|face| place(&dual, &middle, face)).collect())?;
    let was_hole: Vec<bool> =
        result.faces().map(|face| (board.face_count()..dual.vertex_count()).contains(&face.index())).collect();
    let result = if board.is_closed() { result } else { without(&result, &was_hole)?.board };
    Ok(Edit { board: result, remap: keeping(board, &[ElementKind::Face]) })
}

pub fn ambo(board: &Board) -> Result<Edit> {
    conjugate(board, join, |_, _, face| board.centre(Element::Edge(Edge(face.0))))
}

pub fn truncate(board: &Board) -> Result<Edit> {
    conjugate(
        board,
        |dual| refine::fans(dual, 1),
        |dual, _, face| {
            // A side of the dual stands for one end of an edge.
            let (vertex, edge) = (dual.face_of(Side(face.0)), dual.arrow(Side(face.0)).edge());
            board.positions()[vertex.index()].lerp(board.centre(Element::Edge(edge)), 2.0 / 3.0)
        },
    )
}

pub fn snub(board: &Board) -> Result<Edit> {
    conjugate(board, |dual| refine::spokes(dual, 3), |_, gyrated, face| gyrated.face_centre(face))
}

/// The faces shrink, and each edge becomes a hexagon; on a rim, a quadrilateral.
pub fn chamfer(board: &Board) -> Result<Edit> {
    check_size([4, board.side_count() as u64])?;
    let (mut built, mut detours) = (Builder::on_vertices_of(board), Lists::default());
    for (face, apex) in board.faces().zip(apexes(board)) {
        let inner: Vec<_> = board.corner_points(face).map(|corner| built.vertex(corner.lerp(apex, 0.45))).collect();
        let spokes: Vec<_> =
            board.corners(face).zip(&inner).map(|(corner, &inner)| built.edge(corner, inner)).collect();
        let sides: Vec<_> = (0..inner.len()).map(|i| built.edge(inner[i], inner[(i + 1) % inner.len()])).collect();
        (0..inner.len())
            .for_each(|i| detours.push([spokes[(i + 1) % inner.len()], sides[i].reversed(), spokes[i].reversed()]));
        built.faces.push(sides);
    }
    built.faces_on_edges(board, &detours);
    built.finish(keeping(board, &[ElementKind::Vertex, ElementKind::Face]))
}
