//! `--listener` and `--spatial`: who or where the steps are heard from, and how.

use std::str::FromStr;

use footpace::{Listener, Spatial};

use crate::input::number_for_a_frame;

#[derive(Clone, Copy)]
pub enum Hearing {
    As(u64),
    From(Listener),
}

impl FromStr for Hearing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(character) = text.trim().parse() {
            return Ok(Self::As(character));
        }
        match numbers(text).as_deref() {
            Some(&[x, y, z]) => Ok(Self::From(Listener::at([x, y, z]))),
            Some(&[x, y, z, yaw]) => Ok(Self::From(Listener::at([x, y, z]).yaw_degrees(yaw))),
            _ => Err("expected a character's number, X,Y,Z or X,Y,Z,YAW"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Point(pub [f32; 3]);

impl FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        numbers(text).and_then(|it| it.try_into().ok()).map(Self).ok_or("expected X,Y,Z")
    }
}

fn numbers(text: &str) -> Option<Vec<f32>> {
    text.split(',').map(|part| number_for_a_frame(part).map(|number| number as f32)).collect()
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum SpatialName {
    /// Left and right, for speakers too
    Stereo,
    /// Also front, back and height, for headphones
    Binaural,
}

impl From<SpatialName> for Spatial {
    fn from(name: SpatialName) -> Self {
        match name {
            SpatialName::Stereo => Self::Stereo,
            SpatialName::Binaural => Self::Binaural,
        }
    }
}
