// Drives the contract with the official TypeScript client, and prints what came back.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [url, token, calls] = process.argv.slice(2);
const requestInit = { headers: { Authorization: `Bearer ${token}` } };
const client = new Client({ name: "contract", version: "1" });
await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
// Once it has listed the tools, the client checks each result against its output schema.
await client.listTools();
const results = [];
for (const [name, args] of JSON.parse(calls)) {
  const reply = await client.callTool({ name, arguments: args });
  results.push(reply.isError ? "error" : reply.structuredContent.result);
}
console.log(JSON.stringify(results));
await client.close();
