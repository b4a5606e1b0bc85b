//! Boards from nothing but their combinatorics. All their vertices lie at the origin until the embedder places them.

use rustc_hash::FxHashMap;
use surfboard_sdk::{
    Result, bad_input,
    board::{Board, Point},
    math::{Lists, UnionFind},
};

use super::{polyhedron, sewn};
use crate::recipe::Arguments;

/// The most points that a permutation may move, and the most elements that a regular map's group may have.
const MOST_POINTS: u32 = 1_000_000;
const MOST_ELEMENTS: usize = 1_000_000;
/// The most numbers that listing a group may store.
const MOST_ENTRIES: usize = 40_000_000;

/// The image of each point, from 0.
type Permutation = Vec<u32>;

/// All remaining arguments, in cycles on points from 1, as permutations of one degree.
fn permutations(arguments: &mut Arguments) -> Result<Vec<Permutation>> {
    let all = arguments.list(Arguments::groups::<u32>)?;
    let points = || all.iter().flatten().flatten().copied();
    if let Some(point) = points().find(|point| !(1..=MOST_POINTS).contains(point)) {
        return Err(bad_input!("there is no point {point}: permutations move the points from 1 to {MOST_POINTS}"));
    }
    let degree = points().max().unwrap_or(1);
    super::check_size([degree.into(), all.len() as u64])?;
    let permutation = |cycles: &Vec<Vec<u32>>| {
        let mut images = vec![None; degree as usize];
        for (&point, &image) in cycles.iter().flat_map(|cycle| cycle.iter().zip(cycle.iter().cycle().skip(1))) {
            if images[point as usize - 1].replace(image - 1).is_some() {
                return Err(bad_input!("{point} stands twice in one permutation"));
            }
        }
        Ok(images.into_iter().zip(0..).map(|(image, point)| image.unwrap_or(point)).collect())
    };
    all.iter().map(permutation).collect()
}

/// The faces are the cycles of `rot`, and `flip` pairs their sides; one that it fixes is on a rim. A dart that `rot`
/// fixes is a triangle with two sides on a rim.
fn from_darts(rot: &[u32], flip: &[u32]) -> Result<Board> {
    if flip.iter().zip(0..).any(|(&image, dart)| flip[image as usize] != dart) {
        return Err(bad_input!("the second permutation pairs the sides, so its cycles can have at most two points"));
    }
    let (mut side_of, mut faces) = (vec![None; rot.len()], Lists::<Option<usize>>::default());
    for first in 0..rot.len() {
        if side_of[first].is_none() {
            let cycle: Vec<usize> =
                std::iter::successors(Some(first), |&dart| Some(rot[dart] as usize).filter(|&next| next != first))
                    .collect();
            cycle.iter().enumerate().for_each(|(i, &dart)| side_of[dart] = Some(faces.items().len() + i));
            faces.push(
                cycle.iter().copied().map(Some).chain(std::iter::repeat_n(None, if cycle.len() == 1 { 2 } else { 0 })),
            );
        }
    }
    let twin = |side: usize| {
        faces.items()[side].filter(|&dart| flip[dart] as usize != dart).and_then(|dart| side_of[flip[dart] as usize])
    };
    sewn(&faces.map(|_| Point::ZERO), |side| twin(side).map(|twin| (twin, false)))
}

pub fn dessin(arguments: &mut Arguments) -> Result<Board> {
    let both = permutations(arguments)?;
    from_darts(&both[0], &both[1])
}

/// The darts are the elements of the group that `rot` and `flip` generate, or the right cosets of a subgroup of it.
pub fn regular(arguments: &mut Arguments) -> Result<Board> {
    let all = permutations(arguments)?;
    let (generators, subgroup) = all.split_at(2);
    let product =
        |first: &[u32], then: &[u32]| first.iter().map(|&point| then[point as usize]).collect::<Permutation>();
    let mut elements: Vec<std::rc::Rc<[u32]>> = vec![(0..all[0].len() as u32).collect()];
    let mut numbers = FxHashMap::from_iter([(elements[0].clone(), 0)]);
    let mut actions = [Vec::new(), Vec::new()];
    while let Some(element) = elements.get(actions[0].len()).cloned() {
        arguments.job.check()?;
        let limit = MOST_ELEMENTS.min(MOST_ENTRIES / element.len());
        if elements.len() > limit {
            return Err(bad_input!("the group has more than {limit} elements, which is the limit at this degree"));
        }
        for (action, generator) in actions.iter_mut().zip(generators) {
            action.push(*numbers.entry(product(&element, generator).into()).or_insert_with_key(|new| {
                elements.push(new.clone());
                elements.len() - 1
            }));
        }
    }

    let mut cosets = UnionFind::new(elements.len());
    for member in subgroup {
        for (number, element) in elements.iter().enumerate() {
            let image = numbers.get(&product(member, element)[..]);
            cosets.join(
                number,
                *image.ok_or_else(|| bad_input!("the further permutations must lie in the group of the first two"))?,
            );
        }
    }
    let (coset_of, count) = cosets.into_classes();
    let [rot, flip] = actions.map(|action| {
        let mut images = vec![0; count];
        action.iter().zip(&coset_of).for_each(|(&image, &coset)| images[coset as usize] = coset_of[image]);
        images
    });
    from_darts(&rot, &flip)
}

/// Each face is a list of its corners.
pub fn polygons(arguments: &mut Arguments) -> Result<Board> {
    let faces: Vec<Vec<u32>> = arguments.list(Arguments::groups)?.concat();
    let (highest, corners) = (faces.iter().flatten().max().copied().unwrap_or(0), faces.iter().map(Vec::len).sum());
    if highest as usize >= corners || faces.iter().any(|face| face.len() < 3) {
        return Err(bad_input!(
            "each face needs at least three corners, and the vertices are numbered from 0 without gaps"
        ));
    }
    polyhedron(vec![Point::ZERO; highest as usize + 1], faces)
}
