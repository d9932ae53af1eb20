//! Waits for a command, and kills its process tree: the command and all that it has started.

#[cfg(not(unix))]
pub use other::{Tree, wait};
#[cfg(unix)]
pub use unix::{Tree, wait};

/// How and when a process ended, or `None` if time ran out first.
type Ending = std::io::Result<Option<(wait4::ResUse, std::time::Instant)>>;

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::mpsc;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};
    use wait4::Wait4;

    use crate::rival::run::timeout;

    pub struct Tree {
        /// Children that we had before the command started, such as a shell's `>(…)`. We do not
        /// kill them.
        older_children: Vec<Pid>,
    }

    impl Tree {
        /// Gives the command its own session, and so its own process group. With a group alone it
        /// would be a background job of our terminal, which stops it if it sets the terminal's modes.
        ///
        /// On Linux we also become a subreaper, so a process that leaves the group becomes our
        /// child as soon as its parent has gone.
        pub fn prepare(command: &mut Command) -> Self {
            let new_session = || rustix::process::setsid().map(drop).map_err(Into::into);
            // SAFETY: the hook makes one system call, which neither allocates nor takes a lock.
            unsafe { command.pre_exec(new_session) };
            #[cfg(target_os = "linux")]
            let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
            Self { older_children: children() }
        }

        /// Kills the process group of `leader`, and then every child that we have adopted. A signal
        /// fails only if the process has gone already, or belongs to another user.
        pub fn kill(self, leader: u32) {
            let _ = Pid::from_raw(leader as i32).map(|id| kill_process_group(id, Signal::KILL));
            while let Some(child) =
                children().into_iter().find(|id| !self.older_children.contains(id))
            {
                let reaped = kill_process(child, Signal::KILL)
                    .and_then(|()| waitpid(Some(child), WaitOptions::empty()));
                if reaped.is_err_and(|error| error == rustix::io::Errno::PERM) {
                    break;
                }
            }
        }
    }

    /// Our child processes. Only Linux lists them; elsewhere this is empty.
    fn children() -> Vec<Pid> {
        let list = format!("/proc/self/task/{}/children", std::process::id());
        let list = std::fs::read_to_string(list).unwrap_or_default();
        list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }

    /// Waits on another thread, so that a timeout needs no signal handler. After a timeout, that
    /// thread ends when [`Tree::kill`] kills the child.
    pub fn wait(child: Child, limit: Duration) -> super::Ending {
        let (sender, receiver) = mpsc::channel();
        let wait = move || sender.send(child.wait4().map(|usage| (usage, Instant::now())));
        std::thread::Builder::new().spawn(wait)?;
        timeout::receive(&receiver, limit).transpose()
    }
}

/// Without process groups, only the command itself is killed.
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
