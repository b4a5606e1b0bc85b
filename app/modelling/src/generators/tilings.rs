//! Periodic tilings of the plane, as patches and on tori.

use std::{
    collections::{BTreeMap, VecDeque},
    f64::consts::{PI, SQRT_2},
};

use surfboard_sdk::{
    Result, bad_input,
    board::{Arrow, Board, Chart, Draft, Edge, Point, Vertex},
    math::Lists,
};

use super::{check_size, circumradius, grids::on_ring, on_circle, validated};
use crate::operators::holes::without;

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// Each uniform tiling's name, and its dual's.
const NAMES: [[&str; 2]; 11] = [
    ["square", "square"],
    ["triangular", "hexagonal"],
    ["hexagonal", "triangular"],
    ["trihexagonal", "rhombille"],
    ["truncated-square", "tetrakis"],
    ["truncated-hexagonal", "triakis"],
    ["rhombitrihexagonal", "deltoidal"],
    ["truncated-trihexagonal", "kisrhombille"],
    ["snub-square", "cairo"],
    ["snub-hexagonal", "floret"],
    ["elongated-triangular", "prismatic"],
];

/// Tilings by unequal pentagons, and the uniform tilings whose corners they come from.
const GYRATED: [[&str; 2]; 2] = [["gyro-trihexagonal", "trihexagonal"], ["gyro-snub-square", "snub-square"]];

type Cell = [i32; 2];
/// A vertex: its class under the translations, and its cell.
type Site = (usize, Cell);

/// The faces of one cell, and the two translations that repeat them.
struct Pattern {
    periods: [Point; 2],
    classes: Vec<Point>,
    faces: Vec<Vec<Site>>,
}

fn add([a, b]: Cell, [c, d]: Cell) -> Cell {
    [a + c, b + d]
}

fn from_to([a, b]: Cell, [c, d]: Cell) -> Cell {
    [c - a, d - b]
}

fn bearing(offset: Point) -> f64 {
    offset.y.atan2(offset.x)
}

impl Pattern {
    fn named(name: &str) -> Result<Self> {
        let name = name.to_lowercase();
        let hexagonal = |period: f64| [Point::X * period, on_circle(1.0 / 6.0, period, 0.0)];
        let square = |period: f64| [Point::X * period, Point::Y * period];
        Ok(match name.as_str() {
            "square" => Self::uniform(square(1.0), 4, 45.0),
            "triangular" => Self::uniform(hexagonal(1.0), 3, 30.0),
            "hexagonal" => Self::uniform(hexagonal(SQRT_3), 6, 30.0),
            "trihexagonal" => Self::uniform(hexagonal(2.0), 6, 0.0),
            "truncated-square" => Self::uniform(square(1.0 + SQRT_2), 8, 22.5),
            "truncated-hexagonal" => Self::uniform(hexagonal(2.0 + SQRT_3), 12, 15.0),
            "rhombitrihexagonal" => Self::uniform(hexagonal(1.0 + SQRT_3), 6, 30.0),
            "truncated-trihexagonal" => Self::uniform(hexagonal(3.0 + SQRT_3), 12, 15.0),
            "snub-square" => Self::uniform(square((1.0 + SQRT_3) / SQRT_2), 4, 30.0),
            "snub-hexagonal" => Self::uniform(hexagonal(7f64.sqrt()), 6, (SQRT_3 / 5.0).atan().to_degrees()),
            "elongated-triangular" => Self::uniform([Point::X, Point::new(0.5, 1.0 + SQRT_3 / 2.0, 0.0)], 4, 45.0),
            _ => match (
                NAMES.iter().find(|[_, dual]| *dual == name),
                GYRATED.iter().find(|[gyrated, _]| *gyrated == name),
            ) {
                (Some([uniform, _]), _) => Self::named(uniform)?.dual(),
                (_, Some([_, uniform])) => Self::named(uniform)?.gyrated(),
                _ => {
                    return Err(bad_input!(
                        "there is no tiling “{name}”; there are: {}",
                        names().collect::<Vec<_>>().join(", ")
                    ));
                }
            },
        })
    }

    fn empty(periods: [Point; 2]) -> Self {
        Self { periods, classes: Vec::new(), faces: Vec::new() }
    }

    /// A point in multiples of the periods.
    fn in_cells(&self, point: Point) -> [f64; 2] {
        let [u, v] = self.periods;
        [point.cross(v).z, u.cross(point).z].map(|area| area / u.cross(v).z)
    }

    fn point(&self, (class, [x, y]): Site) -> Point {
        self.classes[class] + self.periods[0] * f64::from(x) + self.periods[1] * f64::from(y)
    }

    fn centre(&self, face: &[Site]) -> Point {
        face.iter().map(|&site| self.point(site)).sum::<Point>() / face.len() as f64
    }

    fn site(&mut self, point: Point) -> Site {
        let matching = |class: usize| {
            let site = (class, self.in_cells(point - self.classes[class]).map(|x| x.round() as i32));
            (self.point(site).distance(point) < 1e-6).then_some(site)
        };
        (0..self.classes.len()).find_map(matching).unwrap_or_else(|| {
            self.classes.push(point);
            (self.classes.len() - 1, [0, 0])
        })
    }

    /// Adds a face, moved so that its centre is in the cell round the origin, unless it is there already.
    fn add_face(&mut self, corners: impl IntoIterator<Item = Point>) {
        let face: Vec<Site> = corners.into_iter().map(|corner| self.site(corner)).collect();
        let home = self.in_cells(self.centre(&face)).map(|x| (x + 1e-6).round() as i32);
        let face: Vec<Site> = face.into_iter().map(|(class, cell)| (class, from_to(home, cell))).collect();
        if self.faces.iter().all(|other| self.centre(other).distance(self.centre(&face)) > 1e-6) {
            self.faces.push(face);
        }
    }

    /// The vertices are those of a regular polygon with sides of 1, turned by some degrees, and of its translates. Any
    /// two that are 1 apart are joined.
    fn uniform(periods: [Point; 2], sides: u32, degrees: f64) -> Self {
        let mut pattern = Self::empty(periods);
        let radius = circumradius(sides);
        (0..sides)
            .for_each(|i| _ = pattern.site(on_circle(f64::from(i) / f64::from(sides) + degrees / 360.0, radius, 0.0)));
        let sites = (0..pattern.classes.len())
            .flat_map(|class| (-4..=4).flat_map(move |x| (-4..=4).map(move |y| (class, [x, y]))));
        let points: Vec<Point> = sites.map(|site| pattern.point(site)).collect();
        let neighbours =
            |point: Point| points.iter().copied().filter(move |other| (other.distance(point) - 1.0).abs() < 1e-6);
        for start in pattern.classes.clone() {
            for second in neighbours(start) {
                // Keep turning as far left as possible.
                let turn = |&(from, to): &(Point, Point)| {
                    let leftness = |next: &Point| (to - from).cross(next - to).z.atan2((to - from).dot(next - to));
                    let onward = neighbours(to).filter(|next| next.distance(from) > 1e-6);
                    let next = onward.max_by(|a, b| leftness(a).total_cmp(&leftness(b)))?;
                    (to.distance(start) > 1e-6).then_some((to, next))
                };
                pattern.add_face(std::iter::successors(Some((start, second)), turn).map(|(corner, _)| corner));
            }
        }
        pattern
    }

    fn dual(&self) -> Self {
        let mut dual = Self::empty(self.periods);
        for (class, &vertex) in self.classes.iter().enumerate() {
            let corners = self
                .faces
                .iter()
                .flat_map(|face| face.iter().filter(|site| site.0 == class).map(move |&site| (face, site)));
            let mut offsets: Vec<Point> = corners.map(|(face, site)| self.centre(face) - self.point(site)).collect();
            offsets.sort_by(|a, b| bearing(*a).total_cmp(&bearing(*b)));
            dual.add_face(offsets.into_iter().map(|offset| vertex + offset));
        }
        dual
    }

    /// A pentagon at each corner of each face. The edges zigzag, which keeps the pentagons convex.
    fn gyrated(&self) -> Self {
        let mut gyrated = Self::empty(self.periods);
        let third = |from: Point, to: Point| from.lerp(to, 0.36) + Point::Z.cross(to - from) * 0.07;
        for face in &self.faces {
            for i in 0..face.len() {
                let [u, v, w] = [0, 1, 2].map(|step| self.point(face[(i + step) % face.len()]));
                gyrated.add_face([self.centre(face), third(u, v), third(v, u), v, third(v, w)]);
            }
        }
        gyrated
    }

    /// The faces of m × n cells, on vertices whose cells are taken modulo those numbers. `place` gets a vertex's cell
    /// as it is in the torus, and winds the rows round the tube `windings` times.
    fn torus(&self, [m, n]: [u32; 2], windings: u32, place: impl Fn(Site) -> Point) -> Result<Draft> {
        check_size([self.faces.iter().map(Vec::len).sum::<usize>() as u64, m.into(), n.into()])?;
        let cells = || (0..n as i32).flat_map(|y| (0..m as i32).map(move |x| [x, y]));
        let number = |[x, y]: Cell| y.rem_euclid(n as i32) as usize * m as usize + x.rem_euclid(m as i32) as usize;
        let vertex = |(class, cell): Site| Vertex::new(number(cell) * self.classes.len() + class);
        // An edge's class is its first end's class, and its second end as seen from the first one's cell.
        let kind = |from: Site, to: Site| (from.0, (to.0, from_to(from.1, to.1)));
        let sides = |face: &[Site]| (0..face.len()).map(|i| (face[i], face[(i + 1) % face.len()])).collect::<Vec<_>>();
        let kinds: Vec<_> = self
            .faces
            .iter()
            .flat_map(|face| sides(face))
            .filter(|&(a, b)| kind(a, b) < kind(b, a))
            .map(|(a, b)| kind(a, b))
            .collect();
        // A side as its edge's class and cell, and whether it runs against that.
        let locate = |(a, b): (Site, Site)| match kinds.iter().position(|&known| known == kind(a, b)) {
            Some(class) => (class, a.1, false),
            None => (kinds.iter().position(|&known| known == kind(b, a)).expect("each edge has two sides"), b.1, true),
        };
        let arrow = |(class, cell, is_reversed): (usize, Cell, bool), shift: Cell| -> Arrow {
            let forward = Edge::new(number(add(cell, shift)) * kinds.len() + class).forward();
            if is_reversed { forward.reversed() } else { forward }
        };

        let positions = cells().flat_map(|cell| (0..self.classes.len()).map(move |class| (class, cell))).map(place);
        let edges = cells()
            .flat_map(|cell| kinds.iter().map(move |&(from, (to, step))| [(from, cell), (to, add(cell, step))]))
            .map(|ends| ends.map(vertex));
        let located: Vec<Vec<_>> =
            self.faces.iter().map(|face| sides(face).into_iter().map(locate).collect()).collect();
        let faces: Lists<Arrow> = cells()
            .flat_map(|cell| located.iter().map(move |face| face.iter().map(move |&side| arrow(side, cell))))
            .collect();
        let walk = |[x, y]: Cell, count: u32| {
            let steps: Vec<_> = Self::way(&kinds, [x, y]).into_iter().map(locate).collect();
            (0..count as i32)
                .flat_map(|i| steps.iter().map(move |&side| arrow(side, [i * x, i * y])))
                .collect::<Vec<_>>()
        };
        let directions = [[walk([1, 0], m), walk([0, -1], windings * n)].concat(), walk([0, 1], n)];
        Ok(Draft::new(positions.collect(), edges.collect(), faces)?.with_chart(Some(Chart::Torus { directions }))?)
    }

    /// A shortest walk from the first vertex to its translate in another cell.
    fn way(kinds: &[(usize, Site)], cell: Cell) -> Vec<(Site, Site)> {
        let (start, goal) = ((0, [0, 0]), (0, cell));
        let (mut towards_goal, mut queue) = (BTreeMap::from([(goal, goal)]), VecDeque::from([goal]));
        while let Some(site @ (class, cell)) = queue.pop_front().filter(|_| !towards_goal.contains_key(&start)) {
            let out = kinds.iter().filter(|kind| kind.0 == class).map(|&(_, (to, step))| (to, add(cell, step)));
            let back =
                kinds.iter().filter(|kind| kind.1.0 == class).map(|&(from, (_, step))| (from, from_to(step, cell)));
            for next in out.chain(back) {
                towards_goal.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    site
                });
            }
        }
        std::iter::successors(Some(start), |site| Some(towards_goal[site]))
            .take_while(|&site| site != goal)
            .map(|site| (site, towards_goal[&site]))
            .collect()
    }
}

pub fn names() -> impl Iterator<Item = &'static str> {
    let duals = NAMES.iter().skip(3).map(|[_, dual]| *dual);
    NAMES.iter().map(|[uniform, _]| *uniform).chain(duals).chain(GYRATED.iter().map(|[gyrated, _]| *gyrated))
}

pub fn on_torus(name: &str, m: u32, n: u32) -> Result<Board> {
    let pattern = Pattern::named(name)?;
    let [along, across] = [pattern.periods[0] * f64::from(m), pattern.periods[1] * f64::from(n)];
    // The rows of a slanted lattice wind round the tube, so that the faces are sheared as little as can be.
    let windings = (along.dot(across) / across.length_squared()).round();
    let ratio = along.reject_from(across).length() / across.length();
    validated(pattern.torus([m, n], windings as u32, |site| {
        let [u, v] = pattern.in_cells(pattern.point(site));
        let (u, v) = (u / f64::from(m), v / f64::from(n));
        on_ring(u, v + windings * u, ratio, across.length() / (2.0 * PI))
    })?)
}

/// The faces of m × n cells, cut from a torus with room to spare, less any that hang on by corners alone.
pub fn patch(name: &str, m: u32, n: u32) -> Result<Board> {
    const MARGIN: i32 = 3;
    let pattern = Pattern::named(name)?;
    let size = [m, n].map(|count| count + 2 * MARGIN as u32);
    let torus = validated(pattern.torus(size, 0, |(class, cell)| pattern.point((class, add(cell, [-MARGIN; 2]))))?)?;
    let is_inside = |face: usize| {
        let cell = (face / pattern.faces.len()) as u32;
        [(cell % size[0], m), (cell / size[0], n)]
            .into_iter()
            .all(|(at, count)| (MARGIN as u32..MARGIN as u32 + count).contains(&at))
    };
    let inner_links = torus
        .dual_edges()
        .map(|(_, faces)| faces.map(|face| face.0))
        .filter(|link| link.iter().all(|&face| is_inside(face as usize)));
    let pieces = surfboard_sdk::math::Pieces::new(torus.face_count(), inner_links).nodes();
    let largest = pieces
        .iter()
        .filter(|faces| is_inside(faces[0] as usize))
        .max_by_key(|faces| faces.len())
        .expect("a cell has a face");
    let mut is_dropped = vec![true; torus.face_count()];
    largest.iter().for_each(|&face| is_dropped[face as usize] = false);
    Ok(without(&torus, &is_dropped)?.board)
}

pub fn hex_rhombus(size: u32) -> Result<Board> {
    validated(patch("hexagonal", size, size)?.draft().clone().with_chart(Some(Chart::HexRhombus { size }))?)
}
