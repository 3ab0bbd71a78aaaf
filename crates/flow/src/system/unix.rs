//! What only compiles on Linux and macOS. `windows.rs` has the same functions.

use std::ffi::c_int;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};

/// The signals that ask a program to end.
pub(super) fn ending_signals() -> Vec<c_int> {
    // `nohup` starts a program with the hangup ignored, and a handler would undo that.
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    [SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .chain(hangup)
        .collect()
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// What is equal for two paths that lead to one file.
pub fn file_identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// Has the program lead a process group, so that [`kill_family`] reaches all that it starts.
pub fn start_a_family(command: &mut Command) {
    command.process_group(0);
    // A SIGKILL gives us no time to end it, and no longer reaches it through our own group.
    #[cfg(target_os = "linux")]
    // SAFETY: `prctl` is a bare system call, which is allowed between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, SIGKILL);
            Ok(())
        });
    }
}

/// Ends a child that has not been waited for, and all that it has started.
pub fn kill_family(child: &Child) {
    // SAFETY: it takes no pointer. Until the child is waited for, no other group can have its number.
    unsafe { libc::killpg(child.id() as libc::pid_t, SIGKILL) };
}

/// The signal of Ctrl-Z.
pub(super) fn pause_signal() -> Option<c_int> {
    Some(libc::SIGTSTP)
}

/// Stops this program until the shell continues it. With `whole_job`, a script that started it stops too.
pub(super) fn pause(whole_job: bool) {
    // SAFETY: all zeros is the default action, and the handler is put back just as it was.
    unsafe {
        if !whole_job {
            libc::raise(libc::SIGSTOP);
            return;
        }
        // One signal stops them all at once, as the terminal's would. With no shell to continue them, it stops none.
        let mut handler: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGTSTP, &std::mem::zeroed(), &mut handler);
        libc::kill(0, libc::SIGTSTP);
        libc::sigaction(libc::SIGTSTP, &handler, std::ptr::null_mut());
    }
}
