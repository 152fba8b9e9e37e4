/** The module and the script with which a client starts, unless it is given a prelude. */

import wasmUrl from "#wasm/boundless_bg.wasm?url";
import lateUrl from "#wasm/late.wasm?url";
import { launcherOf } from "./launch.ts";
import EngineWorker from "./worker/index.ts?worker&inline";

export const FIRST_LAUNCHER = launcherOf(wasmUrl, EngineWorker, __STUDIO__ ? null : lateUrl);
