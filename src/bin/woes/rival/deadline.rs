//! The time at which we stop [shrinking](super::shrink).

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Deadline(Instant);

impl Deadline {
    pub fn after(time: Duration) -> Self {
        Self(Instant::now() + time)
    }

    pub fn sooner_by(self, time: Duration) -> Self {
        Self::after(self.time_left().saturating_sub(time))
    }

    pub fn time_left(self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }

    pub fn has_passed(self) -> bool {
        self.time_left().is_zero()
    }
}
