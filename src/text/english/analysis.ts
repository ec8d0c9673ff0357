// The words in which an analysis is asked for. Each list is matched as whole words.

export const AGGREGATES = {
  last: [
    "month-end",
    "month end",
    "quarter-end",
    "quarter end",
    "year-end",
    "year end",
    "period-end",
    "end of month",
    "end-of-month",
    "end of quarter",
    "end of year",
    "end-of-year",
  ],
  median: ["median"],
  avg: ["average", "mean", "avg"],
  sum: ["total", "totals", "sum"],
  max: ["max", "maximum", "peak"],
  min: ["min", "minimum"],
  count: ["count", "number of rows", "number of records"],
};

/** A count of rows, or else the amount that follows. */
export const HOW_MANY = ["how many", "how much", "number of"];

const every = (unit: string, ...adjectives: string[]): string[] => [
  ...adjectives,
  ...["by", "per", "each", "every"].map((word) => `${word} ${unit}`),
];

/** The coarsest first. */
export const GRAINS = {
  fiscalYear: every("fiscal year"),
  year: every("year", "yearly", "annual", "annually"),
  quarter: every("quarter", "quarterly"),
  month: every("month", "monthly"),
  week: every("week", "weekly"),
  day: every("day", "daily"),
};

const units = (unit: string): string[] => [unit, `${unit}s`];

/** They name a grain where it is what is ranked: the top 3 months. */
export const RANKED_UNITS = {
  fiscalYear: units("fiscal year"),
  year: units("year"),
  quarter: units("quarter"),
  month: units("month"),
  week: units("week"),
  day: units("day"),
};

export const OVER_TIME = ["trend", "trends", "over time", "time series", "history", "change", "changed"];
export const HIGHEST = ["highest", "largest", "biggest", "most", "best"];
export const LOWEST = ["lowest", "smallest", "fewest", "least", "worst"];
export const SUPERLATIVES = [...HIGHEST, ...LOWEST];
export const EARLIER_RESULT = ["the", "this", "that", "previous", "earlier", "last"].map((word) => `${word} result`);
export const REDRAWING = [
  "change",
  "switch",
  "turn",
  "convert",
  "redraw",
  "redo",
  "again",
  "them",
  "but",
  "add",
  "put",
];
export const THIS_YEAR = ["this year"];
export const LAST_YEAR = ["last year"];
export const THIS_MONTH = ["this month"];
export const LAST_MONTH = ["last month"];
export const WHY = ["why", "cause", "causes", "caused", "reason", "reasons", "driver", "drivers", "drove", "explain"];

/** They stand before what is left out. */
export const EXCLUDING = [
  "except",
  "except for",
  "excluding",
  "exclude",
  "excl.",
  "without",
  "not",
  "not including",
  "not counting",
  "other than",
  "apart from",
  "aside from",
  "outside",
  "outside of",
  "leaving out",
  "ignoring",
];

/** They stand before something that a chart is not to have. */
export const DECLINING = ["no", "not", "without", "instead of", "rather than", "remove", "drop", "replace"];

export const CHART = [
  "chart",
  "charts",
  "graph",
  "graphs",
  "plot",
  "plots",
  "visualise",
  "visualize",
  "visualisation",
  "visualization",
];

const charts = (...kinds: string[]): string[] =>
  kinds.flatMap((kind) => CHART.slice(0, 6).map((word) => `${kind} ${word}`));

/** "Line", "bar" and "area" alone may be a table's words. */
export const CHART_TYPES = {
  area: charts("area", "stacked area"),
  stacked: [
    "stacked",
    "stacked bar",
    "stacked bars",
    "stacked column",
    "stacked columns",
    ...charts("stacked bar", "stacked column"),
  ],
  bar: [...charts("bar", "column"), "as bars", "as columns"],
  line: [...charts("line"), "as a line", "as lines"],
  pie: [...charts("pie"), "as a pie"],
  donut: [...charts("donut", "doughnut"), "as a donut"],
  histogram: ["histogram", "histograms"],
  box: [...charts("box", "box-and-whisker", "box and whisker"), "boxplot", "boxplots", "box-plot"],
  heatmap: ["heat map", "heat maps", "heatmap", "heatmaps", "heat-map"],
  scatter: ["scatter", "scatterplot", ...charts("scatter")],
};

/** Types that only Python can draw. */
export const OTHER_CHARTS = [
  ...charts("radar", "bubble", "waterfall", "violin", "candlestick", "funnel", "gantt"),
  "treemap",
  "sankey",
];

export const CHART_OPTIONS = {
  secondAxis: [
    "second axis",
    "second y-axis",
    "secondary axis",
    "right axis",
    "right-hand axis",
    "dual axis",
    "dual axes",
    "two axes",
  ],
  log: ["log scale", "log-scale", "log axis", "logarithmic", "logarithmic scale"],
  fittedLine: ["trend line", "trendline", "fitted line", "regression line", "line of best fit"],
  referenceLines: ["reference line", "target line", "horizontal line"],
  annotations: ["annotate", "annotated", "annotation", "annotations"],
};

export const COLOURS = {
  blue: ["in blue"],
  orange: ["in orange"],
  green: ["in green"],
  red: ["in red"],
  purple: ["in purple"],
  sky: ["in light blue"],
  brown: ["in brown"],
  grey: ["in grey", "in gray"],
  black: ["in black"],
  yellow: ["in yellow"],
  pink: ["in pink"],
};

/** Words that cannot change which figure is meant. Unlike a search's stop words, they hold no "not", "over" or "per". */
export const FILLER =
  `a an the of in on at for to from by with as and or is are was were be been has have had do does did
  what which who how it its this that these those their our my me us i we you can could would will s there also too both
  draw show give make create produce display analyze analyse analysis compare comparison versus vs csv png file table report
  data dataset please all each every across during summarize summarise summary overview breakdown break down calculate
  compute list value figure want need see get tell find instead now same look like export into using use then`.split(
    /\s+/,
  );

/** Asks for a row for each period. */
export const FOR_EACH = /\b(?:by|each|every) (?:\w+ and (?:by )?)?(?:day|week|month|quarter|year|fiscal)/;

/** Which end of a ranking is wanted, and how many places. */
export const RANKING = /\b(?:top|bottom|(?:high|low|larg|small)est|best|worst) (?!(?:19|20)\d\d)\d+\b/;
export const BOTTOM = ["bottom", ...LOWEST];

/** Captures how far back a request reaches, and in what unit. */
export const RECENT = /\b(?:last|past) (\d+) (year|month)s\b/;

/** In the name of a column that adds up. */
export const ADDING_UP =
  /sales|revenue|profit|cost|amount|quantity|qty|units|orders|passengers|visitors|customers|rainfall|precipitation|spend/;

/** In the name of a column that does not add up. */
export const RATIOS = /rate|ratio|average|mean|price|margin|\bper\b/;
