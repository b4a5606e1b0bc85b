//! Quick bounds on the number of colours.

use std::{cmp::Reverse, collections::BinaryHeap};

use surfboard_sdk::math::Graph;

pub const UNCOLORED: u32 = u32::MAX;

/// The least colour that none of a node's neighbours has.
pub fn free_color(graph: &Graph, colors: &[u32], node: u32) -> u32 {
    let mut taken: Vec<u32> = graph.neighbours(node).iter().map(|&other| colors[other as usize]).collect();
    taken.sort_unstable();
    taken.into_iter().fold(0, |free, color| free + u32::from(color == free))
}

/// Brélaz's DSATUR: the next node to get a colour is the one that sees the most colours.
pub fn greedy(graph: &Graph) -> Vec<u32> {
    let mut colors = vec![UNCOLORED; graph.node_count()];
    // The colours that each node sees, modulo 128.
    let mut seen = vec![0u128; graph.node_count()];
    let entry = |node: u32, seen: u128| (seen.count_ones(), graph.neighbours(node).len(), Reverse(node));
    let mut queue: BinaryHeap<_> = graph.nodes().map(|node| entry(node, 0)).collect();
    while let Some((_, _, Reverse(node))) = queue.pop() {
        if colors[node as usize] != UNCOLORED {
            continue;
        }
        colors[node as usize] = free_color(graph, &colors, node);
        let bit = 1 << (colors[node as usize] % 128);
        for &other in graph.neighbours(node) {
            if colors[other as usize] == UNCOLORED && seen[other as usize] & bit == 0 {
                seen[other as usize] |= bit;
                queue.push(entry(other, seen[other as usize]));
            }
        }
    }
    colors
}

/// A large clique: the largest of those grown greedily from each node.
pub fn clique(graph: &Graph) -> Vec<u32> {
    let degree = |node: u32| graph.neighbours(node).len();
    let mut best = Vec::new();
    for start in graph.nodes() {
        let (mut clique, mut candidates) = (vec![start], graph.neighbours(start).to_vec());
        while clique.len() + candidates.len() > best.len() {
            let Some(&next) = candidates.iter().max_by_key(|&&node| degree(node)) else {
                best = clique;
                break;
            };
            clique.push(next);
            candidates.retain(|&node| graph.are_linked(next, node));
        }
    }
    best
}
