import { Desk } from "./support/desk.ts";
import { embedPage, GUN, frames } from "./support/embed.ts";
import { PHONE, test } from "./support/harness.ts";
const tags = `<life-label x="24" y="10" track="1/4,1/4" color="gold">input</life-label><life-label x="0" y="4">A block that steadies the queen bee shuttle</life-label>
<life-label x="1" y="4" color="tomato">方块稳定了蜂王穿梭机，否则它会爆炸。</life-label><life-label x="1" y="5">third</life-label><life-label x="2" y="5" color="oklch(60% .2 300)">fourth</life-label>
<life-label x="28" y="16" size="2" color="yellow">Bare letters<br>two lines</life-label><life-label x="22" y="3" size="2">over the cells</life-label>
<life-arrow x="8" y="16" to-x="13" to-y="9"></life-arrow><life-box x="34" y="2" width="2" height="2" color="tomato"></life-box><life-line x="0" y="19" to-x="20" to-y="19" color="yellow"></life-line>
<life-polygon points="15,12 20,12 18,17" fill color="black"></life-polygon><life-box x="10" y="2" width="8" height="7" fill color="dodgerblue"></life-box>`;
test("embed", async ({ visit, host, site }) => {
  const page = await embedPage({ visit, host, site }, [["light",640,""],["dark",640,""],["light",370,""],["contrast",370,'rule="B2/S34H"'],["dark",370,'rule="B45/S34L"']].map(([t,w,m])=>`<boundless-life ${m} theme="${t}" style="display:inline-block;width:${w}px;height:340px" area="-2,-3,40,25">${GUN}${tags}</boundless-life>`).join(""), {viewport:{width:1320,height:720}});
  await page.waitForTimeout(5000);
  await page.screenshot({ path: ".scratch/embed.png" });
}, 90000);
test.for([["desk",{}],["phone",{...PHONE,colorScheme:"dark",locale:"zh-CN"}]])("app %s", {timeout:90000}, async ([name,o], { visit }) => {
  const desk = await Desk.open(visit, "bo$2bo$3o!", o);
  await desk.keys("7"); await desk.drag([1,0]); await desk.submit({text:"A glider"});
  await desk.page.screenshot({ path: `.scratch/${name}1.png`, scale:"css" });
  await desk.button("make-box").click(); await desk.drag([-8,-8],[-3,-5]);
  await desk.button("figure-when").waitFor();
  await desk.page.locator(".figure-bar summary").click();
  await desk.page.screenshot({ path: `.scratch/${name}2.png`, scale:"css" });
  await desk.keys("Escape");
  await desk.button("figure-when").click();await desk.page.waitForTimeout(500);
  await desk.page.screenshot({ path: `.scratch/${name}3.png`, scale:"css" });
});
