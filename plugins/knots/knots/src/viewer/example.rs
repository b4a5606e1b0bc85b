//! A knot worth looking at, on any board.

use surfboard_sdk::prelude::*;

use crate::surface::{Link, Over, curves};

/// Random curves are tried until about this many faces have been searched for each leg.
const EFFORT: usize = 200_000;
const MOST_TRIES: usize = 400;

/// The trefoil on a charted torus, and otherwise a random knot.
pub fn first(board: &Board, rng: &mut Rng, job: Job) -> Result<Link> {
    match curves::on_torus(board, "2,3") {
        Ok(trefoil) => Link::new(board, trefoil, job),
        Err(_) => random(board, rng, job),
    }
}

/// The tidiest of many curves through random faces: alternating, with a few crossings, none of them needless.
pub fn random(board: &Board, rng: &mut Rng, job: Job) -> Result<Link> {
    let wanted = rng.u32(3..8) as usize;
    let mut best: Option<(_, Link)> = None;
    for _ in 0..(EFFORT / board.face_count()).clamp(2, MOST_TRIES) {
        let Some(curve) = tour(board, rng) else { continue };
        let link = Link::new(board, vec![curve], job)?;
        let needed = link.diagram().simplified().crossing_count();
        let untidiness = 2 * (link.crossing_count() - needed) + needed.abs_diff(wanted) + 2 * link.most_abreast();
        let rank = (needed < 3, *link.over() != Over::Alternating, untidiness);
        if best.as_ref().is_none_or(|(best, _)| rank < *best) {
            best = Some((rank, link));
        }
    }
    best.map(|(_, link)| link).ok_or_else(|| bad_input!("this board has no room for a closed curve"))
}

fn tour(board: &Board, rng: &mut Rng) -> Option<curves::Curve> {
    let stops: Vec<Face> = (0..rng.u32(5..12)).map(|_| Face(rng.u32(..board.face_count() as u32))).collect();
    let (mut walk, mut here) = (Vec::new(), stops[0]);
    for &stop in stops.iter().rev() {
        // A stop on another piece of the board is left out.
        if let Some((sides, _)) = curves::route(board, here, |face| face == stop) {
            walk.extend(sides);
            here = stop;
        }
    }
    curves::tightened(board, walk)
}
