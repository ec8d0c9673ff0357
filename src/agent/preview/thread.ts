import { parentPort, workerData } from "node:worker_threads";
import { readForPreview } from "./read.ts";

parentPort?.postMessage(await readForPreview(workerData.path, workerData.read));
