use crate::{Lists, UnionFind};

/// A simple graph on the nodes `0..n`, as sorted lists of neighbours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    neighbours: Lists<u32>,
}

/// The connected pieces of a graph, in the order of their least nodes.
#[derive(Clone, Debug)]
pub struct Pieces {
    /// The piece of each node.
    pub of_node: Vec<u32>,
    pub count: usize,
}

impl Pieces {
    pub fn new(node_count: usize, links: impl Iterator<Item = [u32; 2]>) -> Self {
        let mut classes = UnionFind::new(node_count);
        for [a, b] in links {
            classes.join(a as usize, b as usize);
        }
        let (of_node, count) = classes.into_classes();
        Self { of_node, count }
    }

    /// The nodes of each piece, ascending.
    pub fn nodes(&self) -> Lists<u32> {
        Lists::grouped(self.count, self.of_node.iter().zip(0..).map(|(&piece, node)| (piece as usize, node)))
    }
}

impl Graph {
    /// What [`Self::distances`] gives a node that no path reaches.
    pub const UNREACHED: u32 = u32::MAX;

    /// Loops are dropped and repeated links merge.
    pub fn new(node_count: usize, links: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let both_ways = links.filter(|[a, b]| a != b).flat_map(|[a, b]| [(a as usize, b), (b as usize, a)]);
        let mut repeated = Lists::grouped(node_count, both_ways);
        let mut neighbours = Lists::default();
        for node in 0..node_count {
            let list = repeated.list_mut(node);
            list.sort_unstable();
            neighbours.push(list.chunk_by(|a, b| a == b).map(|run| run[0]));
        }
        Self { neighbours }
    }

    pub fn node_count(&self) -> usize {
        self.neighbours.len()
    }

    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.node_count() as u32
    }

    pub fn neighbours(&self, node: u32) -> &[u32] {
        &self.neighbours[node as usize]
    }

    pub fn are_linked(&self, a: u32, b: u32) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }

    /// Each link once, the lesser node first.
    pub fn links(&self) -> impl Iterator<Item = [u32; 2]> + Clone {
        self.nodes().flat_map(|a| self.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
    }

    pub fn pieces(&self) -> Pieces {
        Pieces::new(self.node_count(), self.links())
    }

    /// The graph on an ascending list of nodes, which are numbered afresh from 0.
    pub fn induced(&self, nodes: &[u32]) -> Self {
        let renumber = |old: &u32| nodes.binary_search(old).ok().map(|new| new as u32);
        Self { neighbours: nodes.iter().map(|&node| self.neighbours(node).iter().filter_map(renumber)).collect() }
    }

    /// The number of steps from `source` to each node.
    pub fn distances(&self, source: u32) -> Vec<u32> {
        let mut distances = vec![Self::UNREACHED; self.node_count()];
        distances[source as usize] = 0;
        let mut queue = std::collections::VecDeque::from([source]);
        while let Some(node) = queue.pop_front() {
            for &next in self.neighbours(node) {
                if distances[next as usize] == Self::UNREACHED {
                    distances[next as usize] = distances[node as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// The nodes of a shortest path, both ends included.
    pub fn shortest_path(&self, from: u32, to: u32) -> Option<Vec<u32>> {
        let distances = self.distances(to);
        let distance = |node: u32| distances[node as usize];
        let nearer = |&node: &u32| self.neighbours(node).iter().copied().find(|&next| distance(next) < distance(node));
        (distance(from) != Self::UNREACHED).then(|| std::iter::successors(Some(from), nearer).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_multigraph_becomes_simple() {
        let graph = Graph::new(5, [[0, 1], [1, 0], [2, 2], [2, 1], [4, 3]].into_iter());
        assert_eq!(graph.links().collect::<Vec<_>>(), [[0, 1], [1, 2], [3, 4]]);
        assert_eq!(graph.pieces().of_node, [0, 0, 0, 1, 1]);
        assert_eq!(graph.shortest_path(2, 0), Some(vec![2, 1, 0]));
        assert_eq!(graph.shortest_path(2, 4), None);
        assert_eq!(graph.induced(&[1, 2, 4]).links().collect::<Vec<_>>(), [[0, 1]]);
    }
}
