// Posts the number of right answers on the page and in the worker, or what went wrong there.
import { checkFetched } from "./vectors.mjs";

const page = await import("./node_modules/fourfold/dist/index.js").then(checkFetched).catch(String);
const worker = await new Promise((resolve) => {
  const thread = new Worker("bundle.js");
  thread.onmessage = thread.onerror = (event) => resolve(event.data ?? `${event.message}`);
});
await fetch("/", { method: "POST", body: JSON.stringify({ page, worker }) });
