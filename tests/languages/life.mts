// An allocation's life, through types generated from /openapi.json. It prints what it saw as JSON.
import createClient from "openapi-fetch";
import type { paths } from "./ledger.js";

declare const process: { argv: string[]; env: Record<string, string> };

const [baseUrl, cluster] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${process.env.GPULEDGER_TOKEN}` } });
const at = (id: string) => ({ path: { cluster, id } });

function must<T>({ data, error }: { data?: T; error?: unknown }): T {
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

const body = { devices: [{ id: "gpu0" }], resources: { disk_bytes: Number.MAX_SAFE_INTEGER } };
const node = must(await api.PUT("/v1/clusters/{cluster}/nodes/{id}", { params: at("n1"), body })).result;

const allocate = (id: string) =>
  api.POST("/v1/clusters/{cluster}/allocations/{id}/allocate", { params: at(id), body: { ask: { gpus: {} } } });
const grant = must(await allocate("train")).result;
const attempt = { params: at("train"), body: { attempt: grant.attempt } };
const bound = must(await api.POST("/v1/clusters/{cluster}/allocations/{id}/bind", attempt)).result;
const refusal = (await allocate("other")).error;
const released = must(await api.POST("/v1/clusters/{cluster}/allocations/{id}/release", attempt)).result;

const start = Date.UTC(2020, 0);
const [started_at, ended_at] = [start, start + 20_000_001_001].map((time) => new Date(time).toISOString());
// Spread in, since the types of the first release do not have `ended_at`.
const run = { id: "old", node: "n1", devices: ["gpu0"], ask: { queue: "root.old", gpus: {} }, started_at, ended_at };
const params = { path: { cluster } };
must(
  await api.POST("/v1/clusters/{cluster}/commands", {
    params,
    body: { commands: [{ type: "adopt", ...run }], atomic: true },
  }),
);
const query = { queue: "root.old" };
const usage = must(await api.GET("/v1/clusters/{cluster}/usage", { params: { ...params, query } }));

console.log(
  JSON.stringify({
    disk_bytes: node.resources.disk_bytes,
    devices: grant.devices,
    states: [grant.state, bound.state, released.state],
    refusal: refusal?.code,
    gpu_seconds: usage.items[0].gpu_seconds,
    removed: must(await api.DELETE("/v1/clusters/{cluster}/nodes/{id}", { params: at("n1") })).changed,
    events: must(await api.GET("/v1/clusters/{cluster}/events", { params })).items,
  }),
);
