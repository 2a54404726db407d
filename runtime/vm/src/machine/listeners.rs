//! Who listens now, for each bit of a hook.

#[derive(Clone, Copy, Debug, Default)]
struct Audience {
    count: u16,
    /// The exclusive or of their cards. While there is just one, this is that card.
    cards: u16,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Listeners {
    /// The bits that have a listener.
    pub audible: u64,
    audiences: [Audience; 64],
}

impl Listeners {
    /// The rules count as card 0.
    pub fn new(of_rules: u64) -> Self {
        let mut listeners = Self {
            audible: 0,
            audiences: [Audience::default(); 64],
        };
        listeners.change(0, 0, of_rules);
        listeners
    }

    /// Notes the bits that a card listened to, and those that it listens to now.
    #[inline]
    pub fn change(&mut self, card: usize, before: u64, after: u64) {
        let mut changed = before ^ after;
        while changed != 0 {
            let bit = changed.trailing_zeros();
            changed &= changed - 1;
            let audience = &mut self.audiences[bit as usize];
            audience.cards ^= card as u16;
            audience.count = match after >> bit & 1 {
                0 => audience.count - 1,
                _ => audience.count + 1,
            };
            self.audible = self.audible & !(1 << bit) | u64::from(audience.count > 0) << bit;
        }
    }

    #[inline]
    pub fn count(&self, bit: u64) -> u16 {
        self.audience(bit).count
    }

    /// The card that listens, if it is the only one.
    #[inline]
    pub fn only(&self, bit: u64) -> Option<usize> {
        let audience = self.audience(bit);
        (audience.count == 1).then_some(audience.cards.into())
    }

    #[inline]
    fn audience(&self, bit: u64) -> Audience {
        self.audiences[bit.trailing_zeros() as usize % 64]
    }
}

const _: () = assert!(super::MAX_CARDS < u16::MAX as usize / 2);
