//! Figures against rays cast into the scene that they show.

use glam::{Vec2, Vec3Swizzles};
use surfboard_figure::{Camera, Scene, Stage, draw};
use surfboard_formats::open;
use surfboard_modelling::catalogue;
use surfboard_sdk::{
    Job, Mark,
    board::{Element, Face},
    marks::Color,
};

#[test]
fn each_pixel_shows_the_face_that_a_ray_meets_first() {
    for name in ["ring", "band", "pretzel(2)", "torus(3,4) | kis", "cube | holes(1,2)", "torus(2,2)"] {
        let mut document = open(name, 0, Job::default()).unwrap().document;
        // Shading keeps these apart: each lights one channel.
        let channel = |face: Face| face.index() % 3;
        for face in document.draft().faces() {
            document
                .paint
                .set(Element::Face(face), Color::Rgb([0, 1, 2].map(|i| if i == channel(face) { 255 } else { 0 })));
        }
        document.figure.size = 300;
        let bitmap = draw(&document, &[], Job::default()).unwrap().bitmap(1.0).unwrap();

        let (scene, camera) = (Scene::new(&Stage::of(&document, &[]), None), Camera::of(&document));
        let seen = || scene.faces().triangles.as_flattened().iter().map(|&corner| camera.project(corner).xy());
        let (low, high) = (seen().reduce(Vec2::min).unwrap(), seen().reduce(Vec2::max).unwrap());
        let (margin, [width, _]) = (0.03 * (high - low).max_element(), bitmap.size());
        let pixel_size = ((high - low).max_element() + 2.0 * margin) / 300.0;
        let (mut right, mut wrong) = (0, 0);
        for (index, pixel) in
            bitmap.bytes().chunks(4).enumerate().filter(|(_, pixel)| pixel.iter().filter(|&&x| x == 0).count() == 2)
        {
            let offset = Vec2::new((index % width) as f32 + 0.5, -((index / width) as f32) - 0.5) * pixel_size;
            let hit = scene.cast(camera.ray(Vec2::new(low.x - margin, high.y + margin) + offset));
            *if hit.is_some_and(|(face, _)| pixel[channel(face)] > 0) { &mut right } else { &mut wrong } += 1;
        }
        assert!(right > 20_000 && wrong * 1000 < right, "{name}: {wrong} of {right} pixels are wrong");
    }
}

#[test]
fn every_catalogue_board_is_drawn_and_marks_off_the_board_are_ignored() {
    for entry in catalogue::entries() {
        let mut document = entry.build(Job::default()).unwrap();
        document.figure.size = 60;
        let far = Face(u32::MAX);
        let strays = [Mark::stone(far, 0), Mark::label(far, "x"), Mark::fill([Element::Face(far)], Color::Accent)];
        let [plain, marked] = [&[][..], &strays].map(|marks| draw(&document, marks, Job::default()).unwrap().svg());
        assert!(plain.contains("<path") && plain == marked, "{}", entry.name);
    }
}

#[test]
fn a_long_label_widens_the_page() {
    let mut document = open("complete(1)", 0, Job::default()).unwrap().document;
    document.labels = std::sync::Arc::new([(Element::Vertex(Default::default()), "WWWWWWWWWW".into())].into());
    let bitmap = draw(&document, &[], Job::default()).unwrap().bitmap(1.0).unwrap();
    let is_inked = |x: usize| bitmap.bytes().chunks(4).skip(x).step_by(bitmap.size()[0]).any(|pixel| pixel[0] < 128);
    assert!(!is_inked(2) && !is_inked(597) && (20..100).any(is_inked));
}
