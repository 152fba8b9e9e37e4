/** The lean module and its worker, for the app's prelude. A build that is to have none makes this null. */

import wasmUrl from "#lean/boundless_bg.wasm?url";
import lateUrl from "#lean/late.wasm?url";
import { type Launcher, launcherOf } from "./launch.ts";
import LeanWorker from "./worker/lean.ts?worker&inline";

export const LEAN_LAUNCHER: Launcher | null = launcherOf(wasmUrl, LeanWorker, lateUrl);
