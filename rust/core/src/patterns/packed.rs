//! A long list of sets of lines, kept small.

use rustc_hash::FxHashMap;

use super::Lines;

/// A byte for each, if few differ. The simulator's tables compete for the cache.
pub(crate) enum Packed {
    Bytes(Vec<u8>, Box<[Lines; 256]>),
    Words(Vec<Lines>),
}

impl Packed {
    pub fn new(all: Vec<Lines>) -> Self {
        let (mut numbers, mut sets) = (FxHashMap::default(), Box::new([0; 256]));
        let bytes = all.iter().map(|&lines| {
            let next = numbers.len();
            let byte = u8::try_from(*numbers.entry(lines).or_insert(next)).ok()?;
            sets[usize::from(byte)] = lines;
            Some(byte)
        });
        match bytes.collect() {
            Some(bytes) => Self::Bytes(bytes, sets),
            None => Self::Words(all),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Lines {
        match self {
            Self::Bytes(bytes, sets) => sets[usize::from(bytes[index])],
            Self::Words(all) => all[index],
        }
    }

    #[inline(always)]
    pub fn gather<const N: usize>(&self, indices: &[u32; N]) -> [Lines; N] {
        let mut found = [0; N];
        let each = found.iter_mut().zip(indices);
        match self {
            Self::Bytes(bytes, sets) => {
                each.for_each(|(lines, &index)| *lines = sets[usize::from(bytes[index as usize])])
            }
            Self::Words(all) => each.for_each(|(lines, &index)| *lines = all[index as usize]),
        }
        found
    }
}
