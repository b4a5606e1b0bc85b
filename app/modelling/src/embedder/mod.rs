//! The spring embedder: it moves a board's vertices until its edges are even and its surface smooth and full.
//!
//! Each piece of the board starts where it is, or from pivot MDS ([`landmarks`]), and goes down its [`energy`] by
//! L-BFGS ([`descent`]).

mod descent;
mod energy;
mod landmarks;

use descent::Descent;
use energy::Energy;
use landmarks::Landmarks;
use surfboard_sdk::{
    Job, Report, Result, Rng,
    board::{Board, Bounds, Point, Vertex},
    choices,
    math::Lists,
    parameters,
    report::{Fact, Standing},
};

choices! {
    pub enum Start { Auto = "auto", Current = "current", Scratch = "scratch" }
}

parameters! {
    pub struct Settings {
        /// Refine the current positions or start from scratch; auto refines unless all vertices lie in one point.
        start: Start = Start::Auto;
        /// How much a closed surface is inflated.
        pressure: f64 = 1.0, 0.0..=10.0;
        /// How much creases are smoothed out.
        smoothing: f64 = 1.0, 0.0..=10.0;
        /// The most steps to take.
        steps: u32 = 400, 0..=1_000_000;
    }
}

/// The size of the shake, in edge lengths, that frees a start from a symmetry it should not keep.
const SHAKE: f64 = 0.01;

/// A hole is small if the square of its length is at most this many times the number of faces.
const SMALL_HOLE: usize = 4;

pub struct Embedder {
    pieces: Vec<Piece>,
    vertex_count: usize,
    /// The length of a spring in the board's own units.
    unit: f64,
    steps_left: u32,
    steps_done: u32,
}

struct Piece {
    vertices: Vec<u32>,
    energy: Energy,
    descent: Descent,
    /// Where it was, if it is to stay there.
    home: Option<Point>,
}

impl Embedder {
    pub fn new(board: &Board, settings: &Settings, job: Job) -> Result<Self> {
        let refines = match settings.start {
            Start::Auto => board.has_shape(),
            start => start == Start::Current,
        };
        let unit = if refines { board.mean_edge_length() } else { 1.0 };
        let (graph, pieces, is_on_rim) = (board.vertex_graph(), board.pieces(), board.rim_vertices());
        let piece_of = |face| pieces.of_node[board.tail(board.arrows(face)[0]).index()] as usize;
        let faces = Lists::grouped(pieces.count, board.faces().map(|face| (piece_of(face), face)));
        let all_rims = board.rims();
        let rims = all_rims
            .iter()
            .enumerate()
            .map(|(rim, arrows)| (pieces.of_node[board.tail(arrows[0]).index()] as usize, rim));
        let rims = Lists::grouped(pieces.count, rims);
        let (mut rng, no_lids) = (job.rng(), Lists::default());
        let mut embedder = Self {
            pieces: Vec::new(),
            vertex_count: board.vertex_count(),
            unit,
            steps_left: settings.steps,
            steps_done: 0,
        };

        for (piece, (vertices, topology)) in pieces.nodes().iter().zip(board.piece_topologies()).enumerate() {
            job.check()?;
            let local = |corner: Vertex| vertices.binary_search(&corner.0).expect("a face lies in one piece") as u32;
            let polygons: Lists<u32> = faces[piece].iter().map(|&face| board.corners(face).map(local)).collect();
            let lids: Lists<u32> =
                rims[piece].iter().map(|&rim| all_rims[rim].iter().map(|&arrow| local(board.tail(arrow)))).collect();
            let graph = graph.induced(vertices);
            let landmarks = Landmarks::new(&graph, &mut rng, job)?;
            // Small holes get unseen lids, so that the surface still holds air.
            let is_small = |lid: &[u32]| lid.len().pow(2) <= SMALL_HOLE * topology.faces;
            let is_closed = topology.faces > 0 && lids.iter().all(is_small);

            let current = || vertices.iter().map(|&vertex| board.position(Vertex(vertex)) / unit).collect();
            let mut points: Vec<Point> = if refines { current() } else { landmarks.sketch(&graph, &mut rng) };
            let home = refines.then(|| mean(&points));
            let stays_flat =
                (topology.faces == 0 || topology.boundaries > 0) && points.iter().all(|point| point.z == points[0].z);
            shake(&mut points, stays_flat, &mut rng);

            let is_smoothed = vertices
                .iter()
                .map(|&vertex| (is_closed && !stays_flat) || (topology.faces > 0 && !is_on_rim[vertex as usize]))
                .collect();
            let mut energy = Energy::new(
                graph,
                polygons,
                if is_closed { &lids } else { &no_lids },
                is_smoothed,
                landmarks,
                settings.smoothing,
            );
            // A sketch is mirrored if it is inside out, or if an open one faces down.
            if !refines && (if is_closed { energy.volume(&points) } else { energy.upward_area(&points) }) < 0.0 {
                points.iter_mut().for_each(|point| point.x = -point.x);
            }
            if is_closed && topology.orientable && !stays_flat {
                energy.pressure = settings.pressure * energy.volume(&points).signum();
            }
            let descent = Descent::new(points, |points, gradient| energy.evaluate(points, gradient));
            embedder.pieces.push(Piece { vertices: vertices.to_vec(), energy, descent, home });
        }
        Ok(embedder)
    }

    /// Moves the vertices a little. False once they have settled, or the steps are used up.
    pub fn step(&mut self) -> bool {
        let mut has_moved = false;
        for Piece { energy, descent, .. } in self.pieces.iter_mut().filter(|_| self.steps_left > 0) {
            has_moved |= descent.step(|points, gradient| energy.evaluate(points, gradient));
        }
        self.steps_left -= u32::from(has_moved);
        self.steps_done += u32::from(has_moved);
        has_moved
    }

    /// The share of the allowed steps that are done.
    pub fn progress(&self) -> f64 {
        f64::from(self.steps_done) / f64::from((self.steps_done + self.steps_left).max(1))
    }

    /// The mean edge length stays what it was. Pieces that started from scratch are set out in rows.
    pub fn positions(&self) -> Vec<Point> {
        let scaled = |piece: &Piece| {
            let points = piece.descent.points();
            let (centre, scale) = (mean(points), 1.0 / mean_link_length(piece.energy.graph(), points));
            points.iter().map(|point| (point - centre) * scale).collect::<Vec<_>>()
        };
        let shapes: Vec<_> = self.pieces.iter().map(scaled).collect();
        let widths: Vec<f64> = shapes.iter().map(|points| 2.0 * Bounds::of(points).radius + 0.5).collect();
        let row_width = widths.iter().map(|width| width * width).sum::<f64>().sqrt() * 1.5;
        let (mut corner, mut row_height) = (Point::ZERO, 0f64);
        let mut positions = vec![Point::ZERO; self.vertex_count];
        for ((piece, points), width) in self.pieces.iter().zip(shapes).zip(widths) {
            if corner.x + width > row_width {
                (corner, row_height) = (Point::new(0.0, corner.y - row_height, 0.0), 0.0);
            }
            let in_row = if self.pieces.len() > 1 { corner + Point::new(width, -width, 0.0) / 2.0 } else { corner };
            for (&vertex, point) in piece.vertices.iter().zip(points) {
                positions[vertex as usize] = (piece.home.unwrap_or(in_row) + point) * self.unit;
            }
            (corner.x, row_height) = (corner.x + width, row_height.max(width));
        }
        positions
    }
}

/// Runs the embedder to the end, or until the job stops it, and reports on the positions that it gives.
pub fn settle(board: &Board, settings: &Settings, job: Job) -> Result<(Vec<Point>, Report)> {
    let mut embedder = Embedder::new(board, settings, job)?;
    let mut standing = Standing::Proved;
    while embedder.step() {
        job.progress(embedder.progress(), "Settling");
        if job.should_stop() {
            standing = Standing::Partial;
            break;
        }
    }
    let settled = board.with_positions(embedder.positions())?;
    let unit = settled.mean_edge_length();
    let spread = settled.edges().map(|edge| (settled.edge_length(edge) / unit - 1.0).powi(2)).sum::<f64>();
    let variation = (spread / settled.edge_count().max(1) as f64).sqrt().abs();
    let report = Report { standing, ..Report::new() }.with(Fact::new("steps", "Steps", embedder.steps_done)).with(
        Fact::new("edge_cv", "Variation of edge lengths", variation).shown_as(format!("{:.1}%", 100.0 * variation)),
    );
    Ok((settled.positions().to_vec(), report))
}

fn mean(points: &[Point]) -> Point {
    points.iter().sum::<Point>() / points.len() as f64
}

/// 1 if that would be nothing.
fn mean_link_length(graph: &surfboard_sdk::math::Graph, points: &[Point]) -> f64 {
    let lengths = graph.links().map(|[a, b]| points[a as usize].distance(points[b as usize]));
    let (count, total) = lengths.fold((0.0, 0.0), |(count, total), length| (count + 1.0, total + length));
    if total > 0.0 { total / count } else { 1.0 }
}

fn random_offset(rng: &mut Rng) -> Point {
    Point::new(rng.f64(), rng.f64(), rng.f64()) - 0.5
}

fn shake(points: &mut [Point], stays_flat: bool, rng: &mut Rng) {
    let reach = Point::new(SHAKE, SHAKE, if stays_flat { 0.0 } else { SHAKE });
    points.iter_mut().for_each(|point| *point += random_offset(rng) * reach);
}
