//! The table of recipe words. Help, the palette and recipes all read it.

use surfboard_sdk::{
    Result,
    board::{Board, Needs},
};

use super::Arguments;
use crate::{
    document::Edit,
    generators::{graphs, grids, maps, polycubes, solids, substitution, surfaces, tilings},
    operators::{
        conway::{self, polished},
        faces, holes, joins, refine, sheets, twists, whole,
    },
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
    pub fn named(name: &str) -> Option<&'static Self> {
        WORDS.iter().find(|word| word.name == name)
    }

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
const GRAPH: Needs = Needs::GRAPH;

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
    generator("trapezohedron", "n", "The dual of the antiprism: 2n kites", |a| solids::trapezohedron(a.count(3)?)),
    generator("zonohedron", "n", "The n(n − 1) rhombs on n vectors round a cone", |a| solids::zonohedron(a.count(3)?)),
    generator("box", "a,b,c", "The surface of a block of cubes", |a| polycubes::block([a.count(1)?, a.count(1)?, a.count(1)?])),
    generator("polycube", "cube,cube…", "The surface of the listed cubes, each written (x,y,z)", polycubes::listed),
    generator("pretzel", "g", "A slab of cubes with g tunnels", |a| polycubes::pretzel(a.count(1)?)),
    generator("surface", "g", "A closed surface of genus g", |a| surfaces::orientable(a.count(0)?)),
    generator("crosscaps", "k", "A sphere with k crosscaps", |a| surfaces::non_orientable(a.count(1)?)),
    generator("rosette", "n,r", "Genus n·r + 1 with n-fold symmetry: r rings of n tunnels round one more", |a| surfaces::rosette(a.count(1)?, a.count(0)?)),
    generator("costa", "n", "Costa's minimal surface, on a grid of 2n × 2n", |a| surfaces::costa(a.count(6)?)),
    generator("grid", "m,n", "m columns and n rows of squares", |a| grids::flat(a.count(1)?, a.count(1)?)),
    generator("cylinder", "m,n", "The grid with its left and right glued", |a| grids::cylinder(a.count(1)?, a.count(1)?)),
    generator("moebius", "m,n", "The grid with its left and right glued after a half twist", |a| grids::moebius(a.count(1)?, a.count(1)?)),
    generator("torus", "m,n", "The cylinder with its top and bottom glued", |a| grids::torus(a.count(1)?, a.count(1)?)),
    generator("klein-bottle", "m,n", "The Möbius band with its top and bottom glued", |a| grids::klein_bottle(a.count(1)?, a.count(1)?)),
    generator("tri-torus", "m,n", "A torus of 2mn triangles", |a| tilings::on_torus("triangular", a.count(1)?, a.count(1)?)),
    generator("hex-torus", "m,n", "A torus of mn hexagons", |a| tilings::on_torus("hexagonal", a.count(1)?, a.count(1)?)),
    generator("hex-rhombus", "n", "The board for Hex", |a| tilings::hex_rhombus(a.count(1)?)),
    generator("tiling", "name,m,n", "m × n cells of a plane tiling, such as cairo", |a| tilings::patch(a.text(), a.count(1)?, a.count(1)?)),
    generator("tiling-torus", "name,m,n", "The same cells on a torus", |a| tilings::on_torus(a.text(), a.count(1)?, a.count(1)?)),
    generator("penrose", "n,k", "Penrose's rhombs: k substitutions of a star with n sectors", |a| substitution::penrose(a.count(3)?, a.count(0)?)),
    generator("cartwheel", "k", "Penrose's rhombs: k substitutions of the cartwheel", |a| substitution::cartwheel(a.count(0)?)),
    generator("ammann-beenker", "n,k", "Squares and rhombs: k substitutions of a star with n sectors", |a| substitution::ammann_beenker(a.count(3)?, a.count(0)?)),
    generator("regular-map", "rot,flip,h…", "The map on the group of two permutations, or on its cosets by further ones", maps::regular),
    generator("dessin", "rot,flip", "The map whose darts are the points of two permutations", maps::dessin),
    generator("polygons", "face,face…", "The listed faces, each written by its corners, as (0,1,2)", maps::polygons),
    generator("complete", "n", "The plain graph that joins all of n vertices", |a| graphs::complete(a.count(1)?)),
    generator("bipartite", "m,n", "The plain graph that joins each of m vertices to each of n", |a| graphs::bipartite(a.count(1)?, a.count(1)?)),
    generator("cycle", "n", "A plain cycle of n vertices", |a| graphs::cycle(a.count(1)?)),
    generator("path", "n", "A plain path of n vertices", |a| graphs::path(a.count(1)?)),
    generator("hypercube", "d", "The plain graph of the d-dimensional cube", |a| graphs::hypercube(a.count(0)?)),
    generator("petersen", "", "The Petersen graph", |_| graphs::petersen()),

    operator("kis", "f…", "Stellate: raise a pyramid on the listed faces, or on all", SURFACE, refine::kis),
    operator("reticulate", "n", "Cut each triangle or quadrilateral into n² of its kind", SURFACE, |b, a| refine::reticulate(b, a.count(1)?)),
    operator("ortho", "", "Cut each k-gon into k quadrilaterals", SURFACE, |b, _| refine::spokes(b, 2)),
    operator("barycentric", "", "Cut each k-gon into 2k triangles", SURFACE, |b, _| refine::fans(b, 2)),
    operator("triangulate", "", "Cut each face into triangles from its first corner", SURFACE, |b, _| refine::triangulate(b)),
    operator("gyro", "", "Cut each k-gon into k pentagons", SURFACE.orientable(), |b, _| polished(b, refine::spokes(b, 3))),
    operator("dual", "", "A face for each inner vertex", SURFACE, |b, _| polished(b, conway::dual(b))),
    operator("ambo", "", "Cut the corners off through the edges' midpoints", SURFACE, |b, _| polished(b, conway::ambo(b))),
    operator("truncate", "", "Cut the corners off", SURFACE, |b, _| polished(b, conway::truncate(b))),
    operator("join", "", "A quadrilateral for each edge", SURFACE, |b, _| polished(b, conway::join(b))),
    operator("snub", "", "Turn the faces apart, with triangles between", SURFACE.orientable().closed(), |b, _| polished(b, conway::snub(b))),
    operator("chamfer", "", "A hexagon for each edge", SURFACE, |b, _| polished(b, conway::chamfer(b))),
    operator("holes", "f,f…", "Cut holes: drop the listed faces", SURFACE, |b, a| holes::without(b, &a.faces(b)?)),
    operator("fill", "", "Close each hole with one face", SURFACE, |b, _| holes::fill(b)),
    operator("twist", "s,f,f…", "Turn the disc of the listed faces s edges anticlockwise", SURFACE, |b, a| twists::twist(b, a.integer()?, &a.faces(b)?, a.job)),
    operator("flip", "e", "Turn an edge one step within its two faces", SURFACE, |b, a| twists::flip(b, a.edge(b)?, a.job)),
    operator("glue", "f,board,g", "Glue another board's face g to face f", SURFACE, |b, a| {
        let (face, other) = (a.face(b)?, a.surface()?);
        joins::glue(b, face, &other, a.face(&other)?)
    }),
    operator("sum", "board", "The connected sum with another board", SURFACE, |b, a| joins::sum(b, &a.surface()?)),
    operator("handle", "f,g", "Join two faces by a tube", SURFACE, |b, a| joins::handle(b, a.face(b)?, a.face(b)?)),
    operator("crosscap", "f,f…", "Put a crosscap in each listed face", SURFACE, |b, a| joins::crosscaps(b, &a.faces(b)?)),
    operator("chain", "f,f…", "Add mirror images of a solid, each on the next listed face of the last", SURFACE, |b, a| joins::chain(b, &a.list(|a| a.face(b))?)),
    operator("double", "", "Two copies, glued along their rims", SURFACE, |b, _| sheets::double(b)),
    operator("thicken", "", "Two copies, with walls between their rims", SURFACE, |b, _| sheets::thicken(b)),
    operator("unfold", "", "Cut the board open and lay it flat", SURFACE.connected(), |b, _| sheets::unfold(b)),
    operator("cover", "", "The orientation double cover", SURFACE, |b, _| whole::cover(b)),
    operator("mirror", "", "The mirror image", GRAPH, |b, _| whole::mirror(b)),
    operator("level", "", "Turn the board so that it lies as flat as it can", GRAPH, |b, _| whole::level(b)),
    operator("round", "", "Push the vertices out onto a sphere", GRAPH, |b, _| whole::round(b)),
    operator("canonical", "", "Make a convex polyhedron whose edges all touch one sphere", SURFACE.closed(), |b, _| conway::canonical(b)),
    operator("settle", "", "Run the spring embedder", GRAPH, |b, a| whole::settle(b, a.job)),
    operator("skeleton", "", "The plain graph, without the faces", GRAPH, |b, _| whole::skeleton(b)),
    operator("line-graph", "", "The plain graph whose vertices are the edges", GRAPH, |b, _| whole::line_graph(b)),
    operator("planar", "", "Give a graph the faces of a drawing on the sphere", GRAPH, |b, _| faces::planar(b)),
    operator("faces", "k,k…", "Make a face of every cycle of the listed lengths", GRAPH, |b, a| faces::cycles(b, &a.list(|a| a.count(3))?, a.job)),
    operator("embed", "", "Give a graph the faces of a surface of low genus", GRAPH, |b, a| faces::embed(b, a.job)),
];

/// The names of the generators, or of the operators.
pub(super) fn names(generators: bool) -> impl Iterator<Item = &'static str> {
    WORDS.iter().filter(move |word| matches!(word.action, Action::Generate(_)) == generators).map(|word| word.name)
}
