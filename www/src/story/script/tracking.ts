/** A camera that keeps pace with a pattern, as LifeViewer's `TRACK` asks. It may be panned and zoomed meanwhile. */

import type { Stage, State } from "../../element/stage.ts";
import { type Course, placeOn } from "../../sim/course.ts";
import type { Status } from "../../sim/types.ts";
import type { Camera } from "../../view/camera.ts";
import { fraction } from "../figures/read.ts";
import { shifted } from "../scenes/scene.ts";

function courseOf(velocity: string, generation: bigint): Course | null {
  const [x, y] = velocity.split(",").map(fraction);
  if (!x || !y) return null;
  return { generation, start: { x: 0n, y: 0n }, step: { x: x[0] * y[1], y: y[0] * x[1] }, period: x[1] * y[1] };
}

/**
 * Moves the camera at `velocity` from where it is, which is its place at the generation `since`. Without that, it leaves
 * the camera alone until the generation changes. It goes on until the function that it gives is called, or the camera is
 * told to fit, follow or lock on to something else. The option `untracked` then says so, and is saved with the work.
 */
export function track(stage: Stage, velocity: string, since?: bigint): () => void {
  const { director } = stage;
  const from = since ?? stage.state.status?.generation ?? 0n;
  const course = courseOf(velocity, from);
  if (!course) return () => {};
  // Each picture is placed from the last camera that a person chose, so rounding never adds up.
  let anchor = { camera: director.camera, generation: from };
  let last = anchor;
  const aim = (camera: Camera, { generation, grid }: Status): Camera => {
    if (camera !== last.camera) anchor = { camera, generation: last.generation };
    else if (generation === last.generation) return camera;
    const [start, end] = [placeOn(course, anchor.generation, grid), placeOn(course, generation, grid)];
    const along = (axis: "x" | "y"): number => Number(end[axis] - start[axis]) + end.beyond[axis] - start.beyond[axis];
    last = { camera: shifted(anchor.camera, along("x"), along("y")), generation };
    return last.camera;
  };
  const isOurs = (): boolean => director.mode.kind === "lock" && director.mode.aim === aim;
  if (since !== undefined) director.lock(aim, course);

  let before = stage.state.status?.generation ?? from;
  let hasRested = false;
  const work = stage.state.status?.work;
  const stop = stage.on("change", ({ status, playing }: State) => {
    const [was, now] = [before, status?.generation ?? before];
    before = now;
    const { kind } = director.mode;
    hasRested = kind === "guided" && (hasRested || !playing);
    if (isOurs()) return;
    if (kind !== "free" && kind !== "guided") {
      stop();
      return stage.set({ untracked: work });
    }
    // A scene keeps the camera until it has ended play, and play has begun again.
    if (now === was || (kind === "guided" && !(hasRested && playing))) return;
    anchor = last = { camera: director.camera, generation: was };
    director.lock(aim, course);
  });
  return () => {
    stop();
    if (isOurs()) director.leave("lock");
  };
}
