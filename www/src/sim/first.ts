/** The module and the script with which every client starts. */

import wasmUrl from "#wasm/boundless_bg.wasm?url";
import lateUrl from "#wasm/late.wasm?url";
import { launcherOf } from "./launch.ts";
import EngineWorker from "./worker/index.ts?worker&inline";

export const FIRST_LAUNCHER = launcherOf(wasmUrl, EngineWorker, lateUrl);
