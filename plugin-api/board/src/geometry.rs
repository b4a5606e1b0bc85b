//! Centres, normals and sizes. A face that is not flat is taken as the fan of triangles round its centre.

use crate::{Draft, Edge, Element, Face, Point};

/// A ball that holds some points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub centre: Point,
    /// Never zero, so that it can be divided by.
    pub radius: f64,
}

impl Bounds {
    pub fn of(points: &[Point]) -> Self {
        let (sum, count) = (points.iter().sum::<Point>(), points.len().max(1) as f64);
        let (low, high) = points.iter().fold((sum / count, sum / count), |(low, high), &p| (low.min(p), high.max(p)));
        let ball = |centre: Point| {
            let radius = points.iter().map(|point| point.distance_squared(centre)).fold(0.0, f64::max).sqrt();
            Self { centre, radius: if radius > 1e-30 { radius } else { 1.0 } }
        };
        // The mean suits symmetric solids, and the middle of the box suits unevenly meshed ones.
        let [mean, middle] = [sum / count, low.midpoint(high)].map(ball);
        if mean.radius <= middle.radius { mean } else { middle }
    }
}

impl Draft {
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.positions())
    }

    pub fn corner_points(&self, face: Face) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.corners(face).map(|corner| self.position(corner))
    }

    /// The mean of a face's corners.
    pub fn face_centre(&self, face: Face) -> Point {
        self.corner_points(face).sum::<Point>() / self.arrows(face).len() as f64
    }

    pub fn centre(&self, element: Element) -> Point {
        match element {
            Element::Vertex(vertex) => self.position(vertex),
            Element::Edge(edge) => self.ends(edge).map(|end| self.position(end)).iter().sum::<Point>() / 2.0,
            Element::Face(face) => self.face_centre(face),
        }
    }

    /// As long as the face is large, and pointing *up*: to where its corners are seen to run anticlockwise.
    pub fn area_vector(&self, face: Face) -> Point {
        let origin = self.position(self.tail(self.arrows(face)[0]));
        self.side_points(face).map(|[a, b]| (a - origin).cross(b - origin)).sum::<Point>() / 2.0
    }

    /// The unit vector that points up from a face; zero if the face has no area.
    pub fn face_normal(&self, face: Face) -> Point {
        self.area_vector(face).normalize_or_zero()
    }

    /// The distance from a face's centre to its nearest side.
    pub fn inradius(&self, face: Face) -> f64 {
        let centre = self.face_centre(face);
        let distance = |[a, b]: [Point; 2]| {
            let along = (centre - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
            centre.distance(a.lerp(b, along.clamp(0.0, 1.0)))
        };
        self.side_points(face).map(distance).fold(f64::INFINITY, f64::min)
    }

    pub fn edge_length(&self, edge: Edge) -> f64 {
        let [a, b] = self.ends(edge);
        self.position(a).distance(self.position(b))
    }

    /// The mean length of the edges; 1 if that would be nothing.
    pub fn mean_edge_length(&self) -> f64 {
        let total: f64 = self.edges().map(|edge| self.edge_length(edge)).sum();
        if total > 0.0 { total / self.edge_count() as f64 } else { 1.0 }
    }

    /// The volume that a closed orientable surface holds: negative if *up* points inside.
    pub fn volume(&self) -> f64 {
        let origin = self.bounds().centre;
        self.faces().map(|face| (self.face_centre(face) - origin).dot(self.area_vector(face))).sum::<f64>() / 3.0
    }

    /// False if several vertices all lie in one point, as they do in a file that gives only the connectivity.
    pub fn has_shape(&self) -> bool {
        self.vertex_count() < 2 || self.positions().iter().any(|&point| point != self.positions()[0])
    }

    /// Whether all vertices are at one height.
    pub fn is_flat(&self) -> bool {
        self.positions().iter().all(|point| point.z == self.positions()[0].z)
    }

    /// About the direction from which the board is first seen, for putting marks where they show.
    pub fn front(&self) -> Point {
        if self.is_flat() { Point::Z } else { Point::new(0.36, -0.8, 0.48) }
    }

    fn side_points(&self, face: Face) -> impl Iterator<Item = [Point; 2]> {
        self.arrows(face).iter().map(|&arrow| [self.tail(arrow), self.head(arrow)].map(|end| self.position(end)))
    }
}
