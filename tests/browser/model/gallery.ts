// Going through "Saved work".

import type { Locator } from "playwright-core";
import { gallery } from "../support/saving.ts";
import type { Tab } from "./tab.ts";

export interface Card {
  readonly name: string;
  readonly versions: number;
  readonly unsaved: boolean;
}

async function allCards({ page }: Tab): Promise<Locator> {
  const cards = await gallery(page);
  const more = page.locator(".saves").getByRole("button", { name: "Show more" });
  while (await more.count()) {
    const shown = await cards.count();
    await more.click();
    await cards.nth(shown).waitFor();
  }
  return cards;
}

export async function listWorks(tab: Tab): Promise<Card[]> {
  return (await allCards(tab)).evaluateAll((cards) =>
    cards.map((card) => ({
      name: card.querySelector("b").textContent,
      versions: Number.parseInt(card.querySelector(".badge").textContent, 10) || 0,
      unsaved: card.textContent.includes("Not saved"),
    })),
  );
}

/** Turns to a work's page, and gives the buttons of all its versions. */
export async function versionsIn(tab: Tab, card: Locator): Promise<Locator[]> {
  await card.getByRole("button", { name: /^Versions and more/ }).click();
  const region = tab.page.getByRole("region", { name: "Versions" });
  await region.locator(".tile").first().waitFor();
  const [folded, unfolded] = [false, true].map((state) => region.locator(`[aria-expanded=${state}]`));
  while (await folded.count()) {
    const count = await unfolded.count();
    await folded.first().click();
    await unfolded.nth(count).waitFor();
  }
  return region.locator(".tile").all();
}

/** Opens every version of every work in turn. The gallery is open at each. */
export async function* everyVersion(tab: Tab): AsyncGenerator<void> {
  const works = await (await allCards(tab)).count();
  for (let index = 0; index < works; index += 1) {
    for (const version of await versionsIn(tab, (await allCards(tab)).nth(index))) {
      await version.click();
      yield;
    }
  }
}
