//! A link in space: exact polygons for its invariants, and tubes for the eye.

use surfboard_sdk::{Locator, prelude::*};

use super::{Chord, Link};

/// How far an over-strand rises in the polygons, in edge lengths: too little to reach any other part of the board.
const SLIGHT_LIFT: f64 = 1e-6;
/// The points of a tube in each face, besides the crossings.
const SAMPLES: usize = 4;
/// The way over which a tube climbs to a crossing, in its own radii.
const RAMP: f64 = 11.0;
/// The height of an over-strand above an under-strand, in radii.
const CLEARANCE: f64 = 2.5;

impl Chord {
    fn spot(&self, fraction: f64, lift: f64) -> Spot {
        self.tile.spot(self.ends[0].lerp(self.ends[1], fraction), lift)
    }

    fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }
}

/// A point of a curve: its step, the way along that step's chord, and at a crossing whether it is over.
type Station = (usize, f64, Option<bool>);

impl Link {
    /// A curve's crossings and the given fractions of each chord, in order.
    fn stations<I: Iterator<Item = f64>>(&self, curve: usize, fractions: impl Fn(&Chord) -> I) -> Vec<Station> {
        let crossings = self.visits[curve].iter().map(|visit| (visit.step, visit.fraction, Some(self.is_over(visit))));
        let chords = self.chords[curve].iter().enumerate();
        let plain = chords.flat_map(|(step, chord)| fractions(chord).map(move |fraction| (step, fraction, None)));
        let mut stations: Vec<Station> = crossings.chain(plain).collect();
        stations.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        stations
    }

    /// Each curve as a polygon that lies in the surface, but for a slight lift where it passes over.
    pub fn polygons(&self, board: &Board) -> Vec<Vec<Point>> {
        let locator = Locator::new(board);
        let polygon = |curve: usize| {
            let stations = self.stations(curve, |chord| chord.tile.bends(chord.ends).chain([0.0]));
            let lift = |level| if level == Some(true) { SLIGHT_LIFT } else { 0.0 };
            let spots = stations
                .into_iter()
                .map(|(step, fraction, level)| self.chords[curve][step].spot(fraction, lift(level)));
            spots.map(|spot| locator.spot(spot)).collect()
        };
        (0..self.curves.len()).map(polygon).collect()
    }

    /// Where each crossing is, and on which face.
    pub fn crossing_places(&self, board: &Board) -> Vec<(Face, Point)> {
        let locator = Locator::new(board);
        let spots = self.visits.iter().zip(&self.chords).flat_map(|(visits, chords)| {
            visits.iter().filter(|visit| visit.is_first).map(|visit| chords[visit.step].spot(visit.fraction, 0.0))
        });
        spots.map(|spot| (board.face_of(spot.side), locator.spot(spot))).collect()
    }

    pub fn tubes(&self, board: &Board) -> Vec<Mark> {
        let size = board.bounds().radius / board.mean_edge_length();
        let radius = (0.3 / (self.most_abreast + 1) as f64).min(0.03 * size).max(0.006 * size);
        // Up points into a board that is inside out, so there the whole link is moved down until it shows.
        // On a one-sided board the tubes lie in the surface, and show from both sides.
        let floor = if !board.is_orientable() {
            0.0
        } else if board.outward() < 0.0 {
            -1.1 - CLEARANCE
        } else {
            1.1
        };
        let tube = |curve: usize| {
            let mut stations = self.stations(curve, |_| (0..SAMPLES).map(|sample| sample as f64 / SAMPLES as f64));
            // A point close beside a crossing would make a kink, so the crossing takes its place.
            stations.dedup_by(|next, kept| {
                let is_close =
                    next.0 == kept.0 && next.1 - kept.1 < 0.5 / SAMPLES as f64 && next.2.is_none() != kept.2.is_none();
                let is_spare = is_close && kept.1 > 0.0;
                if is_spare && next.2.is_some() {
                    *kept = *next;
                }
                is_spare
            });
            let heights = self.heights(curve, &stations, RAMP * radius);
            // The arrowhead goes in the middle of the longest stretch without a crossing.
            let runs = stations.split(|station| station.2.is_some()).filter(|run| !run.is_empty());
            let arrow = runs.max_by_key(|run| run.len()).and_then(|run| stations.element_offset(&run[run.len() / 2]));
            let senses = senses(board, &self.curves[curve]);
            let path = stations.iter().zip(heights).map(|(&(step, fraction, _), height)| {
                let lift = radius * (floor + CLEARANCE * height) * senses[step].sign() as f64;
                Place::Spot(self.chords[curve][step].spot(fraction, lift))
            });
            Mark::Tube { path: path.collect(), closed: true, radius, color: Color::Category(curve as u32), arrow }
        };
        (0..self.curves.len()).map(tube).collect()
    }

    /// For each station, a height that goes smoothly from 0 at under-passes and far from crossings to 1 at over-passes.
    fn heights(&self, curve: usize, stations: &[Station], ramp: f64) -> Vec<f64> {
        let (chords, mut total) = (&self.chords[curve], 0.0);
        let mut starts = Vec::new();
        for chord in chords {
            starts.push(total);
            total += chord.length();
        }
        let way = |&(step, fraction, _): &Station| starts[step] + fraction * chords[step].length();
        let crossings: Vec<(f64, bool)> =
            stations.iter().filter_map(|station| Some((way(station), station.2?))).collect();
        let (Some(&first), Some(&last)) = (crossings.first(), crossings.last()) else {
            return vec![0.0; stations.len()];
        };
        let height = |station: &Station| {
            let passed = crossings.partition_point(|crossing| crossing.0 <= way(station));
            let before = passed.checked_sub(1).map_or((last.0 - total, last.1), |i| crossings[i]);
            let after = crossings.get(passed).copied().unwrap_or((first.0 + total, first.1));
            let span = after.0 - before.0;
            let bump = |(at, is_over): (f64, bool)| {
                let t = (1.0 - (at - way(station)).abs() / ramp.min(span)).clamp(0.0, 1.0);
                if is_over { t * t * (3.0 - 2.0 * t) } else { 0.0 }
            };
            (bump(before) + bump(after)).min(1.0)
        };
        stations.iter().map(height).collect()
    }
}

/// The sense that a walker on the curve has in each face, so that a tube stays on its side of the surface.
fn senses(board: &Board, curve: &[Side]) -> Vec<Sense> {
    let carry = |sense: &mut Sense, &side: &Side| {
        Some(std::mem::replace(sense, if board.is_twisted(side) { -*sense } else { *sense }))
    };
    curve.iter().scan(Sense::Anticlockwise, carry).collect()
}
