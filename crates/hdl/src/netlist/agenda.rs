//! A set of numbered tasks, in which the first is quickly found.

use super::WORD_BITS;

#[derive(Clone)]
pub(super) struct Agenda {
    tasks: Vec<u64>,
    /// A bit for each word of `tasks` that is not 0.
    busy_words: Vec<u64>,
}

impl Agenda {
    pub(super) fn new(count: usize) -> Self {
        let words = count / WORD_BITS + 2;
        Self {
            tasks: vec![0; words],
            busy_words: vec![0; words / WORD_BITS + 1],
        }
    }

    #[inline]
    pub(super) fn add(&mut self, task: u32) {
        let word = task as usize / WORD_BITS;
        self.tasks[word] |= 1 << (task as usize % WORD_BITS);
        self.busy_words[word / WORD_BITS] |= 1 << (word % WORD_BITS);
    }

    #[inline]
    pub(super) fn add_all(&mut self, tasks: &[u32]) {
        tasks.iter().for_each(|&task| self.add(task));
    }

    #[inline(always)]
    pub(super) fn first_in(&self, from: usize, end: usize) -> Option<usize> {
        let from_bit =
            |words: &[u64], bit: usize| words[bit / WORD_BITS] & u64::MAX << (bit % WORD_BITS);
        let (mut word, mut tasks) = (from / WORD_BITS, from_bit(&self.tasks, from));
        if tasks == 0 {
            let mut group = (word + 1) / WORD_BITS;
            let mut words = from_bit(&self.busy_words, word + 1);
            while words == 0 {
                group += 1;
                words = *self.busy_words.get(group)?;
            }
            word = group * WORD_BITS + words.trailing_zeros() as usize;
            tasks = self.tasks[word];
        }
        Some(word * WORD_BITS + tasks.trailing_zeros() as usize).filter(|&task| task < end)
    }

    #[inline(always)]
    pub(super) fn take_first_in(&mut self, from: usize, end: usize) -> Option<usize> {
        let task = self.first_in(from, end)?;
        let word = task / WORD_BITS;
        self.tasks[word] &= !(1 << (task % WORD_BITS));
        self.busy_words[word / WORD_BITS] &=
            !(u64::from(self.tasks[word] == 0) << (word % WORD_BITS));
        Some(task)
    }
}
