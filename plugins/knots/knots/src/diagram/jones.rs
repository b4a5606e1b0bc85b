//! The Jones polynomial, by Kauffman's bracket.
//!
//! A sweep adds the crossings one at a time, and keeps a polynomial for each way of pairing the arcs that it cuts. The
//! cost is exponential in the widest cut, and only polynomial in the number of crossings.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use surfboard_sdk::prelude::*;

use super::Diagram;

/// Wider sweeps would take hours.
const WIDEST_CUT: usize = 22;
/// How many first crossings to try in search of a narrow sweep.
const SWEEPS_TRIED: usize = 32;

/// The coefficient of each power of A.
type Laurent = BTreeMap<i64, BigInt>;
/// The cut arcs in pairs, each pair and the list ascending.
type Pairing = Vec<[usize; 2]>;

/// The terms of V(t) = (−A³)^−writhe ⟨D⟩ at t = A⁻⁴, which is 1 on the unknot.
pub fn jones(diagram: &Diagram, job: Job) -> Result<Vec<([f64; 1], BigInt)>> {
    let code = diagram.pd_code();
    let (cut, order) = narrow_sweep(&code);
    if cut > WIDEST_CUT {
        let crossings = code.len();
        return Err(Error::Stopped(format!("out of reach, with {crossings} crossings and a cut of {cut} arcs")));
    }
    let mut states = FxHashMap::from_iter([(Pairing::new(), Laurent::from([(0, 1.into())]))]);
    for (done, &crossing) in order.iter().enumerate() {
        job.progress(done as f64 / order.len() as f64, "Jones polynomial");
        let [a, b, c, d] = code[crossing];
        let mut next = FxHashMap::<Pairing, Laurent>::default();
        for (pairing, polynomial) in states {
            job.check()?;
            for (power, joins) in [(1, [[a, b], [c, d]]), (-1, [[a, d], [b, c]])] {
                let mut pairing = pairing.clone();
                let loops = joins.into_iter().filter(|&ends| join(&mut pairing, ends)).count();
                // The last crossing always closes a loop, and one loop is worth 1.
                let loops = loops - usize::from(done + 1 == order.len());
                pairing.sort_unstable();
                add_product(next.entry(pairing).or_default(), &polynomial, power, loops);
            }
        }
        states = next;
    }

    let circles = diagram.components.iter().filter(|passages| passages.is_empty()).count();
    let (writhe, mut bracket) = (diagram.writhe(), Laurent::new());
    add_product(&mut bracket, &states[&Pairing::new()], -3 * writhe, circles.saturating_sub(code.is_empty().into()));
    let terms = bracket.into_iter().rev().filter(|(_, coefficient)| *coefficient != BigInt::ZERO);
    Ok(terms.map(|(power, n)| ([-power as f64 / 4.0], if writhe % 2 == 0 { n } else { -n })).collect())
}

/// Joins two arcs. True if that closes a loop.
fn join(pairing: &mut Pairing, [a, b]: [usize; 2]) -> bool {
    let mut far_end = |arc: usize| match pairing.iter().position(|pair| pair.contains(&arc)) {
        Some(found) => pairing.swap_remove(found).iter().sum::<usize>() - arc,
        None => arc,
    };
    let x = far_end(a);
    if x == b {
        return true;
    }
    let y = far_end(b);
    pairing.push([x.min(y), x.max(y)]);
    false
}

/// Adds `polynomial` · A^power · (−A² − A⁻²)^loops to `sum`.
fn add_product(sum: &mut Laurent, polynomial: &Laurent, power: i64, loops: usize) {
    let mut factor = BigInt::from(if loops.is_multiple_of(2) { 1 } else { -1 });
    for k in 0..=loops {
        for (exponent, coefficient) in polynomial.iter().filter(|(_, coefficient)| **coefficient != BigInt::ZERO) {
            *sum.entry(exponent + power + 4 * k as i64 - 2 * loops as i64).or_default() += coefficient * &factor;
        }
        factor = factor * (loops - k) / (k + 1);
    }
}

/// An order of the crossings, and its widest cut: the best of several that always take the crossing with most cut arcs.
fn narrow_sweep(code: &[[usize; 4]]) -> (usize, Vec<usize>) {
    let mut end_sums = vec![0; 2 * code.len() + 1];
    code.iter().enumerate().for_each(|(crossing, arcs)| arcs.iter().for_each(|&arc| end_sums[arc] += crossing));
    let sweep_from = |first: usize| {
        let (mut cut_arcs, mut is_added) = (vec![0; code.len()], vec![false; code.len()]);
        let mut queue: std::collections::BinaryHeap<_> =
            (0..code.len()).map(|c| (0, usize::from(c == first), c)).collect();
        let (mut order, mut cut, mut widest) = (Vec::new(), 0, 0);
        while let Some((_, _, crossing)) = queue.pop() {
            if std::mem::replace(&mut is_added[crossing], true) {
                continue;
            }
            for other in
                code[crossing].map(|arc| end_sums[arc] - crossing).into_iter().filter(|&other| !is_added[other])
            {
                cut += 1;
                cut_arcs[other] += 1;
                // Among equals, the one that has waited longest.
                queue.push((cut_arcs[other], usize::MAX - order.len(), other));
            }
            cut -= cut_arcs[crossing];
            widest = widest.max(cut);
            order.push(crossing);
        }
        (widest, order)
    };
    (0..code.len()).step_by(code.len() / SWEEPS_TRIED + 1).map(sweep_from).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use surfboard_sdk::math::UnionFind;

    use super::{super::Passage, *};

    /// Any signed Gauss code is a virtual link.
    fn random_diagram(rng: &mut Rng) -> Diagram {
        let count = rng.usize(..8);
        let mut passages: Vec<_> = (0..2 * count).map(|i| Passage { crossing: i / 2, is_over: i % 2 == 0 }).collect();
        rng.shuffle(&mut passages);
        let second = rng.bool().then(|| passages.split_off(rng.usize(..=passages.len())));
        Diagram {
            components: [passages].into_iter().chain(second).collect(),
            is_positive: (0..count).map(|_| rng.bool()).collect(),
        }
    }

    /// The polynomial at A = 1.1, summed over all states.
    fn state_sum(diagram: &Diagram) -> f64 {
        let (a, code) = (1.1f64, diagram.pd_code());
        let circles = diagram.components.iter().filter(|passages| passages.is_empty()).count();
        let states = (0..1u32 << code.len()).map(|state| {
            let mut loops = UnionFind::new(2 * code.len());
            for (i, &[p, q, r, s]) in code.iter().enumerate() {
                for [x, y] in if state >> i & 1 == 0 { [[p, q], [r, s]] } else { [[p, s], [q, r]] } {
                    loops.join(x - 1, y - 1);
                }
            }
            let loops = (loops.into_classes().1 + circles) as i32;
            a.powi(code.len() as i32 - 2 * state.count_ones() as i32) * (-a * a - 1.0 / (a * a)).powi(loops - 1)
        });
        states.sum::<f64>() * (-a.powi(3)).powi(-diagram.writhe() as i32)
    }

    #[test]
    fn the_sweep_agrees_with_the_state_sum_before_and_after_simplifying() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..500 {
            let diagram = random_diagram(&mut rng);
            let terms = jones(&diagram, Job::default()).unwrap();
            let value: f64 =
                terms.iter().map(|([t], n)| n.to_string().parse::<f64>().unwrap() * 1.1f64.powf(-4.0 * t)).sum();
            assert!((value - state_sum(&diagram)).abs() < 1e-7, "{diagram:?}");
            assert_eq!(jones(&diagram.simplified(), Job::default()).unwrap(), terms, "{diagram:?}");
        }
    }
}
