import type { VNode } from "preact";
import type { ServerSetup } from "../../src/server/routes/schemas.ts";
import { Recent } from "../history.tsx";
import { useTitle } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Waiting } from "../parts.tsx";
import { LINKS } from "../route.ts";
import { Turns, useThread } from "../run/thread.tsx";
import { Box } from "./box.tsx";
import { editOf, NEW_REQUEST } from "./draft.ts";

export function ComposeScreen({ setup }: { setup: ServerSetup }): VNode {
  const labels = useLabels();
  useTitle(labels.compose);
  return (
    <div class="page compose">
      <h1>{labels.headline}</h1>
      <p class="lede">{labels.promise}</p>
      <Box place={NEW_REQUEST} setup={setup} label={labels.request} focused />
      <Recent />
    </div>
  );
}

/** A run's request with its files and options, to be sent again as a new run. */
export function EditScreen({ id, setup }: { id: string; setup: ServerSetup }): VNode {
  const labels = useLabels();
  const { thread, error } = useThread(id);
  useTitle(labels.editRequest);
  if (!thread) return <Waiting error={error} />;
  const { earlier } = thread;
  return (
    <div class="page compose">
      <h1>{labels.editRequest}</h1>
      <p class="lede">
        {labels.editKeeps} <a href={LINKS.run(id)}>{labels.backToRun}</a>
      </p>
      <Turns which="earlierTurns" turns={earlier ? [earlier] : []} />
      <Box place={editOf(thread)} setup={setup} earlier={earlier} label={labels.request} focused />
    </div>
  );
}
