// The entry of bundle.js.
import * as fourfold from "fourfold";
import { checkFetched } from "./vectors.mjs";

checkFetched(fourfold).catch(String).then(postMessage);
