//! A few vertices spread over a connected graph, whose distances stand for all distances.

use surfboard_sdk::{Job, Result, Rng, board::Point, math::Graph};

use super::{mean_link_length, random_offset};

const MOST_LANDMARKS: usize = 100;
const POWER_ITERATIONS: usize = 200;

pub struct Landmarks {
    nodes: Vec<u32>,
    /// From each landmark to each node.
    distances: Vec<Vec<u32>>,
    /// The landmark nearest to each node.
    nearest: Vec<u8>,
}

/// The nodes in cells round the landmarks, and the distances between the landmarks.
pub struct Cells {
    pub of_node: Vec<u8>,
    pub sizes: Vec<f64>,
    /// Two cells and their distance, for each pair.
    pub pairs: Vec<(usize, usize, f64)>,
}

impl Landmarks {
    /// Each landmark is the node farthest from those before it.
    pub fn new(graph: &Graph, rng: &mut Rng, job: Job) -> Result<Self> {
        let count = graph.node_count();
        let mut landmarks = Self { nodes: Vec::new(), distances: Vec::new(), nearest: vec![0; count] };
        let (mut next, mut least) = (rng.u32(..count as u32), vec![u32::MAX; count]);
        for number in 0..count.min(MOST_LANDMARKS) {
            job.check()?;
            let distances = graph.distances(next);
            for node in 0..count {
                if distances[node] < least[node] {
                    (least[node], landmarks.nearest[node]) = (distances[node], number as u8);
                }
            }
            landmarks.nodes.push(next);
            landmarks.distances.push(distances);
            next = graph.nodes().max_by_key(|&node| least[node as usize]).expect("a piece has a node");
        }
        Ok(landmarks)
    }

    pub fn into_cells(self) -> Cells {
        let mut sizes = vec![0.0; self.nodes.len()];
        self.nearest.iter().for_each(|&cell| sizes[usize::from(cell)] += 1.0);
        let pairs = (0..self.nodes.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let pairs = pairs.map(|(a, b)| (a, b, f64::from(self.distances[a][self.nodes[b] as usize]))).collect();
        Cells { of_node: self.nearest, sizes, pairs }
    }

    /// Rough positions by pivot MDS (Brandes and Pich), with links of mean length 1.
    pub fn sketch(&self, graph: &Graph, rng: &mut Rng) -> Vec<Point> {
        let (count, k) = (graph.node_count(), self.nodes.len());
        let square = |distance: u32| f64::from(distance).powi(2);
        let means: Vec<f64> =
            self.distances.iter().map(|row| row.iter().copied().map(square).sum::<f64>() / count as f64).collect();
        // A node's squared distances to the landmarks, centred both ways.
        let centred = |node: usize| {
            let mut row: Vec<f64> =
                self.distances.iter().zip(&means).map(|(all, mean)| mean - square(all[node])).collect();
            let mean = row.iter().sum::<f64>() / k as f64;
            row.iter_mut().for_each(|entry| *entry -= mean);
            row
        };
        let mut gram = vec![vec![0.0; k]; k];
        for row in (0..count).map(centred) {
            for (sums, a) in gram.iter_mut().zip(&row) {
                sums.iter_mut().zip(&row).for_each(|(sum, b)| *sum += a * b);
            }
        }
        let combine =
            |row: &[f64], axes: &[Point]| row.iter().zip(axes).map(|(entry, axis)| entry * axis).sum::<Point>();

        // The three leading eigenvectors, one in each coordinate, by orthogonal iteration.
        let mut axes: Vec<Point> = (0..k).map(|_| random_offset(rng)).collect();
        let mut eigenvalues = Point::ZERO;
        for _ in 0..POWER_ITERATIONS {
            axes = gram.iter().map(|row| combine(row, &axes)).collect();
            for i in 0..3 {
                for earlier in 0..i {
                    let overlap: f64 = axes.iter().map(|axis| axis[i] * axis[earlier]).sum();
                    axes.iter_mut().for_each(|axis| axis[i] -= overlap * axis[earlier]);
                }
                eigenvalues[i] = axes.iter().map(|axis| axis[i] * axis[i]).sum::<f64>().sqrt().max(1e-30);
                axes.iter_mut().for_each(|axis| axis[i] /= eigenvalues[i]);
            }
        }
        let scales = eigenvalues.max(Point::splat(1e-9 * eigenvalues.x)).powf(-0.25);
        let points: Vec<Point> = (0..count).map(|node| combine(&centred(node), &axes) * scales).collect();
        let unit = mean_link_length(graph, &points);
        points.into_iter().map(|point| point / unit).collect()
    }
}
