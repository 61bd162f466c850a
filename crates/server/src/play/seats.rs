//! The stories of the pages that are open.

use std::{
    collections::VecDeque,
    hash::{BuildHasher, RandomState},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use dramaturg_protocol::sitting::Seat;

/// The server is not told when a page closes, so past this many the one unused for longest is dropped.
const MOST: usize = 32;

/// A seat, and the world that it is in.
#[derive(Clone)]
pub(super) struct TakenSeat {
    /// The position of its world among the offers.
    pub(super) offer: usize,
    /// Waiting for this lock takes no thread, so one slow story cannot use up the server's.
    pub(super) seat: Arc<tokio::sync::Mutex<Seat>>,
}

impl TakenSeat {
    pub(super) fn new(offer: usize, seat: Seat) -> Self {
        Self { offer, seat: Arc::new(seat.into()) }
    }
}

/// The one used last comes first.
#[derive(Default)]
pub(super) struct Seats(Mutex<VecDeque<(u64, TakenSeat)>>);

impl Seats {
    /// Gives its number, which is random so that a page left over from an earlier server finds no seat.
    pub(super) fn add(&self, taken: TakenSeat) -> u64 {
        let number = RandomState::new().hash_one(());
        let mut seats = self.lock();
        seats.truncate(MOST - 1);
        seats.push_front((number, taken));
        number
    }

    pub(super) fn get(&self, number: u64) -> Option<TakenSeat> {
        let mut seats = self.lock();
        let at = seats.iter().position(|(each, _)| *each == number)?;
        seats.make_contiguous()[..=at].rotate_right(1);
        Some(seats[0].1.clone())
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(u64, TakenSeat)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
