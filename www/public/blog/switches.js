// The gate's two switches. An input is off while an eater stands in its lane.

const EATER = "2o$obo$2bo$2b2o!";
const PERIOD = 30n;
/** An eater does not fit between two gliders. But at this tick of a gun's period, it can take the place of one. */
const SWAP = 22n;

await customElements.whenDefined("boundless-life");
const gate = document.querySelector("#gate");
const switches = document.querySelectorAll(".switches input");
let changes = Promise.resolve();
let waiting = 0;

const placeOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });

/** A glider has five cells, and an eater at least six, even in mid-meal. */
async function isOn(input) {
  return [...(await gate.cells({ ...placeOf(input), width: 4, height: 4 }))].length < 6;
}

async function apply(input) {
  const now = await gate.step(0);
  const on = await isOn(input);
  if (on === input.checked) return gate.play();
  await Promise.all([
    gate.goTo(now + ((PERIOD + SWAP - (now % PERIOD)) % PERIOD)),
    gate.paste(EATER, { ...placeOf(input), mode: on ? "copy" : "xor" }),
    gate.play(),
  ]);
}

function change(input) {
  waiting += 1;
  changes = changes
    .then(() => apply(input))
    .catch(console.error)
    .finally(() => waiting--);
}

for (const input of switches) {
  input.addEventListener("change", () => change(input));
  // It may have been pressed before this script arrived.
  if (input.checked !== input.defaultChecked) change(input);
  // Reset, undo and stepping back can bring an eater back, or take it away.
  gate.addEventListener("frame", async () => {
    const before = changes;
    const on = await isOn(input);
    if (waiting === 0 && changes === before) input.checked = on;
  });
}
