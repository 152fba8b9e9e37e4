//! Bitwise formulas, of which only the parts that are needed get written out, each once.

use crate::engine::kernel::Operation;

/// A value in the shader: a word of cells, or a vector of words.
#[derive(Clone, Copy)]
pub struct Term(usize);

#[derive(Default)]
pub struct Terms {
    /// An expression with a `$` for each operand, and those. A term that is written has none left.
    list: Vec<(String, Vec<Term>)>,
    /// The statements so far.
    pub text: String,
}

impl Terms {
    pub fn named(&mut self, name: String) -> Term {
        self.list.push((name, Vec::new()));
        Term(self.list.len() - 1)
    }

    pub fn of(&mut self, expression: &str, operands: &[Term]) -> Term {
        self.list.push((expression.into(), operands.into()));
        Term(self.list.len() - 1)
    }

    pub fn apply(&mut self, operation: Operation, a: Term, b: Term) -> Term {
        let expression = match operation {
            Operation::And => "$ & $",
            Operation::Or => "$ | $",
            Operation::Xor => "$ ^ $",
            Operation::AndNot => "$ & ~$",
        };
        self.of(expression, &[a, b])
    }

    /// Writes the statements that `term` still needs, and gives its name.
    pub fn write(&mut self, term: Term) -> String {
        let (mut expression, operands) = self.list[term.0].clone();
        if operands.is_empty() {
            return expression;
        }
        for operand in operands {
            expression = expression.replacen('$', &self.write(operand), 1);
        }
        let name = format!("t{}", term.0);
        self.text += &format!("    let {name} = {expression};\n");
        self.list[term.0] = (name.clone(), Vec::new());
        name
    }

    /// The cells in state 1, and those in higher states if there are such, from a state's digits.
    pub fn living_and_fading(&mut self, digits: &[Term]) -> (Term, Option<Term>) {
        let fading = digits[1..].iter().copied().reduce(|a, b| self.apply(Operation::Or, a, b));
        (fading.map_or(digits[0], |cells| self.apply(Operation::AndNot, digits[0], cells)), fading)
    }

    /// The next digits of cells of which the neighbours would have the `favoured` alive. Any other
    /// cell that is not empty counts up, and the `last` state is followed by 0.
    pub fn aged(
        &mut self,
        digits: &[Term],
        fading: Option<Term>,
        favoured: Term,
        last: u16,
    ) -> Vec<Term> {
        let Some(fading) = fading else { return vec![favoured] };
        // No state is above the last, so only the last has all of its ones.
        let ones = digits.iter().enumerate().filter(|(place, _)| last >> place & 1 == 1);
        let ending = ones.map(|(_, &digit)| digit).reduce(|a, b| self.apply(Operation::And, a, b));
        let ending = ending.expect("the last state is not 0");
        let mut carry = self.of("$ | ($ & ~$)", &[fading, digits[0], favoured]);
        let mut next = Vec::new();
        for &digit in digits {
            next.push(self.of("($ ^ $) & ~$", &[digit, carry, ending]));
            carry = self.apply(Operation::And, digit, carry);
        }
        next[0] = self.of("$ | ($ & ~$)", &[next[0], favoured, fading]);
        next
    }
}
