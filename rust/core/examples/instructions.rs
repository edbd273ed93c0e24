//! `instructions JOB SIMD HANDS` does one job and no more, for an emulator that counts
//! instructions. All else that it does is the same for any number of hands up to [`MOST`].

use std::hint::black_box;

use housepoker_core::Ranking;
use housepoker_core::eval::evaluate_rows;
use housepoker_core::families::stud::Fixed;
use housepoker_core::families::stud::simulation::{BoxPlay, simulator};
use housepoker_core::parallel::with_threads;
use housepoker_core::simd::Simd;
use housepoker_core::simulate::deal_rows;

const MOST: usize = 4096;

fn evaluate<const N: usize>(ranking: Ranking, simd: Simd, hands: usize) {
    let (mut rows, mut out) = (vec![[0; N]; MOST], vec![0; MOST]);
    deal_rows(1, 0, ranking.deck_size(), N, rows.as_flattened_mut(), Simd::best());
    evaluate_rows(&rows[..hands], &mut out[..hands], ranking, simd).unwrap();
    black_box(out);
}

fn main() {
    let words: Vec<_> = std::env::args().collect();
    let [_, job, simd, hands] = &words[..] else { panic!("give a job, a path and a number") };
    let simd = Simd::available().find(|path| path.name() == simd).expect("no such path here");
    let hands = hands.parse().expect("a number of hands");
    match job.as_str() {
        "five" => evaluate::<5>(Ranking::STANDARD, simd, hands),
        "seven" => evaluate::<7>(Ranking::STANDARD, simd, hands),
        "joker" => evaluate::<7>(Ranking::PAI_GOW, simd, hands),
        "stud" => {
            let stud = simulator(BoxPlay::Fixed(Fixed::Basic), 1).unwrap();
            black_box(with_threads(1, || stud.run(1, 0, hands as u64, simd).unwrap()).unwrap());
        }
        _ => panic!("the jobs are five, seven, joker and stud"),
    }
}
