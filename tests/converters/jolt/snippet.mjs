// Runs the manual's snippet with the real PlayCanvas, and a recorder in place of the physics library.
// Usage: node snippet.mjs PLAYCANVAS_FOLDER < request.json, which has the `snippet` and some `documents`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const playcanvas = pathToFileURL(join(process.argv[2], "node_modules/playcanvas/build/playcanvas.mjs")).href;
const { Quat, Vec3 } = await import(playcanvas);
const asModule = (source) => `data:text/javascript;base64,${Buffer.from(source).toString("base64")}`;
const physics = asModule(`export const MOTION_TYPE_DYNAMIC = 1, OBJ_LAYER_MOVING = 1,
  CONSTRAINT_TYPE_VEHICLE_WHEEL = 9, CONSTRAINT_TYPE_VEHICLE_TRACK = 10, CONSTRAINT_TYPE_VEHICLE_MOTO = 11;`);
const { snippet, documents } = JSON.parse(readFileSync(0, "utf8"));
const source = snippet.replace('"playcanvas"', `"${playcanvas}"`).replace('"@gamebop/physics"', `"${physics}"`);

function described(value) {
  if (value instanceof Vec3) return { Vec3: [value.x, value.y, value.z] };
  return value instanceof Quat ? { Quat: [value.x, value.y, value.z, value.w] } : value;
}

const records = [];
for (const document of documents) {
  const record = {};
  globalThis.fetch = async () => ({ json: async () => document });
  globalThis.entity = {
    addComponent(name, options = {}) {
      record[name] = Object.fromEntries(Object.entries(options).map(([key, value]) => [key, described(value)]));
    },
    constraint: {
      addVehicle(type, vehicle) {
        Object.assign(record, { type, vehicle });
        return { setDriverInput: (...input) => (record.input = input) };
      },
    },
  };
  await import(asModule(`${source}// A module of its own: ${records.length}`));
  records.push(record);
}
console.log(JSON.stringify(records));
