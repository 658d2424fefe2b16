//! The plugin in a real `App`, on virtual time and with no audio device.

mod plugin {
    #[cfg(feature = "animation")]
    mod animation;
    mod assets;
    #[cfg(feature = "mixer")]
    mod banks;
    mod characters;
    mod clocks;
    #[cfg(feature = "sound")]
    mod crowds;
    mod examples;
    mod feet;
    mod maps;
    mod mistakes;
    mod own_physics;
    mod parents;
    #[cfg(any(
        feature = "avian2d",
        feature = "avian3d",
        feature = "rapier2d",
        feature = "rapier3d"
    ))]
    mod physics;
    mod plants;
    mod rollback;
    #[cfg(feature = "bevy_audio")]
    mod sink;
    #[cfg(feature = "animation")]
    mod skeletons;
    #[cfg(feature = "sound")]
    mod sound;
    #[cfg(feature = "mixer")]
    mod speaker;
    #[cfg(feature = "animation")]
    mod walls;
}
mod support;
