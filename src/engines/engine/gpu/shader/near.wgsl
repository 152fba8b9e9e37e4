// Moving a tile between the buffers and its threads. `near.rs` writes what they do with it.
//
// Member t of a workgroup owns rows t·ROWS and on. It finds word w of its row r at slot r·WORDS + w.
// Slots are one word longer than they need be, so that neither way of walking them meets a bank twice.

const SLOT = THREADS + 1u;
var<workgroup> tile: array<u32, SLOTS * SLOT>;

fn taken(slot: u32, member: u32) -> vec4u {
  let at = slot * SLOT + member;
  return vec4u(tile[at], tile[at + SLOT], tile[at + 2u * SLOT], tile[at + 3u * SLOT]);
}

fn put(slot: u32, member: u32, words: vec4u) {
  let at = slot * SLOT + member;
  tile[at] = words.x;
  tile[at + SLOT] = words.y;
  tile[at + 2u * SLOT] = words.z;
  tile[at + 3u * SLOT] = words.w;
}

fn in_tile(word: u32, row: u32) -> u32 {
  return (row % ROWS * WORDS + word) * SLOT + row / ROWS;
}

// The top left cell of a workgroup's tile, which is HALO cells outside the part that it keeps.
fn corner_of(team: u32) -> vec2i {
  let across = (job.stride + WORDS - 2u) / (WORDS - 1u);
  let kept = vec2u(32u * (WORDS - 1u), ROWS * THREADS - 2u * HALO);
  return vec2i(vec2u(team % across, team / across) * kept) - i32(HALO);
}

// Neighbouring members read neighbouring words, which memory is quickest at.
fn fetch(plane: u32, corner: vec2i, member: u32) {
  workgroupBarrier();
  let word = member % WORDS;
  for (var row = member / WORDS; row < ROWS * THREADS; row += THREADS / WORDS) {
    tile[in_tile(word, row)] = seen(plane, corner.x + i32(32u * word), corner.y + i32(row));
  }
  workgroupBarrier();
}

fn keep(plane: u32, corner: vec2i, member: u32) {
  workgroupBarrier();
  let word = member % WORDS;
  let x = corner.x + i32(32u * word + HALO);
  if word < WORDS - 1u && x < i32(job.width) {
    let end = min(ROWS * THREADS - HALO, u32(i32(job.height) - corner.y));
    let mask = inside(x);
    for (var row = HALO + member / WORDS; row < end; row += THREADS / WORDS) {
      let cells = (tile[in_tile(word, row)] >> HALO) | (tile[in_tile(word + 1u, row)] << HALO);
      after[place(plane, u32(x) / 32u, u32(corner.y + i32(row)))] = cells & mask;
    }
  }
  workgroupBarrier();
}

// Four words of cells that a wall leaves alone: by their columns, and by their row.
fn columns_inside(x: i32) -> vec4u {
  return vec4u(inside(x), inside(x + 32), inside(x + 64), inside(x + 96));
}

fn row_inside(y: i32) -> vec4u {
  return vec4u(select(0u, 0xffffffffu, u32(y) < job.height));
}
