//! Loops and parallel edges would vanish if they were straight, so they are drawn as curves.

use std::{
    collections::BTreeMap,
    f64::consts::{PI, TAU},
};

use surfboard_modelling::document::Shape;
use surfboard_sdk::board::{Arrow, Board, Draft, Edge, EdgeFinder, Point, Vertex};

use super::Patches;

/// The straight pieces of a curve.
const PIECES: u32 = 24;
/// How far the first parallel edge on a side bulges, in its own lengths.
const BULGE: f64 = 0.2;

/// The inner points of each curved edge, from its first end to its second.
pub struct Curves(BTreeMap<Edge, Vec<Point>>);

impl Curves {
    pub fn new(shape: &Shape) -> Self {
        if let Some(patches) = Patches::new(shape.draft()) {
            let curve = |edge| (edge, sampled(|share| patches.on_edge(shape.board(), edge, share)));
            return Self(shape.draft().edges().map(curve).collect());
        }
        let (board, finder) = (shape.board(), EdgeFinder::new(shape.draft().vertex_count(), shape.draft().edge_list()));
        // The edges with the same ends, by the first of them.
        let mut bundles = BTreeMap::<Edge, Vec<Edge>>::new();
        for (edge, &[a, b]) in board.edges().zip(board.edge_list()) {
            let first = finder.find(a, b).map_or(edge, Arrow::edge);
            if first != edge || a == b {
                bundles.entry(first).or_insert_with(|| vec![first]).extend((first != edge).then_some(edge));
            }
        }
        let mut curves = BTreeMap::new();
        if !bundles.is_empty() {
            let (unit, centre) = (board.mean_edge_length(), board.bounds().centre);
            for (first, bundle) in bundles {
                let [a, b] = board.ends(first);
                let bend = if a == b { loops(board, &bundle, unit, centre) } else { parallels(board, &bundle) };
                curves.extend(bundle.into_iter().zip(bend));
            }
        }
        Self(curves)
    }

    /// The points of an arrow, from its tail up to its head, but without that.
    pub fn along(&self, draft: &Draft, arrow: Arrow) -> impl Iterator<Item = Point> {
        let inner = self.0.get(&arrow.edge()).map_or(&[][..], Vec::as_slice);
        let in_order = (0..inner.len()).map(move |i| inner[if arrow.is_forward() { i } else { inner.len() - 1 - i }]);
        std::iter::once(draft.position(draft.tail(arrow))).chain(in_order)
    }

    /// The points of an edge, with both its ends.
    pub fn of_edge(&self, draft: &Draft, edge: Edge) -> impl Iterator<Item = Point> {
        self.along(draft, edge.forward()).chain([draft.position(draft.ends(edge)[1])])
    }
}

fn sampled(curve: impl Fn(f64) -> Point) -> Vec<Point> {
    (1..PIECES).map(|piece| curve(f64::from(piece) / f64::from(PIECES))).collect()
}

/// For each side on an edge, the mean of the corners of its face that are not the edge's ends, and how many those are.
fn far_corners(board: &Board, edge: Edge) -> impl Iterator<Item = (Point, usize)> {
    board.sides_on(edge).map(move |side| {
        let far: Vec<Vertex> =
            board.corners(board.face_of(side)).take(64).filter(|corner| !board.ends(edge).contains(corner)).collect();
        (far.iter().map(|&corner| board.position(corner)).sum::<Point>() / far.len().max(1) as f64, far.len())
    })
}

/// Each bulges towards the faces beside it. Those that no face pulls fan out evenly.
fn parallels(board: &Board, bundle: &[Edge]) -> Vec<Vec<Point>> {
    let [a, b] = board.ends(bundle[0]).map(|end| board.position(end));
    let (axis, length) = ((b - a).normalize_or(Point::X), a.distance(b));
    let pull = |edge: Edge| {
        let pulls = far_corners(board, edge)
            .filter(|&(_, count)| count > 0)
            .map(|(far, _)| (far - a).reject_from_normalized(axis).normalize_or_zero());
        Some(pulls.sum::<Point>()).filter(|pull| pull.length() > 0.1).map(Point::normalize)
    };
    let pulls: Vec<Option<Point>> = bundle.iter().copied().map(pull).collect();
    let free = pulls.iter().filter(|pull| pull.is_none()).count();
    let beside = far_corners(board, bundle[0]).find(|&(_, count)| count > 0).map_or(Point::Z, |(far, _)| far - a);
    let fan = beside.cross(axis).normalize_or(axis.any_orthonormal_vector()) * (2.0 * BULGE).min(1.6 / free as f64);
    let (mut fanned, mut taken) = (0.0, Vec::<Point>::new());
    let bend = |(&edge, pull): (&Edge, Option<Point>)| {
        let bulge = match pull {
            Some(pull) => {
                taken.push(pull);
                pull * BULGE * taken.iter().rev().take(8).filter(|other| other.dot(pull) > 0.9).count() as f64
            }
            None => {
                fanned += 1.0;
                fan * (fanned - (free + 1) as f64 / 2.0)
            }
        };
        let [from, to] = board.ends(edge).map(|end| board.position(end));
        sampled(|t| from.lerp(to, t) + bulge * length * (PI * t).sin())
    };
    bundle.iter().zip(pulls).map(bend).collect()
}

/// Each is a circle round what the smaller face beside it holds, or else one that points away from the board.
fn loops(board: &Board, bundle: &[Edge], unit: f64, centre: Point) -> Vec<Vec<Point>> {
    let vertex = board.position(board.ends(bundle[0])[0]);
    let away = (vertex - centre).normalize_or(Point::Y);
    let circle = |(number, &edge): (usize, &Edge)| {
        let side = board.sides_on(edge).next().map(|side| board.face_normal(board.face_of(side)));
        let up = side.and_then(Point::try_normalize).unwrap_or(Point::Z);
        let held = far_corners(board, edge).min_by_key(|&(_, count)| count).filter(|&(_, count)| count == 1);
        let spread = (number as f64 - (bundle.len() - 1) as f64 / 2.0) * (TAU / bundle.len() as f64).min(1.6);
        let outward = away.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector()).rotate_axis(up, spread);
        let radius = held.map_or(outward * 0.25 * unit, |(far, _)| (far - vertex) * 0.75);
        let across = up.cross(radius).normalize_or_zero() * radius.length();
        sampled(|t| vertex + radius * (1.0 - (TAU * t).cos()) - across * (TAU * t).sin())
    };
    bundle.iter().enumerate().map(circle).collect()
}
