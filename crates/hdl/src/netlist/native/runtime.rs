// The fixed part of a compiled circuit. program.rs writes the rest after it.
#![allow(warnings, arithmetic_overflow)]

use core::hint::select_unpredictable as select;

type State = [u64; STATE_WORDS];
type Memory = [u64; MEMORY_WORDS];
type Log = [[u64; 1 + LOGGED_WORDS]; LOG_ENTRIES];

#[repr(C)]
pub struct Call {
    cycles: u64,
    log_entries: u64,
    has_alarm: bool,
}

#[no_mangle]
pub extern "C" fn run(state: &mut State, memory: &mut Memory, log: &mut Log, call: &mut Call) {
    cycles(state, memory, log, call);
}

/// Runs the zones that are awake. The state starts with a bit for each, and its next word counts their runs.
#[cold]
#[inline(never)]
fn run_zones(state: &mut State, memory: &mut Memory, words: core::ops::Range<usize>) {
    for word in words {
        while state[word] != 0 {
            let zone = word * 64 + state[word].trailing_zeros() as usize;
            state[word] &= state[word] - 1;
            state[ZONES.len() / 64] += 1;
            ZONES[zone](state, memory);
        }
    }
}

fn no_zone(_: &mut State, _: &mut Memory) {}

#[cold]
#[inline(always)]
fn rarely() {}
