type SqlValue = string | number | null | Uint8Array;

/** A statement with a `?` for each value. */
export interface Sql {
  text: string;
  values: SqlValue[];
}

export function sql(parts: TemplateStringsArray, ...values: SqlValue[]): Sql {
  return { text: parts.join("?"), values };
}

/** Named locks that end with the process that holds them, however it ends. */
export interface Locks {
  /** Gives the function that lets go. */
  hold(name: string): Promise<() => Promise<void>>;
  isHeld(name: string): Promise<boolean>;
}

/** All that differs between SQLite and PostgreSQL. */
export interface Database {
  /** Whether workers on other machines use it too. */
  readonly shared: boolean;
  readonly locks: Locks;
  query<Row>(statement: Sql): Promise<Row[]>;
  /** One transaction. When `guard` changes no row, nothing is written and the answer is false. */
  write(guard: Sql, statements?: readonly Sql[]): Promise<boolean>;
  /** Leaves no trace of deleted rows in the files. PostgreSQL has none of this: its own vacuum reuses the space. */
  eraseDeleted?(): Promise<void>;
  /** Frees the disk space that is kept for recording a run on a full disk, if there is any. */
  spendReserve(): void;
  close(): Promise<void>;
}
