//! Counting sequences of moves, a level at a time, with equal positions merged.

use rustc_hash::FxHashMap;

use super::{Rules, Turn, position_key};
use crate::{
    Job, Report, Result, bad_input,
    report::{Fact, integer},
};

crate::parameters! {
    pub struct Settings {
        /// The number of moves.
        depth: u32 = 3, 0..=1000;
    }
}

pub fn run<R: Rules>(rules: &R, start: &R::Position, settings: &Settings, job: Job) -> Result<Report> {
    let add = |sum: &mut u128, ways: u128| {
        *sum = sum.checked_add(ways).ok_or_else(|| bad_input!("the count passes 2¹²⁸; choose a smaller depth"))?;
        Result::<()>::Ok(())
    };
    let is_live = |position: &R::Position| matches!(rules.turn(position), Turn::Of(_));
    let (mut nodes, mut ended) = (1, u128::from(!is_live(start)));
    // Each unfinished position at the present depth, and the number of ways to reach it.
    let mut level = if is_live(start) { vec![(start.clone(), 1)] } else { Vec::new() };
    let mut moves = Vec::new();
    for depth in 1..=settings.depth {
        job.progress(f64::from(depth - 1) / f64::from(settings.depth), &format!("Move {depth}"));
        let mut next = FxHashMap::default();
        nodes = 0;
        for (position, ways) in level {
            job.check()?;
            moves.clear();
            rules.moves(&position, &mut moves);
            for &chosen in &moves {
                let mut child = position.clone();
                rules.play(&mut child, chosen);
                add(&mut nodes, ways)?;
                if !is_live(&child) {
                    add(&mut ended, ways)?;
                } else if depth < settings.depth {
                    add(&mut next.entry(position_key(&child)).or_insert((child, 0)).1, ways)?;
                }
            }
        }
        level = next.into_values().collect();
    }
    Ok(Report::new().with(Fact::new("nodes", "Sequences of that length", integer(nodes))).with(Fact::new(
        "ended",
        "Finished games",
        integer(ended),
    )))
}

#[cfg(test)]
mod tests {
    use super::{super::nim::Nim, *};

    fn naive(beans: u64, depth: u32) -> [u64; 2] {
        let children = (1..=beans.min(3)).filter(|_| depth > 0).map(|taken| naive(beans - taken, depth - 1));
        children.fold([u64::from(depth == 0), u64::from(beans == 0)], |a, b| [a[0] + b[0], a[1] + b[1]])
    }

    #[test]
    fn merging_positions_changes_no_count() {
        for (beans, depth) in (0..12).flat_map(|beans| (0..9).map(move |depth| (beans, depth))) {
            let report = run(&Nim, &(beans, 0), &Settings { depth }, Job::default()).unwrap();
            assert_eq!(["nodes", "ended"].map(|key| report.value(key).unwrap().as_u64().unwrap()), naive(beans, depth));
        }
    }
}
