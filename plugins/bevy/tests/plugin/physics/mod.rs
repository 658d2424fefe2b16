//! One suite of scenes, which runs on each physics engine.

/// Makes a test of each scene for each engine, or for the 2D ones.
macro_rules! on_each_engine {
    (2d: $($scene:ident),* $(,)?) => {
        on_each_engine!(@ "avian2d" avian2d AVIAN_2D $($scene)*);
        on_each_engine!(@ "rapier2d" rapier2d RAPIER_2D $($scene)*);
    };
    (@ $feature:literal $name:ident $engine:ident $($scene:ident)*) => {
        #[cfg(feature = $feature)]
        mod $name {
            $(#[test]
            fn $scene() {
                super::$scene(crate::plugin::physics::engines::$engine)
            })*
        }
    };
    ($($scene:ident),* $(,)?) => {
        on_each_engine!(2d: $($scene),*);
        on_each_engine!(@ "avian3d" avian3d AVIAN_3D $($scene)*);
        on_each_engine!(@ "rapier3d" rapier3d RAPIER_3D $($scene)*);
    };
}

#[cfg(feature = "avian3d")]
mod avian_only;
mod bodies;
mod clocks;
mod engines;
mod feet;
#[cfg(any(feature = "avian2d", feature = "rapier2d"))]
mod flat;
mod layers;
mod occlusion;
mod platforms;
#[cfg(feature = "rapier3d")]
mod rapier_only;
mod surfaces;
mod walls;
