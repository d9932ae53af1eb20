//! Waits for a command, and stops it with all that it has started. Each system has its own way.

#[cfg(not(unix))]
pub use other::{Tree, wait};
#[cfg(unix)]
pub use unix::{Tree, wait};

/// How and when a process ended, unless time ran out first.
type Ending = std::io::Result<Option<(wait4::ResUse, std::time::Instant)>>;

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::mpsc;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};
    use wait4::Wait4;

    pub struct Tree {
        /// Children that we had before, such as a shell's `>(…)`.
        strangers: Vec<Pid>,
    }

    impl Tree {
        /// Gives the command a process group. On Linux, whoever leaves that becomes our child as
        /// soon as its parent has gone.
        pub fn prepare(command: &mut Command) -> Self {
            command.process_group(0);
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            // A hook makes the standard library fork. Without one, the child shares our memory
            // until it starts its program, and Linux counts our peak as the child's.
            // SAFETY: the hook does nothing.
            unsafe { command.pre_exec(|| Ok(())) };
            Self { strangers: children() }
        }

        /// Signals fail only for processes that have gone already.
        pub fn kill(self, leader: u32) {
            let _ = Pid::from_raw(leader as i32).map(|id| kill_process_group(id, Signal::KILL));
            while let Some(child) = children().into_iter().find(|id| !self.strangers.contains(id)) {
                let reaped = kill_process(child, Signal::KILL)
                    .and_then(|()| waitpid(Some(child), WaitOptions::empty()));
                if reaped.is_err_and(|error| error == rustix::io::Errno::PERM) {
                    break;
                }
            }
        }
    }

    /// Our children, where the system lists them.
    fn children() -> Vec<Pid> {
        let list = format!("/proc/self/task/{}/children", std::process::id());
        let list = std::fs::read_to_string(list).unwrap_or_default();
        list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }

    /// A thread does the waiting, so no signal is needed. If time runs out, [`Tree::kill`] ends it.
    pub fn wait(child: Child, limit: Duration) -> super::Ending {
        let (sender, receiver) = mpsc::channel();
        let wait = move || sender.send(child.wait4().map(|usage| (usage, Instant::now())));
        std::thread::Builder::new().spawn(wait)?;
        receiver.recv_timeout(limit).ok().transpose()
    }
}

/// Only the command itself is stopped.
#[cfg(not(unix))]
mod other {
    use std::process::{Child, Command};
    use std::time::{Duration, Instant};

    use wait4::Wait4;

    pub struct Tree;

    impl Tree {
        pub fn prepare(_: &mut Command) -> Self {
            Self
        }

        pub fn kill(self, _: u32) {}
    }

    pub fn wait(mut child: Child, limit: Duration) -> super::Ending {
        let start = Instant::now();
        while start.elapsed() < limit {
            if let Some(usage) = child.try_wait4()? {
                return Ok(Some((usage, Instant::now())));
            }
            std::thread::sleep(Duration::from_micros(200));
        }
        child.kill().and_then(|()| child.wait()).map(|_| None)
    }
}
