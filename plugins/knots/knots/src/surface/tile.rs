//! A face as a regular polygon in the plane z = 0, in which curves are straight.

use std::f64::consts::{PI, TAU};

use surfboard_sdk::prelude::*;

#[derive(Clone, Copy)]
pub struct Tile {
    first: Side,
    sides: usize,
    /// A face with one or two sides has no such polygon, so each of its sides is drawn as three.
    pieces: usize,
}

impl Tile {
    pub fn of(board: &Board, face: Face) -> Self {
        let sides = board.arrows(face).len();
        Self { first: board.side(face, 0), sides, pieces: if sides < 3 { 3 } else { 1 } }
    }

    fn corner_count(self) -> usize {
        self.sides * self.pieces
    }

    /// The polygon's sides are 1 long.
    fn corner(self, number: usize) -> Point {
        let angle = TAU / self.corner_count() as f64;
        let (sin, cos) = (angle * number as f64).sin_cos();
        Point::new(cos, sin, 0.0) * 0.5 / (angle / 2.0).sin()
    }

    pub fn border_point(self, (side, along): (Side, f64)) -> Point {
        let way_round = ((side.index() - self.first.index()) as f64 + along) * self.pieces as f64;
        self.corner(way_round as usize).lerp(self.corner(way_round as usize + 1), way_round.fract())
    }

    /// How far along the side `base` a point of the border lies, and how far from it.
    pub fn seen_from(self, base: Side, point: (Side, f64)) -> (f64, f64) {
        if self.pieces > 1 {
            return (1.0 - point.1, 0.5);
        }
        let [start, end, point] = [(base, 0.0), (base, 1.0), point].map(|place| self.border_point(place));
        ((point - start).dot(end - start), (end - start).cross(point - start).z.max(1e-9))
    }

    pub fn spot(self, point: Point, lift: f64) -> Spot {
        let turns = (point.y.atan2(point.x) / PI / 2.0).rem_euclid(1.0);
        let sector = ((turns * self.corner_count() as f64) as usize).min(self.corner_count() - 1);
        let (a, b) = (self.corner(sector), self.corner(sector + 1));
        let [weight_a, weight_b] = [point.cross(b).z, a.cross(point).z].map(|area| area / a.cross(b).z);
        let outward = weight_a + weight_b;
        Spot {
            side: Side::new(self.first.index() + sector / self.pieces),
            along: ((sector % self.pieces) as f64 + weight_b / outward.max(f64::MIN_POSITIVE)) / self.pieces as f64,
            inward: 1.0 - outward,
            lift,
        }
    }

    /// The fractions of a chord at which it passes from one triangle of the face's fan to the next.
    pub fn bends(self, [from, to]: [Point; 2]) -> impl Iterator<Item = f64> {
        (0..self.corner_count())
            .filter_map(move |corner| Some(meeting([from, to], [Point::ZERO, self.corner(corner)])?[0]))
    }
}

/// The fractions of two segments at which they cross, if they do.
pub fn meeting([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<[f64; 2]> {
    let fractions = [d - c, b - a].map(|direction| (c - a).cross(direction).z / (b - a).cross(d - c).z);
    fractions.iter().all(|fraction| (0.0..1.0).contains(fraction)).then_some(fractions)
}
