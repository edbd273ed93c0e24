//! Working through NumPy arrays of hands. `housepoker.arrays` has checked their shapes and types.

use std::fmt::Display;

use housepoker_core::parallel::with_threads;
use housepoker_core::{Error, Result};
use numpy::ndarray::{ArrayView2, Axis};
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::error::{InputError, OrRaise, wrong_type};

/// Rows that are converted, or handed to a thread, at a time. They stay in the cache.
const CHUNK_ROWS: usize = 1 << 13;

/// Runs `work` over `cards`, any integer array of `N` columns, without the GIL. `out` is
/// contiguous and has the same number of items for each row.
pub fn for_rows<const N: usize, T: Element + Send>(
    cards: &Bound<'_, PyAny>,
    out: &Bound<'_, PyArrayDyn<T>>,
    threads: usize,
    work: impl Fn(&[[u8; N]], &mut [T]) -> Result<()> + Sync,
) -> PyResult<()> {
    let unusable =
        |error: &dyn Display| InputError::new_err(format!("cannot write `out`: {error}"));
    let mut out = out.try_readwrite().map_err(|error| unusable(&error))?;
    let out = out.as_slice_mut().map_err(|error| unusable(&error))?;
    macro_rules! try_types {
        ($($integer:ty),*) => {$(
            if let Ok(array) = cards.cast::<numpy::PyArray2<$integer>>() {
                let array: PyReadonlyArray2<$integer> = array.try_readonly().map_err(|error| {
                    InputError::new_err(format!("cannot read the cards: {error}"))
                })?;
                let rows = array.as_array();
                return cards.py().detach(|| in_chunks(rows, out, threads, &work)).or_raise();
            }
        )*};
    }
    try_types!(u8, i64, i32, i8, i16, u16, u32, u64);
    Err(wrong_type("a two-dimensional array of integers", cards))
}

/// An integer type that an array may hold.
trait Code: Copy + Display + Sync + TryInto<u8> {
    /// The same memory as bytes, if the type is a byte.
    fn as_bytes(_codes: &[Self]) -> Option<&[u8]> {
        None
    }

    /// What does not fit a byte becomes 255, which is no card either.
    #[inline]
    fn narrow(self) -> u8 {
        self.try_into().unwrap_or(u8::MAX)
    }
}

impl Code for u8 {
    fn as_bytes(codes: &[u8]) -> Option<&[u8]> {
        Some(codes)
    }
}
impl Code for i8 {}
impl Code for i16 {}
impl Code for u16 {}
impl Code for i32 {}
impl Code for u32 {}
impl Code for i64 {}
impl Code for u64 {}

type Work<'a, const N: usize, T> = dyn Fn(&[[u8; N]], &mut [T]) -> Result<()> + Sync + 'a;

fn in_chunks<const N: usize, C: Code, T: Send>(
    rows: ArrayView2<'_, C>,
    out: &mut [T],
    threads: usize,
    work: &Work<'_, N, T>,
) -> Result<()> {
    if rows.ncols() != N {
        return Err(Error::card_count(N, rows.ncols()));
    }
    let Some(per_chunk) = out.len().checked_div(rows.nrows()).map(|items| items * CHUNK_ROWS)
    else {
        return Ok(());
    };
    let fault_in = |(chunk, out): (usize, &mut [T])| {
        let first = chunk * CHUNK_ROWS;
        let part = rows.slice_axis(Axis(0), (first..rows.nrows().min(first + CHUNK_ROWS)).into());
        let result = match part.as_slice().and_then(C::as_bytes) {
            Some(bytes) => work(bytes.as_chunks().0, out),
            None => work(narrowed(part).as_chunks().0, out),
        };
        result.err().map(|error| in_whole_array(error, first, part))
    };
    let threads = threads.min(rows.nrows().div_ceil(CHUNK_ROWS));
    let fault = match threads {
        ..=1 => out.chunks_mut(per_chunk).enumerate().find_map(fault_in),
        _ => with_threads(threads, || {
            out.par_chunks_mut(per_chunk).enumerate().find_map_first(fault_in)
        })?,
    };
    fault.map_or(Ok(()), Err)
}

fn narrowed<C: Code>(rows: ArrayView2<'_, C>) -> Vec<u8> {
    if let Some(codes) = rows.as_slice() {
        return codes.iter().map(|code| code.narrow()).collect();
    }
    let mut bytes = vec![0; rows.len()];
    for (column, codes) in rows.columns().into_iter().enumerate() {
        for (row, code) in bytes.chunks_exact_mut(rows.ncols()).zip(codes) {
            row[column] = code.narrow();
        }
    }
    bytes
}

/// Restates a chunk's error with the whole array's row number, and the value before narrowing.
fn in_whole_array<C: Code>(error: Error, first: usize, chunk: ArrayView2<'_, C>) -> Error {
    let Error::Row { row, mut cause } = error else { return error };
    if let Some(code) = chunk.row(row).iter().find(|code| code.narrow() > 52) {
        *cause = Error::UnknownCode(code.to_string());
    }
    Error::Row { row: first + row, cause }
}
