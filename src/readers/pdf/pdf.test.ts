import { describe, expect, test } from "vitest";
import { pdf } from "../../../test/support/pdf.ts";
import { kindsLeftOut, read, tablesIn, textIn } from "../../../test/support/reading.ts";

const SENTENCE = "The hut has 36 beds and stays open until the first snow.";
const HEADER = ["Hut", "Beds", "Stoves"];
const ROWS = [
  ["Col", 36, 2],
  ["Tarn", 14, 1],
  ["Scree", 8, 3],
  ["Ridge", 21, 4],
  ["Moor", 17, 5],
];
const PICTURE = "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q";
const grid = (rows, top = 100, step = 16, left = 60) =>
  rows.flatMap((row, line) =>
    row.flatMap((cell, at) => (cell === "" ? [] : [[left + 130 * at, top + step * line, `${cell}`]])),
  );
const rule = (y, left = 50, right = 400) => `${left} ${842 - y} m ${right} ${842 - y} l S`;
const text = (...pages) => textIn("a.pdf", pdf(pages));
const tables = (...pages) => tablesIn("a.pdf", pdf(pages));

describe("text that is not seen", () => {
  test.each([
    ["white", [[60, 130, "It has 99.", 10, "1 g"]]],
    ["in its background's colour", ["0 0 1 rg 50 700 200 30 re f", [60, 130, "It has 99."]]],
    ["painted over", [[60, 130, "It has 99."], "50 700 200 30 re f"]],
    ["off the page", [[700, 130, "It has 99."]]],
    ["tiny", [[60, 130, "It has 99.", 0.5]]],
    ["on a layer that is off", ["/OC /Off BDC", [60, 130, "It has 99."], "EMC"]],
  ])("is left out when %s", async (_, more) => {
    const file = pdf([["/OC /On BDC", [60, 100, SENTENCE], "EMC", ...more]]);
    expect([await textIn("a.pdf", file), kindsLeftOut(await read("a.pdf", file))]).toEqual([SENTENCE, ["hidden"]]);
  });

  test.each([
    ["white on black", ["50 700 200 30 re f", [60, 130, "It has 99.", 10, "1 g"]]],
    ["laid over a scan by OCR", [[60, 130, "It has 99.", 10, "3 Tr"]], [PICTURE]],
    ["under a clipped fill", [[60, 130, "It has 99."], "q 300 700 9 9 re W n 50 700 400 30 re f Q"]],
    ["underlined", [[60, 130, "It has 99."], rule(131.5, 60, 103)]],
    ["crossed by a chart's line", [[160, 130, "It has 99."], rule(127)]],
  ])("is kept when %s", async (_, more, under = []) => {
    expect(await text([...under, [60, 100, SENTENCE], ...more])).toContain("It has 99.");
  });

  test("is left out when a reviewer struck it", async () => {
    const annotations = "<< /Subtype /StrikeOut /Rect [60 710 105 720] /QuadPoints [60 720 105 720 60 710 105 710] >>";
    expect(
      await textIn(
        "a.pdf",
        pdf(
          [
            [
              [60, 100, SENTENCE],
              [60, 130, "It has 99."],
            ],
          ],
          { annotations },
        ),
      ),
    ).toBe(SENTENCE);
  });

  test("a page that is only a picture is named", async () => {
    expect((await read("a.pdf", pdf([[[60, 100, SENTENCE]], [PICTURE]]))).notes).toMatchObject([
      { code: "scanned_pages", values: { pages: "2" } },
    ]);
  });
});

test.each([
  ["slanted", [0, 842, "COPY 2", 60, "0.8 0.6 -0.6 0.8 80 640 cm"]],
  ["upright", [50, 150, "COPY 2", 80, "0.8 g"]],
  ["Japanese", [0, 842, "社外秘", 60, "0.8 0.6 -0.6 0.8 80 640 cm"]],
])("a watermark that is %s disturbs neither rows nor sentences", async (_, mark) => {
  expect(await tables([mark, ...grid([HEADER, ...ROWS])])).toEqual([[HEADER, ...ROWS]]);
  expect(await text([[60, 130, SENTENCE], mark])).toBe(SENTENCE);
});

test("text that is drawn twice to look bold is read once", async () => {
  const words = [
    [60, 100, "定員は"],
    [90, 100, "110"],
    [107, 100, "人。"],
  ];
  expect(
    await text([...words, ...grid([["a"], ["b"], ["c"], ["d"], ["e"], ["f"]], 300), [90.4, 100.2, "110"]]),
  ).toMatch(/^定員は110人。/);
  const table = grid([HEADER, ...ROWS]);
  expect(await tables([...table, ...table.map(([x, y, cell]) => [x + 0.3, y, cell])])).toEqual([[HEADER, ...ROWS]]);
});

test("a character is what the file says that it stands for", async () => {
  expect(
    await text(["BT /Latin 10 Tf 60 700 Td (It fell by 4) Tj /Span << /ActualText (.) >> BDC (,) Tj EMC (5 m.) Tj ET"]),
  ).toBe("It fell by 4.5 m.");
});

test("vertical text keeps its upright figures, and loses its ruby", async () => {
  const column = (x, size, top, squares) => squares.map((square, at) => [x, top + size * at, square, size]);
  const page = [
    ...column(300, 10, 100, [..."剱沢の小屋は", "36", ..."人まで泊まれる。"]),
    ...column(310, 5, 96, [..."つるぎさわ"]),
  ];
  expect(await text(page)).toBe("剱沢の小屋は36人まで泊まれる。");
});

describe("a table", () => {
  const furnished = (page, number) => [
    [60, 40, "Alpine club"],
    [400, 40, "Yearbook"],
    ...page,
    [60, 800, `Huts, page ${number}`],
  ];

  test.each([
    ["one last row", grid([HEADER, ...ROWS.slice(0, 4)], 700), grid(ROWS.slice(4))],
    ["one first row", grid([HEADER, ROWS[0]], 740), grid(ROWS.slice(1))],
    ["a header that has moved", grid([HEADER, ...ROWS.slice(0, 4)], 700), grid([HEADER, ROWS[4]], 100, 16, 130)],
  ])("runs over a page's end with %s", async (_, first, second) => {
    expect(await tables(first, second)).toEqual([[HEADER, ...ROWS]]);
    expect(await tables(furnished(first, 1), furnished(second, 2))).toEqual([[HEADER, ...ROWS]]);
  });

  test("of words runs over a page's end", async () => {
    const rows = [
      ["Hut", "Valley"],
      ["Col", "East"],
      ["Tarn", "West"],
      ["Moor", "North"],
    ];
    expect(await tables(grid(rows.slice(0, 3), 730), grid(rows.slice(3)))).toEqual([rows]);
  });

  test.each([
    ["its own header", grid([["Inn", "Rooms", "Baths"], ...ROWS])],
    ["years for a header", grid([["Inn", 2023, 2024], ...ROWS])],
    ["its own title", [[60, 84, "Table 2 Winter"], ...grid([HEADER, ...ROWS])]],
  ])("on the next page with %s is another", async (_, second) => {
    expect(await tables([[60, 584, "Table 1 Summer"], ...grid([HEADER, ...ROWS], 600)], second)).toHaveLength(2);
  });

  test.each(["-", "△", "▲"])("keeps a %s that stands apart from its figure", async (sign) => {
    const page = [...grid([HEADER, ...ROWS]), [160, 132, sign], [290, 148, sign]];
    expect((await tables(page))[0].slice(2, 4)).toEqual([
      ["Tarn", -14, 1],
      ["Scree", 8, -3],
    ]);
  });

  test("takes a dash in a column of its own for no value", async () => {
    expect((await tables(grid([HEADER, ["Col", "-", 2], ...ROWS.slice(1)])))[0][1]).toEqual(["Col", null, 2]);
  });

  test("gives a merged label to each row that its rules enclose", async () => {
    const rows = [
      ["Valley", "Hut", "Beds"],
      ["", "Col", 36],
      ["East", "Tarn", 14],
      ["", "Moor", 17],
      ["West", "Scree", 8],
    ];
    const page = [...grid(rows), rule(104), rule(120, 180), rule(136, 180), rule(152)];
    expect((await tables(page))[0].slice(1).map(([valley]) => valley)).toEqual(["East", "East", "East", "West"]);
  });

  test("does not take in a footer that a browser printed close under it", async () => {
    const footer = (page) => [
      [30, 790, "huts.html", 7],
      [540, 790, `${page}/2`, 7],
    ];
    const pages = [
      [...grid([HEADER, ...ROWS.slice(0, 3)], 722), ...footer(1)],
      [...grid(ROWS.slice(3)), ...footer(2)],
    ];
    expect(await tables(...pages)).toEqual([[HEADER, ...ROWS]]);
  });

  const strike = (y, left, right) => rule(y - 3.3, left, right);
  test("keeps its header above a first row that is all struck out", async () => {
    const page = [
      ...grid([HEADER, ["Old", 99, 99], ...ROWS], 100, 20),
      ...[60, 190, 320].map((x) => strike(120, x, x + 15)),
    ];
    expect(await tables(page)).toEqual([[HEADER, ...ROWS]]);
  });

  test("ends at a line that introduces another, but not at a group's label", async () => {
    const other = [
      ["Pass", "2023", "2024"],
      ["North", 5, 6],
      ["South", 7, 8],
    ];
    expect(await tables(grid([HEADER, ...ROWS, ["Tolls follow."], ...other]))).toEqual([[HEADER, ...ROWS], other]);
    expect(await tables(grid([HEADER, ...ROWS, ["Closed"], ["Fell", "n/a", "n/a"], ...ROWS]))).toHaveLength(1);
  });

  test("without rules, has a centred name and a year over figures that keep to the right", async () => {
    const header = [
      [120, 100, "Hut"],
      [200, 100, "Beds"],
      [400, 100, "2024"],
    ];
    const body = ROWS.flatMap((row, at) =>
      row.map((cell, column) => [[60, 340, 500][column], 116 + 16 * at, `${cell}`]),
    );
    expect(await tables([...header, ...body])).toEqual([[["Hut", "Beds", "2024"], ...ROWS]]);
  });

  describe("with upright rules", () => {
    const wall = (x, top, bottom) => `${x} ${842 - top} m ${x} ${842 - bottom} l S`;
    const walls = (top, bottom) => [50, 150, 300, 450].map((x) => wall(x, top, bottom));
    const header = [
      ...[
        [88, 108, "Hut"],
        [255, 100, "Nights sold, all rooms"],
        [214, 116, "2023"],
        [364, 116, "2024"],
      ],
      ...[...[50, 150, 450].map((x) => wall(x, 88, 104)), ...walls(104, 120), rule(88, 50, 450), rule(104, 150, 450)],
    ];
    const body = (top) => [
      ...ROWS.flatMap((row, at) => row.map((cell, column) => [[55, 284, 439][column], top + 12 + 16 * at, `${cell}`])),
      ...ROWS.map((_, at) => rule(top + 16 * at, 50, 450)),
      ...walls(top, top + 16 * ROWS.length),
    ];
    const expected = [[["Hut", "Nights sold, all rooms 2023", "Nights sold, all rooms 2024"], ...ROWS]];

    test("has centred names over figures that keep to the right", async () => {
      expect(await tables([...header, ...body(120)])).toEqual(expected);
    });

    test("keeps a header that is alone on the page before", async () => {
      expect(await tables(header, body(60))).toEqual(expected);
    });

    test("is not joined to one below that is ruled otherwise", async () => {
      const other = [
        ["Pass", "Open in"],
        ["North", "June"],
        ["South", "May"],
      ];
      const below = [
        [55, 216, "Passes:"],
        ...grid(other, 236, 16, 55),
        ...[50, 170, 450].map((x) => wall(x, 224, 272)),
      ];
      expect(await tables([...header, ...body(120), ...below])).toEqual([...expected, other]);
    });

    test("keeps the second line of its last cell", async () => {
      const [table] = await tables([...header, ...body(120), [55, 208, "End"], ...walls(200, 212)]);
      expect(table.at(-1)).toEqual(["Moor End", 17, 5]);
    });

    test("does not take in a remark under it", async () => {
      expect(await tables([...header, ...body(120), [55, 214, "Bookings:"], [200, 214, "by post"]])).toEqual(expected);
    });
  });

  test("does not count the row that numbers its columns", async () => {
    expect(await tables(grid([HEADER, [1, 2, 3], ...ROWS]))).toEqual([[HEADER, ...ROWS]]);
  });

  test("joins a cell that wraps where rows are set tight, by its words or by the rules", async () => {
    const rows = (rest) => grid([HEADER, ["Col and", 36, 2], [rest], ...ROWS.slice(1)], 100, 12);
    expect((await tables(rows("Pass")))[0].slice(1)).toEqual([["Col and Pass", 36, 2], ...ROWS.slice(1)]);
    const ruled = [
      ...grid([HEADER, ["High", 36, 2], ["Pass"], ...ROWS.slice(1)], 100, 12),
      ...[103, 127, 139, 151, 163].map((y) => rule(y)),
    ];
    expect((await tables(ruled))[0].slice(1)).toEqual([["High Pass", 36, 2], ...ROWS.slice(1)]);
  });
});

test.each([
  ["The hut is old. After the storm its beds were cut from 48 to", "36 for good. It opens in June.", " "],
  ["小屋は古い。嵐のあとで改修された小屋の定員はこれまでの48人か", "ら36人に減った。六月に開く。", ""],
])("a sentence that crosses a page's end is whole, past a footnote and a header: %s", async (above, below, glue) => {
  const header = [60, 40, "Mountain huts"];
  const pages = [
    [header, [60, 700, above], [60, 780, "Counted in May.", 7]],
    [header, [60, 80, below]],
  ];
  const [before, start] = above.split(/(?<=\. |。)/);
  const [end, after] = below.split(/(?<=\. |。)/);
  const { passages } = await read("a.pdf", pdf(pages));
  const placeOf = (words) => passages.find((passage) => passage.text.includes(words.trim()))?.locator;
  expect([before, start + glue + end, after].map(placeOf)).toEqual(["p. 1", "p. 1-2", "p. 2"]);
});

test("a caption at a page's end is not joined to the next page", async () => {
  const caption = "All figures are taken from the ledger of the head office";
  expect(await text([[60, 700, caption]], [[60, 80, "Costs fell in May."]])).toBe(`${caption}\nCosts fell in May.`);
});

test("a colon at a page's end does not lead past the small type under it", async () => {
  const above = [
    [60, 700, "The huts that stay open in winter are those of this list:"],
    [60, 730, "Col and Tarn", 7],
  ];
  expect(await text(above, [[60, 80, "others close in May."]])).toContain("list:\nCol and Tarn\nothers");
});

test("a sentence runs on over a line that is all struck out", async () => {
  const lines = [
    "The hut stays open for walkers and climbers until the",
    "last days of September or else the",
    "first snow.",
  ];
  const page = [...lines.map((line, at) => [60, 100 + 14 * at, line]), rule(110.7, 60, 212)];
  expect(await text(page)).toBe("The hut stays open for walkers and climbers until the first snow.");
});
