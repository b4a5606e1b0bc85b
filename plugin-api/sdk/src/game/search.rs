//! Monte Carlo tree search for any number of players, each of whom plays for their own win. Young nodes lean on
//! all-moves-as-first statistics (RAVE: Gelly and Silver).

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use rustc_hash::FxHashMap;

use super::{Move, Outcome, Player, Rules, Turn};
use crate::{
    Job, Report, Result, Rng, bad_input,
    report::{Fact, Standing},
};

crate::choices! {
    pub enum Method { Mcts = "mcts" }
}

crate::choices! {
    pub enum Playouts { Game = "game", Random = "random" }
}

crate::parameters! {
    pub struct Settings {
        /// How to search.
        method: Method = Method::Mcts;
        /// The number of games to play out. With this, the same seed gives the same move.
        simulations: Option<u32> = None, 1..=2_000_000_000;
        /// Seconds to think; 1 unless simulations are given.
        think: Option<f64> = None, 0.0..=86_400.0;
        /// Play games out as the game itself suggests, or uniformly at random.
        playouts: Playouts = Playouts::Game;
    }
}

/// A random playout that is still going after this many moves counts as a draw.
const LONGEST_PLAYOUT: usize = 20_000;
/// A leaf gets children on this visit.
const EXPAND_AT: f32 = 2.0;
/// The visits at which a move's own results weigh as much as its all-moves-as-first results.
const RAVE_EQUIVALENCE: f32 = 1000.0;
const EXPLORATION: f32 = 0.15;

pub fn random_playout<R: Rules + ?Sized>(
    rules: &R,
    mut position: R::Position,
    rng: &mut Rng,
    played: &mut Vec<(Player, Move)>,
) -> Outcome {
    let mut moves = Vec::new();
    for _ in 0..LONGEST_PLAYOUT {
        let Turn::Of(player) = rules.turn(&position) else { return rules.outcome(&position) };
        moves.clear();
        rules.moves(&position, &mut moves);
        assert!(!moves.is_empty(), "it is player {}'s turn, but there is no move", player + 1);
        let chosen = moves[rng.u32(..moves.len() as u32) as usize];
        rules.play(&mut position, chosen);
        played.push((player, chosen));
    }
    Outcome::draw()
}

pub fn run<R: Rules>(rules: &R, position: &R::Position, settings: &Settings, job: Job) -> Result<Report> {
    if !matches!(rules.turn(position), Turn::Of(_)) {
        return Err(bad_input!("the game is over, so there is no move to search for"));
    }
    let think = settings.think.or(settings.simulations.is_none().then_some(1.0)).map(Duration::from_secs_f64);
    let (started, mut done, mut standing) = (Instant::now(), 0u32, Standing::Estimate);
    let mut search = Search::new(rules, position, settings.playouts, job);
    let is_forced = search.nodes.len() == 2 && settings.simulations.is_none();
    loop {
        search.simulate();
        done += 1;
        let counted = settings.simulations.map_or(0.0, |wanted| f64::from(done) / f64::from(wanted));
        let timed = think.map_or(0.0, |think| started.elapsed().div_duration_f64(think));
        if counted >= 1.0 || timed >= 1.0 || is_forced || done == u32::MAX {
            break;
        } else if job.should_stop() {
            standing = Standing::Partial;
            break;
        } else if done.is_multiple_of(64) {
            job.progress(counted.max(timed), "Thinking");
        }
    }
    let best = search.best();
    let chances = (f64::from(best.own.mean()) * 1000.0).round() / 1000.0;
    Ok(Report { standing, ..Report::new() }
        .with(Fact::new("move", "Move", rules.move_name(position, best.chosen)))
        .with(Fact::new("value", "Chance of winning", chances))
        .with(Fact::new("simulations", "Simulations", done)))
}

#[derive(Clone, Copy, Default)]
struct Tally {
    count: f32,
    mean: f32,
}

impl Tally {
    fn add(&mut self, reward: f32) {
        self.count += 1.0;
        self.mean += (reward - self.mean) / self.count;
    }

    fn mean(self) -> f32 {
        if self.count > 0.0 { self.mean } else { 1.0 }
    }
}

/// A move, with its results for the player who makes it.
#[derive(Clone, Default)]
struct Node {
    chosen: Move,
    children: Range<u32>,
    own: Tally,
    /// Simulations in which the player made this move at any later time.
    as_first: Tally,
}

struct Search<'a, R: Rules> {
    rules: &'a R,
    root: &'a R::Position,
    playouts: Playouts,
    rng: Rng,
    /// The root comes first.
    nodes: Vec<Node>,
    node_limit: usize,
    /// The nodes of the present simulation, its moves, and who first made each move.
    path: Vec<usize>,
    played: Vec<(Player, Move)>,
    first_player: FxHashMap<Move, Player>,
}

impl<'a, R: Rules> Search<'a, R> {
    fn new(rules: &'a R, root: &'a R::Position, playouts: Playouts, job: Job) -> Self {
        // A growing vector briefly takes three times its length.
        let node_limit = (job.memory.min(1 << 32) / 4) as usize / size_of::<Node>();
        let (nodes, path, played, first_player) = (vec![Node::default()], vec![], vec![], FxHashMap::default());
        let mut search = Self { rules, root, playouts, rng: job.rng(), nodes, node_limit, path, played, first_player };
        search.expand(0, root);
        search
    }

    fn children(&self, node: usize) -> Range<usize> {
        let Range { start, end } = self.nodes[node].children;
        start as usize..end as usize
    }

    fn best(&self) -> &Node {
        let rank = |node: &Node| (node.own.count, node.own.mean);
        let children = self.nodes[self.children(0)].iter();
        children.reduce(|best, node| if rank(node) > rank(best) { node } else { best }).expect("the root is expanded")
    }

    fn expand(&mut self, node: usize, position: &R::Position) {
        let mut moves = Vec::new();
        match self.playouts {
            Playouts::Game => self.rules.candidates(position, &mut moves),
            Playouts::Random => self.rules.moves(position, &mut moves),
        }
        if node == 0 && self.playouts == Playouts::Game {
            self.rules.shortlist(position, &mut moves);
        }
        assert!(!moves.is_empty(), "it is a player's turn, but there is no move");
        for last in (1..moves.len()).rev() {
            moves.swap(last, self.rng.u32(..=last as u32) as usize);
        }
        let start = self.nodes.len() as u32;
        self.nodes.extend(moves.into_iter().map(|chosen| Node { chosen, ..Node::default() }));
        self.nodes[node].children = start..self.nodes.len() as u32;
    }

    fn select(&self, parent: usize) -> usize {
        let reach = EXPLORATION * (self.nodes[parent].own.count + 2.0).ln().sqrt();
        let urgency = |Node { own, as_first, .. }: &Node| {
            let trust = (RAVE_EQUIVALENCE / (3.0 * own.count + RAVE_EQUIVALENCE)).sqrt();
            trust * as_first.mean() + (1.0 - trust) * own.mean + reach / (own.count + 0.25).sqrt()
        };
        let urgencies = self.children(parent).map(|child| (urgency(&self.nodes[child]), child));
        urgencies.reduce(|best, next| if next.0 > best.0 { next } else { best }).expect("the parent is expanded").1
    }

    fn simulate(&mut self) {
        let (mut position, mut node) = (self.root.clone(), 0);
        self.path.clear();
        self.played.clear();
        while let Turn::Of(player) = self.rules.turn(&position) {
            if self.children(node).is_empty() {
                if self.nodes[node].own.count < EXPAND_AT || self.nodes.len() >= self.node_limit {
                    break;
                }
                self.expand(node, &position);
            }
            node = self.select(node);
            self.rules.play(&mut position, self.nodes[node].chosen);
            self.path.push(node);
            self.played.push((player, self.nodes[node].chosen));
        }
        let outcome = match self.playouts {
            Playouts::Game => self.rules.playout(position, &mut self.rng, &mut self.played),
            Playouts::Random => random_playout(self.rules, position, &mut self.rng, &mut self.played),
        };
        self.learn(&outcome);
    }

    fn learn(&mut self, outcome: &Outcome) {
        let drawn = 1.0 / self.rules.players().max(2) as f32;
        self.first_player.clear();
        for (depth, &(player, chosen)) in self.played.iter().enumerate().rev() {
            self.first_player.insert(chosen, player);
            let Some(&node) = self.path.get(depth) else { continue };
            let reward = if outcome.winners.is_empty() { drawn } else { outcome.winners.contains(&player).into() };
            self.nodes[node].own.add(reward);
            let siblings = self.children(depth.checked_sub(1).map_or(0, |above| self.path[above]));
            for sibling in &mut self.nodes[siblings] {
                if self.first_player.get(&sibling.chosen) == Some(&player) {
                    sibling.as_first.add(reward);
                }
            }
        }
        self.nodes[0].own.add(0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::{super::nim::Nim, *};

    #[test]
    fn the_engine_finds_the_winning_move_in_nim() {
        let settings = Settings { simulations: Some(20_000), ..Settings::default() };
        for beans in [1, 2, 3, 5, 6, 7, 9, 10, 11, 13] {
            let report = run(&Nim, &(beans, 0), &settings, Job::default()).unwrap();
            assert_eq!(report.value("move").unwrap(), &(beans % 4).to_string(), "from {beans} beans");
            assert_eq!(report.value("simulations").unwrap(), 20_000);
        }
    }
}
