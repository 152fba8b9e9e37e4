/** The ways into palettes, full screen, and cells made of text or a picture. Each is fetched when it is first wanted. */

import { ImagePlus, Maximize2, Palette, Presentation, Sparkles, Type } from "lucide";
import { COLOURINGS, type ColouringName } from "../../view/colouring.ts";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { choice, preference } from "../shell/preferences.ts";
import { t } from "./strings.ts";

const group = "view";

/** Returns the way to choose a colouring and have it remembered. */
function addColourings(app: App): (name: ColouringName) => void {
  const { stage } = app;
  const [plain, ...trailing] = COLOURINGS;
  // The switch is older than the palettes, and says whether the last of them that was chosen is on.
  const [isOn, last] = [preference<boolean>("age", false), choice("palette", trailing)];
  const choose = (name: ColouringName): void => {
    isOn.value = name !== plain;
    if (name !== plain) last.value = name;
    stage.set({ colouring: name });
  };
  stage.set({ colouring: isOn.value ? last.value : plain });
  const active = (): boolean => stage.state.options.colouring !== plain;
  const run = (): void => choose(active() ? plain : last.value);
  app.addActions({ id: "age", group, title: () => t("trails"), icon: Sparkles, keys: ["A"], active, run });
  for (const name of COLOURINGS) {
    const title = (): string => t("useColours", { name: t(name) });
    app.addActions({ id: `colours-${name}`, group, title, icon: Palette, run: () => choose(name) });
  }
  const swatches = new Later(app, () => import("./swatches.ts"));
  app.addTo("cells", () => swatches.render((part) => part.renderSwatches(app, choose)));
  return choose;
}

export function looks(app: App): void {
  const choose = addColourings(app);
  const cinema = new Later(app, async () => new (await import("./cinema.ts")).Cinema(app, choose));
  const watch = (touring: boolean) => async (): Promise<void> => {
    // This must be asked during the click. Where it is missing or refused, the cells still fill the page.
    document.documentElement.requestFullscreen?.().catch(() => {});
    (await cinema.get()).enter(touring);
  };
  const stencils = new Later(app, () => import("../stencil/index.ts"));
  app.takePicture = async (file) => (await stencils.get()).askAboutPicture(app, file);
  const choosePicture = (): void => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
    input.addEventListener("change", () => app.attempt(() => input.files?.[0] && app.takePicture(input.files[0])));
    input.click();
  };

  const place = "menu";
  app.addActions(
    { id: "full-screen", group, title: () => t("fullScreen"), icon: Maximize2, keys: ["Z"], place, run: watch(false) },
    {
      id: "library-tour",
      group,
      title: () => t("tour"),
      icon: Presentation,
      keys: ["Shift+Z"],
      place,
      run: watch(true),
    },
    {
      id: "text-cells",
      group: "edit",
      title: () => t("fromText"),
      icon: Type,
      place,
      run: async () => (await stencils.get()).askForText(app),
    },
    { id: "picture-cells", group: "edit", title: () => t("fromPicture"), icon: ImagePlus, place, run: choosePicture },
  );
}
