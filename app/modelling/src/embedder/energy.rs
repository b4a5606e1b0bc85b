//! What the embedder minimises on one piece of a board. Each term is weighed against the mean over the springs.

use std::f64::consts::PI;

use surfboard_sdk::{
    board::Point,
    math::{Graph, Lists},
};

use super::landmarks::{Cells, Landmarks};

/// Edges start about 1 long. Springs that would rather be shorter keep the surface taut against the pressure.
const REST: f64 = 0.5;
/// A diagonal's stiffness beside an edge's.
const DIAGONAL: f64 = 0.05;
const STRESS: f64 = 1.0;
const SMOOTHING: f64 = 1.0;
const PRESSURE: f64 = 0.12;

struct Spring {
    ends: [u32; 2],
    rest: f64,
    stiffness: f64,
}

pub struct Energy {
    graph: Graph,
    /// The faces, and lids on the holes.
    polygons: Lists<u32>,
    /// Along the edges, and across the corners of faces to keep them regular.
    springs: Vec<Spring>,
    is_smoothed: Vec<bool>,
    cells: Cells,
    /// The number of edges.
    weight: f64,
    smoothing: f64,
    /// Negative for a surface that is inside out.
    pub pressure: f64,
}

impl Energy {
    pub fn new(
        graph: Graph,
        mut polygons: Lists<u32>,
        lids: &Lists<u32>,
        is_smoothed: Vec<bool>,
        landmarks: Landmarks,
        smoothing: f64,
    ) -> Self {
        let mut springs: Vec<_> = graph.links().map(|ends| Spring { ends, rest: REST, stiffness: 1.0 }).collect();
        let weight = springs.len() as f64;
        for corners in polygons.iter().filter(|corners| corners.len() > 3) {
            let k = corners.len();
            let diagonal = |i: usize| [corners[i], corners[(i + 2) % k]];
            let diagonals = (0..if k == 4 { 2 } else { k }).map(diagonal).filter(|[a, b]| a != b);
            springs.extend(diagonals.map(|ends| Spring {
                ends,
                rest: 2.0 * REST * (PI / k as f64).cos(),
                stiffness: DIAGONAL,
            }));
        }
        lids.iter().for_each(|lid| polygons.push(lid.iter().copied()));
        Self { graph, polygons, springs, is_smoothed, cells: landmarks.into_cells(), weight, smoothing, pressure: 0.0 }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Returns the energy, and adds its gradient to `gradient`.
    pub fn evaluate(&self, points: &[Point], gradient: &mut [Point]) -> f64 {
        self.stretch(points, gradient)
            + self.roughness(points, gradient)
            + self.stress(points, gradient)
            + self.deflation(points, gradient)
    }

    fn stretch(&self, points: &[Point], gradient: &mut [Point]) -> f64 {
        let terms = self.springs.iter().map(|&Spring { ends, rest, stiffness }| {
            let [a, b] = ends.map(|end| end as usize);
            let (direction, length) = (points[a] - points[b]).normalize_and_length();
            let pull = 2.0 * stiffness * (length - rest) * direction;
            gradient[a] += pull;
            gradient[b] -= pull;
            stiffness * (length - rest).powi(2)
        });
        terms.sum()
    }

    /// The squared distance of each inner vertex from the mean of its neighbours.
    fn roughness(&self, points: &[Point], gradient: &mut [Point]) -> f64 {
        let weight = SMOOTHING * self.smoothing * self.weight / points.len() as f64;
        let mut total = 0.0;
        for node in self.graph.nodes().filter(|&node| self.is_smoothed[node as usize]) {
            let neighbours = self.graph.neighbours(node);
            let Some(share) = (!neighbours.is_empty()).then(|| 1.0 / neighbours.len() as f64) else { continue };
            let offset =
                points[node as usize] - neighbours.iter().map(|&other| points[other as usize]).sum::<Point>() * share;
            gradient[node as usize] += 2.0 * weight * offset;
            neighbours.iter().for_each(|&other| gradient[other as usize] -= 2.0 * weight * share * offset);
            total += weight * offset.length_squared();
        }
        total
    }

    /// How far the distances between the cells' centres are from being proportional to those in the graph.
    fn stress(&self, points: &[Point], gradient: &mut [Point]) -> f64 {
        let Cells { of_node, sizes, pairs } = &self.cells;
        let mut centres = vec![Point::ZERO; sizes.len()];
        of_node
            .iter()
            .zip(points)
            .for_each(|(&cell, point)| centres[usize::from(cell)] += point / sizes[usize::from(cell)]);
        let ratios = pairs.iter().map(|&(a, b, distance)| centres[a].distance(centres[b]) / distance);
        let (sum, squares) = ratios.fold((0.0, 0.0), |(sum, squares), ratio| (sum + ratio, squares + ratio * ratio));
        if squares == 0.0 {
            return 0.0;
        }
        let (scale, weight) = (sum / squares, STRESS * self.weight / pairs.len() as f64);
        let mut pulls = vec![Point::ZERO; sizes.len()];
        for &(a, b, distance) in pairs {
            let (direction, length) = (centres[a] - centres[b]).normalize_and_length();
            let pull = 2.0 * weight * (scale * length / distance - 1.0) * scale / distance * direction;
            pulls[a] += pull / sizes[a];
            pulls[b] -= pull / sizes[b];
        }
        gradient.iter_mut().zip(of_node).for_each(|(slope, &cell)| *slope += pulls[usize::from(cell)]);
        weight * (pairs.len() as f64 - scale * sum)
    }

    /// Falls as the volume grows, slowly once the surface has opened.
    fn deflation(&self, points: &[Point], gradient: &mut [Point]) -> f64 {
        if self.pressure == 0.0 {
            return 0.0;
        }
        let (weight, small) = (PRESSURE * self.pressure * self.weight, 0.01 * (points.len() as f64).powf(1.5));
        let fullness = self.volume(points) / small;
        let push = weight / (small * fullness.hypot(1.0));
        for corners in self.polygons.iter() {
            let (centre, area) = centre_and_area(corners, points);
            for i in 0..corners.len() {
                let [before, corner, after] = [0, 1, 2].map(|step| corners[(i + step) % corners.len()] as usize);
                let growth = area / corners.len() as f64 + (points[after] - points[before]).cross(centre) / 2.0;
                gradient[corner] -= push * growth / 3.0;
            }
        }
        -weight * fullness.asinh()
    }

    /// The area of the faces' shadow on the xy-plane, less that of those that face down.
    pub fn upward_area(&self, points: &[Point]) -> f64 {
        self.polygons.iter().map(|corners| centre_and_area(corners, points).1.z).sum()
    }

    pub fn volume(&self, points: &[Point]) -> f64 {
        self.polygons
            .iter()
            .map(|corners| centre_and_area(corners, points))
            .map(|(centre, area)| centre.dot(area) / 3.0)
            .sum()
    }
}

fn centre_and_area(corners: &[u32], points: &[Point]) -> (Point, Point) {
    let (mut previous, mut sum, mut area) = (points[corners[corners.len() - 1] as usize], Point::ZERO, Point::ZERO);
    for point in corners.iter().map(|&corner| points[corner as usize]) {
        (previous, sum, area) = (point, sum + point, area + previous.cross(point));
    }
    (sum / corners.len() as f64, area / 2.0)
}

#[cfg(test)]
mod tests {
    use surfboard_sdk::{Job, Rng};

    use super::{super::random_offset, *};

    #[test]
    fn the_gradient_agrees_with_differences() {
        let (board, mut rng) = (crate::generators::solids::prism(60).unwrap(), Rng::with_seed(1));
        let graph = board.vertex_graph();
        let landmarks = Landmarks::new(&graph, &mut rng, Job::default()).unwrap();
        let polygons = board.face_lists().map(|&arrow| board.tail(arrow).0);
        let energy = Energy {
            pressure: 1.0,
            ..Energy::new(graph, polygons, &Lists::default(), vec![true; 120], landmarks, 1.0)
        };
        let points: Vec<Point> = board.positions().iter().map(|point| point + random_offset(&mut rng)).collect();
        let nudge: Vec<Point> = points.iter().map(|_| random_offset(&mut rng) * 1e-6).collect();

        let mut gradient = vec![Point::ZERO; points.len()];
        energy.evaluate(&points, &mut gradient);
        let predicted: f64 = gradient.iter().zip(&nudge).map(|(slope, nudge)| slope.dot(*nudge)).sum();
        let [ahead, behind] = [1.0, -1.0].map(|sign| {
            let moved: Vec<Point> = points.iter().zip(&nudge).map(|(point, nudge)| point + sign * nudge).collect();
            energy.evaluate(&moved, &mut gradient)
        });
        assert!(((ahead - behind) / 2.0 / predicted - 1.0).abs() < 1e-5);
    }
}
