//! From closed polygons in space to a diagram.

use surfboard_sdk::{board::Bounds, prelude::*};

use super::{Diagram, Passage};

/// Near the axes and the diagonals, where boards look simplest, but in no special position.
const DIRECTIONS: [Point; 5] = [
    Point::new(0.013_71, 0.029_53, 1.0),
    Point::new(0.031_97, 1.0, 0.017_29),
    Point::new(1.0, 0.023_11, 0.037_43),
    Point::new(0.613_7, 0.541_9, 0.574_3),
    Point::new(-0.587_9, 0.631_3, 0.505_1),
];

/// Strands nearer than this, as a share of the link's radius, are taken to touch.
const TOUCHING: f64 = 1e-12;

/// The smallest of several projections, simplified. Nothing if strands touch.
pub fn project(polygons: &[Vec<Point>], job: Job) -> Result<Option<Diagram>> {
    let bounds = Bounds::of(&polygons.concat());
    let mut diagrams = Vec::new();
    for direction in DIRECTIONS.map(Point::normalize) {
        job.progress(diagrams.len() as f64 / DIRECTIONS.len() as f64, "Projecting");
        let right = direction.any_orthonormal_vector();
        let axes = [right, direction.cross(right), direction];
        let view = |point: &Point| Point::from(axes.map(|axis| axis.dot(point - bounds.centre) / bounds.radius));
        let viewed: Vec<Vec<Point>> = polygons.iter().map(|polygon| polygon.iter().map(view).collect()).collect();
        let Some(diagram) = seen_from_above(&viewed, job)? else { return Ok(None) };
        diagrams.push(diagram.simplified());
    }
    Ok(diagrams.into_iter().min_by_key(Diagram::crossing_count))
}

struct Segment {
    component: usize,
    number: usize,
    from: Point,
    to: Point,
}

fn seen_from_above(polygons: &[Vec<Point>], job: Job) -> Result<Option<Diagram>> {
    let mut segments = Vec::new();
    for (component, points) in polygons.iter().enumerate() {
        let ends = points.iter().zip(points.iter().cycle().skip(1)).enumerate();
        segments.extend(ends.map(|(number, (&from, &to))| Segment { component, number, from, to }));
    }
    if segments.iter().any(|segment| segment.from == segment.to) {
        return Ok(None);
    }
    let left = |segment: &Segment| segment.from.x.min(segment.to.x);
    segments.sort_by(|a, b| left(a).total_cmp(&left(b)));

    let mut is_positive = Vec::new();
    // Each component's passages, after how far along it they are.
    let mut passages = vec![Vec::new(); polygons.len()];
    for (i, a) in segments.iter().enumerate() {
        job.check()?;
        for b in segments[i + 1..].iter().take_while(|b| left(b) <= a.from.x.max(a.to.x)) {
            let apart = a.number.abs_diff(b.number);
            if a.component == b.component && (apart == 1 || apart + 1 == polygons[a.component].len()) {
                continue;
            }
            let (u, v, offset) = (a.to - a.from, b.to - b.from, b.from - a.from);
            let turn = u.cross(v).z;
            let (s, t) = (offset.cross(v).z / turn, offset.cross(u).z / turn);
            let is_parallel = turn * turn < 1e-20 * u.length_squared() * v.length_squared();
            if is_parallel || !(0.0..1.0).contains(&s) || !(0.0..1.0).contains(&t) {
                continue;
            }
            let rise = (u * s - v * t - offset).z;
            if rise.abs() < TOUCHING {
                return Ok(None);
            }
            let crossing = is_positive.len();
            is_positive.push((rise > 0.0) == (turn > 0.0));
            passages[a.component].push(((a.number, s), Passage { crossing, is_over: rise > 0.0 }));
            passages[b.component].push(((b.number, t), Passage { crossing, is_over: rise < 0.0 }));
        }
    }
    let in_order = |mut found: Vec<((usize, f64), Passage)>| {
        found.sort_by(|a, b| a.0.partial_cmp(&b.0).expect("the fractions lie between 0 and 1"));
        found.into_iter().map(|(_, passage)| passage).collect()
    };
    Ok(Some(Diagram { components: passages.into_iter().map(in_order).collect(), is_positive }))
}
