// Counting the living cells in one row of a long range. `far.rs` writes the rest.

// For the 32 cells from x rightwards: the count of the cell before them, and the cells that come
// into range and go out of it with each move to the right.
struct Slide {
  start: i32,
  gained: u32,
  lost: u32,
}

fn slide(x: i32, y: i32) -> Slide {
  let lost = seen(LIVING, x - RANGE - 1, y);
  var start = countOneBits(lost & lowest_bits(2 * RANGE + 1));
  for (var done = 32; done <= 2 * RANGE; done += 32) {
    start += countOneBits(seen(LIVING, x - RANGE - 1 + done, y) & lowest_bits(2 * RANGE + 1 - done));
  }
  return Slide(i32(start), seen(LIVING, x + RANGE, y), lost);
}

// Cell 4n + i of a word goes to the lowest bit of hexadecimal digit n of lane i.
fn dealt(cells: u32) -> vec4u {
  return (vec4u(cells) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(0x11111111u);
}

fn gathered(lanes: vec4u) -> u32 {
  return lanes.x | (lanes.y << 1u) | (lanes.z << 2u) | (lanes.w << 3u);
}
