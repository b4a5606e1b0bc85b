//! Territory and scores.

use std::collections::BTreeSet;

use surfboard_sdk::prelude::*;

use crate::{
    rules::{Go, Position, Scoring},
    stones::Stones,
};

impl Go {
    /// For each face, the player whose territory it is once the dead stones are lifted.
    pub fn territory(&self, stones: &Stones, dead: &BTreeSet<u32>) -> Vec<Option<Player>> {
        let living = |face: u32| stones.owner(face).filter(|_| !dead.contains(&face));
        let mut owners = vec![None; self.graph.node_count()];
        let mut is_seen = vec![false; self.graph.node_count()];
        let mut region = Vec::new();
        for start in self.graph.nodes() {
            if living(start).is_some() || std::mem::replace(&mut is_seen[start as usize], true) {
                continue;
            }
            let (mut bordering, mut visited) = (0u32, 0);
            region.push(start);
            while let Some(&face) = region.get(visited) {
                visited += 1;
                for &other in self.graph.neighbours(face) {
                    match living(other) {
                        Some(player) => bordering |= 1 << player,
                        None if !std::mem::replace(&mut is_seen[other as usize], true) => region.push(other),
                        None => {}
                    }
                }
            }
            let owner = bordering.is_power_of_two().then_some(bordering.trailing_zeros() as Player);
            region.drain(..).for_each(|face| owners[face as usize] = owner);
        }
        owners
    }

    /// For each face, the player who has a stone on it or surrounds it.
    pub fn area(&self, stones: &Stones) -> impl Iterator<Item = Option<Player>> {
        let territory = self.territory(stones, &BTreeSet::new());
        self.graph.nodes().zip(territory).map(|(face, surrounder)| stones.owner(face).or(surrounder))
    }

    pub fn scores(&self, position: &Position) -> Vec<f64> {
        if self.scoring == Scoring::TrompTaylor {
            return self.tally(self.area(&position.stones));
        }
        let mut scores = self.tally(self.territory(&position.stones, &position.dead).into_iter());
        scores.iter_mut().zip(position.lost).for_each(|(score, lost)| *score -= f64::from(lost));
        position.dead.iter().filter_map(|&face| position.stones.owner(face)).for_each(|owner| scores[owner] -= 1.0);
        scores
    }

    /// The scores of a board that playouts have filled. They count area, which differs from the Japanese count by the
    /// stones placed: about the same for all, apart from the set-up.
    pub fn played_out_scores(&self, stones: &Stones) -> Vec<f64> {
        let mut scores = self.tally(self.area(stones));
        if self.scoring == Scoring::Japanese {
            scores.iter_mut().zip(&self.setup).for_each(|(score, faces)| *score -= faces.len() as f64);
        }
        scores
    }

    /// A point for each face owned, and komi.
    fn tally(&self, owners: impl Iterator<Item = Option<Player>>) -> Vec<f64> {
        let mut scores = vec![self.komi; self.players()];
        scores[0] = 0.0;
        owners.flatten().for_each(|owner| scores[owner] += 1.0);
        scores
    }
}
