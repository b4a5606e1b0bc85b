//! Vertices, edges and faces in any state.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use surfboard_math::{Graph, Lists, Pieces};

use crate::{Arrow, Chart, Edge, Element, ElementKind, Face, Point, Side, Vertex};

/// The most vertices, edges or sides of faces that a board may have.
pub const MAX_ELEMENTS: usize = 50_000_000;

/// The greatest size of a coordinate: products of a few of them must stay finite.
const MAX_COORDINATE: f64 = 1e30;

/// Vertices, edges, and faces that are closed walks along those edges. It need not be a surface.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Draft {
    positions: Arc<Vec<Point>>,
    edges: Arc<Vec<[Vertex; 2]>>,
    faces: Arc<Lists<Arrow>>,
    chart: Option<Arc<Chart>>,
}

/// Why arrays are not even a draft.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("the board is too large: the limit is {MAX_ELEMENTS} vertices, edges or sides of faces")]
    TooLarge,
    #[error("vertex {0} has a coordinate that is not a number between -1e30 and 1e30")]
    Coordinate(Vertex),
    #[error("{0} refers to {1}, which does not exist")]
    Missing(Element, Element),
    #[error("face {0} is not a closed walk along edges")]
    OpenFace(Face),
    #[error("the chart does not fit the faces")]
    Chart,
}

#[derive(Deserialize)]
struct Unchecked {
    positions: Vec<Point>,
    edges: Vec<[Vertex; 2]>,
    faces: Lists<Arrow>,
    #[serde(default)]
    chart: Option<Chart>,
}

impl TryFrom<Unchecked> for Draft {
    type Error = Malformed;

    fn try_from(parts: Unchecked) -> Result<Self, Malformed> {
        Self::new(parts.positions, parts.edges, parts.faces)?.with_chart(parts.chart)
    }
}

impl Draft {
    pub fn new(positions: Vec<Point>, edges: Vec<[Vertex; 2]>, faces: Lists<Arrow>) -> Result<Self, Malformed> {
        if positions.len().max(edges.len()).max(faces.items().len()) > MAX_ELEMENTS {
            return Err(Malformed::TooLarge);
        }
        check_positions(&positions)?;
        let draft = Self { positions: positions.into(), edges: edges.into(), faces: faces.into(), chart: None };
        for edge in draft.edges() {
            if let Some(end) = draft.ends(edge).into_iter().find(|end| end.index() >= draft.vertex_count()) {
                return Err(Malformed::Missing(Element::Edge(edge), Element::Vertex(end)));
            }
        }
        if let Some(face) = draft.faces().find(|&face| !draft.is_closed_walk(draft.arrows(face))) {
            let missing =
                draft.arrows(face).iter().map(|arrow| Element::Edge(arrow.edge())).find(|&edge| !draft.contains(edge));
            return Err(missing.map_or(Malformed::OpenFace(face), |edge| Malformed::Missing(Element::Face(face), edge)));
        }
        Ok(draft)
    }

    /// Faces given by their corners, with one edge for each pair of vertices that a side joins. Edges are numbered as
    /// they first appear.
    pub fn from_polygons(positions: Vec<Point>, polygons: &Lists<Vertex>) -> Result<Self, Malformed> {
        for (face, corners) in polygons.iter().enumerate() {
            if let Some(&corner) = corners.iter().find(|corner| corner.index() >= positions.len()) {
                return Err(Malformed::Missing(Element::Face(Face::new(face)), Element::Vertex(corner)));
            }
        }
        let ends = polygons.iter().flat_map(|corners| {
            (1..corners.len() + 1).map(|next| [corners[next - 1], *corners.get(next).unwrap_or(&corners[0])])
        });
        // Taking every side for an edge, the finder gives the first side on each pair.
        let (sides, side_count) = (EdgeFinder::of(positions.len(), ends.clone()), polygons.items().len());
        let (mut edges, mut arrows) = (Vec::with_capacity(side_count / 2), Vec::<Arrow>::with_capacity(side_count));
        ends.for_each(|[from, to]| {
            let first = sides.find(from, to).expect("each side finds itself at least");
            let edge = arrows.get(first.edge().index()).map_or(Edge::new(edges.len()), |arrow| arrow.edge());
            if edge.index() == edges.len() {
                edges.push([from, to]);
            }
            arrows.push(first.moved_to(edge));
        });
        drop(sides);
        let faces = Lists::from_parts(polygons.starts().to_vec(), arrows).expect("there is an arrow for each corner");
        Self::new(positions, edges, faces)
    }

    /// The same connectivity, with the vertices elsewhere.
    ///
    /// # Panics
    /// Unless there is one position for each vertex.
    pub fn with_positions(&self, positions: Vec<Point>) -> Result<Self, Malformed> {
        assert_eq!(positions.len(), self.vertex_count());
        check_positions(&positions)?;
        Ok(Self { positions: positions.into(), ..self.clone() })
    }

    pub fn with_chart(self, chart: Option<Chart>) -> Result<Self, Malformed> {
        match chart {
            Some(chart) if !chart.fits(&self) => Err(Malformed::Chart),
            _ => Ok(Self { chart: chart.map(Arc::new), ..self }),
        }
    }

    /// The vertices and edges alone.
    pub fn without_faces(&self) -> Self {
        Self { faces: Arc::default(), chart: None, ..self.clone() }
    }

    /// Reverses the order of these faces' corners. Each keeps its first corner.
    pub(crate) fn turn_faces(&mut self, faces: impl Iterator<Item = Face>) {
        for face in faces {
            let arrows = Arc::make_mut(&mut self.faces).list_mut(face.index());
            arrows.reverse();
            arrows.iter_mut().for_each(|arrow| *arrow = arrow.reversed());
        }
    }

    /// Whether the two have equal edges and faces, wherever their vertices are. Instant if one derives from the other.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.vertex_count() == other.vertex_count() && self.edges == other.edges && self.faces == other.faces
    }

    /// Whether one is a clone of the other. Unlike `==`, this never compares arrays.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.positions, &other.positions)
            && Arc::ptr_eq(&self.edges, &other.edges)
            && Arc::ptr_eq(&self.faces, &other.faces)
            && self.chart == other.chart
    }

    pub fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn face_count(&self) -> usize {
        self.faces.len()
    }

    pub fn side_count(&self) -> usize {
        self.faces.items().len()
    }

    pub fn count(&self, kind: ElementKind) -> usize {
        match kind {
            ElementKind::Vertex => self.vertex_count(),
            ElementKind::Edge => self.edge_count(),
            ElementKind::Face => self.face_count(),
        }
    }

    pub fn contains(&self, element: Element) -> bool {
        element.index() < self.count(element.kind())
    }

    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone + use<> {
        (0..self.vertex_count()).map(Vertex::new)
    }

    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + Clone + use<> {
        (0..self.edge_count()).map(Edge::new)
    }

    pub fn faces(&self) -> impl ExactSizeIterator<Item = Face> + Clone + use<> {
        (0..self.face_count()).map(Face::new)
    }

    /// The sides of all faces.
    pub fn all_sides(&self) -> impl ExactSizeIterator<Item = Side> + Clone + use<> {
        (0..self.side_count()).map(Side::new)
    }

    pub fn positions(&self) -> &[Point] {
        &self.positions
    }

    /// The two ends of each edge.
    pub fn edge_list(&self) -> &[[Vertex; 2]] {
        &self.edges
    }

    /// The arrows round each face.
    pub fn face_lists(&self) -> &Lists<Arrow> {
        &self.faces
    }

    pub fn chart(&self) -> Option<&Chart> {
        self.chart.as_deref()
    }

    pub fn position(&self, vertex: Vertex) -> Point {
        self.positions[vertex.index()]
    }

    pub fn ends(&self, edge: Edge) -> [Vertex; 2] {
        self.edges[edge.index()]
    }

    pub fn tail(&self, arrow: Arrow) -> Vertex {
        self.edges.as_flattened()[arrow.index()]
    }

    pub fn head(&self, arrow: Arrow) -> Vertex {
        self.tail(arrow.reversed())
    }

    /// The arrows round a face. Side i runs from its corner i to its corner i + 1.
    pub fn arrows(&self, face: Face) -> &[Arrow] {
        &self.faces[face.index()]
    }

    pub fn sides(&self, face: Face) -> impl ExactSizeIterator<Item = Side> + DoubleEndedIterator + Clone + use<> {
        self.faces.range(face.index()).map(Side::new)
    }

    /// Side `number` of a face, counting on past the last to the first.
    pub fn side(&self, face: Face, number: usize) -> Side {
        let sides = self.faces.range(face.index());
        Side::new(sides.start + number % sides.len())
    }

    /// The edge that a side lies on, directed as its face runs.
    pub fn arrow(&self, side: Side) -> Arrow {
        self.faces.items()[side.index()]
    }

    pub fn corners(&self, face: Face) -> impl ExactSizeIterator<Item = Vertex> + DoubleEndedIterator + Clone {
        self.arrows(face).iter().map(|&arrow| self.tail(arrow))
    }

    /// A vertex itself, an edge's ends, or a face's corners.
    pub fn vertices_of(&self, element: Element) -> impl Iterator<Item = Vertex> {
        let (own, arrows) = match element {
            Element::Vertex(vertex) => ([Some(vertex), None], &[][..]),
            Element::Edge(edge) => (self.ends(edge).map(Some), &[][..]),
            Element::Face(face) => ([None; 2], self.arrows(face)),
        };
        own.into_iter().flatten().chain(arrows.iter().map(|&arrow| self.tail(arrow)))
    }

    /// Whether the arrows exist, and each starts where the one before it ends, the first after the last.
    pub fn is_closed_walk(&self, arrows: &[Arrow]) -> bool {
        let tails = self.edges.as_flattened();
        let Some(mut at) = arrows.last().and_then(|last| tails.get(last.reversed().index())) else { return false };
        arrows.iter().all(|arrow| {
            tails
                .get(arrow.index())
                .is_some_and(|tail| tail == std::mem::replace(&mut at, &tails[arrow.reversed().index()]))
        })
    }

    /// The arrows that leave each vertex. A loop gives two.
    pub fn arrows_by_tail(&self) -> Lists<Arrow> {
        let arrows = (0..2 * self.edge_count()).map(Arrow::new);
        Lists::grouped(self.vertex_count(), arrows.map(|arrow| (self.tail(arrow).index(), arrow)))
    }

    /// The vertices, linked where an edge joins two different ones.
    pub fn vertex_graph(&self) -> Graph {
        Graph::new(self.vertex_count(), self.links())
    }

    /// The connected pieces, as sets of vertices.
    pub fn pieces(&self) -> Pieces {
        Pieces::new(self.vertex_count(), self.links())
    }

    fn links(&self) -> impl Iterator<Item = [u32; 2]> + Clone {
        self.edges.iter().map(|ends| ends.map(|end| end.0))
    }
}

fn check_positions(positions: &[Point]) -> Result<(), Malformed> {
    let wild = positions.iter().position(|point| !point.abs().cmple(Point::splat(MAX_COORDINATE)).all());
    wild.map_or(Ok(()), |vertex| Err(Malformed::Coordinate(Vertex::new(vertex))))
}

/// Finds edges by their ends.
pub struct EdgeFinder {
    /// For each vertex, the arrows to vertices that are no lower, each after its head, sorted.
    rising: Lists<(Vertex, Arrow)>,
}

impl EdgeFinder {
    /// Edges with an end that is not below `vertex_count` are never found.
    pub fn new(vertex_count: usize, edges: &[[Vertex; 2]]) -> Self {
        Self::of(vertex_count, edges.iter().copied())
    }

    fn of(vertex_count: usize, edges: impl Iterator<Item = [Vertex; 2]> + Clone) -> Self {
        let rising = edges.enumerate().map(|(edge, [a, b])| {
            let forward = Edge::new(edge).forward();
            (a.min(b).index(), (a.max(b), if a <= b { forward } else { forward.reversed() }))
        });
        let mut rising = Lists::grouped(vertex_count, rising.filter(|(_, (high, _))| high.index() < vertex_count));
        (0..vertex_count).for_each(|vertex| rising.list_mut(vertex).sort_unstable());
        Self { rising }
    }

    /// The arrow between two vertices on the lowest-numbered edge that joins them. On a loop it is the forward one.
    pub fn find(&self, from: Vertex, to: Vertex) -> Option<Arrow> {
        let (low, high) = (from.min(to), from.max(to));
        let list = (high.index() < self.rising.len()).then(|| &self.rising[low.index()])?;
        let &(head, arrow) = list.get(list.partition_point(|&(head, _)| head < high))?;
        (head == high).then_some(if from <= to { arrow } else { arrow.reversed() })
    }
}
