//! A processor that may be dropped on the audio thread, since another thread then frees it.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_utils::atomic::AtomicCell;

use crate::Processor;

const LOOK_EVERY: Duration = Duration::from_millis(50);

type Bin = AtomicCell<Option<Box<Processor>>>;
const _: () = assert!(Bin::is_lock_free());

pub(super) struct FreedElsewhere {
    /// `None` only as it is dropped.
    processor: Option<Box<Processor>>,
    bin: Arc<Bin>,
}

impl FreedElsewhere {
    /// Where there are no threads, as on the web, whoever drops it frees it.
    pub fn new(processor: Processor) -> Self {
        let bin = Arc::<Bin>::default();
        let last_owner = bin.clone();
        // It polls, so that the audio thread never has to wake it.
        let _ = std::thread::Builder::new().name("footpace-free".into()).spawn(move || {
            while Arc::strong_count(&last_owner) > 1 {
                std::thread::sleep(LOOK_EVERY);
            }
        });
        Self { processor: Some(Box::new(processor)), bin }
    }

    pub fn get(&mut self) -> Option<&mut Processor> {
        self.processor.as_deref_mut()
    }
}

impl Drop for FreedElsewhere {
    fn drop(&mut self) {
        self.bin.store(self.processor.take());
    }
}

impl std::fmt::Debug for FreedElsewhere {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.processor.fmt(f)
    }
}
