//! Which strand is on top at each crossing.

use surfboard_sdk::{math::UnionFind, prelude::*};

use super::Link;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Over {
    /// Each curve passes over and under in turn; the first passage of each connected piece is over.
    Alternating,
    /// The earlier passage is over.
    Descending,
    /// For each crossing, whether it is first passed over.
    Letters(Vec<bool>),
}

impl Over {
    pub fn parse(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "alternating" => Ok(Self::Alternating),
            "descending" => Ok(Self::Descending),
            letters if letters.chars().all(|letter| "ou".contains(letter)) => {
                Ok(Self::Letters(letters.chars().map(|letter| letter == 'o').collect()))
            }
            _ => Err(bad_input!("over={text}: it must be alternating, descending, or letters O and U")),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Alternating => "alternating".into(),
            Self::Descending => "descending".into(),
            Self::Letters(letters) => letters.iter().map(|&is_over| if is_over { 'O' } else { 'U' }).collect(),
        }
    }
}

impl Link {
    pub fn over(&self) -> &Over {
        &self.over
    }

    /// Changes nothing if it fails.
    pub fn set_over(&mut self, over: Over) -> Result<()> {
        let count = self.crossing_count();
        self.first_is_over = match &over {
            Over::Alternating => self.alternation().ok_or_else(|| bad_input!("no choice of crossings alternates"))?,
            Over::Descending => vec![true; count],
            Over::Letters(letters) if letters.len() == count => letters.clone(),
            Over::Letters(letters) => return Err(bad_input!("over: {} letters for {count} crossings", letters.len())),
        };
        self.over = over;
        Ok(())
    }

    /// Switches the crossings that `is_chosen` accepts.
    pub fn switch(&mut self, is_chosen: impl Fn(usize) -> bool) {
        self.first_is_over.iter_mut().enumerate().for_each(|(crossing, is_over)| *is_over ^= is_chosen(crossing));
        self.over = Over::Letters(self.first_is_over.clone());
    }

    fn alternation(&self) -> Option<Vec<bool>> {
        // Member 2c is the first passage of crossing c, and 2c + 1 the second. Passages in one class are on one level.
        let mut levels = UnionFind::new(2 * self.crossing_count());
        for visits in &self.visits {
            let passages = visits.iter().map(|visit| 2 * visit.crossing + usize::from(!visit.is_first));
            for (a, b) in passages.clone().zip(passages.cycle().skip(1)) {
                levels.join(a, b ^ 1);
                levels.join(a ^ 1, b);
            }
        }
        let classes =
            (0..self.crossing_count()).map(|crossing| (levels.find(2 * crossing), levels.find(2 * crossing + 1)));
        classes.map(|(first, second)| (first != second).then_some(first < second)).collect()
    }
}
