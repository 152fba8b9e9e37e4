// The buffers, and reading cells from them at any place.
//
// A row of cells is `stride` words for each binary digit of their states. The lowest bit of a word
// is its leftmost cell, and the bits past the width are 0.

struct Job {
  for_the_host: vec4u,
  width: u32,
  height: u32,
  stride: u32,
  // The number of this dispatch's first workgroup.
  first: u32,
  generations: u32,
  odd: u32,
  stamp: u32,
  // Those of a picture.
  scale: u32,
  left: i32,
  top: i32,
  columns: u32,
  rows: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> before: array<u32>;
@group(0) @binding(2) var<storage, read_write> after: array<u32>;
@group(0) @binding(3) var<storage, read_write> report: array<atomic<u32>>;

// A layer is a digit, or the cells that are not in state 0, or those in state 1.
const OCCUPIED = PLANES;
const LIVING = PLANES + 1u;

fn place(plane: u32, column: u32, y: u32) -> u32 {
  return (y * PLANES + plane) * job.stride + column;
}

fn stored(layer: u32, column: u32, y: u32) -> u32 {
  if layer < PLANES { return before[place(layer, column, y)]; }
  let lowest = before[place(0u, column, y)];
  var higher = 0u;
  for (var plane = 1u; plane < PLANES; plane++) { higher |= before[place(plane, column, y)]; }
  return select(lowest & ~higher, lowest | higher, layer == OCCUPIED);
}

// The 32 cells from (x, y) rightwards. Those outside are dead.
fn clipped(layer: u32, x: i32, y: i32) -> u32 {
  if u32(y) >= job.height { return 0u; }
  let column = u32(x >> 5u);
  let shift = u32(x) & 31u;
  var cells = 0u;
  if column < job.stride { cells = stored(layer, column, u32(y)) >> shift; }
  if shift != 0u && column + 1u < job.stride {
    cells |= stored(layer, column + 1u, u32(y)) << (32u - shift);
  }
  return cells;
}

fn wrapped(at: i32, side: u32) -> i32 {
  if u32(at) < side { return at; }
  if at >= 0 { return i32(u32(at) % side); }
  return i32(side - 1u - u32(-1 - at) % side);
}

// The same, as neighbours see them: a torus repeats for ever, even within one word.
fn seen(layer: u32, x: i32, y: i32) -> u32 {
  var row = y;
  if JOINED_DOWN { row = wrapped(y, job.height); }
  if !JOINED_ACROSS { return clipped(layer, x, row); }
  let start = wrapped(x, job.width);
  var cells = clipped(layer, start, row);
  for (var have = job.width - u32(start); have < 32u; have += job.width) {
    cells |= stored(layer, 0u, u32(row)) << have;
  }
  return cells;
}

fn lowest_bits(bits: i32) -> u32 {
  return select((1u << u32(clamp(bits, 0, 31))) - 1u, 0xffffffffu, bits >= 32);
}

// Those of the 32 cells from x rightwards that lie inside.
fn inside(x: i32) -> u32 {
  return lowest_bits(i32(job.width) - x) & ~lowest_bits(-x);
}
