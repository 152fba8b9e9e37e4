/** Words an element's problems in its language. Most embeds never have one, so the catalogue is fetched on demand. */

import { type Say, speaker } from "../problems/wording.ts";
import { languageOf } from "./words.ts";

/** A failure is reported after this long, even if the catalogue is still on its way. */
const PATIENCE_MS = 10_000;

/** Never rejects: without the catalogue, it has the essentials. */
export async function speakerFor(element: Element): Promise<Say> {
  const fetched = await Promise.race([
    import("../problems/catalogue.ts").catch(() => null),
    new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null)),
  ]);
  const language = languageOf(element);
  return speaker(language, fetched?.CATALOGUE[language]);
}
