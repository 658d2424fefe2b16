use std::ops::{Add, Mul, Sub};

use crate::movement::Motion;

/// Metres, or metres a second, with the last component up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector(pub [f32; 3]);

impl Vector {
    pub const ZERO: Self = Self([0.0; 3]);

    /// The part of a character's velocity that its feet cover.
    pub fn walking_velocity(motion: &Motion) -> Self {
        let [east, north] = motion.horizontal_velocity;
        Self([east, north, motion.upward_speed]).walked(motion.on_ladder())
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let (Self([x, y, z]), Self([a, b, c])) = (self, other);
        Self([y * c - z * b, z * a - x * c, x * b - y * a])
    }

    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn up(self) -> f32 {
        self.0[2]
    }

    /// The part that feet have to cover: the horizontal, but all of it on a ladder.
    pub fn walked(self, on_ladder: bool) -> Self {
        Self([self.0[0], self.0[1], if on_ladder { self.0[2] } else { 0.0 }])
    }

    /// Whether the cosine of the angle between the two is more than this.
    pub fn points_along(self, other: Self, cosine: f32) -> bool {
        self.dot(other) > cosine * self.length() * other.length()
    }

    /// `None` if it is zero or not finite.
    pub fn unit(self) -> Option<Self> {
        // The square of a tiny vector would be zero.
        let largest =
            self.0.iter().fold(0.0, |largest: f32, component| largest.max(component.abs()));
        let scaled = Self(self.0.map(|component| component / largest));
        scaled.length().is_finite().then(|| scaled.with_length(1.0))
    }

    pub fn with_length(self, length: f32) -> Self {
        let own = self.length();
        if own > 0.0 { Self(self.0.map(|component| component / own * length)) } else { Self::ZERO }
    }
}

/// These two are one instruction each, where `f32::min` also looks for NaN.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Add for Vector {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        let (Self([x, y, z]), Self([a, b, c])) = (self, other);
        Self([x + a, y + b, z + c])
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        let (Self([x, y, z]), Self([a, b, c])) = (self, other);
        Self([x - a, y - b, z - c])
    }
}

impl Mul<f32> for Vector {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        let Self([x, y, z]) = self;
        Self([x * factor, y * factor, z * factor])
    }
}
