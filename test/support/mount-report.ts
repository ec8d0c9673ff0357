// Mounts the report as an app would: in the browser, from data that it fetched.
import { h, render } from "preact";
import { Report } from "../../src/report/view/report.tsx";

const { result, evidence } = await (await fetch("/run.json")).json();
render(h(Report, { result, evidence, fileUrl: (name) => `/files/${name}` }), document.body);
