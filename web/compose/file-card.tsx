import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { reword } from "../../src/core/messages.ts";
import type { Preview } from "../../src/core/preview.ts";
import type { ReadOptions } from "../../src/core/request.ts";
import type { Notice } from "../../src/core/result.ts";
import { advised } from "../labels/advice.ts";
import { useLabels } from "../labels/context.ts";
import { Problem, RemoveButton } from "../parts.tsx";
import type { Attachment } from "./draft.ts";
import type { Reading } from "./uploads.ts";

type Setting = "dateOrder" | "decimal" | "headerRow" | "delimiter" | "encoding";
type Table = Preview["tables"][number];

const TABLES_SHOWN = 5;
/** What can be chosen where a note names no choices. Header row 0 stands for none. */
const CHOICES: Record<Setting, string[]> = {
  dateOrder: ["dmy", "mdy", "ymd"],
  decimal: [".", ","],
  headerRow: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"],
  delimiter: [",", ";", "\t", "|"],
  encoding: ["utf-8", "shift_jis", "euc-jp", "utf-16le", "windows-1252", "gbk", "big5", "euc-kr", "windows-1251"],
};

function chosenIn(read: ReadOptions, setting: Setting): string {
  return String((setting === "headerRow" ? (read.headerRow ?? read.headerRows) : read[setting]) ?? "");
}

function withChoice(read: ReadOptions, setting: Setting, choice: string): ReadOptions {
  if (setting !== "headerRow") return { ...read, [setting]: choice || undefined };
  return { ...read, headerRow: Number(choice) || undefined, headerRows: choice === "0" ? 0 : undefined };
}

interface ChoiceProps {
  setting: Setting;
  note?: Notice;
  /** The table that the note is about, where the file has several. */
  table?: string;
  read: ReadOptions;
  onRead(read: ReadOptions): void;
}

/** A reading that the file leaves open, or that the user has settled and may change again. */
function Choice({ setting, note, table, read, onRead }: ChoiceProps): VNode {
  const { lang, reading } = useLabels();
  const chosen = chosenIn(read, setting);
  const named = note?.values?.choices;
  return (
    <div class={note ? "choice callout" : "choice"}>
      {note && <p>{[table, reword(note, lang).message].filter(Boolean).join(": ")}</p>}
      <label class="row">
        {reading.settings[setting]}
        <select value={chosen} onChange={(e) => onRead(withChoice(read, setting, e.currentTarget.value))}>
          <option value="">{reading.unsettled}</option>
          {(Array.isArray(named) && !chosen ? named.map(String) : CHOICES[setting]).map((choice) => (
            <option key={choice} value={choice}>
              {reading.choices[setting][choice] ?? choice}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

function Sample({ table: { name, title, locator, rows, columns, sample, notes } }: { table: Table }): VNode {
  const { lang, columnTypes, reading } = useLabels();
  const caption = [name, title, locator, reading.size(rows, columns.length)].filter(Boolean).join(" · ");
  return (
    <>
      <p class="small">{caption}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table is scrolled with the arrow keys */}
      <div class="sample" tabIndex={0}>
        <table aria-label={caption}>
          <tr>
            {columns.map(({ name, type, unit }) => (
              <th key={name} scope="col">
                {name}
                <span class="small">{[columnTypes[type], unit].filter(Boolean).join(" · ")}</span>
              </th>
            ))}
          </tr>
          {sample.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column}>{String(cell ?? "–")}</td>
              ))}
            </tr>
          ))}
        </table>
      </div>
      {notes.map((note) => !note.values?.option && <p class="small">{reword(note, lang).message}</p>)}
    </>
  );
}

function Contents({ preview: { text, tables } }: { preview: Preview }): VNode {
  const { reading } = useLabels();
  const [only] = tables.length === 1 ? tables : [];
  const found = [
    text && reading.text(text.characters),
    only ? reading.table(reading.size(only.rows, only.columns.length)) : tables[0] && reading.tables(tables.length),
  ];
  return (
    <details>
      <summary class="small">{found.filter(Boolean).join(" · ")}</summary>
      {text?.opening && <p class="small opening">{text.opening}</p>}
      {tables.slice(0, TABLES_SHOWN).map((table) => (
        <Sample key={table.name} table={table} />
      ))}
    </details>
  );
}

interface Props {
  file: Attachment;
  reading: Reading | undefined;
  /** Whether the chosen work computes. Otherwise a document's tables are only quoted, and nothing needs settling. */
  computes: boolean;
  onRead(read: ReadOptions): void;
  onRemove(): void;
}

/** An attached file: how it was read or why it cannot be, and whatever the user has to settle. */
export function FileCard({ file: { name, read = {} }, reading = {}, computes, onRead, onRemove }: Props): VNode {
  const labels = useLabels();
  const { error } = reading;
  // While another choice is being read, the last reading stays, and so does what the user has opened of it.
  const last = useRef(reading.preview);
  const preview = error ? undefined : (reading.preview ?? last.current);
  last.current = preview;
  const tables = preview && (computes || preview.kind !== "document") ? preview.tables : [];
  const notes = tables.flatMap(({ name, notes }) =>
    notes.map((note) => ({ note, table: tables.length > 1 ? name : undefined })),
  );
  const choices = (Object.keys(CHOICES) as Setting[])
    .map((setting) => ({ setting, ...notes.find(({ note }) => note.values?.option === setting) }))
    .filter(({ setting, note }) => note || chosenIn(read, setting));
  return (
    <li class="file">
      <strong>{name}</strong>
      <RemoveButton name={name} onClick={onRemove} />
      {preview ? <Contents preview={preview} /> : !error && <p class="small pending">{labels.reading.underway}</p>}
      <Problem error={error} />
      {preview?.notes.map((note) => (
        <p key={note.code} class="small">
          {advised(note, labels.lang).message}
        </p>
      ))}
      {choices.map((choice) => (
        <Choice key={choice.setting} {...choice} read={read} onRead={onRead} />
      ))}
    </li>
  );
}
