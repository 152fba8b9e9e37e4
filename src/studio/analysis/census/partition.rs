//! Disjoint sets of the numbers below a bound, which can be joined.

/// Each number's parent. A set is named by its root, which is its least member.
pub struct Partition(Vec<usize>);

impl Partition {
    /// Every number below `size` in a set of its own.
    pub fn new(size: usize) -> Self {
        Self((0..size).collect())
    }

    /// The name of the set that holds `member`.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Makes one set of those that hold `a` and `b`.
    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The sets, each in rising order.
    pub fn sets(mut self) -> Vec<Vec<usize>> {
        let mut sets = vec![Vec::new(); self.0.len()];
        for member in 0..sets.len() {
            sets[self.root(member)].push(member);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }
}
