// The types of version 0.1.0 of the npm package. This is never run: it must compile against an installed copy.

import type { BoundlessLife, ExportFormat, Rect, Stats, View } from "boundless-life";
import type * as Engine from "boundless-life/engine";
import { Universe } from "boundless-life/engine";

type Count = number | bigint;
type Source = string | Uint8Array | Blob;
type Format = "rle" | "cells" | "life105" | "life106" | "mc" | "snapshot";
type Box = Record<"x" | "y" | "width" | "height", bigint>;
type Counts = { rule: string; generation: bigint; population: bigint; bounds: Box | null };
type Camera = { x: bigint; y: bigint; zoom: number };
type Options = { rule?: string; engine?: "auto" | "tile" | "hashlife"; maxMemory?: number };

declare function any<Type>(): Type;

any<Format>() satisfies ExportFormat & Engine.ExportFormat;
any<Box>() satisfies Rect & Engine.Rect;
any<Camera>() satisfies View;
any<Options>() satisfies Engine.LoadOptions;
any<NonNullable<Options["engine"]>>() satisfies Engine.EngineChoice;
any<Stats>() satisfies Counts & { engine: "tile" | "hashlife"; memoryBytes: number };

const life = document.createElement("boundless-life") satisfies BoundlessLife & HTMLElement;
life.load(any<Source>()) satisfies Promise<{ warnings: readonly string[] }>;
[life.step(), life.step(any<Count>()), life.goTo(any<Count>())] satisfies Promise<bigint>[];
[life.play(), life.pause(), life.reset(), life.undo(), life.redo()] satisfies Promise<void>[];
life.stats() satisfies Promise<Stats>;
[life.export(), life.export(any<Format>())] satisfies Promise<string>[];
life.view satisfies Camera;
life.view = any<{ x?: Count; y?: Count; zoom?: number }>();
life.addEventListener("frame", ({ detail }) => detail.generation satisfies bigint);
life.addEventListener("settled", ({ detail }) => detail.generation satisfies bigint, { once: true });
life.addEventListener("error", ({ message }) => message satisfies string);

Universe.load(any<Source>()) satisfies Promise<Universe>;
const universe = await Universe.load(any<Source>(), any<Options>());
universe satisfies Counts & { warnings: readonly string[] };
universe.step();
universe.step(any<Count>());
universe.goTo(any<Count>());
universe.get(any<Count>(), any<Count>()) satisfies boolean;
universe.set(any<Count>(), any<Count>());
universe.set(any<Count>(), any<Count>(), false);
[universe.export(), universe.export(any<Format>())] satisfies string[];
universe.free();
