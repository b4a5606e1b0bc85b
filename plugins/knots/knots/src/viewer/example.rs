//! A knot worth looking at, on any board.

use std::f64::consts::TAU;

use surfboard_sdk::prelude::*;

use crate::surface::{Link, Over, curves};

/// Curves are tried until about this many faces have been searched for each of their stops.
const EFFORT: usize = 100_000;
const MOST_TRIES: usize = 300;

/// Rosettes, each as its turns round the middle and its petals. Made alternating, they are the trefoil, the
/// figure-eight knot, the cinquefoil, the knot with seven petals, and the Carrick mat.
const ROSETTES: [[u32; 2]; 5] = [[2, 3], [3, 2], [2, 5], [2, 7], [3, 4]];

/// About where a board that is not flat is first seen from.
const FRONT: Point = Point::new(0.36, -0.8, 0.48);

/// The trefoil, if the board has room for it.
pub fn first(board: &Board, rng: &mut Rng, job: Job) -> Result<Link> {
    match curves::on_torus(board, "2,3") {
        Ok(trefoil) => Link::new(board, trefoil, job),
        Err(_) => tidiest(board, ROSETTES[0], rng, job),
    }
}

pub fn random(board: &Board, rng: &mut Rng, job: Job) -> Result<Link> {
    tidiest(board, ROSETTES[rng.u32(..ROSETTES.len() as u32) as usize], rng, job)
}

/// The rosette is stamped on the board's front in many sizes and turns. For boards too coarse for that, curves through
/// random faces compete too. The best has the rosette's number of crossings, none needless, and room between strands.
fn tidiest(board: &Board, rosette: [u32; 2], rng: &mut Rng, job: Job) -> Result<Link> {
    let wanted = ((rosette[0] - 1) * rosette[1]) as usize;
    let front = seen_from_front(board);
    let mut best: Option<(_, Link)> = None;
    for attempt in 0..(EFFORT / board.face_count()).clamp(2, MOST_TRIES) {
        let is_stamped = attempt % 3 < 2;
        let anywhere =
            |rng: &mut Rng| (0..rng.u32(5..12)).map(|_| Face(rng.u32(..board.face_count() as u32))).collect();
        let stops = if is_stamped { stamp(&front, rosette, rng) } else { anywhere(rng) };
        let Some(curve) = tour(board, &stops) else { continue };
        let link = Link::new(board, vec![curve], job)?;
        let needed = link.diagram().simplified().crossing_count();
        let untidiness = 2 * (link.crossing_count() - needed) + needed.abs_diff(wanted) + 2 * link.most_abreast();
        let rank = (needed < 3, *link.over() != Over::Alternating, untidiness + if is_stamped { 0 } else { 3 });
        if best.as_ref().is_none_or(|(best, _)| rank < *best) {
            best = Some((rank, link));
        }
    }
    best.map(|(_, link)| link).ok_or_else(|| bad_input!("this board has no room for a closed curve"))
}

/// The centre of each face as a viewer in front sees it, in the unit disc, with z towards the viewer.
fn seen_from_front(board: &Board) -> Vec<Point> {
    let (bounds, is_flat) = (board.bounds(), board.positions().iter().all(|point| point.z == board.positions()[0].z));
    let towards = if is_flat { Point::Z } else { FRONT.normalize() };
    let (right, up) = towards.any_orthonormal_pair();
    let seen = |face| {
        Point::from([right, up, towards].map(|axis| axis.dot(board.face_centre(face) - bounds.centre) / bounds.radius))
    };
    board.faces().map(seen).collect()
}

/// The faces under a rosette of random size and turn, preferring those near the viewer.
fn stamp(front: &[Point], [turns, petals]: [u32; 2], rng: &mut Rng) -> Vec<Face> {
    let (size, phase, samples) = (0.5 + 0.5 * rng.f64(), rng.f64(), 6 * turns.max(petals));
    let under = |sample: u32| {
        let way = f64::from(sample) / f64::from(samples);
        let radius = size * (0.66 + 0.34 * (TAU * f64::from(petals) * way).cos());
        let (y, x) = (TAU * (f64::from(turns) * way + phase)).sin_cos();
        let miss = |face: &usize| {
            (front[*face].x - radius * x).hypot(front[*face].y - radius * y) - 0.5 * front[*face].z.min(0.1)
        };
        Face::new((0..front.len()).min_by(|a, b| miss(a).total_cmp(&miss(b))).expect("the board has faces"))
    };
    (0..samples).map(under).collect()
}

/// A closed curve through the stops. One on another piece of the board is left out.
fn tour(board: &Board, stops: &[Face]) -> Option<curves::Curve> {
    let (mut walk, mut here) = (Vec::new(), stops[0]);
    for &stop in stops.iter().rev() {
        if let Some((sides, _)) = curves::route(board, here, |face| face == stop) {
            walk.extend(sides);
            here = stop;
        }
    }
    curves::tightened(board, walk)
}
