//! The table of recipe words. Help, the palette and recipes all read it.

use surfboard_sdk::{
    Result,
    board::{Board, Needs},
};

use super::Arguments;
use crate::{
    document::Edit,
    generators::{graphs, grids, polycubes, solids},
    operators::{holes, refine, whole},
};

pub struct Word {
    pub name: &'static str,
    /// The names of its arguments, parted by commas. The last may end in "…", for a list of any length.
    signature: &'static str,
    pub about: &'static str,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub enum Action {
    Generate(fn(&mut Arguments) -> Result<Board>),
    Operate(Needs, fn(&Board, &mut Arguments) -> Result<Edit>),
}

impl Word {
    /// How it is written: `torus(m,n)`.
    pub fn usage(&self) -> String {
        if self.signature.is_empty() { self.name.into() } else { format!("{}({})", self.name, self.signature) }
    }

    /// The names of the arguments that it must have, and that of its closing list.
    pub fn slots(&self) -> (Vec<&'static str>, Option<&'static str>) {
        let mut fixed: Vec<_> = self.signature.split_terminator(',').collect();
        let list = fixed.pop_if(|name| name.ends_with('…'));
        (fixed, list.map(|name| name.trim_end_matches('…')))
    }
}

const fn generator(
    name: &'static str,
    signature: &'static str,
    about: &'static str,
    generate: fn(&mut Arguments) -> Result<Board>,
) -> Word {
    Word { name, signature, about, action: Action::Generate(generate) }
}

const fn operator(
    name: &'static str,
    signature: &'static str,
    about: &'static str,
    needs: Needs,
    operate: fn(&Board, &mut Arguments) -> Result<Edit>,
) -> Word {
    Word { name, signature, about, action: Action::Operate(needs, operate) }
}

const SURFACE: Needs = Needs::SURFACE;

#[rustfmt::skip]
pub static WORDS: &[Word] = &[
    generator("tetrahedron", "", "Four triangles", |_| solids::pyramid(3)),
    generator("cube", "", "Six squares", |_| solids::prism(4)),
    generator("octahedron", "", "Eight triangles", |_| solids::bipyramid(4)),
    generator("dodecahedron", "", "Twelve pentagons", |_| Ok(solids::icosahedron()?.dual()?)),
    generator("icosahedron", "", "Twenty triangles", |_| solids::icosahedron()),
    generator("prism", "n", "Two n-gons joined by squares", |a| solids::prism(a.count(3)?)),
    generator("antiprism", "n", "Two n-gons joined by triangles", |a| solids::antiprism(a.count(3)?)),
    generator("pyramid", "n", "A pyramid over an n-gon", |a| solids::pyramid(a.count(3)?)),
    generator("bipyramid", "n", "Two pyramids, base to base", |a| solids::bipyramid(a.count(3)?)),
    generator("box", "a,b,c", "The surface of a block of cubes", |a| polycubes::block([a.count(1)?, a.count(1)?, a.count(1)?])),
    generator("pretzel", "g", "A slab of cubes with g tunnels", |a| polycubes::pretzel(a.count(1)?)),
    generator("grid", "m,n", "m columns and n rows of squares", |a| grids::flat(a.count(1)?, a.count(1)?)),
    generator("cylinder", "m,n", "The grid with its left and right glued", |a| grids::cylinder(a.count(1)?, a.count(1)?)),
    generator("moebius", "m,n", "The grid with its left and right glued after a half twist", |a| grids::moebius(a.count(1)?, a.count(1)?)),
    generator("torus", "m,n", "The cylinder with its top and bottom glued", |a| grids::torus(a.count(1)?, a.count(1)?)),
    generator("klein-bottle", "m,n", "The Möbius band with its top and bottom glued", |a| grids::klein_bottle(a.count(1)?, a.count(1)?)),
    generator("complete", "n", "The plain graph that joins all of n vertices", |a| graphs::complete(a.count(1)?)),
    generator("petersen", "", "The Petersen graph", |_| graphs::petersen()),

    operator("kis", "f…", "Stellate: raise a pyramid on the listed faces, or on all", SURFACE, refine::kis),
    operator("ortho", "", "Cut each k-gon into k quadrilaterals", SURFACE, |board, _| refine::ortho(board)),
    operator("holes", "f,f…", "Cut holes: drop the listed faces", SURFACE, holes::cut),
    operator("fill", "", "Close each hole with one face", SURFACE, |board, _| holes::fill(board)),
    operator("dual", "", "Exchange faces and vertices, after filling any holes", SURFACE, |board, _| whole::dual(board)),
    operator("round", "", "Push the vertices out onto a sphere", Needs::GRAPH, |board, _| whole::round(board)),
];
