//! The hands with four or five cards of an unmarked suit, whose outs depend on the cards that the
//! dealer has shown of it.

use super::hands::{Four, KINDS, MARKED};
use super::row::{Net, Row};
use super::shown::Shown;
use super::solver::{STAND, Solver};
use crate::cards::combinations::bits_of;

const ALL_RANKS: u16 = (1 << MARKED) - 1;

impl<T: Net, const W: usize> Solver<T, W> {
    /// Takes these hands from the move of their kinds, wherever they have a better one.
    #[inline(always)]
    pub fn play_flushes(&mut self, shown: &Shown) {
        let hands = self.hands;
        // A rank that is all gone is a gap in every suit.
        let gone = shown.gaps.iter().fold(ALL_RANKS, |gone, &(gap, _)| gone & gap);
        let mut gaps = shown.gaps.clone();
        if self.fee.is_some() {
            for four in hands.fours.iter().filter(|four| four.mask & gone == 0) {
                self.play_four(shown, four, gone, fitting(shown, four.mask, &mut gaps));
            }
        }
        for &[flush, mixed] in &hands.flushes {
            let mask = hands.all[flush].mask;
            if mask & gone == 0 {
                self.play_five([flush, mixed], fitting(shown, mask, &mut gaps));
            }
        }
    }

    /// The hands with just these four ranks in one suit. The fifth card has a lane.
    #[inline(always)]
    fn play_four(&mut self, shown: &Shown, four: &Four, gone: u16, gaps: &[(u16, i32)]) {
        let flush = |rank: usize| usize::from(four.mask) | 1 << rank;
        let place = |kind: usize| (u32::from(four.mask) & ((1 << kind) - 1)).count_ones() as usize;
        let outs = ALL_RANKS & !(four.mask | gone);
        let (mut with_all_outs, mut most) = (self.nets[four.part], self.nets[four.part]);
        for rank in bits_of(outs) {
            let gains = &self.gains[flush(rank)];
            with_all_outs.add(gains, 1);
            most.add(&Row::of(|n| gains.0[n].max(T::zero())), 1);
        }
        self.hopes[usize::from(four.mask)] = most;

        // The fifth cards that are there if the suit has no gap; and those that were going anyway.
        let (mut fifths, mut to_beat) = (Row::<i32, W>::zero(), Row([T::max_value(); W]));
        let mut going = 0u32;
        for kind in 0..W.min(KINDS) {
            let (cards, in_suit) = (shown.supply[kind], u32::from(ALL_RANKS & !gone) >> kind & 1);
            if u32::from(cards) > u32::from(four.mask) >> kind & 1 {
                let choice = &self.choices[four.with[kind] as usize];
                (fifths.0[kind], to_beat.0[kind]) = (i32::from(cards) - in_suit as i32, choice.net);
                going |= u32::from(choice.place == place(kind)) << kind;
            }
        }
        let mut instead = [STAND; W];
        for kind in bits_of(going) {
            (to_beat.0[kind], instead[kind]) = self.best(four.with[kind] as usize, place(kind));
        }
        let open = going | most.above(&to_beat);
        if open == 0 {
            return;
        }

        let (mut all, mut drawing) = (Row::<i32, W>::zero(), Row::<i32, W>::zero());
        for &(gap, pairs) in gaps {
            let (mut net, gap) = (with_all_outs, gap & outs);
            for rank in bits_of(gap) {
                net.add(&self.gains[flush(rank)], -1);
            }
            let hands = Row::<i32, W>::of(|n| (fifths.0[n] + (i32::from(gap) >> n & 1)) * pairs);
            let draws = Row::of(|n| if net.0[n] > to_beat.0[n] { hands.0[n] } else { 0 });
            all.add(&hands, 1);
            drawing.add(&draws, 1);
            for rank in bits_of(gap) {
                self.flushing[flush(rank)].add(&draws, -1);
            }
        }
        for rank in bits_of(outs) {
            self.flushing[flush(rank)].add(&drawing, 1);
        }
        for kind in bits_of(open) {
            let number = four.with[kind] as usize;
            let others = if going >> kind & 1 != 0 { all.0[kind] - drawing.0[kind] } else { 0 };
            self.choices[number].hands -= drawing.0[kind] + others;
            self.choose(number, place(kind), drawing.0[kind]);
            if others > 0 {
                self.choose(number, instead[kind], others);
            }
        }
    }

    /// The flushes of some ranks.
    #[inline(always)]
    fn play_five(&mut self, [number, mixed]: [usize; 2], gaps: &[(u16, i32)]) {
        let (hand, to_beat) = (&self.hands.all[number], self.choices[number].to_beat);
        let all = gaps.iter().map(|&(_, pairs)| pairs).sum();
        self.choices[mixed].hands -= all;
        let outs = |gap: u16| bits_of(ALL_RANKS & !(hand.mask | gap));
        let kind = |place: usize| usize::from(hand.kinds[place]) % W;
        let flush =
            |place: usize, rank: usize| usize::from(hand.mask) ^ 1 << kind(place) | 1 << rank;
        let net = |solver: &Self, place: usize, gap: u16| {
            let mut net = solver.nets[usize::from(hand.kept[place])].0[kind(place)];
            outs(gap).for_each(|rank| net += solver.gains[flush(place, rank)].0[kind(place)]);
            net
        };
        // Few flushes would be broken up even with all their outs.
        let hope = |place| self.hopes[usize::from(hand.mask) ^ 1 << kind(place)].0[kind(place)];
        if self.fee.is_none() || (0..5).all(|place| hope(place) <= to_beat) {
            return self.choose(number, STAND, all);
        }
        for &(gap, pairs) in gaps {
            let nets = (0..5).map(|place| (net(self, place, gap), place));
            let better = |best: (T, _), next: (T, _)| if next.0 > best.0 { next } else { best };
            let (_, place) = nets.fold((to_beat, STAND), better);
            self.choose(number, place, pairs);
            if place != STAND {
                outs(gap)
                    .for_each(|rank| self.flushing[flush(place, rank)].0[kind(place)] += pairs);
            }
        }
    }
}

/// The gaps that leave a suit these ranks, found without a branch.
#[inline(always)]
fn fitting<'a>(shown: &Shown, ranks: u16, room: &'a mut [(u16, i32)]) -> &'a [(u16, i32)] {
    let mut found = 0;
    for &gap in &shown.gaps {
        room[found] = gap;
        found += usize::from(gap.0 & ranks == 0);
    }
    &room[..found]
}
