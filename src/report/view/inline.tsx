import type { Heading, Paragraph, TableCell } from "mdast";
import type { ComponentChildren, VNode } from "preact";
import type { Claim } from "../../core/result.ts";
import { SIGNS, standingOf } from "../../core/standing.ts";
import { fileNameOf, safeUrl } from "../content/links.ts";
import { type InlineRun, type InlineStyle, stretchesOf } from "../content/runs.ts";
import { Values } from "./pointing.tsx";
import { cardIdOf, noteIdOf, type Scene } from "./scene.ts";

/** A link out of the report or to one of the run's files. With any other address, only its text. */
export function Link(props: {
  scene: Scene;
  address: string | undefined;
  children: ComponentChildren;
}): ComponentChildren {
  const { scene, address = "", children } = props;
  const url = safeUrl(address);
  if (url)
    return (
      <a href={url} target="_blank" rel="noopener noreferrer" class={children === address ? "bare" : undefined}>
        {children}
      </a>
    );
  const name = fileNameOf(address);
  const file = scene.fileUrl(name);
  return file ? (
    <a href={file} download={name.split("/").at(-1)}>
      {children}
    </a>
  ) : (
    children
  );
}

function styled(scene: Scene, text: string, style: InlineStyle): ComponentChildren {
  let content: ComponentChildren = text;
  if (style.code) content = <code>{content}</code>;
  if (style.emphasis) content = <em>{content}</em>;
  if (style.strong) content = <strong>{content}</strong>;
  if (style.delete) content = <del>{content}</del>;
  return style.address ? (
    <Link scene={scene} address={style.address}>
      {content}
    </Link>
  ) : (
    content
  );
}

function picture(scene: Scene, address: string, alt: string): VNode {
  const name = fileNameOf(address);
  const url = scene.fileUrl(name);
  if (!url) return <Link scene={scene} address={address}>{`[${scene.labels.image}${alt && `: ${alt}`}]`}</Link>;
  const cardId = scene.charts.get(name)?.cardId;
  return (
    <>
      <span class="chart" data-card={cardId}>
        <span class="picture">
          <img src={url} alt={alt} />
          <Values svg={scene.svgOf?.(name)} />
        </span>
        {cardId && (
          <a class="opener" href={`#${cardId}`}>
            {scene.labels.rowsAndQuery}
          </a>
        )}
      </span>
      <span class="caption" aria-hidden="true">
        {alt}
      </span>
    </>
  );
}

function runView(scene: Scene, run: InlineRun, claim: Claim | undefined): ComponentChildren {
  switch (run.type) {
    case "text": {
      const content = styled(scene, run.text, run.style);
      if (!claim || !run.figure) return content;
      const { figure, index, isEnd } = run.figure;
      return [<span data-figure={index}>{content}</span>, isEnd && scene.afterFigure?.(claim, figure)];
    }
    case "doubt":
      return <span class="doubt">{run.text}</span>;
    case "break":
      return <br />;
    case "image":
      return picture(scene, run.address, run.alt);
    case "note":
      return (
        <sup>
          <a
            href={`#${noteIdOf(run.identifier)}`}
            role="doc-noteref"
            aria-label={`${scene.labels.note} ${run.label}`}
            // In a checked text, marks are the author's notes. Ours open the evidence, as the sign after them does.
            {...(scene.result.workflow === "check" ? {} : { class: "cites", tabIndex: -1 })}
          >
            [{run.label}]
          </a>
        </sup>
      );
  }
}

/** The attributes of an element that is a claim. */
export function claimAttributes(claim: Claim | undefined): Record<string, string> {
  return claim ? { class: `claim ${standingOf(claim)}`, "data-card": cardIdOf(claim) } : {};
}

/** The sign after a claim. It is also the claim's control, so that the sentence itself stays ordinary text. */
export function Opener({ scene, claim }: { scene: Scene; claim: Claim }): VNode {
  const standing = standingOf(claim);
  const { standings, showEvidence } = scene.labels;
  return (
    <a class="opener sign" href={`#${cardIdOf(claim)}`} data-sign={SIGNS[standing]}>
      <span class="unseen">{`${standings[standing]}: ${showEvidence}`}</span>
    </a>
  );
}

export function Inline({ scene, line }: { scene: Scene; line: Paragraph | Heading | TableCell }): VNode {
  const parts = stretchesOf(scene, line, { byFigures: true }).map(({ claim, runs }) => {
    const content = runs.map((run) => runView(scene, run, claim));
    // In a table the whole row is the claim.
    if (!claim || line.type === "tableCell") return content;
    return (
      <span key={claim.id} {...claimAttributes(claim)}>
        {content}
        <Opener scene={scene} claim={claim} />
      </span>
    );
  });
  return <>{parts}</>;
}
