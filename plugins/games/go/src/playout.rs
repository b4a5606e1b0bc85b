//! Quick games to the end, from which the engine learns who is winning and which stones are dead.

use std::collections::BTreeSet;

use surfboard_sdk::prelude::*;

use crate::{
    rules::{Go, Position, Scoring},
    stones::{Effect, Stones},
};

/// A forecast plays about this many stones, in at most [`MOST_PLAYOUTS`] games.
const FORECAST_STONES: usize = 30_000;
const MOST_PLAYOUTS: usize = 200;
/// A group is dead if its owner keeps less than this share of it.
const DEAD_SHARE: f32 = 0.3;
/// Territory is safe if its owner keeps more than this share.
const SAFE_SHARE: f32 = 0.8;

pub struct Forecast {
    pub dead: BTreeSet<u32>,
    /// For each face, whether it is safe territory, where nobody gains by playing.
    pub is_settled: Vec<bool>,
}

impl Go {
    /// What a stone on an empty face would do, unless it is suicide or fills one of the player's own eyes.
    pub fn worth_trying(&self, stones: &Stones, face: u32, player: Player) -> Option<Effect> {
        let is_safe_friend =
            |&other: &u32| stones.owner(other) == Some(player) && !stones.depends_on(&self.graph, other, face);
        let is_eye = self.graph.neighbours(face).iter().all(is_safe_friend);
        (!is_eye).then(|| stones.effect(&self.graph, face, player)).filter(|effect| !effect.is_suicide)
    }

    /// Plays on until only eyes are left: at random, but answering an atari at the last move. Ko is simple.
    pub fn play_out(&self, position: Position, rng: &mut Rng, played: &mut Vec<(Player, Move)>) -> Stones {
        let Position { mut stones, mut player, mut last, .. } = position;
        let mut empty: Vec<u32> = self.graph.nodes().filter(|&face| stones.owner(face).is_none()).collect();
        let mut previous = [stones.hash(); 4];
        let mut passes = 0;
        for _ in 0..3 * self.graph.node_count() {
            let effect =
                |face| self.worth_trying(&stones, face, player).filter(|effect| effect.hash != previous[player]);
            let urgent = last.and_then(|last| self.answer_to_atari(&stones, last, effect));
            last = urgent
                .or_else(|| draw(&mut empty, rng, |face| stones.owner(face).is_none().then(|| effect(face).is_some())));
            if let Some(face) = last {
                stones.play(&self.graph, face, player, |freed, _| empty.push(freed));
                played.push((player, face.into()));
            }
            passes = if last.is_some() { 0 } else { passes + 1 };
            if passes == self.players() {
                break;
            }
            previous[player] = stones.hash();
            player = (player + 1) % self.players();
        }
        stones
    }

    /// The last liberty of a group at or beside `last`, if playing there captures or gains air.
    fn answer_to_atari(&self, stones: &Stones, last: u32, effect: impl Fn(u32) -> Option<Effect>) -> Option<u32> {
        let near =
            std::iter::once(&last).chain(self.graph.neighbours(last)).filter(|&&face| stones.owner(face).is_some());
        let air = |face| self.graph.neighbours(face).iter().filter(|&&other| stones.owner(other).is_none()).count();
        near.filter_map(|&stone| stones.last_liberty(&self.graph, stone))
            .find(|&liberty| effect(liberty).is_some_and(|effect| effect.captures || air(liberty) >= 2))
    }

    /// Depends on the stones alone, so that all engines agree on it.
    pub fn forecast(&self, position: &Position) -> Forecast {
        let (stones, face_count) = (&position.stones, self.graph.node_count());
        let playouts = (FORECAST_STONES / face_count).clamp(4, MOST_PLAYOUTS);
        let mut rng = Rng::with_seed(stones.hash());
        let mut shares = vec![[0f32; 4]; face_count];
        for playout in 0..playouts {
            let mut start = position.clone();
            (start.player, start.last) = (playout % self.players(), None);
            let end = self.play_out(start, &mut rng, &mut Vec::new());
            let owned = shares.iter_mut().zip(self.area(&end)).filter_map(|(share, owner)| Some(&mut share[owner?]));
            owned.for_each(|share| *share += 1.0 / playouts as f32);
        }
        let is_doomed = |&(face, owner): &(u32, Player)| {
            self.scoring == Scoring::Japanese && shares[stones.head(face) as usize][owner] < DEAD_SHARE
        };
        let dead = stones.iter().filter(is_doomed).map(|(face, _)| face).collect();
        let territory = self.territory(stones, &dead).into_iter().zip(&shares);
        let is_settled = territory.map(|(owner, share)| owner.is_some_and(|owner| share[owner] > SAFE_SHARE)).collect();
        Forecast { dead, is_settled }
    }
}

/// Takes from `faces` a random one that `judge` accepts. Those for which it has no verdict are dropped on the way.
fn draw(faces: &mut Vec<u32>, rng: &mut Rng, judge: impl Fn(u32) -> Option<bool>) -> Option<u32> {
    for untried in (0..faces.len()).rev() {
        faces.swap(rng.u32(..=untried as u32) as usize, untried);
        match judge(faces[untried]) {
            Some(true) => return Some(faces.swap_remove(untried)),
            Some(false) => {}
            None => drop(faces.swap_remove(untried)),
        }
    }
    None
}
