//! Rendering with three-d. The scene is drawn offscreen when it, the camera or the size changes; every other frame
//! copies that picture. A layer is uploaded once.

use std::sync::{Arc, Mutex};

use eframe::{egui_glow::CallbackFn, glow};
use egui::{Color32, PaintCallback, PaintCallbackInfo, Rect, epaint::ViewportInPixels};
use surfboard_figure::{Camera, Layer, Scene, Surface, light};
use surfboard_modelling::palette::Palette;
use three_d::{
    ClearState, ColorTexture, Context, CopyEffect, CoreError, Mat3, Mat4, Program, RenderStates, RenderTarget,
    RenderTargetMultisample, ScissorBox, Texture2D, Vec3, VertexBuffer, Viewport,
};

/// Every desktop GL offers this many.
const SAMPLES: u32 = 4;
/// In points.
const EDGE_WIDTH: f32 = 1.1;

pub struct Gpu {
    context: Context,
    program: Program,
    /// The faces and the marks.
    meshes: [Option<Mesh>; 2],
    target: Option<RenderTargetMultisample<[u8; 4], f32>>,
    picture: Option<(View, Texture2D)>,
}

/// All that the picture depends on, besides the layers.
#[derive(Clone, Copy, PartialEq)]
struct View {
    camera: Camera,
    size: [u32; 2],
    pixels_per_point: f32,
    backdrop: Color32,
}

struct Mesh {
    layer: Arc<Layer>,
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    surfaces: VertexBuffer<[u8; 4]>,
}

impl Mesh {
    fn new(context: &Context, layer: Arc<Layer>) -> Self {
        let vectors = |triples: &[[glam::Vec3; 3]]| {
            VertexBuffer::new_with_data(
                context,
                &triples.as_flattened().iter().map(glam::Vec3::to_array).collect::<Vec<_>>(),
            )
        };
        let surfaces: Vec<_> =
            layer.surfaces.iter().flat_map(|&Surface { color: [r, g, b], flags }| [[r, g, b, flags]; 3]).collect();
        Self {
            positions: vectors(&layer.triangles),
            normals: vectors(&layer.normals),
            surfaces: VertexBuffer::new_with_data(context, &surfaces),
            layer,
        }
    }
}

pub fn callback(
    gpu: Arc<Mutex<Gpu>>,
    scene: Arc<Scene>,
    camera: Camera,
    backdrop: Color32,
    rect: Rect,
) -> PaintCallback {
    let paint = move |info: PaintCallbackInfo, _: &_| {
        gpu.lock().expect("only the window's thread paints").paint(&info, &scene, camera, backdrop);
    };
    PaintCallback { rect, callback: Arc::new(CallbackFn::new(paint)) }
}

impl Gpu {
    pub fn new(gl: Arc<glow::Context>) -> Self {
        let context = Context::from_gl_context(gl).expect("eframe has made a working context");
        let flags = [
            ("EDGE", Surface::EDGE),
            ("RIM", Surface::RIM),
            ("TWO_SIDED", Surface::TWO_SIDED),
            ("GLOSSY", Surface::GLOSSY),
        ];
        let flags: String = flags.map(|(name, bit)| format!("const uint {name} = {bit}u;\n")).concat();
        let program = Program::from_source(&context, include_str!("board.vert"), &(flags + include_str!("board.frag")));
        Self {
            program: program.expect("the shaders are valid"),
            context,
            meshes: [None, None],
            target: None,
            picture: None,
        }
    }

    fn paint(&mut self, info: &PaintCallbackInfo, scene: &Scene, camera: Camera, backdrop: Color32) {
        let in_pixels = |box_: ViewportInPixels| Viewport {
            x: box_.left_px,
            y: box_.from_bottom_px,
            width: box_.width_px as u32,
            height: box_.height_px as u32,
        };
        let viewport = in_pixels(info.viewport_in_pixels());
        let scissor = ScissorBox::from(in_pixels(info.clip_rect_in_pixels())).intersection(viewport);
        // three-d takes an empty box to mean no scissor.
        if scissor.width == 0 || scissor.height == 0 {
            return;
        }
        for (mesh, layer) in self.meshes.iter_mut().zip([scene.faces(), &scene.marks]) {
            if !mesh.as_ref().is_some_and(|mesh| Arc::ptr_eq(&mesh.layer, layer)) {
                (*mesh, self.picture) = (Some(Mesh::new(&self.context, layer.clone())), None);
            }
        }
        let view =
            View { camera, size: [viewport.width, viewport.height], pixels_per_point: info.pixels_per_point, backdrop };
        let picture = self
            .picture
            .take()
            .filter(|(drawn, _)| *drawn == view)
            .map_or_else(|| self.render(view), |(_, picture)| picture);

        let [width, height] = info.screen_size_px;
        let (viewer, source) = (three_d::Camera::new_2d(viewport), Some(ColorTexture::Single(&picture)));
        RenderTarget::screen(&self.context, width, height).apply_screen_effect_partially(
            scissor,
            &CopyEffect::default(),
            viewer,
            &[],
            source,
            None,
        );
        self.picture = Some((view, picture));
    }

    fn render(&mut self, View { camera, size: [width, height], pixels_per_point, backdrop }: View) -> Texture2D {
        self.target.take_if(|target| [target.width(), target.height()] != [width, height]);
        let target =
            self.target.get_or_insert_with(|| RenderTargetMultisample::new(&self.context, width, height, SAMPLES));
        let ([r, g, b, a], program) = (backdrop.to_normalized_gamma_f32(), &self.program);
        let draw = || {
            let color = |rgb: [u8; 3]| Vec3::from(rgb.map(|channel| f32::from(channel) / 255.0));
            program.use_uniform(
                "projection",
                Mat4::from(camera.matrix(glam::Vec2::new(width as f32, height as f32)).to_cols_array_2d()),
            );
            program.use_uniform("turn", Mat3::from(glam::Mat3::from_quat(camera.turn).to_cols_array_2d()));
            program.use_uniform("lamp", Vec3::from(light::LAMP.to_array()));
            program.use_uniform("matt", three_d::Vec2::from(light::MATT));
            program.use_uniform("glossy", three_d::Vec2::from(light::GLOSSY));
            program.use_uniform("back", color(Palette::standard().back).extend(light::BACK_SHARE));
            program.use_uniform("ink", color(Palette::standard().ink));
            program.use_uniform("half_edge", EDGE_WIDTH * pixels_per_point / 2.0);
            for mesh in self.meshes.iter().flatten().filter(|mesh| mesh.positions.count() > 0) {
                program.use_vertex_attribute("position", &mesh.positions);
                program.use_vertex_attribute("normal", &mesh.normals);
                program.use_vertex_attribute("surface", &mesh.surfaces);
                program.draw_arrays(
                    RenderStates::default(),
                    Viewport::new_at_origo(width, height),
                    3 * mesh.layer.triangles.len() as u32,
                );
            }
            Ok::<_, CoreError>(())
        };
        target
            .clear(ClearState::color_and_depth(r, g, b, a, 1.0))
            .write(draw)
            .expect("drawing gives no errors")
            .resolve_color()
    }
}
