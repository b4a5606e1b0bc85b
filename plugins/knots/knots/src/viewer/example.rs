//! A knot worth looking at, on any board.

use std::f64::consts::TAU;

use surfboard_sdk::prelude::*;

use crate::{
    diagram,
    surface::{Link, curves},
};

/// Curves are tried until about this many faces have been searched for each of their stops.
const EFFORT: usize = 100_000;
const MOST_TRIES: usize = 300;

/// Rosettes, each as its turns round the middle and its petals. Made alternating, they are the trefoil, the
/// figure-eight knot, the cinquefoil, the knot with seven petals, and the Carrick mat.
const ROSETTES: [[u32; 2]; 5] = [[2, 3], [3, 2], [2, 5], [2, 7], [3, 4]];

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

/// Many curves compete: the rosette stamped on the board's front, the same pattern wound round it as round a ring, and,
/// for boards too coarse for either, walks through random faces. The best is truly knotted, has no needless crossing,
/// and leaves room between its strands.
fn tidiest(board: &Board, rosette: [u32; 2], rng: &mut Rng, job: Job) -> Result<Link> {
    let wanted = ((rosette[0] - 1) * rosette[1]) as usize;
    let (front, mut best) = (seen_from_front(board), None::<((bool, usize), Link)>);
    for attempt in 0..(EFFORT / board.face_count()).clamp(3, MOST_TRIES) {
        let anywhere =
            |rng: &mut Rng| (0..rng.u32(5..12)).map(|_| Face(rng.u32(..board.face_count() as u32))).collect();
        let (stops, handicap) = match attempt % 6 {
            0 => (wound(board, rosette, rng), 0),
            1..=3 => (stamped(&front, rosette, rng), 0),
            _ => (anywhere(rng), 3),
        };
        let Some(curve) = tour(board, &stops) else { continue };
        let link = Link::new(board, vec![curve], job)?;
        let needed = link.diagram().simplified().crossing_count();
        let miscount = if needed == 0 && attempt % 6 == 0 { 0 } else { needed.abs_diff(wanted) };
        let untidiness = 2 * (link.crossing_count() - needed) + miscount + 2 * link.most_abreast() + handicap;
        if best.as_ref().is_none_or(|(best, _)| (false, untidiness) < *best) {
            let is_knotted = if board.is_orientable() { is_knotted(board, &link, job)? } else { needed >= 3 };
            let rank = (!is_knotted, untidiness);
            best = best.filter(|(best, _)| *best <= rank).or(Some((rank, link)));
        }
    }
    // Where no knot fits, the straight lines may make a link: on the cube, the Borromean rings.
    if best.as_ref().is_none_or(|((is_trivial, _), _)| *is_trivial) && board.face_count() < 30 {
        let lines = curves::from_word(board, "a", Some("all")).and_then(|lines| Link::new(board, lines, job));
        best = lines.ok().filter(|lines| lines.crossing_count() > 0).map(|lines| ((false, 0), lines)).or(best);
    }
    best.map(|(_, link)| link).ok_or_else(|| bad_input!("this board has no room for a closed curve"))
}

fn is_knotted(board: &Board, link: &Link, job: Job) -> Result<bool> {
    let small = diagram::project(&link.polygons(board), job)?.filter(|diagram| diagram.crossing_count() < 30);
    Ok(small.is_some_and(|diagram| diagram::jones(&diagram, job).is_ok_and(|terms| terms.len() > 1)))
}

/// The faces nearest to a torus knot that fits the board as if it were a ring round the z-axis.
fn wound(board: &Board, [turns, petals]: [u32; 2], rng: &mut Rng) -> Vec<Face> {
    let (bounds, phase, samples) = (board.bounds(), rng.f64(), 12 * turns.max(petals));
    let centres: Vec<Point> = board.faces().map(|face| board.face_centre(face) - bounds.centre).collect();
    let tube = centres.iter().map(|centre| centre.z.abs()).fold(0.0, f64::max);
    let nearest = |sample: u32| {
        let way = f64::from(sample) / f64::from(samples);
        let ((y, x), (z, out)) =
            ((TAU * (f64::from(turns) * way + phase)).sin_cos(), (TAU * f64::from(petals) * way).sin_cos());
        let radius = bounds.radius - tube * (1.0 - out);
        least(&centres, |centre| centre.distance_squared(Point::new(radius * x, radius * y, tube * z)))
    };
    (0..samples).map(nearest).collect()
}

/// The face whose point costs least.
fn least(points: &[Point], cost: impl Fn(Point) -> f64) -> Face {
    let costs = points.iter().map(|&point| cost(point)).zip(0..);
    Face(costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the board has faces").1)
}

/// The centre of each face as a viewer in front sees it, in the unit disc, with z towards the viewer.
fn seen_from_front(board: &Board) -> Vec<Point> {
    let (bounds, towards) = (board.bounds(), board.front());
    let (right, up) = towards.any_orthonormal_pair();
    let seen = |face| {
        Point::from([right, up, towards].map(|axis| axis.dot(board.face_centre(face) - bounds.centre) / bounds.radius))
    };
    board.faces().map(seen).collect()
}

/// The faces under a rosette of random size and turn, preferring those near the viewer.
fn stamped(front: &[Point], [turns, petals]: [u32; 2], rng: &mut Rng) -> Vec<Face> {
    let (size, phase, samples) = (0.5 + 0.5 * rng.f64(), rng.f64(), 6 * turns.max(petals));
    let under = |sample: u32| {
        let way = f64::from(sample) / f64::from(samples);
        let radius = size * (0.66 + 0.34 * (TAU * f64::from(petals) * way).cos());
        let (y, x) = (TAU * (f64::from(turns) * way + phase)).sin_cos();
        least(front, |seen| (seen.x - radius * x).hypot(seen.y - radius * y) - 0.5 * seen.z.min(0.1))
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
