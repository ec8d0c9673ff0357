// A folder imports only from the floors below it, and only workflows and runs know LangGraph.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

const FLOORS = [
  ["core", "text"],
  ["evidence", "readers", "models", "store"],
  ["verify", "search", "analysis", "report"],
  ["tools"],
  ["workflows"],
  ["runs"],
  ["agent"],
  ["server", "mcp", "web", "index.ts"],
  ["cli"],
];
const KNOWS_LANGGRAPH = ["workflows", "runs"];

const folderOf = (path) => path.replace(/^src\//, "").split("/")[0];
const floorOf = (folder) => FLOORS.findIndex((floor) => floor.includes(folder));

function faultOf(file, specifier) {
  const from = folderOf(file);
  if (specifier.startsWith("@langchain/langgraph") && !KNOWS_LANGGRAPH.includes(from)) return "may not know LangGraph";
  if (!specifier.startsWith(".")) return undefined;
  const to = folderOf(posix.join(posix.dirname(file), specifier));
  if (to === from || to === "package.json") return undefined;
  return floorOf(to) >= 0 && floorOf(to) < floorOf(from) ? undefined : `${to} is not below ${from}`;
}

const files = ["src", "web"]
  .filter((root) => existsSync(root))
  .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name.replaceAll("\\", "/")}`))
  .filter((file) => /(?<!\.test)\.tsx?$/.test(file));

const faults = files.flatMap((file) => {
  if (floorOf(folderOf(file)) < 0) return [`${file}: its folder has no floor`];
  return ts.preProcessFile(readFileSync(file, "utf8")).importedFiles.flatMap(({ fileName }) => {
    const fault = faultOf(file, fileName);
    return fault ? [`${file}: ${fileName}: ${fault}`] : [];
  });
});

console.log(faults.length > 0 ? faults.join("\n") : `Import floors hold in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
