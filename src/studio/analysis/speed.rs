//! Speeds as the field writes them.

use num_integer::Integer;

/// The speed in lowest terms, where c is one cell a generation, and the direction.
pub fn speed((dx, dy): (i64, i64), period: u64) -> Option<String> {
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
    let common = dx.gcd(&dy).gcd(&period);
    let (far, near, period) = (dx.max(dy) / common, dx.min(dy) / common, period / common);
    let per = if period == 1 { String::new() } else { format!("/{period}") };
    let direction = if near == 0 { "orthogonal" } else { "diagonal" };
    Some(match far {
        0 => return None,
        _ if near != 0 && near != far => format!("({far},{near})c{per} oblique"),
        1 => format!("c{per} {direction}"),
        _ => format!("{far}c{per} {direction}"),
    })
}
