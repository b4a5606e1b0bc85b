//! Between closed surfaces and sheets: doubling, thickening, and cutting open.

use std::{collections::VecDeque, f64::consts::PI};

use surfboard_sdk::{
    Locator, Result, Spot, bad_input,
    board::{Arrow, Board, Edge, ElementKind, Face, Point, Vertex},
    math::{Graph, Lists},
};

use super::{Builder, backwards, keeping, shapeless};
use crate::{
    document::Edit,
    generators::{check_size, grids, sewn},
};

/// The board and a reversed copy, moved apart by `gap`, which is given each vertex's distance in edges from the rims.
/// Where that is nothing the two share their rims, and otherwise walls join those.
fn two_sheets(board: &Board, gap: impl Fn(u32) -> f64) -> Result<Edit> {
    if board.is_closed() {
        return Err(bad_input!("it needs a board with a rim"));
    }
    check_size([3, board.side_count() as u64])?;
    let (is_on_rim, outside) = (board.rim_vertices(), board.vertex_count() as u32);
    let to_outside = board.vertices().filter(|vertex| is_on_rim[vertex.index()]).map(|vertex| [vertex.0, outside]);
    let links = board.edge_list().iter().map(|ends| ends.map(|end| end.0)).chain(to_outside);
    let depths = Graph::new(outside as usize + 1, links).distances(outside);
    let (locator, mut lifts) = (Locator::new(board), vec![Point::ZERO; board.vertex_count()]);
    for side in board.all_sides() {
        let vertex = board.tail(board.arrow(side));
        let lift = gap((depths[vertex.index()] - 1).min(outside)) / 2.0;
        lifts[vertex.index()] = locator.spot(Spot { side, along: 0.0, inward: 0.0, lift }) - board.position(vertex);
    }

    let (mut built, has_walls) = (Builder::on_graph_of(board), gap(0) > 0.0);
    built.positions.iter_mut().zip(&lifts).for_each(|(point, lift)| *point += lift);
    let copy_vertex = |v: Vertex| {
        if is_on_rim[v.index()] && !has_walls { v } else { built.vertex(board.position(v) - lifts[v.index()]) }
    };
    let vertices: Vec<Vertex> = board.vertices().map(copy_vertex).collect();
    let copy_edge = |edge: Edge| match board.ends(edge).map(|end| vertices[end.index()]) {
        _ if board.sides_on(edge).count() == 1 && !has_walls => edge,
        [from, to] => built.edge(from, to).edge(),
    };
    let edges: Vec<Edge> = board.edges().map(copy_edge).collect();
    let below = |arrow: Arrow| arrow.moved_to(edges[arrow.edge().index()]);
    built.faces = board.face_lists().clone();
    board.face_lists().iter().for_each(|face| built.faces.push(backwards(face).map(below)));
    for rim in board.rims().iter().filter(|_| has_walls) {
        let posts: Vec<Arrow> =
            rim.iter().map(|&arrow| built.edge(board.tail(arrow), vertices[board.tail(arrow).index()])).collect();
        (0..rim.len()).for_each(|i| {
            built.faces.push([rim[i], posts[(i + 1) % rim.len()], below(rim[i]).reversed(), posts[i].reversed()])
        });
    }
    let faces = board.faces().chain(board.faces()).map(|face| face.index());
    let mut edit =
        built.finish(keeping(board, &[ElementKind::Vertex, ElementKind::Edge]).with(ElementKind::Face, faces))?;
    if !board.has_shape() || !board.is_orientable() {
        edit.board = shapeless(&edit.board)?;
    }
    Ok(edit)
}

/// A cushion.
pub fn double(board: &Board) -> Result<Edit> {
    two_sheets(board, |depth| 1.2 * f64::from(depth).sqrt())
}

pub fn thicken(board: &Board) -> Result<Edit> {
    two_sheets(board, |_| 0.9)
}

/// Cuts the board open and lays it flat. A glued grid becomes its grid. Any other board is rolled out face by face,
/// and stays joined wherever it lies flat; round a saddle it overlaps itself.
pub fn unfold(board: &Board) -> Result<Edit> {
    let remap = keeping(board, &[ElementKind::Face]);
    if let Some(grid) = board.grid() {
        return Ok(Edit { board: grids::flat(grid.columns, grid.rows)?, remap });
    }
    let has_shape = board.has_shape();
    let mut flat: Lists<Point> = board.faces().map(|face| laid_flat(board, face, has_shape)).collect();
    let ends = |flat: &Lists<Point>, side| {
        let corners = &flat[board.face_of(side).index()];
        [0, 1].map(|step| corners[(board.side_number(side) + step) % corners.len()])
    };
    // Where a twin's two ends must lie to be joined to a side.
    let meeting = |flat: &Lists<Point>, side| {
        let [a, b] = ends(flat, side);
        if board.is_twisted(side) { [a, b] } else { [b, a] }
    };

    let (mut is_mirrored, mut is_hinge) = (vec![None; board.face_count()], vec![false; board.edge_count()]);
    is_mirrored[0] = Some(false);
    let mut queue = VecDeque::from([(Face(0), false)]);
    while let Some((face, mirrored)) = queue.pop_front() {
        for (side, twin) in board.sides(face).filter_map(|side| Some((side, board.twin(side)?))) {
            let (next, mirrored) = (board.face_of(twin), mirrored ^ board.is_twisted(side));
            if is_mirrored[next.index()].is_some() {
                continue;
            }
            (is_mirrored[next.index()], is_hinge[board.arrow(side).edge().index()]) = (Some(mirrored), true);
            let ([from, to], [goal, onward]) = (ends(&flat, twin), meeting(&flat, side));
            let [old, new] = [to - from, onward - goal].map(|along| along.normalize_or(Point::X));
            let across = Point::Z.cross(new) * if mirrored { -1.0 } else { 1.0 };
            flat.list_mut(next.index())
                .iter_mut()
                .for_each(|p| *p = goal + new * old.dot(*p - from) + across * old.cross(*p - from).z);
            queue.push_back((next, mirrored));
        }
    }
    let tolerance = 1e-6 * board.mean_edge_length();
    let twin = |side: usize| {
        let side = surfboard_sdk::board::Side::new(side);
        let twin = board.twin(side)?;
        let lie_together =
            ends(&flat, twin).into_iter().zip(meeting(&flat, side)).all(|(a, b)| a.distance(b) < tolerance);
        (is_hinge[board.arrow(side).edge().index()] || lie_together).then_some((twin.index(), board.is_twisted(side)))
    };
    Ok(Edit { board: sewn(&flat, twin)?, remap })
}

/// A face's corners in the plane, anticlockwise: its own shape if it has one, and otherwise a regular polygon.
fn laid_flat(board: &Board, face: Face, has_shape: bool) -> Vec<Point> {
    let (count, normal) = (board.arrows(face).len() as f64, board.face_normal(face));
    let first_side =
        board.corner_points(face).cycle().skip(1).zip(board.corner_points(face)).map(|(to, from)| to - from).next();
    match first_side
        .and_then(|side| side.reject_from_normalized(normal).try_normalize())
        .filter(|_| has_shape && normal != Point::ZERO)
    {
        Some(x) => {
            board.corner_points(face).map(|point| Point::new(point.dot(x), point.dot(normal.cross(x)), 0.0)).collect()
        }
        None => {
            let corner = |i: usize| (2.0 * PI * i as f64 / count).sin_cos();
            (0..count as usize)
                .map(corner)
                .map(|(sin, cos)| Point::new(cos, sin, 0.0) * 0.5 / (PI / count.max(2.0)).sin())
                .collect()
        }
    }
}
