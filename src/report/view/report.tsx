import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Result } from "../../core/result.ts";
import { standingOf, tally } from "../../core/standing.ts";
import { type AppendixEntry, appendixOf, colophonOf, statusNote } from "../content/appendix.ts";
import { readManuscript } from "../content/manuscript.ts";
import { Blocks } from "./blocks.tsx";
import { claimAttributes, Inline, Opener } from "./inline.tsx";
import { interact } from "./interact.ts";
import { Panel, Sign } from "./panel.tsx";
import { cardIdOf, type FileUrl, type Scene, sceneOf } from "./scene.ts";

interface ReportProps extends Pick<Scene, "afterFigure" | "forCommand" | "svgOf"> {
  result: Result;
  /** The language of the labels and controls, where it is not the result's. */
  lang?: string;
  evidence: readonly LabelledEvidence[];
  /** Asked only for the names in `result.files`. */
  fileUrl: (name: string) => string;
}

function Masthead({ scene }: { scene: Scene }): VNode {
  const { labels, heading, request } = scene;
  const [first] = scene.result.claims;
  const status = statusNote(scene);
  const counts = tally(scene.result.claims).map(({ standing, claims }) => (
    <li key={standing} class={standing}>
      <a href={claims[0] && `#${cardIdOf(claims[0])}`} data-cycle={standing}>
        <Sign standing={standing} />
        {labels.standings[standing]} <b>{claims.length}</b>
      </a>
    </li>
  ));
  return (
    <header>
      {first && (
        <a class="skip" href={`#${cardIdOf(first)}`} data-step="1" lang={labels.lang}>
          {labels.skipToEvidence}
        </a>
      )}
      <p class="dateline" lang={labels.lang}>
        {scene.dateline.join(" · ")}
      </p>
      <h1>{heading ? <Inline scene={scene} line={heading} /> : scene.title}</h1>
      {request && <p class="request">{request}</p>}
      {counts.length > 0 && (
        <ul class="tally" lang={labels.lang} aria-label={labels.tally}>
          {counts}
        </ul>
      )}
      {counts.length > 0 && (
        <p class="hint quiet" lang={labels.lang}>
          {labels.hint}
        </p>
      )}
      {status && (
        <div class="status" lang={labels.lang} data-status={scene.result.status} role="note">
          <strong>{status.name}</strong>
          {status.lines.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      )}
    </header>
  );
}

function Contents({ scene: { contents, labels } }: { scene: Scene }): VNode {
  return (
    <nav class="contents" aria-label={labels.contents}>
      <strong>{labels.contents}</strong>
      <ul>
        {contents.map(({ title, anchor }) => (
          <li key={anchor}>
            <a href={`#${anchor}`}>{title}</a>
          </li>
        ))}
      </ul>
    </nav>
  );
}

/** Under a list of sources, the notes are many and short, and are set apart in columns. */
function Prose({ scene }: { scene: Scene }): VNode {
  const notes = scene.listsSources ? scene.blocks.filter(({ type }) => type === "footnoteDefinition") : [];
  return (
    <div class="prose">
      <Blocks scene={scene} nodes={scene.blocks.slice(0, scene.blocks.length - notes.length)} />
      {notes.length > 0 && (
        <div class="places">
          <Blocks scene={scene} nodes={notes} />
        </div>
      )}
    </div>
  );
}

function entryView(scene: Scene, { text, details, claim }: AppendixEntry): VNode {
  return (
    <li>
      <span {...claimAttributes(claim)}>
        {claim && standingOf(claim) === "removed" ? <del>{text}</del> : text}
        {claim && <Opener scene={scene} claim={claim} />}
      </span>
      {details.map((detail) => (
        <p key={detail} class="quiet">
          {detail}
        </p>
      ))}
    </li>
  );
}

function Appendix({ scene }: { scene: Scene }): VNode {
  return (
    <footer class="appendix" lang={scene.labels.lang}>
      {appendixOf(scene).map(({ name, entries }) => {
        const List = name === "plan" ? "ol" : "ul";
        return (
          <section key={name} data-section={name}>
            <h2>{scene.labels.sections[name]}</h2>
            <List>{entries.map((entry) => entryView(scene, entry))}</List>
          </section>
        );
      })}
      <p class="colophon quiet">{colophonOf(scene)}</p>
    </footer>
  );
}

export function ReportView({ scene }: { scene: Scene }): VNode {
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => (root.current ? interact(root.current) : undefined), []);
  return (
    <div class="report" lang={scene.result.lang} ref={root}>
      <article>
        <Masthead scene={scene} />
        {scene.contents.length > 0 && <Contents scene={scene} />}
        <Prose scene={scene} />
        <Appendix scene={scene} />
      </article>
      {(scene.result.claims.length > 0 || scene.charts.size > 0) && <Panel scene={scene} />}
    </div>
  );
}

/** A result with its evidence beside it. It needs report.css, and nothing from Node. */
export function Report({ result, lang, evidence, fileUrl, ...extras }: ReportProps): VNode {
  const manuscript = useMemo(() => readManuscript(result, undefined, lang), [result, lang]);
  const ownFile: FileUrl = (name) => (result.files.some((file) => file.name === name) ? fileUrl(name) : undefined);
  return <ReportView key={result.id} scene={{ ...sceneOf(manuscript, evidence, ownFile), ...extras }} />;
}
