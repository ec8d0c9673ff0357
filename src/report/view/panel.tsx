import type { VNode } from "preact";
import type { Citation, Claim, ClaimFigure } from "../../core/result.ts";
import { DOUBTFUL, SIGNS, type Standing, standingOf, tally } from "../../core/standing.ts";
import { excerptOf } from "../content/excerpt.ts";
import { citedUrl, placeOf } from "../content/links.ts";
import { originOf, placesOf, proofWords, readerOf } from "../content/proof.ts";
import { Link } from "./inline.tsx";
import { Passage } from "./passage.tsx";
import { type Chart, cardIdOf, type Scene } from "./scene.ts";

const CHART_ROWS = 100;

export function Sign({ standing }: { standing: Standing }): VNode {
  return <span class="sign" data-sign={SIGNS[standing]} aria-hidden="true" />;
}

function Code({ label, code }: { label: string; code: string | undefined }): VNode | null {
  if (!code) return null;
  return (
    <>
      <h3>{label}</h3>
      <pre>{code}</pre>
    </>
  );
}

const FIGURE_STANDINGS: Record<ClaimFigure["status"], Standing> = {
  proved: "supported",
  found: "supported",
  given: "unchecked",
  open: "unchecked",
  refuted: "unsupported",
};

/** A figure that was only found somewhere is as good as its sentence's meaning. */
function standingOfFigure({ status }: ClaimFigure, claim: Claim): Standing {
  return status === "found" && claim.status !== "supported" ? "unchecked" : FIGURE_STANDINGS[status];
}

function ClaimText({ claim }: { claim: Claim }): VNode {
  let reached = 0;
  const pieces = (claim.figures ?? []).flatMap((figure) => {
    const [start, end] = figure.span;
    if (start < reached) return [];
    const before = claim.text.slice(reached, start);
    reached = end;
    return [
      before,
      <u key={start} class={standingOfFigure(figure, claim)}>
        {claim.text.slice(start, end)}
      </u>,
    ];
  });
  return (
    <p class="claim-text">
      {pieces}
      {claim.text.slice(reached)}
    </p>
  );
}

/** Each figure with its cell, span or working. Results from before figures were kept have the working alone. */
function Figures({ scene: { labels, afterFigure }, claim }: { scene: Scene; claim: Claim }): VNode {
  if (!claim.figures) return <Code label={labels.calculation} code={claim.calculation} />;
  const words = proofWords(labels.lang);
  return (
    <>
      <h3>{words.figures}</h3>
      <dl class="figures">
        {claim.figures.map((figure, index) => (
          <div key={figure.span[0]} class={standingOfFigure(figure, claim)}>
            <dt>
              <button type="button" data-figure={index} data-value={placesOf(figure)[0]?.value}>
                <Sign standing={standingOfFigure(figure, claim)} />
                {figure.text}
              </button>
            </dt>
            <dd>
              {figure.expected && <strong>{afterFigure?.(claim, figure) || words.expected(figure.expected)}</strong>}
              {originOf(figure, labels.lang)}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

/** One passage, with every quote that a claim takes from it, and the cells that its figures are bound to. */
function Source({ scene, claim, citation }: { scene: Scene; claim: Claim; citation: Citation }): VNode {
  const quotes = claim.evidence.filter(({ id }) => id === citation.id).map(({ quote }) => quote);
  const places = (claim.figures ?? []).flatMap(placesOf).filter(({ evidence }) => evidence === citation.id);
  const cells = places.filter((place) => place.kind === "cell");
  const item = scene.evidence.get(citation.id);
  const source = item?.source ?? scene.result.sources.find(({ id }) => id === citation.source);
  const locator = places[0]?.locator ?? citation.locator ?? item?.locator;
  const uri = source?.uri ?? "";
  const heading = item?.heading
    ?.split(" > ")
    .filter((part) => part !== source?.title)
    .join(" › ");
  const details = [placeOf(uri), heading, locator, source?.publishedAt];
  return (
    <div class="source">
      <p class="source-title">
        <Link scene={scene} address={citedUrl(uri, locator)}>
          {source?.title}
        </Link>
      </p>
      <p class="quiet">{details.filter((detail) => detail && detail !== source?.title).join(" · ")}</p>
      <Passage excerpt={excerptOf(item?.text ?? "", quotes, { cells })} labels={scene.labels} />
      <Code label={scene.labels.query} code={item?.derivation} />
    </div>
  );
}

function ClaimCard({ scene, claim }: { scene: Scene; claim: Claim }): VNode {
  const { labels } = scene;
  const standing = standingOf(claim);
  const checker = readerOf(claim, labels.lang);
  const passages = claim.evidence.filter(({ id }, index, all) => all.findIndex((other) => other.id === id) === index);
  return (
    <section
      class="card"
      id={cardIdOf(claim)}
      tabIndex={-1}
      aria-label={`${labels.evidence}: ${labels.standings[standing]}`}
    >
      <p class={`verdict ${standing}`}>
        <Sign standing={standing} />
        <strong>{labels.standings[standing]}</strong>
        {checker && <span class="quiet">{checker}</span>}
      </p>
      <ClaimText claim={claim} />
      {claim.problems.length > 0 ? (
        <ul class={`problems ${standing}`}>
          {claim.problems.map(({ message }) => (
            <li key={message}>{message}</li>
          ))}
        </ul>
      ) : (
        standing !== "supported" && <p class="quiet">{labels.meanings[standing]}</p>
      )}
      <Figures scene={scene} claim={claim} />
      {claim.translations?.map(({ text, original }) => (
        <div key={text}>
          <h3>{proofWords(labels.lang).original}</h3>
          <p>{original}</p>
        </div>
      ))}
      {passages.length > 0 && claim.status !== "supported" && <h3>{labels.nearest}</h3>}
      {passages.map((citation) => (
        <Source key={citation.id} scene={scene} claim={claim} citation={citation} />
      ))}
    </section>
  );
}

function ChartCard({ scene, chart }: { scene: Scene; chart: Chart }): VNode {
  const { labels } = scene;
  const { cardId, name, title, table } = chart;
  const files = [`data/${name}.csv`, `code/${name}.sql`, `code/${name}.py`].filter((file) => scene.fileUrl(file));
  return (
    <section class="card" id={cardId} tabIndex={-1} aria-label={`${labels.chart}: ${labels.rowsAndQuery}`}>
      <p class="verdict">
        <strong>{labels.rowsAndQuery}</strong>
      </p>
      <p class="claim-text">{title}</p>
      <Passage excerpt={excerptOf(table.text, [], { mostRows: CHART_ROWS })} labels={labels} />
      <Code label={labels.query} code={table.derivation} />
      <p class="files">
        {files.map((file) => (
          <Link key={file} scene={scene} address={encodeURI(file)}>
            {file}
          </Link>
        ))}
      </p>
    </section>
  );
}

/** Every card is in the page from the start, so that showing one needs no data and, at a pinch, no script. */
export function Panel({ scene }: { scene: Scene }): VNode {
  const { labels, result } = scene;
  const doubts = result.claims.filter((claim) => DOUBTFUL.includes(standingOf(claim))).length;
  return (
    <aside class="panel" lang={labels.lang} aria-label={labels.evidence}>
      <div class="panel-bar">
        <h2>{labels.evidence}</h2>
        {doubts > 0 && doubts < result.claims.length && (
          <label class="only-doubts" title={labels.doubtsAre}>
            <input type="checkbox" />
            {labels.onlyDoubts(doubts)}
          </label>
        )}
        <button type="button" data-step="-1" aria-label={labels.previous}>
          ←
        </button>
        <button type="button" data-step="1" aria-label={labels.next}>
          →
        </button>
        <a class="close" href="#close" aria-label={labels.close}>
          ×
        </a>
      </div>
      <div class="cards">
        <div class="guide">
          <p>{result.claims.length > 0 ? labels.hint : labels.chartHint}</p>
          <dl>
            {tally(result.claims).map(({ standing }) => (
              <div key={standing} class={standing}>
                <dt>
                  <Sign standing={standing} />
                  {labels.standings[standing]}
                </dt>
                <dd>{labels.meanings[standing]}</dd>
              </div>
            ))}
          </dl>
          {result.claims.length > 0 && <p class="quiet">{labels.keys}</p>}
        </div>
        {result.claims.map((claim) => (
          <ClaimCard key={claim.id} scene={scene} claim={claim} />
        ))}
        {[...scene.charts.values()].map((chart) => (
          <ChartCard key={chart.cardId} scene={scene} chart={chart} />
        ))}
      </div>
    </aside>
  );
}
