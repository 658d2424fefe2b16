//! The processor as a node for Firewheel 0.12, with or without Bevy.

use std::sync::Mutex;

use firewheel_core::StreamInfo;
use firewheel_core::channel_config::{ChannelConfig, ChannelCount};
use firewheel_core::node::{
    AudioNode, AudioNodeInfo, AudioNodeProcessor, ConstructProcessorContext, EmptyConfig,
    NodeError, ProcBuffers, ProcExtra, ProcInfo, ProcStreamCtx, ProcessStatus,
};

use crate::Processor;

/// A node with no input and a stereo output.
///
/// While it is bypassed or its stream is stopped the rules wait, and no steps pile up. Firewheel
/// frees it off the audio thread. Once that has happened the [`Engine`](crate::Engine)'s calls give
/// [`Closed`](crate::SendError::Closed), and a node that is built again is silent.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::host::firewheel_0_12::StepNode;
///
/// let (steps, processor) = footpace::Engine::builder().build()?;
/// let node = StepNode::new(processor); // for `FirewheelContext::add_node`
/// # }
/// # Ok::<(), footpace::BuildError>(())
/// ```
#[derive(Debug)]
pub struct StepNode(Mutex<Option<Processor>>);

impl StepNode {
    /// The node that plays this processor.
    pub fn new(processor: Processor) -> Self {
        Self(Mutex::new(Some(processor)))
    }
}

impl AudioNode for StepNode {
    type Configuration = EmptyConfig;

    fn info(&self, _: &EmptyConfig) -> Result<AudioNodeInfo, NodeError> {
        let channels =
            ChannelConfig { num_inputs: ChannelCount::ZERO, num_outputs: ChannelCount::STEREO };
        Ok(AudioNodeInfo::new().debug_name("footpace").channel_config(channels))
    }

    // An error here would keep the game's whole graph from compiling.
    fn construct_processor(
        &self,
        _: &EmptyConfig,
        _: ConstructProcessorContext,
    ) -> Result<impl AudioNodeProcessor, NodeError> {
        Ok(InGraph(self.0.lock().ok().and_then(|mut waiting| waiting.take())))
    }
}

struct InGraph(Option<Processor>);

impl AudioNodeProcessor for InGraph {
    fn process(
        &mut self,
        info: &ProcInfo,
        buffers: ProcBuffers,
        _: &mut ProcExtra,
    ) -> ProcessStatus {
        let (Some(processor), [left, right]) = (&mut self.0, buffers.outputs) else {
            return ProcessStatus::ClearAllOutputs;
        };
        processor.fill_planar(left, right, info.sample_rate.get());
        ProcessStatus::OutputsModified
    }

    fn bypassed(&mut self, is_bypassed: bool) {
        self.0.iter_mut().filter(|_| !is_bypassed).for_each(Processor::skip_backlog);
    }

    fn new_stream(&mut self, _: &StreamInfo, _: &mut ProcStreamCtx) {
        self.0.iter_mut().for_each(Processor::skip_backlog);
    }
}
