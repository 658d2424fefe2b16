//! OpenAL Soft with its HRTF, through its loopback device, where its library is installed.
#![allow(unsafe_code, reason = "foreign calls")]

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null;

use libloading::Library;

use super::ours::position_of;
use super::score::{BLOCK, Block, Contender, Score, TAKE_RATE_HZ, VOICES, pitch_of};

const LIBRARIES: [&str; 3] = ["libopenal.so.1", "libopenal.1.dylib", "soft_oal.dll"];

const ALC_FREQUENCY: i32 = 0x1007;
const ALC_MONO_SOURCES: i32 = 0x1010;
const ALC_FORMAT_CHANNELS_SOFT: i32 = 0x1990;
const ALC_FORMAT_TYPE_SOFT: i32 = 0x1991;
const ALC_HRTF_SOFT: i32 = 0x1992;
const ALC_STEREO_SOFT: i32 = 0x1501;
const ALC_FLOAT_SOFT: i32 = 0x1406;
const AL_PITCH: i32 = 0x1003;
const AL_POSITION: i32 = 0x1004;
const AL_BUFFER: i32 = 0x1009;
const AL_GAIN: i32 = 0x100A;
const AL_VERSION: i32 = 0xB002;
const AL_FORMAT_MONO_FLOAT32: i32 = 0x10010;

type Handle = *mut c_void;

/// Looks a function up and calls it. Each use spells the signature from OpenAL's headers.
macro_rules! call {
    ($library:expr, $name:ident($($argument:expr => $type:ty),*) $(-> $returns:ty)?) => {{
        let name = concat!(stringify!($name), "\0").as_bytes();
        // SAFETY: the signature is the header's, and every pointer is to memory of the length given beside it.
        let function = unsafe { $library.get::<extern "C" fn($($type),*) $(-> $returns)?>(name) };
        function.expect(stringify!($name))($($argument),*)
    }};
}

pub struct OpenAl {
    score: Score,
    library: Library,
    device: Handle,
    /// Looked up once, since this call is timed.
    render: extern "C" fn(Handle, *mut Block, i32),
    buffers: Vec<u32>,
    sources: [u32; VOICES],
}

impl OpenAl {
    pub fn new(takes: &[Vec<f32>]) -> Option<Self> {
        // SAFETY: loading OpenAL Soft runs only its own start-up.
        let library = LIBRARIES.iter().find_map(|&name| unsafe { Library::new(name) }.ok())?;
        // SAFETY: the signature is the header's, and `library` outlives the pointer.
        let render = *unsafe { library.get(b"alcRenderSamplesSOFT\0") }.ok()?;
        let device = call!(library, alcLoopbackOpenDeviceSOFT(null() => *const c_char) -> Handle);
        let settings = [
            [ALC_FREQUENCY, TAKE_RATE_HZ as i32],
            [ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT],
            [ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT],
            [ALC_MONO_SOURCES, VOICES as i32],
            [ALC_HRTF_SOFT, 1],
            [0, 0],
        ];
        let context = call!(library, alcCreateContext(device => Handle, settings.as_ptr() => *const [i32; 2]) -> Handle);
        call!(library, alcMakeContextCurrent(context => Handle) -> c_char);
        let mut has_hrtf = 0;
        call!(library, alcGetIntegerv(device => Handle, ALC_HRTF_SOFT => i32, 1 => i32, &raw mut has_hrtf => *mut i32));
        assert_eq!(has_hrtf, 1, "OpenAL Soft has no HRTF to use");

        let (mut buffers, mut sources) = (vec![0; takes.len()], [0; VOICES]);
        call!(library, alGenBuffers(takes.len() as i32 => i32, buffers.as_mut_ptr() => *mut u32));
        call!(library, alGenSources(VOICES as i32 => i32, sources.as_mut_ptr() => *mut u32));
        for (&buffer, take) in buffers.iter().zip(takes) {
            call!(library, alBufferData(
                buffer => u32, AL_FORMAT_MONO_FLOAT32 => i32, take.as_ptr() => *const f32,
                size_of_val(&take[..]) as i32 => i32, TAKE_RATE_HZ as i32 => i32
            ));
        }
        Some(Self {
            score: Score::new(takes, TAKE_RATE_HZ),
            library,
            device,
            render,
            buffers,
            sources,
        })
    }

    pub fn version(&self) -> String {
        let text = call!(self.library, alGetString(AL_VERSION => i32) -> *const c_char);
        // SAFETY: with a current context, this is a C string that lives as long as the library.
        unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
    }
}

impl Contender for OpenAl {
    fn prepare(&mut self) -> usize {
        let library = &self.library;
        self.score.next_block(|voice, take, pan| {
            let (source, position) = (self.sources[voice], position_of(pan));
            call!(library, alSourceStop(source => u32));
            call!(library, alSourcei(source => u32, AL_BUFFER => i32, self.buffers[take] as i32 => i32));
            for (setting, value) in [(AL_PITCH, pitch_of(take) as f32), (AL_GAIN, 0.4)] {
                call!(library, alSourcef(source => u32, setting => i32, value => f32));
            }
            call!(library, alSourcefv(source => u32, AL_POSITION => i32, position.as_ptr() => *const f32));
            call!(library, alSourcePlay(source => u32));
            assert_eq!(call!(library, alGetError() -> i32), 0);
        })
    }

    fn callback(&mut self, out: &mut Block) {
        (self.render)(self.device, out, BLOCK as i32);
    }
}

impl Drop for OpenAl {
    fn drop(&mut self) {
        let library = &self.library;
        call!(library, alDeleteSources(VOICES as i32 => i32, self.sources.as_ptr() => *const u32));
        call!(library, alDeleteBuffers(self.buffers.len() as i32 => i32, self.buffers.as_ptr() => *const u32));
        let context = call!(library, alcGetCurrentContext() -> Handle);
        call!(library, alcMakeContextCurrent(null() => *const c_void) -> c_char);
        call!(library, alcDestroyContext(context => Handle));
        call!(library, alcCloseDevice(self.device => Handle) -> c_char);
    }
}
