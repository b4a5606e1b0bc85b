//! Cycles that generate H₁, from a spanning tree and a spanning tree of the dual.

use std::{cmp::Reverse, collections::VecDeque};

use surfboard_sdk::{math::UnionFind, prelude::*};

/// Up to `limit` generators, as sets of edges, short ones first.
///
/// Each edge outside a breadth-first forest closes a cycle. Those edges that join faces into a forest of the dual are
/// not needed, and offering it the edges of long cycles first leaves short ones over.
pub fn generators(board: &Board, limit: usize) -> Vec<Vec<Edge>> {
    let forest = Forest::new(board);
    let mut closing: Vec<Edge> = board.edges().filter(|&edge| !forest.holds(board, edge)).collect();
    closing
        .sort_by_cached_key(|&edge| Reverse(board.ends(edge).map(|end| forest.depth[end.index()]).iter().sum::<u32>()));

    let outside = board.face_count();
    let mut regions = UnionFind::new(outside + 1);
    closing.retain(|&edge| {
        let mut faces = board.sides_on(edge).map(|side| board.face_of(side).index());
        !regions.join(faces.next().unwrap_or(outside), faces.next().unwrap_or(outside))
    });
    closing.into_iter().rev().take(limit).map(|edge| forest.cycle(board, edge)).collect()
}

struct Forest {
    /// The arrow from each vertex towards its root.
    up: Vec<Option<Arrow>>,
    depth: Vec<u32>,
}

impl Forest {
    fn new(board: &Board) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let leaving = board.arrows_by_tail();
        let mut forest = Self { up: vec![None; board.vertex_count()], depth: vec![UNSEEN; board.vertex_count()] };
        let mut queue = VecDeque::new();
        // The cycles pass near the root, so the first one is a vertex in plain view.
        let front = board.front();
        let nearest =
            board.vertices().max_by(|&a, &b| board.position(a).dot(front).total_cmp(&board.position(b).dot(front)));
        for root in nearest.into_iter().chain(board.vertices()) {
            if forest.depth[root.index()] == UNSEEN {
                forest.depth[root.index()] = 0;
                queue.push_back(root);
            }
            while let Some(vertex) = queue.pop_front() {
                for &arrow in &leaving[vertex.index()] {
                    let next = board.head(arrow);
                    if forest.depth[next.index()] == UNSEEN {
                        forest.depth[next.index()] = forest.depth[vertex.index()] + 1;
                        forest.up[next.index()] = Some(arrow.reversed());
                        queue.push_back(next);
                    }
                }
            }
        }
        forest
    }

    fn holds(&self, board: &Board, edge: Edge) -> bool {
        board.ends(edge).iter().any(|end| self.up[end.index()].is_some_and(|arrow| arrow.edge() == edge))
    }

    /// An edge, and the path in the forest between its ends.
    fn cycle(&self, board: &Board, edge: Edge) -> Vec<Edge> {
        let (mut cycle, mut ends) = (vec![edge], board.ends(edge));
        while ends[0] != ends[1] {
            let deeper = usize::from(self.depth[ends[1].index()] > self.depth[ends[0].index()]);
            let arrow =
                self.up[ends[deeper].index()].expect("the ends lie in one tree, and only its root has no arrow");
            cycle.push(arrow.edge());
            ends[deeper] = board.head(arrow);
        }
        cycle
    }
}
