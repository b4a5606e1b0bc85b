use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};

/// Many short lists, stored end to end in one array.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lists<T> {
    /// List `i` is `items[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    /// The lists that `starts` cuts `items` into, if it rises from 0 to their number.
    pub fn from_parts(starts: Vec<u32>, items: Vec<T>) -> Option<Self> {
        let spans_items = starts.first() == Some(&0) && starts.last().map(|&end| end as usize) == Some(items.len());
        (spans_items && starts.is_sorted()).then_some(Self { starts, items })
    }

    /// Sorts `(list, item)` pairs into `count` lists, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self
    where
        T: Copy + Default,
    {
        let mut starts = vec![0u32; count + 1];
        pairs.clone().for_each(|(list, _)| starts[list + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut items = vec![T::default(); starts[count] as usize];
        let mut next = starts.clone();
        pairs.for_each(|(list, item)| {
            items[next[list] as usize] = item;
            next[list] += 1;
        });
        Self { starts, items }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|list| &self[list])
    }

    /// Where a list lies in [`Self::items`].
    pub fn range(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The items of all lists.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn list_mut(&mut self, list: usize) -> &mut [T] {
        let range = self.range(list);
        &mut self.items[range]
    }

    /// Lists of the same lengths, with each item mapped.
    pub fn map<U>(&self, map: impl FnMut(&T) -> U) -> Lists<U> {
        Lists { starts: self.starts.clone(), items: self.items.iter().map(map).collect() }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lists<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Parts<T> {
            starts: Vec<u32>,
            items: Vec<T>,
        }
        let Parts { starts, items } = Parts::deserialize(deserializer)?;
        Self::from_parts(starts, items)
            .ok_or_else(|| serde::de::Error::custom("the starts must rise from 0 to the number of items"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grouping_keeps_the_order_within_a_list() {
        let lists = Lists::grouped(3, [(2, 'a'), (0, 'b'), (2, 'c')].into_iter());
        assert_eq!(lists, [vec!['b'], vec![], vec!['a', 'c']].into_iter().collect());
    }

    #[test]
    fn starts_must_span_the_items() {
        assert!(Lists::from_parts(vec![0, 1, 2], vec![7, 8]).is_some());
        for starts in [vec![], vec![1, 2], vec![0, 3], vec![0, 3, 2]] {
            assert!(Lists::from_parts(starts, vec![7, 8]).is_none());
        }
    }
}
