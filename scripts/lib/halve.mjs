// `node halve.mjs MODULE LATE` cuts the embed's WebAssembly module in two, so that code which few embeds run
// is downloaded only by those.
//
// The first part keeps the memory, the tables and every function that it can reach without entering the late code. Each
// entry to that becomes a stub, which calls through the table `late`. The late part imports what it shares from the
// first, and fills that table when it is instantiated, which www/src/sim/late.ts does.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { PANICS, withoutLocations } from "./panics.mjs";
import { fail } from "./shell.mjs";
import { LARGEST_INLINED } from "./wasm.mjs";

/** The functions by which the late code is entered. */
const ENTRIES = [
  // Whatever Rust marks as `late`.
  "*::task::late::enter::*",
  // What only rules other than Life need. `await_kernel` holds them back until the code is there.
  "*::engine::kernel::circuit",
  "*::interpreter::Interpreter*::step",
  "*::small::Small*::advance",
  "*::Arena*::small::Stack*::reserve",
  "*::small::Small*::intern",
  // The search for the settling generation, which the worker starts only once it can.
  "boundless_studio*::forecast::forecast::*",
];
const TABLE = "late";

/** @typedef {binaryen.Module} Module */

/** @type {(target: binaryen.FunctionRef, body: binaryen.ExpressionRef) => void} The package's types leave this out. */
const setBody = Reflect.get(binaryen, "Function").setBody;

/** @type {<Item>(count: number, at: (index: number) => Item) => Item[]} */
const list = (count, at) => Array.from({ length: count }, (_, index) => at(index));

/** @param {Module} module */
function functionsOf(module) {
  return list(module.getNumFunctions(), (index) => binaryen.getFunctionInfo(module.getFunctionByIndex(index)));
}

/**
 * @param {Uint8Array} bytes
 * @returns {Module}
 */
function open(bytes) {
  const [module, has] = [binaryen.readBinary(bytes), binaryen.Features];
  // Emitting a module drops the section that lists these.
  const features = has.BulkMemory | has.BulkMemoryOpt | has.CallIndirectOverlong | has.Multivalue | has.MutableGlobals;
  module.setFeatures(features | has.NontrappingFPToInt | has.ReferenceTypes | has.SignExt | has.SIMD128);
  return module;
}

/**
 * @param {Uint8Array} bytes
 * @returns {Uint8Array} optimised, and still with its functions' names
 */
function optimised(bytes) {
  const module = open(bytes);
  for (const { name, base } of functionsOf(module)) {
    if (!base && PANICS.test(name)) setBody(module.getFunction(name), module.unreachable());
  }
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(0);
  binaryen.setOneCallerInlineMaxSize(LARGEST_INLINED);
  binaryen.setDebugInfo(true);
  for (const pattern of ENTRIES) {
    binaryen.setPassArgument("no-inline", pattern);
    module.runPasses(["no-inline"]);
  }
  module.optimize();
  return module.emitBinary();
}

/**
 * @param {Uint8Array} bytes a module with its functions' names
 * @returns {{ first: Uint8Array, late: Uint8Array }}
 */
function halve(bytes) {
  const whole = optimised(withoutLocations(bytes));
  const [first, late] = [open(whole), open(whole)];
  const entries = ENTRIES.flatMap((pattern) => {
    const matcher = new RegExp(`^${pattern.replaceAll("*", ".*")}$`);
    const found = functionsOf(first).filter(({ name }) => matcher.test(name));
    return found.length > 0 ? found : fail(`No function matches ${pattern}.`);
  });
  const tables = list(late.getNumTables(), (index) => binaryen.getTableInfo(late.getTableByIndex(index)).name);

  for (const module of [first, late]) module.addTable(TABLE, entries.length, entries.length);
  first.addTableExport(TABLE, TABLE);
  for (const [slot, { name, params, results }] of entries.entries()) {
    const operands = binaryen.expandType(params).map((type, index) => first.local.get(index, type));
    const stub = first.call_indirect(TABLE, first.i32.const(slot), operands, params, results);
    setBody(first.getFunction(name), stub);
  }
  // Only the first part is linked to the bindings, so it keeps them all for now.
  const bindings = functionsOf(first).filter(({ base }) => base);
  for (const { name } of bindings) first.addFunctionExport(name, `binding ${name}`);
  first.runPasses(["remove-unused-module-elements"]);

  // The late part starts as the whole, gives up all that the first has, and keeps what its entries can reach.
  const shared = functionsOf(first).filter(({ name }) => !entries.some((entry) => entry.name === name));
  for (const [index, { name, params, results }] of shared.entries()) {
    late.removeFunction(name);
    late.addFunctionImport(name, "first", String(index), params, results);
  }
  while (late.getNumExports() > 0) late.removeExport(binaryen.getExportInfo(late.getExportByIndex(0)).name);
  while (late.getNumElementSegments() > 0) {
    late.removeElementSegment(binaryen.getElementSegmentInfo(late.getElementSegmentByIndex(0)).name);
  }
  const names = entries.map(({ name }) => name);
  late.addActiveElementSegment(TABLE, TABLE, names, late.i32.const(0));
  late.addMemoryImport("0", "first", "memory");
  for (const name of [...tables, TABLE]) late.addTableImport(name, "first", name === TABLE ? TABLE : `table ${name}`);
  for (const name of tables) first.addTableExport(name, `table ${name}`);
  for (const global of list(first.getNumGlobals(), (index) => binaryen.getGlobalInfo(first.getGlobalByIndex(index)))) {
    if (!global.mutable) continue;
    late.removeGlobal(global.name);
    late.addGlobalImport(global.name, "first", global.name, global.type, true);
    first.addGlobalExport(global.name, global.name);
  }
  late.runPasses(["remove-memory-init", "remove-unused-module-elements"]);
  for (const { name } of bindings) first.removeExport(`binding ${name}`);
  for (const { name, base } of functionsOf(late)) if (base) first.addFunctionExport(name, base);

  binaryen.setDebugInfo(false);
  for (const module of [first, late]) {
    // Functions with like names have like code, which packs smaller side by side.
    module.runPasses(["reorder-functions-by-name", "reorder-locals"]);
    if (!module.validate()) fail("Cutting the embed's module in two made an invalid one.");
  }
  return { first: first.emitBinary(), late: late.emitBinary() };
}

const [modulePath = "", latePath = ""] = process.argv.slice(2);
const parts = halve(readFileSync(modulePath));
writeFileSync(modulePath, parts.first);
writeFileSync(latePath, parts.late);
