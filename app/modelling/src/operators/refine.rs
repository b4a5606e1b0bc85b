//! Cutting faces into smaller ones.

use surfboard_sdk::{
    Result, bad_input,
    board::{Arrow, Board, Edge, ElementKind, Face, Point, Vertex},
};

use super::{Builder, keeping};
use crate::{
    document::{Edit, Remap},
    generators::check_size,
    recipe::Arguments,
};

/// A pyramid's height, in inradii of its base.
const PYRAMID_HEIGHT: f64 = 0.8;

/// A board's vertices, with each of its edges cut into equal parts.
struct Split<'a> {
    board: &'a Board,
    parts: usize,
}

impl<'a> Split<'a> {
    /// `growth` is the number of sides that each side will become.
    fn new(board: &'a Board, parts: usize, growth: u64) -> Result<(Self, Builder)> {
        check_size([growth, board.side_count() as u64])?;
        let (split, mut built) = (Self { board, parts }, Builder::on_vertices_of(board));
        for edge in board.edges() {
            let [from, to] = board.ends(edge).map(|end| board.position(end));
            built.positions.extend((1..parts).map(|i| from.lerp(to, i as f64 / parts as f64)));
            built.edges.extend((0..parts).map(|i| [i, i + 1].map(|i| split.point(edge.forward(), i))));
        }
        Ok((split, built))
    }

    /// The vertex that many parts along an arrow.
    fn point(&self, arrow: Arrow, i: usize) -> Vertex {
        match if arrow.is_forward() { i } else { self.parts - i } {
            0 => self.board.ends(arrow.edge())[0],
            i if i == self.parts => self.board.ends(arrow.edge())[1],
            i => Vertex::new(self.board.vertex_count() + arrow.edge().index() * (self.parts - 1) + i - 1),
        }
    }

    fn part(&self, arrow: Arrow, i: usize) -> Arrow {
        arrow.moved_to(Edge::new(
            arrow.edge().index() * self.parts + if arrow.is_forward() { i } else { self.parts - 1 - i },
        ))
    }

    /// `pieces` is the number of new faces that each old one has become, in order.
    fn remap(&self, pieces: impl Fn(Face) -> usize) -> Remap {
        keeping(self.board, &[ElementKind::Vertex])
            .with(ElementKind::Edge, (0..self.parts * self.board.edge_count()).map(|part| part / self.parts))
            .with(
                ElementKind::Face,
                self.board.faces().flat_map(|face| std::iter::repeat_n(face.index(), pieces(face))),
            )
    }
}

/// Each side of a polygon with the number of the next.
fn with_next<T: Copy>(sides: &[T]) -> impl Iterator<Item = (usize, T, usize)> {
    sides.iter().enumerate().map(|(i, &side)| (i, side, (i + 1) % sides.len()))
}

impl Builder {
    /// The triangles between a closed walk and a new vertex.
    fn cone(&mut self, walk: &[Arrow], apex: Point) -> Vec<[Arrow; 3]> {
        let apex = self.vertex(apex);
        let spokes: Vec<Arrow> = walk.iter().map(|&arrow| self.edge(apex, self.tail(arrow))).collect();
        with_next(walk).map(|(i, arrow, next)| [arrow, spokes[next].reversed(), spokes[i]]).collect()
    }
}

/// Each stellated face's number goes to the triangle on its first side, so the other faces keep theirs.
pub fn kis(board: &Board, arguments: &mut Arguments) -> Result<Edit> {
    let is_chosen = if arguments.is_empty() { vec![true; board.face_count()] } else { arguments.faces(board)? };
    let chosen = || board.faces().filter(|face| is_chosen[face.index()]);
    check_size([(board.side_count() + 2 * chosen().map(|face| board.arrows(face).len()).sum::<usize>()) as u64])?;

    // Flat boards stay flat, and on closed ones the pyramids stand outside.
    let height = if board.is_flat() { 0.0 } else { PYRAMID_HEIGHT * board.outward() };
    let mut built = Builder::on_graph_of(board);
    let (mut further, mut origins) = (Vec::new(), board.faces().collect::<Vec<_>>());
    for face in board.faces() {
        let arrows = board.arrows(face);
        if !is_chosen[face.index()] {
            built.faces.push(arrows.iter().copied());
            continue;
        }
        let triangles =
            built.cone(arrows, board.face_centre(face) + board.face_normal(face) * board.inradius(face) * height);
        built.faces.push(triangles[0]);
        further.extend_from_slice(&triangles[1..]);
        origins.resize(origins.len() + arrows.len() - 1, face);
    }
    further.into_iter().for_each(|triangle| built.faces.push(triangle));
    let remap = keeping(board, &[ElementKind::Vertex, ElementKind::Edge]);
    built.finish(remap.with(ElementKind::Face, origins.into_iter().map(|face| face.index())))
}

/// A triangle from each face's centre to each part of each of its sides, in the order of the sides.
pub fn fans(board: &Board, parts: usize) -> Result<Edit> {
    let (split, mut built) = Split::new(board, parts, 3 * parts as u64)?;
    for face in board.faces() {
        let walk: Vec<Arrow> = board
            .arrows(face)
            .iter()
            .flat_map(|&arrow| (0..parts).map(move |i| (arrow, i)))
            .map(|(arrow, i)| split.part(arrow, i))
            .collect();
        built.cone(&walk, board.face_centre(face)).into_iter().for_each(|triangle| built.faces.push(triangle));
    }
    built.finish(split.remap(|face| parts * board.arrows(face).len()))
}

/// Spokes from each face's centre to the end of the first of the `parts` of each side, and a face between each two:
/// quadrilaterals for two parts, and pentagons for three.
pub fn spokes(board: &Board, parts: usize) -> Result<Edit> {
    let (split, mut built) = Split::new(board, parts, parts as u64 + 2)?;
    for face in board.faces() {
        let (arrows, centre) = (board.arrows(face), built.vertex(board.face_centre(face)));
        let spokes: Vec<Arrow> = arrows.iter().map(|&arrow| built.edge(centre, split.point(arrow, 1))).collect();
        for (i, arrow, next) in with_next(arrows) {
            let rest = (1..parts).map(|part| split.part(arrow, part));
            built.faces.push(
                [spokes[i]].into_iter().chain(rest).chain([split.part(arrows[next], 0), spokes[next].reversed()]),
            );
        }
    }
    built.finish(split.remap(|face| board.arrows(face).len()))
}

/// Diagonals from each face's first corner.
pub fn triangulate(board: &Board) -> Result<Edit> {
    check_size([3, board.side_count().saturating_sub(2 * board.face_count()) as u64])?;
    let (mut built, mut origins) = (Builder::on_graph_of(board), Vec::new());
    for face in board.faces() {
        let (mut chord, mut rest) = (board.arrows(face)[0], &board.arrows(face)[1..]);
        while let [side, _, _, ..] = *rest {
            let next = built.edge(built.tail(chord), board.head(side));
            built.faces.push([chord, side, next.reversed()]);
            (chord, rest) = (next, &rest[1..]);
        }
        built.faces.push([chord].into_iter().chain(rest.iter().copied()));
        origins.resize(built.faces.len(), face.index());
    }
    built.finish(keeping(board, &[ElementKind::Vertex, ElementKind::Edge]).with(ElementKind::Face, origins))
}

pub fn reticulate(board: &Board, n: u32) -> Result<Edit> {
    if let Some(face) = board.faces().find(|&face| !matches!(board.arrows(face).len(), 3 | 4)) {
        let sides = board.arrows(face).len();
        return Err(bad_input!("face {face} has {sides} sides, not 3 or 4; ortho or kis would make it fit"));
    }
    let (split, mut built) = Split::new(board, n as usize, u64::from(n).pow(2))?;
    board.faces().for_each(|face| reticulate_face(&split, &mut built, face));
    built.finish(split.remap(|_| (n * n) as usize))
}

/// The face is a lattice of points (x, y) from its first corner, with x along its first side, built a row at a time.
fn reticulate_face(split: &Split, built: &mut Builder, face: Face) {
    let (n, arrows, is_triangle) = (split.parts, split.board.arrows(face), split.board.arrows(face).len() == 3);
    let (bottom, right, left) = (arrows[0], arrows[1], arrows[arrows.len() - 1].reversed());
    let mut below: Vec<Arrow> = (0..n).map(|x| split.part(bottom, x)).collect();
    for y in 1..=n {
        let (length, ends) = (if is_triangle { n - y } else { n }, [split.point(left, y), split.point(right, y)]);
        let above: Vec<Arrow> = if y == n {
            (0..length).map(|x| split.part(arrows[2].reversed(), x)).collect()
        } else {
            let [from, to] = ends.map(|end| built.positions[end.index()]);
            let inner: Vec<Vertex> =
                (1..length).map(|x| built.vertex(from.lerp(to, x as f64 / length as f64))).collect();
            let row = [&ends[..1], &inner, &ends[1..]].concat();
            row.windows(2).map(|pair| built.edge(pair[0], pair[1])).collect()
        };
        let mut rising = split.part(left, y - 1);
        for (x, &base) in below.iter().enumerate() {
            // The edge up from the base's far end to a vertex above. The last one lies on the face's side.
            let is_last = x + 1 == below.len();
            let up_to = |built: &mut Builder, top: Vertex| {
                if is_last { split.part(right, y - 1) } else { built.edge(built.head(base), top) }
            };
            if is_triangle {
                let apex = built.head(rising);
                let slant = up_to(built, apex);
                built.faces.push([base, slant, rising.reversed()]);
                rising = slant;
            }
            if let Some(&top) = above.get(x) {
                let corner = built.head(top);
                let next = up_to(built, corner);
                built.faces.push((!is_triangle).then_some(base).into_iter().chain([
                    next,
                    top.reversed(),
                    rising.reversed(),
                ]));
                rising = next;
            }
        }
        below = above;
    }
}
