import type { VNode } from "preact";
import type { Citation, Claim } from "../../core/result.ts";
import { SIGNS, type Standing, standingOf, tally } from "../../core/standing.ts";
import { excerptOf } from "../content/excerpt.ts";
import { citedUrl, placeOf } from "../content/links.ts";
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

/** One passage, with every quote that a claim takes from it. */
function Source({ scene, citation, quotes }: { scene: Scene; citation: Citation; quotes: string[] }): VNode {
  const item = scene.evidence.get(citation.id);
  const source = item?.source ?? scene.result.sources.find(({ id }) => id === citation.source);
  const locator = citation.locator ?? item?.locator;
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
      <Passage excerpt={excerptOf(item?.text ?? "", quotes)} labels={scene.labels} />
      <Code label={scene.labels.query} code={item?.derivation} />
    </div>
  );
}

function ClaimCard({ scene, claim }: { scene: Scene; claim: Claim }): VNode {
  const { labels } = scene;
  const standing = standingOf(claim);
  const checker = claim.checkedBy.includes("judge") ? "judge" : claim.checkedBy[0];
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
        {checker && <span class="quiet">{labels.checkedBy[checker]}</span>}
      </p>
      <p class="claim-text">{claim.text}</p>
      {claim.problems.length > 0 ? (
        <ul class={`problems ${standing}`}>
          {claim.problems.map(({ message }) => (
            <li key={message}>{message}</li>
          ))}
        </ul>
      ) : (
        standing !== "supported" && <p class="quiet">{labels.meanings[standing]}</p>
      )}
      <Code label={labels.calculation} code={claim.calculation} />
      {passages.length > 0 && claim.status !== "supported" && <h3>{labels.nearest}</h3>}
      {passages.map((citation) => {
        const quotes = claim.evidence.filter(({ id }) => id === citation.id).map(({ quote }) => quote);
        return <Source key={citation.id} scene={scene} citation={citation} quotes={quotes} />;
      })}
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
      <Passage excerpt={excerptOf(table.text, [], CHART_ROWS)} labels={labels} />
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
  return (
    <aside class="panel" aria-label={labels.evidence}>
      <div class="panel-bar">
        <h2>{labels.evidence}</h2>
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
          <p>{labels.hint}</p>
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
          <p class="quiet">{labels.keys}</p>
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
