//! Looking for a function among the nodes of a network, or a gate or two away from them.

use super::network::{Network, Signal};
use super::truth::{Target, Truth};

/// A search among some nodes. The order of the nodes decides which answer is found first.
#[derive(Default)]
pub struct Search {
    pub nodes: Vec<usize>,
    /// The signals that are true wherever the last target was, and those for its inverse.
    pub covers: [Vec<Signal>; 2],
    digests: Vec<u64>,
    /// The nodes looked at so far, as a measure of time that is the same on every machine.
    pub effort: usize,
}

impl Search {
    /// A signal that meets `target`, for which at most one gate is added to `network`.
    #[inline(never)]
    pub fn find(&mut self, network: &mut Network, target: &Target) -> Option<Signal> {
        self.effort += self.nodes.len();
        self.find_node(network, target)
            .or_else(|| self.find_and(network, target))
            .or_else(|| self.find_xor(network, target))
    }

    /// Like [`Self::find`], with one more gate, whose other operand is `given`. It is an and-gate
    /// if `given` is true wherever the target or its inverse is.
    pub fn find_with(
        &mut self,
        network: &mut Network,
        target: &Target,
        given: Signal,
    ) -> Option<Signal> {
        let truth = network.truth(given);
        for is_inverse in [false, true] {
            let target = target.inverted_if(is_inverse);
            if (target.on & !truth).is_never() {
                let rest = self.find(network, &target.within(truth))?;
                return Some(network.and(given, rest).inverted_if(is_inverse));
            }
        }
        let rest = self.find(network, &target.error_of(truth))?;
        Some(network.xor(given, rest))
    }

    /// Also fills `covers` and `digests`, unless it succeeds.
    fn find_node(&mut self, network: &Network, target: &Target) -> Option<Signal> {
        self.covers.iter_mut().for_each(Vec::clear);
        self.digests.clear();
        for &node in &self.nodes {
            let (truth, signal) = (network.truths[node], Signal::of(node));
            let (on, off) = (truth & target.on, truth & target.off);
            let cover = |part: Truth, whole: Truth| match part {
                _ if part.is_never() => Some(!signal),
                _ => (part ^ whole).is_never().then_some(signal),
            };
            match (cover(on, target.on), cover(off, target.off)) {
                (Some(of_on), Some(of_off)) if of_on != of_off => return Some(of_on),
                (Some(of_on), None) => self.covers[0].push(of_on),
                (None, Some(of_off)) => self.covers[1].push(of_off),
                _ => {}
            }
            self.digests.push((on | off).digest());
        }
        let is_constant = target.on.is_never() || target.off.is_never();
        is_constant.then(|| Signal::NEVER.inverted_if(target.off.is_never()))
    }

    fn find_and(&self, network: &mut Network, target: &Target) -> Option<Signal> {
        for (covers, is_inverse) in self.covers.iter().zip([false, true]) {
            let off = target.inverted_if(is_inverse).off;
            for (i, &a) in covers.iter().enumerate() {
                let excess = network.truth(a) & off;
                if let Some(&b) =
                    covers[..i].iter().find(|&&b| (excess & network.truth(b)).is_never())
                {
                    return Some(network.and(a, b).inverted_if(is_inverse));
                }
            }
        }
        None
    }

    fn find_xor(&self, network: &mut Network, target: &Target) -> Option<Signal> {
        let slot = |digest: u64| (digest.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 55) as usize;
        // A node that loses its slot to another is missed, which does no harm.
        let mut by_digest = [0u16; 512];
        let wanted = [(target.on.digest(), false), (target.off.digest(), true)];
        for (i, &digest) in self.digests.iter().enumerate() {
            for (wanted, is_inverse) in wanted {
                let other = usize::from(by_digest[slot(digest ^ wanted)]);
                if self.digests[other] == digest ^ wanted {
                    let a = Signal::of(self.nodes[i]).inverted_if(is_inverse);
                    let b = Signal::of(self.nodes[other]);
                    if target.error_of(network.truth(a) ^ network.truth(b)).on.is_never() {
                        return Some(network.xor(a, b));
                    }
                }
            }
            by_digest[slot(digest)] = i as u16;
        }
        None
    }
}
