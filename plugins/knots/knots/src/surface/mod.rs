//! Curves on a board, with their crossings.

pub mod curves;
mod over;
mod shapes;
mod strands;
mod tile;

use curves::Curve;
pub use over::Over;
use rustc_hash::FxHashMap;
use strands::Strands;
use surfboard_sdk::prelude::*;
use tile::Tile;

use crate::diagram::{Diagram, Passage};

const MOST_CROSSINGS: usize = 1_000_000;

/// One visit of a curve to a face.
struct Chord {
    tile: Tile,
    ends: [Point; 2],
}

/// A curve's passage through a crossing.
#[derive(Clone, Copy)]
struct Visit {
    step: usize,
    /// The way along that step's chord.
    fraction: f64,
    crossing: usize,
    /// Whether the crossing is met for the first time, taking the curves in order.
    is_first: bool,
}

pub struct Link {
    curves: Vec<Curve>,
    chords: Vec<Vec<Chord>>,
    /// For each curve, in order. Crossings are numbered as they are first met.
    visits: Vec<Vec<Visit>>,
    /// For each crossing, whether the second passage comes from the first one's right.
    second_from_right: Vec<bool>,
    first_is_over: Vec<bool>,
    over: Over,
    most_abreast: usize,
}

impl Link {
    /// The crossings alternate if they can, and otherwise descend.
    pub fn new(board: &Board, curves: Vec<Curve>, job: Job) -> Result<Self> {
        curves::check_size(curves.len(), curves.iter().map(Vec::len).sum())?;
        let strands = Strands::new(board, &curves, job)?;
        let mut link = Self {
            chords: Vec::new(),
            visits: vec![Vec::new(); curves.len()],
            second_from_right: Vec::new(),
            first_is_over: Vec::new(),
            over: Over::Descending,
            most_abreast: strands.most_abreast,
            curves,
        };
        for (curve, sides) in link.curves.iter().enumerate() {
            let chords = sides.iter().enumerate().map(|(step, &side)| {
                let tile = Tile::of(board, board.face_of(side));
                Chord { tile, ends: strands.ends(board, &link.curves, curve, step).map(|end| tile.border_point(end)) }
            });
            link.chords.push(chords.collect());
        }
        link.find_crossings(board, job)?;
        link.set_over(Over::Alternating).or_else(|_| link.set_over(Over::Descending))?;
        Ok(link)
    }

    fn find_crossings(&mut self, board: &Board, job: Job) -> Result<()> {
        let mut earlier_in = FxHashMap::<Face, Vec<(usize, usize)>>::default();
        let mut from_right = Vec::new();
        for (curve, sides) in self.curves.iter().enumerate() {
            for (step, &side) in sides.iter().enumerate() {
                job.check()?;
                let earlier = earlier_in.entry(board.face_of(side)).or_default();
                for &(first_curve, first_step) in earlier.iter() {
                    let (first, second) = (self.chords[first_curve][first_step].ends, self.chords[curve][step].ends);
                    let Some([s, t]) = tile::meeting(first, second) else { continue };
                    let crossing = from_right.len();
                    from_right.push((first[1] - first[0]).cross(second[1] - second[0]).z > 0.0);
                    self.visits[first_curve].push(Visit { step: first_step, fraction: s, crossing, is_first: true });
                    self.visits[curve].push(Visit { step, fraction: t, crossing, is_first: false });
                }
                earlier.push((curve, step));
                if from_right.len() > MOST_CROSSINGS {
                    return Err(bad_input!("the curves have more than {MOST_CROSSINGS} crossings, which is the limit"));
                }
            }
        }
        let mut numbers = vec![0; from_right.len()];
        for visits in &mut self.visits {
            visits.sort_by(|a, b| a.step.cmp(&b.step).then(a.fraction.total_cmp(&b.fraction)));
            for visit in visits {
                if visit.is_first {
                    numbers[visit.crossing] = self.second_from_right.len();
                    self.second_from_right.push(from_right[visit.crossing]);
                }
                visit.crossing = numbers[visit.crossing];
            }
        }
        Ok(())
    }

    pub fn curves(&self) -> &[Curve] {
        &self.curves
    }

    pub fn crossing_count(&self) -> usize {
        self.second_from_right.len()
    }

    /// For each crossing, the curve and step that pass it first, and those that pass it second.
    pub fn meetings(&self) -> Vec<[(usize, usize); 2]> {
        let mut meetings = vec![[(0, 0); 2]; self.crossing_count()];
        for (curve, visits) in self.visits.iter().enumerate() {
            visits
                .iter()
                .for_each(|visit| meetings[visit.crossing][usize::from(!visit.is_first)] = (curve, visit.step));
        }
        meetings
    }

    /// For each crossing, whether it is first passed over.
    pub fn letters(&self) -> &[bool] {
        &self.first_is_over
    }

    /// The most strands through one edge.
    pub fn most_abreast(&self) -> usize {
        self.most_abreast
    }

    fn is_over(&self, visit: &Visit) -> bool {
        self.first_is_over[visit.crossing] == visit.is_first
    }

    /// The diagram on the surface, which must be orientable for its signs to mean anything.
    pub fn diagram(&self) -> Diagram {
        let passage = |visit: &Visit| Passage { crossing: visit.crossing, is_over: self.is_over(visit) };
        Diagram {
            components: self.visits.iter().map(|visits| visits.iter().map(passage).collect()).collect(),
            is_positive: self.first_is_over.iter().zip(&self.second_from_right).map(|(a, b)| a == b).collect(),
        }
    }
}
