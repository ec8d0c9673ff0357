// `npm start`: the command itself, or with no arguments the README's first example.
const EXAMPLE = [
  "research",
  "Why did the Shiomi ferry switch to batteries, and what changed?",
  "--docs",
  "examples/docs",
];

if (process.argv.length === 2) process.argv.push(...EXAMPLE);
await import("../dist/cli.js");
