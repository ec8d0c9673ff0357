import { splitSentences } from "../text/sentences.ts";
import { confirm, type Finding } from "./confirm.ts";
import { checkMovement, derive, deriveFromSeries } from "./derived/derived.ts";
import { type Recomputed, recompute } from "./derived/recompute.ts";
import { seriesFor } from "./derived/series.ts";
import type { Line } from "./line.ts";
import type { Place, Source } from "./reading.ts";
import { because, doubt, type Objection } from "./reasons.ts";
import type { Scoped } from "./scope.ts";
import type { Grounds } from "./types.ts";
import { agrees } from "./values/compare.ts";
import type { Figure } from "./values/figure.ts";
import { plain, scanFigures } from "./values/scan.ts";

interface FigureCheck {
  findings: Finding[];
  places: Place[];
  calculations: string[];
  objections: Objection[];
}

let lastInput = { text: "", figures: [] as Figure[] };

export function figuresOfInput(text: string): Figure[] {
  if (lastInput.text !== text) {
    lastInput = { text, figures: splitSentences(text).flatMap((sentence) => scanFigures(plain(sentence.text))) };
  }
  return lastInput.figures;
}

/** A figure that is not in the evidence as it stands: by the writer's calculation, its sentence, or a series in time. */
function computations(
  claim: Scoped,
  line: Line,
  findings: readonly Finding[],
  sources: readonly Source[],
  grounds: Grounds,
): (Recomputed | Objection)[] {
  const { figure } = claim;
  if (figure.kind !== "quantity") return [];
  const asked = recompute(claim, grounds.calculations ?? [], sources, figuresOfInput(grounds.input));
  const others = findings.filter((other) => other.claim !== claim);
  const own = derive(figure, line, others);
  const series = own ? undefined : seriesFor(claim, line, sources);
  return [asked, own, series && deriveFromSeries(figure, line, series)].flatMap((outcome) => outcome ?? []);
}

/** Each figure must be in the evidence, be computed from figures that are, or come from the user's input. */
export function checkFigures(line: Line, sources: readonly Source[], grounds: Grounds): FigureCheck {
  const findings = line.figures.map((claim) => confirm(claim, line, sources));
  const places: Place[] = findings.flatMap(({ witness }) => witness ?? []);
  const [calculations, objections]: [string[], Objection[]] = [[], []];

  for (const { claim, objection } of findings) {
    if (!objection) continue;
    const outcomes = computations(claim, line, findings, sources, grounds);
    const computed = outcomes.find((outcome) => "calculation" in outcome);
    const miscalculated = outcomes.find((outcome) => "reason" in outcome);
    const { code } = objection.reason;
    const isAbsent = code === "figure_not_found" || code === "figure_differs";
    if (computed) {
      calculations.push(computed.calculation);
      places.push(...computed.witnesses);
    } else if (isAbsent && figuresOfInput(grounds.input).some((given) => agrees(claim.figure, given))) {
      objections.push(doubt(because("figure_from_input", claim.figure.text), objection.place));
    } else {
      objections.push(((isAbsent || code === "figure_unrelated") && miscalculated) || objection);
    }
  }
  const movement = checkMovement(line, findings);
  return { findings, places, calculations, objections: movement ? [...objections, movement] : objections };
}
