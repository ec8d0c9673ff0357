import { splitSentences } from "../text/sentences.ts";
import { confirm, type Finding } from "./confirm.ts";
import { checkMovement, derive } from "./derived.ts";
import { agrees } from "./figures/compare.ts";
import type { Figure } from "./figures/figure.ts";
import { plain, scanFigures } from "./figures/scan.ts";
import type { Line } from "./line.ts";
import type { Place, Source } from "./reading.ts";
import { because, doubt, type Objection } from "./reasons.ts";
import { recompute } from "./recompute.ts";
import type { Grounds } from "./types.ts";

export interface FigureCheck {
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

/** Each figure must be in the evidence, be computed from figures that are, or come from the user's input. */
export function checkFigures(line: Line, sources: readonly Source[], grounds: Grounds): FigureCheck {
  const given = figuresOfInput(grounds.input);
  const findings = line.figures.map((claim) => confirm(claim, line, sources));
  const places: Place[] = findings.flatMap(({ witness }) => witness ?? []);
  const [calculations, objections]: [string[], Objection[]] = [[], []];

  for (const { claim, objection } of findings) {
    if (!objection) continue;
    const { figure } = claim;
    const asked = recompute(claim, grounds.calculations ?? [], sources, given);
    const own =
      figure.kind === "quantity"
        ? derive(
            figure,
            line,
            findings.filter((other) => other.claim !== claim),
          )
        : undefined;
    if (typeof own === "string" && !(asked && "witnesses" in asked)) {
      calculations.push(own);
    } else if (asked && "witnesses" in asked) {
      calculations.push(asked.calculation);
      places.push(...asked.witnesses);
    } else if (given.some((other) => agrees(figure, other)) && /not_found|figure_differs/.test(objection.reason.code)) {
      objections.push(doubt(because("figure_from_input", figure.text), objection.place));
    } else {
      const isAbsent = objection.reason.code === "figure_not_found" || objection.reason.code === "figure_differs";
      objections.push((isAbsent && (asked ?? (typeof own === "object" && own))) || objection);
    }
  }
  const movement = checkMovement(line, findings);
  return { findings, places, calculations, objections: movement ? [...objections, movement] : objections };
}
