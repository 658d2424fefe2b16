//! `footpace map`: a level's floor plan, and where a step is heard.

mod plan;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use footpace::level::{Level, Way};
use footpace::{Frame, Rules, Walker, World};
use plan::Plan;

use crate::hearing::Point;
use crate::input::{ObjUnits, Site, WorldArg, from_metric};
use crate::output::{self, OutputFile};

const EAR_M: f32 = 1.6;
/// The map goes this many hearing radii from the step, at most.
const RADII_SHOWN: f32 = 8.0;
/// A square of this many pixels a side shares one answer.
const PIXELS_PER_EAR: usize = 2;
/// The colour changes every so many decibels.
const BAND_DB: f32 = 3.0;

type Colour = [u8; 3];
const NOTHING: Colour = [255, 255, 255];
const UNHEARD: [Colour; 2] = [[226, 229, 233], [214, 218, 223]];
const WALL: Colour = [30, 34, 40];
const MARK: Colour = [20, 80, 200];
const THROUGH_A_WALL: Colour = [186, 160, 220];
/// From the faintest on.
const HEARD: [Colour; 7] = [
    [255, 237, 160],
    [254, 217, 118],
    [254, 190, 90],
    [253, 156, 66],
    [250, 118, 52],
    [236, 78, 42],
    [208, 40, 36],
];

#[derive(clap::Args)]
pub struct Args {
    /// An .obj, .gltf or .glb file, or house for the built-in one
    #[arg(value_name = "FILE")]
    level: PathBuf,
    /// Where the step falls
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    at: Point,
    /// How far it is heard in the open [default: as a run on concrete under the default rules]
    #[arg(long, value_name = "METRES", value_parser = radius_m)]
    radius: Option<f32>,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png", default_value = "map.png")]
    output: PathBuf,
    #[command(flatten)]
    world: WorldArg,
}

fn radius_m(text: &str) -> Result<f32, &'static str> {
    let radius_m = text.trim().parse().ok().filter(|metres| (0.1..=1000.0).contains(metres));
    radius_m.ok_or("expected 0.1 to 1000 metres")
}

fn running_radius_m() -> Option<f32> {
    let run = Frame::new(0.0).velocity([5.0, 0.0, 0.0]);
    Some(
        Walker::new(World::METRIC)
            .advance(&Rules::default(), &run)
            .events()
            .next()?
            .hearing_radius(),
    )
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let world = args.world.get().unwrap_or_default();
    let radius_m = args.radius.or_else(running_radius_m).context("give a --radius")?;
    let (site, geometry) = Site::open(&args.level, Path::new(""), world, ObjUnits::TheWorlds)?;
    let mut file = OutputFile::create(&args.output, site.path.as_deref())?;
    let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|it| from_metric(it, world));
    let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let in_metric = |point| axes.map(|axis| dot(point, axis) / dot(axis, axis));
    let step_m = in_metric(args.at.0);
    let plan = Plan::new(&geometry.transformed(in_metric), step_m, RADII_SHOWN * radius_m)
        .context("--at lies outside the level, or has no floor under it")?;
    let map = Map { plan: &plan, level: &site.level, step_m, radius_m };
    let (pixels, heard_m2) = map.paint()?;

    let mut png = png::Encoder::new(&mut file, plan.width as u32, plan.height as u32);
    png.set_color(png::ColorType::Rgb);
    png.write_header()?.write_image_data(pixels.as_flattened())?;
    let mut out = file.report_stream();
    file.commit()?;
    let (name, square_m) = (output::one_line(&args.output.display().to_string()), map.square_m());
    writeln!(out, "{name}: the step is heard on {heard_m2:.0} m² of floor")?;
    writeln!(
        out,
        "Blue: the step, and its {radius_m} m in the open. Grey: unheard, in squares of {square_m} m."
    )?;
    writeln!(
        out,
        "Yellow to red: heard through the air, {BAND_DB} dB a shade. Purple: heard through a wall."
    )?;
    Ok(out.flush()?)
}

struct Map<'a> {
    plan: &'a Plan,
    level: &'a Level,
    step_m: [f32; 3],
    radius_m: f32,
}

impl Map<'_> {
    fn square_m(&self) -> f32 {
        if self.plan.pixel_m < 0.05 { 1.0 } else { 10.0 }
    }

    /// Also gives the area in which the step is heard.
    fn paint(&self) -> anyhow::Result<(Vec<Colour>, f32)> {
        let (plan, world) = (self.plan, self.level.world());
        let (step, radius) =
            (from_metric(self.step_m, world), self.radius_m * world.units_per_metre());
        let (mut pixels, mut heard_m2) = (Vec::new(), 0.0);
        let mut ways = vec![None; plan.width.div_ceil(PIXELS_PER_EAR)];
        for (row, column) in
            (0..plan.height).flat_map(|row| (0..plan.width).map(move |it| (row, it)))
        {
            if column == 0 && row % PIXELS_PER_EAR == 0 {
                ways.fill(None);
            }
            let ([x, z], pixel) = (plan.centre_m(column, row), row * plan.width + column);
            let away_pixels = (x - self.step_m[0]).hypot(z - self.step_m[2]) / plan.pixel_m;
            let colour = match plan.floors_m[pixel] {
                _ if away_pixels < 6.0
                    || (away_pixels - self.radius_m / plan.pixel_m).abs() < 0.7 =>
                {
                    MARK
                }
                _ if plan.is_wall[pixel] => WALL,
                None => NOTHING,
                Some(floor_m) => {
                    let known = &mut ways[column / PIXELS_PER_EAR];
                    let ear = from_metric([x, floor_m + EAR_M, z], world);
                    let way = known.map_or_else(|| self.level.hear_sound(step, radius, ear), Ok)?;
                    *known = Some(way);
                    heard_m2 += way.map_or(0.0, |_| plan.pixel_m * plan.pixel_m);
                    let square = (x / self.square_m()).floor() + (z / self.square_m()).floor();
                    way.map_or(UNHEARD[square.rem_euclid(2.0) as usize % 2], |way| {
                        shade(&way, radius)
                    })
                }
            };
            pixels.push(colour);
        }
        Ok((pixels, heard_m2))
    }
}

fn shade(way: &Way, radius: f32) -> Colour {
    let margin_db = 20.0 * (radius / way.equivalent_length()).log10();
    let band = ((margin_db / BAND_DB) as usize).min(HEARD.len() - 1);
    if way.is_through_a_wall() { THROUGH_A_WALL } else { HEARD[band] }
}
