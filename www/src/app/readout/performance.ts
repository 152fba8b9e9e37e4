/** The performance panel: what the engine achieves, and the settings that bear on it. */

import { html, nothing } from "lit";
import { Activity } from "lucide";
import type { Code } from "../../problems/problem.ts";
import { ENGINE_CHOICES } from "../../sim/settings.ts";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { exactCount, formatBytes, formatSeconds, parseCount, shortCount } from "../shell/numbers.ts";
import { choice, preference } from "../shell/preferences.ts";
import { sentence } from "../shell/problems.ts";
import { type Content, count, facts, field, segmented, select, textOf } from "../shell/widgets.ts";
import { offerGpu } from "./gpu/index.ts";
import { t } from "./strings.ts";

const MEMORY_MIB = [16, 64, 128, 256, 512, 1024, 2048, 3072];
const NONE = "–";
/** The problems that a setting in this panel can answer. */
const LIMITS: readonly Code[] = ["memory-limit", "export-memory-limit", "picture-memory-limit", "population-cap"];

function renderFigures({ stage, status }: App): Content {
  if (!status) return nothing;
  const { bounds, secondsPerGeneration, generationsPerSecond: rate } = status;
  return facts([
    [t("generation"), count(status.generation)],
    [t("population"), count(status.population)],
    [t("size"), bounds ? html`${count(bounds.width)} × ${count(bounds.height)}` : NONE],
    [t("timeAGeneration"), secondsPerGeneration ? formatSeconds(secondsPerGeneration) : NONE],
    [t("generationsASecond"), rate ? (rate < 10 ? rate.toFixed(1) : shortCount(rate)) : NONE],
    [t("framesASecond"), rate ? Math.round(stage.state.framesPerSecond) : NONE],
    [t("engine"), t(status.engine)],
    [t("memory"), formatBytes(status.heldBytes)],
  ]);
}

export function performancePanel(app: App): void {
  // Phones end a tab that takes much memory, without warning.
  const phone = matchMedia("(pointer: coarse)").matches;
  const lastingEngine = choice("engine", ENGINE_CHOICES);
  const engine = { value: lastingEngine.value };
  const memory = preference<number>("memory", phone ? 256 : 1024, (stored) => MEMORY_MIB.includes(stored as number));
  const capKind = choice("capKind", ["capAuto", "capCustom", "capOff"]);
  const cap = preference<string>("cap", "1000000", (stored) => typeof stored === "string" && /^\d+$/.test(stored));

  const apply = (): void => {
    const populationCap = ({ capAuto: "auto", capCustom: BigInt(cap.value), capOff: null } as const)[capKind.value];
    app.stage.set({ engine: engine.value, maxMemoryMiB: memory.value, populationCap });
  };
  const setter =
    <Value>(target: { value: Value }) =>
    (value: Value): void => {
      target.value = value;
      apply();
    };
  const typeCap = (event: Event): void => {
    const typed = parseCount(textOf(event));
    if (typed) setter(cap)(String(typed));
    else app.toast(t("badCap"), { level: "warning" });
    (event.target as HTMLInputElement).value = exactCount(BigInt(cap.value));
  };
  apply();
  const chooseEngine = (name: typeof engine.value): void => {
    lastingEngine.value = name;
    setter(engine)(name);
  };
  // The offer is about one world, and most others are far slower on the card. So it is not kept for the next visit.
  offerGpu(app, () => setter(engine)("gpu"));
  const measurement = new Later(app, async () => new (await import("./gpu/measure.ts")).Measurement(app));
  const measure = (): unknown => app.attempt(async () => (await measurement.get()).toggle());

  const sizes = MEMORY_MIB.map((mib) => [mib, mib < 1024 ? `${mib} MiB` : `${mib / 1024} GiB`] as const);
  const renderMemory = (): Content => field(t("memoryLimit"), select(sizes, memory.value, setter(memory)));
  app.addTo("running", renderMemory);
  app.remedyFor = (code) => {
    const run = (): void => app.openPanel("performance");
    if (code === "gpu-unused") return { offer: { title: t("changeEngine"), run } };
    if (code === "gpu-compiling") return { level: "info", sticky: true };
    return LIMITS.includes(code) ? { offer: { title: t("changeLimit"), run } } : {};
  };

  // A rule has one engine besides HashLife, and the choice `tile` stands for whichever that is.
  const usesChunks = (): boolean => ["range", "table"].includes(app.stage.state.look?.family ?? "");
  const engineHint = (): string => {
    const reason = engine.value === "gpu" && app.status?.refusal;
    return reason
      ? sentence(reason)
      : t(engine.value === "gpu" ? "gpuHint" : usesChunks() ? "chunkHint" : "engineHint");
  };
  const render = (): Content => html`${renderFigures(app)}
    <div class="field">
      ${segmented(
        t("engine"),
        ENGINE_CHOICES.map((name) => [name, t(name === "tile" && usesChunks() ? "chunk" : name)] as const),
        engine.value,
        chooseEngine,
      )}
      <p class="hint">${engineHint()}</p>
    </div>
    <button type="button" class="button" @click=${measure}>${t(measurement.part?.isRunning ? "stopMeasuring" : "measure")}</button>
    ${measurement.part?.render()}
    ${renderMemory()}
    <div class="field">
      ${segmented(
        t("capChoice"),
        (["capAuto", "capCustom", "capOff"] as const).map((kind) => [kind, t(kind)] as const),
        capKind.value,
        setter(capKind),
      )}
      ${capKind.value === "capAuto" ? html`<p class="hint">${t("capHint")}</p>` : nothing}
    </div>
    ${capKind.value === "capCustom" ? field(t("cap"), html`<input class="figures" .value=${exactCount(BigInt(cap.value))} @change=${typeCap} />`) : nothing}`;

  app.addPanel({
    id: "performance",
    group: "app",
    title: () => t("performance"),
    icon: Activity,
    keys: ["P"],
    place: "menu",
    render,
    closed: () => measurement.part?.stop(),
  });
}
