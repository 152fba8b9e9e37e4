/** Everything that a person can do is an action. Buttons, keys, the menu, help and the palette all read this list. */

import type { IconNode } from "lucide";

export const GROUPS = ["file", "play", "edit", "selection", "explore", "view", "app"] as const;
export type Group = (typeof GROUPS)[number];

export interface Action {
  readonly id: string;
  readonly title: () => string;
  /** What help calls it, if the title changes with the state. */
  readonly summary?: () => string;
  readonly group: Group;
  readonly icon?: IconNode | (() => IconNode);
  /**
   * As in `Enter`, `Space`, `?`, `Shift+M` or `Mod+Shift+Z`, where Mod is Ctrl or ⌘. When enabled actions share a key,
   * the last one added takes it.
   */
  readonly keys?: readonly string[];
  /** The keys are listed, but left to the browser, which turns them into a `copy`, `cut` or `paste` event. */
  readonly nativeKeys?: boolean;
  /** It makes sense only with one of its keys, so the palette leaves it out. */
  readonly keysOnly?: boolean;
  /** Holding the key down repeats the action. */
  readonly repeats?: boolean;
  /** `menu` lists it in the menu. `top` also gives it a button in the top corner, and `top-wide` only if there is room. */
  readonly place?: "menu" | "top" | "top-wide";
  readonly enabled?: () => boolean;
  /** For a switch or a tool: whether it is on. */
  readonly active?: () => boolean;
  /** Gets the key that was pressed, if one was. A failure is shown as a message. */
  readonly run: (key?: string) => unknown;
}

export function isEnabled(action: Action): boolean {
  return action.enabled?.() ?? true;
}

type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey"> & {
  getModifierState(key: string): boolean;
};

/** What a US keyboard has, without and with Shift, on the keys that other alphabets need for their further letters. */
const SYMBOLS: Record<string, string> = {
  BracketLeft: "[{",
  BracketRight: "]}",
  Backslash: "\\|",
  Comma: ",<",
  Period: ".>",
  Slash: "/?",
  Minus: "-_",
  Equal: "=+",
};

/** A key that types a letter which English lacks goes by its position. */
function byPosition({ key, code, shiftKey }: KeyPress): string | undefined {
  if (!/^[\p{L}\p{M}]$/u.test(key) || /[a-z]/i.test(key)) return undefined;
  return /^Key(.)$/.exec(code)?.[1] ?? SYMBOLS[code]?.[Number(shiftKey)];
}

/** A key press, spelled as in `Action.keys`. */
export function keyName(event: KeyPress): string {
  const position = byPosition(event);
  const key = position || (event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key);
  // For a symbol, Shift and AltGr are only the way in which this keyboard reaches it.
  const symbol = /^[^A-Z]$/.test(key);
  const altGraph = symbol && event.getModifierState("AltGraph");
  const mod = event.metaKey || (event.ctrlKey && !altGraph);
  return [mod && "Mod", event.altKey && !symbol && "Alt", event.shiftKey && !symbol && "Shift", key]
    .filter(Boolean)
    .join("+");
}

const KEY_CAPS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/** The caps of the keys to press together. */
export function keyCaps(name: string): string[] {
  // ⌘Space belongs to macOS, so there too it is Ctrl.
  const mod = /Mac|iPhone|iPad/.test(navigator.platform) && !name.endsWith("Space") ? "⌘" : "Ctrl";
  return name.split(/\+(?=.)/).map((key) => (key === "Mod" ? mod : (KEY_CAPS[key] ?? key)));
}
