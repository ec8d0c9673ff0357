// A folder imports only from the floors below it, no files import each other in a circle, and only
// workflows and runs know LangGraph.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

const FLOORS = [
  ["core", "text"],
  ["tables"],
  ["evidence", "readers", "models", "encoders", "store"],
  ["verify", "search", "analysis", "report"],
  ["tools"],
  ["workflows"],
  ["runs"],
  ["agent"],
  ["server", "mcp", "index.ts"],
  ["cli", "web"],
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

const imports = new Map(
  files.map((file) => [file, ts.preProcessFile(readFileSync(file, "utf8")).importedFiles.map((it) => it.fileName)]),
);

/** One circle for each import that leads back to a file on the way to it. Imports of types count too. */
function circles() {
  const found = [];
  const finished = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) found.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (trail.includes(file) || finished.has(file)) return;
    const local = new Set(imports.get(file)?.filter((specifier) => specifier.startsWith(".")));
    for (const specifier of local) visit(posix.join(posix.dirname(file), specifier), [...trail, file]);
    finished.add(file);
  }
  for (const file of files) visit(file, []);
  return found.map((circle) => `a circle: ${circle}`);
}

function floorFaults(file) {
  if (floorOf(folderOf(file)) < 0) return [`${file}: its folder has no floor`];
  return imports.get(file).flatMap((specifier) => {
    const fault = faultOf(file, specifier);
    return fault ? [`${file}: ${specifier}: ${fault}`] : [];
  });
}

const faults = [...files.flatMap(floorFaults), ...circles()];
console.log(faults.length > 0 ? faults.join("\n") : `Floors hold, with no circles, in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
