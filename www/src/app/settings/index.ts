/** The theme and the language, which follow the system until someone chooses. */

import { html } from "lit";
import { Languages, Settings2, SunMoon } from "lucide";
import type { App } from "../shell/app.ts";
import { type Language, language, preferredLanguage } from "../shell/i18n.ts";
import { choice } from "../shell/preferences.ts";
import { type Content, segmented } from "../shell/widgets.ts";
import { t } from "./strings.ts";

const THEMES = ["system", "light", "dark", "contrast"] as const;
const LANGUAGES = [
  ["en", "English"],
  ["zh-CN", "简体中文"],
] as const;

export function settings(app: App): void {
  const theme = choice("theme", THEMES);
  const chosenLanguage = choice("language", ["system", "en", "zh-CN"]);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const contrast = matchMedia("(prefers-contrast: more)");
  const root = document.documentElement;

  const apply = (): void => {
    const system = contrast.matches ? "contrast" : dark.matches ? "dark" : "light";
    root.dataset.theme = theme.value === "system" ? system : theme.value;
    root.lang = chosenLanguage.value === "system" ? preferredLanguage(navigator.languages) : chosenLanguage.value;
    app.life.setAttribute("theme", root.dataset.theme);
    app.life.lang = root.lang;
    document
      .querySelector("meta[name=theme-color]")
      ?.setAttribute("content", getComputedStyle(root).getPropertyValue("--canvas"));
    app.refresh();
  };
  const setTheme = (name: (typeof THEMES)[number]): void => {
    theme.value = name;
    apply();
  };
  const setLanguage = (tag: Language): void => {
    chosenLanguage.value = tag;
    apply();
  };
  apply();
  for (const query of [dark, contrast]) query.addEventListener("change", apply);
  addEventListener("languagechange", apply);

  const render = (): Content => html`
    ${segmented(
      t("theme"),
      THEMES.map((name) => [name, t(name)] as const),
      theme.value,
      setTheme,
    )}
    ${segmented(t("language"), LANGUAGES, language(), setLanguage)}
    ${(["cells", "running"] as const).map((slot) => html`<div><h3>${t(slot)}</h3>${app.renderSlot(slot)}</div>`)}`;

  const group = "app";
  app.addPanel({
    id: "settings",
    group,
    title: () => t("settings"),
    icon: Settings2,
    keys: [","],
    place: "menu",
    render,
  });
  app.addActions({
    id: "language",
    group,
    title: () => t("otherLanguage"),
    icon: Languages,
    run: () => setLanguage(language() === "en" ? "zh-CN" : "en"),
  });
  for (const name of THEMES) {
    app.addActions({
      id: `theme-${name}`,
      group,
      title: () => t("useTheme", { name: t(name) }),
      icon: SunMoon,
      run: () => setTheme(name),
    });
  }
}
