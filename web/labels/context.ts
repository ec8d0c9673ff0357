import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { en, type Labels } from "./en.ts";

export const LabelsContext = createContext(en);

export function useLabels(): Labels {
  return useContext(LabelsContext);
}
