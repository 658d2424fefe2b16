//! The plugin in a real `App`, on virtual time and with no audio device.

mod plugin {
    #[cfg(feature = "animation")]
    mod animation;
    mod assets;
    #[cfg(feature = "avian")]
    mod bodies;
    mod characters;
    mod clocks;
    mod examples;
    mod mistakes;
    #[cfg(feature = "avian")]
    mod occlusion;
    mod plants;
    #[cfg(feature = "sound")]
    mod sound;
    #[cfg(feature = "sound")]
    mod speaker;
    #[cfg(feature = "avian")]
    mod surfaces;
}
mod support;
