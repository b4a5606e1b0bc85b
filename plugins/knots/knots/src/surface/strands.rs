//! Where along each edge the curves cross it. Nothing here depends on the board's positions.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use surfboard_sdk::prelude::*;

use super::{curves::Curve, tile::Tile};

/// How often the strands are pulled towards straight lines.
const RELAXATIONS: usize = 40;

/// One step of one curve: the crossing of an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Strand {
    curve: usize,
    step: usize,
}

pub struct Strands {
    /// For each step of each curve, how far along its edge it crosses, from the edge's first end.
    along: Vec<Vec<f64>>,
    /// The most strands through one edge.
    pub most_abreast: usize,
}

impl Strands {
    pub fn new(board: &Board, curves: &[Curve], job: Job) -> Result<Self> {
        let mut by_edge = FxHashMap::<Edge, Vec<Strand>>::default();
        for (curve, sides) in curves.iter().enumerate() {
            for (step, &side) in sides.iter().enumerate() {
                by_edge.entry(board.arrow(side).edge()).or_default().push(Strand { curve, step });
            }
        }
        let mut bundles: Vec<_> = by_edge.into_iter().collect();
        bundles.sort_unstable();
        for (edge, bundle) in &mut bundles {
            job.check()?;
            bundle.sort_by(|&a, &b| compare(board, curves, *edge, a, b));
        }

        let most_abreast = bundles.iter().map(|(_, bundle)| bundle.len()).max().unwrap_or(0);
        let mut strands = Self { along: curves.iter().map(|sides| vec![0.5; sides.len()]).collect(), most_abreast };
        for _ in 0..RELAXATIONS {
            bundles.iter().for_each(|(_, bundle)| strands.relax(board, curves, bundle));
        }
        // A nudge keeps three chords from meeting in a point, as symmetry would have them do.
        let mut rng = Rng::with_seed(0);
        strands.along.iter_mut().flatten().for_each(|along| *along += (rng.f64() - 0.5) * 0.02 / most_abreast as f64);
        Ok(strands)
    }

    /// Where a curve comes into the face of one of its steps and where it leaves, each as a side and the way along it.
    pub fn ends(&self, board: &Board, curves: &[Curve], curve: usize, step: usize) -> [(Side, f64); 2] {
        let sides = &curves[curve];
        let before = (step + sides.len() - 1) % sides.len();
        let entry = board.twin(sides[before]).expect("curves stay on the board");
        [(entry, before), (sides[step], step)]
            .map(|(side, step)| (side, along_side(board, side, self.along[curve][step])))
    }

    /// Moves the strands through one edge towards straight lines, keeping their order and some room between them.
    fn relax(&mut self, board: &Board, curves: &[Curve], bundle: &[Strand]) {
        let gap = 0.8 / (bundle.len() + 1) as f64;
        let wanted = bundle.iter().map(|&Strand { curve, step }| {
            let [from, (exit, _)] = self.ends(board, curves, curve, step);
            let [(entry, _), to] = self.ends(board, curves, curve, (step + 1) % curves[curve].len());
            // Each far end as its foot on the edge and its distance from it.
            let [(x0, y0), (x1, y1)] = [(exit, from), (entry, to)].map(|(base, far)| {
                let (foot, height) = Tile::of(board, board.face_of(base)).seen_from(base, far);
                (along_side(board, base, foot), height)
            });
            (x0 * y1 + x1 * y0) / (y0 + y1)
        });
        // With the gaps taken out the places need only rise: take the mean of two ways to make them.
        let slack = 1.0 - gap * bundle.len() as f64;
        let free: Vec<f64> = wanted.zip(0..).map(|(x, i)| (x - gap * (f64::from(i) + 0.5)).clamp(0.0, slack)).collect();
        let mut lowest_after = free.clone();
        (1..free.len()).rev().for_each(|i| lowest_after[i - 1] = lowest_after[i - 1].min(lowest_after[i]));
        let mut highest_before = 0f64;
        for (i, strand) in bundle.iter().enumerate() {
            highest_before = highest_before.max(free[i]);
            self.along[strand.curve][strand.step] = highest_before.midpoint(lowest_after[i]) + gap * (i as f64 + 0.5);
        }
    }
}

/// Converts between the way along an edge and the way along one of its sides.
fn along_side(board: &Board, side: Side, along: f64) -> f64 {
    if board.arrow(side).is_forward() { along } else { 1.0 - along }
}

/// The order of two strands along an edge. They are followed both ways until they part, and the nearer parting decides,
/// so two that run together cross at most once, half way.
fn compare(board: &Board, curves: &[Curve], edge: Edge, a: Strand, b: Strand) -> Ordering {
    let side = board.sides_on(edge).next().expect("a crossed edge has sides");
    // This walker has the edge's first end on its right, and the other one has it on its left.
    let sense = if board.arrow(side).is_forward() { Sense::Anticlockwise } else { Sense::Clockwise };
    let onward = Walker { side, sense };
    let backward = board.cross(onward).expect("curves stay on the board");
    let leftness = |strand| {
        let pairs = turns(board, curves, strand, onward).zip(turns(board, curves, strand, backward));
        pairs.take(curves[a.curve].len() + curves[b.curve].len()).map(|(ahead, behind)| (ahead, -behind))
    };
    // Of two that never part, the earlier keeps to its own left.
    let earlier = a.min(b);
    let keeps_left = board.arrow(curves[earlier.curve][earlier.step]).is_forward();
    leftness(a).cmp(leftness(b)).then(if keeps_left { b.cmp(&a) } else { a.cmp(&b) })
}

/// How many sides a walker turns in each face, following a strand onward or backward.
fn turns(board: &Board, curves: &[Curve], strand: Strand, mut walker: Walker) -> impl Iterator<Item = isize> {
    let sides = &curves[strand.curve];
    let is_onward = sides[strand.step] == walker.side;
    (1..).map_while(move |distance: usize| {
        let entered = board.cross(walker)?;
        let exit = match is_onward {
            true => sides[(strand.step + distance) % sides.len()],
            false => board.twin(sides[(strand.step + sides.len() - distance % sides.len()) % sides.len()])?,
        };
        walker = Walker { side: exit, ..entered };
        let size = board.arrows(board.face_of(exit)).len() as isize;
        Some(((exit.index() as isize - entered.side.index() as isize) * entered.sense.sign()).rem_euclid(size))
    })
}
