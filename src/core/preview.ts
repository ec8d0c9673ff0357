import { z } from "zod";
import { Notice } from "./result.ts";

const PreviewedTable = z.object({
  /** Its name in SQL. */
  name: z.string(),
  title: z.string().optional(),
  locator: z.string().optional(),
  rows: z.int(),
  columns: z.array(z.object({ name: z.string(), type: z.string(), unit: z.string().nullable() })),
  /** The first rows. */
  sample: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
  notes: z.array(Notice),
});

/** How a file is read. */
export const Preview = z.object({
  /** A document has prose, and may have tables. Data is tables alone. */
  kind: z.enum(["document", "data"]),
  /** Of a document: how long its text is, and how it begins. */
  text: z.object({ characters: z.int(), opening: z.string() }).optional(),
  tables: z.array(PreviewedTable),
  /** What was left out or masked. */
  notes: z.array(Notice),
});
export type Preview = z.infer<typeof Preview>;
