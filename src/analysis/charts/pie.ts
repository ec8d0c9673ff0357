import { totalsAmong } from "../../tables/totals.ts";
import { amountWithUnit } from "../results/columns.ts";
import { sum } from "../statistics/samples.ts";
import { spaceOut, wrap } from "./font.ts";
import { notParts, repeatedRows } from "./messages.ts";
import { exactly, numberStyle } from "./numbers.ts";
import { bySize, orderItems } from "./ordering.ts";
import type { Sketch, Spec } from "./sketch.ts";
import { checkNames, FADED, LABEL_SIZE, MUTED, own, RULE, seriesColours, TIP, WIDTH } from "./theme.ts";

const RADIUS = 165;
const SIZE = { width: WIDTH, height: 2 * RADIUS + 70 };
const CENTRE = { x: SIZE.width / 2, y: SIZE.height / 2 };
const MOST_SLICES = 8;
const LINE_HEIGHT = 17;
const LABEL_GAP = 10;

interface Slice {
  name: string;
  value: number;
}

function slicesOf(sketch: Sketch): Slice[] {
  const { x, y, series, order } = sketch.chart;
  const names = sketch.labels(x);
  if (y.length !== 1 || (series && series !== x)) throw sketch.refusal(notParts, {});
  if (new Set(names).size < names.length) throw sketch.refusal(repeatedRows, { column: sketch.column(x).name });
  const totals = totalsAmong(names);
  const parts = sketch
    .numbers(sketch.column(y[0] ?? ""))
    .map((value, row) => ({ name: names[row] ?? "", value: value ?? 0 }))
    .filter(({ name, value }) => value !== 0 && !totals.includes(name));
  if (parts.length === 0 || parts.some(({ value }) => value < 0)) throw sketch.refusal(notParts, {});

  const small = new Set(parts.length > MOST_SLICES ? bySize(parts).slice(MOST_SLICES - 1) : []);
  const large = parts.filter(({ name }) => !small.has(name));
  const slices = orderItems(large, order).flatMap((name) => large.filter((part) => part.name === name));
  const rest = sum(parts.filter(({ name }) => small.has(name)).map(({ value }) => value));
  const others = sketch.say({ en: `${small.size} others`, ja: `その他 ${small.size} 件` });
  return small.size > 0 ? [...slices, { name: others, value: rest }] : slices;
}

/** Slices run clockwise from the top, each named where it stands, so that no legend is needed. */
export function piePanels(sketch: Sketch): Spec[] {
  const slices = slicesOf(sketch);
  const names = slices.map(({ name }) => name);
  checkNames(sketch, names);
  const colours = seriesColours(sketch, names);
  const { unit } = sketch.column(sketch.chart.y[0] ?? "");
  const amounts = slices.map(({ value }) => value);
  const total = sum(amounts);
  const write = (value: number): string => amountWithUnit(numberStyle(amounts, unit, sketch.lang).label(value), unit);
  const areShares = /^[%％]$/.test(unit ?? "") && Math.abs(total - 100) < 1;
  const given = new Set(sketch.labels(sketch.chart.x));

  const values = slices.map(({ name, value }, index) => {
    const start = (2 * Math.PI * sum(amounts.slice(0, index))) / total;
    const end = start + (2 * Math.PI * value) / total;
    const [across, down] = [Math.sin((start + end) / 2), -Math.cos((start + end) / 2)];
    const share = `${((100 * value) / total).toFixed(1)}%`;
    const figure = areShares
      ? write(value)
      : sketch.say({ en: `${share} (${write(value)})`, ja: `${share}（${write(value)}）` });
    const lines = [...wrap(name, { width: 170, size: LABEL_SIZE, maxLines: 2 }), figure];
    const side = across >= 0 ? 1 : -1;
    return {
      start,
      end,
      lines,
      side,
      colour: given.has(name) ? colours.get(name) : FADED,
      tip: `${name}\n${amountWithUnit(exactly(value), unit)} (${share})`,
      edgeX: CENTRE.x + RADIUS * across,
      edgeY: CENTRE.y + RADIUS * down,
      bendX: CENTRE.x + (RADIUS + 16) * across,
      x: CENTRE.x + side * (RADIUS + 36),
      y: CENTRE.y + (RADIUS + 16) * down,
      height: lines.length * LINE_HEIGHT + LABEL_GAP,
    };
  });
  for (const side of [1, -1]) spaceOut(values.filter((slice) => slice.side === side));

  const isDonut = sketch.chart.type === "donut";
  const ring = { radius: RADIUS, radius2: isDonut ? RADIUS * 0.58 : 0, theta: own("start"), theta2: own("end") };
  const pixels = (field: string): Spec => ({ field, type: "quantitative", scale: null, axis: null });
  const leader = (x: string, y: string, x2: string): Spec => ({
    mark: { type: "rule", color: RULE },
    encoding: { x: pixels(x), y: pixels(y), x2: { field: x2 }, y2: { field: "y" } },
  });
  const beside = {
    align: { expr: "datum.side > 0 ? 'left' : 'right'" },
    dx: { expr: "datum.side * 6" },
    dy: { expr: `(${LINE_HEIGHT + LABEL_GAP} - datum.height) / 2` },
  };
  const middle = (text: string, style: Spec): Spec => ({
    data: { values: [{ text }] },
    mark: { type: "text", text: own("text"), ...CENTRE, ...style },
  });
  const layer = [
    { mark: { type: "arc", ...ring, fill: own("colour"), stroke: "white", strokeWidth: 2 }, encoding: TIP },
    leader("edgeX", "edgeY", "bendX"),
    leader("bendX", "y", "x"),
    {
      mark: { type: "text", text: own("lines"), fontSize: LABEL_SIZE, lineHeight: LINE_HEIGHT, ...beside },
      encoding: { x: pixels("x"), y: pixels("y") },
    },
  ];
  const centre = [
    middle(sketch.say({ en: "Total", ja: "合計" }), { dy: -15, color: MUTED, fontSize: LABEL_SIZE }),
    middle(write(total), { dy: 9, fontSize: 20, fontWeight: "bold" }),
  ];
  return [{ ...SIZE, data: { values }, layer: isDonut && !areShares ? [...layer, ...centre] : layer }];
}
