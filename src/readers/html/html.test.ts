import { describe, expect, test } from "vitest";
import { kindsLeftOut, read, tablesIn, textIn } from "../../../test/support/reading.ts";

const REST = "<p>The hut stands under the pass.</p>";

describe("a page", () => {
  test.each([
    ["a class", "<style>p .old, h9 { text-decoration: line-through }</style>", 'class="old"', "struck"],
    ["a rule that wins", "<style>#x{display:none} span.on{display:inline}</style>", 'id="x" class="on"', "hidden"],
    ["no size", "", 'style="font-size:0"', "hidden"],
    ["no opacity", "", 'style="opacity:0"', "hidden"],
    ["white on white", "", 'style="color:#FFF"', "hidden"],
    ["a place far off", "", 'style="position:absolute;left:-9999px"', "hidden"],
  ])("leaves out text by %s", async (_, head, attributes, kind) => {
    const page = `${head}<p>Beds cost <span ${attributes}>61 </span>74.</p>`;
    expect([await textIn("a.html", page), kindsLeftOut(await read("a.html", page))]).toEqual(["Beds cost 74.", [kind]]);
  });

  test.each([
    ["only paper hides", "<style>@media print { .a { display: none } }</style><p class=a>"],
    ["a wide screen shows", "<style>.a{display:none} @media (min-width:600px){.a{display:block}}</style><p class=a>"],
    ["fades in", '<p style="opacity:0;transform:translateY(9px)">'],
    ["is white on blue", '<div style="background:navy"><p style="color:white">'],
    ["may have a background from another file", '<link rel=stylesheet href=a.css><p style="color:white">'],
  ])("keeps text that %s", async (_, opening) => {
    expect(await textIn("a.html", `${REST}${opening}Beds cost 74.`)).toContain("Beds cost 74.");
  });

  test("that is hidden whole until a script runs is read", async () => {
    expect(await textIn("a.html", `<body style="display:none">${REST}</body>`)).toBe("The hut stands under the pass.");
  });

  test("that is streamed has its late parts in their places", async () => {
    const page = `<main><h1>Huts</h1><!--$?--><template id="B:0"></template><p>Wait</p><!--/$--></main>
      <div hidden id="S:0"><table><tr><th>Hut<th>Beds</tr><template id="P:1"></template></table></div>
      <table hidden><tbody id="S:1"><tr><td>Col<td>36</tr></tbody></table><script>$RS("S:1","P:1");$RC("B:0","S:0")</script>`;
    expect(await tablesIn("a.html", page)).toEqual([
      [
        ["Hut", "Beds"],
        ["Col", 36],
      ],
    ]);
    expect(await textIn("a.html", page)).not.toContain("Wait");
  });

  test("shows the numbers of its lists, and leaves out hidden and struck rows", async () => {
    const page = `<ol start=3 type=a><li>Book<li><p>Pay</ol><table><tr><th>Hut<th>Beds<tr hidden><td>Old<td>9
      <tr style="text-decoration:line-through"><td>Shut<td>7<tr><td>Col<td>36</table>`;
    expect(await textIn("a.html", page)).toBe("c. Book\nd. Pay\n| Hut | Beds |\n| --- | --- |\n| Col | 36 |");
  });

  test.each([
    '<script type="application/ld+json">{"datePublished":"2003-01-09","dateModified":"2024-06-07T10:00:00Z"}</script>',
    '<meta property="article:published_time" content="2003-01-09"><meta property="article:modified_time" content="2024-06-07">',
    "<body><p>公開日：2003年1月9日 更新日：2024年6月7日</p>",
    "<body><footer>This page was last edited on 7 June 2024, at 14:21.</footer>",
  ])("is dated by its last change: %s", async (dating) => {
    expect((await read("a.html", dating + REST)).source.publishedAt).toBe("2024-06-07");
  });
});

describe("Markdown", () => {
  test("keeps code, ranges and brackets as they are", async () => {
    const text = "Run `a ~~b~~ <del>c</del>` on argv[1] for 3~5 days if x<y, or [^a-z].";
    expect(await textIn("a.md", text)).toBe(text);
    expect(await textIn("a.txt", "It is ~~not~~ <s>so</s>.")).toBe("It is ~~not~~ <s>so</s>.");
  });

  test("drops footnote marks and comments, and counts a list that is written with ones", async () => {
    const text = "Beds: 36[^1].\n\n<!--\nBeds: 99\n\nOr 98\n-->\n\n1. Book\n1. Pay\n\n1. Climb\n\n[^1]: In July.";
    expect(await textIn("a.md", text)).toBe("Beds: 36.\n1. Book\n2. Pay\n3. Climb\n[^1]: In July.");
  });

  test("reads a table that is written in HTML", async () => {
    const text =
      "# Huts\n\n<table>\n<tr><th>Hut<th>Beds\n\n<tr><td>Col<td rowspan=2>50\n<tr><td>Tarn\n</table>\n\nMore.";
    expect(await tablesIn("a.md", text)).toEqual([
      [
        ["Hut", "Beds"],
        ["Col", 50],
        ["Tarn", null],
      ],
    ]);
  });
});

describe("nesting", () => {
  test.each([
    ["a.html", `${"<div>".repeat(200_000)}Deep.`],
    ["a.md", `${"<div>".repeat(200_000)}Deep.`],
    ["a.md", `${">".repeat(2000)} Deep.`],
    ["a.md", `${"- ".repeat(2000)}Deep.`],
    ["a.md", `${"[".repeat(30_000)}Deep${"]".repeat(30_000)}`],
    ["a.eml", `Content-Type: text/html\n\n${"<b>".repeat(2000)}Deep.`],
  ])("past the limit is refused in %s (%#)", async (name, content) => {
    await expect(read(name, content)).rejects.toMatchObject({ code: "file_too_deep" });
  });

  test.each([
    ["a.html", `${"<div>".repeat(990)}Deep.`],
    ["a.html", `${"<table><tr><td>".repeat(330)}Deep.`],
    ["a.md", `${">".repeat(40)} Deep.`],
  ])("under the limit is read in %s (%#)", async (name, content) => {
    expect(await textIn(name, content)).toContain("Deep.");
  });
});
