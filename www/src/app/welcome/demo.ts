/** What a first visit sees: four Gosper guns round a pulsar, sending gliders out in every direction. */

import { prefersReducedMotion } from "../../view/watch.ts";
import type { App } from "../shell/app.ts";
import { t } from "./strings.ts";

const CELLS = `#CXRLE Pos=-32,-32
x = 65, y = 65, rule = B3/S23
9bo$8b2o$8bobo3$47b2o$47b2o2$16b2o44b2o$15b2o46b2o$17bo44bo$27b2o$25bo3bo$16bo7bo5bo$16bobo4b2obo3bo8b2o$19b2o
3bo5bo8b2o14bo$5b2o12b2o4bo3bo15b2o3b2o3b2o$5b2o12b2o6b2o25bobo$16bobo27bo3bo$16bo30b3o$47b3o3$50bo$14b2o33b3o
$14b2o32bo3bo$28b3o3b3o13bo$47bo5bo$26bo4bobo4bo8bo5bo$26bo4bobo4bo9bo3bo$26bo4bobo4bo10b3o$28b3o3b3o2$28b3o3b
3o$13b3o10bo4bobo4bo$12bo3bo9bo4bobo4bo$11bo5bo8bo4bobo4bo$11bo5bo$14bo13b3o3b3o$12bo3bo32b2o$13b3o33b2o$14bo
3$15b3o$15b3o30bo$14bo3bo27bobo$8bobo25b2o6b2o12b2o$8b2o3b2o3b2o15bo3bo4b2o12b2o$9bo14b2o8bo5bo3b2o$24b2o8bo3b
ob2o4bobo$34bo5bo7bo$35bo3bo$36b2o$2bo44bo$2o46b2o$b2o44b2o2$16b2o$16b2o3$54bobo$55b2o$55bo!`;

/** The guns, and a little space round them. */
const HEART = { x: -32n, y: -32n, width: 65n, height: 65n };
const SPEED = 15;

export async function showDemo(app: App): Promise<void> {
  const { life, stage } = app;
  const text = `#N ${t("demoName")}\n#C ${t("demoAbout")}\n${CELLS}`;
  stage.set({ speed: SPEED });
  // Both are asked for at once, so that whatever a script asks of the element comes after them.
  const loaded = life.load(text);
  if (!prefersReducedMotion()) void app.attempt(() => life.play());
  await loaded;
  app.work.markAsDemo();
  stage.fit(HEART);
}
