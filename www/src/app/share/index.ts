/** Sharing by link, by embed and by picture, and opening the links that others have shared. */

import { Image, Share2 } from "lucide";
import { decodeLink, type Link, openLink } from "../../link/index.ts";
import { frameLink } from "../../link/sight.ts";
import { prefersReducedMotion } from "../../view/watch.ts";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import type { Page } from "./dialog.ts";
import { t } from "./strings.ts";

/** A library pattern that takes longer than this to come says so. */
const SLOW_MS = 300;

/** The address's link. Null if there is none, or if another link or work has come while its pattern was fetched. */
async function fetchLink(app: App): Promise<Link | null> {
  const [{ hash }, { opened }, work] = [location, app.stage, app.status?.work];
  // At the start of a first visit there is no work yet to compare with.
  const isWanted = (): boolean =>
    location.hash === hash && (work ? app.status?.work === work : app.stage.opened === opened);
  let waiting = true;
  const holds = (): boolean => waiting && isWanted();
  setTimeout(() => holds() && app.toast(t("fetchingLink"), { sticky: true, holds }), SLOW_MS);
  const link = await decodeLink(hash).finally(() => {
    waiting = false;
  });
  return isWanted() ? link : null;
}

async function openAddress(app: App): Promise<boolean> {
  const link = await fetchLink(app);
  if (!link) return false;
  // Another pattern may be asked for while this one waits, and must not get its generation or its view.
  const isLatest = (): boolean => app.stage.opened === opened;
  const opening = openLink(app.life, link, isLatest);
  const { opened } = app.stage;
  await opening;
  if (!isLatest()) return false;
  await frameLink(app.stage, link);
  if (link.speed !== undefined) app.stage.set({ speed: link.speed });
  if (link.colors) app.stage.set({ colouring: link.colors });
  app.loop = link.loop;
  if (link.playing && !prefersReducedMotion()) await app.life.play();
  return true;
}

async function showDialog(app: App, first: Page): Promise<void> {
  // What is shared is one moment, so play waits for the dialog, even that of a link which is opened behind it.
  const { life, stage } = app;
  const { playing } = stage.state;
  await life.pause();
  let playingWork = playing ? app.status?.work : undefined;
  const stopListening = stage.on("change", (state) => {
    if (!state.playing) return;
    playingWork = state.status?.work;
    stage.attempt(life.pause());
  });
  const pages = new Later(app, async () => new (await import("./dialog.ts")).SharePages(app, first, playing));
  await app.dialog({ title: () => t("share"), class: "wide", render: () => pages.render((part) => part.render()) });
  stopListening();
  pages.part?.close();
  if (playingWork !== undefined && playingWork === app.status?.work) await life.play();
}

export function share(app: App): void {
  app.openLink = () => openAddress(app);
  const group = "file";
  app.addActions(
    { id: "share", group, title: () => t("share"), icon: Share2, place: "top", run: () => showDialog(app, "link") },
    {
      id: "picture",
      group,
      title: () => t("savePicture"),
      icon: Image,
      place: "menu",
      run: () => showDialog(app, "picture"),
    },
  );
}
