//! Reidemeister moves I and II, wherever they remove crossings.

use super::{Diagram, Passage};

/// Passage 2c is under crossing c, and 2c + 1 over it.
fn number(passage: &Passage) -> usize {
    2 * passage.crossing + usize::from(passage.is_over)
}

impl Diagram {
    #[must_use]
    pub fn simplified(&self) -> Self {
        let count = 2 * self.crossing_count();
        let (mut next, mut previous) = (vec![0; count], vec![0; count]);
        for passages in &self.components {
            for (a, b) in passages.iter().zip(passages.iter().cycle().skip(1)) {
                (next[number(a)], previous[number(b)]) = (number(b), number(a));
            }
        }

        let mut is_kept = vec![true; self.crossing_count()];
        // The passages whose arc to the next one may bound a kink or a bigon.
        let mut unchecked: Vec<usize> = (0..count).collect();
        while let Some(a) = unchecked.pop() {
            let b = next[a];
            let is_kink = b == a ^ 1;
            let is_bigon = a % 2 == b % 2
                && self.is_positive[a / 2] != self.is_positive[b / 2]
                && (next[a ^ 1] == b ^ 1 || next[b ^ 1] == a ^ 1);
            if !is_kept[a / 2] || !(is_kink || is_bigon) {
                continue;
            }
            for passage in [a, b, a ^ 1, b ^ 1].into_iter().take(if is_kink { 2 } else { 4 }) {
                let (before, after) = (previous[passage], next[passage]);
                (next[before], previous[after]) = (after, before);
                is_kept[passage / 2] = false;
                unchecked.push(before);
            }
        }

        let kept: Vec<usize> = (0..self.crossing_count()).filter(|&crossing| is_kept[crossing]).collect();
        let renumber =
            |passage: &Passage| Some(Passage { crossing: kept.binary_search(&passage.crossing).ok()?, ..*passage });
        Self {
            components: self.components.iter().map(|passages| passages.iter().filter_map(renumber).collect()).collect(),
            is_positive: kept.iter().map(|&crossing| self.is_positive[crossing]).collect(),
        }
    }
}
