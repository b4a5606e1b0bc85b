//! Opening a board at faces and joining something there: another board, a handle, a crosscap.

use std::{collections::BTreeSet, f64::consts::TAU};

use rustc_hash::FxHashMap;
use surfboard_sdk::{
    Result, bad_input,
    board::{Arrow, Board, Draft, ElementKind, Face, Point, Vertex},
    math::Lists,
};

use super::{Builder, backwards, keeping, shapeless};
use crate::{
    document::{Edit, Remap},
    generators::{check_size, validated},
    weld,
};

/// The rings of vertices along a handle.
const HANDLE_RINGS: usize = 5;

impl Builder {
    /// Starts with all of a board but some faces, and says where the rest came from.
    fn opened(board: &Board, is_opened: impl Fn(Face) -> bool) -> (Self, Remap) {
        let kept = || board.faces().filter(|&face| !is_opened(face));
        let built =
            Self { faces: kept().map(|face| board.arrows(face).iter().copied()).collect(), ..Self::on_graph_of(board) };
        (
            built,
            keeping(board, &[ElementKind::Vertex, ElementKind::Edge]).with(ElementKind::Face, kept().map(Face::index)),
        )
    }

    /// A closed walk through new vertices.
    fn ring(&mut self, points: impl Iterator<Item = Point>) -> Vec<Arrow> {
        let vertices: Vec<Vertex> = points.map(|point| self.vertex(point)).collect();
        (0..vertices.len()).map(|i| self.edge(vertices[i], vertices[(i + 1) % vertices.len()])).collect()
    }

    /// Faces between two closed walks that run side by side: quadrilaterals, with triangles where one walk is longer.
    /// They run along the first walk and against the second.
    fn band(&mut self, near: &[Arrow], far: &[Arrow]) {
        let count = near.len().max(far.len());
        let part =
            |walk: &[Arrow], i: usize| walk[i * walk.len() / count..(i + 1) * walk.len() / count].first().copied();
        let rungs: Vec<Arrow> = (0..count)
            .map(|i| [near, far].map(|walk| walk[i * walk.len() / count]))
            .map(|[a, b]| self.edge(self.tail(a), self.tail(b)))
            .collect();
        for i in 0..count {
            let sides = [
                part(near, i),
                Some(rungs[(i + 1) % count]),
                part(far, i).map(Arrow::reversed),
                Some(rungs[i].reversed()),
            ];
            self.faces.push(sides.into_iter().flatten());
        }
    }

    /// The walk, begun at its vertex nearest to a point.
    fn begun_near(&self, mut walk: Vec<Arrow>, point: Point) -> Vec<Arrow> {
        let distance = |i: &usize| self.positions[self.tail(walk[*i]).index()].distance(point);
        let nearest = (0..walk.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        walk.rotate_left(nearest);
        walk
    }

    /// Adds another board but for one face, and gives that face's walk. `shared` is a walk that takes its place.
    fn append(&mut self, other: &Board, opened: Face, shared: Option<&[Arrow]>) -> Vec<Arrow> {
        let (mut vertices, mut arrows) = (vec![None; other.vertex_count()], vec![None; other.edge_count()]);
        for (&old, &new) in other.arrows(opened).iter().zip(shared.unwrap_or_default()) {
            vertices[other.tail(old).index()] = Some(self.tail(new));
            arrows[old.edge().index()] = Some(if old.is_forward() { new } else { new.reversed() });
        }
        let vertices: Vec<Vertex> = vertices
            .into_iter()
            .zip(other.positions())
            .map(|(known, &point)| known.unwrap_or_else(|| self.vertex(point)))
            .collect();
        let edges = arrows.into_iter().zip(other.edge_list());
        let arrows: Vec<Arrow> = edges
            .map(|(known, [a, b])| known.unwrap_or_else(|| self.edge(vertices[a.index()], vertices[b.index()])))
            .collect();
        let walk = |face| {
            other.arrows(face).iter().map(|old| {
                if old.is_forward() { arrows[old.edge().index()] } else { arrows[old.edge().index()].reversed() }
            })
        };
        other.faces().filter(|&face| face != opened).for_each(|face| self.faces.push(walk(face)));
        walk(opened).collect()
    }
}

/// A face's centre, the way to its first corner, and its normal.
fn frame(board: &Board, face: Face) -> (Point, Point, Point) {
    let (centre, normal) = (board.face_centre(face), board.face_normal(face).normalize_or(Point::Z));
    (centre, (board.position(board.tail(board.arrows(face)[0])) - centre).reject_from_normalized(normal), normal)
}

/// `other`, turned and scaled so that its face lies against the board's, `gap` times that face's size away.
fn placed(board: &Board, face: Face, other: &Board, own: Face, gap: f64) -> Result<Board> {
    check_size([(board.side_count() + other.side_count()) as u64])?;
    let ((goal, corner, up), (start, own_corner, own_up)) = (frame(board, face), frame(other, own));
    let axes = |x: Point, z: Point| [x, z.cross(x), z];
    let [from, to] =
        [(own_corner, own_up), (corner, -up)].map(|(x, z)| axes(x.normalize_or(z.any_orthonormal_vector()), z));
    let scale = Some(corner.length() / own_corner.length()).filter(|scale| scale.is_normal()).unwrap_or(1.0);
    let place = |point: &Point| {
        goal + up * gap * corner.length() + (0..3).map(|i| to[i] * from[i].dot(point - start)).sum::<Point>() * scale
    };
    Ok(other.with_positions(other.positions().iter().map(place).collect())?)
}

/// If one of two joined boards has no shape, the embedder must find one for both.
fn finish_pair(built: Builder, remap: Remap, boards: [&Board; 2]) -> Result<Edit> {
    let Edit { board, remap } = built.finish(remap)?;
    Ok(Edit { board: if boards.iter().all(|board| board.has_shape()) { board } else { shapeless(&board)? }, remap })
}

/// Both faces go, and their borders become one. Their first corners meet.
pub fn glue(board: &Board, face: Face, other: &Board, own: Face) -> Result<Edit> {
    let sizes = [board.arrows(face).len(), other.arrows(own).len()];
    if sizes[0] != sizes[1] {
        return Err(bad_input!("the faces have {} and {} sides; sum joins faces of any sizes", sizes[0], sizes[1]));
    }
    for (board, face) in [(board, face), (other, own)] {
        if board.corners(face).collect::<BTreeSet<_>>().len() < sizes[0]
            || board.sides(face).any(|side| board.neighbour(side).is_none_or(|next| next == face))
        {
            return Err(bad_input!("face {face} must lie beside other faces all round, and must not meet itself"));
        }
    }
    let (mut built, remap) = Builder::opened(board, |each| each == face);
    built.append(&placed(board, face, other, own, 0.0)?, own, Some(&backwards(board.arrows(face)).collect::<Vec<_>>()));
    finish_pair(built, remap, [board, other])
}

/// The connected sum: a short tube joins the board's rightmost face to the other's leftmost.
pub fn sum(board: &Board, other: &Board) -> Result<Edit> {
    let outermost = |board: &Board, sign: f64| {
        let reach = |face: &Face| sign * board.face_centre(*face).x;
        board.faces().max_by(|a, b| reach(a).total_cmp(&reach(b))).expect("a surface has faces")
    };
    let (face, own) = (outermost(board, 1.0), outermost(other, -1.0));
    let (mut built, remap) = Builder::opened(board, |each| each == face);
    let far = built.append(&placed(board, face, other, own, 1.0)?, own, None);
    built.band(board.arrows(face), &backwards(&far).collect::<Vec<_>>());
    finish_pair(built, remap, [board, other])
}

/// A tube that leaves one face upwards and comes down on another.
pub fn handle(board: &Board, from: Face, to: Face) -> Result<Edit> {
    if from == to {
        return Err(bad_input!("it needs two different faces"));
    }
    let ((start, corner, up), (end, _, down), outward) = (frame(board, from), frame(board, to), board.outward());
    let (reach, radius) = (0.8 * start.distance(end) + 2.5 * corner.length(), 0.7 * corner.length());
    // Between faces that look away from each other the tube swings out to one side.
    let aside = (up + down).try_normalize().unwrap_or(corner.normalize_or_zero()) * (1.0 - up.dot(down)) * 0.75;
    let controls = [start, start + (up + aside) * reach * outward, end + (down + aside) * reach * outward, end];
    let spine = |t: f64| {
        (0..4)
            .map(|i| controls[i as usize] * [1.0, 3.0, 3.0, 1.0][i as usize] * t.powi(i) * (1.0 - t).powi(3 - i))
            .sum::<Point>()
    };

    let (mut built, remap) = Builder::opened(board, |face| face == from || face == to);
    let (mut near, mut first, sides) = (board.arrows(from).to_vec(), corner, board.arrows(from).len().max(3));
    for t in (1..=HANDLE_RINGS).map(|ring| ring as f64 / (HANDLE_RINGS + 1) as f64) {
        let axis = (spine(t + 0.01) - spine(t - 0.01)).normalize_or(Point::Z) * outward;
        first = first.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector()) * radius;
        let ring = built.ring((0..sides).map(|i| spine(t) + first.rotate_axis(axis, TAU * i as f64 / sides as f64)));
        built.band(&near, &ring);
        near = ring;
    }
    let far = built.begun_near(backwards(board.arrows(to)).collect(), end + first);
    built.band(&near, &far);
    built.finish(remap)
}

/// Each chosen face becomes a Möbius band, which goes twice round a small triangle.
pub fn crosscaps(board: &Board, is_chosen: &[bool]) -> Result<Edit> {
    let ((mut built, remap), outward) = (Builder::opened(board, |face| is_chosen[face.index()]), board.outward());
    for face in board.faces().filter(|face| is_chosen[face.index()]) {
        let (centre, corner, up) = frame(board, face);
        let top = up * corner.length() * outward;
        let core = built.ring(
            [0.35 * top + 0.3 * corner, 0.9 * top, 0.35 * top - 0.3 * corner].into_iter().map(|offset| centre + offset),
        );
        built.band(board.arrows(face), &core.repeat(2));
    }
    built.finish(remap)
}

/// Reflects the solid in the listed faces, each of the latest copy. Faces that come to lie on each other go.
pub fn chain(board: &Board, mirrors: &[Face]) -> Result<Edit> {
    check_size([mirrors.len() as u64 + 1, board.side_count() as u64])?;
    let mut copies = vec![board.clone()];
    for &mirror in mirrors {
        let last = &copies[copies.len() - 1];
        let (centre, _, normal) = frame(last, mirror);
        copies.push(last.with_positions(
            last.positions().iter().map(|point| centre + (point - centre).reflect(normal)).collect(),
        )?);
    }
    let points: Vec<Point> = copies.iter().flat_map(|copy| copy.positions()).copied().collect();
    let all: Vec<Vertex> = (0..points.len()).map(Vertex::new).collect();
    let merged = weld::representatives(&points, &all).ok_or_else(|| bad_input!("it needs flat faces to reflect in"))?;
    let corners = |(copy, face): (usize, Face)| {
        board.corners(face).map(|corner| merged[copy * board.vertex_count() + corner.index()]).collect::<Vec<_>>()
    };
    let faces = || (0..copies.len()).flat_map(|copy| board.faces().map(move |face| (copy, face)));
    let mut counts = FxHashMap::<BTreeSet<Vertex>, u32>::default();
    faces().for_each(|face| *counts.entry(corners(face).into_iter().collect()).or_default() += 1);
    let outer: Vec<_> = faces().filter(|&face| counts[&corners(face).into_iter().collect()] == 1).collect();

    let polygons: Lists<Vertex> = outer.iter().copied().map(corners).collect();
    let (used, numbers) = super::holes::survivors(points.len(), polygons.items().iter().map(|corner| corner.index()));
    let draft = Draft::from_polygons(
        used.into_iter().map(|vertex| points[vertex]).collect(),
        &polygons.map(|corner| Vertex(numbers[corner.index()])),
    )?;
    Ok(Edit {
        board: validated(draft)?,
        remap: Remap::default().with(ElementKind::Face, outer.into_iter().map(|(_, face)| face.index())),
    })
}
