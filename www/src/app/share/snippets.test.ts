import { expect, test } from "vitest";
import { elementSnippet } from "./snippets.ts";

test("a snippet has a line for each line of the pattern and for each tag", () => {
  const pattern = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
  const tags = [
    { kind: "label", x: "1", y: "-2", text: "It's the input\nof gate_1" },
    { kind: "box", x: "0", y: "0", width: "3", height: "3", fill: "" },
  ];
  expect(elementSnippet([["autoplay", ""]], { pattern, tags })).toBe(`<boundless-life autoplay>
  <code hidden>
    #N Glider<br />
    x = 3, y = 3, rule = B3/S23<br />
    \`bo$2bo$3o!\`<br />
  </code>
  <life-label x="1" y="-2">It's the input<br />of gate_1</life-label>
  <life-box x="0" y="0" width="3" height="3" fill></life-box>
</boundless-life>`);
});

test("text holds nothing that Markdown, MDX or a template would read", () => {
  const text = "{{a}} <b> *c* _d_ `e` $f$ [g](h) ~i~ \\j -- &amp;\n\n# k\n- l\n1. m";
  const snippet = elementSnippet([], { pattern: text, tags: [{ kind: "scene", name: '{"}\n\n', text }] });
  const inside = snippet.replace(/<\/?(boundless-life|code hidden|code|br \/|life-scene[^>]*)>|&(#\d+|[a-z]+);/g, "\0");
  expect(inside).not.toMatch(/[{}<>*_`$~\\&"]|\]\(|--|^\s*([#-]|1\.)/m);
  expect(snippet).not.toMatch(/[{}]|\n\s*\n/);
});

test("tags from a stranger bring no script or style into the page", () => {
  const tags = [
    { kind: "label", onclick: "a()", style: "position: fixed", 'x="1" onfocus': "a()", id: "body", y: '"><img>' },
    { kind: "label><script", text: "a()" },
  ];
  expect(elementSnippet([], { pattern: "", tags })).toBe(
    '<boundless-life>\n  <life-label y="&quot;&gt;&lt;img&gt;"></life-label>\n</boundless-life>',
  );
});
