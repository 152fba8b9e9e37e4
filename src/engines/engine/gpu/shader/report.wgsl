// What is read back in place of the cells: a count, and a picture of the screen's size.
//
// The report starts with the population's two words, then ~left, ~top, right and bottom, which all
// grow from 0, and then the job's stamp. The picture starts at HEAD.

var<workgroup> found: array<atomic<u32>, 5>;

@compute @workgroup_size(THREADS)
fn count(@builtin(workgroup_id) team: vec3u, @builtin(local_invocation_index) member: u32) {
  if member < 5u { atomicStore(&found[member], 0u); }
  workgroupBarrier();
  var population = 0u;
  var reach = vec4u();
  for (var i = 0u; i < COUNTED; i++) {
    let at = ((job.first + team.x) * COUNTED + i) * THREADS + member;
    let y = at / job.stride;
    let column = at - y * job.stride;
    if y >= job.height { break; }
    let cells = stored(OCCUPIED, column, y);
    if cells != 0u {
      population += countOneBits(cells);
      let left = 32u * column + firstTrailingBit(cells);
      reach = max(reach, vec4u(~left, ~y, 32u * column + firstLeadingBit(cells) + 1u, y + 1u));
    }
  }
  atomicAdd(&found[4], population);
  for (var side = 0u; side < 4u; side++) { atomicMax(&found[side], reach[side]); }
  workgroupBarrier();
  if member < 4u { atomicMax(&report[2u + member], atomicLoad(&found[member])); }
  if member == 4u {
    let more = atomicLoad(&found[4]);
    if atomicAdd(&report[0], more) > ~more { atomicAdd(&report[1], 1u); }
    atomicStore(&report[6], job.stamp);
  }
}

// Each layer is `rows` of `columns` words. At scale 0 a word is 32 cells. Otherwise it is the
// populations of a few squares of 2^scale cells a side: a byte for each, or two if they need it.
@compute @workgroup_size(THREADS)
fn picture(@builtin(global_invocation_id) id: vec3u) {
  let line = id.x / job.columns;
  let column = id.x % job.columns;
  let layer = line / job.rows;
  if layer >= LAYERS { return; }
  let top = job.top + i32((line % job.rows) << job.scale);
  var word = 0u;
  if job.scale == 0u {
    word = clipped(layer, job.left + i32(32u * column), top);
  } else {
    let side = 1i << job.scale;
    let squares = select(2u, 4u, job.scale <= 3u);
    for (var square = 0u; square < squares; square++) {
      let left = job.left + i32(column * squares + square) * side;
      var population = 0u;
      for (var y = top; y < top + side; y++) {
        population += countOneBits(clipped(layer, left, y) & lowest_bits(side));
      }
      word |= population << (square * (32u / squares));
    }
  }
  atomicStore(&report[HEAD + id.x], word);
}
