//! The core's hot paths on one thread, for profiling and tuning: `cargo bench`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use housepoker_core::eval::evaluate_rows;
use housepoker_core::families::pai_gow::simulation::{Seating, Setter};
use housepoker_core::families::pai_gow::{Showdown, advise, set_rows};
use housepoker_core::families::stud::Fixed;
use housepoker_core::families::stud::simulation::BoxPlay;
use housepoker_core::families::{pai_gow, stud};
use housepoker_core::parallel::with_threads;
use housepoker_core::simd::Simd;
use housepoker_core::simulate::deal_rows;
use housepoker_core::{CardSet, Ranking, parse_hand};

const HANDS: usize = 1 << 20;

fn hands<const N: usize>(ranking: Ranking) -> Vec<[u8; N]> {
    let mut rows = vec![[0; N]; HANDS];
    deal_rows(1, 0, ranking.deck_size(), N, rows.as_flattened_mut(), Simd::best());
    rows
}

fn on_every_path(criterion: &mut Criterion, name: &str, mut job: impl FnMut(Simd)) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(HANDS as u64)).sample_size(20);
    for simd in Simd::available() {
        group.bench_function(simd.name(), |bencher| bencher.iter(|| job(simd)));
    }
}

fn evaluation<const N: usize>(criterion: &mut Criterion) {
    let mut out = vec![0; HANDS];
    for ranking in [Ranking::STANDARD, Ranking::PAI_GOW] {
        let (rows, name) =
            (hands::<N>(ranking), format!("evaluate {N} of {}", ranking.deck_size()));
        on_every_path(criterion, &name, |simd| {
            evaluate_rows(&rows, &mut out, ranking, simd).unwrap()
        });
    }
}

fn setting(criterion: &mut Criterion) {
    let compile = || common::classic(Ranking::PAI_GOW).table().unwrap();
    let (way, rows, mut out) = (compile(), hands::<7>(Ranking::PAI_GOW), vec![[0; 7]; HANDS]);
    on_every_path(criterion, "house way", |simd| set_rows(&rows, &mut out, &way, simd).unwrap());
    criterion.bench_function("compile a house way", |bencher| bencher.iter(compile));
    let hand = parse_hand("9s 9h 4d 4c Ks 7h 2d").unwrap();
    criterion.bench_function("advise", |bencher| {
        bencher.iter(|| {
            advise(
                black_box(hand),
                CardSet::EMPTY,
                CardSet::PAI_GOW_DECK,
                &way,
                Showdown::default(),
            )
        });
    });
}

fn simulation(criterion: &mut Criterion) {
    let way = common::classic(Ranking::PAI_GOW).table().unwrap();
    let pai_gow = |seating| {
        pai_gow::simulation::simulator(
            Setter::Way(way.clone()),
            way.clone(),
            Showdown::default(),
            seating,
        )
    };
    let games = [
        ("simulate Pai Gow", pai_gow(Seating::ALONE)),
        ("simulate five seats", pai_gow(Seating { seats: 5, rotation: 5 })),
        ("simulate stud", stud::simulation::simulator(BoxPlay::Fixed(Fixed::Basic), 1)),
    ];
    for (name, game) in games {
        let game = game.unwrap();
        on_every_path(criterion, name, |simd| {
            black_box(with_threads(1, || game.run(1, 0, HANDS as u64, simd).unwrap()).unwrap());
        });
    }
}

criterion_group!(benches, evaluation::<5>, evaluation::<7>, setting, simulation);
criterion_main!(benches);
