//! The surfaces of shapes made of unit cubes.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use surfboard_sdk::{
    Result, bad_input,
    board::{Board, Point},
};

use super::{check_size, polyhedron};
use crate::recipe::Arguments;

type Cell = [i32; 3];

/// A square of the surface: the cube behind it, the axis that it faces along, and whether it faces the positive way.
type Square = (Cell, usize, bool);

fn surface(squares: impl Iterator<Item = Square>) -> Result<Board> {
    let (mut numbers, mut points) = (FxHashMap::default(), Vec::new());
    let corners = |(cube, axis, is_positive): Square| {
        let steps = if is_positive { [[0, 0], [1, 0], [1, 1], [0, 1]] } else { [[0, 0], [0, 1], [1, 1], [1, 0]] };
        steps.map(|[u, v]| {
            let mut corner = cube;
            [i32::from(is_positive), u, v].into_iter().enumerate().for_each(|(i, step)| corner[(axis + i) % 3] += step);
            *numbers.entry(corner).or_insert_with(|| {
                points.push(Point::from(corner.map(f64::from)));
                points.len() as u32 - 1
            })
        })
    };
    let faces: Vec<[u32; 4]> = squares.map(corners).collect();
    polyhedron(points, faces)
}

fn directions() -> impl Iterator<Item = (usize, bool)> {
    (0..3).flat_map(|axis| [(axis, false), (axis, true)])
}

/// The squares between the listed cubes and the cells that `is_solid` rejects.
fn exposed(cubes: impl Iterator<Item = Cell>, is_solid: impl Fn(Cell) -> bool) -> impl Iterator<Item = Square> {
    let squares = cubes.flat_map(|cube| directions().map(move |(axis, is_positive)| (cube, axis, is_positive)));
    squares.filter(move |&(mut cube, axis, is_positive)| {
        cube[axis] += if is_positive { 1 } else { -1 };
        !is_solid(cube)
    })
}

pub fn block(size: [u32; 3]) -> Result<Board> {
    let [a, b, c] = size.map(u64::from);
    check_size([8, a * b + b * c + c * a])?;
    let size = size.map(|length| length as i32);
    surface(directions().flat_map(|(axis, is_positive)| {
        let (u_axis, v_axis) = ((axis + 1) % 3, (axis + 2) % 3);
        (0..size[v_axis]).flat_map(move |v| (0..size[u_axis]).map(move |u| (u, v))).map(move |(u, v)| {
            let mut cube = [if is_positive { size[axis] - 1 } else { 0 }; 3];
            (cube[u_axis], cube[v_axis]) = (u, v);
            (cube, axis, is_positive)
        })
    }))
}

pub fn pretzel(genus: u32) -> Result<Board> {
    check_size([4, 18 * u64::from(genus) + 14])?;
    let length = 2 * genus as i32 + 1;
    let is_solid = |[x, y, z]: Cell| (0..length).contains(&x) && (0..3).contains(&y) && z == 0 && (x % 2, y) != (1, 1);
    let cubes = (0..length).flat_map(|x| (0..3).map(move |y| [x, y, 0])).filter(|&cube| is_solid(cube));
    surface(exposed(cubes, is_solid))
}

/// Each argument is the place of one cube.
pub fn listed(arguments: &mut Arguments) -> Result<Board> {
    let cube = |place: Vec<i16>| <[i16; 3]>::try_from(place).map(|place| place.map(i32::from));
    let cubes =
        arguments.list(Arguments::groups)?.concat().into_iter().map(cube).collect::<Result<BTreeSet<Cell>, _>>();
    let cubes = cubes.map_err(|_| bad_input!("each cube is three whole numbers, as in (0,1,0)"))?;
    surface(exposed(cubes.iter().copied(), |cell| cubes.contains(&cell)))
        .map_err(|_| bad_input!("two cubes touch only along an edge or at a corner; add a cube between them"))
}
