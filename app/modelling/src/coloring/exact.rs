//! Whether a given number of colours will do.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};
use surfboard_sdk::{Job, math::Graph};

use super::bounds::{UNCOLORED, clique, free_color};

pub enum Verdict {
    Possible(Vec<u32>),
    Impossible,
    /// The job stopped the search.
    Unknown,
}

struct Stopper<'a>(Job<'a>);

impl Callbacks for Stopper<'_> {
    fn stop(&self) -> bool {
        self.0.should_stop()
    }
}

pub fn color_with(graph: &Graph, count: u32, job: Job) -> Verdict {
    // A node with fewer neighbours than colours can always be coloured last, so only the core needs a search.
    let mut degrees: Vec<usize> = graph.nodes().map(|node| graph.neighbours(node).len()).collect();
    let mut peeled: Vec<u32> = graph.nodes().filter(|&node| degrees[node as usize] < count as usize).collect();
    let mut done = 0;
    while let Some(&node) = peeled.get(done) {
        done += 1;
        for &other in graph.neighbours(node) {
            degrees[other as usize] -= 1;
            peeled.extend((degrees[other as usize] + 1 == count as usize).then_some(other));
        }
    }
    let core: Vec<u32> = graph.nodes().filter(|&node| degrees[node as usize] >= count as usize).collect();

    let core_colors = match solve(&graph.induced(&core), count, job) {
        Verdict::Possible(colors) => colors,
        verdict => return verdict,
    };
    let mut colors = vec![UNCOLORED; graph.node_count()];
    core.into_iter().zip(core_colors).for_each(|(node, color)| colors[node as usize] = color);
    peeled.into_iter().rev().for_each(|node| colors[node as usize] = free_color(graph, &colors, node));
    Verdict::Possible(colors)
}

fn solve(graph: &Graph, count: u32, job: Job) -> Verdict {
    let mut solver = Solver::new(SolverOpts::default(), Stopper(job));
    let literals: Vec<Lit> =
        (0..graph.node_count() * count as usize).map(|_| Lit::new(solver.new_var_default(), true)).collect();
    let has = |node: u32, color: u32| literals[node as usize * count as usize + color as usize];
    let mut clause = Vec::new();
    let mut require = |any_of: &mut dyn Iterator<Item = Lit>| {
        clause.clear();
        clause.extend(any_of);
        solver.add_clause_reuse(&mut clause);
    };
    for node in graph.nodes() {
        if job.should_stop() {
            return Verdict::Unknown;
        }
        require(&mut (0..count).map(|color| has(node, color)));
        for &other in graph.neighbours(node).iter().filter(|&&other| other < node) {
            (0..count).for_each(|color| require(&mut [!has(node, color), !has(other, color)].into_iter()));
        }
    }
    // Colours can be renamed, so those of a clique can be fixed.
    clique(graph).into_iter().zip(0..count).for_each(|(node, color)| require(&mut [has(node, color)].into_iter()));

    match solver.solve_limited(&[]) {
        answer if answer == lbool::TRUE => {
            let color_of = |node| (0..count).find(|&color| solver.value_lit(has(node, color)) == lbool::TRUE);
            Verdict::Possible(
                graph.nodes().map(|node| color_of(node).expect("a clause gives each node a colour")).collect(),
            )
        }
        answer if answer == lbool::FALSE => Verdict::Impossible,
        _ => Verdict::Unknown,
    }
}
