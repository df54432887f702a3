// Compiles schemas with ajv's default options. Usage: node ajv.mjs AJV_FOLDER < jobs.json. A job has a `schema` and
// `documents`. Prints, for each job, whatever ajv threw or logged, and its verdict on each document.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const Ajv = createRequire(join(process.argv[2], "index.js"))("ajv/dist/2020");

function judge({ schema, documents }) {
  const complaints = [];
  const complain = (text) => complaints.length < 3 && complaints.push(String(text));
  try {
    const isValid = new Ajv({ logger: { log: complain, warn: complain, error: complain } }).compile(schema);
    return { complaints, verdicts: documents.map((document) => isValid(document)) };
  } catch (error) {
    return { complaints: [...complaints, String(error)], verdicts: [] };
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(judge)));
